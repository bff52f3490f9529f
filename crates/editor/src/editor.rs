//! A draft and its undo history.

use crate::{Draft, Edit, EditError, EditPlan, draft::Change};

/// A draft with undo and redo. The history has no limit, since each step keeps only what it changed.
#[derive(Clone, Debug)]
pub struct Editor {
    draft: Draft,
    undo: Vec<Vec<Change>>,
    redo: Vec<Vec<Change>>,
    revision: u64,
}

impl Editor {
    /// An editor with no history.
    pub fn new(draft: Draft) -> Self {
        Self { draft, undo: Vec::new(), redo: Vec::new(), revision: 0 }
    }

    /// The current draft.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// A counter that goes up whenever the draft changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Works out what `edit` would do, without changing the draft.
    pub fn plan(&self, edit: &Edit) -> Result<EditPlan, EditError> {
        EditPlan::new(&self.draft, edit, self.revision)
    }

    /// Applies `plan` as one step of the history. A plan from before the last change is refused.
    pub fn apply(&mut self, plan: EditPlan) -> Result<(), EditError> {
        if plan.revision != self.revision {
            return Err(EditError::MissingPart);
        }
        self.draft = plan.after;
        self.undo.push(plan.undo);
        self.redo.clear();
        self.revision += 1;
        Ok(())
    }

    /// Merges the last two steps of the history, so that a whole drag is undone at once.
    pub fn merge_last_steps(&mut self) {
        if let [.., earlier, last] = &mut self.undo[..] {
            earlier.append(last);
            self.undo.pop();
        }
    }

    /// Undoes the last step, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(step) = self.undo.pop() else { return false };
        let inverse = self.apply_step(step);
        self.redo.push(inverse);
        true
    }

    /// Redoes the last step that was undone, and returns whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(step) = self.redo.pop() else { return false };
        let inverse = self.apply_step(step);
        self.undo.push(inverse);
        true
    }

    /// Applies the changes of `step` from last to first, and returns the step that reverses them.
    fn apply_step(&mut self, step: Vec<Change>) -> Vec<Change> {
        self.revision += 1;
        step.into_iter().rev().map(|change| self.draft.apply_change(change)).collect()
    }
}
