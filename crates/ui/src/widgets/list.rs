//! The list: rows or a grid of tiles with one selected, which keys, the pad and the pointer move.

use std::sync::atomic::{AtomicU64, Ordering};

use egui::{Align, Align2, Color32, Id, Layout, Rect, Sense, Ui, UiBuilder, Vec2, pos2, vec2};
use hullsong_sound::Sound;

use super::{
    PainterExt, UiExt,
    layout::{scroll_area, scroll_by_stick_and_keys},
};
use crate::{
    input::{Action, Input},
    stack::Context,
    theme::{self, TextStyle},
};

const HEADING_HEIGHT: f32 = 25.0;
/// The gap between the ends of a row and its contents.
const ROW_PADDING: f32 = 14.0;
const ARROW_WIDTH: f32 = 24.0;
/// How strongly a row is marked under a pointer that does not select it.
const HOVER_HIGHLIGHT: f32 = 0.45;
const FOOTER_GAP: f32 = 10.0;
/// The room for “12 of 345” at the right of the footer.
const COUNTER_WIDTH: f32 = 84.0;
/// Scrolling to a row can bring rows into sight whose heights were estimates, so it is repeated in
/// this many passes.
const REVEAL_PASSES: u8 = 3;
/// The key in egui's memory of whether the pointer has moved.
const POINTER_MOVED: &str = "pointer moved";

/// The index that is `steps` from `index` in a list of `count`, wrapping at both ends.
pub(crate) fn step_index(index: usize, steps: i32, count: usize) -> usize {
    (index as i64 + i64::from(steps)).checked_rem_euclid(count as i64).unwrap_or(0) as usize
}

/// The value that is `steps` from `current` among `all`, wrapping at both ends.
pub(crate) fn cycle<T: Copy + PartialEq>(all: &[T], current: T, steps: i32) -> T {
    let index = all.iter().position(|&value| value == current);
    index.map_or(current, |index| all[step_index(index, steps, all.len())])
}

/// The state of a list, which its screen keeps from frame to frame. [`ListView`] draws it.
#[derive(Clone, Debug)]
pub(crate) struct List {
    /// Egui keeps the scroll position under this id.
    id: Id,
    selected: usize,
    columns: usize,
    /// The height of each line when it was last in sight.
    line_heights: Vec<f32>,
    /// For how many more passes the list scrolls to its selection.
    reveal_passes: u8,
    /// A change of the screen's size moves the rows, so the selection is then scrolled to again.
    screen_size: Option<Vec2>,
    /// How far the list was scrolled when it was last drawn.
    offset: f32,
    /// The height of the part that was then in sight.
    height: f32,
    /// Whether the selection was then out of sight, as it is when a header fills the list.
    is_hidden: bool,
}

impl Default for List {
    fn default() -> Self {
        static LISTS_MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            id: Id::unique(("list", LISTS_MADE.fetch_add(1, Ordering::Relaxed))),
            selected: 0,
            columns: 1,
            line_heights: Vec::new(),
            reveal_passes: 0,
            screen_size: None,
            offset: 0.0,
            height: 0.0,
            is_hidden: false,
        }
    }
}

impl List {
    /// A grid, which keys can move through before it is first drawn.
    pub(crate) fn with_columns(columns: usize) -> Self {
        Self { columns, ..Self::default() }
    }

    pub(crate) fn selected(&self) -> usize {
        self.selected
    }

    /// Selects an item, and scrolls it into sight.
    pub(crate) fn select(&mut self, index: usize) {
        self.selected = index;
        self.reveal_passes = REVEAL_PASSES;
        self.is_hidden = false;
    }

    /// Scrolls to a selection that is out of sight, and returns whether it was. A list with a header
    /// asks this before it acts on a row.
    pub(crate) fn reveal_if_hidden(&mut self) -> bool {
        let was_hidden = self.is_hidden;
        self.select(self.selected);
        was_hidden
    }

