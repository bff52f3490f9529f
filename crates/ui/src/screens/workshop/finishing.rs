//! Has the ship generator complete or mend the draft, or build a new one.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_content::Content;
use hullsong_economy::Pixels;
use hullsong_editor::{Draft, Edit, PartId, PlacedPart, RefitPricing};
use hullsong_ship::Layout;
use hullsong_shipgen::{GenerateError, Role};

use super::{
    commands::{WorkshopCommand, choice},
    document::Document,
    workspace::Workspace,
};
use crate::{
    input::Action,
    stack::Context,
    text::{capitalised, counted, sentence},
    widgets::ChoiceDialog,
};

/// Outside a run, finishing may add this much to the draft's value, besides doubling it.
const FREE_ALLOWANCE: Pixels = Pixels::new(1500);
/// A generated ship is worth as much as the draft that it replaces, and at least this.
const MIN_GENERATED_VALUE: Pixels = Pixels::new(4000);

pub(super) fn role_dialog() -> ChoiceDialog<WorkshopCommand> {
    let rows = Role::ALL.map(|role| (capitalised(role.name()), WorkshopCommand::AskStyle(role)));
    choice("GENERATE A SHIP", "How should it fight?", rows)
}

pub(super) fn style_dialog(role: Role, content: &Content) -> ChoiceDialog<WorkshopCommand> {
    let styles = content.design_book().styles().iter().enumerate();
    let rows = styles
        .map(|(index, style)| (capitalised(&style.name), WorkshopCommand::Generate(role, index)));
    choice("GENERATE A SHIP", "What should it look like?", rows)
}

/// A new ship of a `role`, in the `style` at this index. Each call after an edit gives another.
pub(super) fn generate(role: Role, style: usize, document: &Document) -> Result<Layout, String> {
    let content = &document.content;
    let generator = content.generator_for_tier(hullsong_galaxy::TIERS);
    let recipe = generator.recipe(
        role,
        content.design_book().style_from_number(style as u64),
        document.version(),
    );
    let budget = document.draft().value().max(MIN_GENERATED_VALUE);
    generator.build(&recipe, budget).map_err(|error| sentence(&error.to_string()))
}

/// Finishes the draft in one step that can be undone, within the `pricing` of any refit.
pub(super) fn finish(workspace: &mut Workspace, pricing: Option<&RefitPricing>, cx: &mut Context) {
    match finished(&workspace.document, pricing) {
        Ok(layout) if has_same_parts(&Draft::of(&layout), workspace.draft()) => {
            cx.messages.info("Nothing is blocked, missing or overloaded, so it is left as it is.");
        }
        Ok(layout) => {
            let changes = describe_changes(workspace.draft(), &Draft::of(&layout));
            if workspace.edit(&Edit::Rebuild(Arc::new(layout)), cx) {
                workspace.fit_ship();
                cx.messages.info(format!("{changes} {} takes it back.", Action::Undo.label()));
            }
        }
        Err(reason) => cx.refuse(reason),
    }
}

/// Says which kinds of part there are more of in the `new` draft, and how many of the `old` have moved or gone.
fn describe_changes(old: &Draft, new: &Draft) -> String {
    const MAX_KINDS: usize = 5;
    let mut gains = BTreeMap::<&str, i32>::new();
    for (draft, sign) in [(new, 1), (old, -1)] {
        for (_, part) in draft.parts() {
            *gains.entry(&part.prototype().name).or_default() += sign;
        }
    }
    gains.retain(|_, gain| *gain > 0);
    let mut added = Vec::from_iter(gains.iter().map(|(name, gain)| format!("{name} × {gain}")));
    if added.len() > MAX_KINDS {
        added.splice(MAX_KINDS.., ["more".into()]);
    }
    let is_gone = |(_, part): &(PartId, &PlacedPart)| {
        let there = new.part_at(part.corners()[0]).and_then(|id| new.part(id));
        there.is_none_or(|there| there.prototype().kind != part.prototype().kind)
    };
    let gone = old.parts().filter(is_gone).count();
    let added = (!added.is_empty()).then(|| format!("Added {}.", added.join(", ")));
    let gone = (gone > 0).then(|| format!("Moved or removed {}.", counted(gone, "part")));
    Vec::from_iter([Some("Finished.".into()), added, gone].into_iter().flatten()).join(" ")
}

fn has_same_parts(one: &Draft, other: &Draft) -> bool {
    one.design().parts() == other.design().parts()
}

fn finished(document: &Document, pricing: Option<&RefitPricing>) -> Result<Layout, String> {
    let content = &document.content;
    let draft =
        document.analysis().ok_or("There is nothing here yet: place a part first.")?.layout();
    if !draft.defects().is_empty() {
        return Err("It has parts of a missing or changed mod. Erase those first.".into());
    }
    let Some(pricing) = pricing else {
        let grade = draft.parts().iter().map(|part| part.prototype().grade()).max().unwrap_or(1);
        let generator = content.generator(|part| {
            part.grade() <= grade && content.run().is_sold_by(hullsong_galaxy::TIERS, part)
        });
        let explain = |error: GenerateError| sentence(&error.to_string());
        return generator.finish(draft, draft.value() * 2 + FREE_ALLOWANCE).map_err(explain);
    };
    let generator = content.generator(|part| pricing.blueprints().has(&part.kind));
    let layout = pricing
        .largest_affordable(Pixels::default(), |budget| generator.finish(draft, budget).ok());
    layout.ok_or_else(|| "Your Pixels do not pay for a whole ship yet.".into())
}
