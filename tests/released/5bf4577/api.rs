//! A program written against release 5bf4577. It names every public item with its type, so it stops
//! compiling if one changes. Nothing here may be edited to make it pass.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use backrank::*;

type Setting<T = ()> = Result<T, EngineError>;

fn value<T: Clone + Debug + Eq + Send + Sync>() {}
fn key<T: Copy + Debug + Hash + Eq + Send + Sync>() {}
fn text<T: Display + FromStr>() {}
fn ordered<T: Ord>() {}
fn error<T: Error + Send + Sync + 'static>() {}
fn shared<T: Send + Sync + 'static>() {}

const _TRAITS: &[fn()] = &[
    value::<(Game, Position, Limits, Report, Variation, Event)>,
    value::<(FenError, MoveError, PositionError, StartError, SquareError, DateError, IllegalMove)>,
    key::<(BackRank, Color, Move, Piece, Role, Square, Wing, Outcome)>,
    key::<(Bound, Level, Score, Strength, VectorLevel, Wdl)>,
    text::<BackRank>,
    text::<Level>,
    text::<Position>,
    text::<Square>,
    text::<VectorLevel>,
    ordered::<(BackRank, Level, Square, Strength)>,
    error::<DateError>,
    error::<EngineError>,
    error::<FenError>,
    error::<IllegalMove>,
    error::<MoveError>,
    error::<NetworkError>,
    error::<PositionError>,
    error::<SquareError>,
    error::<StartError>,
    shared::<(Engine, Search, Stopper)>,
];

const _: ([u16; 2], BackRank) =
    ([BackRank::COUNT, BackRank::CLASSICAL_NUMBER], BackRank::CLASSICAL);
const _: ([Wing; 2], [Color; 2], [Role; 6], [Level; 3]) =
    (Wing::ALL, Color::ALL, Role::ALL, Level::ALL);
const _: Strength = Strength::FULL;
const _: fn(u16) -> Result<BackRank, StartError> = BackRank::from_number;
const _: fn(&str) -> Result<BackRank, StartError> = BackRank::from_letters;
const _: fn(&str) -> bool = BackRank::is_valid;
const _: fn(&mut rand::rngs::StdRng) -> BackRank = BackRank::random;
const _: fn(i16, i8, i8) -> Result<BackRank, DateError> = BackRank::daily;
const _: fn() -> BackRank = BackRank::today;
const _: fn(BackRank) -> (u16, [Role; 8], Position) = |it| (it.number(), it.roles(), it.position());
const _: fn() -> Option<(BackRank, Square)> =
    || BackRank::all().rev().zip(Square::all()).next_back();

const _: fn(u8, u8) -> Option<Square> = Square::new;
const _: fn(Square) -> (u8, u8, usize) = |it| (it.file(), it.rank(), it.index());
const _: fn(char) -> (Option<Role>, Option<Piece>) =
    |it| (Role::from_letter(it), Piece::from_letter(it));
const _: fn(Color, Role) -> [char; 2] =
    |color, role| [Piece { color: !color, role }.letter(), role.letter()];
const _: fn(Move) -> [Square; 3] = |it| [it.from(), it.to(), it.destination()];
const _: fn(Move) -> [bool; 2] = |it| [it.is_castling(), it.is_en_passant()];
const _: fn(Move) -> (Option<Role>, Option<Wing>) = |it| (it.promotion(), it.castling_wing());
const _: fn(Move, CastlingStyle) -> String = Move::uci;
const _: [CastlingStyle; 3] =
    [CastlingStyle::KingTakesRook, CastlingStyle::Classical, CastlingStyle::Letters];

const _: fn(BackRank, BackRank) -> Position = Position::double_chess960;
const _: fn(&str) -> Result<Position, FenError> = Position::from_fen;
const _: [fn(&Position) -> String; 3] = [Position::fen, Position::shredder_fen, Position::diagram];
const _: [fn(&Position) -> u32; 2] = [Position::halfmove_clock, Position::fullmove_number];
const _: [fn(&Position) -> bool; 4] = [
    Position::is_check,
    Position::is_checkmate,
    Position::is_stalemate,
    Position::has_dead_material,
];
const _: fn(&Position) -> Color = Position::turn;
const _: fn(&Position, Square) -> Option<Piece> = Position::piece_at;
const _: fn(&Position, Color) -> Square = Position::king;
const _: fn(&Position, Color, Wing) -> Option<Square> = Position::castling_rook;
const _: fn(&Position) -> Option<Square> = Position::en_passant;
const _: fn(&Position) -> Vec<Move> = Position::legal_moves;
const _: fn(&Position, Move) -> bool = Position::is_legal;
const _: fn(&Position, Move) -> Option<Role> = Position::captured_by;
const _: fn(&Position, Move) -> Result<Position, IllegalMove> = Position::play;
const _: fn(&Position, Move) -> Result<String, IllegalMove> = Position::san;
const _: fn(&Position, &str) -> Result<Move, MoveError> = Position::parse_move;
const _: fn(&Position, &str) -> Result<Move, MoveError> = Position::parse_uci;
const _: fn(&Position, u32) -> u64 = Position::perft;

