//! The target panel: the target as it is now, and the part of it that the player aims at.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_render::Portrait;
use hullsong_ship::{Part, Ship};

use super::{
    marks::{corner_marks, pilot_title},
    prompts::is_known,
    status::core_health,
    vital_parts::Vital,
};
use crate::{Stage, prelude::*};

const SIZE: egui::Vec2 = vec2(236.0, 250.0);
const MAX_RANGE_PS: f32 = 18.0;
const PICK_PART: Prompt = ("Aim at a part", &[Action::NextPart]);
const HEADER_HEIGHT: f32 = 26.0;
const LINE_HEIGHT: f32 = 18.0;
/// The room under the picture for the key to its marks, and for the line on aiming.
const FOOTER_HEIGHT: f32 = 2.0 * LINE_HEIGHT + 6.0;

/// The panel's place, at the bottom right of `ui`. A small screen has none.
pub(super) fn rect(ui: &Ui) -> Option<Rect> {
    (!ui.is_compact()).then(|| Align2::RIGHT_BOTTOM.align_size_within_rect(SIZE, ui.max_rect()))
}

/// Whether the `target` is near enough to the `player` to have a panel.
pub(super) fn is_near(target: &Vessel, player: &Vessel, view: View) -> bool {
    target.motion().position.distance(player.motion().position) < MAX_RANGE_PS * view.arena().ps()
}

/// Shows the `target` with a mark on each vital part, and brackets on the part that is `aimed_at`.
pub(super) fn show(
    ui: &mut Ui,
    panel: Rect,
    target: &Vessel,
    aimed_at: Option<usize>,
    cx: &Context,
) {
    let ship = target.ship();
    let colour = if target.is_piloted() { theme::DANGER } else { theme::DIM };
    ui.painter().glass_panel(panel, colour);
    let inside = panel.shrink2(vec2(12.0, 9.0));
    ui.in_rect(inside, |ui| {
        let title =
            pilot_title(target).unwrap_or(if ship.layout().is_hulk() { "hulk" } else { "" });
        let name = (ship.layout().design().name(), theme::FIGURE);
        ui.name_and_value(name, (&title.to_uppercase(), theme::LABEL.in_colour(colour)));
        ui.add_space(2.0);
        let vital = ship.layout().signature_parts().iter().copied().chain(ship.layout().core());
        let health = Vec::from_iter(vital.map(|part| ship.health_fraction(part)));
        ui.gauge(health.iter().sum::<f32>() / health.len().max(1) as f32, colour);
    });
    let (rest, footer) = inside.split_top_bottom_at_y(inside.bottom() - FOOTER_HEIGHT);
    let part = aimed_at.map(|index| &ship.layout().parts()[index]);
    draw_picture(ui.painter(), rest.with_min_y(rest.top() + HEADER_HEIGHT), target, part, cx);
    draw_key(ui.painter(), footer, ship);

    let aim = footer.with_min_y(footer.top() + LINE_HEIGHT + 2.0);
    let start = aim.left_center();
    match part {
        Some(part) => {
            let text = format!("Aiming at: {}", part.prototype().name);
            let style = theme::LABEL.in_colour(theme::GOLD);
            ui.painter().draw_text_within(
                start,
                Align2::LEFT_CENTER,
                &text,
                style,
                (aim.width(), 1),
            );
        }
        None => {
            let core = format!("Core {}%", (100.0 * core_health(ship)).ceil());
            draw_key_entry(ui.painter(), start, Vital::Core, &core);
            if cx.stage != Stage::Watch && !is_known(&PICK_PART, cx) {
                ui.in_rect(aim.translate(vec2(9.0, -2.0)), |ui| {
                    cx.prompter().show_passive(ui, Align::Max, &[PICK_PART])
                });
            }
        }
    }
}

