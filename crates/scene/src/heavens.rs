//! A star system in the picture: the globes that are near, previews of the rest, belts and weather.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_arena::Vessel;
use hullsong_galaxy::{CENTRE, Condition, Nature, StarClass};
use hullsong_game::{Forecast, Sky, View};
use hullsong_pilot::{Globe, SHADE_REACH};
use hullsong_render::{Glow, Orb, Scene};

use crate::likeness::{adorn, likeness, rubble, starlight, toward_light};

/// A preview's radius is its true angle times this, within these shares of the picture's height.
const PREVIEW: (f32, [f32; 2]) = (0.22, [0.007, 0.075]);
/// A black hole's is this many times that, and the centre's twice as many.
const HOLE_PREVIEW: f32 = 1.7;
/// A belt is this wide, with a rock for each step of this length, in player ships.
const BELT_PS: [f32; 2] = [9.0, 0.13];
/// The camera takes in a globe from this far above it, and wholly from the second.
const ADMIRED_PS: [f32; 2] = [11.0, 5.0];
/// It takes in at most this much of one.
const MOST_HELD_PS: f32 = 6.5;

/// `aspect` is the picture's width over its height.
pub(crate) fn draw(sky: &Sky, view: View, aspect: f32, lag_s: f32, scene: &mut Scene) {
    let (forecast, half) = (view.forecast(), Vec2::new(aspect, 1.0) * scene.lens.height_m / 2.0);
    scene.has_planet = false;
    let mut near = Vec::new();
    for globe in sky.globes() {
        let unrest = forecast.filter(|it| it.star == globe.id).map_or(0.0, |it| it.unrest);
        let Some(orb) = likeness(sky, globe.id, unrest) else { continue };
        let at = globe.position - globe.velocity * lag_s;
        let outside_m = ((at - scene.lens.centre).abs() - half).max(Vec2::ZERO).length();
        // Its preview fades in as the last of it leaves.
        let gone = (outside_m - globe.radius_m * (0.75 + 0.25 * orb.reach())) / sky.unit_m();
        if outside_m < globe.radius_m * orb.reach() {
            near.push(orb.at(at, globe.radius_m));
            // A ship has to stand out against a corona, a disc or rings.
            let is_over = |it: &&Vessel| {
                orb.reach() > 1.5
                    && it.motion().position.distance(at) < globe.radius_m * orb.reach()
            };
            let gloom = |it: &Vessel| {
                Glow::gloom(
                    it.motion().after(-lag_s).position,
                    2.2 * it.ship().mass().radius_m,
                    (3.0 - 3.0 * it.motion().position.distance(at) / globe.radius_m / orb.reach())
                        .min(0.9),
                )
            };
            scene.under.extend(view.in_sight().filter(is_over).map(gloom));
        }
        let mass = mass_of(sky, globe.id);
        let mut bend = (at, globe.radius_m * (1.0 - gone).clamp(0.0, 1.0));
        if gone > 1.0 && !sky.system().is_moon(globe.id) {
            let ((at, radius_m), opacity) = (
                preview(
                    globe,
                    if mass > 1.0 {
                        HOLE_PREVIEW * (1.0 + f32::from(sky.at() == CENTRE))
                    } else {
                        1.0
                    },
                    half,
                    scene,
                ),
                (gone - 1.0).min(1.0),
            );
            // It goes behind what is near.
            let gaps =
                sky.globes().map(|it| (it.position.distance(at) - it.radius_m) / radius_m - 1.0);
            let opacity = gaps.fold(opacity, f32::min).max(0.0);
            scene
                .orbs
                .push(orb.at(at, radius_m).faded(opacity * if globe.burns { 1.0 } else { 0.75 }));
            bend = (at, radius_m * opacity);
        }
        adorn(sky, globe.id, bend, scene);
        if mass != 0.0 {
            scene.bend = (bend.0, bend.1 * mass);
        }
    }
    let belts = sky.system().members().iter().enumerate().filter(|it| it.1.nature == Nature::Belt);
    belts.for_each(|(index, _)| _ = draw_belt(sky, index, half, scene));
    scene.orbs.extend(near);
    scene.haze = match sky.system().condition() {
        Some(Condition::Dust) => Vec3::new(0.13, 0.07, 0.025),
        Some(Condition::Radiation) => Vec3::new(0.02, 0.075, 0.02),
        Some(Condition::SlowedTime) => Vec3::new(0.02, 0.045, 0.12),
        _ => Vec3::ZERO,
    };
    // Where pilots see little, so does the player.
    scene.nebula =
        view.arena().environment().space.sight.powi(2) * if scene.bend.1 > 0.0 { 1.6 } else { 1.0 };
    forecast.into_iter().for_each(|it| _ = draw_weather(sky, it, view, scene));
}

