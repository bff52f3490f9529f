//! The system that the player is in. All of it hangs in a satellite tree, and the ships that are
//! near the player are lent to the arena.

use std::collections::BTreeMap;

use glam::Vec2;
use hullsong_arena::Ending;
use hullsong_content::Content;
use hullsong_galaxy::{Bridge, BridgeKind, Galaxy, Square, StarSystem};
use hullsong_orbit::{SatelliteId, Tree};
use hullsong_pilot::{Pilot, ShipId, Team};
use hullsong_ship::{Ship, ShipRecord};
use serde::{Deserialize, Serialize};

use super::{
    Dialling, Site, Turn, chart::Memory, cruise::Cruise, roster::Resident, travel::Opening,
};
use crate::Sky;

/// What a ship is to the run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Tag {
    Resident(Resident),
    Station,
    /// An encounter's, with its number.
    Cast(u32),
}

/// A ship outside the active areas.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Dormant {
    pub(super) tag: Tag,
    pub(super) ship: ShipRecord,
    pub(super) team: Team,
    pub(super) pilot: Pilot,
    pub(super) angle: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Body {
    Portal(BridgeKind),
    Site(Site),
    Ship(Box<Dormant>),
}

impl Body {
    pub(super) fn dormant(tag: Tag, ship: &Ship, team: Team, pilot: Pilot, angle: f32) -> Self {
        Self::Ship(Box::new(Dormant { tag, ship: ship.record(), team, pilot, angle }))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Here {
    pub(super) at: Square,
    pub(super) name: String,
    pub(super) tier: u32,
    pub(super) bridges: Vec<Bridge>,
    /// Since the ship arrived.
    pub(super) ticks: u32,
    pub(super) tree: Tree<Body>,
    pub(super) sky: Sky,
    pub(super) cruise: Cruise,
    /// The ships that are in the arena.
    pub(super) present: BTreeMap<ShipId, Tag>,
    pub(super) opening: Option<Opening>,
    pub(super) has_docked: bool,
    /// The player has touched the stick.
    pub(super) has_moved: bool,
    /// An enemy has been alerted.
    pub(super) was_seen: bool,
    /// The stars that its wormholes lead to, found or not.
    pub(super) wormholes: Vec<Square>,
    pub(super) dialling: Option<Dialling>,
    /// Those who are about to come through its gate.
    pub(super) pursuers: Vec<Resident>,
    /// How far the ship has come round its black hole in a close pass.
    pub(super) swept_rad: f32,
    /// Between the stars, who is here. A system's own are in the chart.
    pub(super) strays: Option<Memory>,
}

impl Here {
    /// A system with no ships in it yet. [`Sky::new`] tells what `turn` and `tick` are.
    pub(super) fn new(
        galaxy: &Galaxy,
        (at, system): (Square, StarSystem),
        turn: impl Fn(Vec2) -> Vec2,
        tick: u64,
        content: &Content,
    ) -> Self {
        let here = Self::under(galaxy, Sky::new(galaxy, (at, system), turn, tick, content));
        Self { name: galaxy.name(at), bridges: galaxy.bridges(at), ..here }
    }

    /// Empty space, for a player ship of this length.
    pub(super) fn void(
        galaxy: &Galaxy,
        at: Square,
        name: &str,
        ps: f32,
        content: &Content,
    ) -> Self {
        let here = Self::under(
            galaxy,
            Sky::new(galaxy, (at, StarSystem::default()), |it| it * ps, 0, content),
        );
        Self { name: name.into(), strays: Some(Memory::default()), ..here }
    }

    fn under(galaxy: &Galaxy, (sky, tree): (Sky, Tree<Body>)) -> Self {
        let (name, bridges, ticks, cruise, present, opening, has_docked, was_seen) =
            Default::default();
        let (has_moved, wormholes, dialling, pursuers, swept_rad, strays) = Default::default();
        let (at, tier) = (sky.at(), galaxy.tier(sky.at()));
        Self {
            at,
            name,
            tier,
            bridges,
            ticks,
            tree,
            sky,
            cruise,
            present,
            opening,
            has_docked,
            was_seen,
            has_moved,
            wormholes,
            dialling,
            pursuers,
            swept_rad,
            strays,
        }
    }

    /// Puts a body at a point of the arena.
    pub(super) fn put(&mut self, at: Vec2, body: Body) -> Option<SatelliteId> {
        self.sky.area.hand_over(&mut self.tree, at, body)
    }

    /// Where those bodies that `pick` takes are, in the arena's metres.
    pub(super) fn find<T>(
        &self,
        pick: impl Fn(&Body) -> Option<T>,
    ) -> impl Iterator<Item = (T, Vec2)> {
        self.tree.bodies().filter_map(move |(id, body)| {
            Some((pick(body)?, self.sky.area.locate(&self.tree, id)?))
        })
    }
}

impl Turn<'_> {
    /// What is destroyed stays destroyed.
    pub(super) fn strike_off(&mut self, ship: ShipId, ending: Ending) {
        self.arena.shut_down_drones_of(ship);
        match self.run.here.present.remove(&ship) {
            Some(Tag::Cast(number)) => self.bury(number),
            Some(Tag::Station) => self.run.memory().shop = None,
            Some(Tag::Resident(resident)) => {
                self.run.memory().residents.retain(|it| it.mark != resident.mark);
                self.run.record.note_kill(resident);
                self.mourn_if_a_warden(resident);
                self.judge_a_kill(resident, ending);
                self.study_if_cleared(resident);
                self.search_the_hulk(resident);
            }
            None => {}
        }
    }
}
