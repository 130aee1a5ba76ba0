//! Putting one question to both generators.

use anyhow::Result;
use backrank::{CastlingStyle, Move};

use super::query::Query;
use super::suspect::{Reply, Spelling, Suspect};
use super::symptom::{Symptom, compare};
use crate::cli::perft::counter::Counter;
use crate::cli::perft::line::{Line, Start};

const FREE_TO_CASTLE: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

pub struct Examiner<'a> {
    pub suspect: Suspect,
    counter: &'a Counter,
    /// Whether each count gets a new process, so that none can disturb the next.
    pub isolates: bool,
    pub counts: u64,
    pub leaves: u64,
}

impl<'a> Examiner<'a> {
    pub fn new(suspect: Suspect, counter: &'a Counter) -> Examiner<'a> {
        Examiner { suspect, counter, isolates: false, counts: 0, leaves: 0 }
    }

    /// None if the engine answers rightly.
    pub fn symptoms(&mut self, query: &Query) -> Result<Vec<Symptom>> {
        let (truth, reply) = self.ask(query)?;
        let symptoms = compare(query.line.end(), &truth, reply);
        if let ([Symptom::Total { .. }], 1) = (&symptoms[..], query.depth) {
            // Some engines list their moves only from depth 2 on.
            let mut named = self.symptoms(&query.at_depth(2)).unwrap_or_default();
            named.retain(Symptom::names_a_move);
            return Ok(if named.is_empty() { symptoms } else { named });
        }
        Ok(symptoms)
    }

    pub fn symptoms_afresh(&mut self, query: &Query) -> Result<Vec<Symptom>> {
        self.suspect.stop();
        self.symptoms(query)
    }

    /// What is wrong with the moves of the board that the last count left behind.
    pub fn aftermath(&mut self, query: &Query) -> Result<Vec<Symptom>> {
        let query = query.at_depth(1);
        let (truth, reply) = (self.truth(&query)?, self.suspect.count_again(&query));
        Ok(reply.map_or(Vec::new(), |reply| compare(query.line.end(), &truth, reply)))
    }

    /// Finds out how the engine wants castling written, in moves and in FEN.
    pub fn learn_spelling(&mut self, chess960: bool) -> Result<()> {
        let (start, mode) = (FREE_TO_CASTLE.parse::<Start>()?, usize::from(chess960));
        let query = Query { line: start.into(), depth: 1, chess960 };
        let usual = self.suspect.spellings[mode];
        let printed = self.ask(&query)?.1.moves.iter().find_map(|(name, _)| match &name[..] {
            "e1g1" => Some(CastlingStyle::Classical),
            "e1h1" => Some(CastlingStyle::KingTakesRook),
            "O-O" => Some(CastlingStyle::Letters),
            _ => None,
        });
        let likeliest = Spelling { castling: printed.unwrap_or(usual.castling), ..usual };
        let castled = query.with_line(Line::parse(start, "O-O")?);
        let mut spellings = Vec::new();
        for has_file_letters in [usual.has_file_letters, false] {
            for castling in [likeliest.castling, usual.castling, CastlingStyle::KingTakesRook] {
                let spelling = Spelling { castling, has_file_letters };
                spellings.extend((!spellings.contains(&spelling)).then_some(spelling));
            }
        }
        for spelling in spellings {
            self.suspect.spellings[mode] = spelling;
            if self.symptoms(&castled).is_ok_and(|symptoms| symptoms.is_empty()) {
                return Ok(());
            }
        }
        // Castling itself is at fault, which the tests will show.
        self.suspect.spellings[mode] = likeliest;
        Ok(())
    }

    fn ask(&mut self, query: &Query) -> Result<(Vec<(Move, u64)>, Reply)> {
        if self.isolates {
            self.suspect.stop();
        }
        let truth = self.truth(query)?;
        let leaves = truth.iter().map(|&(_, leaves)| leaves).fold(0, u64::saturating_add);
        (self.counts, self.leaves) = (self.counts + 1, self.leaves.saturating_add(leaves));
        Ok((truth, self.suspect.count(query, leaves)?))
    }

    fn truth(&self, query: &Query) -> Result<Vec<(Move, u64)>> {
        let position = query.line.end();
        let count = |mv| Ok((mv, self.counter.leaves(&position.play(mv)?, query.depth - 1, drop)?));
        position.legal_moves().into_iter().map(count).collect()
    }
}
