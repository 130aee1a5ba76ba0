//! The questions that are one step simpler than a given one.

use backrank::{Color, Move, Piece, Position, Role, Setup, Square};

use super::query::{Query, castling_rights, needs_chess960};
use crate::cli::perft::line::{Line, Start};

/// In a longer line, only neighbouring moves are left out together.
const SHORT_LINE: usize = 12;

/// The boldest steps come first.
pub fn simpler_queries(query: &Query) -> Vec<Query> {
    let (start, moves) = (query.line.start(), query.line.moves());
    let barer = barer_starts(start).into_iter().filter_map(|start| replayed(start, moves));
    let lines =
        without_journeys(start, moves).into_iter().chain(shorter_lines(start, moves)).chain(barer);
    let mut queries: Vec<Query> = lines.map(|line| query.with_line(line)).collect();
    if query.chess960 && !needs_chess960(&start.position) {
        queries.push(Query { chess960: false, ..query.clone() });
    }
    queries.dedup();
    queries
}

/// The king spends the turn of any move that can no longer be played.
fn replayed(start: Start, moves: &[Move]) -> Option<Line> {
    moves.iter().try_fold(Line::from(start), |line, &mv| {
        let position = line.end();
        if position.is_legal(mv) {
            return line.then(mv);
        }
        let king = position.king(position.turn());
        let mut steps = position.legal_moves().into_iter().filter(|step| step.from() == king);
        line.then(steps.find(|step| !step.is_castling())?)
    })
}

/// The line without one piece's moves, and without as many of the other side's last ones. The
/// piece starts where it ended, stays at home, or is gone.
fn without_journeys(start: &Start, moves: &[Move]) -> Vec<Line> {
    let mut journeys: Vec<Vec<usize>> = Vec::new();
    for (ply, mv) in moves.iter().enumerate() {
        let leads_here = |&last: &usize| last % 2 == ply % 2 && moves[last].to() == mv.from();
        match journeys.iter_mut().rfind(|journey| journey.last().is_some_and(leads_here)) {
            Some(journey) => journey.push(ply),
            None => journeys.push(vec![ply]),
        }
    }
    let mut lines = Vec::new();
    for journey in journeys {
        let Some(length) = moves.len().checked_sub(2 * journey.len()) else { continue };
        let mut sides =
            [0, 1].map(|side| (side..moves.len()).step_by(2).filter(|ply| !journey.contains(ply)));
        let rest: Vec<Move> =
            (0..length).filter_map(|ply| Some(moves[sides[ply % 2].next()?])).collect();
        let (from, to) = (moves[journey[0]].from(), moves[journey[journey.len() - 1]].to());
        let gone = edited(start, Setup::from(start.position).remove(from));
        let starts = [gone, Some(*start), with_pieces_moved(start, &[(from, to)])];
        lines.extend(starts.into_iter().flatten().filter_map(|start| replayed(start, &rest)));
    }
    lines
}

fn shorter_lines(start: &Start, moves: &[Move]) -> Vec<Line> {
    let mut lines = Vec::new();
    for length in [16, 8, 4, 2].into_iter().filter(|&length| length <= moves.len()) {
        for at in (0..=moves.len() - length).step_by(length / 2) {
            lines.extend(replayed(*start, &[&moves[..at], &moves[at + length..]].concat()));
        }
    }
    for first in (0..moves.len()).filter(|_| moves.len() <= SHORT_LINE) {
        for second in (first + 1..moves.len()).step_by(2) {
            let rest = without_one_move_each(moves, first, second);
            // The two may be idle, or may only bring pieces to where they could have stood.
            let routes = [first, second].map(|ply| (moves[ply].from(), moves[ply].to()));
            for early in [&[], &routes[..1], &routes[1..], &routes] {
                lines.extend(
                    with_pieces_moved(start, early).and_then(|start| Line::new(start, &rest)),
                );
            }
        }
    }
    lines
}

/// Each side's later moves come a turn sooner.
fn without_one_move_each(moves: &[Move], first: usize, second: usize) -> Vec<Move> {
    let source = |ply: usize| {
        let gap = if ply % 2 == first % 2 { first } else { second };
        if ply < gap { ply } else { ply + 2 }
    };
    (0..moves.len() - 2).map(|ply| moves[source(ply)]).collect()
}

fn with_pieces_moved(start: &Start, routes: &[(Square, Square)]) -> Option<Start> {
    let mut setup = Setup::from(start.position);
    for &(from, to) in routes {
        setup.remove(from).put(to, start.position.piece_at(from)?);
    }
    edited(start, &setup)
}

/// None if the edit gives a check from nowhere, which may be one that no game can reach.
fn edited(start: &Start, setup: &Setup) -> Option<Start> {
    let position = setup.finish().ok()?;
    let is_known = |checker| start.position.checkers().any(|known| known == checker);
    position.checkers().all(is_known).then(|| Start::new(position, start.skipped))
}

fn barer_starts(start: &Start) -> Vec<Start> {
    let position = &start.position;
    let mut setups: Vec<Setup> = Vec::new();
    let mut edit = |change: &dyn Fn(&mut Setup) -> &mut Setup| {
        setups.push(change(&mut Setup::from(*position)).clone());
    };
    for squares in removable_groups(position) {
        edit(&|setup| squares.iter().fold(setup, |setup, &square| setup.remove(square)));
    }
    for (.., rook) in castling_rights(position) {
        edit(&|setup| setup.set_castling(rook, false));
    }
    edit(&|setup| setup.set_counters(0, 1));
    let mut starts: Vec<Start> = setups.iter().filter_map(|setup| edited(start, setup)).collect();
    let unpushed = Setup::from(*position).set_en_passant(None).finish();
    starts.extend(unpushed.map(Start::from));
    starts.retain(|barer| barer != start);
    starts
}

/// All the pieces of one kind, and then each by itself.
fn removable_groups(position: &Position) -> Vec<Vec<Square>> {
    let mut groups: Vec<Vec<Square>> = Vec::new();
    for role in Role::ALL.into_iter().filter(|&role| role != Role::King) {
        for color in Color::ALL {
            let holds_it =
                |&square: &Square| position.piece_at(square) == Some(Piece { color, role });
            groups.push(Square::all().filter(holds_it).collect());
        }
    }
    let singles: Vec<_> = groups.iter().flatten().map(|&square| vec![square]).collect();
    groups.retain(|group| group.len() > 1);
    [groups, singles].concat()
}
