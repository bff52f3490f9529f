//! A window's surface, on one adapter.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Arc,
};

use glam::UVec2;
use hullsong_render::{Gpu, GpuError, Scene};
use hullsong_ui::DisplayOptions;
use wgpu::CurrentSurfaceTexture as Next;
use winit::{event::WindowEvent, window::Window};

use crate::gpu_context::GpuContext;

pub(crate) struct Canvas {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    pub(crate) gpu_context: GpuContext,
    /// Turns the window's events into egui's, and applies egui's cursor, clipboard and IME requests.
    egui_window: egui_winit::State,
    frames_shown: u64,
}

impl Canvas {
    /// Opens and configures the surface, since an adapter may offer to draw on one and then fail to.
    pub(crate) fn open(
        instance: &wgpu::Instance,
        gpu: Gpu,
        window: &Arc<Window>,
        display_options: DisplayOptions,
    ) -> Result<Self, GpuError> {
        let unusable = || GpuError::Failed(format!("{} cannot draw in this window", gpu.name()));
        let surface = instance.create_surface(window.clone()).map_err(|_| unusable())?;
        let size = surface_size(window_size(window), gpu.largest_side_px()).unwrap_or(UVec2::ONE);
        let mut config =
            surface.get_default_config(gpu.adapter(), size.x, size.y).ok_or_else(unusable)?;
        // The renderer and egui both apply their own gamma.
        let formats = surface.get_capabilities(gpu.adapter()).formats;
        let is_linear = |format: &wgpu::TextureFormat| {
            matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm)
        };
        config.format = formats.into_iter().find(is_linear).unwrap_or(config.format);
        config.present_mode = present_mode(display_options.vsync);

        let largest_side = Some(gpu.largest_side_px() as usize);
        let gpu_context = GpuContext::new(gpu, config.format, display_options);
        surface.configure(gpu_context.gpu().device(), &config);
        gpu_context.check()?;
        let context = gpu_context.egui().clone();
        let root = egui::ViewportId::ROOT;
        let egui_window = egui_winit::State::new(context, root, window, None, None, largest_side);
        Ok(Self {
            surface,
            config,
            needs_configuring: false,
            gpu_context,
            egui_window,
            frames_shown: 0,
        })
    }

    /// Whether no frame has reached the window yet.
    pub(crate) fn is_blank(&self) -> bool {
        self.frames_shown == 0
    }

    /// Whether the adapter has proved to work. A frame that crashes the GPU is reported only at the
    /// next, so that takes two frames.
    pub(crate) fn has_worked(&self) -> bool {
        self.frames_shown > 1
    }

    pub(crate) fn handle_event(&mut self, window: &Window, event: &WindowEvent) {
        let _ = self.egui_window.on_window_event(window, event);
    }

    /// Returns whether a picture reached the window. After an error the canvas must be made again.
    pub(crate) fn draw(
        &mut self,
        window: &Window,
        scene: &Scene,
        display_options: DisplayOptions,
        interface: &mut dyn FnMut(&mut egui::Ui),
    ) -> Result<bool, GpuError> {
        let drawn = catch_unwind(AssertUnwindSafe(|| {
            self.gpu_context.set_display_options(display_options);
            let Some(frame) = self.next_frame(window_size(window), display_options.vsync)? else {
                return Ok(false);
            };
            self.paint(frame, window, scene, interface);
            // On Wayland, no redraw follows a picture that failed to be presented.
            self.gpu_context.check()?;
            self.frames_shown += 1;
            Ok(true)
        }));
        // Both `Device::poll` and egui's renderer panic on a lost device. Any other panic is a bug.
        drawn.unwrap_or_else(|panic| {
            self.gpu_context.check()?;
            resume_unwind(panic)
        })
    }

    /// The texture to draw the next frame on, or `None` if the frame is to be skipped.
    fn next_frame(
        &mut self,
        window_px: UVec2,
        vsync: bool,
    ) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        self.gpu_context.poll()?;
        let Some(size) = surface_size(window_px, self.gpu_context.gpu().largest_side_px()) else {
            return Ok(None);
        };
        let config = wgpu::SurfaceConfiguration {
            width: size.x,
            height: size.y,
            present_mode: present_mode(vsync),
            ..self.config.clone()
        };
        if self.needs_configuring || config != self.config {
            self.surface.configure(self.gpu_context.gpu().device(), &config);
            self.config = config;
            self.gpu_context.check()?;
        }
        let next = self.surface.get_current_texture();
        self.needs_configuring = matches!(next, Next::Suboptimal(_) | Next::Outdated);
        frame_from(next)
    }

    fn paint(
        &mut self,
        frame: wgpu::SurfaceTexture,
        window: &Window,
        scene: &Scene,
        interface: &mut dyn FnMut(&mut egui::Ui),
    ) {
        let size = window_size(window);
        let zoom = self.gpu_context.pixels_per_point(size) / window.scale_factor() as f32;
        self.gpu_context.egui().options_mut(|options| options.zoom_factor = zoom);
        let input = self.egui_window.take_egui_input(window);
        let mut output = self.gpu_context.egui().run_ui(input, |ui| interface(ui));
        // A window past the adapter's limit gets a smaller picture, which the desktop stretches.
        output.pixels_per_point *= frame.texture.width() as f32 / size.x.max(1) as f32;
        self.gpu_context.draw(scene, &mut output, &frame.texture);
        self.egui_window.handle_platform_output(window, output.platform_output);
        window.pre_present_notify();
        self.gpu_context.gpu().queue().present(frame);
    }
}

/// The size of the window's contents, in pixels.
pub(crate) fn window_size(window: &Window) -> UVec2 {
    <[u32; 2]>::from(window.inner_size()).into()
}

/// `AutoVsync` would prefer `FifoRelaxed`, which tears whenever a frame is late.
fn present_mode(vsync: bool) -> wgpu::PresentMode {
    if vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync }
}

/// The size to draw a window at: its own, scaled down to the adapter's limit. A minimised window has
/// none.
fn surface_size(window_px: UVec2, largest_side_px: u32) -> Option<UVec2> {
    let longest = u64::from(window_px.max_element());
    let fit =
        |side| (u64::from(side) * longest.min(largest_side_px.into()) / longest).max(1) as u32;
    (window_px.min_element() > 0).then(|| window_px.map(fit))
}

fn frame_from(next: Next) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
    match next {
        Next::Success(frame) | Next::Suboptimal(frame) => Ok(Some(frame)),
        Next::Timeout | Next::Occluded | Next::Outdated => Ok(None),
        Next::Lost | Next::Validation => Err(GpuError::Failed("its surface was lost".into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_surface_follows_the_window_within_the_adapters_limit() {
        let size = |x, y| surface_size(UVec2::new(x, y), 8192).map(<(u32, u32)>::from);
        assert_eq!([size(0, 0), size(1280, 0), size(0, 720)], [None; 3]);
        assert_eq!(size(1601, 901), Some((1601, 901)));
        assert_eq!(size(16_384, 9000), Some((8192, 4500)));
        assert_eq!(size(1, 60_000), Some((1, 8192)));
    }

    #[test]
    fn a_late_frame_is_skipped_and_only_a_lost_surface_is_remade() {
        for next in [Next::Timeout, Next::Occluded, Next::Outdated] {
            assert!(matches!(frame_from(next), Ok(None)));
        }
        assert!(frame_from(Next::Lost).is_err());
    }
}
