//! Keeps each ship's plates and part states from frame to frame. The renderer skips uploading a
//! list that is the same `Arc` as before, so a list is replaced only when its content changes.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_pilot::ShipId;
use hullsong_render::{Hull, PartState, Plate};
use hullsong_ship::{Layout, Ship};

use crate::{hulls::base_part_states, plates::plates_of};

#[derive(Clone, Debug, Default)]
pub(crate) struct HullCache {
    entries: BTreeMap<ShipId, Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    layout: Arc<Layout>,
    plates: Arc<[Plate]>,
    /// The ship's [`base_part_states`], which change only when it loses or regains a part.
    base_states: Vec<PartState>,
    states: Arc<[PartState]>,
    is_used: bool,
}

impl Entry {
    fn has_layout_of(&self, ship: &Ship) -> bool {
        Arc::ptr_eq(&self.layout, ship.layout())
    }

    fn has_same_parts_as(&self, ship: &Ship) -> bool {
        let mut states = self.base_states.iter().enumerate();
        states.all(|(part, &state)| (state != PartState::HIDDEN) == ship.has_part(part))
    }
}

impl HullCache {
    /// A ship's hull. `update_states` turns the ship's [`base_part_states`] into this frame's.
    pub(crate) fn hull(
        &mut self,
        id: ShipId,
        ship: &Ship,
        update_states: impl FnOnce(&mut [PartState]),
    ) -> Hull {
        let cached = self.entries.remove(&id).filter(|entry| entry.has_layout_of(ship));
        let mut entry = cached.unwrap_or_else(|| self.new_entry(ship));
        if !entry.has_same_parts_as(ship) {
            entry.base_states = base_part_states(ship);
        }
        let mut states = entry.base_states.clone();
        update_states(&mut states);
        if *entry.states != *states {
            entry.states = states.into();
        }
        entry.is_used = true;
        let hull = Hull::new(entry.plates.clone(), entry.states.clone());
        self.entries.insert(id, entry);
        hull
    }

    fn new_entry(&self, ship: &Ship) -> Entry {
        // Ships of one layout share one list of plates, which is then uploaded only once.
        let plates = match self.entries.values().find(|entry| entry.has_layout_of(ship)) {
            Some(sister_ship) => sister_ship.plates.clone(),
            None => plates_of(ship.layout()),
        };
        Entry {
            layout: ship.layout().clone(),
            plates,
            base_states: base_part_states(ship),
            states: Arc::default(),
            is_used: false,
        }
    }

    /// Drops the ships whose hulls have not been asked for since the last call.
    pub(crate) fn evict_unused(&mut self) {
        self.entries.retain(|_, entry| std::mem::take(&mut entry.is_used));
    }
}
