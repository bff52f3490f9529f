//! The radar. Ships are arrowheads, drones and asteroids are dots, hulks are squares, portals are rings and a
//! shop is a diamond.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_pilot::Team;

use crate::prelude::*;

/// The range of a ship with no radar part. Anything farther off sits on the rim.
const MIN_RANGE_PS: f32 = 22.0;
const PURSE_HEIGHT: f32 = 90.0;

/// The radar's place: at the right of `ui`, under the purse. On a small screen it is at the foot.
pub(super) fn rect(ui: &Ui) -> Rect {
    let (anchor, diameter) =
        if ui.is_compact() { (Align2::RIGHT_BOTTOM, 88.0) } else { (Align2::RIGHT_TOP, 120.0) };
    let under_purse = ui.max_rect().with_min_y(ui.max_rect().top() + PURSE_HEIGHT);
    anchor.align_size_within_rect(egui::Vec2::splat(diameter), under_purse)
}

pub(super) fn draw(painter: &Painter, rect: Rect, player: &Vessel, cx: &Context) {
    let Context { view, scene_builder: scene, .. } = *cx;
    let radius = rect.width() / 2.0;
    painter.circle(
        rect.center(),
        radius,
        theme::NIGHT.gamma_multiply(0.45),
        (1.0, theme::DIM.gamma_multiply(0.4)),
    );
    painter.circle_stroke(rect.center(), radius / 2.0, (1.0, theme::DIM.gamma_multiply(0.18)));
    let range_m = MIN_RANGE_PS.max(1.5 * player.ship().radar_ps()) * view.arena().ps();
    let in_ranges = |point: Vec2| (point - scene.pose(player).position()) / range_m;
    let on_dial =
        |offset: Vec2| rect.center() + to_screen(offset.clamp_length_max(1.0)) * (radius - 7.0);

    for body in &view.arena().environment().space.bodies {
        let outline = clip_to_unit_circle(in_ranges(body.position), body.radius_m / range_m);
        let colour = if body.burns { theme::ORANGE } else { theme::DIM };
        let points = outline.into_iter().map(on_dial).collect();
        painter.add(Shape::convex_polygon(points, colour.gamma_multiply(0.3), Stroke::NONE));
    }
    if let Some(run) = view.run() {
        for (kind, at) in run.system().portals() {
            let is_next = run.map().next_bridge().is_some_and(|bridge| bridge.kind == kind);
            let colour = theme::of_bridge(kind).gamma_multiply(if is_next { 1.0 } else { 0.45 });
            painter.circle_stroke(on_dial(in_ranges(at)), 3.5, (1.2, colour));
        }
        for at in run.missions().markers() {
            painter.add(diamond(on_dial(in_ranges(at)), 4.5, (1.6, theme::LIME)));
        }
        let actors = run.encounters().active().flat_map(|encounter| &encounter.state.actors);
        for prop in actors.filter(|actor| actor.look.is_some() && actor.ship.is_none()) {
            painter.circle_filled(
                on_dial(in_ranges(prop.position)),
                3.0,
                theme::paint(prop.colour),
            );
        }
        for (site, entrance) in run.travel().sites() {
            let offset = in_ranges(entrance.at);
            if offset.length() < 3.0 {
                let colour = theme::of_site(site);
                painter.circle(on_dial(offset), 3.0, colour.gamma_multiply(0.4), (1.0, colour));
            }
        }
    }
    for vessel in view.in_sight().filter(|vessel| vessel.has_core() || vessel.is_active()) {
        let pose = scene.pose(vessel);
        let at = on_dial(in_ranges(pose.position()));
        let colour = theme::colour_of(vessel);
        painter.add(if view.run().is_some_and(|run| run.system().is_asteroid(vessel.id())) {
            Shape::circle_filled(at, 2.5, theme::DIM.gamma_multiply(0.5))
        } else if vessel.team() == Team::NEUTRAL {
            diamond(at, 5.0, (1.4, colour))
        } else if vessel.is_piloted() {
            let colour = if vessel.team().opposes(player.team()) { theme::DANGER } else { colour };
            arrowhead(at, to_screen(pose.nose()) * 5.0, colour)
        } else if vessel.is_active() {
            Shape::circle_filled(at, 2.0, colour)
        } else {
            square(at, 2.5, (1.0, theme::DIM))
        });
        if scene.target() == Some(vessel.id()) {
            painter.circle_stroke(at, 7.5, (1.0, colour));
        }
    }
}

/// The outline of the part of a disc that lies within the unit circle.
fn clip_to_unit_circle(centre: Vec2, radius: f32) -> Vec<Vec2> {
    let circle = || (0..96).map(|step| Vec2::from_angle(step as f32 * TAU / 96.0));
    let limb =
        circle().map(|direction| centre + direction * radius).filter(|point| point.length() < 1.0);
    let rim = circle().filter(|point| point.distance(centre) < radius);
    let mut points: Vec<_> = limb.chain(rim).collect();
    let middle = points.iter().sum::<Vec2>() / points.len() as f32;
    points.sort_by(|one, other| (other - middle).to_angle().total_cmp(&(one - middle).to_angle()));
    points
}
