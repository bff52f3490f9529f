//! What is computed from a draft after each edit.

use std::{cell::OnceCell, sync::Arc};

use hullsong_ship::{Catalogue, Layout};

use crate::{Advice, Coverage, DesignStats, Draft, PartId, advice};

/// The layout, statistics and advice of a draft. Parts have the indices of [`Draft::design`].
#[derive(Clone, Debug)]
pub struct DraftAnalysis {
    stats: DesignStats,
    advice: Vec<Advice>,
    coverage: OnceCell<Coverage>,
    /// The id of the part at each index.
    ids: Vec<PartId>,
    /// The index of each part, sorted by id.
    indices: Vec<(PartId, usize)>,
}

impl DraftAnalysis {
    /// Analyses `draft`. `None` if it has no parts.
    pub fn of(draft: &Draft, catalogue: &Catalogue) -> Option<Self> {
        let (design, ids) = draft.design_and_ids();
        let stats = DesignStats::of(Arc::new(Layout::with_placeholders(design, catalogue).ok()?));
        let mut indices: Vec<_> = ids.iter().copied().zip(0..).collect();
        indices.sort_unstable();
        Some(Self { advice: advice(&stats), coverage: OnceCell::new(), stats, ids, indices })
    }

    /// The draft's cells, joints and wires.
    pub fn layout(&self) -> &Arc<Layout> {
        self.stats.ship().layout()
    }

    /// The draft's statistics.
    pub fn stats(&self) -> &DesignStats {
        &self.stats
    }

    /// The draft's firepower and armour in each direction.
    pub fn coverage(&self) -> &Coverage {
        self.coverage.get_or_init(|| Coverage::of(self.stats.ship()))
    }

    /// The advice on the draft, with the faults first.
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// What keeps the draft from flying, if anything does.
    pub fn fault(&self) -> Option<&Advice> {
        self.advice.first().filter(|advice| advice.is_fault())
    }

    /// The id of the part at `index`.
    pub fn id_of(&self, index: usize) -> Option<PartId> {
        self.ids.get(index).copied()
    }

    /// The index of the part with this id.
    pub fn index_of(&self, id: PartId) -> Option<usize> {
        let entry = self.indices.binary_search_by_key(&id, |&(id, _)| id).ok()?;
        let (_, index) = self.indices[entry];
        Some(index)
    }

    /// The parts that erasing `erased` would cut off from the core.
    pub fn cut_loose_by(&self, erased: &[PartId]) -> Vec<PartId> {
        let gone: Vec<_> = erased.iter().filter_map(|&id| self.index_of(id)).collect();
        let mut was_loose = self.layout().loose_without(&[]);
        was_loose.sort_unstable();
        let loose = self.layout().loose_without(&gone).into_iter();
        loose
            .filter(|part| was_loose.binary_search(part).is_err())
            .map(|part| self.ids[part])
            .collect()
    }
}
