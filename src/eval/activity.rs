//! Inputs for what the pieces do: their freedom, their threats and the best passed pawn.
//!
//! A network could work these out from the squares alone, but only from far more games than ours.
//! One move can change any of them, so they are found afresh for each evaluation.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::chess::{Bitboard, Board, Color, Role, Square, attacks};

/// Within a group, a number of six bits names the input that is on.
const GROUP_SIZE: usize = 64;

/// Each piece switches on an input of its role's group, and each side one of every other group.
#[derive(Clone, Copy)]
enum Group {
    Knight,
    Bishop,
    Rook,
    Queen,
    Hanging,
    Outranked,
    KingDanger,
    Passer,
}

/// How many activity inputs there are. They come in pairs that differ in the lowest bit, which is
/// clear for the viewer's own pieces and set for the opponent's.
pub const ACTIVITY_INPUTS: usize = (Group::Passer as usize + 1) * GROUP_SIZE * 2;

/// Calls `switch_on` with each active input, as White sees it.
#[inline(always)]
pub(crate) fn find<S: Simd>(simd: S, board: &Board, mut switch_on: impl FnMut(usize)) {
    let white = Army::survey(board, Color::White, &mut switch_on);
    let black = Army::survey(board, Color::Black, &mut switch_on);
    white.face(simd, &black, &mut switch_on);
    black.face(simd, &white, &mut switch_on);
}

/// One side, and the squares that it attacks.
struct Army<'a> {
    board: &'a Board,
    color: Color,
    by_role: [Bitboard; Role::ALL.len()],
    once: Bitboard,
    /// All pawns together count as one attacker.
    twice: Bitboard,
}

