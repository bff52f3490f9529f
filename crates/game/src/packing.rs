//! The form of saves and recordings: MessagePack with named fields, in gzip, which has a checksum.

mod header;
mod ranges;

use std::io::{self, Read};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use hullsong_ship::Fault;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use self::header::{FileKind, Header, SaveLabel};

/// The largest save or recording, once unpacked.
pub const MAX_UNPACKED_BYTES: usize = 64 << 20;

const FORMAT: u32 = 1;

/// Why a save or a recording did not open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It is something else, or was cut short or altered.
    #[error("this is not a Hullsong {0}, or it is damaged ({1})")]
    Damaged(&'static str, String),
    /// It is past [`MAX_UNPACKED_BYTES`].
    #[error("it is past the limit of 64 MiB once unpacked")]
    TooLarge,
    /// A later version of the game wrote it.
    #[error("its format {0} is newer than this game reads ({FORMAT}); update Hullsong")]
    Newer(u32),
    /// It has a kind of part that this game lacks.
    #[error("it needs the part `{0}`, from a mod that is missing or broken")]
    MissingPart(String),
    /// It has learnt a technology that this game lacks.
    #[error("it needs the technology `{0}`, from a mod that is missing or broken")]
    MissingTechnology(String),
    /// It describes something impossible.
    #[error("it does not describe a possible game: {0}")]
    Unsound(#[from] Fault),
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

pub(crate) fn pack(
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

/// A save or a recording, unpacked and known to be of the right kind and format.
pub(crate) struct Unpacked {
    kind: FileKind,
    plain: Vec<u8>,
}

impl Unpacked {
    pub(crate) fn new(kind: FileKind, packed: &[u8]) -> Result<Self, LoadError> {
        let mut unpacked = Self { kind, plain: Vec::new() };
        let mut reader = GzDecoder::new(packed).take(MAX_UNPACKED_BYTES as u64 + 1);
        reader.read_to_end(&mut unpacked.plain).map_err(|error| unpacked.damaged(error))?;
        if unpacked.plain.len() > MAX_UNPACKED_BYTES {
            return Err(LoadError::TooLarge);
        }
        match unpacked.envelope::<serde::de::IgnoredAny>()? {
            Envelope { hullsong, .. } if hullsong != kind => {
                Err(unpacked.damaged(format!("it is a {}", hullsong.name())))
            }
            Envelope { format, .. } if format > FORMAT => Err(LoadError::Newer(format)),
            _ => unpacked.check_ranges(&unpacked.plain).map(|()| unpacked),
        }
    }

    /// The contents, or as many of their fields as `T` has.
    pub(crate) fn contents<T: DeserializeOwned>(&self) -> Result<T, LoadError> {
        Ok(self.envelope()?.contents)
    }

    /// Checks a `save` as it was understood. A file can write one thing in several ways, such as a
    /// fraction as a whole number, or a field by its place and not its name.
    pub(crate) fn check(&self, save: &impl Serialize) -> Result<(), LoadError> {
        self.check_ranges(&rmp_serde::to_vec_named(save).map_err(|error| self.damaged(error))?)
    }

    fn check_ranges(&self, plain: &[u8]) -> Result<(), LoadError> {
        ranges::check(plain).map_err(|error| self.damaged(error))
    }

    fn envelope<T: DeserializeOwned>(&self) -> Result<Envelope<T>, LoadError> {
        rmp_serde::from_slice(&self.plain).map_err(|error| self.damaged(error))
    }

    pub(crate) fn damaged(&self, cause: impl ToString) -> LoadError {
        LoadError::Damaged(self.kind.name(), cause.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Under a key that takes any finite number.
    #[derive(Serialize, Deserialize)]
    struct Hot {
        temperature_k: Vec<f32>,
    }

    fn round_trip(numbers: &[f32]) -> Result<Vec<f32>, LoadError> {
        let packed = pack(FileKind::Save, None, &Hot { temperature_k: numbers.into() }).unwrap();
        Ok(Unpacked::new(FileKind::Save, &packed)?.contents::<Hot>()?.temperature_k)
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
