//! Shells and laser pulses. They are not physics bodies: each is a raycast through the grids of the
//! ships in its way.

use glam::Vec2;
use hullsong_pilot::Team;
use hullsong_ship::{Beam, FiredShot, Ship, TICK_S};

use crate::{
    Arena, DamageCause, Event, FlyingShell, PerkTrigger, Vessel, Weapon,
    perks::{Occurrence, is_fair_game},
    spatial_grid::SpatialGrid,
    targets::Targets,
    vessel::DamageSource,
};

/// A shell bursts this far inside the hull that it strikes.
const BURSTS_AFTER_M: f32 = 0.5;

/// A laser pulse waiting to be traced.
pub(crate) struct Pulse {
    /// An index into the arena's vessels.
    pub(crate) shooter: usize,
    pub(crate) fired: FiredShot,
    pub(crate) beam: Beam,
    pub(crate) reach_m: f32,
}

/// The line that a shot covers during one tick.
struct Path {
    from: Vec2,
    to: Vec2,
    /// The time that the shot takes over the line, during which its targets move too.
    seconds: f32,
    team: Team,
    passes_armour: bool,
    is_guided: bool,
    /// A perk's shots are not aimed, so they must not offend a shop or a stranger.
    spares_neutrals: bool,
}

/// The first thing that a shot meets on its path.
struct Impact {
    vessel: usize,
    /// The part that is hit, or the shield that stops the shot.
    part: usize,
    is_shielded: bool,
    fraction: f32,
    /// The point of impact, in the frame of the ship that is hit.
    point: Vec2,
    direction: Vec2,
}

impl Impact {
    /// The unit vector from the centre of the `ship` that is hit to the point of impact.
    fn outward(&self, ship: &Ship) -> Vec2 {
        (self.point - ship.mass().centre).normalize_or_zero()
    }
}

impl Arena {
    pub(crate) fn run_shots(&mut self, pulses: &[Pulse], grid: &SpatialGrid) {
        let mut candidates = Vec::new();
        for pulse in pulses {
            self.trace_pulse(pulse, grid, &mut candidates);
        }
        let mut shells = std::mem::take(&mut self.state.shells);
        let targets = Targets::new(Vessel::is_active);
        shells.retain_mut(|flying| {
            if flying.is_mine() || flying.is_missile() {
                flying.steer(&self.vessels, &targets, self.state.ps);
            }
            flying.velocity +=
                self.state.environment.space.gravity_on_shell(flying.position) * TICK_S;
            let from = flying.position;
            let to = flying.position + flying.velocity * TICK_S;
            let is_guided = flying.is_missile();
            let team = flying.team;
            let path = Path {
                from,
                to,
                seconds: TICK_S,
                team,
                passes_armour: false,
                is_guided,
                spares_neutrals: flying.generation > 0,
            };
            while let Some(impact) = self.first_impact(&path, grid, &mut candidates) {
                if !self.try_pierce(flying, &impact) {
                    self.apply_shell(flying, &impact);
                    return false;
                }
            }
            flying.position = to;
            flying.ticks_left = flying.ticks_left.saturating_sub(1);
            if flying.ticks_left == 0 && flying.generation == 0 && !flying.is_mine() {
                let miss = Occurrence::of_shell(PerkTrigger::ShellMiss, flying);
                self.state.perks.record(flying.shooter(), miss);
            }
            flying.ticks_left > 0 && self.state.environment.space.raycast(from, to).is_none()
        });
        self.state.shells = shells;
    }

