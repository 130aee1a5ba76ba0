//! The tablebases of a build without Fathom: there are never any.

use std::io;
use std::path::PathBuf;

use super::{MoveProof, Proof, TableSummary};
use crate::chess::Position;

/// Cannot be made.
pub enum Tablebase {}

impl Tablebase {
    /// Always refuses.
    pub fn load(_: &[PathBuf]) -> io::Result<(Tablebase, TableSummary)> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "this build has no support for them"))
    }

    pub(crate) fn pieces(&self) -> u32 {
        match *self {}
    }

    pub(crate) fn probe(&self, _: &Position) -> Option<Proof> {
        match *self {}
    }

    pub(super) fn probe_moves(&self, _: &Position) -> Option<Vec<MoveProof>> {
        match *self {}
    }
}
