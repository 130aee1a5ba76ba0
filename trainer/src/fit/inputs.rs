//! Which of the network's inputs are on, in one position and in a whole batch.

use backrank::internals::{
    self, ACTIVITY_INPUTS, Feature, INPUTS, MAX_ACTIVITY, MAX_SITUATIONS, MAX_ZONES, Shape, View,
};
use backrank::{Color, Role};
use bulletformat::ChessBoard;
use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::factors::Both;
use crate::data::dataset::Sample;
use crate::data::record::{self, MAX_PIECES};

/// Samples that one thread takes at a time.
const SHARE: usize = 2048;

/// The network's active inputs, for the side to move and for the other.
#[derive(Clone, Copy, Zeroable)]
pub struct Inputs {
    indices: [[u16; MAX_PIECES]; 2],
    count: usize,
    /// The output layer that judges the position.
    pub bucket: usize,
    /// As the side to move sees them.
    activity: [u16; MAX_ACTIVITY],
    activity_count: usize,
    /// Where each side's table of activity weights starts.
    tables: [usize; 2],
}

impl Inputs {
    /// It must be empty so far.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, record: &ChessBoard, shape: Shape) {
        // The opponent's king square is stored as its owner sees it.
        let views = [
            View::new(Color::White, record::square(record.ksq), shape.zones),
            View::new(Color::Black, record::square(record.opp_ksq ^ 56), shape.zones),
        ];
        let (mut bitboards, mut count, mut activity_count) = ([0; 8], 0, 0);
        for (piece, square) in record::pieces(record) {
            for (indices, view) in self.indices.iter_mut().zip(views) {
                indices[count] = view.input(Feature::new(piece, square)) as u16;
            }
            count += 1;
            bitboards[piece.color as usize] |= 1 << square.index();
            bitboards[2 + piece.role as usize] |= 1 << square.index();
        }
        self.bucket = internals::bucket(count as u32, shape.buckets);
        let has_queens = bitboards[2 + Role::Queen as usize] != 0;
        self.tables = [true, false].map(|is_to_move| {
            internals::situation(is_to_move, has_queens, shape.situations) * ACTIVITY_INPUTS
        });
        internals::find_activity(
            simd,
            bitboards,
            record::castling(record),
            #[inline(always)]
            |input| {
                self.activity[activity_count] = input as u16;
                activity_count += 1;
            },
        );
        (self.count, self.activity_count) = (count, activity_count);
    }

    /// Each piece input's row, for the side to move and for the other.
    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = [usize; 2]> {
        let [ours, theirs] = &self.indices;
        ours[..self.count]
            .iter()
            .zip(theirs)
            .map(|(&ours, &theirs)| [ours, theirs].map(usize::from))
    }

    /// Each activity input's row, for the side to move and for the other.
    #[inline(always)]
    pub fn activity(&self) -> impl Iterator<Item = [usize; 2]> {
        let [ours, theirs] = self.tables;
        let inputs = self.activity[..self.activity_count].iter().copied().map(usize::from);
        inputs.map(move |input| [ours + input, theirs + (input ^ 1)])
    }
}

/// The inputs of some samples.
pub struct Batch {
    pub inputs: Vec<Inputs>,
    pub targets: Vec<f32>,
    /// The rows of weights that any of them switches on.
    pub rows_on: Both<Vec<usize>>,
}

impl Batch {
    pub fn of(samples: &[Sample], shape: Shape) -> Batch {
        let mut inputs = vec![Inputs::zeroed(); samples.len()];
        let fill = |(inputs, samples): (&mut [Inputs], &[Sample])| {
            let mut marks = Marks::none();
            dispatch!(Level::new(), simd => {
                for (inputs, sample) in inputs.iter_mut().zip(samples) {
                    inputs.fill(simd, sample.board(), shape);
                    marks.note(inputs);
                }
            });
            marks
        };
        let shares = inputs.par_chunks_mut(SHARE).zip(samples.par_chunks(SHARE));
        let marks = shares.map(fill).reduce(Marks::none, Marks::join);
        let rows_on = marks.0.map(|marks| (0..marks.len()).filter(|&row| marks[row]).collect());
        Batch { inputs, targets: samples.iter().map(Sample::target).collect(), rows_on }
    }
}

/// Which rows have been seen.
struct Marks(Both<Vec<bool>>);

impl Marks {
    fn none() -> Marks {
        Marks([MAX_ZONES * INPUTS, MAX_SITUATIONS * ACTIVITY_INPUTS].map(|rows| vec![false; rows]))
    }

    #[inline(always)]
    fn note(&mut self, inputs: &Inputs) {
        let [pieces, activity] = self.0.each_mut().map(Vec::as_mut_slice);
        for [ours, theirs] in inputs.pieces() {
            (pieces[ours], pieces[theirs]) = (true, true);
        }
        for [ours, theirs] in inputs.activity() {
            (activity[ours], activity[theirs]) = (true, true);
        }
    }

    fn join(mut self, other: Marks) -> Marks {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            own.iter_mut().zip(other).for_each(|(own, other)| *own |= other);
        }
        self
    }
}
