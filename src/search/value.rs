//! Values: the scale of scores inside the search, always from the side to move's point of view.

/// The longest line that the search follows.
pub(crate) const MAX_PLY: usize = 200;

pub(super) const DRAW: i32 = 0;
/// Mate on the board. A mate `n` plies from the root scores `n` less.
pub(super) const MATE: i32 = 32_000;
pub(super) const INFINITY: i32 = MATE + 1;
/// A tablebase win at the root; like mates, later ones score less.
pub(super) const TABLEBASE_WIN: i32 = SLOWEST_MATE - 1;
/// Static evaluations stay within this, so that none is taken for a proof.
pub(super) const MAX_EVAL: i32 = TABLEBASE_WIN - MAX_PLY as i32 - 1;

const SLOWEST_MATE: i32 = MATE - MAX_PLY as i32;

#[inline(always)]
pub(super) const fn mate_in(ply: usize) -> i32 {
    MATE - ply as i32
}

#[inline(always)]
pub(super) const fn mated_in(ply: usize) -> i32 {
    -mate_in(ply)
}

#[inline(always)]
pub(super) const fn is_win(score: i32) -> bool {
    score > MAX_EVAL
}

#[inline(always)]
pub(super) const fn is_loss(score: i32) -> bool {
    score < -MAX_EVAL
}

/// Whether the score is a proven win or loss instead of an estimate.
#[inline(always)]
pub(crate) const fn is_decisive(score: i32) -> bool {
    score.abs() > MAX_EVAL
}

/// Whether the score is a mate, for either side.
#[inline(always)]
pub(super) const fn is_mate(score: i32) -> bool {
    score.abs() >= SLOWEST_MATE
}

/// Full moves until mate, negative when being mated.
pub(crate) fn mate_distance(score: i32) -> Option<i32> {
    is_mate(score).then(|| (MATE - score.abs() + 1) / 2 * score.signum())
}

/// Plies until a position that tablebases settle, if the score rests on one.
pub(crate) fn tablebase_distance(score: i32) -> Option<i32> {
    (is_decisive(score) && score.abs() <= TABLEBASE_WIN).then(|| TABLEBASE_WIN - score.abs())
}

/// Counts a proof's distance from this node instead of the root, so that it holds wherever the
/// position comes up again.
#[inline(always)]
pub(super) const fn relative_to_node(score: i32, ply: usize) -> i32 {
    if is_decisive(score) { score + score.signum() * ply as i32 } else { score }
}

/// Undoes [`relative_to_node`].
#[inline(always)]
pub(super) fn relative_to_root(score: i32, ply: usize) -> i32 {
    if !is_decisive(score) {
        return score;
    }
    let shifted = score.abs() - ply as i32;
    // A mate beyond the horizon has no distance that we could report, so it becomes an estimate.
    let is_out_of_reach = is_mate(score) && shifted < SLOWEST_MATE;
    score.signum() * if is_out_of_reach { MAX_EVAL } else { shifted }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_counted_in_full_moves() {
        let scores = [mate_in(1), mate_in(3), mated_in(0), mated_in(2), TABLEBASE_WIN, 50];
        assert_eq!(scores.map(mate_distance), [Some(1), Some(2), Some(0), Some(-1), None, None]);
    }

    #[test]
    fn a_stored_mate_keeps_its_distance_from_the_node() {
        assert_eq!(relative_to_root(relative_to_node(mate_in(9), 4), 6), mate_in(11));
        assert_eq!(relative_to_root(relative_to_node(mated_in(8), 4), 2), mated_in(6));
        assert_eq!(relative_to_root(mate_in(MAX_PLY - 1), 10), MAX_EVAL);
    }
}
