//! The window, and which GPU draws in it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Instant,
};

use anyhow::Context as _;
use glam::UVec2;
use hullsong_render::{Gpu, GpuError, Scene};
use hullsong_ui::Look;
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, OwnedDisplayHandle},
    window::{Fullscreen, Window},
};

use crate::{
    canvas::{Canvas, window_size},
    confinement::Confinement,
    display,
    easel::Easel,
    outage::Outage,
};

pub(crate) struct Screen {
    /// Nothing from losing the GPU or the surface until it is reopened.
    canvas: Option<Canvas>,
    display: OwnedDisplayHandle,
    window: Arc<Window>,
    look: Look,
    confinement: Confinement,
    /// The latest.
    outage: Option<Outage>,
    /// Adapters that opened and then failed at once. They are tried last.
    suspects: Vec<wgpu::AdapterInfo>,
}

impl Screen {
    pub(crate) fn open(event_loop: &ActiveEventLoop, look: Look) -> anyhow::Result<Self> {
        let screen = Self::open_hidden(event_loop, look)?;
        screen.window.set_visible(true);
        Ok(screen)
    }

    pub(crate) fn open_hidden(event_loop: &ActiveEventLoop, look: Look) -> anyhow::Result<Self> {
        let attributes = display::window_attributes(event_loop)
            .with_fullscreen(full_screen(look))
            .with_visible(false);
        let mut screen = Self {
            canvas: None,
            display: event_loop.owned_display_handle(),
            window: Arc::new(event_loop.create_window(attributes).context("no window would open")?),
            look,
            confinement: Confinement::default(),
            outage: None,
            suspects: Vec::new(),
        };
        screen.canvas = Some(screen.open_canvas(true)?);
        Ok(screen)
    }

    /// The instance is new each time, since a driver that was reset or updated voids the old one.
    fn open_canvas(&self, accepts_software: bool) -> Result<Canvas, GpuError> {
        let display = Box::new(self.display.clone());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(display);
        let instance = wgpu::Instance::new(descriptor);
        let mut adapters = Gpu::adapters(&instance);
        adapters.retain(|adapter| {
            accepts_software || adapter.get_info().device_type != wgpu::DeviceType::Cpu
        });
        adapters.sort_by_key(|adapter| self.suspects.contains(&adapter.get_info()));
        Gpu::first_working(adapters, |gpu| {
            Canvas::open(&instance, gpu, &self.window, self.look)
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

    /// The same after a `failure`, which it gives back if the GPU has been failing for too long.
    pub(crate) fn close_gpu_after(
        &mut self,
        failure: GpuError,
        now: Instant,
    ) -> Result<(), GpuError> {
        let Some(canvas) = &self.canvas else { return Ok(()) };
        let gpu = canvas.easel.gpu();
        if !canvas.has_worked() {
            self.suspects.push(gpu.adapter().get_info());
        }
        let is_worth_waiting_for = canvas.has_worked() && !gpu.is_software();
        let outage = Outage::after_loss(self.outage, is_worth_waiting_for, now);
        self.outage = Some(outage);
        self.close_gpu();
        if outage.is_hopeless() { Err(failure) } else { Ok(()) }
    }

    /// Tries for a GPU, if it is time to. An error means that it has given up.
    pub(crate) fn reopen_gpu(&mut self, now: Instant) -> Result<(), GpuError> {
        if self.outage.is_some_and(|outage| !outage.is_retry_due(now)) {
            return Ok(());
        }
        let accepts_software = self.outage.is_none_or(|outage| outage.accepts_software(now));
        match self.open_canvas(accepts_software) {
            Ok(canvas) => self.canvas = Some(canvas),
            Err(failure) => {
                let Some(outage) = &mut self.outage else { return Err(failure) };
                outage.note_failed_retry(now);
                if outage.is_hopeless() {
                    return Err(failure);
                }
            }
        }
        Ok(())
    }

    /// On X11, winit asks the server for the size and panics if there is no answer. It has no other
    /// way to tell of a broken connection.
    pub(crate) fn is_connected(&self) -> bool {
        catch_unwind(AssertUnwindSafe(|| self.size())).is_ok()
    }

    pub(crate) fn size(&self) -> UVec2 {
        window_size(&self.window)
    }

    pub(crate) fn window(&self) -> &Window {
        &self.window
    }

    pub(crate) fn easel(&mut self) -> Option<&mut Easel> {
        self.canvas.as_mut().map(|canvas| &mut canvas.easel)
    }

    pub(crate) fn confine_pointer(&mut self, is_wanted: bool) {
        self.confinement.set(&self.window, is_wanted);
    }

    /// Egui gets the pointer and never the keyboard, so that no key can move its focus.
    pub(crate) fn notice(&mut self, event: &WindowEvent) {
        if let Some(inside) = self.confinement.way_back(event, || window_size(&self.window)) {
            self.window.set_cursor_position(inside).ok();
        }
        let is_key = matches!(event, WindowEvent::KeyboardInput { .. } | WindowEvent::Ime(_));
        if !is_key && let Some(canvas) = &mut self.canvas {
            canvas.notice(&self.window, event);
        }
    }

    /// Returns whether a picture reached the window.
    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        look: Look,
        mut interface: impl FnMut(&egui::Ui),
    ) -> Result<bool, GpuError> {
        let before = std::mem::replace(&mut self.look, look);
        if look.is_full_screen != before.is_full_screen {
            self.window.set_fullscreen(full_screen(look));
        }
        let Some(canvas) = &mut self.canvas else { return Ok(false) };
        canvas.draw(&self.window, scene, look, &mut interface)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.close_gpu();
    }
}

fn full_screen(look: Look) -> Option<Fullscreen> {
    look.is_full_screen.then_some(Fullscreen::Borderless(None))
}
