//! The sensor machines.

use glam::Vec2;
use hullsong_economy::Resource;
use serde::Deserialize;

use super::Ship;
use crate::{
    Sighting, Surroundings,
    circuit::{Board, Step},
};

/// What a sensor measures. Its ports are listed in `machines/sockets.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Sensor {
    /// Whether a target is near.
    Proximity,
    /// Where the nearest target is.
    Enemy,
    /// The ship's own speed and spin.
    Motion,
    /// How full its stores are.
    Stores,
    /// How hot the parts round the sensor are.
    Heat,
    /// How much of the ship is gone.
    Damage,
}

impl Ship {
    /// `damage` keeps that one costly reading for any other sensor that wants it in this tick.
    pub(super) fn sense(
        &self,
        sensor: Sensor,
        step: &Step,
        around: &Surroundings,
        damage: &mut Option<f32>,
        board: &mut Board,
    ) {
        let Step { part, inputs: [first, second, ..], out, .. } = *step;
        match sensor {
            Sensor::Proximity => {
                let from = self.layout.parts()[part].centre() - self.mass.centre;
                let is_near =
                    |it: Sighting| it.offset.distance(from) - it.radius_m <= board.number(first);
                board.set(out, [around.target(board, second).is_some_and(is_near).into()]);
            }
            Sensor::Enemy => {
                let readings =
                    around.target(board, first).map(|Sighting { offset, velocity, .. }| {
                        let bearing = bearing_rad(offset).to_degrees();
                        [1.0, bearing, offset.length(), offset.x, offset.y, velocity.x, velocity.y]
                    });
                board.set(out, readings.unwrap_or_default());
            }
            Sensor::Motion => {
                let Surroundings { velocity, spin, .. } = *around;
                board.set(out, [velocity.length(), spin.to_degrees(), velocity.x, velocity.y]);
            }
            Sensor::Stores => board.set(out, Resource::ALL.map(|it| self.stores().level(it))),
            Sensor::Heat => {
                let touched = self.layout.parts()[part].joints().iter();
                board.set(out, [touched.map(|&other| self.heat(other)).fold(0.0, f32::max)]);
            }
            Sensor::Damage => {
                let damage = *damage.get_or_insert_with(|| self.damage());
                board.set(out, [damage, (damage > board.number(out)).into()]);
            }
        }
    }

    fn damage(&self) -> f32 {
        let whole: f32 = self.layout.parts().iter().map(|part| part.prototype().health).sum();
        1.0 - self.state.health.iter().sum::<f32>() / whole
    }
}

/// The angle from the nose to `offset`, anticlockwise.
pub(super) fn bearing_rad(offset: Vec2) -> f32 {
    libm::atan2f(-offset.x, offset.y)
}
