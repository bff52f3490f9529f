//! The system's requests that the program end.

/// Calls a `handler`, on another thread, at Ctrl-C, SIGTERM, SIGHUP or a closed Windows console.
/// The process then no longer ends by itself. It can have only one handler.
pub fn on_interrupt(handler: impl Fn() + Clone + Send + 'static) -> anyhow::Result<()> {
    ctrlc::set_handler(handler.clone())?;
    // Windows ends the process as soon as a handler of CTRL_CLOSE_EVENT returns, and ctrlc's returns
    // at once. Tokio's never does, which gives five seconds to save. The later handler is called first.
    #[cfg(windows)]
    {
        let mut closing = tokio::signal::windows::ctrl_close()?;
        std::thread::spawn(move || {
            pollster::block_on(closing.recv());
            handler();
        });
    }
    Ok(())
}
