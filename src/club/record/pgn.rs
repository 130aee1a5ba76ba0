//! A game as a PGN file.

use super::{Ending, Record};
use crate::Color;
use crate::club::{Download, Result, start};

impl Record {
    pub fn pgn_file(&self) -> Result<Download> {
        let (event, start_name) = match start::back_rank(self.game.start()) {
            Some(rank) => {
                (format!("Chess960 position {}", rank.number()), rank.number().to_string())
            }
            None => (start::title(self.game.start()), "training".into()),
        };
        let date = self.day()?.replace('-', ".");
        let [white, black] = Color::ALL.map(|color| self.name_of(color));
        let control = self.clock.as_ref().map(|clock| clock.control().to_string());
        let mut tags = vec![
            ("Event", event.as_str()),
            ("Site", "backrank play"),
            ("Date", &date),
            ("Round", "-"),
            ("White", &white),
            ("Black", &black),
        ];
        if self.forfeit.is_some() {
            tags.push(("Result", self.winner().map_or("1/2-1/2", |side| side.pick("1-0", "0-1"))));
        }
        tags.extend(control.as_deref().map(|control| ("TimeControl", control)));
        if self.ending() == Some(Ending::Time) {
            tags.push(("Termination", "time forfeit"));
        }
        let name = format!("chess960-{start_name}-game-{}.pgn", self.id);
        Ok(Download { name, text: self.game.pgn(&tags) })
    }
}