    fn trace_pulse(&mut self, pulse: &Pulse, grid: &SpatialGrid, candidates: &mut Vec<usize>) {
        let shooter = &self.vessels[pulse.shooter];
        let FiredShot { part, muzzle, direction, gun } = pulse.fired;
        let ship = shooter.id();
        let source = shooter.damage_source();
        let at = shooter.to_arena(muzzle);
        let way = shooter.motion().to_arena(direction) * pulse.reach_m;
        let clear = self.state.environment.space.raycast(at, at + way).unwrap_or(1.0);
        let to = at + way * clear;
        let path = Path {
            from: at,
            to,
            seconds: 0.0,
            team: shooter.team(),
            passes_armour: pulse.beam.passes_armour,
            is_guided: false,
            spares_neutrals: false,
        };
        let impact = self.first_impact(&path, grid, candidates);
        let length_m =
            pulse.reach_m * clear * impact.as_ref().map_or(1.0, |impact| impact.fraction);
        self.events.push(Event::BeamFired {
            ship,
            part,
            at,
            length_m,
            last_resort: gun.last_resort,
            style: gun.style,
        });
        let Some(impact) = impact else { return };
        let target = &self.vessels[impact.vessel];
        let part = &target.ship.layout().parts()[impact.part];
        let mirror = part.mirror_against(impact.direction).filter(|_| !impact.is_shielded);
        let from = target.to_arena(impact.point);
        let reflector = target.damage_source();
        let team = target.team();
        let toward_shooter = (at - to).normalize_or_zero();
        self.apply_beam(&impact, source, pulse.beam, mirror.map_or(1.0, |mirror| mirror.absorbs));
        self.credit_damage(impact.vessel, Some(source), DamageCause::Gun(Some(pulse.fired.part)));
        let own_part = Some(pulse.fired.part).filter(|_| !source.by_drone);
        let hit = Occurrence { own_part, ..Occurrence::at(PerkTrigger::BeamHit, from) };
        self.record_hit(&impact, source, hit, PerkTrigger::BeamBreak);
        if pulse.beam.pull_kns > 0.0 && !self.vessels[impact.vessel].status.invulnerable {
            for (index, sign) in [(impact.vessel, 1000.0), (pulse.shooter, -1000.0)] {
                let centre = self.vessels[index].motion().position;
                self.vessels[index].push(toward_shooter * pulse.beam.pull_kns * sign, centre);
            }
        }
        let Some(mirror) = mirror else { return };
        // The reflection starts just clear of the mirror, and is not reflected a second time.
        let back = Path {
            from: from + toward_shooter * 0.1,
            to: at + toward_shooter * 2.0,
            seconds: 0.0,
            team,
            passes_armour: false,
            is_guided: false,
            spares_neutrals: false,
        };
        let returned = self.first_impact(&back, grid, candidates);
        let to = back.from.lerp(back.to, returned.as_ref().map_or(1.0, |impact| impact.fraction));
        self.events.push(Event::Reflected { from, to });
        if let Some(returned) = returned {
            self.apply_beam(&returned, reflector, pulse.beam, mirror.returns);
            self.credit_damage(returned.vessel, Some(reflector), DamageCause::Reflection);
        }
    }

    fn apply_beam(&mut self, impact: &Impact, by: DamageSource, beam: Beam, share: f32) {
        self.report_hit(impact, by, Weapon::Beam);
        let Vessel { ship, status } = &mut self.vessels[impact.vessel];
        match (status.invulnerable, impact.is_shielded) {
            (true, _) => {}
            (false, true) => {
                let strain = beam.damage * share * self.rules.shields.beam;
                ship.absorb_hit(impact.part, impact.outward(ship), strain, &self.rules.ships);
            }
            (false, false) => {
                let factor = ship.layout().parts()[impact.part].prototype().takes.beam;
                ship.damage_part(impact.part, beam.damage * share * factor);
                ship.add_heat(impact.part, beam.heat_mj * share, &self.rules.ships);
            }
        }
    }

    /// Lets a stasis slug through a part if it has the damage to destroy it. Returns whether it
    /// did.
    fn try_pierce(&mut self, flying: &mut FlyingShell, impact: &Impact) -> bool {
        let vessel = &mut self.vessels[impact.vessel];
        let factor = vessel.ship.layout().parts()[impact.part].prototype().takes.shell;
        let damage_to_destroy = vessel.ship.damage_to_destroy(impact.part) / factor;
        let goes_on = flying.shell.stasis
            && !impact.is_shielded
            && !vessel.status.invulnerable
            && flying.shell.damage > damage_to_destroy;
        if goes_on {
            flying.shell.damage -= damage_to_destroy;
            vessel.ship.destroy_part(impact.part);
            self.credit_damage(impact.vessel, Some(flying.shooter), flying.damage_cause());
            self.report_hit(impact, flying.shooter, Weapon::Shell);
        }
        goes_on
    }

    fn apply_shell(&mut self, flying: &FlyingShell, impact: &Impact) {
        self.report_hit(impact, flying.shooter, Weapon::Shell);
        let vessel = &mut self.vessels[impact.vessel];
        let shell = flying.shell;
        if vessel.status.invulnerable {
            return;
        }
        if impact.is_shielded {
            let strain = (shell.damage + shell.blast.damage) * self.rules.shields.shell;
            let outward = impact.outward(&vessel.ship);
            vessel.ship.absorb_hit(impact.part, outward, strain, &self.rules.ships);
        } else {
            let factor = vessel.ship.layout().parts()[impact.part].prototype().takes.shell;
            vessel.ship.damage_part(impact.part, shell.damage * factor);
            let inside = impact.point + impact.direction * BURSTS_AFTER_M;
            let radius_m = shell.blast.radius_m;
            if shell.bubble {
                vessel.ship.apply_bubble(inside, shell.blast);
            } else {
                vessel.ship.apply_blast(inside, shell.blast);
            }
            if shell.heat_mj > 0.0 {
                vessel.ship.heat_area(inside, radius_m, shell.heat_mj, &self.rules.ships);
            }
            let at = vessel.to_arena(inside);
            let velocity = vessel.motion().velocity;
            self.events.push(Event::ShellBurst { at, velocity, radius_m, style: flying.style() });
        }
        let at = vessel.to_arena(impact.point);
        vessel.push((flying.velocity - vessel.motion().velocity) * shell.mass_kg, at);
        self.credit_damage(impact.vessel, Some(flying.shooter), flying.damage_cause());
        let hit = Occurrence { spot: at, ..Occurrence::of_shell(PerkTrigger::ShellHit, flying) };
        self.record_hit(impact, flying.shooter, hit, PerkTrigger::ShellBreak);
    }

