//! The passes of one frame, in order: bake, shapes, bloom and composite.

use std::time::Duration;

use glam::UVec2;

use crate::{
    CelestialSprite, ColourFilter, Glow, Gpu, KeyLight, ParticleBurst, Portrait, PortraitSheet,
    Quality, Scene,
    bloom::BloomPyramid,
    celestial_sprite::SpriteKind,
    frame_uniforms::FrameUniforms,
    gpu_timer::GpuTimer,
    hull_batch::{HullBatch, PlacedHull, Stage, UploadCost},
    instances::InstanceBuffer,
    pipelines::{
        Bindings, CLEAR, PORTRAIT_FORMAT, Pipelines, RenderTarget, TILE_FORMAT, draw_full_screen,
    },
    portraits::SheetLayout,
    relief::ReliefAtlas,
};

/// The work that drawing one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RenderStats {
    /// The draw calls for the stars, the ships and everything else in the world.
    pub draw_calls: u32,
    /// The full-screen passes: the bloom's, and the composite.
    pub post_passes: u32,
    /// The bytes sent from the CPU to the GPU.
    pub uploaded_bytes: usize,
    /// The hulls and fittings that had to be baked.
    pub baked_reliefs: u32,
}

/// Draws scenes. A renderer holds only caches, so it can be rebuilt at any time.
pub struct Renderer {
    bindings: Bindings,
    pipelines: Pipelines,
    quality: Quality,
    bloom: BloomPyramid,
    nebula: RenderTarget,
    /// The backdrop seed that `nebula` was baked for.
    nebula_seed: Option<u64>,
    /// The texture of celestial bodies, which is baked when the first one is drawn.
    surface_noise: Option<RenderTarget>,
    /// One buffer for each kind in [`SpriteKind::DRAW_ORDER`].
    celestial_sprites: [InstanceBuffer<CelestialSprite>; SpriteKind::DRAW_ORDER.len()],
    glows_behind: InstanceBuffer<Glow>,
    atlas: ReliefAtlas,
    hulls: HullBatch,
    portrait_hulls: HullBatch,
    portrait_sheet: wgpu::Texture,
    particles: InstanceBuffer<ParticleBurst>,
    glows_in_front: InstanceBuffer<Glow>,
    /// Made by the first call to [`Self::gpu_time`], so that untimed frames cost no queries.
    timer: Option<GpuTimer>,
}

