//! Turning the search's scores into chances, and into centipawns that mean the same all game long.

use crate::chess::{Position, Role};

/// The least and the most material that a scale tells apart.
pub const MATERIAL_ENDS: [u32; 2] = [10, 78];
/// A scale counts in hundredths of an evaluation unit.
pub const SCALE_GRAIN: f64 = 100.0;

/// What a network's scores say of the chances. The chance of a win is a logistic curve of the score.
/// Its midpoint and width are each a value with no material, and what a point of material adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The score at which half of all games are won.
    pub even_odds: [i32; 2],
    /// The width of the curve around that score.
    pub spread: [i32; 2],
}

impl Scale {
    /// What a network without a scale of its own is given, as those of formats 1 and 2 always were.
    pub const USUAL: Scale = Scale { even_odds: [40_525, -400], spread: [9_488, -6] };

    /// Whether a higher score always means better chances, and a level one no more than even odds.
    pub fn is_sound(self) -> bool {
        MATERIAL_ENDS
            .map(|material| self.at(material))
            .iter()
            .all(|at| at.even_odds >= 1.0 && at.spread >= 1.0)
    }

    /// The outlook with this much [`material`].
    pub fn at(self, material: u32) -> Outlook {
        let at_material = |line: [i32; 2]| {
            let [base, slope] = line.map(|number| f64::from(number) / SCALE_GRAIN);
            base + slope * f64::from(material)
        };
        Outlook { even_odds: at_material(self.even_odds), spread: at_material(self.spread) }
    }

    /// The outlook with this position's material.
    pub fn outlook(self, position: &Position) -> Outlook {
        self.at(material_of(position))
    }
}

/// A piece's worth as players count it.
pub fn points(role: Role) -> u32 {
    [1, 3, 3, 5, 9, 0][role as usize]
}

/// Both sides' pieces in points, within the range that a scale covers.
pub fn material(role_counts: [u32; 6]) -> u32 {
    let each = role_counts.into_iter().zip(Role::ALL).map(|(count, role)| count * points(role));
    each.sum::<u32>().clamp(MATERIAL_ENDS[0], MATERIAL_ENDS[1])
}

/// A position's [`material`].
pub(crate) fn material_of(position: &Position) -> u32 {
    material(Role::ALL.map(|role| position.board().role(role).len()))
}

/// How scores predict results with some amount of material on the board.
pub struct Outlook {
    even_odds: f64,
    spread: f64,
}

impl Outlook {
    /// The chance that the side with this score wins.
    pub fn win_chance(&self, score: i32) -> f64 {
        1.0 / (1.0 + ((self.even_odds - f64::from(score)) / self.spread).exp())
    }

    /// The score on a scale where 100 means even odds of winning.
    pub(crate) fn centipawns(&self, score: i32) -> i32 {
        (100.0 * f64::from(score) / self.even_odds).round() as i32
    }

    /// The score that is reported as these centipawns.
    #[cfg(feature = "internals")]
    pub fn score(&self, centipawns: f64) -> i32 {
        (centipawns * self.even_odds / 100.0).round() as i32
    }

    /// Games in a thousand that the side with this score wins.
    pub(crate) fn wins(&self, score: i32) -> u32 {
        (1000.0 * self.win_chance(score)).round() as u32
    }
}
