//! Builds a render pipeline from the few settings that differ between passes.

use wgpu::{BlendState, RenderPipeline, TextureFormat};

use super::{Bindings, HDR_FORMAT};
use crate::{Gpu, instances::Instance};

/// What a pipeline reads besides the frame's uniforms.
#[derive(Clone, Copy)]
pub(crate) enum Inputs {
    /// This many textures, each in a bind group with its sampler.
    Textures(usize),
    /// The atlas of reliefs, and the cells of a batch of hulls.
    Hulls,
}

/// The settings that differ from one pipeline to another.
#[derive(Clone)]
pub(crate) struct PipelineSpec<'a> {
    pub(crate) source: &'static str,
    pub(crate) vertex_entry_point: &'static str,
    pub(crate) fragment_entry_point: &'static str,
    pub(crate) instance_layout: Option<wgpu::VertexBufferLayout<'static>>,
    pub(crate) inputs: Inputs,
    /// The format of each target.
    pub(crate) formats: &'a [TextureFormat],
    pub(crate) blend: Option<BlendState>,
    pub(crate) constants: &'a [(&'a str, f64)],
}

impl PipelineSpec<'_> {
    /// Blends shapes onto the HDR target. Alpha is premultiplied, so zero alpha only adds light.
    pub(crate) fn shapes(source: &'static str) -> Self {
        Self {
            source,
            vertex_entry_point: "vertex",
            fragment_entry_point: "fragment",
            instance_layout: None,
            inputs: Inputs::Textures(0),
            formats: &[HDR_FORMAT],
            blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            constants: &[],
        }
    }

    /// Draws shapes that come from a vertex buffer of `T`.
    pub(crate) fn instanced<T: Instance>(source: &'static str) -> Self {
        Self { instance_layout: Some(T::LAYOUT), ..Self::shapes(source) }
    }

    /// Overwrites every pixel of the target.
    pub(crate) fn full_screen(
        source: &'static str,
        entry_point: &'static str,
        textures: usize,
    ) -> Self {
        Self {
            vertex_entry_point: "full_screen",
            fragment_entry_point: entry_point,
            inputs: Inputs::Textures(textures),
            blend: None,
            ..Self::shapes(source)
        }
    }

    pub(crate) fn build(self, bindings: &Bindings) -> RenderPipeline {
        let mut groups = vec![Some(&bindings.uniforms_layout)];
        match self.inputs {
            Inputs::Textures(count) => groups.resize(1 + count, Some(&bindings.texture_layout)),
            Inputs::Hulls => groups.push(Some(&bindings.hull_layout)),
        }
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() };
        self.build_with_layout(
            &bindings.gpu,
            Some(&bindings.gpu.device().create_pipeline_layout(&layout)),
        )
    }

    /// With no `layout`, the pipeline reads just what its shader names, and `inputs` is ignored.
    pub(crate) fn build_with_layout(
        self,
        gpu: &Gpu,
        layout: Option<&wgpu::PipelineLayout>,
    ) -> RenderPipeline {
        let module = &gpu.device().create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(self.source.into()),
        });
        let options =
            wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        let target = |&format| {
            Some(wgpu::ColorTargetState {
                format,
                blend: self.blend,
                write_mask: wgpu::ColorWrites::ALL,
            })
        };
        gpu.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout,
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
                targets: &Vec::from_iter(self.formats.iter().map(target)),
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
