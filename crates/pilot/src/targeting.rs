//! Choosing a target, and losing it.

use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, ShipId};

/// A pilot loses a target that is farther off than this many player ships, unless it was provoked.
pub const LOSE_TARGET_PS: f32 = 25.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Targeting {
    pub(crate) target: Option<ShipId>,
    /// Whether the target shot first, and so is hunted at any range.
    pub(crate) provoked: bool,
}

impl Targeting {
    /// Keeps the present target while it can, and otherwise picks the nearest foe. Any ship takes
    /// the place of a hulk.
    pub(crate) fn update<'a>(&mut self, sensors: &Sensors<'a>) -> Option<&'a Contact> {
        let held = (self.target.and_then(|id| sensors.contact(id)))
            .filter(|target| self.provoked || sensors.range_ps(target) <= LOSE_TARGET_PS);
        let target = match held {
            Some(target) if !target.is_hulk => held,
            _ => sensors.nearest_foe().or(held),
        };
        self.provoked &= target.map(|target| target.id) == self.target;
        self.target = target.map(|target| target.id);
        target
    }

    /// Makes `shooter` the target. A pilot that has another target switches only if hit `directly`.
    pub(crate) fn provoke(&mut self, shooter: ShipId, directly: bool) {
        if directly || self.target.is_none_or(|target| target == shooter) {
            *self = Self { target: Some(shooter), provoked: true };
        }
    }
}
