//! Chains the flares and the particles of one effect.

use glam::{Vec2, Vec3};
use hullsong_render::{
    ParticleBurst,
    ParticleKind::{Fire, Smoke, Spark},
};

use crate::effects::{
    Effects, Flare,
    FlareShape::{self, Flash},
};

pub(crate) const FIRE_ORANGE: Vec3 = Vec3::new(1.0, 0.42, 0.1);
pub(crate) const SOOT: Vec3 = Vec3::new(0.035, 0.03, 0.035);

/// Starts effects from one moving point.
pub(crate) struct Emitter<'a> {
    effects: &'a mut Effects,
    origin: Vec2,
    velocity: Vec2,
}

impl<'a> Emitter<'a> {
    pub(crate) fn new(effects: &'a mut Effects, origin: Vec2, velocity: Vec2) -> Self {
        Self { effects, origin, velocity }
    }

    pub(crate) fn flare(
        self,
        shape: FlareShape,
        radius_m: f32,
        lifetime_s: f32,
        colour: Vec3,
    ) -> Self {
        let Self { origin, velocity, .. } = self;
        let flare = Flare { shape, origin, velocity, radius_m, colour, lifetime_s, age_s: 0.0 };
        self.effects.add_flare(flare);
        self
    }

    /// Throws `count` bursts along `velocity`.
    pub(crate) fn throw(
        self,
        count: usize,
        burst: ParticleBurst,
        velocity: Vec2,
        scatter_m_s: f32,
    ) -> Self {
        let burst = burst.at(self.origin, self.velocity).thrown(velocity, scatter_m_s);
        self.effects.add_bursts(burst, count);
        self
    }

    /// Throws `count` bursts in every direction.
    pub(crate) fn scatter(self, count: usize, burst: ParticleBurst, scatter_m_s: f32) -> Self {
        self.throw(count, burst, Vec2::ZERO, scatter_m_s)
    }

    pub(crate) fn fireball(self, radius_m: f32) -> Self {
        let smoke = ParticleBurst::new(Smoke, radius_m * 0.9, 1.8, SOOT);
        let fire = ParticleBurst::new(Fire, radius_m * 0.6, 0.65, FIRE_ORANGE * 1.5);
        self.flare(Flash, radius_m * 2.4, 0.2, (FIRE_ORANGE + 0.2) * 2.4)
            .scatter(1, smoke, radius_m * 2.6)
            .scatter(2, fire, radius_m * 5.0)
            .scatter(2, sparks(0.15, 0.6), radius_m * 17.0)
    }
}

pub(crate) fn sparks(radius_m: f32, lifetime_s: f32) -> ParticleBurst {
    ParticleBurst::new(Spark, radius_m, lifetime_s, Vec3::new(5.0, 3.0, 1.2))
}
