//! What the map shows of the galaxy itself: its glow, its stars, its groups and the nearby bridges.
//! It keeps only what is in sight, so panning for ever takes no more memory.

use std::collections::BTreeMap;

use egui::{
    Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, Stroke, TextureHandle, TextureOptions,
    Ui, pos2,
};
use glam::{DVec2, UVec2, Vec3};
use hullsong_galaxy::{Area, Bridge, BridgeKind, Galaxy, Glimpse, SIDE_LY, Square};
use hullsong_scene::Starlight;

use super::Lens;
use crate::theme;

const GLOW_PX: usize = 512;
const DOT_PX: usize = 32;
/// About this many stars are drawn.
const STARS: f64 = 1700.0;
/// Stars are fetched for a view this much larger and this much fainter, so that not every frame must.
const MARGIN: f32 = 90.0;
const SPARE_RANK: f64 = 1.6;
/// With no more stars than this in sight, the short bridges of each are drawn.
const MOST_WITH_BRIDGES: usize = 260;
const BRIDGED_IN_A_FRAME: usize = 16;
const TINTS: [Color32; 4] = [
    Color32::from_rgb(255, 226, 190),
    Color32::from_rgb(236, 240, 255),
    Color32::from_rgb(190, 210, 255),
    Color32::from_rgb(255, 246, 226),
];

#[derive(Default)]
pub(super) struct Sky {
    /// The glow of the whole galaxy, and one soft dot.
    textures: Option<[TextureHandle; 2]>,
    fetched: Option<Fetched>,
    /// The rank at which stars fade out in the present view.
    faintest: f64,
    bridges: BTreeMap<Square, Vec<Bridge>>,
}

struct Fetched {
    area: Area,
    below_rank: f64,
    grain_ly: f64,
    stars: Vec<Glimpse>,
}

impl Sky {
    /// Where the stars that are drawn are.
    pub(super) fn stars(&self) -> impl Iterator<Item = DVec2> {
        self.glimpses().map(|star| star.at)
    }

    fn glimpses(&self) -> impl Iterator<Item = &Glimpse> {
        self.fetched.iter().flat_map(|it| &it.stars).filter(|star| star.rank < self.faintest)
    }

    /// How far each may be from there.
    pub(super) fn grain_ly(&self) -> f64 {
        self.fetched.as_ref().map_or(0.5, |it| (it.grain_ly / 2.0).max(0.5))
    }

    pub(super) fn draw(&mut self, ui: &Ui, lens: Lens, galaxy: &Galaxy) {
        let [glow, dot] = self
            .textures
            .get_or_insert_with(|| textures(ui.ctx(), galaxy))
            .each_ref()
            .map(TextureHandle::id);
        self.fetch(lens, galaxy);
        draw_glow(ui.painter(), lens, glow);
        draw_groups(ui.painter(), lens);
        let seen: Vec<_> = self
            .glimpses()
            .filter(|it| lens.screen.expand(MARGIN).contains(lens.place(it.at)))
            .copied()
            .collect();
        if self.faintest.is_infinite() && self.grain_ly() < 1.0 {
            self.draw_bridges(ui.painter(), lens, &seen, galaxy);
        }

        let mut mesh = Mesh::with_texture(dot);
        let closeness = (0.05 / lens.point_ly() as f32).sqrt().min(4.0);
        for star in seen {
            let (brightness, lot) =
                (1.0 - (star.rank / self.faintest) as f32, (star.rank.to_bits() >> 20) as usize);
            let size = (3.0 + 3.6 * brightness.powi(6) + 13.0 * closeness)
                * (0.7 + 0.1 * (lot / 4 % 5) as f32);
            let tint = TINTS[lot % TINTS.len()].gamma_multiply(brightness.sqrt());
            mesh.add_rect_with_uv(
                Rect::from_center_size(lens.place(star.at), egui::Vec2::splat(size)),
                WHOLE,
                tint,
            );
        }
        ui.painter().add(mesh);
    }

    fn fetch(&mut self, lens: Lens, galaxy: &Galaxy) {
        self.faintest = galaxy.rank_showing(STARS, lens.area(0.0));
        let is_enough = |it: &Fetched| {
            it.area.covers(lens.area(0.0))
                && it.below_rank >= self.faintest
                && it.grain_ly <= (2.0 * lens.point_ly()).max(1.0)
        };
        if !self.fetched.as_ref().is_some_and(is_enough) {
            let (area, below_rank, grain_ly) =
                (lens.area(MARGIN), self.faintest * SPARE_RANK, lens.point_ly());
            self.fetched = Some(Fetched {
                area,
                below_rank,
                grain_ly,
                stars: galaxy.glimpses(area, below_rank, grain_ly),
            });
        }
    }

