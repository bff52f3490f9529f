//! Advice on wires, and on the pieces that decouplers release.

use hullsong_economy::{Amount, Resource};
use hullsong_ship::{Layout, Part};

use super::{Advice, needs, parts_where, store_name, stores};

pub(super) fn advice(layout: &Layout) -> Vec<Advice> {
    let decouplers = parts_where(layout, |_, part| part.machines().decoupler.is_some());
    let pieces =
        if decouplers.is_empty() { Vec::new() } else { layout.pieces_without(&decouplers) };
    let mut advice = Vec::from_iter(idle_decouplers(layout, decouplers, &pieces));
    advice.extend(drones_without_upkeep(layout, &pieces));
    advice.extend(
        Resource::ALL
            .into_iter()
            .filter_map(|resource| drones_without_store(layout, &pieces, resource)),
    );
    advice.extend(unused_outputs(layout));
    advice
}

/// Warns of decouplers that release nothing.
fn idle_decouplers(
    layout: &Layout,
    mut decouplers: Vec<usize>,
    pieces: &[Vec<usize>],
) -> Option<Advice> {
    let mut comes_off = vec![false; layout.parts().len()];
    for &part in pieces.iter().flatten() {
        comes_off[part] = true;
    }
    decouplers.retain(|&decoupler| {
        !layout.parts()[decoupler].joints().iter().any(|&held| comes_off[held])
    });
    Advice::on_parts(decouplers, "lets go of nothing: it must be the only joint of what it holds.")
}

/// Warns of drone cores whose piece stores nothing that the core's upkeep takes.
fn drones_without_upkeep(layout: &Layout, pieces: &[Vec<usize>]) -> Option<Advice> {
    let part = |&index: &usize| &layout.parts()[index];
    let cores = pieces.iter().filter_map(|piece| {
        let (&core, drone) =
            piece.iter().find_map(|index| Some((index, part(index).machines().drone?)))?;
        let is_supplied = |resource| {
            drone.upkeep[resource] > Amount::ZERO
                && piece.iter().any(|index| stores(part(index), resource))
        };
        (!Resource::ALL.into_iter().any(is_supplied)).then_some(core)
    });
    let text = "will not run once it is let go: give its piece a fuel tank or a battery.";
    Advice::on_parts(cores.collect(), text)
}

/// Warns of a drone's parts that use `resource`, if the drone's piece stores none.
fn drones_without_store(
    layout: &Layout,
    pieces: &[Vec<usize>],
    resource: Resource,
) -> Option<Advice> {
    let has = |piece: &[usize], is_wanted: &dyn Fn(&Part) -> bool| {
        piece.iter().any(|&part| is_wanted(&layout.parts()[part]))
    };
    let consumers = pieces
        .iter()
        .filter(|piece| has(piece, &|part| part.machines().drone.is_some()))
        .filter(|piece| !has(piece, &|part| stores(part, resource)))
        .flatten()
        .filter(|&&part| needs(&layout.parts()[part], resource));
    let name = resource.name();
    let store = store_name(resource);
    let text = format!("has no {name} once it is let go: give its piece a {store}.");
    Advice::on_parts(consumers.copied().collect(), text)
}

/// Warns of parts that only produce signals, and that have no wire from any output.
fn unused_outputs(layout: &Layout) -> Option<Advice> {
    let mut is_wired = vec![false; layout.parts().len()];
    for link in layout.links() {
        is_wired[link.from.part] = true;
    }
    let is_unused = |index: usize, part: &Part| {
        let machines = part.machines();
        let only_signals = machines.autopilot
            || machines.mixer
            || machines.sensor.is_some()
            || machines.logic.is_some();
        only_signals && !is_wired[index]
    };
    Advice::on_parts(parts_where(layout, is_unused), "does nothing yet: no wire leaves it.")
}
