//! The panels round the canvas.

mod header;
mod problems;
mod rose;
mod stats;

use egui::{Align, Align2, Frame, Layout, Margin, Panel, Sense, Ui, UiBuilder};

use super::{Workshop, workspace::CursorInput};
use crate::{
    input::{Action, Device},
    stack::Context,
    theme::{self, TextStyle},
    widgets::{PainterExt, Prompt, UiExt, prompts},
};

/// A screen of this width has room for the prompts on one line, and a narrower one gets two. The room is
/// fixed, so that the ship stays put as the prompts change.
const WIDTH_FOR_ONE_LINE: f32 = 1270.0;

/// Shows the panels on all four sides, and returns any line that the tool's panel had no room for.
pub(super) fn show(workshop: &mut Workshop, ui: &mut Ui, cx: &mut Context) -> Option<String> {
    let footer_height = if ui.available_width() >= WIDTH_FOR_ONE_LINE { 36.0 } else { 60.0 };
    let (header_height, widths, margins) = if ui.is_compact() {
        (36.0, [208.0, 208.0], [3, 6])
    } else {
        (48.0, [336.0, 264.0], [6, 12])
    };
    fixed(Panel::top("header"), header_height).show(ui, |ui| header::show(workshop, ui, cx));
    fixed(Panel::bottom("footer"), footer_height).show(ui, |ui| show_prompts(workshop, ui, cx));
    let show_stats = |ui: &mut Ui| stats::show(workshop, ui, cx);
    workshop.is_advice_cut_off =
        plate(fixed(Panel::right("stats"), widths[1]), margins[1], ui, show_stats);
    plate(fixed(Panel::left("tool"), widths[0]), margins[0], ui, |ui| {
        workshop.tools.active_mut().show_panel(&mut workshop.workspace, ui, cx)
    })
}

fn prompts_of(Workshop { tools, workspace, .. }: &Workshop) -> Vec<Prompt> {
    use Action::{Cancel, Pause, Tools, Undo, Use};
    let mut prompts = tools.active().prompts(workspace);
    if workspace.has_panel_focus {
        prompts.push(("Keep building", &[Cancel]));
        return prompts;
    }
    match workspace.drag.filter(|drag| drag.shape.is_some() && !drag.is_held) {
        Some(drag) if drag.action == Use => {
            return vec![prompts::CURSOR, ("Finish here", &[Use]), ("Cancel", &[Cancel])];
        }
        Some(_) => {
            return vec![
                prompts::CURSOR,
                ("Erase to here", &[Action::Erase]),
                ("Cancel", &[Cancel]),
            ];
        }
        None => {}
    }
    if workspace.cursor_input == CursorInput::Steps {
        prompts.insert(0, prompts::CURSOR);
    }
    prompts.extend([("Tools", &[Tools][..]), ("Undo", &[Undo])]);
    // Cancel and Menu share a key, and Cancel comes first.
    if !prompts.iter().any(|(_, actions)| actions.contains(&Cancel))
        && workspace.selection.is_empty()
    {
        prompts.push(("Menu", &[Pause]));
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
    let gap = if ui.is_compact() { 2 } else { 8 };
    let frame = Frame::NONE.inner_margin(Margin::symmetric(gap, 0));
    let shown = side.frame(frame).show(ui, |ui| {
        ui.painter().panel(ui.max_rect().shrink(0.5));
        Frame::NONE.inner_margin(Margin::symmetric(margin, margin.max(6))).show(ui, contents)
    });
    shown.inner.inner
}

/// Shows the title of a tool's panel, and the key that goes there.
pub(super) fn show_title(title: &str, ui: &mut Ui, cx: &Context) {
    let size = egui::vec2(ui.available_width(), 26.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        cx.prompter().caps(ui, &[Action::Panel]);
        ui.cell(
            ui.available_width() - 8.0,
            Align::Min,
            title,
            theme::CAPTION.in_colour(theme::BRIGHT),
        );
    });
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
pub(super) fn link(label: &str, action: Action, ui: &mut Ui, cx: &mut Context) {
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
