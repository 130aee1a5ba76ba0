//! Traps made by rule, because a bug often spares one colour, one wing or most files.

use backrank::{Color, Piece, Position, Role, Setup, Square};

use crate::cli::perft::against::query::castling_rights;
use crate::cli::perft::line::Start;

/// The position with the colours swapped and, if nobody may castle, with the wings swapped.
pub fn mirror_images(start: &Start) -> Vec<Start> {
    let may_castle = castling_rights(&start.position).next().is_some();
    let flips = &[(true, false), (false, true), (true, true)][..if may_castle { 1 } else { 3 }];
    flips.iter().filter_map(|&(colors, wings)| mirrored(start, colors, wings)).collect()
}

fn mirrored(start: &Start, swaps_colors: bool, swaps_wings: bool) -> Option<Start> {
    let flip = |line: u8, is_flipped: bool| if is_flipped { 7 - line } else { line };
    let image = |square: Square| {
        Square::new(flip(square.file(), swaps_wings), flip(square.rank(), swaps_colors))
    };
    let side = |color: Color| if swaps_colors { !color } else { color };
    let (position, mut setup) = (&start.position, Setup::empty());
    for square in Square::all() {
        if let Some(piece) = position.piece_at(square) {
            setup.put(image(square)?, Piece { color: side(piece.color), ..piece });
        }
    }
    for (.., rook) in castling_rights(position) {
        setup.set_castling(image(rook)?, true);
    }
    setup.set_turn(side(position.turn()));
    setup.set_counters(position.halfmove_clock(), position.fullmove_number());
    Some(Start::new(setup.finish().ok()?, start.skipped.and_then(image)))
}

/// King and rook behind their pawns, on each pair of files that Chess960 allows, for each colour.
pub fn every_castling() -> Vec<Start> {
    let files = (1..7).flat_map(|king| (0..8).map(move |rook| (king, rook)));
    let starts = files.filter(|(king, rook)| king != rook).filter_map(castling_on);
    starts.flat_map(|start| mirror_images(&start).into_iter().chain([start])).collect()
}

fn castling_on((king, rook): (u8, u8)) -> Option<Start> {
    let mut setup = Setup::from(Position::default());
    for (color, rank) in [(Color::White, 0), (Color::Black, 7)] {
        for file in 0..8 {
            setup.remove(Square::new(file, rank)?);
        }
        let rook = Square::new(rook, rank)?;
        setup.put(Square::new(king, rank)?, Piece { color, role: Role::King });
        setup.put(rook, Piece { color, role: Role::Rook }).set_castling(rook, true);
    }
    setup.finish().ok().map(Start::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_image_keeps_rights_and_a_useless_en_passant_square() {
        let images = |fen: &str| -> Vec<String> {
            mirror_images(&fen.parse().unwrap()).iter().map(|image| image.fen(true)).collect()
        };
        assert_eq!(images("7k/8/8/8/8/8/8/qR2K3 w B -"), ["Qr2k3/8/8/8/8/8/8/7K b b - 0 1"]);
        assert_eq!(images("8/8/8/K2pP2r/8/8/8/4k3 w - d6")[2], "3K4/8/8/8/R2pP2k/8/8/8 b - e3 0 1");
    }

    #[test]
    fn each_of_the_42_castlings_can_be_played_by_both_colours() {
        let moves = every_castling().into_iter().flat_map(|start| start.position.legal_moves());
        let castlings: std::collections::HashSet<_> = moves.filter(|mv| mv.is_castling()).collect();
        assert_eq!(castlings.len(), 2 * 42);
    }
}
