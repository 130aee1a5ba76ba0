//! The rules, without any state, so that JavaScript has nothing to free.

use anyhow::{Context, Result, ensure};
use backrank::pgn::{Reader, Record};
use backrank::{BackRank, CastlingStyle, Game, Move, Position, Role, Square};
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::ending::{Ending, color_letter};
use crate::host::{Answer, answer};

/// A game, by its start and its moves.
#[derive(Deserialize)]
pub struct Way {
    start: String,
    moves: Vec<String>,
}

impl Way {
    pub fn game(&self) -> Result<Game> {
        let mut game = Game::new(read_start(&self.start)?);
        for text in &self.moves {
            game.play(game.position().parse_move(text)?)?;
        }
        Ok(game)
    }
}

/// A move in the words of chess.js.
#[derive(Serialize)]
pub struct MoveView {
    color: char,
    from: String,
    to: String,
    piece: char,
    #[serde(skip_serializing_if = "Option::is_none")]
    captured: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    promotion: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    castling: Option<String>,
    san: String,
    lan: String,
    before: String,
    after: String,
}

impl MoveView {
    pub fn of(position: &Position, mv: Move) -> Result<MoveView> {
        let lan = mv.uci(CastlingStyle::KingTakesRook);
        Ok(MoveView {
            color: color_letter(position.turn()),
            from: mv.from().to_string(),
            to: mv.to().to_string(),
            piece: role_letter(position.piece_at(mv.from()).context("no piece moves")?.role),
            captured: position.captured_by(mv).map(role_letter),
            promotion: mv.promotion().map(role_letter),
            castling: mv.castling_wing().map(|wing| format!("{wing:?}").to_lowercase()),
            san: position.san(mv)?,
            lan,
            before: position.fen(),
            after: position.play(mv)?.fen(),
        })
    }

    pub fn line(start: &Position, moves: &[Move]) -> Result<Vec<MoveView>> {
        let mut position = *start;
        let view = |&mv: &Move| {
            let next = position.play(mv)?;
            MoveView::of(&std::mem::replace(&mut position, next), mv)
        };
        moves.iter().map(view).collect()
    }
}

/// From a FEN, or a Chess960 number or back rank.
pub fn read_start(text: &str) -> Result<Position> {
    Ok(if text.contains('/') { text.parse()? } else { text.parse::<BackRank>()?.position() })
}

pub fn read_only_game(pgn: &str) -> Result<Record> {
    let mut games = Reader::new(pgn.as_bytes());
    let record = games.next().context("the text holds no game")??;
    ensure!(games.next().is_none(), "the text holds several games; give one at a time");
    Ok(record)
}

fn role_letter(role: Role) -> char {
    role.letter().to_ascii_lowercase()
}

#[wasm_bindgen]
pub fn describe(request: &str) -> Answer {
    answer(request, |start: String| {
        let position = read_start(&start)?;
        let piece = |square: Square| {
            let piece = position.piece_at(square)?;
            let (role, color) = (role_letter(piece.role), color_letter(piece.color));
            Some(json!({ "square": square.to_string(), "type": role, "color": color }))
        };
        Ok(json!({
            "fen": position.fen(),
            "shredderFen": position.shredder_fen(),
            "turn": color_letter(position.turn()),
            "moveNumber": position.fullmove_number(),
            "inCheck": position.is_check(),
            "squares": Square::all().map(piece).collect::<Vec<_>>(),
            "diagram": position.diagram().to_string(),
        }))
    })
}

#[wasm_bindgen(js_name = legalMoves)]
pub fn legal_moves(request: &str) -> Answer {
    answer(request, |position: String| {
        let position: Position = position.parse()?;
        let moves = position.legal_moves().into_iter();
        moves.map(|mv| MoveView::of(&position, mv)).collect::<Result<Vec<_>>>()
    })
}

#[wasm_bindgen(js_name = readMove)]
pub fn read_move(request: &str) -> Answer {
    answer(request, |(position, text): (String, String)| {
        let position: Position = position.parse()?;
        MoveView::of(&position, position.parse_move(&text)?)
    })
}

#[wasm_bindgen]
pub fn outcome(request: &str) -> Answer {
    answer(request, |way: Way| Ok(way.game()?.outcome().map(Ending::from)))
}

#[wasm_bindgen(js_name = readPgn)]
pub fn read_pgn(request: &str) -> Answer {
    answer(request, |pgn: String| {
        let mut record = read_only_game(&pgn)?;
        record.set_result(record.result);
        let moves = MoveView::line(&record.start, record.game()?.moves())?;
        Ok(json!({ "start": record.start.fen(), "tags": record.tags, "moves": moves }))
    })
}

#[wasm_bindgen(js_name = writePgn)]
pub fn write_pgn(request: &str) -> Answer {
    answer(request, |(way, tags): (Way, Vec<(String, String)>)| {
        let mut record = Record::from(&way.game()?);
        for (name, value) in tags {
            if !name.eq_ignore_ascii_case("Result") {
                record.set_tag(&name, &value);
            } else if value != "*" {
                record.set_result(read_only_game(&value).context("bad Result")?.result);
            }
        }
        Ok(record.to_pgn()?)
    })
}
