//! Draws from a binomial distribution, with the same result on every machine.
//!
//! These are the BINV and BTPE algorithms of Kachitvichyanukul and Schmeiser (1988). `rand_distr`
//! has them too, but calls the platform's `log` and `pow` whenever `std` is linked, whatever its
//! features. Every star's position depends on the order of the draws and of the arithmetic here, which
//! is that of `rand_distr` 0.6.0.

use rand::{Rng, RngExt};

/// Below this mean, inversion is quicker than BTPE.
const BTPE_FROM_MEAN: f64 = 10.0;
/// Rounding can keep inversion from ever reaching its draw, so past this count it draws again.
const MAX_INVERSION_COUNT: u64 = 110;
/// Within this distance of the mode, BTPE works out the probability exactly.
const EXACT_WITHIN: u64 = 20;

/// Draws how many of `trials` succeed, each with this `chance`.
pub(crate) fn binomial(trials: u64, chance: f64, rng: &mut impl Rng) -> u64 {
    if chance > 0.5 {
        trials - binomial(trials, 1.0 - chance, rng)
    } else if chance == 0.0 {
        0
    } else if trials as f64 * chance < BTPE_FROM_MEAN {
        by_inversion(trials, chance, rng)
    } else {
        Btpe::new(trials, chance).sample(rng)
    }
}

fn by_inversion(trials: u64, chance: f64, rng: &mut impl Rng) -> u64 {
    let odds = chance / (1.0 - chance);
    let scaled_odds = (trials as f64 + 1.0) * odds;
    let chance_of_none = libm::pow(1.0 - chance, trials as f64);
    loop {
        let mut remaining: f64 = rng.random();
        let mut probability = chance_of_none;
        for successes in 0..=MAX_INVERSION_COUNT {
            if remaining <= probability {
                return successes;
            }
            remaining -= probability;
            probability *= scaled_odds / (successes + 1) as f64 - odds;
        }
    }
}

/// Rejection sampling under a hat of a triangle, two parallelograms and two exponential tails.
struct Btpe {
    trials: u64,
    chance: f64,
    variance: f64,
    mode: u64,
    /// Half the triangle's base, which is also its area.
    half_width: f64,
    /// The height of the parallelograms.
    shoulder: f64,
    left_decay: f64,
    right_decay: f64,
}

impl Btpe {
    fn new(trials: u64, chance: f64) -> Self {
        let failure = 1.0 - chance;
        let mean = trials as f64 * chance;
        let variance = mean * failure;
        let peak = mean + chance;
        let mode = peak as u64;
        let half_width = (2.195 * variance.sqrt() - 4.6 * failure).floor() + 0.5;
        let left = mode as f64 + 0.5 - half_width;
        let right = mode as f64 + 0.5 + half_width;
        let decay = |slope: f64| slope * (1.0 + 0.5 * slope);
        Self {
            trials,
            chance,
            variance,
            mode,
            half_width,
            shoulder: 0.134 + 20.5 / (15.3 + mode as f64),
            left_decay: decay((peak - left) / (peak - left * chance)),
            right_decay: decay((right - peak) / (right * failure)),
        }
    }

    fn middle(&self) -> f64 {
        self.mode as f64 + 0.5
    }

    fn sample(&self, rng: &mut impl Rng) -> u64 {
        let Self { half_width, shoulder, left_decay, right_decay, .. } = *self;
        let left = self.middle() - half_width;
        let right = self.middle() + half_width;
        // The area of the hat, up to the end of each of its regions.
        let to_shoulders = half_width * (1.0 + 2.0 * shoulder);
        let to_left_tail = to_shoulders + shoulder / left_decay;
        let whole = to_left_tail + shoulder / right_decay;
        loop {
            let area = uniform(rng) * whole;
            let draw = uniform(rng);
            if area <= half_width {
                return (self.middle() - half_width * draw + area) as u64;
            }
            let (x, height) = if area <= to_shoulders {
                let x = left + (area - half_width) / shoulder;
                (x, draw * shoulder + 1.0 - (x - self.middle()).abs() / half_width)
            } else if area <= to_left_tail {
                (left + libm::log(draw) / left_decay, draw * ((area - to_shoulders) * left_decay))
            } else {
                let x = right - libm::log(draw) / right_decay;
                (x, draw * ((area - to_left_tail) * right_decay))
            };
            let successes = x as u64;
            let is_possible = x >= 0.0 && successes <= self.trials && height <= 1.0;
            if is_possible && self.accepts(successes, height) {
                return successes;
            }
        }
    }

    /// Whether `height` is within the probability of so many `successes`, as a share of the mode's.
    fn accepts(&self, successes: u64, height: f64) -> bool {
        let from_mode = successes.abs_diff(self.mode);
        let off = from_mode as f64;
        if from_mode <= EXACT_WITHIN || off >= 0.5 * self.variance - 1.0 {
            return height <= self.share_of_mode(successes);
        }
        let normal = -0.5 * off * off / self.variance;
        let error =
            (off / self.variance) * ((off * (off / 3.0 + 0.625) + 1.0 / 6.0) / self.variance + 0.5);
        let log_height = libm::log(height);
        log_height < normal - error
            || (log_height <= normal + error && log_height <= self.log_share_of_mode(successes))
    }

    fn share_of_mode(&self, successes: u64) -> f64 {
        let odds = self.chance / (1.0 - self.chance);
        let step = |count: u64| odds * (self.trials as f64 + 1.0) / count as f64 - odds;
        if successes > self.mode {
            (self.mode + 1..=successes).fold(1.0, |share, count| share * step(count))
        } else {
            (successes + 1..=self.mode).fold(1.0, |share, count| share / step(count))
        }
    }

    /// The logarithm of [`Self::share_of_mode`], by Stirling's series for the four factorials.
    fn log_share_of_mode(&self, successes: u64) -> f64 {
        let [hits, mode_hits] = [successes, self.mode].map(|count| (count + 1) as f64);
        let [misses, mode_misses] =
            [successes, self.mode].map(|count| (self.trials - count + 1) as f64);
        let correction = |count: f64| {
            let square = count * count;
            let series = 462.0 - (132.0 - (99.0 - 140.0 / square) / square) / square;
            (13860.0 - series / square) / count / 166_320.0
        };
        self.middle() * libm::log(mode_hits / hits)
            + (mode_misses - 0.5) * libm::log(mode_misses / misses)
            + (hits - mode_hits) * libm::log(misses * self.chance / (hits * (1.0 - self.chance)))
            + correction(mode_hits)
            + correction(mode_misses)
            - correction(hits)
            - correction(misses)
    }
}

/// A uniform number from 0 up to 1, in steps of 2⁻⁵².
fn uniform(rng: &mut impl Rng) -> f64 {
    (rng.next_u64() >> 12) as f64 * f64::EPSILON
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;
    use rand_distr::{Binomial, Distribution};

    use super::*;

    #[test]
    fn the_draws_match_those_of_rand_distr() {
        let [mut cases, mut ours, mut theirs] = [1, 2, 2].map(ChaCha8Rng::seed_from_u64);
        for _ in 0..2_000_000 {
            let trials = cases.random_range(1..1_u64 << 28) >> cases.random_range(0..28);
            let chance = cases.random::<f64>() / f64::from(1 << (4 * cases.random_range(0..4)));
            let expected = Binomial::new(trials, chance).unwrap().sample(&mut theirs);
            assert_eq!(binomial(trials, chance, &mut ours), expected, "{trials} at {chance}");
        }
    }
}
