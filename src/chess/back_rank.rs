//! The 960 start positions and their Scharnagl numbers.

use std::fmt;
use std::str::FromStr;

use once_cell::sync::Lazy;
use rand::{Rng, RngExt};

use super::{Color, Piece, Position, Role, Setup, Square};

/// Which two of the five squares left after bishops and queen hold the knights.
const KNIGHT_PLACES: [(usize, usize); 10] =
    [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];

static ARRANGEMENTS: Lazy<Vec<[Role; 8]>> =
    Lazy::new(|| (0..BackRank::COUNT.into()).map(arrange).collect());

/// One of the 960 ways to arrange the pieces behind the pawns.
///
/// It parses from its number or from its letters in either case, and displays as its letters.
///
/// ```
/// use backrank::BackRank;
///
/// assert_eq!(BackRank::from_number(0)?.to_string(), "BBQNNRKR");
/// assert_eq!("rnbqkbnr".parse::<BackRank>()?.number(), 518);
/// assert_eq!(BackRank::CLASSICAL.position().legal_moves().len(), 20);
/// # Ok::<(), backrank::StartError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BackRank(pub(super) u16);

/// The rule that a start position's number or letters break.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// This number is not a whole one from 0 to 959.
    #[error("{0} is out of range: start positions have whole numbers from 0 to 959")]
    OutOfRange(String),
    /// The letters are not those of a king, a queen, two rooks, two bishops and two knights.
    #[error("wrong pieces: a back rank is the eight letters of RNBQKBNR in some order")]
    WrongPieces,
    /// Both bishops stand on squares of one colour.
    #[error("the bishops stand on one colour: one needs a light square and one a dark square")]
    BishopsOnOneColor,
    /// The king is not between the rooks.
    #[error("the king stands outside the rooks: it must be between them")]
    KingOutsideRooks,
}

impl BackRank {
    /// How many back ranks there are.
    pub const COUNT: u16 = 960;
    /// The number of `RNBQKBNR`.
    pub const CLASSICAL_NUMBER: u16 = 518;
    /// `RNBQKBNR`, the start of classical chess.
    pub const CLASSICAL: BackRank = BackRank(BackRank::CLASSICAL_NUMBER);

    /// The back rank with this Scharnagl number.
    pub fn from_number(number: u16) -> Result<BackRank, StartError> {
        if number >= BackRank::COUNT {
            return Err(StartError::OutOfRange(number.to_string()));
        }
        Ok(BackRank(number))
    }

    /// The back rank with these letters, in either case, from the a-file to the h-file.
    pub fn from_letters(letters: &str) -> Result<BackRank, StartError> {
        let roles: Option<Vec<Role>> = letters.chars().map(Role::from_letter).collect();
        let roles = roles.ok_or(StartError::WrongPieces)?;
        let files = |role| (0..roles.len()).filter(|&file| roles[file] == role).collect::<Vec<_>>();
        match Role::ALL.map(files).each_ref().map(Vec::as_slice) {
            [[], [_, _], [first, second], [_, _], [_], [_]] if first % 2 == second % 2 => {
                Err(StartError::BishopsOnOneColor)
            }
            [[], [_, _], [_, _], [_, _], [_], [_]] => BackRank::all()
                .find(|rank| rank.roles()[..] == roles)
                .ok_or(StartError::KingOutsideRooks),
            _ => Err(StartError::WrongPieces),
        }
    }

    /// Whether these letters, in either case, are one of the 960 back ranks.
    pub fn is_valid(letters: &str) -> bool {
        BackRank::from_letters(letters).is_ok()
    }

    /// Any of the 960, each as likely as the others.
    pub fn random<R: Rng + ?Sized>(rng: &mut R) -> BackRank {
        BackRank(rng.random_range(0..BackRank::COUNT))
    }

    /// All 960, in the order of their numbers.
    pub fn all() -> impl DoubleEndedIterator<Item = BackRank> + ExactSizeIterator {
        (0..BackRank::COUNT).map(BackRank)
    }

    /// The Scharnagl number, from 0 to 959.
    pub const fn number(self) -> u16 {
        self.0
    }

    /// The pieces from the a-file to the h-file.
    pub fn roles(self) -> [Role; 8] {
        ARRANGEMENTS[usize::from(self.0)]
    }

    /// The Chess960 start position in which both sides have this back rank.
    pub fn position(self) -> Position {
        Position::double_chess960(self, self)
    }
}

/// Reads the number digit by digit in mixed radix: light bishop, dark bishop, queen, knights.
fn arrange(number: usize) -> [Role; 8] {
    let (light_file, dark_file) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    let (first_knight, second_knight) = KNIGHT_PLACES[number / 96];
    let mut roles = vec![Role::Rook, Role::King, Role::Rook];
    roles.insert(first_knight, Role::Knight);
    roles.insert(second_knight, Role::Knight);
    roles.insert(number / 16 % 6, Role::Queen);
    roles.insert(light_file.min(dark_file), Role::Bishop);
    roles.insert(light_file.max(dark_file), Role::Bishop);
    std::array::from_fn(|file| roles[file])
}

impl FromStr for BackRank {
    type Err = StartError;

    fn from_str(text: &str) -> Result<BackRank, StartError> {
        let text = text.trim();
        let number = text.strip_prefix('#').unwrap_or(text);
        if !number.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
            return BackRank::from_letters(text);
        }
        BackRank::from_number(number.parse().map_err(|_| StartError::OutOfRange(number.into()))?)
    }
}

impl fmt::Display for BackRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.roles().map(Role::letter)))
    }
}

impl Position {
    /// The Double Chess960 start position, in which each side has a back rank of its own.
    pub fn double_chess960(white: BackRank, black: BackRank) -> Position {
        let mut setup = Setup::empty();
        for (color, back_rank) in [(Color::White, white), (Color::Black, black)] {
            for (file, role) in (0..).zip(back_rank.roles()) {
                let square = Square::at(file, color.relative_rank(0));
                setup.put(square, Piece { color, role });
                setup.put(square.offset(color.forward()), Piece { color, role: Role::Pawn });
            }
        }
        setup.board.castling = setup.board.role(Role::Rook);
        Position::new(setup.board, setup.halfmove_clock, setup.fullmove_number)
    }

    /// White's back rank and Black's, if this is a start position of Double Chess960.
    /// They are the same in Chess960.
    pub fn back_ranks(&self) -> Option<[BackRank; 2]> {
        let back_rank = |color: Color| {
            let square = |file| Square::at(file, color.relative_rank(0));
            let letters = (0..8).map(|file| self.role_at(square(file)).map(Role::letter));
            BackRank::from_letters(&letters.collect::<Option<String>>()?).ok()
        };
        let (white, black) = (back_rank(Color::White)?, back_rank(Color::Black)?);
        (Position::double_chess960(white, black).key() == self.key()).then_some([white, black])
    }
}

impl Default for Position {
    fn default() -> Position {
        BackRank::CLASSICAL.position()
    }
}
