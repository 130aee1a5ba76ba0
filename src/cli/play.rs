//! `backrank play`: a game in the browser.

use std::io::Write;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use crate::play::Server;

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 9600)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Where games and profiles are kept [default: backrank in your data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// The longest that the computer thinks about a move
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    move_time: u64,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let folder = args
        .data_dir
        .or_else(|| Some(choose_native_strategy().ok()?.data_dir().join("backrank")))
        .context("cannot find your data folder: name one with --data-dir")?;
    let server = Server::bind(args.port, &folder, Duration::from_millis(args.move_time))?;
    let address = format!("http://{}/", server.address());
    let folder = folder.display();
    writeln!(out, "Play at {address}\nGames are saved in {folder}. Press Ctrl+C to stop.")?;
    if !args.no_open {
        // A text browser blocks until it is closed, and needs the server meanwhile.
        thread::spawn(move || {
            if let Err(error) = webbrowser::open(&address) {
                eprintln!("Cannot open a browser ({error}). Open {address} yourself.");
            }
        });
    }
    server.run()
}
