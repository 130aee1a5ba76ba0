//! Shards as samples: each position with the expected result that the network should learn.

use anyhow::{Result, ensure};
use backrank::internals::SCORE_SCALE;
use bulletformat::{BulletFormat, ChessBoard};
use rand::prelude::*;
use rayon::prelude::*;

use super::record;
use super::shard::{self, Shard};
use crate::util;

/// The most samples in memory at once, at 32 bytes each.
const WINDOW: usize = 1 << 26;
/// Shards that are read side by side.
const READ_TOGETHER: usize = 32;

/// How scores and results become targets.
#[derive(Clone, Copy, clap::Args)]
pub struct Labelling {
    /// Weight of the game's result against the search's scores
    #[arg(long, default_value_t = 0.0, value_parser = util::fraction)]
    pub result_weight: f32,
    /// Weight, for each ply, of the game's later scores against a position's own
    #[arg(long, default_value_t = 0.75, value_parser = util::fraction)]
    pub lookahead: f32,
}

/// A record whose score field holds its target instead, which keeps a position at 32 bytes.
#[derive(Clone, Copy)]
pub struct Sample(ChessBoard);

impl Sample {
    pub fn new(record: ChessBoard, target: f32) -> Sample {
        Sample(ChessBoard { score: (target * f32::from(i16::MAX)).round() as i16, ..record })
    }

    #[inline(always)]
    pub fn board(&self) -> &ChessBoard {
        &self.0
    }

    /// The side to move's expected result, from 0 to 1.
    #[inline(always)]
    pub fn target(&self) -> f32 {
        f32::from(self.0.score) / f32::from(i16::MAX)
    }
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Shards to train on, and others to judge the result by.
pub struct Split {
    pub training: Vec<Shard>,
    pub validation: Vec<Shard>,
}

/// Positions of one game resemble each other, so only whole shards make an honest test. Each shard
/// draws its own lot, so one that was trained on is never held out when the pool has grown.
pub fn split(mut shards: Vec<Shard>, held_out: usize, seed: u64) -> Result<Split> {
    ensure!(shards.len() > held_out, "{} shards are too few to hold out {held_out}", shards.len());
    shards.sort_by_cached_key(|Shard { manifest, .. }| {
        util::numbered_rng(manifest.seed ^ seed, manifest.number).next_u64()
    });
    Ok(Split { training: shards.split_off(held_out), validation: shards })
}

/// Deals the shards into equal groups that each fit in memory.
pub fn windows(shards: &[Shard], rng: &mut impl Rng) -> Vec<Vec<Shard>> {
    deal(shards, WINDOW, rng)
}

fn deal(shards: &[Shard], window: usize, rng: &mut impl Rng) -> Vec<Vec<Shard>> {
    let mut windows = vec![(0, Vec::new()); shard::positions(shards).div_ceil(window)];
    for shard in shards.sample(rng, shards.len()) {
        if let Some((positions, members)) = windows.iter_mut().min_by_key(|window| window.0) {
            *positions += shard.positions;
            members.push(shard.clone());
        }
    }
    windows.into_iter().map(|(_, members)| members).collect()
}

pub fn load(shards: &[Shard], labelling: Labelling) -> Result<Vec<Sample>> {
    let read = |shard: &Shard| -> Result<Vec<Sample>> {
        let records = shard.read()?;
        Ok(records
            .split_inclusive(record::ends_game)
            .flat_map(|game| label(game, labelling))
            .collect())
    };
    let mut samples = Vec::with_capacity(shard::positions(shards));
    for group in shards.chunks(READ_TOGETHER) {
        let parts: Vec<_> = group.par_iter().map(read).collect::<Result<_>>()?;
        samples.extend(parts.into_iter().flatten());
    }
    Ok(samples)
}

/// Labels one game, from its end backwards, by temporal differences. A shallow search's score is
/// biased and a result is noisy; the scores of the next few moves see further at no cost.
pub fn label(game: &[ChessBoard], labelling: Labelling) -> impl Iterator<Item = Sample> {
    let blend = |own: f32, other: f32, weight: f32| own + (other - own) * weight;
    let mut later: Option<(u16, f32)> = None;
    game.iter().rev().map(move |board| {
        let ply = record::ply(board);
        let (gap, future) = later.map_or((1, board.result()), |(later_ply, value)| {
            let gap = later_ply.abs_diff(ply);
            (gap, if gap % 2 == 0 { value } else { 1.0 - value })
        });
        let own = sigmoid(f32::from(board.score) / SCORE_SCALE as f32);
        if record::stands_alone(board) {
            return Sample::new(*board, own);
        }
        let value = blend(own, future, labelling.lookahead.powi(gap.into()));
        later = Some((ply, value));
        Sample::new(*board, blend(value, board.result(), labelling.result_weight))
    })
}

#[cfg(test)]
mod tests {
    use backrank::Position;

