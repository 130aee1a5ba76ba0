//! Starting, playing and listing games.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ErrorKind::{Failed, Missing};
use super::clock::Clock;
use super::record::Record;
use super::terms::Challenge;
use super::words::parse_color;
use super::{
    Club, GameId, GameView, History, Moment, NewGame, Result, SavedGame, Selection, Store, Summary,
    profiles, start,
};
use crate::{Game, Limits, Move, Position, Strength};

const GAMES_A_PAGE: u32 = 50;

/// A person's move.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NewMove {
    ply: usize,
    r#move: String,
    /// How many minutes the player's time is ahead of UTC.
    #[serde(default)]
    utc_offset: i16,
}

/// A request about the game as it stood after this many moves.
#[derive(Clone, Copy, Deserialize)]
pub struct AtPly {
    ply: usize,
}

/// A download.
#[derive(Serialize)]
pub struct Download {
    /// What to call the file.
    pub name: String,
    /// What it holds.
    pub text: String,
}

/// The search that the host runs for the computer's move.
pub struct Assignment {
    /// The game's number.
    pub id: GameId,
    /// What to search.
    pub game: Game,
    /// How well.
    pub strength: Strength,
    /// How long.
    pub limits: Limits,
    deals: u64,
}

impl<S: Store> Club<S> {
    /// Deals a game.
    pub fn start(&mut self, request: NewGame) -> Result<GameView> {
        let NewGame { position, unlike, level, elo, color, clock } = request;
        let now = (self.now)();
        let position = position.map_or("daily".into(), |typed| typed.to_string());
        let avoided = unlike.as_deref().map(Position::from_fen).transpose()?;
        let start = start::choose(&position, avoided, now, &mut self.rng)?;
        let challenge = Challenge::parse(level.as_deref(), elo, color.as_deref())?;
        let mut record = Record::new(start, challenge, now)?;
        record.clock = clock.map(|control| Clock::new(control, now)).transpose()?;
        record.resume_clock(now);
        self.store.atomically(|store| {
            record.player = profiles::signed_in(store)?;
            store.save_game(&SavedGame::of(&record)).map(|id| record.id = id)
        })?;
        self.deals += 1;
        GameView::of(&record, now)
    }

    /// A game as it stands now.
    pub fn game(&self, id: GameId) -> Result<GameView> {
        GameView::of(&self.record(id)?, (self.now)())
    }

    /// A game as PGN.
    pub fn pgn(&self, id: GameId) -> Result<Download> {
        self.record(id)?.pgn_file()
    }

    /// The latest games that need no more than a number and a named level to describe them.
    pub fn plain_games(&self) -> Result<Vec<Summary>> {
        self.summarise(&self.store.games(Selection::Plain, GAMES_A_PAGE)?)
    }

    /// One page of all games in which a person has moved, newest first.
    pub fn history(&self, before: Option<GameId>) -> Result<History> {
        let selection = Selection::Before(before.unwrap_or(GameId::MAX));
        let mut page = self.store.games(selection, GAMES_A_PAGE + 1)?;
        let beyond = page.split_off(page.len().min(GAMES_A_PAGE as usize));
        let next = page.last().filter(|_| !beyond.is_empty()).map(|last| last.id);
        Ok(History { games: self.summarise(&page)?, next })
    }

    /// The game in which a person moved last.
    pub fn last_played(&self) -> Result<Option<Summary>> {
        Ok(self.summarise(&self.store.games(Selection::LastPlayed, 1)?)?.pop())
    }

