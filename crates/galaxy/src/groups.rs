//! Clusters, sectors and the larger groups, each with its members, its capital and its links.
//!
//! A link between two members joins their capital systems. So a group's capital system is its
//! only way out, and a shortest route can be found one group at a time.

use glam::UVec2;
use rand::RngExt;

use crate::{
    BridgeKind, CENTRE, Square,
    links::{LinkGraph, LinkRules},
    quadtree::{Quadtree, Tile},
};

/// Bridges between systems stay under 15 ly where they can.
const SYSTEM_LINKS: LinkRules =
    LinkRules { reach: 15 * 15 - 1, extra_reach: 8 * 8, depth_cost: 14 };
/// The spanning tree joins groups that lie side by side, and extra links may cross a corner.
const GROUP_LINKS: LinkRules = LinkRules { reach: 1, extra_reach: 2, depth_cost: 1 };
/// In a group that contains the centre, a bridge of these kinds goes straight from the capital toward
/// it, which keeps the last three tiers short.
const SHORTCUTS: [BridgeKind; 3] = [BridgeKind::Cluster, BridgeKind::Region, BridgeKind::Sphere];

pub(crate) struct Group {
    pub(crate) members: Vec<Tile>,
    /// The index of the member that has the bridges to other groups.
    pub(crate) capital: usize,
    pub(crate) links: LinkGraph,
}

impl Group {
    pub(crate) fn member_containing(&self, square: Square) -> Option<usize> {
        self.members.iter().position(|member| member.contains(square))
    }
}

impl Quadtree {
    /// The group in `tile` whose members are joined by bridges of this `kind`. `tile` must have a star.
    pub(crate) fn group(&self, tile: Tile, kind: BridgeKind) -> Group {
        let level = kind.member_level();
        let members: Vec<_> = self.descendants(tile, level, tile.area()).collect();
        let capital_tile = self.capital_member(tile, kind);
        let capital = members.iter().position(|&member| member == capital_tile).unwrap_or(0);
        let positions: Vec<_> =
            members.iter().map(|member| (member.low.coords() >> level).as_ivec2()).collect();
        let rules = if kind == BridgeKind::System { SYSTEM_LINKS } else { GROUP_LINKS };
        let links = LinkGraph::new(&positions, capital, rules, &mut self.rng("links", tile));
        let mut group = Group { members, capital, links };
        if SHORTCUTS.contains(&kind)
            && let Some(innermost) = group.member_containing(CENTRE)
            && innermost != capital
        {
            group.links.link(capital, innermost);
        }
        group
    }

    /// The capital of the group in `tile`: a member near its middle, found without listing the others.
    fn capital_member(&self, tile: Tile, kind: BridgeKind) -> Tile {
        // The four members round the middle are equally near to it, so one side is favoured: that of
        // the galaxy's centre where the route there matters, and a random one elsewhere.
        let favours_centre = tile.contains(CENTRE) || kind >= BridgeKind::Sphere;
        let favours_high = if favours_centre {
            tile.twice_middle().cmplt(CENTRE.coords() * 2).into()
        } else {
            self.rng("capital", tile).random::<[bool; 2]>()
        };
        let side = kind.member_side_ly();
        let target =
            tile.twice_middle() - side + UVec2::from(favours_high.map(u32::from)) * 2 * side;
        let distance_squared =
            |tile: &Tile| tile.twice_middle().as_i64vec2().distance_squared(target.as_i64vec2());
        let mut capital = tile;
        while capital.level > kind.member_level() {
            capital = self
                .split(capital)
                .into_iter()
                .filter(|quarter| quarter.stars > 0)
                .min_by_key(distance_squared)
                .expect("a tile with a star has a quarter with one");
        }
        capital
    }

    /// The system at which bridges to `member` arrive.
    pub(crate) fn capital_system(&self, member: Tile) -> Square {
        let kinds = BridgeKind::ALL.into_iter().filter(|kind| kind.group_level() <= member.level);
        kinds.rfold(member, |tile, kind| self.capital_member(tile, kind)).low
    }
}
