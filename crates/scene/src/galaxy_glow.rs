//! What a galaxy looks like from outside, for the map and for pictures of the whole galaxy.

use glam::{DVec2, UVec2, Vec3};
use hullsong_galaxy::{Area, CENTRE, Galaxy, GalaxyType, SIDE_LY, Square};

const OLD_STARS: Vec3 = Vec3::new(1.0, 0.74, 0.46);
const YOUNG_STARS: Vec3 = Vec3::new(0.42, 0.56, 1.0);
const EMPTY_SPACE: Vec3 = Vec3::new(0.035, 0.045, 0.085);
/// The number of single stars that are drawn over the glow in an image of the whole galaxy.
const BRIGHT_STAR_COUNT: f64 = 6000.0;

/// The blended light of a galaxy's stars.
#[derive(Clone, Copy, Debug)]
pub struct GalaxyGlow;

impl GalaxyGlow {
    /// The display colour at a point, with channels from 0 to 1. It follows the true density of
    /// stars.
    pub fn colour_at(galaxy: &Galaxy, point_ly: DVec2) -> Vec3 {
        let square = Square::new(point_ly.x as u32, point_ly.y as u32)
            .filter(|_| point_ly.min_element() >= 0.0);
        let density = square.map_or(0.0, |square| galaxy.density(square)) as f32;
        let radius_ly = point_ly.distance(CENTRE.middle()) as f32;
        // The disc thins a hundredfold toward its rim, which no screen could show, so the rim is
        // brightened.
        let boosted = density * (radius_ly / 26_000.0).exp();
        // Stars turn from old to young outward from the bulge, over this distance.
        let ageing_ly = match galaxy.kind() {
            GalaxyType::Elliptical | GalaxyType::Lenticular => 48_000.0,
            GalaxyType::Spiral | GalaxyType::BarredSpiral | GalaxyType::Irregular => 15_000.0,
        };
        let colour =
            OLD_STARS.lerp(YOUNG_STARS, ((radius_ly - 3500.0) / ageing_ly).clamp(0.0, 1.0));
        let light = colour * boosted.powf(0.8) * 3.4 + 3.0 * density * density;
        1.0 - (-light).exp()
    }

    /// A square image of the whole galaxy with its brightest stars, as rows of RGBA from the top.
    pub fn rgba_image(galaxy: &Galaxy, side_px: u32) -> Vec<u8> {
        let pixel_ly = f64::from(SIDE_LY) / f64::from(side_px);
        let pixel_colour = |index: u32| {
            let pixel = UVec2::new(index % side_px, side_px - 1 - index / side_px);
            EMPTY_SPACE + Self::colour_at(galaxy, (pixel.as_dvec2() + 0.5) * pixel_ly)
        };
        let mut pixels: Vec<_> = (0..side_px * side_px).map(pixel_colour).collect();
        let whole = Area::new(UVec2::ZERO, UVec2::splat(SIDE_LY));
        let rank_cutoff = galaxy.rank_cutoff(BRIGHT_STAR_COUNT, whole);
        for star in galaxy.sample_stars(whole, rank_cutoff, pixel_ly) {
            let pixel = (star.position / pixel_ly).as_uvec2();
            let index = (side_px - 1 - pixel.y) * side_px + pixel.x;
            pixels[index as usize] += 0.6 * (1.0 - star.rank / rank_cutoff) as f32;
        }
        let to_rgba =
            |colour: Vec3| colour.extend(1.0).to_array().map(|channel| (channel * 255.0) as u8);
        pixels.into_iter().flat_map(to_rgba).collect()
    }
}
