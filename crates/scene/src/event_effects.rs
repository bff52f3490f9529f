//! The flashes, rings and particles that each event sets off.

use glam::{Vec2, Vec3};
use hullsong_arena::{Event as ArenaEvent, Weapon};
use hullsong_game::{Event, RunEvent, View};
use hullsong_pilot::ShipId;
use hullsong_render::{
    ParticleBurst,
    ParticleKind::{Ember, Fire, Smoke, Spark},
};
use hullsong_ship::{ShotStyle, Song};

use crate::{
    effects::{
        Effects, Flare,
        FlareShape::{self, Flash, Implosion, Ring, Streak},
    },
    hulls::paint,
    shields::SHIELD_BLUE,
    shot_styles::{PLASMA_GREEN, VOID_VIOLET},
    songs,
};

const FIRE_ORANGE: Vec3 = Vec3::new(1.0, 0.42, 0.1);
const SOOT: Vec3 = Vec3::new(0.035, 0.03, 0.035);
/// A larger blast shows its size by its ring, since a larger fireball would hide the fight.
const MAX_FIREBALL_RADIUS_M: f32 = 4.0;

/// Starts effects from one moving point.
struct Emitter<'a> {
    effects: &'a mut Effects,
    origin: Vec2,
    velocity: Vec2,
}

impl<'a> Emitter<'a> {
    fn new(effects: &'a mut Effects, origin: Vec2, velocity: Vec2) -> Self {
        Self { effects, origin, velocity }
    }

    fn flare(self, shape: FlareShape, radius_m: f32, lifetime_s: f32, colour: Vec3) -> Self {
        let Self { origin, velocity, .. } = self;
        let flare = Flare { shape, origin, velocity, radius_m, colour, lifetime_s, age_s: 0.0 };
        self.effects.add_flare(flare);
        self
    }

    /// Throws `count` bursts along `velocity`.
    fn throw(self, count: usize, burst: ParticleBurst, velocity: Vec2, scatter_m_s: f32) -> Self {
        let burst = burst.at(self.origin, self.velocity).thrown(velocity, scatter_m_s);
        self.effects.add_bursts(burst, count);
        self
    }

    /// Throws `count` bursts in every direction.
    fn scatter(self, count: usize, burst: ParticleBurst, scatter_m_s: f32) -> Self {
        self.throw(count, burst, Vec2::ZERO, scatter_m_s)
    }

    fn fireball(self, radius_m: f32) -> Self {
        let smoke = ParticleBurst::new(Smoke, radius_m * 0.9, 1.8, SOOT);
        let fire = ParticleBurst::new(Fire, radius_m * 0.6, 0.65, FIRE_ORANGE * 1.5);
        self.flare(Flash, radius_m * 2.4, 0.2, (FIRE_ORANGE + 0.2) * 2.4)
            .scatter(1, smoke, radius_m * 2.6)
            .scatter(2, fire, radius_m * 5.0)
            .scatter(2, sparks(0.15, 0.6), radius_m * 17.0)
    }
}

fn sparks(radius_m: f32, lifetime_s: f32) -> ParticleBurst {
    ParticleBurst::new(Spark, radius_m, lifetime_s, Vec3::new(5.0, 3.0, 1.2))
}

