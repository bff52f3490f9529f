//! Every pipeline.

mod bindings;

use hullsong_shaders as shaders;
use wgpu::{BlendState, RenderPipeline, TextureFormat};

pub(crate) use self::bindings::{Bindings, Layer};
use crate::{Burst, Glow, Orb, Quality, Recolouring, instances::Instance, orb::SORTS};

pub(crate) const HDR: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const TILE: TextureFormat = TextureFormat::Rgba8Unorm;

pub(crate) struct Pipelines {
    pub(crate) nebula: RenderPipeline,
    pub(crate) grain: RenderPipeline,
    pub(crate) orbs: [RenderPipeline; SORTS.len()],
    pub(crate) stars: RenderPipeline,
    pub(crate) planet: RenderPipeline,
    pub(crate) plates: RenderPipeline,
    pub(crate) glows: RenderPipeline,
    pub(crate) particles: RenderPipeline,
    pub(crate) gather: RenderPipeline,
    pub(crate) shrink: RenderPipeline,
    pub(crate) spread: RenderPipeline,
    pub(crate) composite: RenderPipeline,
}

/// What sets one pipeline apart from the others.
#[derive(Clone)]
struct Recipe<'a> {
    source: &'static str,
    entries: [&'static str; 2],
    instance: Option<wgpu::VertexBufferLayout<'static>>,
    textures: usize,
    /// It reads the lists of a fleet, and no texture.
    has_lists: bool,
    format: TextureFormat,
    blend: Option<BlendState>,
    constants: &'a [(&'a str, f64)],
}

impl Recipe<'_> {
    /// With premultiplied alpha, light is added by leaving alpha at zero.
    fn shapes(source: &'static str, instance: Option<wgpu::VertexBufferLayout<'static>>) -> Self {
        let (entries, blend) =
            (["vertex", "fragment"], Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        Self {
            source,
            entries,
            instance,
            textures: 0,
            has_lists: false,
            format: HDR,
            blend,
            constants: &[],
        }
    }

    fn filter(source: &'static str, entry: &'static str, textures: usize) -> Self {
        Self {
            entries: ["whole_screen", entry],
            textures,
            blend: None,
            ..Self::shapes(source, None)
        }
    }
}

impl Pipelines {
    pub(crate) fn new(
        bindings: &Bindings,
        format: TextureFormat,
        quality: Quality,
        recolouring: Option<Recolouring>,
    ) -> Self {
        let make = |recipe| bindings.pipeline(recipe);
        let adding = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let shifts = recolouring.into_iter().flat_map(Recolouring::constants);
        let constants = &Vec::from_iter(shifts.chain([("BLOOM", quality.bloom_strength())]));
        Self {
            nebula: make(Recipe { format: TILE, ..Recipe::filter(shaders::NEBULA, "fragment", 0) }),
            grain: make(Recipe { format: TILE, ..Recipe::filter(shaders::NEBULA, "grain", 0) }),
            orbs: SORTS.map(|sort| {
                make(Recipe {
                    entries: ["vertex", sort],
                    textures: 1,
                    ..Recipe::shapes(shaders::ORBS, Some(Orb::LAYOUT))
                })
            }),
            stars: make(Recipe::shapes(shaders::STARS, None)),
            planet: make(Recipe { textures: 1, ..Recipe::shapes(shaders::PLANET, None) }),
            plates: make(Recipe { has_lists: true, ..Recipe::shapes(shaders::PLATES, None) }),
            glows: make(Recipe::shapes(shaders::GLOWS, Some(Glow::LAYOUT))),
            particles: make(Recipe::shapes(shaders::PARTICLES, Some(Burst::LAYOUT))),
            gather: make(Recipe::filter(shaders::BLOOM, "gather", 1)),
            shrink: make(Recipe::filter(shaders::BLOOM, "shrink", 1)),
            spread: make(Recipe { blend: adding, ..Recipe::filter(shaders::BLOOM, "spread", 1) }),
            composite: make(Recipe {
                format,
                constants,
                entries: ["vertex", "fragment"],
                ..Recipe::filter(shaders::COMPOSITE, "fragment", 3)
            }),
        }
    }
}

impl Bindings {
    fn pipeline(&self, recipe: Recipe) -> RenderPipeline {
        let Recipe {
            source,
            entries: [vertex, fragment],
            instance,
            textures,
            has_lists,
            format,
            blend,
            constants,
        } = recipe;
        let device = self.gpu.device();
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let mut groups = vec![Some(&self.frame_layout)];
        groups.resize(1 + textures, Some(&self.texture_layout));
        groups.extend(has_lists.then_some(Some(&self.lists_layout)));
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() };
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: options(),
                buffers: &Vec::from_iter(instance.map(Some)),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: options(),
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend,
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

pub(crate) const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);

/// Runs a pipeline that covers the whole of the pass's target.
pub(crate) fn fill(mut pass: wgpu::RenderPass, pipeline: &RenderPipeline) {
    pass.set_pipeline(pipeline);
    pass.draw(0..3, 0..1);
}
