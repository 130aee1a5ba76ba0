//! The engine and the clock where there is a system.

pub use std::time::Instant as Moment;

pub use crate::engine::{Engine, Stopper};

pub fn now(_: &Engine) -> Moment {
    Moment::now()
}
