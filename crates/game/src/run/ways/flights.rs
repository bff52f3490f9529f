//! The four ways that are flown: FTL flight, hyperspace, AboveSpace and the catapult.

use glam::{DVec2, Vec2};
use hullsong_economy::{Amount, Resource};
use hullsong_galaxy::{Area, Galaxy, Square};
use hullsong_pilot::{Globe, Motion};
use hullsong_ship::{TICK_S, ticks};
use rand::{RngExt, seq::IndexedRandom};

use super::passage::{Entrance, Exit, Flight, Passage};
use crate::run::{
    News, RunView, Turn,
    roster::{Resident, Role},
};

const TICK: f64 = TICK_S as f64;

/// The speed of an FTL drive, and the fuel for a light-year.
const FTL: (f64, f64) = (2.5, 0.35);
const ROCKS_EVERY_S: f32 = 1.8;
const ROCKS_M_S: f32 = 30.0;
/// They come into being this far ahead, and are forgotten a little farther behind.
const ROCKS_PS: f32 = 15.0;

/// Hyperspace puts a ship out after this long.
const HYPER_S: f32 = 150.0;
const HYPER_LY_A_PS: f64 = 0.7;
const HYPER_DRAG_PER_S: f32 = 0.45;
/// A velocity turns by this many radians for each player ship that it covers.
const HYPER_CURL: f32 = 0.045;
/// Each square of this side has an eddy at its middle.
const EDDY_LY: f64 = 32.0;
/// Enemies come at these times.
const PROWLERS_S: [f32; 3] = [14.0, 40.0, 75.0];

const HIGHEST: f64 = 10.0;
const CLIMB_PER_S: f64 = 1.3;
/// Electricity a second, times the square of the height.
const HEIGHT_COSTS: f64 = 0.003;
/// At the top, the ship is off by this share of the way that it has come.
const DOUBT: f64 = 0.2;

const AIMED_S: f32 = 6.0;
const THROWN_LY_S: f64 = 10.0;
/// The pull of a star at one light-year, in light-years a second².
const THROWN_PULL: f64 = 26.0;
/// A star catches what comes this near, and the second is added for each second of the flight.
const CATCHES_LY: [f64; 2] = [0.25, 0.03];
/// A ship that is still flying after this long falls to the nearest star.
const THROWN_S: f32 = 30.0;

/// One tick of a throw among these `stars`. Returns the one that catches it.
fn throw(at: &mut DVec2, velocity: &mut DVec2, stars: &[Square], flown_s: f64) -> Option<Square> {
    // It is clear of the star that it left before any can pull.
    let offsets = stars.iter().filter(|_| flown_s > 0.4).map(|it| (*it, it.middle() - *at));
    let pull: DVec2 = offsets
        .clone()
        .filter(|it| it.1.length() < 6.0)
        .map(|(_, offset)| {
            let range_ly = offset.length().max(0.5);
            offset * THROWN_PULL / (range_ly * range_ly * range_ly)
        })
        .sum();
    let caught =
        offsets.into_iter().find(|it| it.1.length() < CATCHES_LY[0] + CATCHES_LY[1] * flown_s);
    *velocity = (*velocity + pull * TICK).normalize_or(*velocity) * THROWN_LY_S;
    *at += *velocity * TICK;
    caught.map(|it| it.0)
}

fn stars_round(at: DVec2, reach_ly: f64, galaxy: &Galaxy) -> Vec<Square> {
    galaxy.systems_in(Area::between(at - reach_ly, at + reach_ly)).collect()
}

impl RunView<'_> {
    /// While the catapult is being aimed, the seconds that are left, and the start of the path.
    pub fn aim_of_the_catapult(self) -> Option<(f32, Vec<DVec2>)> {
        let (passage, own) = (self.passage()?, self.arena.vessel(self.run.player)?);
        let Flight::Thrown { velocity: None, stars, .. } = &passage.flight else { return None };
        let (mut at, mut velocity) = (passage.at, own.motion().nose().as_dvec2() * THROWN_LY_S);
        let path = (0..130).map_while(|tick| {
            throw(&mut at, &mut velocity, stars, f64::from(tick) * TICK).is_none().then_some(at)
        });
        Some((AIMED_S - passage.elapsed_s(), path.collect()))
    }

    /// The fuel that FTL flight takes for a light-year.
    pub fn ftl_fuel_a_ly(self) -> Amount {
        self.for_its_mass(Resource::Fuel, FTL.1)[Resource::Fuel]
    }

    /// In hyperspace, how long until it puts the ship out.
    pub fn hyperspace_left_s(self) -> Option<f32> {
        self.passage()
            .filter(|it| matches!(it.flight, Flight::Hyper))
            .map(|it| HYPER_S - it.elapsed_s())
    }
}

