//! Finds the largest ship of a recipe that a budget pays for.

use glam::IVec2;
use hullsong_economy::Pixels;
use hullsong_ship::{Catalogue, Layout, Prototype};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{
    DesignBook, Recipe, Role, Style, assembly::Assembly, board::Board, finishing, kit::Kit,
    manifest::Manifest, outline::HullOutline, plating,
};

/// The load of the smallest ship: eight thrusters and a gun.
const MIN_LOAD: u32 = 10;
/// No generated ship has more cells than this.
const MAX_CELLS: u32 = 450;
/// No outline has more cells than this, which leaves room for wedges and for parts that stick out.
const MAX_AREA: f32 = 370.0;
/// A budget that cannot buy more machinery buys these multiples of the recipe's plating.
const EXTRA_PLATING: [f32; 3] = [1.2, 1.5, 2.0];
/// A hull that is too small for its machinery is tried again at these multiples of its area.
const AREA_RETRIES: [f32; 4] = [1.0, 1.2, 1.5, 2.0];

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
    /// and its core is not overloaded.
    pub fn build(&self, recipe: &Recipe, budget: Pixels) -> Result<Layout, GenerateError> {
        let mut cheapest = None;
        for kit in &self.kits {
            let Some((mut load, mut best)) = (MIN_LOAD..4 * MIN_LOAD)
                .find_map(|load| Some((load, self.build_at(recipe, load, 1.0, kit)?)))
            else {
                continue;
            };
            cheapest = Some(best.value());
            if best.value() > budget {
                continue;
            }
            // A load whose machinery no core can carry may lie below one that a larger core can,
            // so each core's range is searched on its own, from the largest down.
            let mut capacities: Vec<_> =
                kit.cores().map(|core| core.load_capacity.round() as u32).collect();
            capacities.push(load);
            capacities.sort_unstable();
            let affordable = |load, plating| {
                self.build_at(recipe, load, plating, kit).filter(|layout| layout.value() <= budget)
            };
            let mut ranges = capacities.windows(2).rev().filter(|range| range[0] >= load);
            if let Some(found) = ranges
                .find_map(|range| largest_in(range[0] + 1, range[1], |load| affordable(load, 1.0)))
            {
                (load, best) = found;
            }
            let thicker = EXTRA_PLATING.into_iter().map_while(|plating| affordable(load, plating));
            return Ok(thicker.last().unwrap_or(best));
        }
        Err(cheapest.map_or(GenerateError::MissingParts, GenerateError::BudgetTooSmall))
    }

    /// Completes or mends a `draft` so that it is worth at most the `budget`, and keeps what was
    /// placed well. It moves blocked parts to where they have a lane, adds what is missing, and
    /// brings the load within the core's capacity. A draft with little to keep is built anew.
    pub fn finish(&self, draft: &Layout, budget: Pixels) -> Result<Layout, GenerateError> {
        finishing::finish(self, draft, budget)
    }

    fn build_at(&self, recipe: &Recipe, load: u32, plating: f32, kit: &Kit) -> Option<Layout> {
        let manifest = Manifest::new(recipe, load, kit)?;
        let area = manifest.cells() as f32 * (1.0 + recipe.plating * plating);
        let min_size = IVec2::new(manifest.frontage() as i32 + 1, manifest.depth() as i32);
        AREA_RETRIES.into_iter().find_map(|factor| {
            let area = (area * factor).min(MAX_AREA);
            let min_size = (min_size.as_vec2() * factor.sqrt()).as_ivec2();
            let outline = HullOutline::new(recipe, area, min_size, manifest.core.size[0]);
            let lane_cells = self.catalogue.rules().lane_cells;
            let mut assembly = Assembly::new(&manifest, &outline, recipe, kit, lane_cells)?;
            plating::fill(&mut assembly, recipe, kit)?;
            plating::add_wedges(&mut assembly, recipe, kit);
            plating::paint(&mut assembly, recipe, kit);
            let design = |board: &Board| {
                board.design(&recipe.name, &assembly.wires).with_colour(recipe.paint)
            };
            let layout = without_loose_plating(&mut assembly.board, design, self.catalogue)?;
            let load: u32 = layout.parts().iter().map(|part| part.prototype().load()).sum();
            (load as f32 <= manifest.core.load_capacity.round() && layout.cells() <= MAX_CELLS)
                .then_some(layout)
        })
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
