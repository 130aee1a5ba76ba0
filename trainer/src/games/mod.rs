//! Games of the engine against itself: self-play, matches and tuning.

#[cfg(feature = "tune")]
pub mod change;
pub mod duel;
pub mod openings;
pub mod pairs;
pub mod player;
pub mod referee;
pub mod selfplay;
#[cfg(feature = "tune")]
pub mod sparring;
#[cfg(feature = "tune")]
pub mod spsa;
pub mod survey;
pub mod tables;
