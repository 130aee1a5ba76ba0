//! One scale of strength, from a beginner's to the engine's own.

use std::fmt;
use std::str::FromStr;

use super::control::Handicap;
use super::error::find_by_name;
use super::{EngineError, Limits};
use crate::chess::zobrist::scramble;
use crate::chess::{Position, Role};

/// How one rating plays. Ratings between two rungs blend them.
struct Rung {
    elo: u32,
    /// Nodes after which no new iteration starts.
    nodes: u32,
    misjudgement: u32,
    oversight: u32,
}

const LADDER: [Rung; 7] = [
    Rung { elo: 400, nodes: 1, misjudgement: 780, oversight: 600 },
    Rung { elo: 800, nodes: 14, misjudgement: 570, oversight: 445 },
    Rung { elo: 1200, nodes: 125, misjudgement: 395, oversight: 235 },
    Rung { elo: 1600, nodes: 430, misjudgement: 268, oversight: 112 },
    Rung { elo: 2000, nodes: 1_070, misjudgement: 175, oversight: 45 },
    Rung { elo: 2400, nodes: 2_500, misjudgement: 110, oversight: 17 },
    Rung { elo: 2800, nodes: 12_000, misjudgement: 0, oversight: 0 },
];

/// The ratings of `Skill Level` 0 to 19.
const SKILL_ELO: [u32; 20] = [
    400, 600, 800, 950, 1100, 1220, 1340, 1460, 1580, 1700, 1810, 1920, 2030, 2140, 2250, 2360,
    2470, 2580, 2690, 2800,
];

/// Against a bare king every level knows the technique: this many nodes for each point of rating.
const MATING_NODES_PER_ELO: u64 = 40;
/// An iteration that explodes is cut off at this multiple of the soft limit, or at the floor.
const HARD_LIMIT_FACTOR: u64 = 8;
const HARD_LIMIT_FLOOR: u64 = 5_000;

/// A named opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// About 800: it blunders, so that a newcomer can win.
    Easy,
    /// About 1700: it looks ahead and punishes mistakes, like a club player.
    Normal,
    /// The engine at full strength.
    Expert,
}

impl Level {
    /// From weakest to strongest.
    pub const ALL: [Level; 3] = [Level::Easy, Level::Normal, Level::Expert];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Level::Easy => "Easy",
            Level::Normal => "Normal",
            Level::Expert => "Expert",
        })
    }
}

impl FromStr for Level {
    type Err = EngineError;

    fn from_str(name: &str) -> Result<Level, EngineError> {
        find_by_name(&Level::ALL, name)
    }
}

/// How well the engine plays. Weaker settings compare as less.
///
/// Ratings are engine Elo: they come from games against engines, not against people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(u32);

impl Strength {
    /// No handicap at all.
    pub const FULL: Strength = Strength(u32::MAX);
    pub(crate) const MIN_ELO: u32 = LADDER[0].elo;
    pub(crate) const MAX_ELO: u32 = LADDER[LADDER.len() - 1].elo;
    pub(crate) const MAX_SKILL: u32 = SKILL_ELO.len() as u32;

    /// The strength of a rating from 400 to 2800.
    pub fn from_elo(elo: u32) -> Result<Strength, EngineError> {
        let (min, max) = (Strength::MIN_ELO.into(), Strength::MAX_ELO.into());
        EngineError::check_range("Elo", elo.into(), min, max).map(|()| Strength(elo))
    }

    /// The strength of a skill level from 0 to 20, where 20 is full strength.
    pub fn from_skill(skill: u32) -> Result<Strength, EngineError> {
        EngineError::check_range("Skill Level", skill.into(), 0, Strength::MAX_SKILL.into())?;
        Ok(SKILL_ELO.get(skill as usize).map_or(Strength::FULL, |&elo| Strength(elo)))
    }

    /// The rating, unless this is full strength.
    pub fn elo(self) -> Option<u32> {
        (self != Strength::FULL).then_some(self.0)
    }

    /// The limits and the flaws of a search at this strength, unless it is the full one.
    pub(super) fn weaken(
        self,
        position: &Position,
        limits: &Limits,
        lines: usize,
        game_seed: u64,
    ) -> Option<(Limits, Handicap)> {
        let elo = self.elo()?;
        let moment = position.key() ^ u64::from(position.fullmove_number());
        let mut handicap = Handicap {
            seed: scramble(game_seed) ^ moment,
            misjudgement: self.blend(|rung| rung.misjudgement) as i32,
            oversight: self.blend(|rung| rung.oversight),
        };
        let mut nodes = u64::from(self.blend(|rung| rung.nodes));
        if faces_bare_king(position) {
            (handicap.misjudgement, handicap.oversight) = (0, 0);
            nodes = u64::from(elo) * MATING_NODES_PER_ELO;
        }
        // Each line gets what the best would get alone, so that asking for more costs no strength.
        nodes *= lines.min(position.legal_moves().len()).max(1) as u64;
        let hard_limit = (nodes * HARD_LIMIT_FACTOR).max(HARD_LIMIT_FLOOR);
        let within = |asked: Option<u64>, own: u64| Some(asked.map_or(own, |asked| asked.min(own)));
        let (soft_nodes, nodes) =
            (within(limits.soft_nodes, nodes), within(limits.nodes, hard_limit));
        Some((Limits { nodes, soft_nodes, ..limits.clone() }, handicap))
    }

    fn blend(self, quality: impl Fn(&Rung) -> u32) -> u32 {
        let above = LADDER.partition_point(|rung| rung.elo < self.0).max(1);
        let (low, high) = (&LADDER[above - 1], &LADDER[above]);
        (quality(low) * (high.elo - self.0) + quality(high) * (self.0 - low.elo))
            / (high.elo - low.elo)
    }
}

impl From<Level> for Strength {
    fn from(level: Level) -> Strength {
        match level {
            Level::Easy => Strength(SKILL_ELO[2]),
            Level::Normal => Strength(SKILL_ELO[9]),
            Level::Expert => Strength::FULL,
        }
    }
}

fn faces_bare_king(position: &Position) -> bool {
    let (board, them) = (position.board(), !position.turn());
    board.color(them) == board.pieces(them, Role::King)
}
