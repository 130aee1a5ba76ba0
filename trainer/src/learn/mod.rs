//! Unattended learning: generations of self-play, a fit and a match.

mod folder;
mod journal;
mod timetable;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use folder::Folder;
use indicatif::HumanDuration;
use journal::{Generation, Journal, Phase};
use timetable::Timetable;

use crate::data::dataset::{self, Sample, Split};
use crate::data::odds;
use crate::data::shard::{self, Shard};
use crate::fit::course::{self, Course, Method};
use crate::fit::emphasis::Emphasis;
use crate::fit::learner::Learner;
use crate::fit::model::Model;
use crate::games::duel::{Control, Duel};
use crate::games::pairs::{Pairs, Sprt};
use crate::games::selfplay::{Recipe, SelfPlay};
use crate::games::survey;
use crate::games::tables::Tables;
use crate::{progress, util};

/// How often in a generation its state is saved, which bounds what a kill loses.
const SAVES_PER_GENERATION: u32 = 200;
/// One shard in this many is held out, up to the limit.
const SHARDS_PER_HELD_OUT: usize = 8;
const MAX_HELD_OUT: usize = 4;
/// A pool smaller than this is fitted at a rate that is lower in proportion, so that it cannot
/// displace what the network learnt from far more.
const AMPLE_POSITIONS: f32 = 50e6;
const SPRT: Sprt = Sprt { elo0: 0.0, elo1: 10.0 };

pub struct Settings {
    /// Folders of shards beside the run's own.
    pub pool: Vec<PathBuf>,
    pub generation: Duration,
    pub recipe: Recipe,
    pub epochs: NonZeroUsize,
    pub method: Method,
    pub control: Control,
    pub threads: NonZeroUsize,
    pub seed: u64,
}

/// Goes on with the run in this folder, for ever or for so long.
pub fn run(root: &Path, settings: &Settings, time: Option<Duration>) -> Result<()> {
    let (start, tables) = (Instant::now(), Tables::load(&settings.recipe.syzygy)?);
    // A mistyped folder should show now, and not after the first self-play.
    shard::find(&settings.pool)?;
    let usual = survey::usual_positions()?;
    let (folder, mut journal) = Folder::open(root, &usual)?;
    loop {
        let left = time.map(|time| time.saturating_sub(start.elapsed()));
        let timetable = Timetable::new(settings.generation, journal.spent, left);
        let round = Round::new(&folder, settings, timetable, journal);
        journal = round.complete(tables.as_ref(), &usual)?;
        folder.publish(&journal)?;
        print!("{}", journal.log().last().unwrap_or_default());
        if timetable.is_last {
            println!("the best network is {}", folder.best().display());
            return Ok(());
        }
    }
}

/// The work on one generation.
struct Round<'a> {
    folder: &'a Folder,
    settings: &'a Settings,
    timetable: Timetable,
    /// As it was when this work began.
    journal: Journal,
    began: Instant,
    last_save: Mutex<Instant>,
}

