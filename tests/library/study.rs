//! Reviews and briefings.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use backrank::pgn::{Reader, Record};
use backrank::study::{
    Analyst, CastlingPlan, Effort, Judgement, LoosePawn, Observer, ReasonKind, Review, StudyError,
};
use backrank::{BackRank, Color, Position, Score};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::{random_games, seeded};

const QUICK: Effort = Effort::Nodes(4_000);
const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn review(text: &str) -> Review {
    Analyst::new().unwrap().review(&record(text), QUICK, &Instant::now()).unwrap()
}

fn review_from(fen: &str, moves: &str) -> Review {
    review(&format!("[FEN \"{fen}\"]\n{moves}"))
}

fn start(number: u16) -> Position {
    BackRank::from_number(number).unwrap().position()
}

#[test]
fn the_losing_move_is_blamed_and_the_mate_is_not() {
    let Review { moves, accuracy, position, .. } = review(SCHOLARS_MATE);
    assert_eq!((moves[5].judgement, moves[5].score), (Some(Judgement::Blunder), Score::Mate(1)));
    assert_eq!(
        (moves[6].judgement, moves[6].score, moves[6].chances),
        (None, Score::Mate(0), 100.0)
    );
    assert!(accuracy.white > accuracy.black && position == Some(518));
}

#[test]
fn each_kind_of_fault_gets_its_reason() {
    for (fen, played, reason) in [
        ("6k1/5ppp/8/8/8/2r5/5PPP/R5K1 b", "Rc6", "allows mate in 2"),
        ("6k1/5ppp/8/8/8/8/5PPP/R5K1 w", "h3", "misses mate in 1"),
        ("7k/8/5K2/8/8/8/8/6Q1 w", "Qg6", "gives stalemate"),
        (
            "2b3k1/pp3ppp/8/8/8/4N3/PP3PPP/6K1 w",
            "Nf5",
            "leaves the knight on f5 loose, and 1... Bxf5 takes it",
        ),
        (
            "2br2k1/pp3ppp/8/8/6P1/5R2/PP3P1P/4N1K1 w",
            "Rf5",
            "lets 1... Bxf5 take the rook on f5, which wins material",
        ),
        (
            "6k1/pp3ppp/2r5/3N4/8/7P/PP3PP1/6K1 b",
            "Rc8",
            "allows 2. Ne7+, which forks the king on g8 and the rook on c8",
        ),
        (
            "6k1/pp3ppp/8/5b2/8/4N3/PP3PPP/6K1 w",
            "a3",
            "misses 1. Nxf5, which takes the bishop on f5",
        ),
        (
            "2r3k1/pp3ppp/8/3N4/8/7P/PP3PP1/6K1 w",
            "a3",
            "misses 1. Ne7+, which forks the king on g8 and the rook on c8",
        ),
        ("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq", "Ke2", "gives up castling"),
    ] {
        let verdict = review_from(fen, played).moves.remove(0);
        assert_eq!(
            verdict.reason.map(|reason| reason.text),
            Some(format!("It {reason}.")),
            "{fen}"
        );
    }
}

#[test]
fn a_capture_that_could_be_answered_in_kind_is_not_called_a_gain() {
    let fen = "r1bqkbnr/5ppp/p2p4/1pp1p3/4P3/1PN2N2/1PPP1PPP/R1BQ1RK1 w kq";
    let verdict = review_from(fen, "Ne1").moves.remove(0);
    assert!(verdict.judgement.is_some() && verdict.best.san[0] == "Nxb5", "{verdict:?}");
    assert_eq!(verdict.reason, None);
}

#[test]
fn a_lost_game_does_not_fill_up_with_blunders() {
    let review = review_from("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/2B1KBN1 w kq", "e4 e6 Ba6");
    assert!(review.moves.iter().all(|mv| mv.judgement.is_none()), "{review:?}");
}

#[test]
fn a_repetition_throws_a_win_away() {
    let review = review_from("7k/8/8/8/8/8/P7/KR6 b", "Kh7 Rc1 Kh8 Rb1 Kh7 Rc1 Kh8 Rb1");
    assert_eq!(
        (review.moves[7].judgement, review.moves[7].chances),
        (Some(Judgement::Blunder), 50.0)
    );
}

#[test]
fn null_moves_and_empty_games_are_not_judged() {
    let null = review("1. e4 -- 2. d4").moves.remove(1);
    assert_eq!((&null.san[..], &null.uci[..], null.judgement), ("--", "0000", None));
    assert_eq!(review("[Event \"?\"]").accuracy.white, None);
}

#[test]
fn threads_change_nothing() {
    let mut analyst = Analyst::with_threads(3).unwrap();
    let threaded = analyst.review(&record(SCHOLARS_MATE), QUICK, &Instant::now());
    assert_eq!(threaded.unwrap(), review(SCHOLARS_MATE));
}

