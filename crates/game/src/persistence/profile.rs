//! A profile as a file holds it.

use std::io;

use super::{
    FileKind, LoadError,
    container::{Unpacked, pack},
};
use crate::Profile;

impl Profile {
    /// The profile as a file holds it.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        pack(FileKind::Profile, None, self)
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        Unpacked::new(FileKind::Profile, bytes)?.contents()
    }
}
