//! The system's requests that the program end.

/// Calls `on_interrupt`, on another thread, at Ctrl-C, SIGTERM, SIGHUP or a closed Windows console.
pub(crate) fn listen(on_interrupt: impl Fn() + Clone + Send + 'static) -> anyhow::Result<()> {
    ctrlc::set_handler(on_interrupt.clone())?;
    // Windows ends the process as soon as a handler of CTRL_CLOSE_EVENT returns, and ctrlc's returns
    // at once. Tokio's never does, which gives five seconds to save. The later handler is called first.
    #[cfg(windows)]
    {
        let mut closing = tokio::signal::windows::ctrl_close()?;
        std::thread::spawn(move || {
            pollster::block_on(closing.recv());
            on_interrupt();
        });
    }
    Ok(())
}
