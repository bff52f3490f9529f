//! Where the player's own old ships wait on the road to the centre.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_content::{Content, ShipFamily};
use hullsong_galaxy::{Galaxy, Square, TIERS};
use hullsong_ship::{Design, Layout};
use serde::{Deserialize, Serialize};

/// The first tier is kept plain.
const FIRST_TIER: u32 = 2;
const MAX_RIVALS: usize = 3;
/// A rival is worth at most this percentage of its tier's Vulture.
const MAX_VALUE_PERCENT: u64 = 125;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Rival {
    system: Square,
    design: Arc<Design>,
}

/// The rival of each tier that has one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Rivals(BTreeMap<u32, Rival>);

impl Rivals {
    /// Puts each of the first few `designs` in the first free tier that it is not too strong for. One
    /// that cannot fly with this `content`, or that no tier has room for, is left out.
    pub(in crate::run) fn place(
        designs: &[Arc<Design>],
        galaxy: &Galaxy,
        content: &Content,
    ) -> Self {
        let mut rivals = BTreeMap::new();
        for design in designs {
            let layout = Layout::new(Design::clone(design), content.catalogue());
            let Some(layout) = layout.ok().filter(Layout::can_fly) else { continue };
            let is_a_match = |tier: &u32| {
                let vulture = content.family_ship(ShipFamily::Vulture, *tier);
                *tier == TIERS
                    || vulture.is_some_and(|ship| {
                        layout.value() * 100 <= ship.value() * MAX_VALUE_PERCENT
                    })
            };
            let mut tiers = (FIRST_TIER..=TIERS).filter(is_a_match);
            let place = tiers.find_map(|tier| {
                Some((tier, lair(tier, galaxy).filter(|_| !rivals.contains_key(&tier))?))
            });
            if let Some((tier, system)) = place.filter(|_| rivals.len() < MAX_RIVALS) {
                rivals.insert(tier, Rival { system, design: design.clone() });
            }
        }
        Self(rivals)
    }

    pub(super) fn waits_in(&self, system: Square) -> bool {
        self.0.values().any(|rival| rival.system == system)
    }

    pub(super) fn design(&self, tier: u32) -> Option<&Arc<Design>> {
        self.0.get(&tier).map(|rival| &rival.design)
    }
}

/// The last system of a `tier` on the shortest road, before its Warden's.
fn lair(tier: u32, galaxy: &Galaxy) -> Option<Square> {
    let mut road = galaxy.route_to_centre().iter().copied();
    road.rfind(|&system| galaxy.tier(system) == tier && !galaxy.is_tier_gate(system))
}