impl Renderer {
    /// A renderer for targets of `format`. It applies its own gamma, so `format` must not be sRGB.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        Self::with_colour_filter(gpu, format, quality, None)
    }

    /// Like [`Self::new`], with an optional filter over everything that the renderer draws.
    pub fn with_colour_filter(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        quality: Quality,
        colour_filter: Option<ColourFilter>,
    ) -> Self {
        let bindings = Bindings::new(gpu);
        Self {
            pipelines: Pipelines::new(&bindings, format, quality, colour_filter),
            bloom: BloomPyramid::new(&bindings, UVec2::ONE, quality),
            nebula: create_tile(&bindings, quality),
            nebula_seed: None,
            bindings,
            quality,
            surface_noise: None,
            celestial_sprites: SpriteKind::DRAW_ORDER.map(|_| InstanceBuffer::new(gpu)),
            glows_behind: InstanceBuffer::new(gpu),
            atlas: ReliefAtlas::new(gpu, quality),
            hulls: HullBatch::new(gpu),
            portrait_hulls: HullBatch::new(gpu),
            portrait_sheet: gpu.texture(UVec2::ONE, PORTRAIT_FORMAT),
            particles: InstanceBuffer::new(gpu),
            glows_in_front: InstanceBuffer::new(gpu),
            timer: None,
        }
    }

    /// Draws `scene` over the whole of `target`.
    pub fn draw(&mut self, scene: &Scene, target: &wgpu::TextureView) -> RenderStats {
        let mut encoder = self.bindings.gpu.device().create_command_encoder(&Default::default());
        let target_size = UVec2::new(target.texture().width(), target.texture().height());
        let shape_bytes = self.upload_shapes(scene, target_size);
        let UploadCost { bytes, baked_reliefs } = self.upload_hulls(&mut encoder, scene);
        self.bake_textures(&mut encoder, scene);

        let Self { bindings, pipelines, bloom, nebula, timer, .. } = &*self;
        let start = timer.as_ref().map(GpuTimer::start_timestamp);
        let pass = bindings.begin_pass(&mut encoder, &bloom.scene.view, CLEAR, &[nebula], start);
        let draw_calls = self.draw_shapes(pass, scene);

        let blurred = bloom.blur(&mut encoder, bindings, pipelines);
        let end = timer.as_ref().map(GpuTimer::end_timestamp);
        let sources = [&bloom.scene, blurred, nebula];
        let pass = bindings.begin_pass(&mut encoder, target, CLEAR, &sources, end);
        draw_full_screen(pass, &pipelines.composite);

        if let Some(timer) = &mut self.timer {
            timer.request_timestamps(&mut encoder);
        }
        self.bindings.gpu.queue().submit([encoder.finish()]);
        let post_passes = self.bloom.pass_count() + 1;
        RenderStats { draw_calls, post_passes, uploaded_bytes: shape_bytes + bytes, baked_reliefs }
    }

    /// Draws portraits, each at a size in pixels. The sheet holds them until the next call.
    pub fn draw_portraits(&mut self, portraits: &[(&Portrait, UVec2)]) -> PortraitSheet {
        let gpu = &self.bindings.gpu;
        let layout =
            SheetLayout::new(portraits.iter().map(|&(_, size)| size), gpu.largest_side_px());
        let size_px = UVec2::splat(layout.side_px);
        if self.portrait_sheet.width() != layout.side_px {
            self.portrait_sheet = gpu.texture(size_px, PORTRAIT_FORMAT);
        }
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let hulls = layout.place_hulls(portraits.iter().map(|&(portrait, _)| portrait));
        let stage = Stage { size_px, key_light: KeyLight::default(), lights: &[] };
        self.portrait_hulls.upload(&hulls, stage, &mut self.atlas, &self.bindings, &mut encoder);
        let view = self.portrait_sheet.create_view(&Default::default());
        let mut pass = self.bindings.begin_pass(&mut encoder, &view, CLEAR, &[], None);
        self.portrait_hulls.draw(&mut pass, &self.pipelines.portraits);
        drop(pass);
        gpu.queue().submit([encoder.finish()]);
        PortraitSheet { texture: self.portrait_sheet.clone(), places: layout.places() }
    }

    /// How long a recent frame took on the GPU, if the adapter supports timestamps. The first call
    /// starts the timing.
    pub fn gpu_time(&mut self) -> Option<Duration> {
        let gpu = &self.bindings.gpu;
        if self.timer.is_none() {
            self.timer = GpuTimer::new(gpu);
        }
        self.timer.as_mut()?.latest(gpu)
    }

    /// Bakes any texture that `scene` needs and the renderer does not have yet.
    fn bake_textures(&mut self, encoder: &mut wgpu::CommandEncoder, scene: &Scene) {
        let mut bake = |tile: &RenderTarget, pipeline| {
            let pass = self.bindings.begin_pass(encoder, &tile.view, CLEAR, &[], None);
            draw_full_screen(pass, pipeline);
        };
        if self.nebula_seed != Some(scene.backdrop_seed) {
            bake(&self.nebula, &self.pipelines.bake_nebula);
            self.nebula_seed = Some(scene.backdrop_seed);
        }
        if self.surface_noise.is_none() && !scene.celestial_sprites.is_empty() {
            let tile = create_tile(&self.bindings, self.quality);
            bake(&tile, &self.pipelines.bake_surface_noise);
            self.surface_noise = Some(tile);
        }
    }

    /// Sends the scene's uniforms and shapes to the GPU, and returns the number of bytes uploaded.
    fn upload_shapes(&mut self, scene: &Scene, target_size: UVec2) -> usize {
        let gpu = &self.bindings.gpu;
        let size = self.quality.render_size(target_size);
        if self.bloom.size != size {
            self.bloom = BloomPyramid::new(&self.bindings, size, self.quality);
        }
        self.bindings.write_uniforms(&FrameUniforms::new(scene, size));
        let mut bytes = size_of::<FrameUniforms>();
        for (buffer, kind) in self.celestial_sprites.iter_mut().zip(SpriteKind::DRAW_ORDER) {
            let bodies = scene.celestial_sprites.iter().copied().filter(|body| body.is_kind(kind));
            bytes += buffer.upload(gpu, &Vec::from_iter(bodies));
        }
        bytes
            + self.glows_behind.upload(gpu, &scene.glows_behind)
            + self.particles.upload(gpu, &scene.particles)
            + self.glows_in_front.upload(gpu, &scene.glows_in_front)
    }

    fn upload_hulls(&mut self, encoder: &mut wgpu::CommandEncoder, scene: &Scene) -> UploadCost {
        let size_px = self.bloom.size;
        let pixels_per_m = size_px.y as f32 / scene.camera.height_m;
        let hulls = Vec::from_iter(scene.hulls.iter().map(|hull| {
            let origin_px = (hull.origin - scene.camera.centre) * pixels_per_m;
            PlacedHull { hull, origin_px, pixels_per_m }
        }));
        let stage = Stage { size_px, key_light: scene.key_light, lights: &scene.lights };
        self.hulls.upload(&hulls, stage, &mut self.atlas, &self.bindings, encoder)
    }

    /// Draws the world from back to front, and returns the number of draw calls made.
    fn draw_shapes(&self, mut pass: wgpu::RenderPass, scene: &Scene) -> u32 {
        let pipelines = &self.pipelines;
        let mut draw_calls = 0;
        let mut draw_quads = |pipeline, count: u32| {
            pass.set_pipeline(pipeline);
            pass.draw(0..6 * count, 0..1);
            draw_calls += 1;
        };
        if scene.has_backdrop_stars {
            draw_quads(&pipelines.backdrop_stars, self.quality.star_count());
        }
        if scene.has_backdrop_planet {
            draw_quads(&pipelines.backdrop_planet, 1);
        }
        if let Some(surface_noise) = &self.surface_noise {
            pass.set_bind_group(1, &surface_noise.bind_group, &[]);
            for (bodies, pipeline) in
                self.celestial_sprites.iter().zip(&pipelines.celestial_sprites)
            {
                draw_calls += bodies.draw(&mut pass, pipeline);
            }
        }
        draw_calls
            + self.glows_behind.draw(&mut pass, &pipelines.glows)
            + self.hulls.draw(&mut pass, &pipelines.hulls)
            + self.particles.draw(&mut pass, &pipelines.particles)
            + self.glows_in_front.draw(&mut pass, &pipelines.glows)
    }
}

/// Creates a square texture that repeats, for a pass of `bake.wgsl` to fill.
fn create_tile(bindings: &Bindings, quality: Quality) -> RenderTarget {
    let size = UVec2::splat(quality.tile_side_px());
    bindings.render_target(size, TILE_FORMAT, wgpu::AddressMode::Repeat)
}
