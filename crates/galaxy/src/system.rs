//! A star system at its true scale: its stars, and the bodies that orbit them.

mod generation;
mod planets;

use std::f64::consts::TAU;

use hullsong_economy::checked;
use rand::{Rng, RngExt};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Planet, Star};

/// For stability, an inner orbit stays within this share of the closest approach of the outer one.
const MAX_ORBIT_RATIO: f64 = 0.25;
const SUN_RADIUS_AU: f64 = 0.00465;

/// A condition that affects a whole system. `skies.toml` says how each is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "`skies.toml` describes each variant")]
pub enum SystemCondition {
    Dust,
    Radiation,
    SlowedTime,
}

impl SystemCondition {
    /// Every condition.
    pub const ALL: &[Self] = &[Self::Dust, Self::Radiation, Self::SlowedTime];
}

/// The elements of an elliptical orbit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orbit {
    /// The semi-major axis.
    #[serde(deserialize_with = "checked_orbit_size")]
    pub au: f64,
    /// The eccentricity, which is 0 for a circle.
    #[serde(deserialize_with = "checked::quantity")]
    pub eccentricity: f64,
    /// The direction of the closest approach.
    #[serde(deserialize_with = "checked::quantity")]
    pub periapsis_rad: f64,
    /// The mean anomaly at time zero.
    #[serde(deserialize_with = "checked::quantity")]
    pub phase_rad: f64,
    /// The orbital period.
    #[serde(deserialize_with = "checked_orbit_size")]
    pub period_years: f64,
}

/// Each level of a hierarchy of pairs is far wider than the last, so the outermost orbit of six stars
/// can be past the usual limit on a stored quantity.
fn checked_orbit_size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    checked::within(deserializer, "the size of an orbit", 0.0..=1e30)
}

impl Orbit {
    /// An orbit round `mass_sun`, with a random orientation and phase.
    fn random(mass_sun: f64, au: f64, eccentricity: f64, rng: &mut impl Rng) -> Self {
        Self {
            au,
            eccentricity,
            periapsis_rad: rng.random_range(0.0..TAU),
            phase_rad: rng.random_range(0.0..TAU),
            period_years: (au * au * au / mass_sun.abs()).sqrt(),
        }
    }

    /// The distance at periapsis.
    pub fn nearest_au(&self) -> f64 {
        self.au * (1.0 - self.eccentricity)
    }

    /// The distance at apoapsis.
    pub fn farthest_au(&self) -> f64 {
        self.au * (1.0 + self.eccentricity)
    }
}

/// The kinds of [`SystemBody`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BodyKind {
    /// The barycentre of two stars or pairs, with the orbit of one round the other.
    Pair(Orbit),
    /// A star.
    Star(Star),
    /// A planet, or a moon if its parent is a planet.
    Planet(Planet),
    /// An asteroid belt.
    Belt,
}

/// A star, a pair of stars, a planet, a moon or a belt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SystemBody {
    /// The index of the body that this one orbits, which is lower than its own. The first has none.
    pub parent: Option<usize>,
    /// The orbit round the parent.
    pub orbit: Orbit,
    /// The kind of body, with the details of that kind.
    pub kind: BodyKind,
    /// The mass, in solar masses. A pair has the mass of all its stars.
    #[serde(deserialize_with = "checked::quantity")]
    pub mass_sun: f64,
    /// The luminosity, in solar luminosities. A pair has the luminosity of all its stars.
    #[serde(deserialize_with = "checked::quantity")]
    pub luminosity_sun: f64,
}

/// The contents of one square. The default is empty space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StarSystem {
    bodies: Vec<SystemBody>,
    #[serde(deserialize_with = "checked::quantity")]
    age_gyr: f64,
    condition: Option<SystemCondition>,
}

impl StarSystem {
    /// Every body. Those that share a parent are in order from the inside out.
    pub fn bodies(&self) -> &[SystemBody] {
        &self.bodies
    }

    /// The indices of the bodies that orbit the one at index `parent`.
    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.bodies.len()).filter(move |&index| self.bodies[index].parent == Some(parent))
    }

    /// The stars, with their indices among the bodies. A star of a rare class comes first.
    pub fn stars(&self) -> impl Iterator<Item = (usize, &Star)> {
        self.bodies.iter().enumerate().filter_map(|(index, body)| {
            if let BodyKind::Star(star) = &body.kind { Some((index, star)) } else { None }
        })
    }

    /// The planets, without their moons, with their indices among the bodies.
    pub fn planets(&self) -> impl Iterator<Item = (usize, &Planet)> {
        self.bodies.iter().enumerate().filter_map(|(index, body)| {
            let BodyKind::Planet(planet) = &body.kind else { return None };
            (!self.is_moon(index)).then_some((index, planet))
        })
    }

    /// Whether the body at `index` orbits a planet.
    pub fn is_moon(&self, index: usize) -> bool {
        let parent = self.bodies.get(index).and_then(|body| self.bodies.get(body.parent?));
        parent.is_some_and(|parent| matches!(parent.kind, BodyKind::Planet(_)))
    }

    /// The suffix that follows the system's name in the name of the body at `index`: `B` for a star,
    /// `3` for a planet, or `3a` for a moon. It is empty for a pair and for a single star.
    pub fn designation(&self, index: usize) -> String {
        let letter = |first: u8, offset: usize| char::from(first + (offset % 26) as u8).to_string();
        let Some(body) = self.bodies.get(index) else { return String::new() };
        match (body.kind, body.parent) {
            (BodyKind::Pair(_), _) | (BodyKind::Star(_), None) => String::new(),
            (BodyKind::Star(_), Some(_)) => {
                letter(b'A', self.stars().take_while(|&(star, _)| star < index).count())
            }
            // Testing `parent < index` ends the recursion even if a damaged save has a cycle.
            (BodyKind::Planet(_), Some(parent)) if self.is_moon(index) && parent < index => {
                let inner_moons = self.children(parent).take_while(|&moon| moon < index).count();
                self.designation(parent) + &letter(b'a', inner_moons)
            }
            (BodyKind::Planet(_), _) => {
                self.planets().take_while(|&(planet, _)| planet <= index).count().to_string()
            }
            (BodyKind::Belt, _) => "belt".into(),
        }
    }

    /// The system's age, in billions of years.
    pub fn age_gyr(&self) -> f64 {
        self.age_gyr
    }

    /// The condition that affects the whole system, if it has one.
    pub fn condition(&self) -> Option<SystemCondition> {
        self.condition
    }
}
