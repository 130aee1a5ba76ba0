//! The routes for profiles. Each answers with the leaderboard.

use axum::routing::get;
use serde::Deserialize;

use super::{Routes, ask, post, work};

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Renaming {
    name: String,
    new_name: String,
}

pub fn routes() -> Routes {
    let leaderboard = async |house| work(house, |house| house.club().leaderboard()).await;
    let sign_out = async |house| work(house, |house| house.club().sign_out()).await;
    let rename =
        ask(|house, Renaming { name, new_name }| house.club().rename_profile(&name, &new_name));
    Routes::new()
        .route("/api/leaderboard", get(leaderboard))
        .route("/api/sign-in", ask(|house, Named { name }| house.club().sign_in(&name)))
        .route("/api/sign-out", post(sign_out))
        .route("/api/rename-profile", rename)
        .route(
            "/api/delete-profile",
            ask(|house, Named { name }| house.club().delete_profile(&name)),
        )
}
