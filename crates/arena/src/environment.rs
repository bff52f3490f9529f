//! What surrounds an arena: gravity, the heat of stars, and their rays.

use glam::Vec2;
use hullsong_economy::{Resource, Supplies, checked};
use hullsong_pilot::{BURN_RANGE_RADII, CelestialBody, Space};
use hullsong_ship::{Machines, Ship, ShipRules, TICK_S, TICKS_PER_SECOND, What};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Vessel;

/// Gravity takes no more than this share of the weakest thrust of a ship that is lifting off.
const LIFT_OFF_GRAVITY_SHARE: f32 = 0.3;
/// A ship is lifting off until it is this many of its radii above the ground, where it has room to turn.
const LIFT_OFF_HEIGHT_RADII: f32 = 1.5;
/// At a star's surface, parts are held at this share of their melting point.
const SURFACE_HEAT: f32 = 2.2;
/// At the edge of a star's fire, parts are held at this share of their melting point.
const EDGE_HEAT: f32 = 0.5;
/// Panels and scoops work best within this many radii of a star.
const SUNLIT_RANGE_RADII: f32 = 2.2;

/// What surrounds an arena during a step. The default is empty space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Environment {
    /// The stars and planets.
    pub space: Space,
    /// The rays that a star is sending out now.
    pub rays: Option<Rays>,
}

/// A star's rays, which heat and charge each ship that they fall on. A planet gives shelter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rays {
    /// The centre of the star.
    #[serde(deserialize_with = "checked::quantity")]
    pub from: Vec2,
    /// How far the rays reach.
    #[serde(deserialize_with = "reach")]
    pub reach_m: f32,
    /// The beam that the rays are confined to, if they do not go in every direction.
    pub beam: Option<RayBeam>,
    /// The share of their melting point that the rays hold guns and plating at.
    #[serde(deserialize_with = "checked::quantity")]
    pub heat: f32,
    /// The share of its battery capacity that a ship gains in a second. A negative share drains it.
    #[serde(deserialize_with = "checked::quantity")]
    pub charge_per_s: f32,
}

/// Reads a reach, which may be as large as a number can be.
pub(crate) fn reach<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    checked::within(deserializer, "a reach", 0.0..=f64::from(f32::MAX))
}

/// Two opposite beams from a star, such as a pulsar's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RayBeam {
    /// The unit vector along one of the two beams.
    #[serde(deserialize_with = "checked::quantity")]
    pub direction: Vec2,
    /// The sine of half a beam's width.
    #[serde(deserialize_with = "checked::quantity")]
    pub half_width_sine: f32,
}

impl Rays {
    /// Whether the rays fall on a point.
    pub fn fall_on(&self, at: Vec2, space: &Space) -> bool {
        let (direction, range_m) = (at - self.from).normalize_and_length();
        let is_in_the_beam = self
            .beam
            .is_none_or(|beam| beam.direction.perp_dot(direction).abs() <= beam.half_width_sine);
        range_m <= self.reach_m && is_in_the_beam && !space.is_in_shadow(at, self.from)
    }
}

impl Environment {
    pub(crate) fn move_origin(&mut self, to: Vec2) {
        for body in &mut self.space.bodies {
            body.position -= to;
        }
        for frame in &mut self.space.rest_frames {
            frame.centre -= to;
        }
        if let Some(rays) = &mut self.rays {
            rays.from -= to;
        }
    }

    /// Whether a point is near enough to a star for panels and scoops to work their best.
    pub fn is_sunlit(&self, at: Vec2) -> bool {
        self.space.bodies.iter().any(|body| {
            body.burns && body.position.distance(at) < SUNLIT_RANGE_RADII * body.radius_m
        })
    }

    /// Applies one tick of gravity, the heat of stars and their rays to the `vessels`.
    pub(crate) fn apply_to(&self, vessels: &mut [Vessel], rules: &ShipRules) {
        let Self { space, rays } = self;
        for vessel in vessels {
            let at = vessel.motion().position;
            if !vessel.status.moored {
                vessel.status.motion.velocity += gravity_on(vessel, space) * TICK_S;
            }
            if vessel.is_immune() {
                continue;
            }
            for star in space.bodies.iter().filter(|body| body.burns) {
                let depth = (BURN_RANGE_RADII - star.position.distance(at) / star.radius_m)
                    / (BURN_RANGE_RADII - 1.0);
                if depth > 0.0 {
                    vessel.ship.heat_parts_toward(
                        EDGE_HEAT + (SURFACE_HEAT - EDGE_HEAT) * depth,
                        |_| true,
                        rules,
                    );
                }
            }
            if let Some(rays) = rays.filter(|rays| vessel.is_active() && rays.fall_on(at, space)) {
                heat_exposed_parts(&mut vessel.ship, rays.heat, rules);
                charge_batteries(&mut vessel.ship, rays.charge_per_s);
            }
        }
    }
}

/// Heats a ship's guns and plating for one tick, toward `heat` times their melting point.
pub(crate) fn heat_exposed_parts(ship: &mut Ship, heat: f32, rules: &ShipRules) {
    let is_exposed = |machines: &Machines| {
        !machines.core && matches!(machines.song_category(), What::Weapons | What::Hull)
    };
    ship.heat_parts_toward(heat, is_exposed, rules);
}

/// Charges a ship's batteries for one tick, or drains them if `charge_per_s` is negative.
fn charge_batteries(ship: &mut Ship, charge_per_s: f32) {
    let held = ship.stores().held()[Resource::Electricity];
    let capacity = ship.stores().capacity()[Resource::Electricity];
    let change =
        capacity.share((1e4 * charge_per_s.abs()) as u64, 10_000 * u64::from(TICKS_PER_SECOND));
    if charge_per_s > 0.0 {
        ship.add_supplies(Supplies::of(Resource::Electricity, change));
    } else {
        ship.pay(Supplies::of(Resource::Electricity, change.min(held)));
    }
}

/// The ground lets go of a ship that thrusts upward. Otherwise one that lay on its weakest side could
/// neither turn nor rise.
fn gravity_on(vessel: &Vessel, space: &Space) -> Vec2 {
    let motion = vessel.motion();
    let thrust = motion.to_arena(vessel.status.controls.movement);
    let is_leaving = |body: &CelestialBody| {
        let up = motion.position - body.position;
        let max_height_m = LIFT_OFF_HEIGHT_RADII * vessel.ship.mass().radius_m;
        !body.burns && up.length() - body.radius_m < max_height_m && thrust.dot(up) > 0.0
    };
    let gravity = space.gravity_on_ship(&vessel.ship, motion.position);
    if space.bodies.iter().any(is_leaving) {
        gravity.clamp_length_max(LIFT_OFF_GRAVITY_SHARE * vessel.ship.handling().worst_m_s2())
    } else {
        gravity
    }
}
