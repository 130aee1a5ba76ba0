//! Weights that inputs share during training: those of a piece, of it on a rank, and on a file.
//!
//! A knight is seldom seen on a8, but is still a knight there. Weight decay then draws a rare
//! input towards its neighbours instead of towards nothing. The engine sees only the sums.

use backrank::internals::INPUTS;

const PIECES: usize = INPUTS / 64;
const ROWS: usize = PIECES * (1 + 8 + 8);

/// The rows that an input shares in, and how many inputs share each.
fn rows(input: usize) -> [(usize, f32); 3] {
    let (piece, rank, file) = (input / 64, input / 8 % 8, input % 8);
    let first = piece * ROWS / PIECES;
    [(first, 64.0), (first + 1 + rank, 8.0), (first + 1 + 8 + file, 8.0)]
}

pub struct Factors {
    /// The length of a row.
    pub hidden: usize,
}

impl Factors {
    /// Takes what they have in common out of the inputs' weights, and returns it.
    pub fn extract(&self, weights: &mut [f32]) -> Vec<f32> {
        let mut shared = vec![0.0; ROWS * self.hidden];
        for kind in 0..rows(0).len() {
            let sums = self.gather(weights);
            for (input, own) in weights.chunks_exact_mut(self.hidden).enumerate() {
                let (row, members) = rows(input)[kind];
                for (weight, index) in own.iter_mut().zip(row * self.hidden..) {
                    shared[index] = sums[index] / members;
                    *weight -= shared[index];
                }
            }
        }
        shared
    }

    /// For each shared row, the sum of its inputs' rows: of gradients, that is its gradient.
    pub fn gather(&self, inputs: &[f32]) -> Vec<f32> {
        let mut sums = vec![0.0; ROWS * self.hidden];
        for (input, own) in inputs.chunks_exact(self.hidden).enumerate() {
            for (row, _) in rows(input) {
                let sums = sums[row * self.hidden..].iter_mut();
                sums.zip(own).for_each(|(sum, value)| *sum += value);
            }
        }
        sums
    }

    /// Adds the shared rows to the inputs' own, within `±limit`.
    pub fn fold(&self, shared: &[f32], weights: &mut [f32], limit: f32) {
        for (input, own) in weights.chunks_exact_mut(self.hidden).enumerate() {
            let [piece, rank, file] = rows(input).map(|(row, _)| &shared[row * self.hidden..]);
            for (((weight, piece), rank), file) in own.iter_mut().zip(piece).zip(rank).zip(file) {
                *weight = (*weight + piece + rank + file).clamp(-limit, limit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_undoes_extracting() {
        let factors = Factors { hidden: 2 };
        let original: Vec<f32> = (0..INPUTS * 2).map(|index| (index * index % 97) as f32).collect();
        let mut weights = original.clone();
        let shared = factors.extract(&mut weights);
        assert!(factors.gather(&weights).iter().all(|sum| sum.abs() < 1e-2));
        factors.fold(&shared, &mut weights, f32::MAX);
        assert!(weights.iter().zip(&original).all(|(back, first)| (back - first).abs() < 1e-3));
    }
}
