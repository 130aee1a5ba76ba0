//! `backrank perft --against`, on engines with known faults. Given `mock`, this program is one.

mod bugs;
mod faults;
mod manners;
mod mock;

use std::process::{Command, Output};

use libtest_mimic::{Arguments, Trial};

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if args.len() > 2 && args[0] == "mock" {
        return mock::run(&args[1..]);
    }
    let trials = faults::trials().into_iter().chain(manners::trials());
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit()
}

fn trial(name: impl Into<String>, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

fn mock(bug: &str, dialect: &str) -> String {
    format!("\"{}\" mock {bug} {dialect}", std::env::current_exe().unwrap().display())
}

fn perft_against(engine: &str, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_backrank"));
    command.args(["perft", "--against", engine]).args(args);
    command
}

/// Checks the exit code and some words of what is printed, and returns all of that.
#[track_caller]
fn expect(engine: &str, args: &[&str], code: i32, phrases: &[&str]) -> String {
    let Output { status, stdout, stderr } = perft_against(engine, args).output().unwrap();
    let text = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert!(status.code() == Some(code), "{status}\n{text}");
    for phrase in phrases {
        assert!(text.contains(phrase), "no '{phrase}' in:\n{text}");
    }
    text
}
