//! Runs a design's circuit in the workshop, so that its wires have values to show.

use std::sync::Arc;

use glam::Vec2;
use hullsong_ship::{Controls, Layout, Ship, ShipRules, Sighting, Surroundings, TICK_S};

/// How fast the simulated enemy circles the ship.
const ENEMY_ORBIT_RAD_S: f32 = 0.5;
/// How fast the simulated enemy swings nearer and farther.
const ENEMY_SWING_RAD_S: f32 = 0.7;

/// A ship that is held still. Its guns fire, its stores drain and its parts heat up, but it releases no
/// pieces.
#[derive(Clone, Debug)]
pub struct TestRig {
    ship: Ship,
    rules: ShipRules,
}

impl TestRig {
    /// A rig with full stores and every signal at zero.
    pub fn new(layout: Arc<Layout>, rules: ShipRules) -> Self {
        Self { ship: Ship::new(layout), rules }
    }

    /// The position of a simulated enemy for the sensors to find, from 20 to 100 m away.
    pub fn enemy_at(time_s: f32) -> Vec2 {
        let range_m = 60.0 + 40.0 * Vec2::from_angle(time_s * ENEMY_SWING_RAD_S).x;
        Vec2::from_angle(time_s * ENEMY_ORBIT_RAD_S).perp() * range_m
    }

    /// Runs one tick.
    pub fn step(&mut self, controls: &Controls, time_s: f32) {
        let [before, offset] = [time_s - TICK_S, time_s].map(Self::enemy_at);
        let surroundings = Surroundings {
            enemy: Some(Sighting::new(offset, (offset - before) / TICK_S, 4.0)),
            ..Surroundings::default()
        };
        self.ship.run(controls, &surroundings, &self.rules, &mut Vec::new());
        self.ship.spread_heat(&self.rules);
    }

    /// The ship, with its signals as they are now.
    pub fn ship(&self) -> &Ship {
        &self.ship
    }
}
