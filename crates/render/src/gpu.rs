//! Opening a device, and making buffers and textures on it.

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// No driver offers an adapter.
    #[error("no GPU was found. {}", driver_advice(std::env::consts::OS))]
    Missing,
    /// An adapter was found, and then failed.
    #[error("the GPU failed: {0}. Updating its driver may help")]
    Failed(String),
}

impl GpuError {
    pub(crate) fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }
}

fn driver_advice(os: &str) -> &'static str {
    match os {
        "windows" => "Hullsong draws with DirectX 12 or Vulkan: update the graphics card's driver",
        "macos" => "Hullsong draws with Metal, which needs a Mac from 2012 or later",
        _ => {
            "Hullsong draws with Vulkan: install its loader and Mesa's drivers, which also work \
             without a graphics card, or NVIDIA's own. On Debian or Ubuntu, run `sudo apt install \
             libvulkan1 mesa-vulkan-drivers`"
        }
    }
}

/// Orders adapters as wgpu itself does when it picks one. Lower is better.
fn adapter_rank(kind: wgpu::DeviceType, preference: wgpu::PowerPreference) -> u8 {
    use wgpu::{DeviceType::*, PowerPreference::*};
    match (kind, preference) {
        (_, None) | (IntegratedGpu, LowPower) | (DiscreteGpu, HighPerformance) => 0,
        (IntegratedGpu, HighPerformance) | (DiscreteGpu, LowPower) => 1,
        (Other, _) => 2,
        (VirtualGpu, _) => 3,
        (Cpu, _) => 4,
    }
}

/// An open GPU device with its queue. Clones share the device.
#[derive(Clone, Debug)]
pub struct Gpu {
    adapter: wgpu::Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Gpu {
    /// Opens the best adapter that works, for drawing with no window.
    pub fn headless() -> Result<Self, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::first_working(Self::adapters(&wgpu::Instance::new(descriptor)), Ok)
    }

    /// Every adapter, the best first.
    pub fn adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
        let preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        adapters.sort_by_key(|adapter| adapter_rank(adapter.get_info().device_type, preference));
        adapters
    }

    /// Opens the `adapters` in turn until `set_up` succeeds on one. If none does, returns the first
    /// adapter's error.
    pub fn first_working<T>(
        adapters: Vec<wgpu::Adapter>,
        mut set_up: impl FnMut(Self) -> Result<T, GpuError>,
    ) -> Result<T, GpuError> {
        let mut first_error = None;
        for adapter in adapters {
            match Self::open(adapter).and_then(&mut set_up) {
                Ok(working) => return Ok(working),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or(GpuError::Missing))
    }

    fn open(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let required_limits = wgpu::Limits::downlevel_defaults().using_resolution(adapter.limits());
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let descriptor =
            wgpu::DeviceDescriptor { required_limits, required_features, ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(GpuError::failed)?;
        Ok(Self { adapter, device, queue })
    }

    /// The adapter's name, with the graphics API that drives it.
    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} on {:?}", info.name, info.backend)
    }

    /// Whether the adapter is a software renderer that runs on the CPU.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The longest side of a texture that the device can draw on.
    pub fn largest_side_px(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// The wgpu adapter that the device was opened on.
    pub fn adapter(&self) -> &wgpu::Adapter {
        &self.adapter
    }

    /// The wgpu device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The device's command queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    pub(crate) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Writes `bytes` at the start of `buffer`, and first replaces a buffer that is too small.
    pub(crate) fn write_growing(&self, buffer: &mut wgpu::Buffer, bytes: &[u8]) {
        if buffer.size() < bytes.len() as u64 {
            let size = (bytes.len() as u64).max(4096).next_power_of_two();
            *buffer = self.buffer(size.min(self.device.limits().max_buffer_size), buffer.usage());
        }
        if !bytes.is_empty() {
            self.queue.write_buffer(buffer, 0, bytes);
        }
    }

    /// Creates a texture that can be drawn on, sampled and copied.
    pub fn texture(&self, size: glam::UVec2, format: wgpu::TextureFormat) -> wgpu::Texture {
        self.texture_with_mips(size, format, 1)
    }

    pub(crate) fn texture_with_mips(
        &self,
        size: glam::UVec2,
        format: wgpu::TextureFormat,
        mip_level_count: u32,
    ) -> wgpu::Texture {
        use wgpu::TextureUsages as Usages;
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: size.x.max(1),
                height: size.y.max(1),
                depth_or_array_layers: 1,
            },
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
            view_formats: &[],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_linux_is_told_of_apt() {
        let names_apt = ["linux", "windows", "macos"].map(|os| driver_advice(os).contains("apt"));
        assert_eq!(names_apt, [true, false, false]);
    }
}
