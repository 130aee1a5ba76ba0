//! What the activity inputs tell of, for the trainer to weigh.

use super::group::{GROUP_SIZE, Group};

/// Some groups of activity inputs that tell of one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The freedom of each knight and bishop.
    MinorFreedom,
    /// The freedom of each rook and queen.
    MajorFreedom,
    /// Which roles are under threat, if any.
    Threats,
    /// Each attacked piece. Other pieces have no such input.
    Victims,
}

impl Topic {
    /// The rows of one table that tell of it, in sets of alternatives: one for each group and side.
    pub fn alternatives(self) -> impl Iterator<Item = Vec<usize>> {
        let rows =
            |group: Group, side| (0..GROUP_SIZE).map(move |number| group.input(number, side));
        self.groups().iter().flat_map(move |&group| [0, 1].map(|side| rows(group, side).collect()))
    }

    fn groups(self) -> &'static [Group] {
        use Group::*;
        match self {
            Topic::MinorFreedom => &[Knight, Bishop],
            Topic::MajorFreedom => &[Rook, Queen],
            Topic::Threats => &[Hanging, Outranked],
            Topic::Victims => &[AttackedPawn, AttackedMinor, AttackedRook, AttackedQueen],
        }
    }
}
