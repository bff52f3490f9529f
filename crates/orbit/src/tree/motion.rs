//! Advances a tree in time, and chooses the trajectory of a satellite that leaves the physics engine.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{SatelliteId, SatelliteTree};
use crate::{Attractor, KeplerOrbit, Precision, RelativeState, Trajectory};

/// A satellite on the ground has landed if it is slower than this, in metres per tick.
const MAX_LANDED_SPEED: f64 = 0.02;

/// An attractor whose gravity reaches some satellite.
struct NearbyAttractor {
    id: SatelliteId,
    attractor: Attractor,
    /// From the attractor's centre to the satellite.
    offset_m: DVec2,
}

impl NearbyAttractor {
    fn altitude_m(&self) -> f64 {
        self.offset_m.length() - self.attractor.radius_m
    }
}

impl<Body> SatelliteTree<Body> {
    /// The current tick.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Gives a satellite gravity, and a surface to land on.
    pub fn set_attractor(&mut self, id: SatelliteId, attractor: Attractor) {
        if let Some(satellite) = self.satellites.get_mut(&id) {
            satellite.attractor = Some(attractor);
        }
    }

    /// The trajectory of a satellite.
    pub fn trajectory(&self, id: SatelliteId) -> Option<&Trajectory> {
        self.satellites.get(&id).map(|satellite| &satellite.trajectory)
    }

    /// Replaces a satellite's trajectory. One that is a function of time moves the satellite at once.
    pub fn set_trajectory(&mut self, id: SatelliteId, trajectory: Trajectory) {
        if let Some(satellite) = self.satellites.get_mut(&id) {
            satellite.trajectory = trajectory;
            self.sync_with_trajectory(id);
        }
    }

    /// Updates a satellite's position and velocity from its trajectory at the current tick.
    fn sync_with_trajectory(&mut self, id: SatelliteId) -> Option<()> {
        let precision = self.satellites.get(&self.parent(id)?)?.precision;
        let satellite = self.satellites.get_mut(&id)?;
        if let Some(state) = satellite.trajectory.state_at(self.tick) {
            satellite.position = precision.units(state.offset_m);
            satellite.velocity = state.velocity;
        } else {
            satellite.velocity = satellite.trajectory.integrated_velocity().unwrap_or_default();
        }
        Some(())
    }

    fn ids_where(&self, is_wanted: impl Fn(&Trajectory) -> bool) -> Vec<SatelliteId> {
        let wanted =
            self.satellites.iter().filter(|(_, satellite)| is_wanted(&satellite.trajectory));
        wanted.map(|(&id, _)| id).collect()
    }

    /// Jumps to any `tick`. Only satellites whose trajectory is a function of time move.
    pub fn skip_to(&mut self, tick: u64) {
        self.tick = tick;
        for id in self.ids_where(|trajectory| *trajectory != Trajectory::Fixed) {
            self.sync_with_trajectory(id);
        }
    }

    /// Advances by one tick. N-body motion is integrated by leapfrog: half a kick, a drift, and half a
    /// kick.
    pub fn step(&mut self) {
        let integrated = self.ids_where(|trajectory| trajectory.integrated_velocity().is_some());
        for &id in &integrated {
            self.half_kick(id);
        }
        for &id in &integrated {
            self.drift(id);
        }
        self.skip_to(self.tick.wrapping_add(1));
        for &id in &integrated {
            self.half_kick(id);
        }
    }

    fn half_kick(&mut self, id: SatelliteId) {
        if let Some(&Trajectory::NBody(velocity)) = self.trajectory(id) {
            let acceleration: DVec2 = self
                .attractors_near(id)
                .map(|near| near.attractor.acceleration_at(near.offset_m))
                .sum();
            self.set_trajectory(id, Trajectory::NBody(velocity + acceleration / 2.0));
        }
    }

