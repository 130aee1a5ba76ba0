//! Paired games between two players: each opening once with either colour.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use backrank::internals::Network;
use backrank::{Game, Limits};
use bulletformat::ChessBoard;
use rand::Rng;

use super::openings;
use super::pairs::Pairs;
use super::player::{Choice, Player};
use super::referee::{self, Referee};
use crate::data::record::Transcript;
use crate::data::shard;
use crate::util;

pub const HASH_MEGABYTES: usize = 4;
/// The clock, in increments.
const INCREMENTS: u32 = 100;
/// An opening is level if a search of this many nodes scores it within the limit.
const LEVEL_NODES: u64 = 1000;
const LEVEL_LIMIT: i32 = 150;

/// How long each side may think.
#[derive(Clone, Copy)]
pub enum Control {
    Nodes(u64),
    /// Every move adds a hundredth.
    Clock(Duration),
}

impl Control {
    pub fn clock(milliseconds: NonZeroU64) -> Control {
        Control::Clock(Duration::from_millis(milliseconds.get()))
    }
}

/// The flags that choose a [`Control`].
#[derive(Clone, Copy, clap::Args)]
pub struct Thinking {
    /// Each side's clock in milliseconds; every move adds a hundredth of it
    #[arg(long, default_value = "1000")]
    time: NonZeroU64,
    /// Nodes a move, instead of a clock
    #[arg(long, conflicts_with = "time")]
    nodes: Option<NonZeroU64>,
}

impl Thinking {
    pub fn control(self) -> Control {
        self.nodes.map_or(Control::clock(self.time), |nodes| Control::Nodes(nodes.get()))
    }
}

/// A match between two networks.
pub struct Duel<'a> {
    pub networks: [&'a Arc<Network>; 2],
    pub control: Control,
    /// Where to store the first network's positions, if anywhere.
    pub folder: Option<&'a Path>,
    pub seed: u64,
}

impl Duel<'_> {
    /// Adds to `pairs` while `goes_on` says so. That is asked first, and again after each pair.
    /// Pairs that are being played when it says no are left out.
    pub fn run(
        &self,
        threads: NonZeroUsize,
        pairs: Pairs,
        mut goes_on: impl FnMut(Pairs) -> Result<bool> + Send,
    ) -> Result<Pairs> {
        if !goes_on(pairs)? {
            return Ok(pairs);
        }
        let (standing, streams) = (Mutex::new((pairs, Some(goes_on))), Mutex::new(0..));
        util::on_threads(threads, || {
            let player = |side: usize| Player::new(Arc::clone(self.networks[side]), HASH_MEGABYTES);
            let (mut first, mut second) = (player(0)?, player(1)?);
            let mut writer = self.folder.map(|folder| self.writer(folder)).transpose()?;
            let stream = || util::numbered_rng(self.seed, util::lock(&streams).next().unwrap_or(0));
            let mut rng = writer.as_ref().map_or_else(stream, shard::Writer::rng);
            loop {
                let (points, records) =
                    play_pair([&mut first, &mut second], self.control, &mut rng);
                writer.as_mut().map(|writer| writer.append(&records)).transpose()?;
                let (pairs, judge) = &mut *util::lock(&standing);
                let Some(mut goes_on) = judge.take() else { return Ok(()) };
                pairs.add(points);
                if !goes_on(*pairs)? {
                    return Ok(());
                }
                *judge = Some(goes_on);
            }
        })?;
        Ok(util::lock(&standing).0)
    }

    fn writer(&self, folder: &Path) -> Result<shard::Writer> {
        let nodes = if let Control::Nodes(nodes) = self.control { nodes } else { 0 };
        shard::Writer::create(folder, &self.networks[0].name(), nodes, self.seed)
    }
}

/// The first player's points from both sides of a level opening, and its positions.
pub fn play_pair(
    [first, second]: [&mut Player; 2],
    control: Control,
    rng: &mut impl Rng,
) -> (f32, Vec<ChessBoard>) {
    let opening = level_opening(second, rng);
    let (as_white, [white, _]) = play([first, second], opening.clone(), control);
    let (as_black, [_, black]) = play([second, first], opening, control);
    (as_white + 1.0 - as_black, [white.finish(as_white), black.finish(as_black)].concat())
}

fn level_opening(judge: &mut Player, rng: &mut impl Rng) -> Game {
    judge.new_game();
    loop {
        let game = openings::opening(rng);
        if game.outcome().is_none() && judge.glance(&game, LEVEL_NODES).score.abs() <= LEVEL_LIMIT {
            return game;
        }
    }
}

/// White's points, and what each side saw. A clock that runs out stays at zero.
fn play(mut players: [&mut Player; 2], mut game: Game, control: Control) -> (f32, [Transcript; 2]) {
    players.iter_mut().for_each(|player| player.new_game());
    let start = if let Control::Clock(time) = control { time } else { Duration::ZERO };
    let (mut clocks, increment) = ([start; 2], start / INCREMENTS);
    let (mut transcripts, mut scores) = (<[Transcript; 2]>::default(), Vec::new());
    loop {
        if let Some(result) = referee::result(&game).or(Referee::MATCH.adjudicate(&scores)) {
            return (result, transcripts);
        }
        let side = game.position().turn() as usize;
        let limits = match control {
            Control::Nodes(nodes) => Limits::nodes(nodes),
            Control::Clock(_) => Limits::clock(clocks[side], increment),
        };
        let Choice { mv, score, time } = players[side].think(&game, limits);
        clocks[side] = clocks[side].saturating_sub(time) + increment;
        transcripts[side].note(&game, mv, score);
        scores.push(score);
        game.play(mv).expect("the search gives legal moves");
    }
}
