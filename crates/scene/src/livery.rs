//! The paint and the stripes that a design's livery stands for.

use glam::{Vec2, Vec3};
use hullsong_render::{Stripes, linear_rgb};
use hullsong_ship::{Colour, Layout, Livery, StripePattern};

const DARK_TRIM: Vec3 = Vec3::new(0.035, 0.037, 0.045);
const PALE_TRIM: Vec3 = Vec3::new(0.72, 0.75, 0.8);
/// A decal is at least this many times as bright or as dark as what it is painted on.
const MIN_DECAL_CONTRAST: f32 = 2.0;

/// A colour as paint. One that is pure enough for a light would otherwise look like plastic.
pub(crate) fn paint(colour: Colour) -> Vec3 {
    linear_rgb(colour.rgb()) * 0.72 + 0.015
}

/// The stripes of a ship, fitted to its size.
pub(crate) fn stripes(layout: &Layout) -> Stripes {
    let livery = layout.design().livery();
    let Vec2 { x: beam, y: length } = layout.grid().size().as_vec2();
    let width = 0.35 + 0.04 * length;
    let band = |start: f32, widths: f32| Vec2::new(start, start + widths * width);
    let (direction, bands) = match livery.stripes {
        StripePattern::Chevrons => {
            (Vec2::new(0.55, 1.0), [band(0.72 * length, 1.0), band(0.3 * length + 0.2 * beam, 1.3)])
        }
        StripePattern::Swept => {
            (Vec2::new(-0.6, 1.0), [band(0.55 * length, 1.2), band(0.3 * length - 0.2 * beam, 1.4)])
        }
        StripePattern::Bands => {
            (Vec2::Y, [band(0.58 * length, 1.6), band(0.58 * length - 0.9 * width, 0.45)])
        }
        StripePattern::Racing => (Vec2::X, [band(0.25 * width, 0.7), band(0.4 * beam, 0.6)]),
        StripePattern::Wingtips => {
            let tip = 0.38 * beam;
            (Vec2::X, [Vec2::new(tip, beam), band(tip - 0.8 * width, 0.4)])
        }
        StripePattern::Nose => {
            let bow = 0.8 * length;
            (Vec2::new(0.35, 1.0), [Vec2::new(bow, beam + length), band(bow - 0.9 * width, 0.45)])
        }
        StripePattern::Plain => (Vec2::X, [band(-2.0, 0.0); 2]),
    };
    Stripes { bands, colour: trim(livery), spine_x: beam / 2.0, direction }
}

fn trim(livery: Livery) -> Vec3 {
    let base = linear_rgb(livery.base.rgb());
    livery.trim.map_or(if base.z > base.x { PALE_TRIM } else { DARK_TRIM }, paint)
}

/// The colour of a decal on this `ground`: the trim, or black or white if that would not stand out.
pub(crate) fn ink(livery: Livery, ground: Vec3) -> Vec3 {
    let contrast = |ink: Vec3| {
        let [one, other] =
            [ink, ground].map(|colour| colour.dot(Vec3::new(0.21, 0.72, 0.07)) + 0.03);
        (one / other).max(other / one)
    };
    let plain = if contrast(PALE_TRIM) > contrast(DARK_TRIM) { PALE_TRIM } else { DARK_TRIM };
    if contrast(trim(livery)) >= MIN_DECAL_CONTRAST { trim(livery) } else { plain }
}
