//! The club's store, as rows in memory. The page copies them to and from the device.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use backrank::Level;
use backrank::club::analysis::KeptReview;
use backrank::club::{GameId, Profile, ProfileId, Result, SavedGame, Selection, Store, Tally};
use serde::{Deserialize, Serialize};

use crate::host::json;

/// The JSON of keys and rows is the stored format, whose version `site/store.js` has.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Key {
    Game(GameId),
    Profile(ProfileId),
    Review(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Row {
    Game(Box<SavedGame>),
    Profile(Profile),
    Review(KeptReview),
    /// Other tabs must hear of a removal.
    Removed,
}

#[derive(Clone, Default)]
pub struct Memory(Rc<RefCell<Rows>>);

#[derive(Default)]
struct Rows {
    all: BTreeMap<Key, Row>,
    /// What each change has replaced, since the changes were last taken.
    replaced: Vec<(Key, Row)>,
}

impl Memory {
    pub fn load(&self, key: &str, row: &str) -> serde_json::Result<()> {
        let (all, key) = (&mut self.0.borrow_mut().all, serde_json::from_str::<Key>(key)?);
        // Even a damaged row keeps its number from being given out again.
        all.insert(key.clone(), Row::Removed);
        all.insert(key, serde_json::from_str(row)?);
        Ok(())
    }

    pub fn take_changes(&self) -> Vec<[String; 2]> {
        let Rows { all, replaced } = &mut *self.0.borrow_mut();
        let keys: BTreeSet<_> = replaced.drain(..).map(|(key, _)| key).collect();
        keys.iter().map(|key| [json(key), json(&all[key])]).collect()
    }

    fn put(&self, key: Key, row: Row) {
        let Rows { all, replaced } = &mut *self.0.borrow_mut();
        replaced.push((key.clone(), all.insert(key, row).unwrap_or(Row::Removed)));
    }

    /// The number itself or, for 0, one that is free.
    fn number(&self, id: i64, key: fn(i64) -> Key) -> i64 {
        match self.0.borrow().all.range(key(0)..=key(i64::MAX)).next_back() {
            _ if id != 0 => id,
            Some((Key::Game(last) | Key::Profile(last), _)) => last + 1,
            _ => 1,
        }
    }

    /// In the order of their keys.
    fn select<T>(&self, pick: impl Fn(&Key, &Row) -> Option<T>) -> Vec<T> {
        self.0.borrow().all.iter().filter_map(|(key, row)| pick(key, row)).collect()
    }

    fn games_where(&self, is_wanted: impl Fn(&SavedGame) -> bool) -> Vec<SavedGame> {
        self.select(|_, row| match row {
            Row::Game(game) if is_wanted(game) => Some(SavedGame::clone(game)),
            _ => None,
        })
    }

    fn give(&mut self, games: Vec<SavedGame>, profile_id: Option<ProfileId>) -> Result<()> {
        games
            .into_iter()
            .try_for_each(|game| self.save_game(&SavedGame { profile_id, ..game }).map(drop))
    }
}

impl Store for Memory {
    fn atomically<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let earlier = self.0.borrow().replaced.len();
        work(self).inspect_err(|_| {
            let Rows { all, replaced } = &mut *self.0.borrow_mut();
            all.extend(replaced.drain(earlier..).rev());
        })
    }

    fn game(&self, id: GameId) -> Result<Option<SavedGame>> {
        Ok(match self.0.borrow().all.get(&Key::Game(id)) {
            Some(Row::Game(game)) => Some(SavedGame::clone(game)),
            _ => None,
        })
    }

    fn games(&self, selection: Selection, most: u32) -> Result<Vec<SavedGame>> {
        let mut games = self.games_where(|game| match selection {
            Selection::Before(id) => game.begun && game.id < id,
            Selection::Plain => game.begun && game.plain,
            Selection::LastPlayed => game.begun,
            Selection::Ticking => game.ticking,
        });
        if matches!(selection, Selection::LastPlayed) {
            games.sort_by_key(|game| game.played_at);
        }
        Ok(games.into_iter().rev().take(most as usize).collect())
    }

    fn save_game(&mut self, game: &SavedGame) -> Result<GameId> {
        let id = self.number(game.id, Key::Game);
        self.put(Key::Game(id), Row::Game(Box::new(SavedGame { id, ..game.clone() })));
        Ok(id)
    }

    fn move_games(&mut self, from: Option<ProfileId>, to: Option<ProfileId>) -> Result<()> {
        self.give(self.games_where(|game| game.profile_id == from), to)
    }

    fn move_untouched_games(&mut self, to: Option<ProfileId>) -> Result<()> {
        self.give(self.games_where(|game| !game.begun && game.winner.is_none()), to)
    }

    fn tallies(&self, profile: Option<ProfileId>) -> Result<Vec<Tally>> {
        let wins = self.games_where(|game| game.profile_id == profile && game.win_moves.is_some());
        let tally = |level: Level| {
            let is_against = |game: &&SavedGame| {
                game.level.as_deref().is_some_and(|name| name.parse().ok() == Some(level))
            };
            let moves = wins.iter().filter(is_against).filter_map(|game| game.win_moves);
            Some(Tally { level, wins: moves.clone().count() as u32, fewest_moves: moves.min()? })
        };
        Ok(Level::ALL.into_iter().filter_map(tally).collect())
    }

    fn profiles(&self) -> Result<Vec<Profile>> {
        Ok(self.select(|_, row| if let Row::Profile(it) = row { Some(it.clone()) } else { None }))
    }

    fn profile(&self, id: ProfileId) -> Result<Option<Profile>> {
        Ok(match self.0.borrow().all.get(&Key::Profile(id)) {
            Some(Row::Profile(profile)) => Some(profile.clone()),
            _ => None,
        })
    }

    fn save_profile(&mut self, profile: &Profile) -> Result<ProfileId> {
        let id = self.number(profile.id, Key::Profile);
        self.put(Key::Profile(id), Row::Profile(Profile { id, ..profile.clone() }));
        Ok(id)
    }

    fn remove_profile(&mut self, id: ProfileId) -> Result<()> {
        self.put(Key::Profile(id), Row::Removed);
        Ok(())
    }

    fn review(&self, key: &str) -> Result<Option<KeptReview>> {
        Ok(match self.0.borrow().all.get(&Key::Review(key.into())) {
            Some(Row::Review(review)) => Some(review.clone()),
            _ => None,
        })
    }

    fn reviews(&self) -> Result<Vec<(String, KeptReview)>> {
        Ok(self.select(|key, row| match (key, row) {
            (Key::Review(key), Row::Review(review)) => Some((key.clone(), review.clone())),
            _ => None,
        }))
    }

    fn save_review(&mut self, key: &str, review: &KeptReview) -> Result<()> {
        self.put(Key::Review(key.into()), Row::Review(review.clone()));
        Ok(())
    }
}
