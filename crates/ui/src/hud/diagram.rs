//! The player's ship, nose up, with what is hurt, hot and gone.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke};
use glam::Vec2;
use hullsong_ship::{Glyph, Part, Ship};

use super::on_screen;
use crate::theme;

pub(super) fn draw(painter: &Painter, rect: Rect, ship: &Ship) {
    let parts = ship.layout().parts();
    let (low, high) = parts.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), part| {
        let reach = part.extent() / 2.0;
        (low.min(part.centre() - reach), high.max(part.centre() + reach))
    });
    let cell = (Vec2::new(rect.width(), rect.height()) / (high - low)).min_element().min(14.0);
    let place = |point: Vec2| rect.center() + on_screen(point - low.midpoint(high)) * cell;
    let [red, green, blue] = ship.layout().design().colour().rgb();
    let paint = Color32::from_rgb(red, green, blue);

    for (index, part) in parts.iter().enumerate() {
        let outline = outline(part).into_iter().map(place).collect();
        if !ship.has(index) {
            let ghost = Stroke::new(1.0, theme::DANGER.gamma_multiply(0.22));
            painter.add(Shape::closed_line(outline, ghost));
            continue;
        }
        // A hurt part fills up as well as reddens, so that it shows without colour.
        let (hurt, heat) = (1.0 - ship.condition(index), ship.heat(index).clamp(0.0, 1.0));
        let colour = paint.lerp_to_gamma(theme::DANGER, hurt.sqrt());
        let colour = colour.lerp_to_gamma(theme::ORANGE, heat * heat);
        let fill = colour.gamma_multiply(0.2 + 0.6 * hurt.max(heat * heat));
        painter.add(Shape::convex_polygon(
            outline,
            fill,
            Stroke::new(0.9, colour.gamma_multiply(0.85)),
        ));
        sign(painter, part, place(part.centre()), cell);
    }
}

/// Clockwise on the screen, and a little inside the part's cells.
fn outline(part: &Part) -> Vec<Vec2> {
    let corners = match part.wedge_corners() {
        Some(corners) => corners.to_vec(),
        None => [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
            .map(|corner| part.centre() + Vec2::from(corner) * part.extent())
            .to_vec(),
    };
    let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
    corners.into_iter().map(|corner| corner.move_towards(middle, 0.1)).collect()
}

fn sign(painter: &Painter, part: &Part, at: Pos2, cell: f32) {
    let ahead = on_screen(part.forward()) * cell;
    let stroke = |from: egui::Vec2, to: egui::Vec2, width: f32, colour| {
        painter.line_segment([at + from, at + to], Stroke::new(width * cell, colour));
    };
    match part.prototype().glyph {
        Glyph::Core => drop(painter.circle_filled(at, 0.32 * cell, Color32::WHITE)),
        Glyph::Lens => stroke(ahead * -0.1, ahead * 0.7, 0.14, theme::BRIGHT),
        Glyph::Barrel => stroke(ahead * -0.1, ahead * 0.7, 0.3, theme::BRIGHT),
        Glyph::Nozzle => {
            let (mouth, across) = (ahead * -0.25, ahead.rot90() * 0.28);
            stroke(mouth - across, mouth + across, 0.16, theme::BRIGHT);
        }
        Glyph::Tank => stroke(ahead * -0.25, ahead * 0.25, 0.24, theme::ORANGE),
        Glyph::Shells => stroke(ahead * -0.18, ahead * 0.18, 0.4, theme::GOLD),
        Glyph::Bolt | Glyph::Dynamo => drop(painter.circle_filled(at, 0.2 * cell, theme::VIOLET)),
        _ => {}
    }
}
