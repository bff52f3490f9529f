//! The bot's salvage: what it picks up, and what it sells.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_game::{Order, RunView, View};
use hullsong_pilot::SIGHT_RANGE_PS;

use crate::decisions::MAX_STAY_S;

/// The bot does not chase a part that drifts faster than this.
const MAX_DRIFT_PS_S: f32 = 1.5;

/// Where the nearest marked part is that is in sight and worth the flight.
pub(crate) fn nearest_loose_part(view: View, run: RunView, own: &Vessel) -> Option<Vec2> {
    let ps = view.arena().ps();
    let range_m = |at: &Vec2| at.distance(own.motion().position);
    let bodies = &view.arena().environment().space.bodies;
    let is_safe = |at: &Vec2| {
        bodies.iter().all(|body| body.position.distance(*at) > body.danger_radius_m() + 2.0 * ps)
    };
    let slow = run
        .salvage()
        .loose_parts()
        .filter(|part| part.wreck.motion().velocity.length() < MAX_DRIFT_PS_S * ps);
    let near = slow
        .map(|part| part.position)
        .filter(|at| range_m(at) < SIGHT_RANGE_PS * ps && is_safe(at));
    near.min_by_key(|at| range_m(at).to_bits())
        .filter(|_| run.system().since_arrival_s() < MAX_STAY_S)
}

/// The order to sell a spare that the ship has no use for. A spare of a kind that the ship has is kept,
/// since the next refit may place it for nothing.
pub(crate) fn sale(run: RunView, own: &Vessel) -> Option<Order> {
    let has_kind =
        |kind: &str| own.ship().layout().parts().iter().any(|part| part.prototype().kind == kind);
    let (part, _) = run.salvage().spares().find(|(part, _)| !has_kind(&part.kind))?;
    Some(Order::SellSalvage(part.kind.clone()))
}
