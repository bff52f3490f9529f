//! Where the autopilot stops, and its way round what lies between.

use glam::Vec2;
use hullsong_galaxy::{BodyKind, BridgeKind};
use hullsong_pilot::{AutopilotTarget, FlightEnvelope, Motion, Obstacle, ShipId};
use hullsong_starsystem::Site;
use serde::{Deserialize, Serialize};

use crate::run::{Refusal, SystemView, TravelView, refusal::require};

/// The autopilot stops this far above a body's ground or fire.
const PARKING_HEIGHT_PS: f32 = 2.5;
const DISTANCE_FROM_SHIP_PS: f32 = 7.0;
/// A parking place beside a body is at least this far from any obstacle.
const CLEARANCE_PS: f32 = 1.9;
/// If there is no room all round a body, the search goes this much farther out, up to a limit.
const SEARCH_GROWTH: f32 = 1.2;
const MAX_SEARCH_RINGS: usize = 24;
/// The ship passes an obstacle by this margin, plus a fraction of the distance to it.
const PASSING_MARGIN_PS: f32 = 1.2;
const PASSING_MARGIN_FRACTION: f32 = 0.04;

/// Something that the autopilot can fly to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Destination {
    /// The star, planet, moon or belt at this index among the system's bodies.
    Body(usize),
    /// The portal for this kind of bridge.
    Portal(BridgeKind),
    /// The shop.
    Shop,
    /// A site.
    Site(Site),
    /// The nearest point of the system's rim.
    Rim,
    /// A ship or a hulk.
    Ship(ShipId),
}

/// Finds targets and detours for the player's ship in the current system.
#[derive(Clone, Copy)]
pub(super) struct Pathfinder<'a> {
    travel: TravelView<'a>,
    system: SystemView<'a>,
}

impl<'a> Pathfinder<'a> {
    pub(super) fn new(travel: TravelView<'a>) -> Self {
        Self { travel, system: travel.system }
    }

    pub(super) fn ps(self) -> f32 {
        self.system.arena().ps()
    }

    pub(super) fn envelope(self) -> Option<FlightEnvelope> {
        self.system.arena().envelope(self.system.player.id())
    }

    pub(super) fn can_hover_with_assist(self) -> bool {
        let Some(own) = self.system.player.vessel() else { return true };
        let space = &self.system.arena().environment().space;
        let gravity = space.gravity_on_ship(own.ship(), own.motion().position);
        self.envelope().is_some_and(|envelope| envelope.can_hover_with_assist(gravity.length()))
    }

    /// Where a trip to `destination` would end, or why the ship as it is now cannot make it.
    pub(super) fn check_trip(self, destination: Destination) -> Result<AutopilotTarget, Refusal> {
        let envelope = self.envelope().ok_or(Refusal::NoShip)?;
        let target = self.target_of(destination).ok_or(Refusal::NoDestination)?;
        require(envelope.can_travel(), Refusal::TooLittleThrust)?;
        let is_too_deep = (self.system.live().globes())
            .any(|globe| globe.position.distance(target.at) < envelope.keep_out_m(globe));
        require(!is_too_deep, Refusal::TooMuchGravity)?;
        Ok(target)
    }

    pub(super) fn target_of(self, destination: Destination) -> Option<AutopilotTarget> {
        let own = self.system.player.motion()?.position;
        let short_of = |position: Vec2, distance_m: f32, velocity| AutopilotTarget {
            at: position + (own - position).normalize_or(Vec2::Y) * distance_m,
            velocity,
        };
        match destination {
            Destination::Body(index) => self.parking_beside(index, own),
            Destination::Portal(kind) => {
                let (_, at) = self.system.portals().find(|&(other, _)| other == kind)?;
                Some(AutopilotTarget { at, velocity: Vec2::ZERO })
            }
            Destination::Shop => {
                let (station, range_m) = self.system.dock()?;
                Some(short_of(station, range_m - self.ps(), Vec2::ZERO))
            }
            Destination::Site(site) => {
                self.travel.sites().find(|&(other, _)| other == site).map(|(_, target)| target)
            }
            Destination::Rim => {
                let centre = self.system.live().body(0)?;
                let outward = (own - centre.position).normalize_or(Vec2::Y);
                let velocity = centre.velocity.project_onto_normalized(outward);
                Some(AutopilotTarget { at: self.system.live().rim_point(outward), velocity })
            }
            Destination::Ship(id) => {
                let other = self.system.arena().vessel(id)?.motion();
                Some(short_of(other.position, DISTANCE_FROM_SHIP_PS * self.ps(), other.velocity))
            }
        }
    }

