//! The terminal that started the program, if one did.

/// Joins the console of the process that started this one, and returns whether errors now have
/// somewhere to be printed. Windows gives a windowed program no console of its own.
#[cfg(windows)]
pub(crate) fn attach() -> bool {
    use std::os::windows::io::AsRawHandle;

    winsafe::AttachConsole(winsafe::PidParent::Parent).ok();
    !std::io::stderr().as_raw_handle().is_null()
}

/// Other systems give every program its standard streams.
#[cfg(not(windows))]
pub(crate) fn attach() -> bool {
    true
}
