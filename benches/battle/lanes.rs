//! Times the checks of lanes on their own. It does more of them than a tick can, so the time is an
//! upper limit on what lanes add to the tick.

use std::{hint::black_box, sync::Arc};

use hullsong_arena::Vessel;
use hullsong_content::{Content, Scenario};
use hullsong_game::Game;

use crate::{timings::Timings, workload::TickWorkload};

/// For each tick: the lane of every gun, and every lane of each body that lost a part in it.
pub(crate) fn measure(
    content: &Arc<Content>,
    scenario: &Scenario,
    workloads: &[TickWorkload],
) -> Timings {
    let mut game = Game::scenario(content.clone(), scenario);
    let mut timings = Timings::default();
    for workload in workloads {
        game.step(&[]);
        timings.time(|| {
            for vessel in game.view().arena().vessels() {
                check_lanes(vessel, workload.has_lost_a_part(vessel.id()));
            }
        });
    }
    timings
}

fn check_lanes(vessel: &Vessel, has_lost_a_part: bool) {
    let ship = vessel.ship();
    for mounted in ship.loadout().guns() {
        black_box(ship.lanes().obstacle_of(mounted.part));
    }
    if has_lost_a_part {
        black_box(ship.blocked_parts());
    }
}
