//! Every hull of a picture, in one draw call.

use bytemuck::{Pod, Zeroable};

use crate::{Gpu, Hull, Plate, Wear, pipelines::Bindings, pool::Pool};

/// `Pose` in `plates.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Pose {
    origin: [f32; 2],
    nose: [f32; 2],
    /// How many quads come before its own.
    first_quad: u32,
    first_plate: u32,
    first_wear: u32,
    padding: u32,
}

pub(crate) struct Fleet {
    plates: Pool<Plate>,
    wear: Pool<Wear>,
    poses: wgpu::Buffer,
    /// With the number of quads, unless there are none.
    binding: Option<(wgpu::BindGroup, u32)>,
}

impl Fleet {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let poses = gpu.buffer(0, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST);
        Self { plates: Pool::new(gpu), wear: Pool::new(gpu), poses, binding: None }
    }

    /// Returns the bytes that it uploaded.
    pub(crate) fn upload(
        &mut self,
        bindings: &Bindings,
        encoder: &mut wgpu::CommandEncoder,
        hulls: &[Hull],
    ) -> usize {
        let (gpu, mut quads) = (&bindings.gpu, 0_u32);
        let changes = self.plates.keep(gpu, encoder, hulls.iter().map(|it| &it.plates))
            + self.wear.keep(gpu, encoder, hulls.iter().map(|it| &it.wear));
        let pose = |hull: &Hull| {
            let (first_plate, first_wear) =
                (self.plates.place_of(&hull.plates)?, self.wear.place_of(&hull.wear)?);
            let end = Some(quads + hull.plates.len() as u32).filter(|&it| it <= u32::MAX / 6)?;
            let (origin, nose, first_quad) =
                (hull.origin.into(), hull.nose.into(), std::mem::replace(&mut quads, end));
            Some(Pose { origin, nose, first_quad, first_plate, first_wear, padding: 0 })
        };
        let poses: Vec<_> = hulls.iter().filter_map(pose).collect();
        let bytes: &[u8] = bytemuck::cast_slice(&poses);
        gpu.fill(&mut self.poses, bytes);
        // The shader counts the poses by the length of their binding.
        self.binding = wgpu::BufferSize::new(bytes.len() as u64).map(|size| {
            let poses = wgpu::BufferBinding { buffer: &self.poses, offset: 0, size: Some(size) };
            let lists = [
                wgpu::BindingResource::Buffer(poses),
                self.plates.buffer.as_entire_binding(),
                self.wear.buffer.as_entire_binding(),
            ];
            (bindings.lists(lists), quads)
        });
        changes + bytes.len()
    }

    /// Returns how many draw calls it made.
    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) -> u32 {
        let Some((binding, quads)) = &self.binding else { return 0 };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, binding, &[]);
        pass.draw(0..6 * quads, 0..1);
        1
    }
}
