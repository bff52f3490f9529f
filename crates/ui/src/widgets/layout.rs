//! The theme's labels and containers, on egui's layout.

use std::{fmt::Debug, hash::Hash};

use egui::{
    Align, Align2, Color32, Frame, InnerResponse, Label, Layout, Margin, Rect, Response,
    ScrollArea, Sense, Shape, Ui, UiBuilder, Vec2, vec2,
};
use winit::keyboard::KeyCode;

use super::painter::{BACKING_MARGIN, PainterExt, layout_job, panel_shape};
use crate::{
    input::{Input, Stick},
    theme::{self, TextStyle},
};

/// A screen that is narrower or lower than this, in points, has no room for decoration.
const COMPACT_BELOW: Vec2 = vec2(960.0, 540.0);
/// How fast the right stick and the page keys scroll, in points a second.
const SCROLL_SPEED: f32 = 700.0;
/// A table's cell wraps onto this many rows before it is cut short.
const MAX_CELL_ROWS: usize = 5;
/// A pinch that doubles the distance between the fingers counts as this many notches of a wheel.
const NOTCHES_PER_DOUBLING: f32 = 4.0;

/// The theme's labels and containers, for any `Ui`.
pub(crate) trait UiExt {
    /// Whether the screen is small for its text, as it is at a large text scale.
    fn is_compact(&self) -> bool;

    /// The gap between the edge of the screen and what stands on it.
    fn screen_margin(&self) -> f32;

    /// Adds a line with a name at its left and a value at its right.
    fn name_and_value(&mut self, name: (&str, TextStyle), value: (&str, TextStyle));

    /// Adds a gap and a small heading, which begin a section of a panel.
    fn section(&mut self, heading: &str, colour: Color32);

    /// Adds `contents` on a dark card of the available width, and returns the card's rectangle.
    fn card(&mut self, align: Align, contents: impl FnOnce(&mut Ui)) -> Rect;

    /// Adds text that wraps.
    fn text(&mut self, text: &str, style: TextStyle) -> Response;

    /// Adds one line of text, which ends in … if it is too long.
    fn text_line(&mut self, text: &str, style: TextStyle) -> Response;

    /// Adds one column of a row: text that takes exactly this `width`, and wraps within it.
    fn cell(&mut self, width: f32, align: Align, text: &str, style: TextStyle) -> Response;

    /// Adds a bar of the available width, filled to `level` out of 1.
    fn gauge(&mut self, level: f32, colour: Color32) -> Response;

    /// Adds a name and a figure, over a bar that is filled to `level` out of 1.
    fn meter(&mut self, name: (&str, TextStyle), figure: &str, level: f32, colour: Color32);

    /// Adds `contents` on a dark plate.
    fn panel<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R>;

    /// Adds `contents` on a dark patch, so that they read against a star.
    fn backed<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R>;

