//! Draws from the exponential distribution of mean 1, with the same result on every machine.
//!
//! This is the ziggurat of Marsaglia and Tsang (2000), drawn as `rand_distr` 0.6.0 draws it. Any
//! other method would change which stars a zoomed-out map shows.

use std::sync::LazyLock;

use rand::{Rng, RngExt};

const LAYERS: usize = 256;
/// Where the tail begins, when there are [`LAYERS`] layers of equal area.
const TAIL: f64 = 7.697_117_470_131_05;

/// The width of each layer from the bottom up, and then zero.
static WIDTHS: LazyLock<[f64; LAYERS + 1]> = LazyLock::new(|| {
    let area = (TAIL + 1.0) * libm::exp(-TAIL);
    let mut widths = [0.0; LAYERS + 1];
    widths[0] = TAIL + 1.0;
    widths[1] = TAIL;
    for layer in 1..LAYERS - 1 {
        widths[layer + 1] = -libm::log(area / widths[layer] + libm::exp(-widths[layer]));
    }
    widths
});

pub(crate) fn exponential(rng: &mut impl Rng) -> f64 {
    loop {
        let bits = rng.next_u64();
        let layer = bits as usize % LAYERS;
        let value = ((bits >> 12) as f64 + 0.5) * f64::EPSILON * WIDTHS[layer];
        if value < WIDTHS[layer + 1] {
            return value;
        }
        let draw: f64 = rng.random();
        if layer == 0 {
            return TAIL - libm::log(draw);
        }
        let [bottom, top] = [layer, layer + 1].map(|edge| libm::exp(-WIDTHS[edge]));
        if top + (bottom - top) * draw < libm::exp(-value) {
            return value;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;
    use rand_distr::{Distribution, Exp1};

    use super::*;

    #[test]
    fn the_draws_match_those_of_rand_distr() {
        let [mut ours, mut theirs] = [1, 1].map(ChaCha8Rng::seed_from_u64);
        for _ in 0..1_000_000 {
            let expected: f64 = Exp1.sample(&mut theirs);
            assert!((exponential(&mut ours) - expected).abs() < 1e-9, "{expected}");
        }
    }
}
