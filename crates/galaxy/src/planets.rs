//! Planets by the frost line, sized by the room between them; their moons, and belts.

use rand::{Rng, RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use crate::{
    Member, Nature, Orbit, StarClass, StarSystem,
    system::{STABLE, SUN_RADIUS_AU},
};

/// At the Sun's luminosity. It goes as the root of that.
const FROST_LINE_AU: f64 = 2.7;
/// Where water is liquid, likewise.
const TEMPERATE_AU: std::ops::Range<f64> = 0.7..2.0;
const EARTHS_IN_A_SUN: f64 = 332_946.0;
const EARTH_RADIUS_AU: f64 = 4.26e-5;
/// A pair that is closer than this has planets round both its stars.
const CLOSE_AU: f64 = 0.6;
const MOST_LANES: usize = 8;
const MOST_ECCENTRICITY: f64 = 0.08;

/// What a planet or a moon is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PlanetKind {
    Rocky,
    Earthlike,
    Ocean,
    GasGiant,
    IceGiant,
    /// Only a moon is.
    Icy,
}

impl PlanetKind {
    /// Its name, with a capital.
    pub fn title(self) -> &'static str {
        ["Rocky", "Earthlike", "Ocean", "Gas giant", "Ice giant", "Icy"][self as usize]
    }

    /// Whether it is one of the two giants.
    pub fn is_giant(self) -> bool {
        matches!(self, Self::GasGiant | Self::IceGiant)
    }
}

/// A planet or a moon, in real figures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Planet {
    /// What it is made of.
    pub kind: PlanetKind,
    /// In Earths.
    pub mass_earth: f64,
    /// Likewise.
    pub radius_earth: f64,
    /// What its stars alone would warm it to.
    pub temperature_k: f64,
    /// Whether it has rings.
    pub rings: bool,
    /// Picks its colours and its markings.
    pub mark: u32,
}

/// Gives planets to each single star and each close pair.
pub(crate) fn scatter(system: &mut StarSystem, is_home: bool, rng: &mut impl Rng) {
    let is_close =
        |it: &Member| matches!(it.nature, Nature::Pair(orbit) if orbit.farthest_au() < CLOSE_AU);
    let is_host = |it: &Member| {
        (matches!(it.nature, Nature::Star(_)) || is_close(it))
            && !it.parent.is_some_and(|it| is_close(&system.members[it]))
    };
    let hosts: Vec<_> = (0..system.members.len())
        .filter(|&it| is_host(&system.members[it]) && system.members[it].mass_sun > 0.0)
        .collect();
    // There has to be somewhere to shelter from a flare.
    let needs_one = is_home || system.stars().any(|it| it.1.class == StarClass::FlareStar);
    for &host in &hosts {
        let count = rng.random_range(usize::from(needs_one)..=(MOST_LANES / hosts.len()).min(7));
        fill(system, host, count, rng);
    }
    if needs_one && system.planets().next().is_none() {
        fill(system, 0, 1, rng);
    }
}

fn fill(system: &mut StarSystem, host: usize, count: usize, rng: &mut impl Rng) {
    let Member { nature, parent, mass_sun, luminosity_sun, .. } = system.members[host];
    let inner_au = match nature {
        Nature::Pair(orbit) => orbit.farthest_au() / STABLE,
        Nature::Star(star) => 3.0 * star.radius_sun * SUN_RADIUS_AU,
        _ => return,
    };
    let outer_au = match parent.map(|it| system.members[it].nature) {
        Some(Nature::Pair(orbit)) => orbit.nearest_au() * STABLE / (1.0 + MOST_ECCENTRICITY),
        _ => f64::INFINITY,
    };
    let first_au = (libm::exp10(rng.random_range(-0.8..0.3)) * luminosity_sun.sqrt())
        .max(0.01)
        .max(1.1 * inner_au);
    let mut lanes_au = vec![first_au / 2.0, first_au];
    (0..count).for_each(|lane| lanes_au.push(lanes_au[lane + 1] * rng.random_range(1.55..2.3)));
    for (lane, three) in lanes_au.windows(3).enumerate().filter(|it| it.1[1] < outer_au) {
        let orbit = Orbit::round(mass_sun, three[1], rng.random_range(0.0..MOST_ECCENTRICITY), rng);
        if lane > 0 && rng.random_ratio(1, 6) {
            let orbit = Orbit { eccentricity: 0.0, ..orbit };
            system.members.push(Member {
                parent: Some(host),
                orbit,
                nature: Nature::Belt,
                mass_sun: 0.0,
                luminosity_sun: 0.0,
            });
        } else {
            let room = (three[1] - three[0]).min(three[2] - three[1]) / three[1];
            add_planet(system, host, orbit, room, rng);
        }
    }
}

