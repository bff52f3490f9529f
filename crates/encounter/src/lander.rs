//! A lander on the ground, tick by tick. Everything that can hurt it shows itself first.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_ship::TICK_S;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::{Feature, FeatureKind, Surface};

const SPEED_M_S: f32 = 21.0;
const GRIP_PER_S: f32 = 4.5;
const REACH_M: f32 = 3.2;
const STUNS_M: f32 = 15.0;
const STUN_S: f32 = 3.5;
const RELOAD_S: f32 = 0.55;
/// A mine shows within this, and twice as far for each level of sensors.
const MINES_SHOW_M: f32 = 9.0;
/// The ship's shot lands this far ahead, and can be asked for this often.
const STRIKE: (f32, f32) = (18.0, 4.0);
/// At the first level of each kind of weather, there is this long between two.
const LULLS_S: [f32; 3] = [5.5, 3.6, 6.5];

/// What the player's hands are doing.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Driving {
    /// At most 1 long.
    pub way: Vec2,
    /// The stunner, and the ship's guns.
    pub triggers: [bool; 2],
}

/// A patch of ground that is about to be dangerous, or is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Peril {
    /// What it is.
    pub kind: PerilKind,
    /// Its middle.
    pub at: Vec2,
    /// Below zero, it is still a warning.
    pub age_s: f32,
    velocity: Vec2,
}

/// What can befall a patch of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PerilKind {
    Quake,
    Lightning,
    Fire,
    Mine,
    Strike,
}

impl PerilKind {
    /// The seconds of its warning and of its harm, its radius, and the share of a lander that it
    /// takes in a second.
    fn figures(self) -> (f32, f32, f32, f32) {
        [
            (1.5, 1.2, 13.0, 0.22),
            (1.0, 0.2, 5.0, 1.3),
            (0.8, 7.0, 4.5, 0.3),
            (0.35, 0.25, 6.5, 1.5),
            (1.3, 0.3, 7.0, 1.5),
        ][self as usize]
    }

    /// How far it reaches.
    pub fn radius_m(self) -> f32 {
        self.figures().2
    }
}

impl Peril {
    /// From −1 as its warning begins, through 0 as it strikes, to 1 as it ends.
    pub fn progress(&self) -> f32 {
        let (warns_s, lasts_s, ..) = self.kind.figures();
        self.age_s / if self.age_s < 0.0 { warns_s } else { lasts_s }
    }
}

/// Something to hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Happening {
    Gathered(FeatureKind),
    Struck(PerilKind),
    Zapped,
    Hurt,
}

/// A lander, and the world round it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lander {
    /// The world, less what has been taken from it.
    pub surface: Surface,
    /// Where it is.
    pub at: Vec2,
    /// In m/s.
    pub velocity: Vec2,
    /// The unit vector along its nose.
    pub heading: Vec2,
    /// From 1 down to 0, at which it is lost.
    pub hull: f32,
    /// What it has gathered.
    pub haul: Vec<Feature>,
    /// The dangers that are out.
    pub perils: Vec<Peril>,
    /// Where its stunner last struck, and how long ago.
    pub zap: (Vec2, f32),
    /// How long ago it was hurt.
    pub unhurt_s: f32,
    /// From 0 to 2.
    pub sensors: u8,
    strike_in_s: f32,
    weather_in_s: [f32; 3],
    rng: ChaCha8Rng,
}

impl Lander {
    /// One that has just come down.
    pub fn new(surface: Surface, sensors: u8, seed: u64) -> Self {
        let (at, velocity, haul, perils) = Default::default();
        let (rng, zap, weather_in_s) =
            (ChaCha8Rng::seed_from_u64(seed), (at, RELOAD_S), [3.0, 2.0, 1.0]);
        Self {
            surface,
            at,
            velocity,
            heading: Vec2::Y,
            hull: 1.0,
            haul,
            perils,
            zap,
            unhurt_s: 9.0,
            sensors,
            strike_in_s: 0.0,
            weather_in_s,
            rng,
        }
    }

    /// What its sensors show.
    pub fn in_sight(&self) -> impl Iterator<Item = &Feature> {
        self.surface.features.iter().filter(|it| {
            let is_hidden = it.kind == FeatureKind::Mine
                && it.at.distance(self.at) > MINES_SHOW_M * f32::from(1u8 << self.sensors.min(2));
            it.kind.depth() <= self.sensors && !is_hidden
        })
    }

    /// Where the ship's shot would land, unless its guns are busy.
    pub fn sights(&self) -> Option<Vec2> {
        (self.strike_in_s <= 0.0).then_some(self.at + self.heading * STRIKE.0)
    }

    /// Advances by one tick.
    pub fn step(&mut self, driving: Driving) -> Vec<Happening> {
        let mut happenings = Vec::new();
        self.drive(driving.way.clamp_length_max(1.0));
        self.shoot(driving.triggers, &mut happenings);
        self.brew_weather();
        let harm = self.run_perils(&mut happenings) + self.move_creatures();
        self.gather(&mut happenings);
        self.unhurt_s += TICK_S;
        if harm > 0.0 {
            self.hull = (self.hull - harm * TICK_S).max(0.0);
            happenings.extend(
                Some(Happening::Hurt)
                    .filter(|_| self.unhurt_s > 0.25)
                    .inspect(|_| self.unhurt_s = 0.0),
            );
        }
        happenings
    }

    fn drive(&mut self, way: Vec2) {
        let speed_m_s = SPEED_M_S * if self.surface.is_wet(self.at) { 0.5 } else { 1.0 };
        self.velocity = self.velocity.lerp(way * speed_m_s, GRIP_PER_S * TICK_S);
        self.at = (self.at + self.velocity * TICK_S).clamp_length_max(Surface::RADIUS_M);
        self.heading =
            (self.heading + way * 0.25 + self.velocity * 0.002).normalize_or(self.heading);
    }

