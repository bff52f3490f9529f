//! Helpers for what is drawn freely and not laid out in rows: maps, diagrams and the HUD's marks.

use egui::{Align2, Color32, Painter, Pos2, Rect, Response, Shape, Stroke, StrokeKind, vec2};
use glam::Vec2;
use hullsong_encounter::{Feature, FeatureKind, Surface};
use hullsong_ship::Colour;

use super::{PainterExt, list::pointer_acted};
use crate::{
    input::Action,
    stack::Context,
    theme::{self, TextStyle},
};

/// Turns a vector of the game, where +y is up, into one of the screen.
pub(crate) fn to_screen(vector: Vec2) -> egui::Vec2 {
    vec2(vector.x, -vector.y)
}

/// A closed line through `corners`, which are relative to `centre`.
pub(crate) fn outline(centre: Pos2, corners: &[[f32; 2]], stroke: impl Into<Stroke>) -> Shape {
    Shape::closed_line(corners.iter().map(|&[x, y]| centre + vec2(x, y)).collect(), stroke.into())
}

pub(crate) fn diamond(centre: Pos2, radius: f32, stroke: impl Into<Stroke>) -> Shape {
    outline(centre, &[[0.0, -radius], [radius, 0.0], [0.0, radius], [-radius, 0.0]], stroke)
}

pub(crate) fn square(centre: Pos2, radius: f32, stroke: impl Into<Stroke>) -> Shape {
    Shape::rect_stroke(Rect::from_pos(centre).expand(radius), 0, stroke, StrokeKind::Middle)
}

/// A filled triangle whose tip is at `centre + nose`.
pub(crate) fn arrowhead(centre: Pos2, nose: egui::Vec2, colour: Color32) -> Shape {
    let tail = centre - nose * 0.6;
    let wing = nose.rot90() * 0.65;
    Shape::convex_polygon(vec![centre + nose, tail - wing, tail + wing], colour, Stroke::NONE)
}

/// Four ticks round a point, from the `inner` radius to the `outer`.
pub(crate) fn crosshair(centre: Pos2, inner: f32, outer: f32, stroke: Stroke) -> [Shape; 4] {
    [egui::Vec2::UP, egui::Vec2::DOWN, egui::Vec2::LEFT, egui::Vec2::RIGHT].map(|direction| {
        Shape::line_segment([centre + direction * inner, centre + direction * outer], stroke)
    })
}

/// Whether the pointer selects an item, as it does a list's row: by moving over it or clicking it.
/// A click also sends Choose, and a right click Erase.
pub(crate) fn pointer_selects(item: &Response, cx: &mut Context) -> bool {
    if item.clicked() {
        cx.send(Action::Choose);
    } else if item.secondary_clicked() {
        cx.send(Action::Erase);
    } else {
        return item.hovered() && pointer_acted(&item.ctx);
    }
    true
}

/// Places the labels of a map so that none covers another, or leaves the screen.
pub(crate) struct Labels<'a> {
    pub(crate) painter: &'a Painter,
    pub(crate) bounds: Rect,
    /// What labels must keep clear of. Each label that is placed is added.
    pub(crate) taken: Vec<Rect>,
}

impl Labels<'_> {
    /// Takes the first of some `places` that is free, once it is moved within the bounds.
    pub(crate) fn claim(&mut self, places: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        let moved = |place: Rect| {
            let corner = place.min.min(self.bounds.max - place.size()).max(self.bounds.min);
            Rect::from_min_size(corner, place.size())
        };
        let is_free = |place: &Rect| self.taken.iter().all(|taken| !taken.intersects(*place));
        let place = places.into_iter().map(moved).find(is_free)?;
        self.taken.push(place);
        Some(place)
    }

    /// Draws `text` at the first of its `anchors` that is free. With none, the text is left out.
    pub(crate) fn draw(&mut self, text: &str, style: TextStyle, anchors: &[(Align2, Pos2)]) {
        let line = self.painter.layout_line(text, style);
        let padding = vec2(3.0, 1.0);
        let places = anchors
            .iter()
            .map(|&(anchor, at)| anchor.anchor_size(at, line.size()).expand2(padding));
        if let Some(place) = self.claim(places) {
            self.painter.rect_filled(place, 3, theme::NIGHT.gamma_multiply(0.55));
            self.painter.galley(place.min + padding, line, style.colour);
        }
    }
}

/// Draws a planet's `surface` from above, in the largest circle that fits `rect`.
pub(crate) fn draw_surface<'a>(
    painter: &Painter,
    rect: Rect,
    surface: &Surface,
    features: impl Iterator<Item = &'a Feature>,
) {
    let radius = rect.size().min_elem() / 2.0;
    let scale = radius / Surface::RADIUS_M;
    let place = |point| rect.center() + to_screen(point) * scale;
    painter.circle(rect.center(), radius, theme::PANEL, (1.0, theme::RIM));
    for lake in &surface.lakes {
        painter.circle_filled(
            place(lake.centre),
            lake.radius_m * scale,
            theme::RIM.gamma_multiply(0.6),
        );
    }
    for feature in features {
        let at = place(feature.position);
        let colour = theme::paint(Colour::new(hullsong_scene::colour_of_feature(feature.kind)));
        let slash = |arm| Shape::line_segment([at - arm, at + arm], (1.2, colour));
        painter.add(match feature.kind {
            FeatureKind::Deposit => Shape::rect_filled(Rect::from_pos(at).expand(2.0), 0, colour),
            FeatureKind::Critter => Shape::circle_filled(at, 2.0, colour),
            FeatureKind::Beast | FeatureKind::Mine => {
                Shape::Vec(vec![slash(vec2(2.5, 2.5)), slash(vec2(2.5, -2.5))])
            }
            FeatureKind::Vault | FeatureKind::Relic | FeatureKind::Cache | FeatureKind::Sunken => {
                Shape::circle_stroke(at, 4.0, (1.4, colour))
            }
        });
    }
}
