//! Starting games, and playing them with two people.

use std::thread;

use backrank::BackRank;
use pretty_assertions::assert_eq;
use serde_json::json;

use crate::server::{Server, column, route};

#[test]
fn a_game_opens_on_the_daily_position() {
    let server = Server::start();
    let (before, game, after) = (BackRank::today(), server.new_game(json!({})), BackRank::today());
    assert!([before, after].iter().any(|day| game["position"] == day.number()));
    assert!(game["daily"] == true || before != after);
}

#[test]
fn a_position_is_read_as_people_type_it() {
    let server = Server::start();
    for typed in ["518", " #518 ", "Position #518", "0518", "rnbqkbnr", "R N B Q K B N R"] {
        let game = server.new_game(json!({ "position": typed }));
        assert_eq!((&game["position"], &game["backRank"]), (&json!(518), &json!("RNBQKBNR")));
    }
    let deal = || server.new_game(json!({ "position": "random" }))["position"].clone();
    let first = deal();
    assert!((0..5).any(|_| deal() != first));
}

#[test]
fn a_bad_new_game_is_refused_with_its_cause() {
    let server = Server::start();
    for (request, cause) in [
        (json!({ "position": 960 }), "0 to 959"),
        (json!({ "position": -1 }), "0 to 959"),
        (json!({ "position": "KRRNNBBQ" }), "between"),
        (json!({ "position": "RBNBKQNR" }), "bishops"),
        (json!({ "level": "master" }), "Easy, Normal, Expert"),
        (json!({ "level": "easy", "color": "green" }), "White, Black"),
        (json!({ "levle": "easy" }), "levle"),
    ] {
        server.post("/api/games", request).assert_refused(422, cause);
    }
    server.get("/api/games/1").assert_refused(404, "no game 1");
}

#[test]
fn a_bad_move_is_refused_and_changes_nothing() {
    let server = Server::start();
    let game = server.play(server.classical_game(), "Nf3 a6 d3 a5");
    for (text, cause) in [("e5", "not a legal"), ("hello", "not written"), ("Nd2", "several")] {
        server.try_move(&game, text).assert_refused(422, cause);
    }
    assert_eq!(server.reload(&game), game);
}

#[test]
fn castling_is_king_takes_rook_and_promotion_defaults_to_a_queen() {
    let server = Server::start();
    let start = server.new_game(json!({ "position": "BQNNRKRB" }));
    let game = server.play(start, "f1g1 0-0 a4 h5 a5 h4 a6 h3 axb7 hxg2 bxa8 g2h1n");
    let sans = column(&game["moves"], "san");
    assert_eq!([&sans[0], &sans[1], &sans[10], &sans[11]], ["O-O", "O-O", "bxa8=Q", "gxh1=N"]);
    assert_eq!(game["moves"][1]["uci"], "f8g8");
}

#[test]
fn one_ply_is_played_once_however_many_tabs_answer_it() {
    let server = Server::start();
    let (game, client) = (&server.classical_game(), &server.client);
    let mut statuses = thread::scope(|scope| {
        let moves = ["e4", "e4", "d4", "e5", "Nf3"];
        let tabs = moves.map(|text| scope.spawn(move || client.try_move(game, text).status));
        tabs.map(|tab| tab.join().unwrap())
    });
    statuses.sort();
    assert!(statuses[0] == 200 && statuses[1] == 409, "{statuses:?}");
    server.try_move(game, "e5").assert_refused(409, "at ply 1, not 0");
}

#[test]
fn undo_goes_back_from_mate_to_the_start() {
    let server = Server::start();
    let start = server.classical_game();
    let mated = server.play(start.clone(), "f3 e5 g4 Qh4");
    assert_eq!(mated["result"], json!({ "winner": "black", "reason": "checkmate", "points": 0 }));
    server.try_move(&mated, "a3").assert_refused(409, "over");
    let undone = (0..4).fold(mated.clone(), |game, _| server.undo(&game).ok());
    assert_eq!(undone, start);
    server.undo(&mated).assert_refused(409, "at ply 0, not 4");
    server.undo(&start).assert_refused(409, "no move to undo");
    assert_eq!(server.leaderboard()["guestPoints"], 0);
}

#[test]
fn either_player_may_resign_and_take_it_back() {
    let server = Server::start();
    let game = server.play(server.classical_game(), "e4");
    for (loser, winner, score) in [("white", "black", "0-1"), ("black", "white", "1-0")] {
        let over = server.resign(&game, loser).ok();
        assert_eq!(
            over["result"],
            json!({ "winner": winner, "reason": "resignation", "points": 0 })
        );
        assert!(server.pgn(&over).ends_with(&format!("1. e4 {score}\n")));
        server.resign(&over, winner).assert_refused(409, "over");
        assert_eq!(server.undo(&over).ok(), game);
    }
}

#[test]
fn the_pgn_is_a_chess960_download() {
    let server = Server::start();
    let game = server.play(server.new_game(json!({ "position": 0 })), "g3");
    let download = server.download(&route(&game, "pgn"));
    let disposition = &download.headers()["content-disposition"];
    assert_eq!(disposition, "attachment; filename=\"chess960-0-game-1.pgn\"");
    let tags = "[Variant \"Chess960\"]\n[SetUp \"1\"]\n[FEN \"bbqnnrkr/pppppppp/8/";
    assert!(download.body().contains(tags), "{}", download.body());
}

#[test]
fn recent_games_are_those_in_which_a_person_has_moved() {
    let server = Server::start();
    let older = server.play(server.classical_game(), "e4");
    server.reply(&server.new_game(json!({ "level": "easy", "color": "black" }))).ok();
    let newer = server.win("easy", "black");
    server.classical_game();
    assert_eq!(column(&server.get("/api/games").ok(), "id"), json!([newer["id"], older["id"]]));
}

#[test]
fn the_history_reaches_every_game_a_page_at_a_time() {
    let server = Server::start();
    for _ in 0..51 {
        server.play(server.classical_game(), "e4");
    }
    let first = server.get("/api/history").ok();
    assert_eq!(column(&first["games"], "id"), (2..=51).rev().collect::<serde_json::Value>());
    let second = server.get(&format!("/api/history/{}", first["next"])).ok();
    assert_eq!((column(&second["games"], "id"), &second["next"]), (json!([1]), &json!(null)));
    server.play(server.get("/api/games/1").ok(), "e5");
    assert_eq!(server.get("/api/last-played").ok()["id"], 1);
}

#[test]
fn a_typed_move_means_one_move_unless_it_leaves_a_promotion_open() {
    let server = Server::start();
    let read = |text| {
        server.post("/api/choices", json!({ "fen": "7k/P7/8/8/2p5/1P6/8/K7 w", "text": text }))
    };
    for (text, count) in [("a8", 4), ("a7a8", 4), ("a8+", 4), ("a8=Q", 1), ("a8n", 1), ("bxc4", 1)]
    {
        assert_eq!(read(text).ok()["moves"].as_array().unwrap().len(), count, "{text}");
    }
    read("Bc4").assert_refused(422, "Bc4");
}
