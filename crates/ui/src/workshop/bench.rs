//! The design being worked on: its editor, what is known of it, and whether it is safe on disk.

use std::{rc::Rc, sync::Arc};

use hullsong_content::Content;
use hullsong_editor::{Draft, Edit, Editor, Library, Refusal, Replacing, Rig, SaveError, Survey};
use hullsong_ship::{Controls, Design, Layout, TICK_S};

/// Unsaved work is written to the draft file this soon after it changes.
const KEEPS_AFTER_S: f32 = 0.5;

/// Where a design was opened from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Library,
    /// The stock ships, or a file outside the library.
    Elsewhere,
    /// The draft file, so it is saved nowhere.
    Recovered,
}

pub(super) struct Bench {
    content: Arc<Content>,
    pub(super) library: Rc<dyn Library>,
    pub(super) editor: Editor,
    survey: Option<Survey>,
    /// The revision that the survey is of.
    surveyed: Option<u64>,
    rig: Option<Rig>,
    rig_owed_s: f32,
    /// The draft as it was when it was opened or last saved.
    safe: Option<Design>,
    /// The library's copy, which a save may replace without asking.
    in_library: Option<Arc<Design>>,
    /// How long the draft file has been out of date.
    unkept_s: Option<f32>,
    /// The draft file belongs to the free workshop, and a refit leaves it alone.
    pub(super) keeps_drafts: bool,
}

impl Bench {
    pub(super) fn new(content: Arc<Content>, library: Rc<dyn Library>) -> Self {
        let draft = Draft::of(&content.skirmish().player);
        let (safe, editor) = (Some(draft.design()), Editor::new(draft));
        let (survey, surveyed, rig, rig_owed_s, in_library, unkept_s) = Default::default();
        Self {
            content,
            library,
            editor,
            survey,
            surveyed,
            rig,
            rig_owed_s,
            safe,
            in_library,
            unkept_s,
            keeps_drafts: true,
        }
    }

    pub(super) fn open(&mut self, layout: &Layout, origin: Origin) {
        (self.editor, self.surveyed) = (Editor::new(Draft::of(layout)), None);
        self.safe = (origin != Origin::Recovered).then(|| self.draft().design());
        self.in_library = (origin == Origin::Library).then(|| layout.design().clone());
        self.unkept_s = Some(KEEPS_AFTER_S);
    }

    pub(super) fn draft(&self) -> &Draft {
        self.editor.draft()
    }

    /// As of the last [`Self::refresh`].
    pub(super) fn survey(&self) -> Option<&Survey> {
        self.survey.as_ref()
    }

    pub(super) fn rig(&self) -> Option<&Rig> {
        self.rig.as_ref()
    }

    pub(super) fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        self.editor.apply(self.editor.plan(edit)?)
    }

    /// Surveys the draft if it has changed, which is the costly part of an edit.
    pub(super) fn refresh(&mut self) {
        if self.surveyed.replace(self.editor.revision()) != Some(self.editor.revision()) {
            (self.survey, self.rig) = (Survey::of(self.draft(), self.content.catalogue()), None);
            if self.editor.revision() > 0 {
                self.unkept_s.get_or_insert(0.0);
            }
        }
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.refresh();
        self.unkept_s = self.unkept_s.map(|so_far| so_far + seconds);
        if self.unkept_s >= Some(KEEPS_AFTER_S) {
            self.keep_draft();
        }
    }

    pub(super) fn run_rig(&mut self, controls: &Controls, seconds: f32, time_s: f32) {
        let Some(survey) = &self.survey else { return };
        let rules = self.content.rules().ships();
        let rig = self.rig.get_or_insert_with(|| Rig::new(survey.layout().clone(), rules));
        self.rig_owed_s += seconds;
        while self.rig_owed_s >= TICK_S {
            self.rig_owed_s -= TICK_S;
            rig.step(controls, time_s - self.rig_owed_s);
        }
    }

    /// The design, if closing it now would lose work.
    pub(super) fn unsaved(&self) -> Option<&Design> {
        let design = &**self.survey.as_ref()?.layout().design();
        (Some(design) != self.safe.as_ref()).then_some(design)
    }

    /// Whether the player has chosen its name.
    pub(super) fn is_named(&self) -> bool {
        self.in_library.is_some()
            || self.safe.as_ref().is_some_and(|it| it.name() != self.draft().name())
    }

    /// Returns where it went. It replaces another design only if the player `has_agreed`.
    pub(super) fn save(&mut self, has_agreed: bool) -> Result<String, SaveError> {
        let design = self.draft().design();
        let replacing =
            if has_agreed { Replacing::Any } else { Replacing::Only(self.in_library.as_deref()) };
        let place = self.library.save(&design, replacing)?;
        (self.in_library, self.safe) = (Some(Arc::new(design.clone())), Some(design));
        self.unkept_s = Some(KEEPS_AFTER_S);
        Ok(place)
    }

    /// Takes a design out of the library. If it is the one that is open, that is now unsaved.
    pub(super) fn remove(&mut self, design: &Design) -> Result<(), String> {
        self.library.remove(design)?;
        if self.in_library.take_if(|open| **open == *design).is_some() {
            (self.safe, self.unkept_s) = (None, Some(KEEPS_AFTER_S));
        }
        Ok(())
    }

    /// Puts any unsaved work in the bin, before the player leaves it behind.
    pub(super) fn discard(&mut self) -> Result<(), String> {
        self.refresh();
        self.unsaved().map_or(Ok(()), |draft| self.library.discard_draft(draft))
    }

    pub(super) fn keep_draft(&mut self) {
        self.refresh();
        if self.unkept_s.take().is_some() && self.keeps_drafts {
            self.library.keep_draft(self.unsaved());
        }
    }
}

/// However the window closes, the last half second of work is kept too.
impl Drop for Bench {
    fn drop(&mut self) {
        self.keep_draft();
    }
}
