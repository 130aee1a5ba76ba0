//! A depth-first proof search, which knows only whether a position is mate.
//!
//! The defender tries every move, so what it finds is certain. With unlimited effort the attacker
//! does too, and then it misses nothing, zugzwang included.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::memo::{Memo, Proof, Reach};
use crate::chess::zobrist::scramble;
use crate::chess::{FIFTY_MOVES, Move, Position};
use crate::search::Bound;
use crate::search::control::{Line, Root, Watch};
use crate::search::value::{MAX_PLY, mate_in};

pub(super) const MAX_MOVES: u8 = (MAX_PLY / 2) as u8;
pub(super) const UNLIMITED: u8 = u8::MAX;

/// Why a proof was broken off. What it had settled stays in the memo.
pub(super) enum Pause {
    OutOfNodes,
    Aborted,
}

/// The moves within which mate follows, if it does.
type Outcome = Result<Option<u8>, Pause>;

pub(super) struct Prover {
    memo: Memo,
    /// The defence that worked last, by the moves that are left.
    killers: [Option<Move>; MAX_MOVES as usize + 1],
    /// The positions that the game has had twice.
    drawn: HashSet<u64>,
    /// Whether a line can reach the fifty-move limit, so that positions differ by their count.
    counts_plies: bool,
    /// The thread's count of nodes at which to pause.
    pub last_node: u64,
}

impl Prover {
    /// For mates of up to this many moves.
    pub fn new(root: &Root, moves: u8) -> Prover {
        let mut seen = HashSet::new();
        Prover {
            memo: Memo::new(),
            killers: [None; _],
            drawn: root.recent_keys.iter().copied().filter(|&key| !seen.insert(key)).collect(),
            counts_plies: root.position.halfmove_clock().saturating_add(2 * u32::from(moves))
                > FIFTY_MOVES,
            last_node: 0,
        }
    }

    pub fn is_full(&self) -> bool {
        self.memo.is_full()
    }

    /// The line of a mate within this reach, if there is one.
    pub fn prove(
        &mut self,
        root: &Root,
        reach: Reach,
        watch: &mut Watch,
    ) -> Result<Option<Line>, Pause> {
        let found = self.attack(&root.position, Some(root.best_ranked()), reach, watch)?;
        Ok(found.map(|_| self.line(root.position)))
    }

    /// The line of a mate that was proved earlier, if the fifty-move rule still leaves time for it.
    pub fn recall(&self, position: Position) -> Option<Line> {
        let line =
            self.memo.proofs.contains_key(&self.key(&position)).then(|| self.line(position))?;
        let last_ply = position.halfmove_clock().saturating_add(line.moves.len() as u32);
        (self.counts_plies || last_ply <= FIFTY_MOVES).then_some(line)
    }

    fn attack(
        &mut self,
        position: &Position,
        only: Option<&[Move]>,
        reach: Reach,
        watch: &mut Watch,
    ) -> Outcome {
        let key = self.key(position);
        if let Some(proof) = self.memo.proofs.get(&key).filter(|proof| proof.moves <= reach.moves) {
            return Ok(Some(proof.moves));
        }
        if self.memo.is_refuted(key, reach) || only.is_none() && self.is_drawn(position) {
            return Ok(None);
        }
        watch.poll_if_due().map_err(|_| Pause::Aborted)?;
        if watch.nodes() >= self.last_node || self.is_full() {
            return Err(Pause::OutOfNodes);
        }
        for (replies, mv) in self.attempts(position, only, reach, watch) {
            let effort = if reach.effort == UNLIMITED {
                Some(UNLIMITED)
            } else {
                reach.effort.checked_sub(cost(replies))
            };
            let rest = match effort {
                _ if replies == 0 => Some(0),
                Some(effort) => self.defend(
                    &position.after(mv),
                    Reach { moves: reach.moves - 1, effort },
                    watch,
                )?,
                None => break,
            };
            if let Some(rest) = rest {
                // The same position may have been proved meanwhile, further down this very line.
                let proof = self.memo.proofs.entry(key).or_insert(Proof { mv, moves: rest + 1 });
                if rest < proof.moves {
                    *proof = Proof { mv, moves: rest + 1 };
                }
                return Ok(Some(proof.moves));
            }
        }
        self.memo.refute(key, reach);
        Ok(None)
    }

