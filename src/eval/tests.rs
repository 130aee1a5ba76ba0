//! The incremental, vectorised evaluation against a plain one.

use fearless_simd::{Level, Simd, dispatch};
use rand::prelude::*;

use super::activity::{self, ACTIVITY_INPUTS, Extent};
use super::features::{Feature, INPUTS, View, bucket, situation};
use super::kernels::Block;
use super::layers::{ACTIVATION_ONE, LANES, Layers, Matrix, Shape, WEIGHT_ONE};
use super::network::{SCORE_SCALE, little_endian};
use super::outlook::Scale;
use super::{Accumulators, Network, NetworkError};
use crate::chess::{BackRank, Color, Move, Piece, Position, Role, Square};

const PLIES: usize = 200;

fn random_network() -> Network {
    random_network_of([96, 8, 8, 4])
}

fn random_network_of(sizes: [usize; 4]) -> Network {
    let (shape, mut rng) = (Shape::new(sizes).unwrap(), StdRng::seed_from_u64(1));
    let mut layers = Layers::<Matrix<Block>>::zeroed(shape);
    for matrix in layers.each_mut().into_array() {
        matrix
            .rows_mut()
            .for_each(|row: &mut [i16]| row.fill_with(|| rng.random_range(-127..=127)));
    }
    Network::new(layers, Scale { even_odds: [30_000, -7], spread: [8_000, 3] }).unwrap()
}

/// The definition of the network, one number at a time.
fn scalar_evaluation(shape: Shape, weights: &[i16], position: &Position) -> i32 {
    let Shape { hidden, buckets, zones, situations } = shape;
    let (biases_row, has_queens) =
        (zones * INPUTS, position.board().role(Role::Queen).is_occupied());
    let bucket = bucket(position.board().occupied().len(), buckets);
    let weight = |row: usize, neuron: usize| i64::from(weights[row * hidden + neuron]);
    let (rest, biases) = weights.split_at(weights.len() - buckets);
    let (activity_weights, mut active) =
        (&rest[rest.len() - situations * ACTIVITY_INPUTS * LANES..], vec![]);
    dispatch!(Level::baseline(), simd => {
        activity::find(simd, position.board(), Extent::FULL, |input| active.push(input));
    });
    let mut sum = 0;
    for (half, color) in [position.turn(), !position.turn()].into_iter().enumerate() {
        let view = View::new(color, position.king(color), zones);
        let table = situation(color == position.turn(), has_queens, situations) * ACTIVITY_INPUTS;
        let input = |square| Some(view.input(Feature::new(position.piece_at(square)?, square)));
        let rows: Vec<usize> = Square::all().filter_map(input).chain([biases_row]).collect();
        for neuron in 0..hidden {
            let mut total: i64 = rows.iter().map(|&row| weight(row, neuron)).sum();
            for input in active.iter().filter(|_| neuron < LANES) {
                total += i64::from(
                    activity_weights[(table + (input ^ color as usize)) * LANES + neuron],
                );
            }
            let clipped = total.clamp(0, ACTIVATION_ONE.into());
            sum += clipped * clipped * weight(biases_row + 1 + 2 * bucket + half, neuron);
        }
    }
    let output = sum / i64::from(ACTIVATION_ONE) + i64::from(biases[bucket]);
    (output * i64::from(SCORE_SCALE) / (i64::from(ACTIVATION_ONE) * i64::from(WEIGHT_ONE))) as i32
}

/// Wanders through games as a search would: passing, backing up and skipping evaluations.
/// Returns how often it castled, promoted and captured en passant.
fn wander<S: Simd>(simd: S, network: &Network) -> [u32; 3] {
    let kinds = |mv: Move| [mv.is_castling(), mv.promotion().is_some(), mv.is_en_passant()];
    let (weights, mut rng, mut seen) =
        (network.layers().to_list(), StdRng::seed_from_u64(2), [0; 3]);
    let mut accumulators = Accumulators::default();
    for _ in 0..30 {
        let start =
            Position::double_chess960(BackRank::random(&mut rng), BackRank::random(&mut rng));
        accumulators.reset(simd, network, &start, PLIES);
        let mut line = vec![start];
        while let (ply, Some(&position)) = (line.len(), line.last())
            && ply <= PLIES
        {
            if rng.random_bool(0.3) {
                let expected = scalar_evaluation(network.shape(), &weights, &position);
                assert_eq!(accumulators.evaluate(simd, network, &position, ply - 1), expected);
                assert_eq!(network.evaluate(&position), expected, "{position:?}");
            }
            let moves = position.legal_moves();
            let special = moves.iter().find(|&&mv| kinds(mv).contains(&true));
            let Some(&mv) = special.or(moves.choose(&mut rng)) else { break };
            if ply > 1 && rng.random_bool(0.1) {
                line.pop();
            } else if !position.is_check() && rng.random_bool(0.05) {
                accumulators.pass(network, ply);
                line.push(position.after_pass());
            } else {
                line.push(position.after(mv));
                accumulators.play(simd, network, (&position, mv, &line[ply]), ply);
                seen = std::array::from_fn(|kind| seen[kind] + u32::from(kinds(mv)[kind]));
            }
        }
    }
    seen
}