/// `room` is the gap to the nearer of its neighbours, as a share of its own orbit.
fn add_planet(system: &mut StarSystem, host: usize, orbit: Orbit, room: f64, rng: &mut impl Rng) {
    use PlanetKind::*;
    let Member { mass_sun, luminosity_sun, .. } = system.members[host];
    let sunlike_au = orbit.au / luminosity_sun.sqrt();
    // Its Hill sphere takes up no more than a quarter of the room.
    let most_earth = 3.0 * mass_sun * libm::pow(room / 4.0, 3.0) * EARTHS_IN_A_SUN;
    let mass_earth = (room
        * if sunlike_au > FROST_LINE_AU {
            25.0 * libm::exp10(rng.random_range(0.0..1.7))
        } else {
            rng.random_range(0.3..8.0)
        })
    .min(most_earth);
    let kind = match sunlike_au {
        FROST_LINE_AU.. => {
            if mass_earth > 50.0 {
                GasGiant
            } else {
                IceGiant
            }
        }
        au if TEMPERATE_AU.contains(&au) => {
            *[Earthlike, Earthlike, Ocean, Ocean, Rocky].choose(rng).unwrap_or(&Rocky)
        }
        _ => Rocky,
    };
    let radius_earth = if kind.is_giant() {
        (0.8 * libm::pow(mass_earth, 0.55)).min(12.0)
    } else {
        libm::pow(mass_earth, 0.28)
    };
    let rings = rng.random_bool(if kind.is_giant() { 0.45 } else { 0.06 });
    let planet = Planet {
        kind,
        mass_earth,
        radius_earth,
        temperature_k: 278.0 / sunlike_au.sqrt(),
        rings,
        mark: rng.random(),
    };
    let index = push(system, host, orbit, planet);

    // Only the inner third of a Hill sphere is safe.
    let safe_au =
        orbit.nearest_au() * libm::cbrt(mass_earth / EARTHS_IN_A_SUN / (3.0 * mass_sun)) / 3.0;
    let mut au = radius_earth * EARTH_RADIUS_AU * 2.0;
    for _ in 0..rng.random_range(0..=2) {
        au *= rng.random_range(1.7..4.0);
        let (kind, mass_earth) = (
            if kind.is_giant() && rng.random_bool(0.7) { Icy } else { Rocky },
            rng.random_range(0.002..0.02) * mass_earth.min(2.0),
        );
        let moon = Planet {
            kind,
            mass_earth,
            radius_earth: libm::cbrt(mass_earth) * 1.2,
            rings: false,
            mark: rng.random(),
            ..planet
        };
        if au < safe_au {
            push(
                system,
                index,
                Orbit::round(planet.mass_earth / EARTHS_IN_A_SUN, au, 0.0, rng),
                moon,
            );
        }
    }
}

fn push(system: &mut StarSystem, parent: usize, orbit: Orbit, planet: Planet) -> usize {
    let (nature, mass_sun) = (Nature::Planet(planet), planet.mass_earth / EARTHS_IN_A_SUN);
    system.members.push(Member {
        parent: Some(parent),
        orbit,
        nature,
        mass_sun,
        luminosity_sun: 0.0,
    });
    system.members.len() - 1
}
