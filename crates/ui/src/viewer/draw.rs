//! The timeline, and how each side is doing.

use std::collections::BTreeMap;

use egui::{Align, Align2, Color32, Painter, Rect, Ui, pos2, vec2};
use glam::Vec2;
use hullsong_game::View;
use hullsong_scene::Director;
use hullsong_ship::TICKS_PER_SECOND;

use super::Viewer;
use crate::{
    bindings::Action::{self, *},
    pen::Pen,
    prompts::{self, Prompt, Prompter},
    theme,
    words::counted,
};

const PANEL: egui::Vec2 = vec2(700.0, 40.0);
const SIDE_WIDTH: f32 = 240.0;
const MOST_SIDES: usize = 4;
const MOST_NAMED: usize = 8;

impl Viewer {
    /// Returns the action of a prompt that was clicked.
    pub(crate) fn draw(
        &mut self,
        ui: &Ui,
        view: View,
        director: &Director,
        prompter: Prompter,
    ) -> Option<Action> {
        let (painter, screen, mut clicked) = (ui.painter(), ui.max_rect(), None);
        let foot = screen.center_bottom()
            + vec2(
                crate::hud::PROMPTS_OFFSET * f32::from(view.player_id().is_some()),
                -theme::MARGIN - 10.0,
            );
        self.screen = screen;
        self.draw_panel(
            painter,
            Align2::CENTER_BOTTOM.anchor_size(
                foot - vec2(0.0, 56.0),
                vec2(crate::hud::width_for_prompts(screen).min(PANEL.x), PANEL.y),
            ),
            view,
        );
        for (row, prompts) in self.prompts(director).iter().enumerate() {
            clicked = clicked.or(prompter.buttons(
                ui,
                foot - vec2(0.0, 32.0 * row as f32),
                Align::Center,
                &prompter.usable(prompts),
            ));
        }
        if view.player_id().is_none() {
            name_the_ships(painter, screen, view, director);
            let corner = screen.shrink(theme::MARGIN).left_top();
            painter.backed(|| {
                let title = painter.write_within(
                    corner,
                    Align2::LEFT_TOP,
                    &self.title,
                    theme::HEADING,
                    (600.0, 1),
                );
                sides(view)
                    .iter()
                    .take(MOST_SIDES)
                    .fold(title, |room, side| room.union(side.draw(painter, room)))
            });
        }
        clicked
    }

    /// The lower row, and the upper.
    fn prompts(&self, director: &Director) -> [Vec<Prompt>; 2] {
        let hold = match (self.is_held, self.is_at_the_end()) {
            (true, _) => "Play",
            (false, true) => "Again",
            (false, false) => "Pause",
        };
        let seek = self
            .timeline
            .map(|_| (if self.is_held { "Tick by tick" } else { "Seek" }, &[Rewind, Skip][..]));
        let leave = if self.opened_from.is_some() { prompts::BACK } else { ("Menu", &[Back][..]) };
        let time = [(hold, &[Hold][..]), ("Speed", &[Faster, Slower])]
            .into_iter()
            .chain(seek)
            .chain([leave]);
        let camera = [
            ("Camera", prompts::MOVE.1),
            ("Zoom", &[MapCloser, MapFarther]),
            ("Performance", &[Meters]),
        ]
        .into_iter();
        [
            camera
                .chain(director.is_camera_free().then_some(("Follow the fight", &[Follow][..])))
                .collect(),
            time.collect(),
        ]
    }

    fn draw_panel(&mut self, painter: &Painter, panel: Rect, view: View) {
        painter.panel(panel);
        let inner = panel.shrink2(vec2(16.0, 0.0));
        let state = match self.timeline {
            Some(it) if it.is_winding => "Seeking…".into(),
            _ if self.is_held => format!("Paused, × {}", self.speed()),
            _ if self.is_at_the_end() => "The end".into(),
            _ => format!("× {}", self.speed()),
        };
        painter.write(inner.left_center(), Align2::LEFT_CENTER, &state, theme::FIGURE);
        let time = self.timeline.map_or(clock(view.ticks()), |it| {
            format!("{} / {}", clock(it.position), clock(it.length))
        });
        painter.write(inner.right_center(), Align2::RIGHT_CENTER, &time, theme::ROW);
        if let Some(timeline) = self.timeline {
            let share = timeline.position as f32 / timeline.length.max(1) as f32;
            self.track = inner.shrink2(vec2(124.0, PANEL.y / 2.0 - 2.0));
            painter.gauge(self.track, share, theme::ACCENT);
            painter.circle_filled(self.track.lerp_inside(vec2(share, 0.5)), 6.0, theme::BRIGHT);
        }
    }
}

/// Two of them may well have the same paint.
fn name_the_ships(painter: &Painter, screen: Rect, view: View, director: &Director) {
    let (arena, size) = (view.arena(), Vec2::new(screen.width(), screen.height()));
    for (id, tally) in arena.tallies().filter(|_| arena.tallies().nth(MOST_NAMED).is_none()) {
        let Some(vessel) = arena.vessel(id) else { continue };
        let above = director.pose(vessel).position() + Vec2::Y * vessel.ship().mass().radius_m;
        let at = director.lens().to_screen(above, size);
        let face = theme::LABEL.in_colour(theme::colour_of(vessel));
        painter.write_within(
            pos2(at.x, at.y - 6.0),
            Align2::CENTER_BOTTOM,
            tally.name(),
            face,
            (SIDE_WIDTH, 1),
        );
    }
}

fn clock(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[derive(Default)]
struct Side<'a> {
    /// That of its first ship.
    name: &'a str,
    entered: usize,
    alive: usize,
    /// The shares of their parts that its ships have left, added up.
    strength: f32,
    colour: Option<Color32>,
}

fn sides(view: View<'_>) -> Vec<Side<'_>> {
    let mut sides = BTreeMap::new();
    for (id, tally) in view.arena().tallies() {
        let side =
            sides.entry(tally.team()).or_insert(Side { name: tally.name(), ..Side::default() });
        side.entered += 1;
        if let Some(vessel) = view.arena().vessel(id) {
            side.alive += 1;
            side.strength +=
                vessel.ship().living().count() as f32 / vessel.ship().layout().parts().len() as f32;
            side.colour.get_or_insert_with(|| theme::colour_of(vessel));
        }
    }
    sides.into_values().collect()
}

impl Side<'_> {
    /// Draws it under the `room` that is taken.
    fn draw(&self, painter: &Painter, room: Rect) -> Rect {
        let row =
            Rect::from_min_size(pos2(room.left(), room.bottom() + 8.0), vec2(SIDE_WIDTH, 24.0));
        let (colour, share) =
            (self.colour.unwrap_or(theme::DIM), self.strength / self.entered as f32);
        let name = if self.entered == 1 {
            self.name.into()
        } else {
            format!("{} of {}", self.alive, counted(self.entered, "ship"))
        };
        let figure =
            if self.alive == 0 { "destroyed".into() } else { format!("{:.0}%", 100.0 * share) };
        painter.write_within(
            row.min,
            Align2::LEFT_TOP,
            &name,
            theme::ROW.in_colour(colour),
            (SIDE_WIDTH - 76.0, 1),
        );
        painter.write(row.right_top(), Align2::RIGHT_TOP, &figure, theme::FIGURE);
        painter.gauge(row.with_min_y(row.bottom() - 4.0), share, colour);
        row
    }
}
