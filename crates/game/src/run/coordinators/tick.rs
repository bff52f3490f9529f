//! The order of a run's tick, and what follows from the events of the arena.

use hullsong_arena::{Arena, DeathCause, Event as ArenaEvent, Weapon};
use hullsong_economy::ShopReaction;
use hullsong_galaxy::{CENTRE, TIERS};
use hullsong_pilot::ShipId;
use hullsong_starsystem::{Resident, ShipTag, shop_tolerance, station_crew};

use super::{arrival, commands, departure, enemies, missions, rewards, scripts, steering};
use crate::{
    DamageSource,
    run::{Context, Death, Feat, Run, RunEvent},
};

/// Once the last Warden is dead, the cores of its fleet burst one by one, this far apart.
const FINALE_INTERVAL_TICKS: u32 = 24;

/// Advances the run by one tick, after the arena has made its own and reported `arena_events`.
pub(crate) fn step_run(run: &mut Run, context: &mut Context, arena_events: &[ArenaEvent]) {
    run.stats.count_tick(run.view(context).autopilot().time_scale());
    run.player.count_tick();
    run.system.count_tick(run.view(context).player().is_alerted());
    step_salvage(run, context, arena_events);
    handle_arena_events(run, context, arena_events);
    enemies::step_escapes(run, context);
    missions::step_mission(run, context);
    enemies::spill_supplies(run, context, arena_events);
    enemies::step_waves(run, context, arena_events);
    if run.system.release_hunters(
        context.arena,
        run.player.ship_id(),
        context.content,
        &mut run.rng,
    ) {
        context.emit(RunEvent::Hunted);
    }
    step_finale(run, context);
    arrival::update_active_areas(run, context);
    enemies::apply_challenge_perks(run, context);
    step_fast_forward(run, context);
    steering::step_autopilot(run, context);
    step_weather(run, context);
    departure::step_portal(run, context);
    departure::step_stargate(run, context);
    departure::step_slingshot(run, context);
    step_lander(run, context);
    step_staging(run, context);
    scripts::step_encounters(run, context);
    departure::step_transit(run, context);
}

/// This comes before the tick's deaths are handled, while the dead still have their tags.
fn step_salvage(run: &mut Run, context: &mut Context, events: &[ArenaEvent]) {
    let resident_seed = |ship| Some(run.system.tag_of(ship)?.resident()?.seed);
    run.salvage.track_wrecks(events, resident_seed);
    if let Some((kind, at)) = run.salvage.step(context.arena, run.player.ship_id()) {
        run.player.salvage_mut().add(&kind);
        context.emit(RunEvent::Salvaged(kind, at));
    }
}

fn handle_arena_events(run: &mut Run, context: &mut Context, events: &[ArenaEvent]) {
    let player = run.player.ship_id();
    for event in events {
        match *event {
            ArenaEvent::Killed { ship, cause, .. } if ship == player => {
                on_player_destroyed(run, context, death_of(ship, cause, events, context.arena));
            }
            ArenaEvent::Killed { ship, cause, .. } => on_ship_destroyed(run, context, ship, cause),
            ArenaEvent::PartDestroyed { ship, .. } => on_part_destroyed(run, context, ship),
            ArenaEvent::BountyPaid { to, pixels } if to == player => rewards::earn(run, pixels),
            // Ramming offends nobody, because it is easy to do by accident.
            ArenaEvent::Hit { ship, by, weapon, .. } if by == player && weapon != Weapon::Ram => {
                on_ship_shot(run, context, ship);
            }
            _ => {}
        }
    }
}

/// What destroyed a `victim` in the tick that had these `events`.
fn death_of(victim: ShipId, cause: DeathCause, events: &[ArenaEvent], arena: &Arena) -> Death {
    let last_blow = events.iter().rev().find_map(|event| match *event {
        ArenaEvent::Damaged { ship, by, cause, .. } if ship == victim => {
            Some(DamageSource::of(cause, by.and_then(|by| arena.vessel(by))))
        }
        _ => None,
    });
    let killer = cause.by.and_then(|by| arena.vessel(by));
    Death {
        killer: killer.map(|killer| killer.ship().layout().design().clone()),
        last_blow: last_blow.or(cause.melted.then_some(DamageSource::Heat)),
    }
}

fn on_player_destroyed(run: &mut Run, context: &Context, death: Death) {
    run.chronicle.record_death(run.system.tier(), death);
    run.player.on_ship_lost();
    run.planets.abandon_lander();
    run.stats.count_death(run.view(context).lives().can_return());
}

