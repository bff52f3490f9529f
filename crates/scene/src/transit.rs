//! The backdrop of a trip between the stars, which differs for each way to travel.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, Vec3};
use hullsong_game::{RunView, Transit, Way};
use hullsong_render::{CelestialSprite, Glow, GravitationalLens, PlanetStyle, Scene};

use crate::{
    GalaxyGlow,
    celestial_style::rock_style,
    geometry::Circle,
    starfield::{project_galaxy_point, view_height_ly},
    travel_sites::draw_wandering_region,
};

const BRASS: Vec3 = Vec3::new(1.0, 0.6, 0.2);
/// The cell sizes of the grids that are seen from AboveSpace.
const GRID_CELLS_LY: [f64; 5] = [16.0, 64.0, 256.0, 1024.0, 4096.0];
/// A grid whose cells are a smaller share of the view's height than this is not drawn.
const MIN_GRID_CELL_SHARE: f64 = 0.08;

/// Draws the surroundings of a `ship` in transit.
pub(crate) fn draw(transit: &Transit, run: RunView, ship: Vec2, scene: &mut Scene) {
    let height_m = scene.camera.height_m;
    let lens =
        |centre, share: f32| GravitationalLens { centre, einstein_radius_m: share * height_m };
    scene.has_backdrop_stars = false;
    scene.nebula_brightness = 0.35;
    match transit.way() {
        Way::Wormhole => {
            scene.lensing = lens(ship, 0.3);
            draw_tunnel(ship, Vec3::new(0.5, 0.2, 1.0), 0.7, 0.3, scene);
        }
        Way::Stargate => {
            scene.haze = Vec3::new(0.0, 0.06, 0.16);
            draw_tunnel(ship, Vec3::new(0.2, 0.7, 1.0), 1.3, 0.0, scene);
            draw_rings(ship, Vec3::new(0.3, 0.7, 1.0), 0.9, scene);
        }
        Way::BlackHole => {
            scene.lensing = lens(ship, 0.4);
            scene.has_backdrop_stars = true;
            scene.nebula_brightness = 1.5;
            draw_tunnel(ship, Vec3::new(1.0, 0.3, 0.05), -0.6, 1.2, scene);
        }
        Way::Teleporter => draw_rings(ship, Vec3::new(1.5, 1.5, 0.5), -2.0, scene),
        Way::Artifact => {
            draw_rings(ship, Vec3::new(1.0, 0.3, 0.7), 0.4, scene);
            draw_heptagram(ship, scene);
        }
        Way::PlusMinus => {
            scene.haze = Vec3::new(0.02, 0.16, 0.05);
            draw_hilbert_curves(ship, scene);
        }
        Way::Hyperspace => {
            scene.haze = Vec3::new(0.3, 0.012, 0.03) * (1.0 + 0.2 * scene.time_s.sin());
            scene.nebula_brightness = 0.8;
            scene.lensing =
                lens(ship + Vec2::from_angle(0.3 * scene.time_s) * 0.35 * height_m, -0.15);
        }
        Way::AboveSpace => draw_above_space(transit, run, ship, scene),
        Way::Ftl if transit.is_steered() => draw_ftl_streaks(transit, ship, scene),
        Way::Ftl => draw_clock_face(ship, scene),
        Way::Catapult => draw_catapult_flight(transit, run, ship, scene),
        Way::Wanderer => {
            scene.haze = Vec3::new(0.03, 0.09, 0.04);
            let skin = Circle { centre: scene.camera.centre, radius_m: 0.75 * height_m };
            draw_wandering_region(skin, Vec3::new(0.3, 0.9, 0.4), scene);
        }
        Way::Sublight | Way::Ferry => {
            scene.has_backdrop_stars = true;
            scene.nebula_brightness = 0.6;
        }
    }
    draw_obstacles(transit, scene);
}

/// Two numbers from 0 to 1 that are scattered evenly over successive indices.
fn scatter(index: usize) -> Vec2 {
    Vec2::new((index as f32 * 0.618_034).fract(), (index as f32 * 0.754_877).fract())
}