    /// Moves the selection among `count` items, and returns whether `action` is such a move. Rows
    /// wrap at the ends, and a grid stops at them.
    pub(crate) fn navigate(&mut self, action: Action, count: usize) -> bool {
        let last = count.saturating_sub(1);
        let from = self.selected.min(last);
        let to = match (action, self.columns) {
            (Action::MenuUp, 1) => step_index(from, -1, count),
            (Action::MenuDown, 1) => step_index(from, 1, count),
            (Action::MenuUp, columns) => from.checked_sub(columns).unwrap_or(from),
            (Action::MenuDown, columns) => from + columns,
            (Action::MenuLeft, 2..) => from.saturating_sub(1),
            (Action::MenuRight, 2..) => from + 1,
            _ => return false,
        };
        self.select(to.min(last));
        true
    }
}

/// The row that a [`ListView`] asks its caller to fill.
pub(crate) struct RowState {
    pub(crate) index: usize,
    pub(crate) is_selected: bool,
    /// The whole row, with its padding.
    pub(crate) rect: Rect,
    clicked_arrow: Option<Action>,
}

impl RowState {
    /// Adds a value between two arrows, which do what the left and right keys do.
    pub(crate) fn stepper(&mut self, ui: &mut Ui, width: f32, value: &str, style: TextStyle) {
        let text_width = width - 2.0 * (ARROW_WIDTH + ui.spacing().item_spacing.x);
        let size = vec2(ARROW_WIDTH, ui.available_height());
        let (_, left) = ui.allocate_space(size);
        ui.cell(text_width, Align::Center, value, style);
        let (_, right) = ui.allocate_space(size);
        // A value that wraps makes the row taller, after the left arrow has taken its place.
        let left = Rect::from_x_y_ranges(left.x_range(), right.y_range());
        self.arrow(ui, left, "‹", Action::MenuLeft, style.colour);
        self.arrow(ui, right, "›", Action::MenuRight, style.colour);
    }

    fn arrow(&mut self, ui: &Ui, rect: Rect, glyph: &str, action: Action, colour: Color32) {
        let response = ui.interact(rect, ui.scope_id().with(glyph), Sense::CLICK);
        let style = theme::ITEM.in_colour(if response.hovered() { theme::ACCENT } else { colour });
        ui.painter().draw_text(response.rect.center(), Align2::CENTER_CENTER, glyph, style);
        if response.clicked() {
            self.clicked_arrow = Some(action);
        }
    }
}

/// What the pointer did to the items of a list in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ListResponse {
    pub(crate) hovered: Option<usize>,
    pub(crate) clicked: Option<usize>,
    pub(crate) secondary_clicked: Option<usize>,
    clicked_arrow: Option<Action>,
}

type AddRow<'a> = &'a mut dyn FnMut(&mut Ui, &mut RowState);

/// Draws a [`List`] for one frame, scrolling it within the available height. Only the rows in sight
/// are laid out, so a list can hold thousands.
pub(crate) struct ListView<'a> {
    list: &'a mut List,
    count: usize,
    width: f32,
    row_height: f32,
    hover_selects: bool,
    scroll_selects: bool,
    highlight: f32,
    headings: Option<&'a dyn Fn(usize) -> Option<&'a str>>,
    header: Option<&'a mut dyn FnMut(&mut Ui)>,
    footer: Option<(&'a str, Color32)>,
    response: ListResponse,
}

impl<'a> ListView<'a> {
    pub(crate) fn new(list: &'a mut List, count: usize) -> Self {
        list.selected = list.selected.min(count.saturating_sub(1));
        list.columns = 1;
        Self {
            list,
            count,
            width: f32::INFINITY,
            row_height: 35.0,
            hover_selects: true,
            scroll_selects: true,
            highlight: 1.0,
            headings: None,
            header: None,
            footer: None,
            response: ListResponse::default(),
        }
    }

    /// Makes the rows narrower than the available width, which the footer still takes.
    pub(crate) fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Sets the least height of a row. A row grows when its text wraps.
    pub(crate) fn row_height(self, row_height: f32) -> Self {
        Self { row_height, ..self }
    }

    /// Lays the items out as a grid of tiles.
    pub(crate) fn columns(self, columns: usize) -> Self {
        self.list.columns = columns.max(1);
        self
    }

