//! The workshop in a run, where parts cost Pixels and nothing counts until it is applied.

use std::{rc::Rc, sync::Arc};

use hullsong_content::Content;
use hullsong_editor::{Figures, Library, Survey, Terms};
use hullsong_game::{Order, RunView};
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
            .and_then(|it| Layout::of_draft(Design::clone(it), catalogue).ok())
            .map(Arc::new);
        let mut workshop = Self::new(content.clone(), library);
        workshop.building = Building::new(catalogue, Some(terms.blueprints().clone()));
        (workshop.has_been_entered, workshop.bench.keeps_drafts) = (true, false);
        workshop.trial =
            content.skirmish().trials().iter().position(|it| it.tier == run.tier()).unwrap_or(0);
        workshop.refit = Some(Refit {
            terms,
            ship: ship.clone(),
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

    fn is_changed(&self) -> bool {
        let as_built = self.refit.as_ref().map(|it| hullsong_editor::Draft::of(&it.ship).design());
        as_built != Some(self.bench.draft().design())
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

    /// With nothing changed, the first row simply flies on.
    pub(super) fn refit_menu(&self, refit: &Refit) -> Vec<(&'static str, Chore)> {
        let first = if self.is_changed() {
            ("Apply the refit", Task::Apply)
        } else {
            ("Fly on", Task::Leave)
        };
        let ghost = [
            ("Build more of the ghost", Task::BuildGhost),
            ("Forget the ghost", Task::ForgetGhost),
        ];
        let changed = [("Start over", Task::StartOver), ("Leave without it", Task::Leave)];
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
        ])
        .chain(ghost.map(task).into_iter().filter(|_| refit.ghost.is_some()))
        .chain([("Save to the library", Chore::AskNameAndSave(None)), ("Rename", Chore::AskName)])
        .chain([("Test flight against…", Chore::ChooseOpponent)])
        .chain(changed.map(task).into_iter().filter(|_| self.is_changed()))
        .collect()
    }

    pub(super) fn do_task(&mut self, task: Task) {
        let Some(refit) = &mut self.refit else { return };
        match task {
            Task::Apply => self.apply(),
            Task::Leave => self.fly_on(None),
            Task::StartOver => {
                let ship = refit.ship.clone();
                self.open(&ship, Origin::Elsewhere);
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
            .and_then(|it| Layout::of_draft(it, catalogue).ok());
        let Some(built) = built else {
            return self.complain("That design has no core that you can build.");
        };
        let left = ghost.parts().len() - built.parts().len();
        (refit.ghost, refit.has_new_ghost) = ((left > 0).then_some(ghost), true);
        self.open(&built, Origin::Elsewhere);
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
            Ok(layout) => self.fly_on(self.is_changed().then(|| layout.design().clone())),
            Err(trouble) => self.complain(trouble),
        }
    }

    fn fly_on(&mut self, design: Option<Arc<Design>>) {
        let ghost = self.refit.iter().filter(|it| it.has_new_ghost);
        let ghost =
            ghost.map(|it| Order::KeepGhost(it.ghost.as_ref().map(|it| it.design().clone())));
        self.exit = Some(Exit::Run(ghost.chain(design.map(Order::Refit)).collect()));
    }
}
