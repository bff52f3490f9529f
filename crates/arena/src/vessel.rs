//! A ship, or a piece of one, in the arena.

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_pilot::{IndexedPoint, Motion, Pilot, ShipId, Team};
use hullsong_ship::{Assist, Controls, How, Ship, TICK_S, VeilKind, What};
use serde::{Deserialize, Serialize};

use crate::Voice;

/// A ship outside any arena, with all that is needed to spawn it in one.
#[derive(Clone, Debug)]
pub struct ShipSpawn {
    /// The ship's name in reports.
    pub name: String,
    /// The ship's parts and stores.
    pub ship: Ship,
    /// The ship's team.
    pub team: Team,
    /// The ship's pilot.
    pub pilot: Pilot,
    /// Where the ship appears, and how it moves.
    pub motion: Motion,
    /// Whether the ship takes no damage, and is not pushed by shots.
    pub invulnerable: bool,
    /// Whether the ship's stores never run out.
    pub unlimited: bool,
    /// Whether the ship, if it spawns at rest, stays there whatever hits it, as a hulk does.
    pub moored: bool,
    /// What the ship can sing, and what it last sang.
    pub voice: Voice,
}

impl ShipSpawn {
    /// A spawn of an ordinary ship: vulnerable, free to move, and with limited stores.
    pub fn new(
        name: impl Into<String>,
        ship: Ship,
        team: Team,
        pilot: Pilot,
        motion: Motion,
    ) -> Self {
        Self {
            name: name.into(),
            ship,
            team,
            pilot,
            motion,
            invulnerable: false,
            unlimited: false,
            moored: false,
            voice: Voice::default(),
        }
    }
}

/// One rigid body in the arena: a ship, a hulk, a drone or a piece of wreckage.
#[derive(Clone, Debug)]
pub struct Vessel {
    pub(crate) ship: Ship,
    pub(crate) status: Status,
}

/// The state of a vessel apart from its [`Ship`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Status {
    pub(crate) id: ShipId,
    pub(crate) team: Team,
    pub(crate) pilot: Pilot,
    pub(crate) controls: Controls,
    /// The authoritative motion. It is copied to rapier before each step, and back after it.
    pub(crate) motion: Motion,
    pub(crate) invulnerable: bool,
    pub(crate) unlimited: bool,
    /// Whether the vessel stays where it is, whatever hits it.
    pub(crate) moored: bool,
    /// Goes up whenever the vessel changes shape or is teleported, so that its collider is rebuilt.
    #[serde(deserialize_with = "checked::counter")]
    pub(crate) revision: u32,
    /// The last ship of another team to damage the vessel, which is paid if it dies.
    pub(crate) attacker: Option<DamageSource>,
    /// For a drone or its wreckage, the ship that launched it, which is credited with what it does.
    pub(crate) mother: Option<ShipId>,
    /// Set for wreckage: how long until it has crumbled away.
    pub(crate) crumbles_in_ticks: Option<u32>,
    /// How much longer the wreck of a kill goes on exploding.
    pub(crate) burning_ticks: u32,
    pub(crate) voice: Voice,
    pub(crate) landing: Option<Landing>,
}

/// A vessel's contact with the ground.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Landing {
    /// The id of the planet or moon.
    pub(crate) body: usize,
    /// How much longer the vessel counts as landed without touching again.
    pub(crate) ticks_left: u32,
}

/// The ship that is credited with some damage.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct DamageSource {
    pub(crate) ship: ShipId,
    /// Whether one of the ship's drones did the damage.
    pub(crate) by_drone: bool,
}

impl Status {
    pub(crate) fn new(id: ShipId, team: Team, motion: Motion) -> Self {
        Self {
            id,
            team,
            pilot: Pilot::default(),
            controls: Controls::default(),
            motion,
            invulnerable: false,
            unlimited: false,
            moored: false,
            revision: 0,
            attacker: None,
            mother: None,
            crumbles_in_ticks: None,
            burning_ticks: 0,
            landing: None,
            voice: Voice::default(),
        }
    }
}

impl Vessel {
    /// The vessel's id.
    pub fn id(&self) -> ShipId {
        self.status.id
    }

    /// The vessel's team, which for a piece is that of the ship it broke off from.
    pub fn team(&self) -> Team {
        self.status.team
    }

    /// The vessel's parts and stores.
    pub fn ship(&self) -> &Ship {
        &self.ship
    }

    /// Where the vessel is and how it moves.
    pub fn motion(&self) -> &Motion {
        &self.status.motion
    }

    /// The vessel's pilot.
    pub fn pilot(&self) -> &Pilot {
        &self.status.pilot
    }

