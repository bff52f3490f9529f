//! The passes of one picture, in order.

use std::cell::OnceCell;

use glam::UVec2;

use crate::{
    Burst, Glow, Gpu, Orb, Plate, Quality, Scene,
    backdrop::Frame,
    bloom::Pyramid,
    instances::Instances,
    orb::SORTS,
    pipelines::{Bindings, CLEAR, Layer, Pipelines, TILE, fill},
};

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
    plates: Instances<Plate>,
    bursts: Instances<Burst>,
    over: Instances<Glow>,
}

impl Renderer {
    /// A renderer for targets of `format`, which must not be an sRGB one: it applies its own gamma.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let bindings = Bindings::new(gpu);
        let (grain, orbs, under, plates, bursts, over) = Default::default();
        Self {
            pipelines: Pipelines::new(&bindings, format, quality),
            pyramid: Pyramid::new(&bindings, UVec2::ONE, quality),
            tile: bindings.layer(
                UVec2::splat(quality.nebula_px()),
                TILE,
                wgpu::AddressMode::Repeat,
            ),
            baked: None,
            bindings,
            quality,
            grain,
            orbs,
            under,
            plates,
            bursts,
            over,
        }
    }

    /// Draws `scene` over the whole of `target`.
    pub fn draw(&mut self, scene: &Scene, target: &wgpu::TextureView) {
        self.upload(scene, UVec2::new(target.texture().width(), target.texture().height()));
        let Self { bindings, pipelines, pyramid, tile, .. } = &*self;
        let mut encoder = bindings.gpu.device().create_command_encoder(&Default::default());
        if self.baked != Some(scene.backdrop) {
            fill(bindings.pass(&mut encoder, &tile.view, CLEAR, &[]), &pipelines.nebula);
        }
        if !scene.orbs.is_empty() {
            self.grain.get_or_init(|| {
                let size = UVec2::splat(self.quality.nebula_px());
                let grain = bindings.layer(size, TILE, wgpu::AddressMode::Repeat);
                fill(bindings.pass(&mut encoder, &grain.view, CLEAR, &[]), &pipelines.grain);
                grain
            });
        }
        let shapes = bindings.pass(&mut encoder, &pyramid.scene.view, CLEAR, &[tile]);
        self.draw_shapes(shapes, scene);
        let bloom = pyramid.bloom(&mut encoder, bindings, pipelines);
        fill(
            bindings.pass(&mut encoder, target, CLEAR, &[&pyramid.scene, bloom, tile]),
            &pipelines.composite,
        );
        bindings.gpu.queue().submit([encoder.finish()]);
        self.baked = Some(scene.backdrop);
    }

    fn upload(&mut self, scene: &Scene, target_size: UVec2) {
        let (gpu, size) = (&self.bindings.gpu, self.quality.drawn_size(target_size));
        if self.pyramid.size != size {
            self.pyramid = Pyramid::new(&self.bindings, size, self.quality);
        }
        self.bindings.set_frame(&Frame::of(scene, size));
        for (instances, sort) in self.orbs.iter_mut().zip(0..) {
            instances.upload(
                gpu,
                &Vec::from_iter(scene.orbs.iter().copied().filter(|it| it.sort == sort)),
            );
        }
        self.under.upload(gpu, &scene.under);
        self.plates.upload(gpu, &scene.plates);
        self.bursts.upload(gpu, &scene.bursts);
        self.over.upload(gpu, &scene.over);
    }

    fn draw_shapes(&self, mut pass: wgpu::RenderPass, scene: &Scene) {
        let pipelines = &self.pipelines;
        pass.set_pipeline(&pipelines.stars);
        pass.draw(0..6 * self.quality.stars(), 0..scene.has_stars.into());
        if scene.has_planet {
            pass.set_pipeline(&pipelines.planet);
            pass.draw(0..6, 0..1);
        }
        if let Some(grain) = self.grain.get() {
            pass.set_bind_group(1, &grain.binding, &[]);
            self.orbs
                .iter()
                .zip(&pipelines.orbs)
                .for_each(|(orbs, pipeline)| orbs.draw(&mut pass, pipeline));
        }
        self.under.draw(&mut pass, &pipelines.glows);
        self.plates.draw(&mut pass, &pipelines.plates);
        self.bursts.draw(&mut pass, &pipelines.particles);
        self.over.draw(&mut pass, &pipelines.glows);
    }
}
