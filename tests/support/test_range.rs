//! A firing range: small ships built round one part, with no pilot but the test.

use std::sync::Arc;

use glam::Vec2;
use hullsong_arena::{Arena, Environment, Event, ShipSpawn, Vessel};
use hullsong_economy::Resource;
use hullsong_pilot::{Aim, Helm, Motion, Movement, Pilot, ShipId, Team};
use hullsong_ship::{Layout, Ship, ticks};

use super::{ascii_ship, content, layout_of};

/// The length of a PS on the range, in metres.
const RANGE_PS: f32 = 10.0;

/// A ship with one of everything that it needs, and a part of this `kind` on its nose.
pub(crate) fn test_ship(kind: &str) -> Arc<Layout> {
    layout_of(&ascii_ship(&["  *  ", " vhv ", ">BhM<", ">FCh<", " ^A^ "]).replace('*', kind))
}

/// A target whose core is behind five ranks of armour.
pub(crate) fn armoured_target() -> Arc<Layout> {
    layout_of(&ascii_ship(&[
        "    C    ",
        "AAAAAAAAA",
        "AAAAAAAAA",
        "AAAAAAAAA",
        "AAAAAAAAA",
        "AAAAAAAAA",
    ]))
}

/// The index of the first part of this `kind`.
pub(crate) fn part_of(ship: &Ship, kind: &str) -> usize {
    ship.layout()
        .parts()
        .iter()
        .position(|part| part.prototype().kind == kind)
        .expect("the ship has such a part")
}

/// Input that holds both triggers or neither, and thrusts along `movement` with no flight assist.
pub(crate) fn manual_helm(fire: bool, movement: Vec2) -> Helm {
    Helm {
        triggers: [fire; 2],
        movement: Movement::Ship(movement),
        aim: Aim::Point(Vec2::Y * 500.0),
        flight_assist: false,
        ..Helm::default()
    }
}

/// The health that a ship has lost, which is infinite once it is destroyed.
fn health_lost(arena: &Arena, id: ShipId) -> f32 {
    let Some(ship) = arena.vessel(id).map(Vessel::ship) else { return f32::INFINITY };
    let parts = ship.layout().parts().iter().enumerate();
    parts.map(|(index, part)| (1.0 - ship.health_fraction(index)) * part.prototype().health).sum()
}

/// An arena that the test steps itself, with every event so far.
pub(crate) struct TestRange {
    pub(crate) arena: Arena,
    pub(crate) environment: Environment,
    pub(crate) events: Vec<Event>,
}

impl TestRange {
    pub(crate) fn new() -> Self {
        Self {
            arena: Arena::new(content().rules(), RANGE_PS, 1),
            environment: Environment::default(),
            events: Vec::new(),
        }
    }

    /// Adds a ship at rest, with its nose along +y.
    pub(crate) fn add(&mut self, layout: Arc<Layout>, team: i32, at: [f32; 2]) -> ShipId {
        self.add_with(layout, team, at, |_| {})
    }

    /// Like [`Self::add`], but lets `adjust` change the ship before it is spawned.
    pub(crate) fn add_with(
        &mut self,
        layout: Arc<Layout>,
        team: i32,
        at: [f32; 2],
        adjust: impl FnOnce(&mut ShipSpawn),
    ) -> ShipId {
        let mut spawn = ShipSpawn::new(
            "ship",
            Ship::new(layout),
            Team(team),
            Pilot::default(),
            Motion::at_rest(at.into(), 0.0),
        );
        adjust(&mut spawn);
        self.arena.spawn(spawn)
    }

    /// Adds a moored [`test_ship`] of team 0 that holds its triggers.
    pub(crate) fn add_gunner(&mut self, kind: &str, at: [f32; 2]) -> ShipId {
        self.add_with(test_ship(kind), 0, at, |spawn| {
            spawn.moored = true;
            spawn.pilot = Pilot::player(manual_helm(true, Vec2::ZERO));
        })
    }

    pub(crate) fn run(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..ticks(seconds) {
            self.events.extend(self.arena.step(&self.environment));
        }
        self
    }

    #[track_caller]
    pub(crate) fn vessel(&self, id: ShipId) -> &Vessel {
        self.arena.vessel(id).expect("the ship is alive")
    }

    #[track_caller]
    pub(crate) fn ship(&self, id: ShipId) -> &Ship {
        self.vessel(id).ship()
    }

    pub(crate) fn held(&self, id: ShipId, resource: Resource) -> f32 {
        self.ship(id).stores().held()[resource].units()
    }

    pub(crate) fn health_lost(&self, id: ShipId) -> f32 {
        health_lost(&self.arena, id)
    }

    pub(crate) fn count_events(&self, predicate: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| predicate(event)).count()
    }

    pub(crate) fn shots(&self, id: ShipId) -> u64 {
        self.arena.stats(id).expect("the ship was spawned").shots()
    }
}
