//! Lasting changes to a ship's parts, as research makes them.

use std::sync::Arc;

use super::Ship;
use crate::{Catalogue, Fault, Layout, Tweak};

impl Ship {
    /// The same ship, as hurt and as hot, with these `tweaks` in place of any that it had. What they
    /// add to its stores is empty.
    pub fn tuned(&self, tweaks: Vec<Tweak>, catalogue: &Catalogue) -> Result<Self, Fault> {
        let (design, parted) = (self.layout.design().clone(), self.layout.circuit().parted.clone());
        let layout = Layout::of_any_body(design, parted, &catalogue.tuned(&tweaks))?;
        let mut state = self.state.clone();
        for (index, part) in layout.parts().iter().enumerate() {
            state.health[index] = self.condition(index) * part.prototype().health;
        }
        state.stores = Default::default();
        state
            .stores
            .enlarge(super::capacity(self.living().map(|(index, _)| &layout.parts()[index])));
        state.stores.fill(self.stores().held());
        state.tweaks = tweaks;
        Ok(Self::with_state(Arc::new(layout), state))
    }
}
