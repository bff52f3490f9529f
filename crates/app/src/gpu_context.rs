//! Everything that lives on the GPU, so that it can all be made again when the GPU is lost.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use glam::UVec2;
use hullsong_render::{ColourFilter, Gpu, GpuError, Quality, RenderStats, Renderer, Scene};
use hullsong_ui::DisplayOptions;

use crate::portraits::PortraitTexture;

/// A GPU with the renderers of the scene and the user interface.
pub(crate) struct GpuContext {
    gpu: Gpu,
    renderer: Renderer,
    format: wgpu::TextureFormat,
    display_options: DisplayOptions,
    /// Egui's context is remade with the GPU, because it keeps its glyphs in a texture.
    egui: egui::Context,
    egui_renderer: egui_wgpu::Renderer,
    portraits: PortraitTexture,
    /// The first error that the device reported.
    first_error: Arc<OnceLock<String>>,
    last_cost: RenderStats,
    last_submit_time: Duration,
    /// How many frames `renderer` has drawn.
    frames_drawn: usize,
}

/// What drawing the last scene took, for the performance overlay.
pub(crate) struct FrameStats {
    pub(crate) cost: RenderStats,
    /// How long the CPU took to submit the scene.
    pub(crate) submit_time: Duration,
    /// How long the GPU took over a recent scene, if it can tell.
    pub(crate) gpu_time: Option<Duration>,
}

fn create_renderer(
    gpu: &Gpu,
    format: wgpu::TextureFormat,
    display_options: DisplayOptions,
) -> Renderer {
    let quality = display_options.quality.unwrap_or_else(|| Quality::suited_to(gpu));
    log::info!("drawing with {} at {} quality", gpu.name(), quality.name());
    Renderer::with_colour_filter(gpu, format, quality, display_options.colour_filter)
}

impl GpuContext {
    pub(crate) fn new(
        gpu: Gpu,
        format: wgpu::TextureFormat,
        display_options: DisplayOptions,
    ) -> Self {
        let first_error = Arc::new(OnceLock::new());
        let on_error = first_error.clone();
        let on_loss = first_error.clone();
        // Without these callbacks, wgpu panics on an error or a lost device.
        gpu.device()
            .on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        gpu.device().set_device_lost_callback(move |reason, message| {
            drop(on_loss.set(format!("it was lost ({reason:?}) {message}")));
        });
        let egui = egui::Context::default();
        hullsong_ui::install_theme(&egui);
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            renderer: create_renderer(&gpu, format, display_options),
            format,
            display_options,
            egui_renderer: egui_wgpu::Renderer::new(gpu.device(), format, options),
            portraits: PortraitTexture::default(),
            gpu,
            egui,
            first_error,
            last_cost: RenderStats::default(),
            last_submit_time: Duration::ZERO,
            frames_drawn: 0,
        }
    }

    /// Applies the display options, and remakes the renderer if it depends on one that has changed.
    pub(crate) fn set_display_options(&mut self, display_options: DisplayOptions) {
        let before = std::mem::replace(&mut self.display_options, display_options);
        if (display_options.quality, display_options.colour_filter)
            != (before.quality, before.colour_filter)
        {
            self.renderer = create_renderer(&self.gpu, self.format, display_options);
            self.frames_drawn = 0;
        }
    }

    pub(crate) fn pixels_per_point(&self, window_px: UVec2) -> f32 {
        hullsong_ui::pixels_per_point(window_px) * self.display_options.text_scale
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(crate) fn egui(&self) -> &egui::Context {
        &self.egui
    }

    /// Fails if the device has reported an error. The whole context must then be made again.
    pub(crate) fn check(&self) -> Result<(), GpuError> {
        self.first_error.get().map_or(Ok(()), |error| Err(GpuError::Failed(error.clone())))
    }

    /// Polls the driver, and then does as [`Self::check`] does. If wgpu learns of a lost device from
    /// the poll, it reports the loss and then panics.
    pub(crate) fn poll(&self) -> Result<(), GpuError> {
        self.check()?;
        self.gpu.device().poll(wgpu::PollType::Poll).ok();
        self.check()
    }

    pub(crate) fn frame_stats(&mut self) -> FrameStats {
        FrameStats {
            cost: self.last_cost,
            submit_time: self.last_submit_time,
            gpu_time: self.renderer.gpu_time(),
        }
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
        // Early frames draw extra, invisible things so that their shaders are compiled before a fight
        // needs them. The very first frame does not, so that it appears as soon as it can.
        let warm_up =
            self.frames_drawn.checked_sub(1).and_then(|step| scene.with_shader_warm_up(step));
        self.last_cost = self.renderer.draw(warm_up.as_ref().unwrap_or(scene), &view);
        self.last_submit_time = start.elapsed();
        self.frames_drawn += 1;
        // Egui's renderer panics on a lost device.
        if self.poll().is_err() {
            output.textures_delta.clear();
        } else {
            self.draw_interface(output, target, &view);
        }
    }

    fn draw_interface(
        &mut self,
        output: &mut egui::FullOutput,
        target: &wgpu::Texture,
        view: &wgpu::TextureView,
    ) {
        let gpu = self.gpu.clone();
        let (device, queue) = (gpu.device(), gpu.queue());
        for (id, changes) in output.textures_delta.set.drain() {
            for change in &changes {
                self.egui_renderer.update_texture(device, queue, id, change);
            }
        }
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point: output.pixels_per_point,
        };
        let mut meshes =
            self.egui.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        let Self { renderer, egui_renderer, .. } = self;
        self.portraits.resolve(&mut meshes, output.pixels_per_point, &gpu, renderer, egui_renderer);
        if let Some(colour_filter) = self.display_options.colour_filter {
            recolour(&mut meshes, colour_filter);
        }
        let mut encoder = device.create_command_encoder(&Default::default());
        self.egui_renderer.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.egui_renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit([encoder.finish()]);
        for id in output.textures_delta.free.drain() {
            self.egui_renderer.free_texture(&id);
        }
    }
}

fn recolour(meshes: &mut [egui::ClippedPrimitive], colour_filter: ColourFilter) {
    for clipped in meshes {
        let egui::epaint::Primitive::Mesh(mesh) = &mut clipped.primitive else { continue };
        for vertex in &mut mesh.vertices {
            let [red, green, blue, alpha] = vertex.color.to_array();
            let [red, green, blue] = colour_filter.apply([red, green, blue]);
            vertex.color = egui::Color32::from_rgba_premultiplied(red, green, blue, alpha);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use hullsong_render::Camera;

    use super::*;

    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    fn draw_on(context: &mut GpuContext) {
        let target = context.gpu().device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 161, height: 91, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let mut output = context.egui().run_ui(Default::default(), |ui| drop(ui.label("Wave 1")));
        context.draw(&Scene::new(Camera::new(Vec2::ZERO, 100.0), 1), &mut output, &target);
    }

    #[test]
    fn a_gpu_destroyed_in_the_middle_of_a_frame_is_noticed_and_a_new_context_draws() {
        let open = || {
            GpuContext::new(
                Gpu::headless().unwrap(),
                FORMAT,
                hullsong_ui::Options::default().display(),
            )
        };
        let mut context = open();
        draw_on(&mut context);
        context.poll().unwrap();
        context.gpu().device().destroy();
        context.gpu().device().poll(wgpu::PollType::wait_indefinitely()).ok();
        draw_on(&mut context);
        assert!(context.poll().is_err());

        context = open();
        draw_on(&mut context);
        context.poll().unwrap();
    }
}
