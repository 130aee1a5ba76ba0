//! Scores as people read them.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

/// A position's worth to the side to move. Better scores compare as greater.
///
/// ```
/// use backrank::Score::{Centipawns, Mate};
///
/// assert!([Mate(0), Mate(-1), Mate(-9), Centipawns(-50), Mate(9), Mate(1)].is_sorted());
/// assert_eq!([-Centipawns(30), -Mate(-2)], [Centipawns(-30), Mate(2)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Score {
    /// An estimate, on a scale where 100 means about even odds of winning.
    /// A win that tablebases prove is close to 20,000.
    #[serde(rename = "cp")]
    Centipawns(i32),
    /// Mate in this many moves: negative when being mated, and 0 when already mated.
    Mate(i32),
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        let rank = |score: &Score| match *score {
            Score::Mate(moves @ ..=0) => (-1, -i64::from(moves)),
            Score::Centipawns(centipawns) => (0, centipawns.into()),
            Score::Mate(moves) => (1, -i64::from(moves)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The position's worth to the other side. No score says "has given mate", so `Mate(0)` becomes
/// the best that there is, `Mate(1)`.
impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_neg()),
            Score::Mate(0) => Score::Mate(1),
            Score::Mate(moves) => Score::Mate(moves.saturating_neg()),
        }
    }
}

/// Writes pawns, as `+0.31`, or moves to mate, as `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Centipawns(0) => "0.00".into(),
            Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
        })
    }
}
