//! What can go wrong in setting up an engine.

use std::io;
use std::path::PathBuf;

use crate::eval::NetworkError;

/// Why a setting was refused. The engine keeps working as before.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// A number lies outside its range.
    #[error("{setting} must be from {min} to {max}")]
    OutOfRange {
        /// What was being set.
        setting: &'static str,
        /// The least value allowed.
        min: u64,
        /// The greatest value allowed.
        max: u64,
    },
    /// There is no memory for a hash table of this many megabytes.
    #[error("cannot allocate a hash table of {0} MB: {1}")]
    Memory(usize, io::Error),
    /// The system would not start another thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    /// This file holds no usable network.
    #[error("cannot use {path}: {1}", path = .0.display())]
    Network(PathBuf, NetworkError),
    /// No tablebases could be loaded.
    #[error("cannot load tablebases: {0}")]
    Tablebases(io::Error),
    /// The processor lacks these vector instructions.
    #[error("this processor cannot run {0}")]
    Unsupported(super::VectorLevel),
    /// The text is none of the names that the setting knows.
    #[error("'{name}' is not one of {choices}")]
    UnknownName {
        /// What was given.
        name: String,
        /// What would have been understood.
        choices: String,
    },
}

impl EngineError {
    pub(crate) fn check_range(
        setting: &'static str,
        value: u64,
        min: u64,
        max: u64,
    ) -> Result<(), Self> {
        if (min..=max).contains(&value) {
            Ok(())
        } else {
            Err(Self::OutOfRange { setting, min, max })
        }
    }
}

/// The choice that displays as `name`, in any letter case.
pub(super) fn find_by_name<T: Copy + ToString>(
    choices: &[T],
    name: &str,
) -> Result<T, EngineError> {
    let names: Vec<String> = choices.iter().map(T::to_string).collect();
    match names.iter().position(|known| known.eq_ignore_ascii_case(name.trim())) {
        Some(index) => Ok(choices[index]),
        None => Err(EngineError::UnknownName { name: name.into(), choices: names.join(", ") }),
    }
}
