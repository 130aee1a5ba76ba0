//! What an analyst is told: endings, mates, and news during a search.

use std::cell::Cell;
use std::time::{Duration, Instant};

use backrank::{Bound, Game, Host, Level, Limits, Pulse, Report, Score, Searcher};
use pretty_assertions::assert_eq;
use rand::prelude::*;

use crate::{START, game};

fn search(searcher: &mut Searcher, game: &Game, limits: Limits) -> Report {
    searcher.search(game, limits, &mut Instant::now())
}

fn analyse(fen: &str, limits: Limits) -> Report {
    search(&mut Searcher::new().unwrap(), &game(fen, ""), limits)
}

fn mate_within(moves: u32) -> Limits {
    let mut limits = Limits::default();
    limits.mate = Some(moves);
    limits
}

#[test]
fn book_draws_are_level_and_certain_wins_are_clear() {
    // Enough to see the fifty-move rule from nine plies away, where the table gives no cutoffs.
    let score = |fen| analyse(fen, Limits::nodes(300_000)).best().score;
    for fen in [
        "k7/8/8/P2K4/8/4B3/8/8 w",
        "k7/8/P7/P2K4/8/4B3/8/8 w",
        "8/3k4/3n1n2/8/8/4K3/8/8 b",
        "1k6/1p6/2r5/8/3K4/8/8/5Q2 w",
        "8/8/8/3k4/8/8/8/3K3R w - - 91 100",
    ] {
        assert!((Score::Centipawns(-30)..=Score::Centipawns(30)).contains(&score(fen)), "{fen}");
    }
    for fen in
        ["8/8/8/3k4/8/8/8/KBN5 w", "8/8/2r5/3k4/8/8/8/KQ6 w", "8/8/8/3k4/8/8/8/3K3R w - - 40 100"]
    {
        assert!(score(fen) > Score::Centipawns(150), "{fen}");
    }
}

#[test]
fn hard_wins_end_in_mate_against_the_engine_s_own_defence() {
    for fen in ["8/8/8/4k3/8/8/8/KBN5 w", "8/8/8/k6K/3B4/8/8/4N3 w", "1k6/3K2R1/8/8/8/8/4q3/8 b"] {
        let (mut searcher, mut game) = (Searcher::new().unwrap(), game(fen, ""));
        while game.outcome().is_none() {
            game.play(search(&mut searcher, &game, Limits::nodes(100_000)).best_move().unwrap())
                .unwrap();
        }
        assert!(game.position().is_checkmate(), "{}", game.pgn(&[]));
    }
}

#[test]
fn a_mate_limit_proves_the_shortest_mate_also_by_zugzwang() {
    for (fen, limit, moves) in [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", 2, 2),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", 9, 2),
        ("8/8/8/8/8/4K3/R7/4k3 w", 5, 1),
        ("4k3/8/4K3/4R3/8/8/8/8 w", 6, 3),
    ] {
        let report = analyse(fen, mate_within(limit));
        let line = game(fen, "").position().san_line(&report.best().moves).unwrap();
        assert_eq!(
            (report.best().score, report.best().moves.len() as i32),
            (Score::Mate(moves), 2 * moves - 1),
            "{fen}"
        );
        assert!(
            line.ends_with('#') && report.nodes < 200_000,
            "{line} after {} nodes",
            report.nodes
        );
    }
}

#[test]
fn a_mate_limit_ends_with_a_move_when_there_is_no_such_mate() {
    for (fen, limit) in [(START, 0), (START, 3), ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 98 80", 1)] {
        let report = analyse(fen, mate_within(limit));
        assert!(
            report.best_move().is_some() && report.best().score < Score::Mate(limit.max(1) as i32),
            "{fen}"
        );
    }
    // The fifty-move rule comes one ply before this mate, unless a pawn moves or is taken.
    assert!(
        analyse("4k3/8/4K3/4R3/8/8/8/8 w - - 96 80", mate_within(3)).best().score < Score::Mate(3)
    );
}

