//! Chooses the size at which a plan is built.

use std::ops::Range;

use glam::IVec2;

use crate::{Recipe, bow::Bow, manifest::Manifest, plan::HullPlan, polygon, ruler::Ruler};

/// A hull is not enlarged beyond this area, which leaves room for parts that stick out.
const MAX_AREA: f32 = 350.0;
/// The scales that are tried, in cells for each unit of the plan, each this many times the last.
const SCALE_STEP: f32 = 1.05;
/// A hull that is too small for its machinery is tried again at these multiples of its scale.
const RETRIES: [f32; 10] = [1.0, 1.06, 1.13, 1.25, 1.4, 1.6, 1.9, 2.3, 2.8, 3.5];
/// However its bays widen it, a hull keeps this share of the length that its plan has at that width.
const MIN_LENGTH_SHARE: f32 = 0.9;
/// The stretches of a hull's length that lie between its flanks, and ahead of them.
const AMIDSHIPS: usize = 3;
const NOSE: usize = 6;
/// A nose that carries a ram is blunt, and so it is shortened to this share.
const RAM_NOSE_SHARE: f32 = 0.65;

/// Where the points of a plan lie on a ship's grid.
#[derive(Clone, Debug)]
pub(crate) struct Scale<'a> {
    pub(crate) plan: &'a HullPlan,
    /// The first column to starboard of the spine, which is as wide as what stands on it.
    pub(crate) first_column: i32,
    pub(crate) across: Ruler,
    pub(crate) along: Ruler,
}

impl<'a> Scale<'a> {
    /// The smallest of the `scales` at which a `plan` has this `area`, and some larger ones.
    pub(crate) fn candidates(
        plan: &'a HullPlan,
        recipe: &Recipe,
        manifest: &Manifest,
        bow: &Bow,
        scales: Range<f32>,
        area: f32,
    ) -> impl Iterator<Item = Self> {
        let at = move |scale| Self::new(plan, recipe, manifest, bow, scale);
        let mut first = scales.start;
        while first * SCALE_STEP < scales.end && at(first).area() < area.min(MAX_AREA) {
            first *= SCALE_STEP;
        }
        RETRIES
            .map(|factor| first * factor)
            .into_iter()
            .filter(move |&scale| scale < scales.end)
            .map(at)
    }

    fn new(
        plan: &'a HullPlan,
        recipe: &Recipe,
        manifest: &Manifest,
        bow: &Bow,
        cells_per_unit: f32,
    ) -> Self {
        let [half_width, length] = plan.size();
        let first_column = 1 + bow.spine_width() / 2;
        let across_at = |cells_per_unit: f32| {
            let bays = plan.bays.iter().copied().zip(bow.bay_widths());
            Ruler::new(bays, half_width, cells_per_unit, recipe.widths)
        };
        // Where its bays widen a hull, its slabs grow too, or they would be slivers round the deck.
        let widened = across_at(cells_per_unit).length() as f32 / f32::from(half_width);
        let for_slabs = cells_per_unit.midpoint(widened.max(cells_per_unit));
        let across = across_at(for_slabs);

        let [aft, fore] = plan.flanks;
        let thrusters = manifest.engines.manoeuvring.width() / 2;
        let spans =
            [(aft, thrusters), ([aft[1], fore[0]], manifest.dock_rows()), (fore, thrusters)];
        let breadth = across.length() as f32 / f32::from(half_width);
        let for_length = for_slabs.max(MIN_LENGTH_SHARE * breadth);
        let mut lengths = recipe.lengths;
        lengths[AMIDSHIPS] *= (cells_per_unit / for_length).sqrt();
        if bow.has_ram() {
            lengths[NOSE] *= RAM_NOSE_SHARE;
            lengths[AMIDSHIPS] /= RAM_NOSE_SHARE;
        }
        let along = Ruler::new(spans.into_iter(), length, recipe.slenderness * for_length, lengths);
        Self { plan, first_column, across, along }
    }

    /// The points of the grid at these `corners` of the plan.
    pub(crate) fn points(&self, corners: &[[u8; 2]]) -> Vec<IVec2> {
        let point = |&[x, y]: &[u8; 2]| {
            IVec2::new(self.first_column + self.across.cells_to(x), self.along.cells_to(y))
        };
        corners.iter().map(point).collect()
    }

    /// The area of the whole hull, with any overlap of its polygons counted twice.
    fn area(&self) -> f32 {
        let half: f32 =
            self.plan.polygons().map(|(_, corners)| polygon::area(&self.points(corners))).sum();
        2.0 * half + (self.first_column * self.along.length()) as f32 / 2.0
    }
}
