//! Turning the search's scores into chances, and into centipawns that mean the same all game long.

use crate::chess::{Position, Role};

// Both lines come from `trainer inspect` on the embedded network's self-play.
/// The score at which half of all games are won: with no material, and more per point of it.
const EVEN_ODDS: [f64; 2] = [405.25, -4.00];
/// The width of the logistic curve around that score, in the same form.
const SPREAD: [f64; 2] = [94.88, -0.06];

/// Both sides' pieces in the usual points, within the range that the fit covers.
pub fn material(role_counts: [u32; 6]) -> u32 {
    let points = role_counts.into_iter().zip([1, 3, 3, 5, 9, 0]).map(|(count, each)| count * each);
    points.sum::<u32>().clamp(10, 78)
}

/// How scores predict results with some amount of material on the board.
pub struct Outlook {
    even_odds: f64,
    spread: f64,
}

impl Outlook {
    /// The outlook at this material, given lines in the form of the two constants.
    pub fn new(even_odds: [f64; 2], spread: [f64; 2], material: u32) -> Outlook {
        let at_material = |[base, slope]: [f64; 2]| base + slope * f64::from(material);
        Outlook { even_odds: at_material(even_odds), spread: at_material(spread) }
    }

    /// The chance that the side with this score wins.
    pub fn win_chance(&self, score: i32) -> f64 {
        1.0 / (1.0 + ((self.even_odds - f64::from(score)) / self.spread).exp())
    }

    pub(crate) fn of(position: &Position) -> Outlook {
        let counts = Role::ALL.map(|role| position.board().role(role).len());
        Outlook::new(EVEN_ODDS, SPREAD, material(counts))
    }

    /// The score on a scale where 100 means even odds of winning.
    pub(crate) fn centipawns(&self, score: i32) -> i32 {
        (100.0 * f64::from(score) / self.even_odds).round() as i32
    }

    /// Games in a thousand that the side with this score wins.
    pub(crate) fn wins(&self, score: i32) -> u32 {
        (1000.0 * self.win_chance(score)).round() as u32
    }
}
