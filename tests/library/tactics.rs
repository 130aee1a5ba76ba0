//! Small positions with one right answer, found within a node budget.

use backrank::{Engine, Limits, Report, Score};

use crate::game;

fn search(fen: &str, limits: Limits) -> (String, Report) {
    let game = game(fen, "");
    let report = Engine::new().unwrap().search(&game, limits).wait();
    (game.position().san(report.best_move().unwrap()).unwrap(), report)
}

#[test]
fn common_tactics_are_found() {
    for (theme, fen, best) in [
        ("fork", "2q1k3/pp4pp/8/5N2/8/8/PP4PP/6K1 w", "Nd6+"),
        ("skewer", "8/1q5p/8/3k4/8/7B/P6P/6K1 w", "Bg2+"),
        ("pin", "4k3/pp4pp/5p2/4n3/8/8/PP3PPP/4R1K1 w", "f4"),
        ("deflection", "3r2k1/5ppp/8/3q4/8/8/4QPPP/4R1K1 w", "Qe8+"),
        ("underpromotion", "8/2q1P1k1/8/8/8/8/6PP/7K w", "e8=N+"),
        ("castling with check", "3k4/8/8/8/8/8/1r5P/R3K3 w Q", "O-O-O+"),
    ] {
        assert_eq!(search(fen, Limits::nodes(100_000)).0, best, "{theme}");
    }
}

#[test]
fn wins_by_zugzwang_are_found() {
    for (fen, best) in [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6"),
        // Either king that must move loses its pawn.
        ("8/5K2/8/3p4/3P4/1k6/8/8 w", "Ke6"),
    ] {
        let (found, report) = search(fen, Limits::depth(16));
        assert!(found == best && report.best().score > Score::Centipawns(100), "{fen}: {report:?}");
    }
}
