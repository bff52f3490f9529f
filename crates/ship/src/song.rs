//! The language of the Voidsongs: four notes, twelve motifs, 64 songs.

use serde::{Deserialize, Serialize};

/// One of the four notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Note(u8);

impl Note {
    /// From the lowest up.
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// From 0 to 3.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its pitch above the root.
    pub fn semitones(self) -> f32 {
        [0.0, 3.0, 7.0, 10.0][self.index()]
    }
}

/// Files and players count from 1.
impl TryFrom<u8> for Note {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        (1..=4).contains(&number).then(|| Self(number - 1)).ok_or("the notes are 1, 2, 3 and 4")
    }
}

impl From<Note> for u8 {
    fn from(note: Note) -> Self {
        note.0 + 1
    }
}

/// Whom a song touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Who {
    /// The singer and its drones.
    Me,
    /// Ships and drones of other teams.
    Foes,
    /// Wrecks and hulks.
    Wrecks,
    /// All of those, and allies.
    Everyone,
}

/// Which of their parts. Every part is one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum What {
    /// Guns.
    Weapons,
    /// Thrusters and wheels.
    Engines,
    /// The core, the plating and all the rest.
    Hull,
    /// What holds supplies, makes them, or spends them on defence.
    Stores,
}

/// What it does to those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum How {
    /// They run at double strength.
    Surge,
    /// They stop and go cold.
    Hush,
    /// They heat up.
    Burn,
    /// They heal and refill.
    Mend,
}

/// What a note means at one place in a song.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Motif {
    /// At the first.
    Who(Who),
    /// At the second.
    What(What),
    /// At the third.
    How(How),
}

impl Motif {
    /// Their names, by place and then by note.
    pub(crate) const NAMES: [[&str; 4]; 3] = [
        ["me", "foes", "wrecks", "everyone"],
        ["weapons", "engines", "hull", "stores"],
        ["surge", "hush", "burn", "mend"],
    ];

    /// What a `note` means at a `place`, from 0 to 2.
    pub fn at(place: usize, note: Note) -> Self {
        Song([note; 3]).motifs()[place.min(2)]
    }

    /// All twelve.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..3).flat_map(|place| Note::ALL.map(|note| Self::at(place, note)))
    }

    /// Its place in a song, and its note.
    pub fn place(self) -> (usize, Note) {
        match self {
            Self::Who(who) => (0, Note::ALL[who as usize]),
            Self::What(what) => (1, Note::ALL[what as usize]),
            Self::How(how) => (2, Note::ALL[how as usize]),
        }
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        let (place, note) = self.place();
        Self::NAMES[place][note.index()]
    }
}

/// Three notes: who, what and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Song(pub [Note; 3]);

impl Song {
    /// The song that says this.
    pub const fn new(who: Who, what: What, how: How) -> Self {
        Self([Note(who as u8), Note(what as u8), Note(how as u8)])
    }

    /// Whom it touches.
    pub fn who(self) -> Who {
        [Who::Me, Who::Foes, Who::Wrecks, Who::Everyone][self.0[0].index()]
    }

    /// Which of their parts.
    pub fn what(self) -> What {
        [What::Weapons, What::Engines, What::Hull, What::Stores][self.0[1].index()]
    }

    /// What it does to them.
    pub fn how(self) -> How {
        [How::Surge, How::Hush, How::Burn, How::Mend][self.0[2].index()]
    }

    /// Those three.
    pub fn motifs(self) -> [Motif; 3] {
        [Motif::Who(self.who()), Motif::What(self.what()), Motif::How(self.how())]
    }
}

/// As `me-weapons-surge`.
impl std::fmt::Display for Song {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.motifs().map(Motif::name).join("-"))
    }
}
