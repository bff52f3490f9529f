//! The workshop's state in a run, where parts cost Pixels and nothing counts until it is applied.

use std::sync::Arc;

use hullsong_editor::{DesignStats, Draft, RefitPricing};
use hullsong_game::{OpenRefit, Order};
use hullsong_ship::{Catalogue, Design, Layout, Prototype};

use super::{commands::WorkshopCommand, document::Document};
use crate::{
    Request,
    input::Action,
    stack::Context,
    text::{counted, sentence},
    tutor::{FIRST_PART, Lesson, RefitStep},
};

#[derive(Clone, Copy)]
pub(super) enum RefitCommand {
    Apply,
    Leave,
    StartOver,
    Upgrade,
    BuildGhost,
    ForgetGhost,
}

pub(super) struct Refit {
    pub(super) pricing: RefitPricing,
    /// The figures of the ship as it was when the refit began.
    pub(super) original: DesignStats,
    /// That ship's design with its parts in a draft's order, so that the two can be compared.
    original_design: Design,
    /// The design that the player is building toward.
    ghost: Option<Arc<Layout>>,
    is_ghost_changed: bool,
    /// Whether hints walk the player through it.
    teaches: bool,
}

impl Refit {
    /// A refit of the player's ship in the current run, with the ghost of any `saved` one.
    pub(super) fn new(saved: Option<&OpenRefit>, parts: &Catalogue, cx: &Context) -> Option<Self> {
        let player = cx.view.run()?.player();
        let ship = cx.view.player()?.ship().layout();
        let ghost = saved.map_or(player.ghost(), |saved| saved.ghost.as_ref());
        let is_first = cx.options.hints && !cx.options.learnt.contains(&Lesson::Refit);
        Some(Self {
            pricing: player.refit_pricing()?,
            original: DesignStats::of(ship.clone()),
            original_design: Draft::of(ship).design(),
            ghost: ghost.and_then(|ghost| layout_of(ghost, parts)),
            is_ghost_changed: ghost != player.ghost(),
            teaches: is_first && !player.has_free_refit() && cx.tutor.offers(Action::Refit),
        })
    }

    /// The refit in the form that a save holds, unless there is no work in it.
    pub(super) fn unapplied(&self, draft: &Draft) -> Option<OpenRefit> {
        let has_work = self.is_ghost_changed || self.differs_from(draft);
        has_work.then(|| OpenRefit { draft: draft.design(), ghost: self.ghost_design() })
    }

    pub(super) fn original_ship(&self) -> &Arc<Layout> {
        self.original.ship().layout()
    }

    fn differs_from(&self, draft: &Draft) -> bool {
        self.original_design != draft.design()
    }

    pub(super) fn ghost(&self) -> Option<&Arc<Layout>> {
        self.ghost.as_ref()
    }

    fn ghost_design(&self) -> Option<Arc<Design>> {
        self.ghost().map(|ghost| ghost.design().clone())
    }

    pub(super) fn set_ghost(&mut self, ghost: Option<Arc<Layout>>) {
        self.ghost = ghost;
        self.is_ghost_changed = true;
    }

    /// Returns as much of a design as the player can build, and a sentence about the rest, which
    /// becomes the ghost.
    pub(super) fn build_toward(
        &mut self,
        wanted: Arc<Layout>,
        catalogue: &Catalogue,
    ) -> Option<(Arc<Layout>, String)> {
        let built = layout_of(&self.pricing.build_affordable(&wanted, catalogue)?, catalogue)?;
        let missing = wanted.parts().len() - built.parts().len();
        self.set_ghost((missing > 0).then_some(wanted));
        let report = if missing == 0 {
            "You can build all of it.".into()
        } else {
            let parts = counted(missing, "part");
            format!("The ghost has {parts} more, for which you lack Pixels or blueprints.")
        };
        Some((built, report))
    }

    /// Closes the refit, and gives the run any changed ghost and then the `order`.
    pub(super) fn return_to_run(&self, order: Option<Order>, cx: &mut Context) {
        cx.close_stage();
        cx.messages.dismiss();
        cx.request(Request::BackToRun);
        let keep_ghost = self.is_ghost_changed.then(|| Order::KeepGhost(self.ghost_design()));
        for order in keep_ghost.into_iter().chain(order) {
            cx.request(Request::Order(order));
        }
    }

    /// The order that applies the refit, if there is anything to do, or the reason why it cannot be.
    pub(super) fn order_for(&self, document: &Document) -> Result<Option<Order>, String> {
        let ship = document.flyable()?;
        self.pricing.check(&ship).map_err(|error| sentence(&error.to_string()))?;
        let repairs_free = self.pricing.is_free() && self.pricing.has_damage();
        Ok(if repairs_free || self.differs_from(document.draft()) {
            Some(Order::Refit(ship.design().clone()))
        } else {
            self.pricing.has_damage().then_some(Order::Repair)
        })
    }

    /// The rows of the refit's menu. The first is always the usual way back to the run.
    pub(super) fn menu(&self, draft: &Draft) -> Vec<(&'static str, WorkshopCommand)> {
        use {RefitCommand::*, WorkshopCommand::*};
        let (first, last): (_, &[_]) = if self.differs_from(draft) {
            let last = &[("Start over", Refit(StartOver)), ("Leave without it", Refit(Leave))];
            (("Apply the refit", Refit(Apply)), last)
        } else if self.pricing.has_damage() {
            (("Repair and fly on", Refit(Apply)), &[("Leave without repairs", Refit(Leave))])
        } else {
            (("Fly on", Refit(Leave)), &[])
        };
        let mut rows = vec![
            first,
            ("Keep building", KeepBuilding),
            ("Finish it for me", Finish),
            ("Upgrade all that I can afford", Refit(Upgrade)),
            ("Load a design as a ghost", OpenLibrary),
            ("Import a ship…", AskImportSource),
        ];
        if self.ghost.is_some() {
            rows.push(("Build more of the ghost", Refit(BuildGhost)));
            rows.push(("Forget the ghost", Refit(ForgetGhost)));
        }
        rows.push(("Save to the library", AskNameAndSave(None)));
        rows.push(("Rename", AskName));
        rows.push(("Test flight against…", AskOpponent));
        rows.extend_from_slice(last);
        rows
    }

    /// What a player who is being taught should do next, given the part that is `in_hand`.
    pub(super) fn hint(&self, of: &Document, in_hand: Option<&Prototype>) -> Option<RefitStep> {
        let draft = of.analysis()?;
        let has_grown = draft.layout().parts().len() > self.original_ship().parts().len();
        let is_blocked = !draft.stats().blocked_parts().is_empty();
        self.teaches.then_some(if has_grown && is_blocked {
            RefitStep::ClearLane
        } else if has_grown && draft.fault().is_none() {
            RefitStep::Apply
        } else if in_hand.is_some_and(|part| part.base_kind() == FIRST_PART) {
            RefitStep::Place
        } else {
            RefitStep::Take
        })
    }
}

pub(super) fn layout_of(design: &Design, catalogue: &Catalogue) -> Option<Arc<Layout>> {
    Layout::with_placeholders(design.clone(), catalogue).ok().map(Arc::new)
}
