//! Pilots: [`Sensors`] in, [`Controls`](hullsong_ship::Controls) out.
//!
//! This crate owns the enemy pilots (the Fly, the Hawk, the Vulture, the Warden and the ace), the
//! player's [`Helm`] and autopilot, and the gravity and lines of sight that they fly by. A pilot
//! has no other way to learn or to act, and the player is one pilot among the others. A name that
//! ends in `_ps` is a distance in PS: the side of a square with the area of the player's ship.
//!
//! ```
//! use glam::Vec2;
//! use hullsong_pilot::{CelestialBody, Helm, Pilot, Space};
//!
//! // The player's pilot has no kind, and picks no target of its own.
//! let pilot = Pilot::player(Helm::default());
//! assert_eq!((pilot.kind(), pilot.target()), (None, None));
//!
//! // A planet blocks the line of sight, a quarter of the way along.
//! let planet = CelestialBody { radius_m: 100.0, ..CelestialBody::default() };
//! let space = Space { bodies: vec![planet], ..Space::default() };
//! assert_eq!(space.raycast(Vec2::new(-200.0, 0.0), Vec2::new(200.0, 0.0)), Some(0.25));
//! ```

mod ace;
mod autopilot;
mod contacts;
mod crippled;
mod danger;
mod envelope;
mod equipment;
mod fly;
mod follow;
mod hawk;
mod helm;
mod kd_tree;
mod motion;
mod pilot;
mod rules;
mod script;
mod sensors;
mod space;
mod steering;
mod targeting;
mod vulture;
mod warden;

pub use ace::AiGoal;
pub use autopilot::{AutopilotTarget, Obstacle};
pub use contacts::Contacts;
pub use crippled::{Crippling, ESCAPE_RANGE_PS, has_escaped};
pub use danger::{DangerZone, WardenContact};
pub use envelope::FlightEnvelope;
pub use helm::{Aim, Focus, Helm, Movement};
pub use kd_tree::{IndexedPoint, KdTree, NearestQuery};
pub use motion::Motion;
pub use pilot::{Pilot, PilotKind};
pub use rules::PilotRules;
pub use script::ScriptStep;
pub use sensors::{Contact, SIGHT_RANGE_PS, Sensors, ShipId, Team};
pub use space::{
    BURN_RANGE_RADII, CelestialBody, GRAVITY_RANGE_RADII, RestFrame, SHADOW_LENGTH_RADII, Space,
};
pub use steering::MAX_AIM_RADIUS_PS;
pub use targeting::LOSE_TARGET_PS;
pub use warden::{Attack, AttackAim, Opening, Phase, Stage, Warden, WardenTactics};
