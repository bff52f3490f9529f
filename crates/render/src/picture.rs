//! Drawing into memory.

use glam::UVec2;

use crate::{Gpu, GpuError, Quality, Renderer, Scene};

/// A drawn scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    size: UVec2,
    rgba: Vec<u8>,
}

impl Picture {
    /// What it is drawn on.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// Draws `scene` at `size`, or as near to it as the adapter allows.
    pub fn of(scene: &Scene, size: UVec2, gpu: &Gpu, quality: Quality) -> Result<Self, GpuError> {
        Self::by(&mut Renderer::new(gpu, Self::FORMAT, quality), scene, size, gpu)
    }

    /// The same with a `renderer` for the [`Self::FORMAT`], which may have drawn before.
    pub fn by(
        renderer: &mut Renderer,
        scene: &Scene,
        size: UVec2,
        gpu: &Gpu,
    ) -> Result<Self, GpuError> {
        let size = size.clamp(UVec2::ONE, UVec2::splat(gpu.largest_side_px()));
        let texture = gpu.texture(size, Self::FORMAT);
        renderer.draw(scene, &texture.create_view(&Default::default()));
        Self::read(&texture, gpu)
    }

    /// What has been drawn on one of the [`Gpu`]'s own textures, of the [`Self::FORMAT`].
    pub fn read(texture: &wgpu::Texture, gpu: &Gpu) -> Result<Self, GpuError> {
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

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Four bytes a pixel, row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }
}
