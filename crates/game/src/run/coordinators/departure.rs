//! Carries the ship out of a system, by a portal or by any other way, and through to its trip's end.

use hullsong_economy::{Resource, Supplies};
use hullsong_galaxy::{Bridge, Square};
use hullsong_starsystem::{Entrance, Resident, ShipTag, Site};
use hullsong_travel::{
    Departure, Dialling, Exit, Flight, FlightInput, GateEvent, Launch, Lead, Timetable, Transit,
    TravelError, Way, wanderer_hulks,
};

use super::{arrival, rewards, scripts, steering};
use crate::run::{Context, Feat, Refusal, Run, RunEvent, encounters::Sighting};

/// Charges the opening portal for one tick, and jumps once it is open.
pub(super) fn step_portal(run: &mut Run, context: &mut Context) {
    let travel = run.view(context).travel();
    let Some((bridge, _)) = travel.portal_opening() else { return };
    match travel.portal_power(bridge) {
        Ok(power) => {
            let speed = run.researcher.bonuses(context.content).totals().portal_speed_factor.get();
            if run.travel.step_portal(power, speed) {
                jump(run, context, bridge);
            }
        }
        Err(refusal) => {
            run.travel.cancel_portal();
            context.emit(RunEvent::Refused(refusal));
        }
    }
}

/// Takes the portal's fare from the batteries. If they hold less, nothing is taken: the portal has
/// then opened slowly, on `PortalPower::Core`.
fn charge_portal_fare(run: &Run, context: &mut Context, bridge: Bridge) {
    let fare = run.view(context).travel().portal_fare(bridge);
    context.arena.take_supplies(run.player.ship_id(), Supplies::of(Resource::Electricity, fare));
}

fn jump(run: &mut Run, context: &mut Context, bridge: Bridge) {
    charge_portal_fare(run, context, bridge);
    let Some(ship) = arrival::leave_arena(run, context) else { return };
    let hunters =
        run.memory_mut().residents.extract_if(.., |resident| resident.is_hunter).collect();
    run.exploration.mark_crossed(run.system.square(), bridge.to);
    arrival::arrive(run, context, bridge.to, Entrance::Field, ship, hunters);
    context.emit(RunEvent::Jumped);
}

/// Takes a `departure` and charges its fare. One that cannot launch costs nothing.
pub(super) fn depart(
    run: &mut Run,
    context: &mut Context,
    departure: Departure,
) -> Result<(), Refusal> {
    let mut rng = run.rng.clone();
    let view = run.view(context);
    let fare = view.navigator().fare(departure);
    let launch = view.navigator().launch(departure, &mut rng)?;
    run.player.purse_mut().spend(fare.pixels)?;
    run.rng = rng;
    context.arena.take_supplies(run.player.ship_id(), fare.supplies);
    match launch {
        Launch::Flight(flight) => start_transit(run, context, departure.way(), flight),
        Launch::Dial(address) => {
            let map = run.view(context).map();
            let has_visited = |system| map.has_visited(system);
            let dialling =
                Dialling::by_player(address, run.system.square(), map.galaxy, has_visited);
            run.travel.start_dialling(dialling);
        }
    }
    Ok(())
}

pub(super) fn follow_lead(run: &mut Run, context: &mut Context, lead: Lead) {
    start_transit(run, context, lead.way, lead.flight());
    run.leads.set_out(lead);
}

/// Ends the trip on a `lead` in the system `to`, which is its star or its start.
fn end_lead(run: &mut Run, context: &mut Context, lead: Lead, to: Square) {
    if to == lead.to {
        run.leads.reach(lead);
        return end_transit(run, context, Exit::System(to, Entrance::Field));
    }
    run.leads.miss(lead);
    return_from_lead(run, context, lead);
    context.emit(RunEvent::LeadMissed(lead));
}

/// Takes the ship back to where a `lead` started, at once and with nobody following.
pub(super) fn return_from_lead(run: &mut Run, context: &mut Context, lead: Lead) {
    let Some(ship) = arrival::leave_arena(run, context) else { return };
    arrival::arrive(run, context, lead.from, Entrance::Field, ship, Vec::new());
    context.emit(RunEvent::Jumped);
}

pub(super) fn start_transit(run: &mut Run, context: &mut Context, way: Way, flight: Flight) {
    let from = run.system.square();
    let can_be_pursued = run.view(context).travel().can_be_pursued(way);
    let pursuers = if can_be_pursued { take_pursuers(run, context) } else { Vec::new() };
    let Some(ship) = arrival::leave_arena(run, context) else { return };
    arrival::enter_empty_space(run, context, from, ship, flight.is_invulnerable());
    let transit = Transit::new(way, flight, from, pursuers);
    let damage_factor =
        transit.damage_factor() * run.player.difficulty().damage_factor(context.content);
    context.arena.set_damage_factor(run.player.ship_id(), damage_factor);
    run.travel.start_transit(transit);
    if way == Way::Wanderer {
        enter_wanderer(run, context);
    }
    context.emit(RunEvent::Departed(way));
}

/// Takes out of the system those that overhear the player dial: its hunters, and any other enemy but
/// a Warden that is attacking. All are hunters from now on.
fn take_pursuers(run: &mut Run, context: &Context) -> Vec<Resident> {
    let player = Some(run.player.ship_id());
    let is_attacking =
        |id| context.arena.vessel(id).is_some_and(|enemy| enemy.pilot().target() == player);
    let attackers: Vec<_> =
        run.system.active_ships().filter(|&(id, _)| is_attacking(id)).map(|(_, tag)| tag).collect();
    let follows = |resident: &mut Resident| {
        resident.is_hunter
            || (!resident.is_warden() && attackers.contains(&ShipTag::Resident(*resident)))
    };
    let pursuers = run.memory_mut().residents.extract_if(.., follows);
    pursuers.map(|resident| Resident { is_hunter: true, ..resident }).collect()
}

