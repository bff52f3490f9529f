//! The window and its surface, and what is done when either misbehaves.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Context as _;
use glam::UVec2;
use hullsong_render::{Gpu, GpuError, Scene};
use hullsong_ui::Look;
use wgpu::CurrentSurfaceTexture as Next;
use winit::{
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Window},
};

use crate::easel::Easel;

/// A GPU that fails again this soon after it was reopened is given up on.
const RELAPSE: Duration = Duration::from_secs(5);

pub(crate) struct Screen {
    /// Nothing between losing the GPU or the surface and the next frame.
    canvas: Option<Canvas>,
    instance: wgpu::Instance,
    window: Arc<Window>,
    look: Look,
    last_fault: Option<Instant>,
}

struct Canvas {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    easel: Easel,
    input: egui_winit::State,
}

impl Screen {
    pub(crate) fn open(event_loop: &ActiveEventLoop, look: Look) -> anyhow::Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Hullsong")
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_fullscreen(full_screen(look))
            .with_visible(false);
        // A desktop finds the window's icon by this name, under X11 too.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes, "hullsong", "hullsong",
        );
        let window =
            Arc::new(event_loop.create_window(attributes).context("no window would open")?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let canvas = Canvas::new(&instance, &window, look)?;
        window.set_visible(true);
        Ok(Self { canvas: Some(canvas), instance, window, look, last_fault: None })
    }

    pub(crate) fn take_on(&mut self, look: Look) {
        let before = std::mem::replace(&mut self.look, look);
        if look.is_full_screen != before.is_full_screen {
            self.window.set_fullscreen(full_screen(look));
        }
        if let Some(canvas) = &mut self.canvas {
            canvas.needs_configuring |= look.vsync != before.vsync;
            canvas.easel.take_on(look);
        }
    }

    /// Makes everything on the GPU again, at the next frame.
    pub(crate) fn start_afresh(&mut self) {
        self.canvas = None;
    }

    pub(crate) fn size(&self) -> UVec2 {
        <[u32; 2]>::from(self.window.inner_size()).into()
    }

    pub(crate) fn easel(&mut self) -> Option<&mut Easel> {
        self.canvas.as_mut().map(|it| &mut it.easel)
    }

    pub(crate) fn request_frame(&self) {
        self.window.request_redraw();
    }

    /// Egui gets the pointer and never the keyboard, so that no key can move its focus.
    pub(crate) fn notice(&mut self, event: &WindowEvent) {
        let is_key = matches!(event, WindowEvent::KeyboardInput { .. } | WindowEvent::Ime(_));
        if let Some(canvas) = self.canvas.as_mut().filter(|_| !is_key) {
            let _ = canvas.input.on_window_event(&self.window, event);
        }
    }

    /// Returns whether a picture reached the window.
    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        mut interface: impl FnMut(&egui::Ui),
    ) -> anyhow::Result<bool> {
        let size = self.size();
        let canvas = match &mut self.canvas {
            Some(canvas) => canvas,
            none => none.insert(Canvas::new(&self.instance, &self.window, self.look)?),
        };
        match canvas.next_frame(size, self.look.vsync) {
            Ok(Some(frame)) => canvas.paint(frame, &self.window, scene, &mut interface),
            Ok(None) => return Ok(false),
            Err(fault) => return self.recover(fault).map(|()| false),
        }
        Ok(true)
    }

    fn recover(&mut self, fault: String) -> anyhow::Result<()> {
        if self.last_fault.replace(Instant::now()).is_some_and(|last| last.elapsed() < RELAPSE) {
            return Err(GpuError::Failed(fault).into());
        }
        log::warn!("reopening the GPU: {fault}");
        self.start_afresh();
        Ok(())
    }
}

impl Canvas {
    fn new(instance: &wgpu::Instance, window: &Arc<Window>, look: Look) -> Result<Self, GpuError> {
        let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::Missing)?;
        let gpu = Gpu::open(instance, Some(&surface))?;
        let mut config =
            surface.get_default_config(gpu.adapter(), 1, 1).ok_or(GpuError::Missing)?;
        // The renderer and egui both apply their own gamma.
        let formats = surface.get_capabilities(gpu.adapter()).formats;
        let is_plain = |format: &wgpu::TextureFormat| {
            matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm)
        };
        config.format = formats.into_iter().find(is_plain).unwrap_or(config.format);

        let largest_side = Some(gpu.largest_side_px() as usize);
        let easel = Easel::new(gpu, config.format, look);
        let (context, root) = (easel.context().clone(), egui::ViewportId::ROOT);
        let input = egui_winit::State::new(context, root, window, None, None, largest_side);
        Ok(Self { surface, config, needs_configuring: true, easel, input })
    }

    /// Nothing means that this frame is skipped, and an error that the canvas must be made again.
    fn next_frame(
        &mut self,
        window_px: UVec2,
        vsync: bool,
    ) -> Result<Option<wgpu::SurfaceTexture>, String> {
        if let Some(fault) = self.easel.fault() {
            return Err(fault.into());
        }
        let Some(size) = surface_size(window_px, self.easel.gpu().largest_side_px()) else {
            return Ok(None);
        };
        if self.needs_configuring || size != UVec2::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            self.config.present_mode =
                if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
            self.surface.configure(self.easel.gpu().device(), &self.config);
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
        interface: &mut dyn FnMut(&egui::Ui),
    ) {
        let size = UVec2::from(<[u32; 2]>::from(window.inner_size()));
        let zoom = self.easel.pixels_per_point(size) / window.scale_factor() as f32;
        self.easel.context().options_mut(|options| options.zoom_factor = zoom);
        let input = self.input.take_egui_input(window);
        let mut output = self.easel.context().run_ui(input, |ui| interface(ui));
        // A window past the adapter's limit gets a smaller picture, which the desktop stretches.
        output.pixels_per_point *= frame.texture.width() as f32 / size.x.max(1) as f32;
        self.easel.draw(scene, &mut output, &frame.texture);
        self.input.handle_platform_output(window, output.platform_output);
        window.pre_present_notify();
        self.easel.gpu().queue().present(frame);
    }
}

fn full_screen(look: Look) -> Option<Fullscreen> {
    look.is_full_screen.then_some(Fullscreen::Borderless(None))
}

/// The size to draw a window at, in its own shape. A minimised one has none.
fn surface_size(window_px: UVec2, largest_side_px: u32) -> Option<UVec2> {
    let longest = u64::from(window_px.max_element());
    let fit =
        |side| (u64::from(side) * longest.min(largest_side_px.into()) / longest).max(1) as u32;
    (window_px.min_element() > 0).then(|| window_px.map(fit))
}

fn frame_from(next: Next) -> Result<Option<wgpu::SurfaceTexture>, String> {
    match next {
        Next::Success(frame) | Next::Suboptimal(frame) => Ok(Some(frame)),
        Next::Timeout | Next::Occluded | Next::Outdated => Ok(None),
        Next::Lost | Next::Validation => Err("its surface was lost".into()),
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
