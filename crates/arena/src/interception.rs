//! Point defence: each gun of it burns the nearest hostile shell out of the sky.

use std::cell::LazyCell;

use hullsong_pilot::{KdTree, Point, Search};
use hullsong_ship::{PointDefence, Veiling};

use crate::{Arena, Event, Vessel};

impl Arena {
    pub(crate) fn interceptions(&mut self) {
        let shells = &self.state.shells;
        // Most fights have no point defence, and then need no tree.
        let threats = LazyCell::new(|| {
            let burnable = shells.iter().enumerate().filter(|(_, flying)| !flying.shell.stasis);
            KdTree::from_iter(burnable.map(|(index, flying)| Point {
                index,
                position: flying.position,
                team: flying.team,
            }))
        });
        let mut is_burnt = vec![false; shells.len()];
        for vessel in self.vessels.iter_mut().filter(|vessel| vessel.is_running()) {
            let Vessel { ship, status } = vessel;
            if ship.is_veiled(Veiling::Phase) {
                continue;
            }
            let centre = ship.mass().centre;
            ship.defend(|point, PointDefence { reach_ps, .. }| {
                let from = status.motion.position + status.motion.to_arena(point - centre);
                let range_m = reach_ps * self.state.ps;
                let search = Search { from, range_m, enemies_of: Some(status.team) };
                let Some(nearest) = threats.nearest(search, |index| !is_burnt[index]) else {
                    return false;
                };
                is_burnt[nearest] = true;
                self.events.push(Event::Intercepted { from, at: shells[nearest].position });
                true
            });
        }
        let mut is_burnt = is_burnt.into_iter();
        self.state.shells.retain(|_| is_burnt.next() == Some(false));
    }
}
