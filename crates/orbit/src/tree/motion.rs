//! Time passes for a tree, and a thing that enters it gets the trajectory that fits.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{SatelliteId, Tree};
use crate::{Attractor, Kepler, Precision, Trajectory};

/// Slower than this against the ground, in metres a tick, something on it has landed.
const RESTING: f64 = 0.02;

/// An offset in metres and a velocity in metres a tick.
pub type Drift = (DVec2, DVec2);

impl<Body> Tree<Body> {
    /// The present.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Lets a satellite pull others, and be landed on.
    pub fn set_attractor(&mut self, id: SatelliteId, attractor: Attractor) {
        self.satellites.get_mut(&id).into_iter().for_each(|it| it.attractor = Some(attractor));
    }

    /// How a satellite moves.
    pub fn trajectory(&self, id: SatelliteId) -> Option<&Trajectory> {
        self.satellites.get(&id).map(|it| &it.trajectory)
    }

    /// Swaps that for another way. One that is a function of time puts it in its place at once.
    pub fn set_trajectory(&mut self, id: SatelliteId, trajectory: Trajectory) {
        self.satellites.get_mut(&id).into_iter().for_each(|it| it.trajectory = trajectory);
        self.follow(id);
    }

    fn follow(&mut self, id: SatelliteId) -> Option<()> {
        let precision = self.satellites.get(&self.satellites.get(&id)?.parent?)?.precision;
        let satellite = self.satellites.get_mut(&id)?;
        satellite.velocity = match (satellite.trajectory, satellite.trajectory.at(self.tick)) {
            (_, Some((offset, velocity))) => {
                satellite.position = precision.units(offset);
                velocity
            }
            (Trajectory::NBody(velocity) | Trajectory::Ballistic(velocity), _) => velocity,
            _ => DVec2::ZERO,
        };
        Some(())
    }

    /// Goes straight to any `tick`. What is not a function of time stays as it is.
    pub fn skip_to(&mut self, tick: u64) {
        self.tick = tick;
        let moving = self.satellites.iter().filter(|it| it.1.trajectory != Trajectory::Fixed);
        moving.map(|it| *it.0).collect::<Vec<_>>().into_iter().for_each(|id| _ = self.follow(id));
    }

    /// Lets one tick pass. N bodies leapfrog: half a kick, a drift, and half a kick.
    pub fn step(&mut self) {
        let is_stepped =
            |it: &Trajectory| matches!(it, Trajectory::NBody(_) | Trajectory::Ballistic(_));
        let stepped: Vec<_> = self
            .satellites
            .iter()
            .filter(|it| is_stepped(&it.1.trajectory))
            .map(|it| *it.0)
            .collect();
        stepped.iter().for_each(|&id| _ = self.half_kick(id));
        stepped.iter().for_each(|&id| _ = self.drift(id));
        self.skip_to(self.tick.wrapping_add(1));
        stepped.iter().for_each(|&id| _ = self.half_kick(id));
    }

    fn half_kick(&mut self, id: SatelliteId) -> Option<()> {
        let Trajectory::NBody(velocity) = self.satellites.get(&id)?.trajectory else { return None };
        let pull: DVec2 =
            self.attractors_round(id).map(|(_, attractor, offset)| attractor.pull_at(offset)).sum();
        self.set_trajectory(id, Trajectory::NBody(velocity + pull / 2.0));
        Some(())
    }

    fn drift(&mut self, id: SatelliteId) -> Option<()> {
        let parent = self.satellites.get(&id)?.parent?;
        let (offset, planet) =
            (self.offset_m(parent, id)?, self.satellites.get(&parent)?.attractor);
        let way = match &mut self.satellites.get_mut(&id)?.trajectory {
            &mut Trajectory::NBody(velocity) => velocity,
            falling => falling.fall(offset, &planet?, self.tick.wrapping_add(1)),
        };
        self.shift(id, way)
    }

    /// Each that reaches a satellite, with the offset from it.
    fn attractors_round(
        &self,
        id: SatelliteId,
    ) -> impl Iterator<Item = (SatelliteId, Attractor, DVec2)> {
        let others = self.satellites.iter().filter(move |it| *it.0 != id);
        let placed = others.filter_map(move |(&other, it)| {
            Some((other, it.attractor?, self.offset_m(other, id)?))
        });
        placed.filter(|(_, attractor, offset)| offset.length() <= attractor.reach_m)
    }

    /// The velocity of one satellite against another.
    pub fn velocity(&self, from: SatelliteId, to: SatelliteId) -> DVec2 {
        let own = |id| self.lineage(id).map(|it| it.1.velocity).sum::<DVec2>();
        own(to) - own(from)
    }

    /// Where all that hangs from `top` is against `from`, which does too. It is exact to 64-bit
    /// floats, and far quicker than asking for each. One that has changed parent may be left out.
    pub fn survey(&self, top: SatelliteId, from: SatelliteId) -> BTreeMap<SatelliteId, Drift> {
        let mut found = BTreeMap::from([(top, Drift::default())]);
        for (&id, satellite) in self.satellites.range(top..) {
            let above = satellite
                .parent
                .and_then(|it| Some((*found.get(&it)?, self.satellites.get(&it)?.precision)));
            if let Some(((offset, velocity), precision)) = above {
                found.insert(
                    id,
                    (
                        offset + Precision::metres(precision.to_finest(satellite.position)),
                        velocity + satellite.velocity,
                    ),
                );
            }
        }
        let origin = found.get(&from).copied().unwrap_or_default();
        found.values_mut().for_each(|it| *it = (it.0 - origin.0, it.1 - origin.1));
        found
    }

    /// Lets go of a satellite that has this `velocity` against its parent, and whose lowest point is
    /// `clearance_m` below its middle. It gets the parent and the trajectory that fit.
    pub fn release(&mut self, id: SatelliteId, velocity: DVec2, clearance_m: f64) -> Option<()> {
        let (old_parent, near) =
            (self.satellites.get(&id)?.parent?, self.attractors_round(id).collect::<Vec<_>>());
        let lowest = near
            .iter()
            .min_by(|a, b| (a.2.length() - a.1.radius_m).total_cmp(&(b.2.length() - b.1.radius_m)));
        let fitting = lowest.and_then(|&(parent, planet, offset)| {
            let (own, range_m) = (velocity + self.velocity(parent, old_parent), offset.length());
            let over_ground = own - offset.perp() * planet.spin.rad_per_tick();
            let trajectory =
                if range_m <= planet.radius_m + clearance_m && over_ground.length() < RESTING {
                    Trajectory::landed(offset, &planet, self.tick)
                } else if range_m <= planet.air_m {
                    Trajectory::Ballistic(own)
                } else {
                    Trajectory::Kepler(
                        Kepler::through(offset, own, planet.pull, self.tick)
                            .filter(|_| near.len() == 1)?,
                    )
                };
            Some((parent, trajectory))
        });
        let (parent, trajectory) = fitting.unwrap_or((old_parent, Trajectory::NBody(velocity)));
        self.change_parent(id, parent)?;
        self.set_trajectory(id, trajectory);
        Some(())
    }
}
