//! A game: its moves so far, and whether it is over.

use std::fmt;

use crate::chess::{Color, IllegalMove, Move, Position};

/// A start position and the moves played from it.
///
/// Moves may go on past a draw that a player could have claimed, as they do in some GUIs.
///
/// ```
/// use backrank::{Color, Game, Outcome};
///
/// let mut game = Game::default();
/// for text in ["f3", "e5", "g4", "Qh4"] {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The side to move is mated.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move has no move and is not in check.
    Stalemate,
    /// Neither side has the material to mate.
    DeadMaterial,
    /// Each side has made fifty moves without a capture or pawn move.
    FiftyMoves,
    /// The position has come up three times.
    Repetition,
}

impl Outcome {
    /// The winner, unless the game is drawn.
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Checkmate { winner } => write!(f, "{winner} wins by checkmate"),
            Outcome::Stalemate => f.write_str("Draw by stalemate"),
            Outcome::DeadMaterial => f.write_str("Draw by dead material"),
            Outcome::FiftyMoves => f.write_str("Draw by the fifty-move rule"),
            Outcome::Repetition => f.write_str("Draw by repetition"),
        }
    }
}

impl Game {
    /// A game in which no move has been played yet.
    pub fn new(start: Position) -> Game {
        Game { positions: vec![start], moves: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves so far, in SAN.
    pub fn san_moves(&self) -> Vec<String> {
        let steps = self.moves.iter().zip(self.positions.windows(2));
        steps.map(|(&mv, pair)| pair[0].san_leading_to(mv, &pair[1])).collect()
    }

    /// Plays a move. An illegal one leaves the game as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.positions.push(self.position().play(mv)?);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// How the game ends in its current position, counting claimable draws as claimed.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        if position.is_checkmate() {
            Some(Outcome::Checkmate { winner: !position.turn() })
        } else if position.is_stalemate() {
            Some(Outcome::Stalemate)
        } else if position.has_dead_material() {
            Some(Outcome::DeadMaterial)
        } else if position.has_run_out_of_moves() {
            Some(Outcome::FiftyMoves)
        } else {
            let visits = self.recent_keys().filter(|&key| key == position.key()).count();
            (visits >= 3).then_some(Outcome::Repetition)
        }
    }

    /// The keys of the positions that could still come up again, ending with the current one.
    pub(crate) fn recent_keys(&self) -> impl Iterator<Item = u64> {
        let first = self.moves.len().saturating_sub(self.position().halfmove_clock() as usize);
        self.positions[first..].iter().map(Position::key)
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new(Position::default())
    }
}
