//! Planets in the physics engine: what strikes one is hurt, and what settles on one has landed.

use glam::Vec2;
use hullsong_pilot::Globe;
use hullsong_ship::{Assist, Explosive};
use rapier2d::prelude::*;

use super::Physics;
use crate::{Arena, Event, Vessel, Weapon};

/// Marks the body of a globe, beside its id. A vessel's has its index.
const GLOBE: u128 = 1 << 64;
/// Enough to hold a ship on a slope of its own hull.
const GRIP: f32 = 2.0;
/// A ship counts as landed for this long after it last touched, since contacts flicker.
const STAYS_TICKS: u32 = 40;
/// Ground is softer than a hull.
const SOFTNESS: f32 = 0.35;
/// It forgives this many times the speed that a hull does.
const GENTLE: f32 = 2.0;
/// Above this speed, the harm goes deeper into the ship.
const CRUMPLES_M_S: f32 = 35.0;

impl Physics {
    pub(super) fn update_ground(&mut self, globes: &[Globe]) {
        let solid = || globes.iter().filter(|it| !it.burns);
        self.ground.retain(|&id, &mut body| {
            let stays = solid().any(|it| it.id == id);
            if !stays {
                self.world.remove_body(body);
            }
            stays
        });
        for globe in solid() {
            let pose = Pose::from_translation(globe.position);
            let handle = *self.ground.entry(globe.id).or_insert_with(|| {
                let body = RigidBodyBuilder::kinematic_velocity_based()
                    .pose(pose)
                    .can_sleep(false)
                    .user_data(GLOBE | globe.id as u128);
                let ball = ColliderBuilder::ball(globe.radius_m)
                    .friction(GRIP)
                    .friction_combine_rule(CoefficientCombineRule::Max);
                self.world
                    .insert(body, ball.restitution_combine_rule(CoefficientCombineRule::Min))
                    .0
            });
            let body = &mut self.world.bodies[handle];
            body.set_translation(globe.position, false);
            body.set_linvel(globe.velocity, false);
            body.set_angvel(globe.spin, false);
        }
    }
}

impl Arena {
    /// The vessels still have the velocities at which they came down.
    pub(super) fn touch_down(&mut self) {
        for status in self.vessels.iter_mut().map(|it| &mut it.status) {
            status.ground = status.ground.and_then(|(id, ticks)| Some((id, ticks.checked_sub(1)?)));
        }
        let (world, globes) = (&self.physics.world, &self.state.environment.space.globes);
        let touches = world.contact_pairs().filter_map(|pair| {
            let [one, other] = [pair.collider1, pair.collider2]
                .map(|it| Some(world.bodies[world.colliders.get(it)?.parent()?].user_data));
            let (index, globe) = (one?.min(other?), one?.max(other?).checked_sub(GLOBE)?);
            Some((
                usize::try_from(index).ok()?,
                globes.iter().find(|it| it.id as u128 == globe)?,
                pair.total_impulse().length(),
            ))
        });
        for (index, globe, impulse_ns) in touches.filter(|it| it.2 > 0.0) {
            let (vessel, rules) = (&mut self.vessels[index], self.rules.ramming);
            let down = (globe.position - vessel.motion().position).normalize_or_zero();
            let speed_m_s = (vessel.motion().velocity - globe.velocity).dot(down).max(0.1);
            let harmful = 1.0 - GENTLE * rules.harmless_m_s / speed_m_s;
            vessel.status.ground = Some((globe.id, STAYS_TICKS));
            let lowest = vessel.ship.living().max_by(|a, b| {
                vessel
                    .to_arena(a.1.centre())
                    .dot(down)
                    .total_cmp(&vessel.to_arena(b.1.centre()).dot(down))
            });
            let Some((part, point)) = lowest
                .map(|it| (it.0, it.1.centre()))
                .filter(|_| harmful > 0.0 && !vessel.is_proof())
            else {
                continue;
            };
            vessel.ship.blast(
                point,
                Explosive::new(
                    rules.radius_m * (speed_m_s / CRUMPLES_M_S).max(1.0),
                    SOFTNESS * impulse_ns / 1000.0 * rules.damage_per_kns * harmful,
                ),
            );
            let (ship, at) = (vessel.id(), vessel.to_arena(point));
            self.events.push(Event::Hit {
                ship,
                part,
                by: ship,
                weapon: Weapon::Ram,
                at,
                velocity: globe.velocity,
                direction: -down,
            });
        }
    }
}

impl Vessel {
    /// The id of the globe that it rests on.
    pub fn landed_on(&self) -> Option<usize> {
        self.status.ground.map(|it| it.0)
    }

    /// On the ground, a player who lets go of the stick lets the engines rest.
    pub(crate) fn settle(&mut self) {
        let controls = &mut self.status.controls;
        if self.status.ground.is_some() && controls.movement == Vec2::ZERO {
            (controls.assist, controls.turn) = (Assist::Off, 0.0);
        }
    }
}
