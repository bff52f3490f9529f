//! Draws a vessel's hull, with what veils, songs, hits and death do to its look.

use glam::Vec3;
use hullsong_arena::Vessel;
use hullsong_pilot::Stage;
use hullsong_render::{Hull, Scene, linear_rgb};
use hullsong_ship::{Design, VeilKind};

use crate::{Pose, hull_cache::HullCache, songs};

/// Wreckage fades out over this long before it crumbles.
const WRECK_FADE_S: f32 = 1.5;

/// A design's accent colour, as linear light.
pub(crate) fn paint(design: &Design) -> Vec3 {
    linear_rgb(design.livery().accent().rgb())
}

/// Draws a vessel. `flashes` gives the index and the brightness of each part that flashes.
pub(crate) fn draw(
    vessel: &Vessel,
    pose: Pose,
    flashes: impl Iterator<Item = (usize, f32)>,
    cache: &mut HullCache,
    scene: &mut Scene,
) {
    let ship = vessel.ship();
    let hull = cache.hull(vessel.id(), ship, |states| {
        for (part, flash) in flashes {
            if let Some(state) = states.get_mut(part) {
                *state = state.with_flash(flash);
            }
        }
        for (index, part) in ship.live_parts().filter(|_| !ship.song_effects().is_empty()) {
            if let Some(tint) = songs::part_tint(ship, part, scene.time_s) {
                states[index] = states[index].with_tint(tint);
            }
        }
    });
    let (power, opacity) = power_and_opacity(vessel, scene.time_s);
    scene.hulls.push(pose.place(Hull { power, opacity, ..hull }));
}

fn power_and_opacity(vessel: &Vessel, time_s: f32) -> (f32, f32) {
    let ship = vessel.ship();
    if let Some(remaining_s) = vessel.crumbles_in_s() {
        (0.0, (remaining_s / WRECK_FADE_S).min(1.0))
    } else if vessel.pilot().as_warden().is_some_and(|warden| warden.stage() == Stage::Asleep)
        && ship.is_sealed()
    {
        (0.25, 1.0)
    } else if ship.layout().is_hulk() {
        (0.6, 1.0)
    } else if ship.is_veiled(VeilKind::Cloak) {
        (0.2, 0.3)
    } else if ship.is_veiled(VeilKind::Phase) {
        (1.0, 0.35 + 0.1 * (40.0 * time_s).sin())
    } else {
        (1.0, 1.0)
    }
}
