//! The bind groups that pipelines read: uniforms, textures and the inputs of hulls.

use glam::UVec2;
use wgpu::TextureFormat;

use crate::{Gpu, frame_uniforms::FrameUniforms};

/// A texture that one pass draws on and another reads.
pub(crate) struct RenderTarget {
    pub(crate) view: wgpu::TextureView,
    pub(crate) bind_group: wgpu::BindGroup,
}

/// The bind group layouts. Group 0 is the frame's uniforms. Each later group is either one texture
/// with its sampler, or the atlas and the cells of a batch of hulls.
pub(crate) struct Bindings {
    pub(crate) gpu: Gpu,
    uniforms: wgpu::Buffer,
    pub(super) uniforms_layout: wgpu::BindGroupLayout,
    uniforms_group: wgpu::BindGroup,
    pub(super) texture_layout: wgpu::BindGroupLayout,
    pub(super) hull_layout: wgpu::BindGroupLayout,
    atlas_sampler: wgpu::Sampler,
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
        let uniforms_layout = layout(&[buffer(wgpu::BufferBindingType::Uniform)]);
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let cells = buffer(wgpu::BufferBindingType::Storage { read_only: true });
        let hull_layout = layout(&[texture, texture, sampler, cells]);
        let texture_layout = layout(&[texture, sampler]);
        let atlas_sampler = gpu.device().create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let uniforms = gpu.buffer(size_of::<FrameUniforms>() as u64, usage);
        let uniforms_group =
            create_bind_group(gpu, &uniforms_layout, [(0, uniforms.as_entire_binding())]);
        Self {
            gpu: gpu.clone(),
            uniforms,
            uniforms_layout,
            uniforms_group,
            texture_layout,
            hull_layout,
            atlas_sampler,
        }
    }

    pub(crate) fn hull_bind_group(
        &self,
        atlas: &[wgpu::TextureView; 2],
        cells: &wgpu::Buffer,
    ) -> wgpu::BindGroup {
        let [colours, forms] = atlas.each_ref().map(wgpu::BindingResource::TextureView);
        let sampler = wgpu::BindingResource::Sampler(&self.atlas_sampler);
        let resources = [colours, forms, sampler, cells.as_entire_binding()];
        create_bind_group(&self.gpu, &self.hull_layout, (0..).zip(resources))
    }

    pub(crate) fn write_uniforms(&self, uniforms: &FrameUniforms) {
        self.gpu.queue().write_buffer(&self.uniforms, 0, bytemuck::bytes_of(uniforms));
    }

    pub(crate) fn render_target(
        &self,
        size: UVec2,
        format: TextureFormat,
        address_mode: wgpu::AddressMode,
    ) -> RenderTarget {
        let view = self.gpu.texture(size, format).create_view(&Default::default());
        let sampler = self.gpu.device().create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let resources =
            [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)];
        RenderTarget {
            bind_group: create_bind_group(&self.gpu, &self.texture_layout, (0..).zip(resources)),
            view,
        }
    }

    /// Begins a pass that draws on `target`, with the uniforms and the `sources` bound.
    pub(crate) fn begin_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
        sources: &[&RenderTarget],
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'a> {
        let mut pass =
            super::begin_pass(encoder, std::slice::from_ref(target), load, timestamp_writes);
        pass.set_bind_group(0, &self.uniforms_group, &[]);
        for (source, index) in sources.iter().zip(1..) {
            pass.set_bind_group(index, &source.bind_group, &[]);
        }
        pass
    }
}

/// A bind group of `resources`, each with its binding number.
pub(crate) fn create_bind_group<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = (u32, wgpu::BindingResource<'a>)>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries = &Vec::from_iter(resources.into_iter().map(entry));
    gpu.device().create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
