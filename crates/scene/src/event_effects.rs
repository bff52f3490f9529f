//! The flashes, rings and particles that each event sets off.

use glam::{Vec2, Vec3};
use hullsong_arena::{Event as ArenaEvent, Weapon};
use hullsong_game::{Event, RunEvent, View};
use hullsong_pilot::{ShipId, Stage};
use hullsong_render::{
    ParticleBurst,
    ParticleKind::{Ember, Fire},
};
use hullsong_ship::Song;

use crate::{
    beams::LIGHTNING_BLUE,
    effects::{
        Effects,
        FlareShape::{self, Flash, Implosion, Ring, Streak},
    },
    emitter::{Emitter, FIRE_ORANGE, sparks},
    hulls::paint,
    shields::SHIELD_BLUE,
    shot_effects,
    shot_styles::VOID_VIOLET,
    songs,
};

const SALVAGE_GREEN: Vec3 = Vec3::new(0.5, 0.9, 0.08);
/// A larger blast shows its size by its ring, since a larger fireball would hide the fight.
const MAX_FIREBALL_RADIUS_M: f32 = 4.0;

pub(crate) fn spawn(event: &Event, view: View, effects: &mut Effects) {
    match event {
        Event::Arena(event) => spawn_for_arena_event(event, view, effects),
        Event::Run(RunEvent::Won) => victory_rings(view, effects),
        &Event::Run(RunEvent::Salvaged(_, at) | RunEvent::MarkerReached(at)) => {
            take_aboard(at, view, effects)
        }
        &Event::Run(RunEvent::PortalMoved(at)) => {
            let radius_m = 5.0 * view.arena().ps();
            Emitter::new(effects, at, Vec2::ZERO).flare(Implosion, radius_m, 0.6, SHIELD_BLUE);
        }
        Event::Arrived(ship) | Event::Rebuilt(ship) => materialise(*ship, view, effects),
        Event::Run(_) | Event::WaveBegan | Event::WaveCleared | Event::Restarted => {}
    }
}

fn victory_rings(view: View, effects: &mut Effects) {
    let centre = view.player().map_or(Vec2::ZERO, |player| player.motion().position);
    let radius_m = 22.0 * view.arena().ps();
    for (colour, lifetime_s) in [(FIRE_ORANGE, 3.0), (Vec3::ONE, 4.5), (SHIELD_BLUE, 6.0)] {
        Emitter::new(effects, centre, Vec2::ZERO).flare(Ring, radius_m, lifetime_s, colour * 0.7);
    }
}

/// A salvaged part flashes where it was, and flies to the player.
fn take_aboard(at: Vec2, view: View, effects: &mut Effects) {
    const FLIGHT_S: f32 = 0.35;
    let Some(own) = view.player().map(|player| player.motion()) else { return };
    Emitter::new(effects, at, Vec2::ZERO).flare(Implosion, 4.0, 0.3, SALVAGE_GREEN * 1.5);
    let velocity = own.velocity + (own.position - at) / FLIGHT_S;
    Emitter::new(effects, at, velocity).flare(Flash, 2.4, FLIGHT_S, SALVAGE_GREEN * 4.0);
}

/// The flash of a ship that appears in the arena.
fn materialise(id: ShipId, view: View, effects: &mut Effects) {
    let Some(vessel) = view.arena().vessel(id) else { return };
    let ship = vessel.ship();
    let radius_m = ship.mass().radius_m;
    let colour = paint(ship.layout().design());
    for (part, _) in ship.live_parts() {
        effects.flash_part(id, part, 1.6);
    }
    Emitter::new(effects, vessel.motion().position, vessel.motion().velocity)
        .flare(Implosion, radius_m * 3.5, 0.45, colour * 1.5)
        .flare(Streak, radius_m * 4.0, 0.5, colour * 2.0)
        .scatter(4, ParticleBurst::new(Ember, 0.22, 1.0, colour * 3.0), radius_m * 4.0);
}

