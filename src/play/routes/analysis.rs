//! The routes for the analysis board.

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::routing::post;
use backrank::club;
use backrank::club::analysis::{self, Attempt, BriefingRequest, KeptReview, ReviewRequest};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Body, House, Result, Route, Routes, Shared, ask, work};
use crate::play::analysis::study;
use crate::play::feed::Feed;

/// Twice the largest file, since a game grows when it is written out and put into JSON.
const MAX_BODY_BYTES: usize = 2 * analysis::MAX_FILE_BYTES;

pub fn routes() -> Routes {
    let open = async |house: Shared, body: std::result::Result<Bytes, BytesRejection>| {
        let bytes = body?;
        work(house, move |_| analysis::open(&bytes)).await
    };
    let attempt = feed(|_, attempt: Attempt, feed| study(feed, |by, to| attempt.judge(by, to)));
    let briefing = feed(|_, it: BriefingRequest, feed| study(feed, |by, to| it.brief(by, to)));
    Routes::new()
        .route("/api/analysis/open", post(open))
        .route("/api/analysis/edit", ask(|_, edit| analysis::edit(edit)))
        .route(
            "/api/analysis/lines",
            feed(|house, request, feed| house.analysis.lines(request, feed)),
        )
        .route("/api/analysis/kept-review", ask(|house, game| house.club().kept_review(&game)))
        .route("/api/analysis/review", feed(review))
        .route("/api/analysis/attempt", attempt)
        .route("/api/analysis/briefing", briefing)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
}

fn review(house: &House, request: ReviewRequest, feed: &Feed) -> club::Result<KeptReview> {
    if let Some(kept) = house.club().kept_review(&request)? {
        return Ok(kept);
    }
    let review = study(feed, |analyst, observer| request.review(analyst, observer))?;
    house.club().keep_review(&request, &review)?;
    Ok(review)
}

/// A POST that is answered in parts.
fn feed<T: DeserializeOwned + Send + 'static, A: Serialize + 'static>(
    action: fn(&House, T, &Feed) -> club::Result<A>,
) -> Route {
    post(async move |State(house): Shared, body: Body<T>| -> Result<_> {
        let Json(request) = body?;
        Ok(Feed::of(move |feed| action(&house, request, feed))?)
    })
}
