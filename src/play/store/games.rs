//! Reading and writing games.

use axum::http::StatusCode;
use backrank::{BackRank, Game};
use rusqlite::{Connection, Row};

use super::{BEGUN, Store, first};
use crate::play::error::{Error, Result};
use crate::play::record::{Challenge, GameId, Record};
use crate::play::words::{parse_color, word};

const RECENT_GAMES: u32 = 50;

pub(super) const SELECT: &str = "
    SELECT games.id, date(started_at) AS date, position, level, color, name, moves, winner
    FROM games LEFT JOIN profiles ON profiles.id = profile_id";

impl Store {
    pub fn create_game(&self, back_rank: BackRank, challenge: Option<Challenge>) -> Result<Record> {
        let (level, color) = challenge.map(|terms| (word(terms.level), word(terms.color))).unzip();
        self.connection.execute(
            "INSERT INTO games (position, level, color, profile_id)
             VALUES (?, ?, ?, (SELECT id FROM profiles WHERE signed_in))",
            (back_rank.number(), level, color),
        )?;
        self.game(self.connection.last_insert_rowid())
    }

    pub fn game(&self, id: GameId) -> Result<Record> {
        load(&self.connection, id)
    }

    pub fn newest_game(&self) -> Result<Option<GameId>> {
        Ok(self.connection.query_row("SELECT max(id) FROM games", [], first)?)
    }

    /// The latest games in which a person has moved, newest first.
    pub fn recent_games(&self) -> Result<Vec<Record>> {
        let query = format!("{SELECT} WHERE {BEGUN} ORDER BY games.id DESC LIMIT ?");
        let mut statement = self.connection.prepare(&query)?;
        // A damaged game says so when it is opened, and must not hide the others.
        let records = statement.query_map([RECENT_GAMES], |row| Ok(replay(row).ok()))?;
        Ok(records.filter_map(|record| record.transpose()).collect::<rusqlite::Result<_>>()?)
    }

    /// Reads, changes and stores a game as one transaction.
    pub fn change_game(
        &mut self,
        id: GameId,
        change: impl FnOnce(&mut Record) -> Result<()>,
    ) -> Result<Record> {
        let transaction = self.transaction()?;
        let mut record = load(&transaction, id)?;
        change(&mut record)?;
        let moves: Vec<String> = record.game.moves().iter().map(ToString::to_string).collect();
        transaction.execute(
            "UPDATE games SET moves = ?, winner = ? WHERE id = ?",
            (moves.join(" "), record.winner().map(word), id),
        )?;
        transaction.commit()?;
        Ok(record)
    }
}

fn load(connection: &Connection, id: GameId) -> Result<Record> {
    let mut statement = connection.prepare(&format!("{SELECT} WHERE games.id = ?"))?;
    let mut rows = statement.query([id])?;
    let missing = || Error::new(StatusCode::NOT_FOUND, format!("there is no game {id}"));
    replay(rows.next()?.ok_or_else(missing)?)
        .map_err(|cause| Error::internal(format!("game {id} is damaged: {cause}")))
}

fn replay(row: &Row) -> Result<Record> {
    let text = |column| row.get::<_, Option<String>>(column);
    let back_rank = BackRank::from_number(row.get("position")?)?;
    let mut game = Game::new(back_rank.position());
    for mv in row.get::<_, String>("moves")?.split_whitespace() {
        game.play(game.position().parse_uci(mv)?)?;
    }
    let challenge = match text("level")?.zip(text("color")?) {
        Some((level, color)) => {
            Some(Challenge { level: level.parse()?, color: parse_color(&color)? })
        }
        None => None,
    };
    let winner = text("winner")?.as_deref().map(parse_color).transpose()?;
    Ok(Record {
        id: row.get("id")?,
        back_rank,
        challenge,
        player: text("name")?,
        date: row.get("date")?,
        resigned: winner.filter(|_| game.outcome().is_none()).map(|winner| !winner),
        game,
    })
}
