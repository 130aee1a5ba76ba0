//! Standard Algebraic Notation, as in books and PGN.

use super::MoveError;
use crate::chess::{Color, IllegalMove, Move, Position, Role, Square, Wing};

impl Position {
    /// The move in SAN, with `+` or `#` if it checks or mates.
    pub fn san(&self, mv: Move) -> Result<String, IllegalMove> {
        Ok(self.san_leading_to(mv, &self.play(mv)?))
    }

    /// A line of play from here in SAN, with move numbers.
    ///
    /// ```
    /// use backrank::Position;
    ///
    /// let position: Position = "7k/8/6K1/8/8/8/8/R7 b - - 0 40".parse()?;
    /// let first = position.parse_move("Kg8")?;
    /// let second = position.play(first)?.parse_move("Ra8")?;
    /// assert_eq!(position.san_line(&[first, second])?, "40... Kg8 41. Ra8#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san_line(&self, moves: &[Move]) -> Result<String, IllegalMove> {
        let (mut position, mut words) = (*self, Vec::new());
        for &mv in moves {
            let next = position.play(mv)?;
            words.push(position.numbered(position.san_leading_to(mv, &next), words.is_empty()));
            position = next;
        }
        Ok(words.join(" "))
    }

    /// The SAN of a move from here, with the number that White's moves and a line's first have.
    pub(crate) fn numbered(&self, san: String, is_first: bool) -> String {
        match self.turn() {
            Color::White => format!("{}. {san}", self.fullmove_number()),
            Color::Black if is_first => format!("{}... {san}", self.fullmove_number()),
            Color::Black => san,
        }
    }

    /// The SAN of a legal move whose result the caller already has.
    pub(crate) fn san_leading_to(&self, mv: Move, next: &Position) -> String {
        let mut san = match mv.castling_wing() {
            Some(wing) => wing.symbol().to_owned(),
            None => {
                let capture = if self.captured_by(mv).is_some() { "x" } else { "" };
                format!("{}{capture}{}", self.name_mover(mv), mv.to())
            }
        };
        if let Some(role) = mv.promotion() {
            san.extend(['=', role.letter()]);
        }
        if next.is_check() {
            san.push(if next.is_checkmate() { '#' } else { '+' });
        }
        san
    }

    /// The piece's letter, with as little of its square as tells it from its rivals.
    fn name_mover(&self, mv: Move) -> String {
        let (role, from) = (self.mover(mv).role, mv.from());
        if role == Role::Pawn {
            return self.captured_by(mv).map(|_| from.file_letter()).into_iter().collect();
        }
        let mut rivals = self.legal_moves();
        rivals.retain(|&rival| {
            rival.to() == mv.to() && rival.from() != from && self.mover(rival).role == role
        });
        let letter = role.letter();
        if rivals.is_empty() {
            letter.to_string()
        } else if rivals.iter().all(|rival| rival.from().file() != from.file()) {
            format!("{letter}{}", from.file_letter())
        } else if rivals.iter().all(|rival| rival.from().rank() != from.rank()) {
            format!("{letter}{}", from.rank_digit())
        } else {
            format!("{letter}{from}")
        }
    }

    /// Reads SAN, forgiving letter case and missing or extra marks.
    pub(super) fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let bare = text.trim_end_matches("e.p.").trim_end_matches(['+', '#', '!', '?', ' ']);
        if let Some(wing) = Wing::from_symbol(bare) {
            return self.castling_move(wing).ok_or_else(|| MoveError::Illegal(text.into()));
        }
        let bare = bare.replace(['x', 'X', ':', '-', '=', ' '], "");
        let readings = Pattern::readings(&bare);
        if readings.is_empty() {
            return Err(MoveError::Unreadable(text.into()));
        }
        for pattern in readings {
            let mut moves = self.legal_moves();
            moves.retain(|&mv| pattern.fits(self, mv));
            match moves[..] {
                [] => {}
                [mv] => return Ok(mv),
                _ => return Err(MoveError::Ambiguous(text.into())),
            }
        }
        Err(MoveError::Illegal(text.into()))
    }
}

/// What a written move says about the move that it means.
struct Pattern<'a> {
    /// Absent when the whole origin square stands in for the piece's letter.
    role: Option<Role>,
    /// The origin's file, rank, both or neither.
    origin: &'a str,
    to: Square,
    promotion: Option<Role>,
}

impl Pattern<'_> {
    /// A leading `b` may be a file or a bishop; its letter case says which to try first, and
    /// among small letters a capital is never the file.
    fn readings(text: &str) -> Vec<Pattern<'_>> {
        let role = text.chars().next().and_then(Role::from_letter);
        let lettered = role.and_then(|role| Pattern::read(Some(role), &text[1..]));
        let mut readings = [Pattern::read(None, text), lettered];
        if text.starts_with('B') {
            readings.reverse();
            if readings[0].is_some() && text.contains(char::is_lowercase) {
                readings[1] = None;
            }
        }
        readings.into_iter().flatten().collect()
    }

    fn read(role: Option<Role>, text: &str) -> Option<Pattern<'_>> {
        let promotion = text.chars().last().and_then(Role::from_letter);
        let squares = &text[..text.len() - usize::from(promotion.is_some())];
        let (origin, to) = squares.split_at_checked(squares.len().checked_sub(2)?)?;
        let role = match origin.to_ascii_lowercase().as_bytes() {
            [] | [b'a'..=b'h' | b'1'..=b'8'] => role.or(Some(Role::Pawn)),
            [b'a'..=b'h', b'1'..=b'8'] => role,
            _ => return None,
        };
        Some(Pattern { role, origin, to: to.parse().ok()?, promotion })
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        let role = position.mover(mv).role;
        let unannounced_pawn_capture =
            role == Role::Pawn && self.origin.is_empty() && mv.from().file() != mv.to().file();
        mv.to() == self.to
            && self.role.is_none_or(|wanted| wanted == role && !mv.is_castling())
            && mv.from().to_string().contains(&self.origin.to_ascii_lowercase())
            && !unannounced_pawn_capture
            && mv.promotion() == self.promotion.or(mv.promotion().and(Some(Role::Queen)))
    }
}
