//! Portraits of parts and ships. The interface only says where they go, and the renderer draws them.

use std::sync::Arc;

use egui::{PaintCallback, Painter, Pos2, Rect, vec2};
use glam::Vec2;
use hullsong_render::Portrait;

/// The payload of each [`PaintCallback`] in the interface's output: a portrait that fills the callback's rect.
pub struct PaintedPortrait {
    /// What to draw.
    pub portrait: Portrait,
    /// From 0 for invisible to 1 for solid.
    pub opacity: f32,
}

/// Where a portrait has been painted.
#[derive(Clone, Copy)]
pub(crate) struct PortraitFrame {
    middle: Pos2,
    centre_m: Vec2,
    pub(crate) points_per_m: f32,
}

impl PortraitFrame {
    /// Where a point of the portrait is on the screen.
    pub(crate) fn to_screen(self, point: Vec2) -> Pos2 {
        self.middle + super::to_screen(point - self.centre_m) * self.points_per_m
    }
}

/// Paints a portrait as large as fits in the middle of `rect`, with cells of at most `largest_cell` points.
pub(crate) fn paint_portrait(
    painter: &Painter,
    rect: Rect,
    largest_cell: f32,
    portrait: Portrait,
) -> PortraitFrame {
    let size_m = vec2(portrait.size_m.x, portrait.size_m.y);
    let points_per_m = (rect.size() / size_m).min_elem().min(largest_cell);
    let frame = PortraitFrame { middle: rect.center(), centre_m: portrait.centre, points_per_m };
    let rect = Rect::from_center_size(rect.center(), size_m * points_per_m);
    if rect.is_positive() && rect.intersects(painter.clip_rect()) {
        let callback = Arc::new(PaintedPortrait { portrait, opacity: painter.opacity() });
        painter.add(PaintCallback { rect, callback });
    }
    frame
}