    fn draw_bridges(&mut self, painter: &Painter, lens: Lens, stars: &[Glimpse], galaxy: &Galaxy) {
        let strength = (2.0 - 2.0 * stars.len() as f32 / MOST_WITH_BRIDGES as f32).min(1.0);
        if strength <= 0.0 {
            return;
        }
        let (mut known, mut allowance) = (std::mem::take(&mut self.bridges), 0..BRIDGED_IN_A_FRAME);
        for square in stars.iter().filter_map(|it| Square::new(it.at.x as u32, it.at.y as u32)) {
            let bridges =
                known.remove(&square).or_else(|| allowance.next().map(|_| galaxy.bridges(square)));
            self.bridges.extend(bridges.map(|it| (square, it)));
        }
        for (from, bridge) in
            self.bridges.iter().flat_map(|(from, all)| all.iter().map(move |it| (from, it)))
        {
            if bridge.kind <= BridgeKind::Cluster
                && (*from < bridge.to || !self.bridges.contains_key(&bridge.to))
            {
                let colour = theme::of_bridge(bridge.kind).gamma_multiply(0.22 * strength);
                painter.line_segment(
                    [from, &bridge.to].map(|it| lens.place(it.middle())),
                    Stroke::new(1.0, colour),
                );
            }
        }
    }
}

const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Both add their light to what lies under them.
fn textures(context: &Context, galaxy: &Galaxy) -> [TextureHandle; 2] {
    let make = |side: usize, light: &dyn Fn(DVec2) -> Vec3| {
        let pixel = |index: usize| {
            let share = (UVec2::new((index % side) as u32, (index / side) as u32).as_dvec2() + 0.5)
                / side as f64;
            let [red, green, blue] = light(share).to_array().map(|it| (it * 255.0) as u8);
            Color32::from_rgb_additive(red, green, blue)
        };
        context.load_texture(
            "map",
            ColorImage::new([side; 2], (0..side * side).map(pixel).collect()),
            TextureOptions::LINEAR,
        )
    };
    let dot = |share: DVec2| {
        let out = 2.0 * share.distance(DVec2::splat(0.5)) as f32;
        Vec3::splat((-14.0 * out * out).exp() * 1.3 + 0.2 * (1.0 - out).max(0.0).powi(2))
    };
    [make(GLOW_PX, &|share| Starlight::at(galaxy, share * f64::from(SIDE_LY))), make(DOT_PX, &dot)]
}

/// It fades as the view closes in, and the stars that make it up come apart.
fn draw_glow(painter: &Painter, lens: Lens, texture: egui::TextureId) {
    let side = DVec2::splat(SIDE_LY.into());
    let corners =
        [lens.screen.min, lens.screen.max].map(|it| lens.under(it).clamp(DVec2::ZERO, side));
    let [uv_min, uv_max] = corners.map(|it| Pos2::from((it / side).as_vec2().to_array()));
    let strength = (lens.height_ly / 110_000.0).powf(0.42).clamp(0.07, 1.0) as f32;
    let mut mesh = Mesh::with_texture(texture);
    mesh.add_rect_with_uv(
        Rect::from_min_max(lens.place(corners[0]), lens.place(corners[1])),
        Rect::from_min_max(uv_min, uv_max),
        Color32::WHITE.gamma_multiply(strength),
    );
    painter.add(mesh);
}

/// The borders of clusters, sectors and so on up, each fading in as it grows.
fn draw_groups(painter: &Painter, lens: Lens) {
    let side = DVec2::splat(SIDE_LY.into());
    let [a, b] =
        [lens.screen.min, lens.screen.max].map(|it| lens.under(it).clamp(DVec2::ZERO, side));
    let (low, high) = (a.min(b), a.max(b));
    for side_ly in BridgeKind::ALL[1..].iter().map(|it| f64::from(it.member_side_ly())) {
        let strength = ((side_ly / lens.point_ly() / 50.0).ln() / 2.0).min(1.0) as f32;
        for axis in (0..2).filter(|_| strength > 0.0) {
            for line in (low[axis] / side_ly).ceil() as u32..=(high[axis] / side_ly) as u32 {
                let ends = [low, high].map(|mut end| {
                    end[axis] = f64::from(line) * side_ly;
                    lens.place(end)
                });
                painter.line_segment(
                    ends,
                    Stroke::new(1.0, theme::RIM.gamma_multiply(0.3 * strength)),
                );
            }
        }
    }
}
