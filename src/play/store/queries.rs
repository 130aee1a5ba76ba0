//! The club's store, in SQL.

use backrank::club::analysis::KeptReview;
use backrank::club::{
    Error, ErrorKind, GameId, Profile, ProfileId, Result, SavedGame, Selection, Store, Tally,
};
use rusqlite::{Params, Row};

use super::Database;
use super::rows::{first, json, read_game, read_json, read_profile, select_games, write_game};

impl Store for Database {
    fn atomically<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        // A panic may have left a transaction open.
        self.roll_back();
        // This takes the write lock at once, so that a second server cannot slip in after our read.
        self.execute("BEGIN IMMEDIATE", [])?;
        let outcome = work(self).and_then(|value| self.execute("COMMIT", []).map(|()| value));
        self.roll_back();
        outcome
    }

    fn game(&self, id: GameId) -> Result<Option<SavedGame>> {
        Ok(self.query(&select_games("id = ?"), [id], read_game)?.pop())
    }

    fn games(&self, selection: Selection, most: u32) -> Result<Vec<SavedGame>> {
        let (condition, before) = match selection {
            Selection::Before(id) => ("begun AND id < ?1 ORDER BY id DESC", id),
            Selection::Plain => ("begun AND plain ORDER BY id DESC", 0),
            Selection::LastPlayed => ("begun ORDER BY played_at DESC, id DESC", 0),
            Selection::Ticking => ("ticking", 0),
        };
        let query = select_games(&format!("{condition} LIMIT ?2"));
        // A damaged row says so when it is opened, and must not hide the others.
        let games = self.query(&query, (before, most), |row| Ok(read_game(row).ok()))?;
        Ok(games.into_iter().flatten().collect())
    }

    fn save_game(&mut self, game: &SavedGame) -> Result<GameId> {
        write_game(&self.connection, game).map_err(failure)
    }

    fn move_games(&mut self, from: Option<ProfileId>, to: Option<ProfileId>) -> Result<()> {
        self.execute("UPDATE games SET profile_id = ? WHERE profile_id IS ?", (to, from))
    }

    fn move_untouched_games(&mut self, to: Option<ProfileId>) -> Result<()> {
        self.execute("UPDATE games SET profile_id = ? WHERE NOT begun AND winner IS NULL", [to])
    }

    fn tallies(&self, profile: Option<ProfileId>) -> Result<Vec<Tally>> {
        let query = "
            SELECT level, wins, (
                SELECT min(win_moves) FROM games
                WHERE profile_id IS ?1 AND level = tallies.level AND win_moves IS NOT NULL
            )
            FROM tallies WHERE profile = coalesce(?1, 0) AND wins > 0";
        let rows = self.query(query, [profile], |row| <(String, u32, u32)>::try_from(row))?;
        let tally = |(level, wins, fewest_moves): (String, _, _)| {
            Ok(Tally { level: level.parse()?, wins, fewest_moves })
        };
        rows.into_iter().map(tally).collect()
    }

    fn profiles(&self) -> Result<Vec<Profile>> {
        self.query("SELECT * FROM profiles ORDER BY id", [], read_profile)
    }

    fn profile(&self, id: ProfileId) -> Result<Option<Profile>> {
        Ok(self.query("SELECT * FROM profiles WHERE id = ?", [id], read_profile)?.pop())
    }

    fn save_profile(&mut self, profile: &Profile) -> Result<ProfileId> {
        let upsert = "
            INSERT INTO profiles VALUES (nullif(?1, 0), ?2, ?3)
            ON CONFLICT (id) DO UPDATE SET name = ?2, signed_in = ?3 RETURNING id";
        let values = (profile.id, &profile.name, profile.signed_in);
        self.connection.query_row(upsert, values, first).map_err(failure)
    }

    fn remove_profile(&mut self, id: ProfileId) -> Result<()> {
        self.execute("DELETE FROM profiles WHERE id = ?", [id])
    }

    fn review(&self, key: &str) -> Result<Option<KeptReview>> {
        let query = "SELECT review FROM reviews WHERE game = ?";
        Ok(self.query(query, [key], |row| read_json(row, "review"))?.pop().flatten())
    }

    fn reviews(&self) -> Result<Vec<(String, KeptReview)>> {
        let read =
            |row: &Row| Ok(row.get("game").ok().zip(read_json(row, "review").ok().flatten()));
        Ok(self.query("SELECT * FROM reviews", [], read)?.into_iter().flatten().collect())
    }

    fn save_review(&mut self, key: &str, review: &KeptReview) -> Result<()> {
        self.execute("REPLACE INTO reviews VALUES (?, ?)", (key, json(review).map_err(failure)?))
    }
}

impl Database {
    fn execute(&self, statement: &str, values: impl Params) -> Result<()> {
        self.connection.execute(statement, values).map(drop).map_err(failure)
    }

    fn query<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare_cached(query).map_err(failure)?;
        statement.query_map(values, read).and_then(Iterator::collect).map_err(failure)
    }

    fn roll_back(&self) {
        if !self.connection.is_autocommit() {
            // If even this fails, the next transaction will not begin, and says why.
            let _ = self.execute("ROLLBACK", []);
        }
    }
}

fn failure(cause: rusqlite::Error) -> Error {
    ErrorKind::Failed.because(format!("the database failed: {cause}"))
}
