//! Surveys of planets and moons, the lander's trips to them, and colony reports.

use std::collections::{BTreeMap, BTreeSet};

use hullsong_economy::Pixels;
use hullsong_encounter::{
    FeatureKind, ItemSort, Lander, LanderControls, LanderEvent, People, Surface,
};
use hullsong_galaxy::{BodyKind, Square};
use hullsong_pilot::{Helm, Movement};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::PeoplesView;
use crate::run::{Refusal, SystemView, progress::Bonuses, refusal::require, seed::RunSeed};

/// The ship counts as in orbit within this of a world's ground.
const ORBIT_HEIGHT_PS: f32 = 4.5;
const NEW_LANDER_BOUNTIES: f32 = 1.0;
/// What a report pays for a world of full habitability.
const REPORT_BOUNTIES: f32 = 7.0;

/// The lander's trip to a surface.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Landing {
    /// The world's index among the system's bodies.
    pub body: usize,
    /// The lander, and the surface round it.
    pub lander: Lander,
}

impl Landing {
    pub(in crate::run) fn is_lost(&self) -> bool {
        self.lander.hull <= 0.0
    }

    /// For each thing that the lander brings back from a world of `system`, the sort of item that it
    /// becomes, and the generator that picks the item.
    pub(in crate::run) fn loot(
        &self,
        system: Square,
        seed: &RunSeed,
    ) -> Vec<(ItemSort, ChaCha8Rng)> {
        let haul = self.lander.haul.iter().filter(|_| !self.is_lost());
        haul.map(|feature| {
            let sort = match feature.kind {
                FeatureKind::Deposit => ItemSort::Material,
                FeatureKind::Critter => ItemSort::Life,
                FeatureKind::Relic => ItemSort::Artifact,
                FeatureKind::Sunken => ItemSort::Equipment,
                FeatureKind::Cache
                | FeatureKind::Vault
                | FeatureKind::Beast
                | FeatureKind::Mine => ItemSort::Container,
            };
            (sort, seed.event_rng((self.body as u64 + 1) << 8 | u64::from(feature.number), system))
        })
        .collect()
    }
}

/// What the lander has changed on one world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct VisitedWorld {
    /// The numbers of the features that are gone.
    taken: BTreeSet<u8>,
    is_reported: bool,
    /// Whether the last lander was lost here, so that the next must be paid for.
    has_wreck: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Planets {
    /// The worlds that the lander has been to, by system and by index among its bodies.
    visited: BTreeMap<(Square, usize), VisitedWorld>,
    landing: Option<Landing>,
}

impl Planets {
    pub(in crate::run) fn view<'a>(
        &'a self,
        peoples: PeoplesView<'a>,
        bonuses: Bonuses<'a>,
    ) -> PlanetView<'a> {
        PlanetView { planets: self, peoples, system: peoples.system, bonuses }
    }

    pub(in crate::run) fn is_lander_down(&self) -> bool {
        self.landing.is_some()
    }

    pub(in crate::run) fn land(&mut self, system: Square, landing: Landing) {
        for world in self.visited.values_mut() {
            world.has_wreck = false;
        }
        self.visited.entry((system, landing.body)).or_default();
        self.landing = Some(landing);
    }

    /// Drives the lander for one tick, with the controls that would otherwise fly the ship.
    pub(in crate::run) fn step_lander(&mut self, helm: Helm) -> Vec<LanderEvent> {
        let (Movement::Arena(direction) | Movement::Ship(direction)) = helm.movement;
        let controls = LanderControls { direction, triggers: helm.triggers };
        self.landing.as_mut().map(|landing| landing.lander.step(controls)).unwrap_or_default()
    }

    /// Ends the lander's trip to a world of `system`, and returns it.
    pub(in crate::run) fn lift_off(&mut self, system: Square) -> Option<Landing> {
        let landing = self.landing.take()?;
        let world = self.visited.entry((system, landing.body)).or_default();
        world.taken.extend(landing.lander.haul.iter().map(|feature| feature.number));
        world.has_wreck = landing.is_lost();
        Some(landing)
    }

    /// Forgets the lander's trip, because the ship is lost or has left.
    pub(in crate::run) fn abandon_lander(&mut self) {
        self.landing = None;
    }

    pub(in crate::run) fn mark_reported(&mut self, system: Square, body: usize) {
        self.visited.entry((system, body)).or_default().is_reported = true;
    }
}

