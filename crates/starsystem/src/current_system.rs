//! The system that the player is in. Everything in it hangs in a satellite tree, except the ships
//! near the player, which are lent to the arena.

mod active_area;
mod spawning;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;
use hullsong_arena::{Arena, Environment};
use hullsong_content::Content;
use hullsong_galaxy::{Bridge, BridgeKind, Galaxy, Square, StarSystem};
use hullsong_orbit::{SatelliteId, SatelliteTree};
use hullsong_pilot::{AutopilotTarget, Obstacle, Pilot, RestFrame, ShipId, Team};
use hullsong_ship::{Design, ShipRecord};
use serde::{Deserialize, Serialize};

use crate::{LiveSystem, Reserves, Resident, SITE_NEAR_PS, Site, SpawnLayout, TICKS_PER_SECOND};

/// The radius that a dormant ship counts as having, in player ships.
const DORMANT_RADIUS_PS: f32 = 2.0;

/// Why a ship other than the player's is in the system.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ShipTag {
    /// The ship is an enemy or a hulk of the system.
    Resident(Resident),
    /// The ship is the shop's station.
    Station,
    /// An encounter spawned the ship, and knows it by this number.
    Actor(u32),
    /// The ship is an asteroid.
    Asteroid,
    /// The ship is one that a mission asks the player to protect.
    Ally,
}

impl ShipTag {
    /// The resident that the ship is, if it is one.
    pub fn resident(self) -> Option<Resident> {
        match self {
            Self::Resident(resident) => Some(resident),
            Self::Station | Self::Actor(_) | Self::Asteroid | Self::Ally => None,
        }
    }

    /// Whether the ship is a Warden.
    pub fn is_warden(self) -> bool {
        self.resident().is_some_and(Resident::is_warden)
    }
}

/// A ship that is too far from the player to be in the arena.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct DormantShip {
    tag: ShipTag,
    ship: ShipRecord,
    team: Team,
    pilot: Pilot,
    #[serde(deserialize_with = "hullsong_economy::checked::quantity")]
    angle: f32,
}

/// What hangs in the satellite tree besides stars and planets.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Body {
    Portal(BridgeKind),
    Site(Site),
    Ship(Box<DormantShip>),
    /// A point that a mission sends the player or an ally to.
    Marker,
}

impl Body {
    fn as_ship(&self) -> Option<&DormantShip> {
        if let Self::Ship(dormant) = self { Some(dormant) } else { None }
    }
}

/// The system that the player is in, or the empty space between the stars.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CurrentSystem {
    square: Square,
    #[serde(deserialize_with = "crate::checked_tier")]
    tier: u32,
    is_between_stars: bool,
    bridges: Vec<Bridge>,
    /// The systems that the wormholes lead to, whether or not the player has found them.
    wormholes: Vec<Square>,
    /// Ticks since the player arrived.
    ticks: u32,
    tree: SatelliteTree<Body>,
    live: LiveSystem,
    /// The ships that are lent to the arena.
    active_ships: BTreeMap<ShipId, ShipTag>,
    /// The hunters that are about to follow the player through the stargate.
    pursuers: Vec<Resident>,
    #[serde(default)]
    reserves: Reserves,
    /// The design of each rival among the residents, by its tier.
    #[serde(default)]
    rivals: BTreeMap<u32, Arc<Design>>,
    has_docked: bool,
    was_player_seen: bool,
}

impl CurrentSystem {
    /// The `system` in `square`, with its bodies where they are at `tick` of the run, and no ships.
    pub fn new(
        galaxy: &Galaxy,
        square: Square,
        system: StarSystem,
        layout: &SpawnLayout,
        tick: u64,
        content: &Content,
    ) -> Self {
        let to_metres = |point| layout.to_metres(point);
        let (live, tree) = LiveSystem::new(galaxy, square, system, to_metres, tick, content);
        Self {
            is_between_stars: false,
            bridges: galaxy.bridges(square),
            wormholes: galaxy.wormholes(square),
            ..Self::bare(galaxy, live, tree)
        }
    }