#[test]
fn an_announced_mate_counts_down_whatever_the_defence() {
    // Only the second has enough pieces for mates to be hunted.
    let starts = ["8/8/8/4k3/8/8/8/KR6 w", "8/8/8/4k3/8/8/8/KRBN4 w"];
    for (seed, start) in (0..6).zip(starts.iter().cycle()) {
        let (mut searcher, rng) = (Searcher::new().unwrap(), &mut StdRng::seed_from_u64(seed));
        let (mut game, mut announced) = (game(start, ""), None);
        while game.outcome().is_none() {
            // A quick search must keep what a long one has announced.
            let nodes = if announced.is_none() { 150_000 } else { 3_000 };
            let report = search(&mut searcher, &game, Limits::nodes(nodes));
            let score = report.best().score;
            assert!(announced.is_none_or(|before| score > before), "{score:?} after {announced:?}");
            announced = matches!(score, Score::Mate(_)).then_some(score);
            game.play(report.best_move().unwrap()).unwrap();
            if let Some(&reply) = game.position().legal_moves().choose(rng) {
                game.play(reply).unwrap();
            }
        }
        assert!(game.position().is_checkmate());
    }
}

#[test]
fn a_mate_that_was_proved_earlier_is_not_followed_into_a_threefold_repetition() {
    // Kg6 and Kf7 both mate in two. Each game has seen one of them twice.
    for (start, moves) in [
        ("7k/8/6K1/8/8/8/8/R7 b", "Kg8 Kf6 Kh8 Kg6 Kg8 Kf6 Kh8"),
        ("7k/5K2/8/8/8/8/8/R7 b", "Kh7 Kf6 Kh8 Kf7 Kh7 Kf6 Kh8"),
    ] {
        let (mut searcher, mut game) = (Searcher::new().unwrap(), game(start, moves));
        let proof = search(&mut searcher, &Game::new(*game.position()), mate_within(2));
        assert_eq!(proof.best().score, Score::Mate(2));
        game.play(search(&mut searcher, &game, Limits::nodes(1_000)).best_move().unwrap()).unwrap();
        assert_eq!(game.outcome(), None, "{}", game.pgn(&[]));
    }
}

#[test]
fn more_lines_never_spoil_the_best_move_at_any_limit_or_level() {
    let (game, mut searcher) = (game(START, "e4 e5 Bc4 Nc6 Qh5 Nf6"), Searcher::new().unwrap());
    searcher.set_multi_pv(64).unwrap();
    for nodes in (200..4000).step_by(190) {
        searcher.new_game();
        let report = search(&mut searcher, &game, Limits::nodes(nodes));
        assert_eq!(report.best().score, Score::Mate(1), "{nodes}");
        assert!(report.variations.is_sorted_by(|better, worse| better.score >= worse.score));
    }
    searcher.set_strength(Level::Normal);
    for seed in 0..5 {
        searcher.set_seed(seed);
        let report = search(&mut searcher, &game, Limits::default());
        assert_eq!(
            (report.best().score, report.variations.len()),
            (Score::Mate(1), game.position().legal_moves().len())
        );
    }
}

/// A host whose clock gains this much each time that it is read.
#[derive(Default)]
struct Listener {
    tick: Duration,
    now: Cell<Duration>,
    news: Vec<Duration>,
    pulses: Vec<Pulse>,
    swings: Vec<Report>,
}

impl Host for Listener {
    fn elapsed(&self) -> Duration {
        self.now.replace(self.now.get() + self.tick)
    }

    fn progress(&mut self, report: Report) {
        self.news.push(report.time);
    }

    fn swing(&mut self, report: Report) {
        self.news.push(report.time);
        self.swings.push(report);
    }

    fn pulse(&mut self, pulse: Pulse) {
        self.news.push(pulse.time);
        self.pulses.push(pulse);
    }
}

#[test]
fn a_slow_search_has_news_every_second_and_a_fast_one_stays_quiet() {
    // White's lead grows as the search deepens.
    let game = game("r2q1rk1/ppp2ppp/2n5/3N2N1/8/3B4/PPPQ1PPP/2KR3R w", "");
    let listen = |microseconds| {
        let mut listener =
            Listener { tick: Duration::from_micros(microseconds), ..Listener::default() };
        Searcher::new().unwrap().search(&game, Limits::nodes(200_000), &mut listener);
        listener
    };
    let (slow, fast) = (listen(100_000), listen(100));
    assert!(slow.news.windows(2).all(|pair| pair[1] - pair[0] < Duration::from_secs(1)));
    let names_a_move =
        |pulse: &Pulse| pulse.current_move.is_some_and(|(mv, _)| game.position().is_legal(mv));
    assert!(slow.pulses.len() > 5 && slow.pulses.iter().all(names_a_move));
    assert!(
        !slow.swings.is_empty()
            && slow.swings.iter().all(|swing| swing.best().bound != Bound::Exact)
    );
    assert!(fast.pulses.is_empty() && fast.swings.is_empty());
}
