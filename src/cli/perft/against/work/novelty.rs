//! Which positions test something that has seldom been tested. We play thousands of moves while
//! an engine answers once, so it pays to choose.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use backrank::{Position, Setup, Square};

use crate::cli::perft::against::query::castling_rights;
use crate::cli::perft::against::rules::{Reason, temptations, why_legal};
use crate::cli::perft::line::Line;

/// What a rule is worth beside the same rule on other squares.
const RULE_WORTH: u32 = 20;

/// Things that a position tests, each hashed and with its worth.
#[derive(Default)]
pub struct Features(Vec<(u64, u32)>);

impl Features {
    pub fn of(line: &Line) -> Features {
        let (position, mut features) = (line.end(), Features::default());
        for mv in position.legal_moves() {
            let kind = (mv.promotion(), mv.is_en_passant());
            features.add_move(position, (mv.from(), mv.to()), why_legal(position, mv), kind);
        }
        for (from, to, reason) in temptations(position) {
            features.add_move(position, (from, to), reason, line.last_stop().skipped == Some(to));
        }
        if let Some((before, mv, _)) = line.plies().next_back() {
            let kind = (before.piece_at(mv.from()), why_legal(before, mv).rule, mv.promotion());
            let rights = (castling_rights(before).count(), castling_rights(position).count());
            features.add((kind, position.checkers().count()), RULE_WORTH);
            features.add((kind, before.captured_by(mv), rights, before.en_passant().is_some()), 1);
        }
        features.add_lost_rights(line);
        features.0.sort_unstable();
        features.0.dedup();
        features
    }

    fn add(&mut self, feature: impl Hash, worth: u32) {
        let mut hasher = DefaultHasher::new();
        feature.hash(&mut hasher);
        self.0.push((hasher.finish(), worth));
    }

    fn add_move(
        &mut self,
        position: &Position,
        (from, to): (Square, Square),
        reason: Reason,
        kind: impl Hash,
    ) {
        let rule = (position.piece_at(from), reason.rule, kind);
        self.add(&rule, RULE_WORTH);
        self.add((&rule, reason.piece.map(|(role, _)| role), from.file(), to.file()), 1);
    }

    /// Castling that only a lost right forbids, by the move that lost it.
    fn add_lost_rights(&mut self, line: &Line) {
        let (start, position) = (&line.start().position, line.end());
        let us = position.turn();
        for (color, wing, rook) in castling_rights(start).filter(|&(color, ..)| color == us) {
            let loss = line.plies().find(|(.., after)| after.castling_rook(color, wing).is_none());
            let (Some((before, mv, _)), Some(piece)) = (loss, start.piece_at(rook)) else {
                continue;
            };
            let restored =
                Setup::from(*position).put(rook, piece).set_castling(rook, true).finish();
            let castles = |restored: Position| {
                restored.legal_moves().iter().any(|mv| mv.is_castling() && mv.to() == rook)
            };
            if restored.is_ok_and(castles) {
                let cause =
                    (before.piece_at(mv.from()), mv.is_castling(), mv.promotion().is_some());
                let home =
                    (position.king(us) == start.king(us), position.piece_at(rook) == Some(piece));
                self.add((color, wing, cause, home), RULE_WORTH);
                self.add((cause, home, rook, before.captured_by(mv)), 1);
            }
        }
    }
}

/// How often each feature has been tested.
#[derive(Default)]
pub struct Coverage(HashMap<u64, u32>);

impl Coverage {
    pub fn novelty(&self, features: &Features) -> f64 {
        let tests = |feature| f64::from(self.0.get(feature).copied().unwrap_or(0));
        let worths = features.0.iter();
        worths.map(|(feature, worth)| f64::from(*worth) / (1.0 + tests(feature)).powi(3)).sum()
    }

    pub fn record(&mut self, features: &Features) {
        for &(feature, _) in &features.0 {
            *self.0.entry(feature).or_default() += 1;
        }
    }
}
