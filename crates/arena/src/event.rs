//! The events of a tick, which drive effects, sound and the rules of the game.

use std::sync::Arc;

use glam::Vec2;
use hullsong_economy::Pixels;
use hullsong_pilot::{ShipId, Stage};
use hullsong_ship::{Design, Note, ShotStyle, Song, VeilKind};

use crate::{PerkTrigger, SongError};

/// The cause of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    /// A laser pulse.
    Beam,
    /// A cannon shell.
    Shell,
    /// A collision with another hull, or with the ground.
    Ram,
}

/// What took health from a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageCause {
    /// A shot from the gun on this part of the attacker. A shell of a released save has no part.
    Gun(Option<usize>),
    /// Anything that one of the attacker's drones did.
    Drone,
    /// A beam that the attacker's mirror threw back.
    Reflection,
    /// A collision.
    Ram,
    /// A part or a wreck that blew up.
    Explosion,
    /// Melting.
    Heat,
    /// The lightning, a shot or a blast of a perk.
    Perk,
}

/// How a ship came to die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeathCause {
    /// The ship that is paid for the kill.
    pub by: Option<ShipId>,
    /// Whether one of the killer's drones struck last.
    pub by_drone: bool,
    /// Whether the core was past its melting point.
    pub melted: bool,
}

/// Something that happened in a tick. Points and velocities are in the arena's frame.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Event {
    /// The cannon on `part` of `ship` fired from `at`.
    ShellFired { ship: ShipId, part: usize, at: Vec2, direction: Vec2, style: ShotStyle },
    /// The laser on `part` of `ship` sent a pulse from `at`, which ended after `length_m`.
    BeamFired {
        ship: ShipId,
        part: usize,
        at: Vec2,
        length_m: f32,
        last_resort: bool,
        style: ShotStyle,
    },
    /// `part` of `ship` was struck `at` a point that moves at `velocity`, along `direction`.
    Hit {
        ship: ShipId,
        part: usize,
        by: ShipId,
        weapon: Weapon,
        at: Vec2,
        velocity: Vec2,
        direction: Vec2,
    },
    /// The parts of `ship` lost this `amount` of health.
    Damaged { ship: ShipId, by: Option<ShipId>, cause: DamageCause, amount: f32 },
    /// A shield of `ship` stopped a shot `at` a point.
    Shielded { ship: ShipId, at: Vec2, velocity: Vec2 },
    /// A mirror threw a beam back `from` one point `to` another.
    Reflected { from: Vec2, to: Vec2 },
    /// A shell of this `style` burst `at` a point, with a blast this large.
    ShellBurst { at: Vec2, velocity: Vec2, radius_m: f32, style: ShotStyle },
    /// A point defence shot `from` one point at a shell `at` another.
    Intercepted { from: Vec2, at: Vec2 },
    /// A cloak or a phase switch of `ship` went up.
    VeilRaised { ship: ShipId, kind: VeilKind, at: Vec2 },
    /// The Fly `ship` began to charge its guns for a burst.
    ChargeBegan { ship: ShipId, at: Vec2 },
    /// The Warden `ship` went on to this `stage`.
    WardenStageBegan { ship: ShipId, stage: Stage, at: Vec2 },
    /// A `ship` played a `note`.
    NotePlayed { ship: ShipId, note: Note, at: Vec2 },
    /// The notes of `ship` did not make a song.
    SongFailed { ship: ShipId, error: SongError },
    /// The notes of `ship` made a `song`, whose ring spreads from `at`.
    SongSung { ship: ShipId, song: Song, at: Vec2 },
    /// The ring of a `song` reached `ship`, and its effect began.
    SongApplied { ship: ShipId, song: Song },
    /// A perk of `ship` acted on this `trigger`.
    PerkActed { ship: ShipId, trigger: PerkTrigger, at: Vec2 },
    /// A perk's lightning went `from` a point `to` a `part` of `ship`.
    Arced { from: Vec2, to: Vec2, ship: ShipId, part: usize },
    /// A perk sent a wave of heat or of force this far from `at`.
    PerkWave { at: Vec2, radius_m: f32, is_hot: bool },
    /// A lost `part` of `ship` grew again.
    PartRegrown { ship: ShipId, part: usize },
    /// A tank, a magazine, a core or a burning wreck blew up.
    Exploded { at: Vec2, velocity: Vec2, radius_m: f32 },
    /// A part of `ship`, which was built to `design`, was destroyed.
    PartDestroyed { ship: ShipId, design: Arc<Design>, at: Vec2, velocity: Vec2 },
    /// A decoupler of `ship` let go.
    Decoupled { ship: ShipId, at: Vec2, velocity: Vec2 },
    /// A `piece` lost its connection to `ship`.
    BrokeOff { ship: ShipId, piece: ShipId, at: Vec2 },
    /// The core of `ship`, which was `radius_m` large, died.
    Killed {
        ship: ShipId,
        design: Arc<Design>,
        at: Vec2,
        velocity: Vec2,
        radius_m: f32,
        cause: DeathCause,
    },
    /// The reward for a kill set out from `at` toward the ship that earned it.
    BountySent { to: ShipId, pixels: Pixels, at: Vec2 },
    /// The reward for a kill reached the ship that earned it.
    BountyPaid { to: ShipId, pixels: Pixels },
}
