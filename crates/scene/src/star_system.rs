//! Draws the current star system: nearby stars and planets, miniatures of distant ones, asteroid
//! belts and the star's weather.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_arena::RayBeam;
use hullsong_galaxy::{BodyKind, CENTRE, SystemCondition};
use hullsong_game::{Forecast, LiveSystem, View};
use hullsong_pilot::{CelestialBody, SHADOW_LENGTH_RADII};
use hullsong_render::{Camera, CelestialSprite, Glow, GravitationalLens, Scene};

use crate::{
    celestial_sprite,
    celestial_style::{
        draw_emissions, einstein_radius, key_light, light_direction, rock_style, star_colour,
    },
    geometry::{Circle, half_view},
};

/// A miniature's radius, as a share of the view's height, is the body's angular radius times this.
const MINIATURE_SCALE: f32 = 0.22;
const MIN_MINIATURE_SHARE: f32 = 0.007;
const MAX_MINIATURE_SHARE: f32 = 0.075;
/// A black hole's miniature is enlarged by this, and by twice this at the galaxy's centre.
const BLACK_HOLE_ENLARGEMENT: f32 = 1.7;
const BELT_WIDTH_PS: f32 = 9.0;
/// The distance along a belt from one asteroid to the next.
const ASTEROID_SPACING_PS: f32 = 0.13;
/// The camera begins to frame a body from this far outside its danger zone.
const FRAMING_STARTS_PS: f32 = 11.0;
/// The camera frames a body fully from this far outside its danger zone.
const FRAMING_COMPLETE_PS: f32 = 5.0;
/// The camera frames only the near side of a body whose radius is larger than this.
const MAX_FRAMED_RADIUS_PS: f32 = 6.5;

/// Draws `system`. `aspect` is the view's width over its height.
pub(crate) fn draw(system: &LiveSystem, view: View, aspect: f32, lag_s: f32, scene: &mut Scene) {
    let forecast = view.forecast();
    let half_view = half_view(scene.camera, aspect);
    scene.has_backdrop_planet = false;
    scene.key_light = key_light(system, scene.camera.centre).unwrap_or_default();
    // The bodies in view are added last, so that they cover miniatures and asteroids.
    let mut bodies_in_view = Vec::new();
    for body in system.globes() {
        let own_forecast = forecast.filter(|forecast| forecast.star == body.id);
        let activity = own_forecast.map_or(0.0, |forecast| forecast.activity);
        let Some(sprite) = celestial_sprite(system, body.id, activity) else { continue };
        let centre = body.position - body.velocity * lag_s;
        let off_screen_m =
            ((centre - scene.camera.centre).abs() - half_view).max(Vec2::ZERO).length();
        if off_screen_m < body.radius_m * sprite.extent() {
            bodies_in_view.push(sprite.at(centre, body.radius_m));
            let circle = Circle { centre, radius_m: body.radius_m };
            darken_behind_ships(circle, sprite.extent(), view, lag_s, scene);
        }

        // As a body leaves the screen, its jets and its lensing shrink away over one unit of
        // distance, and its miniature fades in over the next.
        let units_past_edge =
            (off_screen_m - body.radius_m * (0.75 + 0.25 * sprite.extent())) / system.unit_m();
        let shown = if units_past_edge > 1.0 && !system.system().is_moon(body.id) {
            let opacity = (units_past_edge - 1.0).min(1.0);
            draw_miniature(system, body, sprite, opacity, half_view, scene)
        } else {
            Circle { centre, radius_m: body.radius_m * (1.0 - units_past_edge).clamp(0.0, 1.0) }
        };
        draw_emissions(system, body.id, shown, scene);
        if let Some(radii) = einstein_radius(system, body.id) {
            let einstein_radius_m = shown.radius_m * radii;
            scene.lensing = GravitationalLens { centre: shown.centre, einstein_radius_m };
        }
    }
    for (index, body) in system.system().bodies().iter().enumerate() {
        if body.kind == BodyKind::Belt {
            draw_belt(system, index, half_view, scene);
        }
    }
    scene.celestial_sprites.extend(bodies_in_view);
    scene.haze = system.system().condition().map_or(Vec3::ZERO, condition_haze);
    // The nebula dims where pilots see little, and brightens behind a lens to show the bending.
    let lensing_boost = if scene.lensing.einstein_radius_m > 0.0 { 1.6 } else { 1.0 };
    scene.nebula_brightness = view.arena().environment().space.sight_factor.powi(2) * lensing_boost;
    if let Some(forecast) = forecast {
        draw_weather(system, forecast, view, scene);
    }
}