    /// Records a `hit` for the shooter's perks, and also as `on_break` if it has destroyed its part.
    fn record_hit(
        &mut self,
        impact: &Impact,
        by: DamageSource,
        hit: Occurrence,
        on_break: PerkTrigger,
    ) {
        let victim = &self.vessels[impact.vessel];
        if impact.is_shielded || !is_fair_game(victim) {
            return;
        }
        let hit = Occurrence { other: Some(victim.id()), other_part: Some(impact.part), ..hit };
        self.state.perks.record(by.ship, hit);
        if !victim.ship.has_part(impact.part) {
            self.state.perks.record(by.ship, Occurrence { trigger: on_break, ..hit });
        }
    }

    fn report_hit(&mut self, impact: &Impact, by: DamageSource, weapon: Weapon) {
        let vessel = &self.vessels[impact.vessel];
        let at = vessel.to_arena(impact.point);
        let motion = vessel.motion();
        let velocity = motion.velocity_at(at);
        let direction = motion.to_arena(impact.direction);
        let ship = vessel.id();
        let part = impact.part;
        self.events.push(if impact.is_shielded {
            Event::Shielded { ship, at, velocity }
        } else {
            Event::Hit { ship, part, by: by.ship, weapon, at, velocity, direction }
        });
        let trigger = if impact.is_shielded { PerkTrigger::Shielded } else { PerkTrigger::Hurt };
        self.state
            .perks
            .record(ship, Occurrence { other: Some(by.ship), ..Occurrence::at(trigger, at) });
        self.record_attacker(impact.vessel, by);
    }

    /// The first impact on a shot's path. Shots pass through the shooter and its allies, but hulks
    /// and wreckage are cover for all.
    fn first_impact(
        &self,
        path: &Path,
        grid: &SpatialGrid,
        candidates: &mut Vec<usize>,
    ) -> Option<Impact> {
        grid.along([path.from, path.to], path.team, candidates);
        let impacts = candidates.iter().filter_map(|&index| {
            let vessel = &self.vessels[index];
            if path.spares_neutrals && vessel.team() == Team::NEUTRAL {
                return None;
            }
            // Starting from where the target was, a shot cannot skip over a thin, fast part.
            let before = vessel.motion().after(-path.seconds);
            let from = before.to_body(path.from - before.position) + vessel.ship.mass().centre;
            let to = vessel.to_ship(path.to);
            let shield = shield_along(vessel, from, to, path.is_guided);
            let hull = || {
                let hit = if path.passes_armour {
                    vessel.ship.first_machine_along(from, to)
                } else {
                    vessel.ship.first_part_along(from, to)
                };
                hit.map(|hit| (hit.part, hit.fraction))
            };
            let (part, fraction) = shield.or_else(hull)?;
            let point = from.lerp(to, fraction);
            let direction = (to - from).normalize_or_zero();
            Some(Impact {
                vessel: index,
                part,
                is_shielded: shield.is_some(),
                fraction,
                point,
                direction,
            })
        });
        impacts.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}

/// The shield that stops a shot on its way in, and the fraction of the shot's path at which it
/// does.
fn shield_along(vessel: &Vessel, from: Vec2, to: Vec2, is_guided: bool) -> Option<(usize, f32)> {
    let radius_m = vessel.ship.shield_radius_m()?;
    let start = from - vessel.ship.mass().centre;
    let line = to - from;
    // The nearer root of |start + line · fraction| = radius.
    let along = start.dot(line);
    let outside = start.length_squared() - radius_m * radius_m;
    let root = (along * along - line.length_squared() * outside).sqrt();
    let fraction = Some((-along - root) / line.length_squared())
        .filter(|fraction| (0.0..=1.0).contains(fraction))?;
    Some((vessel.ship.shield_toward((start + line * fraction) / radius_m, is_guided)?, fraction))
}
