//! A board is a titled list to choose from. It is made anew from the game for each frame.

use std::sync::Arc;

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use glam::Vec2;
use hullsong_game::View;
use hullsong_ship::{Layout, Prototype};

use super::{Deed, Page, Spot};
use crate::{
    bindings::Action,
    lists::{scrolled, stepped},
    pen::{Pen, room_in_a_frame},
    prompts::{self, Prompt},
    sketch::Sketch,
    theme::{self, Face},
};

const WIDTH: f32 = 760.0;
const ROW_HEIGHT: f32 = 35.0;
const HEADING_HEIGHT: f32 = 25.0;
const MOST_ROWS: usize = 11;
const LABEL_WIDTH: f32 = 230.0;
const FIGURE_WIDTH: f32 = 130.0;
const FACT_HEIGHT: f32 = 27.0;
const LABEL: Face = Face { size: 16.0, ..theme::ITEM };

#[derive(Default)]
pub(super) struct Board {
    pub(super) title: String,
    pub(super) line: String,
    /// Under the line, and larger.
    pub(super) speech: String,
    /// Beside the facts, with the level of the sensors that see it.
    pub(super) chart: Option<(hullsong_encounter::Surface, u8)>,
    /// In gold, at the top right.
    pub(super) purse: String,
    /// Names and figures above the rows, beside the picture of a ship.
    pub(super) facts: Vec<(&'static str, String)>,
    pub(super) ship: Option<Layout>,
    pub(super) rows: Vec<Row>,
    /// There is nothing behind it to go back to.
    pub(super) is_final: bool,
}

pub(super) struct Row {
    /// Stands above it, if it begins a section.
    pub(super) heading: Option<&'static str>,
    pub(super) icon: Option<Arc<Prototype>>,
    pub(super) label: String,
    pub(super) detail: String,
    /// At its right.
    pub(super) figure: (String, Color32),
    /// Under the list, while it is selected.
    pub(super) about: String,
    pub(super) deed: Deed,
    /// What Erase does to it, and what that is called.
    pub(super) removal: Option<(&'static str, Deed)>,
    /// The pages that a step down and a step up of its quantity lead to.
    pub(super) steps: Option<[Page; 2]>,
}

impl Row {
    pub(super) fn new(label: impl Into<String>, deed: Deed) -> Self {
        let (heading, icon, detail, about, removal, steps) = Default::default();
        let figure = (String::new(), theme::GOLD);
        Self { heading, icon, label: label.into(), detail, figure, about, deed, removal, steps }
    }
}

/// A page that is open.
pub(super) struct Sheet {
    pub(super) page: Page,
    pub(super) selected: usize,
    /// The first row in sight.
    top: usize,
}

impl Sheet {
    pub(super) fn new(page: Page) -> Self {
        Self { page, selected: 0, top: 0 }
    }

    pub(super) fn act(&mut self, action: Action, board: &Board) -> Option<Deed> {
        let count = board.rows.len();
        self.selected = self.selected.min(count.checked_sub(1)?);
        let row = &board.rows[self.selected];
        match action {
            Action::MenuUp => self.selected = stepped(self.selected, -1, count),
            Action::MenuDown => self.selected = stepped(self.selected, 1, count),
            Action::MenuLess | Action::MenuMore => {
                self.page = row.steps.as_ref()?[usize::from(action == Action::MenuMore)].clone();
            }
            Action::Choose | Action::Interact => return Some(row.deed.clone()),
            Action::Erase => return row.removal.clone().map(|it| it.1),
            Action::Back if !board.is_final => return Some(Deed::Close),
            _ => return None,
        }
        Some(Deed::Nothing)
    }

