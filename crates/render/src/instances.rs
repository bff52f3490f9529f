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
    buffer: Option<wgpu::Buffer>,
    count: u32,
    shape: PhantomData<T>,
}

impl<T> Default for Instances<T> {
    fn default() -> Self {
        Self { buffer: None, count: 0, shape: PhantomData }
    }
}

impl<T: Instance> Instances<T> {
    /// Shapes beyond the largest buffer that the adapter has are left out.
    pub(crate) fn upload(&mut self, gpu: &Gpu, shapes: &[T]) {
        let largest = gpu.device().limits().max_buffer_size;
        let shapes = &shapes[..shapes.len().min(largest as usize / size_of::<T>())];
        let bytes: &[u8] = bytemuck::cast_slice(shapes);
        self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
        let buffer = self.buffer.get_or_insert_with(|| {
            gpu.device().create_buffer(&wgpu::BufferDescriptor {
                label: Some(std::any::type_name::<T>()),
                size: (bytes.len() as u64).max(4096).next_power_of_two().min(largest),
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        gpu.queue().write_buffer(buffer, 0, bytes);
        self.count = shapes.len() as u32;
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        if let Some(buffer) = self.buffer.as_ref().filter(|_| self.count > 0) {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..T::VERTICES, 0..self.count);
        }
    }
}
