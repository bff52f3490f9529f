//! Keeps each ship's model and cells from frame to frame. The renderer skips uploading a list of
//! cells that is the same `Arc` as before, so a list is replaced only when its content changes.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_pilot::ShipId;
use hullsong_render::{CellState, Hull};
use hullsong_ship::{Layout, Ship};

use crate::ship_model::ShipModel;

#[derive(Clone, Debug, Default)]
pub(crate) struct HullCache {
    entries: BTreeMap<ShipId, Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    layout: Arc<Layout>,
    model: Arc<ShipModel>,
    cells: Arc<[CellState]>,
    is_used: bool,
}

impl Entry {
    fn has_layout_of(&self, ship: &Ship) -> bool {
        Arc::ptr_eq(&self.layout, ship.layout())
    }
}

impl HullCache {
    /// A ship's hull, in the ship's own frame. `adjust` may change the state of each of its parts.
    pub(crate) fn hull(
        &mut self,
        id: ShipId,
        ship: &Ship,
        adjust: impl FnOnce(&mut [CellState]),
    ) -> Hull {
        let entry = self.entry(id, ship);
        let mut states = entry.model.part_states(ship);
        adjust(&mut states);
        let mut hull = entry.model.hull(ship, &states);
        if entry.cells == hull.cells.states {
            hull.cells.states = entry.cells.clone();
        }
        entry.cells = hull.cells.states.clone();
        hull
    }

    /// The model of a ship, which need not have been drawn yet.
    pub(crate) fn model(&mut self, id: ShipId, ship: &Ship) -> Arc<ShipModel> {
        self.entry(id, ship).model.clone()
    }

    fn entry(&mut self, id: ShipId, ship: &Ship) -> &mut Entry {
        let cached = self.entries.remove(&id).filter(|entry| entry.has_layout_of(ship));
        let entry = Entry { is_used: true, ..cached.unwrap_or_else(|| self.new_entry(ship)) };
        self.entries.entry(id).or_insert(entry)
    }

    fn new_entry(&self, ship: &Ship) -> Entry {
        let layout = ship.layout();
        let sister = self.entries.values().find(|entry| entry.has_layout_of(ship));
        let is_wreckage = layout.core().is_none() && !ship.is_drone();
        let as_piece = || {
            let mut models =
                self.entries.values().filter(|_| is_wreckage).map(|entry| &entry.model);
            models.find_map(|model| model.for_piece(layout))
        };
        let model = match sister {
            Some(sister) => sister.model.clone(),
            None => Arc::new(as_piece().unwrap_or_else(|| ShipModel::new(layout))),
        };
        Entry { layout: layout.clone(), model, cells: Arc::default(), is_used: false }
    }

    /// Drops the ships whose hulls have not been asked for since the last call.
    pub(crate) fn evict_unused(&mut self) {
        self.entries.retain(|_, entry| std::mem::take(&mut entry.is_used));
    }
}
