//! The root: iterative deepening, aspiration windows and several best lines.

use std::cmp::Reverse;

use fearless_simd::{Simd, dispatch};

use super::Search;
use super::node::{Iteration, Query, Root, Searched, Window};
use crate::chess::Move;
use crate::eval::outlook;
use crate::search::Bound;
use crate::search::control::{Abort, Confidence, Line, Standing, Verdict};
use crate::search::margins::percent;
use crate::search::mate::Quest;
use crate::search::value::{INFINITY, MAX_PLY, is_decisive, is_loss, mate_distance};

/// The depth that a search with a mate limit reaches for its best move, if there is no such mate.
const MATELESS_DEPTH: u32 = 10;

impl Search<'_> {
    /// Searches ever deeper. Only the leader has a quest for mates, and stops before it must.
    pub(super) fn deepen(
        &mut self,
        standing: &mut Standing,
        mut quest: Option<&mut Option<Quest>>,
    ) {
        let last_depth = self.job.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32);
        self.iteration.effort = self.job.root.moves.iter().map(|&mv| (mv, 0)).collect();
        while !standing.is_final {
            let (depth, previous) = (standing.finished_depth + 1, &standing.verdict);
            let Ok(lines) = self.iterate(depth, standing) else {
                return self.salvage(depth, standing);
            };
            let kept_move = lines[0].moves.first() == previous.best().moves.first();
            let score_drop = previous.best().score - lines[0].score;
            standing.stability = if kept_move { standing.stability + 1 } else { 0 };
            (standing.verdict, standing.finished_depth) = (self.verdict(depth, lines), depth);
            let sought = quest.as_mut().map_or(Ok(()), |quest| self.seek_mate(standing, quest));
            let must_stop = sought.is_err() || self.watch.poll().is_err();
            self.watch.report(|| standing.answer());
            standing.is_final = depth == last_depth
                || self.watch.has_reached_limit()
                || quest.as_ref().is_some_and(|quest| {
                    self.meets_mate_limit(standing, quest) || self.is_spent(standing, score_drop)
                });
            if must_stop {
                return;
            }
        }
    }

    fn verdict(&self, depth: u32, lines: Vec<Line>) -> Verdict {
        Verdict { depth, selective_depth: self.iteration.selective_depth as u32, lines }
    }

    /// An unfinished iteration may already have found better lines than the last finished one.
    fn salvage(&mut self, depth: u32, standing: &mut Standing) {
        standing.is_final = self.watch.has_reached_limit();
        let mut newer = self.take_lines();
        // A loss is proven only once every move has been searched.
        let candidate = self.iteration.candidate.take().filter(|line| !is_loss(line.score));
        newer.extend(candidate.filter(|_| newer.is_empty()));
        if !newer.is_empty() {
            standing.verdict.lead_with(newer);
            standing.verdict = self.verdict(depth, std::mem::take(&mut standing.verdict.lines));
        }
    }

    fn seek_mate(&mut self, standing: &mut Standing, quest: &mut Option<Quest>) -> Searched<()> {
        let job = self.job;
        *quest = quest.take().or_else(|| Quest::begin(job, standing, self.watch.nodes()));
        match quest {
            // No iteration follows, so a mate limit's question must be answered now.
            Some(quest) if standing.finished_depth == MAX_PLY as u32 => {
                quest.finish(job, standing, &mut self.watch)
            }
            Some(quest) => quest.advance(job, standing, &mut self.watch),
            None => Ok(()),
        }
    }

    /// Whether a mate within the limit is the shortest, or there is none and the best move is known.
    fn meets_mate_limit(&self, standing: &Standing, quest: &Option<Quest>) -> bool {
        let (Some(limit), Some(quest)) = (self.job.limits.mate, quest) else { return false };
        let has_mate =
            mate_distance(standing.score()).is_some_and(|moves| moves.unsigned_abs() <= limit);
        quest.is_settled(self.job, standing)
            && (has_mate || standing.finished_depth >= MATELESS_DEPTH)
    }

    fn is_spent(&self, standing: &Standing, score_drop: i32) -> bool {
        let (job, best) = (self.job, standing.verdict.best());
        let best_effort =
            self.iteration.effort.iter().find(|(mv, _)| Some(mv) == best.moves.first());
        let confidence = Confidence {
            stability: standing.stability,
            effort: best_effort.map_or(0, |(_, nodes)| nodes * 100 / self.watch.nodes().max(1))
                as i32,
            score_drop,
            material: outlook::material_of(&job.root.position) as i32,
            is_only_move: job.root.moves.len() == 1,
        };
        self.watch.is_spent(&confidence)
    }

    /// Finds the best line, then the best with another first move, and so on.
    fn iterate(&mut self, depth: u32, standing: &Standing) -> Searched<Vec<Line>> {
        let job = self.job;
        self.iteration.depth = depth as i32;
        self.iteration.selective_depth = 0;
        while self.iteration.lines.len() < job.options.multi_pv.min(job.root.moves.len()) {
            self.open_root_moves();
            let is_open = |line: &&Line| self.iteration.moves.contains(&line.moves[0]);
            let expected = standing.verdict.lines.iter().find(is_open);
            self.iteration.first_move = expected.filter(|_| depth > 1).map(|line| line.moves[0]);
            // A known mate is not called into doubt, and several lines are shown only in full.
            let tells_swings = job.options.multi_pv == 1 && standing.known_mate.is_none();
            let line = dispatch!(job.options.vector_level, simd => self.aspirate(simd, expected, tells_swings))?;
            self.iteration.lines.push(line);
        }
        Ok(self.take_lines())
    }

    /// The iteration's finished lines, best first.
    fn take_lines(&mut self) -> Vec<Line> {
        let mut lines = std::mem::take(&mut self.iteration.lines);
        lines.sort_by_key(|line| Reverse((self.job.root.rank(line.moves[0]), line.score)));
        lines
    }

    /// Lets the root try the best-ranked moves that head no finished line.
    fn open_root_moves(&mut self) {
        let (root, Iteration { moves, lines, .. }) = (&self.job.root, &mut self.iteration);
        moves.clone_from(&root.moves);
        moves.retain(|&mv| lines.iter().all(|line| line.moves[0] != mv));
        let best_rank = root.rank(moves[0]);
        moves.retain(|&mv| root.rank(mv) == best_rank);
    }

    /// Searches within a window around the expected score, widening it until the score fits.
    #[inline(always)]
    fn aspirate<S: Simd>(
        &mut self,
        simd: S,
        expected: Option<&Line>,
        tells_swings: bool,
    ) -> Searched<Line> {
        let mut width = self.params.aspiration_window();
        let mut window = match expected.map(|line| line.score) {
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
            if let Some(expected) = expected.filter(|_| tells_swings) {
                self.report_swing(score, expected);
            }
            width = (width + percent(width, self.params.aspiration_growth())).min(INFINITY);
        }
    }

    /// After a fail high there is a candidate; after a fail low, only the line that was expected.
    fn report_swing(&mut self, score: i32, expected: &Line) {
        let Iteration { depth, selective_depth, candidate, .. } = &self.iteration;
        self.watch.report_swing(|| {
            let fallen = || Line { score, bound: Bound::Upper, moves: expected.moves.clone() };
            let lines = vec![candidate.clone().unwrap_or_else(fallen)];
            Verdict { depth: *depth as u32, selective_depth: *selective_depth as u32, lines }
        });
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
