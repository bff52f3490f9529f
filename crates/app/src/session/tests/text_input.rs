//! Text fields: the caret, the selection, the clipboard, the IME and the on-screen keyboard.

use egui::{Event, ImeEvent, Key, Modifiers};

use super::*;

const SHOW_KEYS: &str = "Show keys on the screen";

/// A player who has opened the field for a run's seed, and typed this `text` in it.
fn typing(text: &str) -> Player {
    let mut player = Player::at_title();
    player.pick("New run", KEYS);
    player.pick("Seed", KEYS);
    player.type_text(text);
    player
}

/// Confirms the field, begins the run, and returns the seed that the run got.
fn confirmed_seed(mut player: Player) -> String {
    player.tap(KeyCode::Enter);
    player.pick("Begin", KEYS);
    player.run().seed().into()
}

#[test]
fn the_caret_moves_by_the_arrows_home_end_and_a_click() {
    let mut player = typing("hulsog");
    player.edit_with(Modifiers::NONE, Key::ArrowLeft);
    player.type_text("n");
    player.edit_with(Modifiers::NONE, Key::Home);
    player.edit_with(Modifiers::NONE, Key::Delete);
    player.type_text("Hl");
    player.edit_with(Modifiers::NONE, Key::Backspace);
    player.edit_with(Modifiers::NONE, Key::End);
    player.type_text("!");
    let start = player.find("Hulsong!").left_center();
    player.click_at(start);
    player.type_text("¡");
    assert_eq!(confirmed_seed(player), "¡Hulsong!");
}

#[test]
fn a_selection_by_keys_or_by_the_mouse_is_replaced_by_what_is_typed() {
    let mut player = typing("red dwarf");
    (0..5).for_each(|_| player.edit_with(Modifiers::SHIFT, Key::ArrowLeft));
    player.type_text("giant");
    let text = player.find("red giant");
    player.drag(MouseButton::Left, text.left_center(), text.right_center() + egui::vec2(30.0, 0.0));
    player.type_text("blue");
    player.tap(KeyCode::Enter);
    assert!(player.sees("blue") && player.sees("Begin"));

    player.pick("Seed", KEYS);
    player.type_text("green");
    assert_eq!(confirmed_seed(player), "green", "a field opens with its text selected");
}

#[test]
fn text_is_cut_copied_and_pasted_as_one_line_of_limited_length() {
    let mut player = typing("twin");
    player.edit_with(Modifiers::COMMAND, Key::A);
    player.send_to_text_field(Event::Copy);
    assert!(player.clipboard == "twin" && player.sees("twin"));
    player.edit_with(Modifiers::NONE, Key::End);
    player.edit_with(Modifiers::SHIFT, Key::ArrowLeft);
    player.send_to_text_field(Event::Cut);
    assert!(player.clipboard == "n" && player.sees("twi"));

    player.send_to_text_field(Event::Paste(format!("st\nof\t{}", "e".repeat(100_000))));
    player.assert_text_is_clear();
    assert_eq!(confirmed_seed(player), format!("twist of {}", "e".repeat(39)));
}

#[test]
fn an_ime_composes_at_the_caret_and_only_while_a_field_is_open() {
    let mut player = typing("A");
    let preedit =
        |text: &str| Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None });
    player.send_to_text_field(preedit("ほ"));
    player.send_to_text_field(preedit("ほし"));
    let composition = player.find("Aほし");
    let caret = player.draw(Vec::new()).ime.expect("the IME is on").cursor_rect;
    assert!(composition.expand(4.0).intersects(caret), "{caret:?} is not at {composition:?}");

    player.send_to_text_field(preedit(""));
    player.send_to_text_field(Event::Ime(ImeEvent::Commit("星".into())));
    player.tap(KeyCode::Enter);
    assert!(player.sees("A星") && player.draw(Vec::new()).ime.is_none());
}

/// `scripts/install test` installs a font that has these characters.
#[test]
fn chinese_japanese_and_korean_are_drawn_in_a_system_font_and_not_as_boxes() {
    let name = "星船のうた별배";
    let mut player = typing(name);
    let texts = player.draw(Vec::new()).texts;
    let field = texts.iter().find(|text| text.galley.text() == name).expect("it was typed");
    // Every missing glyph would be the same box, from one place in the atlas.
    let pictures: std::collections::BTreeSet<_> =
        field.galley.rows[0].glyphs.iter().map(|glyph| glyph.uv_rect.min).collect();
    assert_eq!(pictures.len(), name.chars().count(), "is a CJK font installed?");
    assert!(
        player.egui.fonts_mut(|fonts| fonts.has_glyphs(&egui::FontId::proportional(15.0), name))
    );
}

#[test]
fn a_pad_types_on_the_screens_keys_and_moves_the_caret() {
    use PadButton::*;
    let mut player = typing("");
    assert!(!player.sees("Q"), "a keyboard user is not shown keys");
    player.taps(
        &[South, Right, South, Right, South, West, LeftBumper, North, Down, South]
            .map(Control::Pad),
    );
    assert!(player.sees("QDw") && player.sees("Space"));
    player.assert_text_is_clear();
    player.tap(Start);
    assert!(player.sees("QDw") && player.sees("Begin"));

    player.taps(&[South, South, East].map(Control::Pad));
    assert!(player.sees("QDw") && player.sees("Begin"), "cancelling changes nothing");
}

#[test]
fn a_mouse_alone_types_once_it_has_asked_for_the_keys() {
    let mut player = typing("");
    for label in [SHOW_KEYS, "H", "i", "x", "Delete", "Done"] {
        player.click(label);
    }
    assert!(player.sees("Hi") && player.sees("Begin"));
}

#[test]
fn keys_that_are_bound_in_menus_only_type_in_a_field() {
    let mut player = typing("a");
    player
        .taps(&[KeyCode::Space, KeyCode::KeyX, KeyCode::Backspace, KeyCode::Tab].map(Control::Key));
    player.edit_with(Modifiers::NONE, Key::Tab);
    player.type_text("b");
    assert_eq!(confirmed_seed(player), "ab");
}
