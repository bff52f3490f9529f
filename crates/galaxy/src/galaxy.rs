//! One galaxy, and what it says of each square.

use std::{fmt, ops::RangeInclusive};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::{
    Area, BridgeKind, CENTRE, GalaxyType, GateKey, Square, census::Census, density::Density, names,
    shape::Shape, streams::stream,
};

/// The tier of the centre. Home's is 1.
pub const TIERS: u32 = 10;

const TIER_9_LY: f64 = 3000.0;
const TIER_10_LY: f64 = 60.0;
const SPIRAL_SYSTEMS: RangeInclusive<u32> = 150_000_000..=230_000_000;
const SYSTEMS_FOR_A_SHOP: u32 = 8;

/// The stars and bridges of one seed. It holds a table of density, a few megabytes, and never grows.
pub struct Galaxy {
    pub(crate) census: Census,
    kind: GalaxyType,
    /// From home to the centre.
    road: Vec<Square>,
    pub(crate) gate_key: GateKey,
}

impl Galaxy {
    /// The galaxy of this `seed`.
    pub fn new(seed: u64) -> Self {
        let (kind, mut shapes) = (Self::type_of(seed), stream(seed, "shape", CENTRE, 0));
        loop {
            let census = Census { seed, density: Density::of(&Shape::draw(kind, &mut shapes)) };
            let is_usual = !kind.has_arms() || SPIRAL_SYSTEMS.contains(&census.root().stars);
            if let Some(road) = is_usual.then(|| census.find_road()).flatten() {
                let gate_key = GateKey::draw(&mut stream(seed, "gate key", CENTRE, 0));
                return Self { census, kind, road, gate_key };
            }
        }
    }

    /// The type that the galaxy of a `seed` has, which takes no time to find.
    pub fn type_of(seed: u64) -> GalaxyType {
        GalaxyType::draw(&mut stream(seed, "type", CENTRE, 0))
    }

    /// Its type.
    pub fn kind(&self) -> GalaxyType {
        self.kind
    }

    /// How many systems it has.
    pub fn systems(&self) -> u32 {
        self.census.root().stars
    }

    /// Where a run starts.
    pub fn home(&self) -> Square {
        self.road[0]
    }

    /// The shortest route from home to the centre.
    pub fn road(&self) -> &[Square] {
        &self.road
    }

    /// The last system of each tier on that road, with the one after it. The centre has none after.
    pub fn gates(&self) -> impl Iterator<Item = (Square, Option<Square>)> {
        let onward = self.road.iter().skip(1).copied().map(Some).chain([None]);
        let steps = self.road.iter().copied().zip(onward);
        steps.filter(|&(here, next)| next.is_none_or(|next| self.tier(next) != self.tier(here)))
    }

    /// Whether there is a system in a square.
    pub fn has_system(&self, square: Square) -> bool {
        self.census.ancestry(square).is_some()
    }

    /// Every system in an area.
    pub fn systems_in(&self, area: Area) -> impl Iterator<Item = Square> {
        self.census.within(self.census.root(), 0, area).map(|tile| tile.low)
    }

    /// How many there are, without listing them. It may stop counting once it is past `enough`.
    pub fn count_in(&self, area: Area, enough: u32) -> u32 {
        self.census.count(self.census.root(), area, enough)
    }

    /// The chance of a star in a square.
    pub fn density(&self, square: Square) -> f64 {
        self.census.density.at(square.at())
    }

    /// The tier of a square, from 1 to [`TIERS`].
    pub fn tier(&self, square: Square) -> u32 {
        tier(square, self.home())
    }

    /// The name of the system in a square.
    pub fn name(&self, square: Square) -> String {
        if square == CENTRE {
            "The Well".into()
        } else {
            names::draw(&mut self.stream("name", square))
        }
    }

    /// Whether it has a shop.
    pub fn has_shop(&self, square: Square) -> bool {
        self.census.has_shop(square)
    }

    /// Whether it has a way into hyperspace.
    pub fn has_jumpgate(&self, square: Square) -> bool {
        self.stream("jumpgate", square).random_ratio(1, 5)
    }

    /// Whether it has an FTL catapult.
    pub fn has_catapult(&self, square: Square) -> bool {
        self.stream("catapult", square).random_ratio(1, 6)
    }

    /// Its chance for one `purpose`, of which the first 15 bytes count.
    pub fn stream(&self, purpose: &str, square: Square) -> ChaCha8Rng {
        stream(self.census.seed, purpose, square, 0)
    }
}

impl fmt::Debug for Galaxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Galaxy").field("seed", &self.census.seed).finish_non_exhaustive()
    }
}

impl Census {
    pub(crate) fn has_shop(&self, square: Square) -> bool {
        stream(self.seed, "shop", square, 0).random_ratio(1, SYSTEMS_FOR_A_SHOP)
    }
}

pub(crate) fn tier(square: Square, home: Square) -> u32 {
    match square.distance_ly(CENTRE) {
        ..=TIER_10_LY => 10,
        ..=TIER_9_LY => 9,
        _ => BridgeKind::between(square, home) as u32 + 1,
    }
}
