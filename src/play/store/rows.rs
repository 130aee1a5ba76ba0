//! Games and profiles as rows.

use backrank::club::{GameId, Profile, SavedGame};
use rusqlite::types::Type;
use rusqlite::{Connection, Error, Result, Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

const GAME_COLUMNS: &str = "
    dealt_at, played_at, day, start_fen, level, elo, color, profile_id, moves, ending, winner,
    helped, clock, begun, plain, ticking, win_moves";

pub fn select_games(condition: &str) -> String {
    format!("SELECT id, {GAME_COLUMNS} FROM games WHERE {condition}")
}

pub fn read_game(row: &Row) -> Result<SavedGame> {
    Ok(SavedGame {
        id: row.get("id")?,
        dealt_at: row.get("dealt_at")?,
        played_at: row.get("played_at")?,
        day: row.get("day")?,
        start_fen: row.get("start_fen")?,
        level: row.get("level")?,
        elo: row.get("elo")?,
        color: row.get("color")?,
        profile_id: row.get("profile_id")?,
        moves: row.get("moves")?,
        ending: row.get("ending")?,
        winner: row.get("winner")?,
        helped: row.get("helped")?,
        clock: read_json(row, "clock")?,
        begun: row.get("begun")?,
        plain: row.get("plain")?,
        ticking: row.get("ticking")?,
        win_moves: row.get("win_moves")?,
    })
}

pub fn write_game(connection: &Connection, game: &SavedGame) -> Result<GameId> {
    let values = params![
        game.id,
        game.dealt_at,
        game.played_at,
        game.day,
        game.start_fen,
        game.level,
        game.elo,
        game.color,
        game.profile_id,
        game.moves,
        game.ending,
        game.winner,
        game.helped,
        game.clock.as_ref().map(json).transpose()?,
        game.begun,
        game.plain,
        game.ticking,
        game.win_moves,
    ];
    let places: Vec<String> = (2..=values.len()).map(|place| format!("?{place}")).collect();
    let places = places.join(", ");
    let upsert = format!(
        "INSERT INTO games (id, {GAME_COLUMNS}) VALUES (nullif(?1, 0), {places})
         ON CONFLICT DO UPDATE SET ({GAME_COLUMNS}) = ({places}) RETURNING id"
    );
    connection.prepare_cached(&upsert)?.query_row(values, first)
}

pub fn read_profile(row: &Row) -> Result<Profile> {
    Ok(Profile { id: row.get("id")?, name: row.get("name")?, signed_in: row.get("signed_in")? })
}

pub fn first<T: rusqlite::types::FromSql>(row: &Row) -> Result<T> {
    row.get(0)
}

pub fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|cause| Error::ToSqlConversionFailure(cause.into()))
}

pub fn read_json<T: DeserializeOwned>(row: &Row, column: &str) -> Result<Option<T>> {
    let index = row.as_ref().column_index(column)?;
    let parsed = row.get::<_, Option<String>>(index)?.map(|text| serde_json::from_str(&text));
    parsed.transpose().map_err(|why| Error::FromSqlConversionFailure(index, Type::Text, why.into()))
}
