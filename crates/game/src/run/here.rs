//! The system that the player is in. All of it hangs in a satellite tree, and the ships that are
//! near the player are lent to the arena.

use std::collections::BTreeMap;

use glam::Vec2;
use hullsong_arena::Ending;
use hullsong_content::Content;
use hullsong_galaxy::{Bridge, BridgeKind, Galaxy, Square};
use hullsong_orbit::{SatelliteId, Tree};
use hullsong_pilot::{Pilot, ShipId, Team};
use hullsong_ship::ShipRecord;
use serde::{Deserialize, Serialize};

use super::{Turn, cruise::Cruise, roster::Resident, travel::Opening};
use crate::Sky;

/// What a ship is to the run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Tag {
    Resident(Resident),
    Station,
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
    Ship(Box<Dormant>),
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
    /// An enemy has been alerted.
    pub(super) was_seen: bool,
}

impl Here {
    /// A system with no ships in it yet. [`Sky::new`] tells what `turn` and `tick` are.
    pub(super) fn new(
        galaxy: &Galaxy,
        at: Square,
        turn: impl Fn(Vec2) -> Vec2,
        tick: u64,
        content: &Content,
    ) -> Self {
        let (sky, tree) = Sky::new(galaxy, at, turn, tick, content);
        Self {
            at,
            name: galaxy.name(at),
            tier: galaxy.tier(at),
            bridges: galaxy.bridges(at),
            ticks: 0,
            tree,
            sky,
            cruise: Cruise::default(),
            present: BTreeMap::new(),
            opening: None,
            has_docked: false,
            was_seen: false,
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
            Some(Tag::Station) => self.run.memory().shop = None,
            Some(Tag::Resident(resident)) => {
                self.run.memory().residents.retain(|it| it.mark != resident.mark);
                self.run.record.note_kill(resident);
                self.mourn_if_a_warden(resident);
                self.judge_a_kill(resident, ending);
                self.study_if_cleared(resident);
            }
            None => {}
        }
    }
}
