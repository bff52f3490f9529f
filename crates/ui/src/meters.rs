//! What each frame costs, averaged over half a second so that it can be read.

use std::time::Duration;

use egui::{Align2, Painter, Rect, vec2};
use hullsong_arena::Pass;
use hullsong_game::View;
use hullsong_render::Cost;

use crate::{pen::Pen, theme};

const SPAN: Duration = Duration::from_millis(500);
const WIDTH: f32 = 236.0;
const ROW_HEIGHT: f32 = 18.0;

/// The figures of the performance overlay.
#[derive(Clone, Debug, Default)]
pub struct Meters {
    gathering: Sums,
    shown: Sums,
}

#[derive(Clone, Debug, Default)]
struct Sums {
    frames: u32,
    elapsed: Duration,
    longest: Duration,
    drawing: Duration,
    gpu: Option<Duration>,
    cost: Cost,
    uploaded_bytes: usize,
    ticks: u32,
    passes: [Duration; Pass::ALL.len()],
}

impl Meters {
    /// A `pass` of a tick `took` so long.
    pub fn note_pass(&mut self, pass: Pass, took: Duration) {
        self.gathering.passes[pass as usize] += took;
        self.gathering.ticks += u32::from(pass == Pass::Physics);
    }

    /// A frame came when so much time had `elapsed`, and composing and submitting it took the CPU
    /// `drawing`.
    pub fn note_frame(
        &mut self,
        elapsed: Duration,
        drawing: Duration,
        cost: Cost,
        gpu: Option<Duration>,
    ) {
        let sums = &mut self.gathering;
        sums.frames += 1;
        sums.elapsed += elapsed;
        sums.drawing += drawing;
        sums.uploaded_bytes += cost.uploaded_bytes;
        (sums.longest, sums.cost, sums.gpu) = (sums.longest.max(elapsed), cost, gpu);
        if sums.elapsed >= SPAN {
            self.shown = std::mem::take(sums);
        }
    }

    pub(crate) fn draw(&self, painter: &Painter, screen: Rect, view: View) {
        let rows = self.shown.rows(view);
        let size = vec2(WIDTH, ROW_HEIGHT * rows.len() as f32 + 20.0);
        let panel =
            Align2::RIGHT_TOP.anchor_size(screen.right_top() + vec2(-theme::MARGIN, 120.0), size);
        painter.panel(panel);
        for (index, (label, figure)) in rows.iter().enumerate() {
            let row =
                panel.shrink2(vec2(14.0, 10.0)).translate(vec2(0.0, ROW_HEIGHT * index as f32));
            painter.write(row.left_top(), Align2::LEFT_TOP, label, theme::LABEL);
            painter.write(
                row.right_top(),
                Align2::RIGHT_TOP,
                figure,
                theme::LABEL.in_colour(theme::BRIGHT),
            );
        }
    }
}

impl Sums {
    fn rows(&self, view: View) -> Vec<(String, String)> {
        let ms = |time: Duration, count: u32| {
            format!("{:.2} ms", (time / count.max(1)).as_secs_f64() * 1e3)
        };
        let (arena, frames) = (view.arena(), self.frames.max(1));
        let parts: usize = arena.vessels().iter().map(|it| it.ship().living().count()).sum();
        let frame = [
            (
                "Frames a second",
                format!("{:.0}", self.frames as f32 / self.elapsed.max(SPAN).as_secs_f32()),
            ),
            ("Longest frame", ms(self.longest, 1)),
            ("CPU, drawing", ms(self.drawing, frames)),
            ("GPU", self.gpu.map_or("no timer".into(), |it| ms(it, 1))),
            ("Draw calls", format!("{} + {} post", self.cost.draw_calls, self.cost.post_passes)),
            ("Uploaded", format!("{:.1} kB", self.uploaded_bytes as f32 / 1000.0 / frames as f32)),
            ("Bodies", arena.vessels().len().to_string()),
            ("Parts", parts.to_string()),
            ("Shells", arena.shells().len().to_string()),
            ("Tick", ms(self.passes.iter().sum(), self.ticks)),
        ];
        let passes = Pass::ALL
            .iter()
            .zip(self.passes)
            .map(|(pass, time)| (format!("    {}", pass.title()), ms(time, self.ticks)));
        frame.into_iter().map(|(label, figure)| (label.into(), figure)).chain(passes).collect()
    }
}
