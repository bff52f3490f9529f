//! The window, and which GPU draws in it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Instant,
};

use anyhow::Context as _;
use glam::UVec2;
use hullsong_render::{Gpu, GpuError, Scene};
use hullsong_ui::DisplayOptions;
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, OwnedDisplayHandle},
    window::{Fullscreen, Window},
};

use crate::{
    canvas::{Canvas, window_size},
    display,
    gpu_context::GpuContext,
    gpu_outage::GpuOutage,
    pointer_confinement::PointerConfinement,
};

/// A window with a surface to draw on. It chooses the GPU, and reopens it after a failure.
pub(crate) struct WindowSurface {
    /// `None` from the loss of the GPU or the surface until they are reopened.
    canvas: Option<Canvas>,
    display: OwnedDisplayHandle,
    window: Arc<Window>,
    display_options: DisplayOptions,
    confinement: PointerConfinement,
    /// The latest outage, which may be over.
    outage: Option<GpuOutage>,
    /// Adapters that opened and then failed at once. They are tried last.
    failed_adapters: Vec<wgpu::AdapterInfo>,
}

impl WindowSurface {
    pub(crate) fn open(
        event_loop: &ActiveEventLoop,
        display_options: DisplayOptions,
    ) -> anyhow::Result<Self> {
        let surface = Self::open_hidden(event_loop, display_options)?;
        surface.window.set_visible(true);
        Ok(surface)
    }

    pub(crate) fn open_hidden(
        event_loop: &ActiveEventLoop,
        display_options: DisplayOptions,
    ) -> anyhow::Result<Self> {
        let attributes = display::window_attributes(event_loop)
            .with_fullscreen(full_screen(display_options))
            .with_visible(false);
        let mut surface = Self {
            canvas: None,
            display: event_loop.owned_display_handle(),
            window: Arc::new(event_loop.create_window(attributes).context("no window would open")?),
            display_options,
            confinement: PointerConfinement::default(),
            outage: None,
            failed_adapters: Vec::new(),
        };
        surface.canvas = Some(surface.open_canvas(true)?);
        Ok(surface)
    }

    /// Opens a canvas on the best adapter that works. It makes a new wgpu instance each time, since a
    /// driver's reset or update invalidates the old one.
    fn open_canvas(&self, accepts_software: bool) -> Result<Canvas, GpuError> {
        let display = Box::new(self.display.clone());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(display);
        let instance = wgpu::Instance::new(descriptor);
        let mut adapters = Gpu::adapters(&instance);
        adapters.retain(|adapter| {
            accepts_software || adapter.get_info().device_type != wgpu::DeviceType::Cpu
        });
        adapters.sort_by_key(|adapter| self.failed_adapters.contains(&adapter.get_info()));
        Gpu::first_working(adapters, |gpu| {
            Canvas::open(&instance, gpu, &self.window, self.display_options)
                .inspect_err(|error| log::info!("passing over an adapter: {error}"))
        })
    }

    pub(crate) fn has_gpu(&self) -> bool {
        self.canvas.is_some()
    }

    /// Whether nothing has been shown since the GPU was last opened or lost.
    pub(crate) fn is_blank(&self) -> bool {
        self.canvas.as_ref().is_none_or(Canvas::is_blank)
    }

    /// Drops everything on the GPU. Wgpu can panic over a frame that was left open.
    pub(crate) fn close_gpu(&mut self) {
        catch_unwind(AssertUnwindSafe(|| drop(self.canvas.take()))).ok();
    }

    /// Closes the GPU after a `failure`, and returns that error if the outage has lasted too long.
    pub(crate) fn close_gpu_after(
        &mut self,
        failure: GpuError,
        now: Instant,
    ) -> Result<(), GpuError> {
        let Some(canvas) = &self.canvas else { return Ok(()) };
        let gpu = canvas.gpu_context.gpu();
        if !canvas.has_worked() {
            self.failed_adapters.push(gpu.adapter().get_info());
        }
        let was_working_hardware = canvas.has_worked() && !gpu.is_software();
        let outage = GpuOutage::after_loss(self.outage, was_working_hardware, now);
        self.outage = Some(outage);
        self.close_gpu();
        if outage.has_timed_out() { Err(failure) } else { Ok(()) }
    }

    /// Tries to open a GPU, if a retry is due. An error means that it has given up.
    pub(crate) fn reopen_gpu(&mut self, now: Instant) -> Result<(), GpuError> {
        if self.outage.is_some_and(|outage| !outage.is_retry_due(now)) {
            return Ok(());
        }
        let accepts_software = self.outage.is_none_or(|outage| outage.accepts_software(now));
        match self.open_canvas(accepts_software) {
            Ok(canvas) => self.canvas = Some(canvas),
            Err(failure) => {
                let Some(outage) = &mut self.outage else { return Err(failure) };
                outage.record_failed_retry(now);
                if outage.has_timed_out() {
                    return Err(failure);
                }
            }
        }
        Ok(())
    }

    /// Whether the display is still there. On X11, winit asks the server for the size and panics if
    /// there is no answer, which is its only sign of a broken connection.
    pub(crate) fn is_connected(&self) -> bool {
        catch_unwind(AssertUnwindSafe(|| self.size())).is_ok()
    }

    pub(crate) fn size(&self) -> UVec2 {
        window_size(&self.window)
    }

    pub(crate) fn window(&self) -> &Window {
        &self.window
    }

    pub(crate) fn gpu_context(&mut self) -> Option<&mut GpuContext> {
        self.canvas.as_mut().map(|canvas| &mut canvas.gpu_context)
    }

    pub(crate) fn confine_pointer(&mut self, is_wanted: bool) {
        self.confinement.set(&self.window, is_wanted);
    }

    /// Passes an event to egui. It gets key presses only while a text field `wants_text`, so that the
    /// key that opens the field is not typed into it, and no key moves egui's focus.
    pub(crate) fn handle_event(&mut self, event: &WindowEvent, wants_text: bool) {
        if let Some(inside) =
            self.confinement.position_to_restore(event, || window_size(&self.window))
        {
            self.window.set_cursor_position(inside).ok();
        }
        let is_key_press =
            matches!(event, WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed());
        if (wants_text || !is_key_press)
            && let Some(canvas) = &mut self.canvas
        {
            canvas.handle_event(&self.window, event);
        }
    }

    /// Returns whether a picture reached the window.
    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        display_options: DisplayOptions,
        mut interface: impl FnMut(&mut egui::Ui),
    ) -> Result<bool, GpuError> {
        let before = std::mem::replace(&mut self.display_options, display_options);
        if display_options.is_full_screen != before.is_full_screen {
            self.window.set_fullscreen(full_screen(display_options));
        }
        let Some(canvas) = &mut self.canvas else { return Ok(false) };
        canvas.draw(&self.window, scene, display_options, &mut interface)
    }
}

impl Drop for WindowSurface {
    fn drop(&mut self) {
        self.close_gpu();
    }
}

fn full_screen(display_options: DisplayOptions) -> Option<Fullscreen> {
    display_options.is_full_screen.then_some(Fullscreen::Borderless(None))
}
