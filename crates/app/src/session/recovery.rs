//! A panic ends the game that was on, but not the session.

use anyhow::anyhow;
use hullsong_runtime::{CaughtPanic, StartScreen};

use super::Session;

impl Session<'_> {
    /// Writes a crash report, drops all state that the `panic` may have left half changed, and tells
    /// the player over the title menu. A second panic before they have read that ends the session.
    pub(crate) fn recover_from(&mut self, panic: &CaughtPanic) -> anyhow::Result<()> {
        let is_repeated = self.interface.is_showing_error() && self.panic_message.is_some();
        // The interface and the game may be in no state to answer.
        let screen = CaughtPanic::catch(|| self.interface.screen_name()).unwrap_or_default();
        let replay = CaughtPanic::catch(|| self.active.driver.live_game()?.take_crash_replay())
            .unwrap_or_default();
        let message = panic.write_report(self.storage.data_dir(), &screen, replay.as_deref());

        self.stop_saving();
        // The new session reads the settings and the profile again.
        self.storage.wait_for_writes();
        self.profile.wait_for_writes();
        if is_repeated {
            return Err(anyhow!(message));
        }
        let data_dir = self.storage.data_dir().clone();
        *self = Self::new(self.content.clone(), StartScreen::Title, data_dir, self.next_seed)?;
        self.interface.show_error("Something broke", &message);
        self.panic_message = Some(message);
        Ok(())
    }

    /// What the player was told of the last panic, if there was one.
    pub(crate) fn panic_message(&self) -> Option<&str> {
        self.panic_message.as_deref()
    }
}
