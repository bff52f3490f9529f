//! Generates planets, moons and belts. The frost line decides a planet's kind, and the gap to its
//! neighbours decides its size.

use std::ops::Range;

use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{MAX_ORBIT_RATIO, SUN_RADIUS_AU};
use crate::{BodyKind, Orbit, Planet, PlanetKind, StarClass, StarSystem, SystemBody};

/// The frost line of a star as bright as the Sun. It scales with the square root of the luminosity.
const FROST_LINE_AU: f64 = 2.7;
/// The orbits with liquid water, round a star as bright as the Sun.
const HABITABLE_ZONE_AU: Range<f64> = 0.7..2.0;
const EARTH_MASSES_PER_SUN: f64 = 332_946.0;
const EARTH_RADIUS_AU: f64 = 4.26e-5;
/// The planets of a pair of stars that is closer than this orbit both stars.
const CLOSE_PAIR_AU: f64 = 0.6;
const MAX_ORBITS_PER_SYSTEM: usize = 8;
const MAX_ORBITS_PER_HOST: usize = 7;
const MAX_ECCENTRICITY: f64 = 0.08;

/// Adds planets to each star that stands alone and to each close pair.
pub(super) fn add_planets(system: &mut StarSystem, is_home: bool, rng: &mut impl Rng) {
    let is_close_pair = |body: &SystemBody| {
        let BodyKind::Pair(orbit) = body.kind else { return false };
        orbit.farthest_au() < CLOSE_PAIR_AU
    };
    let is_host = |&index: &usize| {
        let body = &system.bodies[index];
        (matches!(body.kind, BodyKind::Star(_)) || is_close_pair(body))
            && !body.parent.is_some_and(|parent| is_close_pair(&system.bodies[parent]))
            && body.mass_sun > 0.0
    };
    let hosts: Vec<_> = (0..system.bodies.len()).filter(is_host).collect();
    // The player needs a planet's shadow to shelter from flares.
    let needs_planet =
        is_home || system.stars().any(|(_, star)| star.class == StarClass::FlareStar);
    for &host in &hosts {
        let max_orbits = (MAX_ORBITS_PER_SYSTEM / hosts.len()).min(MAX_ORBITS_PER_HOST);
        let orbits = rng.random_range(usize::from(needs_planet)..=max_orbits);
        fill_orbits(system, host, orbits, rng);
    }
    if needs_planet && system.planets().next().is_none() {
        fill_orbits(system, 0, 1, rng);
    }
}

/// Puts a planet or a belt on each of `count` orbits round `host`, as far out as orbits are stable.
fn fill_orbits(system: &mut StarSystem, host: usize, count: usize, rng: &mut impl Rng) {
    let SystemBody { kind, parent, mass_sun, luminosity_sun, .. } = system.bodies[host];
    let min_au = match kind {
        BodyKind::Pair(orbit) => orbit.farthest_au() / MAX_ORBIT_RATIO,
        BodyKind::Star(star) => 3.0 * star.radius_sun * SUN_RADIUS_AU,
        BodyKind::Planet(_) | BodyKind::Belt => return,
    };
    let max_au = if let Some(BodyKind::Pair(orbit)) = parent.map(|pair| system.bodies[pair].kind) {
        orbit.nearest_au() * MAX_ORBIT_RATIO / (1.0 + MAX_ECCENTRICITY)
    } else {
        f64::INFINITY
    };
    let first_au = libm::exp10(rng.random_range(-0.8..0.3)) * luminosity_sun.sqrt();
    let mut au = first_au.max(0.01).max(1.1 * min_au);

    // An empty orbit at each end gives every planet two neighbours.
    let mut radii_au = vec![au / 2.0, au];
    for _ in 0..count {
        au *= rng.random_range(1.55..2.3);
        radii_au.push(au);
    }
    for (index, &[inner_au, au, outer_au]) in radii_au.array_windows().enumerate() {
        if au >= max_au {
            break;
        }
        let orbit = Orbit::random(mass_sun, au, rng.random_range(0.0..MAX_ECCENTRICITY), rng);
        if index > 0 && rng.random_ratio(1, 6) {
            system.bodies.push(SystemBody {
                parent: Some(host),
                orbit: Orbit { eccentricity: 0.0, ..orbit },
                kind: BodyKind::Belt,
                mass_sun: 0.0,
                luminosity_sun: 0.0,
            });
        } else {
            let gap = (au - inner_au).min(outer_au - au) / au;
            let planet = draw_planet(&system.bodies[host], orbit, gap, rng);
            let planet_index = push_planet(system, host, orbit, planet);
            // Only the inner third of a Hill sphere has stable orbits.
            let mass_ratio = planet.mass_earth / EARTH_MASSES_PER_SUN / (3.0 * mass_sun);
            let max_moon_au = orbit.nearest_au() * libm::cbrt(mass_ratio) / 3.0;
            add_moons(system, planet_index, planet, max_moon_au, rng);
        }
    }
}

