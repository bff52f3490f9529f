//! What surrounds an arena: gravity, the heat of stars, and their rays.

use glam::Vec2;
use hullsong_economy::{Resource, Supplies};
use hullsong_pilot::{BURN_REACH, Space};
use hullsong_ship::{ShipRules, TICK_S, TICKS_PER_SECOND, What};
use serde::{Deserialize, Serialize};

use crate::{Arena, Vessel};

/// At a star's surface, parts are held at this share of their melting point.
const SURFACE_HEAT: f32 = 2.2;
/// And at the edge of its fire, at this.
const EDGE_HEAT: f32 = 0.5;
/// Panels and scoops work best within this many radii of a star.
const SCOOP_REACH: f32 = 2.2;

/// What surrounds an arena during a step. The default is empty space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Environment {
    /// Stars and planets.
    pub space: Space,
    /// What a star is sending out now.
    pub rays: Option<Rays>,
}

/// Light that does something to each ship that it falls on. A planet gives shelter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rays {
    /// The centre of the star.
    pub from: Vec2,
    /// How far they reach.
    pub reach_m: f32,
    /// If they are two opposite beams, the way of one and the sine of half its width.
    pub beam: Option<(Vec2, f32)>,
    /// The share of their melting point that they hold guns and plating at.
    pub heat: f32,
    /// The share of its batteries that a ship gains in a second, or loses.
    pub charge_per_s: f32,
}

impl Rays {
    /// Whether they fall on a point.
    pub fn reach(&self, at: Vec2, space: &Space) -> bool {
        let (way, range_m) = (at - self.from).normalize_and_length();
        let is_in_the_beam =
            self.beam.is_none_or(|(along, sine)| along.perp_dot(way).abs() <= sine);
        range_m <= self.reach_m && is_in_the_beam && !space.shades(at, self.from)
    }
}

impl Environment {
    pub(crate) fn move_origin(&mut self, to: Vec2) {
        let globes = self.space.globes.iter_mut().map(|it| &mut it.position);
        let moorings = self.space.moorings.iter_mut().map(|it| &mut it.0);
        globes
            .chain(moorings)
            .chain(self.rays.as_mut().map(|it| &mut it.from))
            .for_each(|point| *point -= to);
    }

    /// Whether a point is near enough to a star for panels and scoops to work their best.
    pub fn is_sunlit(&self, at: Vec2) -> bool {
        self.space
            .globes
            .iter()
            .any(|it| it.burns && it.position.distance(at) < SCOOP_REACH * it.radius_m)
    }
}

impl Arena {
    /// What surrounded it in the last step.
    pub fn environment(&self) -> &Environment {
        &self.state.environment
    }

    /// Tells it what surrounds it, as each step does.
    pub fn surround(&mut self, environment: &Environment) {
        self.state.environment.clone_from(environment);
    }

    pub(crate) fn weather(&mut self) {
        let (Environment { space, rays }, rules) = (&self.state.environment, &self.rules.ships);
        for vessel in &mut self.vessels {
            let at = vessel.motion().position;
            if !vessel.status.moored {
                vessel.status.motion.velocity += space.pull_on(&vessel.ship, at) * TICK_S;
            }
            if vessel.is_proof() {
                continue;
            }
            for star in space.globes.iter().filter(|it| it.burns) {
                let depth =
                    (BURN_REACH - star.position.distance(at) / star.radius_m) / (BURN_REACH - 1.0);
                if depth > 0.0 {
                    vessel.ship.scorch(
                        EDGE_HEAT + (SURFACE_HEAT - EDGE_HEAT) * depth,
                        |_| true,
                        rules,
                    );
                }
            }
            if let Some(rays) = rays.filter(|it| vessel.is_running() && it.reach(at, space)) {
                vessel.sear(rays.heat, rules);
                vessel.bask(rays.charge_per_s);
            }
        }
    }
}

impl Vessel {
    pub(crate) fn sear(&mut self, heat: f32, rules: &ShipRules) {
        self.ship.scorch(
            heat,
            |it| !it.core && matches!(it.sung_as(), What::Weapons | What::Hull),
            rules,
        );
    }

    fn bask(&mut self, charge_per_s: f32) {
        let [held, full] = [self.ship.stores().held(), self.ship.stores().capacity()]
            .map(|it| it[Resource::Electricity]);
        let change =
            full.share((1e4 * charge_per_s.abs()) as u64, 10_000 * u64::from(TICKS_PER_SECOND));
        if charge_per_s > 0.0 {
            self.ship.take_on(Supplies::of(Resource::Electricity, change));
        } else {
            self.ship.pay(Supplies::of(Resource::Electricity, change.min(held)));
        }
    }
}
