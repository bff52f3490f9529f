//! A separate random generator for each purpose in each place, so that no result depends on which
//! was asked for first.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::Square;

/// The generator for `purpose` at `square`. Only the first 15 bytes of `purpose` count. `level` tells
/// apart the tiles that share their lowest square.
pub(crate) fn local_rng(seed: u64, purpose: &str, square: Square, level: u8) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..12].copy_from_slice(&square.coords().x.to_le_bytes());
    key[12..16].copy_from_slice(&square.coords().y.to_le_bytes());
    key[16] = level;
    for (slot, byte) in key[17..].iter_mut().zip(purpose.bytes()) {
        *slot = byte;
    }
    ChaCha8Rng::from_seed(key)
}
