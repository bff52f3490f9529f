//! The real stars, as they go by on a trip between them.

use glam::{DVec2, Vec2, Vec3};
use hullsong_galaxy::{Area, Glimpse};
use hullsong_game::{Passage, RunView, Way};
use hullsong_render::{Glow, Lens, Scene};

use crate::passages::draw_way;

/// About this many stars are in the picture at most.
const STARS: f64 = 350.0;
/// In hyperspace, no farther is seen.
const HYPER_SIGHT_LY: f32 = 20.0;

/// The light-years from the bottom of the picture to its top.
pub(crate) fn height_ly(run: RunView) -> f64 {
    run.passage().and_then(Passage::height).map_or(46.0, |(height, _)| 30.0 + 6.0 * height.exp2())
}

/// Where a place of the galaxy is drawn behind a `ship` that is between the stars.
pub fn behind_the_ship(place_ly: DVec2, ship: Vec2, lens: Lens, run: RunView) -> Vec2 {
    ship + ((place_ly - run.position_ly()) / height_ly(run)).as_vec2() * lens.height_m
}

/// The stars round the ship, which are fetched again when it has left them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Starfield {
    /// The middle and the height of what was fetched.
    fetched: Option<(DVec2, f64)>,
    faintest: f64,
    stars: Vec<Glimpse>,
}

impl Starfield {
    pub(crate) fn follow(&mut self, run: RunView) {
        let (at, height_ly) = (run.position_ly(), height_ly(run));
        let is_enough = self.fetched.is_some_and(|it| {
            it.0.distance(at) < 0.3 * height_ly && (0.85..1.15).contains(&(it.1 / height_ly))
        });
        if run.is_between_stars() && !is_enough {
            let area = Area::between(
                at - DVec2::new(1.6, 1.1) * height_ly,
                at + DVec2::new(1.6, 1.1) * height_ly,
            );
            (self.fetched, self.faintest) =
                (Some((at, height_ly)), run.galaxy().rank_showing(3.0 * STARS, area));
            self.stars = run.galaxy().glimpses(area, self.faintest, height_ly / 900.0);
        }
    }

    pub(crate) fn draw(&self, run: RunView, ship: Vec2, scene: &mut Scene) {
        let (way, lens) = (run.passage().map(Passage::way), scene.lens);
        let place = |at| behind_the_ship(at, ship, lens, run);
        let trail = run.passage().map_or(Vec2::ZERO, |it| {
            (place(it.at() + it.velocity() * 0.12) - ship).clamp_length_max(0.08 * lens.height_m)
        });
        let is_blind = way.is_some_and(Way::is_blind);
        let rocks = run.passage().map_or(&[][..], Passage::rocks);
        let is_seen = |it: &&Glimpse| {
            !is_blind
                && rocks.iter().all(|rock| rock.position.distance(place(it.at)) > rock.radius_m)
        };
        for star in self.stars.iter().filter(is_seen) {
            let (mut at, mut light) = (
                place(star.at),
                Vec3::new(1.0, 0.85, 0.65) * (1.0 - (star.rank / self.faintest) as f32),
            );
            if way == Some(Way::Hyperspace) {
                at +=
                    Vec2::from_angle(scene.time_s + star.rank as f32 * 1e3) * 0.012 * lens.height_m;
                light = Vec3::new(0.3, 0.9, 1.0)
                    * (3.0 - 3.0 * star.at.distance(run.position_ly()) as f32 / HYPER_SIGHT_LY)
                        .clamp(0.0, 1.0);
            }
            let size_m = lens.height_m * if self.faintest.is_finite() { 0.008 } else { 0.016 };
            scene.under.extend([
                Glow::streak(at, at + trail, size_m, light * 1.1),
                Glow::halo(at, 3.0 * size_m, light * 0.1),
            ]);
        }
        if let Some(passage) = run.passage() {
            draw_way(passage, run, ship, scene);
        }
    }
}
