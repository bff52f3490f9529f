//! Shows the rules of placement on the ship: firing arcs, exhaust lanes and boosts from neighbours.

use egui::{Color32, Mesh, Pos2, Stroke, vec2};
use glam::Vec2;
use hullsong_editor::DraftAnalysis;
use hullsong_ship::{Gun, Lanes, Layout, Modifier, Part};

use super::overlay::{Overlay, tint_box};
use crate::theme;

/// With more guns and thrusters than this, only the one at the cursor shows its lane.
const MAX_MARKED_PARTS: usize = 120;
/// An arc is tested and drawn in sectors of at most this angle.
const SECTOR_DEG: f32 = 4.0;
/// With cells of fewer points than this, the sectors are wider.
const FINE_CELL_SIZE: f32 = 16.0;
/// The arc of the gun at the cursor, of any other, and of each while the overlay is on.
const FOCUSED_ARC: ArcStyle = ArcStyle { reach_m: 6.0, opacity: 0.5 };
const SHORT_ARC: ArcStyle = ArcStyle { reach_m: 2.2, opacity: 0.3 };
const FULL_ARC: ArcStyle = ArcStyle { reach_m: 11.0, opacity: 0.26 };
/// A turret's arc lies over the ship, so the overlay keeps it short.
const TURRET_ARC: ArcStyle = ArcStyle { reach_m: 1.6, opacity: 0.5 };

#[derive(Clone, Copy)]
struct ArcStyle {
    /// How far the arc reaches beyond its gun.
    reach_m: f32,
    opacity: f32,
}

/// One design as the overlay shows it.
#[derive(Clone, Copy)]
pub(super) struct LaneOverlay<'a> {
    pub(super) overlay: Overlay<'a>,
    pub(super) analysis: &'a DraftAnalysis,
    /// The index of the part at the cursor.
    pub(super) focus: Option<usize>,
}

