//! Adds the sites, portals and ships of the current system, and changes or removes its ships.

use std::{collections::BTreeMap, f64::consts::TAU, sync::Arc};

use glam::{DVec2, Vec2};
use hullsong_arena::Arena;
use hullsong_content::Content;
use hullsong_galaxy::{BridgeKind, Galaxy, Square};
use hullsong_pilot::{Helm, Pilot, ShipId, Team};
use hullsong_ship::{Design, Layout, Ship, ticks};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{Body, CurrentSystem, DormantShip, ShipTag};
use crate::{
    ENEMY_TEAM, Entrance, Mission, PLAYER_TEAM, Reserves, Resident, Site, SpawnLayout,
    SystemMemory, asteroids, mission::Ally, station_crew, variation::layout_of,
};

/// Hunters set out this long after the player arrives.
const HUNTER_DELAY_S: f32 = 6.0;
/// Hunters that come through a stargate appear at least this far from its centre.
const PURSUER_RANGE_PS: f32 = 5.0;
const ASTEROIDS: std::ops::RangeInclusive<u32> = 2..=4;
const ASTEROID_RADIUS_PS: std::ops::Range<f32> = 0.7..1.1;
const MAX_ASTEROID_RADIUS_M: f32 = 18.0;
/// The rocks of a mission's walls have this radius, and are turned copies of a few shapes.
const WALL_ROCK_RADIUS_PS: f32 = 0.85;
const WALL_ROCK_SHAPES: usize = 3;

impl CurrentSystem {
    /// Adds the system's sites. The twin stone and the wandering region always get a place, because
    /// they can appear during the visit.
    pub fn add_sites(&mut self, layout: &SpawnLayout, galaxy: &Galaxy) {
        let behind_the_field = [
            (Site::Jumpgate, Vec2::new(6.0, -15.0), galaxy.has_jumpgate(self.square)),
            (Site::Catapult, Vec2::new(17.0, -15.0), galaxy.has_catapult(self.square)),
            (Site::Twin, Vec2::new(28.0, -5.0), true),
            (Site::Wanderer, Vec2::new(30.0, -18.0), true),
        ];
        for (site, point, has_place) in behind_the_field {
            if has_place {
                self.insert(layout.to_metres(point), Body::Site(site));
            }
        }
        for &to in &self.wormholes {
            let direction = self.direction_to(to);
            self.live.add_on_rim(&mut self.tree, direction, Body::Site(Site::Wormhole(to)));
        }
        if galaxy.stargate(self.square).is_some() {
            let angle = galaxy.rng("gate's orbit", self.square).random_range(0.0..TAU);
            let gate = Body::Site(Site::Stargate);
            self.live.add_in_outer_orbit(&mut self.tree, DVec2::from_angle(angle), gate);
        }
    }

    /// Where a ship that comes by `entrance` appears.
    pub fn entrance_position(&self, entrance: Entrance) -> Vec2 {
        match entrance {
            Entrance::Field => Vec2::ZERO,
            Entrance::Wormhole(from) => self.live.rim_point(self.direction_to(from).as_vec2()),
            Entrance::RimAt(angle) => self.live.rim_point(Vec2::from_angle(angle)),
            Entrance::At(site) => self.site_position(site).unwrap_or(Vec2::ZERO),
        }
    }

    fn direction_to(&self, other: Square) -> DVec2 {
        (other.middle() - self.square.middle()).normalize_or_zero()
    }

    /// Keeps these residents out of the system until [`Self::release_hunters`] brings them through
    /// the stargate.
    pub fn expect_pursuers(&mut self, pursuers: Vec<Resident>) {
        self.pursuers = pursuers;
    }

    /// Adds the portals, and the shop of `memory`.
    pub fn add_portals_and_shop(
        &mut self,
        layout: &mut SpawnLayout,
        memory: &SystemMemory,
        content: &Content,
    ) {
        if let Some(host) = self.live.room_of_host() {
            layout.avoid_host(host);
        }
        for (kind, position) in layout.portals() {
            self.insert(position, Body::Portal(kind));
        }
        if let Some(shop) = &memory.shop {
            let ship = Ship::new(content.run().station.clone());
            let position = layout.place_shop(ship.mass().radius_m);
            let (team, pilot) = station_crew(shop);
            self.add_ship(ShipTag::Station, &ship, team, pilot, position, 0.0);
        }
    }

