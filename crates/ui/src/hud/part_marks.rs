//! The marks on single parts in the arena: a Warden's signature parts, an elite's prize, and salvage.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_pilot::Warden;
use hullsong_ship::{Exposure, Part};

use super::marks::{Marks, corner_marks};
use crate::prelude::*;

/// The HUD points to salvage that is out of sight within this range.
const SALVAGE_POINTER_RANGE_PS: f32 = 20.0;
/// No more loose parts than this are named at once, the nearest first. In a fight only one is.
const MAX_NAMED: usize = 3;

fn bounds_of(marks: &Marks, vessel: &Vessel, part: &Part) -> Rect {
    let radius = part.extent().max_element() * marks.points_per_m() / 2.0 + 4.0;
    Rect::from_pos(marks.place(marks.scene.pose(vessel).part_centre(part))).expand(radius)
}

/// Brackets each signature part of a `vessel`, and its core once they are gone. The brackets are bold
/// while the part takes full damage. A gauge under them matches the part to its segment of the bar.
pub(super) fn draw_weak_points(marks: &Marks, vessel: &Vessel) {
    let ship = vessel.ship();
    let layout = ship.layout();
    let is_open = vessel.pilot().as_warden().map(Warden::exposure) == Some(Exposure::Open);
    let open_core =
        layout.core().filter(|_| !ship.is_sealed() && !layout.signature_parts().is_empty());
    for part in ship.live_signature_parts().chain(open_core) {
        let bounds = bounds_of(marks, vessel, &layout.parts()[part]);
        let (width, colour) =
            if is_open || open_core.is_some() { (2.6, theme::GOLD) } else { (1.5, theme::BRIGHT) };
        for stroke in [(width + 2.0, theme::NIGHT), (width, colour)] {
            marks.painter.extend(corner_marks(bounds, 7.0, stroke.into()));
        }
        let bar = Rect::from_center_size(bounds.center_bottom() + vec2(0.0, 5.0), vec2(30.0, 3.0));
        marks.painter.rect_filled(bar.expand(1.0), 0, theme::NIGHT);
        marks.painter.gauge(bar, ship.health_fraction(part), colour);
    }
}

/// Names an elite, above its ship.
pub(super) fn draw_elite(marks: &mut Marks, vessel: &Vessel) {
    let bounds = marks.bounds_of(vessel);
    let sides = [
        (Align2::CENTER_BOTTOM, bounds.center_top() - vec2(0.0, 6.0)),
        (Align2::CENTER_TOP, bounds.center_bottom() + vec2(0.0, 14.0)),
    ];
    marks.labels.draw("★ ELITE", theme::CAPTION.in_colour(theme::GOLD), &sides);
}

/// Rings each loose part that can be taken aboard, and in peace points to the nearest.
pub(super) fn draw_salvage(marks: &mut Marks, run: RunView) {
    let mut parts = Vec::from_iter(run.salvage().loose_parts());
    let player_at = marks.player_at;
    let range_m = |at: Vec2| at.distance(player_at);
    parts.sort_by_key(|part| range_m(part.position).to_bits());
    for (rank, loose) in parts.iter().enumerate() {
        let bounds =
            bounds_of(marks, loose.wreck, &loose.wreck.ship().layout().parts()[loose.index]);
        for stroke in [(3.6, theme::NIGHT), (1.6, theme::LIME)] {
            marks.painter.add(diamond(bounds.center(), 0.7 * bounds.width(), stroke));
        }
        let max_named = if marks.is_fighting() { 1 } else { MAX_NAMED };
        if rank < max_named && marks.is_visible(loose.position) {
            let bounds = bounds.scale_from_center(1.5);
            let sides = [
                (Align2::CENTER_BOTTOM, bounds.center_top()),
                (Align2::CENTER_TOP, bounds.center_bottom()),
            ];
            let name = if marks.is_fighting() { "" } else { "Salvage: " }.to_owned()
                + &loose.prototype.name;
            marks.labels.draw(&name, theme::LABEL.in_colour(theme::LIME), &sides);
        }
    }
    let max_range_m = SALVAGE_POINTER_RANGE_PS * marks.view.arena().ps();
    if let Some(nearest) =
        parts.first().filter(|part| !marks.is_fighting() && range_m(part.position) < max_range_m)
    {
        marks.point_to(nearest.position, "Salvage", theme::LIME);
    }
}
