//! The rules of the page: its games, clocks, profiles and points.
//!
//! Nothing here knows HTTP, threads, files or the system's clock. A host hands a [`Club`] its
//! [`Store`] and the time, and runs the computer's searches. What goes in and out is made for JSON.

pub mod analysis;
mod archive;
mod clock;
mod error;
mod games;
mod leaderboard;
mod name;
mod profiles;
mod record;
mod saved;
mod start;
mod step;
mod store;
mod terms;
mod view;
mod words;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

pub use archive::{Imported, MAX_ARCHIVE_BYTES};
pub use clock::TICK;
pub use error::{Error, ErrorKind, Result};
pub use games::{Assignment, AtPly, Download, NewMove};
pub use leaderboard::Leaderboard;
pub use saved::SavedGame;
pub use step::{Choices, ChoicesRequest, choices};
pub use store::{GameId, Profile, ProfileId, Selection, Store, Tally};
pub use terms::NewGame;
pub use view::{GameView, History, Summary};

/// Milliseconds since 1970.
pub type Moment = i64;

/// The games and profiles in one store.
pub struct Club<S> {
    store: S,
    now: fn() -> Moment,
    rng: ChaCha8Rng,
    /// Counts new games, each of which calls off the computer's search.
    deals: u64,
}

impl<S: Store> Club<S> {
    /// Opens the club. Clocks that ran when it was last open stand until their games are resumed.
    pub fn open(store: S, now: fn() -> Moment, seed: u64) -> Result<Club<S>> {
        let mut club = Club { store, now, rng: ChaCha8Rng::seed_from_u64(seed), deals: 0 };
        club.change_ticking_games(record::Record::interrupt_clock)?;
        Ok(club)
    }
}
