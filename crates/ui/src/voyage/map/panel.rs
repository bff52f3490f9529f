//! What stands round the map: its title, the ladder of scales, and the picked system.

use egui::{Align2, Painter, Rect, Stroke, pos2, vec2};
use hullsong_economy::Amount;
use hullsong_galaxy::BridgeKind;
use hullsong_game::RunView;

use super::{Map, marks::Sign};
use crate::{
    bindings::Action,
    pen::Pen,
    prompts::Prompter,
    theme,
    voyage::{
        Spot, name_of_site,
        pages::{danger, departures},
    },
    words::{counted, grouped, in_a_row, light_years},
};

const PANEL: egui::Vec2 = vec2(290.0, 540.0);
const MOST_WAYS: usize = 5;
const RUNG: egui::Vec2 = vec2(120.0, 27.0);
const RUNGS: usize = BridgeKind::ALL.len() + 1;
/// With a gap, and the legend.
const LADDER_ROWS: f32 = (RUNGS + 1 + Sign::LEGEND.len()) as f32;

impl Map {
    /// The title, the ladder with the legend, the panel and the prompts.
    pub(super) fn panels(&self) -> [Rect; 4] {
        let screen = self.shown.screen;
        let inside = screen.shrink(theme::MARGIN);
        [
            Rect::from_min_size(inside.min, vec2(260.0, 50.0)),
            Align2::LEFT_CENTER.anchor_size(
                inside.left_center() + vec2(0.0, 12.0),
                vec2(RUNG.x, (RUNG.y * LADDER_ROWS).min(inside.height() - 84.0)),
            ),
            Align2::RIGHT_CENTER.anchor_size(
                inside.right_center() - vec2(0.0, 20.0),
                PANEL.min(inside.size() - vec2(0.0, 40.0)),
            ),
            screen.with_min_y(screen.bottom() - 44.0),
        ]
    }

