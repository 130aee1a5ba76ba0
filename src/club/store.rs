//! What the club needs from whatever keeps its data.

use serde::{Deserialize, Serialize};

use super::analysis::KeptReview;
use super::{Result, SavedGame};
use crate::Level;

/// Games are numbered from 1, in the order of their deals.
pub type GameId = i64;
/// Profiles are numbered from 1.
pub type ProfileId = i64;

/// Keeps games, profiles and reviews, and knows no rule. A profile of `None` is the guest.
pub trait Store {
    /// Keeps all that `work` changes or, if it fails, nothing.
    fn atomically<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T>;

    /// The game with this number.
    fn game(&self, id: GameId) -> Result<Option<SavedGame>>;
    /// The first games of a selection.
    fn games(&self, selection: Selection, most: u32) -> Result<Vec<SavedGame>>;
    /// Stores a game under its number or, if that is 0, under a new one.
    fn save_game(&mut self, game: &SavedGame) -> Result<GameId>;
    /// Gives all games of one profile to another.
    fn move_games(&mut self, from: Option<ProfileId>, to: Option<ProfileId>) -> Result<()>;
    /// Gives a profile every game that is neither `begun` nor has a `winner`.
    fn move_untouched_games(&mut self, to: Option<ProfileId>) -> Result<()>;
    /// Sums up a profile's games that have `win_moves`.
    fn tallies(&self, profile: Option<ProfileId>) -> Result<Vec<Tally>>;

    /// All profiles, oldest first.
    fn profiles(&self) -> Result<Vec<Profile>>;
    /// The profile with this number.
    fn profile(&self, id: ProfileId) -> Result<Option<Profile>>;
    /// Stores a profile under its number or, if that is 0, under a new one.
    fn save_profile(&mut self, profile: &Profile) -> Result<ProfileId>;
    /// Forgets a profile that has no games.
    fn remove_profile(&mut self, id: ProfileId) -> Result<()>;

    /// The review under this key.
    fn review(&self, key: &str) -> Result<Option<KeptReview>>;
    /// All reviews, with their keys.
    fn reviews(&self) -> Result<Vec<(String, KeptReview)>>;
    /// Stores a review under a key.
    fn save_review(&mut self, key: &str, review: &KeptReview) -> Result<()>;
}

/// Which games to list, by the fields of [`SavedGame`].
#[derive(Clone, Copy, Debug)]
pub enum Selection {
    /// Those that are `begun` and have a lower number than this, highest first.
    Before(GameId),
    /// Those that are `begun` and `plain`, highest number first.
    Plain,
    /// Those that are `begun`, latest `played_at` first.
    LastPlayed,
    /// Those that are `ticking`.
    Ticking,
}

/// A name that games count for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    /// Its number.
    pub id: ProfileId,
    /// As it was typed, but tidied.
    pub name: String,
    /// True of one profile at most.
    pub signed_in: bool,
}

/// A profile's wins against one level.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// The level beaten.
    pub level: Level,
    /// At least one.
    pub wins: u32,
    /// The least `win_moves` among them.
    pub fewest_moves: u32,
}
