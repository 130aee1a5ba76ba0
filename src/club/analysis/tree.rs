//! A game with its variations, and the changes that can be made to it.

use std::mem;

use serde::{Deserialize, Serialize};

use super::opening::players;
use super::read_game;
use crate::club::ErrorKind::Invalid;
use crate::club::step::Step;
use crate::club::{Result, start};
use crate::pgn::{GameResult, Line, Ply, Record};
use crate::{Move, Position};

/// With all variations.
const MAX_PLIES: usize = 10_000;
const MAX_PLIES_AT_ONCE: usize = 32;
/// Numeric annotation glyphs 1 to 6.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// A game, one of its nodes, and what to do there.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    pgn: String,
    #[serde(default)]
    node: usize,
    action: Option<Action>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Action {
    /// Moves in turn. Those that are not there yet are added.
    Play(Vec<String>),
    /// The node's variation changes places with the line that it branches from.
    Promote,
    /// The node's move goes, with all that follows it.
    Delete,
}

/// A game after an edit, and the node to show.
#[derive(Serialize)]
pub struct Tree {
    pgn: String,
    node: usize,
    title: String,
    players: Option<String>,
    result: String,
    /// The start, and then every move in the order of the PGN.
    nodes: Vec<Node>,
}

#[derive(Serialize)]
struct Node {
    /// The start and a null move have no `uci`.
    #[serde(flatten)]
    step: Step,
    parent: usize,
    /// The node that begins its line, or 0 in the main line.
    line: usize,
    depth: usize,
    mark: &'static str,
    comment: String,
    #[serde(skip)]
    place: Place,
    #[serde(skip)]
    position: Position,
}

/// Where a node is in the record.
#[derive(Clone, Default, PartialEq)]
struct Place {
    /// The ply and the variation of it that lead to each deeper line.
    turns: Vec<(usize, usize)>,
    /// How many plies of the last line have been played.
    plies: usize,
}

/// Applies an edit.
pub fn edit(Edit { pgn, node, action }: Edit) -> Result<Tree> {
    let mut record = read_game(&pgn)?;
    let (played, before) = (main_moves(&record), list_nodes(&record)?);
    let chosen = before.get(node).ok_or_else(|| Invalid.because("there is no such move"))?;
    let place = match action {
        None => chosen.place.clone(),
        Some(Action::Play(moves)) if moves.len() > MAX_PLIES_AT_ONCE => {
            return Err(Invalid.because(format!("play at most {MAX_PLIES_AT_ONCE} plies at once")));
        }
        Some(Action::Play(moves)) => moves
            .iter()
            .try_fold(chosen.place.clone(), |place, text| play(&mut record, place, text))?,
        Some(Action::Promote) => promote(&mut record.line, chosen.place.clone())?,
        Some(Action::Delete) => {
            delete(&mut record.line, &chosen.place)?;
            before[chosen.parent].place.clone()
        }
    };
    // The result was that of other moves.
    if main_moves(&record) != played {
        let game = record.game().ok();
        record.set_result(game.map_or(GameResult::Open, |game| Record::from(&game).result));
    }
    let nodes = list_nodes(&record)?;
    Ok(Tree {
        pgn: record.to_pgn()?,
        node: find(&nodes, &place),
        title: start::title(&record.start),
        players: players(&record),
        result: record.result.to_string(),
        nodes,
    })
}

pub(super) fn main_moves(record: &Record) -> Vec<Option<Move>> {
    record.line.plies.iter().map(|ply| ply.mv).collect()
}

fn find(nodes: &[Node], place: &Place) -> usize {
    nodes.iter().position(|node| node.place == *place).unwrap_or_default()
}

fn line_at<'a>(main: &'a mut Line, turns: &[(usize, usize)]) -> &'a mut Line {
    turns.iter().fold(main, |line, &(ply, variation)| &mut line.plies[ply].variations[variation])
}

fn play(record: &mut Record, mut place: Place, text: &str) -> Result<Place> {
    let nodes = list_nodes(record)?;
    let parent = find(&nodes, &place);
    let mv = nodes[parent].position.parse_move(text)?;
    let uci = mv.to_string();
    if let Some(known) = nodes.iter().find(|node| node.parent == parent && node.step.uci == uci) {
        return Ok(known.place.clone());
    }
    let line = line_at(&mut record.line, &place.turns);
    if let Some(next) = line.plies.get_mut(place.plies) {
        place.turns.push((mem::take(&mut place.plies), next.variations.len()));
        next.variations.push([mv].into_iter().collect());
    } else {
        line.plies.push(Ply::new(Some(mv)));
    }
    place.plies += 1;
    Ok(place)
}

