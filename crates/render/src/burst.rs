//! A handful of particles. `particles.wgsl` flies and draws them.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::instances::Instance;

/// What a burst is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Particle {
    /// Streaks that redden.
    Spark = 0,
    /// Flickering dots.
    Ember = 1,
    /// Puffs that grow and darken what is behind them.
    Smoke = 2,
    /// Puffs that grow and shine.
    Fire = 3,
}

/// Eight particles thrown from one point at one moment.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Burst {
    origin: [f32; 2],
    drift: [f32; 2],
    thrown: [f32; 2],
    scatter_m_s: f32,
    age_s: f32,
    lifetime_s: f32,
    size_m: f32,
    light: [f32; 3],
    particle: u32,
    seed: u32,
}

impl Instance for Burst {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Uint32x2
    ];
    const VERTICES: u32 = 8 * 6;
}

impl Burst {
    /// Particles of about `size_m` in radius that last at most `lifetime_s`.
    pub fn new(particle: Particle, size_m: f32, lifetime_s: f32, light: Vec3) -> Self {
        let (particle, light) = (particle as u32, light.into());
        Self { particle, size_m, lifetime_s, light, ..Zeroable::zeroed() }
    }

    /// Starting `at` a point that drifts on at `velocity`.
    pub fn leaving(self, at: Vec2, velocity: Vec2) -> Self {
        Self { origin: at.into(), drift: velocity.into(), ..self }
    }

    /// Thrown at up to `velocity`, and at up to `scatter_m_s` more in any direction.
    pub fn thrown(self, velocity: Vec2, scatter_m_s: f32) -> Self {
        Self { thrown: velocity.into(), scatter_m_s, ..self }
    }

    /// In the pattern that `seed` picks.
    pub fn seeded(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// The same with a `share` of its light.
    pub fn dimmed(self, share: f32) -> Self {
        Self { light: self.light.map(|it| it * share), ..self }
    }

    /// Grows older by `seconds`, and says whether any particle is left.
    pub fn age(&mut self, seconds: f32) -> bool {
        self.age_s += seconds;
        self.age_s < self.lifetime_s
    }
}
