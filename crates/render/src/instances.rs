//! Vertex buffers of shapes, for instanced drawing.

use std::marker::PhantomData;

use bytemuck::Pod;

use crate::Gpu;

/// A shape that is drawn as one instance. `ATTRIBUTES` must match both its fields and its shader's.
pub(crate) trait Instance: Pod {
    const ATTRIBUTES: &[wgpu::VertexAttribute];
    const VERTICES: u32;
    const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: Self::ATTRIBUTES,
    };
}

/// A buffer of shapes that grows to fit, and is drawn in one call.
pub(crate) struct InstanceBuffer<T> {
    buffer: wgpu::Buffer,
    count: u32,
    shape: PhantomData<T>,
}

impl<T: Instance> InstanceBuffer<T> {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer(0, wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST);
        Self { buffer, count: 0, shape: PhantomData }
    }

    /// Replaces the buffer's contents, and returns the number of bytes uploaded. Shapes beyond
    /// the adapter's largest buffer are left out.
    pub(crate) fn upload(&mut self, gpu: &Gpu, shapes: &[T]) -> usize {
        let max_count = gpu.device().limits().max_buffer_size as usize / size_of::<T>();
        let shapes = &shapes[..shapes.len().min(max_count)];
        gpu.write_growing(&mut self.buffer, bytemuck::cast_slice(shapes));
        self.count = shapes.len() as u32;
        size_of_val(shapes)
    }

    /// Draws the shapes, and returns the number of draw calls made.
    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) -> u32 {
        if self.count == 0 {
            return 0;
        }
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..T::VERTICES, 0..self.count);
        1
    }
}
