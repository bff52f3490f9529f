//! What a vessel's own sensors and autopilots are told.

use hullsong_pilot::{SPOTS_PS, Search};
use hullsong_ship::{Sighting, Surroundings};

use crate::{Arena, Vessel, targets::Targets};

/// What sensors look for.
pub(crate) struct Quarry {
    running: Targets,
    hulks: Targets,
}

impl Quarry {
    pub(crate) fn new() -> Self {
        Self {
            running: Targets::new(Vessel::is_running),
            hulks: Targets::new(|vessel| vessel.ship.layout().is_hulk()),
        }
    }
}

impl Arena {
    /// Machines see as far as a pilot spots or a radar reaches, and a drone always knows where its
    /// mother is.
    pub(crate) fn surroundings(&self, vessel: &Vessel, quarry: &Quarry) -> Surroundings {
        let (own, space) = (vessel.motion(), &self.state.environment.space);
        let mut around = Surroundings::default();
        (around.velocity, around.spin) =
            (own.to_body(own.velocity - space.rest(own.position)), own.spin);
        around.gravity = own.to_body(space.pull_on(&vessel.ship, own.position));
        around.is_sunlit = self.state.environment.is_sunlit(own.position);
        if !vessel.ship.looks_around() {
            return around;
        }
        let sighting = |other: &Vessel| {
            let (it, radius_m) = (other.motion(), other.ship.mass().radius_m);
            let offset = own.to_body(it.position - own.position);
            Sighting::new(offset, own.to_body(it.velocity - own.velocity), radius_m)
        };
        let search = Search {
            from: own.position,
            range_m: (SPOTS_PS * space.sight).max(vessel.ship.radar_ps()) * self.ps(),
            enemies_of: Some(vessel.team()),
        };
        let is_seen = |other: &Vessel| {
            space.crossing(own.position, other.motion().position).is_none()
                && vessel.sees(other, self.ps())
        };
        around.enemy = quarry.running.nearest(&self.vessels, search, is_seen).map(sighting);
        around.hulk = quarry.hulks.nearest(&self.vessels, search, is_seen).map(sighting);
        around.mother = vessel.status.mother.and_then(|id| self.vessel(id)).map(sighting);
        around
    }
}
