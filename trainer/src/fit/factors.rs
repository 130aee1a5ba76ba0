//! Weights that inputs share during training. The engine sees only the sums.
//!
//! A knight is seldom seen on a8 with the king on c4, but is still a knight there, and on a8. So a
//! piece input shares in the weights of its piece, its rank and its file, and any input in those
//! that it has in all tables. What the data leave open then follows the neighbours.

use backrank::internals::{ACTIVITY_INPUTS, INPUTS, LANES, Layers, Matrix, Shape};
use bytemuck::Zeroable;

use super::block::Block;

const ROWS_PER_PIECE: usize = 1 + 8 + 8;

/// Something for each of the two layers of inputs: the pieces', and then the activity's.
pub type Both<T> = [T; 2];

pub fn both<L>(layers: Layers<L>) -> Both<L> {
    [layers.pieces, layers.activity]
}

/// What one layer's inputs share.
#[derive(Clone, Copy)]
pub struct Factors {
    /// In one table.
    inputs: usize,
    tables: usize,
    /// The first shared rows, which are those of pieces, ranks and files.
    pub coarse_rows: usize,
    width: usize,
}

impl Factors {
    pub fn of(shape: Shape) -> Both<Factors> {
        let coarse_rows = INPUTS / 64 * ROWS_PER_PIECE;
        [
            Factors { inputs: INPUTS, tables: shape.zones, coarse_rows, width: shape.hidden },
            Factors {
                inputs: ACTIVITY_INPUTS,
                tables: shape.situations,
                coarse_rows: 0,
                width: LANES,
            },
        ]
    }

    pub fn has_tables(self) -> bool {
        self.tables > 1
    }

    /// How many rows are shared, and how long each is.
    pub fn size(self) -> (usize, usize) {
        (self.coarse_rows + usize::from(self.has_tables()) * self.inputs, self.width)
    }

    /// The shared rows that a row of the layer has a part in, the most widely shared first.
    #[inline(always)]
    pub fn rows(self, row: usize) -> impl Iterator<Item = usize> {
        let input = row % self.inputs;
        let (first, rank, file) = (input / 64 * ROWS_PER_PIECE, input / 8 % 8, input % 8);
        let coarse = [first, first + 1 + rank, first + 1 + 8 + file];
        let fine = self.has_tables().then_some(self.coarse_rows + input);
        coarse.into_iter().take(self.coarse_rows).chain(fine)
    }

    /// One block of a row's whole weights: its own, and those that it shares.
    #[inline(always)]
    pub fn fold(self, [own, shared]: [&Matrix<Block>; 2], row: usize, block: usize) -> Block {
        let mut sum = own.row(row)[block];
        self.rows(row).for_each(|row| sum += shared.row(row)[block]);
        sum
    }

    /// Takes what the rows have in common out of them, and returns it.
    pub fn extract(self, own: &mut Matrix<Block>) -> Matrix<Block> {
        let (rows, width) = self.size();
        let (mut shared, mut members) = (Matrix::zeroed(rows, width), vec![Vec::new(); rows]);
        for row in 0..own.rows().len() {
            self.rows(row).for_each(|group| members[group].push(row));
        }
        // The largest groups come first, so that smaller ones get only what those leave over.
        let mut groups: Vec<_> = members.iter().enumerate().collect();
        groups.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
        for (group, members) in groups {
            for block in 0..own.row_blocks() {
                let mut sum = Block::zeroed();
                members.iter().for_each(|&row| sum += own.row(row)[block]);
                let mean = Block(sum.0.map(|sum| sum / members.len() as f32));
                members.iter().for_each(|&row| own.row_mut(row)[block] -= mean);
                shared.row_mut(group)[block] = mean;
            }
        }
        shared
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extracting_leaves_nothing_in_common_and_folding_undoes_it() {
        let weight = |row: usize| (row * row % 97) as f32;
        let shapes = [[32, 1, 1, 1], [32, 1, 4, 2]].map(|sizes| Shape::new(sizes).unwrap());
        for factors in shapes.into_iter().flat_map(Factors::of) {
            let rows = factors.inputs * factors.tables;
            let mut own = Matrix::<Block>::zeroed(rows, LANES);
            own.rows_mut().zip(0..).for_each(|(weights, row)| weights[0] = weight(row));
            let shared = factors.extract(&mut own);
            let mut common = vec![0.0; factors.size().0];
            for row in 0..rows {
                factors.rows(row).for_each(|group| common[group] += own.row(row)[0].0[0]);
                assert!((factors.fold([&own, &shared], row, 0).0[0] - weight(row)).abs() < 1e-3);
            }
            assert!(common.iter().all(|sum| sum.abs() < 1e-2));
        }
    }
}
