//! The trainer from self-play to a network file.

use std::fs;
use std::path::Path;

use anyhow::Result;
use backrank::Position;
use backrank::internals::{Network, SCORE_SCALE, Shape};
use clap::Parser;
use pretty_assertions::assert_eq;
use rand::prelude::*;

use crate::dataset::Sample;
use crate::gradient::Workspace;
use crate::model::Model;
use crate::{Command, odds, record, selfplay, shard};

fn run(line: &str, folder: &Path) -> Result<()> {
    let words = line.split(' ').map(|word| word.replace('@', folder.to_str().unwrap()));
    Command::try_parse_from(std::iter::once("trainer".into()).chain(words))?.run()
}

/// Positions from random games, with few pieces and with many.
fn positions(rng: &mut StdRng) -> Vec<Position> {
    let wander = |plies| {
        let start = *selfplay::random_opening(rng).position();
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

#[test]
fn gradients_match_finite_differences() {
    let rng = &mut StdRng::seed_from_u64(1);
    let samples = samples(&positions(rng), rng);
    let mut model = Model::random(Shape::new(64, 4).unwrap(), rng);
    // Wide enough that neurons are clipped at both ends.
    model.weights_mut().iter_mut().for_each(|weight| *weight *= 3.0);
    let mut workspace = Workspace::new(&model);
    workspace.differentiate(&model, &samples);
    let gradient = workspace.gradient.weights().to_vec();

    for part in model.parts() {
        let used = part.range.filter(|&index| gradient[index].abs() > 0.02);
        let chosen = used.sample(rng, 12);
        assert!(!chosen.is_empty());
        for index in chosen {
            const STEP: f32 = 1e-3;
            let [above, here, below] = [STEP, 0.0, -STEP].map(|step| {
                let mut nudged = model.clone();
                nudged.weights_mut()[index] += step;
                workspace.differentiate(&nudged, &samples);
                workspace.loss / f64::from(STEP)
            });
            // A step may cross the kink where a neuron is clipped; then the other side is true.
            let (slopes, derived) =
                ([(above - below) / 2.0, above - here, here - below], gradient[index]);
            let agrees = |slope: f64| (slope as f32 - derived).abs() < 0.02 * derived.abs() + 1e-3;
            assert!(slopes.into_iter().any(agrees), "{slopes:?} against {derived}");
        }
    }
}

#[test]
fn the_engine_evaluates_as_the_float_network_does() {
    let rng = &mut StdRng::seed_from_u64(2);
    let positions = positions(rng);
    let samples = samples(&positions, rng);
    let embedded = Model::from_network(&Network::embedded());
    assert_eq!(embedded.quantise().unwrap(), *Network::embedded());
    // The embedded weights need no rounding, so only the last division may differ.
    for (model, tolerance) in
        [(embedded, 1.5), (Model::random(Shape::new(64, 8).unwrap(), rng), 8.0)]
    {
        let network = model.quantise().unwrap();
        for (position, logit) in
            positions.iter().zip(Workspace::new(&model).predict(&model, &samples))
        {
            let error = network.evaluate(position) as f32 - logit * SCORE_SCALE as f32;
            assert!(error.abs() < tolerance, "{position:?} is off by {error}");
        }
    }
}

#[test]
fn a_version_1_checkpoint_opens_with_silent_activity() {
    let folder = tempfile::tempdir().unwrap();
    let weights: Vec<f32> = (1..=771 * 32 + 1).map(|index| index as f32).collect();
    let checkpoint = serde_json::json!({
        "format": "backrank-checkpoint", "version": 1, "hidden": 32, "buckets": 1, "weights": weights
    });
    fs::write(folder.path().join("old.json"), checkpoint.to_string()).unwrap();
    let model = Model::load_checkpoint(&folder.path().join("old.json")).unwrap();
    let [.., activity, _] = model.parts().map(|part| part.range);
    let mut kept = model.weights().to_vec();
    assert!(kept.drain(activity).all(|weight| weight == 0.0));
    assert!(kept == weights);
}

#[test]
fn growing_a_network_keeps_its_evaluations() {
    let rng = &mut StdRng::seed_from_u64(3);
    let small = Model::random(Shape::new(32, 2).unwrap(), rng);
    let large = small.grown(Shape::new(96, 8).unwrap(), rng).unwrap();
    let [before, after] = [small, large].map(|model| model.quantise().unwrap());
    assert!(
        positions(rng).iter().all(|position| before.evaluate(position) == after.evaluate(position))
    );
}

const DATAGEN: &str = "datagen --data @ --positions 1500 --nodes 30 --threads 1 --seed 5";

#[test]
fn a_seed_repeats_its_games_elsewhere_but_never_in_one_folder() {
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for folder in [&first, &first, &second] {
        run(DATAGEN, folder.path()).unwrap();
    }
    let read = |folder: &Path| -> Vec<_> {
        shard::find(&[folder.into()]).unwrap().iter().map(|shard| shard.read().unwrap()).collect()
    };
    let (first, second) = (read(first.path()), read(second.path()));
    assert!(first.len() == 2 && first[0] == second[0] && first[0][..20] != first[1][..20]);
}

#[test]
fn version_1_shards_open_and_cut_or_foreign_files_do_not() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, records: &[u8], version: u32| {
        let manifest = format!(
            r#"{{"format":"backrank-shard","version":{version},"network":"0","nodes":1,"seed":2,"number":3}}"#
        );
        fs::write(folder.path().join(format!("{name}.json")), manifest).unwrap();
        fs::write(folder.path().join(format!("{name}.bin")), records).unwrap();
    };
    // Kings on a1 and c1, a score of 300, a win, and ply 9 as the game's last.
    let mut bytes = [0; record::BYTES];
    (bytes[0], bytes[8]) = (0b101, 0xd5);
    bytes[24..].copy_from_slice(&[44, 1, 2, 0, 2 ^ 56, 9, 0, 1]);
    write("a-good", &bytes, 1);
    write("b-noise", &[0xab; 64], 1);
    write("cut", &bytes[..31], 1);
    write("newer", &bytes, 2);
    fs::write(folder.path().join("stray.bin"), bytes).unwrap();

    let shards = shard::find(&[folder.path().into()]).unwrap();
    assert_eq!(shards.len(), 2);
    let mut expected = record::new(&"8/8/8/8/8/8/8/K1k5 w".parse().unwrap(), 300, 1.0);
    record::set_place(&mut expected, 9, true);
    assert_eq!(shards[0].read().unwrap(), [expected]);
    assert!(
        shards[1].read().unwrap_err().to_string().ends_with("b-noise.bin: record 1 is no position")
    );
}

#[test]
fn training_learns_and_can_go_on_from_what_it_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for _ in 0..3 {
        run(&DATAGEN.replace('@', "@/data").replace("1500", "5000"), folder).unwrap();
    }
    let train =
        |rest: &str| run(&format!("train --data @/data --hold-out 1 --batch 64 {rest}"), folder);
    train("@/a.nnue --hidden 32 --epochs 4 --threads 2").unwrap();
    let load = |name: &str| Network::load(&folder.join(name)).unwrap();
    let queen_up = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    let [ahead, behind] = ["w", "b"]
        .map(|turn| load("a.nnue").evaluate(&format!("{queen_up} {turn}").parse().unwrap()));
    assert!(ahead > behind + 100, "{ahead} {behind}");

    let checkpoint = Model::load_checkpoint(&folder.join("a.json")).unwrap();
    assert_eq!(checkpoint.quantise().unwrap().name(), load("a.nnue").name());
    train("@/b.nnue --from @/a.json --epochs 1 --rate 0").unwrap();
    // Splitting off the shared weights and adding them back can tip a weight over a rounding edge.
    let pairs = load("a.nnue").weights().into_iter().zip(load("b.nnue").weights());
    let drift: u32 = pairs.map(|(before, after)| u32::from(before.abs_diff(after))).sum();
    assert!(drift <= 3, "the weights moved {drift} steps in all");
    train("@/c.nnue --from embedded --epochs 1 --rate 0").unwrap();
    assert_eq!(load("c.nnue").name(), Network::embedded().name());
    assert!(train("@/d.nnue --hidden 33").is_err());
    run("inspect --data @/data --network @/a.nnue --sample 300", folder).unwrap();
}

