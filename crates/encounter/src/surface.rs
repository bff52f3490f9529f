//! The surface of a planet, which is generated from the planet alone.

use std::{
    f32::consts::TAU,
    ops::{Index, IndexMut},
};

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_galaxy::{Planet, PlanetKind};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

const MINES_PER_VAULT: u8 = 7;

/// The ground that a lander can drive on. Positions are in metres from the landing site.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Surface {
    /// The severity of each kind of weather, from 0 to 3.
    pub weather: Weather<u8>,
    /// The lakes, which slow a lander and put out fires.
    pub lakes: Vec<Lake>,
    /// The objects and creatures on the ground.
    pub features: Vec<Feature>,
    /// How well the planet suits a colony, from 0 to 1.
    #[serde(deserialize_with = "checked::quantity")]
    pub habitability: f32,
}

/// A kind of dangerous weather.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants are named as the player sees them")]
pub enum WeatherKind {
    Quakes,
    Lightning,
    Fire,
}

impl WeatherKind {
    /// Every kind of weather.
    pub const ALL: [Self; 3] = [Self::Quakes, Self::Lightning, Self::Fire];

    /// The name that the player sees.
    pub fn title(self) -> &'static str {
        match self {
            Self::Quakes => "Quakes",
            Self::Lightning => "Lightning",
            Self::Fire => "Fire",
        }
    }
}

/// One value for each [`WeatherKind`], indexed by the kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each field is named for its kind")]
pub struct Weather<T> {
    pub quakes: T,
    pub lightning: T,
    pub fire: T,
}

impl<T> Index<WeatherKind> for Weather<T> {
    type Output = T;

    fn index(&self, kind: WeatherKind) -> &T {
        match kind {
            WeatherKind::Quakes => &self.quakes,
            WeatherKind::Lightning => &self.lightning,
            WeatherKind::Fire => &self.fire,
        }
    }
}

impl<T> IndexMut<WeatherKind> for Weather<T> {
    fn index_mut(&mut self, kind: WeatherKind) -> &mut T {
        match kind {
            WeatherKind::Quakes => &mut self.quakes,
            WeatherKind::Lightning => &mut self.lightning,
            WeatherKind::Fire => &mut self.fire,
        }
    }
}

impl checked::Numbers for Weather<f32> {
    fn first_outside(&self, range: &std::ops::RangeInclusive<f64>) -> Option<f64> {
        WeatherKind::ALL.map(|kind| self[kind]).first_outside(range)
    }
}

/// A round lake.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lake {
    /// The centre of the lake.
    #[serde(deserialize_with = "checked::position")]
    pub centre: Vec2,
    /// The radius of the lake.
    #[serde(deserialize_with = "checked::radius")]
    pub radius_m: f32,
}

/// An object or a creature on the ground.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Feature {
    /// Identifies the feature on its planet, so that a save can list those that were taken.
    pub number: u8,
    /// The kind of feature.
    pub kind: FeatureKind,
    /// The feature's position.
    #[serde(deserialize_with = "checked::position")]
    pub position: Vec2,
    /// How much longer a creature stays stunned.
    #[serde(deserialize_with = "checked::quantity")]
    pub stunned_s: f32,
}

/// The kinds of [`Feature`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FeatureKind {
    /// Materials that lie in the open.
    Deposit,
    /// A creature that flees, and can be collected while it is stunned.
    Critter,
    /// A creature that bites unless it is stunned.
    Beast,
    /// A mine, which shows only from close by.
    Mine,
    /// A vault, which only a strike from the ship can open.
    Vault,
    /// The contents of an opened vault.
    Relic,
    /// A container under the ground.
    Cache,
    /// Equipment at the bottom of a lake.
    Sunken,
}

impl FeatureKind {
    /// The level of sensors that a lander needs in order to find the feature.
    pub fn sensor_level(self) -> u8 {
        match self {
            Self::Deposit
            | Self::Critter
            | Self::Beast
            | Self::Mine
            | Self::Vault
            | Self::Relic => 0,
            Self::Cache => 1,
            Self::Sunken => 2,
        }
    }

    pub(crate) fn is_creature(self) -> bool {
        matches!(self, Self::Critter | Self::Beast)
    }
}

/// What a kind of planet contributes to its surface.
struct Terrain {
    /// The worst lightning that the atmosphere allows.
    max_lightning: u8,
    lakes: u8,
    /// How well the terrain supports life, from 0 to 1.
    fertility: f32,
}

