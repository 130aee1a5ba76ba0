//! Move generation beside cozy-chess, notation and search: `cargo bench`.

use std::hint::black_box;

use backrank::{Engine, Game, Limits, Position};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const POSITIONS: [(&str, &str); 3] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1"),
    ("kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w HAha - 0 1"),
    ("chess960", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1"),
];
const PERFT_DEPTH: u32 = 4;
const SEARCH_NODES: u64 = 50_000;

/// Like ours, it counts the last ply's moves without playing them.
fn peer_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            leaves += peer_perft(&child, depth - 1);
        }
        false
    });
    leaves
}

fn perft(criterion: &mut Criterion) {
    for (name, fen) in POSITIONS {
        let (position, peer): (Position, _) = (fen.parse().unwrap(), fen.parse().unwrap());
        let mut group = criterion.benchmark_group(format!("perft/{name}"));
        group.throughput(Throughput::Elements(position.perft(PERFT_DEPTH)));
        group.bench_function("backrank", |b| b.iter(|| black_box(&position).perft(PERFT_DEPTH)));
        group
            .bench_function("cozy-chess", |b| b.iter(|| peer_perft(black_box(&peer), PERFT_DEPTH)));
    }
}

fn notation(criterion: &mut Criterion) {
    let fen = POSITIONS[1].1;
    criterion.bench_function("fen/read", |b| b.iter(|| Position::from_fen(black_box(fen))));
}

fn search(criterion: &mut Criterion) {
    let (mut engine, mut group) = (Engine::new().unwrap(), criterion.benchmark_group("search"));
    group.throughput(Throughput::Elements(SEARCH_NODES));
    for (name, fen) in POSITIONS {
        let game = Game::new(fen.parse().unwrap());
        group.bench_function(name, |b| {
            b.iter(|| {
                engine.new_game();
                engine.search(&game, Limits::nodes(SEARCH_NODES)).wait()
            });
        });
    }
}

criterion_group!(benches, perft, notation, search);
criterion_main!(benches);
