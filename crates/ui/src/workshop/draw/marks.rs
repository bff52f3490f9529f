//! What is drawn on the ship: the grid, the mirror, the cursor, and what an edit would do.

use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, StrokeKind, pos2, vec2};
use glam::{IVec2, Vec2};
use hullsong_editor::{Draft, PartId, Refusal, Rig};

use crate::{
    pen::Pen,
    theme,
    words::{counted, sentence},
    workshop::{
        Tab, Workshop,
        building::{Hand, Preview},
    },
};

/// The grid shows this many cells round the cursor.
const GRID_REACH: i32 = 5;

pub(super) fn dashed_box(painter: &Painter, rect: Rect, colour: Color32) {
    let corners = [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
        rect.left_top(),
    ];
    painter.extend(Shape::dashed_line(&corners, Stroke::new(1.0, colour), 4.0, 3.0));
}

impl Workshop {
    pub(super) fn draw_marks(&self, painter: &Painter, screen: Rect) {
        let draft = self.bench.draft();
        if let Some(mirror) = self.mirror().filter(|_| self.tab != Tab::Wire) {
            let x = self.canvas.place(Vec2::X * mirror.x_m()).x;
            let ends = [pos2(x, screen.top()), pos2(x, screen.bottom())];
            painter.extend(Shape::dashed_line(
                &ends,
                Stroke::new(1.0, theme::DIM.gamma_multiply(0.7)),
                7.0,
                6.0,
            ));
        }
        if let Some(survey) = self.bench.survey().filter(|_| self.tab != Tab::Paint) {
            for advice in survey.advice() {
                let parts = advice.parts().iter().filter_map(|&index| survey.id_of(index));
                if advice.is_fault() {
                    self.tint(painter, draft, parts, theme::DANGER);
                } else {
                    parts.for_each(|part| self.flag(painter, part));
                }
            }
            let defective = survey.layout().defects().iter();
            for part in defective.filter_map(|&(index, _)| draft.part(survey.id_of(index)?)) {
                let (rect, fill) =
                    (self.canvas.rect(part.corners()), theme::DANGER.gamma_multiply(0.35));
                painter.rect(rect, 0, fill, (3.0, theme::DANGER), StrokeKind::Middle);
            }
        }
        match (self.tab, &self.preview) {
            (Tab::Build, Some(preview)) => self.draw_building(painter, preview),
            (Tab::Wire, _) => {
                self.tint(painter, draft, self.inspected(), theme::BRIGHT.gamma_multiply(0.6));
                self.draw_pretend_enemy(painter);
            }
            (Tab::Paint, _) if self.is_on_ship() => {
                self.tint(painter, draft, self.parts_at_cursor(), theme::paint(self.paint));
            }
            _ => {}
        }
        if self.is_on_ship() {
            self.draw_cursor(painter);
        }
    }

