//! Where ships, portals and sites start in a system. They share one area, called the field, which
//! is about 50 player ships across and lies beside one star or planet, called the host.

use std::{f32::consts::TAU, ops::Range};

use glam::Vec2;
use hullsong_content::ShipFamily;
use hullsong_galaxy::{BridgeKind, Galaxy, Square};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    Mission, Resident,
    mission::{Ally, MissionLayout},
};

/// The radius of a portal in player ships. A ship must stay inside while the portal opens.
pub const PORTAL_RADIUS_PS: f32 = 2.5;

// Points are in player ships, before the field is rotated. The ship arrives at the origin, facing +y.
const PORTAL_FAN_CENTRE: Vec2 = Vec2::new(0.0, 21.0);
const PORTAL_FAN_RADIUS_PS: f32 = 18.0;
const BETWEEN_PORTALS_RAD: f32 = 0.48;
const SHOP: Vec2 = Vec2::new(15.0, -1.0);
/// Enemies gather at points far enough apart that a fight with one squad need not alert the next.
const SQUADS: [Vec2; 3] = [Vec2::new(-13.0, 22.0), Vec2::new(14.0, 25.0), Vec2::new(0.0, 35.0)];
const SQUAD_RADIUS_PS: f32 = 3.0;
/// Asteroids lie about this share of the way to a squad, which is where its ships are met.
const ASTEROID_SHARE_OF_WAY: f32 = 0.65;
const ASTEROID_SCATTER_PS: f32 = 5.0;
/// The room that is left round an asteroid, so that a ship can pass.
const ASTEROID_GAP_PS: f32 = 1.5;
const HULK_RANGE_PS: Range<f32> = 14.0..27.0;
/// The first hulk of a run lies in plain sight, on the side away from the host.
const PRACTICE_HULK: Vec2 = Vec2::new(3.5, 2.0);
/// The field is rotated by no more than this, so that the portals are roughly up the screen.
const MAX_ROTATION_RAD: f32 = 0.8;
/// A Warden stands this far in front of the portal that it guards.
const WARDEN_OFFSET_PS: f32 = 5.0;
/// No ship's edge starts nearer to the player than this, which is beyond the range of any gun.
const SAFE_RANGE_PS: f32 = 13.0;
/// The gap between two ships, and the step by which one moves in search of room.
const GAP_M: f32 = 4.0;

/// Room that something takes up, in the arena's metres.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Circle {
    pub(crate) centre: Vec2,
    pub(crate) radius_m: f32,
}

/// Gives out the starting points of one system, in the arena's metres.
pub struct SpawnLayout {
    /// The field's rotation, scaled to the length of a player ship.
    axis: Vec2,
    /// −1 if the field is mirrored, and 1 if not.
    mirror: f32,
    portals: Vec<BridgeKind>,
    portal_fan_centre: Vec2,
    placed_ships: Vec<Circle>,
    host: Circle,
    has_practice_hulk: bool,
    mission: MissionLayout,
}

impl SpawnLayout {
    /// The layout of the system in `square`, for a player ship that is `ps` metres long.
    pub fn new(galaxy: &Galaxy, square: Square, ps: f32) -> Self {
        let mut rng = galaxy.rng("field", square);
        let mut portals: Vec<_> = galaxy.bridges(square).iter().map(|bridge| bridge.kind).collect();
        portals.dedup();
        Self {
            axis: Vec2::from_angle(rng.random_range(-MAX_ROTATION_RAD..MAX_ROTATION_RAD)) * ps,
            mirror: if rng.random() { 1.0 } else { -1.0 },
            portals,
            portal_fan_centre: PORTAL_FAN_CENTRE,
            placed_ships: Vec::new(),
            host: Circle::default(),
            has_practice_hulk: false,
            mission: MissionLayout::default(),
        }
    }

    /// Puts the next hulk right in front of the player, as something to try the guns on.
    pub fn add_practice_hulk(&mut self) {
        self.has_practice_hulk = true;
    }

    /// Lays the system out for a `mission`.
    pub fn set_mission(&mut self, mission: Mission) {
        self.mission = mission.layout();
    }

    /// The angle at which the player's ship arrives.
    pub fn arrival_angle(&self) -> f32 {
        self.axis.to_angle()
    }

    /// Converts a point of the unrotated field to the arena's metres.
    pub(crate) fn to_metres(&self, point_ps: Vec2) -> Vec2 {
        self.axis.rotate(point_ps * Vec2::new(self.mirror, 1.0))
    }

    /// Keeps ships and portals clear of the `host`, which lies to the left of the unrotated field.
    pub(crate) fn avoid_host(&mut self, host: Circle) {
        self.host = host;
        let clearance_m = host.radius_m + PORTAL_RADIUS_PS * self.axis.length();
        while self.portals().any(|(_, position)| position.distance(host.centre) < clearance_m) {
            self.portal_fan_centre.x += 1.0;
        }
    }

    pub(crate) fn portals(&self) -> impl Iterator<Item = (BridgeKind, Vec2)> {
        let position = |kind| self.to_metres(self.toward_portal(kind, PORTAL_FAN_RADIUS_PS));
        self.portals.iter().map(move |&kind| (kind, position(kind)))
    }

    fn toward_portal(&self, kind: BridgeKind, range_ps: f32) -> Vec2 {
        let from_middle = self.portals.partition_point(|&other| other < kind) as f32
            - (self.portals.len() as f32 - 1.0) / 2.0;
        self.portal_fan_centre
            + Vec2::from_angle(from_middle * BETWEEN_PORTALS_RAD).perp() * range_ps
    }

