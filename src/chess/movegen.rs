//! The one legal move generator. It hands whole target sets to a sink, which lists, counts or
//! plays them.

use super::board::Pressure;
use super::castling::Castling;
use super::{Bitboard, Board, Move, MoveKind, Role, Square, attacks};

/// Which moves to generate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Selection {
    All,
    /// Captures and promotions.
    Noisy,
    /// All the others.
    Quiet,
}

/// Receives legal moves. Only `one` is required; the others let a sink treat a set at once.
pub(crate) trait Sink {
    fn one(&mut self, role: Role, mv: Move);

    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(role, Move::new(from, to, MoveKind::Plain));
        }
    }

    /// Pawns that arrive on `targets` by adding `step` to their squares.
    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        for to in targets {
            self.one(Role::Pawn, Move::new(to.offset(-step), to, kind));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, step: i8) {
        for to in targets {
            for kind in MoveKind::PROMOTIONS {
                self.one(Role::Pawn, Move::new(to.offset(-step), to, kind));
            }
        }
    }

    /// Which of these squares the king must avoid. A sink may answer with all [`Board::threats`].
    #[inline(always)]
    fn threats(&self, board: &Board, squares: Bitboard) -> Bitboard {
        board.threats_among(squares)
    }
}

impl<F: FnMut(Move)> Sink for F {
    #[inline(always)]
    fn one(&mut self, _: Role, mv: Move) {
        self(mv);
    }
}

/// Gives `sink` the selected legal moves of the pieces on `origins`.
#[inline(always)]
pub(crate) fn generate(
    board: &Board,
    pressure: Pressure,
    origins: Bitboard,
    selection: Selection,
    sink: &mut impl Sink,
) {
    let king = board.king(board.turn);
    let generator = Generator {
        board,
        pressure,
        selection,
        king,
        movers: board.color(board.turn) & origins,
        wanted: match selection {
            Selection::All => !board.color(board.turn),
            Selection::Noisy => board.color(!board.turn),
            Selection::Quiet => !board.occupied(),
        },
    };
    if !pressure.checkers.has_several() {
        let remedies = match pressure.checkers {
            Bitboard::EMPTY => Bitboard::FULL,
            checker => checker | attacks::between(king, checker.lowest()),
        };
        generator.pawn_moves(remedies, sink);
        generator.piece_moves(remedies, sink);
    }
    if origins.contains(king) {
        generator.king_moves(sink);
    }
}

struct Generator<'a> {
    board: &'a Board,
    pressure: Pressure,
    selection: Selection,
    king: Square,
    movers: Bitboard,
    /// Where pieces other than pawns must land to be selected.
    wanted: Bitboard,
}

impl Generator<'_> {
    /// `remedies` are the squares that end a check, or all of them if there is none.
    #[inline(always)]
    fn pawn_moves(&self, remedies: Bitboard, sink: &mut impl Sink) {
        let (board, us) = (self.board, self.board.turn);
        let pawns = self.movers & board.role(Role::Pawn);
        let free_along = |line: Bitboard| pawns & (line | !self.pressure.pinned);
        let (empty, victims) = (!board.occupied(), board.color(!us) & remedies);
        let last_rank = Bitboard::rank(us.relative_rank(7));

        let forward = us.forward();
        let stepped = free_along(Bitboard::file(self.king.file())).shift(forward) & empty;
        if self.selection != Selection::Noisy {
            let leapt = (stepped & Bitboard::rank(us.relative_rank(2))).shift(forward) & empty;
            sink.pawns(stepped & remedies & !last_rank, forward, MoveKind::Plain);
            sink.pawns(leapt & remedies, 2 * forward, MoveKind::DoublePush);
        }
        if self.selection == Selection::Quiet {
            return;
        }

        let (rising, falling) =
            (attacks::rising_diagonal(self.king), attacks::falling_diagonal(self.king));
        let (west, east) = (forward - 1, forward + 1);
        let western = (free_along(us.pick(falling, rising)) & !Bitboard::file(0)).shift(west);
        let eastern = (free_along(us.pick(rising, falling)) & !Bitboard::file(7)).shift(east);
        sink.pawns(western & victims & !last_rank, west, MoveKind::Plain);
        sink.pawns(eastern & victims & !last_rank, east, MoveKind::Plain);
        if (pawns & Bitboard::rank(us.relative_rank(6))).is_occupied() {
            for (targets, step) in [
                (stepped & remedies, forward),
                (western & victims, west),
                (eastern & victims, east),
            ] {
                sink.promotions(targets & last_rank, step);
            }
        }
        if let Some(target) = board.en_passant {
            for from in board.en_passant_capturers() & pawns {
                sink.one(Role::Pawn, Move::new(from, target, MoveKind::EnPassant));
            }
        }
    }

    #[inline(always)]
    fn piece_moves(&self, remedies: Bitboard, sink: &mut impl Sink) {
        let (board, pinned) = (self.board, self.pressure.pinned);
        let (occupied, allowed) = (board.occupied(), self.wanted & remedies);
        let allowed_from = |from: Square| {
            if pinned.contains(from) { allowed & attacks::ray(self.king, from) } else { allowed }
        };
        for from in self.movers & board.role(Role::Knight) & !pinned {
            sink.piece(Role::Knight, from, attacks::knight(from) & allowed);
        }
        for from in self.movers & board.role(Role::Bishop) {
            sink.piece(Role::Bishop, from, attacks::bishop(from, occupied) & allowed_from(from));
        }
        for from in self.movers & board.role(Role::Rook) {
            sink.piece(Role::Rook, from, attacks::rook(from, occupied) & allowed_from(from));
        }
        for from in self.movers & board.role(Role::Queen) {
            let reach = attacks::bishop(from, occupied) | attacks::rook(from, occupied);
            sink.piece(Role::Queen, from, reach & allowed_from(from));
        }
    }

    #[inline(always)]
    fn king_moves(&self, sink: &mut impl Sink) {
        let steps = attacks::king(self.king) & self.wanted;
        let rooks = self.unobstructed_castling_rooks();
        if (steps | rooks).is_empty() {
            return;
        }
        sink.piece(Role::King, self.king, steps & !sink.threats(self.board, steps));
        for rook in rooks {
            let path = Castling::new(self.king, rook).king_path();
            if (path & sink.threats(self.board, path)).is_empty() {
                sink.one(Role::King, Move::new(self.king, rook, MoveKind::Castle));
            }
        }
    }

    #[inline(always)]
    fn unobstructed_castling_rooks(&self) -> Bitboard {
        if self.selection == Selection::Noisy || self.pressure.checkers.is_occupied() {
            return Bitboard::EMPTY;
        }
        // A pinned rook shields the very square on which its king would land.
        let mut rooks = self.board.castling & self.board.color(self.board.turn);
        rooks &= !self.pressure.pinned;
        for rook in rooks {
            if (Castling::new(self.king, rook).clearance() & self.board.occupied()).is_occupied() {
                rooks ^= Bitboard::of(rook);
            }
        }
        rooks
    }
}
