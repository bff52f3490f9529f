//! Rapier: one body and one compound collider for each vessel, with its origin at the centre of
//! mass.

mod ground;
mod hull;
mod ramming;

use std::collections::BTreeMap;

use glam::Vec2;
use hullsong_pilot::{CelestialBody, Motion, ShipId};
use hullsong_ship::TICK_S;
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Arena, Vessel};

/// How far ahead rapier predicts contacts. Without that, rams from 120 m/s leave ships stuck inside
/// each other.
const SOFT_CCD_M: f32 = 4.0;

/// The rapier world. Only [`Self::step`] changes it, so a snapshot never has changes pending.
#[derive(Serialize, Deserialize)]
pub(crate) struct Physics {
    world: PhysicsWorld,
    bodies: BTreeMap<ShipId, Body>,
    /// The rapier body of each planet, by the planet's id.
    ground: BTreeMap<usize, RigidBodyHandle>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Body {
    body: RigidBodyHandle,
    collider: ColliderHandle,
    /// The revision of the vessel that the collider was built from.
    revision: u32,
}

impl Physics {
    pub(crate) fn new() -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = TICK_S;
        world.gravity = Vec2::ZERO;
        Self { world, bodies: BTreeMap::new(), ground: BTreeMap::new() }
    }

    /// Whether the vessel `id` was there at the last step. This relies on ids only going up.
    pub(crate) fn has_simulated(&self, id: ShipId) -> bool {
        self.bodies.last_key_value().is_some_and(|(&newest, _)| id <= newest)
    }

    /// How many pairs of bodies touched in the last step.
    pub(crate) fn touching_pairs(&self) -> usize {
        self.world.contact_pairs().filter(|pair| pair.has_any_active_contact()).count()
    }

    /// Steps the vessels, and returns the motion that each has afterwards.
    fn step(&mut self, vessels: &[Vessel], celestial_bodies: &[CelestialBody]) -> Vec<Motion> {
        self.bodies.retain(|id, body| {
            let stays = vessels.binary_search_by_key(id, Vessel::id).is_ok();
            if !stays {
                self.world.remove_body(body.body);
            }
            stays
        });
        let handles: Vec<_> = (vessels.iter().enumerate())
            .map(|(index, vessel)| self.update(vessel, index))
            .collect();
        self.update_ground(celestial_bodies);
        // Rapier sweeps each fast body against the fixed ones, and prepares to even if there are
        // none.
        let has_fixed_bodies =
            !celestial_bodies.is_empty() || vessels.iter().any(Vessel::is_moored);
        self.world.integration_parameters.max_ccd_substeps = has_fixed_bodies.into();
        self.world.step();
        let motion = |body: &RigidBody| Motion {
            position: body.translation(),
            rotation: Vec2::new(body.rotation().re, body.rotation().im),
            velocity: body.linvel(),
            spin: body.angvel(),
        };
        handles.into_iter().map(|handle| motion(&self.world.bodies[handle])).collect()
    }

    /// Brings rapier's body into line with `vessel`, and tags it with the vessel's `index`.
    fn update(&mut self, vessel: &Vessel, index: usize) -> RigidBodyHandle {
        let world = &mut self.world;
        let status = &vessel.status;
        let motion = vessel.motion();
        let rotation = Rotation::from_cos_sin_unchecked(motion.rotation.x, motion.rotation.y);
        let pose = Pose::from_parts(motion.position, rotation);
        let known = self.bodies.entry(status.id).or_insert_with(|| {
            let kind = if status.moored { RigidBodyType::Fixed } else { RigidBodyType::Dynamic };
            let body = RigidBodyBuilder::new(kind).pose(pose).can_sleep(false);
            let (body, collider) =
                world.insert(body.soft_ccd_prediction(SOFT_CCD_M), hull::collider(&vessel.ship));
            Body { body, collider, revision: status.revision }
        });
        if known.revision != status.revision {
            world.bodies[known.body].set_position(pose, false);
            let collider = &mut world.colliders[known.collider];
            collider.set_shape(hull::shape(&vessel.ship));
            collider.set_mass_properties(hull::mass_properties(&vessel.ship));
            known.revision = status.revision;
        }
        let body = &mut world.bodies[known.body];
        body.user_data = index as u128;
        body.set_linvel(motion.velocity, false);
        body.set_angvel(motion.spin, false);
        known.body
    }
}

impl Arena {
    pub(crate) fn run_physics(&mut self) {
        let bodies = &self.state.environment.space.bodies;
        let after = self.physics.step(&self.vessels, bodies);
        // Impacts are measured first, while the vessels still have the velocities at which they
        // met.
        let collisions = ramming::find(&self.physics.world, &self.vessels, &self.rules);
        ground::apply_landings(
            &self.physics.world,
            bodies,
            &mut self.vessels,
            self.rules.ramming,
            &mut self.events,
        );
        for (vessel, motion) in self.vessels.iter_mut().zip(after) {
            vessel.status.motion = motion;
        }
        for collision in collisions {
            self.apply_collision(&collision);
        }
    }
}
