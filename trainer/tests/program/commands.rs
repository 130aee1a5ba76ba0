//! The single steps: `datagen`, `train`, `emphasise`, `match`, `scale`, `inspect` and `tune`.

use std::fs;

use backrank::internals::{Network, Scale, Shape};
use pretty_assertions::assert_eq;
use tempfile::tempdir;

use crate::{Record, assert_refused, games, output, shards};

const DATAGEN: &str = "datagen --data @/data --nodes 30 --threads 1 --seed 5";
const TINY: &str = "../tests/released/5bf4577/tiny.nnue";

fn stands_alone(record: &Record) -> bool {
    record[31] & 2 != 0
}

#[test]
fn a_seed_repeats_its_games_elsewhere_but_never_in_one_folder() {
    let [first, second] = [(); 2].map(|()| tempdir().unwrap());
    for folder in [&first, &first, &second] {
        output(&format!("{DATAGEN} --positions 1500"), folder.path());
    }
    let [first, second] = [first, second].map(|folder| shards(&folder.path().join("data")));
    assert!(first.len() == 2 && first[0] == second[0] && first[0][..20] != first[1][..20]);
}

#[test]
fn the_recipe_decides_where_positions_come_from() {
    let stored = |recipe: &str| -> Vec<Record> {
        let folder = tempdir().unwrap();
        output(&format!("{DATAGEN} --positions 600 {recipe}"), folder.path());
        shards(&folder.path().join("data")).concat()
    };
    let pieces =
        |record: &Record| record[..8].iter().map(|squares| squares.count_ones()).sum::<u32>();
    assert!(stored("--endings 1").iter().all(|record| pieces(record) <= 7));
    let plain = stored("--endings 0 --uneven 0 --inside 0");
    assert!(games(&plain).all(|game| pieces(&game[0]) >= 26) && !plain.iter().any(stands_alone));
    assert!(
        stored("--endings 0 --inside 1").iter().filter(|record| stands_alone(record)).count() > 100
    );
}

#[test]
fn a_file_of_games_is_imported_once_under_any_name() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let game = "[White \"backrank\"]\n[Black \"backrank\"]\n\n1. e4 {+0.30/9} e5 {-0.30/9} 1-0\n\n";
    ["a.pgn", "b.pgn"]
        .iter()
        .for_each(|name| fs::write(folder.join(name), game.repeat(3)).unwrap());
    assert_refused("import @/a.pgn --data @/data --player other", folder, "only our own games");
    let said = output("import @/a.pgn @/b.pgn --data @/data", folder);
    assert!(said.contains("stored 6 positions of 3 games") && said.ends_with("already imported\n"));
    let stored: Vec<_> = fs::read_dir(folder.join("data")).unwrap().flatten().collect();
    assert_eq!((stored.len(), games(&shards(&stored[0].path())[0]).count()), (1, 3));
}

#[test]
fn emphasis_can_be_undone_and_stays_within_bounds() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let name_after = |options: &str| {
        output(&format!("emphasise @/a.nnue {options}"), folder);
        Network::load(&folder.join("a.nnue")).unwrap().name()
    };
    // Doubling whole numbers loses nothing to rounding.
    let doubled = "--minor-freedom 1 --major-freedom 2 --threats 1";
    assert_ne!(name_after(doubled), Network::embedded().name());
    assert_eq!(
        name_after(&format!("{doubled} --undo --from @/a.nnue")),
        Network::embedded().name()
    );
    for factor in ["0", "40", "NaN"] {
        assert_refused(&format!("emphasise @/a.nnue --threats {factor}"), folder, "from 0.25 to 4");
    }
}

#[test]
fn training_learns_and_can_go_on_from_what_it_wrote() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for _ in 0..3 {
        output(&format!("{DATAGEN} --positions 5000"), folder);
    }
    let line = |rest: &str| format!("train --data @/data --hold-out 1 --batch 64 {rest}");
    let train = |rest: &str| output(&line(rest), folder);
    let load = |name: &str| Network::load(&folder.join(name)).unwrap();
    train("@/a.nnue --hidden 64 --epochs 4 --threads 2");
    let queen_up = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    let [ahead, behind] = ["w", "b"]
        .map(|turn| load("a.nnue").evaluate(&format!("{queen_up} {turn}").parse().unwrap()));
    assert!(ahead > behind + 100, "{ahead} {behind}");

    for same in [
        "--hidden 64 --epochs 4 --threads 1",
        "--from @/a.checkpoint --epochs 1 --rate 0",
        "--from @/a.json --epochs 1 --rate 0",
    ] {
        train(&format!("@/b.nnue {same}"));
        assert_eq!(load("b.nnue").name(), load("a.nnue").name(), "{same}");
    }
    train("@/plain.nnue --hidden 32 --zones 1 --situations 1 --epochs 1");
    train("@/zoned.nnue --from @/plain.nnue --zones 8 --situations 2 --epochs 1");
    let Shape { hidden, zones, situations, .. } = load("zoned.nnue").shape();
    assert_eq!([hidden, zones, situations], [32, 8, 2]);
    train("@/c.nnue --from embedded --epochs 1 --rate 0");
    assert!(load("c.nnue") == *Network::embedded());
    assert_refused(&line("@/d.nnue --hidden 33"), folder, "a multiple of 32");
    assert_refused(&line("@/d.checkpoint"), folder, "must not end in");
}

