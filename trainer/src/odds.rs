//! Fitting the curve that turns a score into chances of winning, drawing and losing.

use std::collections::BTreeMap;

use backrank::internals::{Outlook, material};
use bulletformat::{BulletFormat, ChessBoard};

use crate::record;

/// Scores are grouped this finely, which makes the fit quick.
const SCORE_STEP: i32 = 8;
/// Beyond this, results no longer depend on the score.
const MAX_SCORE: i32 = 1500;
/// The material that parameters are given at during the fit, so that they hardly interact.
const ENDS: [f64; 2] = [10.0, 78.0];

/// Each as its value with no material, and what a point of material adds.
pub struct Odds {
    pub even_odds: [f64; 2],
    pub spread: [f64; 2],
}

/// The most likely odds, found by coordinate descent.
pub fn fit(records: &[ChessBoard]) -> Odds {
    let mut results = BTreeMap::<(u32, i32), [u32; 3]>::new();
    for record in records.iter().filter(|record| i32::from(record.score).abs() <= MAX_SCORE) {
        let mut counts = [0; 6];
        record::pieces(record).for_each(|(piece, _)| counts[piece.role as usize] += 1);
        let group = (i32::from(record.score) + SCORE_STEP / 2).div_euclid(SCORE_STEP) * SCORE_STEP;
        results.entry((material(counts), group)).or_default()[record.result_idx()] += 1;
    }
    let surprise = |values: &[f64; 4]| {
        let Odds { even_odds, spread } = odds(values);
        let each = results.iter().map(|(&(material, score), counts)| {
            let outlook = Outlook::new(even_odds, spread, material);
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
            trial[index] = (trial[index] + change).max(1.0);
            let found = surprise(&trial);
            if found < least {
                (best, least) = (trial, found);
            }
        }
        if least >= before {
            step /= 2.0;
        }
    }
    odds(&best)
}

fn odds(&[even_low, even_high, spread_low, spread_high]: &[f64; 4]) -> Odds {
    let line = |low: f64, high: f64| {
        let slope = (high - low) / (ENDS[1] - ENDS[0]);
        [low - slope * ENDS[0], slope]
    };
    Odds { even_odds: line(even_low, even_high), spread: line(spread_low, spread_high) }
}