    /// Empty space in `square`, for a player ship that is `ps` metres long.
    pub fn between_stars(galaxy: &Galaxy, square: Square, ps: f32, content: &Content) -> Self {
        let (live, tree) =
            LiveSystem::new(galaxy, square, StarSystem::default(), |point| point * ps, 0, content);
        Self::bare(galaxy, live, tree)
    }

    fn bare(galaxy: &Galaxy, live: LiveSystem, tree: SatelliteTree<Body>) -> Self {
        Self {
            square: live.square(),
            tier: galaxy.tier(live.square()),
            is_between_stars: true,
            bridges: Vec::new(),
            wormholes: Vec::new(),
            ticks: 0,
            tree,
            live,
            active_ships: BTreeMap::new(),
            pursuers: Vec::new(),
            reserves: Reserves::default(),
            rivals: BTreeMap::new(),
            has_docked: false,
            was_player_seen: false,
        }
    }

    /// The square of the galaxy. Between the stars it changes as the ship travels.
    pub fn square(&self) -> Square {
        self.square
    }

    /// The tier of [`Self::square`].
    pub fn tier(&self) -> u32 {
        self.tier
    }

    /// Whether this is empty space, and no system.
    pub fn is_between_stars(&self) -> bool {
        self.is_between_stars
    }

    /// The system's bridges, with the shortest kinds first.
    pub fn bridges(&self) -> &[Bridge] {
        &self.bridges
    }

    /// The systems that the wormholes lead to, whether or not the player has found them.
    pub fn wormholes(&self) -> &[Square] {
        &self.wormholes
    }

    /// Ticks since the player arrived.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The stars, planets and moons.
    pub fn live(&self) -> &LiveSystem {
        &self.live
    }

    /// The enemies that have not arrived yet.
    pub fn reserves(&self) -> &Reserves {
        &self.reserves
    }

    /// The enemies that have not arrived yet, to call or to dismiss.
    pub fn reserves_mut(&mut self) -> &mut Reserves {
        &mut self.reserves
    }

    /// Whether the player has docked at the shop since arriving.
    pub fn has_docked(&self) -> bool {
        self.has_docked
    }

    /// Whether any enemy has been alerted since the player arrived.
    pub fn was_player_seen(&self) -> bool {
        self.was_player_seen
    }

    /// Notes that the player has docked at the shop.
    pub fn mark_docked(&mut self) {
        self.has_docked = true;
    }

    /// Counts one tick of the visit, in which an enemy may have been alerted.
    pub fn count_tick(&mut self, is_enemy_alerted: bool) {
        self.ticks = self.ticks.saturating_add(1);
        self.was_player_seen |= is_enemy_alerted;
    }

    /// Moves empty space along with a ship in transit.
    pub fn move_to(&mut self, square: Square, galaxy: &Galaxy) {
        self.square = square;
        self.tier = galaxy.tier(square);
    }

    /// Advances every orbit by one tick.
    pub fn step_orbits(&mut self) {
        self.live.step(&mut self.tree);
    }

    /// Stops the weather for the next tick or lets it run, and returns whether it was stopped.
    pub fn pause_weather(&mut self, is_paused: bool) -> bool {
        self.live.pause_weather(is_paused)
    }

    /// The gravity, the weather and the moving sites that the `arena` must know about.
    pub fn environment(&self, arena: &Arena, content: &Content) -> Environment {
        let mut environment = self.live.environment(arena, content);
        let moving = self.sites().filter(|(_, site)| site.velocity != Vec2::ZERO);
        environment.space.rest_frames = moving
            .map(|(_, site)| RestFrame {
                centre: site.at,
                velocity: site.velocity,
                radius_m: SITE_NEAR_PS * arena.ps(),
            })
            .collect();
        environment
    }

    /// Each portal and its position. There is one for each kind of bridge.
    pub fn portals(&self) -> impl Iterator<Item = (BridgeKind, Vec2)> {
        self.locate(|body| if let &Body::Portal(kind) = body { Some(kind) } else { None })
    }

    /// Moves the portal of this `kind` to a `position` of the arena.
    pub fn move_portal(&mut self, kind: BridgeKind, position: Vec2) {
        self.remove_bodies(|body, _| matches!(*body, Body::Portal(other) if other == kind));
        self.insert(position, Body::Portal(kind));
    }

