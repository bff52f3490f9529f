//! What streams from a ship: flames from its thrusters, and smoke and embers from damaged parts.

use glam::{Vec2, Vec3};
use hullsong_arena::Vessel;
use hullsong_render::{Glow, ParticleBurst, ParticleKind, PointLight, Scene};
use hullsong_ship::{Part, Ship};

use crate::{Pose, effects::Effects, hulls::paint};

/// A thruster at less throttle than this is only trimming, and shows no flame.
const MIN_VISIBLE_THROTTLE: f32 = 0.06;
/// A thruster at more throttle than this lights the hulls near it.
const MIN_LIGHTING_THROTTLE: f32 = 0.5;
/// The length of the flame of a thruster that is one cell wide, and at rest.
const IDLE_FLAME_M: f32 = 1.45;

struct Nozzle {
    mouth: Vec2,
    /// The unit vector along which the exhaust leaves.
    outward: Vec2,
    width_m: f32,
}

impl Nozzle {
    /// The nozzle of a `thruster` that pushes along `thrust_direction`, in the ship's frame.
    fn new(pose: Pose, thruster: &Part, thrust_direction: Vec2) -> Self {
        let [width_m, length_m] = thruster.prototype().size.map(f32::from);
        Self {
            mouth: pose.part_centre(thruster) - pose.part_forward(thruster) * length_m * 0.45,
            outward: -pose.rotate(thrust_direction),
            width_m,
        }
    }
}

pub(crate) fn draw_flames(ship: &Ship, pose: Pose, scene: &mut Scene) {
    let paint = paint(ship.layout().design());
    for (thruster, throttle, direction) in ship.burning_rockets() {
        if throttle <= MIN_VISIBLE_THROTTLE {
            continue;
        }
        let Nozzle { mouth, outward, width_m } = Nozzle::new(pose, thruster, direction);
        let phase = thruster.centre().dot(Vec2::new(2.3, 4.1));
        let flicker = 1.0 + 0.1 * (scene.time_s * 53.0 + phase).sin();
        let tip = mouth + outward * width_m.powf(0.8) * (0.8 + 4.4 * throttle) * flicker;
        let colour = (paint + 0.05) * (0.9 + 2.4 * throttle);
        if throttle > MIN_LIGHTING_THROTTLE {
            let radius_m = 2.0 + 2.0 * width_m;
            scene.lights.push(PointLight {
                centre: mouth + outward,
                radius_m,
                colour: colour * 0.5,
            });
        }
        scene.glows_behind.push(Glow::flame(mouth, tip, width_m * (0.4 + 0.25 * throttle), colour));
    }
}

/// Draws a short, steady flame in every thruster of a ship that is flown, so that its engines can be
/// told from its guns even at rest.
pub(crate) fn draw_idle_flames(ship: &Ship, pose: Pose, scene: &mut Scene) {
    let colour = (paint(ship.layout().design()) + 0.05) * 1.5;
    for (_, thruster) in ship.live_parts().filter(|(_, part)| part.machines().rocket.is_some()) {
        let Nozzle { mouth, outward, width_m } = Nozzle::new(pose, thruster, thruster.forward());
        let tip = mouth + outward * IDLE_FLAME_M * width_m.powf(0.8);
        scene.glows_behind.push(Glow::flame(mouth, tip, 0.42 * width_m, colour));
    }
}

/// Emits one tick's particles from a vessel's thrusters and damaged parts.
pub(crate) fn emit_particles(vessel: &Vessel, effects: &mut Effects) {
    let ship = vessel.ship();
    let pose = Pose::of(vessel, 0.0);
    let velocity = vessel.motion().velocity;
    for (thruster, throttle, direction) in ship.burning_rockets() {
        if effects.random_bool(0.08 * throttle * throttle) {
            let Nozzle { mouth, outward, width_m } = Nozzle::new(pose, thruster, direction);
            let colour = paint(ship.layout().design()) * 1.3;
            let embers = ParticleBurst::new(ParticleKind::Ember, 0.1 * width_m, 0.6, colour);
            effects.add_bursts(embers.at(mouth, velocity * 0.6).thrown(outward * 34.0, 3.5), 1);
        }
    }
    // Only one part is sampled in a tick, so that a large ship smokes no more than a small one.
    let part = effects.random_index(ship.layout().parts().len());
    let origin = pose.part_centre(&ship.layout().parts()[part]);
    if !ship.has_part(part) {
        // Gas leaks out where a lost part was joined to one that is left.
        let joints = ship.layout().parts()[part].joints();
        if let Some(&stump) = joints.iter().find(|&&other| ship.has_part(other)) {
            let outward =
                (origin - pose.part_centre(&ship.layout().parts()[stump])).normalize_or_zero();
            let gas =
                ParticleBurst::new(ParticleKind::Smoke, 0.35, 0.8, Vec3::new(0.22, 0.26, 0.3));
            effects.add_bursts(
                gas.at(origin - outward / 2.0, velocity).thrown(outward * 12.0, 1.0),
                1,
            );
        }
    } else if ship.heat(part) > 0.7 {
        let embers = ParticleBurst::new(ParticleKind::Ember, 0.16, 1.0, Vec3::new(3.0, 0.9, 0.2));
        effects.add_bursts(embers.at(origin, velocity * 0.7).thrown(Vec2::ZERO, 5.0), 1);
    } else if ship.health_fraction(part) < 0.45 && effects.random_bool(0.35) {
        let smoke = ParticleBurst::new(ParticleKind::Smoke, 0.8, 1.5, Vec3::splat(0.05));
        effects.add_bursts(smoke.at(origin, velocity * 0.6).thrown(Vec2::ZERO, 3.0), 1);
    }
}