/// Its Einstein radius, in its own radii.
fn mass_of(sky: &Sky, index: usize) -> f32 {
    match sky.system().stars().find(|it| it.0 == index).map(|it| it.1.class) {
        Some(StarClass::BlackHole | StarClass::DarkEnergyStar) => 1.9,
        Some(StarClass::NeutronStar | StarClass::QuarkStar) => 1.0,
        Some(StarClass::NegativeMass) => -1.4,
        _ => 0.0,
    }
}

/// Far off, it stands toward the edge of the picture, and moves little.
fn preview(globe: &Globe, enlarged: f32, half: Vec2, scene: &Scene) -> (Vec2, f32) {
    let ((way, range_m), (gain, [least, most])) =
        ((globe.position - scene.lens.centre).normalize_and_length(), PREVIEW);
    let share = (gain * globe.radius_m / range_m).clamp(least, most) * enlarged;
    // So that those which lie the same way do not hide each other.
    let out = 0.88 - 0.06 * (globe.id % 4) as f32 - 1.5 * share;
    (scene.lens.centre + way * half * out, share * scene.lens.height_m)
}

fn draw_belt(sky: &Sky, index: usize, half: Vec2, scene: &mut Scene) -> Option<()> {
    let (centre, [width_m, step_m]) =
        (sky.member(index)?.position, BELT_PS.map(|it| it * sky.unit_m()));
    let (radius_m, offset) =
        (sky.orbit_point(index, 0.0)?.distance(centre), scene.lens.centre - centre);
    if (offset.length() - radius_m).abs() > half.length() + width_m {
        return None;
    }
    let count = (TAU * radius_m / step_m) as i32;
    let (middle, span) =
        ((offset.to_angle() / TAU * count as f32) as i32, (1.2 * half.length() / step_m) as i32);
    for rock in (middle - span..middle + span).map(|it| it.rem_euclid(count.max(1))) {
        let [a, b, size, mark] = (rock as u32)
            .wrapping_mul(0x9e37_79b9)
            .rotate_left(13)
            .wrapping_mul(0x85eb_ca6b)
            .to_le_bytes()
            .map(|it| f32::from(it) / 255.0);
        let at = centre
            + Vec2::from_angle(TAU * rock as f32 / count as f32)
                * (radius_m + width_m * (a - b) / 2.0);
        let orb = Orb::planet(rubble(), toward_light(sky, at))
            .marked(rock as u16, scene.time_s * (mark - 0.5) * 0.5);
        scene.orbs.push(orb.at(at, sky.unit_m() * (0.05 + 0.5 * size.powi(6))));
    }
    Some(())
}

fn draw_weather(sky: &Sky, forecast: Forecast, view: View, scene: &mut Scene) -> Option<()> {
    let (light, from) =
        (starlight(sky.system().stars().next()?.1), sky.member(forecast.star)?.position);
    if let Some((rays, (along, sine))) = forecast.rays.and_then(|it| Some((it, it.beam?))) {
        let fan = |way: Vec2| {
            Glow::fan(from, from + way * rays.reach_m, rays.reach_m * sine, light * 0.7)
        };
        scene.under.extend([along, -along].map(fan));
        return None;
    }
    let is_reached = forecast.rays.is_none_or(|it| scene.lens.centre.distance(from) < it.reach_m);
    let glare =
        forecast.flare_left_s.map_or(0.14 * forecast.unrest.sqrt(), |left_s| 0.9 * left_s.min(1.0))
            * f32::from(is_reached);
    scene.haze += (light + 0.15) * glare;
    let shelter = Vec3::new(0.004, 0.04, 0.03)
        * forecast.flare_in_s.or(forecast.flare_left_s).map_or(0.0, |_| 1.0);
    for globe in
        view.arena().environment().space.globes.iter().filter(|it| !it.burns && glare > 0.0)
    {
        let tip = globe.position
            + (globe.position - from).normalize_or_zero() * SHADE_REACH * globe.radius_m;
        scene.under.push(Glow::shade(
            globe.position,
            tip,
            globe.radius_m * 1.05,
            (30.0 * glare).min(0.93),
            shelter,
        ));
    }
    Some(())
}

/// The circles that a camera on a `subject` holds in view, to show the globes near it.
pub(crate) fn sights(sky: &Sky, subject: Vec2, ps: f32) -> impl Iterator<Item = (Vec2, f32)> {
    sky.globes().filter(|it| !sky.system().is_moon(it.id)).filter_map(move |globe| {
        let (way, range_m) = (globe.position - subject).normalize_and_length();
        let [far, near] = ADMIRED_PS.map(|it| it * ps + globe.danger_m());
        let weight = ((far - range_m) / (far - near)).min(1.0);
        let held_m = (globe.radius_m * if globe.burns { 1.8 } else { 1.0 }).min(MOST_HELD_PS * ps);
        let centre_m = range_m - (globe.radius_m - held_m).max(0.0);
        (weight > 0.0).then_some((subject + way * centre_m * weight, held_m * weight))
    })
}
