//! The command line.

mod datagen;
mod duel;
mod emphasise;
mod import;
mod inspect;
mod learn;
mod scale;
mod train;
#[cfg(feature = "tune")]
mod trial;
#[cfg(feature = "tune")]
mod tune;

use anyhow::Result;

#[derive(clap::Parser)]
#[command(about, version)]
pub enum Command {
    /// Improve the network unattended: play, fit, match and promote, over and over
    Learn(learn::Args),
    /// Play games against itself and store their positions
    Datagen(datagen::Args),
    /// Store the positions of games that were played elsewhere
    Import(import::Args),
    /// Fit a network to stored positions
    Train(train::Args),
    /// Give freedom and threats more weight than a fit does
    Emphasise(emphasise::Args),
    /// Play two networks against each other
    Match(duel::Args),
    /// Fit a network's score scale to its stored games
    Scale(scale::Args),
    /// Summarise stored positions, and measure a network on them
    Inspect(inspect::Args),
    /// Measure changes to the search's parameters, several in the same games
    #[cfg(feature = "tune")]
    Try(trial::Args),
    /// Tune the search's parameters by SPSA
    #[cfg(feature = "tune")]
    Tune(tune::Args),
}

impl Command {
    pub fn run(&self) -> Result<()> {
        match self {
            Command::Learn(args) => learn::run(args),
            Command::Datagen(args) => datagen::run(args),
            Command::Import(args) => import::run(args),
            Command::Train(args) => train::run(args),
            Command::Emphasise(args) => emphasise::run(args),
            Command::Match(args) => duel::run(args),
            Command::Scale(args) => scale::run(args),
            Command::Inspect(args) => inspect::run(args),
            #[cfg(feature = "tune")]
            Command::Try(args) => trial::run(args),
            #[cfg(feature = "tune")]
            Command::Tune(args) => tune::run(args),
        }
    }
}
