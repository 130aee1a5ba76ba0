//! Makes backrank's network: self-play, training and a look at the results.

mod datagen;
mod progress;
mod selfplay;
mod shard;

use clap::Parser;

#[derive(Parser)]
#[command(about, version)]
enum Command {
    /// Play games against itself and store their positions
    Datagen(datagen::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Datagen(args) => datagen::run(&args),
    }
}
