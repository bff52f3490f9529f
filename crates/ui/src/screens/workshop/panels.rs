//! The panels round the canvas.

mod header;
mod rows;
mod sidebar;
mod stats;

use egui::{Align, Align2, Frame, Margin, Panel, Sense, Ui, UiBuilder};

pub(super) use self::{
    rows::{Icon, Row, ToolList, describe_part, signal_colour, signal_mark},
    sidebar::Sidebar,
};
use super::{Workshop, workspace::CursorInput};
use crate::{
    input::{Action, Device},
    stack::Context,
    theme::{self, TextStyle},
    widgets::{PainterExt, Prompt, UiExt, prompts},
};

/// Room for two lines of prompts. It is fixed, so that the ship stays put as the prompts change.
const FOOTER_HEIGHT: f32 = 60.0;

/// Shows the panels on all four sides, and returns the sidebar's description of a row.
pub(super) fn show(workshop: &mut Workshop, ui: &mut Ui, cx: &mut Context) -> Option<String> {
    let height = if ui.is_compact() { 36.0 } else { 56.0 };
    fixed(Panel::top("header"), height).show(ui, |ui| header::show(workshop, ui, cx));
    fixed(Panel::bottom("footer"), FOOTER_HEIGHT).show(ui, |ui| show_prompts(workshop, ui, cx));
    let margin = if ui.is_compact() { 6 } else { 13 };
    let show_stats = |ui: &mut Ui| stats::show(workshop, ui, cx);
    workshop.is_advice_cut_off = plate(Panel::right("stats"), margin, ui, show_stats);
    plate(Panel::left("sidebar"), 3, ui, |ui| {
        workshop.sidebar.show(workshop.tools.active_mut(), &mut workshop.workspace, ui, cx)
    })
}

fn prompts_of(Workshop { tools, sidebar, workspace, .. }: &Workshop) -> Vec<Prompt> {
    if sidebar.has_focus {
        let leave: Prompt = ("Keep building", &[Action::Cancel]);
        return [vec![prompts::SELECT], tools.active().list(workspace).prompts, vec![leave]]
            .concat();
    }
    let mut prompts = tools.active().prompts();
    if workspace.cursor_input == CursorInput::Steps {
        prompts.insert(0, prompts::CURSOR);
    }
    prompts.push(("Undo", &[Action::Undo]));
    // Cancel and Menu share a key, and Cancel comes first.
    if !prompts.iter().any(|(_, actions)| actions.contains(&Action::Cancel)) {
        prompts.push(("Menu", &[Action::Pause]));
    }
    prompts
}

fn show_prompts(workshop: &Workshop, ui: &mut Ui, cx: &mut Context) {
    // A dialog shows prompts of its own.
    if !ui.is_enabled() {
        return;
    }
    let mut prompter = cx.prompter();
    if prompter.device != Device::Pad && workshop.workspace.cursor_input == CursorInput::Steps {
        prompter.device = Device::Keyboard;
    }
    let show = |ui: &mut Ui| prompter.show(ui, Align::Center, &prompts_of(workshop));
    match ui.anchored("prompts", ui.max_rect().shrink(3.0), Align2::CENTER_BOTTOM, show).inner {
        // Using and erasing need the pointer to be on the ship, so their prompts are not buttons.
        None | Some(Action::Use | Action::Erase) => {}
        Some(action) => cx.send(action),
    }
}

/// Shows a plate down one `side` of the screen, with a `margin` to each side of its contents.
fn plate<R>(side: Panel, margin: i8, ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (width, gap) = if ui.is_compact() { (208.0, 2) } else { (264.0, 14) };
    let frame = Frame::NONE.inner_margin(Margin::symmetric(gap, 0));
    let shown = fixed(side, width).frame(frame).show(ui, |ui| {
        ui.painter().panel(ui.max_rect().shrink(0.5));
        Frame::NONE.inner_margin(Margin::symmetric(margin, margin.max(6))).show(ui, contents)
    });
    shown.inner.inner
}

/// A panel of one `size`, with no decoration.
fn fixed(panel: Panel, size: f32) -> Panel {
    panel.exact_size(size).resizable(false).show_separator_line(false).frame(Frame::NONE)
}

/// Makes some `contents` a button for an `action`. They are told whether the pointer is on them.
fn button(action: Action, ui: &mut Ui, cx: &mut Context, contents: impl FnOnce(&mut Ui, bool)) {
    let builder = UiBuilder::new().id_salt(action.label()).sense(Sense::CLICK);
    if ui.scope_builder(builder, |ui| contents(ui, ui.response().hovered())).response.clicked() {
        cx.send(action);
    }
}

/// Adds a key cap and a label to a row. They do an `action` when clicked.
fn link(label: &str, action: Action, ui: &mut Ui, cx: &mut Context) {
    let prompter = cx.prompter();
    button(action, ui, cx, |ui, is_hovered| {
        ui.spacing_mut().item_spacing.x = 3.0;
        prompter.caps(ui, &[action]);
        ui.text_line(label, lit(theme::LABEL, is_hovered));
    });
}

fn lit(style: TextStyle, is_lit: bool) -> TextStyle {
    style.in_colour(if is_lit { theme::BRIGHT } else { theme::DIM })
}
