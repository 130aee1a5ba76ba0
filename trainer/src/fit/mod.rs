//! Fitting a network to samples.

mod block;
pub mod checkpoint;
mod column;
pub mod course;
pub mod emphasis;
mod factors;
mod inputs;
pub mod learner;
pub mod model;
mod optimiser;
#[cfg(test)]
mod tests;