    /// Lays `contents` out from the top of `rect`, without taking room in this `Ui`.
    fn in_rect<R>(&mut self, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R>;

    /// Lays `contents` out against an edge or in the middle of `rect`, without taking room in this
    /// `Ui`. `id_salt` tells it from the screen's other anchored contents.
    fn anchored<R>(
        &mut self,
        id_salt: impl Hash + Debug,
        rect: Rect,
        anchor: Align2,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> InnerResponse<R>;

    /// Adds `contents` that scroll by the wheel, a touchpad, the right stick and the page keys.
    fn scroll<R>(
        &mut self,
        id_salt: impl Hash + Debug,
        input: &Input,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> R;

    /// Lets the page keys scroll the area that this `Ui` is in, where the right stick has another use.
    fn scroll_by_keys(&self, input: &Input);

    /// How far the wheel turned away from the player over a widget in this frame. A touchpad's
    /// scrolling and pinching count too, in fractions of a notch.
    fn wheel_notches(&self, response: &Response) -> f32;
}

impl UiExt for Ui {
    fn is_compact(&self) -> bool {
        (self.ctx().content_rect().size() - COMPACT_BELOW).min_elem() < 0.0
    }

    fn screen_margin(&self) -> f32 {
        if self.is_compact() { 8.0 } else { theme::MARGIN }
    }

    fn name_and_value(&mut self, name: (&str, TextStyle), value: (&str, TextStyle)) {
        let width = self.available_width().max(0.0);
        let lay_out = |(text, style): (&str, TextStyle), width| {
            (self.painter().layout_wrapped(text, style, width, MAX_CELL_ROWS), style.colour)
        };
        let (value, value_colour) = lay_out(value, 0.65 * width);
        let (name, name_colour) = lay_out(name, width - value.size().x - 4.0);
        let (_, line) = self.allocate_space(vec2(width, name.size().y.max(value.size().y)));
        let place = |anchor: Align2, size| anchor.align_size_within_rect(size, line).min;
        self.painter().galley(place(Align2::LEFT_CENTER, name.size()), name, name_colour);
        self.painter().galley(place(Align2::RIGHT_CENTER, value.size()), value, value_colour);
    }

    fn section(&mut self, heading: &str, colour: Color32) {
        self.add_space(if self.is_compact() { 5.0 } else { 13.0 });
        self.text(heading, theme::CAPTION.in_colour(colour));
    }

    fn card(&mut self, align: Align, contents: impl FnOnce(&mut Ui)) -> Rect {
        let frame = Frame::new().fill(theme::PANEL).corner_radius(5).inner_margin(vec2(11.0, 6.0));
        let card = frame.show(self, |ui| {
            ui.take_available_width();
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.with_layout(Layout::top_down(align), contents)
        });
        card.response.rect
    }

    fn text(&mut self, text: &str, style: TextStyle) -> Response {
        self.add(Label::new(layout_job(text, style)).wrap())
    }

    fn text_line(&mut self, text: &str, style: TextStyle) -> Response {
        self.add(Label::new(layout_job(text, style)).truncate().show_tooltip_when_elided(false))
    }

    fn cell(&mut self, width: f32, align: Align, text: &str, style: TextStyle) -> Response {
        let width = width.max(0.0);
        let galley = self.painter().layout_wrapped(text, style, width, MAX_CELL_ROWS);
        // Text that wraps needs a wider gap, or it runs into that of the next row.
        let gap = if galley.rows.len() > 1 { 12.0 } else { 4.0 };
        let response = self.allocate_response(vec2(width, galley.size().y + gap), Sense::hover());
        let rect =
            Align2([align, Align::Center]).align_size_within_rect(galley.size(), response.rect);
        self.painter().galley(rect.min, galley, style.colour);
        response
    }

    fn gauge(&mut self, level: f32, colour: Color32) -> Response {
        let size = vec2(self.available_width().max(0.0), 4.0);
        let response = self.allocate_response(size, Sense::hover());
        self.painter().gauge(response.rect, level, colour);
        response
    }

    fn meter(&mut self, name: (&str, TextStyle), figure: &str, level: f32, colour: Color32) {
        self.name_and_value(
            name,
            (figure, TextStyle { size: name.1.size.max(13.0), ..theme::FIGURE }),
        );
        self.add_space(1.0);
        self.gauge(level, colour);
        self.add_space(5.0);
    }

    fn panel<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
        plate(self, theme::PANEL, Margin::same(14), contents)
    }

    fn backed<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
        let frame = Frame::new().fill(theme::NIGHT.gamma_multiply(0.78)).corner_radius(6);
        frame.inner_margin(BACKING_MARGIN).show(self, contents)
    }

    fn in_rect<R>(&mut self, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
        // Margins can turn a rectangle inside out in a tiny window.
        let rect = Rect::from_min_size(rect.min, rect.size().max(Vec2::ZERO));
        let mut child =
            self.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
        let inner = contents(&mut child);
        let response =
            child.interact(child.min_rect(), child.unique_id().with("bounds"), Sense::hover());
        InnerResponse::new(inner, response)
    }

    fn anchored<R>(
        &mut self,
        id_salt: impl Hash + Debug,
        rect: Rect,
        anchor: Align2,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> InnerResponse<R> {
        let place = |size| anchor.align_size_within_rect(size, rect);
        measured(self, id_salt, rect.size(), place, contents)
    }

    fn scroll<R>(
        &mut self,
        id_salt: impl Hash + Debug,
        input: &Input,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> R {
        let output = scroll_area(id_salt).show(self, |ui| {
            scroll_by_stick_and_keys(ui, input);
            contents(ui)
        });
        output.inner
    }

    fn scroll_by_keys(&self, input: &Input) {
        let key = |key| f32::from(input.holds_key(key));
        scroll_up(self, key(KeyCode::PageUp) - key(KeyCode::PageDown));
    }

    fn wheel_notches(&self, response: &Response) -> f32 {
        if !response.contains_pointer() || !self.is_enabled() {
            return 0.0;
        }
        self.input(|input| {
            let pinch = input.zoom_delta().log2() * NOTCHES_PER_DOUBLING;
            input.smooth_scroll_delta().y / theme::POINTS_PER_NOTCH + pinch
        })
    }
}

/// Adds `contents` on a plate with two corners cut off.
pub(super) fn plate<R>(
    ui: &mut Ui,
    fill: Color32,
    margin: Margin,
    contents: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    let background = ui.painter().add(Shape::Noop);
    let shown = Frame::new().inner_margin(margin).show(ui, contents);
    ui.painter().set(background, panel_shape(shown.response.rect, fill));
    shown
}

/// Lays `contents` out within `max_size`, where `place` puts something of their size. That size is
/// known only afterwards, so the last one is used, and egui repeats the pass when it has changed.
pub(super) fn measured<R>(
    ui: &mut Ui,
    id_salt: impl Hash + Debug,
    max_size: Vec2,
    place: impl FnOnce(Vec2) -> Rect,
    contents: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    let id = ui.scope_id().with(id_salt);
    let last_size = ui.data(|data| data.get_temp(id)).unwrap_or(Vec2::ZERO);
    let shown = ui.in_rect(Rect::from_min_size(place(last_size).min, max_size), contents);
    let size = shown.response.rect.size();
    if (size - last_size).abs().max_elem() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, size));
        ui.ctx().request_discard("anchored contents changed size");
    }
    shown
}

pub(super) fn scroll_area(id_salt: impl Hash + Debug) -> ScrollArea {
    let area = ScrollArea::vertical().id_salt(id_salt).auto_shrink([false, true]);
    area.min_scrolled_height(24.0).animated(false)
}

/// Scrolls the area that `ui` is in, for a player who has no wheel.
pub(super) fn scroll_by_stick_and_keys(ui: &Ui, input: &Input) {
    scroll_up(ui, input.stick(Stick::Right).y);
    ui.scroll_by_keys(input);
}

/// Scrolls for one frame at this share of the full speed.
fn scroll_up(ui: &Ui, upward: f32) {
    if upward != 0.0 && ui.is_enabled() {
        let seconds = ui.input(|input| input.stable_dt).min(0.1);
        ui.scroll_with_delta(vec2(0.0, upward * SCROLL_SPEED * seconds));
    }
}
