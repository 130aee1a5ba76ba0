//! Ratings, other starts, help and clocks, and what each does to the points.

use std::thread::sleep;
use std::time::Duration;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::server::{BEFORE_WHITE_MATES, Server, column};

const MATE_IN_ONE: &str = "2r3k1/8/8/8/8/8/5PPP/6K1 b - - 0 30";

fn wait_until(server: &Server, game: &Value, is_there: impl Fn(&Value) -> bool) -> Value {
    loop {
        let now = server.reload(game);
        if is_there(&now) {
            return now;
        }
        sleep(Duration::from_millis(50));
    }
}

#[test]
fn only_a_named_level_from_a_chess960_start_without_help_pays() {
    let server = Server::start();
    let seed = |request| server.seed(request, BEFORE_WHITE_MATES);
    let easy = || seed(json!({ "position": 518, "level": "easy" }));
    let custom = json!({ "position": MATE_IN_ONE, "level": "expert", "color": "black" });
    for (game, mate, points) in [
        (seed(json!({ "position": 518, "elo": 800 })), "Qxf7", 0),
        (server.new_game(custom), "Rc1", 0),
        (server.act(&easy(), "help", json!({})).ok(), "Qxf7", 0),
        (
            seed(json!({ "position": 518, "level": "easy", "clock": { "seconds": 600 } })),
            "Qxf7",
            10,
        ),
    ] {
        assert_eq!(game["stake"], points);
        let won = server.play(game, mate);
        assert_eq!(server.act(&won, "help", json!({})).ok()["result"]["points"], points);
    }
    assert_eq!(server.leaderboard()["guestPoints"], 10);
    assert_eq!(server.new_game(json!({ "position": "518/0", "level": "easy" }))["stake"], 0);
}

#[test]
fn the_released_list_holds_only_games_that_its_fields_describe() {
    let server = Server::start();
    for request in [
        json!({ "position": 518 }),
        json!({ "position": "Double #518/0" }),
        json!({ "position": 518, "elo": 400 }),
        json!({ "position": 518, "clock": { "seconds": 600 } }),
    ] {
        server.play(server.new_game(request), "e4");
    }
    assert_eq!(column(&server.get("/api/games").ok(), "id"), json!([1]));
    let games = &server.get("/api/history").ok()["games"];
    assert_eq!(column(games, "start"), json!(["518", "518", "518/0", "518"]));
    assert_eq!(games[1]["black"], "backrank 400");
}

#[test]
fn the_computer_moves_first_from_a_position_with_black_to_move() {
    let server = Server::start();
    let start = server.new_game(json!({ "position": MATE_IN_ONE, "elo": 2800 }));
    assert_eq!((&start["position"], &start["legalMoves"]), (&json!(null), &json!([])));
    let over = server.reply(&start).ok();
    assert_eq!((&over["result"]["winner"], &over["begun"]), (&json!("black"), &json!(false)));
    assert!(server.pgn(&over).ends_with("30... Rc1# 0-1\n"));
}

#[test]
fn bad_terms_are_refused_with_their_cause() {
    let server = Server::start();
    for (request, cause) in [
        (json!({ "elo": 399 }), "400 to 2800"),
        (json!({ "elo": 1500, "level": "easy" }), "not both"),
        (json!({ "clock": { "seconds": 0 } }), "1 to 10800"),
        (json!({ "clock": { "seconds": 60, "increment": 181 } }), "0 to 180"),
        (json!({ "position": "518/960" }), "0 to 959"),
        (json!({ "position": "7k/8/8/8/8/8/8/K7 w" }), "dead material"),
    ] {
        server.post("/api/games", request).assert_refused(422, cause);
    }
}

#[test]
fn a_takeback_returns_to_the_persons_turn_and_costs_the_points() {
    let server = Server::start();
    let start = server.new_game(json!({ "position": 518, "level": "easy" }));
    server.take_back(&start).assert_refused(409, "no move");
    let answered = server.reply(&server.play(start, "e4")).ok();
    let back = server.take_back(&answered).ok();
    assert_eq!([&back["id"], &back["ply"], &back["stake"]], [1, 0, 0]);
    assert_eq!(server.take_back(&server.play(back, "d4")).ok()["ply"], 0);
}

#[test]
fn a_takeback_in_a_finished_game_goes_on_in_a_copy_that_pays_nothing() {
    let server = Server::start();
    let won = server.win("easy", "white");
    let copy = server.take_back(&won).ok();
    assert_eq!([&copy["id"], &copy["ply"]], [2, 6]);
    assert_eq!(server.play(copy, "Qxf7")["result"]["points"], 0);
    assert_eq!((server.reload(&won), &server.leaderboard()["guestPoints"]), (won, &json!(10)));
}

#[test]
fn a_flag_falls_with_nobody_watching_and_no_move_comes_after_it() {
    let mut server = Server::start();
    let game =
        server.play(server.new_game(json!({ "position": 518, "clock": { "seconds": 1 } })), "e4");
    let query = "SELECT count(*) FROM games WHERE ending = 'time'";
    while server.database().query_row(query, [], |row| row.get(0)) != Ok(1) {
        sleep(Duration::from_millis(50));
    }
    server.kill_and_restart();
    server.try_move(&game, "e5").assert_refused(409, "over");
    assert_eq!(
        server.reload(&game)["result"],
        json!({ "winner": "white", "reason": "time", "points": 0 })
    );
    assert!(server.pgn(&game).contains("[TimeControl \"1+0\"]\n[Termination \"time forfeit\"]"));
}

#[test]
fn a_restart_neither_returns_used_time_nor_counts_the_outage() {
    let mut server = Server::start();
    let game =
        server.play(server.new_game(json!({ "position": 518, "clock": { "seconds": 600 } })), "e4");
    let left = |game: &Value| game["clock"]["left"]["black"].as_i64().unwrap();
    let stored = |server: &Server| -> i64 {
        let query = "SELECT clock ->> '$.left.black' FROM games";
        server.database().query_row(query, [], |row| row.get(0)).unwrap()
    };
    wait_until(&server, &game, |_| stored(&server) < 599_000);
    server.kill();
    let at_the_kill = stored(&server);
    sleep(Duration::from_millis(500));
    server.kill_and_restart();
    let waiting = server.reload(&game);
    assert_eq!((left(&waiting), &waiting["clock"]["state"]), (at_the_kill, &json!("interrupted")));
    assert_eq!(left(&server.act(&game, "resume", json!({})).ok()), at_the_kill);
    wait_until(&server, &game, |game| left(game) < at_the_kill);
}

#[test]
fn the_computer_waits_until_the_study_time_is_ended() {
    let server = Server::start();
    let clock = json!({ "seconds": 600, "study": 600 });
    let game = server.new_game(json!({ "level": "easy", "color": "black", "clock": clock }));
    server.reply(&game).assert_refused(409, "study time");
    server.act(&game, "end-study", json!({})).ok();
    assert_eq!(server.reply(&game).ok()["clock"]["state"], "running");
}
