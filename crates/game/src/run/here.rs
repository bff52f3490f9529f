//! The system that the player is in. All of it hangs in a satellite tree, and the ships that are
//! near the player are lent to the arena.

use std::collections::BTreeMap;

use glam::{I64Vec2, Vec2};
use hullsong_arena::{Arrival, Ending};
use hullsong_galaxy::{Bridge, BridgeKind, CENTRE, Galaxy, Square};
use hullsong_orbit::{ActiveArea, Precision, Tree};
use hullsong_pilot::{Motion, Pilot, ShipId, Team};
use hullsong_ship::{Ship, ShipRecord};
use serde::{Deserialize, Serialize};

use super::{News, Turn, roster::Resident, travel::Opening};

/// A light-year in the galaxy's units of 256 m.
const LIGHT_YEAR: i64 = 36_955_978_408_519;
/// A ship joins the arena within the first of these, and leaves it beyond the second.
const AREA_PS: [f32; 2] = [60.0, 70.0];
const TENDED_EVERY_TICKS: u32 = 30;

/// What a ship is to the run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Tag {
    Resident(Resident),
    Station,
}

/// A ship outside the active area, where it waits at rest.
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
    Star,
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
    area: ActiveArea,
    /// The ships that are in the arena.
    pub(super) present: BTreeMap<ShipId, Tag>,
    pub(super) opening: Option<Opening>,
    pub(super) has_docked: bool,
    /// An enemy has been alerted.
    pub(super) was_seen: bool,
}

impl Here {
    /// A system with nothing in it yet.
    pub(super) fn new(galaxy: &Galaxy, at: Square) -> Self {
        let mut tree = Tree::new(Precision::GALAXY);
        let position = (at.at().as_i64vec2() - CENTRE.at().as_i64vec2()) * LIGHT_YEAR;
        let barycentre = tree.add(Tree::<Body>::ROOT, position, Precision::SYSTEM, None);
        let origin = barycentre.and_then(|it| tree.add(it, I64Vec2::ZERO, Precision::SYSTEM, None));
        Self {
            at,
            name: galaxy.name(at),
            tier: galaxy.tier(at),
            bridges: galaxy.bridges(at),
            ticks: 0,
            tree,
            area: ActiveArea::new(origin.expect("a new tree has room")),
            present: BTreeMap::new(),
            opening: None,
            has_docked: false,
            was_seen: false,
        }
    }

    /// Puts a body at a point of the arena.
    pub(super) fn put(&mut self, at: Vec2, body: Body) {
        self.area.hand_over(&mut self.tree, at, body);
    }

    /// Everything that is not in the arena, and where it is in the arena's metres.
    pub(super) fn bodies(&self) -> impl Iterator<Item = (&Body, Vec2)> {
        self.tree.bodies().filter_map(|(id, body)| Some((body, self.area.locate(&self.tree, id)?)))
    }
}

impl Turn<'_> {
    /// Keeps the active area round the player.
    pub(super) fn tend_the_area(&mut self) {
        let player = self.arena.vessel(self.run.player).map(|it| it.motion().position);
        let Some(player) =
            player.filter(|_| self.run.here.ticks.is_multiple_of(TENDED_EVERY_TICKS))
        else {
            return;
        };
        self.wake_ships_near(player);
        self.rest_ships_far_from(player);
        let Here { tree, area, .. } = &mut self.run.here;
        if let Some(shift) = area.follow(tree, player) {
            self.arena.move_origin(shift);
            self.tell(News::OriginMoved(shift));
        }
    }

    fn wake_ships_near(&mut self, player: Vec2) {
        let (here, reach_m) = (&mut self.run.here, AREA_PS[0] * self.arena.ps());
        let ships = here.tree.bodies().filter(|(_, body)| matches!(body, Body::Ship(_)));
        let placed = ships.filter_map(|(id, _)| Some((id, here.area.locate(&here.tree, id)?)));
        for (id, at) in placed.filter(|(_, at)| at.distance(player) < reach_m).collect::<Vec<_>>() {
            let Some(Body::Ship(dormant)) = here.tree.remove(id) else { continue };
            let Dormant { tag, ship, team, pilot, angle } = *dormant;
            let Ok(ship) = Ship::restore(ship, self.content.catalogue()) else { continue };
            let name = ship.layout().design().name().to_owned();
            let mut arrival = Arrival::new(name, ship, team, pilot, Motion::at_rest(at, angle));
            // An open shop shrugs off stray fire.
            (arrival.moored, arrival.invulnerable) = (tag == Tag::Station, team == Team::NEUTRAL);
            here.present.insert(self.arena.enter(arrival), tag);
        }
    }

    fn rest_ships_far_from(&mut self, player: Vec2) {
        let (here, reach_m) = (&mut self.run.here, AREA_PS[1] * self.arena.ps());
        let is_far = |id: &ShipId, _: &mut Tag| {
            self.arena.vessel(*id).is_some_and(|it| it.motion().position.distance(player) > reach_m)
        };
        for (id, tag) in here.present.extract_if(.., is_far).collect::<Vec<_>>() {
            let Some(Arrival { ship, team, pilot, motion, .. }) = self.arena.leave(id) else {
                continue;
            };
            let (pilot, angle) = (pilot.at_ease(), motion.angle());
            here.put(
                motion.position,
                Body::Ship(Box::new(Dormant { tag, ship: ship.record(), team, pilot, angle })),
            );
        }
    }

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
