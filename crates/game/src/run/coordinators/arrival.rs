//! Moves the ship from one arena to the next: into a system, into empty space, or back to a checkpoint.

use glam::Vec2;
use hullsong_arena::{Arena, Event as ArenaEvent};
use hullsong_economy::Amount;
use hullsong_encounter::EncounterSetting;
use hullsong_galaxy::{Square, StarSystem};
use hullsong_pilot::Motion;
use hullsong_ship::Ship;
use hullsong_starsystem::{
    CurrentSystem, Entrance, Mission, PLAYER_TEAM, Resident, Site, SpawnLayout, SystemMemory,
};
use rand::RngExt;

use super::{rewards, scripts, steering};
use crate::{
    Event,
    run::{
        Context, Feat, Missions, Refusal, Run, RunEvent, StopKind, autopilot::Autopilot,
        encounters::ArrivalEncounter, exploration::Place,
    },
};

/// The time-freezing matter that is found beside a star or a stargate that should not exist.
const ANOMALY_MATTER: Amount = Amount::from_thousandths(500);

/// Pays the bounties that are still on their way to the player.
fn collect_bounties(run: &mut Run, context: &mut Context) {
    for event in context.arena.pay_all_bounties() {
        if let ArenaEvent::BountyPaid { to, pixels } = event
            && to == run.player.ship_id()
        {
            rewards::earn(run, pixels);
        }
    }
}

/// Settles what the player is owed in this arena, and returns the ship if it lives.
pub(super) fn leave_arena(run: &mut Run, context: &mut Context) -> Option<Ship> {
    collect_bounties(run, context);
    let system = run.view(context).system();
    let has_slipped_past = !run.system.was_player_seen() && system.enemies_near().next().is_some();
    if has_slipped_past && !system.is_between_stars() {
        rewards::achieve(run, context, Feat::Stealth);
    }
    run.view(context).player().ship().ok().cloned()
}

/// Starts a new arena with `ship` in the system in `square`, and the `hunters` that follow it there.
pub(in crate::run) fn arrive(
    run: &mut Run,
    context: &mut Context,
    square: Square,
    entrance: Entrance,
    ship: Ship,
    hunters: Vec<Resident>,
) {
    let galaxy = run.seed.galaxy().clone();
    let content = context.content;
    let map = run.view(context).map();
    let is_new = !map.has_visited(square);
    let residents = map.residents_on_arrival(square, &hunters);
    let rival = |&resident: &Resident| Some((resident.tier, map.rival_design(resident)?.clone()));
    let rivals = residents.iter().filter_map(rival).collect();
    run.exploration.visit(
        square,
        residents,
        (run.player.blueprints(), ship.layout()),
        &galaxy,
        content,
    );
    if is_new {
        run.stats.count_system(galaxy.tier(square));
        let kind = match (galaxy.is_tier_gate(square), galaxy.has_shop(square)) {
            (true, _) => StopKind::Warden,
            (false, true) => StopKind::Shop,
            (false, false) => StopKind::System,
        };
        run.chronicle.record_stop(galaxy.tier(square), kind);
    }
    run.chronicle.record_ship(run.system.tier(), ship.layout().design());
    run.wardens.on_arrival(square);

    let arena = Arena::new(content.rules(), ship.layout().ps_m(), run.rng.random());
    let mut layout = SpawnLayout::new(&galaxy, square, arena.ps());
    let tick = run.stats.ticks();
    run.system = CurrentSystem::new(&galaxy, square, galaxy.system(square), &layout, tick, content);
    let encounter = pick_encounter(run, context, is_new);
    if run.view(context).map().is_erased(square) {
        run.system =
            CurrentSystem::new(&galaxy, square, StarSystem::default(), &layout, tick, content);
        *run.exploration.memory_mut(Place::System(square)) =
            SystemMemory { residents: hunters.clone(), shop: None };
    }
    run.system.set_rivals(rivals);
    run.system.add_sites(&layout, &galaxy);
    let motion = Motion::at_rest(run.system.entrance_position(entrance), layout.arrival_angle());
    enter_arena(run, context, arena, ship, motion, false);

    if entrance == Entrance::At(Site::Stargate) {
        let residents = run.view(context).map().residents_here().iter().copied();
        run.system
            .expect_pursuers(residents.filter(|resident| hunters.contains(resident)).collect());
    }
    if is_new && square == galaxy.home() {
        layout.add_practice_hulk();
    }
    let system = run.view(context).system();
    let guarded =
        system.bridges().iter().find(|&&bridge| system.is_shut(bridge)).map(|bridge| bridge.kind);
    // A mission starts beside the usual arrival point, and a lead's prize is the goal of its system.
    let has_mission = is_new
        && entrance == Entrance::Field
        && run.staging.is_none()
        && !run.view(context).map().is_erased(square)
        && run.view(context).leads().reached_here().is_none();
    let memory = run.exploration.memory_mut(Place::System(square));
    let mission = Mission::of(&galaxy, square, &memory.residents).filter(|_| has_mission);
    run.missions = Missions::starting(mission);
    run.system.add_portals_and_shop(&mut layout, memory, content);
    if let Some(mission) = mission {
        run.system.add_mission(mission, &mut layout, &galaxy, content);
        context.emit(RunEvent::MissionBegan(mission));
    }
    run.system.add_residents(&mut layout, memory, (mission, guarded), content, &mut run.rng);
    // The first fight is kept plain, and a Warden needs the room.
    if square != galaxy.home()
        && !galaxy.is_tier_gate(square)
        && run.system.live().body(0).is_some()
    {
        run.system.add_asteroids(&mut layout, &galaxy, content);
    }
    if run.system.site_position(Site::Stargate).is_some() {
        run.travel.knowledge_mut().learn_address(square);
    }
    update_active_areas(run, context);
    context.arena.set_environment(&run.environment(context.arena, content));
    rewards::update_map(run, context);
    rewards::set_checkpoint(run, context, false);
    rewards::learn_researched_blueprints(run, context);
    offer_lead(run, context);
    bring_portal_near(run, context);

    if is_new {
        on_first_visit(run, context);
    }
    run.relations.move_convoys(tick, &run.seed);
    match encounter {
        ArrivalEncounter::Quiet => {}
        ArrivalEncounter::People(people) => scripts::meet_people(run, context, people),
        ArrivalEncounter::Event(event) => scripts::begin_encounter(run, context, &event.id, None),
    }
}