/// A read-only view of the worlds of the current system and the lander.
#[derive(Clone, Copy)]
pub struct PlanetView<'a> {
    planets: &'a Planets,
    peoples: PeoplesView<'a>,
    system: SystemView<'a>,
    bonuses: Bonuses<'a>,
}

impl<'a> PlanetView<'a> {
    /// The index of the planet or moon that the ship is in orbit round.
    pub fn orbited(self) -> Option<usize> {
        let own = self.system.player.motion()?.position;
        let live = self.system.live();
        live.globes()
            .filter(|globe| matches!(live.system().bodies()[globe.id].kind, BodyKind::Planet(_)))
            .map(|world| (world.id, (world.position.distance(own) - world.radius_m).max(0.0)))
            .filter(|&(_, height_m)| height_m <= ORBIT_HEIGHT_PS * self.system.arena().ps())
            .min_by_key(|(_, height_m)| height_m.to_bits())
            .map(|(index, _)| index)
    }

    fn visited(self, body: usize) -> Option<&'a VisitedWorld> {
        self.planets.visited.get(&(self.system.square(), body))
    }

    /// What is left on the surface of the `body` at an index. A giant planet has no surface.
    pub fn surface(self, body: usize) -> Option<Surface> {
        let BodyKind::Planet(planet) = self.system.live().system().bodies().get(body)?.kind else {
            return None;
        };
        let mut surface = Surface::of(&planet)?;
        if let Some(world) = self.visited(body) {
            surface.features.retain(|feature| !world.taken.contains(&feature.number));
        }
        Some(surface)
    }

    /// The people that has a colony on the `body` at an index. A colony is always on its system's
    /// most habitable world.
    pub fn colonists(self, body: usize) -> Option<&'a People> {
        let square = self.system.square();
        let people = &self.peoples.all()[People::owner_of(self.peoples.all(), square)?];
        let ranked = |index| Some((self.surface(index)?.habitability.to_bits(), index));
        let (_, most_habitable) =
            (0..self.system.live().system().bodies().len()).filter_map(ranked).max()?;
        let has_colony = self.system.map.is_ordinary(square)
            && people.has_colony(square, self.system.map.galaxy);
        (has_colony && most_habitable == body).then_some(people)
    }

    /// How deep the lander sees: one level for a radar on the ship, and one for far sight.
    pub fn sensor_level(self) -> u8 {
        let has_radar = self.system.player.ship().is_ok_and(|ship| ship.radar_ps() > 0.0);
        u8::from(has_radar) + u8::from(self.bonuses.totals().has_far_sight)
    }

    /// The lander's trip, while it is down.
    pub fn landing(self) -> Option<&'a Landing> {
        self.planets.landing.as_ref()
    }

    /// What the next lander costs, which is nothing unless the last was lost.
    pub fn lander_price(self) -> Pixels {
        let was_lost = self.planets.visited.values().any(|world| world.has_wreck);
        if was_lost { self.system.bounties(NEW_LANDER_BOUNTIES) } else { Pixels::default() }
    }

    /// The index and the surface of the world that the lander would go down to.
    pub(in crate::run) fn landing_site(self) -> Result<(usize, Surface), Refusal> {
        let body = self.orbited().ok_or(Refusal::NotInOrbit)?;
        Ok((body, self.surface(body).ok_or(Refusal::NoGround)?))
    }

    pub(in crate::run) fn check_landing(self) -> Result<Pixels, Refusal> {
        self.landing_site()?;
        self.system.player.afford(self.lander_price())
    }

    /// What a report on the world that the ship orbits would pay.
    pub fn report_pay(self) -> Result<Pixels, Refusal> {
        let body = self.orbited().ok_or(Refusal::NotInOrbit)?;
        let habitability = self.surface(body).map_or(0.0, |surface| surface.habitability);
        require(habitability >= Surface::MIN_HABITABILITY, Refusal::Uninhabitable)?;
        require(self.colonists(body).is_none(), Refusal::AlreadySettled)?;
        let world = self.visited(body).ok_or(Refusal::NeverLanded)?;
        require(!world.is_reported, Refusal::AlreadyReported)?;
        Ok(self.system.bounties(REPORT_BOUNTIES * habitability))
    }
}