impl<'a> Army<'a> {
    /// Gathers the attacks, switching on each piece's input along the way.
    #[inline(always)]
    fn survey(board: &'a Board, color: Color, switch_on: &mut impl FnMut(usize)) -> Army<'a> {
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

    /// Switches on the inputs that depend on both sides' attacks.
    #[inline(always)]
    fn face<S: Simd>(&self, simd: S, enemy: &Army, switch_on: &mut impl FnMut(usize)) {
        let [hanging, outranked] = self.threatened(simd, enemy);
        switch_on(self.input(Group::Hanging, hanging));
        switch_on(self.input(Group::Outranked, outranked));
        switch_on(self.input(Group::KingDanger, self.king_danger(simd, enemy)));
        switch_on(self.input(Group::Passer, self.leading_passer(enemy)));
    }

    /// Which roles are attacked and undefended, and which are attacked by something cheaper.
    /// The spare bits tell of a double threat, and of how much is attacked at all.
    #[inline(always)]
    fn threatened<S: Simd>(&self, simd: S, enemy: &Army) -> [u32; 2] {
        let [pawns, knights, bishops, rooks, queens, kings] = self.board.roles;
        let [by_pawns, by_knights, by_bishops, by_rooks, ..] = enemy.by_role;
        let attacked = self.board.color(self.color) & !kings & enemy.once;
        let hanging = attacked & !self.once;
        let by_minors = by_knights | by_bishops;
        let outranked =
            attacked & (by_pawns & !pawns | by_minors & (rooks | queens) | by_rooks & queens);
        let is_forked = (hanging | outranked).has_several();
        let roles = vector(simd, [queens, rooks, bishops, knights]);
        [
            flags(roles & hanging.0) << 2 | flag(hanging & pawns) << 1 | u32::from(is_forked),
            flags(roles & outranked.0) << 2 | up_to_three(attacked),
        ]
    }

    /// Which roles can safely give check, and how many weak squares beside the king are attacked.
    #[inline(always)]
    fn king_danger<S: Simd>(&self, simd: S, enemy: &Army) -> u32 {
        let (king, occupied) = (self.board.king(self.color), self.board.occupied());
        let [_, by_knights, by_bishops, by_rooks, by_queens, _] = enemy.by_role;
        let weak = attacks::king(king) & !self.twice;
        let safe = !self.board.color(enemy.color) & (!self.once | weak & enemy.twice);
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let checks = vector(simd, [by_queens, by_rooks, by_bishops, by_knights])
            & vector(simd, [diagonal | straight, straight, diagonal, attacks::knight(king)]);
        flags(checks & safe.0) << 2 | up_to_three(weak & enemy.once)
    }

    /// The rank of the furthest passed pawn, whether there is another, and whether the square
    /// before it is blocked or attacked.
    #[inline(always)]
    fn leading_passer(&self, enemy: &Army) -> u32 {
        let barred = below(self.upright(enemy.pieces(Role::Pawn)));
        let passers = self.upright(self.pieces(Role::Pawn)) & !(barred | sideways(barred));
        // With no passer this is a1, where no pawn can stand.
        let leader = Square::from_index((passers.0 | 1).ilog2() as usize);
        let next = self.upright((Bitboard::of(leader) & passers).shift(Color::White.forward()));
        u32::from(leader.rank()) << 3
            | u32::from(passers.has_several()) << 2
            | flag(next & self.board.occupied()) << 1
            | flag(next & enemy.once)
    }

    #[inline(always)]
    fn pieces(&self, role: Role) -> Bitboard {
        self.board.pieces(self.color, role)
    }

    /// Turns the board, or turns it back, so that this side's pawns move up.
    #[inline(always)]
    fn upright(&self, squares: Bitboard) -> Bitboard {
        self.color.pick(squares, Bitboard(squares.0.swap_bytes()))
    }

    #[inline(always)]
    fn input(&self, group: Group, number: u32) -> usize {
        // The remainder changes no number, but spares the caller's table a bounds check.
        (group as usize * GROUP_SIZE + number as usize % GROUP_SIZE) * 2 + self.color as usize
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

#[inline(always)]
fn vector<S: Simd>(simd: S, [a, b, c, d]: [Bitboard; 4]) -> u64x4<S> {
    [a.0, b.0, c.0, d.0].simd_into(simd)
}

/// A bit for each set that has a square, with the first set's lowest.
#[inline(always)]
fn flags<S: Simd>(sets: u64x4<S>) -> u32 {
    sets.simd_eq(0).to_bitmask() as u32 ^ 0b1111
}

#[inline(always)]
fn flag(squares: Bitboard) -> u32 {
    squares.is_occupied().into()
}

#[inline(always)]
fn up_to_three(squares: Bitboard) -> u32 {
    squares.len().min(3)
}

/// All squares below these on their files.
#[inline(always)]
fn below(squares: Bitboard) -> Bitboard {
    let mut filled = squares.0 >> 8;
    for step in [8, 16, 32] {
        filled |= filled >> step;
    }
    Bitboard(filled)
}

/// The squares to the left and right of these.
#[inline(always)]
fn sideways(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::file(0)).shift(-1) | (squares & !Bitboard::file(7)).shift(1)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::chess::Position;

    /// The numbers that are on in one of White's groups. Every network file depends on them.
    fn numbers(fen: &str, group: Group) -> Vec<usize> {
        let (position, mut inputs) = (fen.parse::<Position>().unwrap(), Vec::new());
        dispatch!(Level::new(), simd => find(simd, position.board(), |input| inputs.push(input)));
        inputs.retain(|input| input % 2 == 0 && input / 2 / GROUP_SIZE == group as usize);
        inputs.iter().map(|input| input / 2 % GROUP_SIZE).collect()
    }

    #[test]
    fn a_piece_counts_its_safe_squares_and_its_aim_at_the_king() {
        let fen = "6k1/8/8/7p/8/4N3/1B6/K2Q3R w";
        assert_eq!(numbers(fen, Group::Knight), [6 << 2]);
        assert_eq!(numbers(fen, Group::Bishop), [8 << 2 | 2]);
        assert_eq!(numbers(fen, Group::Rook), [7 << 2]);
        assert_eq!(numbers(fen, Group::Queen), [9 << 2]);
    }

    #[test]
    fn a_fork_shows_what_hangs_and_what_is_outranked() {
        let fen = "7k/8/8/3p4/2N1R3/1P6/8/K7 w";
        assert_eq!(numbers(fen, Group::Hanging), [0b0010 << 2 | 1]);
        assert_eq!(numbers(fen, Group::Outranked), [0b1010 << 2 | 2]);
        assert_eq!(numbers("r6k/8/8/8/P7/8/8/7K w", Group::Hanging), [0b10]);
    }

    #[test]
    fn only_safe_checks_endanger_the_king() {
        assert_eq!(numbers("r6k/8/8/8/8/8/5PPP/6K1 w", Group::KingDanger), [0b0010 << 2]);
        assert_eq!(numbers("r6k/8/8/8/8/1N6/5PPP/6K1 w", Group::KingDanger), [0]);
        assert_eq!(numbers("7k/8/8/8/6n1/8/5PPP/6K1 w", Group::KingDanger), [2]);
    }

    #[test]
    fn the_furthest_passer_tells_its_rank_and_obstacles() {
        assert_eq!(numbers("7k/1p6/P7/8/8/8/8/K7 w", Group::Passer), [0]);
        assert_eq!(numbers("7k/8/Pp6/8/8/8/8/K7 w", Group::Passer), [5 << 3]);
        assert_eq!(numbers("1k6/n7/P7/8/8/8/7P/K7 w", Group::Passer), [5 << 3 | 0b111]);
    }
}