    /// The nearest safe place beside the body at `index`, for a ship that is at `own`.
    fn parking_beside(self, index: usize, own: Vec2) -> Option<AutopilotTarget> {
        let live = self.system.live();
        let ps = self.ps();
        let globe = live.body(index)?;
        let envelope = self.envelope()?;
        let distance_m = match live.system().bodies().get(index)?.kind {
            BodyKind::Belt => live.orbit_point(index, 0.0)?.distance(globe.position),
            BodyKind::Pair(_) => return None,
            BodyKind::Star(_) | BodyKind::Planet(_) => (globe.danger_radius_m()
                + PARKING_HEIGHT_PS * ps)
                .max(envelope.keep_out_m(globe) + (CLEARANCE_PS + 0.1) * ps),
        };
        // Where the star flares, the ship parks in the planet's shadow.
        let flaring_star = (live.forecast(self.system.content()))
            .filter(|forecast| forecast.flares && !globe.burns)
            .and_then(|forecast| live.body(forecast.star));
        let side = flaring_star.map_or(own - globe.position, |star| globe.position - star.position);
        let nearest = side.normalize_or(Vec2::Y) * distance_m;
        let obstacles = self.obstacles(&envelope);
        let is_free = |position: &Vec2| {
            let is_clear = |other: &Obstacle| {
                other.centre.distance(*position) > other.radius_m + CLEARANCE_PS * ps
            };
            obstacles.iter().all(is_clear)
        };
        let free = std::iter::successors(Some(nearest), |&offset| Some(offset * SEARCH_GROWTH))
            .take(MAX_SEARCH_RINGS)
            .flat_map(fan_out)
            .map(|offset| globe.position + offset)
            .find(is_free);
        Some(AutopilotTarget {
            at: free.unwrap_or(globe.position + nearest),
            velocity: globe.velocity,
        })
    }

    /// All that a ship with this `envelope` must keep out of. Stars and planets come first.
    fn obstacles(self, envelope: &FlightEnvelope) -> Vec<Obstacle> {
        let globes = self.system.live().globes().map(|globe| Obstacle::around(globe, envelope));
        let ships =
            self.system.current.ship_obstacles(self.system.arena(), self.system.player.id());
        globes.chain(ships).collect()
    }

    /// The target for this tick: turned aside from `target` just enough that nothing lies in the way.
    /// Of the two sides, it keeps to the one that the ship is already making for.
    pub(super) fn detour(
        self,
        own: &Motion,
        target: AutopilotTarget,
        envelope: &FlightEnvelope,
    ) -> AutopilotTarget {
        let from = own.position;
        let ps = self.ps();
        let obstacles = self.obstacles(envelope);
        let (straight, distance_m) = (target.at - from).normalize_and_length();
        let is_clear = |direction: &Vec2| {
            obstacles.iter().all(|&Obstacle { centre, radius_m, .. }| {
                let ahead_m = direction.dot(centre - from);
                let aside_m = direction.perp_dot(centre - from);
                let room_m = radius_m + PASSING_MARGIN_PS * ps + PASSING_MARGIN_FRACTION * ahead_m;
                !(0.0..distance_m).contains(&ahead_m)
                    || aside_m.abs() >= room_m.min(0.9 * centre.distance(target.at))
            })
        };
        let first_clear = |side| fan_out(straight).skip(side).step_by(2).find(is_clear);
        let preference =
            |direction: &Vec2| direction.dot(straight * ps + own.velocity - target.velocity);
        let direction = (0..2)
            .filter_map(first_clear)
            .max_by(|left, right| preference(left).total_cmp(&preference(right)))
            .unwrap_or(straight);

        // The ship slows for whatever it has yet to pass, as if it were to stop just beyond it.
        let is_ahead = |obstacle: &Obstacle| {
            let bearing = (obstacle.centre - from).normalize_or_zero();
            let heading = (own.velocity - obstacle.velocity).normalize_or_zero();
            direction.dot(bearing) > 0.5 || heading.dot(bearing) > 0.5
        };
        let mut stop = AutopilotTarget { at: from + direction * distance_m, ..target };
        let globes = self.system.live().globes().count();
        for (index, obstacle) in obstacles.iter().enumerate().filter(|(_, other)| is_ahead(other)) {
            let (bearing, apart_m) = (obstacle.centre - from).normalize_and_length();
            let beyond_m = (apart_m - obstacle.radius_m).max(0.0) + ps;
            // The ship only keeps its distance from a star or a planet. If it also kept pace with a
            // moon, it would go round with the moon for ever.
            let drift = obstacle.velocity - target.velocity;
            let matched =
                if index < globes { drift.project_onto_normalized(bearing) } else { drift };
            if beyond_m < stop.at.distance(from) {
                let velocity = target.velocity + matched;
                stop = AutopilotTarget { at: from + direction * beyond_m, velocity };
            }
        }
        stop
    }
}

/// A `vector` turned ever farther to the left and to the right in turn, starting with no turn.
fn fan_out(vector: Vec2) -> impl Iterator<Item = Vec2> {
    (0..100).map(move |step| {
        let side = if step % 2 == 0 { 1.0 } else { -1.0 };
        Vec2::from_angle(0.06 * (step / 2) as f32 * side).rotate(vector)
    })
}