    pub(crate) fn hover_selects(self, hover_selects: bool) -> Self {
        Self { hover_selects, ..self }
    }

    /// Sets whether scrolling takes the selection along, so that it stays in sight.
    pub(crate) fn scroll_selects(self, scroll_selects: bool) -> Self {
        Self { scroll_selects, ..self }
    }

    /// Sets how strongly the selected row is marked, from 0 to 1.
    pub(crate) fn highlight(self, highlight: f32) -> Self {
        Self { highlight, ..self }
    }

    /// Puts a heading above each row that starts a section.
    pub(crate) fn headings(self, headings: &'a dyn Fn(usize) -> Option<&'a str>) -> Self {
        Self { headings: Some(headings), ..self }
    }

    /// Adds contents above the first row, which scroll with the rows.
    pub(crate) fn header(self, header: &'a mut dyn FnMut(&mut Ui)) -> Self {
        Self { header: Some(header), ..self }
    }

    /// Adds a text under the list, usually about the selected row.
    pub(crate) fn footer(self, text: &'a str, colour: Color32) -> Self {
        Self { footer: Some((text, colour)), ..self }
    }

    /// Draws the list, and sends the screen a click as `Choose` and a right click as `Erase`.
    pub(crate) fn show(
        self,
        ui: &mut Ui,
        cx: &mut Context,
        mut add_row: impl FnMut(&mut Ui, &mut RowState),
    ) -> ListResponse {
        let selected = self.list.selected;
        let hover_selects = self.hover_selects;
        let response = self.show_with_footer(ui, Some(cx.input), &mut add_row);
        let click = response.clicked.map(|_| Action::Choose);
        let right_click = response.secondary_clicked.map(|_| Action::Erase);
        let has_hovered_another = response.hovered.is_some_and(|index| index != selected);
        if let Some(action) = response.clicked_arrow.or(click).or(right_click) {
            cx.send(action);
        } else if hover_selects && has_hovered_another && pointer_acted(ui) {
            cx.play(Sound::MenuMove);
        }
        response
    }

    /// Draws the list, and leaves its clicks to the caller.
    pub(crate) fn show_raw(
        self,
        ui: &mut Ui,
        mut add_row: impl FnMut(&mut Ui, &mut RowState),
    ) -> ListResponse {
        self.show_with_footer(ui, None, &mut add_row)
    }

    fn show_with_footer(
        mut self,
        ui: &mut Ui,
        input: Option<&Input>,
        add_row: AddRow,
    ) -> ListResponse {
        let screen_size = ui.ctx().content_rect().size();
        if self.list.screen_size.replace(screen_size).is_some_and(|last| last != screen_size) {
            self.list.reveal_passes = REVEAL_PASSES;
        }
        let footer_width = ui.available_width().max(0.0);
        let text_width = footer_width - ROW_PADDING - COUNTER_WIDTH;
        let footer = self.footer.map(|(text, colour)| {
            (ui.painter().layout_wrapped(text, theme::ROW, text_width, 8), colour)
        });
        // Room for two rows keeps a dialog's size steady while the selection moves.
        let min_text_height = if ui.is_compact() { 18.0 } else { 36.0 };
        let footer_height = footer
            .as_ref()
            .map_or(0.0, |(galley, _)| FOOTER_GAP + galley.size().y.max(min_text_height));

        let area = scroll_area(self.list.id).max_width(self.width);
        let rows = area.max_height(ui.available_height() - footer_height).show(ui, |ui| {
            if let Some(input) = input {
                scroll_by_stick_and_keys(ui, input);
            }
            self.show_lines(ui, add_row);
        });

        if let Some((galley, colour)) = footer {
            let (_, rect) = ui.allocate_space(vec2(footer_width, footer_height));
            ui.painter().galley(rect.min + vec2(ROW_PADDING, FOOTER_GAP), galley, colour);
            if rows.content_size.y > rows.inner_rect.height() + 1.0 {
                let counter = format!("{} of {}", self.list.selected + 1, self.count);
                let corner = rect.right_top() + vec2(0.0, FOOTER_GAP);
                ui.painter().draw_text(corner, Align2::RIGHT_TOP, &counter, theme::LABEL);
            }
        }
        self.response
    }

