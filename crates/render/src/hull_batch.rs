//! Draws any number of hulls, with their fittings, in one draw call.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use crate::{
    CellState, Fitting, Gpu, Hull, KeyLight, Mounting, PointLight, Relief,
    instances::{Instance, InstanceBuffer},
    lights::strongest_on,
    pipelines::Bindings,
    relief::ReliefAtlas,
    storage_cache::StorageCache,
};

/// How far from its fitting a shadow falls, and how dark it is.
const SHADOW_OFFSET_M: f32 = 0.22;
const SHADOW_OPACITY: f32 = 0.55;
/// Shadows and covers fade in from this many pixels to the metre, and are whole at twice as many.
const MIN_DETAIL_PX_PER_M: f32 = 2.5;

/// A hull, and how it maps onto the target.
#[derive(Clone, Copy)]
pub(crate) struct PlacedHull<'a> {
    pub(crate) hull: &'a Hull,
    /// Where the hull's origin is, in pixels from the middle of the target, with +y up.
    pub(crate) origin_px: Vec2,
    pub(crate) pixels_per_m: f32,
}

/// What a batch is drawn on and lit by.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub(crate) size_px: UVec2,
    pub(crate) key_light: KeyLight,
    pub(crate) lights: &'a [PointLight],
}

/// One relief on the target. Mirrors `Sprite` in `hulls.wgsl`, which documents the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sprite {
    origin: Vec2,
    clip_per_m: Vec2,
    forward: Vec2,
    key_direction: Vec2,
    bounds: [Vec2; 2],
    uv_origin: Vec2,
    uv_per_m: f32,
    mip_level: f32,
    cell_origin: Vec2,
    cells_per_m: f32,
    pixel_m: f32,
    opacity: f32,
    power: f32,
    brightness: f32,
    first_cell: u32,
    grid_size: UVec2,
    lights: [PointLight; 2],
}

impl Instance for Sprite {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Float32x3, 6 => Uint32x3, 7 => Float32x3, 8 => Float32x3, 9 => Float32x3, 10 => Float32x3,
    ];
    const VERTICES: u32 = 6;
}

/// What making a batch's contents took.
#[derive(Clone, Copy, Default)]
pub(crate) struct UploadCost {
    pub(crate) bytes: usize,
    pub(crate) baked_reliefs: u32,
}

pub(crate) struct HullBatch {
    cell_states: StorageCache<CellState>,
    sprites: InstanceBuffer<Sprite>,
    bind_group: Option<wgpu::BindGroup>,
}

impl HullBatch {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            cell_states: StorageCache::new(gpu),
            sprites: InstanceBuffer::new(gpu),
            bind_group: None,
        }
    }

    /// Makes `hulls` the batch's contents, and bakes any of their reliefs that the `atlas` lacks.
    pub(crate) fn upload(
        &mut self,
        hulls: &[PlacedHull],
        stage: Stage,
        atlas: &mut ReliefAtlas,
        bindings: &Bindings,
        encoder: &mut wgpu::CommandEncoder,
    ) -> UploadCost {
        let gpu = &bindings.gpu;
        let states = hulls.iter().map(|placed| &placed.hull.cells.states);
        let state_bytes = self.cell_states.update(gpu, encoder, states);
        let mut sprites = Vec::new();
        for &placed in hulls {
            if let Some(first_cell) = self.cell_states.first_index(&placed.hull.cells.states) {
                HullSprites::new(placed, stage, first_cell, atlas, encoder).add_to(&mut sprites);
            }
        }
        self.bind_group = Some(bindings.hull_bind_group(atlas.views(), &self.cell_states.buffer));
        UploadCost {
            bytes: state_bytes + self.sprites.upload(gpu, &sprites),
            baked_reliefs: atlas.end_batch(encoder),
        }
    }

    /// Draws the batch, and returns the number of draw calls made.
    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) -> u32 {
        let Some(bind_group) = &self.bind_group else { return 0 };
        pass.set_bind_group(1, bind_group, &[]);
        self.sprites.draw(pass, pipeline)
    }
}

/// Makes the sprites of one hull.
struct HullSprites<'a> {
    placed: PlacedHull<'a>,
    stage: Stage<'a>,
    first_cell: u32,
    /// The lights on the hull, in the world's frame.
    lights: [PointLight; 2],
    atlas: &'a mut ReliefAtlas,
    encoder: &'a mut wgpu::CommandEncoder,
}

