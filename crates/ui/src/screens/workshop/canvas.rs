//! The view of the ship and the cell cursor on it. A cell of the design is one metre.

use egui::{Pos2, Rangef, Rect, vec2};
use glam::{IVec2, Vec2};
use hullsong_render::Camera;

use crate::widgets;

/// The sizes at which a cell can be drawn, in points.
const CELL_SIZES: Rangef = Rangef { min: 3.5, max: 110.0 };
/// The largest cell size that [`Canvas::fit`] picks.
const MAX_FITTED_CELL_SIZE: f32 = 46.0;
/// The share of the viewport's width and height that a fitted ship or a followed cursor stays in.
const SAFE_SHARE: Vec2 = Vec2::new(0.95, 0.88);
/// How far from the origin the view can go. No design reaches that far.
const MAX_OFFSET_M: f32 = 2000.0;

#[derive(Clone, Copy)]
struct View {
    /// The point of the design that is in the middle of the viewport.
    centre: Vec2,
    cell_size: f32,
}

pub(super) struct Canvas {
    /// The whole window, which the backdrop fills.
    screen: Rect,
    /// The part of the window that no panel covers.
    viewport: Rect,
    view: View,
    /// The view that `view` is easing toward.
    target: View,
    /// The cells that the view was fitted to, until the player moves it.
    fitted_to: Option<[IVec2; 2]>,
    /// The cell that tools act on.
    pub(super) cursor: IVec2,
}

impl Default for Canvas {
    fn default() -> Self {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
        let view = View { centre: Vec2::splat(0.5), cell_size: MAX_FITTED_CELL_SIZE };
        Self { screen, viewport: screen, view, target: view, fitted_to: None, cursor: IVec2::ZERO }
    }
}

impl Canvas {
    /// Takes the room that the layout left. A fitted view is fitted again if that has changed.
    pub(super) fn set_layout(&mut self, screen: Rect, viewport: Rect) {
        self.screen = screen;
        let has_changed = std::mem::replace(&mut self.viewport, viewport) != viewport;
        if has_changed && let Some(corners) = self.fitted_to {
            self.fit(corners);
            self.skip_easing();
        }
    }

    pub(super) fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The camera under which the backdrop lines up with [`Self::to_screen`].
    pub(super) fn camera(&self) -> Camera {
        Camera::new(self.to_design(self.screen.center()), self.screen.height() / self.cell_size())
    }

    /// The side of a cell, in points.
    pub(super) fn cell_size(&self) -> f32 {
        self.view.cell_size
    }

    pub(super) fn to_screen(&self, metres: Vec2) -> Pos2 {
        self.viewport.center() + widgets::to_screen(metres - self.view.centre) * self.cell_size()
    }

    fn to_design(&self, point: Pos2) -> Vec2 {
        let offset = (point - self.viewport.center()) / self.cell_size();
        self.view.centre + Vec2::new(offset.x, -offset.y)
    }

    pub(super) fn cell_at(&self, point: Pos2) -> IVec2 {
        self.to_design(point).floor().as_ivec2()
    }

    /// The rectangle on the screen that covers the box between two opposite cells.
    pub(super) fn rect_of(&self, [a, b]: [IVec2; 2]) -> Rect {
        let [low, high] = [a.min(b), a.max(b) + 1].map(|corner| self.to_screen(corner.as_vec2()));
        Rect::from_two_pos(low, high)
    }

    pub(super) fn cursor_rect(&self) -> Rect {
        self.rect_of([self.cursor; 2])
    }

    /// Shows the whole box between two cells, with room to build round it.
    pub(super) fn fit(&mut self, [low, high]: [IVec2; 2]) {
        const SPARE_CELLS: f32 = 1.2;
        let half = (high - low + 1).as_vec2() / 2.0;
        let cell_size = (self.half_safe_area() / (half + SPARE_CELLS)).min_element();
        let cell_size = cell_size.clamp(CELL_SIZES.min, MAX_FITTED_CELL_SIZE);
        self.move_to(low.as_vec2() + half, cell_size);
        self.fitted_to = Some([low, high]);
    }

    /// Zooms by `factor`, keeping a point of the screen in place.
    pub(super) fn zoom(&mut self, factor: f32, anchor: Pos2) {
        let anchor = self.to_design(anchor);
        let cell_size = CELL_SIZES.clamp(self.target.cell_size * factor);
        let offset = (self.view.centre - anchor) * self.cell_size() / cell_size;
        self.move_to(anchor + offset, cell_size);
    }

    /// Drags the ship across the screen by so many points.
    pub(super) fn pan(&mut self, by: egui::Vec2) {
        let View { centre, cell_size } = self.target;
        self.move_to(centre - Vec2::new(by.x, -by.y) / cell_size, cell_size);
        self.skip_easing();
    }

    /// Moves the view as little as keeps the cursor clear of the panels.
    pub(super) fn scroll_to_cursor(&mut self) {
        const SPARE_CELLS: f32 = 0.8;
        let View { centre, cell_size } = self.target;
        let cursor = self.cursor.as_vec2() + 0.5;
        let slack = (self.half_safe_area() / cell_size - SPARE_CELLS).max(Vec2::ZERO);
        self.move_to(centre.clamp(cursor - slack, cursor + slack), cell_size);
    }

    /// Puts the cursor on a `cell`, and brings that to the middle, large enough to work on.
    pub(super) fn jump_to(&mut self, cell: IVec2) {
        const MIN_CELL_SIZE: f32 = 22.0;
        self.cursor = cell;
        self.move_to(cell.as_vec2() + 0.5, self.target.cell_size.max(MIN_CELL_SIZE));
    }

    /// Eases the view toward its target.
    pub(super) fn update(&mut self, seconds: f32) {
        let share = 1.0 - (-16.0 * seconds).exp();
        self.view.centre = self.view.centre.lerp(self.target.centre, share);
        self.view.cell_size += (self.target.cell_size - self.view.cell_size) * share;
    }

    pub(super) fn skip_easing(&mut self) {
        self.view = self.target;
    }

    fn move_to(&mut self, centre: Vec2, cell_size: f32) {
        let limit = Vec2::splat(MAX_OFFSET_M);
        self.target = View { centre: centre.clamp(-limit, limit), cell_size };
        self.fitted_to = None;
    }

    fn half_safe_area(&self) -> Vec2 {
        let size = Vec2::new(self.viewport.width(), self.viewport.height());
        (size * SAFE_SHARE / 2.0).max(Vec2::ONE)
    }
}
