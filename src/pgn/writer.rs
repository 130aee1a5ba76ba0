//! A tree as text.

use super::error::MAX_NESTING;
use super::start::{self, Tag};
use super::tokens::{begins_game, is_part_of_name};
use super::{Fault, GameResult, Line, Record, words};
use crate::chess::Position;
use crate::game::Game;

const LINE_WIDTH: usize = 79;

impl Record {
    /// The game as PGN, which [`Reader`](super::Reader) reads back as it was. Put a blank line
    /// between games.
    ///
    /// Tags that give another start than [`Record::start`] are replaced. It fails if a move was
    /// put where it is not legal, or a variation too deep.
    pub fn to_pgn(&self) -> Result<String, Fault> {
        if start::read(&self.tags) == Ok(self.start) {
            return self.write(&self.tags);
        }
        let others = self.tags.iter().filter(|tag| !start::is_about_start(tag)).cloned();
        self.write(&others.chain(start::describe(&self.start)).collect::<Vec<_>>())
    }

    fn write(&self, tags: &[Tag]) -> Result<String, Fault> {
        let mut page = Page::default();
        page.text.extend(tags.iter().map(tag));
        if !tags.is_empty() {
            page.text.push('\n');
        }
        page.line(&self.line, self.start, 0)?;
        page.put(&self.result.to_string());
        page.comments(&self.line.afterword);
        Ok(page.text.trim_end().to_owned() + "\n")
    }
}

impl Game {
    /// The game as Chess960 PGN, with the seven required tags, `Variant`, `SetUp` and `FEN`.
    /// A [`Record`] made from it leaves out those three for classical chess.
    ///
    /// Each of `tags` replaces the tag of its name or is added. `Result` follows the position
    /// unless it is given, as it must be after a resignation. Values are escaped; names keep
    /// only their letters, digits and underscores.
    pub fn pgn(&self, tags: &[(&str, &str)]) -> String {
        let (mut record, fen) = (Record::from(self), self.start().fen());
        record.tags.retain(|tag| !start::is_about_start(tag));
        for (name, value) in
            [("Variant", "Chess960"), ("SetUp", "1"), ("FEN", &fen)].iter().chain(tags)
        {
            record.set_tag(&name.replace('-', ""), value);
        }
        record.result = record.tag("Result").and_then(words::result).unwrap_or(GameResult::Open);
        record.write(&record.tags).expect("a game's moves are legal")
    }
}

fn tag((name, value): &Tag) -> String {
    let name = name.replace(|sign| !is_part_of_name(sign), "");
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{} \"{value}\"]\n", if name.is_empty() { "_" } else { &name })
}

/// Text that wraps between its items.
#[derive(Default)]
struct Page {
    text: String,
    column: usize,
    /// Whether a variation's bracket waits for the next item.
    is_opening: bool,
}

impl Page {
    fn line(&mut self, line: &Line, mut position: Position, depth: usize) -> Result<(), Fault> {
        if depth > MAX_NESTING {
            return Err(Fault::TooDeep);
        }
        self.comments(&line.preface);
        let mut needs_number = true;
        for ply in &line.plies {
            let next = ply.play(&position)?;
            self.put(&position.numbered(ply.san(&position, &next), needs_number));
            ply.marks.iter().for_each(|mark| self.put(&format!("${mark}")));
            self.comments(&ply.comments);
            for variation in &ply.variations {
                self.is_opening = true;
                self.line(variation, position, depth + 1)?;
                self.close();
                self.comments(&variation.afterword);
            }
            (position, needs_number) =
                (next, !ply.comments.is_empty() || !ply.variations.is_empty());
        }
        Ok(())
    }

    /// A comment is never wrapped, so that its own line breaks stay the only ones.
    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            let comment = comment.replace("\r\n", "\n").replace('\r', "\n").replace('\0', " ");
            if comment.contains('}') {
                // Only a comment that runs to the end of its line can hold that brace.
                comment.lines().for_each(|line| self.put(&format!("; {line}\n")));
                continue;
            }
            let (mut text, mut was_blank) = (String::from("{"), false);
            for (index, line) in comment.split('\n').enumerate() {
                let looks_like_game = index > 0 && begins_game(line, was_blank);
                text.extend([["", "\n", "\n "][index.min(1) + usize::from(looks_like_game)], line]);
                was_blank = line.trim().is_empty();
            }
            self.put(&(text + "}"));
        }
    }

    fn close(&mut self) {
        if self.is_opening {
            self.put("");
        }
        self.text.push(')');
        self.column += 1;
    }

    fn put(&mut self, item: &str) {
        let bracket = if std::mem::take(&mut self.is_opening) { "(" } else { "" };
        let width = bracket.len() + item.lines().next().map_or(0, |line| line.chars().count());
        if self.column > 0 {
            let fits = self.column + 1 + width <= LINE_WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.extend([bracket, item]);
        self.column = match item.rsplit_once('\n') {
            Some((_, last_line)) => last_line.chars().count(),
            None => self.column + width,
        };
    }
}
