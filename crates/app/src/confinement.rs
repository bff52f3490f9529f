//! Keeps the pointer in the window while it aims, so that no shot is a click on another program.

use winit::{
    dpi::PhysicalPosition,
    event::WindowEvent,
    window::{CursorGrabMode, Window},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Free,
    Confined,
    /// The desktop would not do it: macOS never does, and X11 not while another program has a grab.
    Refused,
}

#[derive(Default)]
pub(crate) struct Confinement {
    state: State,
    last_position: Option<PhysicalPosition<f64>>,
}

impl Confinement {
    /// A refused grab is asked for again at each call.
    pub(crate) fn set(&mut self, window: &Window, is_wanted: bool) {
        self.state = match (is_wanted, self.state) {
            (true, State::Confined) | (false, State::Free) => self.state,
            (true, State::Free | State::Refused) => window
                .set_cursor_grab(CursorGrabMode::Confined)
                .map_or(State::Refused, |()| State::Confined),
            (false, State::Confined | State::Refused) => {
                window.set_cursor_grab(CursorGrabMode::None).ok();
                State::Free
            }
        };
    }

    /// Where to put a pointer that has left a window which could not confine it.
    pub(crate) fn way_back(
        &mut self,
        event: &WindowEvent,
        window_px: impl FnOnce() -> glam::UVec2,
    ) -> Option<PhysicalPosition<f64>> {
        match event {
            WindowEvent::CursorMoved { position, .. } => self.last_position = Some(*position),
            WindowEvent::CursorLeft { .. } if self.state == State::Refused => {
                // While a button is held, positions outside the window are reported too.
                let last = self.last_position?;
                let far_corner = window_px().as_dvec2() - 2.0;
                let inside = glam::DVec2::new(last.x, last.y).min(far_corner).max(glam::DVec2::ONE);
                return Some(PhysicalPosition::new(inside.x, inside.y));
            }
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    /// Winit's macOS back end answers `CursorGrabMode::Confined` with `NotSupported`.
    #[test]
    fn a_pointer_that_could_not_be_confined_is_put_back_and_a_free_one_is_not() {
        let device_id = DeviceId::dummy();
        let leave = |state| {
            let mut confinement = Confinement { state, last_position: None };
            let position = PhysicalPosition::new(1300.0, 200.0);
            [
                WindowEvent::CursorMoved { device_id, position },
                WindowEvent::CursorLeft { device_id },
            ]
            .map(|event| confinement.way_back(&event, || glam::UVec2::new(1280, 720)))
        };
        assert_eq!(leave(State::Refused), [None, Some(PhysicalPosition::new(1278.0, 200.0))]);
        assert_eq!(leave(State::Free), [None, None]);
    }
}
