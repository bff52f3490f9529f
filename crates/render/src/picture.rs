//! Rendering into main memory, for screenshots, shared designs and tests.

use glam::UVec2;

use crate::{Gpu, GpuError, Quality, Renderer, Scene};

/// The pixels of a rendered scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    size: UVec2,
    rgba: Vec<u8>,
}

impl Picture {
    /// The format of the textures that pictures are read from.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// Draws `scene` at `size`, or as near to it as the adapter allows.
    pub fn render(
        scene: &Scene,
        size: UVec2,
        gpu: &Gpu,
        quality: Quality,
    ) -> Result<Self, GpuError> {
        Self::render_with(&mut Renderer::new(gpu, Self::FORMAT, quality), scene, size, gpu)
    }

    /// Like [`Self::render`], with an existing `renderer` that was made for [`Self::FORMAT`].
    pub fn render_with(
        renderer: &mut Renderer,
        scene: &Scene,
        size: UVec2,
        gpu: &Gpu,
    ) -> Result<Self, GpuError> {
        let size = size.clamp(UVec2::ONE, UVec2::splat(gpu.largest_side_px()));
        let texture = gpu.texture(size, Self::FORMAT);
        renderer.draw(scene, &texture.create_view(&Default::default()));
        Self::read_back(&texture, gpu)
    }

    /// Copies a texture from the GPU. It must come from [`Gpu::texture`], in [`Self::FORMAT`].
    pub fn read_back(texture: &wgpu::Texture, gpu: &Gpu) -> Result<Self, GpuError> {
        let size = UVec2::new(texture.width(), texture.height());

        let row_bytes = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = gpu.buffer(u64::from(row_bytes) * u64::from(size.y), usage);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        gpu.queue().submit([encoder.finish()]);

        // A mapping that fails shows up when its range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device().poll(wgpu::PollType::wait_indefinitely()).map_err(GpuError::failed)?;
        let mapped = buffer.get_mapped_range(..).map_err(GpuError::failed)?;
        let rows = mapped.chunks(row_bytes as usize).map(|row| &row[..size.x as usize * 4]);
        Ok(Self { size, rgba: rows.flatten().copied().collect() })
    }

    /// The picture's width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The pixels, four bytes each, row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }
}
