//! Steering towards mate against a bare king.
//!
//! Every such position with mating material is won, so the network, which learns results, rates
//! them all alike and gives the search nothing to climb.

use crate::chess::{Position, Square};

/// Worth of each step that the bare king stands from the centre.
const EDGE: i32 = 40;
/// Worth of each step that the other king comes nearer.
const APPROACH: i32 = 20;
const FARTHEST: u8 = 14;

/// What to add to the evaluation for the side to move: nothing, unless a queen or rook hunts a
/// bare king.
#[inline(always)]
pub(crate) fn progress(position: &Position) -> i32 {
    let (board, us) = (position.board(), position.turn());
    let (hunter, sign) = match [us, !us].map(|color| board.color(color).has_several()) {
        [true, false] => (us, 1),
        [false, true] => (!us, -1),
        _ => return 0,
    };
    if board.straight_sliders().is_empty() {
        return 0;
    }
    let (king, prey) = (board.king(hunter), board.king(!hunter));
    let distance = king.file().abs_diff(prey.file()) + king.rank().abs_diff(prey.rank());
    sign * (EDGE * steps_from_centre(prey) + APPROACH * i32::from(FARTHEST - distance))
}

#[inline(always)]
fn steps_from_centre(square: Square) -> i32 {
    [square.file(), square.rank()].into_iter().map(|line| i32::from(line.max(7 - line) - 4)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_hunt_counts_and_a_cornered_king_counts_most() {
        let progress = |fen: &str| progress(&fen.parse().unwrap());
        let cornered = progress("k7/8/1K6/8/8/8/8/7R w");
        assert!(cornered > progress("8/8/1K6/3k4/8/8/8/7R w"));
        assert_eq!(progress("k7/8/1K6/8/8/8/8/7R b"), -cornered);
        assert_eq!(["k7/7p/1K6/8/8/8/8/7R b", "k7/8/1K6/8/8/8/7P/8 w"].map(progress), [0, 0]);
    }
}
