//! Endings that a few exact rules judge better than the network does.

mod draws;
mod wins;

use crate::chess::{Bitboard, Board, Color, Position, Role, Square};

/// With more than this on both sides, no rule applies.
const MAX_DEFENDERS: u32 = 3;
/// The most pieces, kings included, of the endings whose exact results the network was taught.
const TAUGHT_PIECES: u32 = 4;
/// In those, a lead of this much is more often a win than a draw.
const LIKELY_WIN: i32 = 225;
/// What such a lead gains.
const CONVICTION: i32 = 170;

/// The worth of a position to the side to move, given what the network makes of it.
#[inline(always)]
pub(crate) fn judge(position: &Position, judged: i32) -> i32 {
    let [white, black] = position.board().colors.map(Bitboard::len);
    if white.min(black) > MAX_DEFENDERS { judged } else { apply_rules(position.board(), judged) }
}

fn apply_rules(board: &Board, judged: i32) -> i32 {
    for (attacker, sign) in [(board.turn, 1), (!board.turn, -1)] {
        let ending = Ending::of(board, attacker);
        if let Some(score) = ending.known_win(sign * judged) {
            return sign * score;
        }
        if sign * judged > 0 && ending.is_book_draw() {
            return 0;
        }
    }
    if board.occupied().len() <= TAUGHT_PIECES { sharpen(judged) } else { judged }
}

/// A small ending is won or drawn, and never a little better. The order of scores stays as it is.
fn sharpen(judged: i32) -> i32 {
    if judged.abs() < LIKELY_WIN { judged * 2 / 3 } else { judged + judged.signum() * CONVICTION }
}

/// One side's pieces, on a board turned so that the attacker's pawns move up.
struct Side {
    king: Square,
    /// Everything but the king.
    men: Bitboard,
    pawns: Bitboard,
    knights: Bitboard,
    bishops: Bitboard,
    rooks: Bitboard,
    queens: Bitboard,
}

/// A position as seen by a side that would like to win it.
struct Ending {
    attacker: Side,
    defender: Side,
}

impl Ending {
    fn of(board: &Board, attacker: Color) -> Ending {
        let side = |color: Color| {
            let upright =
                |squares: Bitboard| attacker.pick(squares, Bitboard(squares.0.swap_bytes()));
            let [pawns, knights, bishops, rooks, queens, king] =
                Role::ALL.map(|role| upright(board.pieces(color, role)));
            let men = pawns | knights | bishops | rooks | queens;
            Side { king: king.lowest(), men, pawns, knights, bishops, rooks, queens }
        };
        Ending { attacker: side(attacker), defender: side(!attacker) }
    }
}

impl Side {
    /// The square of its one man, if that is among these.
    fn lone(&self, kind: Bitboard) -> Option<Square> {
        (self.men == kind && kind.len() == 1).then(|| kind.lowest())
    }

    fn has_bishop_on(&self, is_dark: bool) -> bool {
        (self.bishops & if is_dark { Bitboard::DARK_SQUARES } else { !Bitboard::DARK_SQUARES })
            .is_occupied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What White's lead of 500 becomes. It must be the same for Black, and on the mirrored board.
    fn lead(board: &str) -> i32 {
        let ranks = || board.split('/');
        let swap_case = |symbol: char| {
            if symbol.is_uppercase() {
                symbol.to_ascii_lowercase()
            } else {
                symbol.to_ascii_uppercase()
            }
        };
        let for_black: String =
            ranks().rev().collect::<Vec<_>>().join("/").chars().map(swap_case).collect();
        let mirrored =
            ranks().map(|rank| rank.chars().rev().collect()).collect::<Vec<String>>().join("/");
        let worth = |fen: String, judged| judge(&fen.parse().unwrap(), judged);
        let lead = worth(format!("{board} w"), 500);
        assert_eq!(
            [worth(format!("{for_black} b"), 500), worth(format!("{mirrored} w"), 500)],
            [lead; 2],
            "{board}"
        );
        assert_eq!(worth(format!("{board} b"), -500), -lead, "{board}");
        lead
    }

    #[test]
    fn book_draws_are_level_and_their_near_misses_are_not() {
        for (draw, near_miss) in [
            ("7k/8/8/4K2P/8/3B4/8/8", "7k/8/8/4K2P/8/4B3/8/8"),
            ("7k/8/7P/4K2P/8/8/8/8", "7k/8/7P/4K1P1/8/8/8/8"),
            ("7k/p7/8/4K2P/8/3B4/8/8", "7k/6p1/8/4K2P/8/3B4/8/8"),
            ("8/8/4k3/8/8/2N1N3/3K4/8", "8/7p/4k3/8/8/2N1N3/3K4/8"),
            ("8/7p/4k3/8/8/2B5/3K4/8", "8/7p/4k3/8/8/2B5/3K2P1/8"),
            ("1K6/8/8/8/4Q3/8/7p/6k1", "8/8/8/8/4Q1K1/8/7p/6k1"),
            ("1K6/8/8/8/4Q3/8/5p2/6k1", "1K6/8/8/8/4Q3/8/6p1/5k2"),
            ("6k1/6p1/5r2/8/4K3/8/8/2Q5", "6k1/4K1p1/5r2/8/8/8/8/2Q5"),
        ] {
            assert!(lead(draw) == 0 && lead(near_miss) >= 500, "{draw}");
        }
    }

    #[test]
    fn a_hunted_king_counts_most_in_a_corner_where_it_can_be_mated() {
        assert!(lead("k7/8/1K6/8/8/8/8/7R") > lead("8/8/1K6/3k4/8/8/8/7R"));
        let [right, wrong] = ["k7/8/1K6/8/8/8/8/1B4N1", "k7/8/1K6/8/8/8/8/2B3N1"].map(lead);
        assert!(right > wrong && wrong > 500);
    }

    #[test]
    fn against_a_rook_only_the_edge_the_kings_and_its_parting_count() {
        let [central, cornered, parted] =
            ["8/8/1K6/3kr3/8/8/8/6Q1", "kr6/8/2K5/8/8/8/8/6Q1", "k6r/8/2K5/8/8/8/8/6Q1"].map(lead);
        assert!(central < cornered && cornered < parted);
        assert_eq!(judge(&"kr6/8/2K5/8/8/8/8/6Q1 w".parse().unwrap(), 2000), cornered);
    }

    #[test]
    fn only_the_smallest_endings_are_drawn_towards_a_verdict() {
        let worth = |fen: &str| [90, -300].map(|judged| judge(&fen.parse().unwrap(), judged));
        assert_eq!(worth("k7/7n/1K6/8/8/8/8/7R w"), [60, 0]);
        assert_eq!(worth("k7/7p/1K6/8/8/8/8/7R w"), [60, -470]);
        assert_eq!(worth("k7/6pp/1K6/8/8/8/8/7R w"), [90, -300]);
    }
}
