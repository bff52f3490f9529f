//! The yardstick: the same hulls and shots in plain rapier, with a collider for each part and its own
//! ray casts. Each body is sent after the game's, and loses the colliders of the parts that that lost.

use std::collections::BTreeMap;

use glam::Vec2;
use hullsong_pilot::{ShipId, Team};
use hullsong_ship::TICK_S;
use rapier2d::prelude::*;

use crate::{
    load::{Body, Load, Shot},
    times::Times,
};

/// As in the game, a shape is a little smaller than its cell.
const HALF_CELL_M: f32 = 0.47;

struct Plain {
    world: PhysicsWorld,
    /// With the collider of each part.
    bodies: BTreeMap<ShipId, (RigidBodyHandle, Vec<ColliderHandle>)>,
}

/// Only rapier's step and its ray casts are timed.
pub(crate) fn follow(loads: &[Load]) -> Times {
    let mut plain = Plain { world: PhysicsWorld::new(), bodies: BTreeMap::new() };
    plain.world.integration_parameters.dt = TICK_S;
    plain.world.gravity = Vec2::ZERO;
    let mut times = Times::default();
    for load in loads {
        let gone = plain.bodies.extract_if(.., |id, _| !load.bodies.contains_key(id));
        gone.for_each(|(_, (body, _))| drop(plain.world.remove_body(body)));
        load.bodies.iter().for_each(|(&id, body)| plain.chase(id, body));
        times.time(|| {
            plain.world.step();
            load.shots.iter().filter(|shot| plain.hits(shot)).count()
        });
    }
    times
}

impl Plain {
    fn chase(&mut self, id: ShipId, it: &Body) {
        let world = &mut self.world;
        let (body, cells) = self.bodies.entry(id).or_insert_with(|| insert(world, it));
        it.gone.iter().for_each(|&part| drop(world.remove_collider(cells[part])));
        let body = &mut world.bodies[*body];
        let centre = it.motion.position + it.motion.to_arena(body.local_center_of_mass());
        let turn = Vec2::new(body.rotation().re, body.rotation().im).perp_dot(it.motion.rotation);
        body.set_linvel((centre - body.center_of_mass()) / TICK_S, false);
        body.set_angvel(turn / TICK_S, false);
    }

    fn hits(&self, shot: &Shot) -> bool {
        let is_foe = |_, collider: &Collider| collider.user_data != tag(shot.team);
        let filter = QueryFilter::default().predicate(&is_foe);
        self.world.cast_ray(&Ray::new(shot.from, shot.line), 1.0, true, filter).is_some()
    }
}

fn insert(world: &mut PhysicsWorld, it: &Body) -> (RigidBodyHandle, Vec<ColliderHandle>) {
    let body =
        RigidBodyBuilder::dynamic().translation(it.motion.position).rotation(it.motion.angle());
    let body = world.insert_body(body.can_sleep(false));
    let cells = it.layout.parts().iter().map(|part| {
        let shape = match part.wedge_corners() {
            Some(corners) => {
                let [a, b, c] = corners.map(|it| (it - part.centre()) * 2.0 * HALF_CELL_M);
                ColliderBuilder::triangle(a, b, c)
            }
            None => ColliderBuilder::cuboid(HALF_CELL_M, HALF_CELL_M),
        };
        let cell = shape.translation(part.centre()).mass(part.prototype().mass_kg);
        world.insert_collider(
            cell.friction(0.2).restitution(0.25).user_data(tag(it.team)),
            Some(body),
        )
    });
    (body, cells.collect())
}

fn tag(team: Team) -> u128 {
    team.0.unsigned_abs().into()
}
