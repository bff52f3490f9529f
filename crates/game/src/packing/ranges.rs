//! What a save may hold, by the names of its fields. The game counts, divides and loops by these
//! numbers without looking, so one that play could never have led to is refused here.

use std::fmt;

use hullsong_arena::TOP_RANK;
use hullsong_galaxy::{Address, TIERS};
use hullsong_ship::{MAX_SIDE, MAX_WIRES};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

/// Far deeper than anything that the game writes.
const MAX_DEPTH: usize = 32;

/// For each whole number under a key.
fn whole_numbers(key: &str) -> [f64; 2] {
    match key {
        "tier" => [0.0, TIERS.into()],
        "rank" => [0.0, TOP_RANK.into()],
        "standing" => [-5.0, 5.0],
        "places" => [0.0, f64::from((1 << Address::DIGITS) - 1)],
        // What counts up has room left to count on for weeks, be it in 32 bits or in 64.
        "revision" | "age_ticks" | "lull" | "ships_cast" | "numbered" | "count" | "jumps"
        | "kills" | "waves_cleared" | "clock" | "fighting_ticks" | "dash_ticks" => [0.0, 4e9],
        "ticks" | "tick" | "markers" | "shots" | "next_id" | "earlier_totals" | "earlier_goes" => {
            [0.0, 1e15]
        }
        _ => [f64::MIN, f64::MAX],
    }
}

/// For each other number.
fn fractions(key: &str) -> [f64; 2] {
    match key {
        // A ship's length, give or take some rounding.
        "ps" | "unit_m" => [7.9, f64::from(MAX_SIDE) + 0.1],
        "rotation" | "heading" | "first_heading" => [-1.01, 1.01],
        "radius_m" | "rim_m" => [0.0, 1e7],
        "sight" | "fragility" | "cargo_kg" => [0.0, 1e12],
        "position" | "at" | "origin" | "centre" | "error" => [-1e10, 1e10],
        "reach_m" => [0.0, f64::MAX],
        "temperature_k" | "warm_start" | "settings" => [f64::MIN, f64::MAX],
        _ => [-1e15, 1e15],
    }
}

/// For the list under a key.
fn longest(key: &str) -> Option<(usize, &'static str)> {
    match key {
        "parts" => Some(((MAX_SIDE * MAX_SIDE) as usize, "128 × 128 cells")),
        "wires" => Some((MAX_WIRES, "20,000 wires")),
        _ => None,
    }
}

/// Goes once through some MessagePack, and keeps none of it.
pub(super) fn check(plain: &[u8]) -> Result<(), rmp_serde::decode::Error> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(plain);
    reader.set_max_depth(MAX_DEPTH);
    Under("").deserialize(&mut reader).map(drop)
}

/// Checks a value that stands under a key. Of a text, it gives the text.
#[derive(Clone, Copy)]
struct Under<'a>(&'a str);

impl Under<'_> {
    fn within<'de, E: de::Error>(self, range: [f64; 2], number: f64) -> Result<Text<'de>, E> {
        match number {
            _ if (range[0]..=range[1]).contains(&number) => Ok(None),
            _ if number.is_finite() => {
                Err(E::custom(format!("`{}` cannot be {number:?}", self.0.escape_debug())))
            }
            _ => Err(E::custom("it holds a number that is not finite")),
        }
    }
}

type Text<'de> = Option<&'de str>;

impl<'de> DeserializeSeed<'de> for Under<'_> {
    type Value = Text<'de>;

    fn deserialize<D: de::Deserializer<'de>>(self, from: D) -> Result<Text<'de>, D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Under<'_> {
    type Value = Text<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("plain data")
    }

    fn visit_unit<E>(self) -> Result<Text<'de>, E> {
        Ok(None)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Text<'de>, E> {
        Ok(None)
    }

    fn visit_bytes<E>(self, _: &[u8]) -> Result<Text<'de>, E> {
        Ok(None)
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Text<'de>, E> {
        Ok(Some(text))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Text<'de>, E> {
        self.within(whole_numbers(self.0), number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Text<'de>, E> {
        self.within(whole_numbers(self.0), number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Text<'de>, E> {
        self.within(fractions(self.0), number)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Text<'de>, A::Error> {
        if let Some((_, limit)) = longest(self.0).filter(|it| items.size_hint() > Some(it.0)) {
            return Err(de::Error::custom(format!("a design is past the limit of {limit}")));
        }
        while items.next_element_seed(self)?.is_some() {}
        Ok(None)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Text<'de>, A::Error> {
        // The keys of these are the names of ports, technologies and ships, and not of fields.
        let is_by_name = matches!(self.0, "settings" | "spent" | "spread" | "kills");
        while let Some(key) = entries.next_key_seed(self)? {
            entries.next_value_seed(key.filter(|_| !is_by_name).map_or(self, Under))?;
        }
        Ok(None)
    }
}
