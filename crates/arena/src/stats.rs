//! The running totals of one ship.

use hullsong_economy::{Pixels, checked};
use hullsong_pilot::{Motion, Team};
use serde::{Deserialize, Serialize};

use crate::Vessel;

/// The shots, damage, kills, earnings and distance of one ship. They are kept after the ship dies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShipStats {
    name: String,
    pub(crate) team: Team,
    #[serde(deserialize_with = "checked::long_counter")]
    shots: u64,
    #[serde(deserialize_with = "checked::counter")]
    pub(crate) kills: u32,
    pub(crate) pixels: Pixels,
    #[serde(deserialize_with = "checked::quantity")]
    distance_m: f64,
    #[serde(default, deserialize_with = "checked::quantity")]
    pub(crate) damage_dealt: f64,
    #[serde(default, deserialize_with = "checked::quantity")]
    pub(crate) damage_taken: f64,
    pub(crate) final_motion: Motion,
}

impl ShipStats {
    pub(crate) fn new(name: String, vessel: &Vessel) -> Self {
        let team = vessel.team();
        let final_motion = *vessel.motion();
        let pixels = Pixels::default();
        Self {
            name,
            team,
            shots: 0,
            kills: 0,
            pixels,
            distance_m: 0.0,
            damage_dealt: 0.0,
            damage_taken: 0.0,
            final_motion,
        }
    }

    pub(crate) fn count_tick(&mut self, distance_m: f32, shots: usize) {
        self.distance_m += f64::from(distance_m);
        self.shots = self.shots.saturating_add(shots as u64);
    }

    /// The ship's name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The ship's team.
    pub fn team(&self) -> Team {
        self.team
    }

    /// The shells and beam pulses that the ship has fired.
    pub fn shots(&self) -> u64 {
        self.shots
    }

    /// The ships and hulks that the ship has destroyed.
    pub fn kills(&self) -> u32 {
        self.kills
    }

    /// The Pixels that the ship has been paid.
    pub fn pixels(&self) -> Pixels {
        self.pixels
    }

    /// The health that the ship and its drones have taken from other ships and hulks.
    pub fn damage_dealt(&self) -> f64 {
        self.damage_dealt
    }

    /// The health that the ship's parts have lost, to any cause. Parts that were only cut off do not count.
    pub fn damage_taken(&self) -> f64 {
        self.damage_taken
    }

    /// The distance that the ship has flown.
    pub fn distance_m(&self) -> f64 {
        self.distance_m
    }

    /// Adds the ship's shots and distance to earlier totals of the two.
    pub fn added_to(&self, (shots, distance_m): (u64, f64)) -> (u64, f64) {
        (shots.saturating_add(self.shots), distance_m + self.distance_m)
    }

    /// The ship's position and rotation where it died, or where it spawned if it is still alive.
    pub fn final_motion(&self) -> &Motion {
        &self.final_motion
    }
}
