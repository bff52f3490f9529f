//! Planets in the physics engine. A vessel that hits one is damaged, and one that touches it has
//! landed.

use hullsong_pilot::CelestialBody;
use hullsong_ship::Explosive;
use rapier2d::prelude::*;

use super::Physics;
use crate::{Event, Vessel, Weapon, rules::Ramming, vessel::Landing};

/// The bit that marks a planet in a rapier body's user data, beside its id. A vessel's user data is
/// its index.
const PLANET_BIT: u128 = 1 << 64;
/// The friction of the ground, which is enough to hold a ship that stands on a sloping hull.
const FRICTION: f32 = 2.0;
/// A ship counts as landed for this long after it last touched, since contacts flicker.
const LANDED_TICKS: u32 = 40;
/// The damage of hitting the ground, as a share of that of hitting a hull.
const DAMAGE_SHARE: f32 = 0.35;
/// The harmless speed of hitting the ground, as a multiple of that of hitting a hull.
const HARMLESS_SPEED_FACTOR: f32 = 2.0;
/// Above this speed, the damage goes deeper into the ship.
const CRUMPLES_M_S: f32 = 35.0;

impl Physics {
    pub(super) fn update_ground(&mut self, bodies: &[CelestialBody]) {
        let solid = || bodies.iter().filter(|planet| !planet.burns);
        self.ground.retain(|&id, &mut body| {
            let stays = solid().any(|planet| planet.id == id);
            if !stays {
                self.world.remove_body(body);
            }
            stays
        });
        for planet in solid() {
            let pose = Pose::from_translation(planet.position);
            let handle = *self.ground.entry(planet.id).or_insert_with(|| {
                let body = RigidBodyBuilder::kinematic_velocity_based()
                    .pose(pose)
                    .can_sleep(false)
                    .user_data(PLANET_BIT | planet.id as u128);
                let ball = ColliderBuilder::ball(planet.radius_m)
                    .friction(FRICTION)
                    .friction_combine_rule(CoefficientCombineRule::Max);
                self.world
                    .insert(body, ball.restitution_combine_rule(CoefficientCombineRule::Min))
                    .0
            });
            let body = &mut self.world.bodies[handle];
            body.set_translation(planet.position, false);
            body.set_linvel(planet.velocity, false);
            body.set_angvel(planet.spin, false);
        }
    }
}

/// Marks each vessel that touches a planet as landed, and damages those that came down too fast.
/// The vessels must still have their velocities from before the physics step.
pub(super) fn apply_landings(
    world: &PhysicsWorld,
    bodies: &[CelestialBody],
    vessels: &mut [Vessel],
    rules: Ramming,
    events: &mut Vec<Event>,
) {
    for Vessel { status, .. } in &mut *vessels {
        status.landing = status.landing.and_then(|landing| {
            Some(Landing { ticks_left: landing.ticks_left.checked_sub(1)?, ..landing })
        });
    }
    let touches = world.contact_pairs().filter_map(|pair| {
        let [one, other] = [pair.collider1, pair.collider2]
            .map(|collider| Some(world.bodies[world.colliders.get(collider)?.parent()?].user_data));
        let index = usize::try_from(one?.min(other?)).ok()?;
        let planet_id = one?.max(other?).checked_sub(PLANET_BIT)?;
        let planet = bodies.iter().find(|body| body.id as u128 == planet_id)?;
        let impulse_ns = pair.total_impulse().length();
        (impulse_ns > 0.0).then_some((index, planet, impulse_ns))
    });
    for (index, planet, impulse_ns) in touches {
        let vessel = &mut vessels[index];
        vessel.status.landing = Some(Landing { body: planet.id, ticks_left: LANDED_TICKS });
        let down = (planet.position - vessel.motion().position).normalize_or_zero();
        let speed_m_s = (vessel.motion().velocity - planet.velocity).dot(down).max(0.1);
        let harmful = 1.0 - HARMLESS_SPEED_FACTOR * rules.harmless_m_s / speed_m_s;
        let depth = |point| vessel.to_arena(point).dot(down);
        let centres = vessel.ship.live_parts().map(|(index, part)| (index, part.centre()));
        let lowest = centres.max_by(|&(_, a), &(_, b)| depth(a).total_cmp(&depth(b)));
        let Some((part, point)) = lowest.filter(|_| harmful > 0.0 && !vessel.is_immune()) else {
            continue;
        };
        let radius_m = rules.radius_m * (speed_m_s / CRUMPLES_M_S).max(1.0);
        let damage = DAMAGE_SHARE * impulse_ns / 1000.0 * rules.damage_per_kns * harmful;
        vessel.ship.apply_blast(point, Explosive::new(radius_m, damage));
        events.push(Event::Hit {
            ship: vessel.id(),
            part,
            by: vessel.id(),
            weapon: Weapon::Ram,
            at: vessel.to_arena(point),
            velocity: planet.velocity,
            direction: -down,
        });
    }
}
