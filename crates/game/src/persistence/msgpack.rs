//! Walks over MessagePack without building a value from it.

use std::ops::Range;

use rmp::Marker;

/// Each value in some `bytes`, at any depth: its marker, and where its payload lies. A list or a map
/// is followed by its items. The walk stops at a value that is cut short.
pub(super) fn values(bytes: &[u8]) -> impl Iterator<Item = (Marker, Range<usize>)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let marker = Marker::from_u8(*bytes.get(next)?);
        let start = next + 1;
        next = start + payload_length(marker, &bytes[start..])?;
        (next <= bytes.len()).then_some((marker, start..next))
    })
}

/// Each float in some `bytes`, with the index of the byte that holds its sign.
pub(super) fn floats(bytes: &[u8]) -> impl Iterator<Item = (usize, f64)> {
    values(bytes).filter_map(|(marker, payload)| {
        let start = payload.start;
        let number = match marker {
            Marker::F32 => f32::from_be_bytes(bytes[payload].try_into().ok()?).into(),
            Marker::F64 => f64::from_be_bytes(bytes[payload].try_into().ok()?),
            _ => return None,
        };
        Some((start, number))
    })
}

/// How many of the bytes `after` a marker come before the next marker.
fn payload_length(marker: Marker, after: &[u8]) -> Option<usize> {
    use Marker::*;
    let with_length_prefix = |width: usize| {
        let length =
            after.get(..width)?.iter().fold(0, |length, &byte| length << 8 | usize::from(byte));
        Some(width + length)
    };
    Some(match marker {
        FixPos(_) | FixNeg(_) | FixArray(_) | FixMap(_) | Null | True | False | Reserved => 0,
        U8 | I8 => 1,
        U16 | I16 | Array16 | Map16 | FixExt1 => 2,
        U32 | I32 | F32 | Array32 | Map32 => 4,
        U64 | I64 | F64 => 8,
        FixStr(length) => length.into(),
        Str8 | Bin8 => with_length_prefix(1)?,
        Str16 | Bin16 => with_length_prefix(2)?,
        Str32 | Bin32 => with_length_prefix(4)?,
        FixExt2 => 3,
        FixExt4 => 5,
        FixExt8 => 9,
        FixExt16 => 17,
        Ext8 => with_length_prefix(1)? + 1,
        Ext16 => with_length_prefix(2)? + 1,
        Ext32 => with_length_prefix(4)? + 1,
    })
}
