//! Lists of shapes on the GPU.

use std::marker::PhantomData;

use bytemuck::Pod;

use crate::Gpu;

/// A shape whose fields are laid out, by hand, as its shader reads them.
pub(crate) trait Instance: Pod {
    const ATTRIBUTES: &[wgpu::VertexAttribute];
    const VERTICES: u32;
    const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: Self::ATTRIBUTES,
    };
}

/// A buffer that grows to fit, and is drawn in one call.
pub(crate) struct Instances<T> {
    buffer: wgpu::Buffer,
    count: u32,
    shape: PhantomData<T>,
}

impl<T: Instance> Instances<T> {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer(0, wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST);
        Self { buffer, count: 0, shape: PhantomData }
    }

    /// Returns the bytes that it uploaded. Shapes beyond the adapter's largest buffer are left out.
    pub(crate) fn upload(&mut self, gpu: &Gpu, shapes: &[T]) -> usize {
        let most = gpu.device().limits().max_buffer_size as usize / size_of::<T>();
        let shapes = &shapes[..shapes.len().min(most)];
        gpu.fill(&mut self.buffer, bytemuck::cast_slice(shapes));
        self.count = shapes.len() as u32;
        size_of_val(shapes)
    }

    /// Returns how many draw calls it made.
    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) -> u32 {
        if self.count > 0 {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, self.buffer.slice(..));
            pass.draw(0..T::VERTICES, 0..self.count);
        }
        self.count.min(1)
    }
}
