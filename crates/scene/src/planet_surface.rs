//! A planet's surface, with the lander on it. Each feature has a shape of its own as well as a
//! colour, so that colour-blind players can tell them apart.

use glam::{Vec2, Vec3};
use hullsong_encounter::{Feature, FeatureKind, Hazard, HazardKind, Lake, Lander, Surface};
use hullsong_galaxy::{BodyKind, Planet};
use hullsong_game::{Landing, RunView};
use hullsong_render::{
    Camera, CelestialSprite, CellState, Glow, Hull, PlanetStyle, ReliefBuilder, Scene, Solid,
    SolidShape, linear_rgb,
};

use crate::{
    ComfortOptions,
    celestial_style::{planet_style, rock_style},
    geometry::{numbered_spokes, spokes},
    surface_models,
};

const VIEW_HEIGHT_M: f32 = 64.0;
const WATER_BLUE: Vec3 = Vec3::new(0.01, 0.05, 0.13);
const LANDER_CYAN: Vec3 = Vec3::new(0.05, 0.65, 0.9);
const SHADOW_OFFSET_M: Vec2 = Vec2::new(0.6, -0.8);
const ROCK_COUNT: u16 = 320;
const HILL_COUNT: u16 = 70;
const SHORE_SAND: Vec3 = Vec3::new(0.09, 0.075, 0.04);
/// The crosshair of the strike from orbit shows only while a vault is within this range.
const CROSSHAIR_RANGE_M: f32 = 40.0;

/// The display colour of a feature on the ground, in the world and in the UI.
pub fn colour_of_feature(kind: FeatureKind) -> [u8; 3] {
    match kind {
        FeatureKind::Deposit => [0xff, 0xd8, 0x4d],
        FeatureKind::Critter => [0x90, 0xf0, 0x70],
        FeatureKind::Beast | FeatureKind::Mine => [0xff, 0x5c, 0x58],
        FeatureKind::Vault | FeatureKind::Relic => [0xff, 0x86, 0xdc],
        FeatureKind::Cache | FeatureKind::Sunken => [0x70, 0xe0, 0xff],
    }
}

/// Builds the whole scene of a landing, which replaces the scene in space.
pub(crate) fn scene(
    landing: &Landing,
    run: RunView,
    time_s: f32,
    lag_s: f32,
    comfort: ComfortOptions,
) -> Scene {
    let lander = &landing.lander;
    let position = lander.position - lander.velocity * lag_s;
    let camera = Camera::new(position + lander.velocity * 0.2, VIEW_HEIGHT_M);
    let mut scene = Scene {
        time_s,
        has_backdrop_planet: false,
        nebula_brightness: 0.3,
        ..Scene::new(camera, 0)
    };
    if comfort.flashes {
        scene.damage_vignette = (1.0 - 2.5 * lander.since_damage_s).max(0.0);
    }
    if let Some(body) = run.system().live().system().bodies().get(landing.body)
        && let BodyKind::Planet(planet) = body.kind
    {
        draw_ground(&planet, &mut scene);
    }
    draw_lakes(&lander.surface.lakes, &mut scene);
    let boundary_dot =
        |direction: Vec2| Glow::square(direction * (Surface::RADIUS_M + 2.0), 0.3, LANDER_CYAN);
    scene.glows_behind.extend(spokes(160, 0.0).map(boundary_dot));
    for feature in lander.visible_features() {
        draw_feature(feature, position, &mut scene);
    }
    for hazard in &lander.hazards {
        draw_hazard(hazard, comfort, &mut scene);
    }
    draw_lander(lander, position, &mut scene);
    scene
}

/// Draws the ground as one huge, dry sprite in the planet's colours, strewn with rocks.
fn draw_ground(planet: &Planet, scene: &mut Scene) {
    let from_orbit = planet_style(planet);
    let highland = from_orbit.highland;
    // A planet with a sea has the sea's colour for its lowland, which would not do for dry ground.
    let lowland = if from_orbit.sea_level > 0.0 { highland * 0.35 } else { from_orbit.lowland };
    let ground = PlanetStyle {
        lowland: lowland * 0.6,
        highland: highland * 0.6,
        atmosphere: from_orbit.atmosphere,
        banding: from_orbit.banding,
        crater_depth: 1.0,
        ..PlanetStyle::default()
    };
    let ground =
        CelestialSprite::planet(ground, Vec2::new(-0.1, 0.15)).with_seed(planet.seed as u16);
    scene.celestial_sprites.push(ground.at(Vec2::ZERO, 1.22 * Surface::RADIUS_M));

    // A hill is lit on the side toward the sun and shaded on the other. A crater is the reverse.
    for seed in 0..HILL_COUNT {
        let centre = scattered(seed, HILL_COUNT).perp();
        let radius_m = 6.0 + 3.0 * (5.0 * f32::from(seed)).sin();
        let slope = SHADOW_OFFSET_M * radius_m * if seed.is_multiple_of(3) { -0.3 } else { 0.45 };
        scene.glows_behind.extend([
            Glow::dark_patch(centre + slope, radius_m, 0.42),
            Glow::halo(centre - slope, 1.3 * radius_m, highland * 0.4),
        ]);
    }

    let rock = PlanetStyle { lowland: lowland * 0.5, highland: highland * 0.7, ..rock_style() };
    let rock = CelestialSprite::planet(rock, Vec2::new(-0.6, 0.8));
    for seed in 0..ROCK_COUNT {
        let (index, centre) = (f32::from(seed), scattered(seed, ROCK_COUNT));
        let radius_m = 0.35 + 1.6 * (7.0 * index).sin().powi(8);
        scene.glows_behind.push(Glow::dark_patch(
            centre + 1.3 * radius_m * SHADOW_OFFSET_M,
            radius_m,
            0.5,
        ));
        scene.celestial_sprites.push(rock.with_seed(seed).at(centre, radius_m));
    }
}