    fn draw_building(&self, painter: &Painter, preview: &Preview) {
        let (draft, cursor) = (self.bench.draft(), self.canvas.cursor);
        if preview.is_on_ship {
            self.draw_grid(painter);
        }
        self.tint(painter, draft, preview.cut_loose.iter().copied(), theme::ORANGE);
        match (&preview.plan, &self.building.hand) {
            (Some(Ok(plan)), _) => {
                let colour = if preview.leaves_loose() { theme::ORANGE } else { theme::LIME };
                self.tint(painter, plan.after(), preview.touched.iter().copied(), colour)
            }
            (Some(Err(refusal)), _) if *refusal != Refusal::NoChange => {
                for part in self.building.pattern().iter().flat_map(|it| it.parts()) {
                    tint_box(
                        painter,
                        self.canvas.rect(part.corners().map(|it| it + cursor)),
                        theme::DANGER,
                    );
                }
            }
            (_, &Hand::Boxing(from)) => {
                self.tint(painter, draft, draft.parts_within([from, cursor]), theme::BRIGHT);
                dashed_box(painter, self.canvas.rect([from, cursor]), theme::BRIGHT);
            }
            (_, Hand::Selection(parts, corners)) => {
                self.tint(painter, draft, parts.iter().copied(), theme::BRIGHT);
                dashed_box(painter, self.canvas.rect(*corners).expand(2.0), theme::BRIGHT);
            }
            _ => {}
        }
        // Where the centre of mass would go, and over that where it is.
        for (survey, strength) in [(preview.survey.as_ref(), 0.45), (self.bench.survey(), 1.0)] {
            let Some(survey) = survey else { continue };
            let at = self.canvas.place(survey.figures().centre_of_mass());
            for stroke in [Stroke::new(3.4, theme::NIGHT), Stroke::new(1.3, theme::GOLD)] {
                let stroke = Stroke::new(stroke.width, stroke.color.gamma_multiply(strength));
                painter.circle_stroke(at, 6.5, stroke);
                painter.hline(at.x - 10.0..=at.x + 10.0, at.y, stroke);
                painter.vline(at.x, at.y - 10.0..=at.y + 10.0, stroke);
            }
        }
    }

    fn draw_grid(&self, painter: &Painter) {
        let range = || -GRID_REACH..=GRID_REACH + 1;
        for offset in range().flat_map(|y| range().map(move |x| IVec2::new(x, y))) {
            let strength = 1.0 - (offset.as_vec2() - 0.5).length() / GRID_REACH as f32;
            let at = self.canvas.place((self.canvas.cursor + offset).as_vec2());
            painter.circle_filled(at, 1.3, theme::DIM.gamma_multiply(strength.max(0.0)));
        }
    }

    fn draw_cursor(&self, painter: &Painter) {
        let rect = self.canvas.rect([self.canvas.cursor; 2]).expand(2.0);
        let colour = if self.panel.has_focus { theme::DIM } else { theme::BRIGHT };
        for corner in [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()] {
            let inward = (rect.center() - corner) * 0.5;
            let points = vec![corner + vec2(inward.x, 0.0), corner, corner + vec2(0.0, inward.y)];
            painter.line(points, Stroke::new(2.0, colour));
        }
    }

    /// What the rig's sensors are looking at.
    fn draw_pretend_enemy(&self, painter: &Painter) {
        if !self.bench.rig().is_some_and(|rig| rig.ship().looks_around()) {
            return;
        }
        let (offset, area) =
            (Rig::enemy_at(self.time_s), self.canvas.clear_area().shrink2(vec2(50.0, 24.0)));
        let way = offset / offset.abs().max_element();
        let at = area.center() + vec2(way.x, -way.y) * area.size() / 2.0;
        painter.circle(at, 5.0, theme::DANGER.gamma_multiply(0.4), (1.5, theme::DANGER));
        let words = format!("pretend enemy, {:.0} m", offset.length());
        painter.write(
            at - vec2(0.0, 9.0),
            Align2::CENTER_BOTTOM,
            &words,
            theme::LABEL.in_colour(theme::DANGER),
        );
    }

