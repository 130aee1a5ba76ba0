//! The arguments of `go`.

use std::time::Duration;

use crate::chess::Position;
use crate::search::Limits;

const FLAGS: [&str; 3] = ["infinite", "ponder", "searchmoves"];
const NUMBERS: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate"];

/// A `go` as it was written; what it means depends on the position.
#[derive(Default)]
pub(super) struct Go {
    /// The limits that are the same for either side to move.
    pub limits: Limits,
    pub clocks: [Option<Duration>; 2],
    pub increments: [Duration; 2],
    pub infinite: bool,
    pub search_moves: Vec<String>,
    /// What could not be read. The rest still counts.
    pub errors: Vec<String>,
}

impl Go {
    pub fn parse(words: &[&str]) -> Go {
        let is_keyword = |word: &str| FLAGS.contains(&word) || NUMBERS.contains(&word);
        let mut go = Go::default();
        for clause in words.chunk_by(|_, next| !is_keyword(next)) {
            let is_understood = match *clause {
                ["infinite"] => {
                    go.infinite = true;
                    true
                }
                ["ponder"] => {
                    go.limits.ponder = true;
                    true
                }
                ["searchmoves", ref moves @ ..] => {
                    go.search_moves.extend(moves.iter().map(|&text| text.to_owned()));
                    true
                }
                [name, value, ref extra @ ..] => go.set(name, value) && extra.is_empty(),
                _ => false,
            };
            if !is_understood {
                go.errors.push(format!("go: cannot read '{}'", clause.join(" ")));
            }
        }
        go
    }

    fn set(&mut self, name: &str, value: &str) -> bool {
        let Some(number) = value.parse::<f64>().ok().filter(|number| number.is_finite()) else {
            return false;
        };
        // These casts saturate, so an overdrawn clock reads as an empty one.
        let (time, count) = (Duration::from_millis(number as u64), Some(number as u32));
        match name {
            "wtime" => self.clocks[0] = Some(time),
            "btime" => self.clocks[1] = Some(time),
            "winc" => self.increments[0] = time,
            "binc" => self.increments[1] = time,
            "movestogo" => self.limits.moves_to_go = count.filter(|&moves| moves > 0),
            "movetime" => self.limits.move_time = Some(time),
            "depth" => self.limits.depth = count,
            "nodes" => self.limits.nodes = Some(number as u64),
            "mate" => self.limits.mate = count,
            _ => return false,
        }
        true
    }

    pub fn has_limit(&self) -> bool {
        let Limits { depth, nodes, mate, move_time, .. } = self.limits;
        let times = [move_time, self.clocks[0], self.clocks[1]];
        depth.or(mate).is_some() || nodes.is_some() || times.iter().any(Option::is_some)
    }

    /// The limits in this position. Moves that cannot be played there join the errors.
    pub fn resolve(&mut self, position: &Position) -> Limits {
        let mut limits = self.limits.clone();
        let (us, them) = (position.turn() as usize, !position.turn() as usize);
        // Given only the opponent's clock, keeping to it is better than never answering.
        limits.time_left = self.clocks[us].or(self.clocks[them]).filter(|_| !self.infinite);
        limits.increment = self.increments[us];
        // Some clients write an empty list as the null move.
        for text in self.search_moves.iter().filter(|&text| text != "0000") {
            match position.parse_uci(text) {
                Ok(mv) => limits.search_moves.push(mv),
                Err(error) => self.errors.push(format!("searchmoves: {error}")),
            }
        }
        limits
    }
}
