//! How each side of a watched fight is doing, and the names over its ships.

use std::collections::BTreeMap;

use egui::{Align, Align2, Color32, Rect, Ui, pos2};
use glam::Vec2;
use hullsong_game::View;

use crate::{
    stack::Context,
    text::counted,
    theme,
    widgets::{Labels, UiExt},
};

const WIDTH: f32 = 240.0;
const MAX_SIDES: usize = 4;
/// In a fight with more ships than this, none is named.
const MAX_NAMED_SHIPS: usize = 8;

#[derive(Default)]
struct Side<'a> {
    first_ship_name: &'a str,
    entered: usize,
    alive: usize,
    /// The sum, over the side's ships, of the share of its parts that each has left.
    strength: f32,
    colour: Option<Color32>,
}

pub(super) fn show(ui: &mut Ui, title: &str, cx: &Context) {
    let room = ui.max_rect().shrink(if ui.is_compact() { 6.0 } else { theme::MARGIN });
    let panel = ui.in_rect(room, |ui| {
        ui.backed(|ui| {
            ui.set_width(WIDTH);
            ui.text(title, theme::HEADING);
            for side in sides(cx.view).iter().take(MAX_SIDES) {
                side.show(ui);
            }
            ui.add_space(4.0);
        });
    });
    if cx.view.arena().all_stats().count() <= MAX_NAMED_SHIPS {
        name_the_ships(ui, panel.response.rect, cx);
    }
}

/// Ships are named because two of them may well have the same paint.
fn name_the_ships(ui: &Ui, panel: Rect, cx: &Context) {
    let mut labels = Labels { painter: ui.painter(), bounds: ui.max_rect(), taken: vec![panel] };
    let arena = cx.view.arena();
    let screen_size = Vec2::new(ui.max_rect().width(), ui.max_rect().height());
    for (id, stats) in arena.all_stats() {
        let Some(vessel) = arena.vessel(id) else { continue };
        let above =
            cx.scene_builder.pose(vessel).position() + Vec2::Y * vessel.ship().mass().radius_m;
        let at = cx.scene_builder.camera().to_screen(above, screen_size);
        let style = theme::LABEL.in_colour(theme::colour_of(vessel));
        let anchor = pos2(at.x, at.y - 6.0);
        if labels.bounds.contains(anchor) {
            labels.draw(stats.name(), style, &[(Align2::CENTER_BOTTOM, anchor)]);
        }
    }
}

fn sides(view: View<'_>) -> Vec<Side<'_>> {
    let mut sides = BTreeMap::new();
    for (id, stats) in view.arena().all_stats() {
        let side = sides
            .entry(stats.team())
            .or_insert(Side { first_ship_name: stats.name(), ..Side::default() });
        side.entered += 1;
        if let Some(vessel) = view.arena().vessel(id) {
            let ship = vessel.ship();
            side.alive += 1;
            side.strength += ship.live_parts().count() as f32 / ship.layout().parts().len() as f32;
            side.colour.get_or_insert_with(|| theme::colour_of(vessel));
        }
    }
    sides.into_values().collect()
}

impl Side<'_> {
    fn show(&self, ui: &mut Ui) {
        let colour = self.colour.unwrap_or(theme::DIM);
        let share = self.strength / self.entered as f32;
        let name = match self.entered {
            1 => self.first_ship_name.into(),
            entered => format!("{} of {}", self.alive, counted(entered, "ship")),
        };
        let figure =
            if self.alive == 0 { "destroyed".into() } else { format!("{:.0}%", 100.0 * share) };
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.cell(WIDTH - 84.0, Align::Min, &name, theme::ROW.in_colour(colour));
            ui.cell(ui.available_width(), Align::Max, &figure, theme::FIGURE);
        });
        ui.gauge(share, colour);
    }
}