    /// Plays a person's move.
    pub fn play(&mut self, id: GameId, request: NewMove) -> Result<GameView> {
        let NewMove { ply, r#move, utc_offset } = request;
        self.change(id, |record, now| record.play(ply, &r#move, now, utc_offset))
    }

    /// Takes back the last move or the resignation of a game between two people, in place.
    pub fn undo(&mut self, id: GameId, at: AtPly) -> Result<GameView> {
        self.change(id, |record, _| record.undo(at.ply))
    }

    /// Takes back a person's last move. A finished game stays as it is, and a copy goes on.
    pub fn take_back(&mut self, id: GameId, at: AtPly) -> Result<GameView> {
        self.change(id, |record, now| {
            if record.is_over() {
                (record.id, record.played_at) = (0, now);
            }
            record.take_back(at.ply)
        })
    }

    /// Gives up the points of an unfinished game, so that the player may ask the engine.
    pub fn accept_help(&mut self, id: GameId) -> Result<GameView> {
        self.change(id, |record, _| {
            record.accept_help();
            Ok(())
        })
    }

    /// Resigns for `white` or `black`.
    pub fn resign(&mut self, id: GameId, color: &str) -> Result<GameView> {
        let color = parse_color(color)?;
        self.change(id, |record, _| record.resign(color))
    }

    /// Cuts the study time short.
    pub fn end_study(&mut self, id: GameId) -> Result<GameView> {
        self.change(id, |record, _| {
            record.end_study();
            Ok(())
        })
    }

    /// Sets an interrupted clock going again.
    pub fn resume(&mut self, id: GameId) -> Result<GameView> {
        self.change(id, |_, _| Ok(()))
    }

    /// Stores the time on every running clock. The host calls it once each [`TICK`](super::TICK).
    pub fn tick(&mut self) -> Result<()> {
        let now = (self.now)();
        self.change_ticking_games(|record| record.advance_clock(now))
    }

    /// What to search for the computer's answer to a ply.
    pub fn assign(&self, id: GameId, at: AtPly, move_time: Duration) -> Result<Assignment> {
        let record = self.record(id)?;
        let strength = record.expect_computers_turn(at.ply)?.strength;
        let mut limits = record.clock.as_ref().map_or_else(Limits::default, |clock| {
            Limits::clock(clock.left(record.turn()), clock.increment())
        });
        limits.move_time = Some(move_time);
        Ok(Assignment { id, game: record.game, strength, limits, deals: self.deals })
    }

    /// Whether the game still waits for this search, and no other has been dealt since.
    pub fn awaits(&self, assignment: &Assignment) -> Result<bool> {
        Ok(assignment.fits(&self.record(assignment.id)?, self.deals))
    }

    /// Plays the move that a search has found in this time, if the game still awaits it.
    pub fn reply(&mut self, assignment: &Assignment, mv: Move, time: Duration) -> Result<GameView> {
        let deals = self.deals;
        self.change(assignment.id, |record, _| {
            if assignment.fits(record, deals) { record.play_reply(mv, time) } else { Ok(()) }
        })
    }

    fn record(&self, id: GameId) -> Result<Record> {
        load(&self.store, id, (self.now)())
    }

    /// Reads, changes and stores a game as one step. Whoever does so is back at the board.
    fn change(
        &mut self,
        id: GameId,
        change: impl FnOnce(&mut Record, Moment) -> Result<()>,
    ) -> Result<GameView> {
        let now = (self.now)();
        self.store.atomically(|store| {
            let mut record = load(store, id, now)?;
            change(&mut record, now)?;
            record.resume_clock(now);
            record.id = store.save_game(&SavedGame::of(&record))?;
            GameView::of(&record, now)
        })
    }

    pub(super) fn change_ticking_games(&mut self, change: impl Fn(&mut Record)) -> Result<()> {
        if self.store.games(Selection::Ticking, 1)?.is_empty() {
            return Ok(());
        }
        self.store.atomically(|store| {
            for saved in store.games(Selection::Ticking, u32::MAX)? {
                let Ok(mut record) = restore(store, &saved) else { continue };
                change(&mut record);
                store.save_game(&SavedGame::of(&record))?;
            }
            Ok(())
        })
    }

    /// A damaged game says so when it is opened, and must not hide the others.
    fn summarise(&self, games: &[SavedGame]) -> Result<Vec<Summary>> {
        let records = games.iter().filter_map(|saved| restore(&self.store, saved).ok());
        records.map(|record| Summary::of(&record)).collect()
    }
}

impl Assignment {
    fn fits(&self, record: &Record, deals: u64) -> bool {
        deals == self.deals && record.game == self.game && !record.is_over()
    }
}

fn load(store: &impl Store, id: GameId, now: Moment) -> Result<Record> {
    let saved = store.game(id)?.ok_or_else(|| Missing.because(format!("there is no game {id}")))?;
    let mut record = restore(store, &saved)?;
    record.advance_clock(now);
    Ok(record)
}

fn restore(store: &impl Store, saved: &SavedGame) -> Result<Record> {
    let player = saved.profile_id.map_or(Ok(None), |id| store.profile(id))?;
    saved
        .restore(player)
        .map_err(|cause| Failed.because(format!("game {} is damaged: {cause}", saved.id)))
}