/// `gap` is the distance to the nearer neighbouring orbit, as a share of the radius of `orbit`.
fn draw_planet(host: &SystemBody, orbit: Orbit, gap: f64, rng: &mut impl Rng) -> Planet {
    use PlanetKind::*;
    // The orbit round the Sun that gets as much light.
    let sunlike_au = orbit.au / host.luminosity_sun.sqrt();
    let mass_per_gap = if sunlike_au > FROST_LINE_AU {
        25.0 * libm::exp10(rng.random_range(0.0..1.7))
    } else {
        rng.random_range(0.3..8.0)
    };
    // The planet's Hill sphere takes up at most a quarter of the gap.
    let max_mass_earth = 3.0 * host.mass_sun * libm::pow(gap / 4.0, 3.0) * EARTH_MASSES_PER_SUN;
    let mass_earth = (gap * mass_per_gap).min(max_mass_earth);
    let kind = if sunlike_au >= FROST_LINE_AU {
        if mass_earth > 50.0 { GasGiant } else { IceGiant }
    } else if HABITABLE_ZONE_AU.contains(&sunlike_au) {
        *[Earthlike, Earthlike, Ocean, Ocean, Rocky].choose(rng).unwrap_or(&Rocky)
    } else {
        Rocky
    };
    let radius_earth = if kind.is_giant() {
        (0.8 * libm::pow(mass_earth, 0.55)).min(12.0)
    } else {
        libm::pow(mass_earth, 0.28)
    };
    Planet {
        kind,
        mass_earth,
        radius_earth,
        temperature_k: 278.0 / sunlike_au.sqrt(),
        rings: rng.random_bool(if kind.is_giant() { 0.45 } else { 0.06 }),
        seed: rng.random(),
    }
}

/// Adds up to two moons within `max_au` of `planet`, which is the body at index `parent`.
fn add_moons(
    system: &mut StarSystem,
    parent: usize,
    planet: Planet,
    max_au: f64,
    rng: &mut impl Rng,
) {
    let mut au = planet.radius_earth * EARTH_RADIUS_AU * 2.0;
    for _ in 0..rng.random_range(0..=2) {
        au *= rng.random_range(1.7..4.0);
        let is_icy = planet.kind.is_giant() && rng.random_bool(0.7);
        let mass_earth = rng.random_range(0.002..0.02) * planet.mass_earth.min(2.0);
        let moon = Planet {
            kind: if is_icy { PlanetKind::Icy } else { PlanetKind::Rocky },
            mass_earth,
            radius_earth: libm::cbrt(mass_earth) * 1.2,
            temperature_k: planet.temperature_k,
            rings: false,
            seed: rng.random(),
        };
        if au < max_au {
            let orbit = Orbit::random(planet.mass_earth / EARTH_MASSES_PER_SUN, au, 0.0, rng);
            push_planet(system, parent, orbit, moon);
        }
    }
}

/// Returns the index of the new body.
fn push_planet(system: &mut StarSystem, parent: usize, orbit: Orbit, planet: Planet) -> usize {
    system.bodies.push(SystemBody {
        parent: Some(parent),
        orbit,
        kind: BodyKind::Planet(planet),
        mass_sun: planet.mass_earth / EARTH_MASSES_PER_SUN,
        luminosity_sun: 0.0,
    });
    system.bodies.len() - 1
}
