//! Bursts of particles, which `particles.wgsl` animates and draws.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::instances::Instance;

/// What a burst's particles look like. The numbers match the constants in `particles.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParticleKind {
    /// Streaks that redden as they cool.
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
pub struct ParticleBurst {
    origin: [f32; 2],
    source_velocity: [f32; 2],
    throw_velocity: [f32; 2],
    scatter_m_s: f32,
    age_s: f32,
    lifetime_s: f32,
    radius_m: f32,
    colour: [f32; 3],
    kind: u32,
    seed: u32,
}

impl Instance for ParticleBurst {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32, 4 => Float32, 5 => Float32,
        6 => Float32, 7 => Float32x3, 8 => Uint32, 9 => Uint32,
    ];
    const VERTICES: u32 = 8 * 6;
}

impl ParticleBurst {
    /// A burst at rest at the origin, whose particles are about `radius_m` in radius and last at
    /// most `lifetime_s`.
    pub fn new(kind: ParticleKind, radius_m: f32, lifetime_s: f32, colour: Vec3) -> Self {
        Self { kind: kind as u32, radius_m, lifetime_s, colour: colour.into(), ..Self::zeroed() }
    }

    /// Starts the burst at `origin`. The whole burst drifts on with its source's velocity.
    pub fn at(self, origin: Vec2, source_velocity: Vec2) -> Self {
        Self { origin: origin.into(), source_velocity: source_velocity.into(), ..self }
    }

    /// Throws each particle at up to `velocity`, plus up to `scatter_m_s` in a random direction.
    pub fn thrown(self, velocity: Vec2, scatter_m_s: f32) -> Self {
        Self { throw_velocity: velocity.into(), scatter_m_s, ..self }
    }

    /// Sets the seed that each particle's path and lifetime follow from.
    pub fn with_seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// Multiplies the burst's brightness by `factor`.
    pub fn dimmed(self, factor: f32) -> Self {
        Self { colour: self.colour.map(|channel| channel * factor), ..self }
    }

    /// Ages the burst by `seconds`, and returns whether any particle is left.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.age_s += seconds;
        self.age_s < self.lifetime_s
    }
}
