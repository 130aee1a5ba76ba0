//! An engine to test against: `mock BUG DIALECT`.

use std::io::stdin;
use std::thread;

use backrank::{CastlingStyle, Setup, Wing};

use crate::bugs::Board;

pub fn run(args: &[String]) {
    let (bug, dialect) = (&args[0][..], &args[1][..]);
    match (dialect, &args[2..]) {
        ("script", [depth, fen, moves @ ..]) => {
            let mut board = set_up(Board::new(bug, fen), dialect, &moves.concat());
            count(&mut board, bug, dialect, depth.parse().unwrap());
        }
        ("script", _) => eprintln!("usage: DEPTH FEN [MOVES]"),
        _ => serve(bug, dialect),
    }
}

fn serve(bug: &str, dialect: &str) {
    let mut board = Board::new(bug, "k7/8/8/8/8/8/8/K7 w");
    let verb = if dialect == "divide" { "divide" } else { "go perft" };
    for line in stdin().lines().map(Result::unwrap) {
        if line == "uci" {
            if dialect != "classical" {
                println!("option name UCI_Chess960 type check default false");
            }
            println!("id name Mock\nuciok");
        } else if line == "isready" {
            println!("readyok");
        } else if let Some(rest) = line.strip_prefix("position fen ") {
            let (fen, moves) = rest.split_once(" moves ").unwrap_or((rest, ""));
            let mut next = Board::new(bug, &as_understood(fen, dialect));
            if bug == "rights-linger" {
                let rooks =
                    Wing::ALL.map(|wing| board.position.castling_rook(next.position.turn(), wing));
                let mut setup = Setup::from(next.position);
                rooks.into_iter().flatten().for_each(|rook| _ = setup.set_castling(rook, true));
                next.position = setup.finish().unwrap_or(next.position);
            }
            board = set_up(next, dialect, moves);
        } else if let Some(depth) = line.strip_prefix(verb) {
            count(&mut board, bug, dialect, depth.trim().parse().unwrap());
        } else if !line.starts_with("setoption") {
            println!("Unknown command: {line}");
        }
    }
}

fn as_understood(fen: &str, dialect: &str) -> String {
    let mut fields: Vec<&str> = fen.split(' ').collect();
    if dialect == "no-file-letters" && fields[2] == "HAha" {
        fields[2] = "-";
    }
    fields.join(" ")
}

fn style(dialect: &str) -> CastlingStyle {
    match dialect {
        "classical" | "script" => CastlingStyle::Classical,
        "letters" => CastlingStyle::Letters,
        _ => CastlingStyle::KingTakesRook,
    }
}

/// It stops at a move that it would not write so itself.
fn set_up<'a>(mut board: Board<'a>, dialect: &str, moves: &str) -> Board<'a> {
    for name in moves.split_whitespace() {
        let mut legal = board.position.legal_moves().into_iter();
        let Some(mv) = legal.find(|mv| mv.uci(style(dialect)) == name) else { break };
        board = board.after(mv);
    }
    board
}

fn count(board: &mut Board, bug: &str, dialect: &str, depth: u32) {
    if depth == 2 {
        misbehave(bug);
    }
    let counts = board.divide(depth);
    let total =
        counts.iter().map(|(_, leaves)| leaves).sum::<u64>() + u64::from(bug == "total-plus-one");
    for (mv, leaves) in counts {
        let name = mv.map_or_else(|name| name, |mv| mv.uci(style(dialect)));
        match dialect {
            "total-only" => {}
            "lists-from-2" if depth == 1 => {}
            "script" => println!("{name} {leaves}"),
            "chatty" => print!("info string {} - {leaves}\r\n", name.to_uppercase()),
            _ => println!("{name}: {leaves}"),
        }
    }
    match dialect {
        "no-total" => {}
        "script" => println!("\n{total}"),
        "chatty" => println!("Time: 3 ms\nTotal nodes: {total}\nNodes/second: 77\nbestmove 0000"),
        _ => println!("\nNodes searched: {total}\n"),
    }
}

fn misbehave(bug: &str) {
    match bug {
        "crash" => panic!("index out of bounds"),
        "hang" => {
            eprintln!("pid {}", std::process::id());
            loop {
                thread::park();
            }
        }
        "babble" => loop {
            println!("lorem ipsum");
        },
        _ => {}
    }
}
