//! An answer that comes in parts: a line of JSON for each step, and a last one with the outcome.

use std::convert::Infallible;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use backrank::club::{ErrorKind, Result};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::wrappers::ReceiverStream;

/// Searches that run for analysis boards at once. Some are only about to notice their end.
static PLACES: Semaphore = Semaphore::const_new(16);
/// Steps that may wait for a slow listener. Later ones are dropped.
const BACKLOG: usize = 16;

pub struct Feed(mpsc::Sender<std::result::Result<String, Infallible>>);

impl Feed {
    /// Runs the work on a thread of its own, and answers with what it feeds.
    pub fn of<T: Serialize>(
        work: impl FnOnce(&Feed) -> Result<T> + Send + 'static,
    ) -> Result<Response> {
        let place = PLACES
            .try_acquire()
            .map_err(|_| ErrorKind::Busy.because("the engine is busy with other boards"))?;
        let (sender, receiver) = mpsc::channel(BACKLOG);
        tokio::task::spawn_blocking(move || {
            let feed = Feed(sender);
            let outcome =
                work(&feed).map_or_else(|error| json!(error), |done| json!({ "done": done }));
            drop(place);
            // Nobody may be listening any more.
            let _ = feed.0.blocking_send(Ok(line(&outcome)));
        });
        let body = Body::from_stream(ReceiverStream::new(receiver));
        Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], body).into_response())
    }

    pub fn progress(&self, step: impl Serialize) {
        let _ = self.0.try_send(Ok(line(&json!({ "progress": step }))));
    }

    pub fn is_deserted(&self) -> bool {
        self.0.is_closed()
    }
}

fn line(value: &Value) -> String {
    format!("{value}\n")
}
