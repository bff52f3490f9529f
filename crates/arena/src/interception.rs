//! Point defence: each gun of it burns the nearest hostile shell out of the sky.

use hullsong_ship::{PointDefence, Veiling};

use crate::{Arena, Event, FlyingShell, Vessel};

impl Arena {
    pub(crate) fn interceptions(&mut self) {
        let (shells, ps) = (&mut self.state.shells, self.state.ps);
        for vessel in self.vessels.iter_mut().filter(|it| it.is_running()) {
            let Vessel { ship, status } = vessel;
            let (motion, team, mass) = (status.motion, status.team, *ship.mass());
            if ship.is_veiled(Veiling::Phase) {
                continue;
            }
            ship.defend(|point, PointDefence { reach_ps, .. }| {
                let from = motion.position + motion.to_arena(point - mass.centre);
                let range_m = |it: &FlyingShell| it.position.distance(from);
                let threats = shells.iter().enumerate().filter(|(_, it)| {
                    it.team.opposes(team) && !it.shell.stasis && range_m(it) <= reach_ps * ps
                });
                let Some((nearest, _)) = threats.min_by_key(|(_, it)| range_m(it).to_bits()) else {
                    return false;
                };
                self.events.push(Event::Intercepted { from, at: shells.remove(nearest).position });
                true
            });
        }
    }
}
