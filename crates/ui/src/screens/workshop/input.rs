//! Turns keys, buttons, sticks and the pointer into actions, and routes each to what answers it.

use egui::{Event, MouseWheelUnit, PointerButton, Pos2, Rect, Sense, Ui, vec2};
use glam::IVec2;
use hullsong_sound::Sound;

use super::{
    Workshop, commands::WorkshopCommand, panels::Sidebar, tools::ToolKind, workspace::CursorInput,
};
use crate::{
    input::{Action, Device, Press, Repeat, Scope, Stick},
    stack::Context,
    widgets::cycle,
};

/// The zoom of one key press or one notch of the wheel.
const ZOOM_STEP: f32 = 1.2;
/// How far one notch of the wheel pans, in points.
const PAN_STEP: f32 = 40.0;
/// A middle button that drags less far than this, in points, was clicked.
const CLICK_SLOP: f32 = 5.0;

const DIRECTIONS: [(Action, IVec2); 4] = [
    (Action::MenuUp, IVec2::Y),
    (Action::MenuDown, IVec2::NEG_Y),
    (Action::MenuLeft, IVec2::NEG_X),
    (Action::MenuRight, IVec2::X),
];

/// Actions that share a control with another, and get the first try when it is pressed.
const PREFERRED: [Action; 2] = [Action::Cancel, Action::Copy];

/// Input that lasts for more than a frame.
#[derive(Default)]
pub(super) struct Gestures {
    pointer: Option<Pos2>,
    /// How far the middle button has dragged the view, while it is down.
    panned: Option<f32>,
    is_stick_sideways: bool,
    stick_repeat: Repeat,
}

impl Workshop {
    pub(super) fn handle_press(&mut self, press: Press, cx: &mut Context) {
        if cx.input.holds_shift() && cx.input.shortcut(press) == Some('z') {
            self.act(Action::Redo, cx);
            return;
        }
        let others = Action::ALL.iter().copied();
        let others = others
            .filter(|action| action.applies_in(Scope::Workshop) && !PREFERRED.contains(action));
        for action in PREFERRED.into_iter().chain(others) {
            if cx.action(press, &[action]).is_some() && self.act(action, cx) {
                return;
            }
        }
    }

