//! The container of a save or a recording: MessagePack with named fields, in gzip for its checksum.

use std::io::{self, Read};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use hullsong_ship::DataError;
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::{FileKind, SaveLabel, migration, msgpack};

/// The largest save or recording, once unpacked.
pub const MAX_UNPACKED_BYTES: usize = 64 << 20;

/// The format that this version writes. It reads format 1 through [`migration`].
const FORMAT: u32 = 2;
/// Far deeper than anything that the game writes, and far too shallow to overflow the stack.
const MAX_DEPTH: usize = 32;
/// A decoded value takes 40 bytes however small it was, so a file must not hold many more than the
/// longest recording does.
const MAX_MIGRATED_VALUES: usize = 12_000_000;

/// Why a save or a recording did not open.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The file is of another kind, or was cut short or altered.
    #[error("this is not a Hullsong {0}, or it is damaged ({1})")]
    Damaged(&'static str, String),
    /// The file is past [`MAX_UNPACKED_BYTES`].
    #[error("it is past the limit of 64 MiB once unpacked")]
    TooLarge,
    /// A later version of the game wrote the file.
    #[error("its format {0} is newer than this game reads ({FORMAT}); update Hullsong")]
    Newer(u32),
    /// The file has a kind of part that this game lacks.
    #[error("it needs the part `{0}`, from a mod that is missing or broken")]
    MissingPart(String),
    /// The run has learnt a technology that this game lacks.
    #[error("it needs the technology `{0}`, from a mod that is missing or broken")]
    MissingTechnology(String),
    /// The run holds or is offered a perk that this game lacks.
    #[error("it needs the perk `{0}`, from a mod that is missing or broken")]
    MissingPerk(String),
    /// The file describes something impossible.
    #[error("it does not describe a possible game: {0}")]
    Invalid(DataError),
}

impl From<DataError> for LoadError {
    fn from(error: DataError) -> Self {
        Self::Invalid(error)
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    hullsong: FileKind,
    format: u32,
    /// Comes before the contents, where [`Header::read`] finds it at once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    label: Option<SaveLabel>,
    contents: T,
}

pub(super) fn pack(
    kind: FileKind,
    label: Option<&SaveLabel>,
    contents: &impl Serialize,
) -> io::Result<Vec<u8>> {
    let label = label.map(SaveLabel::shortened);
    let envelope = Envelope { hullsong: kind, format: FORMAT, label, contents };
    let plain = rmp_serde::to_vec_named(&envelope).map_err(io::Error::other)?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    io::Write::write_all(&mut packer, &plain)?;
    packer.finish()
}

/// A save or a recording that is unpacked, of the right kind, and in the current format.
pub(super) struct Unpacked {
    kind: FileKind,
    plain: Vec<u8>,
}

impl Unpacked {
    pub(super) fn new(kind: FileKind, packed: &[u8]) -> Result<Self, LoadError> {
        let mut unpacked = Self { kind, plain: Vec::new() };
        let mut reader = GzDecoder::new(packed).take(MAX_UNPACKED_BYTES as u64 + 1);
        reader.read_to_end(&mut unpacked.plain).map_err(|error| unpacked.damaged(error))?;
        if unpacked.plain.len() > MAX_UNPACKED_BYTES {
            return Err(LoadError::TooLarge);
        }
        let Envelope { hullsong, format, .. } = unpacked.envelope::<IgnoredAny>()?;
        match format {
            _ if hullsong != kind => Err(unpacked.damaged(format!("it is a {}", hullsong.name()))),
            ..FORMAT => unpacked.migrated(),
            FORMAT => Ok(unpacked),
            _ => Err(LoadError::Newer(format)),
        }
    }

    fn migrated(mut self) -> Result<Self, LoadError> {
        if msgpack::values(&self.plain).count() > MAX_MIGRATED_VALUES {
            return Err(LoadError::TooLarge);
        }
        let mut envelope =
            rmpv::decode::read_value(&mut &self.plain[..]).map_err(|error| self.damaged(error))?;
        migration::from_format_1(self.kind, &mut envelope);
        self.plain.clear();
        rmpv::encode::write_value(&mut self.plain, &envelope)
            .map_err(|error| self.damaged(error))?;
        Ok(self)
    }

    /// The contents, or as many of their fields as `T` has. Each type checks its own limits as it is
    /// read, and no number anywhere may be infinite or NaN.
    pub(super) fn contents<T: DeserializeOwned + Serialize>(&self) -> Result<T, LoadError> {
        let contents = self.envelope()?.contents;
        // A finite `f64` can overflow the `f32` that it is read into, so the result is what is checked.
        let encoded = rmp_serde::to_vec(&contents).map_err(|error| self.damaged(error))?;
        if msgpack::floats(&encoded).all(|(_, number)| number.is_finite()) {
            Ok(contents)
        } else {
            Err(self.damaged("it holds a number that is not finite"))
        }
    }

    fn envelope<T: DeserializeOwned>(&self) -> Result<Envelope<T>, LoadError> {
        let mut reader = rmp_serde::Deserializer::from_read_ref(&self.plain);
        reader.set_max_depth(MAX_DEPTH);
        Envelope::deserialize(&mut reader).map_err(|error| self.damaged(error))
    }

    pub(super) fn damaged(&self, cause: impl ToString) -> LoadError {
        LoadError::Damaged(self.kind.name(), cause.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Numbers {
        numbers: Vec<f32>,
    }

    fn round_trip(numbers: &[f32]) -> Result<Vec<f32>, LoadError> {
        let packed = pack(FileKind::Save, None, &Numbers { numbers: numbers.into() }).unwrap();
        Ok(Unpacked::new(FileKind::Save, &packed)?.contents::<Numbers>()?.numbers)
    }

    #[test]
    fn floats_come_back_bit_for_bit() {
        let numbers = [0.1, -0.0, f32::MIN_POSITIVE / 8.0, f32::MAX, 1.0 / 3.0];
        let back = round_trip(&numbers).unwrap();
        assert!(back.into_iter().map(f32::to_bits).eq(numbers.map(f32::to_bits)));
    }

    #[test]
    fn a_newer_format_is_named_whatever_it_holds() {
        let newer = Envelope {
            hullsong: FileKind::Save,
            format: FORMAT + 1,
            label: None,
            contents: "anything",
        };
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        rmp_serde::encode::write_named(&mut packer, &newer).unwrap();
        let error = crate::Save::from_bytes(&packer.finish().unwrap()).unwrap_err();
        assert!(error.to_string().contains("newer than this game reads"), "{error}");
    }

    #[test]
    fn numbers_that_are_not_finite_are_refused() {
        for bad in [f32::NAN, f32::INFINITY] {
            assert!(round_trip(&[1.0, bad]).unwrap_err().to_string().contains("not finite"));
        }
    }

    #[test]
    fn a_small_file_that_unpacks_past_the_limit_is_refused() {
        let bomb =
            pack(FileKind::Save, None, &serde_bytes::ByteBuf::from(vec![0; MAX_UNPACKED_BYTES]))
                .unwrap();
        assert!(matches!(Unpacked::new(FileKind::Save, &bomb), Err(LoadError::TooLarge)));
    }
}
