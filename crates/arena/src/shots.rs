//! Shells and laser pulses. They are not bodies: each walks the grid of what lies in its way.

use glam::Vec2;
use hullsong_pilot::Team;
use hullsong_ship::{Beam, Discharge, Explosive, TICK_S};

use crate::{
    Arena, Event, FlyingShell, Vessel, Weapon,
    neighbourhood::{Neighbourhood, Presence},
    targets::Targets,
    vessel::Culprit,
};

/// A shell bursts this far inside the hull that it strikes.
const BURSTS_AFTER_M: f32 = 0.5;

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
    passes_armour: bool,
}

struct Strike {
    vessel: usize,
    /// The part that is hit, or the shield that stops the shot.
    part: usize,
    is_shielded: bool,
    fraction: f32,
    /// In the frame of the ship that is struck.
    point: Vec2,
    direction: Vec2,
}

impl Arena {
    pub(crate) fn shots(&mut self, pulses: &[Pulse], near: &Neighbourhood) {
        let mut candidates = Vec::new();
        for pulse in pulses {
            self.trace_pulse(pulse, near, &mut candidates);
        }
        let mut shells = std::mem::take(&mut self.state.shells);
        let prey = Targets::new(Vessel::is_running);
        shells.retain_mut(|flying| {
            flying.steer(&self.vessels, &prey, self.state.ps);
            flying.velocity +=
                self.state.environment.space.pull_on_a_shell(flying.position) * TICK_S;
            let (from, to) = (flying.position, flying.position + flying.velocity * TICK_S);
            let path = Path { from, to, seconds: TICK_S, team: flying.team, passes_armour: false };
            while let Some(strike) = self.first_strike(&path, near, &mut candidates) {
                if !self.pierce(flying, &strike) {
                    self.burst(flying, &strike);
                    return false;
                }
            }
            (flying.position, flying.ticks_left) = (to, flying.ticks_left.saturating_sub(1));
            flying.ticks_left > 0 && self.state.environment.space.crossing(from, to).is_none()
        });
        self.state.shells = shells;
    }

    fn trace_pulse(&mut self, pulse: &Pulse, near: &Neighbourhood, candidates: &mut Vec<usize>) {
        let (shooter, Discharge { part, muzzle, direction, gun, .. }) =
            (&self.vessels[pulse.shooter], pulse.discharge);
        let (ship, master, at) = (shooter.id(), shooter.culprit(), shooter.to_arena(muzzle));
        let way = shooter.motion().to_arena(direction) * pulse.reach_m;
        let clear = self.state.environment.space.crossing(at, at + way).unwrap_or(1.0);
        let to = at + way * clear;
        let path = Path {
            from: at,
            to,
            seconds: 0.0,
            team: shooter.team(),
            passes_armour: pulse.beam.passes_armour,
        };
        let strike = self.first_strike(&path, near, candidates);
        let length_m =
            pulse.reach_m * clear * strike.as_ref().map_or(1.0, |strike| strike.fraction);
        self.events.push(Event::BeamFired {
            ship,
            part,
            at,
            length_m,
            last_resort: gun.last_resort,
            style: gun.style,
        });
        let Some(strike) = strike else { return };
        let target = &self.vessels[strike.vessel];
        let part = &target.ship.layout().parts()[strike.part];
        let mirror = part.machines().mirror.filter(|_| !strike.is_shielded);
        let (from, reflector, team) =
            (target.to_arena(strike.point), target.culprit(), target.team());
        let toward_shooter = (at - to).normalize_or_zero();
        self.scorch(&strike, master, pulse.beam, mirror.map_or(1.0, |mirror| mirror.absorbs));
        if pulse.beam.pull_kns > 0.0 && !self.vessels[strike.vessel].status.invulnerable {
            for (index, sign) in [(strike.vessel, 1000.0), (pulse.shooter, -1000.0)] {
                let centre = self.vessels[index].motion().position;
                self.vessels[index].push(toward_shooter * pulse.beam.pull_kns * sign, centre);
            }
        }
        let Some(mirror) = mirror else { return };
        // From just clear of the mirror. What comes back is not thrown back again.
        let back = Path {
            from: from + toward_shooter * 0.1,
            to: at + toward_shooter * 2.0,
            seconds: 0.0,
            team,
            passes_armour: false,
        };
        let returned = self.first_strike(&back, near, candidates);
        let to = back.from.lerp(back.to, returned.as_ref().map_or(1.0, |it| it.fraction));
        self.events.push(Event::Reflected { from, to });
        returned.iter().for_each(|it| self.scorch(it, reflector, pulse.beam, mirror.returns));
    }

    fn scorch(&mut self, strike: &Strike, by: Culprit, beam: Beam, share: f32) {
        self.announce(strike, by, Weapon::Beam);
        let Vessel { ship, status } = &mut self.vessels[strike.vessel];
        match (status.invulnerable, strike.is_shielded) {
            (true, _) => {}
            (false, true) => ship.absorb(strike.part, beam.damage * share, &self.rules.ships),
            (false, false) => {
                ship.hurt(strike.part, beam.damage * share);
                ship.add_heat(strike.part, beam.heat_mj * share, &self.rules.ships);
            }
        }
    }

