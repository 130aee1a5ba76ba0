//! The HTTP interface. Only POST changes anything.

use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, PathRejection};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use backrank::Color;
use serde::Deserialize;
use serde_json::Value;

use super::club::Club;
use super::error::{Error, Result};
use super::leaderboard::Leaderboard;
use super::name::Name;
use super::record::{Challenge, GameId, Record};
use super::view::{GameView, Summary};
use super::words::{parse_color, parse_position};
use super::{assets, guard};

const MAX_BODY_BYTES: usize = 4096;

type Shared = State<Arc<Club>>;
// Handlers take the rejections too, so that those reach the client as JSON like any other error.
type Body<T> = std::result::Result<Json<T>, JsonRejection>;
type Id = std::result::Result<Path<GameId>, PathRejection>;
type Answer<T> = Result<Json<T>>;

pub fn router(club: Club, port: u16) -> Router {
    assets::router()
        .route("/api/games", get(recent_games).post(start))
        .route("/api/games/{id}", get(game))
        .route("/api/games/{id}/pgn", get(pgn))
        .route("/api/games/{id}/move", post(play))
        .route("/api/games/{id}/reply", post(reply))
        .route("/api/games/{id}/undo", post(undo))
        .route("/api/games/{id}/resign", post(resign))
        .route("/api/leaderboard", get(leaderboard))
        .route("/api/sign-in", post(sign_in))
        .route("/api/sign-out", post(sign_out))
        .fallback(async || Error::new(StatusCode::NOT_FOUND, "there is nothing at this address"))
        .method_not_allowed_fallback(async || {
            Error::new(StatusCode::METHOD_NOT_ALLOWED, "this address does not take that method")
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::protect))
        .with_state(Arc::new(club))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewGame {
    /// A number or a text.
    position: Option<Value>,
    level: Option<String>,
    color: Option<String>,
}

#[derive(Deserialize)]
struct NewMove {
    ply: usize,
    r#move: String,
}

#[derive(Deserialize)]
struct AtPly {
    ply: usize,
}

#[derive(Deserialize)]
struct Resignation {
    color: String,
}

#[derive(Deserialize)]
struct SignIn {
    name: String,
}

async fn recent_games(club: Shared) -> Answer<Vec<Summary>> {
    let records = work(club, |club| club.store().recent_games()).await?;
    Ok(Json(records.iter().map(Summary::of).collect()))
}

async fn start(club: Shared, body: Body<NewGame>) -> Answer<GameView> {
    let Json(NewGame { position, level, color }) = body?;
    let back_rank = match position {
        None => parse_position("daily"),
        Some(Value::String(text)) => parse_position(&text),
        Some(number) => parse_position(&number.to_string()),
    }?;
    let color = color.as_deref().map_or(Ok(Color::White), parse_color)?;
    let level = level.map(|level| level.parse()).transpose()?;
    let challenge = level.map(|level| Challenge { level, color });
    show(club, move |club| club.start(back_rank, challenge)).await
}

async fn game(club: Shared, id: Id) -> Answer<GameView> {
    let Path(id) = id?;
    show(club, move |club| club.store().game(id)).await
}

async fn pgn(club: Shared, id: Id) -> Result<impl IntoResponse> {
    let Path(id) = id?;
    let record = work(club, move |club| club.store().game(id)).await?;
    let file = format!("chess960-{}-game-{id}.pgn", record.back_rank.number());
    let headers = [
        (header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8".into()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{file}\"")),
    ];
    Ok((headers, record.pgn()))
}

async fn play(club: Shared, id: Id, body: Body<NewMove>) -> Answer<GameView> {
    let (Path(id), Json(NewMove { ply, r#move })) = (id?, body?);
    show(club, move |club| club.store().change_game(id, |record| record.play(ply, &r#move))).await
}

async fn reply(club: Shared, id: Id, body: Body<AtPly>) -> Answer<GameView> {
    let (Path(id), ply) = (id?, body?.ply);
    show(club, move |club| club.reply(id, ply)).await
}

async fn undo(club: Shared, id: Id, body: Body<AtPly>) -> Answer<GameView> {
    let (Path(id), ply) = (id?, body?.ply);
    show(club, move |club| club.store().change_game(id, |record| record.undo(ply))).await
}

async fn resign(club: Shared, id: Id, body: Body<Resignation>) -> Answer<GameView> {
    let (Path(id), color) = (id?, parse_color(&body?.color)?);
    show(club, move |club| club.resign(id, color)).await
}

async fn leaderboard(club: Shared) -> Answer<Leaderboard> {
    work(club, |club| club.store().leaderboard()).await.map(Json)
}

async fn sign_in(club: Shared, body: Body<SignIn>) -> Answer<Leaderboard> {
    let name = Name::parse(&body?.name)?;
    work(club, move |club| club.store().switch_profile(Some(&name))).await.map(Json)
}

async fn sign_out(club: Shared) -> Answer<Leaderboard> {
    work(club, |club| club.store().switch_profile(None)).await.map(Json)
}

async fn show(
    club: Shared,
    action: impl FnOnce(&Club) -> Result<Record> + Send + 'static,
) -> Answer<GameView> {
    GameView::of(&work(club, action).await?).map(Json)
}

/// The disk and the engine block, so they get a thread. It finishes even if the client hangs up.
async fn work<T: Send + 'static>(
    State(club): Shared,
    action: impl FnOnce(&Club) -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(move || action(&club)).await.map_err(Error::internal)?
}
