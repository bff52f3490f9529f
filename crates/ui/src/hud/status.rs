//! The status panel: a diagram of the player's ship, and the gauges of its core and stores.

use hullsong_arena::Vessel;
use hullsong_economy::{Amount, Resource};
use hullsong_ship::{How, Ship, What};

use super::{GAP, Line};
use crate::prelude::*;

/// At or below this share, a gauge says that it is low.
const LOW: f32 = 0.15;

/// The panel's place, at the bottom left of `ui`.
pub(super) fn rect(ui: &Ui) -> Rect {
    let size = if ui.is_compact() { vec2(156.0, 100.0) } else { vec2(304.0, 156.0) };
    Align2::LEFT_BOTTOM.align_size_within_rect(size, ui.max_rect())
}

/// Shows the panel, and returns the room that it took. A small screen has the diagram above the
/// `radar` instead, and the warning under the goal.
pub(super) fn show(
    ui: &mut Ui,
    panel: Rect,
    radar: Rect,
    player: &Vessel,
    cx: &Context,
) -> Vec<Rect> {
    let ship = player.ship();
    ui.painter().glass_panel(panel, theme::ACCENT);
    let (diagram, gauges) = if ui.is_compact() {
        let plate = radar.translate(vec2(0.0, -radar.height() - GAP / 2.0));
        ui.painter().glass_panel(plate, theme::ACCENT);
        (plate.shrink(GAP), panel.shrink2(vec2(10.0, 7.0)))
    } else {
        let (diagram, gauges) = panel.shrink(12.0).split_left_right_at_x(panel.left() + 136.0);
        (diagram, gauges.with_min_x(gauges.left() + 14.0).shrink2(vec2(0.0, 10.0)))
    };
    paint_portrait(ui.painter(), diagram.expand(6.0), 14.0, cx.scene_builder.portrait(player));
    ui.in_rect(gauges, |ui| show_gauges(ui, ship));
    let mut taken = vec![panel, diagram.expand(GAP)];
    if let Some((warning, style)) = warning(ship).filter(|_| !ui.is_compact()) {
        let at = panel.left_top() + vec2(9.0, -9.0);
        let painter = ui.painter();
        taken.push(painter.backed(|| painter.draw_text(at, Align2::LEFT_BOTTOM, &warning, style)));
    }
    taken
}

pub(super) fn core_health(ship: &Ship) -> f32 {
    ship.layout().core().map_or(0.0, |core| ship.health_fraction(core))
}

/// Shows a gauge that is filled to `level`, under its name and its value.
pub(super) fn show_gauge(ui: &mut Ui, name: &str, value: &str, level: f32, colour: Color32) {
    let (alarm, ink) = if level <= LOW { (" !", theme::DANGER) } else { ("", theme::DIM) };
    let name = name.to_uppercase() + alarm;
    ui.name_and_value((&name, theme::LABEL.in_colour(ink)), (value, theme::FIGURE));
    ui.gauge(level, colour);
    ui.add_space(if ui.is_compact() { 0.0 } else { 7.0 });
}

fn show_gauges(ui: &mut Ui, ship: &Ship) {
    let core = core_health(ship);
    let colour = if core > 0.5 { theme::ACCENT } else { theme::DANGER };
    show_gauge(ui, "core", &format!("{}%", (100.0 * core).ceil()), core, colour);
    // Levels are shares of the capacity as built, so that the loss of a tank shows.
    let capacity = ship.layout().capacity();
    for resource in Resource::ALL.into_iter().filter(|&kind| capacity[kind] > Amount::ZERO) {
        let units = ship.stores().held()[resource].units();
        let (value, colour) = match resource {
            Resource::Fuel => (format!("{units:.0}"), theme::ORANGE),
            Resource::Ammo => (format!("{}", units.floor()), theme::GOLD),
            Resource::Electricity => (format!("{units:.1}"), theme::VIOLET),
        };
        show_gauge(ui, resource.name(), &value, units / capacity[resource].units(), colour);
    }
}

/// Why the ship does not answer its controls as usual, if it does not.
pub(super) fn warning(ship: &Ship) -> Option<Line> {
    let line = |text: &str| Some((text.into(), theme::FIGURE.in_colour(theme::DANGER)));
    if ship.usable_guns().all(|gun| gun.last_resort) {
        line("Only your core's weak beam can fire")
    } else if ship.stores().level(Resource::Fuel) < 0.01 {
        line("Out of fuel: the ship can only crawl")
    } else if ship.has_hot_gun() && !ship.has_song_effect(What::Weapons, How::Surge) {
        line("Your guns are hot from firing or from hits, and fire slowly")
    } else {
        None
    }
}