    /// Adds the markers, the ally and the rocks of a `mission`, and lays the rest out for it.
    pub fn add_mission(
        &mut self,
        mission: Mission,
        layout: &mut SpawnLayout,
        galaxy: &Galaxy,
        content: &Content,
    ) {
        layout.set_mission(mission);
        for position in layout.place_markers() {
            self.insert(position, Body::Marker);
        }
        let ally = layout.ally().map(|ally| match ally {
            Ally::Freighter => ("freighter", Pilot::player(Helm::default())),
            Ally::Outpost => ("outpost", Pilot::default()),
        });
        if let Some((name, pilot)) = ally
            && let Some(ship) = content.stock_ship(name).cloned().map(Ship::new)
            && let Some(position) = layout.place_ally(ship.mass().radius_m)
        {
            let angle = layout.arrival_angle();
            self.add_ship(ShipTag::Ally, &ship, PLAYER_TEAM, pilot, position, angle);
        }
        if let (Mission::FlareRace, Some(limit_s)) = (mission, mission.time_limit_s()) {
            self.live.schedule_flare(limit_s);
        }
        self.add_walls(layout, galaxy, content);
    }

    fn add_walls(&mut self, layout: &mut SpawnLayout, galaxy: &Galaxy, content: &Content) {
        let mut rng = galaxy.rng("walls", self.square);
        let radius_m = (WALL_ROCK_RADIUS_PS * layout.ps_m()).min(MAX_ASTEROID_RADIUS_M);
        let positions = layout.place_rocks(1.3 * radius_m);
        let shapes = (0..WALL_ROCK_SHAPES.min(positions.len())).filter_map(|_| {
            asteroids::generate(radius_m, self.tier, content.catalogue(), &mut rng)
        });
        let shapes = Vec::from_iter(shapes.map(Ship::new));
        for (position, rock) in positions.into_iter().zip(shapes.iter().cycle()) {
            let angle = rng.random_range(0.0..std::f32::consts::TAU);
            self.add_ship(
                ShipTag::Asteroid,
                rock,
                Team::NEUTRAL,
                Pilot::default(),
                position,
                angle,
            );
        }
    }

    /// Adds the residents of `memory`, less those that the `mission` or the size of the fight holds
    /// back. A Warden stands in front of the `guarded` portal.
    pub fn add_residents(
        &mut self,
        layout: &mut SpawnLayout,
        memory: &SystemMemory,
        (mission, guarded): (Option<Mission>, Option<BridgeKind>),
        content: &Content,
        rng: &mut ChaCha8Rng,
    ) {
        self.reserves = Reserves::hold_back(&memory.residents, mission);
        let held_back = Vec::from_iter(self.reserves.residents());
        self.pursuers.retain(|pursuer| !held_back.contains(pursuer));
        for &resident in &memory.residents {
            if !self.pursuers.contains(&resident) && !held_back.contains(&resident) {
                let place = |radius_m| layout.place_resident(resident, radius_m, guarded);
                self.add_resident(resident, place, content, rng);
            }
        }
    }

    /// Adds the asteroids among which the system's enemies are fought. They are the same at each visit.
    pub fn add_asteroids(&mut self, layout: &mut SpawnLayout, galaxy: &Galaxy, content: &Content) {
        if !layout.has_scattered_asteroids() {
            return;
        }
        let mut rng = galaxy.rng("asteroids", self.square);
        for _ in 0..rng.random_range(ASTEROIDS) {
            let radius_m =
                (rng.random_range(ASTEROID_RADIUS_PS) * layout.ps_m()).min(MAX_ASTEROID_RADIUS_M);
            let rock = asteroids::generate(radius_m, self.tier, content.catalogue(), &mut rng)
                .map(Ship::new);
            if let Some(rock) = rock
                && let Some(position) = layout.place_asteroid(rock.mass().radius_m, &mut rng)
            {
                self.add_ship(
                    ShipTag::Asteroid,
                    &rock,
                    Team::NEUTRAL,
                    Pilot::default(),
                    position,
                    0.0,
                );
            }
        }
    }

    /// Adds a dormant `resident`. `place` takes its radius, and returns its position and angle.
    pub fn add_resident(
        &mut self,
        resident: Resident,
        place: impl FnOnce(f32) -> (Vec2, f32),
        content: &Content,
        rng: &mut ChaCha8Rng,
    ) {
        let Some(ship) = self.new_ship(resident, content) else { return };
        let (position, angle) = place(ship.mass().radius_m);
        let pilot = if resident.is_warden() {
            content.warden_pilot(ship.layout())
        } else {
            Pilot::new(resident.pilot_kind(), &[], rng)
        };
        self.add_ship(ShipTag::Resident(resident), &ship, ENEMY_TEAM, pilot, position, angle);
    }

    fn new_ship(&self, resident: Resident, content: &Content) -> Option<Ship> {
        let rival = self.rivals.get(&resident.tier).filter(|_| resident.is_rival);
        // A mod that the rival needs may have gone since the run began.
        let rival =
            rival.and_then(|rival| Layout::new(Design::clone(rival), content.catalogue()).ok());
        let layout = rival.map(Arc::new).or_else(|| layout_of(resident, content))?;
        Some(self.live.apply_effects(Ship::new(layout), content))
    }

    /// Gives the design of the rival of each tier, for those that are among the system's residents.
    pub fn set_rivals(&mut self, rivals: BTreeMap<u32, Arc<Design>>) {
        self.rivals = rivals;
    }

