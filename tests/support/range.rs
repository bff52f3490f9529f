//! A firing range: small ships built round one part, with no pilot but the test.

use std::sync::Arc;

use glam::Vec2;
use hullsong_arena::{Arena, Arrival, Environment, Event, Vessel};
use hullsong_economy::Resource;
use hullsong_pilot::{Aim, Helm, Motion, Movement, Pilot, ShipId, Team};
use hullsong_ship::{Layout, Ship, ticks};

use super::{content, drawn, layout_of};

/// The range's player ship, in metres.
const RANGE_PS: f32 = 10.0;

/// A ship with one of everything that it needs, and a part of this `kind` on its nose.
pub(crate) fn rig(kind: &str) -> Arc<Layout> {
    layout_of(&drawn(&["  *  ", " vhv ", ">BhM<", ">FCh<", " ^A^ "]).replace('*', kind))
}

/// Its core is at the back, behind five ranks of armour.
pub(crate) fn wall() -> Arc<Layout> {
    layout_of(&drawn(&[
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
    ship.layout().parts().iter().position(|it| it.prototype().kind == kind).expect("it has one")
}

/// Hands that hold both triggers or neither, and push this way with no assist.
pub(crate) fn hands(fire: bool, movement: Vec2) -> Helm {
    let mut helm = Helm::default();
    (helm.triggers, helm.movement, helm.aim, helm.flight_assist) =
        ([fire; 2], Movement::Ship(movement), Aim::Point(Vec2::Y * 500.0), false);
    helm
}

/// The health that a ship has lost.
pub(crate) fn harm(arena: &Arena, id: ShipId) -> f32 {
    let Some(ship) = arena.vessel(id).map(Vessel::ship) else { return f32::INFINITY };
    let parts = ship.layout().parts().iter().enumerate();
    parts.map(|(index, it)| (1.0 - ship.condition(index)) * it.prototype().health).sum()
}

pub(crate) struct Range {
    pub(crate) arena: Arena,
    pub(crate) around: Environment,
    pub(crate) events: Vec<Event>,
}

impl Range {
    pub(crate) fn new() -> Self {
        Self {
            arena: Arena::new(content().rules(), RANGE_PS, 1),
            around: Environment::default(),
            events: Vec::new(),
        }
    }

    /// At rest and nose up.
    pub(crate) fn add(&mut self, layout: Arc<Layout>, team: i32, at: [f32; 2]) -> ShipId {
        self.add_with(layout, team, at, |_| {})
    }

    pub(crate) fn add_with(
        &mut self,
        layout: Arc<Layout>,
        team: i32,
        at: [f32; 2],
        adjust: impl FnOnce(&mut Arrival),
    ) -> ShipId {
        let mut arrival = Arrival::new(
            "ship",
            Ship::new(layout),
            Team(team),
            Pilot::default(),
            Motion::at_rest(at.into(), 0.0),
        );
        adjust(&mut arrival);
        self.arena.enter(arrival)
    }

    /// A moored rig of team 0 that holds its triggers.
    pub(crate) fn add_gunner(&mut self, kind: &str, at: [f32; 2]) -> ShipId {
        self.add_with(rig(kind), 0, at, |it| {
            (it.moored, it.pilot) = (true, Pilot::player(hands(true, Vec2::ZERO)))
        })
    }

    pub(crate) fn run(&mut self, seconds: f32) -> &mut Self {
        (0..ticks(seconds)).for_each(|_| self.events.extend(self.arena.step(&self.around)));
        self
    }

    #[track_caller]
    pub(crate) fn vessel(&self, id: ShipId) -> &Vessel {
        self.arena.vessel(id).expect("it lives")
    }

    #[track_caller]
    pub(crate) fn ship(&self, id: ShipId) -> &Ship {
        self.vessel(id).ship()
    }

    pub(crate) fn held(&self, id: ShipId, resource: Resource) -> f32 {
        self.ship(id).stores().held()[resource].units()
    }

    pub(crate) fn harm(&self, id: ShipId) -> f32 {
        harm(&self.arena, id)
    }

    pub(crate) fn count(&self, is_meant: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|it| is_meant(it)).count()
    }

    pub(crate) fn shots(&self, id: ShipId) -> u64 {
        self.arena.tally(id).expect("it entered").shots()
    }
}