/// Finds the lead that starts in the current system, and scouts its star.
fn offer_lead(run: &mut Run, context: &Context) {
    let lead = run.view(context).leads().find();
    run.leads.offer(lead);
    if let Some(lead) = lead {
        run.exploration.mark_scouted(lead.to);
    }
}

/// Once nothing is left to fight or to do, moves the portal of the course near to the ship.
pub(super) fn bring_portal_near(run: &mut Run, context: &mut Context) {
    let view = run.view(context);
    let system = view.system();
    let is_busy = view.missions().active().is_some()
        || view.travel().portal_opening().is_some()
        || view.autopilot().destination().is_some();
    let bridge = view.map().next_bridge().or(system.bridges().first().copied());
    if let Some(bridge) = bridge.filter(|_| system.is_cleared() && !is_busy)
        && let Some(at) = system.nearby_place_for_portal()
    {
        run.system.move_portal(bridge.kind, at);
        context.emit(RunEvent::PortalMoved(at));
    }
}

/// Decides what waits in the system that the ship is arriving in, which may erase that system.
fn pick_encounter<'a>(run: &mut Run, context: &Context<'a>, is_new: bool) -> ArrivalEncounter<'a> {
    let picked = run.view(context).encounters().pick_arrival_encounter(is_new, context.content);
    // A lead's prize is for clearing its system, so nothing may take that system away.
    let is_lead = run.view(context).leads().reached_here().is_some();
    let Some(encounter) = picked.filter(|_| run.staging.is_none() && !is_lead) else {
        return ArrivalEncounter::Quiet;
    };
    run.encounters.count_arrival(encounter, is_new);
    if let ArrivalEncounter::Event(event) = encounter
        && event.setting == EncounterSetting::Vanished
    {
        run.exploration.erase(run.system.square());
    }
    encounter
}

fn on_first_visit(run: &mut Run, context: &mut Context) {
    let gate = run.seed.galaxy().stargate(run.system.square());
    let has_anomaly = gate.is_some_and(|gate| gate.is_anomaly)
        || run.system.live().effects(context.content).any(|effect| effect.is_anomaly);
    if has_anomaly {
        run.lives.add_matter(ANOMALY_MATTER);
        run.stats.count_discovery();
        context.emit(RunEvent::AnomalyFound(ANOMALY_MATTER));
        rewards::find_artifact(run, context);
    }
    run.encounters.count_jump();
    for change in run.cargo.count_jump(context.content) {
        context.emit(RunEvent::ItemTransformed(change.from.id.clone()));
        rewards::gain_item(run, context, change.into, change.luck);
    }
}

