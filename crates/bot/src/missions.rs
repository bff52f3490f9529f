//! Where the current system's mission sends the bot.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_game::{Mission, RunView};

use crate::decisions::MAX_STAY_S;

/// The marker that the bot should fly to now. It fights first, unless the mission has a time limit.
pub(crate) fn marker(run: RunView, own: &Vessel, has_enemy_to_fight: bool) -> Option<Vec2> {
    let is_due = match run.missions().active()? {
        Mission::FlareRace => !run.player().is_alerted(),
        Mission::Maze => !has_enemy_to_fight && run.system().since_arrival_s() < MAX_STAY_S,
        Mission::Blockade => !has_enemy_to_fight,
        Mission::Ambush | Mission::Escort | Mission::Siege | Mission::Derelicts | Mission::Duel => {
            false
        }
    };
    let markers = run.missions().markers().filter(|_| is_due);
    markers.min_by_key(|at| at.distance(own.motion().position).to_bits())
}
