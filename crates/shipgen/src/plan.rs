//! The drawing of a hull, as `shipgen.toml` gives it, which can be built at any size.

use glam::IVec2;
use serde::Deserialize;

use crate::polygon;

/// The corners of a polygon, anticlockwise. Each is a distance to starboard and one from the stern.
type Corners = Vec<[u8; 2]>;
/// A stretch of one axis of a plan, from its lower end to its higher.
pub(crate) type Span = [u8; 2];

/// What a region of a hull is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    /// The dark floor on which machines stand.
    Deck,
    /// A slab of armour in the livery's base colour, with its stripes.
    Armour,
    /// A slab of armour in the livery's trim.
    Trim,
}

/// The starboard half of a hull.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HullPlan {
    deck: Corners,
    /// The slabs, which lie over the deck.
    armour: Vec<Corners>,
    #[serde(default)]
    trim: Vec<Corners>,
    /// The columns that guns and braking thrusters stand in, from the spine out. Each widens to fit.
    pub(crate) bays: Vec<Span>,
    /// The rows of the after and the forward side thrusters, where the hull's side should be straight.
    pub(crate) flanks: [Span; 2],
}

impl HullPlan {
    /// Every polygon, from the lowest layer up.
    pub(crate) fn polygons(&self) -> impl Iterator<Item = (Zone, &[[u8; 2]])> {
        let armour = self.armour.iter().map(|slab| (Zone::Armour, &slab[..]));
        let trim = self.trim.iter().map(|slab| (Zone::Trim, &slab[..]));
        [(Zone::Deck, &self.deck[..])].into_iter().chain(armour).chain(trim)
    }

    /// The half width and the length.
    pub(crate) fn size(&self) -> [u8; 2] {
        let corners = || self.polygons().flat_map(|(_, corners)| corners);
        [0, 1].map(|axis| corners().map(|corner| corner[axis]).max().unwrap_or(0))
    }

    /// Checks that the plan can be built, or says what is wrong with it.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let is_anticlockwise = |(_, corners): (Zone, &[[u8; 2]])| {
            let corners = corners.iter().map(|corner| IVec2::from(corner.map(i32::from)));
            polygon::area(&Vec::from_iter(corners)) > 0.0
        };
        let are_in_order = |spans: &[Span], end: u8| {
            spans.iter().all(|[low, high]| low < high)
                && spans.iter().flatten().chain([&end]).is_sorted()
        };
        let [half_width, length] = self.size();
        if !self.polygons().all(is_anticlockwise) {
            Err("the corners of every polygon must run anticlockwise")
        } else if self.bays.is_empty() || !are_in_order(&self.bays, half_width) {
            Err("there must be bays, in order and within the hull")
        } else if !are_in_order(&self.flanks, length) {
            Err("the flanks must be in order and within the hull")
        } else {
            Ok(())
        }
    }
}
