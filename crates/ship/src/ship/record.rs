//! Making a ship from a save or from another ship: restoring, refitting and tweaking.

use std::sync::Arc;

use hullsong_economy::Stores;
use serde::{Deserialize, Serialize};

use super::{Ship, State, capacity};
use crate::{
    Catalogue, DataError, Design, Layout, Tweak, circuit::SeveredInput, modifier::StoredTweak,
};

/// What a save keeps of a [`Ship`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShipRecord {
    design: Arc<Design>,
    severed_inputs: Vec<SeveredInput>,
    state: State,
}

impl Ship {
    /// The ship as plain data.
    pub fn record(&self) -> ShipRecord {
        let design = self.layout.design().clone();
        let severed_inputs = self.layout.circuit().severed_inputs.clone();
        ShipRecord { design, severed_inputs, state: self.state.clone() }
    }

    /// Rebuilds the ship that `record` was made from, checking that its state fits its design.
    pub fn restore(record: ShipRecord, catalogue: &Catalogue) -> Result<Self, DataError> {
        let ShipRecord { design, severed_inputs, mut state } = record;
        let tweaks: Vec<_> = state.tweaks.iter().cloned().map(Tweak::from).collect();
        let layout = Layout::compile(design, severed_inputs, &catalogue.with_tweaks(&tweaks))?;
        let parts = layout.parts().len();
        let fits = state.health.len() == parts
            && state.temperature_k.len() == parts
            && state.throttles.len() == layout.circuit().rockets.len()
            && state.gimbals_rad.len() == state.throttles.len()
            && state.defences.len() == layout.circuit().defences.len()
            && state.guns.len() == layout.circuit().guns.len()
            && layout.circuit().initial_signals.can_be_replaced_by(&state.signals)
            && state.destroyed.iter().chain(&state.decoupled).all(|&part| part < parts)
            && state.health.iter().any(|&health| health > 0.0);
        if !fits {
            return Err(DataError::at("state", "a ship's state does not fit its design"));
        }
        // A mod or an update may have made a part weaker than it was when the ship was saved.
        for (health, part) in state.health.iter_mut().zip(layout.parts()) {
            *health = health.min(part.prototype().health);
        }
        Ok(Self::with_state(Arc::new(layout), state))
    }

    /// An undamaged ship of another `layout`, with as much of this one's supplies as fits.
    pub fn rebuilt_as(&self, layout: Arc<Layout>) -> Self {
        let mut ship = Self::new(layout);
        ship.state.stores = Stores::default();
        ship.state.stores.enlarge(ship.layout.capacity());
        ship.state.damage_factor = self.state.damage_factor;
        ship.add_supplies(self.stores().held());
        ship
    }

    /// A ship of only `parts`, which keep their damage. They must be a prefix of
    /// [`Layout::parts_from_core`].
    pub fn reduced_to(&self, parts: &[usize], catalogue: &Catalogue) -> Result<Self, DataError> {
        let mut parts = parts.to_vec();
        parts.sort_unstable();
        let design = Design::clone(self.layout.of_piece(&parts)?.design());
        let mut ship = self.rebuilt_as(Arc::new(Layout::new(design, catalogue)?));
        for (new, &old) in parts.iter().enumerate() {
            // A lost part may be what joins others to the core, so it returns with minimal health.
            ship.state.health[new] = (ship.state.health[new] * self.health_fraction(old)).max(1.0);
        }
        Ok(ship)
    }

    /// This ship with `tweaks` in place of any that it had. It keeps its damage, heat and supplies,
    /// so any capacity that the tweaks add is empty.
    pub fn with_tweaks(
        &self,
        tweaks: Vec<Tweak>,
        catalogue: &Catalogue,
    ) -> Result<Self, DataError> {
        let design = self.layout.design().clone();
        let severed_inputs = self.layout.circuit().severed_inputs.clone();
        let layout = Layout::compile(design, severed_inputs, &catalogue.with_tweaks(&tweaks))?;
        let mut state = self.state.clone();
        for (index, part) in layout.parts().iter().enumerate() {
            state.health[index] = self.health_fraction(index) * part.prototype().health;
        }
        state.stores = Stores::default();
        state.stores.enlarge(capacity(self.live_parts().map(|(index, _)| &layout.parts()[index])));
        state.stores.fill(self.stores().held());
        state.tweaks = tweaks.into_iter().map(StoredTweak::from).collect();
        Ok(Self::with_state(Arc::new(layout), state))
    }
}
