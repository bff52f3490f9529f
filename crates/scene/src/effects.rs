//! Things that flare up and fade: particles, flashes, rings and struck parts.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use hullsong_pilot::ShipId;
use hullsong_render::{Burst, Glow, Scene};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Comfort;

/// Beyond these, a battle gets no more effects until some have faded.
const MAX_BURSTS: usize = 3000;
const MAX_FLARES: usize = 400;
const PART_FLASH_S: f32 = 0.11;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Flash,
    /// A flash drawn out sideways, as by a lens.
    Streak,
    Ring,
    /// A ring that runs inward.
    Implosion,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flare {
    pub(crate) shape: Shape,
    pub(crate) radius_m: f32,
    pub(crate) lifetime_s: f32,
    pub(crate) light: Vec3,
}

#[derive(Clone, Copy, Debug)]
struct Burning {
    flare: Flare,
    at: Vec2,
    velocity: Vec2,
    age_s: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Effects {
    bursts: Vec<Burst>,
    flares: Vec<Burning>,
    /// The brightness of each part that was just hit.
    struck: BTreeMap<(ShipId, usize), f32>,
    rng: ChaCha8Rng,
}

impl Default for Effects {
    fn default() -> Self {
        let (bursts, flares, struck) = Default::default();
        Self { bursts, flares, struck, rng: ChaCha8Rng::seed_from_u64(0) }
    }
}

impl Effects {
    /// Lets off `times` bursts like this one, each in a pattern of its own.
    pub(crate) fn emit(&mut self, burst: Burst, times: usize) {
        let room = MAX_BURSTS - self.bursts.len();
        self.bursts.extend((0..times.min(room)).map(|_| burst.seeded(self.rng.random())));
    }

    pub(crate) fn flare(&mut self, flare: Flare, at: Vec2, velocity: Vec2) {
        if self.flares.len() < MAX_FLARES {
            self.flares.push(Burning { flare, at, velocity, age_s: 0.0 });
        }
    }

    pub(crate) fn strike(&mut self, ship: ShipId, part: usize, brightness: f32) {
        self.struck.insert((ship, part), brightness);
    }

    pub(crate) fn flashes_of(&self, ship: ShipId) -> impl Iterator<Item = (usize, f32)> {
        self.struck
            .range((ship, 0)..=(ship, usize::MAX))
            .map(|(&(_, part), &brightness)| (part, brightness))
    }

    pub(crate) fn chance(&mut self, probability: f32) -> bool {
        self.rng.random::<f32>() < probability
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.rng.random_range(0..limit)
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.bursts.retain_mut(|burst| burst.age(seconds));
        self.flares.retain_mut(|burning| {
            burning.age_s += seconds;
            burning.age_s < burning.flare.lifetime_s
        });
        self.struck.retain(|_, brightness| {
            *brightness -= seconds / PART_FLASH_S;
            *brightness > 0.0
        });
    }

    pub(crate) fn draw(&self, comfort: Comfort, scene: &mut Scene) {
        scene.bursts.extend(&self.bursts);
        for &Burning { flare, at, velocity, age_s } in &self.flares {
            let (at, left) = (at + velocity * age_s, 1.0 - age_s / flare.lifetime_s);
            let (radius_m, light) = (flare.radius_m, flare.light * left * left);
            let flash = light * if comfort.flashes { 1.0 } else { 0.12 };
            scene.over.push(match flare.shape {
                Shape::Flash => Glow::halo(at, radius_m * (1.0 - 0.3 * left), flash),
                Shape::Streak => {
                    let reach = Vec2::X * radius_m * (1.3 - left);
                    Glow::streak(at - reach, at + reach, radius_m * 0.04 * left, flash)
                }
                Shape::Ring => {
                    Glow::ring(at, radius_m * (1.0 - left.powi(3)), radius_m * 0.2, light)
                }
                Shape::Implosion => Glow::ring(
                    at,
                    radius_m * left * left,
                    radius_m * 0.15,
                    flare.light * (1.0 - left),
                ),
            });
        }
    }
}
