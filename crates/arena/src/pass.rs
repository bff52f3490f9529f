//! The passes of a tick, named so that a caller can time them. The arena itself reads no clock.

/// One stage of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Pilots decide, and songs take effect.
    Pilots,
    /// Circuits run, flight computers solve and guns fire.
    Machines,
    /// Gravity, colliders, rapier and rams.
    Physics,
    /// Shells, beams and blasts.
    Shots,
    /// Heat spreads and melts.
    Heat,
    /// Ships come apart.
    Breakage,
    /// Bounties are paid, and the game applies its own rules.
    Rules,
}

/// A function that is called as each pass of a tick ends.
pub type PassCallback<'a> = &'a mut dyn FnMut(Pass);

impl Pass {
    /// Every pass, in the order of a tick.
    pub const ALL: &[Self] = {
        use Pass::*;
        &[Pilots, Machines, Physics, Shots, Heat, Breakage, Rules]
    };

    /// The pass's name in reports.
    pub fn title(self) -> &'static str {
        match self {
            Self::Pilots => "Pilots",
            Self::Machines => "Machines",
            Self::Physics => "Physics",
            Self::Shots => "Shots",
            Self::Heat => "Heat",
            Self::Breakage => "Breakage",
            Self::Rules => "Rules",
        }
    }
}
