//! Chooses the home system: on the rim, in a small cluster, with a shop and a fair route to the centre.

use std::ops::RangeInclusive;

use rand::{Rng, seq::SliceRandom};

use crate::{
    BridgeKind, CENTRE, Square, TIERS,
    galaxy::{has_shop, tier},
    quadtree::{Quadtree, Tile},
};

const DISTANCE_FROM_CENTRE_LY: RangeInclusive<f64> = 38_000.0..=47_000.0;
const SYSTEMS_IN_CLUSTER: RangeInclusive<u32> = 4..=9;
/// At every level, the member that contains home is this many links from its group's capital.
const LINKS_TO_CAPITAL: RangeInclusive<usize> = 2..=3;
const SYSTEMS_ON_ROUTE: RangeInclusive<usize> = 25..=50;
const MIN_SYSTEMS_PER_TIER: usize = 2;
const MAX_ATTEMPTS: usize = 400;

impl Quadtree {
    /// Chooses a home, and returns the route from it to the centre. `None` if no attempt finds one.
    pub(crate) fn find_route_from_home(&self) -> Option<Vec<Square>> {
        let mut rng = self.rng("home", self.root());
        (0..MAX_ATTEMPTS).find_map(|_| {
            let mut quadrants = self.split(self.root()).to_vec();
            quadrants.retain(|quadrant| !quadrant.contains(CENTRE));
            let (chosen, _) = quadrants.partial_shuffle(&mut rng, 1);
            let home = self.find_home(*chosen.first()?, BridgeKind::Sphere, &mut rng)?;
            self.route(home, CENTRE).filter(|route| is_fair(route))
        })
    }

    /// Looks for a home in the group in `tile`, whose members are joined by bridges of this `kind`. In a
    /// large group only one member is tried, which bounds the time of an attempt.
    fn find_home(&self, tile: Tile, kind: BridgeKind, rng: &mut impl Rng) -> Option<Square> {
        let is_crowded = kind == BridgeKind::System && tile.stars > *SYSTEMS_IN_CLUSTER.end();
        if tile.stars < *SYSTEMS_IN_CLUSTER.start() || is_crowded {
            return None;
        }
        let group = self.group(tile, kind);
        let is_suitable = |&(index, member): &(usize, &Tile)| {
            let middle = member.twice_middle().as_dvec2() / 2.0;
            DISTANCE_FROM_CENTRE_LY.contains(&middle.distance(CENTRE.middle()))
                && LINKS_TO_CAPITAL.contains(&group.links.path(index, group.capital).len())
        };
        let suitable = group.members.iter().enumerate().filter(is_suitable);
        let mut candidates: Vec<_> = suitable.map(|(_, &member)| member).collect();
        candidates.shuffle(rng);
        if kind > BridgeKind::Sector {
            candidates.truncate(1);
        }
        candidates.into_iter().find_map(|member| match kind.next_shorter() {
            Some(shorter) => self.find_home(member, shorter, rng),
            None => has_shop(self.seed, member.low).then_some(member.low),
        })
    }
}

/// Whether `route` has a playable length, and climbs through every tier without going back.
fn is_fair(route: &[Square]) -> bool {
    let tiers: Vec<_> = route.iter().map(|&square| tier(square, route[0])).collect();
    let has_enough =
        |wanted| tiers.iter().filter(|&&tier| tier == wanted).count() >= MIN_SYSTEMS_PER_TIER;
    SYSTEMS_ON_ROUTE.contains(&route.len()) && tiers.is_sorted() && (1..=TIERS).all(has_enough)
}
