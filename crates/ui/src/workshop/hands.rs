//! From keys, buttons, sticks and the pointer to actions.

use egui::Pos2;
use glam::{IVec2, Vec2};
use hullsong_sound::Sound;
use winit::{event::MouseButton, keyboard::KeyCode};

use super::{Hotspot, Tab, Workshop, chores::Chore, refit::Task};
use crate::{
    Control, Stick,
    bindings::{Action, Binding},
    input::{CLICK_SLOP, Input},
    keymap::{Keymap, Press},
    typing::Typing,
};

/// A held direction steps again after the first of these, and then every second one.
const REPEAT_S: [f32; 2] = [0.3, 0.06];
const ZOOM_STEP: f32 = 1.2;

const STEPS: [(Action, IVec2); 4] = [
    (Action::MenuUp, IVec2::Y),
    (Action::MenuDown, IVec2::NEG_Y),
    (Action::MenuLess, IVec2::NEG_X),
    (Action::MenuMore, IVec2::X),
];

/// Where a button has two meanings, the earlier one counts whenever it applies.
const IN_ORDER: &[Action] = {
    use Action::*;
    &[
        MenuUp,
        MenuDown,
        MenuLess,
        MenuMore,
        Use,
        Erase,
        Cancel,
        Pause,
        Select,
        Copy,
        Cut,
        Paste,
        Pick,
        Rotate,
        Mirror,
        Undo,
        Redo,
        Panel,
        PreviousEntry,
        NextEntry,
        BuildView,
        WireView,
        PaintView,
        NextView,
        ZoomIn,
        ZoomOut,
        ZoomToFit,
        TestFlight,
        Opponent,
        Save,
        Open,
        Rename,
        NextGrade,
        Apply,
    ]
};

/// `Use` or `Erase`, from its press on the ship until its release.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    action: Action,
    pub(super) from: IVec2,
    /// Whether there was a part there.
    pub(super) began_on_part: bool,
    /// Whether it has made an edit yet.
    has_step: bool,
}

#[derive(Default)]
pub(super) struct Hands {
    /// In points.
    pub(super) pointer: Pos2,
    /// Whether the pointer was the last thing to move the cursor.
    pub(super) points: bool,
    pub(super) drag: Option<Drag>,
    /// How far the middle button has dragged the view.
    panned: Option<f32>,
    /// Turns of the wheel that do not yet make a row.
    wheel: f32,
    /// How long a direction has been held, and how long the right stick has been to one side.
    held_s: [f32; 2],
}

impl Hands {
    /// Says whether an edit that has just been made continues a drag's earlier one.
    pub(super) fn note_step(&mut self) -> bool {
        self.drag.as_mut().is_some_and(|drag| std::mem::replace(&mut drag.has_step, true))
    }
}

impl Workshop {
    pub(crate) fn press(&mut self, press: Press, input: &Input) {
        let control = match press {
            Press::Control(control) => control,
            Press::Action(action) => {
                self.act(action);
                return;
            }
        };
        let binding = match control {
            Control::Mouse(button) => return self.click(button),
            Control::Key(key) if input.holds_ctrl() => input.shortcut(key),
            _ => Some(control.into()),
        };
        let Some(binding) = binding else { return };
        let is_shifted = input.holds_any(&[KeyCode::ShiftLeft, KeyCode::ShiftRight]);
        if self.dialog.as_ref().is_some_and(|dialog| dialog.takes_text())
            && let Control::Key(key) = control
        {
            Typing::action_of(key).into_iter().for_each(|action| _ = self.act(action));
        } else if is_shifted && binding == Binding::Ctrl('z') {
            self.act(Action::Redo);
        } else {
            IN_ORDER.iter().any(|&action| input.keymap().has(action, binding) && self.act(action));
        }
    }

    pub(crate) fn release(&mut self, control: Control, keymap: &Keymap) {
        if control == Control::Mouse(MouseButton::Middle)
            && self.hands.panned.take().is_some_and(|it| it < CLICK_SLOP)
        {
            self.act(Action::Pick);
        }
        if let (Control::Mouse(MouseButton::Left), Some(Hotspot::Item(item))) =
            (control, self.hovered())
        {
            self.in_dialog(|dialog, _| dialog.drop_on(item));
        }
        if let Some(drag) = self.hands.drag.take_if(|drag| keymap.has(drag.action, control)) {
            self.preview = None;
            match (self.tab, drag.action) {
                (Tab::Build, Action::Use) if drag.from != self.canvas.cursor => {
                    self.finish_build_drag()
                }
                (Tab::Wire, Action::Use) => {
                    self.finish_wire_drag(drag.from, matches!(control, Control::Mouse(_)))
                }
                _ => {}
            }
        }
    }

