//! How the graph looks, and the panel that tells of one technology.

use egui::{
    Align2, Color32, Painter, Rect, Shape, Stroke, StrokeKind, epaint::CubicBezierShape, pos2, vec2,
};
use hullsong_content::Technology;
use hullsong_game::RunView;
use hullsong_research::Report;

use super::Laboratory;
use crate::{
    bindings::Action,
    pen::{Pen, room_in_a_frame},
    theme::{self, Face},
    voyage::Spot,
    words::counted,
};

const SIZE: egui::Vec2 = vec2(1200.0, 560.0);
const FIELDS_WIDTH: f32 = 120.0;
const PANEL_SHARE: f32 = 0.235;
const NAME: Face = Face { size: 13.0, weight: 560.0, ..theme::ROW };

/// How one technology stands.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Learnt,
    Open,
    Waiting,
    RuledOut,
    Unknown,
}

struct Study<'a> {
    run: RunView<'a>,
    report: Report,
    /// All that the learnt ones have ruled out.
    lost: Vec<&'a str>,
    chosen: &'a Technology,
    /// What the chosen one would rule out besides.
    at_stake: Vec<&'a Technology>,
}

impl Laboratory {
    pub(in crate::voyage) fn draw(
        &self,
        painter: &Painter,
        screen: Rect,
        run: RunView,
    ) -> Vec<(Rect, Spot)> {
        let (inner, all) = (
            painter.frame(screen, "RESEARCH", SIZE.min(room_in_a_frame(screen))),
            run.content().technologies().technologies(),
        );
        let Some(study) = all.get(self.selected).map(|it| Study::of(it, run)) else {
            return Vec::new();
        };
        painter.write(
            inner.min - vec2(-FIELDS_WIDTH, 30.0),
            Align2::LEFT_TOP,
            &study.headline(),
            theme::BODY,
        );
        let (graph, panel) =
            inner.split_left_right_at_x(inner.right() - PANEL_SHARE * inner.width());
        let graph = graph.with_min_x(graph.left() + FIELDS_WIDTH).with_max_x(graph.right() - 4.0);
        let cell = graph.size() / vec2(self.size.x as f32, self.size.y as f32);
        for &(field, row) in &self.bands {
            let y = graph.top() + cell.y * row as f32;
            painter.hline(
                inner.left()..=graph.right() - 12.0,
                y,
                Stroke::new(1.0, theme::RIM.gamma_multiply(0.5)),
            );
            painter.write(
                pos2(inner.left(), y + 8.0),
                Align2::LEFT_TOP,
                &field.title().to_uppercase(),
                theme::CAPTION,
            );
        }
        let place = |index: usize| {
            let corner =
                graph.min + cell * vec2(self.cells[index].x as f32, self.cells[index].y as f32);
            Rect::from_min_size(corner + vec2(0.0, 0.12 * cell.y), cell * vec2(0.82, 0.76))
        };
        let index_of = |id: &String| all.iter().position(|it| it.id == *id);
        for (index, technology) in all.iter().enumerate() {
            for before in technology.prerequisites.iter().filter_map(index_of) {
                let is_lit = run.research().has_learnt(&all[before].id) || index == self.selected;
                link(
                    painter,
                    place(before),
                    place(index),
                    if is_lit { theme::ACCENT } else { theme::RIM },
                );
            }
        }
        for (index, technology) in all.iter().enumerate() {
            study.draw_node(painter, place(index), technology);
            for other in technology.conflicts.iter().filter_map(index_of).filter(|&it| it < index) {
                fork(painter, place(other), place(index));
            }
        }
        study.draw_panel(painter, panel);
        let nodes = (0..all.len()).map(|it| (place(it), Spot::Item(it, Action::Choose)));
        [(screen, Spot::Blank)].into_iter().chain(nodes).collect()
    }
}

fn link(painter: &Painter, from: Rect, to: Rect, colour: Color32) {
    let ([from, to], bend) = ([from.right_center(), to.left_center()], vec2(20.0, 0.0));
    let points = [from, from + bend, to - bend, to];
    painter.add(CubicBezierShape::from_points_stroke(
        points,
        false,
        Color32::TRANSPARENT,
        Stroke::new(1.3, colour),
    ));
}