    fn drift(&mut self, id: SatelliteId) -> Option<()> {
        let parent = self.parent(id)?;
        let offset_m = self.offset_m(parent, id)?;
        let planet = self.satellites.get(&parent)?.attractor;
        let trajectory = &mut self.satellites.get_mut(&id)?.trajectory;
        let displacement_m = if let Trajectory::NBody(velocity) = *trajectory {
            velocity
        } else {
            trajectory.fall(offset_m, &planet?, self.tick.wrapping_add(1))
        };
        self.shift(id, displacement_m)
    }

    fn attractors_near(&self, id: SatelliteId) -> impl Iterator<Item = NearbyAttractor> {
        let others = self.satellites.iter().filter(move |&(&other, _)| other != id);
        others.filter_map(move |(&other, satellite)| {
            let attractor = satellite.attractor?;
            let offset_m = self.offset_m(other, id)?;
            let near = NearbyAttractor { id: other, attractor, offset_m };
            (offset_m.length() <= attractor.reach_m).then_some(near)
        })
    }

    /// The velocity of `to` relative to `from`, in metres per tick.
    pub fn velocity(&self, from: SatelliteId, to: SatelliteId) -> DVec2 {
        let absolute =
            |id| self.lineage(id).map(|(_, satellite)| satellite.velocity).sum::<DVec2>();
        absolute(to) - absolute(from)
    }

    /// The state of `top` and all its descendants, relative to `origin`, which must be one of them.
    ///
    /// This has only the precision of `f64`, but is far quicker than [`Self::offset_m`] for each. It
    /// makes one pass in order of id, so it leaves out a satellite that is older than its parent.
    pub fn relative_states(
        &self,
        top: SatelliteId,
        origin: SatelliteId,
    ) -> BTreeMap<SatelliteId, RelativeState> {
        let mut states = BTreeMap::from([(top, RelativeState::default())]);
        for (&id, satellite) in self.satellites.range(top..) {
            if let Some(parent_id) = satellite.parent
                && let Some(&parent_state) = states.get(&parent_id)
                && let Some(parent) = self.satellites.get(&parent_id)
            {
                let offset_m = Precision::metres(parent.precision.to_finest(satellite.position));
                let state = RelativeState {
                    offset_m: parent_state.offset_m + offset_m,
                    velocity: parent_state.velocity + satellite.velocity,
                };
                states.insert(id, state);
            }
        }
        let origin = states.get(&origin).copied().unwrap_or_default();
        for state in states.values_mut() {
            state.offset_m -= origin.offset_m;
            state.velocity -= origin.velocity;
        }
        states
    }

    /// Sets a satellite moving freely with `velocity` relative to its parent, and gives it the parent
    /// and the trajectory that suit where it is. Its lowest point is `clearance_m` below its centre.
    pub fn release(&mut self, id: SatelliteId, velocity: DVec2, clearance_m: f64) -> Option<()> {
        let old_parent = self.parent(id)?;
        let nearby: Vec<_> = self.attractors_near(id).collect();
        let nearest = nearby.iter().min_by(|a, b| a.altitude_m().total_cmp(&b.altitude_m()));
        let bound = nearest.and_then(|&NearbyAttractor { id: parent, attractor, offset_m }| {
            let velocity = velocity + self.velocity(parent, old_parent);
            let range_m = offset_m.length();
            let ground_speed = (velocity - attractor.surface_velocity(offset_m)).length();
            let is_on_ground = range_m <= attractor.radius_m + clearance_m;
            let trajectory = if is_on_ground && ground_speed < MAX_LANDED_SPEED {
                Trajectory::landed(offset_m, &attractor, self.tick)
            } else if range_m <= attractor.air_m {
                Trajectory::Ballistic(velocity)
            } else if nearby.len() == 1 {
                let state = RelativeState { offset_m, velocity };
                Trajectory::Kepler(KeplerOrbit::from_state(state, attractor.pull, self.tick)?)
            } else {
                return None;
            };
            Some((parent, trajectory))
        });
        let (parent, trajectory) = bound.unwrap_or((old_parent, Trajectory::NBody(velocity)));
        self.change_parent(id, parent)?;
        self.set_trajectory(id, trajectory);
        Some(())
    }
}
