//! Every number of the search that is a matter of tuning, declared once. Sizes and units stay with
//! the tables that they describe.
//!
//! Margins are in evaluation units, reductions in 1024ths of a ply, shares in percent. A worth in Elo
//! is by `trainer try`, from about 3,000 games at 0.7 or 0.8 seconds, or at 10,000 nodes a move.

/// A parameter as a tuner sees it.
#[cfg(feature = "tune")]
#[derive(Clone, Copy, Debug)]
pub struct Tunable {
    /// Its name as a UCI option.
    pub name: &'static str,
    /// Its value in a normal build.
    pub default: i32,
    /// The least value worth trying.
    pub min: i32,
    /// The greatest value worth trying.
    pub max: i32,
}

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:literal, $min:literal..=$max:literal;)*) => {
        /// The search's parameters: constants, unless the `tune` feature makes them fields.
        #[derive(Clone, Copy, Debug)]
        pub struct Params {
            $(#[cfg(feature = "tune")] $name: i32,)*
        }

        impl Params {
            /// The values that the engine plays with.
            pub const DEFAULT: Params = Params { $(#[cfg(feature = "tune")] $name: $default,)* };

            $(
                $(#[$doc])*
                #[inline(always)]
                pub(super) const fn $name(&self) -> i32 {
                    #[cfg(feature = "tune")]
                    return self.$name;
                    #[cfg(not(feature = "tune"))]
                    return $default;
                }
            )*
        }

        #[cfg(feature = "tune")]
        impl Params {
            /// Every parameter, in the order of [`Params::values_mut`].
            pub const TUNABLES: &[Tunable] = &[
                $(Tunable { name: stringify!($name), default: $default, min: $min, max: $max },)*
            ];

            /// The current values.
            pub fn values_mut(&mut self) -> impl Iterator<Item = &mut i32> {
                [$(&mut self.$name,)*].into_iter()
            }
        }

        $(const _: () = assert!($min <= $default && $default <= $max);)*
    };
}

tunables! {
    /// A pawn's worth in exchanges.
    pawn_value = 100, 60..=200;
    /// A knight's worth in exchanges.
    knight_value = 340, 250..=600;
    /// A bishop's worth in exchanges.
    bishop_value = 340, 250..=600;
    /// A rook's worth in exchanges.
    rook_value = 540, 400..=900;
    /// A queen's worth in exchanges.
    queen_value = 1050, 800..=1250;

    /// Reversible plies over which an evaluation would fade to a draw.
    fade_plies = 200, 130..=400;
    /// The plies before that draw over which the rest of it goes.
    last_plies = 16, 4..=32;
    /// The evaluation from which an ending with bare pieces does not fade until then.
    clear_win = 900, 600..=2000;
    /// Share of the pawn structure's usual error that is taken off an evaluation.
    pawn_correction = 56, 10..=120;
    /// The same for each side's other pieces.
    piece_correction = 80, 10..=120;
    /// The same for the kings and minor pieces.
    minor_correction = 45, 0..=120;
    /// The same for the last two moves.
    move_correction = 55, 10..=120;
    /// With this many pieces or fewer, nothing is corrected: a win and a draw there look alike.
    bare_pieces = 5, 2..=8;
    /// The most that one search result moves a correction, as a share of its range.
    correction_step = 36, 10..=50;

    /// Plies of depth that a table entry's worth loses with each search since its own.
    depth_per_age = 4, 1..=8;
    /// Plies of depth that a mate adds to that worth, so that its proof outlasts a few moves.
    mate_worth = 24, 0..=40;
    /// How much shallower a bound may be than the entry of this search that it replaces.
    replacement_slack = 4, 1..=7;
    /// More of it for a position that is or was on a principal variation.
    pv_replacement_slack = 2, 0..=4;
    /// Reversible plies from which stored scores may overlook the fifty-move rule, and are ignored.
    stale_score_plies = 90, 80..=96;
    /// A stored mate is trusted if it takes at most this many more moves than its search had plies.
    mate_moves_beyond_depth = 3, 0..=6;

    /// Depth from which the root is searched within a window.
    aspiration_depth = 4, 2..=8;
    /// Half the width of the first window.
    aspiration_window = 19, 6..=40;
    /// Growth of the window after each failure.
    aspiration_growth = 49, 20..=100;
    /// Most plies that repeated fail-highs take off an iteration, to confirm a new move quickly.
    fail_high_discount = 3, 0..=5;

    /// Greatest depth at which a static lead over beta ends the search.
    reverse_futility_depth = 9, 4..=14;
    /// The lead needed, per remaining ply.
    reverse_futility_per_ply = 75, 30..=140;
    /// How much less is needed when the position is improving.
    reverse_futility_improving = 80, 0..=130;
    /// How much more is needed, as a share of the evaluation's correction.
    reverse_futility_doubt = 50, 0..=150;
    /// Share of the lead that is then claimed.
    reverse_futility_claim = 75, 30..=100;
    /// Greatest depth at which a hopeless node is left to quiescence.
    razoring_depth = 4, 1..=7;
    /// The deficit that counts as hopeless, per remaining ply.
    razoring_per_ply = 410, 120..=500;
    /// Least depth for trying a pass.
    pass_depth = 2, 2..=5;
    /// How much shallower the search after a pass is.
    pass_reduction = 4745, 2500..=6000;
    /// More of it, per remaining ply.
    pass_reduction_per_ply = 329, 120..=450;
    /// Lead over beta that earns a further ply of it.
    pass_lead_per_ply = 172, 80..=400;
    /// Most plies that a lead can earn.
    pass_lead_cap = 3, 1..=6;
    /// Depth from which a pass's verdict is verified, against zugzwang.
    pass_verification_depth = 14, 8..=20;
    /// Least depth at which a shallow search of good captures may end the node.
    probcut_depth = 6, 5..=9;
    /// How much shallower that search is, in plies.
    probcut_reduction = 4, 3..=5;
    /// How far above beta it must land.
    probcut_margin = 288, 100..=350;
    /// How much less far when the position is improving. Worth 7 ± 9 Elo.
    probcut_improving = 70, 0..=95;
    /// Least depth at which a node without a table move loses a ply.
    unguided_depth = 4, 2..=8;

    /// Moves tried before late quiet ones are skipped, beyond the square of the depth.
    late_move_base = 4, 1..=8;
    /// Greatest reduced depth at which quiet moves can be futile.
    futility_depth = 8, 4..=12;
    /// What a quiet move may be hoped to gain.
    futility_base = 147, 30..=260;
    /// More of it, per remaining ply.
    futility_per_ply = 109, 40..=180;
    /// What a capture may be hoped to gain beyond its victim, as a share of a quiet move's hope.
    noisy_futility_share = 163, 80..=250;
    /// Greatest reduced depth at which captures can be futile.
    noisy_futility_depth = 6, 3..=10;
    /// Bad history, per remaining ply, beyond which a quiet move is skipped.
    hopeless_history_per_ply = 5208, 1500..=8000;
    /// Material that a quiet move may lose, per squared ply of reduced depth.
    quiet_loss_per_ply = 32, 8..=60;
    /// Material that a capture may lose, per remaining ply.
    noisy_loss_per_ply = 104, 40..=180;
    /// History that lets a capture lose one more unit and still be tried early.
    noisy_history_per_unit = 64, 16..=200;
    /// Weight of the victim's worth against history in ordering captures.
    victim_weight = 12, 4..=20;
    /// Rank that a quiet move gains by giving check from a safe square.
    check_rank = 5000, 0..=8000;
    /// Rank that it gains by fleeing from a cheaper attacker, or loses by walking into one.
    flight_rank = 6000, 0..=8000;
    /// Rank that it gains by safely attacking a dearer piece. Worth 9 ± 9 Elo.
    attack_rank = 4200, 0..=8000;
    /// What a capture that wins no material may be hoped to gain in quiescence.
    quiescence_hope = 133, 50..=320;
    /// Material that a capture may lose in quiescence.
    quiescence_loss = 45, 0..=120;
    /// Captures tried in quiescence before only recaptures and checks are. Checks are worth 5 ± 9 Elo.
    quiescence_moves = 2, 1..=6;

    /// Least depth at which the table move is tested for being the only good one.
    singular_depth = 6, 4..=10;
    /// How many plies shallower than the node its entry may be.
    singular_entry_slack = 3, 2..=5;
    /// How far below it the others must stay, in hundredths per ply.
    singular_margin_per_ply = 135, 40..=300;
    /// The same where a null window meets a former principal variation.
    former_pv_singular_margin_per_ply = 229, 80..=400;
    /// Share of the table move's depth to which they are searched.
    singular_depth_share = 50, 30..=70;
    /// A further gap that earns a second ply.
    double_extension_margin = 21, 4..=60;
    /// The gap that earns a quiet move a third.
    triple_extension_margin = 107, 50..=220;
    /// How much wider both gaps must be on a principal variation.
    pv_extension_margin = 152, 40..=300;
    /// Too shallow for that test, a table move is extended if it cut off in spite of this deficit.
    shallow_extension_deficit = 40, 0..=80;
    /// Plies taken off a table move that has rivals, where a cutoff is expected.
    rivalled_reduction = 2, 0..=3;
    /// Extensions stop this many plies from the root per ply of the iteration, or they might never end.
    extended_plies_per_depth = 2, 1..=3;

    /// Least depth at which late moves are reduced.
    reduction_depth = 2, 2..=4;
    /// Reduction of every late quiet move.
    quiet_reduction = 1106, 200..=1500;
    /// Reduction of every late capture or promotion.
    noisy_reduction = -606, -1500..=300;
    /// Reduction per product of the binary logarithms of depth and move count.
    reduction_growth = 184, 110..=290;
    /// More where a cutoff is expected from an earlier move.
    cut_node_reduction = 1446, 400..=2500;
    /// More again if the node has no table move.
    unguided_reduction = 997, 0..=1600;
    /// More once a move has raised alpha.
    raised_alpha_reduction = 542, 0..=1400;
    /// More when the position is not improving.
    worsening_reduction = 482, 0..=1400;
    /// More when the table move is a capture.
    noisy_table_move_reduction = 920, 0..=1500;
    /// More when replies to earlier moves have often cut off.
    refuted_reduction = 487, 0..=1500;
    /// How many such cutoffs count as often.
    refuted_count = 3, 2..=6;
    /// More where no cutoff is expected, as a share of the whole over the depth. Worth 8 ± 9 Elo.
    all_node_reduction = 100, 0..=200;
    /// Less on a principal variation.
    pv_relief = 489, 0..=1600;
    /// Plies that a move there gains if its reduction falls that far below zero. Worth 8 ± 9 Elo.
    pv_late_extension = 1, 0..=2;
    /// Less in a position that is or was on one.
    former_pv_relief = 727, 0..=1600;
    /// Less again if its entry is deep and above alpha, and more if it is neither.
    promise_relief = 909, 0..=1400;
    /// Less for each unit of the evaluation's correction.
    doubt_relief = 10, 0..=24;
    /// Less for a check.
    check_relief = 1100, 0..=1600;
    /// History that takes a ply off the reduction.
    history_per_ply = 10404, 5000..=18000;
    /// Lead over the best move at which a reduced move is searched again a ply deeper than usual.
    deeper_margin = 59, 15..=130;
    /// Lead below which it is searched again a ply shallower.
    shallower_margin = 9, 0..=30;

    /// History gained by the move that cuts off, per ply.
    reward_per_ply = 324, 120..=560;
    /// Most history that one cutoff gains.
    reward_cap = 2120, 900..=3500;
    /// History lost by the moves tried before it, per ply.
    penalty_per_ply = 385, 80..=450;
    /// Most history that one failure loses.
    penalty_cap = 2020, 700..=3500;
    /// The failures after which the next one loses half as much.
    penalty_half_life = 7, 3..=24;
    /// Plies' worth, in percent, taken off both, so that the shallowest nodes count little.
    history_discount = 57, 0..=95;
    /// Share of a reward for a quiet move to which no reply was good enough.
    unanswered_reward = 86, 0..=160;
    /// History that a quiet move gains per unit of evaluation that it gains.
    gain_reward = 8, 0..=14;
    /// Most history that it gains or loses so.
    gain_reward_cap = 500, 100..=1400;

    /// The score from which a win is so clear that nodes are spared for hunting a mate.
    hunt_score = 900, 600..=2000;
    /// The hunt's nodes, as a share of the ordinary search's.
    hunt_share = 60, 10..=150;

    /// Moves over which the clock is spread when no time control comes.
    time_horizon = 22, 12..=40;
    /// Share of the increment that a move plans to use.
    increment_share = 87, 40..=100;
    /// The longest that a move may take, as a share of its plan.
    overrun_share = 467, 200..=700;
    /// The longest that a move may take, as a share of the clock beyond its reserve.
    clock_share = 70, 40..=85;
    /// Share of the plan to use if the best move took no nodes; its share of them comes off this.
    effort_base = 187, 160..=280;
    /// Weight of the best move's share of nodes.
    effort_weight = 144, 80..=158;
    /// Share of the plan to use on a forced move, for its score and the reply.
    only_move_share = 10, 2..=30;
    /// Share of the plan to use when the best move has just changed.
    unstable_share = 115, 100..=190;
    /// How much less for each iteration that keeps it.
    stability_step = 6, 2..=10;
    /// Most iterations that count.
    stability_cap = 7, 3..=8;
    /// Share of the plan to use on a bare board.
    ending_share = 133, 100..=170;
    /// How much less for each point of material, in hundredths.
    ending_share_per_point = 67, 0..=100;
    /// Most that a falling score adds to the plan, at one percent per unit.
    falling_score_cap = 41, 0..=90;
}