    /// Lays out the scrolled contents. A line is one row, or one row of a grid's tiles.
    fn show_lines(&mut self, ui: &mut Ui, add_row: AddRow) {
        let content_top = ui.cursor().top();
        if let Some(header) = &mut self.header {
            header(ui);
        }
        let columns = self.list.columns;
        let area = ui.available_rect_before_wrap();
        let mut y = area.top();
        let sight = ui.clip_rect().y_range().expand(1.0);
        let mut whole_lines = Vec::new();
        let mut is_hidden = false;
        self.list.line_heights.resize(self.count.div_ceil(columns), self.row_height);
        for line in 0..self.list.line_heights.len() {
            let line_top = y;
            if let Some(heading) = self.headings.and_then(|headings| headings(line * columns)) {
                y += HEADING_HEIGHT;
                let at = pos2(area.left() + ROW_PADDING, y - 3.0);
                ui.painter().draw_text(at, Align2::LEFT_BOTTOM, heading, theme::CAPTION);
            }
            let rect = Rect::from_x_y_ranges(area.x_range(), y..=y + self.list.line_heights[line]);
            let is_selected = line == self.list.selected / columns;
            if is_selected || ui.clip_rect().intersects(rect) {
                self.show_line(ui, line, rect, add_row);
            }
            y += self.list.line_heights[line];
            if sight.contains(rect.top()) && sight.contains(y) {
                whole_lines.push(line);
            }
            if is_selected {
                is_hidden = !sight.contains(rect.center().y);
                // The header comes back into sight with the first line, if both fit.
                let shows_header = line == 0 && y - content_top <= ui.clip_rect().height();
                let top = if shows_header { content_top } else { line_top };
                self.reveal(ui, Rect::from_x_y_ranges(area.x_range(), top..=y));
            }
        }
        ui.allocate_space(vec2(area.width(), y - area.top()));
        let is_pointed_at = self.response.hovered == Some(self.list.selected);
        self.keep_in_sight(ui, sight.min - content_top, &whole_lines, is_hidden && !is_pointed_at);
    }

    /// Moves the selection to the nearest of the `whole_lines` in sight when the player scrolls. When
    /// the list only shrinks, as it does for a message, it scrolls to the selection instead.
    fn keep_in_sight(&mut self, ui: &Ui, offset: f32, whole_lines: &[usize], is_hidden: bool) {
        let list = &mut *self.list;
        let height = ui.clip_rect().height();
        let has_shrunk = height < std::mem::replace(&mut list.height, height);
        let was_hidden = std::mem::replace(&mut list.is_hidden, is_hidden);
        if (offset - list.offset).abs() > 1.0 {
            list.offset = offset;
            let line = list.selected / list.columns;
            let nearest = whole_lines.iter().min_by_key(|whole| whole.abs_diff(line));
            if let Some(&nearest) = nearest.filter(|&&nearest| nearest != line)
                && self.scroll_selects
                && list.reveal_passes == 0
            {
                let index = nearest * list.columns + list.selected % list.columns;
                list.selected = index.min(self.count.saturating_sub(1));
                list.is_hidden = false;
                ui.ctx().request_discard("scrolling moved a list's selection");
            }
        } else if has_shrunk && is_hidden && !was_hidden {
            list.select(list.selected);
        }
    }

    fn reveal(&mut self, ui: &Ui, rect: Rect) {
        if let Some(passes) = self.list.reveal_passes.checked_sub(1) {
            self.list.reveal_passes = passes;
            if rect.top() < ui.clip_rect().top() || rect.bottom() > ui.clip_rect().bottom() {
                ui.scroll_to_rect(rect, None);
                ui.ctx().request_discard("a list scrolled to its selection");
            }
        }
    }

    fn show_line(&mut self, ui: &mut Ui, line: usize, rect: Rect, add_row: AddRow) {
        let columns = self.list.columns;
        let size = vec2(rect.width() / columns as f32, rect.height());
        let mut height = self.row_height;
        for (column, index) in (line * columns..self.count).take(columns).enumerate() {
            let item = Rect::from_min_size(rect.min + vec2(size.x * column as f32, 0.0), size);
            height = height.max(self.show_item(ui, index, item, add_row));
        }
        if (height - rect.height()).abs() > 0.5 {
            self.list.line_heights[line] = height;
            ui.ctx().request_discard("a row changed height");
        }
    }