fn condition_haze(condition: SystemCondition) -> Vec3 {
    match condition {
        SystemCondition::Dust => Vec3::new(0.13, 0.07, 0.025),
        SystemCondition::Radiation => Vec3::new(0.02, 0.075, 0.02),
        SystemCondition::SlowedTime => Vec3::new(0.02, 0.045, 0.12),
    }
}

/// Puts a dark patch behind each ship that is over a corona, a disc or rings, so that it stands
/// out.
/// `extent` is how far those reach, in the body's radii.
fn darken_behind_ships(body: Circle, extent: f32, view: View, lag_s: f32, scene: &mut Scene) {
    if extent <= 1.5 {
        return;
    }
    for vessel in view.in_sight() {
        let distance_m = vessel.motion().position.distance(body.centre);
        if distance_m < body.radius_m * extent {
            let centre = vessel.motion().after(-lag_s).position;
            let radius_m = 2.2 * vessel.ship().mass().radius_m;
            let opacity = (3.0 - 3.0 * distance_m / body.radius_m / extent).min(0.9);
            scene.glows_behind.push(Glow::dark_patch(centre, radius_m, opacity));
        }
    }
}

/// Draws a small image of a distant body, toward the edge of the screen in the body's direction.
/// Returns the image's circle, with the radius scaled by its opacity.
fn draw_miniature(
    system: &LiveSystem,
    body: &CelestialBody,
    sprite: CelestialSprite,
    opacity: f32,
    half_view: Vec2,
    scene: &mut Scene,
) -> Circle {
    let Circle { centre, radius_m } = miniature_circle(system, body, half_view, scene.camera);
    // A miniature fades out where it would overlap a real body.
    let clearance =
        |other: &CelestialBody| (other.position.distance(centre) - other.radius_m) / radius_m - 1.0;
    let opacity = system.globes().map(clearance).fold(opacity, f32::min).max(0.0);
    let brightness = if body.burns { 1.0 } else { 0.75 };
    scene.celestial_sprites.push(sprite.at(centre, radius_m).with_opacity(opacity * brightness));
    Circle { centre, radius_m: radius_m * opacity }
}

fn miniature_circle(
    system: &LiveSystem,
    body: &CelestialBody,
    half_view: Vec2,
    camera: Camera,
) -> Circle {
    let is_black_hole = einstein_radius(system, body.id).is_some_and(|radii| radii > 1.0);
    let enlargement = match (is_black_hole, system.square() == CENTRE) {
        (false, _) => 1.0,
        (true, false) => BLACK_HOLE_ENLARGEMENT,
        (true, true) => BLACK_HOLE_ENLARGEMENT * 2.0,
    };
    let (direction, distance_m) = (body.position - camera.centre).normalize_and_length();
    let share = MINIATURE_SCALE * body.radius_m / distance_m;
    let share = share.clamp(MIN_MINIATURE_SHARE, MAX_MINIATURE_SHARE) * enlargement;
    // Miniatures are staggered, so that bodies in the same direction do not hide each other.
    let toward_edge = 0.88 - 0.06 * (body.id % 4) as f32 - 1.5 * share;
    Circle {
        centre: camera.centre + direction * half_view * toward_edge,
        radius_m: share * camera.height_m,
    }
}

