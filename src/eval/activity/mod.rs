//! Inputs for what the pieces do: their freedom, their threats, and the pawns' prospects.
//!
//! A network could work these out from the squares alone, but only from far more games than ours.
//! One move can change any of them, so they are found afresh for each evaluation.

mod army;
mod assets;
mod group;
mod pawns;
mod tactics;
#[cfg(test)]
mod tests;
mod threats;
#[cfg(feature = "internals")]
pub mod topic;

use army::Army;
use fearless_simd::Simd;
pub use group::ACTIVITY_INPUTS;
pub(crate) use group::Extent;
use group::Group;
#[cfg(feature = "internals")]
pub use group::MAX_ACTIVITY;
#[cfg(feature = "internals")]
pub(crate) use group::tells_castling;
use pawns::Pawns;

use crate::chess::{Board, Color};

/// Calls `switch_on` with each active input within the extent, as White sees it.
#[inline(always)]
pub(crate) fn find<S: Simd>(
    simd: S,
    board: &Board,
    extent: Extent,
    mut switch_on: impl FnMut(usize),
) {
    let white = Army::survey(board, Color::White, &mut switch_on);
    let black = Army::survey(board, Color::Black, &mut switch_on);
    face(simd, &white, &black, extent, &mut switch_on);
    face(simd, &black, &white, extent, &mut switch_on);
}

/// Switches on one side's inputs that depend on both sides' attacks.
#[inline(always)]
fn face<S: Simd>(
    simd: S,
    army: &Army,
    enemy: &Army,
    extent: Extent,
    switch_on: &mut impl FnMut(usize),
) {
    let ([hanging, outranked], pawns) = (army.threatened(simd, enemy), Pawns::of(army, enemy));
    switch_on(army.input(Group::Hanging, hanging));
    switch_on(army.input(Group::Outranked, outranked));
    switch_on(army.input(Group::KingDanger, army.king_danger(simd, enemy)));
    switch_on(army.input(Group::LeadingPasser, pawns.leading_passer()));
    if extent >= Extent::Version3 {
        switch_on(army.input(Group::Castling, army.castling()));
        switch_on(army.input(Group::Pins, army.pins(simd)));
        switch_on(army.input(Group::Pressure, army.pressure(enemy)));
        switch_on(army.input(Group::Harassment, army.harassment(simd, enemy)));
        switch_on(army.input(Group::Material, army.material()));
        switch_on(army.input(Group::LoneBishop, army.lone_bishop(enemy)));
        switch_on(army.input(Group::Structure, pawns.structure()));
        pawns.judge_passers(switch_on);
    }
    if extent >= Extent::Version4 {
        let [forks, raids] = army.raids(simd, enemy);
        switch_on(army.input(Group::Forks, forks));
        switch_on(army.input(Group::Raids, raids));
        switch_on(army.input(Group::Officers, army.roster()));
        switch_on(army.input(Group::Levers, pawns.levers()));
        army.judge_victims(simd, enemy, switch_on);
    }
}
