//! The parts that have more health than they had in format 1.

use rmpv::Value;

use super::{field, inner_values, items};

/// The parts that have twice the health that they had in format 1.
const TWICE_AS_TOUGH: &[&str] = &[
    "antimatter-gun",
    "cannon",
    "flak",
    "gravity-lance",
    "heavy-laser",
    "laser",
    "lunging-cannon",
    "mass-driver",
    "mine-layer",
    "missile-rack",
    "neutron-gun",
    "plasma-gun",
    "stasis-cannon",
    "turret",
];

/// The parts that have three times the health that they had in format 1.
const THRICE_AS_TOUGH: &[&str] = &["gimballed-thruster", "large-thruster", "thruster"];

/// Gives every stored part the same share of its health that it had.
pub(super) fn rescale(contents: &mut Value) {
    toughen(contents, &["core"], 1.5);
    toughen(contents, TWICE_AS_TOUGH, 2.0);
    toughen(contents, THRICE_AS_TOUGH, 3.0);
}

/// Multiplies the health of the parts of these `kinds` in every stored ship, so that each keeps its
/// share of the new maximum.
fn toughen(value: &mut Value, kinds: &[&str], factor: f32) {
    let design_parts = value["design"]["parts"].as_array().map_or(&[][..], Vec::as_slice);
    let is_toughened = |part: &Value| {
        let kind = part["kind"].as_str().unwrap_or_default();
        kinds.contains(&kind.trim_end_matches(['2', '3', '4']).trim_end_matches('-'))
    };
    let toughened = Vec::from_iter(design_parts.iter().map(is_toughened));
    let healths = items(field(value, "state").and_then(|state| field(state, "health")));
    for (health, _) in healths.iter_mut().zip(toughened).filter(|&(_, is_so)| is_so) {
        if let Value::F32(health) = health {
            *health *= factor;
        }
    }
    inner_values(value).for_each(|inner| toughen(inner, kinds, factor));
}
