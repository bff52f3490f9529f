//! Decides who steers the player's ship: the player, the autopilot, or a trip that flies itself.

use hullsong_arena::{Arena, Environment, Event as ArenaEvent, Weapon};
use hullsong_content::Content;
use hullsong_pilot::Helm;
use hullsong_ship::ticks;

use crate::run::{Context, Destination, Refusal, Run};

/// For a ship that flight assist cannot hold, this much of the autopilot's flight is tried first.
const TRIAL_FLIGHT_S: f32 = 30.0;

/// Advances the current system's orbits by one tick, and returns what the `arena` must know of them.
pub(crate) fn step_orbits(run: &mut Run, arena: &Arena, content: &Content) -> Environment {
    run.system.step_orbits();
    run.environment(arena, content)
}

/// Passes the player's controls on to the ship, as far as the lander and any trip allow.
pub(super) fn apply_helm(run: &mut Run, context: &mut Context) {
    // A scenario's ship is flown by its own pilot.
    if run.last_tick().is_some() {
        return;
    }
    let helm = if run.planets.is_lander_down() { Helm::default() } else { run.player.helm() };
    let helm = run.autopilot.assist_until_steered(helm);
    let helm = run.travel.transit().map_or(helm, |transit| transit.restrict(helm));
    context.arena.take_helm(run.player.ship_id(), helm);
}

pub(super) fn engage_autopilot(
    run: &mut Run,
    context: &mut Context,
    destination: Destination,
) -> Result<(), Refusal> {
    let before = run.autopilot;
    run.autopilot.engage(destination);
    if !is_autopilot_safe(run, context) {
        run.autopilot = before;
        return Err(Refusal::WouldCrash);
    }
    step_autopilot(run, context);
    Ok(())
}

pub(super) fn disengage_autopilot(run: &mut Run, context: &mut Context) {
    run.autopilot.disengage();
    context.arena.set_autopilot_target(run.player.ship_id(), None);
}

/// Tells the ship's pilot where to make for in the next tick.
pub(super) fn step_autopilot(run: &mut Run, context: &mut Context) {
    let mut autopilot = run.autopilot;
    let steering = autopilot.step(run.view(context).travel());
    run.autopilot = autopilot;
    if let Some(ending) = steering.ending {
        apply_helm(run, context);
        context.emit(ending);
    }
    context.arena.set_autopilot_target(run.player.ship_id(), steering.target);
}

/// Whether the autopilot, as it is set now, gets the ship safely through its first seconds. For an
/// awkward ship that depends on how it lies, spins and falls, so a copy flies it with no enemies.
pub(super) fn is_autopilot_safe(run: &Run, context: &Context) -> bool {
    if run.view(context).autopilot().can_hover_with_assist() {
        return true;
    }
    let player = run.player.ship_id();
    let content = context.content;
    let copy = Arena::restore(context.arena.record(), None, content.rules(), content.catalogue());
    let Ok(mut arena) = copy else { return false };
    for other in context.arena.vessels().iter().filter(|other| other.id() != player) {
        if !other.is_moored() || other.pilot().target().is_some() {
            arena.despawn(other.id());
        }
    }
    let mut run = run.clone();
    for _ in 0..ticks(TRIAL_FLIGHT_S) {
        step_autopilot(
            &mut run,
            &mut Context { arena: &mut arena, content, events: &mut Vec::new() },
        );
        let environment = step_orbits(&mut run, &arena, content);
        let has_crashed = arena.step(&environment).iter().any(|event| {
            matches!(*event, ArenaEvent::Hit { ship, weapon: Weapon::Ram, .. } if ship == player)
        });
        let Some(position) = arena.vessel(player).map(|own| own.motion().position) else {
            return false;
        };
        let is_burning = environment.space.bodies.iter().any(|body| {
            body.burns
                && body.position.distance(position) < body.radius_m.midpoint(body.danger_radius_m())
        });
        if has_crashed || is_burning {
            return false;
        }
    }
    arena.vessel(player).is_some_and(|own| own.landed_on().is_none())
}
