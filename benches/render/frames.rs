//! Plays a scenario as the window would, and times some of its frames.

use std::{error::Error, sync::Arc};

use glam::UVec2;
use hullsong_content::Content;
use hullsong_game::Game;
use hullsong_render::{Cost, Gpu, Picture, Quality, Renderer, Scene};
use hullsong_scene::{Comfort, Director};
use hullsong_ship::TICK_S;

use crate::times::{self, Times};

/// By then the fight is on.
const FIRST_TICK: usize = 120;
/// Drawn and not counted: shaders are compiled, and the nebula is baked.
const WARM_UP_FRAMES: usize = 3;

#[derive(Default)]
pub(crate) struct Frames {
    composing: Times,
    submitting: Times,
    on_the_gpu: Times,
    /// From the submission until the picture is done.
    pub(crate) whole: Times,
    costs: Vec<Cost>,
}

impl Frames {
    pub(crate) fn of(
        content: &Arc<Content>,
        scenario: &str,
        gpu: &Gpu,
        (size, quality): (UVec2, Quality),
        count: usize,
        add: fn(&mut Scene),
    ) -> Result<Self, Box<dyn Error>> {
        let mut game = Game::scenario(content.clone(), &content.stage(scenario)?);
        let (mut director, mut frames) = (Director::default(), Self::default());
        let (mut renderer, target) =
            (Renderer::new(gpu, Picture::FORMAT, quality), canvas(gpu, size, Picture::FORMAT));
        for tick in 0..FIRST_TICK + count {
            if tick == FIRST_TICK {
                frames = Self::default();
            }
            let events = game.step(&[]);
            let mut scene = frames.composing.time(|| {
                director.age(TICK_S);
                director.observe(&events, game.view());
                director.aim_camera(TICK_S, 1.0, size.x as f32 / size.y as f32, game.view());
                director.take_feedback();
                director.scene(game.view(), Comfort::default())
            });
            if tick + WARM_UP_FRAMES >= FIRST_TICK {
                add(&mut scene);
                frames.whole.time(|| {
                    frames.costs.push(frames.submitting.time(|| renderer.draw(&scene, &target)));
                    gpu.device().poll(wgpu::PollType::wait_indefinitely())
                })?;
                frames.on_the_gpu.0.extend(renderer.gpu_time());
            }
        }
        Ok(frames)
    }

    pub(crate) fn print(&self, title: &str) {
        times::heading(title);
        self.composing.print("CPU ms, composing the scene");
        self.submitting.print("CPU ms, uploading and submitting");
        if !self.on_the_gpu.0.is_empty() {
            self.on_the_gpu.print("GPU ms, by timestamps");
        }
        self.whole.print("ms from submitting to the finished picture");
        let most = |count: fn(&Cost) -> u32| self.costs.iter().map(count).max().unwrap_or(0).into();
        times::figure("draw calls (at most 12)", most(|it| it.draw_calls));
        times::figure("post-processing passes", most(|it| it.post_passes));
        let bytes: usize = self.costs.iter().map(|it| it.uploaded_bytes).sum();
        times::figure("kB uploaded a frame", bytes as f64 / 1000.0 / self.costs.len() as f64);
    }
}

pub(crate) fn canvas(gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
    gpu.texture(size, format).create_view(&Default::default())
}
