//! What many pieces attack together, found for all directions at once. It takes the same few
//! steps for any number of pieces, so no loop has an end to mispredict.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::Bitboard;

const ALL: u64 = Bitboard::FULL.0;
const NOT_A: u64 = !Bitboard::file(0).0;
const NOT_H: u64 = !Bitboard::file(7).0;
const NOT_AB: u64 = NOT_A & !Bitboard::file(1).0;
const NOT_GH: u64 = NOT_H & !Bitboard::file(6).0;

/// Four directions that raise a square's index, and their opposites.
struct Compass {
    steps: [u64; 4],
    /// The squares from which a step up stays on the board. A step down lands only on these.
    origins: [u64; 4],
}

/// The straight directions come first.
const SLIDES: Compass = Compass { steps: [1, 8, 7, 9], origins: [NOT_H, ALL, NOT_A, NOT_H] };
const JUMPS: Compass = Compass { steps: [6, 10, 15, 17], origins: [NOT_AB, NOT_GH, NOT_A, NOT_H] };

/// The squares that any of these knights, straight sliders or diagonal sliders attacks.
#[inline(always)]
pub(super) fn attacks<S: Simd>(simd: S, pieces: [Bitboard; 3], occupied: Bitboard) -> Bitboard {
    let [jumps, slides] = reach(simd, pieces, occupied);
    let reached = jumps | slides;
    Bitboard(reached[0] | reached[1] | reached[2] | reached[3])
}

/// Like [`attacks`], with the three kinds of piece kept apart.
#[inline(always)]
pub(super) fn attacks_by_kind<S: Simd>(
    simd: S,
    pieces: [Bitboard; 3],
    occupied: Bitboard,
) -> [Bitboard; 3] {
    let [jumps, slides] = reach(simd, pieces, occupied);
    [
        Bitboard(jumps[0] | jumps[1] | jumps[2] | jumps[3]),
        Bitboard(slides[0] | slides[1]),
        Bitboard(slides[2] | slides[3]),
    ]
}

/// Where the jumps and the slides end, with a lane for each direction and its opposite.
#[inline(always)]
fn reach<S: Simd>(
    simd: S,
    [knights, straight, diagonal]: [Bitboard; 3],
    occupied: Bitboard,
) -> [u64x4<S>; 2] {
    let sliders = [straight.0, straight.0, diagonal.0, diagonal.0].simd_into(simd);
    let knights = u64x4::splat(simd, knights.0);
    let [upward, downward] = flood(simd, sliders, !occupied);
    [JUMPS.step(simd, knights, knights), SLIDES.step(simd, upward, downward)]
}

/// Spreads each lane over empty squares, up and down its direction, by 1, 2 and then 4 steps.
#[inline(always)]
fn flood<S: Simd>(simd: S, sliders: u64x4<S>, empty: Bitboard) -> [u64x4<S>; 2] {
    let mut steps: u64x4<S> = SLIDES.steps.simd_into(simd);
    let origins: u64x4<S> = SLIDES.origins.simd_into(simd);
    let (mut upward, mut open_up) = (sliders, origins << steps & empty.0);
    let (mut downward, mut open_down) = (sliders, origins & empty.0);
    for _ in 0..3 {
        upward |= open_up & upward << steps;
        open_up &= open_up << steps;
        downward |= open_down & downward >> steps;
        open_down &= open_down >> steps;
        steps += steps;
    }
    [upward, downward]
}

impl Compass {
    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, upward: u64x4<S>, downward: u64x4<S>) -> u64x4<S> {
        let steps: u64x4<S> = self.steps.simd_into(simd);
        let origins: u64x4<S> = self.origins.simd_into(simd);
        (upward & origins) << steps | downward >> steps & origins
    }
}
