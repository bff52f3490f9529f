//! The arcs of a ship's shields, which flare where they are hit.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_arena::{Event as ArenaEvent, Vessel};
use hullsong_game::View;
use hullsong_pilot::ShipId;
use hullsong_render::{Glow, Scene};

use crate::{Pose, shot_styles::VOID_VIOLET};

pub(crate) const SHIELD_BLUE: Vec3 = Vec3::new(0.2, 0.6, 1.0);
const OVERHEATED_RED: Vec3 = Vec3::new(1.0, 0.25, 0.1);
/// The number of straight pieces in a full circle.
const SEGMENTS: usize = 56;
const FLARE_S: f32 = 0.45;
/// How far a flare has spread to each side of its hit by the time that it has faded.
const FLARE_SPREAD_RAD: f32 = 0.8;
const MAX_FLARES: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Flare {
    ship: ShipId,
    /// The unit vector from the ship to the hit.
    outward: Vec2,
    age_s: f32,
}

impl Flare {
    /// How brightly the flare lights its shield in one direction, from 0 to 1.
    fn brightness(&self, outward: Vec2) -> f32 {
        let progress = self.age_s / FLARE_S;
        let spread_rad = FLARE_SPREAD_RAD * (0.4 + 0.6 * progress);
        (1.0 - self.outward.angle_to(outward).abs() / spread_rad).max(0.0) * (1.0 - progress)
    }
}

/// The recent hits on shields.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shields {
    flares: Vec<Flare>,
}

impl Shields {
    pub(crate) fn observe(&mut self, event: &ArenaEvent, view: View) {
        if let ArenaEvent::Shielded { ship, at, .. } = *event
            && let Some(vessel) = view.arena().vessel(ship)
            && self.flares.len() < MAX_FLARES
        {
            let outward = (at - vessel.motion().position).normalize_or(Vec2::Y);
            self.flares.push(Flare { ship, outward, age_s: 0.0 });
        }
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.flares.retain_mut(|flare| {
            flare.age_s += seconds;
            flare.age_s < FLARE_S
        });
    }

    /// Draws a faint arc on each side that a shield covers, with a lattice where it has been hit.
    /// The arc reddens, and breaks into dashes, as its shield heats up.
    pub(crate) fn draw(&self, vessel: &Vessel, pose: Pose, scene: &mut Scene) {
        let ship = vessel.ship();
        let Some(radius_m) = ship.shield_radius_m().filter(|_| vessel.is_active()) else { return };
        let outward = |segment: f32| Vec2::from_angle(TAU * segment / SEGMENTS as f32);
        let point = |segment: f32, depth: f32| {
            pose.position() + pose.rotate(outward(segment)) * radius_m * (1.0 - 0.085 * depth)
        };
        for middle in (0..SEGMENTS).map(|segment| segment as f32 + 0.5) {
            let Some(part) = ship.shield_toward(outward(middle), false) else { continue };
            let shield = ship.layout().parts()[part].machines().shield;
            let is_absorbing = shield.is_some_and(|shield| shield.harvest.is_some());
            let heat = ship.heat(part).min(1.0);
            let colour =
                if is_absorbing { VOID_VIOLET } else { SHIELD_BLUE }.lerp(OVERHEATED_RED, heat);
            let own_flares = self.flares.iter().filter(|flare| flare.ship == vessel.id());
            let flare = own_flares
                .map(|flare| flare.brightness(pose.rotate(outward(middle))))
                .fold(0.0, f32::max);
            let width_m = 0.14 + 0.012 * radius_m;
            let mut line = |from, to, brightness: f32| {
                scene.glows_in_front.push(Glow::streak(from, to, width_m, colour * brightness))
            };
            let half = 0.45 - 0.35 * heat;
            line(point(middle - half, 0.0), point(middle + half, 0.0), 0.55 + 5.0 * flare);
            for depth in [0.0, 1.0, 2.0].into_iter().filter(|_| flare > 0.0) {
                for side in [-0.5, 0.5] {
                    line(
                        point(middle - side, depth),
                        point(middle + side, depth + 1.0),
                        flare * (1.5 - 0.55 * depth),
                    );
                }
            }
        }
    }
}