#[test]
fn inspect_counts_games_and_positions_and_ranks_networks_by_loss() {
    let folder = tempdir().unwrap();
    output(&format!("{DATAGEN} --positions 3000"), folder.path());
    let records = shards(&folder.path().join("data")).concat();
    let report = |network: &str| {
        output(&format!("inspect --data @/data --network {network}"), folder.path())
    };
    let row: Vec<String> =
        report("embedded").lines().nth(1).unwrap().split_whitespace().map(Into::into).collect();
    let counts =
        [30, 1, games(&records).filter(|game| !stands_alone(&game[0])).count(), records.len()]
            .map(|count| count.to_string());
    assert_eq!((&row[0], &row[1..5]), (&Network::embedded().name(), &counts[..]));
    let loss = |network| -> f64 {
        report(network).split("loss ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
    };
    assert!(0.0 < loss("embedded") && loss("embedded") < loss(TINY));
}

#[test]
fn a_match_tells_equals_from_unequals_and_stops_once_it_knows() {
    let folder = tempdir().unwrap();
    let play = |rest: &str| output(&format!("match {rest} --nodes 60 --seed 1"), folder.path());
    assert!(play("embedded --pairs 6 --fixed").contains("points: [0, 0, 6, 0, 0]"));
    let [won, lost] = [format!("embedded {TINY}"), TINY.into()].map(|networks| play(&networks));
    assert!(won.contains("60 games") && won.contains("the test passed"), "{won}");
    assert!(lost.contains("60 games") && lost.contains("the test failed"), "{lost}");
    assert!(output("match embedded --time 20 --pairs 1", folder.path()).contains("2 games"));
    assert_refused("match embedded --elo0 5 --elo1 5", folder.path(), "must be below");
}

#[test]
fn a_scale_is_fitted_only_to_a_network_s_own_games_and_leaves_its_name() {
    let folder = tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("tiny.nnue"));
    fs::copy(TINY, &file).unwrap();
    output(&format!("{DATAGEN} --positions 100"), folder);
    assert_refused("scale @/tiny.nnue --data @/data", folder, "d707909d played fewer than");
    output(&format!("{DATAGEN} --positions 10000 --network {TINY}"), folder);
    output("scale @/tiny.nnue --data @/data", folder);
    let scaled = Network::load(&file).unwrap();
    assert!(scaled.name() == "d707909d" && scaled.scale() != Scale::USUAL);
}

#[cfg(feature = "tune")]
#[test]
fn tuning_moves_the_named_parameters_and_no_others() {
    let folder = tempdir().unwrap();
    // These tell even in a search of one ply, which is all that such a clock allows.
    let knobs = "quiescence_hope+quiescence_loss";
    let moved = |seed| {
        let report = output(
            &format!("tune {knobs} --pairs 3 --time 1 --pace 0.3 --seed {seed}"),
            folder.path(),
        );
        let lines = report.strip_prefix("after 3 pairs:\n").unwrap().lines();
        lines
            .map(|line| line.split_whitespace().next().unwrap().to_owned())
            .collect::<Vec<_>>()
            .join("+")
    };
    // Wins and losses may cancel, but not for every seed.
    assert_eq!((1..40).map(moved).find(|names| !names.is_empty()).as_deref(), Some(knobs));
    assert_refused("tune contempt", folder.path(), "no parameter is named 'contempt'");
}

#[cfg(feature = "tune")]
#[test]
fn a_tuning_trial_credits_each_change_to_the_side_that_has_it() {
    let folder = tempdir().unwrap();
    // These prune far too much. The games resolve that to ±30 Elo, so that any network shows it.
    let folly = "quiescence_hope=50,futility_base=30,futility_per_ply=40,late_move_base=1,\
        reverse_futility_per_ply=30,reverse_futility_improving=130,razoring_per_ply=120";
    let report = output(&format!("try {folly} --nodes 300 --pairs 250 --seed 1"), folder.path());
    let elo = report.split_once("after 250 pairs:\n").unwrap().1.split_whitespace().next().unwrap();
    assert!(
        elo.parse::<f64>().unwrap() < -30.0
            && report.ends_with(&format!("500 games) for {folly}\n")),
        "{report}"
    );
    assert_refused("try pawn_value=1", folder.path(), "pawn_value must be from 60 to 200");
}
