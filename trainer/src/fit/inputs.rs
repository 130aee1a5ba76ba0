//! Which of the network's inputs are on, in one position and in a whole batch.

use backrank::Color;
use backrank::internals::{self, ACTIVITY_INPUTS, Feature, INPUTS, MAX_ACTIVITY, View};
use bulletformat::ChessBoard;
use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use crate::data::dataset::Sample;
use crate::data::record::{self, MAX_PIECES};

/// Samples that one thread takes at a time.
const SHARE: usize = 512;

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
}

impl Inputs {
    /// It must be empty so far.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, record: &ChessBoard, buckets: usize) {
        // The opponent's king square is stored as its owner sees it, but only its file matters.
        let views = [
            View::new(Color::White, record::square(record.ksq)),
            View::new(Color::Black, record::square(record.opp_ksq)),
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
        self.bucket = internals::bucket(count as u32, buckets);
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

    /// Each piece input, for the side to move and for the other.
    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = [usize; 2]> {
        let [ours, theirs] = &self.indices;
        ours[..self.count]
            .iter()
            .zip(theirs)
            .map(|(&ours, &theirs)| [ours, theirs].map(usize::from))
    }

    /// Each activity input, for the side to move and for the other.
    #[inline(always)]
    pub fn activity(&self) -> impl Iterator<Item = [usize; 2]> {
        self.activity[..self.activity_count]
            .iter()
            .map(|&input| [input, input ^ 1].map(usize::from))
    }
}

/// The inputs of some samples.
pub struct Batch {
    pub inputs: Vec<Inputs>,
    pub targets: Vec<f32>,
    /// The piece inputs that are on in any of them.
    pub pieces_on: Vec<usize>,
    /// The same for the activity inputs.
    pub activity_on: Vec<usize>,
}

impl Batch {
    pub fn of(samples: &[Sample], buckets: usize) -> Batch {
        let mut inputs = vec![Inputs::zeroed(); samples.len()];
        let fill = |(inputs, samples): (&mut [Inputs], &[Sample])| {
            let mut marks = Marks::NONE;
            dispatch!(Level::new(), simd => {
                for (inputs, sample) in inputs.iter_mut().zip(samples) {
                    inputs.fill(simd, sample.board(), buckets);
                    marks.note(inputs);
                }
            });
            marks
        };
        let marks: Vec<Marks> =
            inputs.par_chunks_mut(SHARE).zip(samples.par_chunks(SHARE)).map(fill).collect();
        Batch {
            inputs,
            targets: samples.iter().map(Sample::target).collect(),
            pieces_on: (0..INPUTS)
                .filter(|&input| marks.iter().any(|marks| marks.pieces[input]))
                .collect(),
            activity_on: (0..ACTIVITY_INPUTS)
                .filter(|&input| marks.iter().any(|marks| marks.pairs[input / 2]))
                .collect(),
        }
    }
}

/// Which inputs have been seen. Activity inputs are always on in pairs.
struct Marks {
    pieces: [bool; INPUTS],
    pairs: [bool; ACTIVITY_INPUTS / 2],
}

impl Marks {
    const NONE: Marks = Marks { pieces: [false; _], pairs: [false; _] };

    #[inline(always)]
    fn note(&mut self, inputs: &Inputs) {
        for [ours, theirs] in inputs.pieces() {
            (self.pieces[ours], self.pieces[theirs]) = (true, true);
        }
        inputs.activity().for_each(|[ours, _]| self.pairs[ours / 2] = true);
    }
}
