//! What the server refuses to hear, and the files that it serves.

use std::fs;
use std::path::Path;

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::server::{Server, route};

const JSON: (&str, &str) = ("Content-Type", "application/json");

#[test]
fn only_our_own_host_is_served() {
    let server = Server::start();
    let ask = |path, host: &str| server.send("GET", path, &[("Host", host)], "");
    let port = server.port;
    ask("/api/games", &format!("localhost:{port}")).ok();
    for host in [format!("example.test:{port}"), "localhost".into(), "127.0.0.1:1".into()] {
        ask("/", &host).assert_refused(403, "Host");
        ask("/api/games", &host).assert_refused(403, "Host");
    }
}

#[test]
fn only_our_own_page_may_post() {
    let server = Server::start();
    let post = |origin: &str| server.send("POST", "/api/games", &[JSON, ("Origin", origin)], "{}");
    for origin in ["http://example.test", "http://127.0.0.1:1", "null"] {
        post(origin).assert_refused(403, "Origin");
    }
    assert_eq!(post(&format!("http://127.0.0.1:{}", server.port)).ok()["id"], 1);
}

#[test]
fn reading_changes_nothing() {
    let server = Server::start();
    server.sign_in("Player 1").ok();
    let game = server.new_game(json!({ "level": "easy", "color": "black" }));
    let before = fs::read(server.file()).unwrap();
    let actions = ["move", "reply", "undo", "resign"].map(|action| route(&game, action));
    for path in actions.iter().map(String::as_str).chain(["/api/sign-in", "/api/sign-out"]) {
        server.get(path).assert_refused(405, "method");
    }
    for path in ["/", "/api/games", "/api/games/1", "/api/games/1/pgn", "/api/leaderboard"] {
        assert_eq!(server.download(path).status(), 200);
    }
    assert!(fs::read(server.file()).unwrap() == before);
}

#[test]
fn a_malformed_request_is_refused_with_its_cause() {
    let server = Server::start();
    let post = |headers, body| server.send("POST", "/api/sign-in", headers, body);
    post(&[JSON], "{").assert_refused(400, "JSON");
    post(&[JSON], "{}").assert_refused(422, "missing field `name`");
    post(&[("Content-Type", "text/plain")], "{}").assert_refused(415, "application/json");
    server.sign_in(&"x".repeat(5000)).assert_refused(413, "limit");
    server.get("/api/games/first").assert_refused(400, "first");
    server.get("/elsewhere").assert_refused(404, "nothing");
}

#[test]
fn every_file_of_the_page_is_built_in_and_confined_to_this_server() {
    let server = Server::start();
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/play/web");
    let mut waiting = vec![web.clone()];
    while let Some(file) = waiting.pop() {
        if file.is_dir() {
            waiting.extend(fs::read_dir(file).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let name = file.strip_prefix(&web).unwrap().display().to_string().replace('\\', "/");
        let response = server.download(&format!("/{name}").replace("index.html", ""));
        assert!(*response.body() == fs::read_to_string(file).unwrap(), "{name}");
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'self';"));
    }
}
