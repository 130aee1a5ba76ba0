//! A position's briefing as notes, each with its arrows and rings for the board.

use serde::{Deserialize, Serialize};

use crate::club::Result;
use crate::study::{Analyst, CastlingPlan, Continuation, Effort, LoosePawn, Observer, Trap};
use crate::{Move, Position, Square, Wing};

/// A position to brief.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BriefingRequest {
    fen: String,
}

/// The notes on a position, by topic.
#[derive(Serialize)]
pub struct BriefingView {
    moves: Vec<Note>,
    pawns: Vec<Note>,
    castling: Vec<Note>,
    traps: Vec<Note>,
}

#[derive(Serialize)]
struct Note {
    heading: String,
    text: String,
    marks: Vec<Mark>,
}

/// An arrow or, without `to`, a ring.
#[derive(Serialize)]
struct Mark {
    from: String,
    to: Option<String>,
    tone: Tone,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum Tone {
    Best,
    Good,
    Bad,
    Plain,
}

impl BriefingRequest {
    /// Briefs the position.
    pub fn brief(&self, analyst: &mut Analyst, observer: &dyn Observer) -> Result<BriefingView> {
        let position = Position::from_fen(&self.fen)?;
        let briefing = analyst.briefing(&position, Effort::BRIEFING, observer)?;
        Ok(BriefingView {
            moves: briefing.best.iter().enumerate().map(best_move).collect(),
            pawns: briefing.loose_pawns.iter().map(|pawn| loose_pawn(&position, pawn)).collect(),
            castling: briefing.castling.iter().map(castling).collect(),
            traps: briefing.traps.iter().map(trap).collect(),
        })
    }
}

fn best_move((rank, line): (usize, &Continuation)) -> Note {
    let tone = if rank == 0 { Tone::Best } else { Tone::Good };
    Note {
        heading: format!("{} · {} · White's chances {:.0}%", line.san[0], line.score, line.chances),
        text: line.text.clone(),
        marks: vec![tone.arrow(line.moves[0])],
    }
}

fn loose_pawn(position: &Position, pawn: &LoosePawn) -> Note {
    // Arrows only for the side that is to move.
    let attacks = pawn.attacked_by.iter().filter(|_| pawn.color != position.turn());
    let arrows =
        attacks.filter_map(|san| position.parse_move(san).ok()).map(|mv| Tone::Good.arrow(mv));
    Note {
        heading: format!("{}, {}", pawn.color, pawn.square),
        text: pawn.text.clone(),
        marks: arrows.chain([Tone::Bad.ring(pawn.square)]).collect(),
    }
}

fn castling(plan: &CastlingPlan) -> Note {
    let ways = [Tone::Best.mark(plan.king), Tone::Good.mark(plan.rook)];
    let wing = if plan.wing == Wing::Kingside { "O-O" } else { "O-O-O" };
    Note {
        heading: format!("{}, {wing}", plan.color),
        text: plan.text.clone(),
        marks: plan.blockers.iter().map(|&square| Tone::Plain.ring(square)).chain(ways).collect(),
    }
}

fn trap(trap: &Trap) -> Note {
    let moves = trap.line.moves.iter().rev().enumerate();
    let lure = moves.map(|(back, &mv)| if back == 0 { Tone::Bad } else { Tone::Plain }.arrow(mv));
    let punishment = trap.refutation.moves.first().map(|&mv| Tone::Best.arrow(mv));
    Note {
        heading: format!("{}{}", trap.line.text, trap.judgement.symbol()),
        text: format!("{} Best play: {}", trap.reason.text, trap.refutation.text),
        marks: lure.chain(punishment).collect(),
    }
}

impl Tone {
    fn mark(self, [from, to]: [Square; 2]) -> Mark {
        Mark { from: from.to_string(), to: (from != to).then(|| to.to_string()), tone: self }
    }

    fn arrow(self, mv: Move) -> Mark {
        self.mark([mv.from(), mv.to()])
    }

    fn ring(self, square: Square) -> Mark {
        self.mark([square; 2])
    }
}
