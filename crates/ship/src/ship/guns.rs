//! Guns: swivelling, leading and firing.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Ship, ShipRules};
use crate::{Gun, Shot, TICK_S, Veiling, What, circuit::WiredGun, ticks};

/// A gun holds fire, and a shield is down, above this fraction of its melting point.
pub(super) const TOO_HOT: f32 = 0.85;
/// A gun that takes time to swivel holds fire until it is this near its aim.
const BEARS_WITHIN_RAD: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct GunState {
    cooldown_ticks: u32,
    swivel_rad: f32,
}

/// A shot leaving a gun, in the ship's frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Discharge {
    /// The index of the part that fired.
    pub part: usize,
    /// Where the shot starts.
    pub muzzle: Vec2,
    /// The unit vector along the barrel.
    pub direction: Vec2,
    /// The gun's figures.
    pub gun: Gun,
}

impl Ship {
    /// How far the gun on `part` is swivelled from its facing, anticlockwise.
    pub fn swivel_rad(&self, part: usize) -> f32 {
        let gun = self.layout.circuit().guns.binary_search_by_key(&part, |wired| wired.part);
        gun.map_or(0.0, |gun| self.state.guns[gun].swivel_rad)
    }

    /// The same for every gun, with the index of its part.
    pub fn swivels_rad(&self) -> impl Iterator<Item = (usize, f32)> {
        self.layout
            .circuit()
            .guns
            .iter()
            .zip(&self.state.guns)
            .map(|(wired, it)| (wired.part, it.swivel_rad))
    }

    /// The guns that are left and that the stores can feed; failing those, the last resort.
    pub fn usable_guns(&self) -> impl Iterator<Item = &Gun> {
        let desperate = self.is_desperate();
        self.fed_guns().filter(move |gun| gun.last_resort == desperate)
    }

    /// Whether some gun is at the heat at which it holds its fire.
    pub fn has_a_hot_gun(&self) -> bool {
        self.layout
            .circuit()
            .guns
            .iter()
            .any(|it| self.has(it.part) && self.heat(it.part) >= 0.95 * TOO_HOT)
    }

    fn fed_guns(&self) -> impl Iterator<Item = &Gun> {
        (self.layout.circuit().guns.iter())
            .filter(|wired| self.has(wired.part) && self.state.stores.can_pay(wired.gun.cost))
            .map(|wired| &wired.gun)
    }

    fn is_desperate(&self) -> bool {
        self.fed_guns().all(|gun| gun.last_resort)
    }

    pub(super) fn run_guns(&mut self, rules: &ShipRules, discharges: &mut Vec<Discharge>) {
        let desperate = self.is_desperate();
        let (vigour, modifier) = (self.vigour(What::Weapons), self.gun_modifier());
        let (is_stilled, is_surging) =
            (vigour == 0.0 || self.is_veiled(Veiling::Phase), vigour > 1.0);
        for index in 0..self.state.guns.len() {
            let wired = &self.layout.circuit().guns[index];
            if !self.has(wired.part) {
                continue;
            }
            let wanted_rad = self.swivel_toward_aim(wired);
            let (swivel_rad, bears) =
                slew(&wired.gun, self.state.guns[index].swivel_rad, wanted_rad);
            let cooldown_ticks = self.state.guns[index].cooldown_ticks.saturating_sub(1);
            self.state.guns[index] = GunState { cooldown_ticks, swivel_rad };
            let ready = cooldown_ticks == 0
                && bears
                && !is_stilled
                && (desperate || !wired.gun.last_resort)
                && self.heat(wired.part) < TOO_HOT;
            let is_asked = is_surging || self.state.board.switch(wired.fire);
            if ready && is_asked {
                let (part, mut gun) = (wired.part, wired.gun);
                modifier.iter().for_each(|it| it.apply_to_gun(&mut gun));
                discharges.extend(self.fire(index, part, gun, rules));
            }
        }
    }

    /// Fires the `gun` at an `index` of the circuit's, if the stores can pay.
    fn fire(
        &mut self,
        index: usize,
        part: usize,
        gun: Gun,
        rules: &ShipRules,
    ) -> Option<Discharge> {
        self.pay(gun.cost).then(|| {
            self.drop_the_cloak();
            self.state.guns[index].cooldown_ticks = ticks(gun.cooldown_s);
            self.add_heat(part, gun.heat_mj, rules);
            let mount = &self.layout.parts()[part];
            let direction =
                Vec2::from_angle(self.state.guns[index].swivel_rad).rotate(mount.forward());
            let muzzle = mount.centre() + direction * mount.extent().max_element() * 0.9;
            Discharge { part, muzzle, direction, gun }
        })
    }

    fn swivel_toward_aim(&self, wired: &WiredGun) -> f32 {
        let (aim, part) = (self.state.board.vector(wired.aim), &self.layout.parts()[wired.part]);
        if aim == Vec2::ZERO {
            return 0.0;
        }
        let offset = aim + self.mass.centre - part.centre();
        let line = wired.gun.shot.lead(offset, self.state.board.vector(wired.lead));
        let limit = wired.gun.swivel_deg.to_radians();
        libm::atan2f(part.forward().perp_dot(line), part.forward().dot(line)).clamp(-limit, limit)
    }
}

/// Where a gun has swivelled to after one more tick, and whether that is where it is wanted.
fn slew(gun: &Gun, from_rad: f32, wanted_rad: f32) -> (f32, bool) {
    if gun.slew_deg_s == 0.0 {
        return (wanted_rad, true);
    }
    // Only a gun that goes all the way round can take the short way, across its tail.
    let shortest = |angle: f32| (angle + PI).rem_euclid(TAU) - PI;
    let gap = wanted_rad - from_rad;
    let gap = if gun.swivel_deg >= 180.0 { shortest(gap) } else { gap };
    let most = gun.slew_deg_s.to_radians() * TICK_S;
    (shortest(from_rad + gap.clamp(-most, most)), gap.abs() <= most + BEARS_WITHIN_RAD)
}

impl Shot {
    /// Where to point in order to hit something at `offset` that moves at `velocity` against the
    /// gun. If the shot cannot catch it, straight at it.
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
