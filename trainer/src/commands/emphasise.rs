//! The `emphasise` command: weighing freedom and threats for play.

use std::path::PathBuf;

use anyhow::Result;

use crate::fit::emphasis::Emphasis;
use crate::fit::model::Model;
use crate::games::survey;
use crate::util;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the network
    output: PathBuf,
    /// The network to start from
    #[arg(long, value_name = "FILE", default_value = util::EMBEDDED)]
    from: PathBuf,
    /// Divide by the factors, which gives back the plain network
    #[arg(long)]
    undo: bool,
    #[command(flatten)]
    emphasis: Emphasis,
}

pub fn run(args: &Args) -> Result<()> {
    let model = Model::from_network(&*util::load_network(&args.from)?);
    let emphasis = if args.undo { args.emphasis.inverse() } else { args.emphasis };
    let network = emphasis.apply(&model, &survey::usual_positions()?).quantise()?;
    util::deliver_network(&network, &args.output)
}