#[test]
fn incremental_sums_match_the_definition_on_every_vector_level() {
    let levels = [
        Some(Level::baseline()),
        Some(Level::new()),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_sse4_2().map(Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx2().map(Level::Avx2),
    ];
    for network in [&random_network(), &Network::embedded()] {
        for level in levels.into_iter().flatten() {
            let seen = dispatch!(level, simd => wander(simd, network));
            assert!(seen.iter().all(|&count| count >= 5), "too few special moves: {seen:?}");
        }
    }
}

#[test]
fn a_mirrored_or_colour_swapped_position_is_worth_the_same() {
    let network = random_network();
    let [original, mirrored, swapped] = [
        "1k5r/pp3q2/8/3P4/8/2N5/5PP1/4R1K1 w",
        "r5k1/2q3pp/8/4P3/8/5N2/1PP5/1K1R4 w",
        "4r1k1/5pp1/2n5/8/3p4/8/PP3Q2/1K5R b",
    ]
    .map(|fen| network.evaluate(&fen.parse().unwrap()));
    assert_eq!([mirrored, swapped], [original; 2]);
}

#[test]
fn the_embedded_network_knows_what_a_queen_is_worth() {
    for color in Color::ALL {
        let fen = format!("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR {}", color.pick('w', 'b'));
        assert!(Network::embedded().evaluate(&fen.parse().unwrap()) * color.pick(1, -1) > 500);
    }
}

#[test]
fn a_file_comes_back_whole_or_is_refused_with_its_fault() {
    let bytes = random_network().to_bytes();
    assert_eq!(Network::from_bytes(&bytes).unwrap(), random_network());
    let changed = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 2;
        Network::from_bytes(&bytes)
    };
    assert!(matches!(changed(0), Err(NetworkError::Foreign)));
    assert!(matches!(changed(4), Err(NetworkError::Version(7))));
    assert!(matches!(changed(8), Err(NetworkError::Shape)));
    assert!(matches!(changed(12), Err(NetworkError::Shape)));
    assert!(matches!(changed(16), Err(NetworkError::Damaged)));
    assert!(matches!(changed(24), Err(NetworkError::Shape)));
    assert!(matches!(changed(28), Err(NetworkError::Shape)));
    assert!(matches!(changed(32), Err(NetworkError::Damaged)));
    assert!(matches!(changed(5000), Err(NetworkError::Damaged)));
    for length in [4, 23, 24, 30, 38, bytes.len() - 1] {
        assert!(matches!(Network::from_bytes(&bytes[..length]), Err(NetworkError::Damaged)));
    }
}

#[test]
fn a_version_1_file_evaluates_as_it_always_did() {
    // One neuron that counts its side's queens, with an output weight and a bias.
    let mut weights = vec![0_i16; (INPUTS + 3) * 32 + 1];
    (8 * 64..9 * 64).for_each(|input| weights[input * 32] = ACTIVATION_ONE);
    (weights[(INPUTS + 1) * 32], weights[(INPUTS + 3) * 32]) = (64, 255 * 32);
    let body: Vec<u8> = weights.iter().flat_map(|weight| weight.to_le_bytes()).collect();
    let header = [1, 768, 32, 1, crc32fast::hash(&body)].map(u32::to_le_bytes);
    let network = Network::from_bytes(&[b"BRNN", header.as_flattened(), &body].concat()).unwrap();
    let worth = |turn| network.evaluate(&format!("k7/8/8/8/8/8/8/1Q5K {turn}").parse().unwrap());
    assert_eq!([worth('w'), worth('b')], [300, 100]);
    assert_eq!(network.scale(), Scale::USUAL);
}

