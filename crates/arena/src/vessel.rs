//! A ship, or a piece of one, in the arena.

use glam::Vec2;
use hullsong_pilot::{Motion, Pilot, ShipId, Team};
use hullsong_ship::{Controls, How, Ship, TICK_S, Veiling, What};
use serde::{Deserialize, Serialize};

use crate::Voice;

/// A ship about to enter an arena, or one that has left.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arrival {
    /// What reports call it.
    pub name: String,
    /// The ship.
    pub ship: Ship,
    /// Its side.
    pub team: Team,
    /// Who flies it.
    pub pilot: Pilot,
    /// Where it appears.
    pub motion: Motion,
    /// Shots neither hurt nor push it, and nothing else hurts it.
    pub invulnerable: bool,
    /// Its stores never run out.
    pub unlimited: bool,
    /// If it arrives at rest it stays there, as a hulk does, whatever hits it.
    pub moored: bool,
    /// What it can sing, and last sang.
    pub voice: Voice,
}

impl Arrival {
    /// An ordinary ship.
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

/// One rigid body.
#[derive(Clone, Debug)]
pub struct Vessel {
    pub(crate) ship: Ship,
    pub(crate) status: Status,
}

/// All of a vessel but its ship.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Status {
    pub(crate) id: ShipId,
    pub(crate) team: Team,
    pub(crate) pilot: Pilot,
    pub(crate) controls: Controls,
    /// The truth; rapier is told before each step and asked after it.
    pub(crate) motion: Motion,
    pub(crate) invulnerable: bool,
    pub(crate) unlimited: bool,
    /// It stays where it is, whatever hits it.
    pub(crate) moored: bool,
    /// Goes up whenever its shape changes or it is put somewhere else, so that rapier is told.
    pub(crate) revision: u32,
    /// The last ship of another team to hurt it, which is paid if it dies.
    pub(crate) attacker: Option<Culprit>,
    /// For a drone and its wreckage, the ship that it came from, which answers for what it does.
    pub(crate) mother: Option<ShipId>,
    /// Set for wreckage: how long until it has crumbled away.
    pub(crate) crumbles_in_ticks: Option<u32>,
    /// How much longer the wreck of a kill goes on bursting.
    pub(crate) burning_ticks: u32,
    pub(crate) voice: Voice,
    /// The globe that it rests on, and how much longer it counts as doing so.
    pub(crate) ground: Option<(usize, u32)>,
}

/// Who answers for some harm.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Culprit {
    pub(crate) ship: ShipId,
    /// A drone of that ship did it.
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
            ground: None,
            voice: Voice::default(),
        }
    }
}

impl Vessel {
    /// Its id.
    pub fn id(&self) -> ShipId {
        self.status.id
    }

    /// Its side, or that of the ship it broke off from.
    pub fn team(&self) -> Team {
        self.status.team
    }

    /// Its parts and stores.
    pub fn ship(&self) -> &Ship {
        &self.ship
    }

    /// Where it is and how it moves.
    pub fn motion(&self) -> &Motion {
        &self.status.motion
    }

    /// Who flies it.
    pub fn pilot(&self) -> &Pilot {
        &self.status.pilot
    }

    /// What its pilot did in the last tick.
    pub fn controls(&self) -> &Controls {
        &self.status.controls
    }

    /// For wreckage, the seconds until it has crumbled away; for a ship or a drone, nothing.
    pub fn crumbles_in_s(&self) -> Option<f32> {
        self.status.crumbles_in_ticks.map(|ticks| ticks as f32 * TICK_S)
    }

    /// Whether it stays where it is, whatever hits it.
    pub fn is_moored(&self) -> bool {
        self.status.moored
    }

    /// Whether it has a core.
    pub fn is_ship(&self) -> bool {
        self.ship.layout().core().is_some()
    }

    /// Whether it has a core that a pilot can command.
    pub fn is_fighter(&self) -> bool {
        self.ship.layout().is_piloted()
    }

    /// Whether its machines run: it is a fighter or a drone.
    pub fn is_running(&self) -> bool {
        self.is_fighter() || self.ship.is_drone()
    }

    /// The ship that answers for what it does: a drone's mother, or else itself.
    pub fn master(&self) -> ShipId {
        self.status.mother.unwrap_or(self.status.id)
    }

    pub(crate) fn culprit(&self) -> Culprit {
        Culprit { ship: self.master(), by_drone: self.ship.is_drone() }
    }

    /// The last ship of another team to hurt it.
    pub fn attacker(&self) -> Option<ShipId> {
        self.status.attacker.map(|it| it.ship)
    }

    /// Its singing.
    pub fn voice(&self) -> &Voice {
        &self.status.voice
    }

    /// Whether it is running, or is a wreck that a song has woken.
    pub(crate) fn is_working(&self) -> bool {
        let is_woken = || {
            [What::Weapons, What::Engines].into_iter().any(|it| self.ship.is_under(it, How::Surge))
        };
        self.is_running() || (!self.is_ship() && is_woken())
    }

    /// Whether `other` has no cloak up that hides it from this one. A player ship is `ps` long.
    pub fn sees(&self, other: &Self, ps: f32) -> bool {
        !other.ship.is_veiled(Veiling::Cloak)
            || other.team() == self.team()
            || other.motion().position.distance(self.motion().position) <= self.ship.radar_ps() * ps
    }

    /// Whether harm passes it by.
    pub(crate) fn is_proof(&self) -> bool {
        self.status.invulnerable || self.ship.is_veiled(Veiling::Phase)
    }

    /// Where a point of the ship's frame is in the arena.
    pub fn to_arena(&self, point: Vec2) -> Vec2 {
        self.motion().position + self.motion().to_arena(point - self.ship.mass().centre)
    }

    /// Where a point of the arena is in the ship's frame.
    pub(crate) fn to_ship(&self, point: Vec2) -> Vec2 {
        self.motion().to_body(point - self.motion().position) + self.ship.mass().centre
    }

    /// Keeps the old parts where they were, now that the centre of mass has moved `from` a point.
    pub(crate) fn note_growth(&mut self, from: Vec2) {
        self.status.motion.position += self.motion().to_arena(self.ship.mass().centre - from);
        self.status.revision += 1;
    }

    /// Applies an `impulse` in newton seconds `at` a point.
    pub(crate) fn push(&mut self, impulse: Vec2, at: Vec2) {
        let (mass, motion) = (self.ship.mass(), &mut self.status.motion);
        if !self.status.moored {
            motion.velocity += impulse / mass.kg;
            motion.spin += (at - motion.position).perp_dot(impulse) / mass.inertia_kg_m2;
        }
    }
}
