//! How an answer differs from the truth.

use backrank::{CastlingStyle, Move, Position};

use super::suspect::Reply;

#[derive(Clone, PartialEq)]
pub enum Symptom {
    Missing(Move),
    /// A move that is not legal, as the engine writes it.
    Extra(String),
    Repeated(Move),
    Miscounted {
        mv: Move,
        theirs: u64,
        ours: u64,
    },
    /// The engine lists no moves, and its total is wrong.
    Total {
        theirs: u64,
        ours: u64,
    },
    /// Its total is not the sum of the moves that it lists.
    Sum {
        total: u64,
        sum: u64,
        unread: Vec<String>,
    },
}

impl Symptom {
    pub fn names_a_move(&self) -> bool {
        matches!(self, Symptom::Missing(_) | Symptom::Extra(_) | Symptom::Repeated(_))
    }

    /// Whether both look like one fault, in positions that may differ.
    pub fn resembles(&self, other: &Symptom) -> bool {
        if self.names_a_move() { self == other } else { true }
    }
}

/// `truth` has each legal move with its count. Faults in the list of moves come first.
pub fn compare(position: &Position, truth: &[(Move, u64)], reply: Reply) -> Vec<Symptom> {
    let sum = |counts: &mut dyn Iterator<Item = u64>| counts.fold(0, u64::saturating_add);
    let Reply { mut moves, totals, unread } = reply;
    let ours = sum(&mut truth.iter().map(|&(_, leaves)| leaves));
    if let (Some(&theirs), []) = (totals.first(), &moves[..]) {
        return if totals.contains(&ours) { vec![] } else { vec![Symptom::Total { theirs, ours }] };
    }
    let listed = sum(&mut moves.iter().map(|&(_, leaves)| leaves));

    // Castling goes last: written by the king's squares, it can look like a king's step.
    let mut truth = truth.to_vec();
    truth.sort_by_key(|(mv, _)| mv.is_castling());
    let mut symptoms = Vec::new();
    for (mv, ours) in truth {
        let names = names(mv);
        let fitting = (0..moves.len()).filter_map(|at| {
            let (name, theirs) = &moves[at];
            Some((names.iter().position(|known| known == name)?, *theirs != ours, at))
        });
        match fitting.min().map(|(.., at)| moves.remove(at).1) {
            None => symptoms.push(Symptom::Missing(mv)),
            Some(theirs) if theirs != ours => {
                symptoms.push(Symptom::Miscounted { mv, theirs, ours })
            }
            Some(_) => {}
        }
    }
    for (name, _) in moves {
        let symptom = position.parse_uci(&name).map_or(Symptom::Extra(name), Symptom::Repeated);
        if !symptoms.contains(&symptom) {
            symptoms.push(symptom);
        }
    }
    if let Some(&total) = totals.first().filter(|_| !totals.contains(&listed)) {
        symptoms.push(Symptom::Sum { total, sum: listed, unread });
    }
    symptoms.sort_by_key(|symptom| !symptom.names_a_move());
    symptoms
}

fn names(mv: Move) -> Vec<String> {
    let mut names = vec![mv.to_string()];
    if mv.is_castling() {
        names
            .extend([format!("{}{}", mv.from(), mv.destination()), mv.uci(CastlingStyle::Letters)]);
    }
    names
}
