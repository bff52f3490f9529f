//! The rose: a ship's firepower, cover and thrust in each direction.

use egui::{Color32, Pos2, Shape, Ui, vec2};
use glam::Vec2;
use hullsong_editor::{Bearing, DraftAnalysis};

use crate::{
    theme::{self, TextStyle},
    widgets::{PainterExt, to_screen},
};

const RADIUS: f32 = 54.0;
const KEY: TextStyle = TextStyle { size: 12.0, spacing: 0.0, ..theme::LABEL };

/// The points of one curve, in its own unit.
type Curve = fn(&DraftAnalysis) -> Vec<Vec2>;

const CURVES: [(&str, Color32, Curve); 3] = [
    ("Firepower", theme::ACCENT, |ship| round(ship, |bearing| bearing.damage_per_s)),
    ("Armour", theme::ORANGE, |ship| round(ship, |bearing| bearing.cover)),
    ("Thrust", theme::VIOLET, |ship| ship.stats().accelerations().into()),
];

/// A figure at every bearing. The root keeps a weak side in sight beside a strong one.
fn round(ship: &DraftAnalysis, read: fn(&Bearing) -> f32) -> Vec<Vec2> {
    ship.coverage()
        .bearings()
        .iter()
        .map(|bearing| bearing.direction * read(bearing).sqrt())
        .collect()
}

/// Shows the curves of the ship as it is `now`, and faintly those of the `planned` one.
pub(super) fn show(now: &DraftAnalysis, planned: Option<&DraftAnalysis>, ui: &mut Ui) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 2.0 * RADIUS + 8.0));
    let centre = rect.right_center() - vec2(RADIUS + 8.0, 0.0);
    let painter = ui.painter();
    for radius in [RADIUS / 2.0, RADIUS] {
        painter.circle_stroke(centre, radius, (1.0, theme::RIM.gamma_multiply(0.6)));
    }
    for (row, (label, colour, curve)) in (-1..).zip(CURVES) {
        let key = rect.left_center() + vec2(0.0, 19.0 * row as f32);
        painter.line_segment([key, key + vec2(10.0, 0.0)], (2.0, colour));
        painter.draw_text(
            key + vec2(15.0, 0.0),
            egui::Align2::LEFT_CENTER,
            label,
            KEY.in_colour(colour),
        );

        let curves = [(planned.map(curve).unwrap_or_default(), 0.4), (curve(now), 1.0)];
        let longest = curves
            .iter()
            .flat_map(|(points, _)| points)
            .map(|point| point.length())
            .fold(1e-3, f32::max);
        for (points, opacity) in curves {
            let points: Vec<Pos2> = points
                .into_iter()
                .map(|point| centre + to_screen(point) * RADIUS / longest)
                .collect();
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            painter.extend(edges.map(|(&from, &to)| {
                Shape::line_segment([from, to], (1.4, colour.gamma_multiply(opacity)))
            }));
        }
    }
}
