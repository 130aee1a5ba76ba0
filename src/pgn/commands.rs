//! The commands inside comments: `[%clk 0:05:00]` and `[%eval 0.31]`.

use std::ops::Range;
use std::time::Duration;

use super::Ply;
use crate::search::Score;

impl Ply {
    /// What the mover had left on the clock after it, from `[%clk]`.
    pub fn clock(&self) -> Option<Duration> {
        let add = |sum: f64, part: &str| Some(sum * 60.0 + part.parse::<f64>().ok()?);
        Duration::try_from_secs_f64(self.command("clk")?.split(':').try_fold(0.0, add)?).ok()
    }

    /// Sets `[%clk]`, to the whole second.
    pub fn set_clock(&mut self, time: Duration) {
        let seconds = time.as_secs();
        let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
        self.set_command("clk", &format!("{hours}:{minutes:02}:{:02}", seconds % 60));
    }

    /// The score for White after it, from `[%eval]`.
    pub fn eval(&self) -> Option<Score> {
        // A depth may follow the comma.
        let text = self.command("eval")?.split(',').next()?;
        if let Some(moves) = text.strip_prefix('#') {
            return moves.parse().ok().map(Score::Mate);
        }
        let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
        Some(Score::Centipawns((pawns * 100.0).round() as i32))
    }

    /// Sets `[%eval]`, given the score for White.
    pub fn set_eval(&mut self, score: Score) {
        self.set_command("eval", score.to_string().trim_start_matches('+'));
    }

    fn command(&self, name: &str) -> Option<&str> {
        self.comments.iter().find_map(|comment| Some(comment[argument(comment, name)?].trim()))
    }

    fn set_command(&mut self, name: &str, value: &str) {
        for comment in &mut self.comments {
            if let Some(old) = argument(comment, name) {
                return comment.replace_range(old, &format!(" {value}"));
            }
        }
        // Some programs show only one comment for each move.
        match self.comments.first_mut() {
            Some(comment) => *comment = format!("[%{name} {value}] {comment}").trim_end().into(),
            None => self.comments.push(format!("[%{name} {value}]")),
        }
    }
}

/// Where the text after a command's name lies.
fn argument(comment: &str, name: &str) -> Option<Range<usize>> {
    let opening = format!("[%{name}");
    let mut ends = comment.match_indices(&opening).map(|(index, _)| index + opening.len());
    let start = ends.find(|&end| comment[end..].starts_with(char::is_whitespace))?;
    Some(start..start + comment[start..].find(']')?)
}
