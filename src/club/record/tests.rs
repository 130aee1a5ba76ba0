//! The clock's rule, with the time handed in.

use super::*;

const CLASSICAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// A game at one minute and two seconds a move, and the moment that it has reached.
struct Sitting(Record, Moment);

impl Sitting {
    fn new(fen: &str, person: Option<&str>, study: u32) -> Sitting {
        let challenge = Challenge::parse(person.and(Some("easy")), None, person).unwrap();
        let mut record = Record::new(fen.parse().unwrap(), challenge, 0).unwrap();
        let control = serde_json::json!({ "seconds": 60, "increment": 2, "study": study });
        record.clock = Some(Clock::new(serde_json::from_value(control).unwrap(), 0).unwrap());
        record.resume_clock(0);
        Sitting(record, 0)
    }

    fn wait(&mut self, seconds: i64) -> &mut Sitting {
        for _ in 0..seconds {
            self.skip(1);
        }
        self
    }

    /// Lets time pass without a tick.
    fn skip(&mut self, seconds: i64) -> &mut Sitting {
        self.1 += seconds * 1000;
        self.0.advance_clock(self.1);
        self
    }

    fn resume(&mut self) -> &mut Sitting {
        self.0.resume_clock(self.1);
        self
    }

    fn play(&mut self, text: &str) -> &mut Sitting {
        self.0.play(self.0.game.moves().len(), text, self.1, 0).unwrap();
        self.resume()
    }

    fn seconds(&self) -> [u64; 2] {
        Color::ALL.map(|color| self.0.clock.as_ref().unwrap().left(color).as_secs())
    }
}

#[test]
fn the_clock_starts_with_the_first_move_and_adds_the_increment() {
    let mut sitting = Sitting::new(CLASSICAL, None, 0);
    assert_eq!(sitting.wait(100).play("e4").wait(10).seconds(), [62, 50]);
    assert_eq!(sitting.play("e5").wait(7).seconds(), [55, 52]);
}

#[test]
fn study_time_is_free_and_then_the_clock_runs() {
    assert_eq!(Sitting::new(CLASSICAL, None, 30).wait(35).seconds(), [55, 60]);
    assert_eq!(Sitting::new(CLASSICAL, None, 30).wait(5).play("e4").wait(5).seconds(), [62, 55]);
}

#[test]
fn the_computer_waits_out_the_study_time_and_pays_only_for_its_search() {
    let mut sitting = Sitting::new(CLASSICAL, Some("black"), 30);
    assert!(sitting.wait(29).0.expect_computers_turn(0).is_err());
    assert!(sitting.wait(500).0.expect_computers_turn(0).is_ok());
    let mv = sitting.0.game.position().parse_move("e4").unwrap();
    sitting.0.play_reply(mv, Duration::from_secs(3)).unwrap();
    assert_eq!(sitting.resume().wait(4).seconds(), [59, 56]);
}

#[test]
fn time_without_ticks_is_not_counted_and_the_clock_waits_for_the_player() {
    let mut sitting = Sitting::new(CLASSICAL, None, 0);
    assert_eq!(sitting.play("e4").wait(10).skip(3600).wait(100).seconds(), [62, 50]);
    assert_eq!(sitting.resume().wait(1).skip(-3600).wait(1).seconds(), [62, 48]);
}

#[test]
fn a_fallen_flag_loses_unless_the_other_side_could_never_mate() {
    for (fen, winner) in [
        ("7k/7p/8/8/8/8/8/KR6 w", Some(Color::White)),
        ("7k/7p/8/8/8/8/8/K7 w", None),
        ("7k/7p/8/8/8/8/8/KN6 w", Some(Color::White)),
        ("7k/7q/8/8/8/8/8/KN6 w", None),
        ("7k/7n/8/8/8/8/8/KB6 w", Some(Color::White)),
        ("7k/7r/8/8/8/8/8/KB6 w", None),
    ] {
        let mut sitting = Sitting::new(fen, None, 0);
        assert_eq!(sitting.play("Ka2").wait(59).0.ending(), None);
        assert_eq!(sitting.wait(1).0.ending(), Some(Ending::Time));
        assert_eq!(sitting.0.winner(), winner, "{fen}");
    }
}

#[test]
fn a_game_is_dated_by_its_first_move_where_the_player_is() {
    let mut record = Record::new(Position::default(), None, 0).unwrap();
    let hours = |hours: i64| hours * 3_600_000;
    record.play(0, "e4", hours(3 * 24 + 2), -8 * 60).unwrap();
    record.play(1, "e5", hours(9 * 24), -8 * 60).unwrap();
    assert_eq!(record.day().unwrap(), "1970-01-03");
}
