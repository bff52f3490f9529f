//! Hashes of plain data, by way of its MessagePack.

use rmp::Marker;
use serde::Serialize;
use twox_hash::XxHash3_64;

/// Of every bit of `data`.
pub(crate) fn exact(data: &impl Serialize) -> u64 {
    XxHash3_64::oneshot(&encode(data))
}

/// The same, with −0 counted as 0. Which of the two `min` and `max` return is up to the processor.
pub(crate) fn portable(data: &impl Serialize) -> u64 {
    let mut bytes = encode(data);
    let mut rest = bytes.as_mut_slice();
    while let Some((marker, after)) = rest.split_first_mut() {
        let marker = Marker::from_u8(*marker);
        let (payload, next) = after.split_at_mut(payload_length(marker, after));
        if matches!(marker, Marker::F32 | Marker::F64)
            && let [sign @ 0x80, magnitude @ ..] = payload
            && magnitude.iter().all(|&byte| byte == 0)
        {
            *sign = 0;
        }
        rest = next;
    }
    XxHash3_64::oneshot(&bytes)
}

fn encode(data: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec(data).expect("plain data always encodes into memory")
}

/// How many of the bytes `after` a marker come before the next. Each item of a list has its own.
fn payload_length(marker: Marker, after: &[u8]) -> usize {
    use Marker::*;
    let counted = |width: usize| {
        width + after[..width].iter().fold(0, |length, &byte| length << 8 | usize::from(byte))
    };
    match marker {
        FixPos(_) | FixNeg(_) | FixArray(_) | FixMap(_) | Null | True | False | Reserved => 0,
        U8 | I8 => 1,
        U16 | I16 | Array16 | Map16 | FixExt1 => 2,
        U32 | I32 | F32 | Array32 | Map32 => 4,
        U64 | I64 | F64 => 8,
        FixStr(length) => length.into(),
        Str8 | Bin8 => counted(1),
        Str16 | Bin16 => counted(2),
        Str32 | Bin32 => counted(4),
        FixExt2 => 3,
        FixExt4 => 5,
        FixExt8 => 9,
        FixExt16 => 17,
        Ext8 => counted(1) + 1,
        Ext16 => counted(2) + 1,
        Ext32 => counted(4) + 1,
    }
}

#[cfg(test)]
mod tests {
    use serde_bytes::ByteBuf;

    use super::*;

    #[test]
    fn only_the_sign_of_a_zero_is_left_out() {
        // Among lists, texts and numbers of each width, some of which look like a packed −0.
        let data = |small: f32, large: f64, lookalike: u8| {
            let bytes = |count| ByteBuf::from([0xca, lookalike, 0, 0, 0].repeat(count));
            let whole = (0xca00_0000_0000_u64 | u64::from(lookalike) << 32, -300, 200, u128::MAX);
            (bytes(1), "ʀ".repeat(200), whole, vec![Some(small); 70_000], bytes(20_000), large)
        };
        let zero = data(0.0, 0.0, 0);
        assert_eq!(portable(&data(-0.0, -0.0, 0)), exact(&zero));
        assert_ne!(exact(&data(-0.0, -0.0, 0)), exact(&zero));
        for other in [data(0.0, 0.0, 0x80), data(-f32::from_bits(1), -1.0, 0)] {
            assert_eq!(portable(&other), exact(&other));
        }
    }
}
