//! Moves as files hold them. Unlike typed moves, they must mean exactly what they say.

use super::MoveError;
use crate::chess::movegen::{Selection, Sink};
use crate::chess::{Bitboard, Move, MoveKind, Position, Role, Square, Wing};

/// The signs that typesetters put in place of a hyphen.
pub(crate) const DASHES: [char; 5] = ['-', '‑', '–', '—', '−'];

impl Position {
    /// Reads a move as it must stand in a file: in SAN with English letters or figurines, or by
    /// its squares. Letter case counts, a capture sign must be true, and a promotion names its piece.
    pub fn parse_strict(&self, text: &str) -> Result<Move, MoveError> {
        let bare = text.strip_suffix("e.p.").or(text.strip_suffix("ep")).unwrap_or(text);
        let bare = bare.trim_end_matches(['+', '#']);
        if let Some(wing) = castling_wing(bare) {
            return self.castling_move(wing).ok_or_else(|| MoveError::Illegal(text.into()));
        }
        let claim = Claim::read(bare).ok_or_else(|| MoveError::Unreadable(text.into()))?;
        let mut matches = Matches { position: self, claim: &claim, found: None, count: 0 };
        self.generate_from(claim.origins(self), Selection::All, &mut matches);
        match matches.found {
            None => Err(MoveError::Illegal(text.into())),
            Some(mv) if mv.promotion() != claim.promotion => {
                Err(MoveError::MissingPromotion(text.into()))
            }
            Some(_) if matches.count > 1 => Err(MoveError::Ambiguous(text.into())),
            Some(mv) => Ok(mv),
        }
    }
}

fn castling_wing(text: &str) -> Option<Wing> {
    let mut circles = text.chars().filter(|sign| !DASHES.contains(sign));
    match circles.try_fold(0, |count, sign| matches!(sign, 'O' | 'o' | '0').then_some(count + 1))? {
        2 => Some(Wing::Kingside),
        3 => Some(Wing::Queenside),
        _ => None,
    }
}

/// What a written move says.
struct Claim {
    role: Option<Role>,
    file: Option<u8>,
    rank: Option<u8>,
    captures: bool,
    to: Square,
    promotion: Option<Role>,
}

impl Claim {
    /// Reads from the end, where the fewest parts may be missing.
    fn read(mut text: &str) -> Option<Claim> {
        let text = &mut text;
        let promotion = take(text, |sign| role(sign.to_ascii_uppercase()));
        promotion.and_then(|_| take(text, |sign| matches!(sign, '=' | '/').then_some(())));
        let (to_rank, to_file) = (take(text, rank)?, take(text, file)?);
        let captures = take(text, |sign| match sign {
            'x' | ':' | '×' => Some(true),
            _ => DASHES.contains(&sign).then_some(false),
        });
        let (rank, file, role) = (take(text, rank), take(text, file), take(text, role));
        let (captures, to) = (captures == Some(true), Square::new(to_file, to_rank)?);
        text.is_empty().then_some(Claim { role, file, rank, captures, to, promotion })
    }

    fn names_origin(&self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }

    fn origins(&self, position: &Position) -> Bitboard {
        let role = self.role.or((!self.names_origin()).then_some(Role::Pawn));
        // A pawn that leaves its file says so.
        let file = self.file.or((role == Some(Role::Pawn)).then_some(self.to.file()));
        role.map_or(Bitboard::FULL, |role| position.board().role(role))
            & file.map_or(Bitboard::FULL, Bitboard::file)
            & self.rank.map_or(Bitboard::FULL, Bitboard::rank)
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        let arrives = if mv.is_castling() {
            self.names_origin() && mv.is_written_as_going_to(self.to)
        } else {
            mv.to() == self.to
        };
        arrives
            && (self.promotion.is_none() || mv.promotion() == self.promotion)
            && (!self.captures || position.captured_by(mv).is_some())
    }
}

/// The moves that fit a claim. It spells out no others, since a database has millions to check.
struct Matches<'a> {
    position: &'a Position,
    claim: &'a Claim,
    found: Option<Move>,
    count: u32,
}

impl Sink for Matches<'_> {
    fn one(&mut self, _: Role, mv: Move) {
        if self.claim.fits(self.position, mv) {
            (self.found, self.count) = (Some(mv), self.count + 1);
        }
    }

    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        if targets.contains(self.claim.to) {
            self.one(role, Move::new(from, self.claim.to, MoveKind::Plain));
        }
    }
}

/// Takes the last character off the text, if `read` makes something of it.
fn take<T>(text: &mut &str, read: impl Fn(char) -> Option<T>) -> Option<T> {
    let mut signs = text.chars();
    let value = read(signs.next_back()?)?;
    *text = signs.as_str();
    Some(value)
}

fn file(sign: char) -> Option<u8> {
    matches!(sign, 'a'..='h').then(|| sign as u8 - b'a')
}

fn rank(sign: char) -> Option<u8> {
    matches!(sign, '1'..='8').then(|| sign as u8 - b'1')
}

fn role(sign: char) -> Option<Role> {
    match sign {
        'A'..='Z' => Role::from_letter(sign),
        // Unicode has the white figurines and then the black ones, each from king to pawn.
        '♔'..='♟' => Role::from_letter(b"KQRBNP"[(sign as usize - '♔' as usize) % 6].into()),
        _ => None,
    }
}