    /// Lets a stasis slug through a part that it has the damage to destroy, and says whether it went.
    fn pierce(&mut self, flying: &mut FlyingShell, strike: &Strike) -> bool {
        let vessel = &mut self.vessels[strike.vessel];
        let resistance = vessel.ship.resistance(strike.part);
        let goes_on = flying.shell.stasis
            && !strike.is_shielded
            && !vessel.status.invulnerable
            && flying.shell.damage > resistance;
        if goes_on {
            flying.shell.damage -= resistance;
            vessel.ship.hurt(strike.part, f32::INFINITY);
            self.announce(strike, flying.shooter, Weapon::Shell);
        }
        goes_on
    }

    fn burst(&mut self, flying: &FlyingShell, strike: &Strike) {
        self.announce(strike, flying.shooter, Weapon::Shell);
        let (vessel, shell) = (&mut self.vessels[strike.vessel], flying.shell);
        if vessel.status.invulnerable {
            return;
        }
        if strike.is_shielded {
            vessel.ship.absorb(strike.part, shell.damage + shell.blast.damage, &self.rules.ships);
        } else {
            vessel.ship.hurt(strike.part, shell.damage);
            let (inside, radius_m) =
                (strike.point + strike.direction * BURSTS_AFTER_M, shell.blast.radius_m);
            vessel.ship.blast(
                inside,
                if shell.bubble { Explosive::new(radius_m, f32::INFINITY) } else { shell.blast },
            );
            if shell.heat_mj > 0.0 {
                vessel.ship.scald(inside, radius_m, shell.heat_mj, &self.rules.ships);
            }
            let (at, velocity) = (vessel.to_arena(inside), vessel.motion().velocity);
            self.events.push(Event::Burst { at, velocity, radius_m, style: flying.style() });
        }
        let at = vessel.to_arena(strike.point);
        vessel.push((flying.velocity - vessel.motion().velocity) * shell.mass_kg, at);
    }

    fn announce(&mut self, strike: &Strike, by: Culprit, weapon: Weapon) {
        let vessel = &self.vessels[strike.vessel];
        let (at, motion) = (vessel.to_arena(strike.point), vessel.motion());
        let (velocity, direction) = (motion.velocity_at(at), motion.to_arena(strike.direction));
        let (ship, part) = (vessel.id(), strike.part);
        self.events.push(if strike.is_shielded {
            Event::Shielded { ship, at, velocity }
        } else {
            Event::Hit { ship, part, by: by.ship, weapon, at, velocity, direction }
        });
        self.blame(strike.vessel, by);
    }

    /// Shots pass through the shooter and its allies, but hulks and wreckage are cover for all.
    fn first_strike(
        &self,
        path: &Path,
        near: &Neighbourhood,
        candidates: &mut Vec<usize>,
    ) -> Option<Strike> {
        let is_in_the_way = |it: &Presence| it.ally != Some(path.team) && path.passes_near(it);
        near.within([path.from, path.to], is_in_the_way, candidates);
        let strikes = candidates.iter().filter_map(|&index| {
            let vessel = &self.vessels[index];
            // Starting from where the target was, a shot cannot skip over a thin, fast part.
            let before = vessel.motion().after(-path.seconds);
            let from = before.to_body(path.from - before.position) + vessel.ship.mass().centre;
            let to = vessel.to_ship(path.to);
            let shield = shield_along(vessel, from, to);
            let hull = || {
                let hit = if path.passes_armour {
                    vessel.ship.first_machine_along(from, to)
                } else {
                    vessel.ship.first_part_along(from, to)
                };
                hit.map(|hit| (hit.part, hit.fraction))
            };
            let (part, fraction) = shield.or_else(hull)?;
            let (point, direction) = (from.lerp(to, fraction), (to - from).normalize_or_zero());
            Some(Strike {
                vessel: index,
                part,
                is_shielded: shield.is_some(),
                fraction,
                point,
                direction,
            })
        });
        strikes.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}

/// The shield that stops a shot on its way in, and the fraction of its way at which it does.
fn shield_along(vessel: &Vessel, from: Vec2, to: Vec2) -> Option<(usize, f32)> {
    let radius_m = vessel.ship.shield_radius_m()?;
    let (start, line) = (from - vessel.ship.mass().centre, to - from);
    // The nearer root of |start + line · fraction| = radius.
    let (along, outside) = (start.dot(line), start.length_squared() - radius_m * radius_m);
    let root = (along * along - line.length_squared() * outside).sqrt();
    let fraction =
        Some((-along - root) / line.length_squared()).filter(|it| (0.0..=1.0).contains(it))?;
    Some((vessel.ship.shield_toward((start + line * fraction) / radius_m)?, fraction))
}

impl Path {
    fn passes_near(&self, it: &Presence) -> bool {
        let (line, offset) = (self.to - self.from, it.centre - self.from);
        let nearest = (offset.dot(line) / line.length_squared().max(1e-6)).clamp(0.0, 1.0);
        (offset - line * nearest).length_squared() <= it.radius_m * it.radius_m
    }
}