    /// Adds a dormant `ship`, which wakes when an active area reaches it.
    pub fn add_ship(
        &mut self,
        tag: ShipTag,
        ship: &Ship,
        team: Team,
        pilot: Pilot,
        position: Vec2,
        angle: f32,
    ) {
        let dormant = DormantShip { tag, ship: ship.record(), team, pilot, angle };
        self.insert(position, Body::Ship(Box::new(dormant)));
    }

    /// Brings a `resident` into the arena at `position`, and makes it attack the `player`. Returns its id.
    pub fn spawn_attacker(
        &mut self,
        resident: Resident,
        position: Vec2,
        arena: &mut Arena,
        player: ShipId,
        content: &Content,
        rng: &mut ChaCha8Rng,
    ) -> Option<ShipId> {
        self.add_resident(resident, |_| (position, 0.0), content, rng);
        self.wake_ship_at(position, arena, content);
        let id = self.active_id(ShipTag::Resident(resident))?;
        arena.provoke(id, player);
        Some(id)
    }

    /// Once the player's head start is over, brings the pursuers through the stargate and makes
    /// every hunter attack. Returns whether any hunter set out in this tick.
    pub fn release_hunters(
        &mut self,
        arena: &mut Arena,
        player: ShipId,
        content: &Content,
        rng: &mut ChaCha8Rng,
    ) -> bool {
        if self.ticks != ticks(HUNTER_DELAY_S) {
            return false;
        }
        let gate = self.site_position(Site::Stargate).unwrap_or(Vec2::ZERO);
        for (index, pursuer) in std::mem::take(&mut self.pursuers).into_iter().enumerate() {
            // A spiral keeps any number of pursuers apart.
            let index = index as f32;
            let offset_ps = Vec2::from_angle(2.4 * index) * (PURSUER_RANGE_PS + 0.5 * index);
            self.spawn_attacker(
                pursuer,
                gate + offset_ps * arena.ps(),
                arena,
                player,
                content,
                rng,
            );
        }
        let mut has_hunters = false;
        for (id, tag) in self.active_ships() {
            if tag.resident().is_some_and(|resident| resident.is_hunter) {
                arena.provoke(id, player);
                has_hunters = true;
            }
        }
        has_hunters
    }

    /// The id in the arena of the ship with this `tag`, unless it is dormant or dead.
    pub fn active_id(&self, tag: ShipTag) -> Option<ShipId> {
        self.active_ships().find(|&(_, other)| other == tag).map(|(id, _)| id)
    }

    /// Gives the ship with this `tag` a new team and pilot, whether it is active or dormant.
    pub fn set_crew(&mut self, tag: ShipTag, team: Team, pilot: &Pilot, arena: &mut Arena) {
        if let Some(id) = self.active_id(tag) {
            arena.change_team(id, team, pilot.clone());
        }
        for body in self.tree.bodies_mut() {
            if let Body::Ship(dormant) = body
                && dormant.tag == tag
            {
                dormant.team = team;
                dormant.pilot = pilot.clone();
            }
        }
    }

    /// Takes the ship with this `tag` out of the system, whether it is active or dormant.
    pub fn remove_ship(&mut self, tag: ShipTag, arena: &mut Arena) {
        if let Some(id) = self.active_id(tag) {
            self.active_ships.remove(&id);
            arena.despawn(id);
        }
        let has_tag = |body: &Body| body.as_ship().is_some_and(|dormant| dormant.tag == tag);
        let dormant = self.tree.bodies().find(|(_, body)| has_tag(body)).map(|(id, _)| id);
        if let Some(id) = dormant {
            self.tree.remove(id);
        }
    }

    /// Forgets a ship that was destroyed in the arena, and returns its tag.
    pub fn remove_destroyed(&mut self, ship: ShipId) -> Option<ShipTag> {
        self.active_ships.remove(&ship)
    }

    /// Makes every Warden whole again. Returns those in the arena that were damaged.
    pub fn repair_wardens(&mut self, arena: &mut Arena, content: &Content) -> Vec<ShipId> {
        let live = &self.live;
        let whole_warden = |tag: ShipTag| {
            let layout = layout_of(tag.resident().filter(|_| tag.is_warden())?, content)?;
            Some(live.apply_effects(Ship::new(layout), content))
        };
        for body in self.tree.bodies_mut() {
            if let Body::Ship(dormant) = body
                && let Some(ship) = whole_warden(dormant.tag)
            {
                dormant.ship = ship.record();
            }
        }
        let mut repaired = Vec::new();
        for (&id, &tag) in &self.active_ships {
            if arena.vessel(id).is_some_and(|vessel| !vessel.ship().damaged_parts().is_empty())
                && let Some(ship) = whole_warden(tag)
            {
                arena.refit(id, ship);
                repaired.push(id);
            }
        }
        repaired
    }
}
