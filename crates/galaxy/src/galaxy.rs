//! A galaxy, and the facts about each of its squares.

use std::{fmt, ops::RangeInclusive};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::{
    Area, BridgeKind, CENTRE, GalaxyType, GateKey, Square, density::Density, names,
    quadtree::Quadtree, rng::local_rng, shape::Shape,
};

/// The number of tiers. Home is in tier 1, and the centre in the last.
pub const TIERS: u32 = 10;

const TIER_9_RADIUS_LY: f64 = 3000.0;
const TIER_10_RADIUS_LY: f64 = 60.0;
/// A spiral galaxy is drawn again until it has this many systems.
const SPIRAL_SYSTEMS: RangeInclusive<u32> = 150_000_000..=230_000_000;
const SYSTEMS_PER_SHOP: u32 = 8;

/// The stars and bridges of one seed. It holds a density table of a few megabytes, and never grows.
pub struct Galaxy {
    pub(crate) quadtree: Quadtree,
    kind: GalaxyType,
    route_to_centre: Vec<Square>,
    pub(crate) gate_key: GateKey,
}

impl Galaxy {
    /// Generates the galaxy of `seed`.
    pub fn new(seed: u64) -> Self {
        let kind = Self::type_of(seed);
        let mut shape_rng = local_rng(seed, "shape", CENTRE, 0);
        loop {
            let density = Density::of(&Shape::draw(kind, &mut shape_rng));
            let quadtree = Quadtree { seed, density };
            if (!kind.has_arms() || SPIRAL_SYSTEMS.contains(&quadtree.root().stars))
                && let Some(route_to_centre) = quadtree.find_route_from_home()
            {
                let gate_key = GateKey::draw(&mut local_rng(seed, "gate key", CENTRE, 0));
                return Self { quadtree, kind, route_to_centre, gate_key };
            }
        }
    }

    /// The type of the galaxy of `seed`, without the cost of generating it.
    pub fn type_of(seed: u64) -> GalaxyType {
        GalaxyType::draw(&mut local_rng(seed, "type", CENTRE, 0))
    }

    /// The galaxy's type.
    pub fn kind(&self) -> GalaxyType {
        self.kind
    }

    /// The number of systems in the galaxy.
    pub fn system_count(&self) -> u32 {
        self.quadtree.root().stars
    }

    /// The system where a run starts.
    pub fn home(&self) -> Square {
        self.route_to_centre[0]
    }

    /// The shortest route from home to the centre, with both ends.
    pub fn route_to_centre(&self) -> &[Square] {
        &self.route_to_centre
    }

    /// The last system of each tier on the route to the centre, which a Warden guards. Each comes with
    /// the next system of the route, which is `None` for the centre.
    pub fn tier_gates(&self) -> impl Iterator<Item = (Square, Option<Square>)> {
        let onward = self.route_to_centre.iter().skip(1).copied().map(Some).chain([None]);
        let steps = self.route_to_centre.iter().copied().zip(onward);
        steps.filter(|&(here, next)| next.is_none_or(|next| self.tier(next) != self.tier(here)))
    }

    /// Whether `square` is one of the [`Self::tier_gates`].
    pub fn is_tier_gate(&self, square: Square) -> bool {
        self.tier_gates().any(|(gate, _)| gate == square)
    }

    /// Whether there is a system at `square`.
    pub fn has_system(&self, square: Square) -> bool {
        self.quadtree.ancestors(square).is_some()
    }

    /// Every system in `area`.
    pub fn systems_in(&self, area: Area) -> impl Iterator<Item = Square> {
        self.quadtree.descendants(self.quadtree.root(), 0, area).map(|tile| tile.low)
    }

    /// Counts the systems in `area` without listing them. Counting may stop once it is past `limit`.
    pub fn count_in(&self, area: Area, limit: u32) -> u32 {
        self.quadtree.count(self.quadtree.root(), area, limit)
    }

    /// The probability of a star at `square`.
    pub fn density(&self, square: Square) -> f64 {
        self.quadtree.density.at(square.coords())
    }

    /// The tier of `square`, from 1 to [`TIERS`].
    pub fn tier(&self, square: Square) -> u32 {
        tier(square, self.home())
    }

    /// The name of the system at `square`.
    pub fn name(&self, square: Square) -> String {
        if square == CENTRE {
            "The Well".into()
        } else {
            names::draw(&mut self.rng("name", square))
        }
    }

    /// Whether the system at `square` has a shop.
    pub fn has_shop(&self, square: Square) -> bool {
        has_shop(self.quadtree.seed, square)
    }

    /// Whether the system at `square` has a jumpgate into hyperspace.
    pub fn has_jumpgate(&self, square: Square) -> bool {
        self.rng("jumpgate", square).random_ratio(1, 5)
    }

    /// Whether the system at `square` has an FTL catapult.
    pub fn has_catapult(&self, square: Square) -> bool {
        self.rng("catapult", square).random_ratio(1, 6)
    }

    /// A random generator that depends only on the seed, `square` and the first 15 bytes of `purpose`.
    pub fn rng(&self, purpose: &str, square: Square) -> ChaCha8Rng {
        local_rng(self.quadtree.seed, purpose, square, 0)
    }
}

impl fmt::Debug for Galaxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Galaxy").field("seed", &self.quadtree.seed).finish_non_exhaustive()
    }
}

pub(crate) fn has_shop(seed: u64, square: Square) -> bool {
    local_rng(seed, "shop", square, 0).random_ratio(1, SYSTEMS_PER_SHOP)
}

/// The last two tiers are circles round the centre. Each other is the next larger group round `home`.
pub(crate) fn tier(square: Square, home: Square) -> u32 {
    match square.distance_ly(CENTRE) {
        ..=TIER_10_RADIUS_LY => 10,
        ..=TIER_9_RADIUS_LY => 9,
        _ => BridgeKind::between(square, home).rank() + 1,
    }
}
