//! Finds the largest ship of a recipe that a budget pays for.

use std::ops::Range;

use hullsong_economy::Pixels;
use hullsong_ship::{Catalogue, Layout, Prototype};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{
    DesignBook, Recipe, Role, Style, assembly::Assembly, board::Board, bow::Bow, finishing,
    kit::Kit, manifest::Manifest, outline::HullOutline, plan::HullPlan, plating, scale::Scale,
};

/// The load of the smallest ship: eight thrusters and a gun.
const MIN_LOAD: u32 = 10;
/// No generated ship has more cells than this.
const MAX_CELLS: u32 = 450;
/// No generated ship is longer or wider than this, which is within a run's limit.
const MAX_SIDE: i32 = 44;
/// Parts of a higher grade are used only on a budget of this many times the smallest such ship.
const MIN_BUDGET_FOR_GRADE: f32 = 1.2;
/// A budget that cannot buy more machinery buys these multiples of the recipe's plating, and of
/// its share of armour.
const EXTRA_PLATING: [(f32, f32); 5] = [(1.0, 1.3), (1.0, 2.0), (1.2, 2.0), (1.5, 2.0), (2.0, 2.0)];
/// A ship that needs no more cells than this is built on its style's boat.
const MAX_BOAT_AREA: f32 = 50.0;
/// The cells for each unit of a boat's plan, if the budget does not pay for it at its full size.
const SHRUNK_BOAT_SCALES: [f32; 2] = [0.7, 0.4];
/// Machinery that does not fit in a boat at this scale gets the style's full hull.
const MAX_BOAT_SCALE: f32 = 1.3;
const HULL_SCALES: Range<f32> = 0.15..1.5;

/// Why no ship could be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The budget is less than this price of the smallest ship.
    #[error("the budget is too small: the cheapest such ship costs {0} Pixels")]
    BudgetTooSmall(Pixels),
    /// The allowed parts make no ship at any price.
    #[error("a ship needs a core, a gun, thrusters and plating, and not all of those are allowed")]
    MissingParts,
}

/// Builds ships from the parts that are allowed.
#[derive(Clone, Debug)]
pub struct Generator<'a> {
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) book: &'a DesignBook,
    /// The allowed parts, and then the same with each lower grade as the limit.
    pub(crate) kits: Vec<Kit<'a>>,
}

impl<'a> Generator<'a> {
    /// A generator that uses only the parts of the `catalogue` that pass `is_allowed`.
    pub fn new(
        catalogue: &'a Catalogue,
        book: &'a DesignBook,
        is_allowed: impl Fn(&Prototype) -> bool,
    ) -> Self {
        let up_to = |grade| Kit::new(catalogue, |part| part.grade() <= grade && is_allowed(part));
        let grades = 1..=up_to(u8::MAX).highest_grade();
        Self { catalogue, book, kits: grades.rev().map(up_to).collect() }
    }

