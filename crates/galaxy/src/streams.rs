//! One generator for each purpose in each place, so that nothing depends on what was asked first.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::Square;

/// Only the first 15 bytes of `purpose` count. `variant` tells apart the uses of one purpose in
/// one place.
pub(crate) fn stream(seed: u64, purpose: &str, at: Square, variant: u8) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..12].copy_from_slice(&at.0[0].to_le_bytes());
    key[12..16].copy_from_slice(&at.0[1].to_le_bytes());
    key[16] = variant;
    key[17..].iter_mut().zip(purpose.bytes()).for_each(|(place, byte)| *place = byte);
    ChaCha8Rng::from_seed(key)
}
