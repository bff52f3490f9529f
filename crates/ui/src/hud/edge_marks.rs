//! The marks at the edge of the screen that point to what is out of sight. Those that crowd merge
//! into one, with a count.

use glam::Vec2;

use super::marks::Marks;
use crate::prelude::*;

/// Marks whose tips are closer than this, in points, merge.
const MERGE_GAP: f32 = 70.0;
const NAME: TextStyle = TextStyle { weight: 650.0, ..theme::LABEL };

/// What a mark points to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    /// A ship that has just fired at the player, with how fresh its shot is, from 1 down to 0.
    Shooter(f32),
    Enemy,
    /// A place that keeps its name in a fight.
    UrgentPlace,
    Place,
}

impl Subject {
    fn is_ship(self) -> bool {
        matches!(self, Self::Shooter(_) | Self::Enemy)
    }

    /// Ships merge with ships, and plain places with each other.
    fn merges_with(self, other: Self) -> bool {
        self.is_ship() && other.is_ship() || (self, other) == (Self::Place, Self::Place)
    }
}

pub(super) struct EdgeMark {
    subject: Subject,
    tip: Pos2,
    /// The unit vector on the screen toward the subject.
    direction: egui::Vec2,
    name: String,
    range: String,
    colour: Color32,
    /// How many things the mark stands for.
    count: usize,
}

impl EdgeMark {
    fn title(&self) -> String {
        let Self { name, count, .. } = self;
        match (self.subject, count) {
            (Subject::Shooter(_), 1) => format!("{name} firing"),
            (_, 1) => name.clone(),
            (Subject::Shooter(_), _) => format!("{count} enemies firing"),
            (Subject::Enemy, _) => format!("{count} enemies"),
            (Subject::UrgentPlace | Subject::Place, _) => format!("{name} +{}", count - 1),
        }
    }

    /// A chevron for a place, an arrowhead for an enemy, and for a shooter a fan of shots that fly in.
    fn shapes(&self) -> Vec<Shape> {
        let Self { tip, direction, colour, .. } = *self;
        match self.subject {
            Subject::Shooter(freshness) => {
                let colour = colour.lerp_to_gamma(theme::BRIGHT, 0.6 * freshness.powi(4));
                let shot = |(angle, length): (f32, f32)| {
                    let inward = egui::emath::Rot2::from_angle(angle) * -direction;
                    let root = tip + inward * (2.0 + 5.0 * (1.0 - freshness));
                    let (waist, wing) = (root + inward * 0.7 * length, inward.rot90() * 3.0);
                    let corners = vec![root, waist + wing, root + inward * length, waist - wing];
                    Shape::convex_polygon(corners, colour, Stroke::NONE)
                };
                [(-0.95, 15.0), (-0.48, 20.0), (0.0, 27.0), (0.48, 20.0), (0.95, 15.0)]
                    .map(shot)
                    .into()
            }
            Subject::Enemy => vec![arrowhead(tip - direction * 8.0, direction * 8.0, colour)],
            Subject::UrgentPlace | Subject::Place => {
                let (tail, wing) = (tip - direction * 9.0, direction.rot90() * 6.0);
                vec![Shape::line(vec![tail - wing, tip, tail + wing], (2.0, colour))]
            }
        }
    }
}

impl Marks<'_> {
    /// Adds a mark toward a `point` of the arena, or counts it in an earlier one that is close by.
    pub(super) fn add_edge_mark(
        &mut self,
        point: Vec2,
        subject: Subject,
        name: &str,
        range: String,
        colour: Color32,
    ) {
        let tip = self.edge_toward(self.place(point));
        let is_close = |mark: &&mut EdgeMark| {
            mark.subject.merges_with(subject) && mark.tip.distance(tip) < MERGE_GAP
        };
        if let Some(mark) = self.edge_marks.iter_mut().find(is_close) {
            mark.count += 1;
        } else {
            let direction = to_screen((point - self.player_at).normalize_or(Vec2::Y));
            let name = name.into();
            self.edge_marks.push(EdgeMark {
                subject,
                tip,
                direction,
                name,
                range,
                colour,
                count: 1,
            });
        }
    }

    /// Draws the marks that have been added. In a fight, places lose their words and ships their range.
    pub(super) fn draw_edge_marks(&mut self) {
        for mark in std::mem::take(&mut self.edge_marks) {
            let mut painter = self.painter.clone();
            painter.multiply_opacity(
                self.ships
                    .opacity_in(Rect::from_pos(mark.tip - mark.direction * 12.0).expand(18.0)),
            );
            painter.extend(mark.shapes());
            if !self.is_fighting() {
                self.draw_words(
                    &mark,
                    &[(&mark.title(), NAME.in_colour(mark.colour)), (&mark.range, theme::LABEL)],
                );
            } else if mark.subject != Subject::Place {
                self.draw_words(&mark, &[(&mark.title(), NAME.in_colour(mark.colour))]);
            }
        }
    }

    /// Writes some `lines` behind a mark, or else to one side. With no room, they are left out.
    fn draw_words(&mut self, mark: &EdgeMark, lines: &[(&str, TextStyle)]) {
        const LINE_HEIGHT: f32 = 16.0;
        let widths =
            lines.iter().map(|&(text, style)| self.painter.layout_line(text, style).size().x);
        let size = vec2(widths.fold(0.0, f32::max) + 6.0, LINE_HEIGHT * lines.len() as f32 + 2.0);
        let EdgeMark { tip, direction, .. } = *mark;
        let clearance = if matches!(mark.subject, Subject::Shooter(_)) { 34.0 } else { 16.0 };
        let behind = |steps: f32| tip - direction * clearance - direction * size * steps;
        let aside = direction.rot90() * (size / 2.0 + egui::Vec2::splat(12.0));
        let places = [behind(0.6), behind(0.0) + aside, behind(0.0) - aside, behind(1.2)]
            .map(|centre| Rect::from_center_size(centre, size));
        let Some(place) = self.labels.claim(places) else { return };
        self.painter.add(shade(place));
        for (&(text, style), row) in lines.iter().zip(0u8..) {
            let at = place.center_top() + vec2(0.0, 1.0 + LINE_HEIGHT * f32::from(row));
            self.painter.draw_text(at, Align2::CENTER_TOP, text, style);
        }
    }

    /// Where the line from the middle of the screen to a `point` meets a panel or the screen's edge.
    fn edge_toward(&self, point: Pos2) -> Pos2 {
        let free = self.labels.bounds.shrink(12.0);
        let edge = free.intersects_ray_from_center((point - free.center()).normalized());
        // The search skips the line's first fifth, so that no panel pushes a mark onto the ship.
        let is_covered =
            |at: &Pos2| self.covered.iter().any(|rect| rect.expand(14.0).contains(*at));
        let mut line = (40..=200u8).map(|step| free.center().lerp(edge, f32::from(step) / 200.0));
        line.find(is_covered).unwrap_or(edge)
    }
}
