//! Weights that inputs share during training: those of a piece, of it on a rank, and on a file.
//!
//! A knight is seldom seen on a8, but is still a knight there. Weight decay then draws a rare
//! input towards its neighbours instead of towards nothing. The engine sees only the sums.

use backrank::internals::{INPUTS, Matrix};
use bytemuck::Zeroable;

use super::block::Block;

const ROWS_PER_PIECE: usize = 1 + 8 + 8;
pub const ROWS: usize = INPUTS / 64 * ROWS_PER_PIECE;

/// The shared rows that an input has a part in.
#[inline(always)]
pub fn rows(input: usize) -> [usize; 3] {
    let (first, rank, file) = (input / 64 * ROWS_PER_PIECE, input / 8 % 8, input % 8);
    [first, first + 1 + rank, first + 1 + 8 + file]
}

/// One block of an input's whole weights: its own, and those that it shares.
#[inline(always)]
pub fn fold(own: &Matrix<Block>, shared: &Matrix<Block>, input: usize, block: usize) -> Block {
    let mut sum = own.row(input)[block];
    for row in rows(input) {
        sum += shared.row(row)[block];
    }
    sum
}

/// Moves what the inputs' weights have in common into `shared`, which must be zero.
pub fn extract(own: &mut Matrix<Block>, shared: &mut Matrix<Block>) {
    // Pieces come first, so that ranks and files get only what those leave over.
    for kind in 0..rows(0).len() {
        for row in 0..ROWS {
            let members: Vec<usize> =
                (0..INPUTS).filter(|&input| rows(input)[kind] == row).collect();
            for block in (0..own.row_blocks()).filter(|_| !members.is_empty()) {
                let mut sum = Block::zeroed();
                members.iter().for_each(|&input| sum += own.row(input)[block]);
                let mean = Block(sum.0.map(|sum| sum / members.len() as f32));
                members.iter().for_each(|&input| own.row_mut(input)[block] -= mean);
                shared.row_mut(row)[block] = mean;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extracting_leaves_nothing_in_common_and_folding_undoes_it() {
        let weight = |input: usize| (input * input % 97) as f32;
        let (mut own, mut shared) = (Matrix::zeroed(INPUTS, 1), Matrix::zeroed(ROWS, 1));
        own.rows_mut().zip(0..).for_each(|(row, input): (&mut [f32], _)| row[0] = weight(input));
        extract(&mut own, &mut shared);
        let mut common = [0.0; ROWS];
        for input in 0..INPUTS {
            rows(input).into_iter().for_each(|row| common[row] += own.row(input)[0].0[0]);
            assert!((fold(&own, &shared, input, 0).0[0] - weight(input)).abs() < 1e-3);
        }
        assert!(common.iter().all(|sum| sum.abs() < 1e-2));
    }
}