/// A bracket that joins the two sides of a fork.
fn fork(painter: &Painter, one: Rect, other: Rect) {
    let ends = [one, other].map(|it| {
        it.right_center()
            + vec2(0.0, if it.top() <= one.top().min(other.top()) { 7.0 } else { -7.0 })
    });
    let x = ends[0].x.max(ends[1].x) + 7.0;
    painter.add(Shape::line(
        vec![ends[0], pos2(x, ends[0].y), pos2(x, ends[1].y), ends[1]],
        Stroke::new(1.4, theme::ORANGE),
    ));
    painter.write(
        pos2(x + 4.0, ends[0].y.midpoint(ends[1].y)),
        Align2::LEFT_CENTER,
        "OR",
        theme::CAPTION.in_colour(theme::ORANGE),
    );
}

impl<'a> Study<'a> {
    fn of(chosen: &'a Technology, run: RunView<'a>) -> Self {
        let (graph, research) = (run.content().technologies(), run.research());
        let lost: Vec<_> = research
            .learnt()
            .flat_map(|id| graph.ruled_out_by(id))
            .map(|it| it.id.as_str())
            .collect();
        let is_live =
            |it: &&Technology| !lost.contains(&it.id.as_str()) && !research.has_learnt(&it.id);
        let at_stake =
            graph.ruled_out_by(&chosen.id).filter(is_live).filter(|_| is_live(&chosen)).collect();
        Self { run, report: run.research_report(), lost, chosen, at_stake }
    }

    fn standing(&self, technology: &Technology) -> Standing {
        match self.run.research() {
            it if it.has_learnt(&technology.id) => Standing::Learnt,
            it if it.can_research(technology) => Standing::Open,
            _ if self.lost.contains(&technology.id.as_str()) => Standing::RuledOut,
            it if it.knows(technology) => Standing::Waiting,
            _ => Standing::Unknown,
        }
    }

