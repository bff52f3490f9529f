//! Compresses a system's real sizes and distances to playable ones. Each body gets a lane of its
//! own, as wide as all that orbits it, so that nothing passes through the field or another body.

use std::f64::consts::TAU;

use hullsong_content::Content;
use hullsong_galaxy::{BodyKind, StarClass, StarSystem};
use hullsong_orbit::{KeplerOrbit, UniformRotation};
use hullsong_pilot::{CelestialBody, GRAVITY_RANGE_RADII};
use rand::{Rng, RngExt, seq::IteratorRandom};

use crate::TICKS_PER_SECOND;

/// The field lies within this of its host's surface.
const FIELD_PS: f32 = 62.0;
/// The gap between two lanes round a star.
const LANE_GAP_PS: f32 = 9.0;
/// The gap between a planet and its first moon, which leaves room for a ship to arrive.
const FIRST_MOON_GAP_PS: f32 = 5.0;
const MOON_GAP_PS: f32 = 0.8;
const MAX_ECCENTRICITY: f32 = 0.15;
/// The period of an orbit round a star, if its semi-major axis is 100 player ships.
const YEAR_S: f64 = 1500.0;
/// The period of an orbit round a planet, if its semi-major axis is 10 player ships.
const MONTH_S: f64 = 400.0;
/// The black hole at the galaxy's centre is this many times as large as other black holes.
const SUPERMASSIVE_FACTOR: f32 = 1.3;
/// The chance that the field lies beside an ordinary star, and not beside one of its planets.
const STAR_IS_HOST_CHANCE: f64 = 0.25;

/// The size of a body's orbit, in player ships.
#[derive(Clone, Copy, Default)]
struct OrbitSize {
    semi_major_axis: f32,
    /// The axis that sets the period. For each half of a binary pair, it is their separation.
    period_axis: f32,
}

pub(super) struct PlayScale<'a> {
    system: &'a StarSystem,
    content: &'a Content,
    /// The index of the body that the field lies beside.
    pub(super) host: usize,
    /// From the system's centre to the edge of its last lane, or of its stars' pull.
    pub(super) radius_ps: f32,
    orbits: Vec<OrbitSize>,
}

impl<'a> PlayScale<'a> {
    pub(super) fn new(
        system: &'a StarSystem,
        is_home: bool,
        content: &'a Content,
        rng: &mut impl Rng,
    ) -> Self {
        let mut scale = Self {
            system,
            content,
            host: choose_host(system, is_home, rng),
            radius_ps: 0.0,
            orbits: vec![OrbitSize::default(); system.bodies().len()],
        };
        if !system.bodies().is_empty() {
            let pulls = system
                .stars()
                .map(|(star, _)| scale.globe(star, 1.0).radius_m * GRAVITY_RANGE_RADII);
            let widest_pull_ps = pulls.fold(0.0, f32::max);
            scale.radius_ps = scale.lay_out_lanes(0) + (widest_pull_ps - FIELD_PS).max(0.0);
        }
        scale
    }

    fn eccentricity(&self, index: usize) -> f32 {
        (self.system.bodies()[index].orbit.eccentricity as f32).min(MAX_ECCENTRICITY)
    }

    /// Sizes the orbits of all that goes round a body, and returns how far from it they reach.
    fn lay_out_lanes(&mut self, index: usize) -> f32 {
        let bodies = self.system.bodies();
        let mut children: Vec<_> = self.system.children(index).collect();
        let own_reach = self.globe(index, 1.0).danger_radius_m();
        let field_reach = if index == self.host { own_reach + FIELD_PS } else { 0.0 };
        let is_planet = matches!(bodies[index].kind, BodyKind::Planet(_));
        let mut reach = if is_planet { own_reach } else { own_reach.max(field_reach) };
        if let BodyKind::Pair(pair) = bodies[index].kind {
            let halves = [children.remove(0), children.remove(0)];
            let reaches = halves.map(|half| self.lay_out_lanes(half));
            let eccentricity = self.eccentricity(halves[0]);
            let separation = (reaches[0] + reaches[1] + LANE_GAP_PS) / (1.0 - eccentricity);
            for (half, half_reach) in halves.into_iter().zip(reaches) {
                let semi_major_axis = separation * (bodies[half].orbit.au / pair.au) as f32;
                self.orbits[half] = OrbitSize { semi_major_axis, period_axis: separation };
                reach = reach.max(semi_major_axis * (1.0 + eccentricity) + half_reach);
            }
        }
        for (lane, child) in children.into_iter().enumerate() {
            let child_reach = self.lay_out_lanes(child);
            let eccentricity = self.eccentricity(child);
            let gap = match (is_planet, lane) {
                (true, 0) => FIRST_MOON_GAP_PS,
                (true, _) => MOON_GAP_PS,
                (false, _) => LANE_GAP_PS,
            };
            let semi_major_axis = (reach + gap + child_reach) / (1.0 - eccentricity);
            self.orbits[child] = OrbitSize { semi_major_axis, period_axis: semi_major_axis };
            reach = semi_major_axis * (1.0 + eccentricity) + child_reach;
        }
        reach.max(field_reach)
    }

