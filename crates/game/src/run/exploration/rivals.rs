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
            let Some(layout) = flying_layout(design, content) else { continue };
            let mut tiers = (FIRST_TIER..=TIERS).filter(|&tier| suits(&layout, tier, content));
            let place = tiers.find_map(|tier| {
                Some((tier, lair(tier, galaxy).filter(|_| !rivals.contains_key(&tier))?))
            });
            if let Some((tier, system)) = place.filter(|_| rivals.len() < MAX_RIVALS) {
                rivals.insert(tier, Rival { system, design: design.clone() });
            }
        }
        Self(rivals)
    }

    /// Leaves out each rival that cannot fly with this `content`, such as one whose mod is gone.
    pub(super) fn drop_unbuildable(&mut self, content: &Content) {
        self.0.retain(|_, rival| flying_layout(&rival.design, content).is_some());
    }

    pub(super) fn waits_in(&self, system: Square) -> bool {
        self.0.values().any(|rival| rival.system == system)
    }

    pub(super) fn design(&self, tier: u32) -> Option<&Arc<Design>> {
        self.0.get(&tier).map(|rival| &rival.design)
    }
}

fn flying_layout(design: &Design, content: &Content) -> Option<Layout> {
    Layout::new(design.clone(), content.catalogue()).ok().filter(Layout::can_fly)
}

/// Whether a `rival` is not too strong for a `tier`, and gives no salvage that is more than a tier early.
fn suits(rival: &Layout, tier: u32, content: &Content) -> bool {
    let vulture = content.family_ship(ShipFamily::Vulture, tier);
    let is_a_match =
        vulture.is_some_and(|ship| rival.value() * 100 <= ship.value() * MAX_VALUE_PERCENT);
    let mut salvage =
        rival.parts().iter().map(|part| part.prototype()).filter(|part| part.is_salvageable());
    let is_starting_gear = |kind: &str| {
        let ships =
            content.starters().iter().filter_map(|starter| content.stock_ship(&starter.ship));
        ships.flat_map(|ship| ship.design().parts()).any(|part| part.kind == kind)
    };
    tier == TIERS
        || is_a_match
            && salvage.all(|part| {
                content.run().is_sold_by(tier + 1, part) || is_starting_gear(&part.kind)
            })
}

/// The last system of a `tier` on the shortest road, before its Warden's.
fn lair(tier: u32, galaxy: &Galaxy) -> Option<Square> {
    let mut road = galaxy.route_to_centre().iter().copied();
    road.rfind(|&system| galaxy.tier(system) == tier && !galaxy.is_tier_gate(system))
}
