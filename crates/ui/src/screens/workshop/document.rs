//! The design that is being edited: its history, its analysis, and whether it is saved.

use std::{rc::Rc, sync::Arc};

use hullsong_content::Content;
use hullsong_editor::{
    DesignLibrary, Draft, DraftAnalysis, Edit, EditError, EditPlan, Editor, Overwrite, SaveError,
};
use hullsong_ship::{Catalogue, Design, Layout};

use super::heat_forecast::HeatForecast;

/// The longest that a change waits before it is written to the draft file.
const AUTOSAVE_DELAY_S: f32 = 0.5;

/// The analysis of a ship with more parts than this takes about a millisecond or more.
const LARGE_SHIP_PARTS: usize = 1000;

/// Where a design was opened from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Library,
    /// The stock ships, a run, or a file outside the library.
    External,
    /// Unsaved work from an earlier sitting, which counts as unsaved still.
    Recovered,
}

pub(super) struct Document {
    /// What the design is built from. In a refit it has the run's tweaks.
    pub(super) content: Arc<Content>,
    pub(super) library: Rc<dyn DesignLibrary>,
    editor: Editor,
    /// Counts every change, including the opening of another design.
    version: u64,
    analysis: Option<Rc<DraftAnalysis>>,
    is_analysis_stale: bool,
    /// Whether the analysis has been made since this frame began.
    is_analysis_new: bool,
    heat: HeatForecast,
    /// The design as it was opened or last saved.
    saved: Option<Design>,
    /// The library's copy, which a save may overwrite without asking.
    library_copy: Option<Arc<Design>>,
    /// The time until the draft file is written, while it is out of date.
    autosave_in_s: Option<f32>,
    /// False in a refit, since the draft file belongs to the free workshop.
    autosaves: bool,
}

impl Document {
    /// A document with the starter ship in it, which `autosaves` to the draft file or not.
    pub(super) fn new(
        content: Arc<Content>,
        library: Rc<dyn DesignLibrary>,
        autosaves: bool,
    ) -> Self {
        let draft = Draft::of(&content.skirmish().player);
        Self {
            content,
            library,
            saved: Some(draft.design()),
            editor: Editor::new(draft),
            version: 0,
            analysis: None,
            is_analysis_stale: true,
            is_analysis_new: false,
            heat: HeatForecast::default(),
            library_copy: None,
            autosave_in_s: None,
            autosaves,
        }
    }

    /// Replaces the draft and forgets its history.
    pub(super) fn open(&mut self, layout: &Layout, origin: Origin) {
        self.editor = Editor::new(Draft::of(layout));
        self.heat = HeatForecast::default();
        self.saved = (origin != Origin::Recovered).then(|| self.draft().design());
        self.library_copy = (origin == Origin::Library).then(|| layout.design().clone());
        self.mark_changed();
        self.autosave_in_s = Some(0.0);
        self.analyse();
    }

    pub(super) fn catalogue(&self) -> &Catalogue {
        self.content.catalogue()
    }

    pub(super) fn draft(&self) -> &Draft {
        self.editor.draft()
    }

    pub(super) fn version(&self) -> u64 {
        self.version
    }

    /// The draft's figures and advice as of the last [`Self::analyse`]. An empty draft has none.
    pub(super) fn analysis(&self) -> Option<&Rc<DraftAnalysis>> {
        self.analysis.as_ref()
    }

    pub(super) fn heat(&self) -> &HeatForecast {
        &self.heat
    }

    /// Brings the analysis up to date. It is the costly part of an edit, so it runs once a frame
    /// and not once for each cell of a drag.
    pub(super) fn analyse(&mut self) {
        if std::mem::take(&mut self.is_analysis_stale) {
            self.analysis = DraftAnalysis::of(self.draft(), self.content.catalogue()).map(Rc::new);
            self.is_analysis_new = true;
        }
    }

    /// Whether this frame has had to analyse so large a ship that a second analysis should wait for the next.
    pub(super) fn is_frame_spent(&self) -> bool {
        self.is_analysis_new
            && self
                .analysis()
                .is_some_and(|analysis| analysis.layout().parts().len() > LARGE_SHIP_PARTS)
    }

