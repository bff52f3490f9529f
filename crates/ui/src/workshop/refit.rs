//! The workshop in a run, where parts cost Pixels and nothing counts until it is applied.

use std::{rc::Rc, sync::Arc};

use hullsong_content::Content;
use hullsong_editor::{Draft, Figures, Library, Survey, Terms};
use hullsong_game::{OpenRefit, Order, RunView};
use hullsong_ship::{Design, Layout};

use super::{
    Exit, Workshop,
    bench::Origin,
    building::{Building, Hand},
    chores::Chore,
};
use crate::{
    tutor::{FIRST_PART, RefitStep},
    words::{counted, sentence},
};

pub(super) struct Refit {
    pub(super) terms: Terms,
    ship: Arc<Layout>,
    /// Its design in the order that a draft gives, for telling whether anything has changed.
    as_built: Design,
    /// Those of that ship, which the draft's are set against.
    pub(super) figures: Figures,
    /// The design that the player is building toward.
    pub(super) ghost: Option<Arc<Layout>>,
    has_new_ghost: bool,
}

/// What only a refit offers.
#[derive(Clone, Copy)]
pub(super) enum Task {
    Apply,
    Leave,
    StartOver,
    Upgrade,
    BuildGhost,
    ForgetGhost,
}

impl Refit {
    /// What would be left of the Pixels. Below zero, the draft cannot be had.
    pub(super) fn balance(&self, survey: &Survey) -> i128 {
        self.terms.bill(survey.layout()).balance(self.terms.purse())
    }
}

impl Workshop {
    /// A workshop with the `ship` of a run on its bench.
    pub(crate) fn refitting(
        ship: &Arc<Layout>,
        run: RunView,
        content: Arc<Content>,
        library: Rc<dyn Library>,
    ) -> Option<Self> {
        let (terms, catalogue) = (run.terms()?, content.catalogue());
        let ghost = run
            .ghost()
            .and_then(|it| Layout::with_stand_ins(Design::clone(it), catalogue).ok())
            .map(Arc::new);
        let mut workshop = Self::new(content.clone(), library);
        workshop.building = Building::new(catalogue, Some(terms.blueprints().clone()));
        (workshop.has_been_entered, workshop.bench.keeps_drafts) = (true, false);
        workshop.trial =
            content.skirmish().trials().iter().position(|it| it.tier == run.tier()).unwrap_or(0);
        workshop.refit = Some(Refit {
            terms,
            ship: ship.clone(),
            as_built: Draft::of(ship).design(),
            figures: Figures::of(ship.clone()),
            ghost,
            has_new_ghost: false,
        });
        workshop.open(ship, Origin::Elsewhere);
        workshop.tell(
            "Moving a part is free, and removing one pays back 90%. Nothing counts until you \
             apply it.",
        );
        Some(workshop)
    }

    /// Puts the work of an earlier sitting back on the bench.
    pub(crate) fn restore_refit(&mut self, open: &OpenRefit) {
        let Some(refit) = &mut self.refit else { return };
        let layout_of =
            |design: &Design| Layout::with_stand_ins(design.clone(), self.content.catalogue()).ok();
        refit.has_new_ghost =
            refit.ghost.as_ref().map(|ghost| ghost.design()) != open.ghost.as_ref();
        refit.ghost = open.ghost.as_deref().and_then(layout_of).map(Arc::new);
        if let Some(draft) = layout_of(&open.draft) {
            self.open(&draft, Origin::Recovered);
            self.tell("This is the refit that you left. Nothing counts until you apply it.");
        }
    }

    /// The refit as it stands, unless there is no work in it.
    pub(crate) fn unapplied_refit(&self) -> Option<OpenRefit> {
        let refit = self.refit.as_ref().filter(|refit| refit.has_new_ghost || self.is_changed())?;
        let ghost = refit.ghost.as_ref().map(|ghost| ghost.design().clone());
        Some(OpenRefit { draft: self.bench.draft().design(), ghost })
    }

    fn is_changed(&self) -> bool {
        self.refit.as_ref().is_some_and(|refit| refit.as_built != self.bench.draft().design())
    }

    /// What a player who is being taught should do next.
    pub(super) fn step_to_teach(&self) -> Option<RefitStep> {
        let (refit, survey) = self
            .refit
            .as_ref()
            .zip(self.bench.survey())
            .filter(|_| self.teaches && self.dialog.is_none())?;
        let has_it_in_hand = matches!(self.building.hand, Hand::Part)
            && !self.panel.has_focus
            && self.building.palette[self.building.chosen].plain_kind() == FIRST_PART;
        Some(
            if survey.layout().parts().len() > refit.ship.parts().len() && survey.fault().is_none()
            {
                RefitStep::Apply
            } else if has_it_in_hand {
                RefitStep::Place
            } else {
                RefitStep::Take
            },
        )
    }

