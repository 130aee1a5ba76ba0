//! Margins, reductions and rewards, as pure functions of the parameters.

use super::params::Params;
use crate::chess::{FIFTY_MOVES, Position};

/// One ply, in the units of reductions.
pub(super) const PLY: i32 = 1024;

const PERCENT: i32 = 100;
const LOG_ONE: i32 = 64;

/// Binary logarithms in 64ths. Integers keep the search the same on every platform.
static LOGS: [i32; 64] = {
    let (mut logs, mut number) = ([0; 64], 1);
    while number < logs.len() {
        // The logarithm of a 16th power is the logarithm in 16ths; one more bit rounds it.
        let power = (number as u128).pow(16);
        logs[number] = (power + power / 2).ilog2() as i32 * (LOG_ONE / 16);
        number += 1;
    }
    logs
};

#[inline(always)]
fn log(number: i32) -> i32 {
    LOGS[(number as usize).min(LOGS.len() - 1)]
}

#[inline(always)]
pub(super) fn percent(amount: i32, share: i32) -> i32 {
    amount * share / PERCENT
}

impl Params {
    /// An advantage that makes no progress is heading for a fifty-move draw: slowly at first, and
    /// then all the way. A clear win with few pieces comes in small steps, which the slow part
    /// would drown.
    #[inline(always)]
    pub(super) fn fade(&self, eval: i32, position: &Position) -> i32 {
        let plies = position.halfmove_clock().min(FIFTY_MOVES) as i32;
        let is_bare_win = self.is_bare(position) && eval.abs() >= self.clear_win();
        let idle_plies = if is_bare_win { 0 } else { plies };
        let faded = eval * (self.fade_plies() - idle_plies) / self.fade_plies();
        faded * (FIFTY_MOVES as i32 - plies).min(self.last_plies()) / self.last_plies()
    }

    /// Whether so few pieces are left that one square decides, and hunches mislead.
    #[inline(always)]
    pub(super) fn is_bare(&self, position: &Position) -> bool {
        position.board().occupied().len() as i32 <= self.bare_pieces()
    }

    /// The lead over beta at which searching on is pointless.
    #[inline(always)]
    pub(super) fn reverse_futility_margin(&self, depth: i32, improving: bool, doubt: i32) -> i32 {
        let margin = self.reverse_futility_per_ply() * depth
            - self.reverse_futility_improving() * i32::from(improving)
            + percent(doubt, self.reverse_futility_doubt());
        margin.max(0)
    }

    /// What a quiet move may be hoped to gain in a search of this depth.
    #[inline(always)]
    pub(super) fn futility_margin(&self, depth: i32) -> i32 {
        self.futility_base() + self.futility_per_ply() * depth
    }

    /// The depth of the search that follows a pass.
    #[inline(always)]
    pub(super) fn depth_after_pass(&self, depth: i32, lead: i32) -> i32 {
        depth
            - (self.pass_reduction() + self.pass_reduction_per_ply() * depth) / PLY
            - (lead / self.pass_lead_per_ply()).min(self.pass_lead_cap())
    }

    /// How far below the table move's score the others must stay for it to be singular.
    #[inline(always)]
    pub(super) fn singular_margin(&self, depth: i32, is_former_pv: bool) -> i32 {
        let per_ply = if is_former_pv {
            self.former_pv_singular_margin_per_ply()
        } else {
            self.singular_margin_per_ply()
        };
        percent(depth, per_ply)
    }

    /// How many moves are tried before the remaining quiet ones are skipped.
    #[inline(always)]
    pub(super) fn late_move_count(&self, depth: i32, improving: bool) -> i32 {
        (self.late_move_base() + depth * depth) >> i32::from(!improving)
    }

    /// The reduction that a move earns by coming late.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, depth: i32, moves_seen: i32, is_quiet: bool) -> i32 {
        let base = if is_quiet { self.quiet_reduction() } else { self.noisy_reduction() };
        base + self.reduction_growth() * log(depth) * log(moves_seen) / (LOG_ONE * LOG_ONE)
    }

    #[inline(always)]
    pub(super) fn reward(&self, depth: i32) -> i32 {
        percent(self.reward_per_ply(), PERCENT * depth - self.history_discount())
            .min(self.reward_cap())
    }

    #[inline(always)]
    pub(super) fn penalty(&self, depth: i32) -> i32 {
        percent(self.penalty_per_ply(), PERCENT * depth - self.history_discount())
            .min(self.penalty_cap())
    }
}
