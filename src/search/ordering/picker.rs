//! Hands out a node's moves, most promising first, generating each kind only when it is needed.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::exchange;
use super::hints::Hints;
use super::history::{Context, History, QuietHistory};
use super::ranking::Ranking;
use crate::chess::movegen::{Selection, Sink};
use crate::chess::{Bitboard, Board, Move, Position, Role};
use crate::search::params::Params;

/// Any further losing captures are simply tried early.
const MAX_DEFERRED: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListNoisy,
    GoodNoisy,
    /// Quiet moves, and after them the deferred captures.
    Quiet,
}

pub(crate) struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    wants_quiets: bool,
    /// With a threshold, only captures and promotions that net it are handed out.
    threshold: Option<i32>,
    ranking: Ranking,
    /// Captures that seem to lose material wait here until the quiet moves are through.
    deferred: ArrayVec<Move, MAX_DEFERRED>,
    next_deferred: usize,
}

impl Picker {
    /// Picks every legal move or, given a threshold, the noisy ones that net at least that.
    #[inline(always)]
    pub fn new(table_move: Option<Move>, threshold: Option<i32>) -> Picker {
        Picker {
            stage: Stage::TableMove,
            table_move,
            wants_quiets: threshold.is_none(),
            threshold,
            ranking: Ranking::new(),
            deferred: ArrayVec::new(),
            next_deferred: 0,
        }
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether any capture that comes now seems to lose material.
    #[inline(always)]
    pub fn is_past_good_noisy(&self) -> bool {
        self.stage == Stage::Quiet
    }

    /// The stages follow each other as plain tests, which predict better than a jump table.
    #[inline(always)]
    pub fn next<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        context: &Context,
        history: &History,
        params: &Params,
    ) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::ListNoisy;
            if let Some(mv) = self.table_move
                && (self.wants_quiets || position.is_noisy(mv))
                && position.is_legal(mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::GoodNoisy;
            let ranking = &mut self.ranking;
            position.generate(
                Selection::Noisy,
                &mut NoisyLister { ranking, position, history, params },
            );
            self.ranking.close();
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.next_ranked(simd) {
                if self.is_good(position, history, params, mv)
                    || self.threshold.is_none() && self.deferred.try_push(mv).is_err()
                {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiet;
            if self.wants_quiets {
                self.ranking.clear();
                let (ranking, history) =
                    (&mut self.ranking, history.quiets(context, position.turn()));
                let hints = Hints::of(position.board(), context.threats);
                position.generate(
                    Selection::Quiet,
                    &mut QuietLister { ranking, history, hints, params },
                );
                self.ranking.close();
            }
        }
        if self.wants_quiets
            && let Some(mv) = self.next_ranked(simd)
        {
            return Some(mv);
        }
        self.next_deferred += 1;
        self.deferred.get(self.next_deferred - 1).copied()
    }

    #[inline(always)]
    fn next_ranked<S: Simd>(&mut self, simd: S) -> Option<Move> {
        loop {
            let mv = self.ranking.next(simd)?;
            if Some(mv) != self.table_move {
                return Some(mv);
            }
        }
    }

    #[inline(always)]
    fn is_good(&self, position: &Position, history: &History, params: &Params, mv: Move) -> bool {
        let by_history = || -history.noisy(position, mv) / params.noisy_history_per_unit();
        mv.promotion().is_none_or(|role| role == Role::Queen)
            && exchange::nets_at_least(
                params,
                position,
                mv,
                self.threshold.unwrap_or_else(by_history),
            )
    }
}

struct NoisyLister<'a> {
    ranking: &'a mut Ranking,
    position: &'a Position,
    history: &'a History,
    params: &'a Params,
}

impl Sink for NoisyLister<'_> {
    #[inline(always)]
    fn one(&mut self, _: Role, mv: Move) {
        let gain = exchange::gain(self.params, self.position, mv);
        let rank = gain * self.params.victim_weight() + self.history.noisy(self.position, mv);
        self.ranking.push(mv, rank);
    }
}

struct QuietLister<'a> {
    ranking: &'a mut Ranking,
    history: QuietHistory<'a>,
    hints: Hints,
    params: &'a Params,
}

impl Sink for QuietLister<'_> {
    #[inline(always)]
    fn one(&mut self, role: Role, mv: Move) {
        self.ranking.push(mv, self.history.get(role, mv) + self.hints.rank(self.params, role, mv));
    }

    #[inline(always)]
    fn threats(&self, _: &Board, _: Bitboard) -> Bitboard {
        self.history.threats
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::prelude::*;

    use super::*;
    use crate::chess::BackRank;

    fn picked(position: &Position, history: &History, table_move: Option<Move>) -> Vec<Move> {
        let mut picker = Picker::new(table_move, None);
        dispatch!(Level::new(), simd => {
            let context = Context { threats: position.board().threats(simd), ..Context::default() };
            std::iter::from_fn(|| picker.next(simd, position, &context, history, &Params::DEFAULT)).collect()
        })
    }

    #[test]
    fn every_legal_move_comes_once_whatever_the_table_move_is() {
        let (rng, mut history) = (&mut StdRng::seed_from_u64(1), bytemuck::zeroed_box::<History>());
        // More losing captures than can be deferred.
        let crowded = "k7/pp6/8/1pppppp1/Q1pppp1Q/QQpQQpQQ/Q1pppp1Q/QQQQQQQK w".parse().unwrap();
        let mut starts = vec![crowded];
        starts.resize_with(30, || BackRank::random(rng).position());
        for mut position in starts {
            let mut strangers = vec![None];
            for _ in 0..150 {
                let mut legal = position.legal_moves();
                let Some(&mv) = legal.choose(rng) else { break };
                legal.sort_by_key(|&mv| Move::pack(Some(mv)));
                for table_move in [Some(mv), *strangers.choose(rng).unwrap()] {
                    let mut moves = picked(&position, &history, table_move);
                    assert!(table_move != Some(mv) || moves[0] == mv);
                    moves.sort_by_key(|&mv| Move::pack(Some(mv)));
                    assert_eq!(moves, legal, "{position:?}");
                }
                history.nudge_noisy(&position, mv, rng.random_range(-9000..9000));
                strangers.push(Some(mv));
                position = position.after(mv);
            }
        }
    }
}
