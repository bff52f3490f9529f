//! Draws every hull of a frame in one draw call.

use bytemuck::{Pod, Zeroable};

use crate::{Gpu, Hull, PartState, Plate, pipelines::Bindings, storage_cache::StorageCache};

const VERTICES_PER_QUAD: u32 = 6;

/// Where one hull is, and where its lists start. Mirrors `HullPose` in `plates.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct HullPose {
    origin: [f32; 2],
    nose: [f32; 2],
    /// The number of quads in the draw call before this hull's.
    first_quad: u32,
    first_plate: u32,
    first_part_state: u32,
    padding: u32,
}

pub(crate) struct HullBatch {
    plates: StorageCache<Plate>,
    part_states: StorageCache<PartState>,
    poses: wgpu::Buffer,
    /// `None` when there are no hulls, since a binding cannot be empty.
    bind_group: Option<wgpu::BindGroup>,
    quad_count: u32,
}

impl HullBatch {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            plates: StorageCache::new(gpu),
            part_states: StorageCache::new(gpu),
            poses: gpu.buffer(0, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST),
            bind_group: None,
            quad_count: 0,
        }
    }

    /// Makes `hulls` the batch's contents, and returns the number of bytes uploaded.
    pub(crate) fn upload(
        &mut self,
        bindings: &Bindings,
        encoder: &mut wgpu::CommandEncoder,
        hulls: &[Hull],
    ) -> usize {
        let gpu = &bindings.gpu;
        let list_bytes = self.plates.update(gpu, encoder, hulls.iter().map(|hull| &hull.plates))
            + self.part_states.update(gpu, encoder, hulls.iter().map(|hull| &hull.part_states));
        self.quad_count = 0;
        let poses: Vec<_> = hulls.iter().filter_map(|hull| self.allocate_quads(hull)).collect();
        let pose_bytes: &[u8] = bytemuck::cast_slice(&poses);
        gpu.write_growing(&mut self.poses, pose_bytes);

        // The shader counts the poses by the length of their binding, so it must be exact.
        self.bind_group = wgpu::BufferSize::new(pose_bytes.len() as u64).map(|size| {
            let poses = wgpu::BufferBinding { buffer: &self.poses, offset: 0, size: Some(size) };
            bindings.hull_bind_group([
                wgpu::BindingResource::Buffer(poses),
                self.plates.buffer.as_entire_binding(),
                self.part_states.buffer.as_entire_binding(),
            ])
        });
        list_bytes + pose_bytes.len()
    }

    /// Gives `hull` the next quads of the draw call. Returns `None` if the GPU has no room for it.
    fn allocate_quads(&mut self, hull: &Hull) -> Option<HullPose> {
        let pose = HullPose {
            origin: hull.origin.into(),
            nose: hull.nose.into(),
            first_quad: self.quad_count,
            first_plate: self.plates.first_index(&hull.plates)?,
            first_part_state: self.part_states.first_index(&hull.part_states)?,
            padding: 0,
        };
        let quad_count = self.quad_count + hull.plates.len() as u32;
        if quad_count > u32::MAX / VERTICES_PER_QUAD {
            return None;
        }
        self.quad_count = quad_count;
        Some(pose)
    }

    /// Draws the batch, and returns the number of draw calls made.
    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) -> u32 {
        let Some(bind_group) = &self.bind_group else { return 0 };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, bind_group, &[]);
        pass.draw(0..VERTICES_PER_QUAD * self.quad_count, 0..1);
        1
    }
}
