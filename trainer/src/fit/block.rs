//! The weights of 32 neurons, in memory and in vector registers.

use std::ops::{AddAssign, SubAssign};

use backrank::internals::{LANES, Lanes};
use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, i32x16};

pub const VECTORS: usize = LANES / 16;

pub type Vectors<S> = [f32x16<S>; VECTORS];

/// Two cache lines, aligned so that no vector straddles a line.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [f32; LANES]);

impl Lanes for Block {
    type Weight = f32;
}

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let [low, high] = bytemuck::cast_ref::<_, [[f32; 16]; VECTORS]>(self);
        [f32x16::load_array_ref(simd, low), f32x16::load_array_ref(simd, high)]
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vectors: Vectors<S>) {
        for (lanes, vector) in self.0.as_chunks_mut().0.iter_mut().zip(vectors) {
            vector.store_array(lanes);
        }
    }

    #[inline(always)]
    pub fn accumulate<S: Simd>(&mut self, simd: S, change: Vectors<S>) {
        self.store(add(self.load(simd), change));
    }
}

#[inline(always)]
pub fn add<S: Simd>(left: Vectors<S>, right: Vectors<S>) -> Vectors<S> {
    [left[0] + right[0], left[1] + right[1]]
}

impl AddAssign for Block {
    #[inline(always)]
    fn add_assign(&mut self, other: Block) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }
}

impl SubAssign for Block {
    fn sub_assign(&mut self, other: Block) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own -= other);
    }
}

/// What 1.0 is in a [`Rounded`] block: twice as fine as the engine's weights. Any finer, and the
/// sums of some neurons that are far off would wrap.
pub const ROUNDED_ONE: i16 = 510;

/// A block in fixed point. Summing the inputs' rows waits on memory, and this halves that.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Rounded(pub [i16; LANES]);

impl Rounded {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, block: Block) -> Rounded {
        let mut integers = [[0; 16]; VECTORS];
        for (integers, vector) in integers.iter_mut().zip(block.load(simd)) {
            let rounded: i32x16<S> = (vector * f32::from(ROUNDED_ONE)).round_ties_even().to_int();
            rounded.store_array(integers);
        }
        let mut rounded = Rounded::zeroed();
        rounded
            .0
            .iter_mut()
            .zip(integers.as_flattened())
            .for_each(|(narrow, &wide)| *narrow = wide as i16);
        rounded
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn to_floats<S: Simd>(self, simd: S) -> Vectors<S> {
        let mut block = Block::zeroed();
        for (float, integer) in block.0.iter_mut().zip(self.0) {
            *float = f32::from(integer) * f32::from(ROUNDED_ONE).recip();
        }
        block.load(simd)
    }
}
