//! The rule that a move breaks.

use backrank::{Piece, Position, Role, Square, Wing};

use super::Reason;
use super::sketch::{Sketch, aims, between, castled, forward, offset, own_rank, path};

/// None if the move, written as `e7e8q` or `O-O`, breaks no rule.
pub fn why_illegal(position: &Position, name: &str) -> Option<Reason> {
    let judge = Judge { position, sketch: Sketch::of(position) };
    match name {
        "O-O" => return judge.castling(Wing::Kingside, None),
        "O-O-O" => return judge.castling(Wing::Queenside, None),
        _ => {}
    }
    let (from, to) = (name.get(..2)?.parse().ok()?, name.get(2..4)?.parse().ok()?);
    let is_pawn = position.piece_at(from).is_some_and(|piece| piece.role == Role::Pawn);
    let promotes = is_pawn && own_rank(position.turn(), to) == 7;
    judge.any_move(from, to).or(match (promotes, &name[4..]) {
        (true, "q" | "r" | "b" | "n") | (false, "") => None,
        (true, "") => Some("a pawn that reaches the last rank must promote".into()),
        (true, _) => Some("a pawn promotes only to a queen, rook, bishop or knight".into()),
        (false, _) => Some("only a pawn that reaches the last rank promotes".into()),
    })
}

/// The moves that look possible at first sight but are not legal.
pub fn temptations(position: &Position) -> Vec<(Square, Square, Reason)> {
    let (judge, us) = (Judge { position, sketch: Sketch::of(position) }, position.turn());
    let rooks = Wing::ALL.map(|wing| position.castling_rook(us, wing));
    let mut tries: Vec<_> =
        rooks.into_iter().flatten().map(|rook| (position.king(us), rook)).collect();
    for from in Square::all() {
        let Some(piece) = position.piece_at(from).filter(|piece| piece.color == us) else {
            continue;
        };
        let is_tempting = |&to: &Square| match (piece.role, position.piece_at(to)) {
            (_, Some(other)) if other.color == us => false,
            (Role::Pawn, None) if aims(piece, from, to) => judge.passed_pawn(from, to).is_some(),
            (Role::Pawn, _) if to.file() == from.file() => judge.pawn_can_reach(from, to),
            _ => aims(piece, from, to) && judge.sketch.first_piece(between(from, to)).is_none(),
        };
        tries.extend(Square::all().filter(is_tempting).map(|to| (from, to)));
    }
    let legal = position.legal_moves();
    tries.retain(|&(from, to)| !legal.iter().any(|mv| (mv.from(), mv.to()) == (from, to)));
    tries.into_iter().filter_map(|(from, to)| Some((from, to, judge.any_move(from, to)?))).collect()
}

struct Judge<'a> {
    position: &'a Position,
    sketch: Sketch,
}

