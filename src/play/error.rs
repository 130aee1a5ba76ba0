//! Why a request fails, and how the client is told.

use axum::Json;
use axum::extract::rejection::{JsonRejection, PathRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use backrank::{EngineError, IllegalMove, MoveError, StartError};
use serde_json::json;

pub type Result<T> = std::result::Result<T, Error>;

/// A status and a sentence for the player. A failed request has changed nothing.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    status: StatusCode,
    message: String,
}

impl Error {
    pub fn new(status: StatusCode, message: impl ToString) -> Error {
        Error { status, message: message.to_string() }
    }

    /// What was sent is wrong in itself.
    pub fn invalid(message: impl ToString) -> Error {
        Error::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    /// What was sent does not fit the state of the game.
    pub fn conflict(message: impl ToString) -> Error {
        Error::new(StatusCode::CONFLICT, message)
    }

    pub fn internal(message: impl ToString) -> Error {
        Error::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }
}

macro_rules! convert {
    ($($source:ty),+ => |$error:ident| $conversion:expr) => {$(
        impl From<$source> for Error {
            fn from($error: $source) -> Error {
                $conversion
            }
        }
    )+};
}

convert!(EngineError, IllegalMove, MoveError, StartError => |error| Error::invalid(error));
convert!(JsonRejection, PathRejection => |error| Error::new(error.status(), error.body_text()));
convert!(rusqlite::Error => |error| Error::internal(format!("the database failed: {error}")));
