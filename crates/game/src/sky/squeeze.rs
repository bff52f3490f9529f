//! From real figures to played ones. Each member gets a lane of its own, as wide as all that goes
//! round it, so that nothing ever passes through the field or through anything else.

use std::f64::consts::TAU;

use hullsong_content::Content;
use hullsong_galaxy::{Nature, StarClass, StarSystem};
use hullsong_orbit::{Kepler, Turning};
use hullsong_pilot::{Globe, PULL_REACH};
use rand::{Rng, RngExt, seq::IteratorRandom};

use super::TICKS_A_SECOND;

// Lengths are in player ships.
/// The field lies within this of its host's surface.
const FIELD: f32 = 62.0;
/// Between two lanes, and round a belt.
const GAP: f32 = 9.0;
/// From a planet to its first moon, which leaves room to arrive between them, and on to the next.
const MOON_GAPS: [f32; 2] = [5.0, 0.8];
const MOST_ECCENTRICITY: f32 = 0.15;
/// An orbit of 100 takes this long round a star, and one of 10 this long round a planet.
const YEAR_S: f64 = 1500.0;
const MONTH_S: f64 = 400.0;
/// The black hole at the centre is this many times as large as others.
const WELL: f32 = 1.3;
/// How often the field lies beside an ordinary star that has planets.
const BESIDE_THE_STAR: f64 = 0.25;

pub(super) struct Squeeze<'a> {
    system: &'a StarSystem,
    content: &'a Content,
    pub(super) host: usize,
    /// From its middle to the edge of its last lane, or of its stars' pull.
    pub(super) reach: f32,
    /// Of each member: its semi-major axis, and the one that sets its period.
    axes: Vec<[f32; 2]>,
}

impl<'a> Squeeze<'a> {
    pub(super) fn of(
        system: &'a StarSystem,
        is_home: bool,
        content: &'a Content,
        rng: &mut impl Rng,
    ) -> Self {
        let (star, class) =
            system.stars().next().map_or((0, StarClass::MainSequence), |it| (it.0, it.1.class));
        let is_beside_a_planet = is_home
            || class == StarClass::FlareStar
            || (class.rarity() == 0 && !rng.random_bool(BESIDE_THE_STAR));
        // At home, no moon should sweep through a player's first steps.
        let moons = |planet: usize| if is_home { system.children(planet).count() } else { 0 };
        let fewest = system.planets().map(|it| moons(it.0)).min();
        let planet = system.planets().filter(|it| Some(moons(it.0)) == fewest).choose(rng);
        let host = planet.filter(|_| is_beside_a_planet).map_or(star, |it| it.0);
        let mut squeeze = Self {
            system,
            content,
            host,
            reach: 0.0,
            axes: vec![[0.0; 2]; system.members().len()],
        };
        if !system.members().is_empty() {
            let pull = system
                .stars()
                .map(|it| squeeze.globe(it.0, 1.0).radius_m * PULL_REACH)
                .fold(0.0, f32::max);
            squeeze.reach = squeeze.lay_lanes(0) + (pull - FIELD).max(0.0);
        }
        squeeze
    }

    fn eccentricity(&self, index: usize) -> f32 {
        (self.system.members()[index].orbit.eccentricity as f32).min(MOST_ECCENTRICITY)
    }

    /// Places all that goes round a member, and returns how far from its centre that reaches.
    fn lay_lanes(&mut self, index: usize) -> f32 {
        let (members, mut children) =
            (self.system.members(), self.system.children(index).collect::<Vec<_>>());
        let own = self.globe(index, 1.0).danger_m();
        let field = if index == self.host { own + FIELD } else { 0.0 };
        let is_planet = matches!(members[index].nature, Nature::Planet(_));
        let mut reach = if is_planet { own } else { own.max(field) };
        if let Nature::Pair(both) = members[index].nature {
            let halves: Vec<_> = children.drain(..2).map(|it| (it, self.lay_lanes(it))).collect();
            let eccentricity = self.eccentricity(halves[0].0);
            let apart = (halves[0].1 + halves[1].1 + GAP) / (1.0 - eccentricity);
            for (half, its_reach) in halves {
                self.axes[half] = [apart * (members[half].orbit.au / both.au) as f32, apart];
                reach = reach.max(self.axes[half][0] * (1.0 + eccentricity) + its_reach);
            }
        }
        for (place, child) in children.into_iter().enumerate() {
            let (its_reach, eccentricity) = (self.lay_lanes(child), self.eccentricity(child));
            let gap = if is_planet { MOON_GAPS[place.min(1)] } else { GAP };
            self.axes[child] = [(reach + gap + its_reach) / (1.0 - eccentricity); 2];
            reach = self.axes[child][0] * (1.0 + eccentricity) + its_reach;
        }
        reach.max(field)
    }

    pub(super) fn orbit(&self, index: usize, unit_m: f32) -> Option<Kepler> {
        let (member, [axis, timing]) =
            (self.system.members()[index], self.axes[index].map(f64::from));
        let period_s = if self.system.is_moon(index) {
            MONTH_S * libm::pow(timing / 10.0, 1.5)
        } else {
            YEAR_S * libm::pow(timing / 100.0, 1.5)
        };
        let turning = Turning::new(member.orbit.phase_rad, 0, TAU / (period_s * TICKS_A_SECOND));
        member.parent.map(|_| {
            Kepler::ellipse(
                axis * f64::from(unit_m),
                self.eccentricity(index).into(),
                member.orbit.periapsis_rad,
                turning,
            )
        })
    }

    /// A member's size and pull, for a player ship of this length.
    pub(super) fn globe(&self, index: usize, unit_m: f32) -> Globe {
        let mut globe = Globe::default();
        (globe.id, globe.shell_pull) = (index, 1.0);
        let radius = match self.system.members()[index].nature {
            Nature::Star(star) => {
                let it = self.content.skies().of_star(star.class);
                (globe.gravity_m_s2, globe.swirl, globe.shell_pull, globe.burns) =
                    (it.gravity_m_s2, it.swirl, it.shell_pull, !it.is_solid);
                it.radius_ps
                    * match star.class {
                        StarClass::MainSequence => libm::powf(star.radius_sun as f32, 0.2),
                        StarClass::BlackHole if star.mass_sun > 1e6 => WELL,
                        _ => 1.0,
                    }
            }
            Nature::Planet(planet) => {
                let size = libm::powf(planet.radius_earth as f32, 0.36);
                globe.gravity_m_s2 = 5.0 * size.min(1.7);
                size * if self.system.is_moon(index) { 1.5 } else { 3.1 }
            }
            _ => 0.0,
        };
        globe.radius_m = radius * unit_m;
        globe
    }
}
