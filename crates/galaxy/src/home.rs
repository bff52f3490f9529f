//! Choosing home: on the rim, among a handful of stars, with a shop and a fair road to the centre.

use std::ops::RangeInclusive;

use rand::{Rng, seq::SliceRandom};

use crate::{
    BridgeKind, CENTRE, Square, TIERS,
    census::{Census, Tile},
    galaxy::tier,
};

const RIM_LY: RangeInclusive<f64> = 38_000.0..=47_000.0;
const HANDFUL: RangeInclusive<u32> = 4..=9;
/// How far each of home's groups is from the capital of the next one up.
const LINKS: RangeInclusive<usize> = 2..=3;
const ROAD_SYSTEMS: RangeInclusive<usize> = 25..=50;
const LEAST_IN_A_TIER: usize = 2;
const TRIES: usize = 400;

impl Census {
    /// The route from home to the centre. Nothing, in a galaxy that seems to have no fit home.
    pub(crate) fn find_road(&self) -> Option<Vec<Square>> {
        let mut rng = self.stream("home", self.root());
        (0..TRIES).find_map(|_| {
            let quadrants = self.split(self.root()).into_iter().filter(|it| !it.holds(CENTRE));
            let quadrant = *quadrants.collect::<Vec<_>>().partial_shuffle(&mut rng, 1).0.first()?;
            let home = self.home_within(quadrant, BridgeKind::Sphere as usize, &mut rng)?;
            self.route(home, CENTRE).filter(|road| is_fair(road))
        })
    }

    /// `kind` is the index of the bridges within the `tile`. Large groups get one guess, and small
    /// ones are searched through.
    fn home_within(&self, tile: Tile, kind: usize, rng: &mut impl Rng) -> Option<Square> {
        if tile.stars < *HANDFUL.start() || (kind == 0 && !HANDFUL.contains(&tile.stars)) {
            return None;
        }
        let group = self.group(tile, BridgeKind::ALL[kind]);
        let suits = |&member: &usize| {
            let tile = group.members[member];
            let radius_ly = (tile.twice_middle().as_dvec2() / 2.0).distance(CENTRE.middle());
            RIM_LY.contains(&radius_ly)
                && LINKS.contains(&group.web.path(member, group.capital).len())
        };
        let mut members: Vec<_> =
            (0..group.members.len()).filter(suits).map(|it| group.members[it]).collect();
        members.shuffle(rng);
        let guesses = if kind > BridgeKind::Sector as usize { 1 } else { members.len() };
        members.into_iter().take(guesses).find_map(|member| match kind {
            0 => self.has_shop(member.low).then_some(member.low),
            _ => self.home_within(member, kind - 1, rng),
        })
    }
}

fn is_fair(road: &[Square]) -> bool {
    let tiers: Vec<_> = road.iter().map(|&square| tier(square, road[0])).collect();
    let has_enough = |tier| tiers.iter().filter(|&&it| it == tier).count() >= LEAST_IN_A_TIER;
    ROAD_SYSTEMS.contains(&road.len()) && tiers.is_sorted() && (1..=TIERS).all(has_enough)
}
