//! A move generator with one bug, chosen by name.

use backrank::{Move, Piece, Position, Role, Setup, Square, Wing};

#[derive(Clone, Copy)]
pub struct Board<'a> {
    bug: &'a str,
    start: Position,
    pub position: Position,
    skipped: Option<Square>,
}

impl<'a> Board<'a> {
    pub fn new(bug: &'a str, fen: &str) -> Board<'a> {
        let mut position: Position = fen.parse().unwrap();
        if bug == "fen-ignores-en-passant" {
            position = Setup::from(position).set_en_passant(None).finish().unwrap();
        }
        let skipped = fen.split(' ').nth(3).and_then(|field| field.parse().ok());
        Board { bug, start: position, position, skipped }
    }

    fn moves(&self) -> Vec<Move> {
        let (position, mut moves) = (&self.position, self.position.legal_moves());
        match self.bug {
            "no-knight-by-capture" => moves.retain(|&mv| {
                mv.promotion() != Some(Role::Knight) || position.captured_by(mv).is_none()
            }),
            "en-passant-twice" => moves.extend(moves.iter().find(|mv| mv.is_en_passant()).copied()),
            "king-must-move-to-castle" => moves.retain(|mv| mv.destination() != mv.from()),
            "fifty-moves" if position.halfmove_clock() >= 100 => moves.clear(),
            _ => {}
        }
        moves
    }

    /// Captures en passant that are not legal.
    fn illegal_moves(&self) -> Vec<String> {
        let position = &self.position;
        let is_offered = matches!(self.bug, "careless-en-passant" | "crash-on-king-capture")
            && position.en_passant().is_none();
        let Some(target) = self.skipped.filter(|_| is_offered) else { return Vec::new() };
        let is_pawn = |&from: &Square| position.piece_at(from).unwrap().role == Role::Pawn;
        let pawns = position.attackers(target, position.turn()).filter(is_pawn);
        pawns.map(|from| format!("{from}{target}")).collect()
    }

    pub fn after(&self, mv: Move) -> Board<'a> {
        let (from, to, us) = (mv.from(), mv.to(), self.position.turn());
        let (piece, right) =
            (self.position.piece_at(from).unwrap(), self.position.play(mv).unwrap());
        let mut setup = Setup::from(right);
        let had_right =
            Wing::ALL.iter().any(|&wing| self.start.castling_rook(us, wing) == Some(to));
        match self.bug {
            "rook-regains-right" if had_right && right.king(us) == self.start.king(us) => {
                setup.set_castling(to, true)
            }
            "passed-pawn-stays" if mv.is_en_passant() => setup.put(
                Square::new(to.file(), from.rank()).unwrap(),
                Piece { color: !us, role: Role::Pawn },
            ),
            "rook-becomes-bishop" if mv.promotion() == Some(Role::Rook) => {
                setup.put(to, Piece { color: us, role: Role::Bishop })
            }
            "no-en-passant-on-h" if to.file() == 7 => setup.set_en_passant(None),
            _ => &mut setup,
        };
        let is_double = piece.role == Role::Pawn && from.rank().abs_diff(to.rank()) == 2;
        let skipped =
            Square::new(from.file(), from.rank().midpoint(to.rank())).filter(|_| is_double);
        Board { position: setup.finish().unwrap_or(right), skipped, ..*self }
    }

    /// Each move with its count. One that is not legal has only a name.
    pub fn divide(&mut self, depth: u32) -> Vec<(Result<Move, String>, u64)> {
        let count = |mv| {
            let leaves = self.after(mv).count(depth - 1);
            (Ok(mv), if self.bug == "byte-counter" { leaves % 256 } else { leaves })
        };
        let mut counts: Vec<_> = self.moves().into_iter().map(count).collect();
        counts.extend(self.illegal_moves().into_iter().map(|name| (Err(name), 1)));
        if self.bug == "unmaking-loses-right" && depth > 1 {
            for mv in self.moves().into_iter().filter(|mv| mv.is_castling()) {
                self.position =
                    Setup::from(self.position).set_castling(mv.to(), false).finish().unwrap();
                counts.retain(|(other, _)| *other != Ok(mv));
            }
        }
        counts
    }

    fn count(mut self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => {
                assert!(self.bug != "crash-on-king-capture" || self.illegal_moves().is_empty());
                (self.moves().len() + self.illegal_moves().len()) as u64
            }
            _ => self.divide(depth).iter().map(|(_, leaves)| leaves).sum(),
        }
    }
}
