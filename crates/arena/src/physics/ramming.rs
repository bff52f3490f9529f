//! Ramming: a collision damages both vessels, by the impulse beyond a harmless bump.

use glam::Vec2;
use hullsong_ship::{Explosive, Ship, TICK_S};
use rapier2d::prelude::*;

use crate::{
    Arena, ArenaRules, DamageCause, Event, PerkTrigger, Vessel, Weapon, crowding,
    perks::{Occurrence, is_fair_game},
};

/// A gentler collision does no damage.
const MIN_DAMAGE: f32 = 1.0;
/// A part that crumbles lasts this long under a ship that presses on it.
const CRUMBLES_S: f32 = 0.6;

/// A collision between two vessels that is hard enough to do damage, or in which one is moored.
pub(super) struct Collision {
    /// Indices into the arena's vessels.
    vessels: [usize; 2],
    /// The point at which each vessel is hit, in its own frame.
    points: [Vec2; 2],
    /// The contact normal, from the first vessel into the second.
    normal: Vec2,
    damage: f32,
}

/// The damaging collisions of the last physics step.
pub(super) fn find(world: &PhysicsWorld, vessels: &[Vessel], rules: &ArenaRules) -> Vec<Collision> {
    // A planet's user data does not fit in a `usize`, so a planet gives no index.
    let index = |collider| {
        usize::try_from(world.bodies[world.colliders.get(collider)?.parent()?].user_data).ok()
    };
    let collision = |pair: &ContactPair| {
        let impulse_ns = Some(pair.total_impulse().length()).filter(|&impulse| impulse > 0.0)?;
        let indices = [index(pair.collider1)?, index(pair.collider2)?];
        let [first, second] = indices.map(|index| &vessels[index]);
        let (manifold, contact) = pair.find_deepest_contact()?;
        let point = |vessel: &Vessel, shape: Option<&Pose>, point| {
            shape.map_or(point, |shape| shape.transform_point(point)) + vessel.ship.mass().centre
        };
        let points = [
            point(first, manifold.subshape_pos1(), contact.local_p1),
            point(second, manifold.subshape_pos2(), contact.local_p2),
        ];
        let velocity = |vessel: &Vessel, point| vessel.motion().velocity_at(vessel.to_arena(point));
        // Ships that only lean on each other take no harm, however hard they push.
        let closing_m_s = (velocity(first, points[0]) - velocity(second, points[1])).length();
        let harmful = 1.0 - rules.ramming.harmless_m_s / closing_m_s;
        let damage = impulse_ns / 1000.0 * rules.ramming.damage_per_kns * harmful;
        (damage > MIN_DAMAGE || first.is_moored() || second.is_moored()).then_some(Collision {
            vessels: indices,
            points,
            normal: manifold.data.normal,
            damage,
        })
    };
    world.contact_pairs().filter_map(collision).collect()
}

/// Wears down the parts that crumble, of those that touch a `point` of a `ship`.
fn crumble(ship: &mut Ship, point: Vec2) {
    for corner in [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), Vec2::NEG_ONE.perp()] {
        let layout = ship.layout();
        let part = layout.grid().part_at((point + 0.3 * corner).floor().as_ivec2());
        if let Some(part) = part.filter(|&part| layout.parts()[part].prototype().crumbles) {
            ship.damage_part(part, layout.parts()[part].prototype().health * TICK_S / CRUMBLES_S);
            ship.take_damage_tally();
        }
    }
}

impl Arena {
    pub(super) fn apply_collision(&mut self, collision: &Collision) {
        let directions = [-collision.normal, collision.normal];
        let struck = [0, 1].map(|side| {
            let vessel = &self.vessels[collision.vessels[side]];
            let point = collision.points[side];
            let inward = vessel.motion().to_body(directions[side]);
            let part = vessel.ship.first_part_along(point - inward, point + inward)?.part;
            // A ram next to the part that is hit counts too, so that a wedge in front does not
            // blunt it.
            let parts = vessel.ship.layout().parts();
            let mut near = [&part].into_iter().chain(parts[part].joints());
            Some((
                part,
                near.find_map(|&index| {
                    parts[index].machines().ram.filter(|_| vessel.ship.has_part(index))
                }),
            ))
        });
        for (index, point) in collision.vessels.into_iter().zip(collision.points) {
            crumble(&mut self.vessels[index].ship, point);
        }
        if collision.damage <= MIN_DAMAGE {
            // A ship that hits hard is still moving, and so is not caught.
            let bodies = &self.state.environment.space.bodies;
            crowding::free_if_caught(&mut self.vessels, collision.vessels, bodies);
            return;
        }
        let ram = |side: usize| struck[side].and_then(|(_, ram)| ram);
        for (side, direction) in directions.into_iter().enumerate() {
            let index = collision.vessels[side];
            let by = self.vessels[collision.vessels[1 - side]].damage_source();
            let is_hostile = self.vessels[index]
                .team()
                .opposes(self.vessels[collision.vessels[1 - side]].team());
            let vessel = &mut self.vessels[index];
            // A drone detonates on any hostile contact, since a missile with one thruster often
            // arrives side on.
            if is_hostile && vessel.ship.is_drone() {
                vessel.ship.detonate();
            }
            let point = collision.points[side];
            if let Some((part, _)) = struck[side] {
                let ship = vessel.id();
                let at = vessel.to_arena(point);
                let weapon = Weapon::Ram;
                let velocity = vessel.motion().velocity_at(at);
                self.events.push(Event::Hit {
                    ship,
                    part,
                    by: by.ship,
                    weapon,
                    at,
                    velocity,
                    direction,
                });
            }
            if !vessel.is_immune() {
                let takes = ram(side).map_or(1.0, |ram| ram.takes);
                let deals = ram(1 - side).map_or(1.0, |ram| ram.deals);
                // A stronger ram also bites deeper, or it could never reach a large ship's core.
                let radius_m = self.rules.ramming.radius_m * libm::cbrtf(deals).clamp(1.0, 3.0);
                let damage = collision.damage * takes * deals;
                vessel.ship.apply_blast(point, Explosive::new(radius_m, damage));
            }
            if is_fair_game(vessel) {
                let ram = Occurrence::at(PerkTrigger::Ram, vessel.to_arena(point));
                self.state.perks.record(by.ship, Occurrence { other: Some(vessel.id()), ..ram });
            }
            self.credit_damage(index, Some(by), DamageCause::Ram);
            self.record_attacker(index, by);
        }
    }
}
