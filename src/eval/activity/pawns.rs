//! Passed pawns and pawn structure. Every set here is turned so that the army's pawns move up.

use super::army::Army;
use super::group::{Group, flag, up_to_three};
use crate::chess::{Bitboard, Color, Role, Square};

const UP: i8 = Color::White.forward();
const FROM_FOURTH_RANK: Bitboard = Bitboard(u64::MAX << 24);

pub(super) struct Pawns<'a> {
    army: &'a Army<'a>,
    enemy: &'a Army<'a>,
    all: Bitboard,
    /// The squares with an enemy pawn ahead on their file.
    opposed: Bitboard,
    passers: Bitboard,
}

impl<'a> Pawns<'a> {
    #[inline(always)]
    pub fn of(army: &'a Army<'a>, enemy: &'a Army<'a>) -> Pawns<'a> {
        let all = army.upright(army.pieces(Role::Pawn));
        let opposed = below(army.upright(enemy.pieces(Role::Pawn)));
        Pawns { army, enemy, all, opposed, passers: all & !(opposed | sideways(opposed)) }
    }

    /// For the foremost passer of each file: its rank, with each king's distance and with its path.
    #[inline(always)]
    pub fn judge_passers(&self, switch_on: &mut impl FnMut(usize)) {
        let Pawns { army, enemy, .. } = *self;
        let king = |side: &Army| army.upright(side.pieces(Role::King)).lowest();
        for passer in self.passers & !below(self.all) {
            let (rank, next) = (u32::from(passer.rank()) << 3, passer.offset(UP));
            switch_on(army.input(Group::PasserAndFoe, rank | next.distance(king(enemy))));
            switch_on(army.input(Group::PasserAndFriend, rank | next.distance(king(army))));
            switch_on(army.input(Group::PasserPath, rank | self.path(passer)));
        }
    }

    /// The rank of the furthest passed pawn, whether there is another, and whether the square
    /// before it is blocked or attacked.
    #[inline(always)]
    pub fn leading_passer(&self) -> u32 {
        let Pawns { army, enemy, passers, .. } = *self;
        // With no passer this is a1, where no pawn can stand.
        let leader = Square::from_index((passers.0 | 1).ilog2() as usize);
        let next = army.upright((Bitboard::of(leader) & passers).shift(UP));
        u32::from(leader.rank()) << 3
            | u32::from(passers.has_several()) << 2
            | flag(next & army.board.occupied()) << 1
            | flag(next & enemy.once)
    }

    /// Whether anything stands in a passer's way, whether only the enemy covers a square of that,
    /// and whether the pawn is defended.
    #[inline(always)]
    fn path(&self, passer: Square) -> u32 {
        let Pawns { army, enemy, .. } = *self;
        let path = army.upright(Bitboard(Bitboard::file(0).0 << passer.offset(UP).index()));
        flag(path & army.board.occupied()) << 2
            | flag(path & enemy.once & !army.once) << 1
            | flag(Bitboard::of(passer) & army.upright(army.once))
    }

    /// How many pawns are isolated or backward, whether one of those is on an open file, whether
    /// any are doubled, and how many stand linked from the fourth rank on.
    #[inline(always)]
    pub fn structure(&self) -> u32 {
        let Pawns { army, enemy, all: pawns, opposed, .. } = *self;
        let (behind, ahead) = (below(pawns), above(pawns));
        let isolated = !sideways(behind | pawns | ahead);
        let backward = !sideways(pawns | ahead) & army.upright(enemy.by_pawns()).shift(-UP);
        let weak = pawns & (isolated | backward);
        let linked = pawns & (sideways(pawns) | army.upright(army.by_pawns()));
        up_to_three(weak) << 4
            | flag(weak & !opposed) << 3
            | flag(pawns & behind) << 2
            | up_to_three(linked & FROM_FOURTH_RANK)
    }

    /// How many pawns can safely advance, how many of them into an enemy pawn's reach, and whether
    /// any is there already.
    #[inline(always)]
    pub fn levers(&self) -> u32 {
        let Pawns { army, enemy, .. } = *self;
        let steps = army.upright(self.all.shift(UP)) & !army.board.occupied();
        let safe = steps & (army.once | !enemy.once);
        safe.len().min(7) << 3
            | up_to_three(safe & enemy.by_pawns()) << 1
            | flag(army.pieces(Role::Pawn) & enemy.by_pawns())
    }
}

#[inline(always)]
fn above(squares: Bitboard) -> Bitboard {
    Bitboard(below(Bitboard(squares.0.swap_bytes())).0.swap_bytes())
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