impl<'a> LaneOverlay<'a> {
    fn layout(self) -> &'a Layout {
        self.analysis.layout()
    }

    fn lanes(self) -> Lanes<'a> {
        self.analysis.stats().ship().lanes()
    }

    fn to_screen(self, point: Vec2) -> Pos2 {
        self.overlay.workspace.canvas.to_screen(self.layout().origin().as_vec2() + point)
    }

    fn rect_of(self, part: &Part) -> egui::Rect {
        let [a, b] = [-0.5, 0.5].map(|side| self.to_screen(part.centre() + side * part.extent()));
        egui::Rect::from_two_pos(a, b)
    }

    pub(super) fn draw(self) {
        let parts = self.layout().parts();
        let has_lane = |&index: &usize| {
            let machines = parts[index].machines();
            machines.rocket.is_some() || machines.gun.is_some_and(|gun| !gun.last_resort)
        };
        let mut marked = Vec::from_iter((0..parts.len()).filter(has_lane));
        if marked.len() > MAX_MARKED_PARTS {
            marked.retain(|&index| Some(index) == self.focus);
        }
        for index in marked {
            let part = &parts[index];
            let is_focused = Some(index) == self.focus;
            if let Some(gun) = part.machines().gun.filter(|gun| is_focused || !gun.turret) {
                self.draw_arc(index, gun, if is_focused { FOCUSED_ARC } else { SHORT_ARC });
            }
            if is_focused && part.machines().rocket.is_some() {
                self.draw_exhaust(index);
            }
            if self.analysis.stats().blocked_parts().binary_search(&index).is_ok() {
                self.draw_obstacle(index);
            }
            for booster in self.lanes().boosters_of(index) {
                self.draw_boost(&parts[booster], part);
            }
        }
    }

    /// Draws the whole arc of every gun, and the lane of every thruster, that is in sight.
    pub(super) fn draw_all(self) {
        let parts = self.layout().parts().iter().enumerate();
        let in_sight = parts.filter(|(_, part)| {
            let machines = part.machines();
            (machines.gun.is_some() || machines.rocket.is_some())
                && self.rect_of(part).intersects(self.overlay.painter.clip_rect())
        });
        for (index, part) in in_sight {
            if let Some(gun) = part.machines().gun.filter(|gun| !gun.last_resort) {
                self.draw_arc(index, gun, if gun.turret { TURRET_ARC } else { FULL_ARC });
            }
            if part.machines().rocket.is_some() {
                self.draw_exhaust(index);
            }
        }
    }

    /// A fan of the directions that a gun swivels to: green where it can fire, and red where it cannot.
    fn draw_arc(self, index: usize, gun: Gun, ArcStyle { reach_m, opacity }: ArcStyle) {
        let part = &self.layout().parts()[index];
        let inner_m = f32::from(part.prototype().size[1]) / 2.0;
        let half_deg = gun.swivel_deg.max(SECTOR_DEG / 2.0);
        // Far out, a sector would be narrower than can be seen.
        let coarseness = (FINE_CELL_SIZE / self.overlay.workspace.canvas.cell_size()).max(1.0);
        let sectors = (2.0 * half_deg / (SECTOR_DEG * coarseness)).ceil() as u32;
        let direction = |step: f32| {
            let angle_deg = half_deg * (2.0 * step / sectors as f32 - 1.0);
            Vec2::from_angle(angle_deg.to_radians()).rotate(part.forward())
        };
        let mut mesh = Mesh::default();
        for sector in (0..sectors).map(|sector| sector as f32) {
            let is_clear = self.lanes().obstacle_to_fire(index, direction(sector + 0.5)).is_none();
            let colour = if is_clear { theme::LIME } else { theme::DANGER };
            let first = mesh.vertices.len() as u32;
            for edge in [sector, sector + 1.0].map(direction) {
                let at = |radius_m: f32| self.to_screen(part.centre() + edge * radius_m);
                mesh.colored_vertex(at(inner_m), colour.gamma_multiply(opacity));
                mesh.colored_vertex(at(inner_m + reach_m), Color32::TRANSPARENT);
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
        self.overlay.painter.add(mesh);
    }

    /// The cells that a thruster needs clear.
    fn draw_exhaust(self, index: usize) {
        let part = &self.layout().parts()[index];
        let [width_m, length_m] = part.prototype().size.map(f32::from);
        let nozzle = part.centre() - part.forward() * length_m / 2.0;
        let across = part.forward().perp() * width_m / 2.0;
        let end = nozzle - part.forward() * f32::from(self.layout().rules().lane_cells);
        let lane =
            egui::Rect::from_two_pos(self.to_screen(nozzle + across), self.to_screen(end - across));
        let is_clear = self.lanes().obstacle_to_exhaust(index).is_none();
        tint_box(self.overlay.painter, lane, if is_clear { theme::LIME } else { theme::DANGER });
    }

    /// A line from a blocked part to what is in its way, which gets a cross.
    fn draw_obstacle(self, index: usize) {
        let Some(obstacle) = self.lanes().obstacle_of(index) else { return };
        let [from, to] = [index, obstacle].map(|part| self.rect_of(&self.layout().parts()[part]));
        // The middle of the obstacle's nearest cell.
        let middles = to.shrink(self.overlay.workspace.canvas.cell_size() / 2.0);
        let to = from.center().max(middles.min).min(middles.max);
        let arm = 0.2 * self.overlay.workspace.canvas.cell_size();
        let cross = [vec2(arm, arm), vec2(arm, -arm)].map(|arm| [to - arm, to + arm]);
        for stroke in [Stroke::new(4.5, theme::NIGHT), Stroke::new(2.0, theme::DANGER)] {
            for line in [[from.center(), to]].into_iter().chain(cross) {
                self.overlay.painter.line_segment(line, stroke);
            }
        }
    }

    /// A plus sign on the edge that a `booster` shares with the part that it boosts.
    fn draw_boost(self, booster: &Part, boosted: &Part) {
        let at = self.rect_of(booster).expand(0.5).intersect(self.rect_of(boosted)).center();
        let radius = (0.17 * self.overlay.workspace.canvas.cell_size()).min(8.0);
        self.overlay.painter.circle(at, radius, theme::NIGHT, (1.0, theme::LIME));
        for arm in [vec2(0.6 * radius, 0.0), vec2(0.0, 0.6 * radius)] {
            self.overlay.painter.line_segment([at - arm, at + arm], (1.5, theme::LIME));
        }
    }

    /// What the rules do to the part at the cursor, as lines for its label.
    pub(super) fn notes(self) -> Vec<(String, Color32)> {
        let Some(index) = self.focus else { return Vec::new() };
        let parts = self.layout().parts();
        let name = |part: usize| &parts[part].prototype().name;
        let blocked = self.analysis.stats().blocked_parts();
        let obstacle_of = |&part: &usize| Some((part, self.lanes().obstacle_of(part)?));
        let mut obstacles = blocked.iter().take(MAX_MARKED_PARTS).filter_map(obstacle_of);
        let blocking = obstacles.find_map(|(part, obstacle)| match index {
            _ if index == part => Some(format!("Blocked by the {}", name(obstacle))),
            _ if index == obstacle => Some(format!("Blocks the {}", name(part))),
            _ => None,
        });
        let mut notes = Vec::from_iter(blocking.map(|text| (text, theme::DANGER)));
        let effect_of =
            |booster: usize| parts[booster].prototype().boost.map(|boost| describe(boost.modifier));
        for booster in self.lanes().boosters_of(index) {
            let effect = effect_of(booster).unwrap_or_default();
            notes.push((format!("From the {}: {effect}", name(booster)), theme::LIME));
        }
        let is_boosted = |&other: &usize| self.lanes().boosters_of(other).contains(&index);
        for boosted in parts[index].joints().iter().copied().filter(is_boosted) {
            let effect = effect_of(index).unwrap_or_default();
            notes.push((format!("For the {}: {effect}", name(boosted)), theme::LIME));
        }
        if parts[index].prototype().thermal.radiation > 0.0 {
            let percent = 100.0 * self.lanes().open_share(&parts[index]);
            notes.push((format!("{percent:.0}% open to space"), theme::BRIGHT));
        }
        notes.dedup();
        notes
    }
}

/// A boost in a few words, such as "power +20%, heat +25%".
fn describe(modifier: Modifier) -> String {
    let change = |(stat, factor): (&str, f32)| format!("{stat} {:+.0}%", 100.0 * (factor - 1.0));
    Vec::from_iter(modifier.factors().map(change)).join(", ")
}
