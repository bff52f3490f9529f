//! The sensor machines.

use glam::Vec2;
use hullsong_economy::Resource;
use serde::Deserialize;

use crate::{
    Ship, Sighting, Surroundings,
    circuit::{Signals, WiredMachine},
};

/// What a sensor measures. Its ports are listed in `machines/ports.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sensor {
    /// Whether a target is near.
    Proximity,
    /// Where the nearest target is.
    Enemy,
    /// The ship's own speed and spin.
    Motion,
    /// How full the ship's stores are.
    Stores,
    /// How hot the parts round the sensor are.
    Heat,
    /// How much of the ship is gone.
    Damage,
}

impl Sensor {
    /// Writes the sensor's outputs for this tick. `damage` caches the ship's lost share of health,
    /// which is costly to sum, for its other damage sensors.
    pub(crate) fn run(
        self,
        ship: &Ship,
        step: &WiredMachine,
        surroundings: &Surroundings,
        damage: &mut Option<f32>,
        signals: &mut Signals,
    ) {
        let WiredMachine { part, inputs: [first, second, ..], out, .. } = *step;
        match self {
            Self::Proximity => {
                let from = ship.layout().parts()[part].centre() - ship.mass().centre;
                let is_near = |target: Sighting| {
                    target.offset.distance(from) - target.radius_m <= signals.number(first)
                };
                signals
                    .set(out, [surroundings.target(signals, second).is_some_and(is_near).into()]);
            }
            Self::Enemy => {
                let readings = surroundings.target(signals, first).map(
                    |Sighting { offset, velocity, .. }| {
                        let bearing = bearing_rad(offset).to_degrees();
                        [1.0, bearing, offset.length(), offset.x, offset.y, velocity.x, velocity.y]
                    },
                );
                signals.set(out, readings.unwrap_or_default());
            }
            Self::Motion => {
                let Surroundings { velocity, spin, .. } = *surroundings;
                signals.set(out, [velocity.length(), spin.to_degrees(), velocity.x, velocity.y]);
            }
            Self::Stores => {
                signals.set(out, Resource::ALL.map(|resource| ship.stores().level(resource)))
            }
            Self::Heat => {
                let touched = ship.layout().parts()[part].joints().iter();
                signals.set(out, [touched.map(|&other| ship.heat(other)).fold(0.0, f32::max)]);
            }
            Self::Damage => {
                let damage = *damage.get_or_insert_with(|| ship.lost_health_share(|_| true));
                signals.set(out, [damage, (damage > signals.number(out)).into()]);
            }
        }
    }
}

/// The angle from the nose to `offset`, anticlockwise.
pub(crate) fn bearing_rad(offset: Vec2) -> f32 {
    libm::atan2f(-offset.x, offset.y)
}
