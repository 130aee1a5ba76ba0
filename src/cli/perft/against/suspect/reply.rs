//! Reading a count in Stockfish's layout, in perftree's, or in one that comes near.

use backrank::{Position, Square};

/// No position has so many moves, and no honest answer so many other lines worth keeping.
const MAX_LINES: usize = 2_000;
/// Words that may stand before a move, or between it and its count.
const MOVE_LABELS: [&str; 7] = ["info", "string", "move", "currmove", "perft", "divide", "nodes"];
const TOTAL_LABELS: [&str; 7] = ["nodes", "total", "leaves", "positions", "result", "count", "sum"];
/// Words that may stand between such a label and the total.
const FILLERS: [&str; 7] = ["searched", "visited", "counted", "found", "moves", "is", "leaf"];

#[derive(Default)]
pub struct Reply {
    /// Each move as `e7e8q` or `O-O`, with its count.
    pub moves: Vec<(String, u64)>,
    /// Every number that may be the total.
    pub totals: Vec<u64>,
    /// The lines that are neither.
    pub unread: Vec<String>,
}

impl Reply {
    pub fn take(&mut self, line: &str, position: &Position) {
        let text = without_thousands_separators(line);
        let words =
            text.split(|symbol: char| symbol.is_whitespace() || ":;,|()[]\"".contains(symbol));
        let words: Vec<&str> = words
            .flat_map(split_at_equals)
            .map(|word| word.trim_matches(|symbol: char| !symbol.is_alphanumeric()))
            .filter(|word| !word.is_empty())
            .collect();
        if words.is_empty() || self.moves.len() + self.totals.len() > MAX_LINES {
            return;
        }
        if let Some(counted) = counted_move(&words, position) {
            self.moves.push(counted);
        } else if let Some(total) = total(&words) {
            self.totals.push(total);
        } else if self.unread.len() < MAX_LINES {
            self.unread.push(line.into());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.totals.is_empty()
    }
}

fn without_thousands_separators(line: &str) -> String {
    let is_separator = |at: usize| {
        let digits_after = line[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
        // The rank in `e2e4,400` is no number.
        let before = line[..at].trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        digits_after == 3 && before.len() < at && !before.ends_with(char::is_alphabetic)
    };
    let kept =
        line.char_indices().filter(|&(at, symbol)| !(",_'".contains(symbol) && is_separator(at)));
    kept.map(|(_, symbol)| symbol).collect()
}

/// `nodes=20` is two words, and `e7e8=Q` is one.
fn split_at_equals(word: &str) -> [&str; 2] {
    word.rsplit_once('=').filter(|(_, rest)| number(rest).is_some()).map_or([word, ""], Into::into)
}

fn number(word: &str) -> Option<u64> {
    word.parse().ok()
}

fn is_one_of(labels: &[&str], word: &str) -> bool {
    labels.iter().any(|label| label.eq_ignore_ascii_case(word))
}

fn counted_move(words: &[&str], position: &Position) -> Option<(String, u64)> {
    let mut words = words.iter().filter(|word| !is_one_of(&MOVE_LABELS, word));
    let name = words.find(|word| number(word).is_none())?;
    Some((move_name(name, position)?, number(words.next()?)?))
}

fn move_name(word: &str, position: &Position) -> Option<String> {
    let castling = word.to_ascii_uppercase().replace('0', "O");
    if matches!(&castling[..], "O-O" | "O-O-O") {
        return Some(castling);
    }
    let bare = word.replace(['-', 'x', '='], "").to_ascii_lowercase();
    let is_square = |text: Option<&str>| text.is_some_and(|text| text.parse::<Square>().is_ok());
    let is_move =
        |text: &&str| text.len() <= 5 && is_square(text.get(..2)) && is_square(text.get(2..4));
    // Long algebraic notation puts the piece first.
    let squares = [&bare[..], bare.get(1..)?].into_iter().find(is_move);
    let san = || position.parse_move(word).ok().filter(|_| word.contains(char::is_lowercase));
    squares.map(String::from).or_else(|| san().map(|mv| mv.to_string()))
}

fn total(words: &[&str]) -> Option<u64> {
    let words: Vec<&str> =
        words.iter().copied().filter(|word| !is_one_of(&FILLERS, word)).collect();
    let labelled = |at: usize| match words[at..] {
        [label, total, ..] if is_one_of(&TOTAL_LABELS, label) => number(total),
        _ => None,
    };
    let otherwise = |at: usize| match words[at..] {
        [label, depth, total, ..] if is_one_of(&["perft", "depth"], label) => {
            number(depth).and(number(total))
        }
        [_, _, "per", ..] => None,
        [total, label, ..] if is_one_of(&["nodes", "leaves", "positions"], label) => number(total),
        [total] if at == 0 => number(total),
        _ => None,
    };
    (0..words.len()).find_map(labelled).or_else(|| (0..words.len()).find_map(otherwise))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> (Vec<(String, u64)>, Vec<u64>) {
        let mut reply = Reply::default();
        reply.take(line, &Position::default());
        (reply.moves, reply.totals)
    }

    #[test]
    fn a_move_and_its_count_are_read_in_any_layout() {
        for line in [
            "g1f3: 9748",
            "g1f3 9748",
            "g1f3:9,748",
            "g1f3 - 9748",
            "G1F3 -> 9748 nodes",
            "g1f3=9748",
            "g1f3,9748",
            " 7. Ng1-f3 : 9748 (3 ms)",
            "info string g1f3: 9748",
            "move: g1f3, nodes: 9_748",
            "Nf3 9748",
        ] {
            assert_eq!(read(line), (vec![("g1f3".into(), 9748)], vec![]), "{line}");
        }
        for (line, name) in [("a7b8Q: 1", "a7b8q"), ("a7xb8=N 1", "a7b8n"), ("0-0-0 1", "O-O-O")] {
            assert_eq!(read(line).0, [(name.into(), 1)]);
        }
    }

    #[test]
    fn a_total_is_read_in_any_layout() {
        for line in [
            "Nodes searched: 8902",
            "8902",
            "Total nodes: 8,902",
            "Total: 8902 in 12 ms",
            "nodes=8902 time=12",
            "info depth 3 nodes 8902 time 12 nps 741833",
            "perft(3) = 8902",
            "Depth 3: 8902",
            "Searched 8902 nodes in 0.01 s",
        ] {
            assert_eq!(read(line), (vec![], vec![8902]), "{line}");
        }
    }

    #[test]
    fn other_lines_are_neither() {
        for line in [
            "Nodes/second: 741833",
            "Nodes per second: 741833",
            "741833 nodes per second",
            "Total time: 12 ms",
            "go perft 3",
            "bestmove e2e4",
            "Illegal move e2e4 at ply 3",
            "info string Using 1 thread",
            "é,é ß=1",
        ] {
            assert_eq!(read(line), (vec![], vec![]), "{line}");
        }
    }
}
