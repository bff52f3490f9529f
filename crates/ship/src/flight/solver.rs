//! Bounded least squares for throttles.
//!
//! Minimises `½|W(Au − wanted)|² + ½ Σ costᵢuᵢ²` over `0 ≤ u ≤ 1`, where column `i` of `A` is what
//! actuator `i` does at full throttle. However many actuators there are, the dual of this problem
//! has three unknowns: a price for each of sideways, forward and turning acceleration. Each
//! throttle follows from the prices alone, so Newton's method on them takes a few passes over the
//! actuators, and last tick's prices are usually right already.

use glam::{DMat3, DVec3};

/// The inverse square of the weights, `W⁻²`. Missing the torque counts a hundred times as much as
/// missing the force, so a lopsided ship gives up thrust to fly straight.
const SLACK: DVec3 = DVec3::new(1.0, 1.0, 1e-4);
/// The cost of throttle, in m/s². It shares the work evenly and keeps opposed thrusters from
/// burning against each other, at the price of missing by about this much.
const COST_M_S2: f64 = 0.05;
const TOLERANCE_M_S2: f64 = 1e-4;
const MAX_STEPS: usize = 24;
const MAX_LINE_STEPS: usize = 48;

#[derive(Clone, Copy, Debug)]
pub(super) struct Actuator {
    effect: DVec3,
    /// The throttle that each price buys, before clamping.
    response: DVec3,
}

impl Actuator {
    pub(super) fn new(effect: DVec3) -> Self {
        Self { effect, response: effect.normalize_or_zero() / COST_M_S2 }
    }

    pub(super) fn throttle(&self, prices: DVec3) -> f64 {
        self.response.dot(prices).clamp(0.0, 1.0)
    }

    pub(super) fn effect_at(&self, prices: DVec3) -> DVec3 {
        self.effect * self.throttle(prices)
    }
}

/// The prices at which the throttles come nearest to the `wanted` acceleration.
pub(super) fn solve(actuators: &[Actuator], wanted: DVec3, mut prices: DVec3) -> DVec3 {
    if wanted.length_squared() < TOLERANCE_M_S2 * TOLERANCE_M_S2 {
        return DVec3::ZERO;
    }
    let mut measured = measure(actuators, wanted, prices);
    for _ in 0..MAX_STEPS {
        let (gradient, curvature) = measured;
        if gradient.length() < TOLERANCE_M_S2 {
            break;
        }
        let direction = curvature.inverse() * gradient;
        let (length, there) = line_search(actuators, wanted, prices, direction, gradient);
        prices += direction * length;
        measured = there.unwrap_or_else(|| measure(actuators, wanted, prices));
    }
    prices
}

/// The gradient of the dual, which is the acceleration still missing, and its negated Hessian.
fn measure(actuators: &[Actuator], wanted: DVec3, prices: DVec3) -> (DVec3, DMat3) {
    let mut gradient = wanted - SLACK * prices;
    let mut curvature = DMat3::from_diagonal(SLACK);
    for actuator in actuators {
        let Actuator { effect, response } = *actuator;
        let throttle = actuator.throttle(prices);
        gradient -= effect * throttle;
        if throttle > 0.0 && throttle < 1.0 {
            curvature +=
                DMat3::from_cols(effect * response.x, effect * response.y, effect * response.z);
        }
    }
    (gradient, curvature)
}

/// How far to go along `direction`, with what was measured there. The slope only falls, piece by
/// straight piece, so Newton steps kept inside a shrinking bracket find where it is zero.
fn line_search(
    actuators: &[Actuator],
    wanted: DVec3,
    prices: DVec3,
    direction: DVec3,
    gradient: DVec3,
) -> (f64, Option<(DVec3, DMat3)>) {
    let flat_enough = 0.01 * gradient.dot(direction);
    let mut short = 0.0;
    let mut long = f64::INFINITY;
    let mut length = 1.0;
    for _ in 0..MAX_LINE_STEPS {
        let (gradient, curvature) = measure(actuators, wanted, prices + direction * length);
        let slope = gradient.dot(direction);
        if slope.abs() <= flat_enough {
            return (length, Some((gradient, curvature)));
        }
        *(if slope > 0.0 { &mut short } else { &mut long }) = length;
        let newton = length + slope / direction.dot(curvature * direction);
        // With every throttle at a bound, a full step can be a hundred million times too long.
        let halfway =
            if short > 0.0 { (short * long.min(16.0 * length)).sqrt() } else { long / 16.0 };
        length = if newton > short && newton < long { newton } else { halfway };
    }
    (short, None)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
            #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

            #[test]
            fn whatever_the_thrusters_can_do_is_found_from_any_start(
                thrusters in prop::collection::vec((0..4_usize, -2.0..2.0, 0.0..1.0), 1..24),
                start in prop::array::uniform3(-5.0..5.0),
            ) {
                let effect = |&(side, lever, _): &(usize, f64, f64)| {
                    let push = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y][side];
                    (push + DVec3::Z * lever) * 8.0
                };
                let actuators: Vec<_> = thrusters.iter().map(effect).map(Actuator::new).collect();
                let wanted: DVec3 = thrusters.iter().map(|thruster| effect(thruster) * thruster.2).sum();
                let prices = solve(&actuators, wanted, start.into());
                let got: DVec3 = actuators.iter().map(|one| one.effect * one.throttle(prices)).sum();
                // Thrusters that nearly cancel can make a miss cheaper than the throttles that hit.
                let cost = |one: &Actuator, throttle: f64| COST_M_S2 * one.effect.length() * throttle * throttle;
                let paid: f64 = actuators.iter().map(|one| cost(one, one.throttle(prices))).sum();
    let exact: f64 = actuators.iter().zip(&thrusters).map(|(one, &(_, _, throttle))| cost(one, throttle)).sum();
                let miss = (got - wanted).dot((got - wanted) / SLACK);
                prop_assert!(miss + paid <= exact + 1e-3, "{got} for {wanted}");
                prop_assert!((got - wanted).z.abs() < 0.01, "{got} for {wanted}");
            }

            #[test]
            fn a_cold_start_finds_the_best_answer_even_to_too_much(
                thrusters in prop::collection::vec((0..4_usize, -2.0..2.0, 1.0..60.0), 1..24),
                wanted in prop::array::uniform3(-150.0..150.0),
            ) {
                let actuator = |&(side, lever, strength): &(usize, f64, f64)| {
                    let push = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y][side];
                    Actuator::new((push + DVec3::Z * lever) * strength)
                };
                let actuators: Vec<_> = thrusters.iter().map(actuator).collect();
                let prices = solve(&actuators, wanted.into(), DVec3::ZERO);
                let (gradient, _) = measure(&actuators, wanted.into(), prices);
                prop_assert!(gradient.length() < 0.01, "{gradient}");
            }
        }
}
