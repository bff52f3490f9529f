//! Guns: swivelling, leading and firing.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use hullsong_economy::Resource;
use hullsong_economy::{Supplies, checked};
use serde::{Deserialize, Serialize};

use super::{Ship, ShipRules};
use crate::{Fan, Gun, MountedGun, Shot, TICK_S, VeilKind, What, circuit::WiredGun, ticks};

/// A gun holds fire, and a shield is down, above this fraction of its melting point.
pub(super) const TOO_HOT: f32 = 0.85;
/// A gun whose stores would not feed it for this long counts as no weapon.
const ARMED_FOR_S: f32 = 3.0;
/// A gun that takes time to swivel holds fire until it is this near its aim.
const ON_TARGET_RAD: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct GunState {
    cooldown_ticks: u32,
    #[serde(deserialize_with = "checked::quantity")]
    swivel_rad: f32,
    /// The shots that a burst gun has fired and not yet regained.
    #[serde(default, deserialize_with = "checked::quantity")]
    spent_shots: f32,
}

/// A shot leaving a gun, in the ship's frame.
#[derive(Clone, Copy, Debug)]
pub struct FiredShot {
    /// The index of the part that fired.
    pub part: usize,
    /// Where the shot starts.
    pub muzzle: Vec2,
    /// The unit vector along the barrel.
    pub direction: Vec2,
    /// The gun's stats, with its neighbours, the core's load and any song applied.
    pub gun: Gun,
}

impl FiredShot {
    /// Each shot of the gun's fan, or this one alone.
    fn fanned_out(self) -> impl Iterator<Item = Self> {
        self.gun.fan.unwrap_or(Fan::SINGLE).angles_rad().map(move |angle_rad| Self {
            direction: Vec2::from_angle(angle_rad).rotate(self.direction),
            ..self
        })
    }
}

impl Ship {
    /// How far the gun on `part` is swivelled from its facing, anticlockwise.
    pub fn swivel_rad(&self, part: usize) -> f32 {
        let gun = self.layout.circuit().guns.binary_search_by_key(&part, |wired| wired.part);
        gun.map_or(0.0, |gun| self.state.guns[gun].swivel_rad)
    }

    /// The share of its reload that the gun on `part` has left, from 1 as it fires to 0.
    pub fn reload_left(&self, part: usize) -> f32 {
        let gun = self.loadout.guns.binary_search_by_key(&part, |mounted| mounted.part);
        gun.map_or(0.0, |gun| {
            let left_s = self.state.guns[gun].cooldown_ticks as f32 * TICK_S;
            (left_s / self.loadout.guns[gun].gun.cooldown_s).min(1.0)
        })
    }

    /// The remaining guns that have a lane and that the stores can feed, or the last-resort guns if there is no other.
    pub fn usable_guns(&self) -> impl Iterator<Item = &Gun> {
        let needs_last_resort = self.needs_last_resort();
        self.fed_guns().filter(move |gun| gun.last_resort == needs_last_resort)
    }

    /// Whether the `part` is a gun that holds its fire because of its heat.
    pub fn is_too_hot_to_fire(&self, part: usize) -> bool {
        self.layout.parts()[part].machines().gun.is_some() && self.heat(part) >= TOO_HOT
    }

    /// Whether any gun is at or near the heat at which it holds its fire.
    pub fn has_hot_gun(&self) -> bool {
        self.layout
            .circuit()
            .guns
            .iter()
            .any(|wired| self.has_part(wired.part) && self.heat(wired.part) >= 0.95 * TOO_HOT)
    }

    /// Makes every gun cold, and ready to fire at once.
    pub fn cool_and_reload_guns(&mut self) {
        for (mounted, state) in self.loadout.guns.iter().zip(&mut self.state.guns) {
            self.state.temperature_k[mounted.part] = 0.0;
            (state.cooldown_ticks, state.spent_shots) = (0, 0.0);
        }
    }

    fn fed_guns(&self) -> impl Iterator<Item = &Gun> {
        self.loadout.guns.iter().filter(|mounted| self.is_fed(mounted)).map(|mounted| &mounted.gun)
    }

