//! Looking for mates by proof, between the iterations of the ordinary search.
//!
//! That search prunes the sacrifices and waiting moves that mates are made of, above all when it
//! is winning anyway.

mod memo;
mod prover;

use memo::Reach;
use prover::{MAX_MOVES, Pause, Prover, UNLIMITED};

use super::control::{Abort, Job, Line, Standing, Watch};
use super::value::mate_distance;

/// The longest mate that is hunted unasked.
const HUNTED_MOVES: u8 = 16;
/// A search hunts no mate before it has reached either, since making room for that takes time.
const HUNT_FROM_NODES: u64 = 20_000;
const HUNT_FROM_DEPTH: u32 = 12;
/// With fewer pieces, the ordinary search is the better hunter.
const HUNT_FROM_PIECES: u32 = 5;
/// With a mate limit, the ordinary search's nodes count this many times for the prover, and this
/// many more, so that a short mate is found at once.
const PROOF_SHARE: u64 = 3;
const PROOF_HEAD_START: u64 = 100_000;
/// Once a mate within the limit is known, ruling out a shorter one may take this many more nodes.
const SHORTENING_NODES: u64 = 10_000_000;

/// One search's efforts to find a mate.
pub(super) struct Quest {
    prover: Prover,
    /// No mate of this many moves or fewer exists.
    cleared: u8,
    /// The effort of the hunt, which tries only forcing lines and so can look much further.
    effort: u8,
    nodes: u64,
    /// The nodes that had been spent when a mate within the limit became known.
    found_at: Option<u64>,
    has_found_mate: bool,
}

impl Quest {
    /// A quest, if the search asks for a mate or is clearly winning.
    pub fn begin(job: &Job, standing: &Standing, nodes: u64) -> Option<Quest> {
        let is_long = nodes >= HUNT_FROM_NODES || standing.finished_depth >= HUNT_FROM_DEPTH;
        let is_due = job.limits.mate.is_some() || is_long && is_worth_a_hunt(job, standing);
        let quest = || Quest {
            prover: Prover::new(&job.root, limit(job)),
            cleared: 0,
            effort: 1,
            nodes: 0,
            found_at: None,
            has_found_mate: false,
        };
        is_due.then(quest)
    }

    /// Spends the nodes that are due to it, and puts what it finds in the standing.
    pub fn advance(
        &mut self,
        job: &Job,
        standing: &mut Standing,
        watch: &mut Watch,
    ) -> Result<(), Abort> {
        let ordinary = watch.nodes() - self.nodes;
        let due = match job.limits.mate {
            Some(_) => ordinary * PROOF_SHARE + PROOF_HEAD_START,
            None if is_worth_a_hunt(job, standing) => {
                ordinary * job.options.params.hunt_share() as u64 / 100
            }
            None => 0,
        };
        self.spend(due.saturating_sub(self.nodes), job, standing, watch)
    }

    /// Goes on until the question of a mate limit is settled.
    pub fn finish(
        &mut self,
        job: &Job,
        standing: &mut Standing,
        watch: &mut Watch,
    ) -> Result<(), Abort> {
        while job.limits.mate.is_some() && !self.is_settled(job, standing) {
            self.spend(self.nodes.max(PROOF_HEAD_START), job, standing, watch)?;
        }
        Ok(())
    }

    pub fn has_found_mate(&self) -> bool {
        self.has_found_mate
    }

    /// The line of a mate from this job's root, if that lies within a proof that the quest has made.
    pub fn recall(&self, job: &Job) -> Option<Line> {
        let line = self.prover.recall(job.root.position).filter(|_| job.handicap.is_none())?;
        job.root.may_follow(&line).then_some(line)
    }

    /// Whether no mate within the limit, or no shorter one, is left to find.
    pub fn is_settled(&self, job: &Job, standing: &Standing) -> bool {
        self.cleared >= wanted(job, standing)
            || self.found_at.is_some_and(|nodes| self.nodes >= nodes + SHORTENING_NODES)
            || self.prover.is_full()
    }

    fn spend(
        &mut self,
        nodes: u64,
        job: &Job,
        standing: &mut Standing,
        watch: &mut Watch,
    ) -> Result<(), Abort> {
        // Ruling mates out is the point of a mate limit. Otherwise it only guards the shortest.
        let thorough = if job.limits.mate.is_some() { nodes / 3 * 2 } else { nodes / 8 };
        for (nodes, is_thorough) in [(thorough, true), (nodes - thorough, false)] {
            let before = watch.nodes();
            self.prover.last_node = before + nodes;
            let ended = self.deepen(is_thorough, job, standing, watch);
            self.nodes += watch.nodes() - before;
            if let Err(Pause::Aborted) = ended {
                return Err(Abort);
            }
        }
        if wanted(job, standing) < limit(job) && job.limits.mate.is_some() {
            self.found_at.get_or_insert(self.nodes);
        }
        Ok(())
    }

    /// Tries ever longer mates with every move, or else ever less forcing lines.
    fn deepen(
        &mut self,
        is_thorough: bool,
        job: &Job,
        standing: &mut Standing,
        watch: &mut Watch,
    ) -> Result<(), Pause> {
        while !self.is_settled(job, standing) && (is_thorough || self.effort < UNLIMITED) {
            let reach = if is_thorough {
                Reach { moves: self.cleared + 1, effort: UNLIMITED }
            } else {
                Reach { moves: wanted(job, standing), effort: self.effort }
            };
            match self.prover.prove(&job.root, reach, watch)? {
                Some(line) => (standing.known_mate, self.has_found_mate) = (Some(line), true),
                None if is_thorough => self.cleared += 1,
                None => self.effort += 1,
            }
        }
        Ok(())
    }
}

/// A weakened player is meant to miss mates.
fn is_worth_a_hunt(job: &Job, standing: &Standing) -> bool {
    standing.score() >= job.options.params.hunt_score()
        && job.handicap.is_none()
        && job.root.position.board().occupied().len() >= HUNT_FROM_PIECES
}

fn limit(job: &Job) -> u8 {
    job.limits.mate.map_or(HUNTED_MOVES, |moves| moves.min(MAX_MOVES.into()) as u8)
}

/// The longest mate that would be news.
fn wanted(job: &Job, standing: &Standing) -> u8 {
    match mate_distance(standing.score()) {
        Some(moves @ 1..) => limit(job).min(moves as u8 - 1),
        Some(_) => 0,
        None => limit(job),
    }
}
