//! A board that need not be legal, to see what a forbidden move would lead to.

use backrank::{Color, Piece, Position, Role, Square};

#[derive(Clone)]
pub struct Sketch([Option<Piece>; 64]);

impl Sketch {
    pub fn of(position: &Position) -> Sketch {
        let mut pieces = [None; 64];
        Square::all().for_each(|square| pieces[square.index()] = position.piece_at(square));
        Sketch(pieces)
    }

    pub fn without(&self, square: Square) -> Sketch {
        let mut sketch = self.clone();
        sketch.0[square.index()] = None;
        sketch
    }

    pub fn moved(&self, from: Square, to: Square) -> Sketch {
        let mut sketch = self.without(from);
        sketch.0[to.index()] = self.0[from.index()];
        sketch
    }

    pub fn first_piece(&self, mut squares: impl Iterator<Item = Square>) -> Option<Square> {
        squares.find(|square| self.0[square.index()].is_some())
    }

    pub fn attacker(&self, target: Square, color: Color) -> Option<Square> {
        Square::all().find(|&from| {
            self.0[from.index()]
                .is_some_and(|piece| piece.color == color && aims(piece, from, target))
                && self.first_piece(between(from, target)).is_none()
        })
    }
}

/// Files and ranks from one square to another.
pub fn offset(from: Square, to: Square) -> (i8, i8) {
    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
}

pub fn forward(color: Color) -> i8 {
    if color == Color::White { 1 } else { -1 }
}

/// The rank as this colour counts it, from 0.
pub fn own_rank(color: Color, square: Square) -> u8 {
    if color == Color::White { square.rank() } else { 7 - square.rank() }
}

/// Whether the piece would attack `to` on an empty board.
pub fn aims(piece: Piece, from: Square, to: Square) -> bool {
    let (files, ranks) = offset(from, to);
    let (is_straight, is_diagonal) = (files == 0 || ranks == 0, files.abs() == ranks.abs());
    from != to
        && match piece.role {
            Role::Pawn => files.abs() == 1 && ranks == forward(piece.color),
            Role::Knight => (files * ranks).abs() == 2,
            Role::Bishop => is_diagonal,
            Role::Rook => is_straight,
            Role::Queen => is_straight || is_diagonal,
            Role::King => files.abs().max(ranks.abs()) == 1,
        }
}

/// The squares strictly between two that share a line, from the first on.
pub fn between(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let (files, ranks) = offset(from, to);
    let is_line = files == 0 || ranks == 0 || files.abs() == ranks.abs();
    let steps = if is_line { files.abs().max(ranks.abs()) } else { 0 };
    (1..steps).filter_map(move |step| {
        let along = |start: u8, way: i8| start.wrapping_add_signed(step * way.signum());
        Square::new(along(from.file(), files), along(from.rank(), ranks))
    })
}

/// The squares that a piece crosses or lands on.
pub fn path(from: Square, to: Square) -> impl Iterator<Item = Square> {
    between(from, to).chain([to])
}

/// Where king and rook end up when they castle.
pub fn castled(king: Square, rook: Square) -> Option<(Square, Square)> {
    let (king_file, rook_file) = if rook > king { (6, 5) } else { (2, 3) };
    Square::new(king_file, king.rank()).zip(Square::new(rook_file, king.rank()))
}