    /// Says what a press would do, beside the ship if there is room, so as not to hide it.
    pub(super) fn draw_cursor_label(&self, painter: &Painter, area: Rect) {
        let Some(preview) =
            self.preview.as_ref().filter(|it| it.is_on_ship && self.tab == Tab::Build)
        else {
            return;
        };
        let loose = preview.cut_loose.len();
        let warning = (loose > 0).then(|| format!("Erasing cuts {} loose", counted(loose, "part")));
        let lines: Vec<_> = self
            .deed_in_words(preview)
            .into_iter()
            .chain(warning.map(|it| (it, theme::ORANGE)))
            .collect();
        let set = |text: &str| painter.set_within(text, theme::FIGURE, 330.0, 1);
        let width = lines.iter().map(|line| set(&line.0).size().x).fold(0.0, f32::max);

        let cursor = self.canvas.rect([self.canvas.cursor; 2]);
        let planned =
            preview.plan.iter().flatten().next().map_or(self.bench.draft(), |plan| plan.after());
        let ship =
            planned.bounds().map_or(cursor, |corners| self.canvas.rect(corners).union(cursor));
        let room = area.shrink(14.0);
        let (right, left) = (|of: Rect| of.right() + 14.0, |of: Rect| of.left() - 14.0 - width);
        let sides = if cursor.center().x < ship.center().x - 1.0 {
            [left(ship), right(ship)]
        } else {
            [right(ship), left(ship)]
        };
        let fits = |x: &f32| room.left() <= *x && x + width <= room.right();
        let x =
            [sides[0], right(cursor), left(cursor)].into_iter().find(fits).unwrap_or(room.left());
        let mut at = pos2(x, cursor.center().y.min(room.bottom() - 90.0).max(room.top()));
        for (text, colour) in lines {
            let rect = Align2::LEFT_CENTER.anchor_size(at, set(&text).size());
            painter.rect_filled(rect.expand2(vec2(6.0, 2.0)), 4, theme::NIGHT.gamma_multiply(0.75));
            painter.galley(rect.min, set(&text), colour);
            at.y += 22.0;
        }
    }

    fn deed_in_words(&self, preview: &Preview) -> Option<(String, Color32)> {
        let draft = self.bench.draft();
        let here = draft.part_at(self.canvas.cursor).map(|part| self.name_of(part));
        let plan = match (&preview.plan, &self.building.hand) {
            (Some(Ok(_)), _) if preview.leaves_loose() => {
                return Some(("Not joined to the ship".into(), theme::ORANGE));
            }
            (Some(Ok(plan)), _) => plan,
            // The pointer crosses the core all the time, with no thought of building there.
            (Some(Err(refusal)), hand)
                if *refusal != Refusal::NoChange
                    && !matches!((refusal, hand), (Refusal::CoreInTheWay, Hand::Part)) =>
            {
                return Some((sentence(&refusal.to_string()), theme::DANGER));
            }
            (_, Hand::Selection(parts, _)) => {
                return Some((counted(parts.len(), "part"), theme::BRIGHT));
            }
            _ => return here.map(|name| (name.into(), theme::BRIGHT)),
        };
        let count =
            preview.touched.iter().filter(|&&part| plan.after().part(part).is_some()).count();
        let name = &self.building.palette[self.building.chosen].name;
        let words = match (&self.building.hand, count) {
            (Hand::Part, 1) => name.clone(),
            (Hand::Part, _) => format!("{name} × {count}"),
            _ => return Some((counted(count, "part"), theme::LIME)),
        };
        Some((here.map_or(words.clone(), |old| format!("{words} for {old}")), theme::LIME))
    }

    fn tint(
        &self,
        painter: &Painter,
        draft: &Draft,
        parts: impl IntoIterator<Item = PartId>,
        colour: Color32,
    ) {
        for part in parts.into_iter().filter_map(|part| draft.part(part)) {
            tint_box(painter, self.canvas.rect(part.corners()), colour);
        }
    }

    /// Marks a part that the advice is about.
    fn flag(&self, painter: &Painter, part: PartId) {
        let Some(part) = self.bench.draft().part(part) else { return };
        let (corner, side) =
            (self.canvas.rect(part.corners()).right_top(), 0.3 * self.canvas.cell());
        let corners = vec![corner, corner + vec2(0.0, side), corner - vec2(side, 0.0)];
        painter.add(Shape::convex_polygon(corners, theme::ORANGE, Stroke::NONE));
    }
}

fn tint_box(painter: &Painter, rect: Rect, colour: Color32) {
    painter.rect(
        rect.shrink(1.0),
        0,
        colour.gamma_multiply(0.14),
        (1.3, colour),
        StrokeKind::Inside,
    );
}
