//! Advice on wires, and on what decouplers let go of.

use hullsong_economy::{Amount, Resource};
use hullsong_ship::{Layout, Part};

use super::{Advice, needs, parts_that, store_for, stores};

pub(super) fn advice(layout: &Layout) -> Vec<Advice> {
    let decouplers = parts_that(layout, |_, part| part.machines().decoupler.is_some());
    let pieces =
        if decouplers.is_empty() { Vec::new() } else { layout.pieces_without(&decouplers) };
    let mut advice = Vec::from_iter(idle_decouplers(layout, decouplers, &pieces));
    advice.extend(unfed_drones(layout, &pieces));
    advice.extend(Resource::ALL.into_iter().filter_map(|it| starved_drones(layout, &pieces, it)));
    advice.extend(unheard(layout));
    advice
}

fn idle_decouplers(
    layout: &Layout,
    mut decouplers: Vec<usize>,
    pieces: &[Vec<usize>],
) -> Option<Advice> {
    let mut comes_off = vec![false; layout.parts().len()];
    pieces.iter().flatten().for_each(|&part| comes_off[part] = true);
    decouplers.retain(|&it| !layout.parts()[it].joints().iter().any(|&held| comes_off[held]));
    Advice::on_parts(decouplers, "lets go of nothing: it must be the only joint of what it holds.")
}

fn unfed_drones(layout: &Layout, pieces: &[Vec<usize>]) -> Option<Advice> {
    let part = |&index: &usize| &layout.parts()[index];
    let unfed = pieces.iter().filter_map(|piece| {
        let (&core, drone) = piece.iter().find_map(|it| Some((it, part(it).machines().drone?)))?;
        let feeds = |resource| {
            drone.upkeep[resource] > Amount::ZERO
                && piece.iter().any(|it| stores(part(it), resource))
        };
        (!Resource::ALL.into_iter().any(feeds)).then_some(core)
    });
    let words = "will not run once it is let go: give its piece a fuel tank or a battery.";
    Advice::on_parts(unfed.collect(), words)
}

fn starved_drones(layout: &Layout, pieces: &[Vec<usize>], resource: Resource) -> Option<Advice> {
    let has = |piece: &[usize], is_wanted: &dyn Fn(&Part) -> bool| {
        piece.iter().any(|&part| is_wanted(&layout.parts()[part]))
    };
    let starved = (pieces.iter())
        .filter(|piece| has(piece, &|part| part.machines().drone.is_some()))
        .filter(|piece| !has(piece, &|part| stores(part, resource)))
        .flatten()
        .filter(|&&part| needs(&layout.parts()[part], resource));
    let (name, store) = (resource.name(), store_for(resource));
    let words = format!("has no {name} once it is let go: give its piece a {store}.");
    Advice::on_parts(starved.copied().collect(), words)
}

/// Parts whose only work is their outputs, and which have no wire from any.
fn unheard(layout: &Layout) -> Option<Advice> {
    let mut is_heard = vec![false; layout.parts().len()];
    layout.links().iter().for_each(|link| is_heard[link.from.part] = true);
    let is_unheard = |index: usize, part: &Part| {
        let it = part.machines();
        !is_heard[index] && (it.autopilot || it.mixer || it.sensor.is_some() || it.logic.is_some())
    };
    Advice::on_parts(parts_that(layout, is_unheard), "does nothing yet: no wire leaves it.")
}
