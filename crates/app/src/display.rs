//! The desktop: where a window goes on it, and whether one can open at all.

use std::time::Instant;

use glam::DVec2;
use hullsong_render::Quality;
use hullsong_ui::Options;
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalPosition},
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowAttributes, WindowId},
};

use crate::window_surface::WindowSurface;

/// The window's size on a monitor that has room for it, in logical pixels.
const DEFAULT_SIZE: DVec2 = DVec2::new(1280.0, 720.0);
/// The most of a monitor's width or height that the window takes. Winit cannot tell the work area, so
/// the rest is left for the title bar and the taskbar.
const MAX_MONITOR_SHARE: f64 = 0.8;

/// What to tell a player who has no display.
pub(crate) const NO_DISPLAY_HELP: &str = if cfg!(target_os = "linux") {
    "no display was found. Run this from a desktop, or set DISPLAY or WAYLAND_DISPLAY. X11 \
     needs the libraries xkbcommon-x11, Xcursor, Xi and X11-xcb: on Debian or Ubuntu, run `sudo \
     apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`"
} else {
    "no display was found. Run this from a desktop"
};

/// The attributes of a window that fits the primary monitor and is centred on it.
pub(crate) fn window_attributes(event_loop: &ActiveEventLoop) -> WindowAttributes {
    let mut attributes = Window::default_attributes().with_title("Hullsong");
    let mut size = DEFAULT_SIZE;
    // Wayland has no primary monitor.
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    if let Some(monitor) = monitor.filter(|monitor| monitor.size().height > 0) {
        let monitor_px = DVec2::new(monitor.size().width.into(), monitor.size().height.into());
        size = size_within(monitor_px / monitor.scale_factor());
        let margin = ((monitor_px - size * monitor.scale_factor()) / 2.0).as_ivec2();
        let corner = monitor.position();
        attributes = attributes
            .with_position(PhysicalPosition::new(corner.x + margin.x, corner.y + margin.y));
    }
    // A desktop finds the window's icon by this name, under X11 too.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "hullsong", "hullsong",
    );
    // The build script embeds the icon under this number.
    #[cfg(windows)]
    let attributes = {
        use winit::{
            platform::windows::{IconExtWindows, WindowAttributesExtWindows},
            window::Icon,
        };
        let icon = Icon::from_resource(1, None).ok();
        attributes.with_window_icon(icon.clone()).with_taskbar_icon(icon)
    };
    attributes.with_inner_size(LogicalSize::new(size.x, size.y))
}

/// The default size, scaled down to fit a `monitor` if need be. Both are in logical pixels.
fn size_within(monitor: DVec2) -> DVec2 {
    let scale = (monitor * MAX_MONITOR_SHARE / DEFAULT_SIZE).min_element().min(1.0);
    (DEFAULT_SIZE * scale).round()
}

/// Keeps the event loop idle `until` an instant.
pub(crate) fn sleep_until(event_loop: &ActiveEventLoop, until: Instant) {
    // If the X server goes while winit waits, Xlib exits the process before anything can be saved.
    #[cfg(target_os = "linux")]
    if winit::platform::x11::ActiveEventLoopExtX11::is_x11(event_loop) {
        std::thread::sleep(until.saturating_duration_since(Instant::now()));
    }
    event_loop.set_control_flow(ControlFlow::WaitUntil(until));
}

/// For `doctor`: opens a window and its surface as the game does, but hidden.
pub(crate) fn diagnose() -> Result<String, String> {
    let event_loop = EventLoop::new().map_err(|_| NO_DISPLAY_HELP)?;
    let mut probe = Probe { result: Err(NO_DISPLAY_HELP.into()) };
    event_loop.run_app(&mut probe).map_err(|error| error.to_string())?;
    probe.result
}

/// Opens a hidden window, notes the result, and ends the event loop.
struct Probe {
    result: Result<String, String>,
}

impl ApplicationHandler for Probe {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.result = match WindowSurface::open_hidden(event_loop, Options::default().display()) {
            Ok(mut surface) => {
                let gpu = surface.gpu_context().map(|context| context.gpu());
                let describe = |gpu| {
                    let quality = Quality::suited_to(gpu).name();
                    format!("a window opens, and {} draws in it at {quality} quality", gpu.name())
                };
                Ok(gpu.map(describe).unwrap_or_default())
            }
            Err(error) => Err(format!("there is one, but {error:#}")),
        };
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_keeps_its_shape_and_leaves_room_for_a_title_bar_and_a_taskbar() {
        let size = |width, height, scale: f64| size_within(DVec2::new(width, height) / scale);
        assert_eq!(size(1920.0, 1080.0, 1.0), DEFAULT_SIZE);
        assert_eq!(size(3840.0, 2160.0, 2.0), DEFAULT_SIZE);
        assert_eq!(size(1920.0, 1080.0, 1.5), DVec2::new(1024.0, 576.0));
        assert_eq!(size(1080.0, 1920.0, 1.0), DVec2::new(864.0, 486.0));
    }
}
