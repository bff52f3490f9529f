//! The render pipeline of each pass.

mod bindings;

use hullsong_shaders as shaders;
use wgpu::{BlendState, RenderPipeline, TextureFormat};

pub(crate) use self::bindings::{Bindings, RenderTarget};
use crate::{
    CelestialSprite, ColourFilter, Glow, ParticleBurst, Quality, celestial_sprite::SpriteKind,
    instances::Instance,
};

pub(crate) const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// The format of the baked, repeating textures: the nebula and the surface noise.
pub(crate) const TILE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);

pub(crate) struct Pipelines {
    pub(crate) bake_nebula: RenderPipeline,
    pub(crate) bake_surface_noise: RenderPipeline,
    /// One pipeline for each kind in [`SpriteKind::DRAW_ORDER`].
    pub(crate) celestial_sprites: [RenderPipeline; SpriteKind::DRAW_ORDER.len()],
    pub(crate) backdrop_stars: RenderPipeline,
    pub(crate) backdrop_planet: RenderPipeline,
    pub(crate) plates: RenderPipeline,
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
            PipelineSpec { format: TILE_FORMAT, ..pass }.build(bindings)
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
        let mut constants = vec![("BLOOM_STRENGTH", quality.bloom_strength())];
        if let Some(filter) = colour_filter {
            constants.extend(filter.shader_constants());
        }
        let composite = PipelineSpec {
            vertex_entry_point: "vertex",
            format: output_format,
            constants: &constants,
            ..PipelineSpec::full_screen(shaders::COMPOSITE, "fragment", 3)
        };
        Self {
            bake_nebula: bake("nebula"),
            bake_surface_noise: bake("surface_noise"),
            celestial_sprites: SpriteKind::DRAW_ORDER.map(celestial_sprite),
            backdrop_stars: shapes(shaders::BACKDROP_STARS, Inputs::Textures(0)),
            backdrop_planet: shapes(shaders::BACKDROP_PLANET, Inputs::Textures(1)),
            plates: shapes(shaders::PLATES, Inputs::HullBuffers),
            glows: PipelineSpec::instanced::<Glow>(shaders::GLOWS).build(bindings),
            particles: PipelineSpec::instanced::<ParticleBurst>(shaders::PARTICLES).build(bindings),
            bloom_threshold: bloom("threshold", None),
            bloom_downsample: bloom("downsample", None),
            bloom_upsample: bloom("upsample", Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            composite: composite.build(bindings),
        }
    }
}

/// What a pipeline reads besides the frame's uniforms.
#[derive(Clone, Copy)]
enum Inputs {
    /// This many textures, each in a bind group with its sampler.
    Textures(usize),
    /// The storage buffers of the hull batch.
    HullBuffers,
}

/// The settings that differ from one pipeline to another.
struct PipelineSpec<'a> {
    source: &'static str,
    vertex_entry_point: &'static str,
    fragment_entry_point: &'static str,
    instance_layout: Option<wgpu::VertexBufferLayout<'static>>,
    inputs: Inputs,
    format: TextureFormat,
    blend: Option<BlendState>,
    constants: &'a [(&'a str, f64)],
}

impl PipelineSpec<'_> {
    /// Blends shapes onto the HDR target. Alpha is premultiplied, so zero alpha only adds light.
    fn shapes(source: &'static str) -> Self {
        Self {
            source,
            vertex_entry_point: "vertex",
            fragment_entry_point: "fragment",
            instance_layout: None,
            inputs: Inputs::Textures(0),
            format: HDR_FORMAT,
            blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            constants: &[],
        }
    }

    /// Draws shapes that come from a vertex buffer of `T`.
    fn instanced<T: Instance>(source: &'static str) -> Self {
        Self { instance_layout: Some(T::LAYOUT), ..Self::shapes(source) }
    }

    /// Overwrites every pixel of the target.
    fn full_screen(source: &'static str, entry_point: &'static str, textures: usize) -> Self {
        Self {
            vertex_entry_point: "full_screen",
            fragment_entry_point: entry_point,
            inputs: Inputs::Textures(textures),
            blend: None,
            ..Self::shapes(source)
        }
    }

    fn build(self, bindings: &Bindings) -> RenderPipeline {
        let device = bindings.gpu.device();
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(self.source.into()),
        });
        let mut groups = vec![Some(&bindings.uniforms_layout)];
        match self.inputs {
            Inputs::Textures(count) => groups.resize(1 + count, Some(&bindings.texture_layout)),
            Inputs::HullBuffers => groups.push(Some(&bindings.hull_layout)),
        }
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() };
        let options =
            wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex_entry_point),
                compilation_options: options.clone(),
                buffers: self.instance_layout.map(Some).as_slice(),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(self.fragment_entry_point),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format: self.format,
                    blend: self.blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Draws one triangle that covers the pass's target, and ends the pass.
pub(crate) fn draw_full_screen(mut pass: wgpu::RenderPass, pipeline: &RenderPipeline) {
    pass.set_pipeline(pipeline);
    pass.draw(0..3, 0..1);
}
