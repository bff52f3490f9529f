//! Advice on where parts are placed: blocked lanes, buried radiators, and the load on the core.

use hullsong_ship::Part;

use super::{Advice, parts_where};
use crate::DesignStats;

pub(super) fn advice(stats: &DesignStats) -> impl Iterator<Item = Advice> {
    let ship = stats.ship();
    let layout = ship.layout();
    let rules = layout.rules();
    let is_gun = |&part: &usize| layout.parts()[part].machines().gun.is_some();
    let (guns, thrusters) = stats.blocked_parts().iter().copied().partition(is_gun);
    let is_buried = |_, part: &Part| {
        part.prototype().thermal.radiation > 0.0 && ship.lanes().open_share(part) == 0.0
    };
    let thrust_percent = 100.0 * rules.blocked_thrust;
    let cells = rules.lane_cells;
    [
        Advice::on_parts(
            guns,
            "cannot fire ahead: clear the cells in front of it, or move it to the edge.",
        ),
        Advice::on_parts(
            thrusters,
            format!("gives {thrust_percent:.0}% of its thrust: clear the {cells} cells behind it."),
        ),
        overload(stats),
        Advice::on_parts(
            parts_where(layout, is_buried),
            format!("sheds little heat: give it a side with {cells} clear cells."),
        ),
    ]
    .into_iter()
    .flatten()
}

fn overload(stats: &DesignStats) -> Option<Advice> {
    let loadout = stats.ship().loadout();
    let core = stats.ship().layout().core().filter(|_| loadout.efficiency() < 1.0)?;
    let text = format!(
        "carries a load of {} and is built for {}, so everything runs at {:.0}%: remove guns or \
         thrusters, or fit a better core.",
        loadout.load(),
        loadout.capacity(),
        (100.0 * loadout.efficiency()).floor()
    );
    Advice::on_parts(vec![core], text)
}
