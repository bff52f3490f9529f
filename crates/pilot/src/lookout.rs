//! Choosing a target, and losing it.

use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, ShipId};

/// A pilot loses what is farther off than this many player ships, unless it was provoked.
pub const LOSES_PS: f32 = 25.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lookout {
    pub(crate) target: Option<ShipId>,
    /// The target shot first, and is hunted at any range.
    pub(crate) provoked: bool,
}

impl Lookout {
    pub(crate) fn target<'a>(&mut self, sensors: &Sensors<'a>) -> Option<&'a Contact> {
        let held = (self.target.and_then(|id| sensors.contact(id)))
            .filter(|target| self.provoked || sensors.range_ps(target) <= LOSES_PS);
        let target = match held {
            Some(target) if !target.is_hulk => held,
            _ => sensors.nearest_foe().or(held),
        };
        self.provoked &= target.map(|target| target.id) == self.target;
        self.target = target.map(|target| target.id);
        target
    }

    /// A pilot already in a fight of its own turns only on one who hit it `directly`.
    pub(crate) fn provoke(&mut self, shooter: ShipId, directly: bool) {
        if directly || self.target.is_none_or(|target| target == shooter) {
            *self = Self { target: Some(shooter), provoked: true };
        }
    }
}
