//! Who is signed in, and who has won what.

use rusqlite::OptionalExtension;

use super::{BEGUN, Store, first};
use crate::play::error::Result;
use crate::play::leaderboard::{Leaderboard, Win};
use crate::play::name::Name;

impl Store {
    /// Signs in under a new or known name, or signs out. Whoever plays from now on takes over the
    /// guest's games, and those that nobody has begun.
    pub fn switch_profile(&mut self, name: Option<&Name>) -> Result<Leaderboard> {
        let transaction = self.transaction()?;
        transaction.execute("UPDATE profiles SET signed_in = 0 WHERE signed_in", [])?;
        if let Some(name) = name {
            transaction.execute(
                "INSERT INTO profiles (name, name_key, signed_in) VALUES (?, ?, 1)
                 ON CONFLICT (name_key) DO UPDATE SET signed_in = 1",
                (name.as_str(), name.key()),
            )?;
        }
        let hand_over = format!(
            "UPDATE games SET profile_id = (SELECT id FROM profiles WHERE signed_in)
             WHERE profile_id IS NULL OR (winner IS NULL AND NOT {BEGUN})"
        );
        transaction.execute(&hand_over, [])?;
        transaction.commit()?;
        self.leaderboard()
    }

    pub fn leaderboard(&self) -> Result<Leaderboard> {
        let signed_in =
            self.connection.query_row("SELECT name FROM profiles WHERE signed_in", [], first);
        let mut statement = self.connection.prepare("SELECT name, id FROM profiles ORDER BY id")?;
        let profiles = statement
            .query_and_then([], |row| Ok((row.get("name")?, self.wins(row.get("id")?)?)))?
            .collect::<Result<_>>()?;
        Ok(Leaderboard::new(signed_in.optional()?, &self.wins(None)?, profiles))
    }

    fn wins(&self, profile: Option<i64>) -> Result<Vec<Win>> {
        let query = "SELECT level, moves FROM games WHERE profile_id IS ? AND winner = color";
        let mut statement = self.connection.prepare(query)?;
        let wins = statement.query_and_then([profile], |row| {
            // The computer never resigns, so the winner made the last move.
            let plies = row.get::<_, String>("moves")?.split_whitespace().count();
            Ok(Win { level: row.get::<_, String>("level")?.parse()?, moves: plies.div_ceil(2) })
        })?;
        wins.collect()
    }
}
