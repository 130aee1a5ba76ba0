//! A diagnosis in words. Its last line is the `position` command that shows the fault.

use backrank::{Move, Position};

use super::diagnosis::{Case, Fault};
use super::query::{Query, castling_rights};
use super::rules::{temptations, what_changes, why_illegal, why_legal};
use super::suspect::Suspect;
use super::symptom::Symptom;

/// A list is cut after this many items.
const MOST_SHOWN: usize = 6;

pub fn first_difference(suspect: &Suspect, query: &Query) -> String {
    let (fen, moves) = suspect.spell(query);
    let after = if moves.is_empty() { moves } else { format!(" after {moves}") };
    format!("The counts differ at depth {} from {fen}{after}", query.depth)
}

pub fn diagnosis(suspect: &Suspect, case: &Case, fault: &Fault) -> String {
    let report = Report { suspect, query: &case.query, position: case.query.line.end() };
    let paragraphs =
        [report.board(), report.symptoms(&case.symptoms), report.fault(fault), report.replay()];
    paragraphs.map(|lines| lines.join("\n")).join("\n\n")
}

struct Report<'a> {
    suspect: &'a Suspect,
    query: &'a Query,
    position: &'a Position,
}

impl Report<'_> {
    fn name(&self, mv: Move) -> String {
        mv.uci(self.suspect.spelling(self.query).castling)
    }

    fn board(&self) -> Vec<String> {
        let diagram = self.position.diagram();
        let rows = diagram.lines().zip((1..=8).rev()).map(|(row, rank)| format!("{rank}  {row}"));
        let fen = self.query.line.last_stop().fen(self.query.chess960);
        let caption = format!("{} to move: {fen}", self.position.turn());
        rows.chain(["   a b c d e f g h".into(), caption]).collect()
    }

    fn symptoms(&self, symptoms: &[Symptom]) -> Vec<String> {
        cut(symptoms.iter().map(|symptom| self.symptom(symptom)).collect())
    }

    fn symptom(&self, symptom: &Symptom) -> String {
        match symptom {
            &Symptom::Missing(mv) => {
                format!("Missing move {}: {}.", self.name(mv), why_legal(self.position, mv))
            }
            Symptom::Extra(name) => {
                let reason = why_illegal(self.position, name);
                let reason = reason.unwrap_or("no legal move is written so".into());
                format!("Extra move {name}: {reason}.")
            }
            &Symptom::Repeated(mv) => {
                format!("Duplicate move {}: it is legal, but listed more than once.", self.name(mv))
            }
            &Symptom::Miscounted { mv, theirs, ours } => {
                format!("Wrong count after {}: {theirs} instead of {ours}.", self.name(mv))
            }
            &Symptom::Total { theirs, ours } => self.total(theirs, ours),
            Symptom::Sum { total, sum, unread } => {
                let head = format!("Wrong total: it says {total}, but its moves add up to {sum}.");
                let unread = unread.iter().map(|line| format!("  Not understood: {line:.160}"));
                [vec![head], cut(unread.collect())].concat().join("\n")
            }
        }
    }

    /// With no list from the engine, we can only say which moves are in question.
    fn total(&self, theirs: u64, ours: u64) -> String {
        let mut lines =
            vec![format!("Wrong total: {theirs} instead of {ours}, with no moves listed.")];
        let halfmoves = self.position.halfmove_clock();
        if theirs <= 1 && (halfmoves >= 100 || self.position.has_dead_material()) {
            lines.push("The game is drawn by rule, but perft counts on through any draw.".into());
        }
        if self.query.depth == 1 {
            let legal: Vec<_> =
                self.position.legal_moves().iter().map(|&mv| self.name(mv)).collect();
            lines.push(format!(
                "Legal: {}",
                if ours == 0 { "nothing".into() } else { legal.join(" ") }
            ));
        }
        if self.query.depth == 1 && theirs > ours {
            let tempting = temptations(self.position).into_iter();
            lines.extend(cut(tempting
                .map(|(from, to, why)| format!("Not {from}{to}: {why}."))
                .collect()));
        }
        lines.join("\n")
    }

    fn fault(&self, fault: &Fault) -> Vec<String> {
        let (head, details) = match fault {
            Fault::Generating => (
                "The fault is in generating moves: it shows straight from the FEN, with no move played.",
                Vec::new(),
            ),
            Fault::Making => (
                "The fault is in making a move: given this position as FEN, the engine is right.",
                self.suspicious_moves(),
            ),
            Fault::Reading => (
                "The fault is in reading the FEN's en passant square: after the double step itself, the engine is right.",
                Vec::new(),
            ),
            Fault::Unmaking(changes) => (
                "The fault is in unmaking a move: the count leaves the board changed. Asked again at depth 1, with no new position:",
                self.symptoms(changes),
            ),
            Fault::Counting if self.query.depth == 1 => {
                ("The fault is in the counting: the moves themselves are right.", Vec::new())
            }
            Fault::Counting => (
                "The fault shows only at this depth: each part of the count is right when asked for by itself.",
                vec!["Look at how moves are unmade, at state that plies share, at a hash table, and at the counters.".into()],
            ),
            Fault::Leftover(first) => (
                "The fault depends on earlier commands, or on chance: a new process answers rightly.",
                first.iter().map(|first| self.first_commands(first)).collect(),
            ),
        };
        [vec![head.into()], details].concat()
    }

    /// The first move is needed to show the fault, and a later one may have its part in it.
    fn suspicious_moves(&self) -> Vec<String> {
        let ends_a_right = |before: &Position, after: &Position| {
            castling_rights(before).count() > castling_rights(after).count()
        };
        let mut lines = Vec::new();
        for (ply, (before, mv, after)) in self.query.line.plies().enumerate() {
            let is_special = mv.is_castling() || mv.is_en_passant() || mv.promotion().is_some();
            if ply == 0 || is_special || ends_a_right(before, after) {
                let changes = what_changes(before, mv, after);
                let lead = if ply == 0 { "It starts with" } else { "Later comes" };
                let tail = if changes.is_empty() { "." } else { ", which must:" };
                lines.push(format!("{lead} {}{tail}", self.name(mv)));
                lines.extend(changes.iter().map(|change| format!("  - {change}")));
            }
        }
        lines
    }

    fn first_commands(&self, first: &Query) -> String {
        let commands = [self.suspect.position_command(first), self.suspect.go_command(first)];
        let commands: Vec<_> =
            self.suspect.preparation(first).into_iter().chain(commands).collect();
        format!(
            "Something is not reset. It is enough to send this first:\n  {}",
            commands.join("\n  ")
        )
    }

    fn replay(&self) -> Vec<String> {
        let head = format!("To see it under `{}`:", self.suspect.go_command(self.query));
        let position = self.suspect.position_command(self.query);
        [Some(head), self.suspect.preparation(self.query), Some(position)]
            .into_iter()
            .flatten()
            .collect()
    }
}

fn cut(mut items: Vec<String>) -> Vec<String> {
    if items.len() > MOST_SHOWN + 1 {
        let rest = items.split_off(MOST_SHOWN).len();
        items.push(format!("… and {rest} more."));
    }
    items
}
