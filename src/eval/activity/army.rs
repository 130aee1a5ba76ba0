//! One side's attacks, and each piece's freedom.

use super::group::{Group, up_to_three};
use crate::chess::{Bitboard, Board, Color, Role, Square, attacks};

/// One side, and the squares that it attacks.
pub(super) struct Army<'a> {
    pub board: &'a Board,
    pub color: Color,
    pub by_role: [Bitboard; Role::ALL.len()],
    pub once: Bitboard,
    /// All pawns together count as one attacker.
    pub twice: Bitboard,
}

impl<'a> Army<'a> {
    /// Gathers the attacks, switching on each piece's input along the way.
    #[inline(always)]
    pub fn survey(board: &'a Board, color: Color, switch_on: &mut impl FnMut(usize)) -> Army<'a> {
        let none = Bitboard::EMPTY;
        let mut army = Army { board, color, by_role: [none; _], once: none, twice: none };
        army.add(Role::Pawn, attacks::pawns(color, army.pieces(Role::Pawn)));
        army.add(Role::King, attacks::king(board.king(color)));
        army.survey_role(Role::Knight, Group::Knight, switch_on);
        army.survey_role(Role::Bishop, Group::Bishop, switch_on);
        army.survey_role(Role::Rook, Group::Rook, switch_on);
        army.survey_role(Role::Queen, Group::Queen, switch_on);
        army
    }

    /// How many squares each piece can go to, and how many it attacks beside the enemy king.
    #[inline(always)]
    fn survey_role(&mut self, role: Role, group: Group, switch_on: &mut impl FnMut(usize)) {
        let (board, them) = (self.board, !self.color);
        let open = !board.color(self.color) & !attacks::pawns(them, board.pieces(them, Role::Pawn));
        let beside_king = attacks::king(board.king(them));
        for square in self.pieces(role) {
            let reach = reach(role, square, board.occupied());
            self.add(role, reach);
            // A queen's 27 squares are halved to fit four bits.
            let freedom = (reach & open).len() >> u32::from(role == Role::Queen);
            switch_on(self.input(group, freedom << 2 | up_to_three(reach & beside_king)));
        }
    }

    #[inline(always)]
    fn add(&mut self, role: Role, reach: Bitboard) {
        self.by_role[role as usize] |= reach;
        self.twice |= self.once & reach;
        self.once |= reach;
    }

    /// Its knights, bishops, rooks and queens.
    #[inline(always)]
    pub fn officers(&self) -> Bitboard {
        self.board.color(self.color) & !(self.board.role(Role::Pawn) | self.board.role(Role::King))
    }

    #[inline(always)]
    pub fn by_pawns(&self) -> Bitboard {
        self.by_role[Role::Pawn as usize]
    }

    #[inline(always)]
    pub fn pieces(&self, role: Role) -> Bitboard {
        self.board.pieces(self.color, role)
    }

    /// Turns the board, or turns it back, so that this side's pawns move up.
    #[inline(always)]
    pub fn upright(&self, squares: Bitboard) -> Bitboard {
        self.color.pick(squares, Bitboard(squares.0.swap_bytes()))
    }

    #[inline(always)]
    pub fn input(&self, group: Group, number: u32) -> usize {
        group.input(number as usize, self.color as usize)
    }
}

/// What a knight, bishop, rook or queen attacks.
#[inline(always)]
fn reach(role: Role, square: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Knight => attacks::knight(square),
        Role::Bishop => attacks::bishop(square, occupied),
        Role::Rook => attacks::rook(square, occupied),
        _ => attacks::bishop(square, occupied) | attacks::rook(square, occupied),
    }
}
