//! The 960 back ranks and the daily position.

use std::collections::HashSet;

use backrank::{BackRank, Position, StartError};
use jiff::ToSpan;
use pretty_assertions::assert_eq;
use rand::prelude::*;

#[test]
fn numbers_letters_and_positions_agree_with_cozy_chess() {
    assert_eq!(BackRank::all().len(), 960);
    for back_rank in BackRank::all() {
        let (number, letters) = (back_rank.number(), back_rank.to_string());
        let peer = cozy_chess::Board::chess960_startpos(number.into());
        assert_eq!(back_rank.position().shredder_fen(), format!("{peer:#}"));
        for name in [number.to_string(), format!(" #{number} "), letters.to_lowercase(), letters] {
            assert_eq!(name.parse(), Ok(back_rank));
        }
    }
    let letters = [0, 518, 959].map(|number| BackRank::from_number(number).unwrap().to_string());
    assert_eq!(letters, ["BBQNNRKR", "RNBQKBNR", "RKRNNQBB"]);
}

#[test]
fn each_side_of_double_chess960_has_its_own_back_rank() {
    let position = Position::double_chess960("0".parse().unwrap(), "959".parse().unwrap());
    assert_eq!(position.shredder_fen(), "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFca - 0 1");
}

#[test]
fn an_error_names_the_broken_rule() {
    let out_of_range = |text: &'static str| (text, StartError::OutOfRange(text.into()));
    for (text, cause) in [
        ("RBNBQKNR", StartError::BishopsOnOneColor),
        ("KRRNNBBQ", StartError::KingOutsideRooks),
        ("RNBKKBNR", StartError::WrongPieces),
        ("RNBQKBNRP", StartError::WrongPieces),
        ("ÉNBQKBNR", StartError::WrongPieces),
        ("", StartError::WrongPieces),
        out_of_range("960"),
        out_of_range("-1"),
        out_of_range("1.5"),
        out_of_range("99999999999999999999"),
    ] {
        assert_eq!(text.parse::<BackRank>(), Err(cause), "{text}");
        assert!(!BackRank::is_valid(text));
    }
}

#[test]
fn random_draws_reach_every_back_rank() {
    let mut rng = StdRng::seed_from_u64(1);
    let drawn: HashSet<_> = (0..30_000).map(|_| BackRank::random(&mut rng)).collect();
    assert_eq!(drawn.len(), 960);
}

#[test]
fn no_daily_position_comes_twice_in_960_days() {
    for first in [jiff::civil::date(2026, 12, 25), jiff::civil::date(1969, 1, 1)] {
        let days = first.series(1.day()).take(960);
        let dealt: HashSet<_> =
            days.map(|d| BackRank::daily(d.year(), d.month(), d.day()).unwrap()).collect();
        assert_eq!(dealt.len(), 960);
    }
}

#[test]
fn daily_positions_never_change_between_versions() {
    let number = |(year, month, day)| BackRank::daily(year, month, day).unwrap().number();
    assert_eq!([(2026, 12, 25), (2028, 2, 29), (1970, 1, 1)].map(number), [1, 764, 305]);
    assert_eq!(BackRank::daily(2027, 2, 29).unwrap_err().to_string(), "2027-02-29 is not a date");
}
