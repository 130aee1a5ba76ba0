//! Deciding when a game is over.

use backrank::{Color, Game};

/// The scores, in the search's own units, that leave no doubt about a game.
#[derive(Clone, Copy)]
pub struct Referee {
    won_score: i32,
    won_plies: usize,
    drawn_score: i32,
    drawn_plies: usize,
    drawn_from_ply: usize,
}

impl Referee {
    /// Late to decide, since shallow searches err and the network must learn to convert.
    pub const SELF_PLAY: Referee = Referee {
        won_score: 1400,
        won_plies: 4,
        drawn_score: 12,
        drawn_plies: 12,
        drawn_from_ply: 70,
    };
    pub const MATCH: Referee = Referee { won_score: 900, ..Referee::SELF_PLAY };

    /// White's points, if White's scores so far leave no doubt.
    pub fn adjudicate(&self, scores: &[i32]) -> Option<f32> {
        let last = |plies: usize| scores.rchunks_exact(plies).next();
        let recent = last(self.won_plies)?;
        if recent.iter().all(|&score| score >= self.won_score) {
            return Some(1.0);
        }
        if recent.iter().all(|&score| score <= -self.won_score) {
            return Some(0.0);
        }
        let is_level = last(self.drawn_plies)?.iter().all(|score| score.abs() <= self.drawn_score);
        (is_level && scores.len() >= self.drawn_from_ply).then_some(0.5)
    }
}

/// White's points, if the rules have ended the game.
pub fn result(game: &Game) -> Option<f32> {
    game.outcome().map(|outcome| outcome.winner().map_or(0.5, win_for))
}

/// White's points when this side wins.
pub fn win_for(winner: Color) -> f32 {
    if winner == Color::White { 1.0 } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lasting_scores_decide_and_draws_only_late() {
        let verdict = |scores: &[i32]| Referee::MATCH.adjudicate(scores);
        assert_eq!(verdict(&[0, 900, 950, 900, 2000]), Some(1.0));
        assert_eq!(verdict(&[-900; 4]), Some(0.0));
        assert_eq!([verdict(&[900; 3]), verdict(&[900, 899, 900, 900])], [None; 2]);
        assert_eq!([verdict(&[12; 69]), verdict(&[12; 70])], [None, Some(0.5)]);
    }
}
