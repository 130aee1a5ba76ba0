//! The sets of processor instructions that the search is compiled for.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

use super::EngineError;
use super::error::find_by_name;

/// A set of processor instructions. The engine picks the best one by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VectorLevel {
    /// What every processor of the target has.
    Baseline,
    /// x86-64 with AVX2, BMI2 and POPCNT.
    Avx2,
    /// x86-64 with AVX-512, from Ice Lake and Zen 4 on.
    Avx512,
    /// 64-bit ARM.
    Neon,
    /// x86-64 with SSE4.2 and POPCNT.
    Sse42,
}

impl VectorLevel {
    const ALL: [VectorLevel; 5] =
        [Self::Baseline, Self::Sse42, Self::Avx2, Self::Avx512, Self::Neon];

    /// The levels that this processor can run, slowest first.
    pub fn available() -> impl Iterator<Item = VectorLevel> {
        VectorLevel::ALL.into_iter().filter(|level| level.detect().is_some())
    }

    pub(super) fn detect(self) -> Option<Level> {
        match self {
            VectorLevel::Baseline => Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            VectorLevel::Sse42 => Level::new().as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            VectorLevel::Avx2 => Level::new().as_avx2().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            VectorLevel::Avx512 => Level::new().as_avx512().map(Level::Avx512),
            #[cfg(target_arch = "aarch64")]
            VectorLevel::Neon => Level::new().as_neon().map(Level::Neon),
            _ => None,
        }
    }
}

impl fmt::Display for VectorLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            VectorLevel::Baseline => "baseline",
            VectorLevel::Sse42 => "sse4.2",
            VectorLevel::Avx2 => "avx2",
            VectorLevel::Avx512 => "avx512",
            VectorLevel::Neon => "neon",
        })
    }
}

impl FromStr for VectorLevel {
    type Err = EngineError;

    fn from_str(name: &str) -> Result<VectorLevel, EngineError> {
        find_by_name(&VectorLevel::ALL, name)
    }
}
