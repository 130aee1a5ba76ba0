//! Names, points and the leaderboard.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::server::{BEFORE_WHITE_MATES, Server, column};

#[test]
fn a_win_pays_by_level_and_only_once() {
    let server = Server::start();
    server.sign_in("Player 1").ok();
    for (level, points) in [("easy", 10), ("normal", 30), ("expert", 100)] {
        let mut won = server.win(level, "white");
        assert_eq!(won["result"]["points"], points);
        won["ply"] = json!(6);
        server.try_move(&won, "Qxf7").assert_refused(409, "over");
    }
    let standing = json!({
        "name": "Player 1",
        "points": 140,
        "wins": { "easy": 1, "normal": 1, "expert": 1 },
        "best": { "level": "expert", "moves": 4 },
    });
    assert_eq!(server.sign_in("Player 1").ok()["profiles"], json!([standing]));
}

#[test]
fn a_loss_pays_nothing() {
    let server = Server::start();
    let lost = server.resign(&server.new_game(json!({ "level": "easy" })), "white").ok();
    assert_eq!(lost["result"]["points"], 0);
    assert_eq!(server.sign_in("Player 1").ok()["profiles"][0]["points"], 0);
}

#[test]
fn the_best_result_is_the_highest_level_and_then_the_fewest_moves() {
    let server = Server::start();
    let (long, short) = ("white", "black");
    for (name, wins) in [
        ("Player 1", vec![]),
        ("Player 2", vec![("easy", long), ("easy", short), ("easy", long)]),
        ("Player 3", vec![("normal", long)]),
        ("Player 4", vec![("easy", short), ("normal", long)]),
    ] {
        server.sign_in(name).ok();
        for (level, color) in wins {
            server.win(level, color);
        }
    }
    let profiles = &server.leaderboard()["profiles"];
    assert_eq!(column(profiles, "name"), json!(["Player 4", "Player 3", "Player 2", "Player 1"]));
    assert_eq!(column(profiles, "points"), json!([40, 30, 30, 0]));
    let (normal, easy) =
        (json!({ "level": "normal", "moves": 4 }), json!({ "level": "easy", "moves": 2 }));
    assert_eq!(column(profiles, "best"), json!([normal, normal, easy, null]));
}

#[test]
fn a_guests_points_go_to_the_next_profile_alone() {
    let server = Server::start();
    let game = server.win("normal", "white");
    assert_eq!(
        server.leaderboard(),
        json!({ "signedIn": null, "guestPoints": 30, "profiles": [] })
    );
    server.sign_in("Player 1").ok();
    assert_eq!(server.post("/api/sign-out", json!({})).ok()["signedIn"], json!(null));
    let board = server.sign_in("Player 2").ok();
    assert_eq!(column(&board["profiles"], "points"), json!([30, 0]));
    assert_eq!(board["guestPoints"], 0);
    assert_eq!(server.reload(&game)["white"], "Player 1");
}

#[test]
fn a_game_stays_with_whoever_began_it() {
    let server = Server::start();
    server.sign_in("Player 1").ok();
    let request = json!({ "position": 518, "level": "easy" });
    let (begun, untouched) =
        (server.seed(request.clone(), BEFORE_WHITE_MATES), server.new_game(request));
    server.sign_in("Player 2").ok();
    assert_eq!(server.play(begun, "Qxf7")["white"], "Player 1");
    assert_eq!(server.reload(&untouched)["white"], "Player 2");
}

#[test]
fn spellings_of_one_name_share_a_profile() {
    let server = Server::start();
    for typed in ["Zoë B", "  zoë   b ", "ZOË\u{a0}B", "Zoe\u{308} B", "\u{feff}Zoë B\u{200b}\n"]
    {
        let board = server.sign_in(typed).ok();
        assert_eq!(column(&board["profiles"], "name"), json!(["Zoë B"]));
    }
}

#[test]
fn a_bad_name_is_refused_and_leaves_the_player_signed_in() {
    let server = Server::start();
    let longest = "é".repeat(30);
    server.sign_in(&longest).ok();
    server.sign_in(&"é".repeat(31)).assert_refused(422, "at most 30");
    server.sign_in(" \u{200b} ").assert_refused(422, "at least one");
    server.sign_in("a\0b").assert_refused(422, "control");
    assert_eq!(server.leaderboard()["signedIn"], longest);
}

#[test]
fn a_name_stays_text_in_sql_and_pgn() {
    let server = Server::start();
    for (name, tag) in [
        (r#"<b>"Zoë"</b>"#, r#"[White "<b>\"Zoë\"</b>"]"#),
        (r"'); DROP TABLE games; --\", r#"[White "'); DROP TABLE games; --\\"]"#),
    ] {
        assert_eq!(server.sign_in(name).ok()["signedIn"], name);
        let pgn = server.pgn(&server.win("easy", "white"));
        assert!(pgn.lines().any(|line| line == tag), "{pgn}");
    }
}

#[test]
fn case_folding_and_invisible_characters_make_no_twins_and_no_blanks() {
    let server = Server::start();
    for typed in [
        "Straße",
        "STRASSE",
        "Stra\u{2060}s\u{ad}se",
        "Ｓｔｒａßｅ\u{fe0f}",
        "\u{3164}STRAẞE\u{2800}",
    ] {
        assert_eq!(column(&server.sign_in(typed).ok()["profiles"], "name"), json!(["Straße"]));
    }
    for blank in ["\u{3164}", "\u{200d}", "\u{2800}", "\u{ad} \u{fe0f}"] {
        server.sign_in(blank).assert_refused(422, "visible");
    }
    let emoji = "👩\u{200d}🚀";
    assert_eq!(server.sign_in(emoji).ok()["signedIn"], emoji);
}

#[test]
fn a_mistyped_name_can_be_renamed_or_deleted_without_losing_points() {
    let server = Server::start();
    let rename =
        |name, new| server.post("/api/rename-profile", json!({ "name": name, "newName": new }));
    server.sign_in("Player 1").ok();
    server.win("easy", "white");
    server.sign_in("Plaeyr 2").ok();
    let game = server.win("normal", "white");
    rename("Plaeyr 2", "player 1").assert_refused(409, "already");
    rename("Nobody", "Somebody").assert_refused(409, "no profile Nobody");
    assert_eq!(rename("Plaeyr 2", "Player 2").ok()["signedIn"], "Player 2");
    assert_eq!(server.reload(&game)["white"], "Player 2");

    let board = server.post("/api/delete-profile", json!({ "name": "Player 2" })).ok();
    assert_eq!((&board["signedIn"], &board["guestPoints"]), (&json!(null), &json!(30)));
    assert_eq!(column(&server.sign_in("Player 1").ok()["profiles"], "points"), json!([40]));
}
