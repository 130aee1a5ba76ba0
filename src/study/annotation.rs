//! A review, written into its game.

use super::review::{Review, ReviewedMove};
use crate::pgn::{Line, Ply, Record};
use crate::search::Score;

/// The glyphs that judge a move, of which it has at most one.
const MOVE_MARKS: std::ops::RangeInclusive<u8> = 1..=6;

impl Review {
    /// Adds scores, marks, reasons and better lines to the game that was reviewed. Its own marks,
    /// scores, comments and variations stay, and a second time adds nothing.
    pub fn annotate(&self, record: &mut Record) {
        record
            .line
            .plies
            .iter_mut()
            .zip(&self.moves)
            .for_each(|(ply, verdict)| verdict.add_to(ply));
    }
}

impl ReviewedMove {
    /// Its judgement, its reason and the better move in sentences, if it is bad.
    pub fn comment(&self) -> Option<String> {
        let (judgement, better) = (self.judgement?, self.best.san.first()?);
        let reason =
            self.reason.as_ref().map_or(String::new(), |reason| format!(" {}", reason.text));
        Some(format!("{judgement}.{reason} Better was {better}."))
    }

    fn add_to(&self, ply: &mut Ply) {
        if let (Some(judgement), Some(comment)) = (self.judgement, self.comment()) {
            if !ply.marks.iter().any(|mark| MOVE_MARKS.contains(mark)) {
                ply.marks.insert(0, judgement.mark());
            }
            if !ply.comments.iter().any(|known| known.contains(&comment)) {
                ply.comments.push(comment);
            }
            let first_move = |line: &Line| line.plies.first().and_then(|ply| ply.mv);
            let better: Line = self.best.moves.iter().copied().collect();
            if ply.variations.iter().all(|line| first_move(line) != first_move(&better)) {
                ply.variations.push(better);
            }
        }
        if ply.eval().is_none() && self.score != Score::Mate(0) {
            ply.set_eval(self.score);
        }
    }
}
