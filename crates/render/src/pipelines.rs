//! Every pipeline, and the three kinds of binding that they read.

use glam::UVec2;
use hullsong_shaders as shaders;
use wgpu::{BlendState, RenderPipeline, TextureFormat};

use crate::{
    Burst, Glow, Gpu, Orb, Quality, Recolouring, backdrop::Frame, instances::Instance, orb::SORTS,
};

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

/// A texture that one pass draws on and another reads.
pub(crate) struct Layer {
    pub(crate) view: wgpu::TextureView,
    pub(crate) binding: wgpu::BindGroup,
}

/// Group 0 is the frame's figures, and each later group is one texture with its sampler, or
/// the lists of a fleet.
pub(crate) struct Bindings {
    pub(crate) gpu: Gpu,
    frame: wgpu::Buffer,
    frame_layout: wgpu::BindGroupLayout,
    frame_group: wgpu::BindGroup,
    texture_layout: wgpu::BindGroupLayout,
    lists_layout: wgpu::BindGroupLayout,
}

impl Bindings {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let layout = |types: &[wgpu::BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: &Vec<_> = &types.iter().zip(0..).map(entry).collect();
            gpu.device()
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        let buffer = |ty| wgpu::BindingType::Buffer {
            ty,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let frame_layout = layout(&[buffer(wgpu::BufferBindingType::Uniform)]);
        let lists_layout =
            layout(&[buffer(wgpu::BufferBindingType::Storage { read_only: true }); 3]);
        let texture_layout = layout(&[
            wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: true },
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            },
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ]);
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let frame = gpu.buffer(size_of::<Frame>() as u64, usage);
        let frame_group = group(gpu, &frame_layout, [frame.as_entire_binding()]);
        Self { gpu: gpu.clone(), frame, frame_layout, frame_group, texture_layout, lists_layout }
    }

    pub(crate) fn lists(&self, lists: [wgpu::BindingResource; 3]) -> wgpu::BindGroup {
        group(&self.gpu, &self.lists_layout, lists)
    }

    pub(crate) fn set_frame(&self, frame: &Frame) {
        self.gpu.queue().write_buffer(&self.frame, 0, bytemuck::bytes_of(frame));
    }

    pub(crate) fn layer(
        &self,
        size: UVec2,
        format: TextureFormat,
        edges: wgpu::AddressMode,
    ) -> Layer {
        let view = self.gpu.texture(size, format).create_view(&Default::default());
        let sampler = self.gpu.device().create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: edges,
            address_mode_v: edges,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let resources =
            [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)];
        Layer { binding: group(&self.gpu, &self.texture_layout, resources), view }
    }

    /// Starts a pass on `target` that can read `sources`.
    pub(crate) fn pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
        sources: &[&Layer],
    ) -> wgpu::RenderPass<'a> {
        self.timed_pass(encoder, (target, load), sources, None)
    }

    pub(crate) fn timed_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        (target, load): (&wgpu::TextureView, wgpu::LoadOp<wgpu::Color>),
        sources: &[&Layer],
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'a> {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            timestamp_writes,
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_bind_group(0, &self.frame_group, &[]);
        for (source, index) in sources.iter().zip(1..) {
            pass.set_bind_group(index, &source.binding, &[]);
        }
        pass
    }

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

fn group<const N: usize>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
    let entries: &Vec<_> = &resources.into_iter().zip(0..).map(entry).collect();
    gpu.device().create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
