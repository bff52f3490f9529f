//! What streams from a ship: flames that follow each throttle, and smoke from what is hurt.

use glam::{Vec2, Vec3};
use hullsong_arena::Vessel;
use hullsong_render::{Burst, Glow, Particle, Scene};
use hullsong_ship::{Part, Ship};

use crate::{Pose, effects::Effects, hulls::paint};

/// Below this a thruster is only trimming, and shows nothing.
const VISIBLE_THROTTLE: f32 = 0.06;

/// A nozzle's mouth, the way out of it, and its width.
fn nozzle(pose: Pose, part: &Part, push: Vec2) -> (Vec2, Vec2, f32) {
    let [across, along] = part.prototype().size.map(f32::from);
    (pose.centre(part) - pose.forward(part) * along * 0.45, -pose.direction(push), across)
}

pub(crate) fn draw_flames(ship: &Ship, pose: Pose, scene: &mut Scene) {
    let colour = paint(ship.layout().design());
    for (part, throttle, push) in ship.burning_rockets().filter(|it| it.1 > VISIBLE_THROTTLE) {
        let (mouth, outward, width_m) = nozzle(pose, part, push);
        let flicker =
            1.0 + 0.1 * (scene.time_s * 53.0 + part.centre().dot(Vec2::new(2.3, 4.1))).sin();
        let tip = mouth + outward * width_m * (0.6 + 5.2 * throttle) * flicker;
        let light = (colour + 0.05) * (0.9 + 2.4 * throttle);
        scene.under.push(Glow::flame(mouth, tip, width_m * (0.4 + 0.25 * throttle), light));
    }
}

/// Lets out one tick's particles.
pub(crate) fn emit(vessel: &Vessel, effects: &mut Effects) {
    let (ship, pose, velocity) = (vessel.ship(), Pose::of(vessel, 0.0), vessel.motion().velocity);
    for (part, throttle, push) in ship.burning_rockets() {
        if effects.chance(0.22 * throttle * throttle) {
            let (mouth, outward, width_m) = nozzle(pose, part, push);
            let embers = Burst::new(
                Particle::Ember,
                0.17 * width_m,
                0.7,
                paint(ship.layout().design()) * 1.3,
            );
            effects.emit(embers.leaving(mouth, velocity * 0.6).thrown(outward * 34.0, 3.5), 1);
        }
    }
    // One part a tick is looked at, so that a large ship smokes no more than a small one.
    let index = effects.below(ship.layout().parts().len());
    let at = pose.centre(&ship.layout().parts()[index]);
    if ship.has(index) && ship.heat(index) > 0.7 {
        let embers = Burst::new(Particle::Ember, 0.16, 1.0, Vec3::new(3.0, 0.9, 0.2));
        effects.emit(embers.leaving(at, velocity * 0.7).thrown(Vec2::ZERO, 5.0), 1);
    } else if ship.has(index) && ship.condition(index) < 0.45 && effects.chance(0.35) {
        let smoke = Burst::new(Particle::Smoke, 0.8, 1.5, Vec3::splat(0.05));
        effects.emit(smoke.leaving(at, velocity * 0.6).thrown(Vec2::ZERO, 3.0), 1);
    }
}
