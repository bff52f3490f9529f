//! Which wires a builder means by joining two parts.

use hullsong_ship::{InputDefault, Port, SignalType};

use crate::{Draft, PartId, PortRef};

/// The wires from one part to another that need no asking, each as its output and its input. Ports of the
/// same name are joined. So is the only output of a type to the only input of that type; but a
/// number or a vector only if nothing else is. An input that has a wire is passed over.
pub fn obvious_wires(draft: &Draft, from: PartId, to: PartId) -> Vec<[PortRef; 2]> {
    // The core's outputs are what the inputs read by default.
    let ends =
        draft.part(from).zip(draft.part(to)).filter(|_| from != to && Some(from) != draft.core());
    let Some((source, target)) = ends else { return Vec::new() };
    let outputs = Vec::from_iter(source.prototype.machines.outputs());
    let is_choice = |input: &&Port| matches!(input.default, InputDefault::Choice(..));
    let inputs =
        Vec::from_iter(target.prototype.machines.inputs().filter(|input| !is_choice(input)));

    let namesake_of = |input: &'static Port| {
        let output = outputs
            .iter()
            .find(|output| (output.name, output.signal) == (input.name, input.signal));
        Some([*output?, input])
    };
    let mut pairs = Vec::from_iter(inputs.iter().copied().filter_map(namesake_of));
    for signal in [SignalType::Switch, SignalType::Vector, SignalType::Number] {
        let only = |ports: &[&'static Port]| {
            let mut of_type = ports.iter().copied().filter(|port| port.signal == signal);
            of_type.next().filter(|_| of_type.next().is_none())
        };
        let is_wanted =
            pairs.iter().all(|[_, input]| signal == SignalType::Switch && input.signal != signal);
        if is_wanted && let Some(pair) = only(&outputs).zip(only(&inputs)) {
            pairs.push(pair.into());
        }
    }
    let wires = pairs.into_iter().map(|[output, input]| {
        [PortRef { part: from, port: output.name }, PortRef { part: to, port: input.name }]
    });
    wires.filter(|&[_, input]| draft.source_of(input).is_none()).collect()
}