    /// The controls that the vessel's pilot gave in the last tick.
    pub fn controls(&self) -> &Controls {
        &self.status.controls
    }

    /// For wreckage, the seconds until it has crumbled away. A ship or a drone gives `None`.
    pub fn crumbles_in_s(&self) -> Option<f32> {
        self.status.crumbles_in_ticks.map(|ticks| ticks as f32 * TICK_S)
    }

    /// Whether the vessel stays where it is, whatever hits it.
    pub fn is_moored(&self) -> bool {
        self.status.moored
    }

    /// Whether the vessel has a core, and so is a ship or a hulk.
    pub fn has_core(&self) -> bool {
        self.ship.layout().core().is_some()
    }

    /// Whether the vessel has a core that a pilot can command.
    pub fn is_piloted(&self) -> bool {
        self.ship.layout().is_piloted()
    }

    /// Whether the vessel is a piloted ship or a drone, and so not a hulk or wreckage.
    pub fn is_active(&self) -> bool {
        self.is_piloted() || self.ship.is_drone()
    }

    /// The ship that is credited with what this vessel does: a drone's mother, or else itself.
    pub fn owner(&self) -> ShipId {
        self.status.mother.unwrap_or(self.status.id)
    }

    pub(crate) fn damage_source(&self) -> DamageSource {
        DamageSource { ship: self.owner(), by_drone: self.ship.is_drone() }
    }

    /// The last ship of another team to damage the vessel.
    pub fn attacker(&self) -> Option<ShipId> {
        self.status.attacker.map(|source| source.ship)
    }

    /// The id of the planet or moon that the vessel rests on.
    pub fn landed_on(&self) -> Option<usize> {
        self.status.landing.map(|landing| landing.body)
    }

    /// Turns flight assist off while the vessel is on the ground and its pilot asks for no
    /// movement, so that the engines rest.
    pub(crate) fn rest_engines_if_landed(&mut self) {
        let controls = &mut self.status.controls;
        if self.status.landing.is_some() && controls.movement == Vec2::ZERO {
            controls.assist = Assist::Off;
            controls.turn = 0.0;
        }
    }

    /// The vessel as a point of a k-d tree, with its `index` among the arena's vessels.
    pub(crate) fn point(&self, index: usize) -> IndexedPoint {
        IndexedPoint { index, position: self.motion().position, team: self.team() }
    }

    /// The state of the vessel's singing.
    pub fn voice(&self) -> &Voice {
        &self.status.voice
    }

    /// Whether the vessel's machines run: it is active, or is a wreck whose weapons or engines
    /// surge.
    pub(crate) fn runs_machines(&self) -> bool {
        let is_surging = || {
            [What::Weapons, What::Engines]
                .into_iter()
                .any(|what| self.ship.has_song_effect(what, How::Surge))
        };
        self.is_active() || (!self.has_core() && is_surging())
    }

    /// Whether `other` has no cloak up that hides it from this vessel. The player's ship is `ps`
    /// long.
    pub fn sees(&self, other: &Self, ps: f32) -> bool {
        !other.ship.is_veiled(VeilKind::Cloak)
            || other.team() == self.team()
            || other.motion().position.distance(self.motion().position) <= self.ship.radar_ps() * ps
    }

    /// Whether the vessel takes no damage now, because it is invulnerable or out of phase.
    pub(crate) fn is_immune(&self) -> bool {
        self.status.invulnerable || self.ship.is_veiled(VeilKind::Phase)
    }

    /// Where a point of the ship's frame is in the arena.
    pub fn to_arena(&self, point: Vec2) -> Vec2 {
        self.motion().position + self.motion().to_arena(point - self.ship.mass().centre)
    }

    /// Where a point of the arena is in the ship's frame.
    pub fn to_ship(&self, point: Vec2) -> Vec2 {
        self.motion().to_body(point - self.motion().position) + self.ship.mass().centre
    }

    /// Moves the vessel so that its parts stay where they were, after its centre of mass has moved
    /// `from` a point of the ship's frame.
    pub(crate) fn keep_parts_in_place(&mut self, from: Vec2) {
        self.status.motion.position += self.motion().to_arena(self.ship.mass().centre - from);
        self.status.revision += 1;
    }

    /// Applies an `impulse` in newton seconds `at` a point.
    pub(crate) fn push(&mut self, impulse: Vec2, at: Vec2) {
        let mass = self.ship.mass();
        let motion = &mut self.status.motion;
        if !self.status.moored {
            motion.velocity += impulse / mass.kg;
            motion.spin += (at - motion.position).perp_dot(impulse) / mass.inertia_kg_m2;
        }
    }
}
