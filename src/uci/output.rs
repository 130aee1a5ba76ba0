//! The text of what the engine says.

use std::fmt::Write;

use crate::notation::CastlingStyle;
use crate::search::{Bound, Pulse, Report, Score, Wdl};

/// Messages quote their input, which may be a megabyte long.
const MAX_MESSAGE_CHARS: usize = 400;

pub(super) const HELP: &str = "\
backrank is a Chess960 engine that speaks UCI. Load it into a chess GUI, or type:
  uci                                list the options
  setoption name NAME [value VALUE]  set one
  position START [moves MOVE...]     START: startpos, fen FEN, frc N or dfrc WHITE BLACK
  go [LIMIT...]                      search; LIMIT: depth N, nodes N, movetime MS, mate N,
                                     wtime MS, btime MS, winc MS, binc MS, movestogo N,
                                     infinite, ponder or searchmoves MOVE...
  go perft N                         count the move sequences of N plies
  stop                               end the search or count
  d                                  show the board and its FEN
  eval                               show the static evaluation
  ucinewgame, isready, ponderhit, debug on|off, quit
Run 'backrank --help' for the other commands.";

/// A message as one `info string` line of bounded length.
pub(super) fn message(text: &str) -> String {
    let text = text.replace(char::is_control, "?");
    let length = text.chars().count();
    if length <= MAX_MESSAGE_CHARS {
        return format!("info string {text}");
    }
    // The cause may stand before the quotation or after it, so the middle goes.
    let head: String = text.chars().take(MAX_MESSAGE_CHARS / 2).collect();
    let tail: String = text.chars().skip(length - MAX_MESSAGE_CHARS / 2).collect();
    format!("info string {head}...{tail}")
}

/// One `info` line for each variation.
pub(super) fn info(report: &Report, style: CastlingStyle, show_wdl: bool) -> String {
    let Report { depth, selective_depth, nodes, hash_permille, tablebase_hits, .. } = report;
    let (nps, time) = (report.nodes_per_second(), report.time.as_millis());
    let lines = report.variations.iter().zip(1..).map(|(variation, rank)| {
        let score = match variation.score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::Mate(moves) => format!("mate {moves}"),
        };
        let bound = match variation.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        let Wdl { wins, draws, losses } = variation.wdl;
        let wdl = if show_wdl { format!(" wdl {wins} {draws} {losses}") } else { String::new() };
        let mut line = format!(
            "info depth {depth} seldepth {selective_depth} multipv {rank} score {score}{bound}{wdl} \
             nodes {nodes} nps {nps} hashfull {hash_permille} tbhits {tablebase_hits} time {time}"
        );
        for (index, mv) in variation.moves.iter().enumerate() {
            let _ = write!(line, "{} {}", if index == 0 { " pv" } else { "" }, mv.uci(style));
        }
        line
    });
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn pulse(pulse: &Pulse, style: CastlingStyle) -> String {
    let Pulse { depth, nodes, hash_permille, tablebase_hits, .. } = pulse;
    let (nps, time) = (pulse.nodes_per_second(), pulse.time.as_millis());
    let current = pulse
        .current_move
        .map(|(mv, number)| format!(" currmove {} currmovenumber {number}", mv.uci(style)));
    format!(
        "info depth {depth}{} nodes {nodes} nps {nps} hashfull {hash_permille} tbhits {tablebase_hits} time {time}",
        current.unwrap_or_default()
    )
}

pub(super) const NO_MOVE: &str = "bestmove 0000";

pub(super) fn best_move(report: &Report, style: CastlingStyle) -> String {
    match (report.best_move(), report.ponder_move()) {
        (None, _) => NO_MOVE.to_owned(),
        (Some(best), None) => format!("bestmove {}", best.uci(style)),
        (Some(best), Some(reply)) => {
            format!("bestmove {} ponder {}", best.uci(style), reply.uci(style))
        }
    }
}

/// The table that OpenBench's SPSA takes: name, type, value, min, max, final step and rate.
#[cfg(feature = "tune")]
pub(super) fn spsa_table() -> String {
    const STEPS_PER_RANGE: f64 = 20.0;
    const LEARNING_RATE: f64 = 0.002;
    let rows = crate::search::params::Params::TUNABLES.iter().map(|tunable| {
        let (name, default, min, max) = (tunable.name, tunable.default, tunable.min, tunable.max);
        let step = (f64::from(max - min) / STEPS_PER_RANGE).max(0.5);
        format!("{name}, int, {default}, {min}, {max}, {step}, {LEARNING_RATE}")
    });
    rows.collect::<Vec<_>>().join("\n")
}

/// The end of a count, in the layout that perft tools expect.
pub(super) fn perft_total(leaves: u64) -> String {
    format!("\nNodes searched: {leaves}\n")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::chess::Position;

    #[test]
    fn a_pulse_tells_nodes_speed_and_the_current_move() {
        let current_move = Position::default().parse_move("e4").ok().zip(Some(3));
        let time = Duration::from_secs(2);
        let news = Pulse {
            depth: 21,
            current_move,
            nodes: 5000,
            tablebase_hits: 0,
            hash_permille: 7,
            time,
        };
        assert_eq!(
            pulse(&news, CastlingStyle::Classical),
            "info depth 21 currmove e2e4 currmovenumber 3 nodes 5000 nps 2500 hashfull 7 tbhits 0 time 2000"
        );
    }
}
