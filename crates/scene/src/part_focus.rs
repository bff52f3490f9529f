//! The part of the target that the player has picked to aim at.

use hullsong_arena::Vessel;
use hullsong_pilot::{Focus, ShipId};
use hullsong_ship::{Machines, Part};

/// The sorts of part that are worth aiming at, in the order in which they are picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum PartClass {
    Signature,
    Gun,
    Engine,
    Defence,
    Explosive,
}

impl PartClass {
    fn of(part: &Part) -> Option<Self> {
        let Machines { core, gun, rocket, shield, point_defence, repair, choir, explosive, .. } =
            part.machines();
        let defends = shield.is_some() || point_defence.is_some() || repair.is_some() || *choir;
        let classes = [
            (part.prototype().signature, Self::Signature),
            (gun.is_some(), Self::Gun),
            (rocket.is_some(), Self::Engine),
            (defends, Self::Defence),
            (explosive.is_some(), Self::Explosive),
        ];
        classes.into_iter().find(|&(is_so, _)| is_so && !core).map(|(_, class)| class)
    }
}

/// One part of one ship. When it is destroyed, another of its class takes its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartFocus {
    ship: ShipId,
    class: PartClass,
    pub(crate) part: usize,
}

impl PartFocus {
    /// A part of the next class that the `target` has after the `current` one. After the last there
    /// is none, and the aim is back on the core.
    pub(crate) fn next(current: Option<Self>, target: &Vessel, player: &Vessel) -> Option<Self> {
        let classes = target.ship().live_parts().filter_map(|(_, part)| PartClass::of(part));
        let class =
            classes.filter(|&class| Some(class) > current.map(|focus| focus.class)).min()?;
        Self::best_of(class, target, player)
    }

    /// The focus as it stands now that the target is this one.
    pub(crate) fn updated(self, target: &Vessel, player: &Vessel) -> Option<Self> {
        let is_alive = |(index, _)| index == self.part;
        if target.id() != self.ship {
            None
        } else if target.ship().live_parts().any(is_alive) {
            Some(self)
        } else {
            Self::best_of(self.class, target, player)
        }
    }

    /// The dearest part of a `class`, and of those the nearest to the player.
    fn best_of(class: PartClass, target: &Vessel, player: &Vessel) -> Option<Self> {
        let distance_m =
            |part: &Part| target.to_arena(part.centre()).distance(player.motion().position);
        let parts =
            target.ship().live_parts().filter(|(_, part)| PartClass::of(part) == Some(class));
        let rank = |&(_, part): &(_, &Part)| {
            (std::cmp::Reverse(part.prototype().price), distance_m(part).to_bits())
        };
        parts.min_by_key(rank).map(|(part, _)| Self { ship: target.id(), class, part })
    }

    /// What the helm needs to know to aim at the part.
    pub(crate) fn for_helm(self, target: &Vessel) -> Option<Focus> {
        let layout = target.ship().layout();
        let from_core =
            layout.parts().get(self.part)?.centre() - layout.parts()[layout.core()?].centre();
        Some(Focus { ship: self.ship, from_core })
    }
}
