//! The yardstick: the same hulls in plain rapier, with a collider for each cell and its own ray casts.

use glam::Vec2;
use hullsong_arena::{Arena, Vessel};
use hullsong_pilot::Team;
use hullsong_ship::TICK_S;
use rapier2d::prelude::*;

use crate::{
    fight::{Load, Shot},
    timing::Times,
};

pub(crate) struct Plain {
    world: PhysicsWorld,
}

impl Plain {
    pub(crate) fn like(arena: &Arena) -> Self {
        let mut plain = Self { world: PhysicsWorld::new() };
        plain.world.integration_parameters.dt = TICK_S;
        plain.world.gravity = Vec2::ZERO;
        arena.vessels().iter().for_each(|vessel| plain.add(vessel));
        plain
    }

    fn add(&mut self, vessel: &Vessel) {
        let (ship, motion) = (vessel.ship(), vessel.motion());
        let body =
            RigidBodyBuilder::dynamic().translation(motion.position).rotation(motion.angle());
        let body = self.world.insert_body(body.can_sleep(false));
        for (_, part) in ship.living() {
            let cell = ColliderBuilder::cuboid(0.5, 0.5)
                .translation(part.centre() - ship.mass().centre)
                .mass(part.prototype().mass_kg)
                .friction(0.2)
                .restitution(0.25)
                .user_data(tag(vessel.team()));
            self.world.insert_collider(cell, Some(body));
        }
        // The main engines' push, which keeps the fleets pressed together.
        let thrust_n = ship.handling().toward(Vec2::Y).y * ship.mass().kg;
        self.world.bodies[body].add_force(motion.nose() * thrust_n, true);
    }

    /// Steps once for each tick of the game, and casts the shots that it traced.
    pub(crate) fn run(&mut self, loads: &[Load]) -> Times {
        let mut times = Times::default();
        for load in loads {
            times.time(|| {
                self.world.step();
                load.shots.iter().filter(|shot| self.hits(shot)).count()
            });
        }
        times
    }

    fn hits(&self, shot: &Shot) -> bool {
        let is_foe = |_, collider: &Collider| collider.user_data != tag(shot.team);
        let filter = QueryFilter::default().predicate(&is_foe);
        self.world.cast_ray(&Ray::new(shot.from, shot.line), 1.0, true, filter).is_some()
    }

    pub(crate) fn print_load(&self) {
        println!("{:<40}{:>8}", "colliders in plain rapier", self.world.colliders.len());
    }
}

fn tag(team: Team) -> u128 {
    team.0.unsigned_abs().into()
}