    /// Offers an action to the sidebar, the tool and the workshop in turn. Returns whether it meant
    /// anything to one of them.
    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        if let Some(&(_, step)) = DIRECTIONS.iter().find(|(direction, _)| *direction == action)
            && !self.sidebar.has_focus
        {
            self.workspace.cursor_input = CursorInput::Steps;
            self.tools.active_mut().on_cursor_step();
            self.move_cursor(self.workspace.canvas.cursor + step, cx);
            self.workspace.canvas.scroll_to_cursor();
            return true;
        }
        let drag = self.workspace.drag.take();
        let tool = self.tools.active_mut();
        if self.sidebar.act(action, tool, &mut self.workspace, cx) {
            return true;
        }
        if matches!(action, Action::Use | Action::Erase) {
            self.start_drag(action, false, cx);
            return true;
        }
        let is_done = tool.act(action, &mut self.workspace, cx) || self.act_in_any_tool(action, cx);
        self.workspace.drag = drag.filter(|_| self.tools.active().is_carrying());
        is_done
    }

    fn act_in_any_tool(&mut self, action: Action, cx: &mut Context) -> bool {
        let cursor = self.workspace.canvas.cursor_rect().center();
        match action {
            Action::Undo if self.workspace.document.undo() => cx.play(Sound::MenuMove),
            Action::Undo => cx.messages.info("There is nothing to undo."),
            Action::Redo if self.workspace.document.redo() => cx.play(Sound::MenuMove),
            Action::Redo => cx.messages.info("There is nothing to redo."),
            Action::Mirror => {
                cx.messages.info(self.workspace.cycle_mirror());
                cx.play(Sound::MenuMove);
            }
            Action::ZoomIn => self.workspace.canvas.zoom(ZOOM_STEP, cursor),
            Action::ZoomOut => self.workspace.canvas.zoom(ZOOM_STEP.recip(), cursor),
            Action::NextView => {
                self.switch_tool(cycle(&ToolKind::ALL, self.tools.active_kind(), 1), cx)
            }
            _ => {
                if let Some(kind) = ToolKind::ALL.into_iter().find(|kind| kind.action() == action) {
                    self.switch_tool(kind, cx);
                } else if let Some(command) = WorkshopCommand::of_action(action) {
                    self.run(command, cx);
                } else {
                    return false;
                }
            }
        }
        true
    }

    pub(super) fn switch_tool(&mut self, kind: ToolKind, cx: &mut Context) {
        self.tools.activate(kind);
        self.sidebar = Sidebar::default();
        cx.play(Sound::MenuMove);
    }

    fn start_drag(&mut self, action: Action, is_by_mouse: bool, cx: &mut Context) {
        self.workspace.start_drag(action, is_by_mouse);
        self.tools.active_mut().act(action, &mut self.workspace, cx);
    }

    pub(super) fn finish_drag(&mut self, cx: &mut Context) {
        if let Some(drag) = self.workspace.drag.take() {
            self.tools.active_mut().finish_drag(drag, &mut self.workspace, cx);
        }
    }

    /// Moves the cursor. A drag works on every cell on the way, however fast the pointer flies.
    fn move_cursor(&mut self, to: IVec2, cx: &mut Context) {
        let mut cursor = self.workspace.canvas.cursor;
        while let Some(drag) = self.workspace.drag.filter(|_| cursor != to) {
            let gap = to - cursor;
            cursor += gap.signum() * if gap.y.abs() > gap.x.abs() { IVec2::Y } else { IVec2::X };
            self.workspace.canvas.cursor = cursor;
            self.tools.active_mut().continue_drag(drag, &mut self.workspace, cx);
        }
        self.workspace.canvas.cursor = to;
    }

    /// Steps through the list while the right stick is to one side, and zooms while it is up or down.
    pub(super) fn handle_right_stick(&mut self, seconds: f32, cx: &mut Context) {
        let tilt = cx.input.stick(Stick::Right);
        let is_sideways = tilt.x.abs() > 0.6;
        let was_sideways = std::mem::replace(&mut self.gestures.is_stick_sideways, is_sideways);
        self.gestures.stick_repeat.start();
        let repeats = self.gestures.stick_repeat.update(is_sideways, seconds / 2.0);
        if is_sideways && (!was_sideways || repeats > 0) {
            self.act(if tilt.x > 0.0 { Action::NextEntry } else { Action::PreviousEntry }, cx);
        }
        if tilt.y.abs() > tilt.x.abs() {
            let canvas = &mut self.workspace.canvas;
            canvas.zoom((6.0 * tilt.y * seconds).exp(), canvas.cursor_rect().center());
        }
    }

    /// Answers the mouse and the touchpad on the canvas, which fills `room`. It goes through egui's
    /// events in order, since one slow frame can hold a whole drag.
    pub(super) fn handle_pointer(&mut self, room: Rect, ui: &mut Ui, cx: &mut Context) {
        let hover = ui.allocate_rect(room, Sense::hover()).hover_pos();
        // A bumped desk or a resized window must not take the cursor from the keys.
        let is_mouse_in_use = cx.input.device() == Device::KeyboardAndMouse;
        for event in ui.input(|input| input.events.clone()) {
            match (event, hover) {
                (Event::PointerMoved(at), _) if is_mouse_in_use => self.point_at(at, room, cx),
                (Event::PointerButton { pos, button, pressed: true, .. }, _) => {
                    self.point_at(pos, room, cx);
                    match button {
                        _ if !room.contains(pos) => {}
                        PointerButton::Primary => self.start_drag(Action::Use, true, cx),
                        PointerButton::Secondary => self.start_drag(Action::Erase, true, cx),
                        PointerButton::Middle => self.gestures.panned = Some(0.0),
                        PointerButton::Extra1 | PointerButton::Extra2 => {}
                    }
                }
                (Event::PointerButton { button, pressed: false, .. }, _) => {
                    self.release_button(button, cx)
                }
                (Event::Zoom(pinch), Some(at)) => self.workspace.canvas.zoom(pinch, at),
                (Event::MouseWheel { unit, delta, modifiers, .. }, Some(at)) => {
                    // A wheel turns in notches and zooms. Two fingers move in points and pan.
                    let is_wheel = unit != MouseWheelUnit::Point;
                    let points = if is_wheel { delta * PAN_STEP } else { delta };
                    let canvas = &mut self.workspace.canvas;
                    if modifiers.command
                        || (is_wheel && !modifiers.shift && delta.y.abs() > delta.x.abs())
                    {
                        canvas.zoom(ZOOM_STEP.powf((points.y / PAN_STEP).clamp(-5.0, 5.0)), at);
                    } else {
                        canvas.pan(points);
                        self.point_at(at, room, cx);
                    }
                }
                _ => {}
            }
        }
    }

    fn point_at(&mut self, at: Pos2, room: Rect, cx: &mut Context) {
        let moved = self.gestures.pointer.replace(at).map_or(vec2(0.0, 0.0), |before| at - before);
        if let Some(panned) = &mut self.gestures.panned {
            *panned += moved.length();
            self.workspace.canvas.pan(moved);
        }
        if room.contains(at) {
            self.workspace.cursor_input = CursorInput::Pointer(at);
            self.sidebar.has_focus = false;
            self.move_cursor(self.workspace.canvas.cell_at(at), cx);
        } else {
            self.workspace.cursor_input = CursorInput::PointerOnPanel;
        }
    }

    fn release_button(&mut self, button: PointerButton, cx: &mut Context) {
        let dragging = self.workspace.drag.filter(|drag| drag.is_by_mouse).map(|drag| drag.action);
        match (button, dragging) {
            (PointerButton::Primary, Some(Action::Use))
            | (PointerButton::Secondary, Some(Action::Erase)) => {
                self.finish_drag(cx);
            }
            (PointerButton::Middle, _) => {
                let panned = self.gestures.panned.take();
                if panned.is_some_and(|distance| distance < CLICK_SLOP) {
                    self.act(Action::Pick, cx);
                }
            }
            _ => {}
        }
    }
}
