//! The routes that move all games and profiles out and in.

use axum::Json;
use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::extract::rejection::BytesRejection;
use axum::routing::{get, post};
use backrank::club::MAX_ARCHIVE_BYTES;

use super::{Result, Routes, Shared, attachment, work};

pub fn routes() -> Routes {
    let export = async |house: Shared| -> Result<_> {
        let Json(file) = work(house, |house| house.club().export()).await?;
        Ok(attachment("application/json", file))
    };
    let import = async |house: Shared, body: std::result::Result<Bytes, BytesRejection>| {
        let bytes = body?;
        work(house, move |house| house.club().import(&bytes)).await
    };
    Routes::new()
        .route("/api/export", get(export))
        .route("/api/import", post(import))
        // With one byte more, the club itself names its limit.
        .layer(DefaultBodyLimit::max(MAX_ARCHIVE_BYTES + 1))
}