fn on_ship_destroyed(run: &mut Run, context: &mut Context, ship: ShipId, cause: DeathCause) {
    context.arena.shut_down_drones_of(ship);
    match run.system.remove_destroyed(ship) {
        Some(ShipTag::Actor(number)) => {
            let was_of_a_people = run.encounters.on_ship_destroyed(number);
            if was_of_a_people {
                run.relations.abandon(run.system.square());
            }
        }
        Some(ShipTag::Station) => run.memory_mut().shop = None,
        Some(ShipTag::Resident(resident)) => {
            enemies::on_resident_destroyed(run, context, resident, cause)
        }
        Some(ShipTag::Asteroid | ShipTag::Ally) | None => {}
    }
}

fn on_part_destroyed(run: &mut Run, context: &mut Context, ship: ShipId) {
    let is_enemy =
        run.system.tag_of(ship).and_then(ShipTag::resident).is_some_and(Resident::is_enemy);
    let is_crippled_by_player = |victim: &hullsong_arena::Vessel| {
        victim.attacker() == Some(run.player.ship_id()) && !victim.ship().loadout().has_rocket()
    };
    if is_enemy && context.arena.vessel(ship).is_some_and(is_crippled_by_player) {
        rewards::achieve(run, context, Feat::Crippling);
    }
}

fn on_ship_shot(run: &mut Run, context: &mut Context, ship: ShipId) {
    match run.system.tag_of(ship) {
        Some(ShipTag::Actor(number)) => run.encounters.on_ship_shot(number),
        Some(ShipTag::Station) => {
            let tolerance = shop_tolerance(run.view(context).player().ship().ok());
            let tick = run.stats.ticks();
            let Some(shop) = &mut run.memory_mut().shop else { return };
            match shop.take_hit(tick, tolerance) {
                Some(ShopReaction::Warned { warnings_left }) => {
                    context.emit(RunEvent::ShopWarned(warnings_left))
                }
                Some(ShopReaction::Closed) => {
                    let (team, pilot) = station_crew(shop);
                    context.arena.change_team(ship, team, pilot);
                    context.emit(RunEvent::ShopClosed);
                }
                None => {}
            }
        }
        Some(ShipTag::Resident(_) | ShipTag::Asteroid | ShipTag::Ally) | None => {}
    }
}

fn step_finale(run: &Run, context: &mut Context) {
    let is_due = run.system.square() == CENTRE
        && run.wardens.is_beaten(TIERS)
        && run.system.ticks().is_multiple_of(FINALE_INTERVAL_TICKS);
    if is_due
        && let Some(enemy) = run.view(context).system().enemies_near().map(|enemy| enemy.id()).min()
    {
        context.arena.destroy_by(enemy, run.player.ship_id());
    }
}

/// Stops fast-forward as soon as it is not safe.
fn step_fast_forward(run: &mut Run, context: &mut Context) {
    let autopilot = run.view(context).autopilot();
    if autopilot.is_fast_forward()
        && let Err(refusal) = autopilot.check_fast_forward()
    {
        run.autopilot.set_fast_forward(false);
        context.emit(RunEvent::FastForwardStopped(refusal));
    }
}

fn step_weather(run: &mut Run, context: &mut Context) {
    // On autopilot the weather keeps to real time, so that the player can read a flare's warning.
    let autopilot = run.view(context).autopilot();
    let is_paused = autopilot.destination().is_some()
        && !run.system.ticks().is_multiple_of(autopilot.time_scale());
    let was_paused = run.system.pause_weather(is_paused);
    let live = run.system.live();
    let forecasts = live.previous_forecast(context.content).zip(live.forecast(context.content));
    let Some((before, now)) = forecasts.filter(|_| !was_paused) else { return };
    let has_flare_ended = before.flare_left_s.is_some() && now.flare_left_s.is_none();
    if before.flare_in_s.is_none() && now.flare_in_s.is_some() {
        context.emit(RunEvent::FlareComing);
    } else if before.flare_left_s.is_none() && now.flare_left_s.is_some() {
        context.emit(RunEvent::Flaring);
    } else if has_flare_ended && run.view(context).system().is_sheltered() {
        rewards::achieve(run, context, Feat::Shelter);
    }
}

fn step_lander(run: &mut Run, context: &mut Context) {
    for event in run.planets.step_lander(run.player.helm()) {
        context.emit(RunEvent::Lander(event));
    }
    let view = run.view(context);
    let Some(landing) = view.planets().landing() else { return };
    if landing.is_lost() {
        commands::lift_off(run, context);
    } else if view.player().is_alerted() || view.planets().orbited().is_none() {
        context.emit(RunEvent::LanderRecalled);
        commands::lift_off(run, context);
    }
}

/// Takes a scenario's next choice when it is due, however far off the ship is.
fn step_staging(run: &mut Run, context: &mut Context) {
    let due =
        run.staging.as_ref().and_then(|staging| staging.due_choice(run.view(context).encounters()));
    if let Some(((id, index), staging)) = due.zip(run.staging.as_mut()) {
        staging.pop_choice();
        scripts::choose(run, context, &id, index);
    }
}