fn promote(main: &mut Line, mut place: Place) -> Result<Place> {
    let (ply, variation) =
        place.turns.pop().ok_or_else(|| Invalid.because("this is the main line"))?;
    let demoted = replace_tail(line_at(main, &place.turns), ply, variation);
    line_at(main, &place.turns).plies[ply].variations.insert(0, demoted);
    place.plies += ply;
    Ok(place)
}

fn delete(main: &mut Line, place: &Place) -> Result<()> {
    let ply = place.plies.checked_sub(1).ok_or_else(|| Invalid.because("the start is no move"))?;
    let line = line_at(main, &place.turns);
    match line.plies[ply].variations.iter().position(|other| !other.plies.is_empty()) {
        Some(heir) => drop(replace_tail(line, ply, heir)),
        None => line.plies.truncate(ply),
    }
    if line.plies.is_empty()
        && let Some((&(ply, variation), outer)) = place.turns.split_last()
    {
        line_at(main, outer).plies[ply].variations.remove(variation);
    }
    Ok(())
}

/// Lets a line go on with a variation of one of its plies, and returns how it went on before.
/// The other variations and all comments stay.
fn replace_tail(line: &mut Line, ply: usize, variation: usize) -> Line {
    let mut old = Line { plies: line.plies.split_off(ply), ..Line::default() };
    let mut others = mem::take(&mut old.plies[0].variations);
    let mut new = others.remove(variation);
    new.plies[0].variations.append(&mut others);
    new.plies[0].comments.splice(..0, new.preface);
    if let Some(last) = new.plies.last_mut() {
        last.comments.append(&mut new.afterword);
    }
    line.plies.append(&mut new.plies);
    old
}

fn list_nodes(record: &Record) -> Result<Vec<Node>> {
    let step = Step { uci: String::new(), san: String::new(), fen: record.start.fen() };
    let comment = prose(&record.line.preface);
    let (place, position) = (Place::default(), record.start);
    let mut nodes =
        vec![Node { step, parent: 0, line: 0, depth: 0, mark: "", comment, place, position }];
    add_line(&mut nodes, &record.line, 0, &[])?;
    Ok(nodes)
}

fn add_line(
    nodes: &mut Vec<Node>,
    line: &Line,
    mut parent: usize,
    turns: &[(usize, usize)],
) -> Result<()> {
    let first = if turns.is_empty() { 0 } else { nodes.len() };
    for (index, ply) in line.plies.iter().enumerate() {
        let (before, own) = (nodes[parent].position, nodes.len());
        if own > MAX_PLIES {
            return Err(Invalid.because(format!("a game may have at most {MAX_PLIES} plies")));
        }
        let position = ply.play(&before)?;
        let uci = ply.mv.map(|mv| mv.to_string()).unwrap_or_default();
        let mark = ply.marks.iter().find_map(|&mark| MARKS.get(usize::from(mark).checked_sub(1)?));
        let preface = if own == first { &line.preface[..] } else { &[] };
        nodes.push(Node {
            step: Step { uci, san: ply.san(&before, &position), fen: position.fen() },
            parent,
            line: first,
            depth: turns.len(),
            mark: mark.unwrap_or(&""),
            comment: prose(&[preface, &ply.comments].concat()),
            place: Place { turns: turns.to_vec(), plies: index + 1 },
            position,
        });
        for (number, variation) in ply.variations.iter().enumerate() {
            add_line(nodes, variation, parent, &[turns, &[(index, number)]].concat())?;
        }
        parent = own;
    }
    Ok(())
}

/// Comments without their commands, such as `[%clk 0:05:00]`.
fn prose(comments: &[String]) -> String {
    let text = comments.join(" ");
    let mut parts = text.split("[%");
    let head = parts.next();
    let tails = parts.map(|part| part.split_once(']').map_or(part, |(_, rest)| rest));
    head.into_iter().chain(tails).flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
