//! Worker threads that live as long as the engine, each with its own histories.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Sender, bounded, unbounded};

use crate::search::{EngineError, Thinker};

/// Room for the longest line in any build. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 32 << 20;

type Task = Box<dyn FnOnce(&mut Thinker) + Send>;

struct Worker {
    tasks: Sender<Task>,
    thread: JoinHandle<()>,
}

impl Worker {
    fn spawn(index: usize) -> Result<Worker, EngineError> {
        let (tasks, inbox) = unbounded::<Task>();
        let builder =
            thread::Builder::new().name(format!("worker {index}")).stack_size(STACK_BYTES);
        let thread = builder.spawn(move || {
            let mut thinker = Thinker::default();
            for task in inbox {
                // A panic drops the task's channels, which tells whoever waits for it.
                let _ = catch_unwind(AssertUnwindSafe(|| task(&mut thinker)));
            }
        });
        Ok(Worker { tasks, thread: thread.map_err(EngineError::Thread)? })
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
        let added: Result<Vec<Worker>, _> = (self.len()..size).map(Worker::spawn).collect();
        self.workers.extend(added?);
        self.shrink(size);
        self.wait();
        Ok(())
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
