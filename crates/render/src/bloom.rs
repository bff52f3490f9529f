//! The HDR target that shapes are drawn on, and the pyramid that blurs its bright parts.

use glam::UVec2;

use crate::{
    Quality,
    pipelines::{Bindings, CLEAR, HDR_FORMAT, Pipelines, RenderTarget, draw_full_screen},
};

pub(crate) struct BloomPyramid {
    pub(crate) size: UVec2,
    /// The full-size HDR target at the base of the pyramid.
    pub(crate) scene: RenderTarget,
    /// The blur levels, from the largest to the smallest.
    levels: Vec<RenderTarget>,
}

impl BloomPyramid {
    pub(crate) fn new(bindings: &Bindings, size: UVec2, quality: Quality) -> Self {
        let level = |halvings: u32| {
            bindings.render_target(size >> halvings, HDR_FORMAT, wgpu::AddressMode::ClampToEdge)
        };
        Self { size, scene: level(0), levels: quality.bloom_levels().map(level).collect() }
    }

    pub(crate) fn pass_count(&self) -> u32 {
        2 * self.levels.len() as u32 - 1
    }

    /// Blurs the scene's bright parts, and returns the target that holds the result.
    pub(crate) fn blur(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        bindings: &Bindings,
        pipelines: &Pipelines,
    ) -> &RenderTarget {
        let mut filter = |source, target: &RenderTarget, load, pipeline| {
            let pass = bindings.begin_pass(encoder, &target.view, load, &[source], None);
            draw_full_screen(pass, pipeline);
        };
        let largest = &self.levels[0];
        filter(&self.scene, largest, CLEAR, &pipelines.bloom_threshold);
        for [larger, smaller] in self.levels.array_windows() {
            filter(larger, smaller, CLEAR, &pipelines.bloom_downsample);
        }
        for [larger, smaller] in self.levels.array_windows().rev() {
            filter(smaller, larger, wgpu::LoadOp::Load, &pipelines.bloom_upsample);
        }
        largest
    }
}
