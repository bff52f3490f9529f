//! How a system's enemies come and go: waves, escapes and deaths.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_arena::{DeathCause, Event as ArenaEvent, Vessel};
use hullsong_content::EnemyRank;
use hullsong_economy::Supplies;
use hullsong_galaxy::TIERS;
use hullsong_pilot::{Stage, has_escaped};
use hullsong_starsystem::{Resident, ShipTag};
use rand::RngExt;

use super::{arrival, rewards};
use crate::{
    Event,
    run::{
        Context, PerkSource, Run, RunEvent,
        progress::{Kill, dearest_gun},
    },
};

/// A wave appears this far from the player, which is just beyond the range of any gun.
const WAVE_RANGE_PS: f32 = 13.0;
const BETWEEN_ARRIVALS_RAD: f32 = 0.4;

/// Calls the next wave when it is due, or an escort when a Warden loses a signature part, and brings in
/// what was called.
pub(super) fn step_waves(run: &mut Run, context: &mut Context, arena_events: &[ArenaEvent]) {
    let view = run.view(context);
    let has_reserves = view.system().reserve_count() > 0 && !view.missions().holds_back_waves();
    let Some(own) = view.player().motion().filter(|_| has_reserves) else { return };
    let fighting = view.system().fighting_residents();
    let reserves = run.system.reserves_mut();
    let called = if has_warden_staggered(arena_events) {
        reserves.call_escort(&fighting)
    } else {
        reserves.call_wave(&fighting)
    };
    if called > 0 {
        context.emit(RunEvent::WaveCalled(called));
    }
    let mut bearing_rad = None;
    for resident in run.system.reserves_mut().step() {
        let bearing_rad =
            bearing_rad.get_or_insert_with(|| open_bearing_rad(run, context, own.position));
        let at = own.position + Vec2::from_angle(*bearing_rad) * WAVE_RANGE_PS * context.arena.ps();
        *bearing_rad += BETWEEN_ARRIVALS_RAD;
        let player = run.player.ship_id();
        let id = run.system.spawn_attacker(
            resident,
            at,
            context.arena,
            player,
            context.content,
            &mut run.rng,
        );
        context.events.extend(id.map(Event::Arrived));
    }
}

/// Gives the perks of the challenge level to each enemy that has come into the arena without them.
pub(super) fn apply_challenge_perks(run: &Run, context: &mut Context) {
    let challenge = run.chronicle.challenge(context.content);
    if challenge.level() == 0 || !run.system.is_area_update_due() {
        return;
    }
    for (id, tag) in run.system.active_ships() {
        let Some(enemy) = tag.resident().filter(|resident| resident.is_enemy()) else { continue };
        let rank = match (enemy.is_warden(), enemy.is_elite()) {
            (true, _) => EnemyRank::Wardens,
            (false, true) => EnemyRank::Elites,
            (false, false) => EnemyRank::Ordinary,
        };
        if context.arena.perks_of(id).is_empty() {
            context.arena.set_perks(id, challenge.enemy_perks(rank));
        }
    }
}

fn has_warden_staggered(events: &[ArenaEvent]) -> bool {
    events
        .iter()
        .any(|event| matches!(event, ArenaEvent::WardenStageBegan { stage: Stage::Staggered, .. }))
}

/// Tops up the player's stores when a Warden loses a signature part, so that a long fight can be finished.
pub(super) fn spill_supplies(run: &Run, context: &mut Context, arena_events: &[ArenaEvent]) {
    let player = run.player.ship_id();
    if has_warden_staggered(arena_events)
        && run.chronicle.challenge(context.content).wardens_spill_supplies()
        && let Some(own) = context.arena.vessel(player)
    {
        let percent = context.content.run().percent_of_stores_from_a_signature_part;
        let capacity = own.ship().stores().capacity();
        let spilled = Supplies::from_fn(|resource| capacity[resource].share(percent.into(), 100));
        context.arena.add_supplies(player, spilled);
        context.emit(RunEvent::SuppliesSpilled(percent));
    }
}

/// A direction `from` a point that leads away from the nearest star or planet.
fn open_bearing_rad(run: &mut Run, context: &Context, from: Vec2) -> f32 {
    let bodies = context.arena.environment().space.bodies.iter();
    let nearest =
        bodies.min_by_key(|body| (body.position.distance(from) - body.radius_m).max(0.0).to_bits());
    nearest.map_or(0.0, |body| (from - body.position).to_angle())
        + run.rng.random_range(-TAU / 4.0..TAU / 8.0)
}

