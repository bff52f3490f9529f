//! Limits on stored values, for `#[serde(deserialize_with = "checked::…")]`.
//!
//! The game counts, divides and loops by the numbers in a save without testing them first, so each
//! field refuses a value that play cannot lead to as it is read. Every function here but [`list`]
//! takes a number, a vector, or any nesting of options, arrays, lists and maps of them.
//!
//! ```
//! use hullsong_economy::checked;
//! use serde::de::{IntoDeserializer, value::Error};
//!
//! let read = |number: f32| -> Result<f32, Error> { checked::radius(number.into_deserializer()) };
//! assert_eq!(read(40.0), Ok(40.0));
//! assert_eq!(
//!     read(-1.0).unwrap_err().to_string(),
//!     "a radius cannot be -1; it must be from 0 to 1e7"
//! );
//! ```

use std::{collections::BTreeMap, fmt, marker::PhantomData, ops::RangeInclusive};

use glam::{DVec2, Vec2};
use serde::{
    Deserialize, Deserializer,
    de::{Error, SeqAccess, Visitor},
};

/// A value that consists only of numbers, so that one range can be applied to all of it.
pub trait Numbers {
    /// The first of the value's numbers that lies outside `range`.
    fn first_outside(&self, range: &RangeInclusive<f64>) -> Option<f64>;
}

macro_rules! impl_numbers_for_primitives {
    ($($primitive:ty),*) => {$(
        impl Numbers for $primitive {
            fn first_outside(&self, range: &RangeInclusive<f64>) -> Option<f64> {
                Some(*self as f64).filter(|number| !range.contains(number))
            }
        }
    )*};
}

impl_numbers_for_primitives!(u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64);

impl Numbers for Vec2 {
    fn first_outside(&self, range: &RangeInclusive<f64>) -> Option<f64> {
        self.to_array().first_outside(range)
    }
}

impl Numbers for DVec2 {
    fn first_outside(&self, range: &RangeInclusive<f64>) -> Option<f64> {
        self.to_array().first_outside(range)
    }
}

impl<T: Numbers> Numbers for Option<T> {
    fn first_outside(&self, range: &RangeInclusive<f64>) -> Option<f64> {
        self.as_ref()?.first_outside(range)
    }
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn first_outside(&self, range: &RangeInclusive<f64>) -> Option<f64> {
        self.iter().find_map(|item| item.first_outside(range))
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn first_outside(&self, range: &RangeInclusive<f64>) -> Option<f64> {
        self.iter().find_map(|item| item.first_outside(range))
    }
}

impl<A: Numbers, B: Numbers> Numbers for (A, B) {
    fn first_outside(&self, range: &RangeInclusive<f64>) -> Option<f64> {
        self.0.first_outside(range).or_else(|| self.1.first_outside(range))
    }
}

/// Only a map's values are checked, and not its keys.
impl<K, V: Numbers> Numbers for BTreeMap<K, V> {
    fn first_outside(&self, range: &RangeInclusive<f64>) -> Option<f64> {
        self.values().find_map(|value| value.first_outside(range))
    }
}

/// Reads a value whose numbers all lie in `range`. The error calls it `what`, such as "a tier".
pub fn within<'de, T: Numbers + Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    what: &str,
    range: RangeInclusive<f64>,
) -> Result<T, D::Error> {
    let value = T::deserialize(deserializer)?;
    match value.first_outside(&range) {
        None => Ok(value),
        Some(number) if !number.is_finite() => Err(Error::custom(format!("{what} is not finite"))),
        Some(number) => {
            let [number, min, max] = [number, *range.start(), *range.end()].map(short);
            Err(Error::custom(format!("{what} cannot be {number}; it must be from {min} to {max}")))
        }
    }
}

/// Writes a number for an error message, with an exponent if it is large.
fn short(number: f64) -> String {
    if number.abs() < 1e7 { (number as f32).to_string() } else { format!("{number:e}") }
}

macro_rules! ranges {
    ($($(#[$doc:meta])* $name:ident: $what:literal, $range:expr;)*) => {$(
        $(#[$doc])*
        pub fn $name<'de, T: Numbers + Deserialize<'de>, D: Deserializer<'de>>(
            deserializer: D,
        ) -> Result<T, D::Error> {
            within(deserializer, $what, $range)
        }
    )*};
}

ranges! {
    /// Reads a quantity that has no tighter limit: within ±10^15, so that its square is a finite
    /// `f32`.
    quantity: "a quantity", -1e15..=1e15;
    /// Reads a quantity that cannot be negative, such as a mass or a factor: from 0 to 10^12.
    magnitude: "a magnitude", 0.0..=1e12;
    /// Reads a position: within ±10^10 on each axis.
    position: "a position", -1e10..=1e10;
    /// Reads a rotation or a heading, stored as a unit vector with some room for rounding.
    rotation: "a rotation", -1.01..=1.01;
    /// Reads a radius in metres: from 0 to 10^7.
    radius: "a radius", 0.0..=1e7;
    /// Reads a 32-bit counter, which must have room left to count ticks for weeks.
    counter: "a counter", 0.0..=4e9;
    /// Reads a 64-bit counter, which must have room left to count on.
    long_counter: "a counter", 0.0..=1e15;
}

/// Reads a list of at most `max_len` items, and stops at the limit, so that a longer one takes no
/// more memory. The error is `too_long`, which should name the limit.
pub fn list<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    max_len: usize,
    too_long: &'static str,
) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_seq(ListVisitor { max_len, too_long, item: PhantomData })
}

struct ListVisitor<T> {
    max_len: usize,
    too_long: &'static str,
    item: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while items.len() + sequence.size_hint().unwrap_or(0) <= self.max_len {
            match sequence.next_element()? {
                Some(item) => items.push(item),
                None => return Ok(items),
            }
        }
        Err(Error::custom(self.too_long))
    }
}

#[cfg(test)]
mod tests {
    use serde::de::{
        IntoDeserializer,
        value::{Error, SeqDeserializer},
    };

    use super::*;

    #[test]
    fn every_number_of_a_nested_value_is_checked() {
        let read = |numbers: Vec<Vec<f32>>| -> Result<Vec<Vec2>, Error> {
            position(numbers.into_deserializer())
        };
        assert!(read(vec![vec![0.0, -1e10], vec![1e10, 0.0]]).is_ok());
        for (bad, message) in [(2e10, "cannot be 2e10"), (f32::NAN, "not finite")] {
            let error = read(vec![vec![0.0, 0.0], vec![0.0, bad]]).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }

    #[test]
    fn a_list_is_refused_past_its_limit_even_if_its_length_is_not_known() {
        let known = |len: u8| list::<u8, _>(SeqDeserializer::<_, Error>::new(0..len), 3, "long");
        let unknown = |len: u8| {
            list::<u8, _>(SeqDeserializer::<_, Error>::new((0..len).filter(|_| true)), 3, "long")
        };
        for read in [known, unknown] {
            assert_eq!(read(3), Ok(vec![0, 1, 2]));
            assert_eq!(read(4).unwrap_err().to_string(), "long");
        }
    }
}
