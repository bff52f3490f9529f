//! The quality presets.

use glam::UVec2;

use crate::Gpu;

/// How much GPU work a frame may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// The preset's name in reports and logs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }

    /// The side of the baked nebula and surface noise textures.
    pub(crate) fn tile_side_px(self) -> u32 {
        match self {
            Self::Low => 512,
            Self::Medium | Self::High => 2048,
        }
    }

    /// The side of the two textures that hold every baked hull. With their mip levels they take 45 MB
    /// at 2048, and 179 MB at 4096.
    pub(crate) fn atlas_side_px(self) -> u32 {
        match self {
            Self::Low => 2048,
            Self::Medium | Self::High => 4096,
        }
    }

    /// The number of steps toward the star in which a point of a hull looks for a shadow.
    pub(crate) fn shadow_steps(self) -> f64 {
        match self {
            Self::Low => 1.0,
            Self::Medium | Self::High => 4.0,
        }
    }

    /// The number of stars and dust specks in the backdrop.
    pub(crate) fn star_count(self) -> u32 {
        match self {
            Self::Low => 2400,
            Self::Medium | Self::High => 5000,
        }
    }

    /// How many times each level of the bloom pyramid is halved from the scene's size.
    pub(crate) fn bloom_levels(self) -> std::ops::RangeInclusive<u32> {
        match self {
            Self::Low => 2..=5,
            Self::Medium | Self::High => 1..=6,
        }
    }

    /// The weight of the bloom. More levels add up to more light, so they get a lower weight.
    pub(crate) fn bloom_strength(self) -> f64 {
        match self {
            Self::Low => 0.3,
            Self::Medium | Self::High => 0.22,
        }
    }

    /// The size at which the scene is drawn before it is scaled up to `target_size`.
    pub(crate) fn render_size(self, target_size: UVec2) -> UVec2 {
        let max_px = match self {
            Self::Low => 1600.0 * 900.0,
            Self::Medium => 1920.0 * 1200.0,
            Self::High => f32::INFINITY,
        };
        let scale = (max_px / target_size.as_vec2().element_product()).sqrt().min(1.0);
        (target_size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn medium_draws_a_laptops_screen_whole_and_4k_with_under_a_third_of_its_pixels() {
        let laptop = UVec2::new(1920, 1200);
        let uhd = UVec2::new(3840, 2160);
        assert_eq!(Quality::Medium.render_size(laptop), laptop);
        assert_eq!(Quality::Medium.render_size(uhd), UVec2::new(2024, 1138));
        assert_eq!(Quality::High.render_size(uhd), uhd);
    }
}
