//! A ship as plain data, with its parts named by id.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Ship, State};
use crate::{Catalogue, Design, Fault, Layout};

/// What a save keeps of a [`Ship`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShipRecord {
    design: Arc<Design>,
    state: State,
}

impl Ship {
    /// The ship as plain data.
    pub fn record(&self) -> ShipRecord {
        ShipRecord { design: self.layout.design().clone(), state: self.state.clone() }
    }

    /// The ship that `record` was made from.
    pub fn restore(record: ShipRecord, catalogue: &Catalogue) -> Result<Self, Fault> {
        let ShipRecord { design, state } = record;
        let layout = Layout::of_any_body(design, catalogue)?;
        let parts = layout.parts().len();
        let fits = state.health.len() == parts
            && state.temperature_k.len() == parts
            && state.throttles.len() == layout.circuit().rockets.len()
            && state.guns.len() == layout.circuit().guns.len()
            && state.destroyed.iter().all(|&part| part < parts)
            && state.health.iter().any(|&health| health > 0.0);
        if !fits {
            return Err(Fault::at("state", "a ship's state does not fit its design"));
        }
        Ok(Self::with_state(Arc::new(layout), state))
    }
}
