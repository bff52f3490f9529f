//! Keeps the screen from blanking while a pad is in use, since desktops count only keys and the mouse.

use std::{sync::mpsc, time::Duration};

use hullsong_ui::Signal;

/// A pad that has lain still for this long has been put down.
const PUT_DOWN_AFTER: Duration = Duration::from_secs(5 * 60);
/// A worn stick drifts by itself, but not this far.
const DELIBERATE_TILT: f32 = 0.5;
const REASON: &str = "Playing with a gamepad";

/// The desktop is asked on another thread, since it may be slow to answer.
pub(crate) struct Awake(mpsc::SyncSender<()>);

impl Awake {
    pub(crate) fn start() -> Self {
        let (sender, activity) = mpsc::sync_channel(1);
        std::thread::spawn(move || serve(&activity, PUT_DOWN_AFTER, inhibit));
        Self(sender)
    }

    /// Takes in a signal of the pad.
    pub(crate) fn notice(&self, signal: Signal) {
        let is_deliberate = matches!(signal, Signal::Pressed(_))
            || matches!(signal, Signal::Tilted(_, tilt) if tilt.length() > DELIBERATE_TILT);
        if is_deliberate {
            self.0.try_send(()).ok();
        }
    }
}

/// Holds what `inhibit` returns from any `activity` until there has been none for `patience`.
fn serve<Guard>(activity: &mpsc::Receiver<()>, patience: Duration, inhibit: impl Fn() -> Guard) {
    while activity.recv().is_ok() {
        let _guard = inhibit();
        while activity.recv_timeout(patience).is_ok() {}
    }
}

#[cfg(not(target_os = "linux"))]
fn inhibit() -> impl Sized {
    keepawake::Builder::default().display(true).reason(REASON).create()
}

/// Desktops listen on D-Bus, and under a bare window manager the X server blanks the screen itself.
/// Each is held off for as long as its connection is open.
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
        let awake = Awake(sender);
        let counts = |signal| {
            awake.notice(signal);
            activity.try_recv().is_ok()
        };
        assert!(counts(Signal::Pressed(PadButton::South.into())));
        assert!(counts(Signal::Tilted(Stick::Left, Vec2::Y)));
        assert!(!counts(Signal::Tilted(Stick::Left, Vec2::splat(0.1))));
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
        let server = std::thread::spawn(move || serve(&activity, Duration::ZERO, inhibit));
        for _ in 0..2 {
            sender.send(()).unwrap();
            let released = inhibitions.recv().unwrap();
            assert_eq!(released.recv(), Err(mpsc::RecvError));
        }
        drop(sender);
        server.join().unwrap();
        assert!(inhibitions.recv().is_err());
    }
}