    /// A body's orbit, for a player ship that is `unit_m` long. The central body has none.
    pub(super) fn orbit(&self, index: usize, unit_m: f32) -> Option<KeplerOrbit> {
        let body = self.system.bodies()[index];
        body.parent?;
        let size = self.orbits[index];
        let period_s = if self.system.is_moon(index) {
            MONTH_S * libm::pow(f64::from(size.period_axis) / 10.0, 1.5)
        } else {
            YEAR_S * libm::pow(f64::from(size.period_axis) / 100.0, 1.5)
        };
        Some(KeplerOrbit::ellipse(
            f64::from(size.semi_major_axis) * f64::from(unit_m),
            self.eccentricity(index).into(),
            body.orbit.periapsis_rad,
            UniformRotation::new(body.orbit.phase_rad, 0, TAU / (period_s * TICKS_PER_SECOND)),
        ))
    }

    /// A body's size and gravity, for a player ship that is `unit_m` long.
    pub(super) fn globe(&self, index: usize, unit_m: f32) -> CelestialBody {
        let mut globe =
            CelestialBody { id: index, shell_gravity_factor: 1.0, ..CelestialBody::default() };
        let radius_ps = match self.system.bodies()[index].kind {
            BodyKind::Star(star) => {
                let effect = self.content.system_effects().of_star(star.class);
                globe.gravity_m_s2 = effect.gravity_m_s2;
                globe.swirl = effect.swirl;
                globe.shell_gravity_factor = effect.shell_pull;
                globe.burns = !effect.is_solid;
                let size = if star.class == StarClass::MainSequence {
                    libm::powf(star.radius_sun as f32, 0.2)
                } else if star.class == StarClass::BlackHole && star.mass_sun > 1e6 {
                    SUPERMASSIVE_FACTOR
                } else {
                    1.0
                };
                effect.radius_ps * size
            }
            BodyKind::Planet(planet) => {
                let size = libm::powf(planet.radius_earth as f32, 0.36);
                globe.gravity_m_s2 = 5.0 * size.min(1.7);
                size * if self.system.is_moon(index) { 1.5 } else { 3.1 }
            }
            BodyKind::Pair(_) | BodyKind::Belt => 0.0,
        };
        globe.radius_m = radius_ps * unit_m;
        globe
    }
}

/// The index of the body that the field lies beside. A rare star is the host so that the player sees
/// it, unless it flares, when the player needs a planet to shelter behind.
fn choose_host(system: &StarSystem, is_home: bool, rng: &mut impl Rng) -> usize {
    let first_star = system.stars().next().map(|(index, star)| (index, star.class));
    let (star, class) = first_star.unwrap_or((0, StarClass::MainSequence));
    let prefers_planet = is_home
        || class == StarClass::FlareStar
        || (class.rarity() == 0 && !rng.random_bool(STAR_IS_HOST_CHANCE));
    // At home the host has as few moons as possible, so that none sweeps past a new player.
    let moons = |planet: usize| if is_home { system.children(planet).count() } else { 0 };
    let planets = || system.planets().map(|(index, _)| index);
    let fewest_moons = planets().map(moons).min();
    let planet = planets().filter(|&planet| Some(moons(planet)) == fewest_moons).choose(rng);
    planet.filter(|_| prefers_planet).unwrap_or(star)
}
