//! Laser beams. A pulse lasts one tick in the game, but lingers on screen and stays on its gun.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use hullsong_arena::{Event as ArenaEvent, Weapon};
use hullsong_game::View;
use hullsong_pilot::ShipId;
use hullsong_render::{Glow, Scene};
use hullsong_ship::{Ship, ShotStyle};

use crate::{
    Pose,
    effects::Effects,
    emitter::{Emitter, FIRE_ORANGE},
    hulls::paint,
    shields::SHIELD_BLUE,
    ship_model::aim,
    shot_effects, shot_styles,
};

/// A pulse lingers until a laser can fire again, so that a held trigger makes one throbbing beam.
const PULSE_S: f32 = 0.17;
/// The same for a beam lance, which fires half as often.
const LANCE_PULSE_S: f32 = 0.32;
/// A ship that fires more beams than this has each drawn dimmer, or they would merge into a white
/// bar.
const FULL_BRIGHTNESS_BEAMS: f32 = 2.0;
const REFLECTED_PINK: Vec3 = Vec3::new(2.0, 0.5, 0.9);
pub(crate) const LIGHTNING_BLUE: Vec3 = Vec3::new(1.1, 1.5, 3.2);
const TRACER_S: f32 = PULSE_S / 2.0;
const LIGHTNING_S: f32 = 0.22;
/// How far each bend of a bolt lies to its side, as a share of its length.
const LIGHTNING_BENDS: [f32; 8] = [0.0, 0.05, -0.03, 0.07, -0.05, 0.02, -0.04, 0.0];

/// A beam from a gun, which moves with that gun.
#[derive(Clone, Copy, Debug)]
struct Pulse {
    length_m: f32,
    strength: f32,
    style: ShotStyle,
    age_s: f32,
}

impl Pulse {
    /// How much of its time the pulse has had, from 0 to 1.
    fn progress(&self) -> f32 {
        self.age_s / if self.style == ShotStyle::BeamLance { LANCE_PULSE_S } else { PULSE_S }
    }
}

/// A beam between two fixed points: a reflection, a stretch of lightning, or the shot of a point defence.
#[derive(Clone, Copy, Debug)]
struct Tracer {
    from: Vec2,
    to: Vec2,
    colour: Vec3,
    left_s: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Beams {
    /// The last pulse of each gun, by its ship and its part's index.
    pulses: BTreeMap<(ShipId, usize), Pulse>,
    tracers: Vec<Tracer>,
    /// The style of the last beam to be fired. The arena reports a beam's hit right after its firing.
    last_style: ShotStyle,
}

impl Beams {
    /// Starts the beam or the beam's hit that `event` reports, if it reports one.
    pub(crate) fn observe(&mut self, event: &ArenaEvent, view: View, effects: &mut Effects) {
        match *event {
            ArenaEvent::BeamFired { ship, part, length_m, last_resort, style, .. } => {
                let strength = if last_resort { 0.4 } else { 1.0 };
                self.pulses.insert((ship, part), Pulse { length_m, strength, style, age_s: 0.0 });
                self.last_style = style;
            }
            ArenaEvent::Hit { by, weapon: Weapon::Beam, at, velocity, direction, .. } => {
                let shooter = view.arena().vessel(by);
                let colour =
                    shooter.map_or(FIRE_ORANGE, |vessel| paint(vessel.ship().layout().design()));
                let emitter = Emitter::new(effects, at, velocity);
                let brightness = self.share_for_each_beam(by);
                shot_effects::beam_hit(emitter, direction, colour, brightness, self.last_style);
            }
            ArenaEvent::Reflected { from, to } => {
                self.tracers.push(Tracer { from, to, colour: REFLECTED_PINK, left_s: TRACER_S });
            }
            ArenaEvent::Intercepted { from, at } => {
                self.tracers.push(Tracer {
                    from,
                    to: at,
                    colour: SHIELD_BLUE * 2.0,
                    left_s: TRACER_S,
                });
            }
            ArenaEvent::Arced { from, to, part, .. } => {
                let aside = (to - from).perp() * if part % 2 == 0 { 1.0 } else { -1.0 };
                let last = LIGHTNING_BENDS.len() - 1;
                let bend = |index: usize| {
                    from.lerp(to, index as f32 / last as f32) + aside * LIGHTNING_BENDS[index]
                };
                self.tracers.extend((0..last).map(|index| Tracer {
                    from: bend(index),
                    to: bend(index + 1),
                    colour: LIGHTNING_BLUE,
                    left_s: LIGHTNING_S,
                }));
            }
            _ => {}
        }
    }

    /// The share of its full brightness that each beam of a `ship` has if together they are to be no
    /// brighter than a few.
    fn share_for_each_beam(&self, ship: ShipId) -> f32 {
        let beam_count = self.pulses.range((ship, 0)..=(ship, usize::MAX)).count();
        (FULL_BRIGHTNESS_BEAMS / beam_count as f32).min(1.0)
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.tracers.retain_mut(|tracer| {
            tracer.left_s -= seconds;
            tracer.left_s > 0.0
        });
        self.pulses.retain(|_, pulse| {
            pulse.age_s += seconds;
            pulse.progress() < 1.0
        });
    }

    pub(crate) fn draw(&self, view: View, lag_s: f32, scene: &mut Scene) {
        for tracer in &self.tracers {
            scene.glows_in_front.push(Glow::beam(tracer.from, tracer.to, 0.5, tracer.colour));
        }
        for (&(id, gun), pulse) in &self.pulses {
            let Some(vessel) = view.arena().vessel(id) else { continue };
            let ship = vessel.ship();
            // A refit may have given the ship fewer parts since the gun fired.
            if gun >= ship.layout().parts().len() || !ship.has_part(gun) {
                continue;
            }
            let (from, direction) = muzzle(ship, Pose::of(vessel, lag_s), gun);
            let to = from + direction * pulse.length_m;
            let strength = pulse.strength * (1.0 - 0.6 * pulse.progress());
            let dimming = self.share_for_each_beam(id).powf(0.6);
            let colour = (paint(ship.layout().design()) + 0.04) * 2.0 * strength * dimming;
            shot_styles::draw_beam(pulse.style, from, to, 0.18 + 0.3 * strength, colour, scene);
        }
    }
}

/// The tip of the barrel of the part at index `gun`, and the direction in which it points.
fn muzzle(ship: &Ship, pose: Pose, gun: usize) -> (Vec2, Vec2) {
    let part = &ship.layout().parts()[gun];
    let direction = pose.rotate(aim(ship, gun));
    (pose.part_centre(part) + direction * part.prototype().model.muzzle_m(), direction)
}
