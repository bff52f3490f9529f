//! Turns keys, buttons, sticks and the pointer into actions, and routes each to what answers it.

use egui::{Event, MouseWheelUnit, PointerButton, Pos2, Rect, Ui, vec2};
use glam::IVec2;
use hullsong_editor::Shape;
use hullsong_sound::Sound;

use super::{
    Workshop,
    commands::WorkshopCommand,
    selection::Selection,
    tool_commands::ToolCommand,
    tools::ToolKind,
    workspace::{CursorInput, Drag},
};
use crate::{
    input::{Action, Control, Device, Press, Repeat, Scope, Stick},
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
/// Actions that leave a shape as it is while it is being drawn.
const DURING_A_SHAPE: [Action; 4] =
    [Action::Rotate, Action::Mirror, Action::ZoomIn, Action::ZoomOut];

/// Input that lasts for more than a frame.
#[derive(Default)]
pub(super) struct Gestures {
    pointer: Option<Pos2>,
    /// How far the middle button has dragged the view, while it is down.
    panned: Option<f32>,
    is_stick_sideways: bool,
    stick_repeat: Repeat,
    /// Where the toolbars and the hotbar lie over the canvas.
    pub(super) bars: Vec<Rect>,
}

impl Gestures {
    fn is_on_canvas(&self, point: Pos2, room: Rect) -> bool {
        room.contains(point) && !self.bars.iter().any(|bar| bar.contains(point))
    }
}

impl Workshop {
    pub(super) fn handle_press(&mut self, press: Press, cx: &mut Context) {
        let build = &mut self.tools.build;
        match press {
            _ if !build.palette.is_typing() => {}
            Press::Control(Control::Key(key)) => {
                return build.palette.press_while_typing(key, &build.stock, cx.input);
            }
            Press::Control(Control::Mouse(_)) => return,
            // A letter that is held down to be typed also repeats as a step.
            Press::Action(action) if DIRECTIONS.iter().any(|&(step, _)| step == action) => return,
            Press::Control(Control::Pad(_)) | Press::Action(_) => build.palette.stop_typing(),
        }
        if let Some(turn) = cx.action(press, &[Action::Previous, Action::Next])
            && self.workspace.has_panel_focus
            && self.tools.active_mut().act_in_panel(turn, &mut self.workspace, cx)
        {
            return;
        }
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

    /// Offers an action to the panel, the tool and the workshop in turn. Returns whether it meant
    /// anything to one of them.
    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        if self.act_in_panel(action, cx) {
            return true;
        }
        if let Some(&(_, step)) = DIRECTIONS.iter().find(|(direction, _)| *direction == action) {
            self.workspace.cursor_input = CursorInput::Steps;
            self.tools.active_mut().on_cursor_step();
            self.move_cursor(self.workspace.canvas.cursor + step, cx);
            self.workspace.canvas.scroll_to_cursor();
            return true;
        }
        if matches!(action, Action::Use | Action::Erase) {
            self.start_drag(action, false, cx);
            return true;
        }
        let drag = self.workspace.drag.take();
        let is_shape = drag.is_some_and(|drag| drag.shape.is_some());
        let is_done = (is_shape && action == Action::Cancel)
            || self.tools.active_mut().act(action, &mut self.workspace, cx)
            || self.act_in_any_tool(action, cx);
        let goes_on = if is_shape {
            DURING_A_SHAPE.contains(&action)
        } else {
            self.tools.active().is_carrying()
        };
        self.workspace.drag = drag.filter(|_| goes_on);
        is_done
    }

    fn act_in_panel(&mut self, action: Action, cx: &mut Context) -> bool {
        let (tool, workspace) = (self.tools.active_mut(), &mut self.workspace);
        match (action, workspace.has_panel_focus) {
            (Action::Panel, false) if tool.enter_panel(workspace) => {
                workspace.cursor_input = CursorInput::Steps;
                workspace.drag = None;
                workspace.has_panel_focus = true;
            }
            (Action::Panel | Action::Cancel, true) => workspace.has_panel_focus = false,
            // Erasing must not reach the ship while the player is looking at the panel.
            (_, true) => {
                return tool.act_in_panel(action, workspace, cx) || action == Action::Erase;
            }
            (_, false) => return false,
        }
        cx.play(Sound::MenuMove);
        true
    }

    fn act_in_any_tool(&mut self, action: Action, cx: &mut Context) -> bool {
        let cursor = self.workspace.canvas.cursor_rect().center();
        match action {
            Action::Undo if self.workspace.document.undo() => cx.play(Sound::MenuMove),
            Action::Undo => cx.messages.info("There is nothing to undo."),
            Action::Redo if self.workspace.document.redo() => cx.play(Sound::MenuMove),
            Action::Redo => cx.messages.info("There is nothing to redo."),
            Action::Cancel if !self.workspace.selection.is_empty() => {
                self.workspace.selection = Selection::default()
            }
            Action::Cancel
                if self.tools.active_kind() == ToolKind::Build
                    && self.tools.build.is_selecting() =>
            {
                self.run(WorkshopCommand::Tool(ToolCommand::Select), cx)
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
        self.workspace.selection.forget_lost(self.workspace.document.draft());
        true
    }

    fn switch_tool(&mut self, kind: ToolKind, cx: &mut Context) {
        self.tools.activate(kind, &mut self.workspace);
        if kind == ToolKind::Wire {
            cx.options.known_keys.insert(Action::WireView);
            self.tools.build.stock.hides_logic = false;
        }
        cx.play(Sound::MenuMove);
    }

    fn start_drag(&mut self, action: Action, is_by_mouse: bool, cx: &mut Context) {
        self.tools.build.palette.stop_typing();
        // A second press ends a shape that a tap began, and the other button gives a shape up.
        if let Some(open) = self.workspace.drag.take().filter(|drag| drag.shape.is_some()) {
            if open.action == action {
                self.finish_drag(open, cx);
            }
            return;
        }
        let wanted = cx.input.holds_shift().then_some(Shape::Rectangle).or(self.workspace.shape);
        let shape = self.tools.active().shape(action, wanted, &self.workspace);
        let drag = self.workspace.drag_from_cursor(action, is_by_mouse, shape);
        self.workspace.drag = Some(drag).filter(|_| shape != Some(Shape::Fill));
        match shape {
            None => _ = self.tools.active_mut().act(action, &mut self.workspace, cx),
            Some(Shape::Fill) => self.finish_drag(drag, cx),
            Some(Shape::Line | Shape::Rectangle | Shape::Triangle) => cx.play(Sound::MenuMove),
        }
    }

    /// Answers the release of a drag's button. A key that was only tapped leaves its shape open.
    pub(super) fn release_drag(&mut self, cx: &mut Context) {
        match self.workspace.drag.take() {
            Some(mut drag)
                if drag.shape.is_some()
                    && !drag.is_by_mouse
                    && drag.start == self.workspace.canvas.cursor =>
            {
                drag.is_held = false;
                self.workspace.drag = Some(drag);
            }
            Some(drag) => self.finish_drag(drag, cx),
            None => {}
        }
    }

    fn finish_drag(&mut self, drag: Drag, cx: &mut Context) {
        self.tools.active_mut().finish_drag(drag, &mut self.workspace, cx);
        if drag.shape.is_some() && !self.workspace.selection.is_empty() && !cx.input.holds_shift() {
            self.tools.hand_back(&mut self.workspace);
        }
    }

    /// Moves the cursor. A drag with no shape works on every cell on the way, however fast the pointer flies.
    fn move_cursor(&mut self, to: IVec2, cx: &mut Context) {
        let mut cursor = self.workspace.canvas.cursor;
        while let Some(drag) =
            self.workspace.drag.filter(|drag| drag.shape.is_none() && cursor != to)
        {
            let gap = to - cursor;
            cursor += gap.signum() * if gap.y.abs() > gap.x.abs() { IVec2::Y } else { IVec2::X };
            self.workspace.canvas.cursor = cursor;
            self.tools.active_mut().continue_drag(drag, &mut self.workspace, cx);
        }
        self.workspace.canvas.cursor = to;
    }

    /// Steps through the hotbar while the right stick is to one side, and zooms while it is up or down.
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
    pub(super) fn handle_pointer(&mut self, room: Rect, ui: &Ui, cx: &mut Context) {
        let hover = ui.input(|input| input.pointer.hover_pos()).filter(|&at| room.contains(at));
        // A bumped desk or a resized window must not take the cursor from the keys.
        let is_mouse_in_use = cx.input.device() == Device::KeyboardAndMouse;
        for event in ui.input(|input| input.events.clone()) {
            match (event, hover) {
                (Event::PointerMoved(at), _) if is_mouse_in_use => self.point_at(at, room, cx),
                (Event::PointerButton { pos, button, pressed: true, .. }, _) => {
                    self.point_at(pos, room, cx);
                    match button {
                        _ if !self.gestures.is_on_canvas(pos, room) => {}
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
        if self.gestures.is_on_canvas(at, room) {
            self.workspace.cursor_input = CursorInput::Pointer(at);
            self.workspace.has_panel_focus = false;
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
                self.release_drag(cx);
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
