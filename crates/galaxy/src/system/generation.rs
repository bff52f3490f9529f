//! Generates a system: its stars, the hierarchy of pairs that they form, and its condition.

use std::f64::consts::PI;

use hullsong_economy::pick_by_rarity;
use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{MAX_ORBIT_RATIO, SUN_RADIUS_AU, planets::add_planets};
use crate::{
    BodyKind, CENTRE, Galaxy, Orbit, Square, Star, StarClass, StarSystem, SystemBody,
    SystemCondition, star::draw_mass,
};

/// Each number of stars that a system can have, with its weight in a thousand.
const MULTIPLICITY: [(usize, u32); 6] = [(1, 560), (2, 300), (3, 90), (4, 32), (5, 12), (6, 6)];
const SYSTEMS_PER_CONDITION: u32 = 9;
/// A heavier star ends in a supernova, and leaves no white dwarf.
const SUPERNOVA_MASS_SUN: f64 = 8.0;
const MAX_AGE_GYR: f64 = 12.0;

impl Galaxy {
    /// The stars and planets of the system at `square`. Home never has a rare star or a condition.
    pub fn system(&self, square: Square) -> StarSystem {
        let rng = &mut self.rng("stars", square);
        let is_home = square == self.home();
        let class = pick_by_rarity(StarClass::all(), |class| class.rarity(), rng);
        let rare = if square == CENTRE {
            Some(Star::CENTRAL_BLACK_HOLE)
        } else {
            class.filter(|_| !is_home).and_then(|class| Star::rare(class, rng))
        };
        let count = if square == CENTRE {
            3
        } else if rare.is_some_and(|star| star.mass_sun < 0.0) {
            // Nothing can orbit a negative mass.
            1
        } else {
            MULTIPLICITY.choose_weighted(rng, |&(_, weight)| weight).map_or(1, |&(count, _)| count)
        };

        let masses: Vec<_> = (usize::from(rare.is_some())..count).map(|_| draw_mass(rng)).collect();
        // The system is young enough that none of its stars has gone supernova.
        let max_age_gyr = masses
            .iter()
            .filter(|&&mass| mass > SUPERNOVA_MASS_SUN)
            .map(|&mass| 1.19 * Star::lifetime_gyr(mass))
            .fold(MAX_AGE_GYR, f64::min);
        let age_gyr = rng.random_range(0.001..1.0) * max_age_gyr;
        let mut stars: Vec<_> = masses.into_iter().map(|mass| Star::aged(mass, age_gyr)).collect();
        stars.sort_by(|a, b| b.mass_sun.total_cmp(&a.mass_sun));
        stars.splice(0..0, rare);

        let has_condition =
            rng.random_ratio(1, SYSTEMS_PER_CONDITION) && !is_home && square != CENTRE;
        let condition = SystemCondition::ALL.choose(rng).copied().filter(|_| has_condition);
        let mut system = StarSystem { bodies: Vec::new(), age_gyr, condition };
        Hierarchy::draw(&stars, rng).push_bodies(None, Orbit::default(), &mut system.bodies);
        add_planets(&mut system, is_home, &mut self.rng("planets", square));
        system
    }
}

/// The stars of a system as a binary tree, in which the two halves of each pair orbit each other.
enum Hierarchy {
    Star(Star),
    Pair(Box<[Self; 2]>, Orbit),
}

impl Hierarchy {
    /// Splits `stars` in two at random, and each half again.
    fn draw(stars: &[Star], rng: &mut impl Rng) -> Self {
        if let &[star] = stars {
            return Self::Star(star);
        }
        let (first, rest) = stars.split_at(rng.random_range(1..stars.len()));
        let halves = [first, rest].map(|half| Self::draw(half, rng));
        let min_au = halves[0].extent_au().max(halves[1].extent_au()) / MAX_ORBIT_RATIO;
        let eccentricity = rng.random_range(0.0..0.5);
        let max_decades = if stars.len() == 2 { 4.0 } else { 1.5 };
        let au = min_au * libm::exp10(rng.random_range(0.05..max_decades)) / (1.0 - eccentricity);
        let mass_sun = stars.iter().map(|star| star.mass_sun).sum();
        Self::Pair(Box::new(halves), Orbit::random(mass_sun, au, eccentricity, rng))
    }

    fn extent_au(&self) -> f64 {
        match self {
            Self::Star(star) => (star.radius_sun * SUN_RADIUS_AU).max(0.005),
            Self::Pair(_, orbit) => orbit.farthest_au(),
        }
    }

    fn total(&self, quantity: fn(&Star) -> f64) -> f64 {
        match self {
            Self::Star(star) => quantity(star),
            Self::Pair(halves, _) => halves.iter().map(|half| half.total(quantity)).sum(),
        }
    }

    /// Appends the tree to `bodies`, with each parent before its children.
    fn push_bodies(&self, parent: Option<usize>, orbit: Orbit, bodies: &mut Vec<SystemBody>) {
        let index = bodies.len();
        let mass_sun = self.total(|star| star.mass_sun);
        let luminosity_sun = self.total(|star| star.luminosity_sun);
        let kind = match *self {
            Self::Star(star) => BodyKind::Star(star),
            Self::Pair(_, orbit) => BodyKind::Pair(orbit),
        };
        bodies.push(SystemBody { parent, orbit, kind, mass_sun, luminosity_sun });
        if let Self::Pair(halves, mutual) = self {
            // The halves stay on opposite sides of their barycentre, the heavier one nearer to it.
            for (half, turn_rad) in halves.iter().zip([0.0, PI]) {
                let au = mutual.au * (1.0 - half.total(|star| star.mass_sun) / mass_sun);
                let orbit = Orbit { au, periapsis_rad: mutual.periapsis_rad + turn_rad, ..*mutual };
                half.push_bodies(Some(index), orbit, bodies);
            }
        }
    }
}
