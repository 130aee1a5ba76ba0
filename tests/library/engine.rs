//! Searching through `Engine`.

use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use backrank::{Bound, Engine, Event, Game, Limits, Report, Score, VectorLevel};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::{START, game, random_games, seeded};

fn search(game: &Game, limits: Limits) -> Report {
    Engine::new().unwrap().search(game, limits).wait()
}

#[test]
fn progress_comes_for_each_depth_and_then_one_result() {
    let mut engine = Engine::new().unwrap();
    let events = engine.search(&Game::default(), Limits::depth(3)).map(|event| match event {
        Event::Progress(report) => (report.depth, false),
        Event::Finished(report) => (report.depth, true),
        _ => unreachable!(),
    });
    assert_eq!(events.collect::<Vec<_>>(), [(1, false), (2, false), (3, false), (3, true)]);
}

#[test]
fn an_endless_search_ends_on_a_stop_a_new_search_or_a_dropped_engine() {
    let (mut engine, game) = (Engine::new().unwrap(), Game::default());
    engine.set_threads(3).unwrap();
    let stopped = engine.search(&game, Limits::default());
    let stopper = stopped.stopper();
    std::thread::spawn(move || stopper.stop());
    assert!(stopped.wait().best_move().is_some());
    let (replaced, orphaned) =
        (engine.search(&game, Limits::default()), engine.search(&game, Limits::default()));
    assert!(replaced.wait().best_move().is_some());
    drop(engine);
    assert!(orphaned.wait().best_move().is_some());
}

#[test]
fn events_can_be_taken_without_waiting_for_the_end() {
    let mut engine = Engine::new().unwrap();
    let mut search = engine.search(&Game::default(), Limits::default());
    assert!(matches!(search.next_timeout(Duration::MAX), Some(Event::Progress(_))));
    // An endless search must leave a gap sooner or later.
    while search.try_next().is_some() {}
    while search.next_timeout(Duration::from_micros(100)).is_some() {}
    search.stop();
    let last = std::iter::from_fn(|| search.next_timeout(Duration::MAX)).last();
    assert!(matches!(last, Some(Event::Finished(_))) && search.try_next().is_none());
}

#[test]
fn a_panic_in_the_leader_stops_the_helpers_and_still_gives_a_move() {
    let (mut engine, (results, result)) = (Engine::new().unwrap(), channel());
    engine.set_threads(2).unwrap();
    engine.search_with(
        Instant::now(),
        &Game::default(),
        Limits::default(),
        move |event| match event {
            Event::Finished(report) => results.send(report).unwrap(),
            Event::Progress(report) => assert!(report.depth < 4, "on purpose"),
            _ => {}
        },
    );
    assert!(result.recv().unwrap().depth >= 4);
    assert_eq!(
        engine.search(&game(START, "f3 e5 g4"), Limits::depth(2)).wait().best().score,
        Score::Mate(1)
    );
}

#[test]
fn scores_compare_as_outcomes_do_and_negating_reverses_them() {
    let ladder =
        [Score::Mate(-1), Score::Mate(-30), Score::Centipawns(-20_000), Score::Centipawns(0)];
    assert!(ladder.is_sorted_by(|worse, better| worse < better && -*worse > -*better));
    assert!(
        ladder.iter().all(|&score| Score::Mate(0) < score
            && -Score::Mate(0) >= -score
            && -(-score) == score)
    );
}

#[test]
fn every_vector_level_and_every_new_game_searches_the_same_tree() {
    let mut engine = Engine::new().unwrap();
    let mut trees = Vec::new();
    for level in VectorLevel::available().chain([VectorLevel::Baseline]) {
        engine.set_vector_level(level).unwrap();
        engine.new_game();
        let report = engine.search(&Game::default(), Limits::depth(9)).wait();
        trees.push((report.nodes, report.variations));
    }
    assert!(trees.iter().all(|tree| *tree == trees[0]), "{trees:#?}");
}

#[test]
fn mates_come_with_their_whole_line() {
    for (fen, moves, plies) in [
        ("k7/8/2K5/8/8/8/8/6R1 w", 2, 3),
        ("k7/2K5/8/8/8/8/8/6R1 b", -1, 2),
        ("r6k/6pp/8/6N1/8/1Q6/8/6K1 w", 4, 7),
        ("6k1/5ppp/8/8/8/8/8/1R4K1 w - - 99 120", 1, 1),
    ] {
        let mut game = game(fen, "");
        let mut limits = Limits::nodes(5_000_000);
        limits.mate = Some(i32::unsigned_abs(moves));
        let report = search(&game, limits);
        assert_eq!(
            (report.best().score, report.best().moves.len()),
            (Score::Mate(moves), plies),
            "{fen}"
        );
        report.best().moves.iter().for_each(|&mv| game.play(mv).unwrap());
        assert!(game.position().is_checkmate(), "{fen}");
    }
}

#[test]
fn a_lost_side_takes_a_repetition_from_the_game_s_history() {
    let game = game("6k1/8/8/8/8/8/1Q6/1R4K1 w", "Kh1 Kh7 Kg1 Kg8 Kh1 Kh7 Kg1");
    let best = search(&game, Limits::depth(8)).best().clone();
    assert_eq!((best.moves[0].to_string(), best.score), ("h7g8".into(), Score::Centipawns(0)));
}

#[test]
fn a_board_full_of_captures_still_obeys_a_node_limit() {
    let game = game("rqqqkqqr/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/RQQQKQQR w", "");
    let report = search(&game, Limits::nodes(5_000));
    assert!(report.nodes <= 5_010 && report.best_move().is_some(), "{report:?}");
}

#[test]
fn a_refused_setting_leaves_a_working_engine() {
    let mut engine = Engine::new().unwrap();
    let errors = [engine.set_hash(0), engine.set_hash(1 << 25), engine.set_threads(1025)];
    let causes = errors.map(|error| error.unwrap_err().to_string());
    assert!(causes[0].starts_with("Hash must be") && causes[1].starts_with("cannot allocate"));
    assert_eq!(causes[2], "Threads must be from 1 to 1024");
    assert_eq!(
        engine.search(&game(START, "f3 e5 g4"), Limits::depth(2)).wait().best().score,
        Score::Mate(1)
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_reported_line_can_be_played(game in random_games(), lines in 1..4usize, threads in 1..3usize) {
        let mut engine = Engine::new().unwrap();
        engine.set_multi_pv(lines).unwrap();
        engine.set_threads(threads).unwrap();
        for event in engine.search(&game, Limits::nodes(6_000)) {
            let (Event::Progress(report) | Event::Finished(report)) = event else { continue };
            for variation in report.variations {
                let mut line = game.clone();
                for (index, &mv) in variation.moves.iter().enumerate() {
                    prop_assert!(index == 0 || line.outcome().is_none(), "the line runs past the end");
                    prop_assert!(line.play(mv).is_ok());
                }
                if let (Score::Mate(_), Bound::Exact) = (variation.score, variation.bound) {
                    prop_assert!(line.position().is_checkmate(), "{:?}", variation);
                }
            }
        }
    }
}