    /// With nothing to change or repair, the first row simply flies on.
    pub(super) fn refit_menu(&self, refit: &Refit) -> Vec<(&'static str, Chore)> {
        let (first, last): (_, &[_]) = if self.is_changed() {
            let undo = &[("Start over", Task::StartOver), ("Leave without it", Task::Leave)];
            (("Apply the refit", Task::Apply), undo)
        } else if refit.terms.has_damage() {
            (("Repair and fly on", Task::Apply), &[("Leave without repairs", Task::Leave)])
        } else {
            (("Fly on", Task::Leave), &[])
        };
        let ghost = [
            ("Build more of the ghost", Task::BuildGhost),
            ("Forget the ghost", Task::ForgetGhost),
        ];
        let task = |(label, task)| (label, Chore::Refit(task));
        [
            task(first),
            ("Keep building", Chore::Nothing),
            task(("Upgrade all that I can afford", Task::Upgrade)),
        ]
        .into_iter()
        .chain([
            ("Next grade of parts", Chore::NextGrade),
            ("Load a design as a ghost", Chore::Browse),
            ("Import a ship…", Chore::AskToImport),
        ])
        .chain(ghost.map(task).into_iter().filter(|_| refit.ghost.is_some()))
        .chain([("Save to the library", Chore::AskNameAndSave(None)), ("Rename", Chore::AskName)])
        .chain([("Test flight against…", Chore::ChooseOpponent)])
        .chain(last.iter().copied().map(task))
        .collect()
    }

    pub(super) fn do_task(&mut self, task: Task) {
        let Some(refit) = &mut self.refit else { return };
        match task {
            Task::Apply => self.apply(),
            Task::Leave => {
                // A disk that takes no file must not keep the player from the run.
                self.bench.discard().ok();
                self.fly_on(None);
            }
            Task::StartOver => {
                let ship = refit.ship.clone();
                self.open_instead(&ship, Origin::Elsewhere);
            }
            Task::Upgrade => {
                let (edit, before) = (
                    refit.terms.upgrade(self.bench.draft(), self.content.catalogue()),
                    self.bench.editor.revision(),
                );
                self.edit(&edit);
                if self.bench.editor.revision() == before {
                    self.tell(
                        "No part has a better grade that you own and can afford. Shops sell \
                         upgrades.",
                    );
                }
            }
            Task::BuildGhost => refit.ghost.clone().into_iter().for_each(|it| self.load_ghost(it)),
            Task::ForgetGhost => (refit.ghost, refit.has_new_ghost) = (None, true),
        }
    }

    pub(super) fn load_ghost(&mut self, ghost: Arc<Layout>) {
        let (Some(refit), catalogue) = (&mut self.refit, self.content.catalogue()) else { return };
        let built = refit
            .terms
            .realise(&ghost, catalogue)
            .and_then(|it| Layout::with_stand_ins(it, catalogue).ok());
        let Some(built) = built else {
            return self.complain("That design has no core that you can build.");
        };
        let left = ghost.parts().len() - built.parts().len();
        (refit.ghost, refit.has_new_ghost) = ((left > 0).then_some(ghost), true);
        self.open_instead(&built, Origin::Elsewhere);
        self.tell(match left {
            0 => "You can build all of it.".into(),
            _ => format!(
                "The ghost has {} more, for which you lack Pixels or blueprints.",
                counted(left, "part")
            ),
        });
    }

    fn apply(&mut self) {
        let Some(refit) = &self.refit else { return };
        let checked = self.flyable().and_then(|layout| {
            refit.terms.check(&layout).map(|_| layout).map_err(|it| sentence(&it.to_string()))
        });
        match checked {
            Ok(layout) if self.is_changed() => {
                self.fly_on(Some(Order::Refit(layout.design().clone())))
            }
            Ok(_) => self.fly_on(refit.terms.has_damage().then_some(Order::Repair)),
            Err(trouble) => self.complain(trouble),
        }
    }

    fn fly_on(&mut self, work: Option<Order>) {
        let ghost = self.refit.iter().filter(|it| it.has_new_ghost);
        let ghost =
            ghost.map(|it| Order::KeepGhost(it.ghost.as_ref().map(|it| it.design().clone())));
        self.exit = Some(Exit::Run(ghost.chain(work).collect()));
    }
}
