//! What a vessel's own sensors and autopilots are told.

use hullsong_pilot::SPOTS_PS;
use hullsong_ship::{Sighting, Surroundings};

use crate::{Arena, Vessel};

impl Arena {
    /// Machines see as far as a pilot spots or a radar reaches, and a drone always knows where its
    /// mother is.
    pub(crate) fn surroundings(&self, vessel: &Vessel) -> Surroundings {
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
        let range_m = |other: &Vessel| other.motion().position.distance(own.position);
        let nearest = |is_wanted: fn(&Vessel) -> bool| {
            (self.vessels.iter())
                .filter(|other| other.team().opposes(vessel.team()) && is_wanted(other))
                .filter(|other| {
                    range_m(other)
                        <= (SPOTS_PS * space.sight).max(vessel.ship.radar_ps()) * self.ps()
                        && space.crossing(own.position, other.motion().position).is_none()
                        && vessel.sees(other, self.ps())
                })
                // Ties break by id, so that replays agree.
                .min_by_key(|other| range_m(other).to_bits())
                .map(sighting)
        };
        around.enemy = nearest(Vessel::is_running);
        around.hulk = nearest(|other| other.ship.layout().is_hulk());
        around.mother = vessel.status.mother.and_then(|id| self.vessel(id)).map(sighting);
        around
    }
}