impl Terrain {
    fn of(kind: PlanetKind) -> Option<Self> {
        match kind {
            PlanetKind::Earthlike => Some(Self { max_lightning: 2, lakes: 4, fertility: 1.0 }),
            PlanetKind::Ocean => Some(Self { max_lightning: 3, lakes: 9, fertility: 0.8 }),
            PlanetKind::Rocky => Some(Self { max_lightning: 1, lakes: 0, fertility: 0.45 }),
            PlanetKind::Icy => Some(Self { max_lightning: 0, lakes: 2, fertility: 0.3 }),
            PlanetKind::GasGiant | PlanetKind::IceGiant => None,
        }
    }
}

impl Surface {
    /// How far a lander can drive from the landing site.
    pub const RADIUS_M: f32 = 90.0;
    /// The lowest [`Self::habitability`] for which a colony report pays.
    pub const MIN_HABITABILITY: f32 = 0.2;

    /// The untouched surface of `planet`, or `None` for a giant.
    pub fn of(planet: &Planet) -> Option<Self> {
        let terrain = Terrain::of(planet.kind)?;
        let mut rng = ChaCha8Rng::seed_from_u64(planet.seed.into());
        let temperature_k = planet.temperature_k as f32;
        let gravity_g = (planet.mass_earth / (planet.radius_earth * planet.radius_earth)) as f32;

        let weather = Weather {
            quakes: rng.random_range(0..=2) + u8::from(gravity_g > 0.9),
            lightning: rng.random_range(terrain.max_lightning.min(1)..=terrain.max_lightning),
            fire: ((temperature_k - 230.0) / 70.0).clamp(0.0, 3.0) as u8,
        };
        let severity: u8 = WeatherKind::ALL.into_iter().map(|kind| weather[kind]).sum();
        let mildness = (1.0 - (temperature_k - 280.0).abs() / 170.0).max(0.0);
        let habitability = terrain.fertility
            * mildness
            * (1.0 - 0.4 * (gravity_g - 1.0).abs()).max(0.0)
            * (1.0 - 0.05 * f32::from(severity));

        let lake = |_| Lake {
            centre: random_position(30.0, &mut rng),
            radius_m: rng.random_range(8.0..16.0),
        };
        let lakes = (0..terrain.lakes).map(lake).collect();
        let mut surface = Self { weather, lakes, features: Vec::new(), habitability };

        // Worse weather brings more deposits, which pay for the risk.
        let deposits = 6 + severity;
        let critters = (7.0 * terrain.fertility * (0.3 + mildness)) as u8;
        surface.scatter_features(deposits, critters, &mut rng);
        Some(surface)
    }

    fn scatter_features(&mut self, deposits: u8, critters: u8, rng: &mut ChaCha8Rng) {
        let vault = rng.random_ratio(1, 4).then(|| random_position(50.0, rng));
        for (kind, count, min_distance_m) in [
            (FeatureKind::Deposit, deposits, 12.0),
            (FeatureKind::Critter, critters, 15.0),
            (FeatureKind::Beast, critters / 2, 40.0),
            (FeatureKind::Cache, 1, 30.0),
        ] {
            for _ in 0..count {
                self.add_feature(kind, random_position(min_distance_m, rng));
            }
        }
        if let Some(lake) = self.lakes.first() {
            self.add_feature(FeatureKind::Sunken, lake.centre);
        }
        if let Some(vault) = vault {
            self.add_feature(FeatureKind::Vault, vault);
            for mine in 0..MINES_PER_VAULT {
                let offset = Vec2::from_angle(0.9 * f32::from(mine)) * rng.random_range(9.0..24.0);
                self.add_feature(FeatureKind::Mine, vault + offset);
            }
        }
    }

    fn add_feature(&mut self, kind: FeatureKind, position: Vec2) {
        let number = self.features.len() as u8;
        self.features.push(Feature { number, kind, position, stunned_s: 0.0 });
    }

    /// How many features of `kind` there are.
    pub fn count(&self, kind: FeatureKind) -> usize {
        self.features.iter().filter(|feature| feature.kind == kind).count()
    }

    pub(crate) fn is_under_water(&self, position: Vec2) -> bool {
        self.lakes.iter().any(|lake| lake.centre.distance(position) < lake.radius_m)
    }
}

fn random_position(min_distance_m: f32, rng: &mut ChaCha8Rng) -> Vec2 {
    Vec2::from_angle(rng.random_range(0.0..TAU))
        * rng.random_range(min_distance_m..0.9 * Surface::RADIUS_M)
}
