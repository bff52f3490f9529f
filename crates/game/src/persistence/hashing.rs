//! Hashes of plain data, by way of its MessagePack.

use serde::Serialize;
use twox_hash::XxHash3_64;

use super::msgpack;

/// A hash of every bit of `data`.
pub(super) fn exact(data: &impl Serialize) -> u64 {
    XxHash3_64::oneshot(&encode(data))
}

/// A hash of `data` that counts −0 as 0, because which of the two `min` and `max` return depends on
/// the processor.
pub(super) fn portable(data: &impl Serialize) -> u64 {
    let mut bytes = encode(data);
    let is_negative_zero = |&(_, number): &(usize, f64)| number == 0.0 && number.is_sign_negative();
    for (sign_byte, _) in Vec::from_iter(msgpack::floats(&bytes).filter(is_negative_zero)) {
        bytes[sign_byte] = 0;
    }
    XxHash3_64::oneshot(&bytes)
}

fn encode(data: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec(data).expect("plain data always encodes into memory")
}

#[cfg(test)]
mod tests {
    use serde_bytes::ByteBuf;

    use super::*;

    #[test]
    fn only_the_sign_of_a_zero_is_left_out() {
        // The floats lie among lists, texts and numbers of each width, some of which look like a packed −0.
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
