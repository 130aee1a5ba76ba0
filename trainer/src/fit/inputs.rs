//! Which of the network's inputs are on, in one position and in a whole batch.

use backrank::Color;
use backrank::internals::{self, ACTIVITY_INPUTS, Feature, INPUTS, View};
use bulletformat::ChessBoard;
use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use crate::data::dataset::Sample;
use crate::data::record::{self, MAX_PIECES};

/// An input for each piece but the kings, and four for each side.
const MAX_ACTIVITY: usize = MAX_PIECES - 2 + 2 * 4;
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
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, record: &ChessBoard, buckets: usize) -> Inputs {
        // The opponent's king square is stored as its owner sees it, but only its file matters.
        let views = [
            View::new(Color::White, record::square(record.ksq)),
            View::new(Color::Black, record::square(record.opp_ksq)),
        ];
        let (mut inputs, mut bitboards) = (Inputs::zeroed(), [0; 8]);
        for (piece, square) in record::pieces(record) {
            for (indices, view) in inputs.indices.iter_mut().zip(views) {
                indices[inputs.count] = view.input(Feature::new(piece, square)) as u16;
            }
            inputs.count += 1;
            bitboards[piece.color as usize] |= 1 << square.index();
            bitboards[2 + piece.role as usize] |= 1 << square.index();
        }
        inputs.bucket = internals::bucket(inputs.count as u32, buckets);
        internals::find_activity(
            simd,
            bitboards,
            #[inline(always)]
            |input| {
                inputs.activity[inputs.activity_count] = input as u16;
                inputs.activity_count += 1;
            },
        );
        inputs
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
#[derive(Default)]
pub struct Batch {
    pub inputs: Vec<Inputs>,
    /// The piece inputs that are on in any of them.
    pub pieces_on: Vec<usize>,
    /// The same for the activity inputs.
    pub activity_on: Vec<usize>,
}

impl Batch {
    pub fn fill(&mut self, samples: &[Sample], buckets: usize) {
        self.inputs.resize(samples.len(), Inputs::zeroed());
        let shares = self.inputs.par_chunks_mut(SHARE).zip(samples.par_chunks(SHARE));
        let marks = shares.map(|(inputs, samples)| {
            let (mut pieces, mut activity) = ([false; INPUTS], [false; ACTIVITY_INPUTS]);
            dispatch!(Level::new(), simd => {
                for (inputs, sample) in inputs.iter_mut().zip(samples) {
                    *inputs = Inputs::of(simd, sample.board(), buckets);
                    for [ours, theirs] in inputs.pieces() {
                        (pieces[ours], pieces[theirs]) = (true, true);
                    }
                    for [ours, theirs] in inputs.activity() {
                        (activity[ours], activity[theirs]) = (true, true);
                    }
                }
            });
            (pieces, activity)
        });
        let (pieces, activity): (Vec<_>, Vec<_>) = marks.unzip();
        (self.pieces_on, self.activity_on) = (marked(&pieces), marked(&activity));
    }
}

/// The places that are marked in any of the lists.
fn marked<const N: usize>(lists: &[[bool; N]]) -> Vec<usize> {
    (0..N).filter(|&place| lists.iter().any(|marks| marks[place])).collect()
}
