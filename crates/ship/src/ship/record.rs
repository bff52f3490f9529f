//! A ship as plain data, with its parts named by id.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Ship, State};
use crate::{Catalogue, Design, Fault, Layout, circuit::Parted};

/// What a save keeps of a [`Ship`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShipRecord {
    design: Arc<Design>,
    parted: Vec<Parted>,
    state: State,
}

impl Ship {
    /// The ship as plain data.
    pub fn record(&self) -> ShipRecord {
        let (design, parted) = (self.layout.design().clone(), self.layout.circuit().parted.clone());
        ShipRecord { design, parted, state: self.state.clone() }
    }

    /// The ship that `record` was made from.
    pub fn restore(record: ShipRecord, catalogue: &Catalogue) -> Result<Self, Fault> {
        let ShipRecord { design, parted, state } = record;
        let layout = Layout::of_any_body(design, parted, &catalogue.tuned(&state.tweaks))?;
        let parts = layout.parts().len();
        let fits = state.health.len() == parts
            && state.temperature_k.len() == parts
            && state.throttles.len() == layout.circuit().rockets.len()
            && state.swings.len() == state.throttles.len()
            && state.guards.len() == layout.circuit().guards.len()
            && state.guns.len() == layout.circuit().guns.len()
            && layout.circuit().blank.is_like(&state.board)
            && state.destroyed.iter().chain(&state.released).all(|&part| part < parts)
            && state.health.iter().any(|&health| health > 0.0);
        if !fits {
            return Err(Fault::at("state", "a ship's state does not fit its design"));
        }
        Ok(Self::with_state(Arc::new(layout), state))
    }
}
