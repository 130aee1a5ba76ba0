//! One game's tokens as a tree, with every move checked.

use super::error::MAX_NESTING;
use super::start::{self, Tag};
use super::tokens::{Kind, Token};
use super::{Fault, GameResult, Line, Ply, Record, words};
use crate::chess::Position;
use crate::notation::MoveError;

/// A line that is being read.
struct Branch {
    line: Line,
    /// Where it opened.
    line_number: u64,
    /// The position before its last move, from which a variation starts.
    before: Position,
    position: Position,
}

/// Takes the tokens. A fault comes with the number of its line.
pub(super) fn build(tokens: &mut Vec<Token>) -> Result<Record, (Fault, u64)> {
    let (tags, start) = read_tags(tokens)?;
    let (mut branch, mut parents, mut result) = (Branch::new(start, 0), Vec::new(), None);
    branch.line.plies.reserve(tokens.len() / 2);
    for Token { kind, line, .. } in tokens.drain(..) {
        match kind {
            Kind::Tag(_) | Kind::Number { .. } => {}
            Kind::BadTag(text) => return Err((Fault::Tag(text), line)),
            Kind::Bad(fault) => return Err((*fault, line)),
            Kind::Word(word) => branch.play(&word).map_err(|fault| (fault, line))?,
            Kind::Mark(mark) => match branch.line.plies.last_mut() {
                Some(ply) => ply.marks.push(mark),
                None => branch.comment(format!("${mark}")),
            },
            Kind::Comment(text) if result.is_some() => branch.line.afterword.push(text),
            Kind::Comment(text) => branch.comment(text),
            Kind::Result(end) if parents.is_empty() => result = result.or(Some(end)),
            Kind::Result(end) => branch.comment(end.to_string()),
            Kind::Open if branch.line.plies.is_empty() => {
                return Err((Fault::EarlyVariation, line));
            }
            Kind::Open if parents.len() == MAX_NESTING => return Err((Fault::TooDeep, line)),
            Kind::Open => {
                let variation = Branch::new(branch.before, line);
                parents.push(std::mem::replace(&mut branch, variation));
            }
            Kind::Close => {
                let parent = parents.pop().ok_or((Fault::Unopened(')'), line))?;
                let variation = std::mem::replace(&mut branch, parent).line;
                let replaced = branch.line.plies.last_mut().expect("a variation follows a move");
                replaced.variations.push(variation);
            }
        }
    }
    if !parents.is_empty() {
        return Err((Fault::Unclosed('('), branch.line_number));
    }
    let result = result.or_else(|| start::values(&tags, "Result").find_map(words::result));
    Ok(Record { tags, start, line: branch.line, result: result.unwrap_or(GameResult::Open) })
}

fn read_tags(tokens: &mut [Token]) -> Result<(Vec<Tag>, Position), (Fault, u64)> {
    let (mut tags, mut lines) = (Vec::with_capacity(20), Vec::with_capacity(20));
    for Token { kind, line, .. } in tokens {
        match kind {
            Kind::Tag(tag) => tags.push(std::mem::take(tag)),
            Kind::BadTag(text) => return Err((Fault::Tag(std::mem::take(text)), *line)),
            Kind::Comment(_) => continue,
            _ => break,
        }
        lines.push(*line);
    }
    let start = start::read(&tags).map_err(|(fault, name)| {
        let place = tags.iter().position(|tag| tag.0.eq_ignore_ascii_case(name));
        (fault, lines[place.expect("the tag at fault is there")])
    })?;
    Ok((tags, start))
}

impl Branch {
    fn new(position: Position, line_number: u64) -> Branch {
        Branch { line: Line::default(), line_number, before: position, position }
    }

    fn play(&mut self, word: &str) -> Result<(), Fault> {
        self.before = self.position;
        let before = &self.before;
        let refusal = |cause| Fault::Move { number: before.fullmove_number(), cause };
        let mv = (!words::is_null_move(word)).then(|| before.parse_strict(word));
        let mv = mv.transpose().map_err(refusal)?;
        match mv {
            Some(mv) => self.position = before.after(mv),
            None => {
                self.position =
                    before.pass().ok_or_else(|| refusal(MoveError::Illegal(word.into())))?
            }
        }
        self.line.plies.push(Ply::new(mv));
        Ok(())
    }

    /// Puts a comment after whatever came last.
    fn comment(&mut self, text: String) {
        let comments = match self.line.plies.last_mut() {
            None => &mut self.line.preface,
            Some(Ply { comments, variations, .. }) => {
                variations.last_mut().map_or(comments, |variation| &mut variation.afterword)
            }
        };
        // Most moves have one comment, and a growing vector would make room for four.
        if comments.is_empty() { *comments = vec![text] } else { comments.push(text) }
    }
}
