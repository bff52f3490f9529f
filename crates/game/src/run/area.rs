//! The active areas: round the player, and round each of the player's drones. A ship that leaves them
//! all gets the trajectory that fits, until one reaches it again.

use glam::Vec2;
use hullsong_arena::Arrival;
use hullsong_orbit::Trajectory;
use hullsong_pilot::{Motion, Team};
use hullsong_ship::Ship;

use super::{
    News, Turn,
    here::{Body, Dormant, Here, Tag},
    roster::Role,
};
use crate::sky::TICKS_A_SECOND;

/// The radii of the player's area and of a drone's. A ship leaves one this much farther out than it
/// joins.
const AREAS_PS: [f32; 2] = [60.0, 20.0];
const SLACK_PS: f32 = 10.0;
const TENDED_EVERY_TICKS: u32 = 30;

impl Turn<'_> {
    pub(super) fn tend_the_areas(&mut self) {
        let player = self.arena.vessel(self.run.player).map(|it| it.motion().position);
        let Some(player) =
            player.filter(|_| self.run.here.ticks.is_multiple_of(TENDED_EVERY_TICKS))
        else {
            return;
        };
        let own = self
            .arena
            .vessels()
            .iter()
            .filter(|it| it.is_running() && it.master() == self.run.player);
        let areas: Vec<_> =
            own.map(|it| (it.motion().position, AREAS_PS[usize::from(!it.is_ship())])).collect();
        let ps = self.arena.ps();
        let is_within = |at: Vec2, slack_ps: f32| {
            areas.iter().any(|it| it.0.distance(at) < (it.1 + slack_ps) * ps)
        };
        self.wake_ships(|at| is_within(at, 0.0));
        self.rest_ships(|at| !is_within(at, SLACK_PS));
        self.come_upon_wormholes();
        let Here { tree, sky, .. } = &mut self.run.here;
        if let Some(shift) = sky.area.follow(tree, player) {
            sky.look(tree);
            self.arena.move_origin(shift);
            self.run
                .passage
                .iter_mut()
                .flat_map(|it| &mut it.rocks)
                .for_each(|it| it.position -= shift);
            self.move_the_stories(shift);
            self.tell(News::OriginMoved(shift));
        }
    }

    /// Those that stay out are given the trajectory that fits where they have got to.
    pub(super) fn wake_ships(&mut self, is_near: impl Fn(Vec2) -> bool) {
        let (area, here) = (self.run.here.sky.area, &mut self.run.here);
        let ships = here.tree.bodies().filter(|(_, body)| matches!(body, Body::Ship(_)));
        let placed = ships.filter_map(|(id, _)| Some((id, area.locate(&here.tree, id)?)));
        for (id, at) in placed.collect::<Vec<_>>() {
            let velocity = (area.velocity(&here.tree, id) * TICKS_A_SECOND).as_vec2();
            // What falls into a star is brought in to burn.
            let is_burning =
                here.sky.globes().any(|it| it.burns && it.position.distance(at) < it.radius_m);
            if !is_near(at) && !is_burning {
                if matches!(
                    here.tree.trajectory(id),
                    Some(Trajectory::Kepler(_) | Trajectory::NBody(_))
                ) {
                    area.release(&mut here.tree, id, velocity.as_dvec2() / TICKS_A_SECOND, 0.0);
                }
                continue;
            }
            let Some(Body::Ship(dormant)) = here.tree.remove(id) else { continue };
            let Dormant { tag, ship, team, pilot, angle } = *dormant;
            let Ok(ship) = Ship::restore(ship, self.content.catalogue()) else { continue };
            let name = ship.layout().design().name().to_owned();
            let mut arrival = Arrival::new(
                name,
                ship,
                team,
                pilot,
                Motion { velocity, ..Motion::at_rest(at, angle) },
            );
            // An open shop shrugs off stray fire.
            arrival.invulnerable = tag == Tag::Station && team == Team::NEUTRAL;
            let is_built_to_move =
                arrival.ship.layout().parts().iter().any(|it| it.machines().rocket.is_some());
            arrival.moored =
                tag == Tag::Station || matches!(tag, Tag::Cast(_) if !is_built_to_move);
            let id = self.arena.enter(arrival);
            here.present.insert(id, tag);
            if is_burning {
                self.arena.engulf(id);
            }
        }
    }

    fn rest_ships(&mut self, is_far: impl Fn(Vec2) -> bool) {
        let here = &mut self.run.here;
        let is_due = |id: &_, _: &mut _| {
            self.arena.vessel(*id).is_some_and(|it| {
                is_far(it.motion().position)
                    && it.ship().layout().core().is_some_and(|core| it.ship().has(core))
            })
        };
        for (id, tag) in here.present.extract_if(.., is_due).collect::<Vec<_>>() {
            let Some(Arrival { ship, team, pilot, motion, moored, .. }) = self.arena.leave(id)
            else {
                continue;
            };
            // It comes back under a new id, and perhaps repaired.
            self.arena.shut_down_drones_of(id);
            // A pilot who can, holds station. A Warden has to stay where it can be found.
            let has_thrusters = ship.living().any(|(_, it)| it.machines().rocket.is_some());
            let stays = moored
                || has_thrusters
                || matches!(tag, Tag::Resident(it) if it.role == Role::Warden);
            let (pilot, angle) = (pilot.at_ease(), motion.angle());
            let id = here.put(motion.position, Body::dormant(tag, &ship, team, pilot, angle));
            if let Some(id) = id.filter(|_| !stays) {
                here.sky.area.release(
                    &mut here.tree,
                    id,
                    motion.velocity.as_dvec2() / TICKS_A_SECOND,
                    ship.mass().radius_m.into(),
                );
            }
        }
    }
}
