//! The presets.

use glam::UVec2;

use crate::Gpu;

/// How much work a picture may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// For a software adapter: a coarser nebula and bloom, and at most 1600 × 900 drawn pixels.
    Low,
    /// For a real GPU.
    High,
}

impl Quality {
    /// The preset that keeps the game in real time on `gpu`.
    pub fn suited_to(gpu: &Gpu) -> Self {
        if gpu.is_software() { Self::Low } else { Self::High }
    }

    /// The name in reports.
    pub fn name(self) -> &'static str {
        self.pick("low", "high")
    }

    fn pick<T>(self, low: T, high: T) -> T {
        if self == Self::Low { low } else { high }
    }

    pub(crate) fn nebula_px(self) -> u32 {
        self.pick(512, 2048)
    }

    pub(crate) fn stars(self) -> u32 {
        self.pick(2400, 5000)
    }

    /// The powers of two by which the steps of the bloom are smaller than the scene.
    pub(crate) fn bloom_steps(self) -> std::ops::RangeInclusive<u32> {
        self.pick(2..=5, 1..=6)
    }

    /// More steps add up to more light.
    pub(crate) fn bloom_strength(self) -> f64 {
        self.pick(0.3, 0.22)
    }

    /// The size at which the scene is drawn for a target of `size`.
    pub(crate) fn drawn_size(self, size: UVec2) -> UVec2 {
        let most_px = self.pick(1600.0 * 900.0, f32::INFINITY);
        let scale = (most_px / size.as_vec2().element_product()).sqrt().min(1.0);
        (size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }
}
