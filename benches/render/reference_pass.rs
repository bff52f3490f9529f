//! Times a full-screen pass that reads five filtered texels of an HDR texture for each pixel. Frame
//! times are given as multiples of it, so that they can be compared between machines.

use glam::UVec2;
use hullsong_render::Gpu;

use crate::{frames::create_target, timings::Timings};

const HDR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const PASSES: usize = 60;

pub(crate) fn measure(gpu: &Gpu, size: UVec2) -> Result<Timings, wgpu::PollError> {
    let device = gpu.device();
    let source = create_target(gpu, size, HDR_FORMAT);
    let target = create_target(gpu, size, HDR_FORMAT);
    let module = &device.create_shader_module(wgpu::include_wgsl!("reference_pass.wgsl"));
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(HDR_FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let linear = wgpu::FilterMode::Linear;
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: linear,
        min_filter: linear,
        ..Default::default()
    });
    let binding = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&source),
            },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
        ],
    });
    let mut timings = Timings::default();
    for _ in 0..=PASSES {
        timings.time(|| {
            let mut encoder = device.create_command_encoder(&Default::default());
            let attachment = wgpu::RenderPassColorAttachment {
                view: &target,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(attachment)],
                ..Default::default()
            });
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &binding, &[]);
            pass.draw(0..3, 0..1);
            drop(pass);
            gpu.queue().submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely())
        })?;
    }
    // The first pass compiles the shader.
    Ok(timings.skip(1))
}
