//! What a line of input asks for.

use super::go::Go;
use crate::chess::{BackRank, Position, perft};
use crate::game::Game;

pub(super) enum Command {
    /// An empty line, or a command that needs no action.
    Nothing,
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// A position, or why there is none.
    Position(Result<Game, String>),
    Go(Box<Go>),
    /// A depth, or why there is none.
    Perft(Result<u32, String>),
    Stop,
    PonderHit,
    Quit,
    Debug(bool),
    Help,
    Eval,
    Display,
    #[cfg(feature = "tune")]
    Spsa,
    Invalid(String),
}

impl Command {
    pub fn parse(line: &str) -> Command {
        let (verb, rest) = split_verb(line);
        let words: Vec<&str> = rest.split_whitespace().collect();
        match (verb.as_str(), &words[..]) {
            ("" | "register", _) => Command::Nothing,
            ("uci", _) => Command::Uci,
            ("isready", _) => Command::IsReady,
            ("ucinewgame", _) => Command::NewGame,
            ("setoption", _) => parse_option(rest),
            ("position", _) => Command::Position(parse_game(&words)),
            ("go", ["perft", depth @ ..]) | ("perft", depth) => parse_perft(depth),
            ("go", _) => Command::Go(Box::new(Go::parse(&words))),
            ("stop", _) => Command::Stop,
            ("ponderhit", _) => Command::PonderHit,
            ("quit" | "exit", _) => Command::Quit,
            ("debug", ["on"] | []) => Command::Debug(true),
            ("debug", ["off"]) => Command::Debug(false),
            ("debug", _) => Command::Invalid("debug takes on or off".into()),
            ("help", _) => Command::Help,
            ("eval", _) => Command::Eval,
            ("d", _) => Command::Display,
            #[cfg(feature = "tune")]
            ("spsa", _) => Command::Spsa,
            _ => match skip_unknown_words(rest) {
                Some(known) => Command::parse(known),
                None => Command::Invalid(format!("unknown command '{verb}'; try help")),
            },
        }
    }

    /// What becomes of a line that starts so but cannot be read: a refused `position` must still
    /// unset the old one, and a refused `go` must still be answered.
    pub fn refuse(start: &str, cause: String) -> Command {
        match split_verb(start).0.as_str() {
            "position" => Command::Position(Err(cause)),
            "go" => Command::Go(Box::new(Go { errors: vec![cause], ..Go::default() })),
            _ => Command::Invalid(cause),
        }
    }
}

/// The text from the first of the protocol's own commands on.
fn skip_unknown_words(mut text: &str) -> Option<&str> {
    const COMMANDS: [&str; 11] = [
        "uci",
        "debug",
        "isready",
        "setoption",
        "register",
        "ucinewgame",
        "position",
        "go",
        "stop",
        "ponderhit",
        "quit",
    ];
    while !text.is_empty() {
        let (word, rest) = split_word(text);
        if COMMANDS.iter().any(|command| command.eq_ignore_ascii_case(word)) {
            return Some(text);
        }
        text = rest;
    }
    None
}

fn split_verb(line: &str) -> (String, &str) {
    // Windows shells put a byte-order mark before piped text.
    let (verb, rest) = split_word(line.trim_start_matches('\u{feff}'));
    (verb.to_ascii_lowercase(), rest)
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// The value keeps its inner spacing, since it may be a path.
fn parse_option(text: &str) -> Command {
    let (keyword, mut rest) = split_word(text);
    let mut name = Vec::new();
    while !rest.is_empty() {
        let word;
        (word, rest) = split_word(rest);
        if word.eq_ignore_ascii_case("value") {
            break;
        }
        name.push(word);
    }
    if !keyword.eq_ignore_ascii_case("name") || name.is_empty() {
        return Command::Invalid("write: setoption name NAME [value VALUE]".into());
    }
    Command::SetOption { name: name.join(" "), value: rest.trim().into() }
}

fn parse_perft(words: &[&str]) -> Command {
    match words.join(" ").parse() {
        Ok(depth @ 0..=perft::MAX_DEPTH) => Command::Perft(Ok(depth)),
        _ => Command::Perft(Err(format!("perft takes one depth from 0 to {}", perft::MAX_DEPTH))),
    }
}

fn parse_game(words: &[&str]) -> Result<Game, String> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let mut game = Game::new(parse_start(parts.next().unwrap_or_default())?);
    for (index, text) in parts.next().unwrap_or_default().iter().enumerate() {
        let in_place =
            |cause: &dyn ToString| format!("move {} of the list: {}", index + 1, cause.to_string());
        let mv = game.position().parse_uci(text).map_err(|error| in_place(&error))?;
        game.play(mv).map_err(|error| in_place(&error))?;
    }
    Ok(game)
}

fn parse_start(words: &[&str]) -> Result<Position, String> {
    let back_rank = |text: &str| text.parse::<BackRank>().map_err(|error| error.to_string());
    match words {
        ["startpos"] => Ok(Position::default()),
        ["fen", fields @ ..] => {
            Position::from_fen(&fields.join(" ")).map_err(|error| format!("bad FEN: {error}"))
        }
        ["frc", both] => Ok(back_rank(both)?.position()),
        ["dfrc", white, black] => {
            Ok(Position::double_chess960(back_rank(white)?, back_rank(black)?))
        }
        _ => {
            Err("write: position startpos | fen FEN | frc N | dfrc WHITE BLACK [moves ...]".into())
        }
    }
}
