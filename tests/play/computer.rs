//! Games against the computer. Nothing here depends on which moves it picks.

use std::sync::mpsc::{Receiver, channel};
use std::thread;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::server::{Answer, Server, route};

/// Expert thinks for a day here, so only an interruption ends its search.
fn patient_server() -> Server {
    Server::start_with(&["--move-time", "86400000"])
}

/// Asks for Expert's answer to 1. e4 more often than the queue allows. The first refusal proves
/// that the other requests are being worked on; their answers follow.
pub fn set_expert_thinking(server: &Server) -> (Value, Receiver<Answer>) {
    let game = server.play(server.new_game(json!({ "position": 518, "level": "expert" })), "e4");
    let (sender, answers) = channel();
    for _ in 0..5 {
        let (client, path, sender) = (server.client.clone(), route(&game, "reply"), sender.clone());
        thread::spawn(move || {
            if let Ok(answer) = client.try_post(&path, &json!({ "ply": 1 })) {
                let _ = sender.send(answer);
            }
        });
    }
    answers.recv().unwrap().assert_refused(429, "busy");
    (game, answers)
}

#[track_caller]
fn assert_all_show(answers: Receiver<Answer>, game: &Value) {
    assert_eq!(answers.iter().map(Answer::ok).collect::<Vec<_>>(), vec![game.clone(); 4]);
}

#[test]
fn each_side_moves_only_in_its_turn() {
    let server = Server::start();
    for level in ["easy", " Normal "] {
        let start = server.new_game(json!({ "position": 518, "level": level, "color": "Black" }));
        assert_eq!(start["legalMoves"], json!([]));
        server.try_move(&start, "e4").assert_refused(409, "computer's turn");
        let game = server.reply(&start).ok();
        assert_eq!(game["ply"], 1);
        server.reply(&start).assert_refused(409, "at ply 1, not 0");
        server.reply(&game).assert_refused(409, "not the computer's turn");
        assert_eq!(server.reply(&server.play(game, "Nf6")).ok()["ply"], 3);
    }
    server.reply(&server.classical_game()).assert_refused(409, "not the computer's turn");
}

#[test]
fn there_is_no_undo_and_no_resigning_for_the_computer() {
    let server = Server::start();
    let game = server.play(server.new_game(json!({ "position": 518, "level": "easy" })), "e4");
    server.undo(&game).assert_refused(409, "no undo");
    server.resign(&game, "black").assert_refused(409, "for the computer");
    assert_eq!(server.reload(&game), game);
}

#[test]
fn many_requests_for_one_reply_give_one_move() {
    let server = Server::start();
    let game = server.play(server.new_game(json!({ "position": 518, "level": "expert" })), "e4");
    thread::scope(|scope| {
        for request in [(); 4].map(|()| scope.spawn(|| server.client.reply(&game))) {
            // One that comes only after the move is refused.
            match request.join().unwrap() {
                answer if answer.status == 200 => assert_eq!(answer.json["ply"], 2),
                answer => answer.assert_refused(409, "at ply 2, not 1"),
            }
        }
    });
    assert_eq!(server.reload(&game)["ply"], 2);
}

#[test]
fn resigning_during_a_search_leaves_no_stray_move() {
    let server = patient_server();
    let (game, answers) = set_expert_thinking(&server);
    let over = server.resign(&game, "white").ok();
    assert_all_show(answers, &over);
    assert_eq!(server.reload(&game), over);
}

#[test]
fn a_new_game_during_a_search_leaves_no_stray_move() {
    let server = patient_server();
    let (game, answers) = set_expert_thinking(&server);
    let next = server.classical_game();
    assert_all_show(answers, &game);
    assert_eq!((server.reload(&game), server.reload(&next)), (game, next));
}

#[test]
fn a_kill_during_a_search_loses_nothing() {
    let mut server = patient_server();
    let (game, _) = set_expert_thinking(&server);
    server.kill_and_restart();
    assert_eq!(server.reload(&game), game);
    assert_eq!(server.reply(&game).ok()["ply"], 2);
}
