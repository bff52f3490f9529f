//! Comparing names as people type them.

/// American spellings, each with the one that the game's files use.
const SPELLINGS: [(&str, &str); 3] =
    [("color", "colour"), ("armor", "armour"), ("defense", "defence")];

/// A `name` in lower case, with hyphens between its words, and in the game's spelling. Two names that
/// differ only in those ways mean the same.
pub fn normalised(name: &str) -> String {
    let name = name.trim().to_lowercase().replace([' ', '_'], "-");
    SPELLINGS.iter().fold(name, |name, (american, own)| name.replace(american, own))
}
