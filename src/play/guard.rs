//! Keeps other web sites away from the server, and the page away from other sites.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::error::{Refusal, Result};

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn protect(State(port): State<u16>, request: Request, next: Next) -> Response {
    let response = match check_sender(request.headers(), port) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, response).into_response()
}

/// `Host` gives away a foreign name that resolves to this machine, and `Origin` a foreign page.
fn check_sender(headers: &HeaderMap, port: u16) -> Result<()> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    let is_local = name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    let refusal = if !is_local || named_port.parse() != Ok(port) {
        format!("the Host must be 127.0.0.1:{port} or localhost:{port}")
    } else if headers.get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}"))
    {
        format!("the Origin must be http://{host}")
    } else {
        return Ok(());
    };
    Err(Refusal::new(StatusCode::FORBIDDEN, refusal))
}
