//! The simulation of a lander on a planet's surface.

mod hazard;

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_ship::TICK_S;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

pub use self::hazard::{Hazard, HazardKind};
use crate::{Feature, FeatureKind, Surface, Weather, WeatherKind};

const SPEED_M_S: f32 = 21.0;
/// How fast the lander's velocity approaches the one that the controls ask for.
const GRIP_PER_S: f32 = 4.5;
/// Within this distance, the lander collects a feature and a beast bites the lander.
const CONTACT_M: f32 = 3.2;
const STUNNER_RANGE_M: f32 = 15.0;
const STUNNER_COOLDOWN_S: f32 = 0.55;
const STUN_DURATION_S: f32 = 3.5;
/// Without sensors, a mine shows within this distance. Each level of sensors doubles it.
const MINE_DETECTION_M: f32 = 9.0;
/// A strike from the ship lands this far ahead of the lander.
const STRIKE_AHEAD_M: f32 = 18.0;
const STRIKE_COOLDOWN_S: f32 = 4.0;
/// The mean time between two hazards of each kind of weather, at severity 1.
const WEATHER_INTERVAL_S: Weather<f32> = Weather { quakes: 5.5, lightning: 3.6, fire: 6.5 };
const BITE_DAMAGE_PER_S: f32 = 0.3;
/// Continuous damage raises [`LanderEvent::Damaged`] only this often.
const DAMAGE_EVENT_INTERVAL_S: f32 = 0.25;

/// The player's input to a lander for one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct LanderControls {
    /// The direction to drive in. A length of 1 is full speed.
    pub direction: Vec2,
    /// The first trigger fires the stunner, and the second calls a strike from the ship.
    pub triggers: [bool; 2],
}

/// Something that happened to a lander, for sounds and effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LanderEvent {
    /// The lander collected a feature.
    Gathered(FeatureKind),
    /// A hazard's warning ended, and its damage began.
    HazardStruck(HazardKind),
    /// The lander fired its stunner.
    StunnerFired,
    /// The lander took damage.
    Damaged,
}

/// A shot of the lander's stunner.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StunShot {
    /// Where the shot landed.
    #[serde(deserialize_with = "checked::position")]
    pub position: Vec2,
    /// The time since the shot.
    #[serde(deserialize_with = "checked::quantity")]
    pub age_s: f32,
}

/// A lander, together with the surface that it drives on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lander {
    /// The surface, without the features that have been taken from it.
    pub surface: Surface,
    /// The lander's position, in metres from the landing site.
    #[serde(deserialize_with = "checked::position")]
    pub position: Vec2,
    /// The lander's velocity in m/s.
    #[serde(deserialize_with = "checked::quantity")]
    pub velocity: Vec2,
    /// The unit vector along the lander's nose.
    #[serde(deserialize_with = "checked::rotation")]
    pub heading: Vec2,
    /// The lander's health, from 1 down to 0, at which it is lost.
    #[serde(deserialize_with = "checked::quantity")]
    pub hull: f32,
    /// The features that the lander has collected.
    pub haul: Vec<Feature>,
    /// The hazards that are active or giving warning.
    pub hazards: Vec<Hazard>,
    /// The stunner's latest shot.
    pub last_stun: StunShot,
    /// The time since the last [`LanderEvent::Damaged`].
    #[serde(deserialize_with = "checked::quantity")]
    pub since_damage_s: f32,
    /// The level of the lander's sensors, from 0 to 2.
    pub sensors: u8,
    #[serde(deserialize_with = "checked::quantity")]
    strike_in_s: f32,
    #[serde(deserialize_with = "checked::quantity")]
    weather_in_s: Weather<f32>,
    rng: ChaCha8Rng,
}

