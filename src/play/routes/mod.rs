//! The HTTP interface. Only POST changes anything.

mod analysis;
mod archive;
mod games;
mod profiles;

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, post};
use axum::{Json, Router, middleware};
use backrank::club::{self, Download, ErrorKind};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{Refusal, Result};
use super::house::House;
use super::{assets, guard};

const MAX_BODY_BYTES: usize = 4096;

type Routes = Router<Arc<House>>;
type Route = MethodRouter<Arc<House>>;
type Shared = State<Arc<House>>;
// Handlers take the rejections too, so that those reach the client as JSON like any other error.
type Body<T> = std::result::Result<Json<T>, JsonRejection>;
type Answer<T> = Result<Json<T>>;

pub fn router(house: Arc<House>, port: u16) -> Router {
    assets::router()
        .merge(analysis::routes())
        .merge(archive::routes())
        .merge(games::routes())
        .merge(profiles::routes())
        .fallback(async || {
            Refusal::from(ErrorKind::Missing.because("there is nothing at this address"))
        })
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this address does not take that method")
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::protect))
        .with_state(house)
}

/// A POST that is answered from its body alone.
fn ask<T: DeserializeOwned + Send + 'static, A: Serialize + Send + 'static>(
    action: fn(&House, T) -> club::Result<A>,
) -> Route {
    post(async move |house: Shared, body: Body<T>| {
        let Json(request) = body?;
        work(house, move |house| action(house, request)).await
    })
}

/// The disk and the engine block, so they get a thread. It finishes even if the client hangs up.
async fn work<T: Send + 'static>(
    State(house): Shared,
    action: impl FnOnce(&House) -> club::Result<T> + Send + 'static,
) -> Answer<T> {
    let done = tokio::task::spawn_blocking(move || action(&house)).await;
    Ok(Json(done.map_err(|cause| ErrorKind::Failed.because(cause))??))
}

fn attachment(media_type: &'static str, file: Download) -> impl IntoResponse {
    let disposition = format!("attachment; filename=\"{}\"", file.name);
    (
        [(header::CONTENT_TYPE, media_type.into()), (header::CONTENT_DISPOSITION, disposition)],
        file.text,
    )
}
