//! The passes that bake a relief: its shapes, then its occlusion, then its mip levels.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use hullsong_shaders::RELIEF;
use wgpu::{BindingResource, BufferUsages, RenderPipeline, TextureView, util::DeviceExt};

use super::{BakedRelief, Relief, Shape, Stripes};
use crate::{
    Gpu,
    instances::Instance,
    pipelines::{CLEAR, PipelineSpec, create_bind_group},
};

pub(super) const MIP_LEVELS: u32 = 5;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Mirrors `Bake` in `relief.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BakeUniforms {
    corner_px: Vec2,
    size_px: Vec2,
    low_m: Vec2,
    density: f32,
    padding: f32,
    stripes: Stripes,
    end_padding: Vec2,
}

pub(super) struct Baker {
    gpu: Gpu,
    atlas: [wgpu::Texture; 2],
    atlas_views: [TextureView; 2],
    draw_shapes: RenderPipeline,
    resolve: RenderPipeline,
    downsample: RenderPipeline,
}

impl Baker {
    /// A baker with an empty atlas that is `side_px` wide and high.
    pub(super) fn new(gpu: &Gpu, side_px: u32) -> Self {
        let atlas =
            [(); 2].map(|()| gpu.texture_with_mips(UVec2::splat(side_px), FORMAT, MIP_LEVELS));
        let into_atlas = |entry_point| {
            let pass = PipelineSpec::full_screen(RELIEF, entry_point, 0);
            PipelineSpec { formats: &[FORMAT; 2], ..pass }.build_with_layout(gpu, None)
        };
        let shapes =
            PipelineSpec { formats: &[FORMAT; 3], ..PipelineSpec::instanced::<Shape>(RELIEF) };
        Self {
            gpu: gpu.clone(),
            atlas_views: atlas.each_ref().map(|texture| texture.create_view(&Default::default())),
            atlas,
            draw_shapes: shapes.build_with_layout(gpu, None),
            resolve: into_atlas("resolve"),
            downsample: into_atlas("downsample"),
        }
    }

    pub(super) fn atlas_views(&self) -> &[TextureView; 2] {
        &self.atlas_views
    }

    /// Bakes a relief into the largest mip level of a `region`.
    pub(super) fn bake(
        &self,
        relief: &Relief,
        region: BakedRelief,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let contents = &relief.contents;
        let uniforms = BakeUniforms {
            corner_px: region.corner.as_vec2(),
            size_px: region.size.as_vec2(),
            low_m: region.low_m,
            density: region.density,
            stripes: contents.stripes,
            ..BakeUniforms::zeroed()
        };
        let uniforms = self.buffer_of(&[uniforms], BufferUsages::UNIFORM);
        let edges = self.buffer_of(&contents.edges, BufferUsages::STORAGE);
        let layers = [(); 3]
            .map(|()| self.gpu.texture(region.size, FORMAT).create_view(&Default::default()));

        let inputs = [(1, uniforms.as_entire_binding()), (2, edges.as_entire_binding())];
        let mut pass = self.begin_pass(encoder, &self.draw_shapes, inputs, &layers, CLEAR);
        pass.set_vertex_buffer(0, self.buffer_of(&contents.shapes, BufferUsages::VERTEX).slice(..));
        pass.draw(0..Shape::VERTICES, 0..contents.shapes.len() as u32);
        drop(pass);

        let textures = (3..).zip(layers.iter().map(BindingResource::TextureView));
        let inputs = textures.chain([(1, uniforms.as_entire_binding())]);
        let pass =
            self.begin_pass(encoder, &self.resolve, inputs, &self.level(0), wgpu::LoadOp::Load);
        fill_regions(pass, &[region], 0);
    }

    pub(super) fn make_mip_levels(
        &self,
        regions: &[BakedRelief],
        encoder: &mut wgpu::CommandEncoder,
    ) {
        for level in 1..MIP_LEVELS {
            let larger = self.level(level - 1);
            let inputs = (3..).zip(larger.iter().map(BindingResource::TextureView));
            let targets = self.level(level);
            let pass =
                self.begin_pass(encoder, &self.downsample, inputs, &targets, wgpu::LoadOp::Load);
            fill_regions(pass, regions, level);
        }
    }

    fn level(&self, base_mip_level: u32) -> [TextureView; 2] {
        let one_level = wgpu::TextureViewDescriptor {
            base_mip_level,
            mip_level_count: Some(1),
            ..Default::default()
        };
        self.atlas.each_ref().map(|texture| texture.create_view(&one_level))
    }

    /// A buffer of `items`. With none it holds one of zeros, since a binding cannot be empty.
    fn buffer_of<T: Pod>(&self, items: &[T], usage: BufferUsages) -> wgpu::Buffer {
        let filler = [T::zeroed()];
        let contents = bytemuck::cast_slice(if items.is_empty() { &filler } else { items });
        self.gpu.device().create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    }

    /// Begins a pass of a `pipeline`, whose `inputs` are given with their binding numbers.
    fn begin_pass<'a, 'b>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        pipeline: &RenderPipeline,
        inputs: impl IntoIterator<Item = (u32, BindingResource<'b>)>,
        targets: &[TextureView],
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> wgpu::RenderPass<'a> {
        let mut pass = crate::pipelines::begin_pass(encoder, targets, load, None);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(
            0,
            &create_bind_group(&self.gpu, &pipeline.get_bind_group_layout(0), inputs),
            &[],
        );
        pass
    }
}

fn fill_regions(mut pass: wgpu::RenderPass, regions: &[BakedRelief], level: u32) {
    for region in regions {
        let (corner, size) = (region.corner >> level, region.size >> level);
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        pass.draw(0..3, 0..1);
    }
}
