//! The exchange on each attacked piece, and the squares from which the enemy could attack more.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::army::Army;
use super::group::{Group, flag, flags, up_to_three, vector};
use crate::chess::{Bitboard, Square, attacks};

const VICTIMS: [Group; 4] =
    [Group::AttackedPawn, Group::AttackedMinor, Group::AttackedRook, Group::AttackedQueen];

impl Army<'_> {
    /// For each attacked piece: whether its cheapest attacker is a pawn, a minor piece, a rook or
    /// dearer; whether its cheapest defender is none, a pawn, an officer below the queen or dearer;
    /// and whether each has a second.
    #[inline(always)]
    pub fn judge_victims<S: Simd>(&self, simd: S, enemy: &Army, switch_on: &mut impl FnMut(usize)) {
        let [_, knights, bishops, rooks, queens, kings] = self.board.roles;
        let [by_pawns, by_knights, by_bishops, by_rooks, ..] = enemy.by_role;
        let [attacker_low, attacker_high] = first_of([by_pawns, by_knights | by_bishops, by_rooks]);
        let [by_pawns, by_knights, by_bishops, by_rooks, ..] = self.by_role;
        let [defender_low, defender_high] =
            first_of([!self.once, by_pawns, by_knights | by_bishops | by_rooks]);
        // Each set gives one bit of a square's number, and the last two choose its group.
        let low_bits = vector(simd, [enemy.twice, self.twice, defender_low, defender_high]);
        let high_bits =
            vector(simd, [attacker_low, attacker_high, knights | bishops | queens, rooks | queens]);
        for square in self.board.color(self.color) & !kings & enemy.once {
            let victim = Bitboard::of(square).0;
            let (high, low) = (flags(high_bits & victim), flags(low_bits & victim));
            switch_on(self.input(VICTIMS[high as usize >> 2 & 3], (high & 3) << 4 | low));
        }
    }

    /// What enemy officers could attack from a safe square: the king, and whatever is undefended
    /// or dearer than they are.
    ///
    /// The first number tells which roles could fork, whether with check, and whether the queen
    /// has any such square. The second counts those of the knights, bishops and rooks.
    #[inline(always)]
    pub fn raids<S: Simd>(&self, simd: S, enemy: &Army) -> [u32; 2] {
        let ([.., rooks, queens, kings], own) = (self.board.roles, self.board.color(self.color));
        let loose = own & !kings & !self.once;
        let targets = loose | own & (rooks | queens);
        let prey = vector(simd, [loose, loose | own & queens, targets, targets]);

        let checks = self.posts(simd, self.board.king(self.color));
        let nowhere = u64x4::splat(simd, 0);
        let (mut once, mut twice) = (checks, nowhere);
        for target in targets {
            let is_spared = (prey & Bitboard::of(target).0).simd_eq(0);
            let posts = is_spared.select(nowhere, self.posts(simd, target));
            (once, twice) = (once | posts, twice | once & posts);
        }

        let [_, by_knights, by_bishops, by_rooks, by_queens, _] = enemy.by_role;
        let safe = self.safe_for(enemy);
        let steps = vector(simd, [by_queens & !self.once, by_rooks, by_bishops, by_knights]);
        let (raids, forks) = (once & steps & safe.0, twice & steps & safe.0);
        let [of_queens, of_rooks, of_bishops, of_knights] = <[u64; 4]>::from(raids).map(Bitboard);
        [
            flags(forks) << 2 | u32::from(flags(forks & checks) != 0) << 1 | flag(of_queens),
            up_to_three(of_knights) << 4 | up_to_three(of_bishops) << 2 | up_to_three(of_rooks),
        ]
    }

    /// The squares from which a queen, a rook, a bishop and a knight would attack this one.
    #[inline(always)]
    pub fn posts<S: Simd>(&self, simd: S, target: Square) -> u64x4<S> {
        let occupied = self.board.occupied();
        let (diagonal, straight) =
            (attacks::bishop(target, occupied), attacks::rook(target, occupied));
        vector(simd, [diagonal | straight, straight, diagonal, attacks::knight(target)])
    }

    /// Where an enemy officer could go without being taken by a pawn or for nothing.
    #[inline(always)]
    pub fn safe_for(&self, enemy: &Army) -> Bitboard {
        !self.board.color(enemy.color) & !self.by_pawns() & (!self.once | enemy.twice & !self.twice)
    }
}

/// The low and the high bit of the first of these sets that has a square, or of three if none has.
#[inline(always)]
fn first_of([first, second, third]: [Bitboard; 3]) -> [Bitboard; 2] {
    [!first & (second | !third), !first & !second]
}
