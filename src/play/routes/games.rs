//! The routes for games.

use axum::Json;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use backrank::club::{self, GameId, GameView};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Body, House, Result, Route, Routes, Shared, ask, attachment, work};

type Id = std::result::Result<Path<GameId>, PathRejection>;

#[derive(Deserialize)]
struct Resignation {
    color: String,
}

#[derive(Deserialize)]
struct Nothing {}

pub fn routes() -> Routes {
    let plain_games = async |house| work(house, |house| house.club().plain_games()).await;
    let last_played = async |house| work(house, |house| house.club().last_played()).await;
    let history = async |house| work(house, |house| house.club().history(None)).await;
    let history_before = async |house: Shared, id: Id| {
        let Path(id) = id?;
        work(house, move |house| house.club().history(Some(id))).await
    };
    let game = async |house: Shared, id: Id| {
        let Path(id) = id?;
        work(house, move |house| house.club().game(id)).await
    };
    Routes::new()
        .route("/api/games", ask(House::start).get(plain_games))
        .route("/api/history", get(history))
        .route("/api/history/{before}", get(history_before))
        .route("/api/last-played", get(last_played))
        .route("/api/choices", ask(|_, request| club::choices(request)))
        .route("/api/games/{id}", get(game))
        .route("/api/games/{id}/pgn", get(pgn))
        .route("/api/games/{id}/move", act(|house, id, mv| house.club().play(id, mv)))
        .route("/api/games/{id}/reply", act(House::reply))
        .route("/api/games/{id}/undo", act(|house, id, at| house.club().undo(id, at)))
        .route("/api/games/{id}/take-back", act(House::take_back))
        .route(
            "/api/games/{id}/resign",
            act(|house, id, Resignation { color }| house.resign(id, &color)),
        )
        .route("/api/games/{id}/help", act(|house, id, Nothing {}| house.club().accept_help(id)))
        .route("/api/games/{id}/end-study", act(|house, id, Nothing {}| house.club().end_study(id)))
        .route("/api/games/{id}/resume", act(|house, id, Nothing {}| house.club().resume(id)))
}

/// A POST that changes one game.
fn act<T: DeserializeOwned + Send + 'static>(
    action: fn(&House, GameId, T) -> club::Result<GameView>,
) -> Route {
    post(async move |house: Shared, id: Id, body: Body<T>| {
        let (Path(id), Json(request)) = (id?, body?);
        work(house, move |house| action(house, id, request)).await
    })
}

async fn pgn(house: Shared, id: Id) -> Result<impl IntoResponse> {
    let Path(id) = id?;
    let Json(file) = work(house, move |house| house.club().pgn(id)).await?;
    Ok(attachment("application/x-chess-pgn; charset=utf-8", file))
}
