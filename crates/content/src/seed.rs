//! Seeds, which can be any text.

use serde::{Deserialize, Deserializer};
use twox_hash::XxHash3_64;

/// The seed of all that is random in a game. `1`, `1.0` and `"1"` in a file, and `--seed 1`, are the
/// same seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(u64);

impl Seed {
    /// The seed that `text` names. Leading and trailing whitespace is ignored.
    pub fn from_text(text: &str) -> Self {
        Self(XxHash3_64::oneshot(text.trim().as_bytes()))
    }

    /// A separate seed for one `purpose`, so that a new use of randomness disturbs no other.
    pub fn derive(self, purpose: &str) -> u64 {
        XxHash3_64::oneshot_with_seed(self.0, purpose.as_bytes())
    }
}

impl Default for Seed {
    fn default() -> Self {
        Self::from_text("1")
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "must be a number or a text")]
        enum Written {
            Whole(i64),
            Large(u64),
            Float(f64),
            Text(String),
        }
        Ok(Self::from_text(&match Written::deserialize(deserializer)? {
            Written::Whole(number) => number.to_string(),
            Written::Large(number) => number.to_string(),
            Written::Float(number) => number.to_string(),
            Written::Text(text) => text,
        }))
    }
}
