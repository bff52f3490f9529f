//! The baseline: the same hulls and shots in plain rapier, with a collider for each part and a ray
//! cast for each shot. Each body is steered after the game's, and loses the same parts.

use std::collections::BTreeMap;

use glam::Vec2;
use hullsong_pilot::{ShipId, Team};
use hullsong_ship::TICK_S;
use rapier2d::prelude::*;

use crate::{
    timings::Timings,
    workload::{Body, ShotPath, TickWorkload},
};

/// As in the game, a collider is a little smaller than its cell.
const HALF_CELL_M: f32 = 0.47;

struct Baseline {
    world: PhysicsWorld,
    handles: BTreeMap<ShipId, Handles>,
}

struct Handles {
    body: RigidBodyHandle,
    /// The collider of each part, by the part's index.
    colliders: Vec<ColliderHandle>,
}

/// Replays a recorded fight. Only rapier's step and its ray casts are timed.
pub(crate) fn replay(ticks: &[TickWorkload]) -> Timings {
    let mut baseline = Baseline { world: PhysicsWorld::new(), handles: BTreeMap::new() };
    baseline.world.integration_parameters.dt = TICK_S;
    baseline.world.gravity = Vec2::ZERO;
    let mut timings = Timings::default();
    for tick in ticks {
        for (_, gone) in baseline.handles.extract_if(.., |id, _| !tick.bodies.contains_key(id)) {
            baseline.world.remove_body(gone.body);
        }
        for (&id, recorded) in &tick.bodies {
            baseline.follow(id, recorded);
        }
        timings.time(|| {
            baseline.world.step();
            tick.shots.iter().filter(|shot| baseline.hits_enemy(shot)).count()
        });
    }
    timings
}

impl Baseline {
    /// Sets a body's velocities so that the next step takes it to its `recorded` pose.
    fn follow(&mut self, id: ShipId, recorded: &Body) {
        let world = &mut self.world;
        let handles = self.handles.entry(id).or_insert_with(|| insert_body(world, recorded));
        for &part in &recorded.lost_parts {
            world.remove_collider(handles.colliders[part]);
        }
        let body = &mut world.bodies[handles.body];
        let motion = recorded.motion;
        let centre = motion.position + motion.to_arena(body.local_center_of_mass());
        let turn = Vec2::new(body.rotation().re, body.rotation().im).perp_dot(motion.rotation);
        body.set_linvel((centre - body.center_of_mass()) / TICK_S, false);
        body.set_angvel(turn / TICK_S, false);
    }

    fn hits_enemy(&self, shot: &ShotPath) -> bool {
        let is_enemy = |_, collider: &Collider| collider.user_data != team_tag(shot.team);
        let filter = QueryFilter::default().predicate(&is_enemy);
        self.world.cast_ray(&Ray::new(shot.from, shot.displacement), 1.0, true, filter).is_some()
    }
}

fn insert_body(world: &mut PhysicsWorld, recorded: &Body) -> Handles {
    let builder = RigidBodyBuilder::dynamic()
        .translation(recorded.motion.position)
        .rotation(recorded.motion.angle())
        .can_sleep(false);
    let body = world.insert_body(builder);
    let colliders = recorded.layout.parts().iter().map(|part| {
        let shape = match part.wedge_corners() {
            Some(corners) => {
                let [a, b, c] = corners.map(|corner| (corner - part.centre()) * 2.0 * HALF_CELL_M);
                ColliderBuilder::triangle(a, b, c)
            }
            None => ColliderBuilder::cuboid(HALF_CELL_M, HALF_CELL_M),
        };
        let collider = shape
            .translation(part.centre())
            .mass(part.prototype().mass_kg)
            .friction(0.2)
            .restitution(0.25)
            .user_data(team_tag(recorded.team));
        world.insert_collider(collider, Some(body))
    });
    Handles { body, colliders: colliders.collect() }
}

fn team_tag(team: Team) -> u128 {
    team.0.unsigned_abs().into()
}