/// Starts a new arena with `ship` in empty space in `square`.
pub(super) fn enter_empty_space(
    run: &mut Run,
    context: &mut Context,
    square: Square,
    ship: Ship,
    is_invulnerable: bool,
) {
    let arena = Arena::new(context.content.rules(), ship.layout().ps_m(), run.rng.random());
    let angle = run.view(context).player().motion().map_or(0.0, |motion| motion.angle());
    run.system =
        CurrentSystem::between_stars(run.seed.galaxy(), square, arena.ps(), context.content);
    enter_arena(run, context, arena, ship, Motion::at_rest(Vec2::ZERO, angle), is_invulnerable);
    rewards::update_map(run, context);
}

fn enter_arena(
    run: &mut Run,
    context: &mut Context,
    arena: Arena,
    ship: Ship,
    motion: Motion,
    is_invulnerable: bool,
) {
    let old = std::mem::replace(context.arena, arena);
    let ship = run.equipped(ship, context.content);
    let mut spawn = run.player.leave_arena(&old, ship, motion, context.content);
    spawn.invulnerable = is_invulnerable;
    run.player.spawn(spawn, context.arena);
    *run.exploration.memory_mut(Place::BetweenStars) = SystemMemory::default();
    run.salvage.on_new_arena();
    run.missions = Missions::default();
    run.travel.on_new_arena();
    run.leads.on_new_arena();
    run.autopilot = Autopilot::default();
    run.encounters.on_new_arena(run.view(context).player().position(), context.content);
    run.planets.abandon_lander();
    steering::apply_helm(run, context);
    rewards::update_repertoire(run, context);
    rewards::update_perks(run, context);
    context.events.extend([Event::Restarted, Event::Arrived(run.player.ship_id())]);
}

/// When it is due, wakes the ships near the player, finds the wormholes nearby, and keeps the arena's
/// origin near the ship.
pub(in crate::run) fn update_active_areas(run: &mut Run, context: &mut Context) {
    let own = run.view(context).player().motion();
    let Some(own) = own.filter(|_| run.system.is_area_update_due()) else { return };
    run.system.update_active_areas(context.arena, run.player.ship_id(), context.content);
    let nearby = run.view(context).travel().wormholes_nearby();
    if let found @ 1.. = rewards::find_wormholes(run, context, nearby) {
        context.emit(RunEvent::WormholesFound(found));
    }
    if let Some(shift) = run.system.recentre(context.arena, own.position) {
        if let Some(transit) = run.travel.transit_mut() {
            transit.move_origin(shift);
        }
        run.encounters.move_origin(shift);
        context.emit(RunEvent::OriginMoved(shift));
    }
}

/// Returns to the checkpoint at `index`. The ship comes back exactly as it was stored, so where it
/// comes back is what keeps it from meeting the same death again.
pub(super) fn return_to_checkpoint(
    run: &mut Run,
    context: &mut Context,
    index: usize,
) -> Result<(), Refusal> {
    let plan = run.view(context).lives().plan_return(index)?;
    let destination = run.view(context).return_destination(index).unwrap_or(plan.system);
    run.player.purse_mut().spend(plan.charge)?;
    collect_bounties(run, context);
    run.lives.use_up(index, run.player.difficulty());
    run.cargo.return_to(plan.last_item);
    *run.player.salvage_mut() = plan.salvage;
    arrive(run, context, destination, Entrance::Field, plan.ship, Vec::new());
    context.emit(RunEvent::ReturnedToCheckpoint(plan.charge, plan.parts_left_off));

    if let Some(handicap) = plan.handicap {
        let mut vessels = context.arena.vessels().iter();
        let is_threatened = run.view(context).map().is_hostile(destination)
            || vessels.any(|other| other.is_piloted() && other.team().opposes(PLAYER_TEAM));
        if is_threatened {
            move_to_rim(run, context);
            context.emit(RunEvent::ReturnedOutOfSight(handicap));
            return Ok(());
        }
        if destination != plan.system {
            context.emit(RunEvent::ReturnDiverted(plan.system, handicap));
        }
    }
    if !run.view(context).autopilot().can_hover_with_assist() {
        run.autopilot.hold_in_place();
        if !steering::is_autopilot_safe(run, context) {
            move_to_rim(run, context);
            context.emit(RunEvent::ReturnedClearOfGravity);
        }
    }
    Ok(())
}

/// Moves the ship to the far side of the rim, where nothing pulls and no enemy is awake.
fn move_to_rim(run: &mut Run, context: &mut Context) {
    let live = run.system.live();
    let direction = live.body(0).map_or(Vec2::Y, |centre| centre.position.normalize_or(Vec2::Y));
    context.arena.teleport(run.player.ship_id(), live.rim_point(direction));
    steering::disengage_autopilot(run, context);
    update_active_areas(run, context);
}
