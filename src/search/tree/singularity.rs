//! Extending a table move that stands alone, and shortening one that does not.

use fearless_simd::Simd;

use super::Search;
use super::node::{Kind, Node, NonPv, Searched, Window};
use crate::chess::Move;
use crate::search::Bound;
use crate::search::margins::percent;
use crate::search::value::is_decisive;

/// What searching without the table move showed.
pub(super) enum Singularity {
    /// Plies to add to the table move, which may be negative.
    Extend(i32),
    /// Another move reaches beta too, with this score.
    SecondCutoff(i32),
}

impl Search<'_> {
    /// A table move that is far better than all the others deserves a deeper look.
    #[inline(always)]
    pub(super) fn test_singularity<S: Simd, N: Kind>(
        &mut self,
        simd: S,
        node: &Node,
        mv: Move,
    ) -> Searched<Singularity> {
        let params = self.params;
        let is_eligible = !N::ROOT
            && node.excluded.is_none()
            && (node.ply as i32) < params.extended_plies_per_depth() * self.iteration.depth;
        let Some(entry) = node
            .entry
            .filter(|entry| is_eligible && entry.mv == Some(mv) && entry.bound != Bound::Upper)
        else {
            return Ok(Singularity::Extend(0));
        };
        if node.depth < params.singular_depth() {
            // A cutoff from below alpha is likely to hang on this one move.
            let is_behind = node.trails_by(params.shallow_extension_deficit(), node.window.alpha);
            let is_alone = is_behind && node.expects_cutoff && entry.bound == Bound::Lower;
            return Ok(Singularity::Extend((is_alone && !params.is_bare(node.position)).into()));
        }
        if entry.depth < node.depth - params.singular_entry_slack() || is_decisive(entry.score) {
            return Ok(Singularity::Extend(0));
        }

        let bar = entry.score - params.singular_margin(node.depth, node.was_pv && !N::PV);
        let depth = percent(node.depth - 1, params.singular_depth_share());
        let query = node.ask_again(Window::reaching(bar), depth, Some(mv));
        let runner_up = self.search::<S, NonPv>(simd, node.position, query)?;
        let gap = bar - runner_up;
        Ok(if gap > 0 {
            let gap = if N::PV { gap - params.pv_extension_margin() } else { gap };
            let double = gap > params.double_extension_margin();
            let triple =
                double && gap > params.triple_extension_margin() && !node.position.is_noisy(mv);
            Singularity::Extend(1 + i32::from(double) + i32::from(triple))
        } else if !N::PV && runner_up >= node.window.beta && !is_decisive(runner_up) {
            Singularity::SecondCutoff(runner_up)
        } else if entry.score >= node.window.beta || node.expects_cutoff {
            Singularity::Extend(-params.rivalled_reduction())
        } else {
            Singularity::Extend(0)
        })
    }
}
