//! Steering towards mate where the win is certain.
//!
//! The network learns results, so it rates all such positions alike and gives the search nothing to
//! climb.

use super::Ending;
use crate::chess::Square;

/// The least that a certain win is worth.
const WON: i32 = 900;
/// Worth of each step that the hunted king stands from the centre.
const EDGE: i32 = 40;
/// Worth of each step that it stands from the long diagonal that is safe for it.
const CORNER: i32 = 220;
/// Worth of each step that the other king comes nearer.
const APPROACH: i32 = 20;
/// Cost of each step between the knight and the hunted king.
const KNIGHT_DISTANCE: i32 = 8;
/// Against a rook: the worths of [`EDGE`] and [`APPROACH`], and of each step by which the rook is
/// parted from its king, where a check can fork them.
const BESIEGING: [i32; 3] = [60, 40, 12];
const FARTHEST: u8 = 14;

impl Ending {
    /// The attacker's score if it has a known win, given what the network makes of it.
    pub(super) fn known_win(&self, judged: i32) -> Option<i32> {
        let Ending { attacker, defender } = self;
        let (king, prey) = (attacker.king, defender.king);
        let distance = king.file().abs_diff(prey.file()) + king.rank().abs_diff(prey.rank());
        let (cornering, nearness) = (steps_from_centre(prey), i32::from(FARTHEST - distance));
        let hunt = EDGE * cornering + APPROACH * nearness;
        let [has_dark, has_light] = [true, false].map(|is_dark| attacker.has_bishop_on(is_dark));
        if defender.men.is_occupied() {
            // The network's view would drown these steps, and the queen would check in circles.
            let rook = attacker.lone(attacker.queens).and(defender.lone(defender.rooks))?;
            let [edge, approach, parting] = BESIEGING;
            let siege = edge * cornering + approach * nearness;
            Some(WON + siege + parting * rook.distance(prey) as i32)
        } else if (attacker.rooks | attacker.queens).is_occupied() || has_dark && has_light {
            Some(judged.max(WON) + hunt)
        } else if attacker.men.len() == 2
            && attacker.bishops.len() == 1
            && attacker.knights.len() == 1
        {
            // Bishop and knight mate only in a corner of the bishop's colour.
            let file = if has_dark { 7 - prey.file() } else { prey.file() };
            let straying = KNIGHT_DISTANCE * attacker.knights.lowest().distance(prey) as i32;
            Some(WON + CORNER * i32::from(file.abs_diff(prey.rank())) + hunt - straying)
        } else {
            None
        }
    }
}

fn steps_from_centre(square: Square) -> i32 {
    [square.file(), square.rank()].into_iter().map(|line| i32::from(line.max(7 - line) - 4)).sum()
}
