//! The order in which a circuit's machines run.

use super::WiredMachine;

/// Sorts `steps` so that each comes after those that feed it. A loop is cut at the wire that closes
/// it, which then carries the last tick's value. `steps` must be in the order of their slots.
pub(super) fn by_dependency(steps: &[WiredMachine]) -> Vec<WiredMachine> {
    let feeder = |step: usize, input: usize| {
        let slot = steps[step].inputs[input].0;
        let nearest = steps.partition_point(|other| other.out.0 <= slot).checked_sub(1)?;
        (slot < steps[nearest].out.0 + steps[nearest].machine.slots() as u32).then_some(nearest)
    };
    let mut is_seen = vec![false; steps.len()];
    let mut ordered = Vec::with_capacity(steps.len());
    // A chain can be thousands of gates long, which is too deep for recursion.
    let mut path = Vec::new();
    for root in 0..steps.len() {
        if !std::mem::replace(&mut is_seen[root], true) {
            path.push((root, 0..steps[root].machine.inputs().len()));
        }
        while let Some((step, inputs)) = path.last_mut() {
            match inputs.find_map(|input| feeder(*step, input).filter(|&source| !is_seen[source])) {
                Some(next) => {
                    is_seen[next] = true;
                    path.push((next, 0..steps[next].machine.inputs().len()));
                }
                None => ordered.extend(path.pop().map(|(step, _)| steps[step])),
            }
        }
    }
    ordered
}
