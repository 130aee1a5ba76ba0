//! The score. It is counted afresh from the games won, so no win can be paid twice.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use backrank::Level;
use serde::Serialize;

use super::words::word;

/// A win against the computer.
#[derive(Clone, Copy)]
pub struct Win {
    pub level: Level,
    /// The winner's own moves.
    pub moves: usize,
}

impl Win {
    /// A higher level is better, and then a shorter game.
    fn merit(&self) -> (Level, Reverse<usize>) {
        (self.level, Reverse(self.moves))
    }
}

pub fn points_for(level: Level) -> u64 {
    match level {
        Level::Easy => 10,
        Level::Normal => 30,
        Level::Expert => 100,
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Leaderboard {
    signed_in: Option<String>,
    /// What the next profile to sign in will receive.
    guest_points: u64,
    profiles: Vec<Standing>,
}

#[derive(Serialize)]
struct Standing {
    name: String,
    points: u64,
    wins: BTreeMap<String, usize>,
    best: Option<Best>,
}

#[derive(Serialize)]
struct Best {
    level: String,
    moves: usize,
}

impl Leaderboard {
    /// Ranks by points and then by best result. Equals stay in the order given.
    pub fn new(
        signed_in: Option<String>,
        guest_wins: &[Win],
        mut profiles: Vec<(String, Vec<Win>)>,
    ) -> Leaderboard {
        profiles.sort_by_key(|(_, wins)| Reverse((total(wins), wins.iter().map(Win::merit).max())));
        let profiles = profiles.into_iter().map(|(name, wins)| Standing::new(name, &wins));
        Leaderboard { signed_in, guest_points: total(guest_wins), profiles: profiles.collect() }
    }
}

impl Standing {
    fn new(name: String, wins: &[Win]) -> Standing {
        let count = |level| (word(level), wins.iter().filter(|win| win.level == level).count());
        let best = wins.iter().max_by_key(|win| win.merit());
        Standing {
            name,
            points: total(wins),
            wins: Level::ALL.map(count).into(),
            best: best.map(|win| Best { level: word(win.level), moves: win.moves }),
        }
    }
}

fn total(wins: &[Win]) -> u64 {
    wins.iter().map(|win| points_for(win.level)).sum()
}
