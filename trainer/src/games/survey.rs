//! A few quick games, which show what is usual on the board.

use std::num::NonZeroU64;

use anyhow::Result;
use backrank::internals::Network;

use super::selfplay::{Recipe, SelfPlay};
use crate::data::dataset::{self, Labelling, Sample};
use crate::util;

const GAMES: usize = 100;
const NODES: NonZeroU64 = NonZeroU64::new(30).unwrap();
const OWN_SCORES: Labelling = Labelling { result_weight: 0.0, lookahead: 0.0 };

/// The same on every call, so that what was done around their mean can be undone.
pub fn usual_positions() -> Result<Vec<Sample>> {
    let recipe = Recipe { nodes: NODES, endings: 0.0, uneven: 0.0, inside: 0.0, syzygy: vec![] };
    let self_play = SelfPlay { recipe: &recipe, tables: None, network: &Network::embedded() };
    let (mut player, mut rng) = (self_play.player()?, util::numbered_rng(0, 0));
    let games: Vec<_> = (0..GAMES).map(|_| self_play.next_records(&mut player, &mut rng)).collect();
    Ok(games.iter().flat_map(|game| dataset::label(game, OWN_SCORES)).collect())
}