    pub(super) fn prompts(&self, board: &Board) -> Vec<Prompt> {
        let row = board.rows.get(self.selected);
        let steps = row.and_then(|it| it.steps.as_ref()).map(|_| ("Quantity", prompts::CHANGE.1));
        let removal = row.and_then(|it| it.removal.as_ref()).map(|it| (it.0, &[Action::Erase][..]));
        let back = (!board.is_final).then_some(prompts::BACK);
        [Some(prompts::SELECT), Some(prompts::CHOOSE), steps, removal, back]
            .into_iter()
            .flatten()
            .collect()
    }

    pub(super) fn draw(
        &mut self,
        painter: &Painter,
        screen: Rect,
        board: &Board,
        view: View,
    ) -> Vec<(Rect, Spot)> {
        let facts = if board.facts.is_empty() {
            0.0
        } else {
            FACT_HEIGHT * board.facts.len() as f32 + 16.0
        };
        let speech = painter.set_within(&board.speech, LABEL, WIDTH - 28.0, 4);
        let facts = facts + if board.speech.is_empty() { 0.0 } else { speech.size().y + 24.0 };
        let room = room_in_a_frame(screen).y - facts - 78.0;
        // However it is scrolled, so that it keeps its size.
        let list_of = |count| board.rows.windows(count).map(height_of).fold(0.0, f32::max);
        let shown = (1..=board.rows.len().min(MOST_ROWS))
            .rev()
            .find(|&it| it == 1 || list_of(it) <= room)
            .unwrap_or(0);
        self.selected = self.selected.min(board.rows.len().saturating_sub(1));
        self.top = scrolled(self.top, self.selected, shown).min(board.rows.len() - shown);
        let (rows, list) = (&board.rows[self.top..self.top + shown], list_of(shown.max(1)));
        let inner = painter.frame(screen, &board.title, vec2(WIDTH, 30.0 + facts + list + 48.0));
        painter.write_within(inner.min, Align2::LEFT_TOP, &board.line, theme::BODY, (WIDTH, 1));
        painter.write(
            inner.right_top() - vec2(0.0, 32.0),
            Align2::RIGHT_TOP,
            &board.purse,
            theme::ITEM.in_colour(theme::GOLD),
        );
        draw_facts(
            painter,
            Rect::from_min_size(inner.min + vec2(0.0, 34.0), vec2(WIDTH, facts - 16.0)),
            board,
        );

        painter.galley(
            inner.min + vec2(14.0, 34.0),
            speech,
            theme::GOLD.lerp_to_gamma(theme::BRIGHT, 0.6),
        );
        let (mut spots, mut y) = (vec![(screen, Spot::Blank)], inner.top() + 30.0 + facts);
        let objection = |row: &Row| view.run().and_then(|run| row.deed.objection(run));
        for (index, row) in (self.top..).zip(rows) {
            if let Some(heading) = row.heading {
                y += HEADING_HEIGHT;
                painter.write(
                    pos2(inner.left(), y - 3.0),
                    Align2::LEFT_BOTTOM,
                    heading,
                    theme::CAPTION,
                );
            }
            let rect = Rect::from_min_size(pos2(inner.left(), y), vec2(WIDTH, ROW_HEIGHT));
            spots.push((rect, Spot::Item(index, Action::Choose)));
            let mut painter = painter.clone();
            if index == self.selected {
                painter.highlight(rect.shrink2(vec2(0.0, 1.0)), 1.0);
            }
            painter.set_opacity(if objection(row).is_some() { 0.55 } else { 1.0 });
            let arrows = draw_row(&painter, rect, row);
            spots.extend(
                arrows
                    .into_iter()
                    .flatten()
                    .zip([Action::MenuLess, Action::MenuMore].map(|it| Spot::Item(index, it))),
            );
            y = rect.bottom();
        }
        let track =
            Rect::from_min_size(inner.right_top() + vec2(8.0, 30.0 + facts), vec2(4.0, list));
        painter.scroll_bar(track, self.top, shown, board.rows.len());
        let Some(row) = board.rows.get(self.selected) else { return spots };
        let (words, colour) = objection(row).map_or((row.about.clone(), theme::DIM), |it| {
            (format!("{it} {}", row.about), theme::ORANGE)
        });
        painter.write_within(
            inner.left_bottom() - vec2(0.0, 36.0),
            Align2::LEFT_TOP,
            &words,
            theme::ROW.in_colour(colour),
            (WIDTH - 70.0, 2),
        );
        if shown < board.rows.len() {
            let place = format!("{} of {}", self.selected + 1, board.rows.len());
            painter.write(
                inner.right_bottom() - vec2(0.0, 36.0),
                Align2::RIGHT_TOP,
                &place,
                theme::LABEL,
            );
        }
        spots
    }
}

fn height_of(rows: &[Row]) -> f32 {
    rows.iter().map(|it| ROW_HEIGHT + it.heading.map_or(0.0, |_| HEADING_HEIGHT)).sum()
}

/// Returns where its arrows are, if it has a quantity.
fn draw_row(painter: &Painter, rect: Rect, row: &Row) -> Option<[Rect; 2]> {
    let at = |x: f32| rect.left_center() + vec2(x, 0.0);
    let indent = if row.icon.is_some() { 46.0 } else { 14.0 };
    if let Some(part) = &row.icon {
        Sketch::icon(part, at(26.0), 22.0, Vec2::Y).draw(painter, theme::ACCENT);
    }
    let room = if row.detail.is_empty() { WIDTH - FIGURE_WIDTH } else { LABEL_WIDTH - 8.0 };
    painter.write_to_fit(
        at(indent),
        Align2::LEFT_CENTER,
        &row.label,
        LABEL.in_colour(theme::BRIGHT),
        (room - indent, 2),
    );
    let (figure, colour) = &row.figure;
    let figure = painter.write_within(
        at(WIDTH - 12.0),
        Align2::RIGHT_CENTER,
        figure,
        theme::FIGURE.in_colour(*colour),
        (FIGURE_WIDTH, 1),
    );
    let face = theme::ROW.in_colour(theme::DIM);
    if row.steps.is_none() {
        painter.write_to_fit(
            at(LABEL_WIDTH),
            Align2::LEFT_CENTER,
            &row.detail,
            face,
            (figure.left() - at(LABEL_WIDTH).x - 14.0, 2),
        );
        return None;
    }
    painter.write(at(LABEL_WIDTH + 150.0), Align2::CENTER_CENTER, &row.detail, face);
    Some([("‹", 6.0), ("›", 294.0)].map(|(arrow, x)| {
        painter
            .write(at(LABEL_WIDTH + x), Align2::CENTER_CENTER, arrow, theme::ITEM)
            .expand2(vec2(16.0, 4.0))
    }))
}

fn draw_facts(painter: &Painter, rect: Rect, board: &Board) {
    let (words, picture) = rect.split_left_right_at_fraction(0.52);
    for (index, (name, figure)) in board.facts.iter().enumerate() {
        let down = vec2(0.0, FACT_HEIGHT * index as f32);
        painter.write(
            words.left_top() + down + vec2(14.0, 0.0),
            Align2::LEFT_TOP,
            name,
            theme::BODY,
        );
        painter.write_within(
            words.right_top() + down,
            Align2::RIGHT_TOP,
            figure,
            LABEL.in_colour(theme::BRIGHT),
            (220.0, 1),
        );
    }
    if let Some((surface, sensors)) = &board.chart {
        let seen = surface.features.iter().filter(|it| it.kind.depth() <= *sensors);
        crate::hud::lander::chart(
            painter,
            (picture.center(), picture.height() / 2.0),
            surface,
            seen,
        );
    }
    if let Some(ship) = &board.ship {
        for (index, sketch) in Sketch::of_layout(ship, picture.shrink(6.0), 18.0).enumerate() {
            sketch.draw(painter, theme::paint(ship.colour_of(index)));
        }
    }
}
