//! Runs the program and talks to it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::Agent;
use ureq::http::{Request, Response};

/// From position 518, White mates with Qxf7.
pub const BEFORE_WHITE_MATES: &str = "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6";
/// From position 518, Black mates with Qh4.
pub const BEFORE_BLACK_MATES: &str = "f2f3 e7e5 g2g4";

pub struct Server {
    process: Child,
    pub client: Client,
    pub folder: TempDir,
}

#[derive(Clone)]
pub struct Client {
    pub port: u16,
}

pub struct Answer {
    pub status: u16,
    pub json: Value,
}

pub fn command(folder: &Path, port: u16) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_backrank"));
    command.args(["play", "--no-open", "--port", &port.to_string(), "--data-dir"]).arg(folder);
    command.stdout(Stdio::piped());
    command
}

fn launch(folder: &Path, flags: &[&str]) -> (Child, Client) {
    let mut process = command(folder, 0).args(flags).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let port = line.strip_prefix("Play at http://127.0.0.1:").expect("no address was printed");
    (process, Client { port: port.trim_end_matches(['/', '\n']).parse().unwrap() })
}

impl Server {
    pub fn start() -> Server {
        Server::start_with(&[])
    }

    pub fn start_with(flags: &[&str]) -> Server {
        let folder = TempDir::new().unwrap();
        let (process, client) = launch(folder.path(), flags);
        Server { process, client, folder }
    }

    /// On Unix this is `kill -9`.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn kill_and_restart(&mut self) {
        self.kill();
        (self.process, self.client) = launch(self.folder.path(), &[]);
    }

    pub fn start_in(folder: TempDir) -> Server {
        let (process, client) = launch(folder.path(), &[]);
        Server { process, client, folder }
    }

    pub fn file(&self) -> PathBuf {
        self.folder.path().join("play.sqlite")
    }

    pub fn database(&self) -> Connection {
        Connection::open(self.file()).unwrap()
    }

    /// Starts a game and writes moves into it, since nobody can choose the computer's.
    pub fn seed(&self, request: Value, moves: &str) -> Value {
        let game = self.new_game(request);
        let update = "UPDATE games SET moves = ?, begun = 1 WHERE id = ?";
        self.database().execute(update, (moves, game["id"].as_i64())).unwrap();
        self.reload(&game)
    }

    /// Beats the computer: in four moves as White, or in two as Black.
    pub fn win(&self, level: &str, color: &str) -> Value {
        let (moves, mate) = match color {
            "white" => (BEFORE_WHITE_MATES, "Qxf7"),
            _ => (BEFORE_BLACK_MATES, "Qh4"),
        };
        let game = self.seed(json!({ "position": 518, "level": level, "color": color }), moves);
        self.play(game, mate)
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Client {
    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Result<Response<String>, ureq::Error> {
        let address = format!("http://127.0.0.1:{}{path}", self.port);
        let request = Request::builder().method(method).uri(address);
        let request = headers.iter().fold(request, |request, &(k, v)| request.header(k, v));
        let agent: Agent =
            Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let (head, mut body) = agent.run(request.body(body)?)?.into_parts();
        Ok(Response::from_parts(head, body.read_to_string()?))
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        self.try_send(method, path, headers, body).unwrap().into()
    }

    pub fn download(&self, path: &str) -> Response<String> {
        self.try_send("GET", path, &[], "").unwrap()
    }

    pub fn get(&self, path: &str) -> Answer {
        self.download(path).into()
    }

    pub fn try_post(&self, path: &str, body: &Value) -> Result<Answer, ureq::Error> {
        let headers = [("Content-Type", "application/json")];
        self.try_send("POST", path, &headers, &body.to_string()).map(Answer::from)
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.try_post(path, &body).unwrap()
    }

    pub fn new_game(&self, request: Value) -> Value {
        self.post("/api/games", request).ok()
    }

    pub fn classical_game(&self) -> Value {
        self.new_game(json!({ "position": 518 }))
    }

    pub fn reload(&self, game: &Value) -> Value {
        self.get(&format!("/api/games/{}", game["id"])).ok()
    }

    /// Sends an action for the ply that `game` shows.
    pub fn act(&self, game: &Value, action: &str, mut body: Value) -> Answer {
        body["ply"] = game["ply"].clone();
        self.post(&route(game, action), body)
    }

    pub fn try_move(&self, game: &Value, text: &str) -> Answer {
        self.act(game, "move", json!({ "move": text }))
    }

    pub fn play(&self, game: Value, moves: &str) -> Value {
        moves.split(' ').fold(game, |game, text| self.try_move(&game, text).ok())
    }

    pub fn reply(&self, game: &Value) -> Answer {
        self.act(game, "reply", json!({}))
    }

    pub fn undo(&self, game: &Value) -> Answer {
        self.act(game, "undo", json!({}))
    }

    pub fn take_back(&self, game: &Value) -> Answer {
        self.act(game, "take-back", json!({}))
    }

    pub fn resign(&self, game: &Value, color: &str) -> Answer {
        self.post(&route(game, "resign"), json!({ "color": color }))
    }

    pub fn pgn(&self, game: &Value) -> String {
        self.download(&route(game, "pgn")).into_body()
    }

    pub fn sign_in(&self, name: &str) -> Answer {
        self.post("/api/sign-in", json!({ "name": name }))
    }

    pub fn leaderboard(&self) -> Value {
        self.get("/api/leaderboard").ok()
    }
}

pub fn route(game: &Value, action: &str) -> String {
    format!("/api/games/{}/{action}", game["id"])
}

/// One field of each object in a list.
pub fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

impl From<Response<String>> for Answer {
    fn from(response: Response<String>) -> Answer {
        let json = serde_json::from_str(response.body()).expect("the answer is not JSON");
        Answer { status: response.status().as_u16(), json }
    }
}

impl Answer {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.json);
        self.json
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, cause: &str) {
        assert_eq!(self.status, status, "{}", self.json);
        let message = self.json["error"].as_str().unwrap();
        assert!(message.contains(cause), "'{message}' does not mention '{cause}'");
    }
}
