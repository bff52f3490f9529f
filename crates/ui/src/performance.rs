//! The performance overlay: what each frame costs, averaged over half a second so that it can be read.

use std::time::Duration;

use egui::{Align2, Ui, vec2};
use hullsong_arena::Pass;
use hullsong_game::View;
use hullsong_render::RenderStats;

use crate::{
    theme::{self, TextStyle},
    widgets::{PainterExt, UiExt},
};

const AVERAGING_TIME: Duration = Duration::from_millis(500);
const FIGURE: TextStyle = theme::LABEL.in_colour(theme::BRIGHT);
const WIDTH: f32 = 208.0;

/// The figures of the performance overlay.
#[derive(Clone, Debug, Default)]
pub struct PerformanceOverlay {
    current: Sums,
    shown: Sums,
}

#[derive(Clone, Debug, Default)]
struct Sums {
    frames: u32,
    elapsed: Duration,
    longest: Duration,
    drawing: Duration,
    gpu: Option<Duration>,
    cost: RenderStats,
    uploaded_bytes: usize,
    ticks: u32,
    passes: Vec<(Pass, Duration)>,
}

impl PerformanceOverlay {
    /// Records how long one `pass` of a tick `took`.
    pub fn record_pass(&mut self, pass: Pass, took: Duration) {
        match self.current.passes.iter_mut().find(|(timed, _)| *timed == pass) {
            Some((_, total)) => *total += took,
            None => self.current.passes.push((pass, took)),
        }
        self.current.ticks += u32::from(pass == Pass::Physics);
    }

    /// Records a frame: the time `elapsed` since the last one, the CPU's time `drawing` it, what it
    /// `cost` the renderer, and the `gpu`'s time if that can be measured.
    pub fn record_frame(
        &mut self,
        elapsed: Duration,
        drawing: Duration,
        cost: RenderStats,
        gpu: Option<Duration>,
    ) {
        let sums = &mut self.current;
        sums.frames += 1;
        sums.elapsed += elapsed;
        sums.drawing += drawing;
        sums.uploaded_bytes += cost.uploaded_bytes;
        sums.longest = sums.longest.max(elapsed);
        sums.cost = cost;
        sums.gpu = gpu;
        if sums.elapsed >= AVERAGING_TIME {
            self.shown = std::mem::take(sums);
        }
    }

    /// Draws the figures at the right of the screen.
    pub(crate) fn show(&self, ui: &mut Ui, view: View) {
        let (top, row_height) = if ui.is_compact() { (4.0, 14.0) } else { (120.0, 18.0) };
        let room = ui.max_rect().shrink2(vec2(ui.screen_margin(), 0.0)).with_min_y(top);
        let show_rows = |ui: &mut Ui| {
            for (label, figure) in self.shown.rows(view) {
                let (_, row) = ui.allocate_space(vec2(WIDTH, row_height));
                ui.painter().draw_text(row.left_top(), Align2::LEFT_TOP, &label, theme::LABEL);
                ui.painter().draw_text(row.right_top(), Align2::RIGHT_TOP, &figure, FIGURE);
            }
        };
        ui.anchored("performance", room, Align2::RIGHT_TOP, |ui| ui.panel(show_rows));
    }
}

impl Sums {
    fn rows(&self, view: View) -> Vec<(String, String)> {
        let ms = |time: Duration, count: u32| {
            format!("{:.2} ms", (time / count.max(1)).as_secs_f64() * 1e3)
        };
        let arena = view.arena();
        let frames = self.frames.max(1);
        let parts: usize =
            arena.vessels().iter().map(|vessel| vessel.ship().live_parts().count()).sum();
        let frame = [
            (
                "Frames a second",
                format!(
                    "{:.0}",
                    self.frames as f32 / self.elapsed.max(AVERAGING_TIME).as_secs_f32()
                ),
            ),
            ("Longest frame", ms(self.longest, 1)),
            ("CPU, drawing", ms(self.drawing, frames)),
            ("GPU", self.gpu.map_or("no timer".into(), |time| ms(time, 1))),
            ("Draw calls", format!("{} + {} post", self.cost.draw_calls, self.cost.post_passes)),
            ("Uploaded", format!("{:.1} kB", self.uploaded_bytes as f32 / 1000.0 / frames as f32)),
            ("Bodies", arena.vessels().len().to_string()),
            ("Parts", parts.to_string()),
            ("Shells", arena.shells().len().to_string()),
            ("Tick", ms(self.passes.iter().map(|&(_, time)| time).sum(), self.ticks)),
        ];
        let passes = Pass::ALL.iter().map(|pass| {
            let timed = self.passes.iter().find(|(timed, _)| timed == pass);
            (
                format!("    {}", pass.title()),
                ms(timed.map_or(Duration::ZERO, |&(_, time)| time), self.ticks),
            )
        });
        frame.into_iter().map(|(label, figure)| (label.into(), figure)).chain(passes).collect()
    }
}