impl Judge<'_> {
    fn about(&self, rule: &'static str, square: Square) -> Option<Reason> {
        Some(Reason::about(rule, self.position, square))
    }

    fn any_move(&self, from: Square, to: Square) -> Option<Reason> {
        let us = self.position.turn();
        let Some(piece) = self.position.piece_at(from) else {
            return Some("no piece stands on the square that it starts from".into());
        };
        if piece.color != us {
            return self.about("{} belongs to the side that is not to move", from);
        }
        let target = self.position.piece_at(to);
        let takes_own_rook = target == Some(Piece { color: us, role: Role::Rook });
        let is_leap = from.file().abs_diff(to.file()) >= 2 && matches!(to.file(), 2 | 6);
        let is_at_home = own_rank(us, from) == 0 && own_rank(us, to) == 0;
        if piece.role == Role::King && is_at_home {
            let wing = if to > from { Wing::Kingside } else { Wing::Queenside };
            if takes_own_rook {
                return self.castling(wing, Some(to));
            } else if is_leap {
                let wing = if to.file() == 6 { Wing::Kingside } else { Wing::Queenside };
                return self.castling(wing, None);
            } else if offset(from, to).0.abs() >= 2 {
                return Some("no rook of its own stands there to castle with".into());
            }
        }
        if target.is_some_and(|other| other.color == us) {
            return self.about("{} belongs to the same side", to);
        }
        match piece.role {
            Role::Pawn => self.pawn_move(piece, from, to),
            _ if !aims(piece, from, to) => self.about("{} does not move like that", from),
            Role::King => self.king_step(from, to),
            _ => self.obstacle(between(from, to)).or_else(|| self.exposure(from, to, to)),
        }
    }

    fn obstacle(&self, squares: impl Iterator<Item = Square>) -> Option<Reason> {
        self.about("{} stands in the way", self.sketch.first_piece(squares)?)
    }

    fn pawn_can_reach(&self, from: Square, to: Square) -> bool {
        let (us, (files, ranks)) = (self.position.turn(), offset(from, to));
        files == 0 && (ranks == forward(us) || ranks == 2 * forward(us) && own_rank(us, from) == 1)
    }

    /// The enemy pawn that this step would pass, if it stands where a double push ends.
    fn passed_pawn(&self, from: Square, to: Square) -> Option<Square> {
        let (us, beside) = (self.position.turn(), Square::new(to.file(), from.rank())?);
        let pawn = Piece { color: !us, role: Role::Pawn };
        (own_rank(us, from) == 4 && self.position.piece_at(beside) == Some(pawn)).then_some(beside)
    }

    fn pawn_move(&self, pawn: Piece, from: Square, to: Square) -> Option<Reason> {
        if self.pawn_can_reach(from, to) {
            return self.obstacle(path(from, to)).or_else(|| self.exposure(from, to, to));
        }
        if offset(from, to) == (0, 2 * forward(pawn.color)) {
            return Some("a pawn takes two steps only from its starting rank".into());
        }
        if !aims(pawn, from, to) {
            return self.about("{} does not move like that", from);
        }
        if self.position.piece_at(to).is_some() {
            return self.exposure(from, to, to);
        }
        let Some(victim) = self.passed_pawn(from, to) else {
            return Some("a pawn moves diagonally only to capture, and nothing is there".into());
        };
        self.exposure(from, to, victim).or_else(|| {
            let rule = "{} can be taken en passant only right after its double step";
            self.about(rule, victim).filter(|_| self.position.en_passant() != Some(to))
        })
    }

    /// How a move by another piece would leave the king attacked. It empties `taken`.
    fn exposure(&self, from: Square, to: Square, taken: Square) -> Option<Reason> {
        let us = self.position.turn();
        let king = self.position.king(us);
        let attacker = self.sketch.without(taken).moved(from, to).attacker(king, !us)?;
        let shielded = |shield| between(king, attacker).any(|square| square == shield);
        let rule = match (shielded(from), taken != to && shielded(taken)) {
            (true, true) => "en passant takes both pawns off the rank, which opens it for {}",
            (false, true) => "the pawn taken en passant was shielding the king from {}",
            (true, false) => "the piece is pinned to its king by {}",
            _ if self.position.checkers().count() > 1 => "in double check only the king may move",
            _ => "the king would stay in check from {}",
        };
        self.about(rule, attacker)
    }

    fn king_step(&self, from: Square, to: Square) -> Option<Reason> {
        let attacker = self.sketch.moved(from, to).attacker(to, !self.position.turn())?;
        let rule = if between(attacker, to).any(|square| square == from) {
            "the king would stay on the line of {}: it cannot hide behind itself"
        } else if self.position.piece_at(to).is_some() {
            "the king would capture a piece that {} defends"
        } else {
            "the king would step onto a square that {} attacks"
        };
        self.about(rule, attacker)
    }

    fn castling(&self, wing: Wing, named_rook: Option<Square>) -> Option<Reason> {
        let us = self.position.turn();
        let (king, Some(rook)) = (self.position.king(us), self.position.castling_rook(us, wing))
        else {
            return Some("there is no right to castle on that wing".into());
        };
        if named_rook.is_some_and(|named| named != rook) {
            return self.about("the right to castle on that wing belongs to {}", rook);
        }
        if let Some(checker) = self.position.checkers().next() {
            return self
                .about("the king is in check from {}, and may not castle out of it", checker);
        }
        let (king_to, rook_to) = castled(king, rook)?;
        let without_king = self.sketch.without(king);
        let without_both = without_king.without(rook);
        if let Some(square) = without_both.first_piece(path(king, king_to)) {
            return self.about("{} stands in the way of the castling king", square);
        }
        if let Some(square) = without_both.first_piece(path(rook, rook_to)) {
            return self.about("{} stands in the way of the castling rook", square);
        }
        let crossed = between(king, king_to).find_map(|square| without_king.attacker(square, !us));
        if let Some(attacker) = crossed {
            return self.about("the king would cross a square that {} attacks", attacker);
        }
        if let Some(attacker) = without_king.attacker(king_to, !us) {
            return self.about("the king would land on a square that {} attacks", attacker);
        }
        let rule = "the king would land on a square that the rook was shielding from {}";
        self.about(rule, without_both.attacker(king_to, !us)?)
    }
}
