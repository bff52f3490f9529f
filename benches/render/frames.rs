//! Plays a scenario as the window would, and times some of its frames.

use std::{error::Error, sync::Arc};

use glam::UVec2;
use hullsong_content::Content;
use hullsong_game::Game;
use hullsong_render::{Gpu, Picture, Quality, RenderStats, Renderer, Scene};
use hullsong_scene::{ComfortOptions, SceneBuilder};
use hullsong_ship::TICK_S;

use crate::timings::{self, Timings};

/// Timing starts at this tick, by which the fight is under way.
const FIRST_TIMED_TICK: usize = 120;
/// These frames are drawn but not timed, since they compile shaders and bake the nebula.
const WARM_UP_FRAMES: usize = 3;

/// What to draw, and for how long.
#[derive(Clone, Copy)]
pub(crate) struct Case {
    pub(crate) scenario: &'static str,
    pub(crate) size: UVec2,
    pub(crate) quality: Quality,
    pub(crate) frames: usize,
    /// Adds shapes to each scene before it is drawn.
    pub(crate) add_shapes: fn(&mut Scene),
}

#[derive(Default)]
pub(crate) struct FrameTimes {
    building: Timings,
    submitting: Timings,
    on_gpu: Timings,
    /// The time from the start of submitting until the picture is finished.
    pub(crate) until_finished: Timings,
    stats: Vec<RenderStats>,
}

impl FrameTimes {
    pub(crate) fn measure(
        content: &Arc<Content>,
        gpu: &Gpu,
        case: Case,
    ) -> Result<Self, Box<dyn Error>> {
        let mut game =
            Game::scenario(content.clone(), &content.read_stock_scenario(case.scenario)?);
        let mut builder = SceneBuilder::default();
        let mut renderer = Renderer::new(gpu, Picture::FORMAT, case.quality);
        let target = create_target(gpu, case.size, Picture::FORMAT);
        let aspect = case.size.x as f32 / case.size.y as f32;
        let mut times = Self::default();
        for tick in 0..FIRST_TIMED_TICK + case.frames {
            if tick == FIRST_TIMED_TICK {
                times = Self::default();
            }
            let events = game.step(&[]);
            let mut scene = times.building.time(|| {
                builder.advance(TICK_S);
                builder.observe(&events, game.view());
                builder.update_camera(TICK_S, 1.0, aspect, game.view());
                builder.take_feedback();
                builder.build(game.view(), ComfortOptions::default())
            });
            if tick + WARM_UP_FRAMES >= FIRST_TIMED_TICK {
                (case.add_shapes)(&mut scene);
                times.until_finished.time(|| {
                    times.stats.push(times.submitting.time(|| renderer.draw(&scene, &target)));
                    gpu.device().poll(wgpu::PollType::wait_indefinitely())
                })?;
                times.on_gpu.0.extend(renderer.gpu_time());
            }
        }
        Ok(times)
    }

    pub(crate) fn print(&self, title: &str) {
        timings::print_heading(title);
        self.building.print_row("CPU ms, building the scene");
        self.submitting.print_row("CPU ms, uploading and submitting");
        if !self.on_gpu.0.is_empty() {
            self.on_gpu.print_row("GPU ms, by timestamps");
        }
        self.until_finished.print_row("ms from submitting to the finished picture");
        let max =
            |count: fn(&RenderStats) -> u32| self.stats.iter().map(count).max().unwrap_or(0).into();
        timings::print_value("draw calls (at most 12)", max(|stats| stats.draw_calls));
        timings::print_value("post-processing passes", max(|stats| stats.post_passes));
        let bytes: usize = self.stats.iter().map(|stats| stats.uploaded_bytes).sum();
        timings::print_value(
            "kB uploaded a frame",
            bytes as f64 / 1000.0 / self.stats.len() as f64,
        );
    }
}

pub(crate) fn create_target(
    gpu: &Gpu,
    size: UVec2,
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    gpu.texture(size, format).create_view(&Default::default())
}