    fn shoot(&mut self, [stuns, strikes]: [bool; 2], happenings: &mut Vec<Happening>) {
        (self.zap.1, self.strike_in_s) = (self.zap.1 + TICK_S, self.strike_in_s - TICK_S);
        if stuns && self.zap.1 >= RELOAD_S {
            let is_alive = |it: &&mut Feature| {
                matches!(it.kind, FeatureKind::Critter | FeatureKind::Beast) && it.stunned_s <= 0.0
            };
            let near = self
                .surface
                .features
                .iter_mut()
                .filter(is_alive)
                .filter(|it| it.at.distance(self.at) < STUNS_M);
            let struck = near.min_by_key(|it| it.at.distance(self.at).to_bits()).map(|it| {
                it.stunned_s = STUN_S;
                it.at
            });
            self.zap = (struck.unwrap_or(self.at + self.heading * STUNS_M / 2.0), 0.0);
            happenings.push(Happening::Zapped);
        }
        if let Some(at) = self.sights().filter(|_| strikes) {
            self.strike_in_s = STRIKE.1;
            self.warn(PerilKind::Strike, at, Vec2::ZERO);
        }
    }

    fn warn(&mut self, kind: PerilKind, at: Vec2, velocity: Vec2) {
        let at = at.clamp_length_max(Surface::RADIUS_M);
        self.perils.push(Peril { kind, at, age_s: -kind.figures().0, velocity });
    }

    /// Weather falls round where the lander is bound, so that it must be steered through.
    fn brew_weather(&mut self) {
        for (index, kind) in
            [PerilKind::Quake, PerilKind::Lightning, PerilKind::Fire].into_iter().enumerate()
        {
            self.weather_in_s[index] -= TICK_S * f32::from(self.surface.weather[index]);
            if self.weather_in_s[index] <= 0.0 {
                self.weather_in_s[index] = LULLS_S[index] * self.rng.random_range(0.6..1.4);
                let (way, range_m) = (
                    Vec2::from_angle(self.rng.random_range(0.0..TAU)),
                    self.rng.random_range(0.0..17.0),
                );
                let bound_for = self.at + self.velocity * kind.figures().0;
                match kind {
                    PerilKind::Fire => self.warn(kind, bound_for + way * 26.0, -way * 8.0),
                    _ => self.warn(kind, bound_for + way * range_m, Vec2::ZERO),
                }
            }
        }
    }

    /// Returns the harm to the lander, as a share of it in a second.
    fn run_perils(&mut self, happenings: &mut Vec<Happening>) -> f32 {
        let mut harm = 0.0;
        self.perils.retain_mut(|peril| {
            let ((_, lasts_s, radius_m, harm_per_s), was_a_warning) =
                (peril.kind.figures(), peril.age_s < 0.0);
            peril.age_s += TICK_S;
            if peril.age_s < 0.0 {
                return true;
            }
            peril.at = (peril.at + peril.velocity * TICK_S).clamp_length_max(Surface::RADIUS_M);
            happenings.extend(was_a_warning.then_some(Happening::Struck(peril.kind)));
            harm += harm_per_s * f32::from(peril.at.distance(self.at) < radius_m);
            if was_a_warning && peril.kind == PerilKind::Strike {
                let is_hit = |it: &Feature| it.at.distance(peril.at) < radius_m + REACH_M;
                self.surface.features.retain(|it| it.kind != FeatureKind::Mine || !is_hit(it));
                let vaults = self
                    .surface
                    .features
                    .iter_mut()
                    .filter(|it| it.kind == FeatureKind::Vault && is_hit(it));
                vaults.for_each(|it| it.kind = FeatureKind::Relic);
            }
            peril.age_s < lasts_s
                && !(peril.kind == PerilKind::Fire && self.surface.is_wet(peril.at))
        });
        harm
    }

    /// The same.
    fn move_creatures(&mut self) -> f32 {
        let mut harm = 0.0;
        for it in &mut self.surface.features {
            it.stunned_s = (it.stunned_s - TICK_S).max(0.0);
            let (toward, range_m) = (self.at - it.at).normalize_and_length();
            let velocity = match it.kind {
                _ if it.stunned_s > 0.0 => continue,
                FeatureKind::Critter if range_m < 19.0 => (toward.perp() * 0.5 - toward) * 14.0,
                FeatureKind::Beast if range_m < 32.0 => toward * 15.0 * f32::from(range_m > 2.0),
                FeatureKind::Critter | FeatureKind::Beast => {
                    Vec2::from_angle(f32::from(it.number) + 0.08 * it.at.element_sum()) * 2.5
                }
                _ => continue,
            };
            it.at = (it.at + velocity * TICK_S).clamp_length_max(Surface::RADIUS_M - REACH_M);
            harm += 0.3 * f32::from(it.kind == FeatureKind::Beast && range_m < REACH_M);
        }
        harm
    }

    fn gather(&mut self, happenings: &mut Vec<Happening>) {
        let is_taken = |it: &mut Feature| {
            let is_loose = match it.kind {
                FeatureKind::Critter => it.stunned_s > 0.0,
                FeatureKind::Beast | FeatureKind::Vault => false,
                kind => kind.depth() <= self.sensors,
            };
            is_loose && it.at.distance(self.at) < REACH_M
        };
        for it in self.surface.features.extract_if(.., is_taken).collect::<Vec<_>>() {
            if it.kind == FeatureKind::Mine {
                self.warn(PerilKind::Mine, it.at, Vec2::ZERO);
            } else {
                self.haul.push(it);
                happenings.push(Happening::Gathered(it.kind));
            }
        }
    }
}
