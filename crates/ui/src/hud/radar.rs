//! The radar. Ships are arrowheads, drones are dots, hulks are squares, portals are rings and a
//! shop is a diamond.

use std::f32::consts::TAU;

use egui::{Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_game::View;
use hullsong_scene::Director;

use super::on_screen;
use crate::theme;

pub(super) const RADIUS: f32 = 70.0;
/// What is farther than this sits on the rim.
const RANGE_PS: f32 = 22.0;

pub(super) fn draw(
    painter: &Painter,
    corner: Pos2,
    view: View,
    director: &Director,
    player: &Vessel,
) {
    let centre = corner - vec2(RADIUS, RADIUS);
    painter.circle(centre, RADIUS, theme::PANEL, Stroke::new(1.0, theme::RIM));
    painter.circle_stroke(centre, RADIUS / 2.0, Stroke::new(1.0, theme::RIM.gamma_multiply(0.5)));
    let range_m = RANGE_PS.max(1.5 * player.ship().radar_ps()) * view.arena().ps();
    let place = |point: Vec2| {
        let share = (point - director.pose(player).position()) / range_m;
        centre + on_screen(share.clamp_length_max(1.0)) * (RADIUS - 7.0)
    };
    for globe in &view.arena().environment().space.globes {
        let outline = overlap(
            (globe.position - player.motion().position) / range_m,
            globe.radius_m / range_m,
        );
        let points =
            outline.into_iter().map(|it| centre + on_screen(it) * (RADIUS - 7.0)).collect();
        let colour = if globe.burns { theme::ORANGE } else { theme::DIM };
        painter.add(Shape::convex_polygon(points, colour.gamma_multiply(0.3), Stroke::NONE));
    }
    for (kind, at) in view.run().into_iter().flat_map(|run| run.portals()) {
        painter.circle_stroke(place(at), 4.5, Stroke::new(1.4, theme::of_bridge(kind)));
    }
    for (site, berth) in view
        .run()
        .into_iter()
        .flat_map(|run| run.sites())
        .filter(|it| it.1.at.distance(player.motion().position) < 3.0 * range_m)
    {
        painter.circle(
            place(berth.at),
            3.0,
            theme::of_site(site).gamma_multiply(0.4),
            Stroke::new(1.0, theme::of_site(site)),
        );
    }
    for vessel in view.in_sight().filter(|it| it.is_ship() || it.is_running()) {
        let (at, colour) = (place(director.pose(vessel).position()), theme::colour_of(vessel));
        if vessel.team() == hullsong_pilot::Team::NEUTRAL {
            let corners = [vec2(0.0, -5.0), vec2(5.0, 0.0), vec2(0.0, 5.0), vec2(-5.0, 0.0)];
            painter.add(Shape::closed_line(
                corners.map(|it| at + it).into(),
                Stroke::new(1.4, colour),
            ));
        } else if vessel.is_fighter() {
            let nose = on_screen(director.pose(vessel).nose());
            let (tail, wing) = (at - nose * 3.0, nose.rot90() * 3.4);
            let corners = vec![at + nose * 5.0, tail - wing, tail + wing];
            let colour = if vessel.team().opposes(player.team()) { theme::DANGER } else { colour };
            painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
        } else if vessel.is_running() {
            painter.circle_filled(at, 2.0, colour);
        } else {
            let square = Rect::from_center_size(at, vec2(5.0, 5.0));
            painter.rect_stroke(square, 0, Stroke::new(1.0, theme::DIM), StrokeKind::Middle);
        }
        if director.target() == Some(vessel.id()) {
            painter.circle_stroke(at, 7.5, Stroke::new(1.0, colour));
        }
    }
}

/// The outline of the part of a disc that lies within the unit circle.
fn overlap(centre: Vec2, radius: f32) -> Vec<Vec2> {
    let round = || (0..96).map(|step| Vec2::from_angle(step as f32 * TAU / 96.0));
    let limb = round().map(|it| centre + it * radius).filter(|it| it.length() < 1.0);
    let mut points: Vec<_> =
        limb.chain(round().filter(|it| it.distance(centre) < radius)).collect();
    let middle = points.iter().sum::<Vec2>() / points.len() as f32;
    points.sort_by(|a, b| (b - middle).to_angle().total_cmp(&(a - middle).to_angle()));
    points
}