/// Lets a crippled enemy go once it has fled or drifted far enough. It pays no bounty.
pub(super) fn step_escapes(run: &mut Run, context: &mut Context) {
    let Some(own) = run.view(context).player().motion().filter(|_| run.system.is_area_update_due())
    else {
        return;
    };
    let is_gone = |enemy: &Vessel| {
        let range_ps = enemy.motion().position.distance(own.position) / context.arena.ps();
        let away = enemy.motion().position - own.position;
        let is_receding = enemy.motion().velocity.dot(away) > 0.0;
        has_escaped(enemy.ship(), enemy.pilot().kind(), range_ps, is_receding)
    };
    let escaped = run.system.active_ships().find_map(|(id, tag)| {
        let resident =
            tag.resident().filter(|resident| resident.is_enemy() && !resident.is_warden());
        resident.filter(|_| context.arena.vessel(id).is_some_and(is_gone))
    });
    if let Some(resident) = escaped {
        run.system.remove_ship(ShipTag::Resident(resident), context.arena);
        context.emit(RunEvent::EnemyEscaped);
        if forget(run, resident) {
            on_system_cleared(run, context);
            arrival::bring_portal_near(run, context);
        }
    }
}

/// Takes a `resident` out of the system's memory, and returns whether it was the last enemy.
fn forget(run: &mut Run, resident: Resident) -> bool {
    let memory = run.memory_mut();
    memory.residents.retain(|other| other.seed != resident.seed);
    resident.is_enemy() && !memory.has_enemies()
}

/// Makes the enemies that have not arrived give up, and returns whether that leaves none.
pub(super) fn scatter_reserves(run: &mut Run) -> bool {
    let reserves = std::mem::take(run.system.reserves_mut());
    reserves.residents().fold(false, |_, resident| forget(run, resident))
}

pub(super) fn on_system_cleared(run: &mut Run, context: &mut Context) {
    if run.system.is_between_stars() {
        return;
    }
    let leads = run.view(context).leads();
    if let Some((lead, prize)) = leads.unclaimed_here().map(|lead| (lead, leads.prize(lead))) {
        run.leads.claim(lead);
        context.emit(RunEvent::LeadClaimed(prize));
        rewards::give_prize(run, context, prize);
    }
    let ship = run.player.view(context.arena, context.content).ship().ok();
    let turn =
        run.researcher.take_turn(run.system.square(), ship, run.seed.galaxy(), context.content);
    if let Some(learnt) = turn {
        for id in &learnt {
            rewards::apply_technology(run, context, id);
        }
        context.emit(RunEvent::Researched(learnt));
    }
}

pub(super) fn on_resident_destroyed(
    run: &mut Run,
    context: &mut Context,
    victim: Resident,
    cause: DeathCause,
) {
    if victim.is_warden() && victim.tier >= run.system.tier() {
        // The escorts that the system's own Warden had not called yet scatter.
        scatter_reserves(run);
    }
    let clears_system = forget(run, victim);
    run.stats.count_kill(victim);
    if victim.is_warden() {
        on_warden_destroyed(run, context, victim.tier);
    }
    if let Some(rival) = run.view(context).map().rival_design(victim)
        && let Some(kind) = dearest_gun(rival, context.content)
    {
        run.player.salvage_mut().add(&kind);
        context.emit(RunEvent::PartGained(kind));
    }
    let is_by_player = cause.by == Some(run.player.ship_id());
    let kill =
        Kill { victim, cause, is_by_player, clears_system, hulks_mined: run.stats.hulks_mined() };
    for feat in kill.feats(run.view(context).player().vessel()) {
        rewards::achieve(run, context, feat);
    }
    // The feats come first, because a perk may need the motifs that they unlock.
    if victim.is_warden() && victim.tier < TIERS {
        rewards::earn_perk(run, context, PerkSource::Warden);
    }
    let square = run.system.square();
    if clears_system {
        on_system_cleared(run, context);
    }
    arrival::bring_portal_near(run, context);
    if !victim.is_enemy()
        && let Some(system) =
            run.travel.knowledge_mut().search_hulk(victim, square, run.seed.galaxy())
    {
        run.exploration.mark_seen(system);
        context.emit(RunEvent::AddressLearnt(system));
    }
}

fn on_warden_destroyed(run: &mut Run, context: &mut Context, tier: u32) {
    let mut rng = run.seed.galaxy().rng("spoils", run.system.square());
    run.wardens.defeat(tier);
    run.wardens.offer_blueprints(tier, run.player.blueprints(), context.content, &mut rng);
    if run.chronicle.challenge(context.content).wardens_leave_matter() {
        run.lives.add_matter(context.content.run().matter_from_a_warden);
    }
    if tier.is_multiple_of(2) {
        rewards::find_artifact(run, context);
    }
    if tier == TIERS {
        run.stats.mark_won();
        context.emit(RunEvent::Won);
    } else {
        context.emit(RunEvent::WardenDestroyed(tier));
    }
}
