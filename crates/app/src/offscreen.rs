//! The game's frames with no window and no devices, for benchmarks and films.

use std::time::Duration;

use glam::UVec2;
use hullsong_content::Seed;
use hullsong_render::{Gpu, Picture};
use hullsong_runtime::{DataDir, StartScreen};
use hullsong_ui::{Control, InputEvent};
use winit::keyboard::KeyCode;

use crate::{gpu_context::GpuContext, session::Session};

/// A session that draws on a texture, by the same steps as in a window.
pub struct OffscreenWindow<'a> {
    session: Session<'a>,
    gpu_context: GpuContext,
    target: wgpu::Texture,
}

/// The steps of a frame, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameStep {
    /// The frame's ticks, with the camera, the effects and the start of any autosave.
    Game,
    /// Building the scene.
    Scene,
    /// Laying out the HUD and the menus.
    Interface,
    /// Making the interface's triangles, and uploading and submitting everything.
    Submit,
}

impl<'a> OffscreenWindow<'a> {
    /// Opens a `start` screen at a `size` in pixels.
    pub fn open(start: StartScreen<'a>, data_dir: DataDir, size: UVec2) -> anyhow::Result<Self> {
        let mut session = Session::new(data_dir.content().clone(), start, data_dir, Seed::default)?;
        session.feed(InputEvent::Focus(true));
        let gpu_context =
            GpuContext::new(Gpu::headless()?, Picture::FORMAT, session.options().display());
        let zoom = gpu_context.pixels_per_point(size);
        gpu_context.egui().options_mut(|options| options.zoom_factor = zoom);
        let target = gpu_context.gpu().texture(size, Picture::FORMAT);
        Ok(Self { session, gpu_context, target })
    }

    /// The game as it stands.
    pub fn view(&self) -> hullsong_game::View<'_> {
        self.session.view()
    }

    /// Lets `elapsed` pass, draws, and waits for the GPU. Any screen that pauses the game is closed first.
    pub fn frame(
        &mut self,
        elapsed: Duration,
        mut on_step_end: impl FnMut(FrameStep),
    ) -> anyhow::Result<()> {
        let Self { session, gpu_context, target } = self;
        if session.interface().is_paused() {
            let escape = Control::Key(KeyCode::Escape);
            session.feed(InputEvent::Pressed(escape));
            session.feed(InputEvent::Released(escape));
        }
        let size = egui::vec2(target.width() as f32, target.height() as f32);
        let screen =
            egui::Rect::from_min_size(egui::Pos2::ZERO, size / gpu_context.egui().zoom_factor());
        let input = egui::RawInput {
            screen_rect: Some(screen),
            predicted_dt: elapsed.as_secs_f32(),
            ..Default::default()
        };

        session.advance(elapsed, size.x / size.y)?;
        on_step_end(FrameStep::Game);
        let picture = session.scene();
        on_step_end(FrameStep::Scene);
        let mut output = gpu_context.egui().run_ui(input, |ui| session.show_interface(ui));
        on_step_end(FrameStep::Interface);
        gpu_context.draw(&picture, &mut output, target);
        on_step_end(FrameStep::Submit);
        gpu_context.gpu().device().poll(wgpu::PollType::wait_indefinitely())?;
        Ok(gpu_context.check()?)
    }

    /// The latest frame.
    pub fn picture(&self) -> anyhow::Result<Picture> {
        Ok(Picture::read_back(&self.target, self.gpu_context.gpu())?)
    }
}
