//! The bar at the top: the design's name, the tools' tabs, and buttons for the usual commands.

use egui::{Align, Layout, Ui, UiBuilder, vec2};

use super::{button, lit};
use crate::{
    input::Action,
    screens::workshop::{Workshop, tools::ToolKind},
    stack::Context,
    theme::{self, TextStyle},
    widgets::UiExt,
};

const TAB: TextStyle = TextStyle { size: 13.5, ..theme::CAPTION };
/// The buttons, from right to left. A compact screen leaves the library and saving to the menu.
const BUTTONS: [(&str, Action); 5] = [
    ("Menu", Action::Pause),
    ("Library", Action::Open),
    ("Save", Action::Save),
    ("Redo", Action::Redo),
    ("Undo", Action::Undo),
];

pub(super) fn show(workshop: &Workshop, ui: &mut Ui, cx: &mut Context) {
    let (spacing, tab_width) = if ui.is_compact() { (12.0, 84.0) } else { (24.0, 104.0) };
    let bar = ui.max_rect().with_max_y(ui.max_rect().bottom() - spacing / 4.0);
    ui.painter().rect_filled(bar, 0, theme::NIGHT.gamma_multiply(0.55));
    let bar = bar.shrink2(vec2(0.75 * spacing, 0.0));
    let tabs_left = bar.center().x - tab_width * ToolKind::ALL.len() as f32 / 2.0;
    let row = |rect| UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
    ui.scope_builder(row(bar.with_max_x(tabs_left - 8.0)), |ui| show_name(workshop, ui, cx));

    ui.spacing_mut().item_spacing.x = spacing;
    ui.scope_builder(row(bar.with_min_x(tabs_left)), |ui| {
        cx.prompter().caps(ui, &[Action::NextView]);
        for kind in ToolKind::ALL {
            show_tab(kind, kind == workshop.tools.active_kind(), ui, cx);
        }
    });
    ui.scope_builder(row(bar).layout(Layout::right_to_left(Align::Center)), |ui| {
        for (label, action) in BUTTONS {
            if !(ui.is_compact() && matches!(action, Action::Open | Action::Save)) {
                button(action, ui, cx, |ui, is_on| _ = ui.text_line(label, lit(theme::ROW, is_on)));
            }
        }
    });
}

fn show_name(workshop: &Workshop, ui: &mut Ui, cx: &mut Context) {
    const STATUS_WIDTH: f32 = 72.0;
    let unsaved = workshop.workspace.document.unsaved().map(|_| "not saved");
    let status = if workshop.refit.is_some() { Some("refit") } else { unsaved };
    button(Action::Rename, ui, cx, |ui, is_hovered| {
        ui.set_max_width(ui.available_width() - status.map_or(0.0, |_| STATUS_WIDTH));
        let style = if ui.is_compact() { theme::FIGURE } else { theme::HEADING };
        let rect = ui.text_line(workshop.workspace.draft().name(), style).rect;
        if is_hovered {
            ui.painter().hline(rect.x_range(), rect.bottom() + 1.0, (1.0, theme::ACCENT));
        }
    });
    ui.text_line(status.unwrap_or(""), theme::LABEL.in_colour(theme::ORANGE));
}

fn show_tab(kind: ToolKind, is_active: bool, ui: &mut Ui, cx: &mut Context) {
    let prompter = cx.prompter();
    button(kind.action(), ui, cx, |ui, is_hovered| {
        ui.spacing_mut().item_spacing.x = 6.0;
        prompter.caps(ui, &[kind.action()]);
        let rect = ui.text_line(kind.title(), lit(TAB, is_active || is_hovered)).rect;
        if is_active {
            ui.painter().hline(rect.x_range(), rect.bottom() + 5.0, (2.0, theme::ACCENT));
        }
    });
}
