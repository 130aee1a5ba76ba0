//! Telling where one game ends and the next begins.

use std::io::Read;

use super::error::MAX_GAME_BYTES;
use super::tokens::{Kind, Token, Tokens};
use super::{Error, Fault, Record, builder};

/// How many tags are searched for a repeated one, which keeps a flood of them quick.
const MOST_TAGS: usize = 100;

/// Reads games one at a time, and checks every move. A bad game gives an error, and the next one
/// is read as usual.
///
/// The text may be UTF-8, UTF-16 with a byte-order mark, or in an older encoding such as Windows-1252.
pub struct Reader<R> {
    /// None once there is no more to read.
    source: Option<Tokens<R>>,
    /// The current game's tokens, which are kept here for their room.
    tokens: Vec<Token>,
    /// Those of the next game, which showed that the last one had ended.
    read_ahead: Vec<Token>,
    /// What ended the input after a whole game.
    failure: Option<(Fault, u64)>,
    games: u64,
}

impl<R: Read> Reader<R> {
    /// A reader that does its own buffering.
    pub fn new(input: R) -> Reader<R> {
        let source = Some(Tokens::new(input));
        Reader { source, tokens: Vec::new(), read_ahead: Vec::new(), failure: None, games: 0 }
    }

    /// Fills `tokens` with the next game's.
    fn gather(&mut self) -> Result<(), (Fault, u64)> {
        self.tokens.clear();
        let Some(source) = &mut self.source else {
            return self.failure.take().map_or(Ok(()), Err);
        };
        let (mut shape, mut is_too_large) = (Shape::default(), false);
        let mut waiting = std::mem::take(&mut self.read_ahead).into_iter();
        source.lines.game_bytes = source.lines.text.len();
        loop {
            let token = match waiting.next().map_or_else(|| source.next(), |token| Ok(Some(token)))
            {
                Ok(Some(token)) => token,
                end => {
                    self.failure = end.err().map(|fault| (fault, source.lines.number));
                    self.source = None;
                    if !shape.has_ended {
                        self.failure.take().map_or(Ok(()), Err)?;
                    }
                    break;
                }
            };
            if shape.is_ended_by(&token, &self.tokens) {
                if shape.has_ended {
                    self.read_ahead = self.tokens.split_off(start_of_introduction(&self.tokens));
                }
                self.read_ahead.push(token);
                break;
            }
            shape.take_in(&token.kind);
            is_too_large |= source.lines.game_bytes > MAX_GAME_BYTES;
            let is_needed = !is_too_large && !matches!(token.kind, Kind::Number { .. });
            if is_needed || self.tokens.is_empty() {
                self.tokens.push(token);
            }
        }
        match self.tokens.first() {
            Some(first) if is_too_large => return Err((Fault::TooLarge, first.line)),
            _ if !shape.has_tags && !shape.has_body => self.tokens.clear(),
            _ => {}
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Result<Record, Error>> {
        let record = match self.gather() {
            Ok(()) if self.tokens.is_empty() => return None,
            gathered => gathered.and_then(|()| builder::build(&mut self.tokens)),
        };
        self.games += 1;
        Some(record.map_err(|(fault, line)| Error { game: self.games, line, fault }))
    }
}

/// Comments that stand apart from a game's result introduce the next game.
fn start_of_introduction(tokens: &[Token]) -> usize {
    let trailing = tokens.iter().rev().take_while(|token| matches!(token.kind, Kind::Comment(_)));
    let mut comments = tokens.len() - trailing.count()..tokens.len();
    comments.find(|&index| tokens[index].follows_blank_line).unwrap_or(tokens.len())
}

/// What a game has shown so far. It takes no rule of chess to follow this, so a bad game ends
/// where a good one would.
#[derive(Default)]
struct Shape {
    has_tags: bool,
    /// Anything but tags and comments.
    has_body: bool,
    has_moves: bool,
    has_ended: bool,
    open_variations: usize,
}

impl Shape {
    fn take_in(&mut self, kind: &Kind) {
        match kind {
            Kind::Comment(_) => return,
            Kind::Tag(_) | Kind::BadTag(_) => return self.has_tags = true,
            Kind::Open => self.open_variations += 1,
            Kind::Close => self.open_variations = self.open_variations.saturating_sub(1),
            Kind::Word(_) => self.has_moves = true,
            Kind::Result(_) => self.has_ended |= self.open_variations == 0,
            _ => {}
        }
        self.has_body = true;
    }

    fn is_ended_by(&self, token: &Token, earlier: &[Token]) -> bool {
        match &token.kind {
            Kind::Comment(_) => false,
            // Some programs write the result twice.
            Kind::Result(_) if !token.follows_blank_line => false,
            _ if self.has_ended => true,
            // Blank lines may stand among the tags, so only a repeated one tells a game without moves.
            Kind::Tag((name, _)) => {
                let is_same =
                    |token: &Token| matches!(&token.kind, Kind::Tag(tag) if tag.0 == *name);
                self.has_body
                    || token.follows_blank_line && earlier.iter().take(MOST_TAGS).any(is_same)
            }
            Kind::BadTag(_) => self.has_body && token.follows_blank_line,
            Kind::Number { is_first } => {
                *is_first && token.follows_blank_line && self.has_moves && self.open_variations == 0
            }
            _ => false,
        }
    }
}