#[test]
fn the_fit_finds_the_odds_that_made_the_results() {
    let rng = &mut StdRng::seed_from_u64(4);
    let boards = [Position::default(), "r3k3/8/8/8/8/8/8/R3K3 w".parse().unwrap()];
    let records: Vec<_> = (0..40_000)
        .map(|index| {
            let (score, luck) = (rng.random_range(-600..600), rng.random::<f64>());
            let wins = |score: i32| 1.0 / (1.0 + (f64::from(250 - score) / 90.0).exp());
            let result = if luck < wins(score) {
                1.0
            } else if luck > 1.0 - wins(-score) {
                0.0
            } else {
                0.5
            };
            record::new(&boards[index % 2], score, result)
        })
        .collect();
    let odds::Odds { even_odds, spread } = odds::fit(&records);
    assert!((even_odds[0] - 250.0).abs() < 12.0 && even_odds[1].abs() < 0.2, "{even_odds:?}");
    assert!((spread[0] - 90.0).abs() < 8.0 && spread[1].abs() < 0.2, "{spread:?}");
}

#[cfg(feature = "tune")]
#[test]
fn tuning_plays_its_pairs_and_refuses_a_stranger() {
    run("tune futility_base+futility_per_ply --pairs 2 --time 20", Path::new("")).unwrap();
    let error = run("tune contempt", Path::new("")).unwrap_err();
    assert!(error.to_string().contains("no parameter is named 'contempt'"), "{error}");
}
