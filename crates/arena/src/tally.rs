//! One ship's score.

use hullsong_economy::Pixels;
use hullsong_pilot::{Motion, Team};
use serde::{Deserialize, Serialize};

use crate::Vessel;

/// What one ship has done. It outlives the ship.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally {
    name: String,
    pub(crate) team: Team,
    shots: u64,
    pub(crate) kills: u32,
    pub(crate) pixels: Pixels,
    distance_m: f64,
    pub(crate) resting_place: Motion,
}

impl Tally {
    pub(crate) fn new(name: String, vessel: &Vessel) -> Self {
        let (team, resting_place) = (vessel.team(), *vessel.motion());
        let pixels = Pixels::default();
        Self { name, team, shots: 0, kills: 0, pixels, distance_m: 0.0, resting_place }
    }

    pub(crate) fn count_tick(&mut self, distance_m: f32, shots: usize) {
        self.distance_m += f64::from(distance_m);
        self.shots = self.shots.saturating_add(shots as u64);
    }

    /// What reports call the ship.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its side.
    pub fn team(&self) -> Team {
        self.team
    }

    /// The shells and beam pulses it has fired.
    pub fn shots(&self) -> u64 {
        self.shots
    }

    /// The ships and hulks it has destroyed.
    pub fn kills(&self) -> u32 {
        self.kills
    }

    /// The Pixels that have reached it.
    pub fn pixels(&self) -> Pixels {
        self.pixels
    }

    /// How far it has flown.
    pub fn distance_m(&self) -> f64 {
        self.distance_m
    }

    /// Its shots and its metres, added to earlier ones.
    pub fn added_to(&self, (shots, distance_m): (u64, f64)) -> (u64, f64) {
        (shots.saturating_add(self.shots), distance_m + self.distance_m)
    }

    /// Where it died, once it has.
    pub fn resting_place(&self) -> &Motion {
        &self.resting_place
    }
}
