//! The root: iterative deepening, aspiration windows and several best lines.

use std::cmp::Reverse;

use fearless_simd::{Simd, dispatch};

use super::Search;
use super::node::{Query, Root, Searched, Window};
use crate::chess::Move;
use crate::search::Bound;
use crate::search::control::{Abort, Confidence, Line, Standing, Verdict};
use crate::search::margins::percent;
use crate::search::value::{INFINITY, MAX_PLY, is_decisive, is_loss, mate_distance};

impl Search<'_> {
    /// Searches ever deeper. Only the leader stops before it must.
    pub(super) fn deepen(&mut self, standing: &mut Standing, is_leader: bool) {
        let last_depth = self.job.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32);
        self.iteration.effort = self.job.root.moves.iter().map(|&mv| (mv, 0)).collect();
        while !standing.is_final {
            let (depth, previous) = (standing.finished_depth + 1, &standing.verdict);
            let Ok(lines) = self.iterate(depth, previous) else {
                return self.salvage(depth, standing);
            };
            let kept_move = lines[0].moves.first() == previous.best().moves.first();
            let score_drop = previous.best().score - lines[0].score;
            standing.stability = if kept_move { standing.stability + 1 } else { 0 };
            (standing.verdict, standing.finished_depth) = (self.verdict(depth, lines), depth);
            let must_stop = self.watch.poll().is_err();
            self.watch.report(&standing.verdict);
            standing.is_final = depth == last_depth
                || self.watch.has_reached_limit()
                || is_leader && self.is_satisfied(standing, score_drop);
            if must_stop {
                return;
            }
        }
    }

    fn verdict(&self, depth: u32, lines: Vec<Line>) -> Verdict {
        Verdict { depth, selective_depth: self.iteration.selective_depth as u32, lines }
    }

    /// An unfinished iteration may already have found a better move than the last finished one.
    fn salvage(&mut self, depth: u32, standing: &mut Standing) {
        standing.is_final = self.watch.has_reached_limit();
        // A loss is proven only once every move has been searched.
        if let Some(line) = self.iteration.candidate.take().filter(|line| !is_loss(line.score))
            && (self.job.options.multi_pv == 1 || standing.finished_depth == 0)
        {
            standing.verdict = self.verdict(depth, vec![line]);
        }
    }

    fn is_satisfied(&self, standing: &Standing, score_drop: i32) -> bool {
        let (job, best) = (self.job, standing.verdict.best());
        let has_mate = mate_distance(best.score)
            .zip(job.limits.mate)
            .is_some_and(|(found, wanted)| found.unsigned_abs() <= wanted);
        let best_effort =
            self.iteration.effort.iter().find(|(mv, _)| Some(mv) == best.moves.first());
        let confidence = Confidence {
            stability: standing.stability,
            effort: best_effort.map_or(0, |(_, nodes)| nodes * 100 / self.watch.nodes().max(1))
                as i32,
            score_drop,
            is_only_move: job.root.moves.len() == 1,
        };
        has_mate || self.watch.is_spent(&confidence)
    }

    /// Finds the best line, then the best with another first move, and so on.
    fn iterate(&mut self, depth: u32, previous: &Verdict) -> Searched<Vec<Line>> {
        let job = self.job;
        self.iteration.depth = depth as i32;
        self.iteration.selective_depth = 0;
        let mut lines: Vec<Line> = Vec::new();
        while lines.len() < job.options.multi_pv.min(job.root.moves.len()) {
            self.open_root_moves(&lines);
            let is_open = |line: &&Line| self.iteration.moves.contains(&line.moves[0]);
            let expected = previous.lines.iter().find(is_open);
            self.iteration.first_move = expected.filter(|_| depth > 1).map(|line| line.moves[0]);
            let guess = expected.map(|line| line.score);
            let line = dispatch!(job.options.vector_level, simd => self.aspirate(simd, guess))?;
            lines.push(line);
        }
        lines.sort_by_key(|line| Reverse((job.root.rank(line.moves[0]), line.score)));
        Ok(lines)
    }

    /// Lets the root try the best-ranked moves that head none of these lines.
    fn open_root_moves(&mut self, lines: &[Line]) {
        let (job, moves) = (self.job, &mut self.iteration.moves);
        moves.clone_from(&job.root.moves);
        moves.retain(|&mv| lines.iter().all(|line| line.moves[0] != mv));
        let best_rank = job.root.rank(moves[0]);
        moves.retain(|&mv| job.root.rank(mv) == best_rank);
    }

    /// Searches within a window around the expected score, widening it until the score fits.
    #[inline(always)]
    fn aspirate<S: Simd>(&mut self, simd: S, guess: Option<i32>) -> Searched<Line> {
        let mut width = self.params.aspiration_window();
        let mut window = match guess {
            Some(score) if self.iteration.depth >= self.params.aspiration_depth() => Window {
                alpha: (score - width).max(-INFINITY),
                beta: (score + width).min(INFINITY),
            },
            _ => Window { alpha: -INFINITY, beta: INFINITY },
        };
        let mut discount = 0;
        loop {
            let depth = (self.iteration.depth - discount).max(1);
            let query = Query { window, depth, ply: 0, expects_cutoff: false, excluded: None };
            let score = self.search::<S, Root>(simd, &self.job.root.position, query)?;
            if score <= window.alpha {
                window.beta = window.alpha.midpoint(window.beta).max(window.alpha + 1);
                window.alpha = (score - width).max(-INFINITY);
                self.iteration.candidate = None;
                discount = 0;
            } else if score >= window.beta {
                window.beta = (score + width).min(INFINITY);
                // A shallower search could lose sight of a mate.
                discount = if is_decisive(score) { 0 } else { discount + 1 };
                discount = discount.min(self.params.fail_high_discount());
            } else {
                return self.iteration.candidate.take().ok_or(Abort);
            }
            width = (width + percent(width, self.params.aspiration_growth())).min(INFINITY);
        }
    }

    pub(super) fn note_root_move(&mut self, mv: Move, score: i32, window: Window, nodes: u64) {
        if let Some((_, effort)) = self.iteration.effort.iter_mut().find(|(known, _)| *known == mv)
        {
            *effort += nodes;
        }
        if score > window.alpha {
            let bound = if score >= window.beta { Bound::Lower } else { Bound::Exact };
            let moves =
                std::iter::once(mv).chain(self.variations.from(1).iter().copied()).collect();
            self.iteration.candidate = Some(Line { score, bound, moves });
            self.iteration.first_move = Some(mv);
        }
    }
}