    /// For when releases may never arrive.
    pub(crate) fn let_go(&mut self) {
        (self.hands.drag, self.hands.panned) = (None, None);
    }

    /// `at` is a share of the window. The pointer is followed while the workshop is shut too.
    pub(crate) fn point(&mut self, at: Vec2, is_open: bool) {
        let at = Pos2::from((at * self.canvas.screen).to_array());
        let moved = at - std::mem::replace(&mut self.hands.pointer, at);
        if !is_open || moved == egui::Vec2::ZERO {
            return;
        }
        if let Some(panned) = &mut self.hands.panned {
            *panned += moved.length();
            self.canvas.pan(moved);
        }
        self.follow_pointer();
        if let (Some(Hotspot::Item(item)), Some(dialog)) = (self.hovered(), &mut self.dialog) {
            dialog.point_at(item);
        }
    }

    pub(crate) fn turn_wheel(&mut self, notches: f32) {
        if self.hotspot_at(self.hands.pointer).is_none() {
            return self
                .canvas
                .zoom(ZOOM_STEP.powf(notches.clamp(-5.0, 5.0)), Some(self.hands.pointer));
        }
        self.hands.wheel -= notches;
        let rows = self.hands.wheel as isize;
        self.hands.wheel = self.hands.wheel.fract();
        self.scroll(if self.dialog.is_some() { rows } else { rows.saturating_mul(2) });
    }

    pub(crate) fn type_in(&mut self, character: char) {
        self.dialog.iter_mut().for_each(|dialog| dialog.type_in(character));
    }

    /// What the pointer is on, while it is in use.
    pub(super) fn hovered(&self) -> Option<Hotspot> {
        self.hotspot_at(self.hands.pointer).filter(|_| self.hands.points)
    }

    /// Whether the cursor is what the player is looking at.
    pub(super) fn is_on_ship(&self) -> bool {
        self.dialog.is_none() && self.hovered().is_none()
    }

    fn follow_pointer(&mut self) {
        let was_on_ship = self.is_on_ship() && self.preview.as_ref().is_none_or(|it| it.is_on_ship);
        self.hands.points = true;
        if self.is_on_ship() {
            self.panel.has_focus = false;
            self.move_cursor(self.canvas.cell_at(self.hands.pointer));
        }
        if was_on_ship != self.is_on_ship() {
            self.preview = None;
        }
    }

    fn click(&mut self, button: MouseButton) {
        self.follow_pointer();
        match (button, self.hovered()) {
            (MouseButton::Left, None) => _ = self.act(Action::Use),
            (MouseButton::Right, None) => _ = self.act(Action::Erase),
            (MouseButton::Middle, None) => self.hands.panned = Some(0.0),
            (MouseButton::Left, Some(Hotspot::Act(action))) => {
                self.act(action);
                self.hands.drag = None;
            }
            (MouseButton::Left, Some(Hotspot::Entry(entry))) => self.use_entry(entry),
            (MouseButton::Right, Some(Hotspot::Entry(entry))) => self.clear_entry(entry),
            (MouseButton::Left, Some(Hotspot::Scroll(rows))) => self.scroll(rows),
            (MouseButton::Left, Some(Hotspot::Item(item))) => {
                self.in_dialog(|it, draft| it.click(item, draft))
            }
            (MouseButton::Right, Some(Hotspot::Item(_))) => _ = self.act(Action::Erase),
            _ => {}
        }
        self.preview = None;
    }

    fn scroll(&mut self, rows: isize) {
        match &mut self.dialog {
            Some(dialog) => dialog.scroll(rows),
            None => self.panel.top = self.panel.top.saturating_add_signed(rows),
        }
    }

    /// A drag works on every cell on the way, however fast the pointer flies.
    fn move_cursor(&mut self, to: IVec2) {
        while self.canvas.cursor != to {
            let gap = to - self.canvas.cursor;
            self.preview = None;
            let Some(drag) = self.hands.drag else { return self.canvas.cursor = to };
            let axis = usize::from(gap.y.abs() > gap.x.abs());
            self.canvas.cursor[axis] += gap[axis].signum();
            match self.tab {
                Tab::Build => self.drag_in_build(drag.action),
                Tab::Paint => _ = self.act_in_paint(drag.action),
                Tab::Wire => {}
            }
        }
    }

