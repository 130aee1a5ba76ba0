//! From a wrong count to the smallest case that shows the fault, and to its kind.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::examiner::Examiner;
use super::query::Query;
use super::simpler::simpler_queries;
use super::symptom::Symptom;

/// After this long, a case is as small as it gets.
const SHRINKING_TIME: Duration = Duration::from_secs(15);

/// A question that the engine answers wrongly.
#[derive(Clone)]
pub struct Case {
    pub query: Query,
    /// At least one.
    pub symptoms: Vec<Symptom>,
}

pub enum Fault {
    Generating,
    /// The first move of the case is needed to show it.
    Making,
    /// It reads the FEN's en passant square wrongly.
    Reading,
    /// A count leaves the board changed, with these symptoms.
    Unmaking(Vec<Symptom>),
    /// Every shallower count that makes up this one is right.
    Counting,
    /// A new process answers rightly. It may be enough to ask this first.
    Leftover(Option<Query>),
}

/// `previous` is what the engine was asked just before.
pub fn diagnose(
    examiner: &mut Examiner,
    found: Case,
    previous: Option<Query>,
) -> Result<(Case, Fault)> {
    if examiner.symptoms_afresh(&found.query)?.is_empty() {
        let mut is_enough = |first: &Query| {
            let again =
                examiner.symptoms_afresh(first).and_then(|_| examiner.symptoms(&found.query));
            again.is_ok_and(|symptoms| !symptoms.is_empty())
        };
        let first =
            previous.into_iter().chain([found.query.clone()]).find(|first| is_enough(first));
        return Ok((found, Fault::Leftover(first)));
    }
    for isolates in [false, true] {
        examiner.isolates = isolates;
        let mut narrower = Narrower { examiner, case: found.clone() };
        narrower.narrow();
        // What we print must show the fault in a new process.
        let query = narrower.case.query;
        let symptoms = examiner.symptoms_afresh(&query)?;
        if !symptoms.is_empty() {
            let fault = classify(examiner, &query, &symptoms)?;
            return Ok((Case { query, symptoms }, fault));
        }
    }
    Ok((found, Fault::Leftover(None)))
}

/// A crash often follows from a wrong board or an illegal move. This looks for one on the way
/// to the crash, and a move beyond.
pub fn difference_before_crash(examiner: &mut Examiner, query: &Query) -> Option<Case> {
    let (line, deadline) = (&query.line, Instant::now() + SHRINKING_TIME);
    let heads = (0..=line.moves().len()).map(|plies| line.head(plies));
    let next_moves = line.end().legal_moves().into_iter().filter(|_| query.depth > 1);
    let lines = heads.chain(next_moves.filter_map(|mv| line.clone().then(mv)));
    for line in lines.take_while(|_| Instant::now() < deadline) {
        let query = query.with_line(line).at_depth(1);
        let symptoms = examiner.symptoms(&query).ok()?;
        if !symptoms.is_empty() {
            return Some(Case { query, symptoms });
        }
    }
    None
}

fn classify(examiner: &mut Examiner, query: &Query, symptoms: &[Symptom]) -> Result<Fault> {
    if query.depth > 1 {
        let changes = examiner.aftermath(query)?;
        return Ok(if changes.is_empty() { Fault::Counting } else { Fault::Unmaking(changes) });
    }
    if !query.line.moves().is_empty() {
        return Ok(Fault::Making);
    }
    if matches!(symptoms[0], Symptom::Miscounted { .. } | Symptom::Sum { .. }) {
        return Ok(Fault::Counting);
    }
    let pushed = query.line.start().with_push_replayed().map(|line| query.with_line(line));
    let is_right = |query| examiner.symptoms(&query).is_ok_and(|symptoms| symptoms.is_empty());
    Ok(if pushed.is_some_and(is_right) { Fault::Reading } else { Fault::Generating })
}

struct Narrower<'a, 'b> {
    examiner: &'a mut Examiner<'b>,
    case: Case,
}

impl Narrower<'_, '_> {
    fn narrow(&mut self) {
        while self.descend() || self.shorten() {}
        let deadline = Instant::now() + SHRINKING_TIME;
        while self.simplify(deadline) {
            while self.descend() || self.shorten() {}
        }
    }

    /// Goes to a smaller depth, here or a move further on.
    fn descend(&mut self) -> bool {
        let Case { query, symptoms } = self.case.clone();
        let suspicious = symptoms.iter().flat_map(|symptom| match symptom {
            Symptom::Miscounted { mv, .. } => vec![*mv],
            Symptom::Total { .. } => query.line.end().legal_moves(),
            _ => Vec::new(),
        });
        let children = suspicious.filter_map(|mv| query.line.clone().then(mv));
        let children = children.map(|line| query.with_line(line).at_depth(query.depth - 1));
        let mut smaller = (1..query.depth).map(|depth| query.at_depth(depth)).chain(children);
        query.depth > 1 && smaller.any(|query| self.adopt(query, None))
    }

    /// Gives the position after some of the moves as FEN, or ends before the last of them.
    fn shorten(&mut self) -> bool {
        let query = self.case.query.clone();
        let plies = query.line.moves().len();
        // Halving from both ends gets there in few questions.
        let is_tried =
            |&kept: &usize| kept < 4 || kept.is_power_of_two() || (plies - kept).is_power_of_two();
        let lengths = (0..plies).filter(is_tried);
        let mut lines =
            lengths.flat_map(|kept| [query.line.tail(plies - kept), query.line.head(kept)]);
        lines.any(|line| self.adopt(query.with_line(line), None))
    }

    /// Tries each simplification once, and returns whether any was kept.
    fn simplify(&mut self, deadline: Instant) -> bool {
        let (mut has_changed, mut next) = (false, 0);
        let mut candidates = simpler_queries(&self.case.query);
        while next < candidates.len() && Instant::now() < deadline {
            let lead = self.case.symptoms[0].clone();
            if self.adopt(candidates[next].clone(), Some(&lead)) {
                (has_changed, candidates) = (true, simpler_queries(&self.case.query));
            } else {
                next += 1;
            }
        }
        has_changed
    }

    /// Makes this the case if the engine answers it wrongly. A crash would be another fault.
    fn adopt(&mut self, query: Query, like: Option<&Symptom>) -> bool {
        let mut symptoms = self.examiner.symptoms(&query).unwrap_or_default();
        let is_alike = |symptom: &Symptom| like.is_none_or(|like| like.resembles(symptom));
        let Some(lead) = symptoms.iter().position(is_alike) else { return false };
        symptoms.swap(0, lead);
        self.case = Case { query, symptoms };
        true
    }
}
