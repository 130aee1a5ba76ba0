//! A legal position, and what playing a move makes of it.

use std::hash::{Hash, Hasher};

use super::board::Pressure;
use super::movegen::{Selection, Sink, generate};
use super::{Bitboard, Board, Color, Move, MoveKind, Piece, Role, Square, Wing, zobrist};

/// Plies without a capture or pawn move after which a game is drawn.
pub(crate) const FIFTY_MOVES: u32 = 100;

/// A position that obeys the rules: pieces, side to move, rights and move counters.
///
/// It is small and `Copy`; playing a move returns a new one. The default is the classical start.
///
/// ```
/// use backrank::Position;
///
/// let start = Position::default();
/// let next = start.play(start.parse_move("Nf3")?)?;
/// assert_eq!(next.legal_moves().len(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    board: Board,
    pressure: Pressure,
    mailbox: [Option<Role>; 64],
    keys: Keys,
    halfmove_clock: u32,
    fullmove_number: u32,
}

/// A move that is not legal in the position where it was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a legal move here")]
pub struct IllegalMove(Move);

/// Hashes of the parts of a position; together they make its key.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Keys {
    pub pawns: u64,
    /// Everything but pawns, by colour.
    pub pieces: [u64; 2],
    /// Knights, bishops and kings.
    pub minors: u64,
    /// Side to move, castling rights and en passant square.
    state: u64,
}

impl Keys {
    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        let key = zobrist::piece(piece, square);
        let pawn_part = if piece.role == Role::Pawn { key } else { 0 };
        let is_minor = matches!(piece.role, Role::Knight | Role::Bishop | Role::King);
        self.pawns ^= pawn_part;
        self.minors ^= if is_minor { key } else { 0 };
        self.pieces[piece.color as usize] ^= key ^ pawn_part;
    }
}

impl Position {
    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.board.turn
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let is_white = self.board.color(Color::White).contains(square);
        let color = if is_white { Color::White } else { Color::Black };
        self.role_at(square).map(|role| Piece { color, role })
    }

    /// Where this colour's king stands.
    pub fn king(&self, color: Color) -> Square {
        self.board.king(color)
    }

    /// The rook with which this colour still has the right to castle on this wing.
    pub fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        let mut rooks = self.board.castling & self.board.color(color);
        rooks.find(|&rook| Wing::of(self.king(color), rook) == wing)
    }

    /// The square on which a pawn can legally capture en passant.
    pub fn en_passant(&self) -> Option<Square> {
        self.board.en_passant
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move about to be played. It starts at 1 and rises after Black's move.
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.pressure.checkers.is_occupied()
    }

    /// The squares of the pieces that give check.
    pub fn checkers(&self) -> impl Iterator<Item = Square> + use<> {
        self.pressure.checkers
    }

    /// The squares of this colour's pieces that attack or defend a square, pinned ones included.
    pub fn attackers(&self, square: Square, color: Color) -> impl Iterator<Item = Square> + use<> {
        self.board.attackers(square, self.board.occupied()) & self.board.color(color)
    }

    /// A Zobrist hash, equal for positions that count as the same under the repetition rule. It is
    /// the same on every machine, but is not Polyglot's.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.keys.pawns ^ self.keys.pieces[0] ^ self.keys.pieces[1] ^ self.keys.state
    }

    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    /// Whether the side to move has no move but is not in check.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_legal_move()
    }

    /// Whether too little is left for any mate: a lone knight, or only bishops of one square colour.
    #[inline(always)]
    pub fn has_dead_material(&self) -> bool {
        let board = &self.board;
        if (board.role(Role::Pawn) | board.straight_sliders()).is_occupied() {
            return false;
        }
        let (knights, bishops) = (board.role(Role::Knight), board.role(Role::Bishop));
        let dark_bishops = bishops & Bitboard::DARK_SQUARES;
        !(knights | bishops).has_several()
            || knights.is_empty() && (dark_bishops.is_empty() || dark_bishops == bishops)
    }

    /// Every legal move, in no promised order.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.generate(Selection::All, &mut |mv| moves.push(mv));
        moves
    }

    /// Whether the move can be played here.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        let mut finder = Finder { wanted: mv, found: false };
        self.generate_from(Bitboard::of(mv.from()), Selection::All, &mut finder);
        finder.found
    }

    /// The role of the piece that a legal move captures.
    #[inline(always)]
    pub fn captured_by(&self, mv: Move) -> Option<Role> {
        if mv.is_castling() { None } else { self.role_at(mv.victim_square()) }
    }

    /// The position after a move.
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        if self.is_legal(mv) { Ok(self.after(mv)) } else { Err(IllegalMove(mv)) }
    }
}

impl Position {
    /// Completes a board that is already known to obey the rules.
    pub(super) fn new(mut board: Board, halfmove_clock: u32, fullmove_number: u32) -> Position {
        board.drop_useless_en_passant();
        let state = board.turn.pick(0, zobrist::BLACK_TO_MOVE)
            ^ zobrist::castling(board.castling)
            ^ zobrist::en_passant(board.en_passant);
        let mut position = Position {
            board,
            pressure: board.pressure(),
            mailbox: [None; 64],
            keys: Keys { state, ..Keys::default() },
            halfmove_clock,
            fullmove_number,
        };
        for color in Color::ALL {
            for role in Role::ALL {
                for square in board.pieces(color, role) {
                    position.put(Piece { color, role }, square);
                }
            }
        }
        position
    }

