//! The flaws of a weakened search. They act inside the search, so its lines and its move agree.

use crate::chess::zobrist::scramble;
use crate::chess::{Move, Position};

/// How a weaker player errs. The same seed always gives the same errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handicap {
    pub seed: u64,
    /// The most by which a position is misjudged, in evaluation units.
    pub misjudgement: i32,
    /// Moves in a thousand that go unnoticed while looking ahead.
    pub oversight: u32,
}

impl Handicap {
    /// The error in judging this position: usually small, now and then large.
    pub(crate) fn error(&self, position: &Position) -> i32 {
        let bits = scramble(self.seed ^ position.key());
        let [first, second] = [bits as i16, (bits >> 16) as i16].map(i32::from);
        ((first + second) * self.misjudgement) >> 16
    }

    /// Whether the player fails to see this move. A blind spot holds in every line of one
    /// search, as a person's does.
    pub(crate) fn overlooks(&self, mv: Move) -> bool {
        scramble(self.seed ^ mv.route() as u64) % 1000 < self.oversight.into()
    }
}
