//! The model against its definition, against the engine, and through its files.

use std::fs;
use std::path::{Path, PathBuf};

use backrank::Position;
use backrank::internals::{ACTIVITY_INPUTS, Matrix, Network, SCORE_SCALE, Scale, Shape};
use rand::prelude::*;

use super::block::{Block, ROUNDED_ONE};
use super::checkpoint;
use super::learner::Learner;
use super::model::Model;
use super::optimiser::Decay;
use crate::data::dataset::Sample;
use crate::data::record;
use crate::games::openings;

/// Positions from random games, with few pieces and with many.
fn positions(rng: &mut StdRng) -> Vec<Position> {
    let wander = |plies| {
        let start = *openings::opening(rng).position();
        (0..plies).fold(start, |position, _| {
            position.legal_moves().choose(rng).map_or(position, |&mv| position.play(mv).unwrap())
        })
    };
    (0..300).map(wander).collect()
}

fn samples(positions: &[Position], rng: &mut StdRng) -> Vec<Sample> {
    positions
        .iter()
        .map(|position| Sample::new(record::new(position, 0, 0.5), rng.random()))
        .collect()
}

fn random_model(sizes: [usize; 4], rng: &mut StdRng) -> Model {
    Model::random(Shape::new(sizes).unwrap(), rng)
}

fn matrices(model: &mut Model) -> Vec<&mut Matrix<Block>> {
    model.layers.each_mut().into_array().into_iter().chain(&mut model.shared).collect()
}

#[test]
fn gradients_match_finite_differences() {
    const STEP: f32 = 1.0 / ROUNDED_ONE as f32;
    let rng = &mut StdRng::seed_from_u64(1);
    let samples = samples(&positions(rng), rng);
    let mut model = random_model([64, 4, 2, 2], rng);
    // Wide enough that neurons are clipped at both ends.
    matrices(&mut model).into_iter().for_each(|matrix| *matrix = matrix.map(|weight| 3.0 * weight));
    let mut gradient = Learner::idle(&model).gradient(&samples);

    for (layer, slopes) in matrices(&mut gradient).into_iter().enumerate() {
        let used = slopes.rows().flatten().enumerate().filter(|(_, slope)| slope.abs() > 0.02);
        let chosen = used.sample(rng, 8);
        assert!(!chosen.is_empty());
        for (index, &derived) in chosen {
            let [above, here, below] = [STEP, 0.0, -STEP].map(|step| {
                let mut nudged = model.clone();
                *matrices(&mut nudged)[layer].rows_mut().flatten().nth(index).unwrap() += step;
                let loss = Learner::idle(&nudged).validate(&samples).on_targets;
                loss * samples.len() as f64 / f64::from(STEP)
            });
            // A step may cross the kink where a neuron is clipped; then the other side is true.
            let slopes = [(above - below) / 2.0, above - here, here - below];
            let agrees = |slope: f64| (slope as f32 - derived).abs() < 0.03 * derived.abs() + 2e-3;
            assert!(slopes.into_iter().any(agrees), "layer {layer}: {slopes:?} against {derived}");
        }
    }
}

#[test]
fn a_step_moves_only_the_rows_whose_inputs_were_on() {
    let rng = &mut StdRng::seed_from_u64(5);
    let before = random_model([64, 1, 4, 4], rng);
    let mut learner = Learner::new(&before, Decay { weight_decay: 0.3, anchor: 0.0 });
    let batch = learner.prepare()(&samples(&["2k5/8/8/8/8/8/8/1R5K w".parse().unwrap()], rng));
    learner.learn(&batch, 0.01);
    let after = learner.model();
    let moved = |old: &Matrix<Block>, new: &Matrix<Block>| {
        old.rows().zip(new.rows()).filter(|(old, new)| old != new).count()
    };
    // Three pieces, each in two views.
    assert_eq!(moved(&before.layers.pieces, &after.layers.pieces), 6);
    assert_eq!(moved(&before.layers.outputs, &after.layers.outputs), 2);
}

