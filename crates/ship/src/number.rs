//! Checked numbers, for `#[serde(deserialize_with)]`: a bad one is refused where it is read, so
//! the error carries its line.

use serde::{Deserialize, Deserializer, de::Error};

/// No figure of a part or a rule comes near this, and sums of them stay finite.
const LARGEST: f32 = 1e9;

/// A number above zero.
pub fn positive<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    match f32::deserialize(from)? {
        number if number > LARGEST => Err(D::Error::custom("must be at most 10^9")),
        number if number > 0.0 => Ok(number),
        _ => Err(D::Error::custom("must be positive")),
    }
}

/// A number from zero up.
pub fn not_negative<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    match f32::deserialize(from)? {
        number if (0.0..=LARGEST).contains(&number) => Ok(number),
        _ => Err(D::Error::custom("must be from 0 to 10^9")),
    }
}

/// A factor on some figure.
pub fn factor<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    match f32::deserialize(from)? {
        number if (0.01..=100.0).contains(&number) => Ok(number),
        _ => Err(D::Error::custom("must be from 0.01 to 100")),
    }
}

/// A number from zero to `MOST`.
pub fn up_to<'de, const MOST: u32, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    within(0, MOST, f32::deserialize(from)?)
}

/// A number from one to `MOST`.
pub(crate) fn from_one_to<'de, const MOST: u32, D: Deserializer<'de>>(
    from: D,
) -> Result<f32, D::Error> {
    within(1, MOST, f32::deserialize(from)?)
}

fn within<E: Error>(least: u32, most: u32, number: f32) -> Result<f32, E> {
    let is_within = (least as f32..=most as f32).contains(&number);
    is_within.then_some(number).ok_or_else(|| E::custom(format!("must be from {least} to {most}")))
}

/// A whole number, written as `10` or as `10.0`.
pub fn whole<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    to_whole(f64::deserialize(from)?)
}

/// Exactly two numbers. Reading straight into an array would drop a third without a word.
pub fn pair<'de, D: Deserializer<'de>>(from: D) -> Result<[f64; 2], D::Error> {
    Vec::<f64>::deserialize(from)?.try_into().map_err(|numbers: Vec<f64>| {
        D::Error::custom(format!("needs two numbers, [x, y], and has {}", numbers.len()))
    })
}

/// Exactly two whole numbers.
pub(crate) fn cell<'de, D: Deserializer<'de>>(from: D) -> Result<[i32; 2], D::Error> {
    let [x, y] = pair(from)?;
    Ok([to_whole(x)?, to_whole(y)?])
}

fn to_whole<E: Error>(number: f64) -> Result<i32, E> {
    if number.fract() != 0.0 {
        Err(E::custom(format!("{number} is not a whole number")))
    } else if number.abs() > f64::from(LARGEST) {
        Err(E::custom("is past the limit of ±10^9"))
    } else {
        Ok(number as i32)
    }
}
