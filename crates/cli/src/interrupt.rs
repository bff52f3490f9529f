//! Ctrl-C and SIGTERM, for a command with no window that has files to finish.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// While one exists, a signal asks the command to stop and no longer ends the process. A process can
/// have only one, and none together with the window, which handles signals itself.
pub(crate) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub(crate) fn listen() -> anyhow::Result<Self> {
        let has_come = Arc::new(AtomicBool::new(false));
        let flag = has_come.clone();
        ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed))?;
        Ok(Self(has_come))
    }

    pub(crate) fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
