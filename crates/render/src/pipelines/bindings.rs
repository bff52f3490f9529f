//! The three kinds of binding that pipelines read, and the passes that start with them.

use glam::UVec2;
use wgpu::TextureFormat;

use crate::{Gpu, backdrop::Frame};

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
    pub(super) frame_layout: wgpu::BindGroupLayout,
    frame_group: wgpu::BindGroup,
    pub(super) texture_layout: wgpu::BindGroupLayout,
    pub(super) lists_layout: wgpu::BindGroupLayout,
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