    use super::*;

    /// Targets, last position first, of a game that White wins with level scores at these plies.
    fn targets(plies: &[u16], result_weight: f32, lookahead: f32) -> Vec<f32> {
        let record = |&ply: &u16| {
            let fen = format!("4k3/8/8/8/8/8/8/R3K3 {}", ["w", "b"][usize::from(ply % 2)]);
            let mut record = record::new(&Position::from_fen(&fen).unwrap(), 0, 1.0);
            record::set_place(&mut record, ply, false);
            record
        };
        let game: Vec<_> = plies.iter().map(record).collect();
        let samples = label(&game, Labelling { result_weight, lookahead });
        samples.map(|sample| (sample.target() * 1024.0).round() / 1024.0).collect()
    }

    #[test]
    fn a_result_reaches_back_less_with_each_ply_and_changes_sides() {
        assert_eq!(targets(&[0, 1, 3, 4], 0.0, 0.5), [0.75, 0.375, 0.46875, 0.515625]);
    }

    #[test]
    fn a_position_of_no_game_keeps_its_own_score() {
        let record = record::standalone(&Position::default(), 0, 1.0);
        let labelling = Labelling { result_weight: 0.5, lookahead: 0.5 };
        assert!(label(&[record], labelling).all(|sample| (sample.target() - 0.5).abs() < 1e-4));
    }

    fn shards(count: u64) -> Vec<Shard> {
        let shard = |number: u64| {
            let manifest = serde_json::json!({
                "format": "", "version": 2, "network": "", "nodes": 1, "seed": 7, "number": number
            });
            let manifest = serde_json::from_value(manifest).unwrap();
            Shard { path: Default::default(), manifest, positions: 50 + number as usize % 50 }
        };
        (0..count).map(shard).collect()
    }

    fn numbers(shards: &[Shard]) -> Vec<u64> {
        shards.iter().map(|shard| shard.manifest.number).collect()
    }

    #[test]
    fn windows_hold_every_shard_once_and_overrun_by_one_at_most() {
        let windows = deal(&shards(500), 1000, &mut StdRng::seed_from_u64(1));
        assert!(windows.iter().all(|window| (900..1100).contains(&shard::positions(window))));
        let mut dealt = numbers(&windows.concat());
        dealt.sort();
        assert_eq!(dealt, numbers(&shards(500)));
    }

    #[test]
    fn a_shard_that_was_trained_on_is_not_held_out_of_a_larger_pool() {
        let trained = numbers(&split(shards(20), 4, 1).unwrap().training);
        for count in 21..80 {
            let held_out = numbers(&split(shards(count), 4, 1).unwrap().validation);
            assert!(held_out.len() == 4 && !held_out.iter().any(|number| trained.contains(number)));
        }
    }

    #[test]
    fn without_lookahead_a_target_blends_score_and_result() {
        assert_eq!(targets(&[0, 1], 0.25, 0.0), [0.375, 0.625]);
    }
}
