//! The passes of one picture, in order.

use std::{cell::OnceCell, time::Duration};

use glam::UVec2;

use crate::{
    Burst, Glow, Gpu, Orb, Quality, Recolouring, Scene,
    backdrop::Frame,
    bloom::Pyramid,
    fleet::Fleet,
    instances::Instances,
    orb::SORTS,
    pipelines::{Bindings, CLEAR, Layer, Pipelines, TILE, fill},
    stopwatch::Stopwatch,
};

/// What one picture took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// For the stars, the ships and everything else in the world.
    pub draw_calls: u32,
    /// The bloom's, and the last one.
    pub post_passes: u32,
    /// From the CPU to the GPU.
    pub uploaded_bytes: usize,
}

/// Draws scenes. It keeps nothing that a picture depends on, so it can be rebuilt at any time.
pub struct Renderer {
    bindings: Bindings,
    pipelines: Pipelines,
    quality: Quality,
    pyramid: Pyramid,
    tile: Layer,
    /// The backdrop that is baked into the tile.
    baked: Option<u64>,
    /// Baked when the first orb is drawn.
    grain: OnceCell<Layer>,
    orbs: [Instances<Orb>; SORTS.len()],
    under: Instances<Glow>,
    fleet: Fleet,
    bursts: Instances<Burst>,
    over: Instances<Glow>,
    /// Made when it is first read.
    stopwatch: Option<Stopwatch>,
}

impl Renderer {
    /// A renderer for targets of `format`, which must not be an sRGB one: it applies its own gamma.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        Self::recolouring(gpu, format, quality, None)
    }

    /// The same, with any `recolouring` of all that it draws.
    pub fn recolouring(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        quality: Quality,
        recolouring: Option<Recolouring>,
    ) -> Self {
        let bindings = Bindings::new(gpu);
        Self {
            pipelines: Pipelines::new(&bindings, format, quality, recolouring),
            pyramid: Pyramid::new(&bindings, UVec2::ONE, quality),
            tile: bindings.layer(
                UVec2::splat(quality.nebula_px()),
                TILE,
                wgpu::AddressMode::Repeat,
            ),
            baked: None,
            bindings,
            quality,
            grain: OnceCell::new(),
            orbs: SORTS.map(|_| Instances::new(gpu)),
            under: Instances::new(gpu),
            fleet: Fleet::new(gpu),
            bursts: Instances::new(gpu),
            over: Instances::new(gpu),
            stopwatch: None,
        }
    }

    /// Draws `scene` over the whole of `target`.
    pub fn draw(&mut self, scene: &Scene, target: &wgpu::TextureView) -> Cost {
        let mut encoder = self.bindings.gpu.device().create_command_encoder(&Default::default());
        let size = UVec2::new(target.texture().width(), target.texture().height());
        let uploaded_bytes = self.upload(&mut encoder, scene, size);
        self.bake(&mut encoder, scene);
        let Self { bindings, pipelines, pyramid, tile, .. } = &*self;
        let [start, end] = self.stopwatch.as_ref().map_or([None, None], |it| it.marks().map(Some));
        let shapes =
            bindings.timed_pass(&mut encoder, (&pyramid.scene.view, CLEAR), &[tile], start);
        let draw_calls = self.draw_shapes(shapes, scene);
        let sources = [&pyramid.scene, pyramid.bloom(&mut encoder, bindings, pipelines), tile];
        fill(
            bindings.timed_pass(&mut encoder, (target, CLEAR), &sources, end),
            &pipelines.composite,
        );
        self.stopwatch.iter_mut().for_each(|it| it.stop(&mut encoder));
        self.bindings.gpu.queue().submit([encoder.finish()]);
        Cost { draw_calls, post_passes: self.pyramid.passes() + 1, uploaded_bytes }
    }

    /// How long a recent picture took on the GPU, if that can tell. The first call starts the timing.
    pub fn gpu_time(&mut self) -> Option<Duration> {
        let gpu = &self.bindings.gpu;
        self.stopwatch = self.stopwatch.take().or_else(|| Stopwatch::new(gpu));
        self.stopwatch.as_mut()?.reading(gpu)
    }

    fn bake(&mut self, encoder: &mut wgpu::CommandEncoder, scene: &Scene) {
        let Self { bindings, pipelines, .. } = &*self;
        if self.baked != Some(scene.backdrop) {
            fill(bindings.pass(encoder, &self.tile.view, CLEAR, &[]), &pipelines.nebula);
        }
        if !scene.orbs.is_empty() {
            self.grain.get_or_init(|| {
                let size = UVec2::splat(self.quality.nebula_px());
                let grain = bindings.layer(size, TILE, wgpu::AddressMode::Repeat);
                fill(bindings.pass(encoder, &grain.view, CLEAR, &[]), &pipelines.grain);
                grain
            });
        }
        self.baked = Some(scene.backdrop);
    }

    /// Returns how many bytes it was.
    fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        target_size: UVec2,
    ) -> usize {
        let (gpu, size) = (&self.bindings.gpu, self.quality.drawn_size(target_size));
        if self.pyramid.size != size {
            self.pyramid = Pyramid::new(&self.bindings, size, self.quality);
        }
        self.bindings.set_frame(&Frame::of(scene, size));
        let orbs = self.orbs.iter_mut().zip(0..).map(|(instances, sort)| {
            instances.upload(
                gpu,
                &Vec::from_iter(scene.orbs.iter().copied().filter(|it| it.sort == sort)),
            )
        });
        size_of::<Frame>()
            + orbs.sum::<usize>()
            + self.under.upload(gpu, &scene.under)
            + self.fleet.upload(&self.bindings, encoder, &scene.hulls)
            + self.bursts.upload(gpu, &scene.bursts)
            + self.over.upload(gpu, &scene.over)
    }

    /// Returns how many draw calls it made.
    fn draw_shapes(&self, mut pass: wgpu::RenderPass, scene: &Scene) -> u32 {
        let (pipelines, mut calls) = (&self.pipelines, 0);
        let backdrop = [
            (scene.has_stars, &pipelines.stars, self.quality.stars()),
            (scene.has_planet, &pipelines.planet, 1),
        ];
        for (_, pipeline, quads) in backdrop.into_iter().filter(|it| it.0) {
            pass.set_pipeline(pipeline);
            pass.draw(0..6 * quads, 0..1);
            calls += 1;
        }
        if let Some(grain) = self.grain.get() {
            pass.set_bind_group(1, &grain.binding, &[]);
            calls += self
                .orbs
                .iter()
                .zip(&pipelines.orbs)
                .map(|(orbs, pipeline)| orbs.draw(&mut pass, pipeline))
                .sum::<u32>();
        }
        calls
            + self.under.draw(&mut pass, &pipelines.glows)
            + self.fleet.draw(&mut pass, &pipelines.plates)
            + self.bursts.draw(&mut pass, &pipelines.particles)
            + self.over.draw(&mut pass, &pipelines.glows)
    }
}
