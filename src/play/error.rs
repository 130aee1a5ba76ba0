//! How the client is told of a refusal.

use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection, PathRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use backrank::club::{Error, ErrorKind};

pub type Result<T> = std::result::Result<T, Refusal>;

pub struct Refusal(StatusCode, Error);

impl Refusal {
    /// For a request that never reaches the club.
    pub fn new(status: StatusCode, message: impl ToString) -> Refusal {
        Refusal(status, ErrorKind::Invalid.because(message))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let status = match error.kind {
            ErrorKind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::Conflict | ErrorKind::Stale => StatusCode::CONFLICT,
            ErrorKind::Missing => StatusCode::NOT_FOUND,
            ErrorKind::Busy => StatusCode::TOO_MANY_REQUESTS,
            ErrorKind::Failed => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Refusal(status, error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}

macro_rules! rejections {
    ($($source:ty),+) => {$(
        impl From<$source> for Refusal {
            fn from(rejection: $source) -> Refusal {
                Refusal::new(rejection.status(), rejection.body_text())
            }
        }
    )+};
}

rejections!(BytesRejection, JsonRejection, PathRejection);
