//! The way over the fewest bridges.

use crate::{BridgeKind, Galaxy, Square, census::Census};

impl Galaxy {
    /// The systems from one to another over the fewest bridges, with both ends. Nothing, if either
    /// square is empty.
    pub fn route(&self, from: Square, to: Square) -> Option<Vec<Square>> {
        self.census.route(from, to)
    }
}

impl Census {
    /// Up from capital to capital, across the smallest group that holds both, and down again.
    pub(crate) fn route(&self, from: Square, to: Square) -> Option<Vec<Square>> {
        let top = BridgeKind::between(from, to);
        let (mut up, down) = (self.climb(from, top, Some(to))?, self.climb(to, top, None)?);
        up.extend(down.into_iter().rev().skip(1));
        Some(up)
    }

    /// From `start` to the capital system of its member of the `top` group, and on to that of the
    /// member which holds `beyond`.
    fn climb(&self, start: Square, top: BridgeKind, beyond: Option<Square>) -> Option<Vec<Square>> {
        let (tiles, mut systems) = (self.ancestry(start)?, vec![start]);
        for kind in BridgeKind::ALL
            .into_iter()
            .filter(|&kind| kind < top || (kind == top && beyond.is_some()))
        {
            let group = self.group(tiles[kind.group_level() as usize], kind);
            let goal = if kind == top { group.member_holding(beyond?)? } else { group.capital };
            let path = group.web.path(group.member_holding(start)?, goal);
            systems.extend(path.into_iter().map(|it| self.capital_system(group.members[it])));
        }
        Some(systems)
    }
}
