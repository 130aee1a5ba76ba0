//! Shards in memory, each position with the expected result that the network should learn.

use anyhow::Result;
use backrank::internals::SCORE_SCALE;
use bulletformat::{BulletFormat, ChessBoard};

use crate::shard::Shard;
use crate::{progress, record};

/// How scores and results become targets.
#[derive(Clone, Copy, clap::Args)]
pub struct Labelling {
    /// Weight of the game's result against the search's scores
    #[arg(long, default_value_t = 0.0, value_parser = crate::fraction)]
    pub result_weight: f32,
    /// Weight, for each ply, of the game's later scores against a position's own
    #[arg(long, default_value_t = 0.75, value_parser = crate::fraction)]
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

pub fn load(shards: &[Shard], labelling: Labelling) -> Result<Vec<Sample>> {
    let positions = shards.iter().map(|shard| shard.positions).sum();
    let (mut samples, bar) =
        (Vec::with_capacity(positions), progress::bar(positions as u64, "read"));
    for shard in shards {
        for game in shard.read()?.split_inclusive(record::ends_game) {
            samples.extend(label(game, labelling));
        }
        bar.inc(shard.positions as u64);
    }
    bar.finish_and_clear();
    Ok(samples)
}

/// Labels one game, from its end backwards, by temporal differences. A shallow search's score is
/// biased and a result is noisy; the scores of the next few moves see further at no cost.
fn label(game: &[ChessBoard], labelling: Labelling) -> impl Iterator<Item = Sample> {
    let blend = |own: f32, other: f32, weight: f32| own + (other - own) * weight;
    let mut later: Option<(u16, f32)> = None;
    game.iter().rev().map(move |board| {
        let ply = record::ply(board);
        let (gap, future) = later.map_or((1, board.result()), |(later_ply, value)| {
            let gap = later_ply.abs_diff(ply);
            (gap, if gap % 2 == 0 { value } else { 1.0 - value })
        });
        let own = sigmoid(f32::from(board.score) / SCORE_SCALE as f32);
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
    fn without_lookahead_a_target_blends_score_and_result() {
        assert_eq!(targets(&[0, 1], 0.25, 0.0), [0.375, 0.625]);
    }
}
