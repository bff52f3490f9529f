//! Getting about a system: the autopilot, and faster time.

use glam::Vec2;
use hullsong_galaxy::{BridgeKind, Nature};
use hullsong_pilot::{Berth, Motion, ShipId};
use serde::{Deserialize, Serialize};

use super::{News, Refusal, RunView, Site, Turn, Way, here::Body};

/// Time runs at its own pace while an enemy is this near.
const NEAR_PS: f32 = 16.0;
/// The whole field lies within this of a portal.
const FAR_OUT_PS: f32 = 75.0;
/// Asked for by hand, it runs this much faster.
const BY_HAND: u32 = 8;
const FASTEST: u32 = 240;
/// The autopilot speeds it up until the trip would take this long.
const FELT_S: f32 = 7.0;
/// It stops this far from a globe's ground or fire, and this far from a ship.
const ABOVE_PS: f32 = 2.5;
const SHORT_OF_A_SHIP_PS: f32 = 7.0;
/// It passes things by this many player ships, and by this share of the way to them.
const WIDE_BERTH: (f32, f32) = (1.2, 0.04);
/// It has arrived within this of its berth, and below this speed against it.
const ARRIVED: [f32; 2] = [1.0, 0.8];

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

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Cruise {
    /// With the pace of time that suits the trip.
    pub(super) bound_for: Option<(Destination, u32)>,
    pub(super) is_hurried: bool,
}

/// The autopilot, and the pace of time.
impl RunView<'_> {
    /// Where the autopilot is bound, while it is on.
    pub fn destination(self) -> Option<Destination> {
        self.run.here.cruise.bound_for.map(|it| it.0)
    }

    /// Whether the ship is far from every portal, or there is none.
    pub fn is_far_out(self) -> bool {
        self.portals().all(|it| !self.is_within(it.1, FAR_OUT_PS * self.arena.ps()))
    }

    /// Where it would stop.
    pub fn berth(self, destination: Destination) -> Option<Berth> {
        let (own, ps) = (self.arena.vessel(self.run.player)?.motion().position, self.arena.ps());
        let short_of = |at: Vec2, range_m: f32, velocity| Berth {
            at: at + (own - at).normalize_or(Vec2::Y) * range_m,
            velocity,
        };
        Some(match destination {
            Destination::Portal(kind) => {
                short_of(self.portals().find(|it| it.0 == kind)?.1, 0.0, Vec2::ZERO)
            }
            Destination::Site(site) => self.sites().find(|it| it.0 == site)?.1,
            Destination::Rim => {
                let middle = self.sky().member(0)?;
                Berth {
                    at: self.sky().on_the_rim((own - middle.position).normalize_or(Vec2::Y)),
                    velocity: Vec2::ZERO,
                }
            }
            Destination::Shop => {
                self.dock().map(|(at, range_m)| short_of(at, range_m - ps, Vec2::ZERO))?
            }
            Destination::Ship(id) => self.arena.vessel(id).map(|it| {
                short_of(it.motion().position, SHORT_OF_A_SHIP_PS * ps, it.motion().velocity)
            })?,
            Destination::Member(index) => {
                let (sky, globe) = (self.sky(), self.sky().member(index)?);
                let range_m = match sky.system().members().get(index)?.nature {
                    Nature::Belt => sky.orbit_point(index, 0.0)?.distance(globe.position),
                    Nature::Pair(_) => return None,
                    _ => globe.danger_m() + ABOVE_PS * ps,
                };
                let (obstacles, near_side) =
                    (self.obstacles(), short_of(globe.position, range_m, globe.velocity));
                let is_free = |at: &Vec2| {
                    obstacles.iter().all(|it| it.0.distance(*at) > it.1 + 0.8 * ABOVE_PS * ps)
                };
                // Where a star flares, it parks in the shade.
                let flaring = sky
                    .forecast(self.content)
                    .filter(|it| it.flares && !globe.burns)
                    .and_then(|it| sky.member(it.star));
                let side = flaring.map_or(near_side.at - globe.position, |it| {
                    (globe.position - it.position).normalize_or_zero() * range_m
                });
                let mut round_it = turns(side).map(|it| globe.position + it);
                Berth { at: round_it.find(is_free).unwrap_or(near_side.at), ..near_side }
            }
        })
    }

    /// The centre and the radius of all that the ship must not touch.
    pub(super) fn obstacles(self) -> Vec<(Vec2, f32)> {
        let globes = self.sky().globes().map(|it| (it.position, it.danger_m()));
        let others = self.arena.vessels().iter().filter(|it| it.master() != self.run.player);
        let ships = others.map(|it| (it.motion().position, it.ship().mass().radius_m));
        let dormant = self.run.here.find(|it| matches!(it, Body::Ship(_)).then_some(()));
        globes.chain(ships).chain(dormant.map(|it| (it.1, 2.0 * self.arena.ps()))).collect()
    }

    /// A berth for now, turned aside just enough that nothing lies in the way. Of the two sides,
    /// it keeps to the one that the ship is making for.
    fn detour(self, own: Motion, berth: Berth) -> Berth {
        let from = own.position;
        let (obstacles, (straight, range_m)) =
            (self.obstacles(), (berth.at - from).normalize_and_length());
        let is_clear = |way: &Vec2| {
            obstacles.iter().all(|&(centre, radius_m)| {
                let (ahead_m, aside_m) = (way.dot(centre - from), way.perp_dot(centre - from));
                let room_m = radius_m + WIDE_BERTH.0 * self.arena.ps() + WIDE_BERTH.1 * ahead_m;
                !(0.0..range_m).contains(&ahead_m)
                    || aside_m.abs() >= room_m.min(0.9 * centre.distance(berth.at))
            })
        };
        let sides = [0, 1]
            .into_iter()
            .filter_map(|side| turns(straight).skip(side).step_by(2).find(is_clear));
        let liking =
            |way: &Vec2| way.dot(straight * self.arena.ps() + own.velocity - berth.velocity);
        let way = sides.max_by(|a, b| liking(a).total_cmp(&liking(b))).unwrap_or(straight);
        // It slows for whatever it has yet to pass, as if it were to stop just beyond.
        let is_ahead = |centre: Vec2| {
            [way, own.velocity.normalize_or_zero()]
                .iter()
                .any(|it| it.dot((centre - from).normalize_or_zero()) > 0.5)
        };
        let gaps = obstacles
            .iter()
            .filter(|it| is_ahead(it.0))
            .map(|it| (it.0.distance(from) - it.1).max(0.0));
        Berth {
            at: from + way * gaps.map(|it| it + self.arena.ps()).fold(range_m, f32::min),
            ..berth
        }
    }

    /// Whether time may run faster now.
    pub(super) fn may_hurry(self) -> Result<(), Refusal> {
        let own = self.arena.vessel(self.run.player).ok_or(Refusal::NoShip)?;
        if self.passage().is_some_and(|it| it.way() != Way::Wanderer) {
            return Err(Refusal::UnderWay);
        }
        let is_near = |at: Vec2| at.distance(own.motion().position) < NEAR_PS * self.arena.ps();
        if self.is_alerted() || self.enemies_near().any(|it| is_near(it.motion().position)) {
            return Err(Refusal::EnemyNear);
        }
        // The autopilot steers clear by itself.
        let (ahead, space) = (own.motion().after(3.0).position, &self.arena.environment().space);
        let is_falling =
            own.landed_on().is_none() && space.crossing(own.motion().position, ahead).is_some();
        let forecast = self.sky().forecast(self.content).unwrap_or_default();
        let is_warned =
            self.destination().is_none() && (is_falling || forecast.flare_in_s.is_some());
        if is_warned || forecast.flare_left_s.is_some() { Err(Refusal::Peril) } else { Ok(()) }
    }

    /// How many ticks should pass in the time of one.
    pub fn pace(self) -> u32 {
        let Cruise { bound_for, is_hurried } = self.run.here.cruise;
        let wanted = bound_for.map(|it| it.1.min(FASTEST)).max(is_hurried.then_some(BY_HAND));
        wanted
            .filter(|_| self.may_hurry().is_ok())
            .or(self.passage().map(|it| it.pace()))
            .unwrap_or(1)
            .max(1)
    }

    /// Whether the player has asked for faster time.
    pub fn is_hurried(self) -> bool {
        self.run.here.cruise.is_hurried
    }
}

