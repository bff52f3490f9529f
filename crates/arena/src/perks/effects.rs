//! Carries out the effects of a perk's rule.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_economy::Supplies;
use hullsong_ship::{Explosive, Part, Shell, ShotStyle, SongEffect, Who};

use super::{Occurrence, PerkEffect, Power, Reach, SongName, Volley, enemies_near};
use crate::{
    Arena, DamageCause, Event, FlyingShell, SongRing, Vessel, blasts::Blast, vessel::DamageSource,
};

const MISSILE_PS_S: f32 = 8.0;
const MISSILE_TURN_DEG_S: f32 = 300.0;
const MISSILE_LASTS_S: f32 = 3.0;
const MINE_LASTS_S: f32 = 12.0;
/// The radius of a shockwave's burst or of a scorch, on the ship that it reaches.
const PATCH_M: f32 = 3.0;
/// A ship can have this many shells in flight, and its perks then make no more.
const MAX_SHELLS: usize = 400;
/// Perks add no ring of song, and no blast, to an arena that has this many.
const MAX_RINGS_OR_BLASTS: usize = 64;

/// One ship that carries out effects for one occurrence.
pub(super) struct Caster<'a> {
    pub(super) arena: &'a mut Arena,
    /// An index into the arena's vessels.
    pub(super) own: usize,
    pub(super) rank: u8,
    pub(super) occurrence: &'a Occurrence,
}

