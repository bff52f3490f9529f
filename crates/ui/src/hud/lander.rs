//! The HUD of a lander on a planet's surface.

use hullsong_encounter::{FeatureKind, Lander, Surface};

use super::status::show_gauge;
use crate::prelude::*;

/// Below this share of its hull, the lander is about to be lost.
const FAILING_HULL: f32 = 0.35;
/// The advice is about what is within this range.
const NEAR_M: f32 = 38.0;

pub(super) fn advice(lander: &Lander) -> &'static str {
    let is_near = |kind| {
        lander.visible_features().any(|feature| {
            feature.kind == kind && feature.position.distance(lander.position) < NEAR_M
        })
    };
    if lander.hull < FAILING_HULL {
        "The lander is failing. Lift off, or lose it and its haul."
    } else if is_near(FeatureKind::Beast) {
        "A beast bites until it is stunned."
    } else if is_near(FeatureKind::Vault) {
        "Lay the sights on the vault, and call the ship's guns. Mind the mines."
    } else if is_near(FeatureKind::Critter) {
        "Stun a life form, and then drive over it."
    } else if lander.surface.count(FeatureKind::Deposit) == 0 {
        "The deposits are all gone. Lift off when you like."
    } else {
        "Drive over the gold deposits. Keep out of the rings."
    }
}

/// Shows the lander's hull and haul at the foot of the `status` panel's place, and a `map`.
pub(super) fn show(ui: &mut Ui, status: Rect, map: Rect, lander: &Lander) {
    let hauled = |kind| lander.haul.iter().filter(|feature| feature.kind == kind).count();
    let [deposits, critters] = [FeatureKind::Deposit, FeatureKind::Critter].map(hauled);
    let finds = lander.haul.len() - deposits - critters;
    let panel = status.with_min_y(status.bottom() - if ui.is_compact() { 90.0 } else { 72.0 });
    ui.painter().panel(panel);
    ui.in_rect(panel.shrink(12.0), |ui| {
        let colour = if lander.hull < FAILING_HULL { theme::DANGER } else { theme::ACCENT };
        show_gauge(
            ui,
            "lander",
            &format!("{}%", (100.0 * lander.hull).ceil()),
            lander.hull,
            colour,
        );
        let haul = [(deposits, "deposit"), (critters, "life form"), (finds, "find")];
        ui.text(&join_facts(haul.map(|(count, noun)| counted(count, noun))), theme::ROW);
    });

    draw_surface(ui.painter(), map, &lander.surface, lander.visible_features());
    let at = map.center() + to_screen(lander.position / Surface::RADIUS_M) * map.width() / 2.0;
    let heading = to_screen(lander.heading);
    ui.painter().arrow(at - heading * 5.0, heading * 11.0, (2.0, theme::BRIGHT));
}
