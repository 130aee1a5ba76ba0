//! Lines of text as tags, comments, brackets and words.

use std::io::Read;

use arrayvec::ArrayString;

use super::error::MAX_GAME_BYTES;
use super::lines::Lines;
use super::start::Tag;
use super::{Fault, GameResult, words};

/// Longer than any move. Of a longer word, this much is shown in the error.
type Word = ArrayString<24>;
const SHOWN_OF_A_BAD_TAG: usize = 60;

pub(super) enum Kind {
    Tag(Tag),
    /// A tag's line that cannot be read.
    BadTag(String),
    Comment(String),
    Open,
    Close,
    /// A move's number, and whether it is `1.`, with which a game begins.
    Number {
        is_first: bool,
    },
    Mark(u8),
    Result(GameResult),
    /// What can only be a move.
    Word(Word),
    Bad(Box<Fault>),
}

pub(super) struct Token {
    pub kind: Kind,
    pub line: u64,
    pub follows_blank_line: bool,
}

pub(super) struct Tokens<R> {
    pub lines: Lines<R>,
    /// How far the current line has been read.
    offset: usize,
    has_passed_blank_line: bool,
}

impl<R: Read> Tokens<R> {
    pub fn new(input: R) -> Tokens<R> {
        Tokens { lines: Lines::new(input), offset: 0, has_passed_blank_line: false }
    }

    /// After a fault, nothing more can be read.
    pub fn next(&mut self) -> Result<Option<Token>, Fault> {
        let first = loop {
            let rest = self.rest().trim_start_matches(is_space);
            let (first, length) = (rest.chars().next(), rest.len());
            self.offset = self.lines.text.len() - length;
            match first {
                // The standard leaves lines that begin so to other programs.
                Some('%') if self.offset == 0 => self.offset = length,
                Some(first) => break first,
                None if self.advance()? => {
                    self.has_passed_blank_line |= is_blank(&self.lines.text);
                }
                None => return Ok(None),
            }
        };
        let (line, follows_blank_line) =
            (self.lines.number, std::mem::take(&mut self.has_passed_blank_line));
        let kind = match first {
            '[' => self.tag(),
            '{' => self.comment()?,
            ';' => Kind::Comment(self.take(self.rest().len())[1..].trim().into()),
            '(' | ')' | '}' | '*' => match self.take(1) {
                "(" => Kind::Open,
                ")" => Kind::Close,
                "*" => Kind::Result(GameResult::Open),
                _ => Kind::Bad(Fault::Unopened('}').into()),
            },
            _ => self.word(first),
        };
        Ok(Some(Token { kind, line, follows_blank_line }))
    }

    fn advance(&mut self) -> Result<bool, Fault> {
        self.offset = 0;
        self.lines.advance()
    }

    fn rest(&self) -> &str {
        &self.lines.text[self.offset..]
    }

    fn take(&mut self, length: usize) -> &str {
        self.offset += length;
        &self.lines.text[self.offset - length..self.offset]
    }

    fn tag(&mut self) -> Kind {
        if let Some((tag, length)) = read_tag(self.rest()) {
            self.offset += length;
            return Kind::Tag(tag);
        }
        Kind::BadTag(self.take(self.rest().len()).chars().take(SHOWN_OF_A_BAD_TAG).collect())
    }

    fn comment(&mut self) -> Result<Kind, Fault> {
        self.offset += 1;
        let mut earlier_lines = String::new();
        loop {
            if let Some(length) = memchr::memchr(b'}', self.rest().as_bytes()) {
                let last_line = &self.take(length + 1)[..length];
                return Ok(Kind::Comment(match earlier_lines.is_empty() {
                    true => last_line.trim().into(),
                    false => (earlier_lines + last_line).trim().into(),
                }));
            }
            if earlier_lines.len() <= MAX_GAME_BYTES {
                earlier_lines.extend([self.rest().trim_end(), "\n"]);
            }
            let was_blank = is_blank(&self.lines.text);
            if !self.advance()? || begins_game(&self.lines.text, was_blank) {
                self.has_passed_blank_line = true;
                return Ok(Kind::Bad(Fault::Unclosed('{').into()));
            }
        }
    }

    fn word(&mut self, first: char) -> Kind {
        let rest = self.rest();
        let after_digits = rest.trim_start_matches(|sign: char| sign.is_ascii_digit());
        let after_dots = after_digits.trim_start_matches(['.', '…']);
        if after_dots.len() < after_digits.len() {
            return Kind::Number { is_first: self.take(rest.len() - after_dots.len()) == "1." };
        }
        let is_judging = |sign| matches!(sign, '!' | '?');
        let ends_word = |sign| {
            is_space(sign)
                || matches!(sign, '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*')
                || matches!(sign, '±' | '∓' | '⩲' | '⩱' | '∞' | '□' | '‼' | '⁇' | '⁉' | '⁈')
                || is_judging(sign) != is_judging(first)
        };
        let tail = &rest[first.len_utf8()..];
        let word = self.take(first.len_utf8() + tail.find(ends_word).unwrap_or(tail.len()));
        let as_move = || {
            let shown = &word[..word.floor_char_boundary(Word::new().capacity())];
            Kind::Word(Word::from(shown).unwrap_or_default())
        };
        match first {
            '1'..='9' if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Kind::Number { is_first: word == "1" }
            }
            '0' | '1' | '½' => words::result(word).map_or_else(as_move, Kind::Result),
            // It says nothing that the move before it does not.
            'e' if matches!(word, "e.p." | "ep") => Kind::Number { is_first: false },
            _ => words::mark(word).map_or_else(as_move, Kind::Mark),
        }
    }
}

/// Whether a line inside a comment shows that its closing brace was forgotten.
pub(super) fn begins_game(line: &str, follows_blank_line: bool) -> bool {
    read_tag(line).is_some_and(|((name, _), _)| follows_blank_line || name == "Event")
}

/// A byte-order mark stands wherever files were joined, and DOS ended files with Control-Z.
fn is_space(sign: char) -> bool {
    sign.is_whitespace() || matches!(sign, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn is_blank(line: &str) -> bool {
    line.chars().all(is_space)
}

/// The tag at the start of the text, and its length. Many programs forget to escape quotes and
/// backslashes, so a value ends only at a quote before the bracket.
fn read_tag(text: &str) -> Option<(Tag, usize)> {
    let (name, rest) = text.strip_prefix('[')?.split_once('"')?;
    let name = name.trim();
    if name.is_empty() || !name.chars().all(is_part_of_name) {
        return None;
    }
    let mut value = String::with_capacity(rest.len().min(64));
    let mut signs = rest.chars();
    loop {
        match signs.next()? {
            '\\' if signs.as_str().starts_with(['"', '\\'])
                && signs.as_str().trim_end() != "\"]" =>
            {
                value.extend(signs.next());
            }
            '"' => match signs.as_str().trim_start().strip_prefix(']') {
                Some(after) => return Some(((name.into(), value), text.len() - after.len())),
                None => value.push('"'),
            },
            sign => value.push(if sign.is_control() { ' ' } else { sign }),
        }
    }
}

pub(super) fn is_part_of_name(sign: char) -> bool {
    sign.is_ascii_alphanumeric() || matches!(sign, '_' | '-')
}
