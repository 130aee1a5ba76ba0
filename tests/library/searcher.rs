//! Searching on the caller's thread.

use std::time::{Duration, Instant};

use backrank::{Engine, Game, Host, Level, Limits, Report, Score, Searcher};
use pretty_assertions::assert_eq;

use crate::game;

const MIDDLEGAME: &str = "2kr3r/ppq2ppp/2nb1n2/3p4/3P2b1/2NB1N2/PP3PPP/R1BQR1K1 w";

/// Stops the search each time that it has been asked so often.
struct Impatient {
    patience: u32,
    asked: u32,
    finished: Vec<Report>,
}

impl Impatient {
    fn new(patience: u32) -> Impatient {
        Impatient { patience, asked: 0, finished: Vec::new() }
    }
}

impl Host for Impatient {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&mut self) -> bool {
        self.asked += 1;
        self.asked.is_multiple_of(self.patience)
    }

    fn progress(&mut self, report: Report) {
        self.finished.push(report);
    }
}

#[test]
fn a_searcher_finds_what_an_engine_finds_at_each_level_and_with_several_lines() {
    let (mut engine, mut searcher) = (Engine::new().unwrap(), Searcher::new().unwrap());
    for (level, lines, seed) in
        [(Level::Expert, 1, 1), (Level::Expert, 3, 1), (Level::Easy, 1, 7), (Level::Normal, 2, 8)]
    {
        engine.set_strength(level);
        searcher.set_strength(level);
        engine.set_seed(Some(seed));
        searcher.set_seed(seed);
        engine.set_multi_pv(lines).and(searcher.set_multi_pv(lines)).unwrap();
        let theirs = engine.search(&game(MIDDLEGAME, ""), Limits::depth(8)).wait();
        let own = searcher.search(&game(MIDDLEGAME, ""), Limits::depth(8), &mut Instant::now());
        assert_eq!(
            (own.nodes, own.variations.len(), own.variations),
            (theirs.nodes, lines, theirs.variations)
        );
    }
}

#[test]
fn an_aborted_iteration_gives_the_last_line_or_one_that_it_has_found_since() {
    let (game, mut searcher, mut salvaged) =
        (game(MIDDLEGAME, ""), Searcher::with_hash(1).unwrap(), 0);
    for nodes in (100..12_000).step_by(150) {
        searcher.new_game();
        let mut host = Impatient::new(u32::MAX);
        let report = searcher.search(&game, Limits::nodes(nodes), &mut host);
        assert!(game.position().san_line(&report.best().moves).is_ok_and(|line| !line.is_empty()));
        let Some(last) = host.finished.last() else { continue };
        if report.depth == last.depth {
            assert_eq!(report.variations, last.variations);
        } else {
            assert_eq!(report.depth, last.depth + 1);
            salvaged += 1;
        }
    }
    assert!((1..70).contains(&salvaged), "{salvaged}");
}

#[test]
fn an_aborted_iteration_claims_no_loss_that_another_move_avoids() {
    // The captures come first, and allow mate on the back rank.
    let game = game("4r1k1/5ppp/8/3n4/8/8/5PPP/3R2K1 w", "");
    let mut searcher = Searcher::with_hash(1).unwrap();
    for nodes in 1..300 {
        searcher.new_game();
        let report = searcher.search(&game, Limits::nodes(nodes), &mut Instant::now());
        assert!(matches!(report.best().score, Score::Centipawns(_)), "{report:?}");
    }
}

#[test]
fn a_search_in_slices_ends_each_iteration_once_and_then_has_no_more() {
    let (mut searcher, mut host) = (Searcher::new().unwrap(), Impatient::new(3));
    let first = searcher.search(&game(MIDDLEGAME, ""), Limits::depth(11), &mut host);
    let slices: Vec<Report> = std::iter::from_fn(|| searcher.resume(&mut host)).collect();
    assert!(first.depth < 11 && slices.len() > 5 && slices.is_sorted_by_key(|slice| slice.nodes));
    assert_eq!(
        host.finished.iter().map(|report| report.depth).collect::<Vec<_>>(),
        Vec::from_iter(1..=11)
    );
}

#[test]
fn slices_share_one_node_limit_and_a_new_game_ends_them() {
    let (mut searcher, host) = (Searcher::new().unwrap(), &mut Impatient::new(2));
    for limit in (10_000..14_000).step_by(400) {
        searcher.search(&Game::default(), Limits::nodes(limit), host);
        let last = std::iter::from_fn(|| searcher.resume(host)).last().unwrap();
        assert!((limit..limit + 10).contains(&last.nodes), "{last:?}");
    }
    searcher.search(&Game::default(), Limits::default(), host);
    searcher.new_game();
    assert_eq!(searcher.resume(host), None);
}

#[test]
fn a_soft_node_limit_lets_its_iteration_end() {
    let (mut limits, mut host) = (Limits::default(), Impatient::new(u32::MAX));
    limits.soft_nodes = Some(3_000);
    let report = Searcher::new().unwrap().search(&Game::default(), limits, &mut host);
    let [.., before, last] = &host.finished[..] else { panic!("too few iterations") };
    assert!(before.nodes < 3_000 && last.nodes >= 3_000 && report == *last);
}