#[test]
fn annotating_keeps_what_was_there_and_adds_nothing_twice() {
    let text = "1. e4 {[%eval 9.00]} e5 2. Ba6! {Mine} (2. h3) bxa6 3. Qh5 Nf6 4. Qxh7 *";
    let (review, mut record) = (review(text), record(text));
    review.annotate(&mut record);
    let plies = &record.line.plies;
    assert_eq!(plies[0].eval(), Some(Score::Centipawns(900)));
    assert_eq!(plies[1].eval(), Some(review.moves[1].score));
    assert_eq!((&plies[2].marks[..], plies[2].variations.len()), (&[1][..], 2));
    assert!(
        plies[2].comments[0].ends_with("Mine") && plies[2].comments[1].contains("bishop on a6")
    );
    assert!(matches!(plies[6].marks[..], [2 | 4]));
    let once = record.clone();
    review.annotate(&mut record);
    assert_eq!(record, once);
}

/// Keeps the progress that it hears, and says to stop beyond a point.
struct Listener {
    heard: Mutex<Vec<f64>>,
    patience: f64,
}

impl Observer for Listener {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&self) -> bool {
        self.heard.lock().unwrap().last() > Some(&self.patience)
    }

    fn progress(&self, share: f64) {
        self.heard.lock().unwrap().push(share);
    }
}

#[test]
fn progress_rises_to_the_end_unless_the_study_is_stopped() {
    let follow = |patience| {
        let listener = Listener { heard: Mutex::default(), patience };
        let review = Analyst::new().unwrap().review(&record(SCHOLARS_MATE), QUICK, &listener);
        (review, listener.heard.into_inner().unwrap())
    };
    let (review, heard) = follow(1.0);
    assert!(review.is_ok() && heard.is_sorted() && heard.last() == Some(&1.0));
    let (review, heard) = follow(0.1);
    assert!(matches!(review, Err(StudyError::Stopped)) && heard.len() == 2);
}

#[test]
fn the_starts_have_their_known_numbers_of_loose_pawns_and_early_castlings() {
    let starts = || BackRank::all().map(BackRank::position);
    assert_eq!(starts().filter(|start| !LoosePawn::all(start).is_empty()).count(), 600);
    let castles_at_once =
        |start: &Position| CastlingPlan::all(start).iter().any(|plan| plan.legal_now);
    assert_eq!(starts().filter(castles_at_once).count(), 162);
}

#[test]
fn facts_are_put_in_words() {
    let [kingside, queenside, ..] = &CastlingPlan::all(&start(0))[..] else { panic!() };
    assert_eq!(
        kingside.text,
        "The king stays on g1, and the rook goes from h1 to f1. First the rook on f1 must move."
    );
    assert_eq!(queenside.blockers.len(), 3);
    assert_eq!(LoosePawn::all(&start(518)), []);
    let loose = LoosePawn::all(&"NNBBQRKR".parse::<BackRank>().unwrap().position());
    assert_eq!((loose[1].color, loose.len()), (Color::Black, 2));
    assert_eq!(
        loose[1].text,
        "Black's pawn on a7 is undefended, but White cannot attack it in one move."
    );
    let loose = LoosePawn::all(&"NNBBRKQR".parse::<BackRank>().unwrap().position());
    assert_eq!(loose[1].attacked_by, ["f3", "f4"]);
}

#[test]
fn a_briefing_finds_the_trap_on_the_long_diagonal() {
    let start = "BNRKRNQB".parse::<BackRank>().unwrap().position();
    let briefing =
        Analyst::new().unwrap().briefing(&start, Effort::Nodes(400_000), &Instant::now());
    let briefing = briefing.unwrap();
    assert!(briefing.best.len() == 4 && briefing.best.is_sorted_by(|a, b| a.score >= b.score));
    assert!(
        briefing.traps.iter().any(|trap| trap.reason.kind == ReasonKind::LeavesLoose),
        "{briefing:?}"
    );
    for trap in briefing.traps {
        assert!(start.san_line(&[trap.line.moves, trap.refutation.moves].concat()).is_ok());
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn any_game_is_reviewed_and_any_position_briefed(game in random_games()) {
        let (mut analyst, mut record) = (Analyst::new().unwrap(), Record::from(&game));
        let review = analyst.review(&record, Effort::Nodes(150), &Instant::now()).unwrap();
        for verdict in review.moves.iter().filter(|verdict| verdict.judgement.is_some()) {
            prop_assert_ne!(&verdict.best.san[0], &verdict.san);
        }
        review.annotate(&mut record);
        prop_assert_eq!(self::record(&record.to_pgn().unwrap()), record);
        let briefing = analyst.briefing(game.position(), Effort::Nodes(5_000), &Instant::now());
        prop_assert_eq!(briefing.unwrap().best.len(), game.position().legal_moves().len().min(4));
    }
}
