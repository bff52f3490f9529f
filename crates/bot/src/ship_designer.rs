//! Has the ship generator design the bot's ships, within what the player owns and can pay for.

use hullsong_content::Seed;
use hullsong_economy::Pixels;
use hullsong_editor::{Draft, Editor, RefitPricing};
use hullsong_game::RunView;
use hullsong_ship::{Layout, Prototype, Ship, Shot};
use hullsong_shipgen::{Generator, Recipe, Role};

/// The kinds of part that the bot's ships have in every role, if it owns them.
pub(crate) const VOYAGE_EXTRAS: [&str; 2] = ["repair-bay", "lab"];
/// A refit must multiply the ship's value by at least this.
const MIN_VALUE_GAIN: f32 = 1.2;

/// Designs replacements for one ship.
#[derive(Clone, Copy)]
pub(crate) struct ShipDesigner<'a> {
    pub(crate) ship: &'a Ship,
    pub(crate) pricing: &'a RefitPricing,
    pub(crate) role: Role,
    /// Whether the main weapon must fire shells, whatever the role prefers.
    pub(crate) needs_shells: bool,
    pub(crate) run: RunView<'a>,
}

impl ShipDesigner<'_> {
    /// A layout that is worth a refit: the largest that leaves `savings` unspent, or else the
    /// current one with better grades of its parts.
    pub(crate) fn improvement(self, savings: Pixels) -> Option<Layout> {
        let value = self.ship.layout().value().count() as f32;
        let budget = (self.pricing.purse() - savings).count() as f32;
        let min_value = value * MIN_VALUE_GAIN;
        if value + budget < min_value {
            return None;
        }
        let is_worthwhile = |layout: &Layout| {
            layout.value().count() as f32 >= min_value
                && value_of_guns(layout) >= value_of_guns(self.ship.layout())
        };
        let largest = (self.largest_affordable(savings))
            .filter(|layout| is_worthwhile(layout) || self.is_better_armed(layout));
        largest.or_else(|| self.with_better_grades().filter(is_worthwhile))
    }

    /// The largest layout that the ship's parts and the purse pay for, leaving `savings` unspent.
    pub(crate) fn largest_affordable(self, savings: Pixels) -> Option<Layout> {
        let generator =
            self.run.content().generator(|part| self.pricing.blueprints().has(&part.kind));
        let recipe = self.recipe(&generator);
        self.pricing.largest_affordable(savings, |budget| generator.build(&recipe, budget).ok())
    }

    /// Whether a `layout` has the role's best gun where the ship does not, and is worth nearly as much.
    fn is_better_armed(self, layout: &Layout) -> bool {
        let gun = self.best_gun();
        let has_it = |layout: &Layout| {
            layout.parts().iter().any(|part| Some(part.prototype().base_kind()) == gun.as_deref())
        };
        let min_value = self.ship.layout().value().count() as f32 / MIN_VALUE_GAIN;
        has_it(layout) && !has_it(self.ship.layout()) && layout.value().count() as f32 >= min_value
    }

    /// The best of the role's main weapons that the player has the blueprint of.
    fn best_gun(self) -> Option<String> {
        let content = self.run.content();
        let is_usable = |kind: &&String| {
            let has_shells = content.catalogue().get(kind).is_ok_and(|gun| fires_shells(gun));
            self.pricing.blueprints().has(kind) && (has_shells || !self.needs_shells)
        };
        let best_of = |role| content.design_book().role(role).guns.iter().rfind(is_usable);
        best_of(self.role).or_else(|| best_of(Role::Brawler).filter(|_| self.needs_shells)).cloned()
    }

    /// The recipe follows from the run's seed, so that each refit keeps most of the ship's parts.
    fn recipe(self, generator: &Generator) -> Recipe {
        let book = self.run.content().design_book();
        let seed = Seed::from_text(self.run.seed());
        let style = (self.run.starter().and_then(|starter| book.style_named(&starter.style).ok()))
            .unwrap_or_else(|| book.style_from_number(seed.derive("style")));
        let mut recipe = generator.recipe(self.role, style, seed.derive("recipe")).for_a_voyage();
        recipe.gun = self.best_gun();
        let missing = VOYAGE_EXTRAS
            .into_iter()
            .filter(|kind| !recipe.extras.iter().any(|extra| extra == kind));
        recipe.extras.extend(Vec::from_iter(missing.map(String::from)));
        let current = self.ship.layout().design();
        recipe.name = current.name().into();
        recipe.livery = current.livery();
        recipe
    }

    fn with_better_grades(self) -> Option<Layout> {
        let catalogue = self.run.content().catalogue();
        let editor = Editor::new(Draft::of(self.ship.layout()));
        let plan = editor.plan(&self.pricing.upgrade(editor.draft(), catalogue)).ok()?;
        Layout::new(plan.after().design(), catalogue).ok()
    }
}

pub(crate) fn fires_shells(part: &Prototype) -> bool {
    part.machines.gun.is_some_and(|gun| matches!(gun.shot, Shot::Shell(_)))
}

pub(crate) fn value_of_guns(layout: &Layout) -> Pixels {
    let guns = layout
        .parts()
        .iter()
        .filter(|part| part.machines().gun.is_some_and(|gun| !gun.last_resort));
    guns.map(|gun| gun.prototype().price).sum()
}
