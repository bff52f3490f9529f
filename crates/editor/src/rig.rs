//! A ship clamped to the bench with its circuit running, so that its wires have values to show.

use std::sync::Arc;

use glam::Vec2;
use hullsong_ship::{Controls, Layout, Ship, ShipRules, Sighting, Surroundings, TICK_S};

/// The pretend enemy goes round, and in and out, at these rates.
const ROUND_RAD_S: f32 = 0.5;
const IN_AND_OUT_RAD_S: f32 = 0.7;

/// Its guns fire, its stores drain and its parts heat up, but it does not move and nothing lets go.
#[derive(Clone, Debug)]
pub struct Rig {
    ship: Ship,
    rules: ShipRules,
}

impl Rig {
    /// With full stores and every signal at zero.
    pub fn new(layout: Arc<Layout>, rules: ShipRules) -> Self {
        Self { ship: Ship::new(layout), rules }
    }

    /// Where a pretend enemy is at a time, for the sensors to find: from 20 to 100 m off.
    pub fn enemy_at(time_s: f32) -> Vec2 {
        let range_m = 60.0 + 40.0 * Vec2::from_angle(time_s * IN_AND_OUT_RAD_S).x;
        Vec2::from_angle(time_s * ROUND_RAD_S).perp() * range_m
    }

    /// Runs one tick.
    pub fn step(&mut self, controls: &Controls, time_s: f32) {
        let [before, offset] = [time_s - TICK_S, time_s].map(Self::enemy_at);
        let mut around = Surroundings::default();
        around.enemy = Some(Sighting::new(offset, (offset - before) / TICK_S, 4.0));
        self.ship.run(controls, &around, &self.rules, &mut Vec::new());
        self.ship.spread_heat(&self.rules);
    }

    /// The ship, with its signals as they are now.
    pub fn ship(&self) -> &Ship {
        &self.ship
    }
}
