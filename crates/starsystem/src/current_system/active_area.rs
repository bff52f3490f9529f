//! Moves ships between the arena and the satellite tree. The player's ship and each of its drones
//! have an active area round them. A ship outside all of them is dormant, and follows an orbit.

use glam::Vec2;
use hullsong_arena::{Arena, ShipSpawn};
use hullsong_content::Content;
use hullsong_orbit::Trajectory;
use hullsong_pilot::{Motion, PilotKind, ShipId, Team};
use hullsong_ship::Ship;

use super::{Body, CurrentSystem, DormantShip, ShipTag};
use crate::TICKS_PER_SECOND;

const PLAYER_AREA_PS: f32 = 60.0;
const DRONE_AREA_PS: f32 = 20.0;
/// A ship goes dormant this much farther out than it wakes, so that it does not flicker at the edge.
const HYSTERESIS_PS: f32 = 10.0;
const UPDATE_EVERY_TICKS: u32 = 30;

impl CurrentSystem {
    /// Whether the active areas should be updated in this tick.
    pub fn is_area_update_due(&self) -> bool {
        self.ticks.is_multiple_of(UPDATE_EVERY_TICKS)
    }

    /// Wakes the ships that are near the `player` or its drones, and makes the others dormant.
    pub fn update_active_areas(&mut self, arena: &mut Arena, player: ShipId, content: &Content) {
        let own = arena.vessels().iter().filter(|own| own.is_active() && own.owner() == player);
        let areas: Vec<_> = own
            .map(|own| {
                let radius_ps = if own.has_core() { PLAYER_AREA_PS } else { DRONE_AREA_PS };
                (own.motion().position, radius_ps)
            })
            .collect();
        let ps = arena.ps();
        let is_inside = |position: Vec2, margin_ps: f32| {
            let contains = |&(centre, radius_ps): &(Vec2, f32)| {
                centre.distance(position) < (radius_ps + margin_ps) * ps
            };
            areas.iter().any(contains)
        };
        self.wake_ships(arena, content, |position| is_inside(position, 0.0));
        self.make_dormant(arena, |position| !is_inside(position, HYSTERESIS_PS));
    }

    /// Keeps the arena's origin near the `player`, where `f32` is precise. Returns how far it moved.
    pub fn recentre(&mut self, arena: &mut Arena, player: Vec2) -> Option<Vec2> {
        let shift = self.live.recentre(&mut self.tree, player)?;
        arena.move_origin(shift);
        Some(shift)
    }

    /// Wakes a ship that has just been added at `position`, however far off that is.
    pub fn wake_ship_at(&mut self, position: Vec2, arena: &mut Arena, content: &Content) {
        self.wake_ships(arena, content, |other| other.distance(position) < 1.0);
    }

    /// Moves ships into the arena. Each that stays dormant gets the orbit that fits where it is now.
    fn wake_ships(&mut self, arena: &mut Arena, content: &Content, is_near: impl Fn(Vec2) -> bool) {
        let area = self.live.active_area();
        let ships = self.tree.bodies().filter(|(_, body)| body.as_ship().is_some());
        let located: Vec<_> =
            ships.filter_map(|(id, _)| Some((id, area.locate(&self.tree, id)?))).collect();
        for (id, position) in located {
            let velocity = (area.velocity(&self.tree, id) * TICKS_PER_SECOND).as_vec2();
            // A ship that has fallen into a star wakes so that the arena can destroy it.
            let is_in_star = (self.live.globes())
                .any(|globe| globe.burns && globe.position.distance(position) < globe.radius_m);
            if !is_near(position) && !is_in_star {
                if let Some(Trajectory::Kepler(_) | Trajectory::NBody(_)) = self.tree.trajectory(id)
                {
                    area.release(&mut self.tree, id, velocity.as_dvec2() / TICKS_PER_SECOND, 0.0);
                }
                continue;
            }
            let Some(Body::Ship(dormant)) = self.tree.remove(id) else { continue };
            let DormantShip { tag, ship, team, pilot, angle } = *dormant;
            let Ok(ship) = Ship::restore(ship, content.catalogue()) else { continue };
            let name = ship.layout().design().name().to_owned();
            let has_thrusters =
                ship.layout().parts().iter().any(|part| part.machines().rocket.is_some());
            let is_idle = pilot.kind() == Some(PilotKind::Idle);
            let motion = Motion { velocity, ..Motion::at_rest(position, angle) };
            let mut arrival = ShipSpawn::new(name, ship, team, pilot, motion);
            // An open shop takes no damage from stray fire.
            arrival.invulnerable = tag == ShipTag::Station && team == Team::NEUTRAL;
            arrival.moored = match tag {
                ShipTag::Station | ShipTag::Asteroid => true,
                ShipTag::Actor(_) => !has_thrusters,
                ShipTag::Ally => is_idle,
                ShipTag::Resident(_) => false,
            };
            let id = arena.spawn(arrival);
            self.active_ships.insert(id, tag);
            if is_in_star {
                arena.destroy(id);
            }
        }
    }

    fn make_dormant(&mut self, arena: &mut Arena, is_far: impl Fn(Vec2) -> bool) {
        let is_leaving = |id: &ShipId, _: &mut ShipTag| {
            arena.vessel(*id).is_some_and(|vessel| {
                let ship = vessel.ship();
                is_far(vessel.motion().position)
                    && ship.layout().core().is_some_and(|core| ship.has_part(core))
            })
        };
        let leaving: Vec<_> = self.active_ships.extract_if(.., is_leaving).collect();
        for (id, tag) in leaving {
            let Some(ShipSpawn { ship, team, pilot, motion, moored, .. }) = arena.despawn(id)
            else {
                continue;
            };
            // The ship will wake under a new id, and perhaps with its drones rebuilt.
            arena.shut_down_drones_of(id);
            // A ship with thrusters holds its place, and a Warden must stay where it can be found.
            let has_thrusters = ship.live_parts().any(|(_, part)| part.machines().rocket.is_some());
            let holds_place = moored || has_thrusters || tag.is_warden();
            let pilot = pilot.without_target();
            let dormant =
                DormantShip { tag, ship: ship.record(), team, pilot, angle: motion.angle() };
            if let Some(id) = self.insert(motion.position, Body::Ship(Box::new(dormant)))
                && !holds_place
            {
                let velocity = motion.velocity.as_dvec2() / TICKS_PER_SECOND;
                let radius_m = ship.mass().radius_m.into();
                self.live.active_area().release(&mut self.tree, id, velocity, radius_m);
            }
        }
    }
}