/// Fills the wandering region with its hulks. The first visit also finds an artifact.
fn enter_wanderer(run: &mut Run, context: &mut Context) {
    if !run.exploration.has_entered_wanderer() {
        rewards::find_artifact(run, context);
        run.memory_mut().residents = wanderer_hulks(run.system.tier(), run.seed.galaxy());
    }
    for (index, hulk) in run.memory_mut().residents.clone().into_iter().enumerate() {
        let place = |_| Timetable::hulk_placement(index, context.arena.ps());
        run.system.add_resident(hulk, place, context.content, &mut run.rng);
    }
    arrival::update_active_areas(run, context);
}

pub(super) fn step_stargate(run: &mut Run, context: &mut Context) {
    if let Some(system) = run.travel.overhear_dialling(&run.system, run.seed.galaxy()) {
        run.exploration.mark_seen(system);
        context.emit(RunEvent::AddressOverheard(system));
    }
    for event in run.travel.step_stargate() {
        match event {
            GateEvent::LampLit(index) => context.emit(RunEvent::LampLit(index)),
            GateEvent::Responded(response) => context.emit(RunEvent::GateResponded(response)),
            GateEvent::Opened(to)
                if run.view(context).travel().site_in_reach() == Some(Site::Stargate) =>
            {
                let flight =
                    Flight::timed(3.0, run.system.square(), to, Entrance::At(Site::Stargate));
                start_transit(run, context, Way::Stargate, flight);
            }
            GateEvent::Opened(_) => context.emit(RunEvent::Refused(TravelError::GateClosed.into())),
        }
    }
}

pub(super) fn step_slingshot(run: &mut Run, context: &mut Context) {
    let view = run.view(context);
    let Some((mut slingshot, own)) = view.travel().slingshot().zip(view.player().motion()) else {
        return;
    };
    slingshot.step(&own, context.arena.ps(), view.autopilot().destination().is_none());
    run.travel.set_slingshot(slingshot);
    if let Some(flight) = slingshot.throw(&own, run.system.square(), run.seed.galaxy()) {
        start_transit(run, context, Way::BlackHole, flight);
    }
}

/// Advances the trip that is under way by one tick.
pub(super) fn step_transit(run: &mut Run, context: &mut Context) {
    let player = run.player.ship_id();
    let lead = run.view(context).leads().under_way();
    let Some((own, transit)) = context.arena.vessel(player).zip(run.travel.transit_mut()) else {
        return;
    };
    let output = transit.step(FlightInput {
        galaxy: run.seed.galaxy(),
        ship: own.ship(),
        motion: *own.motion(),
        ps: context.arena.ps(),
        triggers: run.player.helm().triggers,
        lead_star: lead.map(|lead| lead.to),
        tick: run.stats.ticks(),
        rng: &mut run.rng,
    });
    let square = Square::containing(transit.position_ly());
    let may_meet_find = transit.passes_through_space() && square != run.system.square();
    let lead_ending = lead.and_then(|lead| Some((lead, lead.ending(transit, output.exit)?)));
    run.system.move_to(square, run.seed.galaxy());
    if let Some(cost) = output.cost {
        context.arena.take_supplies(player, cost);
    }
    if let Some(velocity) = output.velocity {
        context.arena.set_velocity(player, velocity);
    }
    if let Some((ambusher, position)) = output.ambusher {
        run.memory_mut().residents.push(ambusher);
        run.system.spawn_attacker(
            ambusher,
            position,
            context.arena,
            player,
            context.content,
            &mut run.rng,
        );
        context.emit(RunEvent::Ambushed);
    }
    if output.was_thrown {
        context.emit(RunEvent::Thrown);
    }
    if let Some((lead, to)) = lead_ending {
        return end_lead(run, context, lead, to);
    }
    match output.exit {
        Some(exit) => end_transit(run, context, exit),
        None if may_meet_find && lead.is_none() => look_for_finds(run, context),
        None => steering::apply_helm(run, context),
    }
}

fn look_for_finds(run: &mut Run, context: &mut Context) {
    let Some(transit) = run.travel.transit() else { return };
    match run.finds.check_for_find(transit, run.stats.ticks(), &run.seed, context.content) {
        Some(Sighting::Stop(id)) => {
            let exit = Exit::Adrift(transit.position_ly());
            end_transit(run, context, exit);
            scripts::begin_encounter(run, context, &id, None);
        }
        Some(Sighting::Marked(id)) => context.emit(RunEvent::FindMarked(id)),
        None => {}
    }
}

pub(super) fn end_transit(run: &mut Run, context: &mut Context, exit: Exit) {
    let Some(transit) = run.travel.transit().cloned() else { return };
    let Some(ship) = arrival::leave_arena(run, context) else { return };
    let (square, entrance) = exit.resolve(run.seed.galaxy());
    let Some(entrance) = entrance else {
        arrival::enter_empty_space(run, context, square, ship, false);
        return context.emit(RunEvent::Adrift);
    };
    arrival::arrive(run, context, square, entrance, ship, transit.pursuers().to_vec());
    run.stats.count_way(transit.way());
    if transit.way() == Way::Stargate {
        rewards::achieve(run, context, Feat::Stargate);
    }
    context.emit(RunEvent::Jumped);
}
