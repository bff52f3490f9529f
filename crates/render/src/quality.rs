//! The presets.

use glam::UVec2;

use crate::Gpu;

/// How much work a picture may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// For a software adapter: a coarser nebula and bloom, and at most 1600 × 900 drawn pixels.
    Low,
    /// For an integrated GPU: as `High`, but with at most 1920 × 1200 drawn pixels.
    Medium,
    /// For a graphics card.
    High,
}

impl Quality {
    /// The preset that keeps the game in real time on `gpu`.
    pub fn suited_to(gpu: &Gpu) -> Self {
        use wgpu::DeviceType::*;
        match gpu.adapter().get_info().device_type {
            Cpu => Self::Low,
            IntegratedGpu | VirtualGpu => Self::Medium,
            DiscreteGpu | Other => Self::High,
        }
    }

    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }

    fn pick<T>(self, coarse: T, fine: T) -> T {
        match self {
            Self::Low => coarse,
            Self::Medium | Self::High => fine,
        }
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
        let most_px = match self {
            Self::Low => 1600.0 * 900.0,
            Self::Medium => 1920.0 * 1200.0,
            Self::High => f32::INFINITY,
        };
        let scale = (most_px / size.as_vec2().element_product()).sqrt().min(1.0);
        (size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn medium_draws_a_laptops_screen_whole_and_4k_with_under_a_third_of_its_pixels() {
        let laptop = UVec2::new(1920, 1200);
        let uhd = UVec2::new(3840, 2160);
        assert_eq!(Quality::Medium.drawn_size(laptop), laptop);
        assert_eq!(Quality::Medium.drawn_size(uhd), UVec2::new(2024, 1138));
        assert_eq!(Quality::High.drawn_size(uhd), uhd);
    }
}
