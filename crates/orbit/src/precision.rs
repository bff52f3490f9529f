//! The units of integer coordinates.

use glam::{DVec2, I64Vec2};
use serde::{Deserialize, Serialize};

/// The unit of a fixed-point coordinate: `Precision(n)` is 2⁻ⁿ metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i8", into = "i8")]
pub struct Precision(i8);

impl Precision {
    /// Units of 256 m, in which 64 bits span a galaxy.
    pub const GALAXY: Self = Self(-8);
    /// Units of 15 µm, in which 64 bits span 900 AU each way.
    pub const SYSTEM: Self = Self(16);
    /// The common unit for sums. Any coordinate fits in 128 bits of it, with room for many additions.
    pub(crate) const FINEST: Self = Self(24);
    const COARSEST: Self = Self(-24);

    /// The nearest coordinates to an offset in metres.
    pub fn units(self, metres: DVec2) -> I64Vec2 {
        (metres * libm::ldexp(1.0, self.0.into())).round().as_i64vec2()
    }

    pub(crate) fn to_finest(self, units: I64Vec2) -> [i128; 2] {
        units.to_array().map(|units| i128::from(units) << (Self::FINEST.0 - self.0))
    }

    /// The nearest coordinates to an offset in the finest units, if they fit in 64 bits.
    pub(crate) fn round_finest(self, finest: [i128; 2]) -> Option<I64Vec2> {
        let shift = Self::FINEST.0 - self.0;
        let [x, y] = finest.map(|units| i64::try_from((units + (1 << shift) / 2) >> shift).ok());
        Some(I64Vec2::new(x?, y?))
    }

    pub(crate) fn metres(finest: [i128; 2]) -> DVec2 {
        DVec2::from(finest.map(|units| libm::ldexp(units as f64, (-Self::FINEST.0).into())))
    }
}

impl TryFrom<i8> for Precision {
    type Error = &'static str;

    fn try_from(bits: i8) -> Result<Self, Self::Error> {
        let is_valid = (Self::COARSEST..=Self::FINEST).contains(&Self(bits));
        is_valid.then_some(Self(bits)).ok_or("a precision must be from -24 to 24")
    }
}

impl From<Precision> for i8 {
    fn from(precision: Precision) -> Self {
        precision.0
    }
}
