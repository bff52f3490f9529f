//! The view of the ship, and the cursor on it.

use egui::{Pos2, Rect, pos2};
use glam::{IVec2, Vec2};
use hullsong_render::Lens;

/// The smallest and the largest that a cell is drawn, in points, and the largest that fitting picks.
const CELL: [f32; 2] = [3.5, 110.0];
const FITTED_CELL: f32 = 46.0;
/// From the sides and from the top and bottom of the screen to where the ship shows.
const COVERED: Vec2 = Vec2::new(270.0, 95.0);
/// No design is this far out, and neither is the view.
const FARTHEST: f32 = 2000.0;

#[derive(Clone, Copy)]
struct View {
    centre: Vec2,
    cell: f32,
}

pub(super) struct Canvas {
    pub(super) cursor: IVec2,
    /// In points.
    pub(super) screen: Vec2,
    /// From the top of the clear area to the foot of a hint that hangs there.
    hint_height: f32,
    /// The box that it was last fitted to, until the view is moved.
    fitted: Option<[IVec2; 2]>,
    shown: View,
    wanted: View,
}

impl Default for Canvas {
    fn default() -> Self {
        let view = View { centre: Vec2::splat(0.5), cell: FITTED_CELL };
        Self {
            cursor: IVec2::ZERO,
            screen: Vec2::new(1280.0, 720.0),
            hint_height: 0.0,
            fitted: None,
            shown: view,
            wanted: view,
        }
    }
}

impl Canvas {
    pub(super) fn lens(&self) -> Lens {
        Lens::new(self.shown.centre, self.screen.y / self.shown.cell)
    }

    /// The side of a cell, in points.
    pub(super) fn cell(&self) -> f32 {
        self.shown.cell
    }

    pub(super) fn place(&self, metres: Vec2) -> Pos2 {
        self.lens().to_screen(metres, self.screen).to_array().into()
    }

    /// The box that covers these two cells.
    pub(super) fn rect(&self, [a, b]: [IVec2; 2]) -> Rect {
        Rect::from_two_pos(self.place(a.min(b).as_vec2()), self.place((a.max(b) + 1).as_vec2()))
    }

    pub(super) fn cell_at(&self, point: Pos2) -> IVec2 {
        self.metres_at(point).floor().as_ivec2()
    }

    fn metres_at(&self, point: Pos2) -> Vec2 {
        self.lens().to_world(Vec2::new(point.x, point.y), self.screen)
    }

    /// The part of the screen that no panel covers.
    pub(super) fn clear_area(&self) -> Rect {
        let far = self.screen - COVERED;
        Rect::from_min_max(pos2(COVERED.x, COVERED.y), pos2(far.x, far.y))
    }

    fn half_clear(&self) -> Vec2 {
        (self.screen / 2.0 - COVERED).max(Vec2::ONE)
    }

    /// Shows the whole of the box between two cells, with room to build round it.
    pub(super) fn fit(&mut self, [low, high]: [IVec2; 2]) {
        let half = (high - low + 1).as_vec2() / 2.0;
        let hint = Vec2::Y * self.hint_height / 2.0;
        let cell =
            ((self.half_clear() - hint) / (half + 1.2)).min_element().clamp(CELL[0], FITTED_CELL);
        (self.wanted, self.fitted) =
            (View { centre: low.as_vec2() + half + hint / cell, cell }, Some([low, high]));
    }

    /// A view that was fitted is fitted again, if its room has changed.
    pub(super) fn set_room(&mut self, screen: Vec2, hint_height: f32) {
        let has_changed = (screen, hint_height) != (self.screen, self.hint_height);
        (self.screen, self.hint_height) = (screen, hint_height);
        if let Some(corners) = self.fitted.filter(|_| has_changed) {
            self.fit(corners);
            self.arrive();
        }
    }

    /// Zooms by `factor`, round a point of the screen or else round the cursor.
    pub(super) fn zoom(&mut self, factor: f32, round: Option<Pos2>) {
        let fixed = round.map_or(self.cursor.as_vec2() + 0.5, |point| self.metres_at(point));
        let cell = (self.wanted.cell * factor).clamp(CELL[0], CELL[1]);
        let centre = fixed + (self.shown.centre - fixed) * self.shown.cell / cell;
        (self.wanted, self.fitted) = (View { centre: within_reach(centre), cell }, None);
    }

    /// Drags the view along with the pointer.
    pub(super) fn pan(&mut self, by: egui::Vec2) {
        self.fitted = None;
        self.wanted.centre =
            within_reach(self.wanted.centre - Vec2::new(by.x, -by.y) / self.wanted.cell);
        self.arrive();
    }

    /// Moves the view as little as keeps the cursor in the clear.
    pub(super) fn follow_cursor(&mut self) {
        self.fitted = None;
        let cursor = self.cursor.as_vec2() + 0.5;
        let slack = (self.half_clear() / self.wanted.cell - 0.8).max(Vec2::ZERO);
        self.wanted.centre = within_reach(self.wanted.centre.clamp(cursor - slack, cursor + slack));
    }

    pub(super) fn glide(&mut self, seconds: f32) {
        let share = 1.0 - (-16.0 * seconds).exp();
        self.shown.centre = self.shown.centre.lerp(self.wanted.centre, share);
        self.shown.cell += (self.wanted.cell - self.shown.cell) * share;
    }

    pub(super) fn arrive(&mut self) {
        self.shown = self.wanted;
    }
}

fn within_reach(centre: Vec2) -> Vec2 {
    centre.clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST))
}