/// A vector, and then the same turned ever farther to either side.
fn turns(vector: Vec2) -> impl Iterator<Item = Vec2> {
    (0..100).map(move |step| {
        Vec2::from_angle(0.06 * (step / 2) as f32 * if step % 2 == 0 { 1.0 } else { -1.0 })
            .rotate(vector)
    })
}

impl Turn<'_> {
    pub(super) fn set_out(&mut self, destination: Option<Destination>) {
        let trip_s = |destination| {
            let (own, berth) =
                (self.arena.vessel(self.run.player)?, self.view().berth(destination)?);
            Some(Berth::trip_s(own.ship(), berth.at.distance(own.motion().position)))
        };
        self.run.here.cruise.bound_for =
            destination.and_then(|it| Some((it, ((trip_s(it)? / FELT_S).ceil() as u32).max(3))));
        self.cruise();
    }

    /// Keeps the autopilot on its berth, and lets time drop back.
    pub(super) fn cruise(&mut self) {
        if self.view().is_hurried()
            && let Err(refusal) = self.view().may_hurry()
        {
            self.run.here.cruise.is_hurried = false;
            self.tell(News::TimeSlowed(refusal));
        }
        let (berth, ps) =
            (self.view().destination().and_then(|it| self.view().berth(it)), self.arena.ps());
        let own = self.arena.vessel(self.run.player).map(|it| *it.motion());
        let has_arrived = berth.zip(own).is_some_and(|(berth, own)| {
            own.position.distance(berth.at) < ARRIVED[0] * ps
                && own.velocity.distance(berth.velocity) < ARRIVED[1] * ps
        });
        let berth = berth.filter(|_| !has_arrived);
        self.run.here.cruise.bound_for.take_if(|_| berth.is_none());
        let berth = berth.zip(own).map(|(it, own)| self.view().detour(own, it));
        self.arena.set_berth(self.run.player, berth);
        if has_arrived {
            self.run.here.cruise.is_hurried = false;
            self.run.here.has_moved = false;
            self.give_the_helm();
            self.tell(News::Berthed);
        }
    }
}
