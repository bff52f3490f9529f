//! Shells in flight, and laser pulses, which linger and stay on their guns.

use std::collections::BTreeMap;

use glam::Vec3;
use hullsong_game::View;
use hullsong_pilot::ShipId;
use hullsong_render::{Glow, Scene, linear};

use crate::{Pose, hulls::muzzle, paint};

/// As long as a laser takes to fire again, so that a held trigger makes one throbbing beam.
const PULSE_S: f32 = 0.17;
/// The player's shells are gold, to tell them from those to dodge.
const OWN_SHELLS: Vec3 = Vec3::new(1.0, 0.68, 0.12);

#[derive(Clone, Copy, Debug)]
struct Pulse {
    length_m: f32,
    strength: f32,
    age_s: f32,
}

/// The last pulse of each gun, by ship and part.
#[derive(Clone, Debug, Default)]
pub(crate) struct Beams(BTreeMap<(ShipId, usize), Pulse>);

impl Beams {
    pub(crate) fn fire(&mut self, ship: ShipId, part: usize, length_m: f32, strength: f32) {
        self.0.insert((ship, part), Pulse { length_m, strength, age_s: 0.0 });
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.0.retain(|_, pulse| {
            pulse.age_s += seconds;
            pulse.age_s < PULSE_S
        });
    }

    pub(crate) fn draw(&self, view: View, lag_s: f32, scene: &mut Scene) {
        for (&(id, part), pulse) in &self.0 {
            let Some(vessel) = view.arena().vessel(id) else { continue };
            let ship = vessel.ship();
            if part >= ship.layout().parts().len() || !ship.has(part) {
                continue;
            }
            let (from, direction) = muzzle(ship, Pose::of(vessel, lag_s), part);
            let strength = pulse.strength * (1.0 - 0.6 * pulse.age_s / PULSE_S);
            let light = (paint(ship.layout().design()) + 0.04) * 2.0 * strength;
            let to = from + direction * pulse.length_m;
            scene.over.push(Glow::beam(from, to, 0.25 + 0.45 * strength, light));
            scene.over.push(Glow::halo(from, 1.5, light));
        }
    }
}

pub(crate) fn draw_shells(view: View, lag_s: f32, scene: &mut Scene) {
    for shell in view.arena().shells() {
        let is_own = Some(shell.shooter()) == view.player_id();
        let light = if is_own { OWN_SHELLS } else { linear(shell.colour().rgb()) } * 2.6;
        let head = shell.position() - shell.velocity() * lag_s;
        let back = -shell.velocity().normalize_or_zero();
        scene.over.push(Glow::flame(head, head + back * 8.0, 0.4, light * 0.3));
        scene.over.push(Glow::beam(head, head + back * 2.0, 0.95, light));
    }
}
