//! Keys by their place, and the letters that the player's layout puts there.

use hullsong_ui::{Control, Signal};
use winit::{
    event::{ElementState, KeyEvent},
    keyboard::{Key, PhysicalKey},
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};

pub(crate) fn change(control: Control, state: ElementState) -> Signal {
    if state.is_pressed() { Signal::Pressed(control) } else { Signal::Released(control) }
}

/// Each press also tells its key's letter, which follows a change of layout on any platform.
pub(crate) fn signals(event: &KeyEvent) -> impl Iterator<Item = Signal> {
    let signals = match event.physical_key {
        PhysicalKey::Code(key) if !event.repeat => {
            let letter = match event.key_without_modifiers() {
                Key::Character(text) => text.chars().next(),
                _ => None,
            };
            let layout = letter.map(|letter| Signal::Layout(key, letter));
            [layout, Some(change(Control::Key(key), event.state))]
        }
        _ => [None, None],
    };
    let text = event.text_with_all_modifiers().filter(|_| event.state.is_pressed());
    text.into_iter().flat_map(str::chars).map(Signal::Typed).chain(signals.into_iter().flatten())
}

/// The letter on every key, before any is pressed. Winit cannot tell, but an X server can, and
/// nearly every Wayland desktop runs one too.
#[cfg(target_os = "linux")]
pub(crate) fn layout() -> Vec<Signal> {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::{connection::Connection, protocol::xproto::ConnectionExt};

    /// X counts keys from 8, where Linux counts from 0.
    const FIRST_KEY: u8 = 8;

    let ask = || -> anyhow::Result<_> {
        let (connection, _) = x11rb::connect(None)?;
        let count = connection.setup().max_keycode.saturating_sub(FIRST_KEY);
        Ok(connection.get_keyboard_mapping(FIRST_KEY, count)?.reply()?)
    };
    let Ok(mapping) = ask() else { return Vec::new() };
    let keys = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1));
    let letter = |(symbols, scancode): (&[u32], u32)| {
        let PhysicalKey::Code(key) = PhysicalKey::from_scancode(scancode) else { return None };
        Some(Signal::Layout(key, xkeysym::Keysym::new(symbols[0]).key_char()?))
    };
    keys.zip(0..).filter_map(letter).collect()
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn layout() -> Vec<Signal> {
    Vec::new()
}