#[test]
fn a_version_3_or_4_file_keeps_its_weights_and_its_name() {
    for (version, activity_rows) in [(3, 2304), (4, 3328)] {
        let mut layers = random_network_of([96, 8, 1, 1]).layers().clone();
        let list = little_endian(&layers.to_older_list(activity_rows));
        let scale = [30_000, -7, 8_000, 3].map(i32::to_le_bytes);
        let body = [scale.as_flattened(), &list].concat();
        let header = [version, 768, 96, 8, crc32fast::hash(&body)].map(u32::to_le_bytes);
        let bytes = [b"BRNN", header.as_flattened(), &body].concat();
        let network = Network::from_bytes(&bytes).unwrap();

        layers.activity.rows_mut().skip(activity_rows).for_each(|row| row.fill(0));
        assert!(*network.layers() == layers);
        assert_eq!(network.name(), format!("{:08x}", crc32fast::hash(&list)));
        // It looks for none of the later inputs, and must judge as if it did.
        dispatch!(Level::new(), simd => wander(simd, &network));
    }
}

#[test]
fn a_version_5_file_adds_each_later_table_to_the_first() {
    let (pieces, rest) = (vec![7_i16; 2 * INPUTS * 32], vec![0; 3 * 32]);
    let weights = [pieces, rest, vec![-2; 3 * ACTIVITY_INPUTS * 32], vec![0]].concat();
    let scale = [30_000, -7, 8_000, 3].map(i32::to_le_bytes);
    let body = [scale.as_flattened(), &little_endian(&weights)].concat();
    let header = [5, 768, 32, 1, crc32fast::hash(&body), 2, 3].map(u32::to_le_bytes);
    let network = Network::from_bytes(&[b"BRNN", header.as_flattened(), &body].concat()).unwrap();
    let Layers { pieces, activity, .. } = network.layers();
    assert_eq!([0, 1].map(|zone| pieces.row(zone * INPUTS)[0].0[0]), [7, 14]);
    assert_eq!([0, 1, 2].map(|table| activity.row(table * ACTIVITY_INPUTS)[0].0[0]), [-2, -4, -4]);
}

#[test]
fn kings_turns_and_queens_pick_the_tables_that_files_were_trained_for() {
    let zones_of = |color, squares: [&str; 9], zones| {
        let first_row = Feature::new(Piece { color, role: Role::Pawn }, Square::from_index(0));
        squares.map(|king| View::new(color, king.parse().unwrap(), zones).input(first_row) / INPUTS)
    };
    let white = ["h1", "b1", "f1", "d1", "g2", "c2", "a3", "e4", "d5"];
    let black = ["a8", "g8", "c8", "e8", "a7", "e7", "h6", "c5", "b1"];
    assert_eq!(zones_of(Color::White, white, 8), [0, 1, 2, 3, 4, 5, 6, 6, 7]);
    assert_eq!(zones_of(Color::Black, black, 4), [0, 0, 1, 1, 2, 2, 3, 3, 3]);
    let cases = [(true, true), (true, false), (false, true), (false, false)];
    let tables = |count| cases.map(|(moves, has_queens)| situation(moves, has_queens, count));
    assert_eq!([4, 2, 1].map(tables), [[0, 1, 2, 3], [0, 0, 1, 1], [0; 4]]);
}

#[test]
fn a_scale_that_makes_no_sense_is_refused() {
    let scale = Scale { even_odds: [30_000, -400], spread: [8_000, 0] };
    let bytes = Network::new(random_network().layers().clone(), scale).unwrap().to_bytes();
    assert!(matches!(Network::from_bytes(&bytes), Err(NetworkError::Damaged)));
}

#[test]
fn a_network_is_refused_exactly_when_its_output_could_overflow() {
    // Every neuron is fully on, and this many of the 512 have the largest output weight.
    let saturated = |neurons: usize, weight: i16| {
        let mut layers = Layers::<Matrix<Block>>::zeroed(Shape::new([256, 1, 1, 1]).unwrap());
        layers.biases = layers.biases.map(|_| ACTIVATION_ONE);
        layers.outputs.rows_mut().flatten().take(neurons).for_each(|place| *place = weight);
        Network::new(layers, Scale::USUAL)
    };
    for sign in [1, -1] {
        let worth = saturated(260, sign * 127).unwrap().evaluate(&Position::default());
        assert_eq!(worth, i32::from(sign) * 260 * 127 * SCORE_SCALE / 128);
        assert!(matches!(saturated(261, sign * 127), Err(NetworkError::Overflow)));
    }
}
