//! Where the autopilot stops, and its way round what lies between.

use glam::Vec2;
use hullsong_galaxy::{BridgeKind, Nature};
use hullsong_pilot::{Berth, Envelope, Motion, Obstacle, ShipId};
use serde::{Deserialize, Serialize};

use super::{RunView, Site, here::Body};

/// It stops this far from a globe's ground or fire, and this far from a ship.
const ABOVE_PS: f32 = 2.5;
const SHORT_OF_A_SHIP_PS: f32 = 7.0;
/// A berth beside a globe is at least this far from any obstacle.
const CLEARANCE_PS: f32 = 1.9;
/// If there is no room all round a globe, it tries this much farther out, so many times.
const WIDENING: f32 = 1.2;
const WIDENINGS: usize = 24;
/// It passes things by this many player ships, and by this share of the way to them.
const PASSING_PS: f32 = 1.2;
const PASSING_SHARE: f32 = 0.04;

/// Something to fly to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Destination {
    /// The member of the system at this index.
    Member(usize),
    /// The portal of this kind.
    Portal(BridgeKind),
    /// The shop.
    Shop,
    /// A site.
    Site(Site),
    /// The nearest point of the rim.
    Rim,
    /// A ship or a hulk.
    Ship(ShipId),
}

impl RunView<'_> {
    /// Where the autopilot would stop.
    pub fn berth(self, destination: Destination) -> Option<Berth> {
        let own = self.arena.vessel(self.run.player)?.motion().position;
        let ps = self.arena.ps();
        let short_of = |at: Vec2, range_m: f32, velocity| Berth {
            at: at + (own - at).normalize_or(Vec2::Y) * range_m,
            velocity,
        };
        Some(match destination {
            Destination::Portal(kind) => {
                let (_, at) = self.portals().find(|&(other, _)| other == kind)?;
                Berth { at, velocity: Vec2::ZERO }
            }
            Destination::Site(site) => self.sites().find(|&(other, _)| other == site)?.1,
            Destination::Rim => {
                let middle = self.sky().member(0)?;
                let way = (own - middle.position).normalize_or(Vec2::Y);
                let velocity = middle.velocity.project_onto_normalized(way);
                Berth { at: self.sky().on_the_rim(way), velocity }
            }
            Destination::Shop => {
                self.dock().map(|(at, range_m)| short_of(at, range_m - ps, Vec2::ZERO))?
            }
            Destination::Ship(id) => {
                let other = self.arena.vessel(id)?.motion();
                short_of(other.position, SHORT_OF_A_SHIP_PS * ps, other.velocity)
            }
            Destination::Member(index) => self.berth_beside(index, own)?,
        })
    }

    /// As near to a member of the system as is safe for the ship, which is at `own`.
    fn berth_beside(self, index: usize, own: Vec2) -> Option<Berth> {
        let (sky, ps) = (self.sky(), self.arena.ps());
        let globe = sky.member(index)?;
        let envelope = self.arena.envelope(self.run.player)?;
        let range_m = match sky.system().members().get(index)?.nature {
            Nature::Belt => sky.orbit_point(index, 0.0)?.distance(globe.position),
            Nature::Pair(_) => return None,
            _ => (globe.danger_m() + ABOVE_PS * ps)
                .max(envelope.keep_out_m(globe) + (CLEARANCE_PS + 0.1) * ps),
        };
        // Where a star flares, it parks in the shade.
        let flaring = sky
            .forecast(self.content)
            .filter(|forecast| forecast.flares && !globe.burns)
            .and_then(|forecast| sky.member(forecast.star));
        let way = flaring.map_or(own - globe.position, |star| globe.position - star.position);
        let nearest = way.normalize_or(Vec2::Y) * range_m;
        let obstacles = self.obstacles_for(&envelope);
        let is_free = |at: &Vec2| {
            obstacles
                .iter()
                .all(|other| other.centre.distance(*at) > other.radius_m + CLEARANCE_PS * ps)
        };
        let at = std::iter::successors(Some(nearest), |&offset| Some(offset * WIDENING))
            .take(WIDENINGS)
            .flat_map(turns)
            .map(|offset| globe.position + offset)
            .find(is_free);
        Some(Berth { at: at.unwrap_or(globe.position + nearest), velocity: globe.velocity })
    }

    fn other_ships(self) -> impl Iterator<Item = Obstacle> {
        let others =
            self.arena.vessels().iter().filter(move |other| other.master() != self.run.player);
        let present = others.map(|other| Obstacle {
            centre: other.motion().position,
            velocity: other.motion().velocity,
            radius_m: other.ship().mass().radius_m,
        });
        let radius_m = 2.0 * self.arena.ps();
        let dormant = self.run.here.find(|body| matches!(body, Body::Ship(_)).then_some(()));
        present.chain(dormant.map(move |((), centre)| Obstacle {
            centre,
            velocity: Vec2::ZERO,
            radius_m,
        }))
    }

    /// The centre and the radius of all that no ship must touch.
    pub(super) fn obstacles(self) -> Vec<(Vec2, f32)> {
        let globes = self.sky().globes().map(|globe| (globe.position, globe.danger_m()));
        globes.chain(self.other_ships().map(|ship| (ship.centre, ship.radius_m))).collect()
    }

    /// All that the autopilot keeps a ship with this `envelope` out of. The globes come first.
    fn obstacles_for(self, envelope: &Envelope) -> Vec<Obstacle> {
        let globes = self.sky().globes().map(|globe| Obstacle::round(globe, envelope));
        globes.chain(self.other_ships()).collect()
    }

    /// Whether a point is too near a star or a planet for a ship with this `envelope`.
    pub(super) fn is_too_deep(self, at: Vec2, envelope: &Envelope) -> bool {
        self.sky().globes().any(|globe| globe.position.distance(at) < envelope.keep_out_m(globe))
    }

    /// A berth for now, turned aside just enough that nothing lies in the way. Of the two sides,
    /// it keeps to the one that the ship is making for.
    pub(super) fn detour(self, own: &Motion, berth: Berth, envelope: &Envelope) -> Berth {
        let (from, ps) = (own.position, self.arena.ps());
        let obstacles = self.obstacles_for(envelope);
        let (straight, range_m) = (berth.at - from).normalize_and_length();
        let is_clear = |way: &Vec2| {
            obstacles.iter().all(|&Obstacle { centre, radius_m, .. }| {
                let (ahead_m, aside_m) = (way.dot(centre - from), way.perp_dot(centre - from));
                let room_m = radius_m + PASSING_PS * ps + PASSING_SHARE * ahead_m;
                !(0.0..range_m).contains(&ahead_m)
                    || aside_m.abs() >= room_m.min(0.9 * centre.distance(berth.at))
            })
        };
        let sides = [0, 1]
            .into_iter()
            .filter_map(|side| turns(straight).skip(side).step_by(2).find(is_clear));
        let liking = |way: &Vec2| way.dot(straight * ps + own.velocity - berth.velocity);
        let way = sides.max_by(|a, b| liking(a).total_cmp(&liking(b))).unwrap_or(straight);
        // It slows for whatever it has yet to pass, as if it were to stop just beyond.
        let is_ahead = |obstacle: &&Obstacle| {
            let bearing = (obstacle.centre - from).normalize_or_zero();
            let heading = (own.velocity - obstacle.velocity).normalize_or_zero();
            way.dot(bearing) > 0.5 || heading.dot(bearing) > 0.5
        };
        let mut stop = Berth { at: from + way * range_m, ..berth };
        let globes = self.sky().globes().count();
        for (index, obstacle) in obstacles.iter().enumerate().filter(|(_, other)| is_ahead(other)) {
            let (bearing, apart_m) = (obstacle.centre - from).normalize_and_length();
            let beyond_m = (apart_m - obstacle.radius_m).max(0.0) + ps;
            // It only keeps its distance from a globe. To keep pace with a moon as well would be
            // to go round with it for ever.
            let drift = obstacle.velocity - berth.velocity;
            let matched =
                if index < globes { drift.project_onto_normalized(bearing) } else { drift };
            if beyond_m < stop.at.distance(from) {
                stop = Berth { at: from + way * beyond_m, velocity: berth.velocity + matched };
            }
        }
        stop
    }
}

/// A vector, and then the same turned ever farther to either side.
fn turns(vector: Vec2) -> impl Iterator<Item = Vec2> {
    (0..100).map(move |step| {
        Vec2::from_angle(0.06 * (step / 2) as f32 * if step % 2 == 0 { 1.0 } else { -1.0 })
            .rotate(vector)
    })
}
