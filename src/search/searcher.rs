//! The search on the caller's own thread.

use std::path::Path;
use std::time::Duration;

use super::control::{Job, Standing};
use super::settings::Settings;
use super::tree::Thinker;
use super::{EngineError, Host, Limits, Report, Strength, VectorLevel};
use crate::chess::Position;
use crate::game::Game;

/// Searches on the caller's thread, and needs nothing from the system: its [`Host`] tells it the
/// time and when to stop. It finds what an `Engine` with one thread finds.
///
/// The longest lines take up to 4 MB of the caller's stack in an optimised build.
///
/// ```
/// use std::time::Instant;
///
/// use backrank::{Game, Limits, Score, Searcher};
///
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/2R3K1 w - - 0 1".parse()?);
/// let report = Searcher::new()?.search(&game, Limits::depth(4), &mut Instant::now());
/// assert_eq!(report.best().score, Score::Mate(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Searcher {
    pub(crate) settings: Settings,
    thinker: Thinker,
    /// The last search, if its host stopped it before its limits did.
    paused: Option<(Job, Standing)>,
}

impl Searcher {
    /// A searcher at full strength, with a hash table of 16 MB.
    pub fn new() -> Result<Searcher, EngineError> {
        Searcher::with_hash(Settings::DEFAULT_HASH)
    }

    /// A searcher with a hash table of this size.
    pub fn with_hash(megabytes: usize) -> Result<Searcher, EngineError> {
        Ok(Searcher {
            settings: Settings::new(megabytes)?,
            thinker: Thinker::default(),
            paused: None,
        })
    }

    /// Searches the game's current position until a limit is reached or the host says to stop.
    pub fn search(&mut self, game: &Game, limits: Limits, host: &mut dyn Host) -> Report {
        let job = self.settings.begin(game, limits, 1);
        let standing = Standing::new(&job);
        self.run(job, standing, host)
    }

    /// Goes on with a search that its host stopped, under the limits and settings that it had, so
    /// that an event loop can search in slices. The host's time must still count from the first
    /// slice. Returns none if the last search reached a limit.
    pub fn resume(&mut self, host: &mut dyn Host) -> Option<Report> {
        let (job, standing) = self.paused.take()?;
        Some(self.run(job, standing, host))
    }

    fn run(&mut self, job: Job, mut standing: Standing, host: &mut dyn Host) -> Report {
        self.thinker.think(&job, 0, &mut standing, host);
        let verdict = standing.answer();
        self.thinker.remember(&job, &verdict);
        let report = job.report(&verdict, host.elapsed());
        self.paused = (!standing.is_final).then_some((job, standing));
        report
    }

    /// Forgets earlier searches, so that the next one plays as a fresh searcher would.
    pub fn new_game(&mut self) {
        self.paused = None;
        self.settings.table.clear(0, 1);
        self.thinker.clear();
    }

    /// The position's worth to the side to move without any search, in centipawns.
    pub fn evaluate(&self, position: &Position) -> i32 {
        self.settings.evaluate(position)
    }

    /// Replaces the hash table by an empty one of this size.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), EngineError> {
        self.settings.replace_table(megabytes).map(|()| self.new_game())
    }

    /// Evaluates with the network in this file or, given none, with the embedded one.
    /// Returns a description of the network now in use.
    pub fn set_network(&mut self, path: Option<&Path>) -> Result<String, EngineError> {
        if self.settings.load_network(path)? {
            self.new_game();
        }
        Ok(self.settings.describe_network())
    }

    /// Sets how many best lines later searches find, from 1 to 256.
    pub fn set_multi_pv(&mut self, lines: usize) -> Result<(), EngineError> {
        self.settings.set_multi_pv(lines)
    }

    /// Sets the time that each answer is expected to lose on its way to the clock: 10 ms at first.
    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.settings.options.move_overhead = overhead;
    }

    /// Sets how well later searches play, by a [`Strength`] or a [`Level`](super::Level).
    pub fn set_strength(&mut self, strength: impl Into<Strength>) {
        self.settings.strength = strength.into();
    }

    /// Decides the errors of weakened play. A searcher has no randomness of its own, so give each
    /// game a new seed, or it errs as it did in the last.
    pub fn set_seed(&mut self, seed: u64) {
        self.settings.seed = seed;
    }

    /// Searches with these instructions instead of the best available. Only the speed changes.
    pub fn set_vector_level(&mut self, level: VectorLevel) -> Result<(), EngineError> {
        self.settings.set_vector_level(level)
    }

    /// Uses the Syzygy tables in these folders instead of any earlier ones. Only one searcher or
    /// engine in a process can have tables at a time.
    pub fn set_tablebases(
        &mut self,
        folders: &[std::path::PathBuf],
    ) -> Result<crate::TableSummary, EngineError> {
        self.new_game();
        self.settings.load_tablebases(folders)
    }
}
