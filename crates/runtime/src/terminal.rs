//! Warnings on standard error, and text that is safe to print.

use std::io::{self, Write};

/// Prints a warning. A failure to print is ignored, since there is nowhere left to report it.
pub fn warn(message: &str) {
    writeln!(io::stderr(), "hullsong: {}", printable(message)).ok();
}

/// Escapes control characters, so that text from a player's file cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || is_bidi_control(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Whether `character` changes the direction in which the text after it is shown.
fn is_bidi_control(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