/// Draws the asteroids of a belt that are near the camera. Each follows from its index in the belt.
fn draw_belt(system: &LiveSystem, belt: usize, half_view: Vec2, scene: &mut Scene) {
    let Some(parent) = system.body(belt) else { return };
    let Some(point_on_belt) = system.orbit_point(belt, 0.0) else { return };
    let radius_m = point_on_belt.distance(parent.position);
    let width_m = BELT_WIDTH_PS * system.unit_m();
    let spacing_m = ASTEROID_SPACING_PS * system.unit_m();
    let to_camera = scene.camera.centre - parent.position;
    if (to_camera.length() - radius_m).abs() > half_view.length() + width_m {
        return;
    }
    let count = (TAU * radius_m / spacing_m) as i32;
    let nearest = (to_camera.to_angle() / TAU * count as f32) as i32;
    let each_side = (1.2 * half_view.length() / spacing_m) as i32;
    for index in nearest - each_side..nearest + each_side {
        let index = index.rem_euclid(count.max(1));
        let hash =
            (index as u32).wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b);
        let [outward, inward, size, spin] = hash.to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let direction = Vec2::from_angle(TAU * index as f32 / count as f32);
        let centre = parent.position + direction * (radius_m + width_m * (outward - inward) / 2.0);
        let asteroid = CelestialSprite::planet(rock_style(), light_direction(system, centre))
            .with_seed(index as u16)
            .rotated(scene.time_s * (spin - 0.5) * 0.5)
            .at(centre, system.unit_m() * (0.05 + 0.5 * size.powi(6)));
        scene.celestial_sprites.push(asteroid);
    }
}

/// Draws a pulsar's beams, or else the glare of a flare and the shadows that give shelter from it.
fn draw_weather(system: &LiveSystem, forecast: Forecast, view: View, scene: &mut Scene) {
    let Some((_, first_star)) = system.system().stars().next() else { return };
    let Some(source) = system.body(forecast.star).map(|star| star.position) else { return };
    let colour = star_colour(first_star);
    if let Some(rays) = forecast.rays
        && let Some(RayBeam { direction, half_width_sine }) = rays.beam
    {
        for direction in [direction, -direction] {
            let end = source + direction * rays.reach_m;
            let radius_m = rays.reach_m * half_width_sine;
            scene.glows_behind.push(Glow::cone(source, end, radius_m, colour * 0.7));
        }
        return;
    }
    if forecast.rays.is_some_and(|rays| scene.camera.centre.distance(source) >= rays.reach_m) {
        return;
    }
    let glare = match forecast.flare_left_s {
        Some(remaining_s) => 0.45 * remaining_s.min(1.0),
        None => 0.09 * forecast.activity.sqrt(),
    };
    scene.haze += (colour + 0.15) * glare;
    if glare <= 0.0 {
        return;
    }
    // Shadows turn green while a flare threatens, to show that they are safe.
    let is_flare_due = forecast.flare_in_s.is_some() || forecast.flare_left_s.is_some();
    let tint = if is_flare_due { Vec3::new(0.004, 0.04, 0.03) } else { Vec3::ZERO };
    let opacity = (30.0 * glare).min(0.93);
    for planet in view.arena().environment().space.bodies.iter().filter(|body| !body.burns) {
        let away = (planet.position - source).normalize_or_zero();
        let end = planet.position + away * SHADOW_LENGTH_RADII * planet.radius_m;
        let shadow = Glow::shadow(planet.position, end, planet.radius_m * 1.05, opacity, tint);
        scene.glows_behind.push(shadow);
    }
}

/// The circles that a camera on `subject` should frame, to show the stars and planets near it. Each
/// circle grows out from the subject as its body comes nearer, so that the view changes smoothly.
pub(crate) fn framed_bodies(
    system: &LiveSystem,
    subject: Vec2,
    ps: f32,
) -> impl Iterator<Item = Circle> {
    system.globes().filter(|body| !system.system().is_moon(body.id)).filter_map(move |body| {
        let (direction, distance_m) = (body.position - subject).normalize_and_length();
        let starts_m = FRAMING_STARTS_PS * ps + body.danger_radius_m();
        let complete_m = FRAMING_COMPLETE_PS * ps + body.danger_radius_m();
        let weight = ((starts_m - distance_m) / (starts_m - complete_m)).min(1.0);
        let with_corona_m = body.radius_m * if body.burns { 1.8 } else { 1.0 };
        let radius_m = with_corona_m.min(MAX_FRAMED_RADIUS_PS * ps);
        let centre_distance_m = distance_m - (body.radius_m - radius_m).max(0.0);
        let centre = subject + direction * centre_distance_m * weight;
        (weight > 0.0).then_some(Circle { centre, radius_m: radius_m * weight })
    })
}
