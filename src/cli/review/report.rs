//! A review for people to read.

use std::fmt::{self, Display, Formatter};

use backrank::Color;
use backrank::pgn::Record;
use backrank::study::{Judgement, Review, ReviewedMove};

const GRAPH_COLUMNS: usize = 64;
const GRAPH_ROWS: [&str; 4] = ["White", "", "", "Black"];
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub struct Report<'a> {
    pub game: u64,
    pub record: &'a Record,
    pub review: &'a Review,
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.heading(f)?;
        if self.review.moves.is_empty() {
            return writeln!(f, "It has no moves.");
        }
        writeln!(f, "\n       Accuracy  Inaccuracies  Mistakes  Blunders")?;
        self.side(f, Color::White, self.review.accuracy.white)?;
        self.side(f, Color::Black, self.review.accuracy.black)?;
        graph(f, &self.review.moves)?;
        self.review.moves.iter().try_for_each(|mv| fault(f, mv))
    }
}

impl Report<'_> {
    fn heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Report { game, record, review } = self;
        let known = |tag| record.tag(tag).filter(|value| !matches!(*value, "" | "?"));
        let [white, black] = ["White", "Black"].map(|tag| printable(known(tag).unwrap_or(tag)));
        write!(f, "Game {game}: {white} - {black}, {}", record.result)?;
        match review.position.filter(|_| record.is_chess960()) {
            Some(number) => writeln!(f, ", from position {number}"),
            None => writeln!(f),
        }
    }

    fn side(&self, f: &mut Formatter<'_>, color: Color, accuracy: Option<f64>) -> fmt::Result {
        let own = self.review.moves.iter().filter(|mv| mv.color == color);
        let [inaccuracies, mistakes, blunders] =
            Judgement::ALL.map(|kind| own.clone().filter(|mv| mv.judgement == Some(kind)).count());
        let accuracy = accuracy.map_or("-".into(), |accuracy| format!("{accuracy:.0}%"));
        writeln!(f, "{color}  {accuracy:>8}  {inaccuracies:>12}  {mistakes:>8}  {blunders:>8}")
    }
}

/// White's chances as columns, with the numbers of some moves below.
fn graph(f: &mut Formatter<'_>, moves: &[ReviewedMove]) -> fmt::Result {
    let groups = moves.chunks(moves.len().div_ceil(GRAPH_COLUMNS));
    let columns: Vec<&ReviewedMove> = groups.filter_map(<[_]>::last).collect();
    let steps = BLOCKS.len() - 1;
    writeln!(f)?;
    for (row, label) in (0..GRAPH_ROWS.len()).rev().zip(GRAPH_ROWS) {
        let block = |mv: &&ReviewedMove| {
            let height = (mv.chances / 100.0 * (GRAPH_ROWS.len() * steps) as f64).round() as usize;
            BLOCKS[height.saturating_sub(row * steps).min(steps)]
        };
        writeln!(f, "{label:5} │{}│", columns.iter().map(block).collect::<String>())?;
    }
    let numbers: String =
        columns.iter().step_by(10).map(|mv| format!("{:<10}", mv.number)).collect();
    writeln!(f, " move  {}", numbers.trim_end())
}

fn fault(f: &mut Formatter<'_>, mv: &ReviewedMove) -> fmt::Result {
    let Some(judgement) = mv.judgement else { return Ok(()) };
    let dots = if mv.color == Color::White { "." } else { "..." };
    let played = format!("{}{dots} {}{}", mv.number, mv.san, judgement.symbol());
    write!(f, "\n{played:15} {judgement} ({} to {}).", mv.best.score, mv.score)?;
    if let Some(reason) = &mv.reason {
        write!(f, " {}", reason.text)?;
    }
    writeln!(f, "\n{:15} Better: {}", "", mv.best.text)
}

/// A file's text must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