    fn is_fed(&self, MountedGun { part, gun, is_blocked }: &MountedGun) -> bool {
        !is_blocked && self.has_part(*part) && self.state.stores.can_pay(gun.cost)
    }

    /// Whether the ship has a ram, or a gun besides its core's that has a lane and the supplies for
    /// some seconds of fire.
    pub fn is_armed(&self) -> bool {
        let can_keep_firing = |gun: &Gun| {
            let shots = (ARMED_FOR_S / gun.sustained_cooldown_s()).ceil() as u64;
            self.state
                .stores
                .can_pay(Supplies::from_fn(|resource| gun.cost[resource].share(shots, 1)))
        };
        self.loadout.has_ram()
            || self.fed_guns().any(|gun| !gun.last_resort && can_keep_firing(gun))
    }

    /// Whether the ship has a ram, or a gun besides its core's last resort, with or without supplies.
    pub fn has_weapons(&self) -> bool {
        let is_weapon =
            |mounted: &MountedGun| !mounted.gun.last_resort && self.has_part(mounted.part);
        self.loadout.has_ram() || self.loadout.guns.iter().any(is_weapon)
    }

    /// Whether all of the ship's weapons need ammo that it neither has nor can make.
    pub fn is_out_of_ammo(&self) -> bool {
        let is_weapon =
            |mounted: &&MountedGun| !mounted.gun.last_resort && self.has_part(mounted.part);
        let is_empty = |mounted: &MountedGun| {
            mounted.gun.cost[Resource::Ammo] > self.state.stores.held()[Resource::Ammo]
        };
        let mut weapons = self.loadout.guns.iter().filter(is_weapon).peekable();
        weapons.peek().is_some()
            && weapons.all(is_empty)
            && !self.loadout.has_ram()
            && self.live_parts().all(|(_, part)| part.machines().press.is_none())
    }

    /// The seconds until the next of the ship's proper guns has reloaded. It is endless if none
    /// can fire, or all are too hot.
    pub fn reload_s(&self) -> f32 {
        let is_working = |mounted: &MountedGun| {
            !mounted.gun.last_resort && self.is_fed(mounted) && self.heat(mounted.part) < TOO_HOT
        };
        let guns = self.loadout.guns.iter().zip(&self.state.guns);
        let waits = guns.filter(|(mounted, _)| is_working(mounted));
        let ticks = waits.map(|(_, state)| state.cooldown_ticks).min();
        ticks.map_or(f32::INFINITY, |ticks| ticks as f32 * TICK_S)
    }

    fn needs_last_resort(&self) -> bool {
        self.fed_guns().all(|gun| gun.last_resort)
    }

    pub(super) fn run_guns(&mut self, rules: &ShipRules, fired_shots: &mut Vec<FiredShot>) {
        let needs_last_resort = self.needs_last_resort();
        let strength = self.state.song_effects.strength(What::Weapons);
        let modifier = self.state.song_effects.gun_modifier();
        let is_disabled = strength == 0.0 || self.is_veiled(VeilKind::Phase);
        let is_surging = strength > 1.0;
        for index in 0..self.state.guns.len() {
            let wired = &self.layout.circuit().guns[index];
            if !self.has_part(wired.part) {
                continue;
            }
            let wanted_rad = self.swivel_toward_aim(wired);
            let (swivel_rad, is_on_target) =
                slew(&wired.gun, self.state.guns[index].swivel_rad, wanted_rad);
            let cooldown_ticks = self.state.guns[index].cooldown_ticks.saturating_sub(1);
            let burst = self.loadout.guns[index].gun.burst;
            let capacity = burst.map_or(1.0, |burst| burst.shots.get().into());
            let regained =
                burst.map_or(f32::INFINITY, |burst| capacity * TICK_S / burst.recharge_s);
            let spent_shots = (self.state.guns[index].spent_shots - regained).max(0.0);
            self.state.guns[index] = GunState { cooldown_ticks, swivel_rad, spent_shots };
            let ready = cooldown_ticks == 0
                && spent_shots + 1.0 <= capacity
                && !self.is_sealed_core(wired.part)
                && is_on_target
                && !is_disabled
                && (needs_last_resort || !wired.gun.last_resort)
                && self.heat(wired.part) < TOO_HOT;
            let is_asked = is_surging || self.state.signals.switch(wired.fire);
            if ready && is_asked && self.find_lane(index) {
                let MountedGun { part, mut gun, .. } = self.loadout.guns[index];
                if let Some(modifier) = modifier {
                    modifier.apply_to_gun(&mut gun);
                }
                let shot = self.fire(index, part, gun, rules);
                fired_shots.extend(shot.into_iter().flat_map(FiredShot::fanned_out));
            }
        }
    }

