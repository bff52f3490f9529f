//! The pass that runs every ship's machines, and applies their thrust and their shots to the arena.

use std::cell::LazyCell;

use hullsong_ship::{FiredShot, ShipRules, Shot, Surroundings, TICK_S};

use crate::{
    Arena, Event, FlyingShell, PerkTrigger, Vessel, launched, perks::Occurrence, shots::Pulse,
    sightings::SensorTargets,
};

impl Arena {
    /// Runs every ship's machines. Returns the laser pulses, which are traced once the ships have
    /// moved.
    pub(crate) fn run_machines(&mut self) -> Vec<Pulse> {
        let mut pulses = Vec::new();
        let mut fired_shots = Vec::new();
        let targets = SensorTargets::new();
        for index in 0..self.vessels.len() {
            if !self.vessels[index].runs_machines() {
                continue;
            }
            let surroundings = targets.surroundings(
                &self.vessels[index],
                &self.vessels,
                &self.state.environment,
                self.state.ps,
                &self.rules.pilots,
            );
            let (so_far, later) = self.vessels.split_at_mut(index + 1);
            let vessel = &mut so_far[index];
            self.events.extend(run_repair_bays(vessel, later));
            self.events.extend(run_ship(
                vessel,
                &surroundings,
                &self.rules.ships,
                &mut fired_shots,
            ));
            if let Some(stats) = self.state.stats.get_mut(&vessel.id()) {
                stats.count_tick(vessel.motion().velocity.length() * TICK_S, fired_shots.len());
            }
            for fired in fired_shots.drain(..) {
                let reach_m = fired.gun.reach_ps * self.state.ps;
                match fired.gun.shot {
                    Shot::Beam(beam) => pulses.push(Pulse { shooter: index, fired, beam, reach_m }),
                    Shot::Shell(shell) => {
                        let (flying, event) = fire_shell(vessel, &fired, shell, reach_m);
                        let fired = Occurrence::of_shell(PerkTrigger::ShellFired, &flying);
                        self.state.perks.record(flying.shooter(), fired);
                        self.state.shells.push(flying);
                        self.events.push(event);
                    }
                }
            }
        }
        pulses
    }
}

fn run_ship(
    vessel: &mut Vessel,
    surroundings: &Surroundings,
    rules: &ShipRules,
    fired_shots: &mut Vec<FiredShot>,
) -> Option<Event> {
    let Vessel { ship, status } = vessel;
    let motion = &mut status.motion;
    let thrust = ship.run(&status.controls, surroundings, rules, fired_shots);
    ship.run_single_use_machines();
    let raised = ship.run_defences();
    motion.velocity += motion.to_arena(thrust.force) / ship.mass().kg * TICK_S;
    motion.spin += thrust.torque / ship.mass().inertia_kg_m2 * TICK_S;
    if status.unlimited {
        ship.add_supplies(ship.stores().capacity());
    }
    raised.map(|kind| Event::VeilRaised { ship: status.id, kind, at: motion.position })
}

/// Runs a vessel's repair bays. Whatever it has launched is among the `later` vessels, since ids
/// only go up.
fn run_repair_bays(vessel: &mut Vessel, later: &[Vessel]) -> impl Iterator<Item = Event> + use<> {
    let ship = vessel.id();
    let centre = vessel.ship.mass().centre;
    let owner = vessel.owner();
    let in_flight = LazyCell::new(|| launched::cells_in_flight(owner, later));
    let regrown = vessel.ship.run_repairs(|cell| in_flight.contains(&cell));
    if !regrown.is_empty() {
        vessel.keep_parts_in_place(centre);
    }
    regrown.into_iter().map(move |part| Event::PartRegrown { ship, part })
}

fn fire_shell(
    shooter: &mut Vessel,
    fired: &FiredShot,
    shell: hullsong_ship::Shell,
    reach_m: f32,
) -> (FlyingShell, Event) {
    let at = shooter.to_arena(fired.muzzle);
    let direction = shooter.motion().to_arena(fired.direction);
    let style = fired.gun.style;
    let flying = FlyingShell::new(shooter, at, direction, shell, reach_m, fired);
    shooter.push(-direction * shell.speed_m_s * shell.mass_kg, at);
    shooter.push(direction * 1000.0 * fired.gun.lunge_kns, shooter.motion().position);
    (flying, Event::ShellFired { ship: shooter.id(), part: fired.part, at, direction, style })
}
