//! Correct engines in every dialect, engines that break down, and bad arguments.

use libtest_mimic::Trial;

use crate::{expect, mock, trial};

const CASTLED: [&str; 5] = ["2", "--fen", "r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq -", "--moves", "O-O"];

pub fn trials() -> Vec<Trial> {
    let dialects = [
        ("plain", "with `go perft`, in classical chess and Chess960."),
        ("classical", "does not offer UCI_Chess960"),
        ("letters", "Testing Mock"),
        ("chatty", "Testing Mock"),
        ("no-total", "Testing Mock"),
        ("total-only", "Testing Mock"),
        ("divide", "with `divide`"),
        ("no-file-letters", "It gets X-FEN"),
        ("script", "as a perftree script"),
    ];
    let mut trials = Vec::from(dialects.map(|(dialect, phrase)| {
        trial(format!("clears::{dialect}"), move || {
            expect(&mock("none", dialect), &CASTLED, 0, &[phrase, "No difference in 2 counts"]);
        })
    }));
    trials.extend([
        trial("clears_our_own_engine", clears_our_own_engine),
        trial("keeps_to_what_the_engine_offers", keeps_to_what_the_engine_offers),
        trial("a_breakdown_names_the_last_command", a_breakdown_names_the_last_command),
        trial("bad_arguments_are_refused", bad_arguments_are_refused),
        #[cfg(target_os = "linux")]
        trial("a_wrapped_engine_is_not_left_running", leftovers::after_a_hang),
        #[cfg(target_os = "linux")]
        trial("an_interrupt_ends_the_engine", leftovers::after_an_interrupt),
    ]);
    trials
}

fn clears_our_own_engine() {
    let engine = format!("\"{}\"", env!("CARGO_BIN_EXE_backrank"));
    expect(&engine, &["--time", "2"], 0, &["No difference"]);
    expect(&engine, &["2", "--suite", "perft-suites/castling.epd"], 0, &["in 32 counts"]);
}

fn keeps_to_what_the_engine_offers() {
    let (engine, stays_put) =
        (mock("king-must-move-to-castle", "classical"), "k7/8/8/8/8/8/8/6KR w H");
    expect(&engine, &["--time", "1"], 0, &["Chess960 is not tested"]);
    expect(&engine, &["--fen", stays_put], 1, &["needs Chess960"]);
    expect(&engine, &["--fen", stays_put, "--chess960"], 1, &["Missing move g1h1"]);
}

fn a_breakdown_names_the_last_command() {
    let args = ["2", "--position", "518", "--timeout", "3"];
    for (bug, phrase) in [("crash", "index out of bounds"), ("hang", "hung"), ("babble", "lorem")] {
        expect(&mock(bug, "plain"), &args, 1, &[phrase, "position fen rnbq", "after: go perft 2"]);
    }
    expect(&mock("crash", "script"), &args, 1, &["crashed", "script 2 \"rnbq"]);
}

fn bad_arguments_are_refused() {
    expect("no-such-engine", &[], 1, &["cannot start 'no-such-engine'"]);
    expect(" ", &[], 1, &["needs the command"]);
    let not_an_engine = format!("\"{}\" --version", env!("CARGO_BIN_EXE_backrank"));
    expect(&not_an_engine, &[], 1, &["neither a UCI engine nor a perftree script"]);
    expect("engine", &["0"], 1, &["depth 0"]);
    expect("engine", &["--time", "soon"], 2, &["write seconds"]);
}

#[cfg(target_os = "linux")]
mod leftovers {
    use std::fs;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use crate::{expect, mock, perft_against};

    fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
        let mut looks = (0..6_000).filter_map(|_| {
            std::thread::sleep(Duration::from_millis(10));
            look()
        });
        looks.next().expect("it never happened")
    }

    /// An orphan may stay a zombie, which has no command line.
    fn await_end(pid: &str) {
        let path = format!("/proc/{pid}/cmdline");
        eventually(|| fs::read(&path).unwrap_or_default().is_empty().then_some(()));
    }

    fn pid_in(text: &str) -> Option<String> {
        Some(text.split_once("pid ")?.1.split_once('\n')?.0.into())
    }

    pub fn after_a_hang() {
        // `timeout` takes the engine out of the wrapper's process group.
        for wrapper in ["", "timeout 600"] {
            let engine = format!("sh -c '{wrapper} {}; true'", mock("hang", "plain"));
            let report =
                expect(&engine, &["2", "--position", "518", "--timeout", "3"], 1, &["hung"]);
            await_end(&pid_in(&report).unwrap());
        }
    }

    pub fn after_an_interrupt() {
        let log = tempfile::NamedTempFile::new().unwrap();
        let engine = format!("sh -c '{} 2>{}; true'", mock("hang", "plain"), log.path().display());
        let mut command = perft_against(&engine, &["2", "--timeout", "5m"]);
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        let pid = eventually(|| pid_in(&fs::read_to_string(&log).unwrap()));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        await_end(&pid);
    }
}
