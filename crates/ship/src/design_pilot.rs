//! The pilots that a design can name.

use serde::{Deserialize, Serialize};

/// The pilot that flies a design in a tournament.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "`about` says what each does")]
pub enum DesignPilot {
    #[default]
    Ace,
    Fly,
    Hawk,
    Vulture,
    Warden,
    Wires,
}

impl DesignPilot {
    /// Every pilot that a design can name, in the order that menus list them.
    pub const ALL: &[Self] =
        &[Self::Ace, Self::Fly, Self::Hawk, Self::Vulture, Self::Warden, Self::Wires];

    /// The pilot's name in ship files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ace => "ace",
            Self::Fly => "fly",
            Self::Hawk => "hawk",
            Self::Vulture => "vulture",
            Self::Warden => "warden",
            Self::Wires => "wires",
        }
    }

    /// The pilot's name as shown to players.
    pub fn title(self) -> &'static str {
        match self {
            Self::Ace => "Ace",
            Self::Fly => "Fly",
            Self::Hawk => "Hawk",
            Self::Vulture => "Vulture",
            Self::Warden => "Warden",
            Self::Wires => "Its own wires",
        }
    }

    /// One line for players on how the pilot flies.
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