    /// The moves that may mate in time, each with the number of replies to it, fewest first.
    fn attempts(
        &self,
        position: &Position,
        only: Option<&[Move]>,
        reach: Reach,
        watch: &mut Watch,
    ) -> Vec<(u64, Move)> {
        let needs_mate = reach.moves == 1 || reach.effort == 0;
        let attempt = |mv: Move| {
            let child = position.after(mv);
            watch.count_node();
            let replies = (child.is_check() || !needs_mate).then(|| child.perft(1))?;
            let is_useful =
                if replies == 0 { child.is_check() } else { !needs_mate && !self.is_drawn(&child) };
            is_useful.then_some((replies, mv))
        };
        let moves = only.map_or_else(|| position.legal_moves(), <[Move]>::to_vec);
        let mut attempts: Vec<_> = moves.into_iter().filter_map(attempt).collect();
        attempts.sort_by_key(|&(replies, _)| replies);
        attempts
    }

    fn defend(&mut self, position: &Position, reach: Reach, watch: &mut Watch) -> Outcome {
        let (mut replies, killer) =
            (position.legal_moves(), self.killers[usize::from(reach.moves)]);
        replies.sort_by_key(|&mv| {
            Reverse((Some(mv) == killer, position.captured_by(mv).map(|role| role as u8)))
        });
        let mut longest = 0;
        for mv in replies {
            watch.count_node();
            let Some(moves) = self.attack(&position.after(mv), None, reach, watch)? else {
                self.killers[usize::from(reach.moves)] = Some(mv);
                return Ok(None);
            };
            longest = longest.max(moves);
        }
        Ok(Some(longest))
    }

    /// The line of a proven position, with the longest defence.
    fn line(&self, mut position: Position) -> Line {
        let (mut moves, mut lengths) = (Vec::new(), HashMap::new());
        loop {
            let (attack, defence) = self.longest_defence(&position, &mut lengths);
            moves.push(attack);
            let Some((_, defence)) = defence else { break };
            moves.push(defence);
            position = position.after(attack).after(defence);
        }
        Line { score: mate_in(moves.len()), bound: Bound::Exact, moves }
    }

    /// A proven position's move, and the reply that lasts longest with how long that is. Parts of a
    /// proof may have been shortened since it was made, so the lengths are counted afresh.
    fn longest_defence(
        &self,
        position: &Position,
        lengths: &mut HashMap<u64, u8>,
    ) -> (Move, Option<(u8, Move)>) {
        let attack = self.memo.proofs[&self.key(position)].mv;
        let child = position.after(attack);
        let last = |mv: Move| {
            let (next, key) = (child.after(mv), self.key(&child.after(mv)));
            if !lengths.contains_key(&key) {
                let rest = self.longest_defence(&next, lengths).1.map_or(0, |(moves, _)| moves);
                lengths.insert(key, rest + 1);
            }
            (lengths[&key], mv)
        };
        (attack, child.legal_moves().into_iter().map(last).max_by_key(|&(moves, _)| moves))
    }

    fn is_drawn(&self, position: &Position) -> bool {
        position.halfmove_clock() >= FIFTY_MOVES || self.drawn.contains(&position.key())
    }

    fn key(&self, position: &Position) -> u64 {
        position.key()
            ^ if self.counts_plies { scramble(position.halfmove_clock().into()) } else { 0 }
    }
}

/// Forcing moves are cheap: a proof's size is about the product of the replies along a line.
fn cost(replies: u64) -> u8 {
    1 + (replies * replies).max(1).ilog2() as u8
}
