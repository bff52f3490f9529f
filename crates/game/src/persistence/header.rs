//! The first few fields of a save or a recording, which can be read without unpacking the rest.

use std::io::Read;

use flate2::read::GzDecoder;
use serde::{Deserialize, Serialize};

/// Room for any label that the game writes.
const MAX_HEADER_BYTES: u64 = 4096;
const MAX_NAME_CHARS: usize = 200;

/// What a packed file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    /// A [`crate::Save`].
    Save,
    /// What a [`crate::Recorder`] wrote.
    Recording,
    /// A [`crate::Profile`].
    Profile,
}

impl FileKind {
    /// The word for the kind of file in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Recording => "recording",
            Self::Profile => "profile",
        }
    }
}

/// What a list needs to order and name a save. It is stored in the save, because copying a file or
/// setting the clock changes its time, and a file's name cannot hold every text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveLabel {
    /// Higher than that of every save that was in the game's folder when this one was written.
    pub serial: u64,
    /// The name as it was typed. A save with none is listed by the name of its file.
    pub name: Option<String>,
    /// Whether the run is lost for good, so that Continue need not open it.
    pub has_ended: bool,
}

impl SaveLabel {
    /// The label with a name that is short enough for [`Header::read`].
    pub(super) fn shortened(&self) -> Self {
        let name = self.name.as_ref().map(|name| name.chars().take(MAX_NAME_CHARS).collect());
        Self { name, ..self.clone() }
    }
}

/// The start of a save or a recording. It is read before the checksum, so the file may still turn
/// out to be damaged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// What the file says that it holds.
    pub kind: FileKind,
    /// The file's label, or the default one if it has none.
    pub label: SaveLabel,
}

impl Header {
    /// Returns `None` for a file that does not begin as a save or a recording does.
    pub fn read(file: impl Read) -> Option<Self> {
        let mut plain = GzDecoder::new(file).take(MAX_HEADER_BYTES);
        // Serde reads a map only as a whole, so this skips the map's length and reads its entries.
        plain.read_exact(&mut [0]).ok()?;
        let entries = &mut rmp_serde::Deserializer::new(plain);
        let (mut kind, mut label) = (None, SaveLabel::default());
        loop {
            match String::deserialize(&mut *entries).ok()?.as_str() {
                "hullsong" => kind = FileKind::deserialize(&mut *entries).ok(),
                "format" => _ = u32::deserialize(&mut *entries).ok()?,
                "label" => label = SaveLabel::deserialize(&mut *entries).ok()?,
                _ => return Some(Self { kind: kind?, label }),
            }
        }
    }
}
