//! Clusters, sectors and so on up, each with its members, its capital and its links.
//!
//! A link between two members lands on their capital systems. So a group's capital system is its
//! only way out, and a shortest route can be found one group at a time.

use glam::UVec2;
use rand::RngExt;

use crate::{
    BridgeKind, CENTRE, Square,
    census::{Census, Tile},
    web::{Weave, Web},
};

/// System bridges stay under 15 ly where they can.
const AMONG_SYSTEMS: Weave = Weave { reach: 15 * 15 - 1, extra_reach: 8 * 8, depth_cost: 14 };
/// The tree joins members that lie side by side, and extra links may cross a corner.
const AMONG_GROUPS: Weave = Weave { reach: 1, extra_reach: 2, depth_cost: 1 };
/// In groups that hold the black hole, these go straight from the capital toward it, so that the
/// last three tiers do not drag.
const SHORTCUTS: [BridgeKind; 3] = [BridgeKind::Cluster, BridgeKind::Region, BridgeKind::Sphere];

pub(crate) struct Group {
    pub(crate) members: Vec<Tile>,
    pub(crate) capital: usize,
    pub(crate) web: Web,
}

impl Group {
    pub(crate) fn member_holding(&self, square: Square) -> Option<usize> {
        self.members.iter().position(|member| member.holds(square))
    }
}

impl Census {
    /// The group whose members are joined by bridges of this `kind`. `tile` is not empty.
    pub(crate) fn group(&self, tile: Tile, kind: BridgeKind) -> Group {
        let level = kind.member_level();
        let members: Vec<_> = self.within(tile, level, tile.area()).collect();
        let seat = self.capital_member(tile, kind);
        let capital = members.iter().position(|&it| it == seat).unwrap_or(0);
        let places: Vec<_> = members.iter().map(|it| (it.low.at() >> level).as_ivec2()).collect();
        let weave = if kind == BridgeKind::System { AMONG_SYSTEMS } else { AMONG_GROUPS };
        let web = Web::new(&places, capital, weave, &mut self.stream("links", tile));
        let mut group = Group { members, capital, web };
        let inmost = group.member_holding(CENTRE).filter(|&it| it != capital);
        if let Some(inmost) = inmost.filter(|_| SHORTCUTS.contains(&kind)) {
            group.web.link(capital, inmost);
        }
        group
    }

    /// A member near the middle, found without listing the others.
    fn capital_member(&self, tile: Tile, kind: BridgeKind) -> Tile {
        // Each of the four members round the middle is as near to it, so one side is favoured:
        // that of the black hole where the way to it matters.
        let is_inward = tile.holds(CENTRE) || kind >= BridgeKind::Sphere;
        let is_high = if is_inward {
            tile.twice_middle().cmplt(CENTRE.at() * 2).into()
        } else {
            self.stream("capital", tile).random::<[bool; 2]>()
        };
        let reach = 1 << kind.member_level();
        let aim = tile.twice_middle() - reach + UVec2::from(is_high.map(u32::from)) * 2 * reach;
        let mut seat = tile;
        while seat.level > kind.member_level() {
            let quarters = self.split(seat).into_iter().filter(|it| it.stars > 0);
            let miss =
                |it: &Tile| it.twice_middle().as_i64vec2().distance_squared(aim.as_i64vec2());
            seat = quarters.min_by_key(miss).expect("a tile with a star has a quarter with one");
        }
        seat
    }

    /// Where bridges to a `member` land.
    pub(crate) fn capital_system(&self, member: Tile) -> Square {
        let kinds = BridgeKind::ALL.into_iter().rev().filter(|it| it.group_level() <= member.level);
        kinds.fold(member, |tile, kind| self.capital_member(tile, kind)).low
    }
}
