//! The line of news at the foot of the screen, and the banner at its top.

use std::collections::VecDeque;

use egui::{Align2, Color32, Painter, Rect, vec2};

use crate::{pen::Pen, theme};

const NOTICE_S: f32 = 4.5;
const BANNER_S: f32 = 3.5;

#[derive(Default)]
pub(super) struct Notices {
    /// With its colour and the time that it has left.
    notice: Option<(String, Color32, f32)>,
    waiting: VecDeque<String>,
    banner: Option<(String, f32)>,
    /// How long ago the run was won, when that was last asked.
    won_s: Option<f32>,
    /// The highest tier that has been announced.
    pub(super) tier: u32,
}

impl Notices {
    pub(super) fn warn(&mut self, text: String) {
        self.tell(text, theme::ORANGE);
    }

    pub(super) fn tell(&mut self, text: impl Into<String>, colour: Color32) {
        let text = text.into();
        self.notice = Some((text.clone(), colour, NOTICE_S + 0.03 * text.len() as f32));
    }

    /// Good news waits its turn, since one kill can bring several pieces of it.
    pub(super) fn add(&mut self, text: String) {
        self.waiting.push_back(text);
    }

    /// Good news that goes before any other that waits.
    pub(super) fn lead_with(&mut self, text: &str) {
        self.waiting.push_front(text.into());
    }

    /// What is told at one moment is read together.
    pub(super) fn report(&mut self, text: &str) {
        let fresh = self
            .notice
            .take()
            .filter(|it| it.2 >= NOTICE_S + 0.03 * it.0.len() as f32 && it.0.len() < 200);
        self.tell(fresh.map_or(text.into(), |it| format!("{} {text}", it.0)), theme::BRIGHT);
    }

    pub(super) fn gain(&mut self, what: &str) {
        if !self.notice.as_ref().is_some_and(|it| {
            it.0.contains(&format!("+ {what}.")) && it.2 >= NOTICE_S + 0.03 * it.0.len() as f32
        }) {
            self.report(&format!("+ {what}."));
        }
    }

    pub(super) fn announce(&mut self, text: &str) {
        self.banner = Some((text.into(), BANNER_S));
    }

    /// Drops what is on show, unless it is good news.
    pub(super) fn move_on(&mut self) {
        self.notice.take_if(|it| it.1 != theme::GOLD);
    }

    pub(super) fn age(&mut self, seconds: f32) {
        let is_over = |left_s: &mut f32| {
            *left_s -= seconds;
            *left_s < 0.0
        };
        self.notice.take_if(|it| is_over(&mut it.2));
        self.banner.take_if(|it| is_over(&mut it.1));
        if self.notice.is_none()
            && let Some(text) = self.waiting.pop_front()
        {
            self.tell(text, theme::GOLD);
        }
    }

    /// Whether the time since the win has just gone past a mark.
    pub(super) fn passes(&mut self, won_s: f32, mark_s: f32) -> bool {
        self.won_s.replace(won_s).is_some_and(|before| before < mark_s) && won_s >= mark_s
    }

    pub(super) fn draw(
        &self,
        painter: &Painter,
        screen: Rect,
        prompts_top: Option<f32>,
        has_menu: bool,
    ) {
        let fading = |left_s: f32| {
            let mut faded = painter.clone();
            faded.set_opacity((2.0 * left_s).min(1.0));
            faded
        };
        if let Some((text, left_s)) =
            self.banner.as_ref().filter(|_| prompts_top.is_none() && !has_menu)
        {
            fading(*left_s).write(
                screen.center_top() + vec2(0.0, 200.0),
                Align2::CENTER_TOP,
                text,
                theme::BANNER,
            );
        }
        if let Some((text, colour, left_s)) = &self.notice {
            let (painter, above) = (
                fading(*left_s),
                match (prompts_top, has_menu) {
                    (Some(top), _) => vec2(0.0, screen.bottom() - top),
                    (None, true) => vec2(330.0 - screen.width() / 2.0, 26.0),
                    (None, false) => vec2(0.0, 186.0),
                },
            );
            let lines = painter.set_within(text, theme::BODY, 600.0, 4);
            let rect =
                Align2::CENTER_BOTTOM.anchor_size(screen.center_bottom() - above, lines.size());
            painter.rect_filled(rect.expand2(vec2(10.0, 4.0)), 6, theme::NIGHT.gamma_multiply(0.9));
            painter.galley(rect.min, lines, *colour);
        }
    }
}
