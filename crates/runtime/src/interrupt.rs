//! Handling the operating system's requests that the program end.

use std::sync::atomic::{AtomicBool, Ordering};

/// Returns a function that says whether the program has been asked to end since this call. It uses
/// up the one call of [`on_interrupt`].
pub fn watch_for_interrupt() -> anyhow::Result<impl Fn() -> bool + Sync> {
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    on_interrupt(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;
    Ok(|| IS_INTERRUPTED.load(Ordering::Relaxed))
}

/// Calls `handler`, on another thread, at Ctrl-C, SIGTERM, SIGHUP or the closing of a Windows
/// console. Those then no longer end the process. A second call fails, since a process can have
/// only one handler.
pub fn on_interrupt(handler: impl Fn() + Clone + Send + 'static) -> anyhow::Result<()> {
    ctrlc::set_handler(handler.clone())?;
    // Windows ends the process as soon as a handler of CTRL_CLOSE_EVENT returns, and ctrlc's returns
    // at once. Tokio's never returns, which leaves five seconds to save. Windows calls the handler
    // that was registered last first.
    #[cfg(windows)]
    {
        let mut close_events = tokio::signal::windows::ctrl_close()?;
        std::thread::spawn(move || {
            pollster::block_on(close_events.recv());
            handler();
        });
    }
    Ok(())
}