/// Draws streaks that fly out from `centre`, or into it if `rate_per_s` is negative. On its way
/// each winds round the centre by `twist_turns`.
fn draw_tunnel(centre: Vec2, colour: Vec3, rate_per_s: f32, twist_turns: f32, scene: &mut Scene) {
    let height_m = scene.camera.height_m;
    for index in 0..150 {
        let [turns, phase] = scatter(index).to_array();
        let point = |progress: f32| {
            let direction = Vec2::from_angle(TAU * (turns + twist_turns * progress));
            centre + direction * height_m * (0.05 + progress * progress)
        };
        let progress = (scene.time_s * rate_per_s + phase).rem_euclid(1.0);
        let head = point(progress + 0.03 + 0.05 * progress);
        let width_m = height_m * 0.012 * (0.2 + progress);
        scene.glows_behind.push(Glow::streak(
            point(progress),
            head,
            width_m,
            colour * 2.5 * progress,
        ));
    }
}

/// Draws rings that widen from `centre`, or close on it if `rate_per_s` is negative.
fn draw_rings(centre: Vec2, colour: Vec3, rate_per_s: f32, scene: &mut Scene) {
    let height_m = scene.camera.height_m;
    for phase in [0.0, 0.25, 0.5, 0.75] {
        let progress = (scene.time_s * rate_per_s + phase).rem_euclid(1.0);
        let radius_m = height_m * 0.7 * progress * progress;
        let colour = colour * (1.0 - progress) * 2.0 * progress;
        scene.glows_behind.push(Glow::ring(centre, radius_m, height_m * 0.08 * progress, colour));
    }
}

fn draw_heptagram(centre: Vec2, scene: &mut Scene) {
    let height_m = scene.camera.height_m;
    let corner = |index: usize| {
        centre + Vec2::from_angle(scene.time_s + TAU * 3.0 * index as f32 / 7.0) * height_m * 0.3
    };
    for index in 0..7 {
        scene.glows_behind.push(Glow::beam(
            corner(index),
            corner(index + 1),
            height_m * 0.008,
            BRASS,
        ));
    }
}

/// Draws three threads that fold like the space-filling curve that Plus and Minus follow, with a
/// pulse of light running along them.
fn draw_hilbert_curves(ship: Vec2, scene: &mut Scene) {
    const U: Vec2 = Vec2::Y;
    const R: Vec2 = Vec2::X;
    const D: Vec2 = Vec2::NEG_Y;
    const L: Vec2 = Vec2::NEG_X;
    #[rustfmt::skip]
    const STEPS: [Vec2; 30] = [
        U, R, D, R, R, U, L, U, R, U, L, L, D, L, U, U, U, R, D, R, R, U, L, U, R, U, L, L, D, L,
    ];
    let height_m = scene.camera.height_m;
    let middle_start = ship - Vec2::new(0.15, 0.65) * height_m;
    let starts = [-0.5, 0.0, 0.5].map(|shift| middle_start + Vec2::X * shift * height_m);
    let mut from = Vec2::ZERO;
    for (index, &step) in STEPS.iter().chain(&STEPS).enumerate() {
        let to = from + height_m * 0.1 * step;
        let phase = (0.4 * scene.time_s - index as f32 / STEPS.len() as f32).rem_euclid(1.0);
        let colour = Vec3::new(0.2, 1.0, 0.4) * (0.15 + 2.0 * (1.0 - phase).powi(6));
        for start in starts {
            scene.glows_behind.push(Glow::streak(
                start + from,
                start + to,
                height_m * 0.012,
                colour,
            ));
        }
        from = to;
    }
}

