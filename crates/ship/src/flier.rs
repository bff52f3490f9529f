//! The pilots that a design can name.

use serde::{Deserialize, Serialize};

/// Who flies a design in a tournament.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "`about` says what each does")]
pub enum Flier {
    #[default]
    Ace,
    Fly,
    Hawk,
    Vulture,
    Warden,
    Wires,
}

impl Flier {
    /// All of them.
    pub const ALL: &[Self] =
        &[Self::Ace, Self::Fly, Self::Hawk, Self::Vulture, Self::Warden, Self::Wires];

    /// The name in files.
    pub fn name(self) -> &'static str {
        ["ace", "fly", "hawk", "vulture", "warden", "wires"][self as usize]
    }

    /// What players call it.
    pub fn title(self) -> &'static str {
        ["Ace", "Fly", "Hawk", "Vulture", "Warden", "Its own wires"][self as usize]
    }

    /// One line on how it flies.
    pub fn about(self) -> &'static str {
        match self {
            Self::Ace => "Circles close, and makes for the stern.",
            Self::Fly => "Circles far out, and fires in rare bursts.",
            Self::Hawk => "Circles slowly, and fires every two seconds.",
            Self::Vulture => "Parks close by, and fires without pause.",
            Self::Warden => "Fights slowly and heavily.",
            Self::Wires => "Nobody is at the helm: its sensors and autopilots do it all.",
        }
    }
}
