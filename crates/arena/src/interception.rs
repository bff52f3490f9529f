//! Point defence, which shoots down the nearest hostile missile or mine.

use std::cell::LazyCell;

use hullsong_pilot::{IndexedPoint, KdTree, NearestQuery};
use hullsong_ship::{PointDefence, VeilKind};

use crate::{Event, FlyingShell, Vessel};

/// Lets every point defence fire, and removes the `shells` that they hit.
pub(crate) fn shoot_down_shells(
    vessels: &mut [Vessel],
    shells: &mut Vec<FlyingShell>,
    ps: f32,
    events: &mut Vec<Event>,
) {
    // Most fights have no point defence, and then need no tree.
    let threats = LazyCell::new(|| {
        let is_stoppable = |flying: &FlyingShell| flying.is_missile() || flying.is_mine();
        let stoppable = shells.iter().enumerate().filter(|(_, flying)| is_stoppable(flying));
        KdTree::from_iter(stoppable.map(|(index, flying)| IndexedPoint {
            index,
            position: flying.position,
            team: flying.team,
        }))
    });
    let mut is_shot_down = vec![false; shells.len()];
    for vessel in vessels.iter_mut().filter(|vessel| vessel.is_active()) {
        let Vessel { ship, status } = vessel;
        if ship.is_veiled(VeilKind::Phase) {
            continue;
        }
        let centre = ship.mass().centre;
        ship.run_point_defences(|point, PointDefence { reach_ps, .. }| {
            let from = status.motion.position + status.motion.to_arena(point - centre);
            let range_m = reach_ps * ps;
            let search = NearestQuery { from, range_m, enemies_of: Some(status.team) };
            let Some(nearest) = threats.nearest(search, |index| !is_shot_down[index]) else {
                return false;
            };
            is_shot_down[nearest] = true;
            events.push(Event::Intercepted { from, at: shells[nearest].position });
            true
        });
    }
    let mut is_shot_down = is_shot_down.into_iter();
    shells.retain(|_| is_shot_down.next() == Some(false));
}