    pub(crate) fn kit(&self) -> &Kit<'a> {
        &self.kits[0]
    }

    /// A recipe for a `role`. Every `seed` gives another, and all of one `style` look related.
    pub fn recipe(&self, role: Role, style: &Style, seed: u64) -> Recipe {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut name = role.name().to_owned();
        name[..1].make_ascii_uppercase();
        Recipe { name, ..Recipe::new(self.book.role(role), style, self.kit(), rng) }
    }

    /// The largest ship of a `recipe` that is worth at most the `budget`. It has no blocked part,
    /// and its core is not overloaded. On the lowest budgets it does without coolers, and then armour.
    pub fn build(&self, recipe: &Recipe, budget: Pixels) -> Result<Layout, GenerateError> {
        let mut cheapest = None;
        let mut attempt = |recipe: &Recipe, kit: &Kit| {
            let (load, smallest) = (MIN_LOAD..4 * MIN_LOAD)
                .find_map(|load| Some((load, self.build_at(recipe, load, kit)?)))?;
            cheapest = cheapest.into_iter().chain([smallest.value()]).min();
            let margin = if kit.highest_grade() > 1 { MIN_BUDGET_FOR_GRADE } else { 1.0 };
            (smallest.value().count() as f32 * margin <= budget.count() as f32)
                .then(|| self.enlarge(recipe, load, kit, budget).unwrap_or(smallest))
        };
        let ship = self.kits.iter().find_map(|kit| attempt(recipe, kit)).or_else(|| {
            let (stripped, kit) = (recipe.stripped(), self.kits.last()?);
            let unarmoured = kit.without_armour();
            // If the style's own boat costs too much even when shrunk, another style's will do.
            // A shrunk boat has only sidearms.
            let boats = || [&recipe.boat].into_iter().chain(self.book.boats());
            let mut shrunk = [kit, &unarmoured].into_iter().flat_map(|kit| {
                boats().flat_map(move |boat| SHRUNK_BOAT_SCALES.map(|scale| (kit, boat, scale)))
            });
            attempt(&stripped, kit).or_else(|| {
                shrunk.find_map(|(kit, boat, boat_scale)| {
                    attempt(
                        &Recipe { gun: None, boat: boat.clone(), boat_scale, ..stripped.clone() },
                        kit,
                    )
                })
            })
        });
        ship.ok_or(cheapest.map_or(GenerateError::MissingParts, GenerateError::BudgetTooSmall))
    }

    /// Completes or mends a `draft` so that it is worth at most the `budget`, and keeps what was
    /// placed well. It moves blocked parts to where they have a lane, adds what is missing, and
    /// brings the load within the core's capacity. A draft with little to keep is built anew.
    pub fn finish(&self, draft: &Layout, budget: Pixels) -> Result<Layout, GenerateError> {
        finishing::finish(self, draft, budget)
    }

    /// The largest ship within the `budget`, if there is one larger than that at the `least_load`.
    fn enlarge(
        &self,
        recipe: &Recipe,
        least_load: u32,
        kit: &Kit,
        budget: Pixels,
    ) -> Option<Layout> {
        let affordable = |recipe: &Recipe, load| {
            self.build_at(recipe, load, kit).filter(|layout| layout.value() <= budget)
        };
        // A load whose machinery no core can carry may lie below one that a larger core can,
        // so each core's range is searched on its own, from the largest down.
        let capacities = kit.cores().map(|core| core.load_capacity.round() as u32);
        let mut limits = Vec::from_iter(capacities.chain([least_load]));
        limits.sort_unstable();
        let mut ranges = limits.windows(2).rev().filter(|range| range[0] >= least_load);
        let (load, largest) = ranges
            .find_map(|range| largest_in(range[0] + 1, range[1], |load| affordable(recipe, load)))
            .unzip();
        let load = load.unwrap_or(least_load);
        let thicker = EXTRA_PLATING
            .into_iter()
            .map_while(|(plating, armour)| affordable(&recipe.thickened(plating, armour), load));
        thicker.last().or(largest)
    }

    fn build_at(&self, recipe: &Recipe, load: u32, kit: &Kit) -> Option<Layout> {
        let manifest = Manifest::new(recipe, load, kit)?;
        let area = manifest.cells() as f32 * (1.0 + recipe.plating);
        let build_on = |plan: &HullPlan, scales| {
            let bow = Bow::new(&manifest, &plan.bays);
            Scale::candidates(plan, recipe, &manifest, &bow, scales, area)
                .find_map(|scale| self.assemble(recipe, &manifest, &bow, scale, kit))
        };
        let suits_a_boat = area <= MAX_BOAT_AREA && !manifest.has_drones();
        let boat = suits_a_boat.then(|| build_on(&recipe.boat, recipe.boat_scale..MAX_BOAT_SCALE));
        boat.flatten().or_else(|| build_on(&recipe.hull, HULL_SCALES))
    }

    /// Returns `None` if the machinery does not fit at this `scale`, or the ship is beyond a limit.
    fn assemble(
        &self,
        recipe: &Recipe,
        manifest: &Manifest,
        bow: &Bow,
        scale: Scale,
        kit: &Kit,
    ) -> Option<Layout> {
        let mut outline = HullOutline::new(scale, manifest.core.size[0]);
        if bow.has_ram() {
            outline.extend_spine();
        }
        let lane_cells = self.catalogue.rules().lane_cells;
        let mut assembly = Assembly::new(manifest, bow, &outline, recipe, kit, lane_cells)?;
        plating::plate(&mut assembly, recipe, kit)?;
        let design =
            |board: &Board| board.design(&recipe.name, &assembly.wires).with_livery(recipe.livery);
        let layout = without_loose_plating(&mut assembly.board, design, self.catalogue)?;
        let load: u32 = layout.parts().iter().map(|part| part.prototype().load()).sum();
        let is_within_limits =
            layout.cells() <= MAX_CELLS && layout.grid().size().max_element() <= MAX_SIDE;
        (is_within_limits && load as f32 <= manifest.core.load_capacity.round()).then_some(layout)
    }
}

/// Compiles a `board`, after dropping any plating that lanes have cut off. Returns `None` if
/// anything else is loose.
fn without_loose_plating(
    board: &mut Board,
    design: impl Fn(&Board) -> hullsong_ship::Design,
    catalogue: &Catalogue,
) -> Option<Layout> {
    let layout = Layout::from_draft(design(board), catalogue).ok()?;
    let loose = layout.loose_without(&[]);
    if loose.is_empty() {
        return Some(layout);
    }
    for part in loose {
        let index = board.index_at(layout.design().parts()[part].at.into())?;
        board.remove(index).filter(|piece| piece.kind.is_plating())?;
    }
    Layout::new(design(board), catalogue).ok()
}

/// Bisects for a high number from `low` to `high` at which `attempt` succeeds, if it does at `low`
/// or just above.
fn largest_in<T>(low: u32, mut high: u32, attempt: impl Fn(u32) -> Option<T>) -> Option<(u32, T)> {
    let mut best = (low..=high.min(low + 1)).find_map(|load| Some((load, attempt(load)?)))?;
    while best.0 < high {
        let middle = (best.0 + high).div_ceil(2);
        match attempt(middle) {
            Some(found) => best = (middle, found),
            None => high = middle - 1,
        }
    }
    Some(best)
}
