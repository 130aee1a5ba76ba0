//! Accepting connections, and keeping idle ones from using the server up.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tower_http::timeout::RequestBodyTimeoutLayer;

/// How long a client may keep the server waiting for a request, or for more of one.
const PATIENCE: Duration = Duration::from_secs(5);
/// Later ones wait. macOS allows a process 256 open files, and the database needs some of them.
const MAX_CONNECTIONS: usize = 192;

pub async fn serve(mut listener: TcpListener, router: Router) -> Result<()> {
    let service = TowerToHyperService::new(router.layer(RequestBodyTimeoutLayer::new(PATIENCE)));
    let (places, mut http) = (Arc::new(Semaphore::new(MAX_CONNECTIONS)), http1::Builder::new());
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
    loop {
        let place = Arc::clone(&places).acquire_owned().await?;
        // Unlike the socket's own, this `accept` outlasts errors.
        let (stream, _) = Listener::accept(&mut listener).await;
        // The parts of an answer must not wait for each other. Without this, they only come later.
        let _ = stream.set_nodelay(true);
        let connection = http.serve_connection(TokioIo::new(stream), service.clone());
        tokio::spawn(async move { drop((connection.await, place)) });
    }
}
