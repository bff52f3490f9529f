//! Prompts: the key caps of some actions and what they do, for the device in use.

use egui::{Align, Align2, Painter, Pos2, Rect, Sense, StrokeKind, Ui, pos2, vec2};

use super::PainterExt;
use crate::{
    input::{Action, Binding, Device, Input},
    theme::{self, TextStyle},
};

const CAP: TextStyle = TextStyle { size: 12.0, weight: 620.0, spacing: 0.0, colour: theme::BRIGHT };
const CAP_SIDE: f32 = 21.0;
const CAP_GAP: f32 = 3.0;
const LABEL_GAP: f32 = 4.0;
const PROMPT_GAP: f32 = 16.0;
const LINE_HEIGHT: f32 = 27.0;
/// The gap between the ends of a line of prompts and those of its backing.
const LINE_PADDING: f32 = 9.0;

/// A label, and the actions whose key caps stand before it.
pub(crate) type Prompt = (&'static str, &'static [Action]);

pub(crate) const MOVE: Prompt =
    ("Move", &[Action::Forward, Action::Left, Action::Backward, Action::Right]);
pub(crate) const AIM: Prompt = ("Aim", &[Action::TurnLeft, Action::TurnRight]);
pub(crate) const LASERS: Prompt = ("Lasers", &[Action::Trigger1]);
pub(crate) const CANNON: Prompt = ("Cannon", &[Action::Trigger2]);
pub(crate) const PAUSE: Prompt = ("Pause", &[Action::Pause]);
pub(crate) const SELECT: Prompt = ("Select", &[Action::MenuUp, Action::MenuDown]);
pub(crate) const CHANGE: Prompt = ("Change", &[Action::MenuLeft, Action::MenuRight]);
pub(crate) const CURSOR: Prompt =
    ("Cursor", &[Action::MenuLeft, Action::MenuUp, Action::MenuDown, Action::MenuRight]);
pub(crate) const CHOOSE: Prompt = ("Choose", &[Action::Choose]);
pub(crate) const BACK: Prompt = ("Back", &[Action::Back]);

/// Draws prompts and key caps with the player's bindings for one device.
#[derive(Clone, Copy)]
pub(crate) struct Prompter<'a> {
    pub(crate) input: &'a Input,
    pub(crate) device: Device,
}

