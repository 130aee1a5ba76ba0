//! Judging positions with an efficiently updatable neural network.

mod accumulators;
pub(crate) mod activity;
pub(crate) mod endings;
pub(crate) mod features;
mod kernels;
pub(crate) mod layers;
pub(crate) mod network;
mod network_file;
pub(crate) mod outlook;
mod placement;
mod sum_cache;
#[cfg(test)]
mod tests;

pub(crate) use accumulators::Accumulators;
pub use network::{Network, NetworkError};
