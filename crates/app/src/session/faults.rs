//! A panic ends the game that was on, and not the sitting.

use anyhow::anyhow;
use hullsong_cli::{Fault, Opening};

use super::Session;

impl Session<'_> {
    /// Reports a `fault`, drops all that it may have left half changed, and tells the player over the
    /// title menu. A second one before they have gone on ends the sitting.
    pub(crate) fn recover_from(&mut self, fault: &Fault) -> anyhow::Result<()> {
        let was_telling = self.interface.is_in_trouble();
        // Neither need be in a state to answer.
        let screen = Fault::catch(|| self.interface.screen_name()).unwrap_or_default();
        let replay = Fault::catch(|| self.show.flight()?.open_black_box()).unwrap_or_default();
        let message = fault.report(&self.storage.folder, &screen, replay.as_deref());

        self.stop_saving();
        // The new session reads the settings again.
        self.storage.wait();
        if was_telling && self.fault.is_some() {
            return Err(anyhow!(message));
        }
        *self = Self::new(
            self.content.clone(),
            Opening::Title,
            self.storage.folder.clone(),
            self.seeds,
        )?;
        self.interface.show_trouble("Something broke", &message);
        self.fault = Some(message);
        Ok(())
    }

    /// What the player was told of the last fault, if there was one.
    pub(crate) fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }
}