    /// The points that the mission still sends the player or an ally to.
    pub fn markers(&self) -> impl Iterator<Item = Vec2> {
        self.locate(|body| matches!(body, Body::Marker).then_some(())).map(|((), at)| at)
    }

    /// Removes the markers whose positions pass the `filter`.
    pub fn remove_markers(&mut self, filter: impl Fn(Vec2) -> bool) {
        self.remove_bodies(|body, at| matches!(body, Body::Marker) && filter(at));
    }

    fn remove_bodies(&mut self, filter: impl Fn(&Body, Vec2) -> bool) {
        let area = self.live.active_area();
        let matching = self.tree.bodies().filter(|&(id, body)| {
            area.locate(&self.tree, id).is_some_and(|position| filter(body, position))
        });
        for id in Vec::from_iter(matching.map(|(id, _)| id)) {
            self.tree.remove(id);
        }
    }

    /// Every site and how it moves, including hidden ones and places kept for sites that may come.
    pub fn sites(&self) -> impl Iterator<Item = (Site, AutopilotTarget)> {
        self.tree.bodies().filter_map(|(id, body)| {
            let &Body::Site(site) = body else { return None };
            let area = self.live.active_area();
            let velocity = (area.velocity(&self.tree, id) * TICKS_PER_SECOND).as_vec2();
            Some((site, AutopilotTarget { at: area.locate(&self.tree, id)?, velocity }))
        })
    }

    /// The position of a `site`, if the system has it.
    pub fn site_position(&self, site: Site) -> Option<Vec2> {
        self.sites().find(|&(other, _)| other == site).map(|(_, berth)| berth.at)
    }

    /// The ships that are in the arena, apart from the player's and any drones.
    pub fn active_ships(&self) -> impl Iterator<Item = (ShipId, ShipTag)> + Clone {
        self.active_ships.iter().map(|(&id, &tag)| (id, tag))
    }

    /// The tag of a ship in the arena.
    pub fn tag_of(&self, ship: ShipId) -> Option<ShipTag> {
        self.active_ships.get(&ship).copied()
    }

    /// The positions of the ships whose tags pass the `filter`, whether active or dormant.
    pub fn ship_positions<'a>(
        &'a self,
        arena: &'a Arena,
        filter: fn(ShipTag) -> bool,
    ) -> impl Iterator<Item = Vec2> + use<'a> {
        let active = self.active_ships().filter(move |&(_, tag)| filter(tag));
        let dormant = self.locate(move |body| filter(body.as_ship()?.tag).then_some(()));
        let active = active.filter_map(|(id, _)| Some(arena.vessel(id)?.motion().position));
        active.chain(dormant.map(|((), position)| position))
    }

    /// Every ship and wreck, active or dormant, that is not the `player`'s or one of its drones.
    pub fn ship_obstacles(&self, arena: &Arena, player: ShipId) -> impl Iterator<Item = Obstacle> {
        let others = arena.vessels().iter().filter(move |other| other.owner() != player);
        let active = others.map(|other| Obstacle {
            centre: other.motion().position,
            velocity: other.motion().velocity,
            radius_m: other.ship().mass().radius_m,
        });
        let radius_m = DORMANT_RADIUS_PS * arena.ps();
        let dormant = self.locate(|body| body.as_ship().map(drop));
        active.chain(dormant.map(move |((), centre)| Obstacle {
            centre,
            velocity: Vec2::ZERO,
            radius_m,
        }))
    }

    /// Puts a `body` in the tree, at a `position` of the arena.
    fn insert(&mut self, position: Vec2, body: Body) -> Option<SatelliteId> {
        self.live.active_area().insert(&mut self.tree, position, body)
    }

    /// The bodies for which `pick` returns something, with their positions in the arena.
    fn locate<T>(&self, pick: impl Fn(&Body) -> Option<T>) -> impl Iterator<Item = (T, Vec2)> {
        self.tree.bodies().filter_map(move |(id, body)| {
            Some((pick(body)?, self.live.active_area().locate(&self.tree, id)?))
        })
    }
}