#[test]
fn the_engine_evaluates_as_the_float_network_does() {
    let rng = &mut StdRng::seed_from_u64(2);
    let positions = positions(rng);
    let samples = samples(&positions, rng);
    let embedded = Model::from_network(&Network::embedded());
    assert!(embedded.quantise().unwrap() == *Network::embedded());
    // The embedded weights need no rounding, so only the last division may differ.
    for (model, tolerance) in [(embedded, 1.5), (random_model([64, 8, 8, 4], rng), 10.0)] {
        let network = model.quantise().unwrap();
        for (position, logit) in positions.iter().zip(Learner::idle(&model).predict(&samples)) {
            let error = network.evaluate(position) as f32 - logit * SCORE_SCALE as f32;
            assert!(error.abs() < tolerance, "{position:?} is off by {error}");
        }
    }
}

#[test]
fn growing_a_network_keeps_its_evaluations() {
    let rng = &mut StdRng::seed_from_u64(3);
    let small = random_model([32, 2, 2, 1], rng);
    let large = small.grown(Shape::new([96, 8, 8, 4]).unwrap(), rng).unwrap();
    let refusal = large.grown(Shape::new([96, 8, 4, 4]).unwrap(), rng).unwrap_err();
    assert!(refusal.to_string().contains("8 zones"), "{refusal}");
    let [before, after] = [small, large].map(|model| model.quantise().unwrap());
    assert!(
        positions(rng).iter().all(|position| before.evaluate(position) == after.evaluate(position))
    );
}

#[test]
fn a_checkpoint_comes_back_exactly_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.checkpoint");
    let scale = Scale { even_odds: [30_000, -7], spread: [8_000, 3] };
    let model = Model { scale, ..random_model([64, 3, 2, 4], &mut StdRng::seed_from_u64(4)) };
    checkpoint::save(&model, &path).unwrap();
    assert!(checkpoint::load(&path).unwrap() == model);

    let whole = fs::read(&path).unwrap();
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    for (bytes, cause) in [
        (changed(0), "not a checkpoint"),
        (changed(4), "unknown version 7"),
        (changed(5000), "damaged"),
        (whole[..whole.len() - 4].to_vec(), "damaged"),
        (whole[..9].to_vec(), "damaged"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert!(format!("{:#}", checkpoint::load(&path).unwrap_err()).contains(cause), "{cause}");
    }
}

#[test]
fn a_version_3_or_4_checkpoint_opens_with_its_later_inputs_silent() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.checkpoint");
    for (version, activity_rows) in [(3, 2304), (4, 3328)] {
        let mut model = random_model([32, 1, 1, 1], &mut StdRng::seed_from_u64(6));
        model.layers.activity.rows_mut().skip(activity_rows).for_each(|row| row.fill(0.0));
        checkpoint::save(&model, &path).unwrap();

        let mut body = fs::read(&path).unwrap().split_off(12);
        let (zones_and_situations, output_bias) = (24..32, body.len() - 4);
        body.drain(output_bias - (ACTIVITY_INPUTS - activity_rows) * 32 * 4..output_bias);
        body.drain(zones_and_situations);
        let header = [version, crc32fast::hash(&body)].map(u32::to_le_bytes);
        fs::write(&path, [b"BRCK", header.as_flattened(), &body].concat()).unwrap();
        assert!(checkpoint::load(&path).unwrap() == model);
    }
}

#[test]
fn a_released_checkpoint_gives_the_network_that_was_written_with_it() {
    let released = |name: &str| -> PathBuf { Path::new("../tests/released/5bf4577").join(name) };
    let network = checkpoint::load(&released("tiny.json")).unwrap().quantise().unwrap();
    let beside = Network::load(&released("tiny.nnue")).unwrap();
    assert!(network == beside && network.name() == "d707909d");
}

#[test]
fn a_version_1_checkpoint_opens_with_silent_activity() {
    let folder = tempfile::tempdir().unwrap();
    let steps: Vec<i16> = (0..771 * 32).map(|index| index % 101 - 50).collect();
    let one = |index| if index < 769 * 32 { 255.0 } else { 128.0 };
    let weights = steps.iter().enumerate().map(|(index, &steps)| f32::from(steps) / one(index));
    let checkpoint = serde_json::json!({
        "format": "backrank-checkpoint", "version": 1, "hidden": 32, "buckets": 1,
        "weights": weights.chain([0.5]).collect::<Vec<_>>()
    });
    fs::write(folder.path().join("old.json"), checkpoint.to_string()).unwrap();
    let network = checkpoint::load(&folder.path().join("old.json")).unwrap().quantise().unwrap();
    assert!(
        network.layers().to_list()
            == [steps, vec![0; ACTIVITY_INPUTS * 32], vec![255 * 64]].concat()
    );
}
