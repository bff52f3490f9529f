//! Everything that lives on the GPU, so that it can all be made again when the GPU is lost.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use glam::UVec2;
use hullsong_render::{Cost, Gpu, GpuError, Quality, Recolouring, Renderer, Scene};
use hullsong_ui::Look;

pub(crate) struct Easel {
    gpu: Gpu,
    renderer: Renderer,
    format: wgpu::TextureFormat,
    look: Look,
    /// The context belongs here because its glyphs are a texture.
    context: egui::Context,
    overlay: egui_wgpu::Renderer,
    /// The first thing that went wrong on the device.
    fault: Arc<OnceLock<String>>,
    /// Of the last scene, with the time that the CPU took to hand it over.
    last: (Cost, Duration),
    /// How many it has drawn.
    pictures: usize,
}

fn renderer(gpu: &Gpu, format: wgpu::TextureFormat, look: Look) -> Renderer {
    let quality = look.quality.unwrap_or_else(|| Quality::suited_to(gpu));
    log::info!("drawing with {} at {} quality", gpu.name(), quality.name());
    Renderer::recolouring(gpu, format, quality, look.recolouring)
}

impl Easel {
    pub(crate) fn new(gpu: Gpu, format: wgpu::TextureFormat, look: Look) -> Self {
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        // Left to itself, wgpu panics on either.
        gpu.device()
            .on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        gpu.device().set_device_lost_callback(move |reason, message| {
            drop(on_loss.set(format!("it was lost ({reason:?}) {message}")));
        });
        let context = egui::Context::default();
        hullsong_ui::install_theme(&context);
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            renderer: renderer(&gpu, format, look),
            format,
            look,
            overlay: egui_wgpu::Renderer::new(gpu.device(), format, options),
            gpu,
            context,
            fault,
            last: Default::default(),
            pictures: 0,
        }
    }

    pub(crate) fn take_on(&mut self, look: Look) {
        let before = std::mem::replace(&mut self.look, look);
        if (look.quality, look.recolouring) != (before.quality, before.recolouring) {
            (self.renderer, self.pictures) = (renderer(&self.gpu, self.format, look), 0);
        }
    }

    pub(crate) fn pixels_per_point(&self, window_px: UVec2) -> f32 {
        hullsong_ui::pixels_per_point(window_px) * self.look.text_scale
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(crate) fn context(&self) -> &egui::Context {
        &self.context
    }

    /// What has gone wrong on the device, after which this easel is of no more use.
    pub(crate) fn check(&self) -> Result<(), GpuError> {
        self.fault.get().map_or(Ok(()), |fault| Err(GpuError::Failed(fault.clone())))
    }

    /// The same, after asking the driver. If that is how wgpu learns of a lost device, it notes the
    /// fault and then panics.
    pub(crate) fn poll(&self) -> Result<(), GpuError> {
        self.check()?;
        self.gpu.device().poll(wgpu::PollType::Poll).ok();
        self.check()
    }

    /// What the last scene cost, and how long it took the CPU and a recent one the GPU.
    pub(crate) fn bill(&mut self) -> (Cost, Duration, Option<Duration>) {
        (self.last.0, self.last.1, self.renderer.gpu_time())
    }

    /// Draws `scene`, and over it the interface that `output` holds.
    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        output: &mut egui::FullOutput,
        target: &wgpu::Texture,
    ) {
        let view = target.create_view(&Default::default());
        let start = Instant::now();
        // The first picture is shown as soon as it can be.
        let rehearsal = self.pictures.checked_sub(1).and_then(|step| scene.rehearsing(step));
        self.last =
            (self.renderer.draw(rehearsal.as_ref().unwrap_or(scene), &view), start.elapsed());
        self.pictures += 1;
        // Egui's renderer panics on a lost device.
        if self.poll().is_err() {
            return output.textures_delta.clear();
        }

        let (device, queue) = (self.gpu.device(), self.gpu.queue());
        for (id, changes) in output.textures_delta.set.drain() {
            changes
                .iter()
                .for_each(|change| self.overlay.update_texture(device, queue, id, change));
        }
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point: output.pixels_per_point,
        };
        let mut meshes =
            self.context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        self.look.recolouring.into_iter().for_each(|it| recolour(&mut meshes, it));
        let mut encoder = device.create_command_encoder(&Default::default());
        self.overlay.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.overlay.render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit([encoder.finish()]);
        output.textures_delta.free.drain().for_each(|id| self.overlay.free_texture(&id));
    }
}

fn recolour(meshes: &mut [egui::ClippedPrimitive], recolouring: Recolouring) {
    for clipped in meshes {
        let egui::epaint::Primitive::Mesh(mesh) = &mut clipped.primitive else { continue };
        for vertex in &mut mesh.vertices {
            let [red, green, blue, alpha] = vertex.color.to_array();
            let [red, green, blue] = recolouring.apply([red, green, blue]);
            vertex.color = egui::Color32::from_rgba_premultiplied(red, green, blue, alpha);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use hullsong_render::Lens;

    use super::*;

    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    fn draw_on(easel: &mut Easel) {
        let target = easel.gpu().device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 161, height: 91, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let mut output = easel.context().run_ui(Default::default(), |ui| drop(ui.label("Wave 1")));
        easel.draw(&Scene::new(Lens::new(Vec2::ZERO, 100.0), 1), &mut output, &target);
    }

    #[test]
    fn a_gpu_destroyed_in_the_middle_of_a_frame_is_noticed_and_a_new_easel_draws() {
        let open =
            || Easel::new(Gpu::headless().unwrap(), FORMAT, hullsong_ui::Options::default().look());
        let mut easel = open();
        draw_on(&mut easel);
        easel.poll().unwrap();
        easel.gpu().device().destroy();
        easel.gpu().device().poll(wgpu::PollType::wait_indefinitely()).ok();
        draw_on(&mut easel);
        assert!(easel.poll().is_err());

        easel = open();
        draw_on(&mut easel);
        easel.poll().unwrap();
    }
}
