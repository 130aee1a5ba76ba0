//! The score. It follows from the games won, so no win can be paid twice.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::words::word;
use super::{Profile, Tally};
use crate::Level;

pub fn points_for(level: Level) -> u64 {
    match level {
        Level::Easy => 10,
        Level::Normal => 30,
        Level::Expert => 100,
    }
}

/// All profiles, best first.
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
    wins: BTreeMap<String, u32>,
    best: Option<Best>,
}

#[derive(Serialize)]
struct Best {
    level: String,
    moves: u32,
}

impl Leaderboard {
    /// Ranks by points and then by best result. Equals stay in the order given.
    pub(super) fn new(guest: &[Tally], mut profiles: Vec<(Vec<Tally>, Profile)>) -> Leaderboard {
        profiles.sort_by_key(|(wins, _)| Reverse((total(wins), wins.iter().map(merit).max())));
        let signed_in = profiles.iter().find(|(_, profile)| profile.signed_in);
        Leaderboard {
            signed_in: signed_in.map(|(_, profile)| profile.name.clone()),
            guest_points: total(guest),
            profiles: profiles.into_iter().map(Standing::new).collect(),
        }
    }
}

impl Standing {
    fn new((tallies, profile): (Vec<Tally>, Profile)) -> Standing {
        let against = |level| tallies.iter().find(|tally| tally.level == level);
        let wins = Level::ALL.map(|level| (word(level), against(level).map_or(0, |it| it.wins)));
        let best = tallies.iter().max_by_key(|tally| merit(tally));
        Standing {
            name: profile.name,
            points: total(&tallies),
            wins: wins.into(),
            best: best.map(|tally| Best { level: word(tally.level), moves: tally.fewest_moves }),
        }
    }
}

/// A higher level is better, and then a shorter game.
fn merit(tally: &Tally) -> (Level, Reverse<u32>) {
    (tally.level, Reverse(tally.fewest_moves))
}

fn total(tallies: &[Tally]) -> u64 {
    tallies.iter().map(|tally| points_for(tally.level) * u64::from(tally.wins)).sum()
}
