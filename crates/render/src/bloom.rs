//! The HDR scene and the pyramid that blurs its bright parts.

use glam::UVec2;

use crate::{
    Quality,
    pipelines::{Bindings, CLEAR, HDR, Layer, Pipelines, fill},
};

pub(crate) struct Pyramid {
    pub(crate) size: UVec2,
    pub(crate) scene: Layer,
    /// From the largest to the smallest.
    steps: Vec<Layer>,
}

impl Pyramid {
    pub(crate) fn new(bindings: &Bindings, size: UVec2, quality: Quality) -> Self {
        let layer = |step: u32| bindings.layer(size >> step, HDR, wgpu::AddressMode::ClampToEdge);
        Self { size, scene: layer(0), steps: quality.bloom_steps().map(layer).collect() }
    }

    pub(crate) fn passes(&self) -> u32 {
        2 * self.steps.len() as u32 - 1
    }

    /// Blurs the scene, and returns the layer that holds the result.
    pub(crate) fn bloom(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        bindings: &Bindings,
        pipelines: &Pipelines,
    ) -> &Layer {
        let largest = &self.steps[0];
        fill(bindings.pass(encoder, &largest.view, CLEAR, &[&self.scene]), &pipelines.gather);
        for [larger, smaller] in self.steps.array_windows() {
            fill(bindings.pass(encoder, &smaller.view, CLEAR, &[larger]), &pipelines.shrink);
        }
        for [larger, smaller] in self.steps.array_windows().rev() {
            fill(
                bindings.pass(encoder, &larger.view, wgpu::LoadOp::Load, &[smaller]),
                &pipelines.spread,
            );
        }
        largest
    }
}
