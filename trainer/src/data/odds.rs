//! Fitting the curve that turns a score into chances of winning, drawing and losing.

use std::collections::BTreeMap;

use anyhow::Result;
use backrank::internals::{MATERIAL_ENDS, Network, SCALE_GRAIN, Scale, material};
use bulletformat::{BulletFormat, ChessBoard};

use super::record;
use super::shard::Shard;

/// Scores are grouped this finely, which makes the fit quick.
const SCORE_STEP: i32 = 8;
/// Beyond this, results no longer depend on the score.
const MAX_SCORE: i32 = 1500;
/// The least midpoint and width, which keep a scale sound after rounding.
const FLOOR: f64 = 2.0;
/// A few hundred games; fewer would give a scale that is mostly chance.
pub const MIN_POSITIONS: usize = 10_000;
const AMPLE_POSITIONS: usize = 2_000_000;

/// The network with a scale that is fitted to its own games among these, if they are enough.
pub fn rescale(network: &Network, shards: &[Shard]) -> Result<Option<Network>> {
    let (name, mut records) = (network.name(), Vec::new());
    for shard in shards.iter().filter(|shard| shard.manifest.network == name) {
        if records.len() < AMPLE_POSITIONS {
            records.extend(shard.read()?);
        }
    }
    let scaled = || Network::new(network.layers().clone(), fit(&records));
    Ok((records.len() >= MIN_POSITIONS).then(scaled).transpose()?)
}

/// The most likely scale, found by coordinate descent.
pub fn fit(records: &[ChessBoard]) -> Scale {
    let tells = |record: &&ChessBoard| {
        i32::from(record.score).abs() <= MAX_SCORE && !record::stands_alone(record)
    };
    let mut results = BTreeMap::<(u32, i32), [u32; 3]>::new();
    for record in records.iter().filter(tells) {
        let mut counts = [0; 6];
        record::pieces(record).for_each(|(piece, _)| counts[piece.role as usize] += 1);
        let group = (i32::from(record.score) + SCORE_STEP / 2).div_euclid(SCORE_STEP) * SCORE_STEP;
        results.entry((material(counts), group)).or_default()[record.result_idx()] += 1;
    }
    let surprise = |values: &[f64; 4]| {
        let scale = scale(values);
        let each = results.iter().map(|(&(material, score), counts)| {
            let outlook = scale.at(material);
            let (win, loss) = (outlook.win_chance(score), outlook.win_chance(-score));
            let chances = [loss, 1.0 - win - loss, win].into_iter().zip(counts);
            chances.map(|(chance, &count)| -f64::from(count) * chance.max(1e-9).ln()).sum::<f64>()
        });
        each.sum::<f64>()
    };

    let (mut best, mut step) = ([200.0; 4], 64.0);
    let mut least = surprise(&best);
    while step > 0.2 {
        let before = least;
        for (index, change) in (0..best.len()).flat_map(|index| [(index, step), (index, -step)]) {
            let mut trial = best;
            trial[index] = (trial[index] + change).max(FLOOR);
            let found = surprise(&trial);
            if found < least {
                (best, least) = (trial, found);
            }
        }
        if least >= before {
            step /= 2.0;
        }
    }
    scale(&best)
}

/// The fit gives each line by its two ends, which hardly interact.
fn scale(&[even_low, even_high, spread_low, spread_high]: &[f64; 4]) -> Scale {
    let [least, most] = MATERIAL_ENDS.map(f64::from);
    let line = |low: f64, high: f64| {
        let slope = (high - low) / (most - least);
        [low - slope * least, slope].map(|number| (number * SCALE_GRAIN).round() as i32)
    };
    Scale { even_odds: line(even_low, even_high), spread: line(spread_low, spread_high) }
}

pub fn describe(Scale { even_odds, spread }: Scale) -> String {
    let [even_odds, spread] =
        [even_odds, spread].map(|line| line.map(|number| f64::from(number) / SCALE_GRAIN));
    format!("odds by score and material: EVEN_ODDS {even_odds:.2?}, SPREAD {spread:.2?}")
}

#[cfg(test)]
mod tests {
    use backrank::Position;
    use rand::prelude::*;

    use super::*;

    #[test]
    fn the_fit_finds_the_odds_that_made_the_results() {
        let rng = &mut StdRng::seed_from_u64(4);
        let boards = [Position::default(), "r3k3/8/8/8/8/8/8/R3K3 w".parse().unwrap()];
        let record = |index: usize| {
            let (score, luck) = (rng.random_range(-600..600), rng.random::<f64>());
            let wins = |score: i32| 1.0 / (1.0 + (f64::from(250 - score) / 90.0).exp());
            let halves = u8::from(luck < wins(score)) + u8::from(luck < 1.0 - wins(-score));
            record::new(&boards[index % 2], score, f32::from(halves) / 2.0)
        };
        let scale = fit(&(0..40_000).map(record).collect::<Vec<_>>());
        let Scale { even_odds, spread } = scale;
        assert!((even_odds[0] - 25_000).abs() < 1200 && even_odds[1].abs() < 20, "{scale:?}");
        assert!((spread[0] - 9_000).abs() < 800 && spread[1].abs() < 20, "{scale:?}");
    }
}
