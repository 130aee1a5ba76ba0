//! What a caller asks of one search.

use std::time::Duration;

use crate::chess::Move;

/// When a search ends and which moves it considers. The first limit reached ends it; with none,
/// it runs until it is stopped or can go no deeper.
///
/// ```
/// use std::time::Duration;
///
/// let mut limits = backrank::Limits::move_time(Duration::from_secs(1));
/// limits.depth = Some(20);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Plies to search; no search goes beyond 200.
    pub depth: Option<u32>,
    /// Positions to visit.
    pub nodes: Option<u64>,
    /// Positions after which no new iteration starts.
    pub soft_nodes: Option<u64>,
    /// Asks for the shortest mate within this many moves. The search ends once it has proved one,
    /// for either side, or that the side to move has none.
    pub mate: Option<u32>,
    /// A deadline for the answer.
    pub move_time: Option<Duration>,
    /// What the side to move has on its clock.
    pub time_left: Option<Duration>,
    /// What it gains after each move.
    pub increment: Duration,
    /// Moves until its clock is filled again.
    pub moves_to_go: Option<u32>,
    /// Whether the search runs on the opponent's time, so that time limits wait for a ponder hit.
    pub ponder: bool,
    /// The only moves to consider. If none of them is legal, all moves are.
    pub search_moves: Vec<Move>,
}

impl Limits {
    /// Searches this many plies deep.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// Searches this many positions.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// Answers within this time.
    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }

    /// Plans the move's time from the mover's clock.
    pub fn clock(time_left: Duration, increment: Duration) -> Limits {
        Limits { time_left: Some(time_left), increment, ..Limits::default() }
    }
}