    pub(super) fn repeat_held(&mut self, seconds: f32, input: &Input) {
        let [left, right] = [Stick::Left, Stick::Right].map(|stick| input.stick(stick));
        let is_held = |&(action, way): &(Action, IVec2)| {
            (input.is_held(action) && !input.holds_ctrl()) || left.dot(way.as_vec2()) > 0.5
        };
        let held: Vec<_> = STEPS.into_iter().filter(is_held).collect();
        for _ in 0..repeats(&mut self.hands.held_s[0], !held.is_empty(), seconds) {
            held.iter().for_each(|&(action, _)| _ = self.act(action));
        }

        let (is_aside, is_new) = (right.x.abs() > 0.6, self.hands.held_s[1] == 0.0);
        if repeats(&mut self.hands.held_s[1], is_aside, seconds / 2.0) > 0 || (is_aside && is_new) {
            self.act(if right.x > 0.0 { Action::NextEntry } else { Action::PreviousEntry });
        }
        if right.y.abs() > right.x.abs() {
            self.canvas.zoom((6.0 * right.y * seconds).exp(), None);
        }
    }

    /// Does an action, and says whether it meant anything here.
    pub(super) fn act(&mut self, action: Action) -> bool {
        self.preview = None;
        if self.dialog.is_some() {
            self.in_dialog(|dialog, draft| dialog.act(action, draft));
            return true;
        }
        if self.panel.has_focus && self.act_in_panel(action) {
            return true;
        }
        if let Some(&(_, way)) = STEPS.iter().find(|step| step.0 == action) {
            (self.hands.points, self.wiring.pinned) = (false, None);
            self.move_cursor(self.canvas.cursor + way);
            self.canvas.follow_cursor();
            return true;
        }
        let (from, has_step) = (self.canvas.cursor, false);
        let began_on_part = self.bench.draft().part_at(from).is_some();
        self.hands.drag = match action {
            Action::Use | Action::Erase => Some(Drag { action, from, began_on_part, has_step }),
            // What is being dragged can be turned and flipped on the way.
            Action::Rotate | Action::Pick if self.building.is_carrying() => self.hands.drag,
            _ => None,
        };
        let is_done = match self.tab {
            Tab::Build => self.act_in_build(action),
            Tab::Wire => self.act_in_wire(action),
            Tab::Paint => self.act_in_paint(action),
        };
        is_done || self.act_anywhere(action)
    }

    fn act_anywhere(&mut self, action: Action) -> bool {
        match action {
            Action::Undo if self.building.is_carrying() => self.building.drop_selection(),
            Action::Undo => self.retrace(|editor| editor.undo(), "There is nothing to undo."),
            Action::Redo => self.retrace(|editor| editor.redo(), "There is nothing to redo."),
            Action::Mirror => self.next_mirror(),
            Action::Panel => self.focus_panel(),
            Action::PreviousEntry => self.step_entry(-1),
            Action::NextEntry => self.step_entry(1),
            Action::BuildView => self.turn_to(Tab::Build),
            Action::WireView => self.turn_to(Tab::Wire),
            Action::PaintView => self.turn_to(Tab::Paint),
            Action::NextView => {
                self.turn_to([Tab::Wire, Tab::Paint, Tab::Build][self.tab as usize])
            }
            Action::ZoomIn => self.canvas.zoom(ZOOM_STEP, None),
            Action::ZoomOut => self.canvas.zoom(ZOOM_STEP.recip(), None),
            Action::ZoomToFit => self.perform(Chore::ShowAll),
            Action::TestFlight => self.perform(Chore::TestFlight),
            Action::Opponent => self.perform(Chore::ChooseOpponent),
            Action::Save => self.perform(Chore::Save(None)),
            Action::Open => self.perform(Chore::Browse),
            Action::Rename => self.perform(Chore::AskName),
            Action::NextGrade => self.perform(Chore::NextGrade),
            Action::Apply => self.perform(Chore::Refit(Task::Apply)),
            Action::Pause => self.perform(Chore::Menu),
            _ => return false,
        }
        true
    }

    fn retrace(&mut self, step: fn(&mut hullsong_editor::Editor) -> bool, failing: &str) {
        self.building.drop_selection();
        if step(&mut self.bench.editor) {
            self.sounds.push(Sound::MenuMove);
        } else {
            self.tell(failing);
        }
    }

    pub(super) fn turn_to(&mut self, tab: Tab) {
        (self.tab, self.panel) = (tab, Default::default());
        self.wiring.put_down();
        self.building.drop_selection();
        self.sounds.push(Sound::MenuMove);
    }
}

/// Adds `seconds` to how long something has been held, and returns how many repeats fell in them.
fn repeats(held_s: &mut f32, is_held: bool, seconds: f32) -> u32 {
    let so_far = |held_s: f32| ((held_s - REPEAT_S[0]) / REPEAT_S[1]).ceil() as u32;
    let before = so_far(*held_s);
    // One slow frame must not turn a tap into a run.
    *held_s = if is_held { *held_s + seconds.min(0.1) } else { 0.0 };
    so_far(*held_s).saturating_sub(before)
}