    #[inline(always)]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces of the side to move that shield their king.
    #[inline(always)]
    pub(crate) fn pinned(&self) -> Bitboard {
        self.pressure.pinned
    }

    #[inline(always)]
    pub(crate) fn keys(&self) -> &Keys {
        &self.keys
    }

    /// The key after a legal move, unless it promotes or changes castling or en passant rights.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        let mover = self.mover(mv);
        let victim = self.role_at(mv.to()).map(|role| Piece { color: !mover.color, role });
        self.key()
            ^ zobrist::BLACK_TO_MOVE
            ^ zobrist::piece(mover, mv.from())
            ^ zobrist::piece(mover, mv.to())
            ^ victim.map_or(0, |victim| zobrist::piece(victim, mv.to()))
    }

    #[inline(always)]
    pub(crate) fn role_at(&self, square: Square) -> Option<Role> {
        self.mailbox[square.index()]
    }

    /// The piece that makes a legal move.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        Piece { color: self.turn(), role: self.role_at(mv.from()).unwrap_or(Role::Pawn) }
    }

    /// Whether a legal move captures or promotes.
    #[inline(always)]
    pub(crate) fn is_noisy(&self, mv: Move) -> bool {
        self.captured_by(mv).is_some() || mv.promotion().is_some()
    }

    /// Whether the fifty-move rule draws here. Mate on the last ply still wins.
    #[inline(always)]
    pub(crate) fn has_run_out_of_moves(&self) -> bool {
        self.halfmove_clock >= FIFTY_MOVES && !self.is_checkmate()
    }

    #[inline(always)]
    pub(crate) fn generate(&self, selection: Selection, sink: &mut impl Sink) {
        self.generate_from(Bitboard::FULL, selection, sink);
    }

    #[inline(always)]
    pub(crate) fn generate_from(
        &self,
        origins: Bitboard,
        selection: Selection,
        sink: &mut impl Sink,
    ) {
        generate(&self.board, self.pressure, origins, selection, sink);
    }

    /// The position after a move that the caller knows to be legal.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Position {
        let (mover, victim) = (self.mover(mv), self.captured_by(mv));
        let mut next = *self;
        next.board = self.board.after(mover.role, mv);
        next.lift(mover, mv.from());
        if mv.is_castling() {
            let (castling, rook) = (mv.castling(), Piece { role: Role::Rook, ..mover });
            next.lift(rook, castling.rook_from);
            next.put(rook, castling.rook_to);
            next.put(mover, castling.king_to);
        } else {
            if let Some(role) = victim {
                next.lift(Piece { color: !mover.color, role }, mv.victim_square());
            }
            next.put(Piece { role: mv.promotion().unwrap_or(mover.role), ..mover }, mv.to());
        }
        next.board.drop_useless_en_passant();
        next.keys.state ^= zobrist::BLACK_TO_MOVE
            ^ zobrist::castling(self.board.castling ^ next.board.castling)
            ^ zobrist::en_passant(self.board.en_passant)
            ^ zobrist::en_passant(next.board.en_passant);
        let irreversible = mover.role == Role::Pawn || victim.is_some();
        next.halfmove_clock = if irreversible { 0 } else { self.halfmove_clock.saturating_add(1) };
        next.fullmove_number = self.fullmove_number.saturating_add(mover.color.pick(0, 1));
        next.pressure = next.board.pressure();
        next
    }

    /// The position if the side to move, which must not be in check, could pass.
    #[inline(always)]
    pub(crate) fn after_pass(&self) -> Position {
        let mut next = *self;
        next.board = self.board.after_pass();
        next.keys.state ^= zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(self.board.en_passant);
        next.pressure = next.board.pressure();
        next
    }

    /// The position after a null move that counts as a move. A side in check cannot make one.
    pub(crate) fn pass(&self) -> Option<Position> {
        (!self.is_check()).then(|| Position {
            halfmove_clock: self.halfmove_clock.saturating_add(1),
            fullmove_number: self.fullmove_number.saturating_add(self.turn().pick(0, 1)),
            ..self.after_pass()
        })
    }

    fn has_legal_move(&self) -> bool {
        let mut found = false;
        self.generate(Selection::All, &mut |_| found = true);
        found
    }

    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square) {
        self.mailbox[square.index()] = Some(piece.role);
        self.keys.toggle(piece, square);
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.mailbox[square.index()] = None;
        self.keys.toggle(piece, square);
    }
}

/// Equality also compares the move counters; to ignore them, use [`Position::key`] instead.
impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

/// Looks for one move among those of its piece.
struct Finder {
    wanted: Move,
    found: bool,
}

impl Sink for Finder {
    #[inline(always)]
    fn one(&mut self, _: Role, mv: Move) {
        self.found |= mv == self.wanted;
    }

    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.found |= targets.contains(self.wanted.to()) && self.wanted.kind() == MoveKind::Plain;
    }
}