impl Lander {
    /// A lander at the landing site. `seed` decides when and where the weather strikes.
    pub fn new(surface: Surface, sensors: u8, seed: u64) -> Self {
        Self {
            surface,
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            heading: Vec2::Y,
            hull: 1.0,
            haul: Vec::new(),
            hazards: Vec::new(),
            last_stun: StunShot { position: Vec2::ZERO, age_s: STUNNER_COOLDOWN_S },
            since_damage_s: 9.0,
            sensors,
            strike_in_s: 0.0,
            weather_in_s: Weather { quakes: 3.0, lightning: 2.0, fire: 1.0 },
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// The features that the lander's sensors show.
    pub fn visible_features(&self) -> impl Iterator<Item = &Feature> {
        let mine_range_m = MINE_DETECTION_M * f32::from(1u8 << self.sensors.min(2));
        self.surface.features.iter().filter(move |feature| {
            let is_hidden_mine = feature.kind == FeatureKind::Mine
                && feature.position.distance(self.position) > mine_range_m;
            feature.kind.sensor_level() <= self.sensors && !is_hidden_mine
        })
    }

    /// Where a strike from the ship would land, or `None` during its cooldown.
    pub fn strike_target(&self) -> Option<Vec2> {
        (self.strike_in_s <= 0.0).then_some(self.position + self.heading * STRIKE_AHEAD_M)
    }

    /// Advances the lander and the surface by one tick.
    pub fn step(&mut self, controls: LanderControls) -> Vec<LanderEvent> {
        let mut events = Vec::new();
        self.drive(controls.direction.clamp_length_max(1.0));
        self.shoot(controls.triggers, &mut events);
        self.spawn_weather();
        let damage_per_s = self.step_hazards(&mut events) + self.step_creatures();
        self.gather(&mut events);
        self.since_damage_s += TICK_S;
        if damage_per_s > 0.0 {
            self.hull = (self.hull - damage_per_s * TICK_S).max(0.0);
            if self.since_damage_s > DAMAGE_EVENT_INTERVAL_S {
                self.since_damage_s = 0.0;
                events.push(LanderEvent::Damaged);
            }
        }
        events
    }

    fn drive(&mut self, direction: Vec2) {
        let traction = if self.surface.is_under_water(self.position) { 0.5 } else { 1.0 };
        let speed_m_s = SPEED_M_S * traction;
        self.velocity = self.velocity.lerp(direction * speed_m_s, GRIP_PER_S * TICK_S);
        self.position =
            (self.position + self.velocity * TICK_S).clamp_length_max(Surface::RADIUS_M);
        self.heading =
            (self.heading + direction * 0.25 + self.velocity * 0.002).normalize_or(self.heading);
    }

    fn shoot(&mut self, [stuns, strikes]: [bool; 2], events: &mut Vec<LanderEvent>) {
        self.last_stun.age_s += TICK_S;
        self.strike_in_s -= TICK_S;
        if stuns && self.last_stun.age_s >= STUNNER_COOLDOWN_S {
            let miss = self.position + self.heading * STUNNER_RANGE_M / 2.0;
            let position = self.stun_nearest_creature().unwrap_or(miss);
            self.last_stun = StunShot { position, age_s: 0.0 };
            events.push(LanderEvent::StunnerFired);
        }
        if strikes && let Some(target) = self.strike_target() {
            self.strike_in_s = STRIKE_COOLDOWN_S;
            self.hazards.push(Hazard::new(HazardKind::Strike, target, Vec2::ZERO));
        }
    }

    /// Returns the position of the creature, if one that is awake is in range.
    fn stun_nearest_creature(&mut self) -> Option<Vec2> {
        let distance_m = |feature: &Feature| feature.position.distance(self.position);
        let creature = self
            .surface
            .features
            .iter_mut()
            .filter(|feature| feature.kind.is_creature() && feature.stunned_s <= 0.0)
            .filter(|creature| distance_m(creature) < STUNNER_RANGE_M)
            .min_by_key(|creature| distance_m(creature).to_bits())?;
        creature.stunned_s = STUN_DURATION_S;
        Some(creature.position)
    }

    /// Weather is aimed at where the lander is heading, so that the player has to steer.
    fn spawn_weather(&mut self) {
        for weather in WeatherKind::ALL {
            self.weather_in_s[weather] -= TICK_S * f32::from(self.surface.weather[weather]);
            if self.weather_in_s[weather] > 0.0 {
                continue;
            }
            self.weather_in_s[weather] =
                WEATHER_INTERVAL_S[weather] * self.rng.random_range(0.6..1.4);
            let direction = Vec2::from_angle(self.rng.random_range(0.0..TAU));
            let scatter_m: f32 = self.rng.random_range(0.0..17.0);
            let (kind, offset, velocity) = match weather {
                WeatherKind::Quakes => (HazardKind::Quake, direction * scatter_m, Vec2::ZERO),
                WeatherKind::Lightning => {
                    (HazardKind::Lightning, direction * scatter_m, Vec2::ZERO)
                }
                WeatherKind::Fire => (HazardKind::Fire, direction * 26.0, -direction * 8.0),
            };
            let predicted = self.position + self.velocity * kind.stats().warning_s;
            self.hazards.push(Hazard::new(kind, predicted + offset, velocity));
        }
    }

    /// Returns the share of the lander's hull that hazards destroy in a second.
    fn step_hazards(&mut self, events: &mut Vec<LanderEvent>) -> f32 {
        let mut damage_per_s = 0.0;
        self.hazards.retain_mut(|hazard| {
            let stats = hazard.kind.stats();
            let was_warning = hazard.age_s < 0.0;
            hazard.age_s += TICK_S;
            if hazard.age_s < 0.0 {
                return true;
            }
            hazard.position =
                (hazard.position + hazard.velocity * TICK_S).clamp_length_max(Surface::RADIUS_M);
            if hazard.position.distance(self.position) < stats.radius_m {
                damage_per_s += stats.damage_per_s;
            }
            if was_warning {
                events.push(LanderEvent::HazardStruck(hazard.kind));
                if hazard.kind == HazardKind::Strike {
                    apply_strike(&mut self.surface.features, hazard);
                }
            }
            let is_doused =
                hazard.kind == HazardKind::Fire && self.surface.is_under_water(hazard.position);
            hazard.age_s < stats.duration_s && !is_doused
        });
        damage_per_s
    }

    /// Returns the share of the lander's hull that bites destroy in a second.
    fn step_creatures(&mut self) -> f32 {
        let mut damage_per_s = 0.0;
        for feature in &mut self.surface.features {
            feature.stunned_s = (feature.stunned_s - TICK_S).max(0.0);
            if !feature.kind.is_creature() || feature.stunned_s > 0.0 {
                continue;
            }
            let is_beast = feature.kind == FeatureKind::Beast;
            let (toward_lander, range_m) =
                (self.position - feature.position).normalize_and_length();
            let velocity = if is_beast && range_m < 32.0 {
                // A beast charges, and stops just short of the lander.
                toward_lander * 15.0 * f32::from(range_m > 2.0)
            } else if !is_beast && range_m < 19.0 {
                // A critter flees in a curve.
                (toward_lander.perp() * 0.5 - toward_lander) * 14.0
            } else {
                // Wandering depends only on the position, so it takes no random numbers.
                let angle = f32::from(feature.number) + 0.08 * feature.position.element_sum();
                Vec2::from_angle(angle) * 2.5
            };
            feature.position = (feature.position + velocity * TICK_S)
                .clamp_length_max(Surface::RADIUS_M - CONTACT_M);
            if is_beast && range_m < CONTACT_M {
                damage_per_s += BITE_DAMAGE_PER_S;
            }
        }
        damage_per_s
    }

    /// Collects the features that the lander touches, and sets off the mines among them.
    fn gather(&mut self, events: &mut Vec<LanderEvent>) {
        let is_touched = |feature: &mut Feature| {
            use FeatureKind::*;
            let can_be_taken = match feature.kind {
                Critter => feature.stunned_s > 0.0,
                Beast | Vault => false,
                Deposit | Mine | Relic | Cache | Sunken => {
                    feature.kind.sensor_level() <= self.sensors
                }
            };
            can_be_taken && feature.position.distance(self.position) < CONTACT_M
        };
        for feature in self.surface.features.extract_if(.., is_touched) {
            if feature.kind == FeatureKind::Mine {
                self.hazards.push(Hazard::new(HazardKind::Mine, feature.position, Vec2::ZERO));
            } else {
                self.haul.push(feature);
                events.push(LanderEvent::Gathered(feature.kind));
            }
        }
    }
}

/// Destroys the mines and opens the vaults that a `strike` hits.
fn apply_strike(features: &mut Vec<Feature>, strike: &Hazard) {
    features.retain_mut(|feature| {
        let is_hit =
            feature.position.distance(strike.position) < strike.kind.radius_m() + CONTACT_M;
        if is_hit && feature.kind == FeatureKind::Vault {
            feature.kind = FeatureKind::Relic;
        }
        !(is_hit && feature.kind == FeatureKind::Mine)
    });
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use hullsong_galaxy::Galaxy;

    use super::*;

    /// A lander `gap_m` south of one feature of a `kind`, which is all there is on a calm world.
    fn beside(kind: FeatureKind, sensors: u8, gap_m: f32) -> Lander {
        static GALAXY: LazyLock<Galaxy> = LazyLock::new(|| Galaxy::new(1));
        let squares = GALAXY.systems_by_distance(GALAXY.home().middle());
        let mut surfaces = squares.map(|square| GALAXY.system(square)).flat_map(|system| {
            Vec::from_iter(system.planets().filter_map(|(_, planet)| Surface::of(planet)))
        });
        let mut surface = surfaces.find(|surface| surface.count(kind) > 0).unwrap();
        surface.features.retain(|feature| feature.kind == kind);
        surface.features.truncate(1);
        surface.features[0].position = Vec2::Y * gap_m;
        surface.weather = Weather { quakes: 0, lightning: 0, fire: 0 };
        surface.lakes.clear();
        Lander::new(surface, sensors, 1)
    }

    fn drive(
        lander: &mut Lander,
        seconds: u32,
        direction: Vec2,
        triggers: [bool; 2],
    ) -> Vec<LanderEvent> {
        (0..60 * seconds)
            .flat_map(|_| lander.step(LanderControls { direction, triggers }))
            .collect()
    }

    #[test]
    fn each_weather_warns_and_then_hurts() {
        let hazards = [HazardKind::Quake, HazardKind::Lightning, HazardKind::Fire];
        for (weather, hazard) in WeatherKind::ALL.into_iter().zip(hazards) {
            let mut lander = beside(FeatureKind::Deposit, 0, 50.0);
            lander.surface.weather[weather] = 3;
            while lander.hazards.is_empty() {
                lander.step(LanderControls::default());
            }
            assert!(lander.hazards[0].age_s < -0.7 && lander.hull == 1.0);
            let events = drive(&mut lander, 40, Vec2::ZERO, [false; 2]);
            assert!(events.contains(&LanderEvent::HazardStruck(hazard)), "{hazard:?}");
            assert!(lander.hull < 1.0, "{hazard:?}");
        }
    }

    #[test]
    fn creatures_must_be_stunned_mines_go_off_and_only_the_ship_opens_a_vault() {
        let haul_and_harm = |kind, direction, stuns| {
            let mut lander = beside(kind, 0, 12.0);
            drive(&mut lander, 2, direction, [stuns, false]);
            (lander.haul.len(), lander.hull < 1.0)
        };
        assert_eq!(haul_and_harm(FeatureKind::Critter, Vec2::Y, false), (0, false));
        assert_eq!(haul_and_harm(FeatureKind::Critter, Vec2::Y, true), (1, false));
        assert_eq!(haul_and_harm(FeatureKind::Beast, Vec2::ZERO, false), (0, true));
        assert_eq!(haul_and_harm(FeatureKind::Beast, Vec2::ZERO, true), (0, false));
        assert_eq!(haul_and_harm(FeatureKind::Mine, Vec2::Y, false), (0, true));
        assert_eq!(haul_and_harm(FeatureKind::Vault, Vec2::Y, true), (0, false));
        let mut lander = beside(FeatureKind::Vault, 0, 18.0);
        drive(&mut lander, 2, Vec2::ZERO, [false, true]);
        let events = drive(&mut lander, 2, Vec2::Y, [false; 2]);
        assert!(events.contains(&LanderEvent::Gathered(FeatureKind::Relic)));
    }

    #[test]
    fn better_sensors_find_caches_under_ground_and_then_under_water() {
        let finds = |kind| {
            let landers = [0, 1, 2].map(|sensors| beside(kind, sensors, 12.0));
            landers.map(|mut lander| drive(&mut lander, 2, Vec2::Y, [false; 2]).len())
        };
        assert_eq!([FeatureKind::Cache, FeatureKind::Sunken].map(finds), [[0, 1, 1], [0, 0, 1]]);
    }
}
