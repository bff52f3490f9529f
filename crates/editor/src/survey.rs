//! All that is worked out about a draft after each edit.

use std::sync::Arc;

use hullsong_ship::{Catalogue, Layout};

use crate::{Advice, Draft, Figures, PartId, advice};

/// A draft as a ship. Its parts have the indices of [`Draft::design`].
#[derive(Clone, Debug)]
pub struct Survey {
    figures: Figures,
    advice: Vec<Advice>,
    ids: Vec<PartId>,
    /// The reverse of `ids`, in order of id.
    indices: Vec<(PartId, usize)>,
}

impl Survey {
    /// A draft with no parts has none.
    pub fn of(draft: &Draft, catalogue: &Catalogue) -> Option<Self> {
        let (design, ids) = draft.design_and_ids();
        let figures = Figures::of(Arc::new(Layout::with_stand_ins(design, catalogue).ok()?));
        let mut indices: Vec<_> = ids.iter().copied().zip(0..).collect();
        indices.sort_unstable();
        Some(Self { advice: advice(&figures), figures, ids, indices })
    }

    /// Its cells, joints and wires.
    pub fn layout(&self) -> &Arc<Layout> {
        self.figures.ship().layout()
    }

    /// Its figures.
    pub fn figures(&self) -> &Figures {
        &self.figures
    }

    /// What is wrong with it, the worst first.
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// What keeps it from flying, if anything does.
    pub fn fault(&self) -> Option<&Advice> {
        self.advice.first().filter(|advice| advice.is_fault())
    }

    /// The part at an index.
    pub fn id_of(&self, index: usize) -> Option<PartId> {
        self.ids.get(index).copied()
    }

    /// The index of a part.
    pub fn index_of(&self, id: PartId) -> Option<usize> {
        self.indices.binary_search_by_key(&id, |entry| entry.0).ok().map(|at| self.indices[at].1)
    }

    /// The parts that erasing these would cut off from the core.
    pub fn cut_loose_by(&self, erased: &[PartId]) -> Vec<PartId> {
        let gone: Vec<_> = erased.iter().filter_map(|&id| self.index_of(id)).collect();
        let mut was_loose = self.layout().loose_without(&[]);
        was_loose.sort_unstable();
        let loose = self.layout().loose_without(&gone).into_iter();
        loose.filter(|part| was_loose.binary_search(part).is_err()).map(|it| self.ids[it]).collect()
    }
}
