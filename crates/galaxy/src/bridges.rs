//! Bridges, which are the permanent links between systems.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Galaxy, Square, groups::Group, square::LEVELS};

/// Groups that have been worked out, by their kind of bridge and their first square. Systems that are
/// near one another share most of theirs.
type Groups = BTreeMap<(BridgeKind, Square), Group>;

/// What a bridge joins: two systems of a cluster, two clusters of a sector, and so on up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each variant is named for what it joins")]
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
    /// Every kind, from the shortest to the longest.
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

    /// The name that the player sees, which is that of what the bridge joins.
    pub fn title(self) -> &'static str {
        match self {
            Self::System => "System",
            Self::Cluster => "Cluster",
            Self::Sector => "Sector",
            Self::Region => "Region",
            Self::District => "District",
            Self::Zone => "Zone",
            Self::Sphere => "Sphere",
            Self::Quadrant => "Quadrant",
        }
    }

    /// The side of the systems or groups that such a bridge joins.
    pub fn member_side_ly(self) -> u32 {
        1 << self.member_level()
    }

    /// The kind that joins the members of the smallest group that contains both squares.
    pub fn between(a: Square, b: Square) -> Self {
        let contains_both = |kind: &Self| kind.group_level() >= a.shared_level(b);
        Self::ALL.into_iter().find(contains_both).unwrap_or(Self::Quadrant)
    }

    /// The position of the kind in [`Self::ALL`].
    pub(crate) fn rank(self) -> u32 {
        self as u32
    }

    /// The kind that joins the members of this kind's members.
    pub(crate) fn next_shorter(self) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&kind| kind < self)
    }

    /// The quadtree level of the systems or groups that such a bridge joins.
    pub(crate) fn member_level(self) -> u32 {
        if self == Self::System { 0 } else { 2 + 2 * self.rank() }
    }

    /// The quadtree level of the group that such a bridge stays within.
    pub(crate) fn group_level(self) -> u32 {
        (4 + 2 * self.rank()).min(LEVELS)
    }
}

/// A bridge out of a system. The system at its far end always has one back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bridge {
    /// The kind of bridge.
    pub kind: BridgeKind,
    /// The system at the far end.
    pub to: Square,
}

impl Galaxy {
    /// The bridges of the system at `square`, the shortest kinds first. Empty space has none.
    pub fn bridges(&self, square: Square) -> Vec<Bridge> {
        self.bridges_reusing(square, &mut Groups::new())
    }

    /// Every system that is one bridge from any of these `systems`, in order and without repeats.
    pub fn neighbours(&self, systems: &[Square]) -> Vec<Square> {
        let mut groups = Groups::new();
        let bridges = systems.iter().flat_map(|&system| self.bridges_reusing(system, &mut groups));
        BTreeSet::from_iter(bridges.map(|bridge| bridge.to)).into_iter().collect()
    }

    fn bridges_reusing(&self, square: Square, groups: &mut Groups) -> Vec<Bridge> {
        let quadtree = &self.quadtree;
        let mut bridges = Vec::new();
        let Some(tiles) = quadtree.ancestors(square) else { return bridges };
        for kind in BridgeKind::ALL {
            let tile = tiles[kind.group_level() as usize];
            let group =
                groups.entry((kind, tile.low)).or_insert_with(|| quadtree.group(tile, kind));
            let Some(member) = group.member_containing(square) else { break };
            let bridge =
                |&other: &usize| Bridge { kind, to: quadtree.capital_system(group.members[other]) };
            bridges.extend(group.links.neighbours(member).iter().map(bridge));
            // Only a group's capital has bridges of the longer kinds.
            if member != group.capital {
                break;
            }
        }
        bridges
    }
}