    /// Whether the gun at this `index` of the circuit has a clear lane where it points. If not, a
    /// gun whose missiles steer themselves tries straight ahead.
    fn find_lane(&mut self, index: usize) -> bool {
        let MountedGun { part, ref gun, is_blocked } = self.loadout.guns[index];
        let direction = self.barrel_direction(index, part);
        if self.lanes().obstacle_to_fire(part, direction).is_none() {
            return true;
        }
        let fires_ahead = gun.is_guided() && !is_blocked;
        if fires_ahead {
            self.state.guns[index].swivel_rad = 0.0;
        }
        fires_ahead
    }

    fn barrel_direction(&self, index: usize, part: usize) -> Vec2 {
        let forward = self.layout.parts()[part].forward();
        Vec2::from_angle(self.state.guns[index].swivel_rad).rotate(forward)
    }

    /// Fires the `gun` that has this `index` in the circuit, if the stores can pay for the shot.
    fn fire(
        &mut self,
        index: usize,
        part: usize,
        gun: Gun,
        rules: &ShipRules,
    ) -> Option<FiredShot> {
        self.pay(gun.cost).then(|| {
            self.drop_cloak();
            self.state.guns[index].cooldown_ticks = ticks(gun.cooldown_s);
            self.state.guns[index].spent_shots += f32::from(gun.burst.is_some());
            self.add_heat(part, gun.heat_mj, rules);
            let direction = self.barrel_direction(index, part);
            let mount = &self.layout.parts()[part];
            let muzzle = mount.centre() + direction * (mount.extent().max_element() / 2.0 + 0.4);
            FiredShot { part, muzzle, direction, gun }
        })
    }

    fn swivel_toward_aim(&self, wired: &WiredGun) -> f32 {
        let aim = self.state.signals.vector(wired.aim);
        let part = &self.layout.parts()[wired.part];
        if aim == Vec2::ZERO {
            return 0.0;
        }
        let offset = aim + self.mass.centre - part.centre();
        let line = wired.gun.shot.lead(offset, self.state.signals.vector(wired.lead));
        let limit = wired.gun.swivel_deg.to_radians();
        libm::atan2f(part.forward().perp_dot(line), part.forward().dot(line)).clamp(-limit, limit)
    }
}

/// A gun's swivel after one more tick of turning toward `wanted_rad`, and whether it is on target.
fn slew(gun: &Gun, from_rad: f32, wanted_rad: f32) -> (f32, bool) {
    if gun.slew_deg_s == 0.0 {
        return (wanted_rad, true);
    }
    // Only a gun that goes all the way round can take the short way, across its tail.
    let shortest = |angle: f32| (angle + PI).rem_euclid(TAU) - PI;
    let gap = wanted_rad - from_rad;
    let gap = if gun.swivel_deg >= 180.0 { shortest(gap) } else { gap };
    let limit = gun.slew_deg_s.to_radians() * TICK_S;
    (shortest(from_rad + gap.clamp(-limit, limit)), gap.abs() <= limit + ON_TARGET_RAD)
}

impl Shot {
    /// The direction to fire in to hit a target at `offset` that moves at `velocity` relative to
    /// the gun. If the shot cannot catch the target, this is `offset` itself.
    pub fn lead(&self, offset: Vec2, velocity: Vec2) -> Vec2 {
        let Self::Shell(shell) = self else { return offset };
        // Solves |offset + velocity · t| = speed · t for the time of flight t.
        let margin = shell.speed_m_s * shell.speed_m_s - velocity.length_squared();
        let receding = offset.dot(velocity);
        let root = (receding * receding + margin * offset.length_squared()).sqrt();
        let led = offset + velocity * (receding + root) / margin;
        if margin > 0.0 && led.is_finite() { led } else { offset }
    }
}
