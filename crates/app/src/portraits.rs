//! Draws the portraits that the interface has asked for, and hands them to egui as a texture.

use egui::{
    ClippedPrimitive, Color32, Mesh, Rect, TextureId, emath::GuiRounding, epaint::Primitive,
};
use glam::{UVec2, Vec2};
use hullsong_render::{Gpu, Renderer};
use hullsong_ui::PaintedPortrait;

/// The texture that egui knows the sheet of portraits by, once there has been one.
#[derive(Default)]
pub(crate) struct PortraitTexture(Option<TextureId>);

impl PortraitTexture {
    /// Draws each portrait among the `primitives`, and replaces it with a mesh that shows it.
    pub(crate) fn resolve(
        &mut self,
        primitives: &mut [ClippedPrimitive],
        pixels_per_point: f32,
        gpu: &Gpu,
        renderer: &mut Renderer,
        egui_renderer: &mut egui_wgpu::Renderer,
    ) {
        let mut slots = Vec::new();
        for ClippedPrimitive { primitive, .. } in primitives {
            if let Primitive::Callback(request) = primitive
                && let Ok(painted) = request.callback.clone().downcast::<PaintedPortrait>()
            {
                // On whole pixels the sheet is shown texel for texel, and stays sharp.
                let rect = request.rect.round_to_pixels(pixels_per_point);
                slots.push((primitive, painted, rect));
            }
        }
        if slots.is_empty() {
            return;
        }
        let size_px = |rect: &Rect| {
            (Vec2::new(rect.width(), rect.height()) * pixels_per_point).round().as_uvec2()
        };
        let requests = slots
            .iter()
            .map(|(_, painted, rect)| (&painted.portrait, size_px(rect).max(UVec2::ONE)));
        let sheet = renderer.draw_portraits(&Vec::from_iter(requests));
        let texture = self.register(&sheet.texture, gpu, egui_renderer);
        for ((primitive, painted, rect), place) in slots.into_iter().zip(sheet.places) {
            let mut mesh = Mesh::with_texture(texture);
            if let Some([low, high]) =
                place.map(|corners| corners.map(|corner| corner.to_array().into()))
            {
                mesh.add_rect_with_uv(
                    rect,
                    Rect::from_min_max(low, high),
                    Color32::WHITE.gamma_multiply(painted.opacity),
                );
            }
            *primitive = Primitive::Mesh(mesh);
        }
    }

    fn register(
        &mut self,
        sheet: &wgpu::Texture,
        gpu: &Gpu,
        egui_renderer: &mut egui_wgpu::Renderer,
    ) -> TextureId {
        if let Some(previous) = self.0.take() {
            egui_renderer.free_texture(&previous);
        }
        let view = sheet.create_view(&Default::default());
        *self.0.insert(egui_renderer.register_native_texture(
            gpu.device(),
            &view,
            wgpu::FilterMode::Linear,
        ))
    }
}
