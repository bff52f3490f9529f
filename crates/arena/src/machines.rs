//! Runs every ship's machines, and lets their push and their shots out into the arena.

use std::cell::LazyCell;

use hullsong_ship::{Discharge, ShipRules, Shot, Surroundings, TICK_S};

use crate::{Arena, Event, FlyingShell, Vessel, launched, shots::Pulse, sightings::Quarry};

impl Arena {
    /// Returns the laser pulses, which are traced once the ships have moved.
    pub(crate) fn machines(&mut self) -> Vec<Pulse> {
        let (mut pulses, mut discharges) = (Vec::new(), Vec::new());
        let quarry = Quarry::new();
        for index in 0..self.vessels.len() {
            if !self.vessels[index].is_working() {
                continue;
            }
            let around = self.surroundings(&self.vessels[index], &quarry);
            let (so_far, later) = self.vessels.split_at_mut(index + 1);
            let vessel = &mut so_far[index];
            self.events.extend(mend(vessel, later));
            self.events.extend(run(vessel, &around, &self.rules.ships, &mut discharges));
            if let Some(tally) = self.state.tallies.get_mut(&vessel.id()) {
                tally.count_tick(vessel.motion().velocity.length() * TICK_S, discharges.len());
            }
            for discharge in discharges.drain(..) {
                let reach_m = discharge.gun.reach_ps * self.state.ps;
                match discharge.gun.shot {
                    Shot::Beam(beam) => {
                        pulses.push(Pulse { shooter: index, discharge, beam, reach_m })
                    }
                    Shot::Shell(shell) => {
                        let (flying, event) = launch(vessel, &discharge, shell, reach_m);
                        self.state.shells.push(flying);
                        self.events.push(event);
                    }
                    _ => {}
                }
            }
        }
        pulses
    }
}

fn run(
    vessel: &mut Vessel,
    around: &Surroundings,
    rules: &ShipRules,
    discharges: &mut Vec<Discharge>,
) -> Option<Event> {
    let Vessel { ship, status } = vessel;
    let motion = &mut status.motion;
    let thrust = ship.run(&status.controls, around, rules, discharges);
    ship.run_fuses();
    let raised = ship.run_guards();
    motion.velocity += motion.to_arena(thrust.force) / ship.mass().kg * TICK_S;
    motion.spin += thrust.torque / ship.mass().inertia_kg_m2 * TICK_S;
    if status.unlimited {
        ship.take_on(ship.stores().capacity());
    }
    raised.map(|veiling| Event::Veiled { ship: status.id, veiling, at: motion.position })
}

/// Whatever the vessel has launched is among the `later` ones.
fn mend(vessel: &mut Vessel, later: &[Vessel]) -> impl Iterator<Item = Event> + use<> {
    let (ship, centre) = (vessel.id(), vessel.ship.mass().centre);
    let master = vessel.master();
    let in_flight = LazyCell::new(|| launched::cells_in_flight(master, later));
    let regrown = vessel.ship.run_repairs(|cell| in_flight.contains(&cell));
    if !regrown.is_empty() {
        vessel.note_growth(centre);
    }
    regrown.into_iter().map(move |part| Event::Regrew { ship, part })
}

fn launch(
    shooter: &mut Vessel,
    discharge: &Discharge,
    shell: hullsong_ship::Shell,
    reach_m: f32,
) -> (FlyingShell, Event) {
    let at = shooter.to_arena(discharge.muzzle);
    let direction = shooter.motion().to_arena(discharge.direction);
    let style = discharge.gun.style;
    let flying = FlyingShell::new(shooter, at, direction, shell, reach_m, style);
    shooter.push(-direction * shell.speed_m_s * shell.mass_kg, at);
    shooter.push(direction * 1000.0 * discharge.gun.lunge_kns, shooter.motion().position);
    (flying, Event::ShellFired { ship: shooter.id(), part: discharge.part, at, direction, style })
}
