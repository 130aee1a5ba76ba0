//! The engine, its position and its output: everything a command acts on.

use std::io::{self, Write};

use super::options::{self, Settings};
use super::output;
use super::platform::Engine;
use crate::game::Game;
use crate::search::{EngineError, Report};

const NO_POSITION: &str = "there is no position: the last one was refused";

pub(super) struct Session<W> {
    pub settings: Settings,
    /// None after a refused `position`: a move for the one before would look like an answer.
    game: Option<Game>,
    pub debug: bool,
    output: W,
}

impl<W: Write> Session<W> {
    pub fn new(engine: Engine, output: W) -> Result<Self, EngineError> {
        Ok(Session {
            settings: Settings::new(engine)?,
            game: Some(Game::default()),
            debug: false,
            output,
        })
    }

    pub fn say(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(format!("{text}\n").as_bytes())?;
        self.output.flush()
    }

    pub fn complain(&mut self, cause: &str) -> io::Result<()> {
        self.say(&output::message(&format!("ERROR {cause}")))
    }

    /// The current game, or a complaint that there is none.
    pub fn game(&mut self) -> io::Result<Option<Game>> {
        if self.game.is_none() {
            self.complain(NO_POSITION)?;
        }
        Ok(self.game.clone())
    }

    pub fn introduce(&mut self) -> io::Result<()> {
        let options: String = options::all().iter().map(|option| format!("{option}\n")).collect();
        let version = env!("CARGO_PKG_VERSION");
        self.say(&format!(
            "id name Backrank {version}\nid author the Backrank developers\n{options}uciok"
        ))
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> io::Result<()> {
        match self.settings.set(name, value) {
            Ok(mut messages) => {
                messages.extend(self.debug.then(|| format!("{name} is now {value}")));
                messages.iter().try_for_each(|message| self.say(&output::message(message)))
            }
            Err(cause) => self.complain(&cause),
        }
    }

    pub fn set_game(&mut self, game: Result<Game, String>) -> io::Result<()> {
        self.game = None;
        match game {
            Err(cause) => self.complain(&cause),
            Ok(game) => {
                let position = *self.game.insert(game).position();
                if self.debug {
                    self.say(&output::message(&format!("position {position}")))
                } else {
                    Ok(())
                }
            }
        }
    }

    pub fn display(&mut self) -> io::Result<()> {
        let Some(game) = self.game()? else { return Ok(()) };
        let position = game.position();
        let fen = if self.settings.chess960 { position.shredder_fen() } else { position.fen() };
        self.say(&format!("{}\n\nFen: {fen}", position.diagram()))
    }

    pub fn evaluate(&mut self) -> io::Result<()> {
        let Some(game) = self.game()? else { return Ok(()) };
        let position = game.position();
        let for_white = self.settings.engine.evaluate(position) * position.turn().pick(1, -1);
        self.say(&format!("Static evaluation: {:+.2} for White", f64::from(for_white) / 100.0))
    }

    pub fn show(&mut self, report: &Report) -> io::Result<()> {
        self.say(&output::info(report, self.settings.castling_style(), self.settings.show_wdl))
    }

    /// Ends a search: its last lines, and then its move.
    pub fn answer(&mut self, report: &Report) -> io::Result<()> {
        self.show(report)?;
        self.say(&output::best_move(report, self.settings.castling_style()))
    }
}