fn spawn_for_arena_event(event: &ArenaEvent, view: View, effects: &mut Effects) {
    match *event {
        ArenaEvent::ShellFired { ship, at, direction, style, .. } => {
            let shooter = view.arena().vessel(ship);
            let velocity = shooter.map_or(Vec2::ZERO, |shooter| shooter.motion().velocity);
            let emitter = Emitter::new(effects, at + direction * 0.6, velocity);
            shot_effects::muzzle_blast(emitter, direction, style);
        }
        ArenaEvent::Hit { ship, part, weapon: Weapon::Beam, .. } => {
            effects.flash_part(ship, part, 0.25);
        }
        ArenaEvent::Hit { ship, part, at, velocity, direction, .. } => {
            effects.flash_part(ship, part, 1.0);
            Emitter::new(effects, at, velocity)
                .flare(Flash, 2.8, 0.15, (FIRE_ORANGE + 0.3) * 2.6)
                .scatter(1, ParticleBurst::new(Fire, 0.8, 0.35, FIRE_ORANGE * 1.6), 9.0)
                .throw(2, sparks(0.1, 0.5), -direction * 16.0, 38.0);
        }
        ArenaEvent::PartDestroyed { ref design, at, velocity, .. } => {
            Emitter::new(effects, at, velocity)
                .flare(Flash, 1.5, 0.16, (FIRE_ORANGE + 0.2) * 1.6)
                .scatter(1, ParticleBurst::new(Ember, 0.16, 1.2, paint(design) * 2.2), 11.0);
        }
        ArenaEvent::Decoupled { at, velocity, .. } => {
            let emitter = Emitter::new(effects, at, velocity);
            emitter.flare(Ring, 3.5, 0.3, Vec3::splat(0.9)).scatter(1, sparks(0.1, 0.3), 18.0);
        }
        ArenaEvent::Shielded { at, velocity, .. } => {
            Emitter::new(effects, at, velocity).flare(Flash, 2.2, 0.2, SHIELD_BLUE * 2.0);
        }
        ArenaEvent::ShellBurst { at, velocity, radius_m, style } => {
            shot_effects::shell_burst(Emitter::new(effects, at, velocity), radius_m, style);
        }
        ArenaEvent::Intercepted { at, .. } => {
            let emitter = Emitter::new(effects, at, Vec2::ZERO);
            emitter.flare(Flash, 3.0, 0.15, SHIELD_BLUE * 4.0).scatter(1, sparks(0.1, 0.3), 22.0);
        }
        ArenaEvent::VeilRaised { ship, .. } => ripple(ship, Implosion, VOID_VIOLET, view, effects),
        ArenaEvent::NotePlayed { ship, note, .. } => {
            // A note takes the colour of the songs that end on it.
            let colour = songs::linear_colour(Song([note; 3]).how());
            ripple(ship, Ring, colour * 0.5, view, effects);
        }
        ArenaEvent::SongApplied { ship, song } => {
            ripple(ship, Implosion, songs::linear_colour(song.how()), view, effects);
        }
        ArenaEvent::PerkActed { at, .. } => {
            Emitter::new(effects, at, Vec2::ZERO).flare(Ring, 1.6, 0.18, LIGHTNING_BLUE * 0.25);
        }
        ArenaEvent::Arced { to, ship, part, .. } => {
            effects.flash_part(ship, part, 1.5);
            let emitter = Emitter::new(effects, to, Vec2::ZERO);
            emitter.flare(Flash, 3.0, 0.2, LIGHTNING_BLUE).scatter(1, sparks(0.1, 0.3), 22.0);
        }
        ArenaEvent::PerkWave { at, radius_m, is_hot } => {
            let colour = if is_hot { FIRE_ORANGE } else { SHIELD_BLUE };
            Emitter::new(effects, at, Vec2::ZERO).flare(Ring, radius_m, 0.4, colour * 0.35);
        }
        ArenaEvent::PartRegrown { ship, part } => effects.flash_part(ship, part, 2.5),
        ArenaEvent::Exploded { at, velocity, radius_m } => {
            let fireball_m = radius_m.min(MAX_FIREBALL_RADIUS_M);
            let emitter = Emitter::new(effects, at, velocity);
            emitter.fireball(fireball_m).flare(Ring, radius_m + fireball_m, 0.3, FIRE_ORANGE * 0.6);
        }
        ArenaEvent::WardenStageBegan { ship, stage: Stage::Entrance, .. } => {
            ripple(ship, Implosion, VOID_VIOLET * 2.0, view, effects)
        }
        ArenaEvent::WardenStageBegan { ship, stage: Stage::Staggered, .. } => {
            ripple(ship, Ring, FIRE_ORANGE * 2.0, view, effects)
        }
        ArenaEvent::Killed { .. }
        | ArenaEvent::ChargeBegan { .. }
        | ArenaEvent::WardenStageBegan { .. }
        | ArenaEvent::BeamFired { .. }
        | ArenaEvent::Damaged { .. }
        | ArenaEvent::Reflected { .. }
        | ArenaEvent::SongFailed { .. }
        | ArenaEvent::SongSung { .. }
        | ArenaEvent::BrokeOff { .. }
        | ArenaEvent::BountySent { .. }
        | ArenaEvent::BountyPaid { .. } => {}
    }
}

/// One of the blasts that run along a dying ship.
pub(crate) fn blast(at: Vec2, velocity: Vec2, radius_m: f32, effects: &mut Effects) {
    Emitter::new(effects, at, velocity).fireball(radius_m);
}

/// The blast that ends a ship of this radius and `colour`.
pub(crate) fn final_blast(
    at: Vec2,
    velocity: Vec2,
    radius_m: f32,
    colour: Vec3,
    effects: &mut Effects,
) {
    Emitter::new(effects, at, velocity)
        .fireball(radius_m * 0.4)
        .flare(Flash, radius_m * 2.0, 0.35, (colour + 0.5) * 2.0)
        .flare(Streak, radius_m * 6.0, 0.55, colour * 3.0)
        .flare(Ring, 6.0 + radius_m * 2.0, 0.55, colour * 0.7)
        .scatter(6, sparks(0.16, 1.0), 60.0)
        .scatter(6, ParticleBurst::new(Ember, 0.2, 2.6, colour * 3.0), 22.0);
}

/// A brief ring round a whole ship.
fn ripple(ship: ShipId, shape: FlareShape, colour: Vec3, view: View, effects: &mut Effects) {
    if let Some(vessel) = view.arena().vessel(ship) {
        let emitter = Emitter::new(effects, vessel.motion().position, vessel.motion().velocity);
        emitter.flare(shape, 1.8 * vessel.ship().mass().radius_m, 0.4, colour * 0.5);
    }
}
