//! Short-lived effects: particles, flashes, shock rings, and the flash of a part that is hit.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use hullsong_pilot::ShipId;
use hullsong_render::{Glow, ParticleBurst, PointLight, Scene};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::ComfortOptions;

/// At these limits, a battle gets no more effects until some have faded.
const MAX_BURSTS: usize = 2000;
const MAX_FLARES: usize = 400;
/// How long a part's flash takes to fade from a brightness of 1.
const PART_FLASH_S: f32 = 0.11;

#[derive(Clone, Copy, Debug)]
pub(crate) enum FlareShape {
    Flash,
    /// A horizontal lens flare.
    Streak,
    /// A ring that spreads outward.
    Ring,
    /// A ring that closes inward.
    Implosion,
}

/// A glow that drifts and fades over its lifetime.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flare {
    pub(crate) shape: FlareShape,
    pub(crate) origin: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) radius_m: f32,
    pub(crate) colour: Vec3,
    pub(crate) lifetime_s: f32,
    pub(crate) age_s: f32,
}

impl Flare {
    /// The light that a flash throws on the hulls near it.
    fn light(&self) -> Option<PointLight> {
        let remaining = 1.0 - self.age_s / self.lifetime_s;
        matches!(self.shape, FlareShape::Flash).then(|| PointLight {
            centre: self.origin + self.velocity * self.age_s,
            radius_m: 4.0 + 2.0 * self.radius_m,
            colour: self.colour * 0.7 * remaining,
        })
    }

    fn glow(&self, comfort: ComfortOptions) -> Glow {
        let centre = self.origin + self.velocity * self.age_s;
        let remaining = 1.0 - self.age_s / self.lifetime_s;
        let radius_m = self.radius_m;
        let faded = self.colour * remaining * remaining;
        let flash = faded * if comfort.flashes { 1.0 } else { 0.12 };
        match self.shape {
            FlareShape::Flash => Glow::halo(centre, radius_m * (1.0 - 0.3 * remaining), flash),
            FlareShape::Streak => {
                let arm = Vec2::X * radius_m * (1.3 - remaining);
                Glow::streak(centre - arm, centre + arm, radius_m * 0.04 * remaining, flash)
            }
            FlareShape::Ring => {
                Glow::ring(centre, radius_m * (1.0 - remaining.powi(3)), radius_m * 0.2, faded)
            }
            FlareShape::Implosion => {
                let colour = self.colour * (1.0 - remaining);
                Glow::ring(centre, radius_m * remaining * remaining, radius_m * 0.15, colour)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Effects {
    bursts: Vec<ParticleBurst>,
    flares: Vec<Flare>,
    /// The brightness of each flashing part, by its ship and its index.
    part_flashes: BTreeMap<(ShipId, usize), f32>,
    rng: ChaCha8Rng,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            bursts: Vec::new(),
            flares: Vec::new(),
            part_flashes: BTreeMap::new(),
            rng: ChaCha8Rng::seed_from_u64(0),
        }
    }
}

impl Effects {
    /// Adds `count` copies of `burst`, each with a seed of its own.
    pub(crate) fn add_bursts(&mut self, burst: ParticleBurst, count: usize) {
        let count = count.min(MAX_BURSTS - self.bursts.len());
        self.bursts.extend((0..count).map(|_| burst.with_seed(self.rng.random())));
    }

    pub(crate) fn add_flare(&mut self, flare: Flare) {
        if self.flares.len() < MAX_FLARES {
            self.flares.push(flare);
        }
    }

    pub(crate) fn flash_part(&mut self, ship: ShipId, part: usize, brightness: f32) {
        self.part_flashes.insert((ship, part), brightness);
    }

    /// The index and the brightness of each of a ship's flashing parts.
    pub(crate) fn part_flashes(&self, ship: ShipId) -> impl Iterator<Item = (usize, f32)> {
        self.part_flashes
            .range((ship, 0)..=(ship, usize::MAX))
            .map(|(&(_, part), &brightness)| (part, brightness))
    }

    pub(crate) fn random_bool(&mut self, probability: f32) -> bool {
        self.rng.random::<f32>() < probability
    }

    pub(crate) fn random_index(&mut self, len: usize) -> usize {
        self.rng.random_range(0..len)
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.bursts.retain_mut(|burst| burst.advance(seconds));
        self.flares.retain_mut(|flare| {
            flare.age_s += seconds;
            flare.age_s < flare.lifetime_s
        });
        self.part_flashes.retain(|_, brightness| {
            *brightness -= seconds / PART_FLASH_S;
            *brightness > 0.0
        });
    }

    pub(crate) fn draw(&self, comfort: ComfortOptions, scene: &mut Scene) {
        scene.particles.extend(&self.bursts);
        scene
            .lights
            .extend(self.flares.iter().filter(|_| comfort.flashes).filter_map(Flare::light));
        scene.glows_in_front.extend(self.flares.iter().map(|flare| flare.glow(comfort)));
    }
}