impl Prompter<'_> {
    pub(crate) fn binding_of(self, action: Action) -> Option<Binding> {
        self.input.keymap().shown(action, self.device)
    }

    /// The `prompts` that the device has a control for.
    pub(crate) fn usable(self, prompts: &[Prompt]) -> Vec<Prompt> {
        let is_usable = |(_, actions): &Prompt| self.binding_of(actions[0]).is_some();
        prompts.iter().copied().filter(is_usable).collect()
    }

    /// Adds prompts as buttons on a dark backing, and returns the action that is clicked. A click on
    /// a label counts as one on its last cap.
    pub(crate) fn show(self, ui: &mut Ui, align: Align, prompts: &[Prompt]) -> Option<Action> {
        let mut clicked = None;
        for (rect, prompt) in self.show_lines(ui, align, prompts) {
            let response = ui.interact(rect, ui.scope_id().with(prompt), Sense::CLICK);
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                let (_, actions) = prompt;
                let cap = ((pointer.x - rect.left()) / (CAP_SIDE + CAP_GAP)) as usize;
                clicked = actions.get(cap).or(actions.last()).copied();
            }
        }
        clicked
    }

    /// Adds prompts that take no clicks, and returns the room that they took.
    pub(crate) fn show_passive(self, ui: &mut Ui, align: Align, prompts: &[Prompt]) -> Rect {
        let placed = self.show_lines(ui, align, prompts);
        let all = placed.into_iter().fold(Rect::NOTHING, |all, (rect, _)| all.union(rect));
        all.expand2(vec2(LINE_PADDING, (LINE_HEIGHT - CAP_SIDE) / 2.0))
    }

    /// Draws the usable prompts in as few lines of equal count as fit, and returns where each is.
    fn show_lines(self, ui: &mut Ui, align: Align, prompts: &[Prompt]) -> Vec<(Rect, Prompt)> {
        let ruler = ui.painter().invisible();
        let measure = |prompt| (prompt, self.paint_prompt(&ruler, Pos2::ZERO, prompt).width());
        let measured: Vec<_> = self.usable(prompts).into_iter().map(measure).collect();
        let width_of = |line: &[(Prompt, f32)]| {
            line.iter().map(|(_, width)| width + PROMPT_GAP).sum::<f32>() - PROMPT_GAP
                + 2.0 * LINE_PADDING
        };
        let room = ui.available_width().max(0.0);
        let per_line = (1..=measured.len())
            .map(|lines| measured.len().div_ceil(lines))
            .find(|&count| measured.chunks(count).all(|line| width_of(line) <= room));

        let mut placed = Vec::new();
        for line in measured.chunks(per_line.unwrap_or(1)) {
            let (_, row) = ui.allocate_space(vec2(room, LINE_HEIGHT));
            let size = vec2(width_of(line), LINE_HEIGHT);
            let rect = Align2([align, Align::Center]).align_size_within_rect(size, row);
            ui.painter().rect_filled(rect, 6, theme::NIGHT.gamma_multiply(0.6));
            let mut at = rect.left_center() + vec2(LINE_PADDING, 0.0);
            for &(prompt, width) in line {
                placed.push((self.paint_prompt(ui.painter(), at, prompt), prompt));
                at.x += width + PROMPT_GAP;
            }
        }
        placed
    }

    fn paint_prompt(self, painter: &Painter, at: Pos2, (label, actions): Prompt) -> Rect {
        let label_start = pos2(self.paint_caps(painter, at, actions) + LABEL_GAP, at.y);
        let label = painter.draw_text(label_start, Align2::LEFT_CENTER, label, theme::LABEL);
        Align2::LEFT_CENTER.anchor_size(at, vec2(label.right() - at.x, CAP_SIDE))
    }

    /// Adds the key caps of some `actions` to `ui`.
    pub(crate) fn caps(self, ui: &mut Ui, actions: &[Action]) {
        let width = self.paint_caps(&ui.painter().invisible(), Pos2::ZERO, actions);
        let (_, rect) = ui.allocate_space(vec2(width, CAP_SIDE));
        self.paint_caps(ui.painter(), rect.left_center(), actions);
    }

    /// Draws the key caps of some `actions` rightward from `at`, and returns the x where they end.
    pub(crate) fn paint_caps(self, painter: &Painter, at: Pos2, actions: &[Action]) -> f32 {
        self.paint_bindings(
            painter,
            at,
            actions.iter().filter_map(|&action| self.binding_of(action)),
        )
    }

    /// Draws a key cap for each binding rightward from `at`, and returns the x where they end.
    pub(crate) fn paint_bindings(
        self,
        painter: &Painter,
        mut at: Pos2,
        bindings: impl Iterator<Item = Binding>,
    ) -> f32 {
        let mut names: Vec<_> = bindings.map(|binding| self.input.name_of(binding)).collect();
        names.dedup();
        let rounding = if self.device == Device::Pad { CAP_SIDE / 2.0 } else { 4.0 };
        for name in names {
            let width = (painter.layout_line(&name, CAP).size().x + 11.0).max(CAP_SIDE);
            let cap = Align2::LEFT_CENTER.anchor_size(at, vec2(width, CAP_SIDE));
            painter.rect(cap, rounding, theme::PANEL, (1.0, theme::RIM), StrokeKind::Inside);
            painter.draw_text(cap.center(), Align2::CENTER_CENTER, &name, CAP);
            at.x = cap.right() + CAP_GAP;
        }
        at.x
    }
}
