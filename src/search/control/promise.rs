//! Carrying an announced mate to the next search, so that it counts down.

use super::job::Job;
use super::verdict::{Line, Verdict};
use crate::chess::{Move, Position};
use crate::search::Bound;
use crate::search::value::{mate_distance, relative_to_node};

/// A line that ends in mate, and where it starts.
pub(crate) struct Promise {
    start: Position,
    line: Line,
}

impl Promise {
    /// None unless the verdict proves a mate against every defence.
    pub fn of(job: &Job, verdict: &Verdict) -> Option<Promise> {
        let line = verdict.best();
        let is_whole = line.score > 0 && line.bound != Bound::Upper
            || line.bound == Bound::Exact && job.limits.search_moves.is_empty();
        (mate_distance(line.score).is_some() && is_whole && job.handicap.is_none()).then(|| {
            let mut line = line.clone();
            // Only the first move of a bound is to be trusted.
            line.moves.truncate(if line.bound == Bound::Exact { usize::MAX } else { 1 });
            Promise { start: job.root.position, line }
        })
    }

    /// What is left of the mate, if the job's root lies on the line or one defence beside it.
    pub fn redeem(&self, job: &Job) -> Option<Line> {
        let root = &job.root.position;
        let is_root = |position: Position| {
            position.key() == root.key() && position.halfmove_clock() >= root.halfmove_clock()
        };
        let (mut position, mut score, mut moves) =
            (self.start, self.line.score, &self.line.moves[..]);
        let line = loop {
            // One ply on, the mate is one ply nearer, and the other side's.
            let child_score = -relative_to_node(score, 1);
            let leads_to_root = |mv: &Move| is_root(position.after(*mv));
            if moves.len() > 1 && leads_to_root(&moves[0]) {
                break Line {
                    score: child_score,
                    bound: self.line.bound,
                    moves: moves[1..].to_vec(),
                };
            }
            if score < 0 && position.legal_moves().iter().any(leads_to_root) {
                break stored_win(job, child_score)?;
            }
            (position, score) = (position.after(*moves.split_off_first()?), child_score);
        };
        job.root.may_follow(&line).then_some(line)
    }
}

/// The search that made the promise refuted every other defence, and left the moves in the table.
fn stored_win(job: &Job, promised: i32) -> Option<Line> {
    let entry = job.table.probe(job.root.position.key(), 0)?;
    let moves = vec![entry.mv?];
    (entry.bound != Bound::Upper && entry.score >= promised).then_some(Line {
        score: entry.score,
        bound: Bound::Lower,
        moves,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::search::value::mate_in;
    use crate::search::{Limits, Settings};

    /// Whether Ra2 is still promised after these moves.
    fn is_redeemed(moves: &str) -> bool {
        let (mut game, mut line) =
            (Game::new("6k1/8/8/8/8/8/R7/4K3 b".parse().unwrap()), Vec::new());
        for text in moves.split(' ') {
            line.push((*game.position(), game.position().parse_move(text).unwrap()));
            game.play(line[line.len() - 1].1).unwrap();
        }
        let [.., (start, first), (_, second)] = line[..] else { unreachable!() };
        let moves = vec![first, second, game.position().parse_move("Ra2").unwrap()];
        let promise =
            Promise { start, line: Line { score: mate_in(21), bound: Bound::Exact, moves } };
        promise.redeem(&Settings::new(1).unwrap().begin(&game, Limits::default(), 1)).is_some()
    }

    #[test]
    fn a_promised_mate_is_not_followed_into_a_threefold_repetition() {
        assert!(is_redeemed("Kh8 Ra1 Kg8"));
        assert!(is_redeemed("Kh8 Ra3 Kg8 Ra4 Kh8 Ra3 Kg8 Ra1 Kh8"));
        assert!(!is_redeemed("Kh8 Ra1 Kg8 Ra2 Kh8 Ra1 Kg8"));
    }
}
