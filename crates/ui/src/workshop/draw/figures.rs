//! The panel at the right: the ship's figures, how the next edit would change them, and advice.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Stroke, pos2, vec2};
use hullsong_economy::Resource;
use hullsong_editor::{Figures, Survey};
use hullsong_ship::Facing;

use super::Sheet;
use crate::{
    bindings::Action,
    pen::Pen,
    theme::{self, Face},
    workshop::{Hotspot, Workshop, chores::opponent},
};

const ROW_HEIGHT: f32 = 20.0;
const CHANGE_WIDTH: f32 = 48.0;
const ROSE_RADIUS: f32 = 50.0;
const ADVICE: Face = Face { size: 13.0, ..theme::BODY };

#[derive(Clone, Copy)]
enum Unit {
    /// Less of it is better.
    Cost(&'static str, usize),
    Merit(&'static str, usize),
    Seconds,
}

/// A name, a unit with its decimals, and the figure, if the ship has one.
type Row = (&'static str, Unit, fn(&Figures) -> Option<f32>);

const ROWS: [Row; 10] = [
    ("Value", Unit::Cost("", 0), |it| Some(it.value().count() as f32)),
    ("Mass", Unit::Cost(" t", 1), |it| Some(it.mass_kg() / 1000.0)),
    ("Forward", Unit::Merit(" m/s²", 1), |it| Some(it.acceleration_m_s2(Facing::Up))),
    ("Brake", Unit::Merit(" m/s²", 1), |it| Some(it.acceleration_m_s2(Facing::Down))),
    ("Sideways", Unit::Merit(" m/s²", 1), |it| {
        Some(it.acceleration_m_s2(Facing::Left).min(it.acceleration_m_s2(Facing::Right)))
    }),
    ("Turn", Unit::Merit("°/s", 0), |it| Some(it.turn_deg_s())),
    ("Damage", Unit::Merit(" /s", 0), |it| Some(it.damage_per_s())),
    ("Fuel lasts", Unit::Seconds, |it| it.lasts_s(Resource::Fuel)),
    ("Ammo lasts", Unit::Seconds, |it| it.lasts_s(Resource::Ammo)),
    ("Charge lasts", Unit::Seconds, |it| it.lasts_s(Resource::Electricity)),
];

impl Unit {
    fn in_words(self, figure: f32) -> String {
        match (self, figure.round() as u64) {
            (Self::Cost(unit, places) | Self::Merit(unit, places), _) => {
                format!("{figure:.places$}{unit}")
            }
            (Self::Seconds, seconds @ ..180) => format!("{seconds} s"),
            (Self::Seconds, seconds) => format!("{} min", (seconds + 30) / 60),
        }
    }

    /// Nothing, if it is too small to show.
    fn change_in_words(self, change: f32) -> Option<(String, Color32)> {
        let (places, is_good) = match self {
            Self::Cost(_, places) => (places, change < 0.0),
            Self::Merit(_, places) => (places, change > 0.0),
            Self::Seconds => (0, change > 0.0),
        };
        let (sign, size) =
            (if change < 0.0 { '−' } else { '+' }, format!("{:.places$}", change.abs()));
        let colour = if is_good { theme::LIME } else { theme::ORANGE };
        size.contains(|digit| ('1'..='9').contains(&digit))
            .then(|| (format!("{sign}{size}"), colour))
    }
}

impl Workshop {
    pub(super) fn draw_figures(&self, sheet: &mut Sheet, panel: Rect) {
        sheet.panel(panel);
        let (painter, inner) = (sheet.painter, panel.shrink(15.0));
        let mut rest = match &self.refit {
            Some(refit) => self.draw_bill(sheet, inner, refit),
            None => self.draw_test_flight(sheet, inner),
        };

        caption(painter, &mut rest, "SHIP");
        let Some(survey) = self.bench.survey() else {
            painter.write(rest.min, Align2::LEFT_TOP, "Place a core to begin.", ADVICE);
            return;
        };
        let now = survey.figures();
        let then = self.preview.as_ref().and_then(|it| it.survey.as_ref()).map(Survey::figures);
        // With no edit in sight, a refit shows what it has changed so far.
        let change =
            then.map(|then| [now, then]).or(self.refit.as_ref().map(|it| [&it.figures, now]));
        ROWS.into_iter()
            .for_each(|row| draw_row(painter, take(&mut rest, ROW_HEIGHT), row, now, change));
        take(&mut rest, 10.0);
        // On a short screen the advice needs its room, and the rows above say nearly as much.
        if rest.height() > 2.0 * ROSE_RADIUS + 130.0 {
            caption(painter, &mut rest, "THRUST BY DIRECTION");
            draw_rose(painter, take(&mut rest, 2.0 * ROSE_RADIUS + 14.0).center(), now, then);
        }
        caption(painter, &mut rest, "ADVICE");
        draw_advice(painter, rest, survey);
    }

    /// Draws it at the foot of `inner`, and returns the room that is left above.
    fn draw_test_flight(&self, sheet: &mut Sheet, inner: Rect) -> Rect {
        let (rest, button) = inner.split_top_bottom_at_y(inner.bottom() - 36.0);
        let (rest, against) = rest.split_top_bottom_at_y(rest.bottom() - 30.0);
        sheet.button(button, "Test flight", Action::TestFlight);
        self.draw_opponent(sheet, against.translate(vec2(0.0, -3.0)));
        rest
    }

    fn draw_opponent(&self, sheet: &mut Sheet, rect: Rect) {
        let Some(trial) = self.content.skirmish().trials().get(self.trial) else { return };
        let colour = if sheet.offer(rect, Hotspot::Act(Action::Opponent)) {
            theme::BRIGHT
        } else {
            theme::DIM
        };
        let x = sheet.prompter.caps(sheet.painter, rect.left_center(), &[Action::Opponent]) + 3.0;
        let (at, room) = (pos2(x, rect.center().y), (rect.right() - x, 1));
        let words = format!("v. {}", opponent(trial));
        sheet.painter.write_within(
            at,
            Align2::LEFT_CENTER,
            &words,
            theme::LABEL.in_colour(colour),
            room,
        );
    }
}

/// Cuts a strip off the top.
fn take(rest: &mut Rect, height: f32) -> Rect {
    let strip;
    (strip, *rest) = rest.split_top_bottom_at_y(rest.top() + height);
    strip
}

fn caption(painter: &Painter, rest: &mut Rect, text: &str) {
    painter.write(take(rest, 21.0).min, Align2::LEFT_TOP, text, theme::CAPTION);
}

fn draw_row(
    painter: &Painter,
    rect: Rect,
    (name, unit, figure): Row,
    now: &Figures,
    change: Option<[&Figures; 2]>,
) {
    let label = painter.write(rect.left_center(), Align2::LEFT_CENTER, name, ADVICE);
    let (words, face) = match (name, figure(now)) {
        ("Value", _) => (now.value().to_string(), theme::FIGURE.in_colour(theme::GOLD)),
        (_, Some(figure)) => (unit.in_words(figure), theme::FIGURE),
        (_, None) => ("unused".into(), ADVICE),
    };
    let at = rect.right_center() - vec2(CHANGE_WIDTH, 0.0);
    painter.write_within(at, Align2::RIGHT_CENTER, &words, face, (at.x - label.right() - 3.0, 1));
    let change =
        change.and_then(|[before, after]| unit.change_in_words(figure(after)? - figure(before)?));
    if let Some((words, colour)) = change {
        let (face, room) = (theme::LABEL.in_colour(colour), (CHANGE_WIDTH - 4.0, 1));
        painter.write_within(rect.right_center(), Align2::RIGHT_CENTER, &words, face, room);
    }
}

fn draw_rose(painter: &Painter, centre: Pos2, now: &Figures, then: Option<&Figures>) {
    for ring in 1..=3 {
        painter.circle_stroke(
            centre,
            ROSE_RADIUS * ring as f32 / 3.0,
            (1.0, theme::RIM.gamma_multiply(0.6)),
        );
    }
    let all = [now].into_iter().chain(then).flat_map(Figures::accelerations);
    let scale = ROSE_RADIUS / all.map(glam::Vec2::length).fold(10.0, f32::max);
    let outline =
        |figures: &Figures| figures.accelerations().map(|it| centre + vec2(it.x, -it.y) * scale);
    // It need not be convex, so it is a fan of triangles and its edges are drawn apart.
    let (mut fan, corners) = (Mesh::default(), outline(now));
    corners
        .iter()
        .chain([&centre])
        .for_each(|&at| fan.colored_vertex(at, theme::ACCENT.gamma_multiply(0.22)));
    (0..8).for_each(|corner| fan.add_triangle(corner, (corner + 1) % 8, 8));
    painter.add(fan);
    for (corners, colour) in
        then.map(|it| (outline(it), theme::LIME)).into_iter().chain([(corners, theme::ACCENT)])
    {
        for corner in 0..8 {
            painter.line_segment(
                [corners[corner], corners[(corner + 1) % 8]],
                Stroke::new(1.2, colour),
            );
        }
    }
}

fn draw_advice(painter: &Painter, mut rest: Rect, survey: &Survey) {
    const LINE: f32 = 16.0;
    if survey.advice().is_empty() {
        painter.write(rest.min, Align2::LEFT_TOP, "The design is sound.", ADVICE);
    }
    for (index, advice) in survey.advice().iter().enumerate() {
        let colour = if advice.is_fault() { theme::DANGER } else { theme::ORANGE };
        let lines =
            painter.set_within(&advice.in_brief(survey.layout().design()), ADVICE, rest.width(), 6);
        let left = survey.advice().len() - index;
        if index > 0 && lines.size().y + if left > 1 { LINE + 5.0 } else { 0.0 } > rest.height() {
            painter.write(rest.min, Align2::LEFT_TOP, &format!("And {left} more."), ADVICE);
            return;
        }
        painter.galley(take(&mut rest, lines.size().y + 5.0).min, lines, colour);
    }
}