/// Draws the galaxy's grid far below, and a ring that shows how uncertain the ship's position is.
fn draw_above_space(transit: &Transit, run: RunView, ship: Vec2, scene: &mut Scene) {
    let camera = scene.camera;
    let project = |point_ly| project_galaxy_point(point_ly, ship, camera, run);
    let position_ly = transit.position_ly();
    let (altitude, uncertainty_ly) = transit.height().unwrap_or_default();
    let galaxy_glow = GalaxyGlow::colour_at(run.galaxy(), position_ly);
    scene.haze = galaxy_glow * 0.25 * altitude as f32 / 10.0 + Vec3::new(0.0, 0.02, 0.02);

    let height_ly = view_height_ly(run);
    for cell_ly in GRID_CELLS_LY {
        if cell_ly / height_ly <= MIN_GRID_CELL_SHARE {
            continue;
        }
        let brightness = (cell_ly / height_ly - MIN_GRID_CELL_SHARE).min(0.3) as f32;
        let colour = Vec3::new(0.2, 1.0, 0.7) * brightness;
        let each_side = (1.2 * height_ly / cell_ly) as i32 + 1;
        for line in -each_side..=each_side {
            for axis in DVec2::AXES {
                let along_ly = position_ly.dot(axis);
                let line_ly = ((along_ly / cell_ly).round() + f64::from(line)) * cell_ly;
                let middle = position_ly + axis * (line_ly - along_ly);
                let [from, to] =
                    [-1.3, 1.3].map(|end| project(middle + axis.perp() * end * height_ly));
                scene.glows_behind.push(Glow::streak(from, to, 0.004 * camera.height_m, colour));
            }
        }
    }
    let radius_m = project(position_ly + DVec2::X * uncertainty_ly).distance(ship);
    let ring = Glow::ring(ship, radius_m, 0.02 * camera.height_m, Vec3::new(0.8, 0.4, 0.1));
    scene.glows_behind.push(ring);
}

/// Draws the streaks that rush past a ship in FTL flight.
fn draw_ftl_streaks(transit: &Transit, ship: Vec2, scene: &mut Scene) {
    let height_m = scene.camera.height_m;
    let ahead = transit.velocity().normalize_or_zero().as_vec2() * height_m;
    scene.haze = Vec3::new(0.01, 0.04, 0.12);
    for index in 0..70 {
        let [lane, phase] = scatter(index).to_array();
        let progress = (0.9 * scene.time_s + phase).fract();
        let tail = ship + ahead.perp() * (2.0 * lane - 1.0) + ahead * (1.0 - 2.0 * progress);
        let colour = Vec3::new(0.08, 0.17, 0.4);
        scene.glows_behind.push(Glow::streak(tail, tail + ahead * 0.14, 0.005 * height_m, colour));
    }
}

/// Draws a turning clock face, for an FTL trip that the player only waits out.
fn draw_clock_face(centre: Vec2, scene: &mut Scene) {
    let height_m = scene.camera.height_m;
    scene.haze = Vec3::new(0.1, 0.06, 0.02);
    for hour in 0..12 {
        let mark =
            Vec2::from_angle(TAU * hour as f32 / 12.0 + 0.3 * scene.time_s) * 0.16 * height_m;
        scene.glows_behind.push(Glow::beam(
            centre + mark,
            centre + mark * 1.2,
            0.008 * height_m,
            BRASS,
        ));
    }
    let rim = Glow::ring(centre, 0.15 * height_m, 0.08 * height_m, Vec3::new(0.8, 0.5, 0.15));
    scene.glows_behind.push(rim);
}

/// Draws the predicted path while the catapult is being aimed, and a trail once it has thrown.
fn draw_catapult_flight(transit: &Transit, run: RunView, ship: Vec2, scene: &mut Scene) {
    let camera = scene.camera;
    if let Some((_, path)) = run.travel().catapult_aim() {
        for point_ly in path.into_iter().step_by(4) {
            let dot = project_galaxy_point(point_ly, ship, camera, run);
            scene.glows_behind.push(Glow::square(
                dot,
                0.006 * camera.height_m,
                Vec3::new(2.0, 1.2, 0.3),
            ));
        }
    }
    let behind = -transit.velocity().normalize_or_zero().as_vec2() * camera.height_m;
    let colour = Vec3::new(0.8, 0.35, 0.05) * behind.length().min(1.0);
    scene.glows_behind.push(Glow::flame(ship, ship + behind * 0.5, 0.05 * camera.height_m, colour));
}

/// Draws the rocks that an FTL flight must dodge.
fn draw_obstacles(transit: &Transit, scene: &mut Scene) {
    let rock = rock_style();
    let style = PlanetStyle {
        lowland: rock.lowland * 3.0,
        highland: rock.highland * 2.5,
        atmosphere: Vec3::new(0.3, 0.6, 1.4),
        lumpiness: 0.15,
        ..rock
    };
    for obstacle in transit.rocks() {
        let sprite = CelestialSprite::planet(style, obstacle.velocity.normalize_or_zero())
            .with_seed(obstacle.id as u16)
            .rotated(obstacle.angle);
        scene.celestial_sprites.push(sprite.at(obstacle.position, 1.07 * obstacle.radius_m));
    }
}
