//! Portals, which open the bridges between systems.

use hullsong_content::Content;
use hullsong_economy::Amount;
use hullsong_galaxy::Bridge;
use hullsong_ship::TICK_S;
use serde::{Deserialize, Serialize};

/// A portal is open at this much charge.
const FULL_CHARGE: u32 = 4800;

/// The electricity that a portal takes to open a `bridge`. Research sets the `factor`.
pub fn portal_fare(bridge: Bridge, factor: f32, content: &Content) -> Amount {
    content.run().portal_fare(bridge.kind).share((1000.0 * factor).round() as u64, 1000)
}

/// What powers a portal, which sets how fast it opens. The times are those without research.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortalPower {
    /// The batteries hold the fare, and no enemy is alerted. It opens in 1⅓ s.
    Batteries,
    /// The batteries hold the fare, and an enemy is alerted. It opens in 8 s.
    BatteriesUnderThreat,
    /// The batteries cannot pay, so the ship's core does. It opens in 16 s.
    Core,
}

impl PortalPower {
    /// How long a portal takes to open. Research sets `speed`.
    pub fn opening_s(self, speed: f32) -> f32 {
        FULL_CHARGE.div_ceil(self.charge_per_tick(speed)) as f32 * TICK_S
    }

    fn charge_per_tick(self, speed: f32) -> u32 {
        let charge = match self {
            Self::Batteries => 60.0,
            Self::BatteriesUnderThreat => 10.0,
            Self::Core => 5.0,
        };
        (charge * speed).ceil() as u32
    }
}

/// A portal that is opening.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PortalOpening {
    bridge: Bridge,
    charge: u32,
}

impl PortalOpening {
    /// Starts to open a `bridge`.
    pub fn new(bridge: Bridge) -> Self {
        Self { bridge, charge: 0 }
    }

    /// The bridge that is being opened.
    pub fn bridge(self) -> Bridge {
        self.bridge
    }

    /// How far the portal has opened, from 0 to 1.
    pub fn fraction(self) -> f32 {
        self.charge as f32 / FULL_CHARGE as f32
    }

    /// Charges the portal for one tick, and returns whether it is open. Research sets `speed`.
    pub fn step(&mut self, power: PortalPower, speed: f32) -> bool {
        self.charge = self.charge.saturating_add(power.charge_per_tick(speed));
        self.charge >= FULL_CHARGE
    }
}
