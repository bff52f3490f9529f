//! How the workshop looks. Each picture also leaves the hotspots that the mouse can click.

mod bill;
mod dialogs;
mod figures;
mod header;
mod hints;
mod list;
mod marks;
mod wires;

use egui::{Align2, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use glam::Vec2;
use hullsong_render::Scene;
use hullsong_scene::{Mockup, Showing};

use super::{Hotspot, Tab, Workshop, wiring::has_ports};
use crate::{
    bindings::Action, devices::Device, pen::Pen, prompts::Prompter, theme, tutor::RefitStep,
};

const PANEL_WIDTH: f32 = 236.0;
const PANEL_MARGIN: f32 = 14.0;
const HEADER_HEIGHT: f32 = 56.0;
const FOOTER_HEIGHT: f32 = 60.0;
const HINT_HEIGHT: f32 = 50.0;

/// One picture in the making.
struct Sheet<'a> {
    painter: &'a Painter,
    screen: Rect,
    prompter: Prompter<'a>,
    /// What the pointer was on in the last picture, and where it is.
    pointed: Option<(Hotspot, Pos2)>,
    hotspots: Vec<(Rect, Hotspot)>,
}

impl Sheet<'_> {
    /// Makes a place clickable, and says whether the pointer is on it.
    fn offer(&mut self, rect: Rect, hotspot: Hotspot) -> bool {
        self.hotspots.push((rect, hotspot));
        self.pointed.is_some_and(|(it, at)| it == hotspot && rect.contains(at))
    }

    fn panel(&mut self, rect: Rect) {
        self.painter.panel(rect);
        self.offer(rect, Hotspot::Blank);
    }

    /// A framed button, with the cap of its action if the device has one.
    fn button(&mut self, rect: Rect, label: &str, action: Action) {
        let fill = if self.offer(rect, Hotspot::Act(action)) { 0.34 } else { 0.16 };
        let rim = Stroke::new(1.2, theme::ACCENT);
        self.painter.rect(rect, 2, theme::ACCENT.gamma_multiply(fill), rim, StrokeKind::Inside);
        self.prompter.caps(self.painter, rect.left_center() + vec2(9.0, 0.0), &[action]);
        self.painter.write(rect.center(), Align2::CENTER_CENTER, label, theme::FIGURE);
    }

    /// A bar in `track` for a list that shows `shown` of its `length` rows from `top` on.
    fn scroll_bar(&mut self, track: Rect, top: usize, shown: usize, length: usize) {
        let Some(thumb) = self.painter.scroll_bar(track, top, shown, length) else { return };
        let (above, below) = track.expand2(vec2(5.0, 0.0)).split_top_bottom_at_y(thumb.center().y);
        let page = (shown as isize - 1).max(1);
        self.offer(above, Hotspot::Scroll(-page));
        self.offer(below, Hotspot::Scroll(page));
    }
}

impl Workshop {
    /// Draws all that lies over [`Self::scene`].
    pub(crate) fn show(&mut self, ui: &Ui, mut prompter: Prompter) {
        if prompter.device == Device::KeyboardAndMouse && !self.hands.points {
            prompter.device = Device::Keyboard;
        }
        let screen = ui.max_rect();
        self.canvas.set_room(
            Vec2::new(screen.width(), screen.height()),
            HINT_HEIGHT * f32::from(self.teaches),
        );
        let pointed = self.hovered().map(|it| (it, self.hands.pointer));
        let sheet =
            &mut Sheet { painter: ui.painter(), screen, prompter, pointed, hotspots: Vec::new() };

        let body = Rect::from_min_max(
            pos2(PANEL_MARGIN, HEADER_HEIGHT),
            screen.max - vec2(PANEL_MARGIN, FOOTER_HEIGHT),
        );
        let (left, rest) = body.split_left_right_at_x(body.left() + PANEL_WIDTH);
        let (middle, right) = rest.split_left_right_at_x(body.right() - PANEL_WIDTH);
        self.draw_ghost(sheet.painter);
        self.draw_marks(sheet.painter, screen);
        self.draw_wires(sheet.painter, screen, middle);
        let teach = |it: RefitStep| {
            it.card().draw(
                sheet.painter,
                (middle.center_top(), middle.width() - 16.0),
                0.0,
                prompter,
            )
        };
        let top = self.step_to_teach().map_or(middle.top(), |it| teach(it).bottom() + 4.0);
        self.draw_cursor_label(sheet.painter, middle.with_min_y(top));
        self.draw_header(sheet);
        self.draw_list(sheet, left);
        self.draw_figures(sheet, right);

        self.draw_dialog(sheet);
        self.draw_hints(sheet, middle);
        self.hotspots = std::mem::take(&mut sheet.hotspots);
    }

    /// The ship, and the ghost of what the next edit would add.
    pub(crate) fn scene(&self) -> Scene {
        let mut mockup = Mockup::new(self.canvas.lens(), self.time_s);
        let is_touched =
            |id| self.preview.as_ref().is_some_and(|it| it.touched.binary_search(&id).is_ok());
        if let Some(survey) = self.bench.survey() {
            let rig = self.bench.rig().filter(|_| self.tab == Tab::Wire);
            let ship = rig.map_or(survey.figures().ship(), |rig| rig.ship());
            mockup =
                mockup.with_light_of(ship).with_parts(ship, |index| match survey.id_of(index) {
                    Some(id) if is_touched(id) => Showing::Hidden,
                    Some(id) if self.tab == Tab::Wire && !has_ports(self.bench.draft(), id) => {
                        Showing::Dimmed
                    }
                    _ => Showing::Solid,
                });
        }
        if let Some(after) = self.preview.as_ref().and_then(|it| it.survey.as_ref()) {
            mockup = mockup.with_parts(after.figures().ship(), |index| {
                if after.id_of(index).is_some_and(is_touched) {
                    Showing::Ghost
                } else {
                    Showing::Hidden
                }
            });
        }
        mockup.into_scene()
    }
}