impl<'a> Round<'a> {
    fn new(
        folder: &'a Folder,
        settings: &'a Settings,
        timetable: Timetable,
        journal: Journal,
    ) -> Round<'a> {
        let began = Instant::now();
        Round { folder, settings, timetable, journal, began, last_save: Mutex::new(began) }
    }

    /// Does the phases that are left, and returns the journal with this generation in it.
    fn complete(self, tables: Option<&Tables>, usual: &[Sample]) -> Result<Journal> {
        let mut phase = self.journal.phase.clone();
        let generation = loop {
            phase = match phase {
                Phase::Playing => self.play(tables).map(|()| Phase::Fitting(0.0))?,
                Phase::Fitting(done) => {
                    let fit = || self.fit(done, usual);
                    Phase::Matching(course::on_pool(self.settings.threads, fit)?)
                }
                Phase::Matching(candidate) => break self.challenge(candidate)?,
            };
            self.save(phase.clone())?;
        };
        let mut journal = self.journal;
        journal.finish(generation);
        self.folder.save_journal(&journal)?;
        Ok(journal)
    }

    fn play(&self, tables: Option<&Tables>) -> Result<()> {
        let Settings { recipe, threads, seed, .. } = self.settings;
        // Emphasis would pass into the scores, and so grow with every generation.
        let network = &self.folder.plain_network(self.journal.best())?;
        let self_play = SelfPlay { recipe, tables, network };
        let (folder, end) = (&self.folder.shards(), self.timetable.end_of_play());
        self.announce(&format!("self-play by {}", network.name()));
        let bar = progress::counter("new positions");
        self_play.fill_shards(folder, *seed, *threads, &bar, || {
            bar.set_message(format!("{} left", HumanDuration(end.saturating_sub(self.spent()))));
            self.now_and_then(|| self.save(Phase::Playing))?;
            Ok(self.spent() < end)
        })?;
        // A fit needs one shard to train on and one to hold out.
        while self.pool()?.len() < 2 {
            let stored = bar.position();
            let is_wanted = || Ok(bar.position() == stored);
            self_play.fill_shards(folder, *seed, NonZeroUsize::MIN, &bar, is_wanted)?;
        }
        Ok(())
    }

    fn fit(&self, done: f64, usual: &[Sample]) -> Result<Generation> {
        let (number, pool) = (self.journal.current(), self.pool()?);
        let (positions, mut method) = (shard::positions(&pool), self.settings.method);
        self.announce(&format!("fitting on {positions} positions"));
        method.rate *= (positions as f32 / AMPLE_POSITIONS).min(1.0);
        let held_out = (pool.len() / SHARDS_PER_HELD_OUT).clamp(1, MAX_HELD_OUT);
        let Split { training, validation } = dataset::split(pool, held_out, 0)?;

        let start = self.folder.model(if done > 0.0 { number } else { self.journal.best() })?;
        let mut learner = Learner::new(&start, method.decay);
        let course = Course {
            shards: &training,
            method,
            epochs: self.settings.epochs,
            time: self.timetable.fit(),
        };
        let mut rng = util::numbered_rng(self.settings.seed ^ done.to_bits(), number as u64);
        course.run(&mut learner, done, &mut rng, |learner, progress| {
            self.now_and_then(|| {
                self.folder.save_model(number, &learner.model())?;
                self.save(Phase::Fitting(progress.done))
            })
        })?;
        let (best, model) = (self.journal.best(), learner.model());
        let scale = self.folder.network(best)?.scale();
        let network = Model { scale, ..Emphasis::SHIPPED.apply(&model, usual) }.quantise()?;
        self.folder.save_model(number, &model)?;
        self.folder.save_network(number, &network)?;

        let validation = dataset::load(&validation, method.labelling)?;
        let loss = |generation| -> Result<f64> {
            let plain = Model::from_network(&*self.folder.plain_network(generation)?);
            Ok(Learner::idle(&plain).validate(&validation).on_targets)
        };
        let (validation_loss, loss_before) = (loss(number)?, loss(best)?);
        let (network, pairs) = (network.name(), Pairs::default());
        Ok(Generation {
            network,
            positions,
            validation_loss,
            loss_before,
            pairs,
            is_promoted: false,
        })
    }

    /// Plays the candidate against the best network, unless it fits worse than that does.
    fn challenge(&self, mut candidate: Generation) -> Result<Generation> {
        if candidate.validation_loss >= candidate.loss_before {
            return Ok(candidate);
        }
        let number = self.journal.current();
        let (network, best) =
            (self.folder.network(number)?, self.folder.network(self.journal.best())?);
        self.announce(&format!("{} plays {}", network.name(), best.name()));
        let (Settings { control, threads, seed, .. }, games) =
            (self.settings, self.folder.match_games(number));
        // Another seed than self-play's keeps the openings apart from those that were learnt.
        let seed = !seed.wrapping_add(number as u64);
        let duel =
            Duel { networks: [&network, &best], control: *control, folder: Some(&games), seed };
        let bar = progress::counter("pairs");
        candidate.pairs = duel.run(*threads, candidate.pairs, |pairs| {
            bar.set_position(pairs.count());
            bar.set_message(pairs.to_string());
            self.now_and_then(|| {
                self.save(Phase::Matching(Generation { pairs, ..candidate.clone() }))
            })?;
            Ok(SPRT.verdict(pairs).is_none() && self.spent() < self.timetable.length)
        })?;
        candidate.is_promoted = candidate.pairs.is_clear_win();
        if candidate.is_promoted
            && let Some(scaled) = odds::rescale(&network, &shard::find(&[games])?)?
        {
            self.folder.save_network(number, &scaled)?;
        }
        Ok(candidate)
    }

    fn pool(&self) -> Result<Vec<Shard>> {
        shard::find(&[&[self.folder.shards()], &self.settings.pool[..]].concat())
    }

    fn announce(&self, work: &str) {
        println!("generation {}: {work}", self.journal.current());
    }

    fn spent(&self) -> Duration {
        self.journal.spent + self.began.elapsed()
    }

    fn save(&self, phase: Phase) -> Result<()> {
        let mut journal = self.journal.clone();
        (journal.phase, journal.spent) = (phase, self.spent());
        self.folder.save_journal(&journal)
    }

    fn now_and_then(&self, save: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut last_save = util::lock(&self.last_save);
        if last_save.elapsed()
            >= (self.timetable.length / SAVES_PER_GENERATION).min(Duration::from_mins(1))
        {
            save()?;
            *last_save = Instant::now();
        }
        Ok(())
    }
}
