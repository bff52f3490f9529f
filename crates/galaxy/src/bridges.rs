//! The eight kinds of bridge, and those that leave a system.

use serde::{Deserialize, Serialize};

use crate::{Galaxy, Square, square::LEVELS};

/// What a bridge joins: two systems of a cluster, two clusters of a sector, and so on up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum BridgeKind {
    System,
    Cluster,
    Sector,
    Region,
    District,
    Zone,
    Sphere,
    Quadrant,
}

impl BridgeKind {
    /// From the shortest to the longest.
    pub const ALL: [Self; 8] = [
        Self::System,
        Self::Cluster,
        Self::Sector,
        Self::Region,
        Self::District,
        Self::Zone,
        Self::Sphere,
        Self::Quadrant,
    ];

    /// The name of what it joins, with a capital.
    pub fn title(self) -> &'static str {
        ["System", "Cluster", "Sector", "Region", "District", "Zone", "Sphere", "Quadrant"]
            [self as usize]
    }

    /// The side of what it joins.
    pub fn member_side_ly(self) -> u32 {
        1 << self.member_level()
    }

    /// The kind that joins the members of the smallest group that holds both squares.
    pub fn between(a: Square, b: Square) -> Self {
        let holds_both = |kind: &Self| kind.group_level() >= a.shared_level(b);
        Self::ALL.into_iter().find(holds_both).unwrap_or(Self::Quadrant)
    }

    pub(crate) fn member_level(self) -> u32 {
        if self == Self::System { 0 } else { 2 + 2 * self as u32 }
    }

    pub(crate) fn group_level(self) -> u32 {
        (4 + 2 * self as u32).min(LEVELS)
    }
}

/// One way out of a system. There is always one like it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bridge {
    /// What it joins.
    pub kind: BridgeKind,
    /// Where it lands.
    pub to: Square,
}

impl Galaxy {
    /// The bridges of the system at `square`, the shortest kinds first. Empty space has none.
    pub fn bridges(&self, square: Square) -> Vec<Bridge> {
        let (census, mut bridges) = (&self.census, Vec::new());
        let Some(tiles) = census.ancestry(square) else { return bridges };
        for kind in BridgeKind::ALL {
            let group = census.group(tiles[kind.group_level() as usize], kind);
            let Some(member) = group.member_holding(square) else { break };
            let bridge =
                |&other: &usize| Bridge { kind, to: census.capital_system(group.members[other]) };
            bridges.extend(group.web.neighbours(member).iter().map(bridge));
            if member != group.capital {
                break;
            }
        }
        bridges
    }
}
