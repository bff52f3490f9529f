//! The render pipeline of each pass.

mod bindings;
mod spec;

use hullsong_shaders as shaders;
use wgpu::{BlendState, RenderPipeline, TextureFormat};

use self::spec::Inputs;
pub(crate) use self::{
    bindings::{Bindings, RenderTarget, create_bind_group},
    spec::PipelineSpec,
};
use crate::{
    CelestialSprite, ColourFilter, Glow, ParticleBurst, Quality, celestial_sprite::SpriteKind,
    hull_batch::Sprite,
};

pub(crate) const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// The format of the baked, repeating textures: the nebula and the surface noise.
pub(crate) const TILE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const PORTRAIT_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);

pub(crate) struct Pipelines {
    pub(crate) bake_nebula: RenderPipeline,
    pub(crate) bake_surface_noise: RenderPipeline,
    /// One pipeline for each kind in [`SpriteKind::DRAW_ORDER`].
    pub(crate) celestial_sprites: [RenderPipeline; SpriteKind::DRAW_ORDER.len()],
    pub(crate) backdrop_stars: RenderPipeline,
    pub(crate) backdrop_planet: RenderPipeline,
    pub(crate) hulls: RenderPipeline,
    pub(crate) portraits: RenderPipeline,
    pub(crate) glows: RenderPipeline,
    pub(crate) particles: RenderPipeline,
    pub(crate) bloom_threshold: RenderPipeline,
    pub(crate) bloom_downsample: RenderPipeline,
    pub(crate) bloom_upsample: RenderPipeline,
    pub(crate) composite: RenderPipeline,
}

impl Pipelines {
    pub(crate) fn new(
        bindings: &Bindings,
        output_format: TextureFormat,
        quality: Quality,
        colour_filter: Option<ColourFilter>,
    ) -> Self {
        let bake = |entry_point| {
            let pass = PipelineSpec::full_screen(shaders::BAKE, entry_point, 0);
            PipelineSpec { formats: &[TILE_FORMAT], ..pass }.build(bindings)
        };
        let bloom = |entry_point, blend| {
            let pass = PipelineSpec::full_screen(shaders::BLOOM, entry_point, 1);
            PipelineSpec { blend, ..pass }.build(bindings)
        };
        let celestial_sprite = |kind: SpriteKind| {
            PipelineSpec {
                fragment_entry_point: kind.fragment_entry_point(),
                inputs: Inputs::Textures(1),
                ..PipelineSpec::instanced::<CelestialSprite>(shaders::CELESTIAL_SPRITES)
            }
            .build(bindings)
        };
        let shapes = |source, inputs| {
            PipelineSpec { inputs, ..PipelineSpec::shapes(source) }.build(bindings)
        };
        let with_filter = |constant| {
            let filter = colour_filter.into_iter().flat_map(ColourFilter::shader_constants);
            Vec::from_iter(filter.chain([constant]))
        };
        let hull_constants = with_filter(("SHADOW_STEPS", quality.shadow_steps()));
        let hulls = PipelineSpec {
            inputs: Inputs::Hulls,
            constants: &hull_constants,
            ..PipelineSpec::instanced::<Sprite>(shaders::HULLS)
        };
        let portraits = PipelineSpec {
            fragment_entry_point: "portrait",
            formats: &[PORTRAIT_FORMAT],
            ..hulls.clone()
        };
        let constants = with_filter(("BLOOM_STRENGTH", quality.bloom_strength()));
        let composite = PipelineSpec {
            vertex_entry_point: "vertex",
            formats: &[output_format],
            constants: &constants,
            ..PipelineSpec::full_screen(shaders::COMPOSITE, "fragment", 3)
        };
        Self {
            bake_nebula: bake("nebula"),
            bake_surface_noise: bake("surface_noise"),
            celestial_sprites: SpriteKind::DRAW_ORDER.map(celestial_sprite),
            backdrop_stars: shapes(shaders::BACKDROP_STARS, Inputs::Textures(0)),
            backdrop_planet: shapes(shaders::BACKDROP_PLANET, Inputs::Textures(1)),
            hulls: hulls.build(bindings),
            portraits: portraits.build(bindings),
            glows: PipelineSpec::instanced::<Glow>(shaders::GLOWS).build(bindings),
            particles: PipelineSpec::instanced::<ParticleBurst>(shaders::PARTICLES).build(bindings),
            bloom_threshold: bloom("threshold", None),
            bloom_downsample: bloom("downsample", None),
            bloom_upsample: bloom("upsample", Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            composite: composite.build(bindings),
        }
    }
}

/// Begins a pass that draws on all of the `targets` at once.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    targets: &[wgpu::TextureView],
    load: wgpu::LoadOp<wgpu::Color>,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attach = |view| {
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
    };
    let color_attachments = &Vec::from_iter(targets.iter().map(attach));
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        timestamp_writes,
        color_attachments,
        ..Default::default()
    })
}

/// Draws one triangle that covers the pass's target, and ends the pass.
pub(crate) fn draw_full_screen(mut pass: wgpu::RenderPass, pipeline: &RenderPipeline) {
    pass.set_pipeline(pipeline);
    pass.draw(0..3, 0..1);
}
