//! The root: iterative deepening, aspiration windows and several best lines.

use std::cmp::Reverse;

use fearless_simd::{Simd, dispatch};

use super::budget::Confidence;
use super::margins::percent;
use super::node::{Abort, Query, Root, Searched, Window};
use super::score::{INFINITY, MAX_PLY, is_decisive, is_loss, mate_distance};
use super::state::Search;
use super::{Bound, Line, Verdict};
use crate::chess::Move;

/// Most plies that repeated fail-highs take off an iteration, to confirm a new move quickly.
const MAX_FAIL_HIGH_DISCOUNT: i32 = 3;

impl Search<'_> {
    pub(super) fn deepen(&mut self, report: &mut dyn FnMut(&Verdict)) -> Verdict {
        let job = self.job;
        let mut verdict = Verdict::first_guess(job);
        if job.root_moves.is_empty() {
            return verdict;
        }
        self.root.effort = job.root_moves.iter().map(|&mv| (mv, 0)).collect();
        let mut stability = 0;
        for depth in 1..=job.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32) {
            let Ok(lines) = self.iterate(depth, &verdict) else {
                return self.salvage(depth, verdict);
            };
            let kept_move = lines[0].moves.first() == verdict.best().moves.first();
            stability = if kept_move { stability + 1 } else { 0 };
            let score_drop = verdict.best().score - lines[0].score;
            verdict = self.verdict(depth, lines);
            let must_stop = self.poll().is_err();
            report(&verdict);
            if must_stop || self.is_leader && self.is_satisfied(&verdict, stability, score_drop) {
                break;
            }
        }
        verdict
    }

    fn verdict(&self, depth: u32, lines: Vec<Line>) -> Verdict {
        Verdict { depth, selective_depth: self.selective_depth as u32, lines }
    }

    /// An unfinished iteration may already have found a better move than the last finished one.
    fn salvage(&mut self, depth: u32, finished: Verdict) -> Verdict {
        // A loss is proven only once every move has been searched.
        match self.root.candidate.take().filter(|line| !is_loss(line.score)) {
            Some(line) if self.job.multi_pv == 1 || finished.depth == 0 => {
                self.verdict(depth, vec![line])
            }
            _ => finished,
        }
    }

    fn is_satisfied(&self, verdict: &Verdict, stability: i32, score_drop: i32) -> bool {
        let (job, best) = (self.job, verdict.best());
        let has_mate = mate_distance(best.score)
            .zip(job.limits.mate)
            .is_some_and(|(found, wanted)| found.unsigned_abs() <= wanted);
        let best_effort = self.root.effort.iter().find(|(mv, _)| Some(mv) == best.moves.first());
        let confidence = Confidence {
            stability,
            effort: best_effort.map_or(0, |(_, nodes)| nodes * 100 / self.nodes.max(1)) as i32,
            score_drop,
            is_only_move: job.root_moves.len() == 1,
        };
        has_mate
            || job.soft_nodes.is_some_and(|limit| self.nodes >= limit)
            || self.budget.is_spent(&job.signals, &confidence, &self.params)
    }

    /// Finds the best line, then the best with another first move, and so on.
    fn iterate(&mut self, depth: u32, previous: &Verdict) -> Searched<Vec<Line>> {
        let job = self.job;
        self.root.depth = depth as i32;
        self.selective_depth = 0;
        let mut lines: Vec<Line> = Vec::new();
        while lines.len() < job.multi_pv.min(job.root_moves.len()) {
            self.open_root_moves(&lines);
            let is_open = |line: &&Line| self.root.moves.contains(&line.moves[0]);
            let expected = previous.lines.iter().find(is_open);
            self.root.first_move = expected.filter(|_| depth > 1).map(|line| line.moves[0]);
            let guess = expected.map(|line| line.score);
            let line = dispatch!(job.vector_level, simd => self.aspirate(simd, guess))?;
            lines.push(line);
        }
        lines.sort_by_key(|line| Reverse((job.root_rank(line.moves[0]), line.score)));
        Ok(lines)
    }

    /// Lets the root try the best-ranked moves that head none of these lines.
    fn open_root_moves(&mut self, lines: &[Line]) {
        let (job, moves) = (self.job, &mut self.root.moves);
        moves.clone_from(&job.root_moves);
        moves.retain(|&mv| lines.iter().all(|line| line.moves[0] != mv));
        let best_rank = job.root_rank(moves[0]);
        moves.retain(|&mv| job.root_rank(mv) == best_rank);
    }

    /// Searches within a window around the expected score, widening it until the score fits.
    #[inline(always)]
    fn aspirate<S: Simd>(&mut self, simd: S, guess: Option<i32>) -> Searched<Line> {
        let mut width = self.params.aspiration_window();
        let mut window = match guess {
            Some(score) if self.root.depth >= self.params.aspiration_depth() => Window {
                alpha: (score - width).max(-INFINITY),
                beta: (score + width).min(INFINITY),
            },
            _ => Window { alpha: -INFINITY, beta: INFINITY },
        };
        let mut discount = 0;
        loop {
            let depth = (self.root.depth - discount).max(1);
            let query = Query { window, depth, ply: 0, expects_cutoff: false, excluded: None };
            let score = self.search::<S, Root>(simd, &self.job.position, query)?;
            if score <= window.alpha {
                window.beta = window.alpha.midpoint(window.beta).max(window.alpha + 1);
                window.alpha = (score - width).max(-INFINITY);
                self.root.candidate = None;
                discount = 0;
            } else if score >= window.beta {
                window.beta = (score + width).min(INFINITY);
                // A shallower search could lose sight of a mate.
                discount = if is_decisive(score) { 0 } else { discount + 1 };
                discount = discount.min(MAX_FAIL_HIGH_DISCOUNT);
            } else {
                return self.root.candidate.take().ok_or(Abort);
            }
            width = (width + percent(width, self.params.aspiration_growth())).min(INFINITY);
        }
    }

    pub(super) fn note_root_move(&mut self, mv: Move, score: i32, window: Window, nodes: u64) {
        if let Some((_, effort)) = self.root.effort.iter_mut().find(|(known, _)| *known == mv) {
            *effort += nodes;
        }
        if score > window.alpha {
            let bound = if score >= window.beta { Bound::Lower } else { Bound::Exact };
            let moves = std::iter::once(mv).chain(self.variations[1].iter().copied()).collect();
            self.root.candidate = Some(Line { score, bound, moves });
            self.root.first_move = Some(mv);
        }
    }
}
