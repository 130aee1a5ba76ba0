//! The routes that need no search. `docs/routes.md` describes them.

use backrank::club::ErrorKind::{Invalid, Missing};
use backrank::club::{self, Club, GameId, Result, Store, analysis};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub fn answer(club: &mut Club<impl Store>, path: &str, body: Option<&[u8]>) -> Result<Value> {
    match (&path.split('/').collect::<Vec<_>>()[..], body) {
        (["history"], None) => show(club.history(None)),
        (["history", before], None) => show(club.history(Some(game_id(before)?))),
        (["last-played"], None) => show(club.last_played()),
        (["games"], Some(body)) => show(club.start(read(body)?)),
        (["games", id], None) => show(club.game(game_id(id)?)),
        (["games", id, "pgn"], None) => show(club.pgn(game_id(id)?)),
        (["games", id, action], Some(body)) => act(club, game_id(id)?, action, body),
        (["choices"], Some(body)) => show(club::choices(read(body)?)),
        (["leaderboard"], None) => show(club.leaderboard()),
        (["sign-in"], Some(body)) => show(club.sign_in(&text(body, "name")?)),
        (["sign-out"], Some(_)) => show(club.sign_out()),
        (["rename-profile"], Some(body)) => {
            show(club.rename_profile(&text(body, "name")?, &text(body, "newName")?))
        }
        (["delete-profile"], Some(body)) => show(club.delete_profile(&text(body, "name")?)),
        (["export"], None) => show(club.export()),
        (["import"], Some(body)) => show(club.import(body)),
        (["analysis", "open"], Some(body)) => show(analysis::open(body)),
        (["analysis", "edit"], Some(body)) => show(analysis::edit(read(body)?)),
        (["analysis", "kept-review"], Some(body)) => show(club.kept_review(&read(body)?)),
        // The server does these two by itself.
        (["analysis", "keep-review"], Some(body)) => {
            let (request, review) = read(body)?;
            show(club.keep_review(&request, &review))
        }
        (["tick"], Some(_)) => show(club.tick()),
        _ => Err(Missing.because("there is nothing at this address")),
    }
}

fn act(club: &mut Club<impl Store>, id: GameId, action: &str, body: &[u8]) -> Result<Value> {
    show(match action {
        "move" => club.play(id, read(body)?),
        "take-back" => club.take_back(id, read(body)?),
        "resign" => club.resign(id, &text(body, "color")?),
        "help" => club.accept_help(id),
        "end-study" => club.end_study(id),
        "resume" => club.resume(id),
        _ => Err(Missing.because("there is nothing at this address")),
    })
}

pub fn game_id(text: &str) -> Result<GameId> {
    text.parse().map_err(|_| Invalid.because(format!("'{text}' is no game's number")))
}

pub fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|cause| Invalid.because(cause))
}

fn text(body: &[u8], field: &str) -> Result<String> {
    let text = read::<Value>(body)?[field].as_str().map(Into::into);
    text.ok_or_else(|| Invalid.because(format!("the request has no {field}")))
}

fn show(answer: Result<impl Serialize>) -> Result<Value> {
    answer.map(|answer| json!(answer))
}
