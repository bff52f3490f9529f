//! Draws the galaxy itself on the map: its glow, its stars, the borders of its groups and the
//! short bridges. Only what is in sight is kept, so panning for ever takes no more memory.

use std::collections::BTreeMap;

use egui::{ColorImage, Mesh, TextureHandle, TextureOptions};
use glam::{DVec2, UVec2, Vec3};
use hullsong_galaxy::{Area, Bridge, BridgeKind, Galaxy, SIDE_LY, Square, StarSample};
use hullsong_scene::GalaxyGlow;

use super::camera::{Viewport, star_position};
use crate::prelude::*;

const GLOW_PX: usize = 512;
const DOT_PX: usize = 32;
/// About this many stars are drawn at any zoom.
const STARS_IN_SIGHT: f64 = 1700.0;
/// Stars are sampled this many points beyond the screen, so that a small pan needs no new sample.
const SAMPLE_MARGIN: f32 = 90.0;
/// Stars are sampled this many times fainter than is drawn, so that a small zoom needs none either.
const SAMPLE_DEPTH: f64 = 1.6;
/// The short bridges between stars fade out as the stars in sight near this number.
const MAX_STARS_WITH_BRIDGES: f32 = 260.0;
/// Bridges are slow to work out, so a frame adds those of at most this many stars.
const NEW_BRIDGES_PER_FRAME: usize = 16;
const TINTS: [Color32; 4] = [
    Color32::from_rgb(255, 226, 190),
    Color32::from_rgb(236, 240, 255),
    Color32::from_rgb(190, 210, 255),
    Color32::from_rgb(255, 246, 226),
];
const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

#[derive(Default)]
pub(super) struct Starfield {
    /// The glow of the whole galaxy.
    glow: Option<TextureHandle>,
    /// The soft dot that each star is drawn with.
    dot: Option<TextureHandle>,
    sample: Option<Sample>,
    /// The rank at which stars fade out at the current zoom.
    rank_cutoff: f64,
    bridges: BTreeMap<Square, Vec<Bridge>>,
}

/// The stars of an area that are brighter than some rank.
struct Sample {
    area: Area,
    rank_cutoff: f64,
    resolution_ly: f64,
    stars: Vec<StarSample>,
}

impl Starfield {
    /// Where the stars that are drawn are.
    pub(super) fn positions(&self) -> impl Iterator<Item = DVec2> {
        self.stars().map(|star| star.position)
    }

    /// How far a star may really be from its drawn position.
    pub(super) fn max_error_ly(&self) -> f64 {
        self.sample.as_ref().map_or(0.5, |sample| (sample.resolution_ly / 2.0).max(0.5))
    }

    fn stars(&self) -> impl Iterator<Item = &StarSample> {
        let sampled = self.sample.iter().flat_map(|sample| &sample.stars);
        sampled.filter(|star| star.rank < self.rank_cutoff)
    }

    pub(super) fn draw(&mut self, painter: &Painter, viewport: Viewport, galaxy: &Galaxy) {
        let starlight = |share| GalaxyGlow::colour_at(galaxy, share * f64::from(SIDE_LY));
        let glow =
            self.glow.get_or_insert_with(|| light_texture(painter.ctx(), GLOW_PX, starlight));
        draw_glow(painter, viewport, glow);
        draw_group_borders(painter, viewport);
        self.resample(viewport, galaxy);
        let is_in_sight = |star: &StarSample| {
            viewport.screen.expand(SAMPLE_MARGIN).contains(viewport.to_screen(star.position))
        };
        let stars: Vec<_> = self.stars().copied().filter(is_in_sight).collect();
        if self.rank_cutoff.is_infinite() && self.max_error_ly() < 1.0 {
            self.draw_bridges(painter, viewport, &stars, galaxy);
        }

        let dot = self.dot.get_or_insert_with(|| light_texture(painter.ctx(), DOT_PX, soft_dot));
        let mut mesh = Mesh::with_texture(dot.id());
        let closeness = (0.05 / viewport.ly_per_point() as f32).sqrt().min(4.0);
        for star in stars {
            let brightness = 1.0 - (star.rank / self.rank_cutoff) as f32;
            // The middle bits of its rank give a star a tint and a size that never change.
            let hash = (star.rank.to_bits() >> 20) as usize;
            let size = (3.0 + 3.6 * brightness.powi(6) + 13.0 * closeness)
                * (0.7 + 0.1 * (hash / 4 % 5) as f32);
            let rect = Rect::from_pos(viewport.to_screen(star.position)).expand(size / 2.0);
            let tint = TINTS[hash % TINTS.len()].gamma_multiply(brightness.sqrt());
            mesh.add_rect_with_uv(rect, WHOLE_TEXTURE, tint);
        }
        painter.add(mesh);
    }

