//! Rings that spread from a singer, pass all armour, and heat every foe that they reach.

use glam::Vec2;
use hullsong_pilot::{ShipId, Team};
use hullsong_ship::{Colour, Ring, TICK_S};
use serde::{Deserialize, Serialize};

use crate::{Arena, Vessel};

/// A ring on its way out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpreadingRing {
    pub(crate) centre: Vec2,
    radius_m: f32,
    reach_m: f32,
    singer: ShipId,
    team: Team,
    colour: Colour,
    ring: Ring,
    reached: Vec<ShipId>,
}

impl SpreadingRing {
    pub(crate) fn new(from: &Vessel, centre: Vec2, ring: Ring, reach_m: f32) -> Self {
        let (singer, team, colour) =
            (from.master(), from.team(), from.ship.layout().design().colour());
        Self { centre, radius_m: 0.0, reach_m, singer, team, colour, ring, reached: Vec::new() }
    }

    /// Where it began.
    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    /// How far it has got.
    pub fn radius_m(&self) -> f32 {
        self.radius_m
    }

    /// How much of its strength is left, from 1 down to 0.
    pub fn strength(&self) -> f32 {
        1.0 - self.radius_m / self.reach_m
    }

    /// The colour of the ship that sang it.
    pub fn colour(&self) -> Colour {
        self.colour
    }
}

impl Arena {
    pub(crate) fn rings(&mut self) {
        let mut rings = std::mem::take(&mut self.state.rings);
        for ring in &mut rings {
            ring.radius_m += ring.reach_m * TICK_S / ring.ring.spreads_s;
            for index in 0..self.vessels.len() {
                let vessel = &mut self.vessels[index];
                let is_within = vessel.motion().position.distance(ring.centre) <= ring.radius_m;
                if is_within
                    && vessel.is_running()
                    && vessel.team().opposes(ring.team)
                    && !ring.reached.contains(&vessel.id())
                {
                    ring.reached.push(vessel.id());
                    if !vessel.status.invulnerable {
                        vessel.ship.warm_through(ring.ring.heat * ring.strength().max(0.0).sqrt());
                    }
                    self.blame(index, ring.singer);
                }
            }
        }
        rings.retain(|ring| ring.strength() > 0.0);
        self.state.rings = rings;
    }
}