/// One of `count` points that a jittered sunflower spiral spreads evenly over the ground.
fn scattered(number: u16, count: u16) -> Vec2 {
    let index = f32::from(number);
    Vec2::from_angle(2.4 * index + index.sin())
        * Surface::RADIUS_M
        * (index / f32::from(count)).sqrt()
}

/// Draws every shore before any water, so that lakes which overlap become one.
fn draw_lakes(lakes: &[Lake], scene: &mut Scene) {
    let coves = || {
        lakes.iter().flat_map(|&Lake { centre, radius_m }| {
            let rim = numbered_spokes(9, radius_m).map(move |(cove, way)| {
                (
                    centre + way * 0.6 * radius_m,
                    radius_m * (0.52 + 0.1 * (3.0 * cove + radius_m).sin()),
                )
            });
            rim.chain([(centre, 0.9 * radius_m)])
        })
    };
    let glows = &mut scene.glows_behind;
    glows.extend(coves().map(|(at, radius_m)| Glow::halo(at, 2.0 * radius_m, SHORE_SAND)));
    glows.extend(coves().flat_map(|(at, radius_m)| [Glow::dark_patch(at, radius_m, 1.0); 2]));
    glows.extend(coves().map(|(at, radius_m)| Glow::halo(at, 1.7 * radius_m, WATER_BLUE * 1.6)));
    glows.extend(coves().map(|(at, radius_m)| {
        let swell = (0.8 * scene.time_s + at.x).sin();
        let half = Vec2::X * 0.2 * radius_m;
        Glow::streak(at - half + swell, at + half + swell, 0.15, WATER_BLUE * 2.0 * (1.0 + swell))
    }));
}

/// Draws a feature. A beast faces the `lander`, and a critter faces away from it.
fn draw_feature(feature: &Feature, lander: Vec2, scene: &mut Scene) {
    let centre = feature.position;
    // Each feature's animation is offset, so that they do not all move in step.
    let time_s = scene.time_s + f32::from(feature.number);
    let is_stunned = feature.stunned_s > 0.0;
    let colour = linear_rgb(colour_of_feature(feature.kind));
    let toward_lander = (lander - centre).normalize_or(Vec2::Y);
    let facing = match feature.kind {
        FeatureKind::Beast if !is_stunned => toward_lander,
        FeatureKind::Critter if !is_stunned => -toward_lander,
        _ => Vec2::from_angle(f32::from(feature.number)),
    };
    let is_left_stride = is_stunned || (5.0 * time_s).fract() < 0.5;
    let model = surface_models::feature(feature.kind, colour, is_left_stride).at(centre, facing);
    let opacity = if feature.kind == FeatureKind::Sunken { 0.55 } else { 1.0 };
    scene.hulls.push(Hull { opacity, power: if is_stunned { 0.4 } else { 1.0 }, ..model });
    scene.glows_behind.extend([
        Glow::dark_patch(centre + SHADOW_OFFSET_M, 3.2, 0.6),
        Glow::halo(centre, 4.5, colour * (0.2 + 0.08 * (3.0 * time_s).sin())),
    ]);
    if is_stunned {
        let dizzy_dot =
            |direction: Vec2| Glow::square(centre + direction * 1.8, 0.3, Vec3::splat(1.5));
        scene.glows_in_front.extend(spokes(3, time_s).map(dizzy_dot));
    }
}

