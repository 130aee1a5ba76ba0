//! Makes backrank's network: self-play, training and matches. Also tunes its search.

mod commands;
mod data;
mod fit;
mod games;
mod learn;
mod progress;
mod util;

use clap::Parser;

fn main() -> anyhow::Result<()> {
    commands::Command::parse().run()
}
