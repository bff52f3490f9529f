//! Routes that mix bridges with the shortcuts that the player knows: wormholes, stargates and the
//! twin stones.

use std::collections::BTreeMap;

use hullsong_galaxy::{Bridge, BridgeKind, Square};
use hullsong_starsystem::Site;

use crate::Navigator;

/// A route considers no more ends of shortcuts than this, preferring those near its own ends.
const MAX_SHORTCUT_ENDS: usize = 48;
/// A stargate counts as this many jumps, because the ship must fly out to it.
const STARGATE_COST: usize = 2;

/// One step of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leg {
    /// The ship crosses a bridge.
    Bridge(Bridge),
    /// The ship takes the shortcut that starts at this site.
    Shortcut(Site),
}

struct Route {
    /// The number of systems on the route, plus any extra cost of its shortcuts.
    cost: usize,
    systems: Vec<Square>,
}

impl Navigator<'_> {
    /// The systems on the shortest route to `to`: over bridges, then by any shortcuts, and over
    /// bridges again. A ship between the stars starts from the nearest system.
    pub fn route_to(self, to: Square) -> Vec<Square> {
        let from = if self.is_between_stars {
            self.galaxy.nearest_system(self.position_ly())
        } else {
            self.square
        };
        let by_bridges = |from, to| {
            let systems = self.galaxy.route(from, to).unwrap_or_default();
            Route { cost: systems.len(), systems }
        };
        let mut ends = Vec::from_iter(self.knowledge.shortcut_ends());
        ends.sort_by_key(|end| end.distance_ly(from).min(end.distance_ly(to)).to_bits());
        ends.truncate(MAX_SHORTCUT_ENDS);
        // This is Dijkstra's algorithm, where each end starts with its route by bridges alone.
        let mut open: BTreeMap<_, _> =
            ends.iter().map(|&end| (end, by_bridges(from, end))).collect();
        let mut best = by_bridges(from, to);
        while let Some((&end, _)) = open.iter().min_by_key(|(_, route)| route.cost)
            && let Some(route) = open.remove(&end).filter(|route| route.cost < best.cost)
        {
            let rest = by_bridges(end, to);
            if rest.cost > 0 && route.cost + rest.cost <= best.cost {
                let systems = [&route.systems, &rest.systems[1..]].concat();
                best = Route { cost: route.cost + rest.cost - 1, systems };
            }
            for (&next, known) in &mut open {
                let Some(site) = self.knowledge.shortcut(end, next) else { continue };
                let cost = route.cost + if site == Site::Stargate { STARGATE_COST } else { 1 };
                if cost < known.cost {
                    *known = Route { cost, systems: [&route.systems[..], &[next]].concat() };
                }
            }
        }
        best.systems
    }

    /// How each step of a `route` is made. A bridge is preferred to a shortcut beside it.
    pub fn legs(self, route: &[Square]) -> Vec<Leg> {
        let leg = |from: Square, to: Square| match self.knowledge.shortcut(from, to) {
            None => Leg::Bridge(Bridge { to, kind: BridgeKind::between(from, to) }),
            Some(site) => {
                let bridge = self.galaxy.bridges(from).into_iter().find(|bridge| bridge.to == to);
                bridge.map_or(Leg::Shortcut(site), Leg::Bridge)
            }
        };
        route.windows(2).map(|pair| leg(pair[0], pair[1])).collect()
    }
}
