//! Games of one network against itself, stored as shards.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use backrank::internals::Network;
use backrank::{Game, Position};
use bulletformat::ChessBoard;
use indicatif::ProgressBar;
use rand::prelude::*;

use super::openings;
use super::player::{Choice, Player};
use super::referee::{self, Referee};
use super::tables::{Tables, Truth};
use crate::data::record::{self, Transcript};
use crate::data::shard;
use crate::util;

/// Small enough to stay in the processor's cache.
const HASH_MEGABYTES: usize = 1;
/// The share of games that go on to the end; without them nothing teaches how to mate.
const PLAYED_OUT_SHARE: f64 = 0.2;
/// An opening that is this lopsided teaches little.
const OPENING_LIMIT: i32 = 700;
/// Positions taken at once from an ending that the tables hold. They cost no search.
const TABLE_POSITIONS: usize = 30;

/// How self-play makes positions.
#[derive(Clone, clap::Args)]
pub struct Recipe {
    /// Nodes after which a move starts no new iteration
    #[arg(long, default_value = "200")]
    pub nodes: NonZeroU64,
    /// Share of games that start from a random ending of 3 to 7 pieces
    #[arg(long, default_value_t = 0.2, value_parser = util::fraction)]
    pub endings: f32,
    /// Share of the other games that start with pieces missing
    #[arg(long, default_value_t = 0.15, value_parser = util::fraction)]
    pub uneven: f32,
    /// Share of moves after which a position from inside the search is scored and stored too
    #[arg(long, default_value_t = 0.15, value_parser = util::fraction)]
    pub inside: f32,
    /// Folders of Syzygy tables, which label and end the games that reach them
    #[arg(long, value_name = "FOLDER", num_args = 1..)]
    pub syzygy: Vec<PathBuf>,
}

pub struct SelfPlay<'a> {
    pub recipe: &'a Recipe,
    pub tables: Option<&'a Tables>,
    pub network: &'a Arc<Network>,
}

impl SelfPlay<'_> {
    /// Plays on every thread while `is_wanted`, and counts the stored positions on `bar`.
    pub fn fill_shards(
        &self,
        folder: &Path,
        seed: u64,
        threads: NonZeroUsize,
        bar: &ProgressBar,
        is_wanted: impl Fn() -> Result<bool> + Sync,
    ) -> Result<()> {
        util::on_threads(threads, || {
            let mut player = self.player()?;
            while is_wanted()? {
                let (name, nodes) = (self.network.name(), self.recipe.nodes.get());
                let mut writer = shard::Writer::create(folder, &name, nodes, seed)?;
                let mut rng = writer.rng();
                while !writer.is_full() && is_wanted()? {
                    let records = self.next_records(&mut player, &mut rng);
                    writer.append(&records)?;
                    bar.inc(records.len() as u64);
                }
            }
            Ok(())
        })
    }

    pub(super) fn player(&self) -> Result<Player> {
        Player::new(Arc::clone(self.network), HASH_MEGABYTES)
    }

    /// One game, or some positions from the tables.
    pub(super) fn next_records(&self, player: &mut Player, rng: &mut impl Rng) -> Vec<ChessBoard> {
        if !rng.random_bool(self.recipe.endings.into()) {
            let is_uneven = rng.random_bool(self.recipe.uneven.into());
            let game =
                if is_uneven { openings::uneven_opening(rng) } else { openings::opening(rng) };
            return self.play(player, game, OPENING_LIMIT, rng);
        }
        let material = openings::ending_material(rng);
        let start = openings::scatter(&material, rng);
        if self.probe(&start).is_none() {
            return self.play(player, Game::new(start), i32::MAX, rng);
        }
        let positions = (0..TABLE_POSITIONS).map(|_| openings::scatter(&material, rng));
        let label = |position: Position| {
            let Truth { score, result } = self.probe(&position).filter(|_| is_calm(&position))?;
            Some(record::standalone(&position, score, result))
        };
        positions.filter_map(label).collect()
    }

    /// Plays a game, unless its first score lies beyond `limit`, and returns its records.
    fn play(
        &self,
        player: &mut Player,
        mut game: Game,
        limit: i32,
        rng: &mut impl Rng,
    ) -> Vec<ChessBoard> {
        player.new_game();
        let plays_out = rng.random_bool(PLAYED_OUT_SHARE);
        let (mut transcript, mut scores, mut asides) =
            (Transcript::default(), Vec::new(), Vec::new());
        let result = loop {
            let verdict = Referee::SELF_PLAY.adjudicate(&scores).filter(|_| !plays_out);
            let by_tables = || self.probe(game.position()).map(|truth| truth.result);
            if let Some(result) = referee::result(&game).or_else(by_tables).or(verdict) {
                break result;
            }
            let Choice { mv, score, .. } = player.glance(&game, self.recipe.nodes.get());
            if scores.is_empty() && score.abs() > limit {
                return Vec::new();
            }
            transcript.note(&game, mv, score);
            if rng.random_bool(self.recipe.inside.into()) {
                asides.extend(self.look_inside(player, game.position(), rng));
            }
            scores.push(score);
            game.play(mv).expect("the search gives legal moves");
        };
        [transcript.finish(result), asides].concat()
    }

    /// Follows random moves that the search tried, as far as it went, and scores where they lead.
    fn look_inside(
        &self,
        player: &mut Player,
        root: &Position,
        rng: &mut impl Rng,
    ) -> Option<ChessBoard> {
        const MAX_PLIES: usize = 6;
        let line = std::iter::successors(Some(*root), |position| {
            let children =
                position.legal_moves().into_iter().filter_map(|mv| position.play(mv).ok());
            children.filter(|child| player.has_visited(child)).choose(rng)
        });
        let game = Game::new(line.skip(1).take(MAX_PLIES).filter(|leaf| !leaf.is_check()).last()?);
        if game.outcome().is_some() {
            return None;
        }
        let Choice { mv, score, .. } = player.glance(&game, self.recipe.nodes.get());
        record::is_worth_learning(game.position(), mv, score)
            .then(|| record::standalone(game.position(), score, 0.5))
    }

    fn probe(&self, position: &Position) -> Option<Truth> {
        self.tables?.probe(position)
    }
}

/// Whether the side to move is out of check and has nothing to capture or promote.
fn is_calm(position: &Position) -> bool {
    let is_noisy = |&mv: &_| backrank::internals::is_noisy(position, mv);
    !position.is_check() && !position.legal_moves().iter().any(is_noisy)
}
