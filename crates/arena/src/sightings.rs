//! The surroundings that a vessel's sensor and autopilot machines are given.

use hullsong_pilot::{MAX_AIM_RADIUS_PS, NearestQuery, PilotRules, SIGHT_RANGE_PS};
use hullsong_ship::{Mass, Sighting, Surroundings};

use crate::{Environment, Vessel, nearest_weak_point, targets::Targets};

/// The vessels that sensor and autopilot machines look for, during one tick.
pub(crate) struct SensorTargets {
    active: Targets,
    hulks: Targets,
}

impl SensorTargets {
    pub(crate) fn new() -> Self {
        Self {
            active: Targets::new(Vessel::is_active),
            hulks: Targets::new(|vessel| vessel.ship.layout().is_hulk()),
        }
    }

    /// The surroundings of `vessel`. Its machines see as far as a pilot or its radar does, and a
    /// drone always knows where its mother is.
    pub(crate) fn surroundings(
        &self,
        vessel: &Vessel,
        vessels: &[Vessel],
        environment: &Environment,
        ps: f32,
        pilot_rules: &PilotRules,
    ) -> Surroundings {
        let own = vessel.motion();
        let space = &environment.space;
        let mut surroundings = Surroundings {
            velocity: own.to_body(own.velocity - space.rest_velocity(own.position)),
            spin: own.spin,
            gravity: own.to_body(space.gravity_on_ship(&vessel.ship, own.position)),
            is_sunlit: environment.is_sunlit(own.position),
            ..Surroundings::default()
        };
        if !vessel.ship.needs_sightings() {
            return surroundings;
        }
        // A machine's fix on an enemy wanders as a good pilot's aim does. A missile has no gun to
        // aim, and homes true.
        let has_guns = !vessel.ship.loadout().guns().is_empty();
        let wander = pilot_rules.sensor_wander(vessel.ship.age_s()) * f32::from(has_guns);
        let sighting = |other: &Vessel| {
            let motion = other.motion();
            let Mass { radius_m, aim_radius_m, .. } = *other.ship.mass();
            let share = pilot_rules.wander_share(space.speed_m_s(motion.position, motion.velocity));
            let is_enemy = other.team().opposes(vessel.team());
            let error =
                wander * share * aim_radius_m.min(MAX_AIM_RADIUS_PS * ps) * f32::from(is_enemy);
            let weak_point = || nearest_weak_point(other, own.position).filter(|_| is_enemy);
            let point = focused_point(vessel, other).or_else(weak_point).unwrap_or(motion.position);
            let offset = own.to_body(point + error - own.position);
            Sighting::new(offset, own.to_body(motion.velocity - own.velocity), radius_m)
        };
        let search = NearestQuery {
            from: own.position,
            range_m: (SIGHT_RANGE_PS * space.sight_factor).max(vessel.ship.radar_ps()) * ps,
            enemies_of: Some(vessel.team()),
        };
        let is_seen = |other: &Vessel| {
            space.raycast(own.position, other.motion().position).is_none() && vessel.sees(other, ps)
        };
        surroundings.enemy = self.active.nearest(vessels, search, is_seen).map(sighting);
        surroundings.hulk = self.hulks.nearest(vessels, search, is_seen).map(sighting);
        let mother =
            vessel.status.mother.and_then(|id| vessels.binary_search_by_key(&id, Vessel::id).ok());
        surroundings.mother = mother.map(|index| sighting(&vessels[index]));
        surroundings
    }
}

/// Where the part of `other` is that the `viewer`'s pilot has picked to aim at.
fn focused_point(viewer: &Vessel, other: &Vessel) -> Option<glam::Vec2> {
    let focus = viewer.pilot().focus().filter(|focus| focus.ship == other.id())?;
    let layout = other.ship.layout();
    Some(other.to_arena(layout.parts()[layout.core()?].centre() + focus.from_core))
}
