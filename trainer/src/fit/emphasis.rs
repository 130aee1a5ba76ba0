//! Giving freedom and threats more weight than a fit does.
//!
//! A fit finds what an input foretells, but a search that strives harder for these plays better.

use anyhow::{Result, ensure};
use backrank::internals::{ACTIVITY_INPUTS, LANES, Matrix, Shape, Topic};

use super::block::Block;
use super::inputs::Batch;
use super::model::Model;
use crate::data::dataset::Sample;

/// Samples whose inputs are in memory at once.
const CHUNK: usize = 4096;
const MAX_FACTOR: f32 = 4.0;

/// What each topic's weights are multiplied by.
#[derive(Clone, Copy, clap::Args)]
pub struct Emphasis {
    /// Factor for the freedom of knights and bishops
    #[arg(long, default_value_t = Emphasis::SHIPPED.minor_freedom, value_parser = factor)]
    pub minor_freedom: f32,
    /// Factor for the freedom of rooks and queens
    #[arg(long, default_value_t = Emphasis::SHIPPED.major_freedom, value_parser = factor)]
    pub major_freedom: f32,
    /// Factor for threats to pieces and pawns
    #[arg(long, default_value_t = Emphasis::SHIPPED.threats, value_parser = factor)]
    pub threats: f32,
}

fn factor(text: &str) -> Result<f32> {
    let (number, least) = (text.parse()?, MAX_FACTOR.recip());
    ensure!((least..=MAX_FACTOR).contains(&number), "it must be from {least} to {MAX_FACTOR}");
    Ok(number)
}

impl Emphasis {
    /// That of the embedded network.
    pub const SHIPPED: Emphasis =
        Emphasis { minor_freedom: 1.35, major_freedom: 1.12, threats: 1.17 };

    pub fn inverse(self) -> Emphasis {
        Emphasis {
            minor_freedom: self.minor_freedom.recip(),
            major_freedom: self.major_freedom.recip(),
            threats: self.threats.recip(),
        }
    }

    /// Weights spread from their mean in these samples, so that a usual piece keeps its worth.
    pub fn apply(self, model: &Model, samples: &[Sample]) -> Model {
        let (mut layers, usage) = (model.whole(), usage(samples, model.shape()));
        for (topic, factor) in [
            (Topic::MinorFreedom, self.minor_freedom),
            (Topic::MajorFreedom, self.major_freedom),
            (Topic::Threats, self.threats),
            (Topic::Victims, self.threats),
        ] {
            for table in (0..usage.len()).step_by(ACTIVITY_INPUTS) {
                for mut rows in topic.alternatives() {
                    rows.iter_mut().for_each(|row| *row += table);
                    // The usual piece is no victim, and adds nothing.
                    let centre = match topic {
                        Topic::Victims => [0.0; LANES],
                        _ => mean(&layers.activity, &rows, &usage),
                    };
                    for row in rows {
                        let weights = layers.activity.blocks_mut()[row].0.iter_mut().zip(centre);
                        weights.for_each(|(own, centre)| *own = centre + (*own - centre) * factor);
                    }
                }
            }
        }
        Model::new(layers, model.scale)
    }
}

/// How much each activity row is used. As in a fit, a decided position counts for little.
fn usage(samples: &[Sample], shape: Shape) -> Vec<f32> {
    let mut usage = vec![0.0; shape.layouts().activity.rows];
    for batch in samples.chunks(CHUNK).map(|chunk| Batch::of(chunk, shape)) {
        for (inputs, target) in batch.inputs.iter().zip(batch.targets) {
            let openness = (target * (1.0 - target)).powi(2);
            inputs.activity().flatten().for_each(|row| usage[row] += openness);
        }
    }
    usage
}

fn mean(weights: &Matrix<Block>, rows: &[usize], usage: &[f32]) -> [f32; LANES] {
    let total = rows.iter().map(|&row| usage[row]).sum::<f32>().max(f32::MIN_POSITIVE);
    std::array::from_fn(|lane| {
        rows.iter().map(|&row| weights.blocks()[row].0[lane] * usage[row] / total).sum()
    })
}

#[cfg(test)]
mod tests {
    use backrank::internals::Network;

    use super::*;
    use crate::data::record;

    const NONE: Emphasis = Emphasis { minor_freedom: 1.0, major_freedom: 1.0, threats: 1.0 };
    /// White's bishop is shut in, and then free.
    const BISHOP: [&str; 2] = [
        "r1bqk3/pppp1ppp/2n5/4p3/4P3/2N5/PPPP1PPP/R1BQK3 w",
        "r1bqk3/pppp1ppp/2n5/4p3/4P3/2NP4/PPP2PPP/R1BQK3 w",
    ];

    /// The worths of `judged` by the embedded network, emphasised around the `usual` positions.
    fn worths(emphasis: Emphasis, usual: &[&str], judged: [&str; 2]) -> [i32; 2] {
        let sample = |fen: &&str| Sample::new(record::new(&fen.parse().unwrap(), 0, 0.5), 0.5);
        let samples: Vec<_> = usual.iter().map(sample).collect();
        let model = emphasis.apply(&Model::from_network(&Network::embedded()), &samples);
        let network = model.quantise().unwrap();
        judged.map(|fen| network.evaluate(&fen.parse().unwrap()))
    }

    #[test]
    fn freedom_counts_for_more_but_the_usual_position_keeps_its_worth() {
        let [shut_in, free] = worths(NONE, &BISHOP[..1], BISHOP);
        let [usual, freer] = worths(Emphasis { minor_freedom: 3.0, ..NONE }, &BISHOP[..1], BISHOP);
        assert!((usual - shut_in).abs() <= 10, "{usual} {shut_in}");
        assert!(freer > free + 20, "{freer} {free}");
    }

    #[test]
    fn a_threat_counts_for_more() {
        let knight = [
            "r1bqk3/pppp1ppp/2n5/8/3P4/2N5/PPP2PPP/R1BQK3 b",
            "r1bqk3/pppp1ppp/2n5/3P4/8/2N5/PPP2PPP/R1BQK3 b",
        ];
        let [plain, stressed] = [1.0, 3.0]
            .map(|threats| worths(Emphasis { threats, ..NONE }, &knight[..1], knight))
            .map(|[safe, attacked]| safe - attacked);
        assert!(stressed > plain + 10, "{stressed} {plain}");
    }

    #[test]
    fn the_inverse_factors_undo_it() {
        let samples =
            BISHOP.map(|fen| Sample::new(record::new(&fen.parse().unwrap(), 0, 0.5), 0.5));
        let (emphasis, network) = (Emphasis::SHIPPED, Network::embedded());
        let stressed = emphasis.apply(&Model::from_network(&network), &samples);
        let undone = emphasis.inverse().apply(&stressed, &samples);
        assert_ne!(stressed.quantise().unwrap().name(), network.name());
        assert_eq!(undone.quantise().unwrap().name(), network.name());
    }
}