pub(crate) fn spawn(event: &Event, view: View, effects: &mut Effects) {
    match event {
        Event::Arena(event) => spawn_for_arena_event(event, view, effects),
        Event::Run(RunEvent::Won) => victory_rings(view, effects),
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
        ArenaEvent::ShellFired { ship, at, direction, .. } => {
            let shooter = view.arena().vessel(ship);
            let velocity = shooter.map_or(Vec2::ZERO, |shooter| shooter.motion().velocity);
            let fire = ParticleBurst::new(Fire, 0.5, 0.2, FIRE_ORANGE * 2.0);
            Emitter::new(effects, at + direction * 0.6, velocity)
                .flare(Flash, 2.0, 0.1, (FIRE_ORANGE + 0.3) * 3.5)
                .throw(1, fire, direction * 42.0, 7.0);
        }
        ArenaEvent::Hit { ship, part, by, weapon: Weapon::Beam, at, velocity, direction } => {
            let shooter = view.arena().vessel(by);
            let colour =
                shooter.map_or(FIRE_ORANGE, |vessel| paint(vessel.ship().layout().design()));
            effects.flash_part(ship, part, 0.25);
            Emitter::new(effects, at, velocity)
                .flare(Flash, 1.5, 0.16, (colour + 0.5) * 1.6)
                .throw(1, sparks(0.08, 0.4), -direction * 14.0, 24.0);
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
            shell_burst(Emitter::new(effects, at, velocity), radius_m, style);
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
        ArenaEvent::PartRegrown { ship, part } => effects.flash_part(ship, part, 2.5),
        ArenaEvent::Exploded { at, velocity, radius_m } => {
            let fireball_m = radius_m.min(MAX_FIREBALL_RADIUS_M);
            let emitter = Emitter::new(effects, at, velocity);
            emitter.fireball(fireball_m).flare(Ring, radius_m + fireball_m, 0.3, FIRE_ORANGE * 0.6);
        }
        ArenaEvent::Killed { .. }
        | ArenaEvent::BeamFired { .. }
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
        .flare(Ring, 10.0 + radius_m * 2.4, 0.9, colour * 1.1)
        .scatter(6, sparks(0.16, 1.0), 60.0)
        .scatter(6, ParticleBurst::new(Ember, 0.2, 2.6, colour * 3.0), 22.0);
}

/// A brief ring round a whole ship.
fn ripple(ship: ShipId, shape: FlareShape, colour: Vec3, view: View, effects: &mut Effects) {
    if let Some(vessel) = view.arena().vessel(ship) {
        let emitter = Emitter::new(effects, vessel.motion().position, vessel.motion().velocity);
        emitter.flare(shape, 2.4 * vessel.ship().mass().radius_m, 0.4, colour);
    }
}

/// The effects that a bursting shell adds to the flash of its hit.
fn shell_burst(emitter: Emitter, radius_m: f32, style: ShotStyle) {
    match style {
        ShotStyle::Plasma => {
            let fire = ParticleBurst::new(Fire, 0.5 * radius_m, 0.6, PLASMA_GREEN * 1.5);
            emitter.scatter(3, fire, 5.0 * radius_m);
        }
        ShotStyle::Antimatter => {
            emitter.fireball(radius_m).flare(Streak, 6.0 * radius_m, 0.4, Vec3::splat(2.0)).flare(
                Ring,
                4.0 * radius_m,
                0.6,
                Vec3::ONE,
            );
        }
        ShotStyle::Bubble => {
            emitter.flare(Implosion, 4.0 * radius_m, 0.4, VOID_VIOLET * 3.0);
        }
        ShotStyle::Missile | ShotStyle::Mine => {
            emitter.fireball(0.6 * radius_m);
        }
        ShotStyle::Flak => {
            emitter.scatter(1, ParticleBurst::new(Smoke, 0.5 * radius_m, 0.5, SOOT * 3.0), 4.0);
        }
        ShotStyle::Driver => {
            emitter.flare(Streak, 9.0, 0.2, Vec3::ONE * 1.5).scatter(2, sparks(0.08, 0.3), 80.0);
        }
        ShotStyle::Stasis => {
            let shards = ParticleBurst::new(Ember, 0.16, 0.9, SHIELD_BLUE * 4.0);
            emitter.flare(Implosion, 3.0, 0.25, Vec3::ONE).scatter(2, shards, 9.0);
        }
        ShotStyle::Plain => {
            emitter.flare(Ring, 1.6 * radius_m, 0.22, (FIRE_ORANGE + 0.2) * 0.7);
        }
        ShotStyle::Heavy | ShotStyle::Turret | ShotStyle::Lance | ShotStyle::Neutron => {}
    }
}
