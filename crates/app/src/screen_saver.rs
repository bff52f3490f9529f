//! Keeps the screen from blanking while a pad is in use, since desktops count only keys and the mouse.

use std::{sync::mpsc, time::Duration};

use hullsong_ui::{InputEvent, PadEvent};

/// A pad that has sent nothing for this long counts as put down, and the screen may blank again.
const IDLE_TIMEOUT: Duration = Duration::from_secs(5 * 60);
/// The least tilt of a stick that counts as activity. A worn stick drifts, but not this far.
const MIN_DELIBERATE_TILT: f32 = 0.5;
const REASON: &str = "Playing with a gamepad";

/// Holds off the screen saver from another thread, since the desktop may be slow to answer.
pub(crate) struct ScreenSaverInhibitor(mpsc::SyncSender<()>);

impl ScreenSaverInhibitor {
    pub(crate) fn start() -> Self {
        let (sender, activity) = mpsc::sync_channel(1);
        std::thread::spawn(move || inhibit_while_active(&activity, IDLE_TIMEOUT, inhibit));
        Self(sender)
    }

    /// Restarts the idle timeout if `event` shows that someone is holding the pad.
    pub(crate) fn on_pad_event(&self, event: InputEvent) {
        let is_press_or_tilt = matches!(
            event,
            InputEvent::Pressed(_) | InputEvent::OnPad(_, PadEvent::Pressed(..))
        ) || matches!(event, InputEvent::Tilted(_, tilt) if tilt.length() > MIN_DELIBERATE_TILT);
        if is_press_or_tilt {
            self.0.try_send(()).ok();
        }
    }
}

/// Calls `inhibit` on any `activity`, and holds its guard until there has been none for
/// `idle_timeout`.
fn inhibit_while_active<Guard>(
    activity: &mpsc::Receiver<()>,
    idle_timeout: Duration,
    inhibit: impl Fn() -> Guard,
) {
    while activity.recv().is_ok() {
        let _guard = inhibit();
        while activity.recv_timeout(idle_timeout).is_ok() {}
    }
}

#[cfg(not(target_os = "linux"))]
fn inhibit() -> impl Sized {
    keepawake::Builder::default().display(true).reason(REASON).create()
}

/// Asks both the desktop, over D-Bus, and the X server, which blanks the screen itself under a bare
/// window manager. Each request lasts as long as its connection is open.
#[cfg(target_os = "linux")]
fn inhibit() -> impl Sized {
    let desktop = inhibit_desktop().inspect_err(|error| log::info!("no screen saver: {error}"));
    (desktop, suspend_x11_screen_saver())
}

#[cfg(target_os = "linux")]
fn inhibit_desktop() -> Result<dbus::blocking::Connection, dbus::Error> {
    const SERVICE: &str = "org.freedesktop.ScreenSaver";
    let bus = dbus::blocking::Connection::new_session()?;
    let saver = bus.with_proxy(SERVICE, "/org/freedesktop/ScreenSaver", Duration::from_secs(5));
    let (_cookie,): (u32,) = saver.method_call(SERVICE, "Inhibit", ("Hullsong", REASON))?;
    Ok(bus)
}

#[cfg(target_os = "linux")]
fn suspend_x11_screen_saver() -> anyhow::Result<x11rb::rust_connection::RustConnection> {
    use x11rb::protocol::screensaver::ConnectionExt;
    let (server, _) = x11rb::connect(None)?;
    server.screensaver_suspend(1)?.check()?;
    Ok(server)
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use hullsong_ui::{PadButton, Stick};

    use super::*;

    #[test]
    fn a_press_or_a_real_tilt_counts_as_activity_and_a_drifting_stick_does_not() {
        let (sender, activity) = mpsc::sync_channel(1);
        let inhibitor = ScreenSaverInhibitor(sender);
        let counts = |event| {
            inhibitor.on_pad_event(event);
            activity.try_recv().is_ok()
        };
        assert!(counts(InputEvent::Pressed(PadButton::South.into())));
        assert!(counts(InputEvent::Tilted(Stick::Left, Vec2::Y)));
        assert!(!counts(InputEvent::Tilted(Stick::Left, Vec2::splat(0.1))));
    }

    #[test]
    fn the_screen_is_held_from_any_activity_until_the_pad_is_put_down() {
        let (sender, activity) = mpsc::channel();
        let (inhibited, inhibitions) = mpsc::channel();
        // The guard is a sender, whose receiver learns when it is dropped.
        let inhibit = move || {
            let (guard, released) = mpsc::channel::<()>();
            inhibited.send(released).unwrap();
            guard
        };
        let thread =
            std::thread::spawn(move || inhibit_while_active(&activity, Duration::ZERO, inhibit));
        for _ in 0..2 {
            sender.send(()).unwrap();
            let released = inhibitions.recv().unwrap();
            assert_eq!(released.recv(), Err(mpsc::RecvError));
        }
        drop(sender);
        thread.join().unwrap();
        assert!(inhibitions.recv().is_err());
    }
}