    /// Samples the stars anew, unless the last sample still covers the viewport.
    fn resample(&mut self, viewport: Viewport, galaxy: &Galaxy) {
        self.rank_cutoff = galaxy.rank_cutoff(STARS_IN_SIGHT, viewport.area(0.0));
        let resolution_ly = viewport.ly_per_point();
        let covers_view = |sample: &Sample| {
            sample.area.covers(viewport.area(0.0))
                && sample.rank_cutoff >= self.rank_cutoff
                && sample.resolution_ly <= (2.0 * resolution_ly).max(1.0)
        };
        if !self.sample.as_ref().is_some_and(covers_view) {
            let area = viewport.area(SAMPLE_MARGIN);
            let rank_cutoff = self.rank_cutoff * SAMPLE_DEPTH;
            let mut stars = galaxy.sample_stars(area, rank_cutoff, resolution_ly);
            for star in &mut stars {
                star.position = star_position(Square::containing(star.position));
            }
            self.sample = Some(Sample { area, rank_cutoff, resolution_ly, stars });
        }
    }

    fn draw_bridges(
        &mut self,
        painter: &Painter,
        viewport: Viewport,
        stars: &[StarSample],
        galaxy: &Galaxy,
    ) {
        let opacity = (2.0 - 2.0 * stars.len() as f32 / MAX_STARS_WITH_BRIDGES).min(1.0);
        if opacity <= 0.0 {
            return;
        }
        let mut cached = std::mem::take(&mut self.bridges);
        let mut budget = 0..NEW_BRIDGES_PER_FRAME;
        let squares = stars.iter().map(|star| star.position.as_uvec2());
        for system in squares.filter_map(|at| Square::new(at.x, at.y)) {
            let bridges =
                cached.remove(&system).or_else(|| budget.next().map(|_| galaxy.bridges(system)));
            self.bridges.extend(bridges.map(|bridges| (system, bridges)));
        }
        for (&from, bridges) in &self.bridges {
            for bridge in bridges.iter().filter(|bridge| bridge.kind <= BridgeKind::Cluster) {
                // A bridge that both of its ends list is drawn once.
                if from < bridge.to || !self.bridges.contains_key(&bridge.to) {
                    let ends = [from, bridge.to].map(|end| viewport.to_screen(star_position(end)));
                    let colour = theme::of_bridge(bridge.kind).gamma_multiply(0.22 * opacity);
                    painter.line_segment(ends, (1.0, colour));
                }
            }
        }
    }
}

/// A square texture that adds `light` to what lies under it. `light` takes a point from 0 to 1.
fn light_texture(
    context: &egui::Context,
    side: usize,
    light: impl Fn(DVec2) -> Vec3,
) -> TextureHandle {
    let pixel = |index: usize| {
        let centre = UVec2::new((index % side) as u32, (index / side) as u32).as_dvec2() + 0.5;
        let rgb = (light(centre / side as f64) * 255.0).as_u8vec3();
        Color32::from_rgb_additive(rgb.x, rgb.y, rgb.z)
    };
    let image = ColorImage::new([side; 2], (0..side * side).map(pixel).collect());
    context.load_texture("galaxy map", image, TextureOptions::LINEAR)
}

fn soft_dot(point: DVec2) -> Vec3 {
    let radius = 2.0 * point.distance(DVec2::splat(0.5)) as f32;
    Vec3::splat((-14.0 * radius * radius).exp() * 1.3 + 0.2 * (1.0 - radius).max(0.0).powi(2))
}

/// The top left and bottom right corners of the part of the galaxy that is in sight.
fn visible_corners(viewport: Viewport) -> [DVec2; 2] {
    [viewport.screen.min, viewport.screen.max]
        .map(|corner| viewport.to_galaxy(corner).clamp(DVec2::ZERO, DVec2::splat(SIDE_LY.into())))
}

/// Draws the glow, which fades as the view closes in and the stars that make it come apart.
fn draw_glow(painter: &Painter, viewport: Viewport, texture: &TextureHandle) {
    let corners = visible_corners(viewport);
    let [min, max] = corners.map(|corner| viewport.to_screen(corner));
    let [uv_min, uv_max] =
        corners.map(|corner| (corner / f64::from(SIDE_LY)).as_vec2().to_array().into());
    let opacity = (viewport.height_ly / 110_000.0).powf(0.42).clamp(0.07, 1.0) as f32;
    let uv = Rect::from_min_max(uv_min, uv_max);
    let tint = Color32::WHITE.gamma_multiply(opacity);
    painter.image(texture.id(), Rect::from_min_max(min, max), uv, tint);
}

/// Draws the borders of clusters, sectors and so on up, each fading in as it grows.
fn draw_group_borders(painter: &Painter, viewport: Viewport) {
    let [top_left, bottom_right] = visible_corners(viewport);
    let low = top_left.min(bottom_right);
    let high = top_left.max(bottom_right);
    for side_ly in BridgeKind::ALL[1..].iter().map(|kind| f64::from(kind.member_side_ly())) {
        let opacity = ((side_ly / viewport.ly_per_point() / 50.0).ln() / 2.0).min(1.0) as f32;
        if opacity <= 0.0 {
            continue;
        }
        for axis in 0..2 {
            for line in (low[axis] / side_ly).ceil() as u32..=(high[axis] / side_ly) as u32 {
                let ends = [low, high].map(|mut end| {
                    end[axis] = f64::from(line) * side_ly;
                    viewport.to_screen(end)
                });
                painter.line_segment(ends, (1.0, theme::RIM.gamma_multiply(0.3 * opacity)));
            }
        }
    }
}
