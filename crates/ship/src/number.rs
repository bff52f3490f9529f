//! Checked numbers in content files, for `#[serde(deserialize_with)]`. A bad number is refused
//! where it is read, so that the error carries its line.

use serde::{Deserialize, Deserializer, de::Error};

/// No stat of a part or a rule comes near this limit, and sums of such numbers stay finite.
const MAX_NUMBER: f32 = 1e9;

/// Reads a number above zero.
pub fn positive<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    match f32::deserialize(deserializer)? {
        number if number > MAX_NUMBER => Err(D::Error::custom("must be at most 10^9")),
        number if number > 0.0 => Ok(number),
        _ => Err(D::Error::custom("must be positive")),
    }
}

/// Reads a number that is zero or more.
pub fn not_negative<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    match f32::deserialize(deserializer)? {
        number if (0.0..=MAX_NUMBER).contains(&number) => Ok(number),
        _ => Err(D::Error::custom("must be from 0 to 10^9")),
    }
}

/// Reads a factor on a stat, from 0.01 to 100.
pub fn factor<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    match f32::deserialize(deserializer)? {
        number if (0.01..=100.0).contains(&number) => Ok(number),
        _ => Err(D::Error::custom("must be from 0.01 to 100")),
    }
}

/// Reads a number from zero to `MAX`.
pub fn up_to<'de, const MAX: u32, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    within(0, MAX, f32::deserialize(deserializer)?)
}

/// Reads a number from one to `MAX`.
pub fn from_one_to<'de, const MAX: u32, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<f32, D::Error> {
    within(1, MAX, f32::deserialize(deserializer)?)
}

fn within<E: Error>(min: u32, max: u32, number: f32) -> Result<f32, E> {
    let is_within = (min as f32..=max as f32).contains(&number);
    is_within.then_some(number).ok_or_else(|| E::custom(format!("must be from {min} to {max}")))
}

/// Reads a whole number, written as `10` or as `10.0`.
pub fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    to_whole(f64::deserialize(deserializer)?)
}

/// Reads exactly two numbers. Reading straight into an array would silently drop a third.
pub fn pair<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[f64; 2], D::Error> {
    Vec::<f64>::deserialize(deserializer)?.try_into().map_err(|numbers: Vec<f64>| {
        D::Error::custom(format!("needs two numbers, [x, y], and has {}", numbers.len()))
    })
}

/// Reads the coordinates of a cell: exactly two whole numbers.
pub(crate) fn cell<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[i32; 2], D::Error> {
    let [x, y] = pair(deserializer)?;
    Ok([to_whole(x)?, to_whole(y)?])
}

fn to_whole<E: Error>(number: f64) -> Result<i32, E> {
    if number.fract() != 0.0 {
        Err(E::custom(format!("{number} is not a whole number")))
    } else if number.abs() > f64::from(MAX_NUMBER) {
        Err(E::custom("is past the limit of ±10^9"))
    } else {
        Ok(number as i32)
    }
}
