//! Shortest routes over bridges.

use crate::{BridgeKind, Galaxy, Square, quadtree::Quadtree};

impl Galaxy {
    /// The route with the fewest bridges, including both ends. `None` if either square is empty.
    pub fn route(&self, from: Square, to: Square) -> Option<Vec<Square>> {
        self.quadtree.route(from, to)
    }
}

impl Quadtree {
    /// A route climbs from capital to capital, crosses the smallest group that contains both ends, and
    /// descends again.
    pub(crate) fn route(&self, from: Square, to: Square) -> Option<Vec<Square>> {
        let top = BridgeKind::between(from, to);
        let mut route = self.climb(from, top, Some(to))?;
        let descent = self.climb(to, top, None)?;
        route.extend(descent.into_iter().rev().skip(1));
        Some(route)
    }

    /// The route from `start` to the capital system of its member of the `top` group. With `cross_to`,
    /// it goes on to the capital system of the member that contains that square.
    fn climb(
        &self,
        start: Square,
        top: BridgeKind,
        cross_to: Option<Square>,
    ) -> Option<Vec<Square>> {
        let tiles = self.ancestors(start)?;
        let mut route = vec![start];
        let is_used = |&kind: &BridgeKind| kind < top || (kind == top && cross_to.is_some());
        for kind in BridgeKind::ALL.into_iter().filter(is_used) {
            let group = self.group(tiles[kind.group_level() as usize], kind);
            let goal =
                if kind == top { group.member_containing(cross_to?)? } else { group.capital };
            let path = group.links.path(group.member_containing(start)?, goal);
            route.extend(path.into_iter().map(|member| self.capital_system(group.members[member])));
        }
        Some(route)
    }
}
