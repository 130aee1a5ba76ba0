//! Studies on several threads.

use std::thread;

use super::Engine;
use super::pool::STACK_BYTES;
use crate::search::{EngineError, Searcher};
use crate::study::Analyst;

impl Analyst {
    /// An analyst that searches this many positions at once, each on a thread of its own.
    pub fn with_threads(threads: usize) -> Result<Analyst, EngineError> {
        EngineError::check_range("Threads", threads as u64, 1, Engine::MAX_THREADS as u64)?;
        Analyst::with_dispatch(threads, on_threads)
    }
}

fn on_threads(
    searchers: &mut [Searcher],
    work: &(dyn Fn(&mut Searcher) + Sync),
) -> Result<(), EngineError> {
    thread::scope(|scope| {
        searchers.iter_mut().try_for_each(|searcher| {
            let builder = thread::Builder::new().name("analyst".into()).stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, || work(searcher)).map(drop).map_err(EngineError::Thread)
        })
    })
}
