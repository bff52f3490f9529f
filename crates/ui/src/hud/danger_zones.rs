//! The ground that an announced attack will cover, drawn in the arena.

use std::f32::consts::PI;

use egui::Mesh;
use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_pilot::{DangerZone, Stage};

use super::marks::Marks;
use crate::prelude::*;

/// The number of straight pieces in the far edge of a zone.
const ARC_STEPS: u8 = 40;

/// Draws the zones of a `vessel`'s attack. A zone is dashed while it still follows its target, and fills
/// from its start as the attack nears.
pub(super) fn draw(marks: &Marks, vessel: &Vessel) {
    let Some(warden) = vessel.pilot().as_warden() else { return };
    let zones = hullsong_arena::danger_zones(vessel, marks.view.arena());
    // The zones are worked out at the last tick, and the ship is drawn a little before it.
    let shift = marks.scene.pose(vessel).position() - vessel.motion().position;
    let is_due = warden.stage() == Stage::Attacking;
    let fill = theme::DANGER
        .gamma_multiply(if is_due { 0.02 } else { 0.05 } / (zones.len() as f32).sqrt());
    let stroke = Stroke::new(2.2, theme::DANGER.gamma_multiply(if is_due { 0.4 } else { 0.9 }));
    for zone in &zones {
        let outline =
            |share| Vec::from_iter(outline(zone, share).map(|point| marks.place(point + shift)));
        let centre = marks.place(zone.origin + shift);
        let mut edge = outline(1.0);
        marks.painter.add(fan(centre, &edge, fill));
        if !is_due {
            marks.painter.add(fan(centre, &outline(warden.progress()), fill));
        }
        edge.push(edge[0]);
        if warden.is_aim_fixed() {
            marks.painter.line(edge, stroke);
        } else {
            marks.painter.extend(Shape::dashed_line(&edge, stroke, 9.0, 9.0));
        }
    }
}

/// The corners of the part of a `zone` that lies within this `share` of its reach.
fn outline(zone: &DangerZone, share: f32) -> impl Iterator<Item = Vec2> {
    let DangerZone { origin, direction, half_arc_rad, half_width_m, reach_m } = *zone;
    // `side` goes from −1 on the right to 1 on the left.
    let point = move |side: f32, range_m: f32| {
        let outward = Vec2::from_angle(side * half_arc_rad).rotate(direction);
        origin + outward * range_m + outward.perp() * side * half_width_m
    };
    let far_edge = (0..=ARC_STEPS).map(move |step| {
        point(2.0 * f32::from(step) / f32::from(ARC_STEPS) - 1.0, share * reach_m)
    });
    far_edge
        .chain([point(1.0, 0.0), point(-1.0, 0.0)].into_iter().filter(move |_| half_arc_rad < PI))
}

/// Fills the triangles between a `centre` and each stretch of an `edge`, which need not be convex.
fn fan(centre: Pos2, edge: &[Pos2], colour: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for &corner in [centre].iter().chain(edge) {
        mesh.colored_vertex(corner, colour);
    }
    let last = edge.len() as u32;
    for corner in 1..=last {
        mesh.add_triangle(0, corner, corner % last + 1);
    }
    mesh
}
