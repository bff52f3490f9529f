//! The panel with the player's ship, its core and its stores.

use egui::{Align2, Color32, Painter, Pos2, Rect, vec2};
use hullsong_economy::{Amount, Resource};
use hullsong_ship::{How, Ship, What};

use super::diagram;
use crate::{pen::Pen, theme};

pub(super) const SIZE: egui::Vec2 = vec2(312.0, 132.0);
/// At or below this share, a gauge says that it is low.
const LOW: f32 = 0.15;

pub(super) fn draw(painter: &Painter, corner: Pos2, ship: &Ship) {
    let panel = Align2::LEFT_BOTTOM.anchor_size(corner, SIZE);
    painter.panel(panel);
    let (picture, gauges) = panel.shrink(12.0).split_left_right_at_x(panel.left() + 128.0);
    diagram::draw(painter, picture, ship);

    let row = |index: usize| {
        let size = vec2(gauges.width() - 18.0, 21.0);
        Rect::from_min_size(gauges.min + vec2(14.0, 28.0 * index as f32), size)
    };
    let core = core_condition(ship);
    let colour = if core > 0.5 { theme::ACCENT } else { theme::DANGER };
    gauge(painter, row(0), "core", &format!("{}%", (100.0 * core).ceil()), core, colour);
    // Against what is left, a lost tank would not show.
    let as_built = ship.layout().capacity();
    for (index, resource) in Resource::ALL.into_iter().enumerate() {
        let units = ship.stores().held()[resource].units();
        let (figure, colour) = match resource {
            Resource::Fuel => (format!("{units:.0}"), theme::ORANGE),
            Resource::Ammo => (format!("{}", units.floor()), theme::GOLD),
            Resource::Electricity => (format!("{units:.1}"), theme::VIOLET),
        };
        if as_built[resource] > Amount::ZERO {
            let level = units / as_built[resource].units();
            gauge(painter, row(index + 1), resource.name(), &figure, level, colour);
        }
    }

    if let Some(trouble) = trouble(ship) {
        let (above, face) =
            (panel.left_top() + vec2(9.0, -9.0), theme::FIGURE.in_colour(theme::DANGER));
        painter.backed(|| painter.write(above, Align2::LEFT_BOTTOM, trouble, face));
    }
}

pub(super) fn core_condition(ship: &Ship) -> f32 {
    ship.layout().core().map_or(0.0, |core| ship.condition(core))
}

fn gauge(painter: &Painter, rect: Rect, name: &str, figure: &str, level: f32, colour: Color32) {
    let (name, face) = match name.to_uppercase() {
        name if level <= LOW => (format!("{name} !"), theme::LABEL.in_colour(theme::DANGER)),
        name => (name, theme::LABEL),
    };
    let (words, bar) = rect.split_top_bottom_at_y(rect.bottom() - 4.0);
    painter.write(words.left_center(), Align2::LEFT_CENTER, &name, face);
    painter.write(words.right_center(), Align2::RIGHT_CENTER, figure, theme::FIGURE);
    painter.gauge(bar.translate(vec2(0.0, 1.0)), level, colour);
}

/// Why the ship does not answer as it did, if it does not.
fn trouble(ship: &Ship) -> Option<&'static str> {
    if ship.usable_guns().all(|gun| gun.last_resort) {
        Some("No gun can fire: the core's own beam takes over")
    } else if ship.stores().level(Resource::Fuel) < 0.01 {
        Some("Out of fuel: the core alone can crawl")
    } else if ship.has_a_hot_gun() && !ship.is_under(What::Weapons, How::Surge) {
        Some("Hot guns fire slowly: let them cool")
    } else {
        None
    }
}
