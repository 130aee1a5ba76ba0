//! Worker threads that live as long as the engine, each with its own histories.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Sender, bounded, unbounded};

use super::memory;
use crate::search::{EngineError, Thinker};

/// Room for the longest line in any build. Pages that are never touched cost nothing.
pub(super) const STACK_BYTES: usize = 32 << 20;
/// What a worker allocates when it first searches, with the widest network.
const SEARCH_BYTES: usize = 2 << 20;

type Task = Box<dyn FnOnce(&mut Thinker) + Send>;

struct Worker {
    tasks: Sender<Task>,
    thread: JoinHandle<()>,
}

impl Worker {
    /// Returns once the thread has all the memory that it needs.
    fn spawn(index: usize) -> Result<Worker, EngineError> {
        memory::check_room(STACK_BYTES).map_err(EngineError::Thread)?;
        let (mut thinker, (tasks, inbox)) = (Thinker::default(), unbounded::<Task>());
        let (started, has_started) = bounded(0);
        let builder =
            thread::Builder::new().name(format!("worker {index}")).stack_size(STACK_BYTES);
        let thread = builder.spawn(move || {
            // A thread's first allocation may reserve a large arena, so it must come before the check.
            let _ = started.send(Box::new(index));
            for task in inbox {
                // A panic drops the task's channels, which tells whoever waits for it.
                let _ = catch_unwind(AssertUnwindSafe(|| task(&mut thinker)));
            }
        });
        let thread = thread.map_err(EngineError::Thread)?;
        let _ = has_started.recv();
        Ok(Worker { tasks, thread })
    }
}

/// Each worker does its tasks in the order given.
pub(super) struct Pool {
    workers: Vec<Worker>,
}

impl Pool {
    pub fn new() -> Result<Pool, EngineError> {
        Ok(Pool { workers: vec![Worker::spawn(0)?] })
    }

    pub fn len(&self) -> usize {
        self.workers.len()
    }

    /// On failure the pool keeps its size.
    pub fn resize(&mut self, size: usize) -> Result<(), EngineError> {
        let before = self.len();
        let grown = (before..size).try_for_each(|index| {
            self.workers.push(Worker::spawn(index)?);
            memory::check_room(self.len() * SEARCH_BYTES).map_err(EngineError::Thread)
        });
        self.shrink(if grown.is_ok() { size } else { before });
        self.wait();
        grown
    }

    pub fn assign(&self, index: usize, task: impl FnOnce(&mut Thinker) + Send + 'static) {
        // A worker lives until its sender is dropped, so this cannot fail.
        let _ = self.workers[index].tasks.send(Box::new(task));
    }

    /// Gives every worker the task, with its index.
    pub fn broadcast(&self, task: impl FnOnce(usize, &mut Thinker) + Clone + Send + 'static) {
        for index in 0..self.len() {
            let task = task.clone();
            self.assign(index, move |thinker| task(index, thinker));
        }
    }

    /// Returns once every task so far is done and has let go of what it held.
    pub fn wait(&self) {
        let (token, all_dropped) = bounded::<()>(0);
        self.broadcast(move |_, _| drop(token));
        let _ = all_dropped.recv();
    }

    fn shrink(&mut self, size: usize) {
        // All senders go first, so that the threads wind down together.
        let threads: Vec<_> = self.workers.drain(size..).map(|worker| worker.thread).collect();
        for thread in threads {
            let _ = thread.join();
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shrink(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_outlives_a_panic() {
        let (pool, (sender, answer)) = (Pool::new().unwrap(), bounded(1));
        pool.assign(0, |_| panic!("on purpose"));
        pool.assign(0, move |_| sender.send("still here").unwrap());
        assert_eq!(answer.recv(), Ok("still here"));
    }
}