    fn name_of(&self, technology: &'a Technology) -> &'a str {
        let is_the_other_side = self.run.research().knows(self.chosen)
            && technology.conflicts.contains(&self.chosen.id);
        if self.run.research().knows(technology) || is_the_other_side {
            &technology.name
        } else {
            "?"
        }
    }

    fn headline(&self) -> String {
        let (all, idle, turns) = (
            counted(self.report.available as usize, "point"),
            self.report.idle(),
            self.run.turns_left_in_tier(),
        );
        format!(
            "{all} a turn, {idle} idle   ·   Clearing a system of enemies is a turn: {turns} left \
             in this tier"
        )
    }

    fn draw_node(&self, painter: &Painter, rect: Rect, technology: &'a Technology) {
        let (standing, id) = (self.standing(technology), &technology.id);
        let (fill, rim, ink) = match standing {
            Standing::Learnt => (0.3, theme::ACCENT, theme::BRIGHT),
            Standing::Open => (0.07, theme::BRIGHT.gamma_multiply(0.7), theme::BRIGHT),
            _ => (0.0, theme::RIM, theme::DIM.gamma_multiply(0.8)),
        };
        painter.rect(
            rect,
            4,
            theme::NIGHT.lerp_to_gamma(theme::ACCENT, fill),
            (1.0, rim),
            StrokeKind::Inside,
        );
        let working = self.report.in_progress.iter().find(|it| it.id == *id);
        let mark = working
            .map(|it| format!("+{}", it.points))
            .or((standing == Standing::Learnt).then(|| "✓".into()));
        let mark = painter.write(
            rect.right_center() - vec2(7.0, 0.0),
            Align2::RIGHT_CENTER,
            &mark.unwrap_or_default(),
            theme::FIGURE.in_colour(theme::GOLD),
        );
        let room = (mark.left() - rect.left() - 10.0, 1);
        let name = painter.write_to_fit(
            rect.left_center() + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            self.name_of(technology),
            NAME.in_colour(ink),
            room,
        );
        let open = self.report.researchable.iter().find(|it| it.id == *id);
        if let Some(share) = open
            .and_then(|it| Some(1.0 - it.remaining? as f32 / it.total as f32))
            .filter(|&it| it > 0.0)
        {
            painter.gauge(rect.shrink(2.0).with_min_y(rect.bottom() - 5.0), share, theme::GOLD);
        }
        if self.at_stake.iter().any(|it| it.id == *id) {
            painter.rect_stroke(rect, 4, (1.6, theme::DANGER), StrokeKind::Inside);
            painter.hline(rect.x_range().shrink(5.0), rect.center().y, (1.2, theme::DANGER));
        } else if standing == Standing::RuledOut {
            painter.hline(name.x_range().expand(3.0), rect.center().y, (1.2, theme::DIM));
        }
        if *id == self.chosen.id {
            painter.rect_stroke(rect.expand(2.0), 5, (2.0, theme::GOLD), StrokeKind::Outside);
        }
    }

    fn draw_panel(&self, painter: &Painter, panel: Rect) {
        let mut at = panel.min;
        let mut say = |gap: f32, text: &str, face: Face| {
            at.y = painter
                .write_within(at + vec2(0.0, gap), Align2::LEFT_TOP, text, face, (panel.width(), 4))
                .bottom();
        };
        let it = self.chosen;
        if self.run.research().knows(it) {
            say(0.0, &it.name, theme::HEADING);
            say(4.0, &it.description, theme::BODY);
            say(16.0, "GIVES", theme::CAPTION);
            let gifts = it
                .provides
                .iter()
                .map(ToString::to_string)
                .chain(it.benefits.iter().map(ToString::to_string));
            gifts.take(3).for_each(|gift| say(4.0, &gift, theme::ROW.in_colour(theme::ACCENT)));
        } else {
            say(0.0, "Not known yet", theme::HEADING);
        }
        say(16.0, &self.progress(), theme::ROW);
        if !self.at_stake.is_empty() {
            say(16.0, "A FORK. LEARNING IT LOSES YOU", theme::CAPTION.in_colour(theme::ORANGE));
            let (known, unknown): (Vec<&Technology>, Vec<_>) =
                self.at_stake.iter().partition(|it| self.name_of(it) != "?");
            for lost in known.iter().take(3) {
                let gifts: Vec<_> = lost.provides.iter().map(ToString::to_string).collect();
                say(
                    4.0,
                    &format!("{}. {}", lost.name, gifts.join(". ")),
                    theme::ROW.in_colour(theme::DANGER),
                );
            }
            let more = unknown.len() + known.len().saturating_sub(3);
            if more > 0 {
                say(
                    4.0,
                    &format!("And {more} more, which would have followed."),
                    theme::ROW.in_colour(theme::DANGER),
                );
            }
        }
        let note = "Idle points go to the cheapest technology, but never to a fork.";
        painter.write_within(
            panel.left_bottom(),
            Align2::LEFT_BOTTOM,
            note,
            theme::LABEL,
            (panel.width(), 2),
        );
    }

    fn progress(&self) -> String {
        let (id, graph) = (&self.chosen.id, self.run.content().technologies());
        let Some(open) = self.report.researchable.iter().find(|it| it.id == *id) else {
            let lacking =
                self.chosen.prerequisites.iter().filter(|it| !self.run.research().has_learnt(it));
            let names: Vec<_> = lacking
                .filter_map(|it| graph.get(it))
                .map(
                    |it| if self.run.research().knows(it) { &it.name } else { "something unknown" },
                )
                .collect();
            return match self.standing(self.chosen) {
                Standing::Learnt => "Learnt.".into(),
                Standing::RuledOut => "Ruled out, by a fork that you took.".into(),
                _ => format!("It needs {}.", names.join(" and ")),
            };
        };
        let left = match open.remaining {
            Some(remaining) => {
                format!("{remaining} of {} still to go.", counted(open.total as usize, "point"))
            }
            None => format!(
                "Nobody can tell what it will take. Spent so far: {}.",
                counted(open.total as usize, "point")
            ),
        };
        match self.report.in_progress.iter().find(|it| it.id == *id).and_then(|it| it.turns_left) {
            Some(turns) => format!("{left} At this rate, {}.", counted(turns as usize, "turn")),
            None => left,
        }
    }
}
