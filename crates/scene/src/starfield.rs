//! The galaxy's real stars, which go by behind a ship that is between systems.

use glam::{DVec2, Vec2, Vec3};
use hullsong_galaxy::{Area, StarSample};
use hullsong_game::{RunView, Transit, Way};
use hullsong_render::{Camera, Glow, Scene};

/// Roughly the most stars that are in view at once.
const MAX_STARS_IN_VIEW: f64 = 350.0;
/// In hyperspace, stars fade out at this distance.
const HYPERSPACE_SIGHT_LY: f32 = 20.0;

/// The span of the galaxy from the bottom of the view to its top. It grows with height in
/// AboveSpace.
pub(crate) fn view_height_ly(run: RunView) -> f64 {
    match run.travel().transit().and_then(Transit::height) {
        Some((altitude, _)) => 30.0 + 6.0 * altitude.exp2(),
        None => 46.0,
    }
}

/// The point in the arena at which a point of the galaxy is drawn, behind a `ship` in transit.
pub fn project_galaxy_point(point_ly: DVec2, ship: Vec2, camera: Camera, run: RunView) -> Vec2 {
    ship + ((point_ly - run.navigator().position_ly()) / view_height_ly(run)).as_vec2()
        * camera.height_m
}

/// A cache of the stars round the ship, which is refilled when the view has moved or zoomed enough.
#[derive(Clone, Debug, Default)]
pub(crate) struct Starfield {
    sampled_for: Option<SampledView>,
    /// The rank of the faintest star that was sampled. Brighter stars have lower ranks.
    rank_cutoff: f64,
    stars: Vec<StarSample>,
}

#[derive(Clone, Copy, Debug)]
struct SampledView {
    centre_ly: DVec2,
    height_ly: f64,
}

impl Starfield {
    pub(crate) fn update(&mut self, run: RunView) {
        let centre_ly = run.navigator().position_ly();
        let height_ly = view_height_ly(run);
        let is_fresh = self.sampled_for.is_some_and(|sampled| {
            sampled.centre_ly.distance(centre_ly) < 0.3 * height_ly
                && (0.85..1.15).contains(&(sampled.height_ly / height_ly))
        });
        if is_fresh || !run.system().is_between_stars() {
            return;
        }
        // The sampled area is about three times that of the view.
        let half_size_ly = DVec2::new(1.6, 1.1) * height_ly;
        let area = Area::between(centre_ly - half_size_ly, centre_ly + half_size_ly);
        self.sampled_for = Some(SampledView { centre_ly, height_ly });
        self.rank_cutoff = run.galaxy().rank_cutoff(3.0 * MAX_STARS_IN_VIEW, area);
        self.stars = run.galaxy().sample_stars(area, self.rank_cutoff, height_ly / 900.0);
    }

    pub(crate) fn draw(&self, run: RunView, ship: Vec2, scene: &mut Scene) {
        let transit = run.travel().transit();
        let way = transit.map(Transit::way);
        if way.is_some_and(Way::is_outside_space) {
            return;
        }
        let camera = scene.camera;
        let project = |point_ly| project_galaxy_point(point_ly, ship, camera, run);
        let trail = transit.map_or(Vec2::ZERO, |transit| {
            let ahead = project(transit.position_ly() + transit.velocity() * 0.12) - ship;
            ahead.clamp_length_max(0.08 * camera.height_m)
        });
        let obstacles = transit.map_or(&[][..], Transit::rocks);
        // Where stars are so few that all are shown, each is drawn larger.
        let size_m = camera.height_m * if self.rank_cutoff.is_finite() { 0.008 } else { 0.016 };
        for star in &self.stars {
            let mut position = project(star.position);
            if obstacles.iter().any(|rock| rock.position.distance(position) <= rock.radius_m) {
                continue;
            }
            let colour = if way == Some(Way::Hyperspace) {
                let swirl = Vec2::from_angle(scene.time_s + star.rank as f32 * 1e3);
                position += swirl * 0.012 * camera.height_m;
                let distance_ly = star.position.distance(run.navigator().position_ly()) as f32;
                Vec3::new(0.3, 0.9, 1.0)
                    * (3.0 - 3.0 * distance_ly / HYPERSPACE_SIGHT_LY).clamp(0.0, 1.0)
            } else {
                Vec3::new(1.0, 0.85, 0.65) * (1.0 - (star.rank / self.rank_cutoff) as f32)
            };
            scene.glows_behind.extend([
                Glow::streak(position, position + trail, size_m, colour * 1.1),
                Glow::halo(position, 3.0 * size_m, colour * 0.1),
            ]);
        }
    }
}
