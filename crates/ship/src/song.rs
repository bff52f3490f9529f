//! The language of the Voidsongs: four notes, twelve motifs, 64 songs.

use serde::{Deserialize, Serialize};

use crate::choices::choices;

/// One of the four notes, from the lowest up. Files and players number them from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
#[expect(missing_docs, reason = "each variant is the note of that number")]
pub enum Note {
    First,
    Second,
    Third,
    Fourth,
}

impl Note {
    /// Every note, from the lowest up.
    pub const ALL: [Self; 4] = [Self::First, Self::Second, Self::Third, Self::Fourth];

    /// The note's position in [`Self::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }

    /// The note's pitch above the root.
    pub fn semitones(self) -> f32 {
        match self {
            Self::First => 0.0,
            Self::Second => 3.0,
            Self::Third => 7.0,
            Self::Fourth => 10.0,
        }
    }
}

impl TryFrom<u8> for Note {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        let note = Self::ALL.into_iter().find(|&note| u8::from(note) == number);
        note.ok_or("the notes are 1, 2, 3 and 4")
    }
}

impl From<Note> for u8 {
    fn from(note: Note) -> Self {
        note as u8 + 1
    }
}

/// Defines the four motifs of one position in a song, each with its note and its name.
macro_rules! motifs {
    ($(#[$doc:meta])* $kind:ident {
        $($(#[$motif_doc:meta])* $note:ident => $motif:ident = $name:literal,)*
    }) => {
        choices! {
            $(#[$doc])*
            #[derive(PartialOrd, Ord, Serialize, Deserialize)]
            pub enum $kind {
                $($(#[$motif_doc])* $motif = $name,)*
            }
        }

        impl $kind {
            const fn from_note(note: Note) -> Self {
                match note {
                    $(Note::$note => Self::$motif,)*
                }
            }

            const fn note(self) -> Note {
                match self {
                    $(Self::$motif => Note::$note,)*
                }
            }

            const fn name(self) -> &'static str {
                match self {
                    $(Self::$motif => $name,)*
                }
            }
        }
    };
}

motifs! {
    /// The first motif of a song: which ships it affects.
    Who {
        /// The singer and its drones.
        First => Me = "me",
        /// Ships and drones of hostile teams.
        Second => Foes = "foes",
        /// Wrecks and hulks.
        Third => Wrecks = "wrecks",
        /// Every ship, drone, wreck and hulk, allies included.
        Fourth => Everyone = "everyone",
    }
}

motifs! {
    /// The second motif of a song: which parts it affects. Every part is in one of these
    /// categories.
    What {
        /// Guns, point defences and detonators.
        First => Weapons = "weapons",
        /// Thrusters and wheels.
        Second => Engines = "engines",
        /// The core, the plating, and every part that is in no other category.
        Third => Hull = "hull",
        /// Parts that hold supplies, make them, or spend them on defence.
        Fourth => Stores = "stores",
    }
}

motifs! {
    /// The third motif of a song: what it does to the parts.
    How {
        /// The parts run at double strength.
        First => Surge = "surge",
        /// The parts stop and go cold.
        Second => Hush = "hush",
        /// The parts heat up.
        Third => Burn = "burn",
        /// The parts heal, and their stores refill.
        Fourth => Mend = "mend",
    }
}

/// The meaning of a note at one position in a song.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Motif {
    /// The meaning of a song's first note.
    Who(Who),
    /// The meaning of a song's second note.
    What(What),
    /// The meaning of a song's third note.
    How(How),
}

impl Motif {
    /// The meaning of `note` at a position in a song, from 0 to 2.
    pub fn at(place: usize, note: Note) -> Self {
        Song([note; 3]).motifs()[place.min(2)]
    }

    /// All twelve motifs, by position and then by note.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..3).flat_map(|place| Note::ALL.map(|note| Self::at(place, note)))
    }

    /// The motif's position in a song, from 0 to 2, and its note.
    pub fn place(self) -> (usize, Note) {
        match self {
            Self::Who(who) => (0, who.note()),
            Self::What(what) => (1, what.note()),
            Self::How(how) => (2, how.note()),
        }
    }

    /// The motif's name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Who(who) => who.name(),
            Self::What(what) => what.name(),
            Self::How(how) => how.name(),
        }
    }
}

/// A Voidsong: three notes that say who, what and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Song(pub [Note; 3]);

impl Song {
    /// The song with these three motifs.
    pub const fn new(who: Who, what: What, how: How) -> Self {
        Self([who.note(), what.note(), how.note()])
    }

    /// The ships that the song affects.
    pub fn who(self) -> Who {
        Who::from_note(self.0[0])
    }

    /// The parts that the song affects.
    pub fn what(self) -> What {
        What::from_note(self.0[1])
    }

    /// What the song does to the parts.
    pub fn how(self) -> How {
        How::from_note(self.0[2])
    }

    /// The song's three motifs, in order.
    pub fn motifs(self) -> [Motif; 3] {
        [Motif::Who(self.who()), Motif::What(self.what()), Motif::How(self.how())]
    }
}

/// Writes the song as its motifs' names, such as `me-weapons-surge`.
impl std::fmt::Display for Song {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.motifs().map(Motif::name).join("-"))
    }
}
