//! Runs the current system's mission: moves its ally, sets the enemies on, and settles its result.

use hullsong_content::ShipFamily;
use hullsong_pilot::{Aim, Helm, Movement, ShipId};
use hullsong_starsystem::{Mission, ShipTag};

use super::{arrival, enemies, rewards};
use crate::run::{Context, MissionResult, Missions, Run, RunEvent};

/// The enemies hold still for this long after the player arrives, so that the goal can be read.
const GRACE_S: f32 = 3.0;
const FREIGHTER_PS_S: f32 = 1.0;
/// An enemy that has no target goes for an ally that is this near.
const ALLY_NOTICED_PS: f32 = 18.0;
/// In every tier an ally takes as much fire as a ship that is worth this many Hawks of that tier.
const ALLY_TOUGHNESS_HAWKS: f32 = 18.0;

pub(super) fn step_mission(run: &mut Run, context: &mut Context) {
    let Some(mission) = run.view(context).missions().active() else { return };
    match mission {
        Mission::Ambush | Mission::Duel => {
            set_enemies_on(run, context, run.player.ship_id(), f32::INFINITY)
        }
        Mission::Blockade if run.view(context).missions().marker_in_reach().is_some() => {
            run.missions.count_tick_at_jammer();
        }
        Mission::Escort | Mission::Siege => step_ally(run, context),
        Mission::Maze | Mission::FlareRace => gather_marker(run, context),
        Mission::Blockade | Mission::Derelicts => {}
    }
    if let Some(result) = run.view(context).missions().result() {
        end_mission(run, context, mission, result);
    }
}

/// Makes the enemies that have no target attack `target`, if they are within `range_ps` of it.
fn set_enemies_on(run: &Run, context: &mut Context, target: ShipId, range_ps: f32) {
    let system = run.view(context).system();
    let is_due = system.since_arrival_s() >= GRACE_S && run.system.is_area_update_due();
    let Some(victim) = context.arena.vessel(target).filter(|_| is_due) else { return };
    let range_m = range_ps * context.arena.ps();
    let idle = system.enemies_near().filter(|enemy| {
        enemy.pilot().target().is_none()
            && enemy.motion().position.distance(victim.motion().position) < range_m
    });
    for enemy in Vec::from_iter(idle.map(|enemy| enemy.id())) {
        context.arena.provoke(enemy, target);
    }
}

fn step_ally(run: &Run, context: &mut Context) {
    let missions = run.view(context).missions();
    let Some(ally) = missions.ally() else { return };
    let id = ally.id();
    let heading =
        missions.markers().next().map(|end| (end - ally.motion().position).normalize_or_zero());
    let value = ally.ship().layout().value().count() as f32;
    let hawk = context.content.family_ship(ShipFamily::Hawk, run.system.tier());
    let hawk_value = hawk.map_or(value, |hawk| hawk.value().count().max(1) as f32);
    context.arena.set_damage_factor(id, value / (ALLY_TOUGHNESS_HAWKS * hawk_value));
    if let Some(heading) = heading {
        let (movement, aim) = (Movement::Arena(heading), Aim::Point(heading));
        context
            .arena
            .take_helm(id, Helm { movement, aim, flight_assist: false, ..Helm::default() });
        context.arena.set_velocity(id, heading * FREIGHTER_PS_S * context.arena.ps());
    }
    set_enemies_on(run, context, id, ALLY_NOTICED_PS);
}

fn gather_marker(run: &mut Run, context: &mut Context) {
    if let Some(at) = run.view(context).missions().marker_in_reach() {
        run.system.remove_markers(|other| other == at);
        context.emit(RunEvent::MarkerReached(at));
    }
}

fn end_mission(run: &mut Run, context: &mut Context, mission: Mission, result: MissionResult) {
    let ally = run.system.active_id(ShipTag::Ally);
    run.missions = Missions::default();
    run.system.remove_markers(|_| true);
    context.emit(RunEvent::MissionEnded(mission, result));
    match result {
        MissionResult::Won(prize) => {
            run.stats.count_discovery();
            rewards::give_prize(run, context, prize);
            if mission == Mission::Escort {
                run.system.remove_ship(ShipTag::Ally, context.arena);
            }
            if mission == Mission::Duel && enemies::scatter_reserves(run) {
                enemies::on_system_cleared(run, context);
            }
        }
        MissionResult::Lost => ally.into_iter().for_each(|ally| context.arena.destroy(ally)),
    }
    arrival::bring_portal_near(run, context);
}