    /// The draft as a ship that a player can fly, or the reason why it is not one.
    pub(super) fn flyable(&self) -> Result<Arc<Layout>, String> {
        let reason = match self.analysis().map(|analysis| (analysis.layout(), analysis.fault())) {
            Some((layout, None)) if layout.is_piloted() => return Ok(layout.clone()),
            Some((layout, Some(fault))) => fault.summary(layout),
            _ => "It has no core with controls: place one.".into(),
        };
        Err(format!("It cannot fly yet. {reason}"))
    }

    pub(super) fn plan(&self, edit: &Edit) -> Result<EditPlan, EditError> {
        self.editor.plan(edit)
    }

    /// Makes an edit. One that `continues` the last is undone together with it.
    pub(super) fn apply(&mut self, edit: &Edit, continues: bool) -> Result<(), EditError> {
        self.editor.apply(self.plan(edit)?)?;
        if continues {
            self.editor.merge_last_steps();
        }
        self.mark_changed();
        Ok(())
    }

    /// Returns whether there was a step to undo.
    pub(super) fn undo(&mut self) -> bool {
        self.mark_changed();
        self.editor.undo()
    }

    /// Returns whether there was a step to redo.
    pub(super) fn redo(&mut self) -> bool {
        self.mark_changed();
        self.editor.redo()
    }

    fn mark_changed(&mut self) {
        self.version += 1;
        self.is_analysis_stale = true;
        self.heat.restart();
        self.autosave_in_s.get_or_insert(AUTOSAVE_DELAY_S);
    }

    /// The design, if closing it now would lose work.
    pub(super) fn unsaved(&self) -> Option<&Design> {
        let design = &**self.analysis()?.layout().design();
        (Some(design) != self.saved.as_ref()).then_some(design)
    }

    /// Whether the design's name is one that the player chose.
    pub(super) fn is_named(&self) -> bool {
        self.library_copy.is_some()
            || self.saved.as_ref().is_some_and(|saved| saved.name() != self.draft().name())
    }

    /// Saves to the library, and returns where the file is. Only with `overwrite` does it replace
    /// another design of the same name.
    pub(super) fn save(&mut self, overwrite: bool) -> Result<(), SaveError> {
        let design = self.draft().design();
        let own_copy = Overwrite::Only(self.library_copy.as_deref());
        self.library.save(&design, if overwrite { Overwrite::Any } else { own_copy })?;
        self.library_copy = Some(Arc::new(design.clone()));
        self.saved = Some(design);
        self.autosave_in_s = Some(0.0);
        Ok(())
    }

    /// Removes a design from the library. If it is the open one, that becomes unsaved.
    pub(super) fn remove_from_library(&mut self, design: &Design) -> Result<(), String> {
        self.library.remove(design)?;
        if self.library_copy.take_if(|copy| **copy == *design).is_some() {
            self.saved = None;
            self.autosave_in_s = Some(0.0);
        }
        Ok(())
    }

    /// Copies any unsaved work to the bin folder, before the player abandons it.
    pub(super) fn discard(&mut self) -> Result<(), String> {
        self.analyse();
        self.unsaved().map_or(Ok(()), |design| self.library.discard_draft(design))
    }

    pub(super) fn update(&mut self, seconds: f32) {
        self.is_analysis_new = false;
        // A frame that has an edit to analyse is spared the heat trial.
        if let Some(analysis) = self.analysis.as_ref().filter(|_| !self.is_analysis_stale) {
            self.heat.advance(analysis, self.content.rules().ships());
        }
        self.analyse();
        if let Some(left_s) = &mut self.autosave_in_s {
            *left_s -= seconds;
            if *left_s <= 0.0 {
                self.autosave_now();
            }
        }
    }

    /// Writes the draft file, if it is out of date.
    pub(super) fn autosave_now(&mut self) {
        if self.autosave_in_s.take().is_some() && self.autosaves {
            self.analyse();
            self.library.autosave_draft(self.unsaved());
        }
    }
}

impl Drop for Document {
    /// Autosaves the last changes, however the window closes.
    fn drop(&mut self) {
        self.autosave_now();
    }
}