/// Each returns where the flight ends, once it does.
impl Turn<'_> {
    fn spend(&mut self, resource: Resource, units: f64) -> bool {
        self.arena.charge(self.run.player, self.view().for_its_mass(resource, units))
    }

    pub(super) fn fly_faster_than_light(
        &mut self,
        passage: &mut Passage,
        own: Motion,
        is_capsule: bool,
    ) -> Option<Exit> {
        let (haste, ps, rng) =
            (if is_capsule { 3.0 } else { 1.0 }, self.arena.ps(), &mut self.run.combat);
        passage.rocks.retain_mut(|rock| {
            (rock.position, rock.angle) =
                (rock.position + rock.velocity * TICK_S, rock.angle + rock.spin * TICK_S);
            rock.position.distance(own.position) < 1.5 * ROCKS_PS * ps
        });
        if passage.ticks.is_multiple_of(ticks(ROCKS_EVERY_S)) {
            let mut rock = Globe::default();
            (rock.id, rock.radius_m, rock.spin) = (
                passage.ticks as usize,
                ps * rng.random_range(0.4..1.1),
                rng.random_range(-0.4..0.4),
            );
            rock.position =
                own.position + own.to_arena(Vec2::new(rng.random_range(-7.0..7.0), ROCKS_PS)) * ps;
            rock.velocity = -own.nose() * ROCKS_M_S;
            passage.rocks.push(rock);
        }
        let step_ly = FTL.0 * haste * TICK * f64::from(passage.elapsed_s().min(1.0));
        passage.at += own.nose().as_dvec2() * step_ly;
        (!self.spend(Resource::Fuel, FTL.1 * step_ly)).then_some(Exit::Point(passage.at))
    }

    pub(super) fn fly_in_hyperspace(&mut self, passage: &mut Passage, own: Motion) -> Option<Exit> {
        let (ps, at) = (self.arena.ps(), passage.at);
        let middle = ((at / EDDY_LY).floor() + 0.5) * EDDY_LY;
        let (inward, depth) = (
            (middle - at).normalize_or_zero().as_vec2(),
            (1.0 - 2.0 * middle.distance(at) / EDDY_LY).max(0.0) as f32,
        );
        let eddy = [-2.0 * own.velocity, 0.9 * own.velocity, 5.0 * ps * inward, -5.0 * ps * inward];
        let eddy = eddy
            .choose(&mut self.run.galaxy().stream("eddy", Square::holding(middle)))
            .copied()
            .unwrap_or_default();
        let turned =
            Vec2::from_angle(HYPER_CURL * own.velocity.length() / ps * TICK_S).rotate(own.velocity);
        self.arena.set_velocity(
            self.run.player,
            turned + (eddy * depth - own.velocity * HYPER_DRAG_PER_S) * TICK_S,
        );
        // The map is twisted and stretched.
        let warp = DVec2::from_angle(0.6 * libm::sin(at.x / 43.0) * libm::cos(at.y / 37.0))
            * (1.0 + 0.4 * libm::sin((at.x + at.y) / 61.0));
        passage.at += warp.rotate((own.velocity / ps).as_dvec2()) * HYPER_LY_A_PS * TICK;
        if PROWLERS_S.iter().any(|&it| ticks(it) == passage.ticks) {
            let role = if self.run.combat.random() { Role::Fly } else { Role::Hawk };
            let prowler = Resident {
                role,
                tier: self.run.here.tier,
                mark: self.run.combat.random(),
                is_hunter: false,
            };
            self.run.memory().residents.push(prowler);
            self.send_after_the_player(
                prowler,
                own.position
                    + own.velocity
                    + own.velocity.normalize_or(own.nose()).rotate(Vec2::new(14.0, 4.0)) * ps,
            );
            self.tell(News::Prowler);
        }
        (passage.elapsed_s() >= HYPER_S).then_some(Exit::Point(passage.at))
    }

    /// One trigger climbs, and the other comes down.
    pub(super) fn fly_above(&mut self, passage: &mut Passage, own: Motion) -> Option<Exit> {
        let Flight::Above { height, error, doubt_ly } = &mut passage.flight else { return None };
        let ([climbs, sinks], is_paid) = (
            self.run.helm.triggers,
            self.spend(Resource::Electricity, HEIGHT_COSTS * *height * *height * TICK),
        );
        let climb = if is_paid { f64::from(climbs) - f64::from(sinks) } else { -2.0 };
        *height = (*height + climb * CLIMB_PER_S * TICK).min(HIGHEST);
        let step = (own.velocity / (4.0 * self.arena.ps())).clamp_length_max(1.0).as_dvec2()
            * libm::exp2(*height)
            * TICK;
        let doubt = DOUBT * step.length() * *height / HIGHEST;
        // It errs one way for seconds at a time.
        let drift = DVec2::from_angle(
            self.run
                .galaxy()
                .stream(
                    "doubt",
                    Square::holding(DVec2::splat(f64::from(
                        self.run.record.ticks as u32 / 400 % 100_000,
                    ))),
                )
                .random_range(0.0..std::f64::consts::TAU),
        );
        (*error, *doubt_ly) = (*error + drift * doubt, *doubt_ly + doubt);
        passage.at += step;
        (*height <= 0.0).then_some(Exit::Point(passage.at + *error))
    }

    pub(super) fn be_thrown(&mut self, passage: &mut Passage, own: Motion) -> Option<Exit> {
        let (flown_s, galaxy) = (passage.elapsed_s() - AIMED_S, self.run.galaxy().clone());
        let Flight::Thrown { velocity, stars, fetched_at } = &mut passage.flight else {
            return None;
        };
        if fetched_at.distance(passage.at) > 4.0 {
            (*stars, *fetched_at) = (
                stars_round(passage.at, if flown_s < 0.0 { 28.0 } else { 11.0 }, &galaxy),
                passage.at,
            );
        }
        if flown_s < 0.0 {
            return None;
        }
        if velocity.is_none() {
            self.tell(News::Thrown);
        }
        let velocity = velocity.get_or_insert(own.nose().as_dvec2() * THROWN_LY_S);
        let caught = throw(&mut passage.at, velocity, stars, flown_s.into())
            .or_else(|| (flown_s > THROWN_S).then(|| galaxy.nearest(passage.at)));
        caught.map(|it| Exit::System(it, Entrance::Field))
    }
}
