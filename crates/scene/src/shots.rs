//! Shells in flight, and laser pulses, which linger and stay on their guns.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use hullsong_arena::Vessel;
use hullsong_game::View;
use hullsong_pilot::ShipId;
use hullsong_render::{Glow, Scene, linear};
use hullsong_ship::Style;

use crate::{
    Pose,
    hulls::{muzzle, paint},
    styles,
};

/// As long as a laser takes to fire again, so that a held trigger makes one throbbing beam.
const PULSE_S: f32 = 0.17;
/// A ship that fires more beams than this has each drawn fainter.
const FULL_BEAMS: f32 = 3.0;
/// The player's shells are gold, to tell them from those to dodge.
const OWN_SHELLS: Vec3 = Vec3::new(1.0, 0.68, 0.12);

pub(crate) const SHIELD: Vec3 = Vec3::new(0.2, 0.6, 1.0);

#[derive(Clone, Copy, Debug)]
struct Pulse {
    length_m: f32,
    strength: f32,
    style: Style,
    age_s: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Beams {
    /// The last pulse of each gun, by ship and part.
    pulses: BTreeMap<(ShipId, usize), Pulse>,
    /// The ends, the light and the age of each that came from a mirror or a point defence.
    glints: Vec<([Vec2; 2], Vec3, f32)>,
}

impl Beams {
    pub(crate) fn glint(&mut self, from: Vec2, to: Vec2, light: Vec3) {
        self.glints.push(([from, to], light, 0.0));
    }

    pub(crate) fn fire(
        &mut self,
        ship: ShipId,
        part: usize,
        length_m: f32,
        strength: f32,
        style: Style,
    ) {
        self.pulses.insert((ship, part), Pulse { length_m, strength, style, age_s: 0.0 });
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.glints.retain_mut(|(.., age_s)| {
            *age_s += seconds;
            *age_s < PULSE_S / 2.0
        });
        self.pulses.retain(|_, pulse| {
            pulse.age_s += seconds;
            pulse.age_s < PULSE_S
        });
    }

    pub(crate) fn draw(&self, view: View, lag_s: f32, scene: &mut Scene) {
        scene.over.extend(
            self.glints.iter().map(|&([from, to], light, _)| Glow::beam(from, to, 0.5, light)),
        );
        for (&(id, part), pulse) in &self.pulses {
            let Some(vessel) = view.arena().vessel(id) else { continue };
            let ship = vessel.ship();
            if part >= ship.layout().parts().len() || !ship.has(part) {
                continue;
            }
            let (from, direction) = muzzle(ship, Pose::of(vessel, lag_s), part);
            let strength = pulse.strength * (1.0 - 0.6 * pulse.age_s / PULSE_S);
            // Side by side, a great many at full light would only be a white bar.
            let share = (FULL_BEAMS / self.pulses.range((id, 0)..=(id, usize::MAX)).count() as f32)
                .min(1.0)
                .powf(0.75);
            let light = (paint(ship.layout().design()) + 0.04) * 2.0 * strength * share;
            let to = from + direction * pulse.length_m;
            styles::draw_beam(pulse.style, [from, to], 0.25 + 0.45 * strength, light, scene);
        }
    }
}

pub(crate) fn draw_shells(view: View, lag_s: f32, scene: &mut Scene) {
    for shell in view.arena().shells() {
        let is_own = Some(shell.shooter()) == view.player_id();
        let light = if is_own { OWN_SHELLS } else { linear(shell.colour().rgb()) } * 2.6;
        let head = shell.position() - shell.velocity() * lag_s;
        let back = -shell.velocity().normalize_or_zero();
        styles::draw_shell(shell.style(), head, back, light, view.arena().ps(), scene);
    }
}

/// Each side that has a shield up gets an arc, which reddens as that heats.
pub(crate) fn draw_shields(vessel: &Vessel, pose: Pose, scene: &mut Scene) {
    const SEGMENTS: usize = 48;
    let ship = vessel.ship();
    let Some(radius_m) = ship.shield_radius_m().filter(|_| vessel.is_running()) else { return };
    let outward =
        |segment: f32| Vec2::from_angle(std::f32::consts::TAU * segment / SEGMENTS as f32);
    let place =
        |segment: f32| pose.position() - pose.nose().perp().rotate(outward(segment)) * radius_m;
    for segment in (0..SEGMENTS).map(|it| it as f32) {
        let Some(part) = ship.shield_toward(outward(segment + 0.5)) else { continue };
        let harvests =
            ship.layout().parts()[part].machines().shield.is_some_and(|it| it.harvest.is_some());
        let light = if harvests { styles::VOID } else { SHIELD }
            .lerp(Vec3::new(1.0, 0.25, 0.1), ship.heat(part))
            * 0.9;
        scene.over.push(Glow::streak(
            place(segment + 0.15),
            place(segment + 0.85),
            0.3 + 0.05 * radius_m,
            light,
        ));
    }
}
