//! Keeps the pointer in the window while it aims, so that no shot is a click on another program.

use winit::{
    dpi::PhysicalPosition,
    event::WindowEvent,
    window::{CursorGrabMode, Window},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum GrabState {
    #[default]
    Free,
    Confined,
    /// The desktop refused the grab. macOS always does, and X11 does while another program has one.
    Refused,
}

#[derive(Default)]
pub(crate) struct PointerConfinement {
    state: GrabState,
    last_position: Option<PhysicalPosition<f64>>,
}

impl PointerConfinement {
    /// Confines or frees the pointer. A refused grab is asked for again on each call.
    pub(crate) fn set(&mut self, window: &Window, is_wanted: bool) {
        self.state = match (is_wanted, self.state) {
            (true, GrabState::Confined) | (false, GrabState::Free) => self.state,
            (true, GrabState::Free | GrabState::Refused) => window
                .set_cursor_grab(CursorGrabMode::Confined)
                .map_or(GrabState::Refused, |()| GrabState::Confined),
            (false, GrabState::Confined | GrabState::Refused) => {
                window.set_cursor_grab(CursorGrabMode::None).ok();
                GrabState::Free
            }
        };
    }

    /// Follows the pointer, and returns where to put it back if it has left a window that could not
    /// confine it.
    pub(crate) fn position_to_restore(
        &mut self,
        event: &WindowEvent,
        window_px: impl FnOnce() -> glam::UVec2,
    ) -> Option<PhysicalPosition<f64>> {
        match event {
            WindowEvent::CursorMoved { position, .. } => self.last_position = Some(*position),
            WindowEvent::CursorLeft { .. } if self.state == GrabState::Refused => {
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
            let mut confinement = PointerConfinement { state, last_position: None };
            let position = PhysicalPosition::new(1300.0, 200.0);
            [
                WindowEvent::CursorMoved { device_id, position },
                WindowEvent::CursorLeft { device_id },
            ]
            .map(|event| confinement.position_to_restore(&event, || glam::UVec2::new(1280, 720)))
        };
        assert_eq!(leave(GrabState::Refused), [None, Some(PhysicalPosition::new(1278.0, 200.0))]);
        assert_eq!(leave(GrabState::Free), [None, None]);
    }
}
