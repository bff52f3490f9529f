//! A draft and its history.

use crate::{Draft, Edit, Plan, Refusal, draft::Change};

/// Undo and redo have no limit, since each step keeps only what it changed.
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

    /// The draft as it stands.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Goes up whenever the draft changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// What an edit would do, or why it cannot be made.
    pub fn plan(&self, edit: &Edit) -> Result<Plan, Refusal> {
        Plan::new(&self.draft, edit, self.revision)
    }

    /// Carries out a plan as one step of the history. One made before the last change is refused.
    pub fn apply(&mut self, plan: Plan) -> Result<(), Refusal> {
        if plan.revision != self.revision {
            return Err(Refusal::Gone);
        }
        self.draft = plan.after;
        self.undo.push(plan.undo);
        self.redo.clear();
        self.revision += 1;
        Ok(())
    }

    /// Makes one step of the last two, so that a whole drag is undone at once.
    pub fn join_last_steps(&mut self) {
        if let [.., earlier, last] = &mut self.undo[..] {
            earlier.append(last);
            self.undo.pop();
        }
    }

    /// Takes the last step back, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.undo.pop().map(|step| self.retrace(step)).map(|it| self.redo.push(it)).is_some()
    }

    /// Takes the last undone step again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.redo.pop().map(|step| self.retrace(step)).map(|it| self.undo.push(it)).is_some()
    }

    fn retrace(&mut self, step: Vec<Change>) -> Vec<Change> {
        self.revision += 1;
        step.into_iter().rev().map(|change| self.draft.make(change)).collect()
    }
}