fn draw_hazard(hazard: &Hazard, comfort: ComfortOptions, scene: &mut Scene) {
    let centre = hazard.position;
    let radius_m = hazard.kind.radius_m();
    let progress = hazard.progress();
    let remaining = 1.0 - progress;
    let colour = match hazard.kind {
        HazardKind::Lightning => Vec3::new(0.5, 0.6, 1.6),
        HazardKind::Strike => LANDER_CYAN,
        HazardKind::Quake => Vec3::new(0.9, 0.55, 0.2),
        HazardKind::Fire | HazardKind::Mine => Vec3::new(1.0, 0.25, 0.1),
    };
    // Progress is negative during the warning, which is a ring that fills up.
    if progress < 0.0 {
        scene.glows_behind.extend([
            Glow::ring(centre, radius_m, 0.7, colour * 0.9),
            Glow::ring(centre, radius_m * (1.0 + progress), radius_m, colour * 0.25),
        ]);
        return;
    }
    let bolt = |zigzag_m: f32| {
        let joint = move |step: f32| {
            centre + Vec2::new(zigzag_m * (7.0 * step + centre.x).sin() * step.min(1.0), 9.0 * step)
        };
        (0..8_u8).map(f32::from).map(move |step| {
            Glow::beam(joint(step), joint(step + 1.0), 1.2 * remaining, colour * 3.0)
        })
    };
    let flash = if comfort.flashes { 1.0 } else { 0.15 };
    let blast = [
        Glow::halo(centre, 2.5 * radius_m, (colour + 0.3) * 5.0 * remaining * flash),
        Glow::ring(centre, radius_m * (0.5 + progress), 2.0, colour * 2.0 * remaining),
    ];
    match hazard.kind {
        HazardKind::Quake => {
            for (crack, direction) in numbered_spokes(9, centre.x) {
                let kink = direction + direction.perp() * 0.3 * (5.0 * crack).sin();
                let bend = centre + kink * radius_m * 0.5;
                scene.glows_behind.extend([
                    Glow::beam(centre, bend, 0.5 * remaining, colour),
                    Glow::beam(bend, centre + direction * radius_m, 0.35 * remaining, colour),
                    Glow::ring(centre, radius_m * (3.0 * progress).fract(), 1.5, colour * 0.06),
                ]);
            }
        }
        HazardKind::Fire => {
            let colour = Vec3::new(1.6, 0.4, 0.05) * (5.0 * remaining).min(1.0);
            for (flame, direction) in numbered_spokes(7, 0.3 * scene.time_s) {
                let root = centre + direction * 0.5 * radius_m;
                let flicker = 1.1 + 0.4 * (11.0 * scene.time_s + 3.0 * flame).sin();
                let tip = root + Vec2::Y * radius_m * flicker;
                scene.glows_in_front.push(Glow::flame(root, tip, 0.55 * radius_m, colour));
            }
        }
        HazardKind::Lightning => scene.glows_in_front.extend(bolt(2.5).chain(blast)),
        HazardKind::Strike => scene.glows_in_front.extend(bolt(0.0).chain(blast)),
        HazardKind::Mine => scene.glows_in_front.extend(blast),
    }
}

fn draw_lander(lander: &Lander, position: Vec2, scene: &mut Scene) {
    scene.hulls.push(lander_hull(lander).at(position, lander.heading));
    let ahead = |distance_m: f32| position + lander.heading * distance_m;
    let headlight = Glow::cone(position, ahead(20.0), 8.0, Vec3::new(0.1, 0.11, 0.1));
    scene.glows_behind.extend([Glow::dark_patch(position, 4.5, 0.7), headlight]);

    if lander.last_stun.age_s < 0.15 {
        scene.glows_in_front.push(Glow::beam(
            ahead(2.5),
            lander.last_stun.position,
            0.6,
            Vec3::new(0.6, 2.0, 0.8),
        ));
    }
    let is_nearby_vault = |feature: &Feature| {
        feature.kind == FeatureKind::Vault
            && feature.position.distance(position) < CROSSHAIR_RANGE_M
    };
    if let Some(target) = lander.strike_target()
        && lander.visible_features().any(is_nearby_vault)
    {
        for direction in spokes(4, 0.0) {
            let arm =
                Glow::streak(target + direction, target + direction * 2.5, 0.3, LANDER_CYAN * 3.0);
            scene.glows_in_front.push(arm);
        }
    }
}

fn lander_hull(lander: &Lander) -> Hull {
    use SolidShape::{Box, Capsule, Cylinder};
    let solid = |shape, centre: [f32; 2], size: [f32; 2], colour| {
        Solid::new(shape, centre.into(), size.into(), colour)
    };
    let wheels = [[-1.4, 1.0], [1.4, 1.0], [-1.4, -1.0], [1.4, -1.0]].map(|centre| Solid {
        bevel: 0.2,
        corner: 0.2,
        ..solid(Box, centre, [0.8, 1.4], Vec3::splat(0.08))
    });
    let body = [
        Solid {
            height: 0.8,
            bevel: 0.4,
            corner: 0.5,
            taper: 0.2,
            ..solid(Box, [0.0, 0.0], [2.4, 3.3], LANDER_CYAN * 0.7)
        },
        Solid { height: 1.0, ..solid(Cylinder, [0.0, 1.7], [0.32, 1.6], Vec3::splat(0.4)) },
        Solid { height: 1.3, ..solid(Capsule, [0.0, 0.7], [1.0, 1.0], Vec3::splat(0.4)) },
        Solid {
            height: 1.1,
            glow: 0.5,
            ..solid(Capsule, [0.0, -0.7], [0.8, 0.8], LANDER_CYAN + 0.3)
        },
    ];
    let mut relief = ReliefBuilder::default();
    wheels.into_iter().chain(body).for_each(|solid| relief.add_solid(solid));
    Hull::uniform(relief.build().into(), CellState::INTACT.with_damage(0.8 * (1.0 - lander.hull)))
}
