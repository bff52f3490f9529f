//! Shells and laser pulses. They are not bodies: each walks the grid of what lies in its way.

use glam::Vec2;
use hullsong_pilot::{ShipId, Team};
use hullsong_ship::{Beam, Colour, Discharge, Shell, TICK_S, ticks};
use serde::{Deserialize, Serialize};

use crate::{
    Arena, Environment, Event, Vessel, Weapon,
    neighbourhood::{Neighbourhood, swept_radius_m},
};

/// A shell bursts this far inside the hull that it strikes.
const BURSTS_AFTER_M: f32 = 0.5;

/// A shell in flight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FlyingShell {
    position: Vec2,
    velocity: Vec2,
    ticks_left: u32,
    shooter: ShipId,
    team: Team,
    colour: Colour,
    shell: Shell,
}

impl FlyingShell {
    pub(crate) fn new(
        from: &Vessel,
        at: Vec2,
        direction: Vec2,
        shell: Shell,
        reach_m: f32,
    ) -> Self {
        Self {
            position: at,
            velocity: from.motion().velocity + direction * shell.speed_m_s,
            ticks_left: ticks(reach_m / shell.speed_m_s).max(1),
            shooter: from.master(),
            team: from.team(),
            colour: from.ship.layout().design().colour(),
            shell,
        }
    }

    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// How it moves.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// The ship that fired it, or whose drone did.
    pub fn shooter(&self) -> ShipId {
        self.shooter
    }

    /// That ship's colour.
    pub fn colour(&self) -> Colour {
        self.colour
    }
}

/// A laser pulse waiting to be traced.
pub(crate) struct Pulse {
    /// An index into the arena's vessels.
    pub(crate) shooter: usize,
    pub(crate) discharge: Discharge,
    pub(crate) beam: Beam,
    pub(crate) reach_m: f32,
}

/// The way of a shot during one tick.
struct Path {
    from: Vec2,
    to: Vec2,
    /// How long the shot takes over it, during which its targets move too.
    seconds: f32,
    team: Team,
}

struct Strike {
    vessel: usize,
    part: usize,
    fraction: f32,
    /// In the frame of the ship that is struck.
    point: Vec2,
    direction: Vec2,
}

impl Arena {
    pub(crate) fn shots(&mut self, pulses: &[Pulse], near: &Neighbourhood, around: &Environment) {
        let mut candidates = Vec::new();
        for pulse in pulses {
            self.trace_pulse(pulse, near, &mut candidates);
        }
        let mut shells = std::mem::take(&mut self.state.shells);
        shells.retain_mut(|flying| {
            flying.velocity += around.gravity * TICK_S;
            let (from, to) = (flying.position, flying.position + flying.velocity * TICK_S);
            let path = Path { from, to, seconds: TICK_S, team: flying.team };
            let strike = self.first_strike(&path, near, &mut candidates);
            if let Some(strike) = &strike {
                self.burst(flying, strike);
            }
            (flying.position, flying.ticks_left) = (to, flying.ticks_left.saturating_sub(1));
            strike.is_none() && flying.ticks_left > 0
        });
        self.state.shells = shells;
    }

    fn trace_pulse(&mut self, pulse: &Pulse, near: &Neighbourhood, candidates: &mut Vec<usize>) {
        let (shooter, Discharge { part, muzzle, direction, gun, .. }) =
            (&self.vessels[pulse.shooter], pulse.discharge);
        let (ship, master, at) = (shooter.id(), shooter.master(), shooter.to_arena(muzzle));
        let to = at + shooter.motion().to_arena(direction) * pulse.reach_m;
        let path = Path { from: at, to, seconds: 0.0, team: shooter.team() };
        let strike = self.first_strike(&path, near, candidates);
        let length_m = pulse.reach_m * strike.as_ref().map_or(1.0, |strike| strike.fraction);
        self.events.push(Event::BeamFired {
            ship,
            part,
            at,
            length_m,
            last_resort: gun.last_resort,
        });
        let Some(strike) = strike else { return };
        self.announce(&strike, master, Weapon::Beam);
        let Vessel { ship, status } = &mut self.vessels[strike.vessel];
        if !status.invulnerable {
            ship.hurt(strike.part, pulse.beam.damage);
            ship.add_heat(strike.part, pulse.beam.heat_mj, &self.rules.ships);
        }
    }

    fn burst(&mut self, flying: &FlyingShell, strike: &Strike) {
        self.announce(strike, flying.shooter, Weapon::Shell);
        let vessel = &mut self.vessels[strike.vessel];
        if !vessel.status.invulnerable {
            let at = vessel.to_arena(strike.point);
            vessel.ship.hurt(strike.part, flying.shell.damage);
            vessel.ship.blast(strike.point + strike.direction * BURSTS_AFTER_M, flying.shell.blast);
            vessel.push((flying.velocity - vessel.motion().velocity) * flying.shell.mass_kg, at);
        }
    }

    fn announce(&mut self, strike: &Strike, by: ShipId, weapon: Weapon) {
        let vessel = &self.vessels[strike.vessel];
        let (at, motion) = (vessel.to_arena(strike.point), vessel.motion());
        let (velocity, direction) = (motion.velocity_at(at), motion.to_arena(strike.direction));
        let (ship, part) = (vessel.id(), strike.part);
        self.events.push(Event::Hit { ship, part, by, weapon, at, velocity, direction });
        self.blame(strike.vessel, by);
    }

    /// Shots pass through the shooter and its allies, but hulks and wreckage are cover for all.
    fn first_strike(
        &self,
        path: &Path,
        near: &Neighbourhood,
        candidates: &mut Vec<usize>,
    ) -> Option<Strike> {
        near.within(path.from, path.to, candidates);
        let strikes = candidates.iter().filter_map(|&index| {
            let vessel = &self.vessels[index];
            let allied = vessel.team() == path.team && vessel.is_running();
            if allied || !path.passes_near(vessel) {
                return None;
            }
            // Starting from where the target was, a shot cannot skip over a thin, fast part.
            let before = vessel.motion().after(-path.seconds);
            let from = before.to_body(path.from - before.position) + vessel.ship.mass().centre;
            let to = vessel.to_ship(path.to);
            let hit = vessel.ship.first_part_along(from, to)?;
            let (point, direction) = (from.lerp(to, hit.fraction), (to - from).normalize_or_zero());
            Some(Strike { vessel: index, part: hit.part, fraction: hit.fraction, point, direction })
        });
        strikes.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}

impl Path {
    fn passes_near(&self, vessel: &Vessel) -> bool {
        let (line, offset) = (self.to - self.from, vessel.motion().position - self.from);
        let nearest = (offset.dot(line) / line.length_squared().max(1e-6)).clamp(0.0, 1.0);
        (offset - line * nearest).length() <= swept_radius_m(vessel)
    }
}
