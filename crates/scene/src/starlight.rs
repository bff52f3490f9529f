//! What a galaxy looks like from outside.

use glam::{DVec2, UVec2, Vec3};
use hullsong_galaxy::{Area, CENTRE, Galaxy, GalaxyType, SIDE_LY, Square};

const OLD_STARS: Vec3 = Vec3::new(1.0, 0.74, 0.46);
const YOUNG_STARS: Vec3 = Vec3::new(0.42, 0.56, 1.0);
const VOID: Vec3 = Vec3::new(0.035, 0.045, 0.085);
const PORTRAIT_STARS: f64 = 6000.0;

/// The glow of a galaxy's stars.
#[derive(Clone, Copy, Debug)]
pub struct Starlight;

impl Starlight {
    /// The light at a point in light-years, as display values from 0 to 1. It follows the true density.
    pub fn at(galaxy: &Galaxy, point: DVec2) -> Vec3 {
        let square =
            Square::new(point.x as u32, point.y as u32).filter(|_| point.min_element() >= 0.0);
        let density = square.map_or(0.0, |it| galaxy.density(it)) as f32;
        let radius_ly = point.distance(CENTRE.middle()) as f32;
        // The disc thins a hundredfold toward its rim, which no screen could show, so the rim is
        // lifted.
        let lifted = density * (radius_ly / 26_000.0).exp();
        let is_old = matches!(galaxy.kind(), GalaxyType::Elliptical | GalaxyType::Lenticular);
        let youth = (radius_ly - 3500.0) / if is_old { 48_000.0 } else { 15_000.0 };
        let colour = OLD_STARS.lerp(YOUNG_STARS, youth.clamp(0.0, 1.0));
        let light = colour * lifted.powf(0.8) * 3.4 + 3.0 * density * density;
        1.0 - (-light).exp()
    }

    /// A square picture of the whole galaxy with its brightest stars, as rows of RGBA from the top.
    pub fn portrait(galaxy: &Galaxy, side_px: u32) -> Vec<u8> {
        let pixel_ly = f64::from(SIDE_LY) / f64::from(side_px);
        let middle = |index: u32| {
            (UVec2::new(index % side_px, side_px - 1 - index / side_px).as_dvec2() + 0.5) * pixel_ly
        };
        let mut light: Vec<_> =
            (0..side_px * side_px).map(|it| VOID + Self::at(galaxy, middle(it))).collect();
        let whole = Area::new(UVec2::ZERO, UVec2::splat(SIDE_LY));
        let faintest = galaxy.rank_showing(PORTRAIT_STARS, whole);
        for star in galaxy.glimpses(whole, faintest, pixel_ly) {
            let at = (star.at / pixel_ly).as_uvec2();
            light[((side_px - 1 - at.y) * side_px + at.x) as usize] +=
                0.6 * (1.0 - star.rank / faintest) as f32;
        }
        light
            .into_iter()
            .flat_map(|it| it.extend(1.0).to_array().map(|it| (it * 255.0) as u8))
            .collect()
    }
}
