//! Colours for colour-blind players. One shift applies to the scene and the theme alike, so that a
//! portal and its label still match.

use glam::Vec3;
use hullsong_render::ColourFilter;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Palette {
    Usual,
    RedGreen,
    BlueYellow,
}

impl Palette {
    pub(crate) const ALL: [Self; 3] = [Self::Usual, Self::RedGreen, Self::BlueYellow];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Usual => "Usual",
            Self::RedGreen => "Red–green",
            Self::BlueYellow => "Blue–yellow",
        }
    }

    /// Each shift is the one that sets the theme's two most alike colours farthest apart, as the test
    /// below measures it, among those that leave every colour bright enough to read.
    pub(crate) fn colour_filter(self) -> Option<ColourFilter> {
        let (lost, shift) = match self {
            Self::Usual => return None,
            Self::RedGreen => (Vec3::X - Vec3::Y, Vec3::new(-0.4, 0.0, -0.8)),
            Self::BlueYellow => (Vec3::Z - Vec3::Y, Vec3::new(0.1, 0.0, 0.4)),
        };
        Some(ColourFilter::new(lost, shift))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::theme::*;

    /// What is left of red, green and blue, by the model of Machado, Oliveira and Fernandes (2009).
    type Eye = [[f32; 3]; 3];
    const PROTAN: Eye = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
    const DEUTAN: Eye = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
    const TRITAN: Eye = [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]];

    fn linear_light(colour: egui::Color32, palette: Palette) -> Vec3 {
        let rgb = [colour.r(), colour.g(), colour.b()];
        hullsong_render::linear_rgb(palette.colour_filter().map_or(rgb, |shift| shift.apply(rgb)))
    }

    /// The distance between the two theme colours that look most alike to an `eye`.
    fn nearest_pair(palette: Palette, eye: Eye) -> f32 {
        let seen = [ACCENT, GOLD, ORANGE, VIOLET, LIME, PINK, DANGER, BRIGHT].map(|colour| {
            let light = linear_light(colour, palette);
            Vec3::from(eye.map(|row| light.dot(row.into()).clamp(0.0, 1.0).sqrt()))
        });
        let gaps = (1..seen.len())
            .flat_map(|one| (0..one).map(move |other| seen[one].distance(seen[other])));
        gaps.fold(f32::INFINITY, f32::min)
    }

    /// Contrast is measured as in WCAG 2, by luminance alone.
    #[test]
    fn every_colour_of_text_reads_in_greyscale_in_every_palette() {
        for palette in Palette::ALL {
            let grey = |colour| {
                linear_light(colour, palette).dot(Vec3::new(0.2126, 0.7152, 0.0722)) + 0.05
            };
            for colour in [ACCENT, GOLD, ORANGE, VIOLET, LIME, PINK, DANGER, BRIGHT, DIM] {
                let contrast = grey(colour) / grey(NIGHT);
                assert!(contrast >= 4.5, "{palette:?}: {colour:?} has {contrast}");
            }
        }
    }

    #[test]
    fn each_palette_separates_the_colours_that_its_players_confuse() {
        for (palette, eye) in [
            (Palette::RedGreen, PROTAN),
            (Palette::RedGreen, DEUTAN),
            (Palette::BlueYellow, TRITAN),
        ] {
            let (before, after) = (nearest_pair(Palette::Usual, eye), nearest_pair(palette, eye));
            assert!(after > 1.5 * before && after > 0.18, "{palette:?}: {before} to {after}");
        }
    }
}
