//! Keys by their position, and the letters that the player's layout puts there.

use hullsong_ui::{Control, InputEvent};
use winit::{
    event::{ElementState, KeyEvent},
    keyboard::{Key, PhysicalKey},
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};

pub(crate) fn press_or_release(control: Control, state: ElementState) -> InputEvent {
    if state.is_pressed() { InputEvent::Pressed(control) } else { InputEvent::Released(control) }
}

/// The events of a key: its letter, which follows a change of layout on any platform, and then its
/// press or release. Repeats and typed text are left to egui.
pub(crate) fn events(event: &KeyEvent) -> Vec<InputEvent> {
    let (PhysicalKey::Code(key), false) = (event.physical_key, event.repeat) else {
        return Vec::new();
    };
    let mut events = Vec::new();
    if let Key::Character(text) = event.key_without_modifiers() {
        events.extend(text.chars().next().map(|letter| InputEvent::Layout(key, letter)));
    }
    events.push(press_or_release(Control::Key(key), event.state));
    events
}

/// The letter on every key, before any is pressed. Winit cannot tell, but an X server can, and
/// nearly every Wayland desktop runs one too.
#[cfg(target_os = "linux")]
pub(crate) fn layout() -> Vec<InputEvent> {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::{connection::Connection, protocol::xproto::ConnectionExt};

    /// X counts keys from 8, where Linux counts from 0.
    const FIRST_KEY: u8 = 8;

    let read_mapping = || -> anyhow::Result<_> {
        let (connection, _) = x11rb::connect(None)?;
        let count = connection.setup().max_keycode.saturating_sub(FIRST_KEY);
        Ok(connection.get_keyboard_mapping(FIRST_KEY, count)?.reply()?)
    };
    let Ok(mapping) = read_mapping() else { return Vec::new() };
    let keys = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1));
    let letter = |(symbols, scancode): (&[u32], u32)| {
        let PhysicalKey::Code(key) = PhysicalKey::from_scancode(scancode) else { return None };
        Some(InputEvent::Layout(key, xkeysym::Keysym::new(symbols[0]).key_char()?))
    };
    keys.zip(0..).filter_map(letter).collect()
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn layout() -> Vec<InputEvent> {
    Vec::new()
}
