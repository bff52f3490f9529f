//! The passes of a tick, by name, for whoever wants to time them. The arena itself reads no clock.

/// One stretch of a tick's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pass {
    /// Pilots decide, and songs take hold.
    Pilots,
    /// Signals settle, flight computers solve and guns fire.
    Machines,
    /// Gravity, colliders, rapier and rams.
    Physics,
    /// Shells, beams and blasts.
    Shots,
    /// Heat spreads and melts.
    Heat,
    /// Ships come apart.
    Breakage,
    /// Bounties, and the rules of the game round the fight.
    Rules,
}

/// Told of each pass as it ends.
pub type Lap<'a> = &'a mut dyn FnMut(Pass);

impl Pass {
    /// All of them, in order.
    pub const ALL: &[Self] = {
        use Pass::*;
        &[Pilots, Machines, Physics, Shots, Heat, Breakage, Rules]
    };

    /// What reports call it.
    pub fn title(self) -> &'static str {
        ["Pilots", "Machines", "Physics", "Shots", "Heat", "Breakage", "Rules"][self as usize]
    }
}