impl<'a> HullSprites<'a> {
    fn new(
        placed: PlacedHull<'a>,
        stage: Stage<'a>,
        first_cell: u32,
        atlas: &'a mut ReliefAtlas,
        encoder: &'a mut wgpu::CommandEncoder,
    ) -> Self {
        let hull = placed.hull;
        let half_size = hull.cells.size.as_vec2() / 2.0;
        let centre = hull.origin + turn(hull.nose, hull.cells.low.as_vec2() + half_size);
        let lights = strongest_on(centre, half_size.max_element(), stage.lights);
        Self { placed, stage, first_cell, lights, atlas, encoder }
    }

    fn add_to(mut self, sprites: &mut Vec<Sprite>) {
        let hull = self.placed.hull;
        if let Some(mut body) = self.sprite(&hull.relief, Vec2::ZERO, Vec2::Y) {
            let low = hull.cells.low.as_vec2();
            body.bounds =
                [body.bounds[0].max(low), body.bounds[1].min(low + hull.cells.size.as_vec2())];
            sprites.push(Sprite { cell_origin: -low, cells_per_m: 1.0, ..body });
        }
        for fitting in &hull.fittings {
            self.add_fitting(fitting, sprites);
        }
    }

    fn add_fitting(&mut self, fitting: &Fitting, sprites: &mut Vec<Sprite>) {
        let Some(mut sprite) = self.sprite(&fitting.relief, fitting.origin, fitting.forward) else {
            return;
        };
        sprite.cell_origin = (fitting.cell - self.placed.hull.cells.low).as_vec2() + 0.5;
        let detail = (self.placed.pixels_per_m / MIN_DETAIL_PX_PER_M - 1.0).min(1.0);
        match fitting.mounting {
            Mounting::Raised => {
                let offset = self.stage.key_light.direction * SHADOW_OFFSET_M * sprite.clip_per_m;
                let opacity = sprite.opacity * SHADOW_OPACITY * detail;
                let shadow =
                    Sprite { origin: sprite.origin - offset, opacity, brightness: 0.0, ..sprite };
                sprites.extend((detail > 0.0).then_some(shadow));
                sprites.push(sprite);
            }
            Mounting::CoverAheadOf(y) => {
                sprite.bounds[0].y = y;
                sprite.opacity *= detail;
                sprites.extend((detail > 0.0).then_some(sprite));
            }
        }
    }

    /// The sprite of a relief whose `origin` and `forward` are given in the hull's frame.
    fn sprite(&mut self, relief: &Relief, origin: Vec2, forward: Vec2) -> Option<Sprite> {
        let PlacedHull { hull, origin_px, pixels_per_m } = self.placed;
        let baked = self.atlas.get(relief, pixels_per_m, self.encoder)?;
        let offset = turn(hull.nose, origin);
        let forward = turn(hull.nose, forward);
        let to_local = |vector| turn(Vec2::new(-forward.x, forward.y), vector);
        let clip_per_px = 2.0 / self.stage.size_px.as_vec2();
        let pixel_m = pixels_per_m.recip();
        let margin_m = (1.5 * pixel_m).min(baked.margin_m() / 2.0);
        let [low, high] = relief.bounds();
        Some(Sprite {
            origin: (origin_px + offset * pixels_per_m) * clip_per_px,
            clip_per_m: clip_per_px * pixels_per_m,
            forward,
            key_direction: to_local(self.stage.key_light.direction),
            bounds: [low - margin_m, high + margin_m],
            uv_origin: (baked.corner.as_vec2() - baked.low_m * baked.density)
                / self.atlas.side_px(),
            uv_per_m: baked.density / self.atlas.side_px(),
            mip_level: (baked.density * pixel_m).log2() - 0.35,
            cell_origin: Vec2::ZERO,
            cells_per_m: 0.0,
            pixel_m,
            opacity: hull.opacity,
            power: hull.power,
            brightness: 1.0,
            first_cell: self.first_cell,
            grid_size: hull.cells.size,
            lights: self.lights.map(|light| PointLight {
                centre: to_local(light.centre - hull.origin - offset),
                ..light
            }),
        })
    }
}

/// Rotates `local` by the rotation that takes +y to the unit vector `forward`.
fn turn(forward: Vec2, local: Vec2) -> Vec2 {
    -forward.perp().rotate(local)
}
