//! The panel at the left, which shows the active tool's list and moves through it.

use egui::{Align, Frame, Layout, Margin, StrokeKind, Ui};
use hullsong_sound::Sound;

use super::{ToolList, link};
use crate::{
    input::Action,
    screens::workshop::{
        tools::Tool,
        workspace::{CursorInput, Workspace},
    },
    stack::Context,
    theme,
    widgets::{List, ListView, UiExt, step_index},
};

#[derive(Default)]
pub(crate) struct Sidebar {
    list: List,
    /// Whether the arrows and the d-pad move in the list, and not on the canvas.
    pub(crate) has_focus: bool,
}

impl Sidebar {
    /// Does an action, and returns whether it means anything to the list.
    pub(crate) fn act(
        &mut self,
        action: Action,
        tool: &mut dyn Tool,
        workspace: &mut Workspace,
        cx: &mut Context,
    ) -> bool {
        let list = tool.list(workspace);
        self.follow(&list);
        let selected = self.list.selected();
        let step = |steps| step_index(selected, steps, list.rows.len());
        let row = match (action, self.has_focus) {
            _ if list.rows.is_empty() => return false,
            (Action::Panel, false) => {
                workspace.cursor_input = CursorInput::Steps;
                self.has_focus = true;
                match list.in_hand {
                    Some(row) => self.list.select(row),
                    None => self.select(0, tool, cx),
                }
                return true;
            }
            (Action::PreviousEntry | Action::NextEntry, false) if list.in_hand.is_none() => {
                return self.act(Action::Panel, tool, workspace, cx);
            }
            (Action::PreviousEntry, _) | (Action::MenuUp, true) => step(-1),
            (Action::NextEntry, _) | (Action::MenuDown, true) => step(1),
            (_, false) => return false,
            (Action::Panel | Action::Cancel, true) => {
                self.has_focus = false;
                return true;
            }
            (Action::Use, true) => {
                self.select(selected, tool, cx);
                tool.act_on_row(Action::Use, workspace, cx);
                self.has_focus = list.in_hand.is_none() && !tool.is_carrying();
                return true;
            }
            _ if tool.act_on_row(action, workspace, cx) => return true,
            (Action::MenuLeft, true) => step_group(&list, selected, -1),
            (Action::MenuRight, true) => step_group(&list, selected, 1),
            // Erasing must not reach the ship while the player is looking at the list.
            _ => return action == Action::Erase,
        };
        self.select(row, tool, cx);
        true
    }

    /// Keeps the selection on what the tool holds, which also changes from the canvas.
    fn follow(&mut self, list: &ToolList) {
        self.has_focus &= !list.rows.is_empty();
        if let Some(row) = list.in_hand.filter(|&row| row != self.list.selected()) {
            self.list.select(row);
        }
    }

    fn select(&mut self, row: usize, tool: &mut dyn Tool, cx: &mut Context) {
        self.list.select(row);
        tool.select_row(row);
        cx.play(Sound::MenuMove);
    }

    /// Shows the list, and returns the description of what is pointed at or selected.
    pub(crate) fn show(
        &mut self,
        tool: &mut dyn Tool,
        workspace: &mut Workspace,
        ui: &mut Ui,
        cx: &mut Context,
    ) -> Option<String> {
        let list = tool.list(workspace);
        self.follow(&list);
        show_title(&list, ui, cx);
        if list.rows.is_empty() {
            ui.scroll("help", cx.input, |ui| {
                for paragraph in list.text_if_empty {
                    let frame = Frame::NONE.inner_margin(Margin::symmetric(12, 6));
                    frame.show(ui, |ui| ui.text(paragraph, theme::BODY));
                }
            });
            return list.description;
        }
        let shows_selection = self.has_focus || list.in_hand.is_some();
        let has_details = list.rows.iter().any(|row| row.detail.is_some());
        let selected = self.list.selected().min(list.rows.len() - 1);
        let response = ListView::new(&mut self.list, list.rows.len())
            .row_height(if has_details { 40.0 } else { 31.0 })
            .headings(&|index| list.heading(index))
            .hover_selects(false)
            .scroll_selects(self.has_focus)
            .highlight(f32::from(shows_selection))
            .show_raw(ui, |ui, row| {
                if row.is_selected && self.has_focus {
                    let stroke = (1.0, theme::ACCENT);
                    ui.painter().rect_stroke(row.rect, 0, stroke, StrokeKind::Inside);
                }
                list.rows[row.index].show(ui);
            });
        if self.list.selected() != selected {
            tool.select_row(self.list.selected());
        }
        if let Some(row) = response.clicked.or(response.secondary_clicked) {
            self.select(row, tool, cx);
            let action = if response.clicked.is_some() { Action::Use } else { Action::Erase };
            tool.act_on_row(action, workspace, cx);
            self.has_focus &= !tool.is_carrying();
        }
        let hovered = response.hovered.filter(|_| workspace.cursor_input != CursorInput::Steps);
        match hovered.or(shows_selection.then(|| self.list.selected())) {
            Some(row) => list.rows.get(row)?.description.clone(),
            None => list.description,
        }
    }
}

/// The first row of the group that is so many `steps` from the one that has the `selected` row.
fn step_group(list: &ToolList, selected: usize, steps: i32) -> usize {
    let starts: Vec<_> = (0..list.rows.len()).filter(|&row| list.heading(row).is_some()).collect();
    let group = starts.iter().rposition(|&start| start <= selected);
    let next = group.map_or(0, |group| step_index(group, steps, starts.len()));
    starts.get(next).copied().unwrap_or(selected)
}

fn show_title(list: &ToolList, ui: &mut Ui, cx: &mut Context) {
    ui.horizontal(|ui| {
        ui.set_height(26.0);
        ui.add_space(14.0);
        ui.text_line(&list.title, theme::CAPTION.in_colour(theme::BRIGHT));
        if let Some((label, action)) = &list.button {
            link(label, *action, ui, cx);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(6.0);
            cx.prompter().caps(ui, &[Action::Panel]);
        });
    });
}
