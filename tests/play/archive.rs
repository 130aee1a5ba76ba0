//! Export and import.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::server::{Answer, Server, column};

fn export(server: &Server) -> String {
    server.download("/api/export").into_body()
}

fn import(server: &Server, file: &str) -> Answer {
    server.send("POST", "/api/import", &[("Content-Type", "application/octet-stream")], file)
}

fn plies(server: &Server) -> Value {
    column(&server.get("/api/history").ok()["games"], "ply")
}

#[test]
fn games_and_points_move_once_and_join_the_profile_of_their_name() {
    let (home, away) = (Server::start(), Server::start());
    home.sign_in("Straße").ok();
    home.win("normal", "white");
    away.sign_in("Other").ok();
    away.sign_in("STRASSE").ok();
    let file = export(&home);
    assert_eq!(import(&away, &file).ok(), json!({ "games": 1, "profiles": 0 }));
    assert_eq!(
        import(&away, &format!("\u{feff}{file}\r\n")).ok(),
        json!({ "games": 0, "profiles": 0 })
    );
    assert_eq!(column(&away.leaderboard()["profiles"], "points"), json!([30, 0]));
    assert_eq!(away.leaderboard()["profiles"][0]["name"], "STRASSE");
}

#[test]
fn a_game_that_went_on_replaces_its_earlier_state_and_never_the_reverse() {
    let (home, away) = (Server::start(), Server::start());
    let game = home.play(home.classical_game(), "e4");
    let earlier = export(&home);
    import(&away, &earlier).ok();
    home.play(game, "e5 Nf3");
    import(&away, &export(&home)).ok();
    import(&away, &earlier).ok();
    assert_eq!(plies(&away), json!([3]));
}

#[test]
fn a_bad_file_is_refused_whole() {
    let (home, away) = (Server::start(), Server::start());
    for moves in ["e4", "d4"] {
        home.play(home.classical_game(), moves);
    }
    home.sign_in("Twin").ok();
    let file = export(&home);
    for (bad, cause) in [
        (file.replace("Twin", "Tw\\u0000in"), "profile 1 of the file is damaged"),
        (file.replace("Twin", ""), "at least one visible character"),
        (file.replace("d2d4", "d2d5"), "game 2 of the file is damaged"),
        (file.replace("\"version\":1", "\"version\":2"), "version 2"),
        (file[..file.len() / 2].into(), "no whole export"),
        ("1. e4 *".into(), "no whole export"),
    ] {
        import(&away, &bad).assert_refused(422, cause);
    }
    assert_eq!(plies(&away), json!([]));
}
