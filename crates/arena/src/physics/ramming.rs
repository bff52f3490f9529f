//! Collisions hurt both sides, by the impulse beyond a harmless bump.

use glam::Vec2;
use hullsong_ship::Explosive;
use rapier2d::prelude::*;

use crate::{Arena, Event, Rules, Vessel, Weapon};

pub(super) struct Ram {
    /// Indices into the arena's vessels.
    vessels: [usize; 2],
    /// Where each is struck, in its own frame.
    points: [Vec2; 2],
    /// From the first into the second.
    normal: Vec2,
    damage: f32,
}

pub(super) fn find(world: &PhysicsWorld, vessels: &[Vessel], rules: &Rules) -> Vec<Ram> {
    // A globe has none.
    let index = |collider| {
        usize::try_from(world.bodies[world.colliders.get(collider)?.parent()?].user_data).ok()
    };
    let ram = |pair: &ContactPair| {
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
        (damage > 1.0).then_some(Ram {
            vessels: indices,
            points,
            normal: manifold.data.normal,
            damage,
        })
    };
    world.contact_pairs().filter_map(ram).collect()
}

impl Arena {
    pub(super) fn suffer(&mut self, ram: &Ram) {
        let directions = [-ram.normal, ram.normal];
        let struck = [0, 1].map(|side| {
            let vessel = &self.vessels[ram.vessels[side]];
            let (point, inward) = (ram.points[side], vessel.motion().to_body(directions[side]));
            let part = vessel.ship.first_part_along(point - inward, point + inward)?.part;
            // A wedge that streamlines a ram does not blunt it.
            let parts = vessel.ship.layout().parts();
            let mut near = [&part].into_iter().chain(parts[part].joints());
            Some((
                part,
                near.find_map(|&it| parts[it].machines().ram.filter(|_| vessel.ship.has(it))),
            ))
        });
        let prow = |side: usize| struck[side].and_then(|(_, prow)| prow);
        for (side, direction) in directions.into_iter().enumerate() {
            let (index, by) = (ram.vessels[side], self.vessels[ram.vessels[1 - side]].culprit());
            let is_hostile =
                self.vessels[index].team().opposes(self.vessels[ram.vessels[1 - side]].team());
            let vessel = &mut self.vessels[index];
            // A missile with one thruster often arrives side on.
            if is_hostile && vessel.ship.is_drone() {
                vessel.ship.detonate();
            }
            let point = ram.points[side];
            if let Some((part, _)) = struck[side] {
                let (ship, at) = (vessel.id(), vessel.to_arena(point));
                let (weapon, velocity) = (Weapon::Ram, vessel.motion().velocity_at(at));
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
            if !vessel.is_proof() {
                let factor = prow(side).map_or(1.0, |it| it.takes)
                    * prow(1 - side).map_or(1.0, |it| it.deals);
                vessel
                    .ship
                    .blast(point, Explosive::new(self.rules.ramming.radius_m, ram.damage * factor));
            }
            self.blame(index, by);
        }
    }
}
