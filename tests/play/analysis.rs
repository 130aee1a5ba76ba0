//! The analysis board: opening games, changing variations, and the engine's work on them.

use std::io::{BufRead, BufReader};

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::server::{Answer, Client, Server, column};

const CLASSICAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const FOOLS_MATE: &str = "1. f3 e5 2. g4 Qh4# 0-1";

impl Client {
    fn open(&self, text: &str) -> Answer {
        self.send("POST", "/api/analysis/open", &[], text)
    }

    fn edit(&self, pgn: &str, node: usize, action: Value) -> Answer {
        self.post("/api/analysis/edit", json!({ "pgn": pgn, "node": node, "action": action }))
    }

    /// The parts of an answer, as they come.
    fn follow(&self, work: &str, body: Value) -> impl Iterator<Item = Value> + use<> {
        let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
        let request = agent.post(format!("http://127.0.0.1:{}/api/analysis/{work}", self.port));
        let response = request.content_type("application/json").send(body.to_string()).unwrap();
        let lines = BufReader::new(response.into_body().into_reader()).lines();
        lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    fn finish(&self, work: &str, body: Value) -> Value {
        let last = self.follow(work, body).last().unwrap();
        last.get("done").unwrap_or_else(|| panic!("{last}")).clone()
    }
}

fn movetext(tree: &Value) -> String {
    tree["pgn"]
        .as_str()
        .unwrap()
        .split_once("\n\n")
        .map_or("", |(_, moves)| moves)
        .trim()
        .replace('\n', " ")
}

#[test]
fn a_position_opens_as_people_paste_it() {
    let server = Server::start();
    for text in [
        "518",
        " #518\r\n",
        "\u{feff}rnbqkbnr",
        "Position 518",
        CLASSICAL,
        &format!("\"{CLASSICAL}\""),
    ] {
        assert_eq!(server.open(text).ok()[0]["label"], "Position #518, *", "{text}");
    }
    for (text, cause) in [
        ("960", "0 to 959"),
        ("RBNBKQNR", "bishops"),
        ("8/8/8/8/8/8/8 w", "7 ranks"),
        ("1. b3 c5 2. h3 c4 3. Bc4", "Bc4"),
        (" \n", "no game"),
        (&"1. e4 *\n".repeat(1001), "at most 1000 games"),
        (&" ".repeat((4 << 20) + 1), "at most 4 MB"),
    ] {
        server.open(text).assert_refused(422, cause);
    }
}

#[test]
fn a_bad_game_is_named_and_the_others_open() {
    let offers = Server::start().open("1. e4 *\n\n1. e5 *\n\n[White \"A\"]\n\n1. d4 *").ok();
    assert!(offers[1]["label"].as_str().unwrap().starts_with("game 2, line 3"));
    assert_eq!([0, 1, 2].map(|index| offers[index]["pgn"].is_null()), [false, true, false]);
}

#[test]
fn variations_are_played_promoted_and_deleted_without_losing_the_rest() {
    let server = Server::start();
    let pgn = "[White \"A\"]\n\n1. e4 e5 {Open [%clk 0:01:00]} (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 1-0";
    let tree = server.edit(pgn, 0, json!(null)).ok();
    assert_eq!(column(&tree["nodes"], "parent"), json!([0, 0, 1, 1, 3, 3, 1, 2]));
    assert_eq!(tree["nodes"][2]["comment"], "Open");
    let open = "e5 {Open [%clk 0:01:00]}";
    for (node, action, shown, moves) in [
        (
            1,
            json!({ "play": ["c5", "c3"] }),
            5,
            format!("1. e4 {open} (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 1-0"),
        ),
        (
            1,
            json!({ "play": ["d5", "exd5"] }),
            8,
            format!("1. e4 {open} (1... c5 2. Nf3 (2. c3)) (1... e6) (1... d5 2. exd5) 2. Nf3 1-0"),
        ),
        (
            5,
            json!("promote"),
            4,
            format!("1. e4 {open} (1... c5 2. c3 (2. Nf3)) (1... e6) 2. Nf3 1-0"),
        ),
        (
            4,
            json!("promote"),
            6,
            format!("1. e4 c5 (1... {open} 2. Nf3) (1... e6) 2. Nf3 (2. c3) *"),
        ),
        (3, json!("delete"), 1, format!("1. e4 {open} (1... e6) 2. Nf3 1-0")),
        (2, json!("delete"), 1, "1. e4 c5 (1... e6) 2. Nf3 (2. c3) *".into()),
    ] {
        let tree = server.edit(pgn, node, action).ok();
        assert_eq!((movetext(&tree), &tree["node"]), (moves, &json!(shown)));
    }
    server.edit(pgn, 1, json!("promote")).assert_refused(422, "main line");
    server.edit(pgn, 0, json!("delete")).assert_refused(422, "no move");
    server.edit(pgn, 8, json!(null)).assert_refused(422, "no such move");
    server.edit(pgn, 0, json!({ "play": vec!["e4"; 33] })).assert_refused(422, "at most 32");
    let endless = "Nf3 Nf6 Ng1 Ng8 ".repeat(2501);
    server.edit(&endless, 0, json!(null)).assert_refused(422, "at most 10000");
}

#[test]
fn lines_are_scored_for_white_and_a_finished_game_has_none() {
    let server = Server::start();
    let ask = |moves: &[&str]| {
        server.finish("lines", json!({ "fen": CLASSICAL, "moves": moves, "hint": true }))
    };
    let found = ask(&["f2f3", "e7e5", "g2g4"]);
    assert_eq!(
        [&found["lines"][0]["score"], &found["lines"][0]["moves"][0]["san"]],
        ["#-1", "Qh4#"]
    );
    assert_eq!(found["chances"], 0.0);
    let repeated = ask(&["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2));
    assert_eq!(
        (&repeated["outcome"], &repeated["lines"]),
        (&json!("Draw by repetition"), &json!([]))
    );
}

#[test]
fn analysis_and_a_games_search_leave_each_other_alone() {
    let server = Server::start_with(&["--move-time", "300"]);
    let game = server.play(server.new_game(json!({ "position": 518, "level": "expert" })), "e4");
    let ask = || server.follow("lines", json!({ "fen": CLASSICAL, "moves": [] }));
    let mut lines = ask();
    assert_eq!(lines.next().unwrap()["progress"]["lines"].as_array().unwrap().len(), 3);
    assert_eq!(server.reply(&game).ok()["ply"], 2);

    let server = Server::start_with(&["--move-time", "86400000"]);
    let (game, answers) = crate::computer::set_expert_thinking(&server);
    server.finish("lines", json!({ "fen": CLASSICAL, "moves": [], "hint": true }));
    server.finish("review", json!({ "pgn": "1. e4" }));
    assert!(answers.try_recv().is_err());
    assert_eq!(server.reload(&game), game);
}

#[test]
fn a_review_is_kept_for_its_moves_and_no_others() {
    let mut server = Server::start();
    let review = server.finish("review", json!({ "pgn": FOOLS_MATE }));
    let fault = &review["moves"][2]["fault"];
    assert_eq!([&fault["mark"], &fault["reason"]], ["??", "It allows mate in 1."]);
    server.kill_and_restart();
    let kept = |pgn: &str| server.post("/api/analysis/kept-review", json!({ "pgn": pgn })).ok();
    assert_eq!(kept("[White \"A\"]\n\n1. f3 (1. e4) e5 2. g4 Qh4#"), review);
    assert_eq!(kept("1. f3 e5 2. g4"), json!(null));
    assert_eq!(
        server.follow("review", json!({ "pgn": "*" })).last().unwrap()["error"],
        "there is no move to review"
    );
}

#[test]
fn any_good_move_passes_a_second_try() {
    let server = Server::start();
    let fault = |mv| {
        let fen = "3r2k1/5ppp/8/8/8/8/5PPP/2R3K1 w";
        server.finish("attempt", json!({ "fen": fen, "move": mv }))["moves"][0]["fault"].clone()
    };
    assert_eq!([fault("h3"), fault("g3"), fault("Kf1")], [Value::Null, Value::Null, Value::Null]);
    assert_eq!(fault("Rc7")["judgement"], "blunder");
}

#[test]
fn a_briefing_comes_with_its_marks() {
    let fen = "bqnnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRKRB w KQkq - 0 1";
    let briefing = Server::start().finish("briefing", json!({ "fen": fen }));
    assert_eq!(
        column(&briefing["pawns"], "heading"),
        json!(["White, d2", "White, h2", "Black, d7", "Black, h7"])
    );
    let marks = json!([{ "from": "f1", "to": "g1", "tone": "best" }, { "from": "g1", "to": "f1", "tone": "good" }]);
    assert!(column(&briefing["castling"], "marks").as_array().unwrap().contains(&marks));
    assert_eq!(briefing["moves"][0]["marks"][0]["tone"], "best");
}