impl Caster<'_> {
    pub(super) fn apply(&mut self, effect: &PerkEffect) {
        let spot = self.occurrence.spot;
        let id = self.own().id();
        match *effect {
            PerkEffect::Arc { power, targets, reach_ps } => {
                let mut others = self.enemies_within(reach_ps);
                others.retain(|&enemy| Some(enemy) != self.other());
                others.truncate(targets.get().into());
                others.extend(self.other().filter(|_| others.is_empty()));
                others.into_iter().for_each(|target| self.strike(target, power));
            }
            PerkEffect::Strike(power) => {
                self.other().into_iter().for_each(|other| self.strike(other, power))
            }
            PerkEffect::Blast { power, radius_m } => {
                let other = self.other().map(|other| self.arena.vessels[other].motion());
                self.blast(spot, other.map_or(Vec2::ZERO, |other| other.velocity), radius_m, power);
            }
            PerkEffect::Shockwave { power, reach_ps } => {
                self.show_wave(reach_ps, false);
                for enemy in self.enemies_within(reach_ps) {
                    let enemy = &self.arena.vessels[enemy];
                    let at = enemy.to_arena(near_side(enemy, spot));
                    self.blast(at, enemy.motion().velocity, PATCH_M, power);
                }
            }
            PerkEffect::Scorch { power, reach_ps } => self.scorch(power, reach_ps),
            PerkEffect::Missiles(volley) => self.launch(volley, ShotStyle::Missile),
            PerkEffect::Mines(volley) => self.launch(volley, ShotStyle::Mine),
            PerkEffect::Copies { count, spread_deg } => {
                for (shell, copy) in self
                    .occurrence
                    .shell
                    .iter()
                    .cycle()
                    .zip(0..count.get())
                    .take(self.room_for_shells())
                {
                    let steps = f32::from(copy / 2 + 1) * if copy % 2 == 0 { 1.0 } else { -1.0 };
                    let velocity =
                        Vec2::from_angle(steps * spread_deg.to_radians()).rotate(shell.velocity);
                    self.add_shell(FlyingShell { velocity, ..*shell });
                }
            }
            PerkEffect::Homing => {
                if let Some(shell) = self.occurrence.shell.filter(|_| self.room_for_shells() > 0) {
                    self.add_shell(shell.homing(MISSILE_TURN_DEG_S, MISSILE_LASTS_S));
                }
            }
            PerkEffect::Deflect(reach) => self.deflect(reach),
            PerkEffect::Echo if self.arena.state.rings.len() >= MAX_RINGS_OR_BLASTS => {}
            PerkEffect::Echo => {
                let own = self.own();
                if let Some(song) = self.occurrence.song.or(own.voice().last_song()) {
                    let stats = self.arena.song_stats(own, song);
                    let ring = SongRing::new(own, song, stats, self.arena.ps());
                    self.arena.state.rings.push(ring.echoed_from(spot, self.generation()));
                    self.arena.events.push(Event::SongSung { ship: id, song, at: spot });
                }
            }
            PerkEffect::Spell { song: SongName(song), seconds } => {
                let is_own = song.who() == Who::Me;
                let Some(target) = (if is_own { Some(self.own) } else { self.other() }) else {
                    return;
                };
                let target = &mut self.arena.vessels[target];
                if !target.ship.has_song_effect(song.what(), song.how()) {
                    self.arena.events.push(Event::SongApplied { ship: target.id(), song });
                }
                target.ship.prolong_song_effect(SongEffect::new(song, seconds, is_own));
            }
            PerkEffect::Cleanse => self.own_mut().ship.shake_off_harmful_songs(),
            PerkEffect::Breath(seconds) => self.own_mut().status.voice.shorten_cooldown(seconds),
            PerkEffect::Reload => self.own_mut().ship.cool_and_reload_guns(),
            PerkEffect::Mend(count) => {
                let parts = self.parts_to_mend(count.into());
                self.arena.repair(id, &parts);
                self.arena
                    .events
                    .extend(parts.into_iter().map(|part| Event::PartRegrown { ship: id, part }));
            }
            PerkEffect::Refill(resource, percent) => {
                let amount =
                    self.own().ship.stores().capacity()[resource].share(percent.into(), 100);
                self.own_mut().ship.add_supplies(Supplies::of(resource, amount));
            }
        }
    }

    /// The first `count` damaged parts from the core outward, but none that is flying as a drone or
    /// would hang on one.
    fn parts_to_mend(&self, count: usize) -> Vec<usize> {
        let ship = &self.own().ship;
        let launched = crate::launched::cells_in_flight(self.own().id(), &self.arena.vessels);
        let mut parts = Vec::new();
        for part in ship.damaged_parts() {
            let is_joined = ship.layout().parts()[part]
                .joints()
                .iter()
                .any(|joint| ship.has_part(*joint) || parts.contains(joint));
            let is_away = launched.contains(&ship.layout().design().parts()[part].at);
            if parts.len() < count && (ship.has_part(part) || (is_joined && !is_away)) {
                parts.push(part);
            }
        }
        parts
    }

    fn own(&self) -> &Vessel {
        &self.arena.vessels[self.own]
    }

    fn own_mut(&mut self) -> &mut Vessel {
        &mut self.arena.vessels[self.own]
    }

    /// The index of the occurrence's other ship, while that lives and is on another team.
    fn other(&self) -> Option<usize> {
        let index = self.arena.index_of(self.occurrence.other?)?;
        let other = &self.arena.vessels[index];
        (other.has_core() && other.team().opposes(self.own().team())).then_some(index)
    }

    fn source(&self) -> DamageSource {
        self.own().damage_source()
    }

    fn generation(&self) -> u8 {
        self.occurrence.generation + 1
    }

    fn damage(&self, power: Power) -> f32 {
        power.damage(self.own().ship.layout().value(), self.rank)
    }

    fn enemies_within(&self, Reach(reach_ps): Reach) -> Vec<usize> {
        enemies_near(self.arena, self.own(), self.occurrence.spot, reach_ps * self.arena.ps())
    }

    fn show_wave(&mut self, Reach(reach_ps): Reach, is_hot: bool) {
        let (at, radius_m) = (self.occurrence.spot, reach_ps * self.arena.ps());
        self.arena.events.push(Event::PerkWave { at, radius_m, is_hot });
    }

    /// Damages the `target`'s machine that is nearest to the spot. A signature part goes before any other,
    /// and the core only once no other is left.
    fn strike(&mut self, target: usize, power: Power) {
        let (from, damage, source) = (self.occurrence.spot, self.damage(power), self.source());
        let vessel = &mut self.arena.vessels[target];
        let point = vessel.to_ship(from);
        let order = |(_, part): &(usize, &Part)| {
            let distance = part.centre().distance(point).to_bits();
            (!part.prototype().signature, part.machines().core, distance)
        };
        let machines = vessel.ship.live_parts().filter(|(_, part)| !part.prototype().is_plating());
        let Some((index, part)) = machines.min_by_key(order).filter(|_| !vessel.is_immune()) else {
            return;
        };
        let to = vessel.to_arena(part.centre());
        vessel.ship.damage_part(index, damage);
        self.arena.events.push(Event::Arced { from, to, ship: vessel.id(), part: index });
        self.arena.credit_damage(target, Some(source), DamageCause::Perk);
        self.arena.record_attacker(target, source);
    }

    fn blast(&mut self, at: Vec2, velocity: Vec2, radius_m: f32, power: Power) {
        let explosive = Explosive::new(radius_m, self.damage(power));
        let blast = Blast::new(at, velocity, explosive, Some(self.source()));
        if self.arena.state.blasts.len() < MAX_RINGS_OR_BLASTS {
            self.arena.state.blasts.push(blast.sparing(self.own().team()));
        }
    }

    fn scorch(&mut self, power: Power, reach: Reach) {
        let (heat_mj, source, rules) = (self.damage(power), self.source(), self.arena.rules.ships);
        self.show_wave(reach, true);
        for index in self.enemies_within(reach) {
            let enemy = &mut self.arena.vessels[index];
            if !enemy.is_immune() {
                let point = near_side(enemy, self.occurrence.spot);
                enemy.ship.heat_area(point, PATCH_M, heat_mj, &rules);
                self.arena.record_attacker(index, source);
            }
        }
    }

    fn launch(&mut self, Volley { count, power, from_ship }: Volley, style: ShotStyle) {
        let own = self.own();
        let (centre, clearance_m) = if from_ship {
            (own.motion().position, own.ship.mass().radius_m)
        } else {
            (self.occurrence.spot, self.occurrence.clearance_m)
        };
        let (damage, is_mine) = (self.damage(power), style == ShotStyle::Mine);
        let shell = Shell {
            speed_m_s: MISSILE_PS_S * self.arena.ps() * if is_mine { 0.4 } else { 1.0 },
            mass_kg: 20.0,
            damage,
            blast: Explosive::new(1.5, damage / 4.0),
            mine_lifetime_s: if is_mine { MINE_LASTS_S } else { 0.0 },
            homing_deg_s: if is_mine { 0.0 } else { MISSILE_TURN_DEG_S },
            heat_mj: 0.0,
            stasis: false,
            bubble: false,
        };
        let lasts_s = if is_mine { MINE_LASTS_S } else { MISSILE_LASTS_S };
        let first = own.motion().nose().perp();
        for step in (0..count.get()).take(self.room_for_shells()) {
            let direction =
                Vec2::from_angle(TAU * f32::from(step) / f32::from(count.get())).rotate(first);
            let at = centre + direction * (clearance_m + 1.0);
            self.add_shell(FlyingShell::unfired(self.own(), at, direction, shell, style, lasts_s));
        }
    }

    fn room_for_shells(&self) -> usize {
        let own = self.arena.state.shells.iter().filter(|shell| shell.shooter() == self.own().id());
        MAX_SHELLS.saturating_sub(own.count())
    }

    fn add_shell(&mut self, shell: FlyingShell) {
        let generation = self.generation();
        self.arena.state.shells.push(FlyingShell { generation, ..shell });
    }

    fn deflect(&mut self, Reach(reach_ps): Reach) {
        let (generation, reach_m) = (self.generation(), reach_ps * self.arena.ps());
        let own = &self.arena.vessels[self.own];
        let at = own.motion().position;
        self.arena.events.push(Event::PerkWave { at, radius_m: reach_m, is_hot: false });
        for shell in &mut self.arena.state.shells {
            if shell.team.opposes(own.team()) && shell.position.distance(at) <= reach_m {
                let turned = shell.turned_by(own).homing(MISSILE_TURN_DEG_S, MISSILE_LASTS_S);
                *shell = FlyingShell { generation, ..turned };
            }
        }
    }
}

/// The point of a `vessel`, in its own frame, that a line from a `spot` to its middle meets first.
fn near_side(vessel: &Vessel, spot: Vec2) -> Vec2 {
    let (from, to) = (vessel.to_ship(spot), vessel.ship.mass().centre);
    vessel.ship.first_part_along(from, to).map_or(to, |hit| from.lerp(to, hit.fraction))
}
