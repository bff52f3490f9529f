//! What a survey finds on a world. It follows from the world alone.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_galaxy::{Planet, PlanetKind};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

/// The ground that a lander can drive on, and all that is there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Surface {
    /// How bad its quakes, its lightning and its fires are, each from 0 to 3.
    pub weather: [u8; 3],
    /// The middle and the radius of each lake.
    pub lakes: Vec<(Vec2, f32)>,
    /// What stands on it.
    pub features: Vec<Feature>,
    /// How fit it is for a colony, from 0 to 1.
    pub fitness: f32,
}

/// One thing on the ground.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feature {
    /// Tells it from the others of its world.
    pub number: u8,
    /// What it is.
    pub kind: FeatureKind,
    /// In metres from where landers come down.
    pub at: Vec2,
    /// How much longer it is stunned.
    pub stunned_s: f32,
}

/// What can be on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FeatureKind {
    /// Materials.
    Deposit,
    /// It runs away, until it is stunned.
    Critter,
    /// It bites, until it is stunned.
    Beast,
    /// It is seen only from close by.
    Mine,
    /// Only the ship's guns can open it.
    Vault,
    /// What is in one.
    Relic,
    /// Sensors of level 1 find it under the ground.
    Cache,
    /// Those of level 2 find it under water.
    Sunken,
}

impl FeatureKind {
    /// The level of sensors that it takes to find.
    pub fn depth(self) -> u8 {
        match self {
            Self::Cache => 1,
            Self::Sunken => 2,
            _ => 0,
        }
    }
}

impl Surface {
    /// How far a lander can drive from where it comes down.
    pub const RADIUS_M: f32 = 90.0;
    /// What [`Self::weather`] counts.
    pub const WEATHER: [&str; 3] = ["Quakes", "Lightning", "Fire"];
    /// A world that is less fit than this is not worth reporting.
    pub const FIT: f32 = 0.2;

    /// A giant has none.
    pub fn of(planet: &Planet) -> Option<Self> {
        let (air, water, life) = match planet.kind {
            PlanetKind::Earthlike => (2, 4, 1.0),
            PlanetKind::Ocean => (3, 9, 0.8),
            PlanetKind::Rocky => (1, 0, 0.45),
            PlanetKind::Icy => (0, 2, 0.3),
            _ => return None,
        };
        let mut rng = ChaCha8Rng::seed_from_u64(planet.mark.into());
        let (temperature_k, gravity) = (
            planet.temperature_k as f32,
            (planet.mass_earth / (planet.radius_earth * planet.radius_earth)) as f32,
        );
        let quakes = rng.random_range(0..=2) + u8::from(gravity > 0.9);
        let weather = [
            quakes,
            rng.random_range(air.min(1)..=air),
            ((temperature_k - 230.0) / 70.0).clamp(0.0, 3.0) as u8,
        ];
        let mildness = (1.0 - (temperature_k - 280.0).abs() / 170.0).max(0.0);
        let fitness = life
            * mildness
            * (1.0 - 0.4 * (gravity - 1.0).abs()).max(0.0)
            * (1.0 - 0.05 * f32::from(weather.iter().sum::<u8>()));
        let somewhere = |rng: &mut ChaCha8Rng, least_m| {
            Vec2::from_angle(rng.random_range(0.0..TAU))
                * rng.random_range(least_m..0.9 * Self::RADIUS_M)
        };
        let lakes: Vec<_> =
            (0..water).map(|_| (somewhere(&mut rng, 30.0), rng.random_range(8.0..16.0))).collect();

        // The worse the weather, the more there is to come for.
        let (ore, creatures) =
            (6 + weather.iter().sum::<u8>(), (7.0 * life * (0.3 + mildness)) as u8);
        let (vault, mut features) =
            (rng.random_ratio(1, 4).then(|| somewhere(&mut rng, 50.0)), Vec::new());
        let mut put = |kind, at| {
            features.push(Feature { number: features.len() as u8, kind, at, stunned_s: 0.0 })
        };
        for (kind, count, least_m) in [
            (FeatureKind::Deposit, ore, 12.0),
            (FeatureKind::Critter, creatures, 15.0),
            (FeatureKind::Beast, creatures / 2, 40.0),
            (FeatureKind::Cache, 1, 30.0),
        ] {
            (0..count).for_each(|_| put(kind, somewhere(&mut rng, least_m)));
        }
        lakes.iter().take(1).for_each(|it| put(FeatureKind::Sunken, it.0));
        if let Some(vault) = vault {
            put(FeatureKind::Vault, vault);
            (0..7).for_each(|it| {
                put(
                    FeatureKind::Mine,
                    vault + Vec2::from_angle(0.9 * it as f32) * rng.random_range(9.0..24.0),
                )
            });
        }
        Some(Self { weather, lakes, features, fitness })
    }

    /// How many things of a kind there are.
    pub fn count(&self, kind: FeatureKind) -> usize {
        self.features.iter().filter(|it| it.kind == kind).count()
    }

    /// Whether a point is under water.
    pub(crate) fn is_wet(&self, at: Vec2) -> bool {
        self.lakes.iter().any(|it| it.0.distance(at) < it.1)
    }
}
