//! The player's ship, nose up, with what is hurt, hot and gone.

use egui::{Color32, Painter, Rect};
use hullsong_ship::Ship;

use crate::{sketch::Sketch, theme};

pub(super) fn draw(painter: &Painter, rect: Rect, ship: &Ship) {
    for (index, sketch) in Sketch::of_layout(ship.layout(), rect, 14.0).enumerate() {
        if !ship.has(index) {
            sketch.plate(painter, Color32::TRANSPARENT, theme::DANGER.gamma_multiply(0.22));
            continue;
        }
        // A hurt part fills up as well as reddens, so that it shows without colour.
        let (hurt, heat) = (1.0 - ship.condition(index), ship.heat(index).clamp(0.0, 1.0));
        let colour = theme::paint(ship.layout().colour_of(index));
        let colour = colour.lerp_to_gamma(theme::DANGER, hurt.sqrt());
        let colour = colour.lerp_to_gamma(theme::ORANGE, heat * heat);
        let fill = colour.gamma_multiply(0.2 + 0.6 * hurt.max(heat * heat));
        sketch.plate(painter, fill, colour.gamma_multiply(0.85));
        sketch.sign(painter);
    }
}