    pub(super) fn draw_panels(
        &self,
        painter: &Painter,
        run: RunView,
        prompter: Prompter,
    ) -> Vec<(Rect, Spot)> {
        let [title, ladder, panel, _] = self.panels();
        painter.wash(
            self.shown.screen.with_max_x(210.0),
            theme::NIGHT.gamma_multiply(0.85),
            egui::Color32::TRANSPARENT,
        );
        let miss =
            |rung: &usize| (Self::rung_ly(*rung) / self.shown.height_ly).ln().abs().to_bits();
        let (current, mut spots) =
            ((0..RUNGS).min_by_key(miss).unwrap_or(0), vec![(panel, Spot::Blank)]);
        let name = |rung: usize| BridgeKind::ALL.get(rung).map_or("Galaxy", |it| it.title());
        let heading = painter.write(title.min, Align2::LEFT_TOP, name(current), theme::HEADING);
        let [stars, across] = [
            run.galaxy().systems().into(),
            (self.shown.point_ly() * f64::from(self.shown.screen.width())) as u64,
        ]
        .map(grouped);
        let line = if current + 1 == RUNGS {
            format!("{stars} stars")
        } else {
            format!("{across} light-years across")
        };
        painter.write(
            heading.left_bottom() + vec2(0.0, 3.0),
            Align2::LEFT_TOP,
            &line,
            theme::LABEL,
        );

        let size = vec2(RUNG.x, ladder.height() / LADDER_ROWS);
        let row =
            |index: usize| Rect::from_min_size(ladder.min + vec2(0.0, size.y * index as f32), size);
        for (index, rung) in (0..RUNGS).rev().enumerate() {
            let (at, is_current) = (row(index).left_center() + vec2(10.0, 0.0), rung == current);
            let fill = if is_current { theme::ACCENT } else { egui::Color32::TRANSPARENT };
            painter.circle(at, 3.5, fill, Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.6)));
            let face = theme::ROW.in_colour(if is_current { theme::BRIGHT } else { theme::DIM });
            painter.write(at + vec2(18.0, 0.0), Align2::LEFT_CENTER, name(rung), face);
            spots.push((row(index), Spot::Rung(rung)));
        }
        for (index, (sign, meaning)) in Sign::LEGEND.into_iter().enumerate() {
            let at = row(RUNGS + 1 + index).left_center() + vec2(10.0, 0.0);
            sign.draw(painter, at + vec2(0.0, if matches!(sign, Sign::Note) { 10.0 } else { 0.0 }));
            painter.write(at + vec2(18.0, 0.0), Align2::LEFT_CENTER, meaning, theme::LABEL);
        }

        painter.panel(panel);
        let (words, button) = panel.shrink(18.0).split_top_bottom_at_y(panel.bottom() - 56.0);
        self.draw_picked(painter, words, run);
        let is_bound = run.course().last() == Some(&self.picked);
        painter.tile(button, !is_bound);
        prompter.caps(painter, button.left_center() + vec2(9.0, 0.0), &[Action::Choose]);
        painter.write(
            button.center(),
            Align2::CENTER_CENTER,
            if is_bound { "Course is set" } else { "Set course" },
            theme::FIGURE,
        );
        spots.push((button, Spot::Act(Action::Choose)));
        spots
    }

    fn draw_picked(&self, painter: &Painter, rect: Rect, run: RunView) {
        let (picked, mut y) = (self.picked, rect.top());
        let mut put = |gap: f32, text: &str, face: theme::Face, rows: usize| {
            let lines = painter.set_within(text, face, rect.width(), rows);
            let top = pos2(rect.left(), y + gap);
            y = top.y + lines.size().y;
            // What matters least comes last.
            if y <= rect.bottom() {
                painter.galley(top, lines, face.colour);
            }
        };
        put(0.0, &run.galaxy().name(picked), theme::HEADING, 1);
        put(3.0, &danger(picked, run), theme::ROW, 2);
        let standing = match (run.is_explored(picked), run.has_shop(picked)) {
            _ if picked == run.at() => "You are here",
            (true, _) => "Explored",
            (false, Some(_)) => "Not explored",
            (false, None) => "Too far off to know more",
        };
        put(
            3.0,
            &in_a_row([
                standing.into(),
                light_years(picked.distance_ly(run.at())),
                format!("at {picked}"),
            ]),
            theme::LABEL,
            2,
        );

        if let Some(first) = self.legs.first() {
            let toll = self
                .legs
                .iter()
                .flatten()
                .fold(Amount::ZERO, |sum, &it| sum + run.content().run().toll(it));
            let wardens = run.guarded_gates().filter(|it| self.route.contains(it)).count();
            put(20.0, "THE WAY THERE", theme::CAPTION, 1);
            put(
                6.0,
                &format!(
                    "{}, for {:.1} electricity",
                    counted(self.legs.len(), "jump"),
                    toll.units()
                ),
                theme::FIGURE.in_colour(theme::GOLD),
                1,
            );
            let first = first
                .map_or_else(|it| name_of_site(it, run), |it| format!("{} portal", it.title()));
            put(3.0, &format!("First: {first}"), theme::ROW, 1);
            if let shortcuts @ 1.. = self.legs.iter().filter(|it| it.is_err()).count() {
                put(
                    3.0,
                    &format!("It takes {}", counted(shortcuts, "shortcut")),
                    theme::ROW.in_colour(theme::VIOLET),
                    1,
                );
            }
            if wardens > 0 {
                put(
                    3.0,
                    &format!("{} on the way", counted(wardens, "Warden")),
                    theme::ROW.in_colour(theme::DANGER),
                    1,
                );
            }
        }
        for (index, &way) in self.ways.iter().take(MOST_WAYS).enumerate() {
            put(
                if index == 0 { 10.0 } else { 2.0 },
                &departures::summary(way, picked, run),
                theme::LABEL.in_colour(theme::VIOLET),
                1,
            );
        }
        if let Some((_, note)) = run.notes().find(|it| it.0 == picked) {
            put(20.0, "YOUR NOTE", theme::CAPTION, 1);
            put(6.0, note, theme::ROW.in_colour(theme::LIME), 4);
        }
        put(14.0, "ITS BRIDGES, BY PORTAL", theme::CAPTION, 1);
        let count = |kind: BridgeKind| self.bridges.iter().filter(|it| it.kind == kind).count();
        let bridges = BridgeKind::ALL
            .into_iter()
            .filter(|&it| count(it) > 0)
            .map(|it| format!("{}\u{a0}{}", count(it), it.title()));
        put(6.0, &bridges.collect::<Vec<_>>().join(",  "), theme::ROW, 3);
    }
}