    pub(crate) fn place_shop(&mut self, radius_m: f32) -> Vec2 {
        self.take_room(SHOP, radius_m)
    }

    /// Where a `resident` starts, and its angle. A Warden stands in front of the `guarded` portal.
    pub(crate) fn place_resident(
        &mut self,
        resident: Resident,
        radius_m: f32,
        guarded: Option<BridgeKind>,
    ) -> (Vec2, f32) {
        let mut rng = ChaCha8Rng::seed_from_u64(resident.seed);
        let angle = rng.random_range(0.0..TAU);
        let posts =
            if resident.is_enemy() { &mut self.mission.enemies } else { &mut self.mission.hulks };
        if let Some(&post) = posts.first() {
            posts.rotate_left(1);
            return (self.take_room(post, radius_m), angle);
        }
        let wanted = match (resident.family, guarded) {
            (ShipFamily::Hulk, _) if std::mem::take(&mut self.has_practice_hulk) => {
                return (self.to_metres(PRACTICE_HULK), angle);
            }
            (ShipFamily::Hulk, _) => {
                Vec2::from_angle(rng.random_range(-0.6..1.1)).perp()
                    * rng.random_range(HULK_RANGE_PS)
            }
            (ShipFamily::Warden, Some(kind)) => {
                self.toward_portal(kind, PORTAL_FAN_RADIUS_PS - WARDEN_OFFSET_PS)
            }
            (ShipFamily::Warden | ShipFamily::Fly | ShipFamily::Hawk | ShipFamily::Vulture, _) => {
                let squad = SQUADS[rng.random_range(0..SQUADS.len())];
                squad + Vec2::from_angle(angle) * SQUAD_RADIUS_PS
            }
        };
        (self.take_room(wanted, radius_m), angle)
    }

    /// Whether the mission leaves the asteroids to chance.
    pub(crate) fn has_scattered_asteroids(&self) -> bool {
        self.mission.rocks.is_empty() && self.mission.ally.is_none()
    }

    /// Where the mission's rocks lie. One that would touch the host, a portal or a ship is left out.
    pub(crate) fn place_rocks(&mut self, radius_m: f32) -> Vec<Vec2> {
        let portal_m = PORTAL_RADIUS_PS * self.ps_m();
        let portals = self.portals().map(|(_, centre)| Circle { centre, radius_m: portal_m });
        let taken = Vec::from_iter(portals.chain([self.host]).chain(self.placed_ships.clone()));
        let is_clear = |&at: &Vec2| {
            taken.iter().all(|other| other.centre.distance(at) > other.radius_m + radius_m)
        };
        let rocks = self.mission.rocks.iter().map(|&point| self.to_metres(point));
        let rocks = Vec::from_iter(rocks.filter(is_clear));
        self.placed_ships.extend(rocks.iter().map(|&centre| Circle { centre, radius_m }));
        rocks
    }

    /// Where the mission's markers stand.
    pub(crate) fn place_markers(&mut self) -> Vec<Vec2> {
        let points = self.mission.markers.clone();
        points.into_iter().map(|point| self.take_room(point, self.ps_m())).collect()
    }

    pub(crate) fn ally(&self) -> Option<Ally> {
        self.mission.ally.map(|(ally, _)| ally)
    }

    /// Where the mission's ally starts. A freighter sets out beside the player.
    pub(crate) fn place_ally(&mut self, radius_m: f32) -> Option<Vec2> {
        Some(match self.mission.ally? {
            (Ally::Freighter, point) => self.to_metres(point),
            (Ally::Outpost, point) => self.take_room(point, radius_m),
        })
    }

    /// Where an asteroid lies: between the player and a squad, or nowhere if that is too near a portal.
    pub(crate) fn place_asteroid(&mut self, radius_m: f32, rng: &mut impl Rng) -> Option<Vec2> {
        let squad = SQUADS[rng.random_range(0..SQUADS.len())];
        let scatter = Vec2::from_angle(rng.random_range(0.0..TAU)) * ASTEROID_SCATTER_PS;
        let room_m = radius_m + ASTEROID_GAP_PS * self.ps_m();
        let position = self.take_room(squad * ASTEROID_SHARE_OF_WAY + scatter, room_m);
        let clearance_m = room_m + PORTAL_RADIUS_PS * self.ps_m();
        self.portals()
            .all(|(_, portal)| portal.distance(position) > clearance_m)
            .then_some(position)
    }

    pub(crate) fn ps_m(&self) -> f32 {
        self.axis.length()
    }

    /// Takes the first point from `wanted_ps` outward where a ship touches nothing.
    fn take_room(&mut self, wanted_ps: Vec2, radius_m: f32) -> Vec2 {
        let (outward, range_m) = self.to_metres(wanted_ps).normalize_and_length();
        let mut centre = outward * range_m.max(SAFE_RANGE_PS * self.axis.length() + radius_m);
        // A search straight outward could lead through the host, so it then goes past instead.
        let direction = if outward.dot(self.host.centre) > 0.0 {
            outward.reject_from(self.host.centre).normalize_or(outward)
        } else {
            outward
        };
        let touches = |centre: Vec2, other: &Circle| {
            other.centre.distance(centre) < other.radius_m + radius_m + GAP_M
        };
        while self.placed_ships.iter().chain([&self.host]).any(|other| touches(centre, other)) {
            centre += GAP_M * direction;
        }
        self.placed_ships.push(Circle { centre, radius_m });
        centre
    }
}
