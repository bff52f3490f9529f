//! The target panel: the target as it is now, and the part of it that the player aims at.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_render::Portrait;
use hullsong_ship::{Machines, Ship};

use super::{
    GAP,
    marks::{corner_marks, pilot_title},
    status::core_health,
};
use crate::{Stage, prelude::*};

const SIZE: egui::Vec2 = vec2(232.0, 256.0);
const MAX_RANGE_PS: f32 = 18.0;
const PICK_PART: Prompt = ("Aim at a part", &[Action::NextPart]);

/// The panel's place, beside the `radar`. A small screen has none.
pub(super) fn rect(ui: &Ui, radar: Rect) -> Option<Rect> {
    let corner = radar.left_bottom() - vec2(GAP, 0.0);
    (!ui.is_compact()).then(|| Rect::from_min_max(corner - SIZE, corner))
}

/// Whether the `target` is near enough to the `player` to have a panel.
pub(super) fn is_near(target: &Vessel, player: &Vessel, view: View) -> bool {
    target.motion().position.distance(player.motion().position) < MAX_RANGE_PS * view.arena().ps()
}

/// Shows the `target`, with a cross on each gun and engine that it has lost, and a mark on the part that is `aimed_at`.
pub(super) fn show(
    ui: &mut Ui,
    panel: Rect,
    target: &Vessel,
    aimed_at: Option<usize>,
    cx: &Context,
) {
    let ship = target.ship();
    let colour = if target.is_piloted() { theme::DANGER } else { theme::DIM };
    ui.painter().panel(panel);
    let inside = panel.shrink2(vec2(12.0, 9.0));
    ui.in_rect(inside, |ui| {
        let title =
            pilot_title(target).unwrap_or(if ship.layout().is_hulk() { "hulk" } else { "" });
        let name = (ship.layout().design().name(), theme::FIGURE);
        ui.name_and_value(name, (&title.to_uppercase(), theme::LABEL.in_colour(colour)));
        let core = core_health(ship);
        ui.gauge(core, colour);
        let figure = format!("{}%", (100.0 * core).ceil());
        let style = theme::LABEL.in_colour(theme::DIM);
        ui.name_and_value(("CORE", style), (&figure, style));
    });

    let nose = cx.scene_builder.pose(target).nose();
    let turn = |point: Vec2| -nose.perp().rotate(point);
    let picture = inside.with_min_y(inside.top() + 26.0).with_max_y(inside.bottom() - 32.0);
    let portrait = turned(cx.scene_builder.portrait(target), ship, nose);
    let frame = paint_portrait(ui.painter(), picture, 16.0, portrait);
    for (index, part) in ship.layout().parts().iter().enumerate() {
        if !ship.has_part(index) && (is_gun(part.machines()) || is_engine(part.machines())) {
            let at = frame.to_screen(turn(part.centre()));
            for arm in [vec2(3.0, 3.0), vec2(3.0, -3.0)] {
                ui.painter().line_segment([at - arm, at + arm], (1.5, theme::BRIGHT));
            }
        }
    }
    let part = aimed_at.map(|index| &ship.layout().parts()[index]);
    if let Some(part) = part {
        let half_side = part.extent().max_element().min(3.0) * frame.points_per_m / 2.0 + 3.0;
        let bounds = Rect::from_pos(frame.to_screen(turn(part.centre()))).expand(half_side);
        ui.painter().extend(corner_marks(bounds, 4.0, Stroke::new(1.5, theme::GOLD)));
    }

    ui.in_rect(inside.with_min_y(picture.bottom()), |ui| {
        let counts = |noun, has| (count_left(ship, noun, has), theme::LABEL.in_colour(theme::DIM));
        let guns = counts("guns", is_gun);
        let engines = counts("engines", is_engine);
        ui.name_and_value((&guns.0, guns.1), (&engines.0, engines.1));
        match part {
            Some(part) => {
                let text = format!("Aiming at: {}", part.prototype().name);
                ui.cell(
                    ui.available_width(),
                    Align::Min,
                    &text,
                    theme::LABEL.in_colour(theme::GOLD),
                );
            }
            None if cx.stage == Stage::Watch => {}
            None => cx.prompter().show_passive(ui, Align::Min, &[PICK_PART]),
        }
    });
}

/// A `portrait` of a `ship`, turned about its frame's origin so that it faces along `nose`.
fn turned(portrait: Portrait, ship: &Ship, nose: Vec2) -> Portrait {
    let turn = |point: Vec2| -nose.perp().rotate(point);
    let reach = |part: &hullsong_ship::Part| {
        ((part.centre() - portrait.centre).abs() + part.extent() / 2.0).length()
    };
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

fn is_gun(machines: &Machines) -> bool {
    machines.gun.is_some() && !machines.core
}

fn is_engine(machines: &Machines) -> bool {
    machines.rocket.is_some()
}

/// Such as "3 of 6 guns", or nothing if the ship never had one.
fn count_left(ship: &Ship, noun: &str, has: fn(&Machines) -> bool) -> String {
    let built = ship.layout().parts().iter().filter(|part| has(part.machines())).count();
    let left = ship.live_parts().filter(|(_, part)| has(part.machines())).count();
    if built == 0 { String::new() } else { format!("{left} of {built} {noun}") }
}

/// The part of the `target` that the player aims at: the one under the pointer, or else the one picked.
pub(super) fn aimed_part(target: &Vessel, screen: Rect, cx: &Context) -> Option<usize> {
    let scene = cx.scene_builder;
    let size = Vec2::new(screen.width(), screen.height());
    let under_pointer = cx.input.aiming_pointer().and_then(|share| {
        let point = scene.pose(target).to_ship(scene.camera().to_world(share * size, size));
        target.ship().layout().grid().part_at(point.floor().as_ivec2())
    });
    let aimed = under_pointer.filter(|&part| target.ship().has_part(part)).or(scene.focused_part());
    aimed.filter(|&part| part < target.ship().layout().parts().len())
}
