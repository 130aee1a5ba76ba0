//! Labels from Syzygy tablebases.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use backrank::internals::{self, Proof, Tablebase};
use backrank::{Color, Position, Square};

use super::referee;

/// A win's score. It grows with the lead, so that the search wants to promote and to capture, and
/// shrinks with the plies until it can, so that the search finds the way there.
const WIN: i32 = 900;
const WIN_PER_POINT: i32 = 90;
const MAX_LEAD: i32 = 9;
const WIN_PER_PLY: i32 = 5;

pub struct Tables(Tablebase);

/// The truth about a position, for White.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Truth {
    pub score: i32,
    pub result: f32,
}

impl Tables {
    /// The tables in these folders, if any are named.
    pub fn load(folders: &[PathBuf]) -> Result<Option<Tables>> {
        if folders.is_empty() {
            return Ok(None);
        }
        let (tablebase, found) = Tablebase::load(folders)?;
        ensure!(found.problems.is_empty(), "--syzygy: {}", found.problems.join("; "));
        ensure!(
            found.wdl_tables > 0 && found.dtz_tables > 0,
            "--syzygy needs .rtbw and .rtbz files"
        );
        Ok(Some(Tables(tablebase)))
    }

    pub fn probe(&self, position: &Position) -> Option<Truth> {
        let (winner, plies) = match self.0.probe_distance(position)? {
            (Proof::Win, plies) => (position.turn(), plies),
            (Proof::Loss, plies) => (!position.turn(), plies),
            _ => return Some(Truth { score: 0, result: 0.5 }),
        };
        let pieces = Square::all().filter_map(|square| position.piece_at(square));
        let for_winner = |color: Color| if color == winner { 1 } else { -1 };
        let lead: i32 = pieces
            .map(|piece| for_winner(piece.color) * internals::points(piece.role) as i32)
            .sum();
        let score = WIN + WIN_PER_POINT * lead.clamp(0, MAX_LEAD) - WIN_PER_PLY * plies as i32;
        Some(Truth { score: for_winner(Color::White) * score, result: referee::win_for(winner) })
    }
}

#[cfg(all(test, feature = "syzygy"))]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs SYZYGY_PATH"]
    fn syzygy_labels_know_draws_and_prefer_the_larger_lead_and_the_nearer_mate() {
        let tables =
            Tables::load(&[std::env::var_os("SYZYGY_PATH").unwrap().into()]).unwrap().unwrap();
        let truth = |fen: &str| tables.probe(&fen.parse().unwrap());
        assert_eq!(truth("8/8/4k3/8/8/2N1N3/3K4/8 w"), Some(Truth { score: 0, result: 0.5 }));
        assert_eq!(truth("K7/8/1k6/8/8/8/8/7r b"), Some(Truth { score: -1345, result: 0.0 }));
        let [queen, rook] =
            ["Q", "R"].map(|piece| truth(&format!("8/8/8/4k3/8/8/8/K{piece}6 b")).unwrap());
        assert!(queen.score > 1345 && (1..1345).contains(&rook.score) && rook.result == 1.0);
        assert_eq!(tables.probe(&Position::default()), None);
    }
}