const _: fn(Position) -> Game = Game::new;
const _: [fn(&Game) -> &Position; 2] = [Game::start, Game::position];
const _: fn(&Game) -> &[Move] = Game::moves;
const _: fn(&Game) -> Vec<String> = Game::san_moves;
const _: fn(&mut Game, Move) -> Result<(), IllegalMove> = Game::play;
const _: fn(&mut Game) -> Option<Move> = Game::undo;
const _: fn(&Game) -> Option<Color> = |it| it.outcome()?.winner();
const _: fn(&Game) -> String = |it| it.pgn(&[("Event", "?")]);

const _: fn() -> Setting<Engine> = Engine::new;
const _: [fn(&mut Engine); 2] = [Engine::new_game, Engine::clear_hash];
const _: fn(&mut Engine, &Game, Limits) -> Search = Engine::search;
const _: fn(&Engine, &Position) -> i32 = Engine::evaluate;
const _: fn(&mut Engine, usize) -> Setting = Engine::set_hash;
const _: fn(&mut Engine, usize) -> Setting = Engine::set_threads;
const _: fn(&mut Engine, usize) -> Setting = Engine::set_multi_pv;
const _: fn(&mut Engine, Option<&Path>) -> Setting<String> = Engine::set_network;
const _: fn(&mut Engine, Duration) = Engine::set_move_overhead;
const _: fn(&mut Engine, Level) = Engine::set_strength;
const _: fn(&mut Engine, Strength) = Engine::set_strength;
const _: fn(&mut Engine, Option<u64>) = Engine::set_seed;
const _: fn(&mut Engine, VectorLevel) -> Setting = Engine::set_vector_level;
#[cfg(feature = "syzygy")]
const _: fn(&mut Engine, &[std::path::PathBuf]) -> Setting<TableSummary> = Engine::set_tablebases;
#[cfg(feature = "syzygy")]
const _: fn(&mut Engine, u32) = Engine::set_probe_limit;
#[cfg(feature = "syzygy")]
const _: fn(TableSummary) -> (usize, u32, Vec<String>) =
    |it| (it.wdl_tables + it.dtz_tables, it.pieces, it.problems);
const _: [fn(u32) -> Setting<Strength>; 2] = [Strength::from_elo, Strength::from_skill];
const _: fn(Strength) -> Option<u32> = Strength::elo;
const _: fn() -> Vec<VectorLevel> = || VectorLevel::available().collect();
const _: [VectorLevel; 4] =
    [VectorLevel::Baseline, VectorLevel::Avx2, VectorLevel::Avx512, VectorLevel::Neon];

const _: fn(Duration) -> [Limits; 4] = |time| {
    [Limits::depth(1_u32), Limits::nodes(1_u64), Limits::move_time(time), Limits::clock(time, time)]
};
const _: fn(Limits) -> ([Option<u32>; 3], Option<u64>) =
    |it| ([it.depth, it.mate, it.moves_to_go], it.nodes);
const _: fn(Limits) -> [Option<Duration>; 3] =
    |it| [it.move_time, it.time_left, Some(it.increment)];
const _: fn(Limits) -> (bool, Vec<Move>) = |it| (it.ponder, it.search_moves);
const _: [fn(&Search); 2] = [Search::stop, Search::ponder_hit];
const _: fn(&Search) = |it| it.stopper().clone().stop();
const _: fn(Search) -> Report = Search::wait;
const _: fn(&mut Search) -> Option<Event> = Search::next;
const _: [fn(Report) -> Event; 2] = [Event::Progress, Event::Finished];
const _: fn(&Report) -> [u32; 3] = |it| [it.depth, it.selective_depth, it.hash_permille];
const _: fn(&Report) -> [u64; 3] = |it| [it.nodes, it.tablebase_hits, it.nodes_per_second()];
const _: fn(Report) -> (Duration, Vec<Variation>) = |it| (it.time, it.variations);
const _: [fn(&Report) -> Option<Move>; 2] = [Report::best_move, Report::ponder_move];
const _: fn(&Report) -> &Variation = Report::best;
const _: fn(Variation) -> (Score, Bound, Wdl, Vec<Move>) =
    |it| (it.score, it.bound, it.wdl, it.moves);

// These could be matched without a wildcard.
const _: fn(Score) -> i32 = |(Score::Centipawns(number) | Score::Mate(number))| number;
const _: fn(Bound) = |(Bound::Exact | Bound::Lower | Bound::Upper)| ();
const _: fn(Level) = |(Level::Easy | Level::Normal | Level::Expert)| ();
const _: fn(Wing) = |(Wing::Kingside | Wing::Queenside)| ();
const _: fn(Wdl) -> u32 = |Wdl { wins, draws, losses }| wins + draws + losses;

const _: fn(&'static [u8], Vec<u8>) -> std::io::Result<()> = uci::run;