/// Draws the `target` facing as it does in the fight, with its marks.
fn draw_picture(
    painter: &Painter,
    rect: Rect,
    target: &Vessel,
    aimed_at: Option<&Part>,
    cx: &Context,
) {
    let ship = target.ship();
    let nose = cx.scene_builder.pose(target).nose();
    let portrait = turned(cx.scene_builder.portrait(target), ship, nose);
    let frame = paint_portrait(painter, rect.expand(4.0), 16.0, portrait);
    let place = |part: &Part| frame.to_screen(-nose.perp().rotate(part.centre()));
    let docked = ship.layout().docked_parts();
    for (index, part) in ship.layout().parts().iter().enumerate() {
        match Vital::of(part) {
            Some(vital) if ship.has_part(index) => painter.extend(vital.mark(place(part))),
            // A drone that has left the ship is not destroyed.
            Some(vital) if !docked.contains(&index) => painter.extend(vital.lost_mark(place(part))),
            Some(_) | None => {}
        }
    }
    if let Some(part) = aimed_at {
        let half_side = part.extent().max_element().min(3.0) * frame.points_per_m / 2.0 + 4.0;
        let bounds = Rect::from_pos(place(part)).expand(half_side);
        painter.extend(corner_marks(bounds, 4.0, Stroke::new(1.5, theme::GOLD)));
    }
}

/// Draws the marks of guns and of engines along the top of `rect`, each with how many are left.
fn draw_key(painter: &Painter, rect: Rect, ship: &Ship) {
    for (vital, noun, share) in [(Vital::Gun, "guns", 0.0), (Vital::Engine, "engines", 0.45)] {
        let is_counted = |part: &Part| Vital::of(part) == Some(vital);
        let built = ship.layout().parts().iter().filter(|part| is_counted(part)).count();
        let left = ship.live_parts().filter(|(_, part)| is_counted(part)).count();
        if built > 0 {
            let at = rect.left_top() + vec2(share * rect.width(), LINE_HEIGHT / 2.0);
            draw_key_entry(painter, at, vital, &format!("{left} of {built} {noun}"));
        }
    }
}

fn draw_key_entry(painter: &Painter, at: Pos2, vital: Vital, text: &str) {
    painter.extend(vital.mark(at + vec2(4.0, 0.0)));
    let style = TextStyle { size: 12.0, spacing: 0.0, ..theme::LABEL };
    painter.draw_text(at + vec2(13.0, 0.0), Align2::LEFT_CENTER, text, style);
}

/// A `portrait` of a `ship`, turned about its frame's origin so that it faces along `nose`.
fn turned(portrait: Portrait, ship: &Ship, nose: Vec2) -> Portrait {
    let turn = |point: Vec2| -nose.perp().rotate(point);
    let reach =
        |part: &Part| ((part.centre() - portrait.centre).abs() + part.extent() / 2.0).length();
    // The picture keeps one size however the ship turns, with room for barrels that stick out.
    let radius_m = ship.layout().parts().iter().map(reach).fold(0.0, f32::max) + 0.9;
    let hulls = portrait.hulls.into_iter().map(|hull| {
        let origin = turn(hull.origin);
        hull.at(origin, nose)
    });
    Portrait {
        hulls: hulls.collect(),
        centre: turn(portrait.centre),
        size_m: Vec2::splat(2.0 * radius_m),
    }
}

/// The part of the `target` that the player aims at: the one picked, or else the one under the pointer.
pub(super) fn aimed_part(target: &Vessel, screen: Rect, cx: &Context) -> Option<usize> {
    let scene = cx.scene_builder;
    let size = Vec2::new(screen.width(), screen.height());
    let under_pointer = cx.input.aiming_pointer().and_then(|share| {
        let point = scene.pose(target).to_ship(scene.camera().to_world(share * size, size));
        target.ship().layout().grid().part_at(point.floor().as_ivec2())
    });
    let aimed = scene.focused_part().or(under_pointer.filter(|&part| target.ship().has_part(part)));
    aimed.filter(|&part| part < target.ship().layout().parts().len())
}