    /// Returns the height that the item's contents need.
    fn show_item(&mut self, ui: &mut Ui, index: usize, rect: Rect, add_row: AddRow) -> f32 {
        let id = self.list.id.with(index);
        let response = ui.interact(rect, id, Sense::CLICK);
        if response.contains_pointer() && ui.is_enabled() {
            self.response.hovered = Some(index);
            if self.hover_selects && pointer_acted(ui) {
                self.list.selected = index;
            }
        }
        if response.clicked() {
            self.response.clicked = Some(index);
        } else if response.secondary_clicked() {
            self.response.secondary_clicked = Some(index);
        }

        let is_selected = index == self.list.selected;
        let is_tile = self.list.columns > 1;
        let (padding, layout) = if is_tile {
            ui.painter().tile(rect.shrink(3.0), is_selected && self.highlight > 0.0);
            (Vec2::splat(11.0), Layout::top_down(Align::Min))
        } else {
            let mut strength = if is_selected { self.highlight } else { 0.0 };
            if response.hovered() && !self.hover_selects {
                strength = strength.max(HOVER_HIGHLIGHT);
            }
            if strength > 0.0 {
                ui.painter().highlight(rect.shrink2(vec2(0.0, 1.0)), strength);
            }
            (vec2(ROW_PADDING, 0.0), Layout::left_to_right(Align::Center))
        };
        let size = (vec2(rect.width(), self.row_height) - 2.0 * padding).max(Vec2::ZERO);
        let builder = UiBuilder::new().scope_id(id.with("contents")).layout(layout);
        let mut contents =
            ui.new_child(builder.max_rect(Rect::from_min_size(rect.min + padding, size)));
        let mut row = RowState { index, is_selected, rect, clicked_arrow: None };
        add_row(&mut contents, &mut row);
        self.response.clicked_arrow = self.response.clicked_arrow.or(row.clicked_arrow);
        contents.min_rect().bottom() + padding.y - rect.top()
    }
}

/// Records whether the pointer has moved in the window. Egui's own measure is in points, so a change
/// of scale moves a pointer that lies still.
pub(crate) fn set_pointer_moved(context: &egui::Context, has_moved: bool) {
    context.data_mut(|data| data.insert_temp(Id::unique(POINTER_MOVED), has_moved));
}

/// Whether the pointer moved or clicked in this frame. One that lies still must select nothing, or
/// it would fight the keys.
pub(crate) fn pointer_acted(context: &egui::Context) -> bool {
    let has_moved = context.data(|data| data.get_temp(Id::unique(POINTER_MOVED))).unwrap_or(false);
    context.input(|input| {
        (has_moved && input.pointer.delta() != Vec2::ZERO)
            || input.pointer.any_pressed()
            || input.pointer.any_click()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_wrap_at_both_ends_and_stay_put_in_an_empty_list() {
        assert_eq!([step_index(0, -1, 4), step_index(3, 1, 4), step_index(0, 1, 0)], [3, 0, 0]);
    }

    #[test]
    fn a_list_scrolls_only_when_the_selection_leaves_it() {
        let context = egui::Context::default();
        crate::install_theme(&context);
        let screen = Rect::from_min_size(egui::Pos2::ZERO, vec2(400.0, 90.0));
        let mut list = List::default();
        let mut first_in_sight = |selected| {
            list.select(selected);
            let mut first = None;
            let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
            let output = context.run_ui(input, |ui| {
                ListView::new(&mut list, 100_000).row_height(30.0).show_raw(ui, |ui, row| {
                    if ui.max_rect().contains(pos2(200.0, 15.0)) {
                        first = Some(row.index);
                    }
                });
            });
            output.drop_without_applying_deltas();
            first
        };
        assert_eq!([7, 5, 7, 8, 4].map(&mut first_in_sight), [5, 5, 5, 6, 4].map(Some));
    }
}
