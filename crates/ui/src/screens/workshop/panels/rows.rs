//! What a tool puts in the sidebar, and how a row of it looks.

use std::sync::Arc;

use egui::{Color32, Painter, Pos2, Rect, Shape, StrokeKind, Ui, vec2};
use hullsong_ship::{Colour, Prototype, SignalType};

use crate::{
    input::Action,
    screens::workshop::overlay::dashed_box,
    theme,
    widgets::{Prompt, UiExt, arrowhead, paint_portrait},
};

const ICON_SIZE: f32 = 21.0;

#[derive(Default)]
pub(crate) struct ToolList {
    pub(crate) title: String,
    pub(crate) rows: Vec<Row>,
    /// The row of what the tool holds. A list that has none shows its selection only in focus.
    pub(crate) in_hand: Option<usize>,
    /// The prompts while the list has the focus.
    pub(crate) prompts: Vec<Prompt>,
    /// A button beside the title.
    pub(crate) button: Option<(String, Action)>,
    /// Paragraphs that stand in for the rows while there are none.
    pub(crate) text_if_empty: &'static [&'static str],
    /// Shown under the ship while no row is selected or pointed at.
    pub(crate) description: Option<String>,
}

impl ToolList {
    pub(crate) fn new(title: impl Into<String>, rows: Vec<Row>) -> Self {
        Self { title: title.into(), rows, ..Self::default() }
    }

    /// The heading above a row, if it is the first of its group.
    pub(super) fn heading(&self, row: usize) -> Option<&'static str> {
        let previous = row.checked_sub(1).and_then(|above| self.rows[above].group);
        self.rows[row].group.filter(|&group| Some(group) != previous)
    }
}

#[derive(Default)]
pub(crate) struct Row {
    /// The heading that the row stands under.
    pub(crate) group: Option<&'static str>,
    pub(crate) icon: Icon,
    pub(crate) label: String,
    /// A figure at the right.
    pub(crate) value: Option<(String, Color32)>,
    /// A second line.
    pub(crate) detail: Option<(String, Color32)>,
    /// Shown under the ship while the row is selected or pointed at.
    pub(crate) description: Option<String>,
}

impl Row {
    pub(crate) fn new(icon: Icon, label: impl Into<String>) -> Self {
        Self { icon, label: label.into(), ..Self::default() }
    }

    /// Fills a row of a list, which runs from left to right.
    pub(crate) fn show(&self, ui: &mut Ui) {
        let width = if let Icon::Signal(_) = self.icon { 9.0 } else { ICON_SIZE };
        self.icon.draw(ui.painter().clone(), ui.allocate_space(vec2(width, ICON_SIZE)).1);
        let (value, colour) = self.value.clone().unwrap_or_default();
        let first_line = |ui: &mut Ui| {
            ui.name_and_value((&self.label, theme::ROW), (&value, theme::FIGURE.in_colour(colour)));
        };
        let Some((detail, colour)) = &self.detail else { return first_line(ui) };
        ui.vertical(|ui| {
            ui.add_space(3.0);
            first_line(ui);
            ui.text(detail, theme::LABEL.in_colour(*colour));
        });
    }
}

#[derive(Default)]
pub(crate) enum Icon {
    #[default]
    Selection,
    Copy,
    Part(Arc<Prototype>, Colour),
    Paint(Colour),
    CustomPaint(Colour),
    Signal(SignalType),
}

impl Icon {
    fn draw(&self, painter: Painter, rect: Rect) {
        let outline = |rect| painter.rect_stroke(rect, 0, (1.0, theme::DIM), StrokeKind::Inside);
        match self {
            Self::Selection => dashed_box(&painter, rect.shrink(1.0)),
            Self::Copy => {
                for shift in [-2.5, 2.5] {
                    outline(rect.shrink(3.5).translate(vec2(shift, shift)));
                }
            }
            Self::Part(part, colour) => {
                let portrait = hullsong_scene::part_portrait(part, *colour);
                paint_portrait(&painter, rect.expand(2.0), ICON_SIZE, portrait);
            }
            Self::Paint(colour) => _ = painter.rect_filled(rect, 3, theme::paint(*colour)),
            Self::CustomPaint(colour) => {
                outline(rect);
                painter.rect_filled(rect.shrink(4.0), 0, theme::paint(*colour));
            }
            Self::Signal(signal) => _ = painter.add(signal_mark(*signal, rect.center(), 4.5, 1.0)),
        }
    }
}

pub(crate) fn describe_part(part: &Prototype) -> String {
    let load = match (part.load(), part.machines.control) {
        (_, Some(_)) if part.machines.core => {
            format!(" It carries a load of {:.0}.", part.load_capacity)
        }
        (0, _) => String::new(),
        (load, _) => format!(" Load {load}."),
    };
    format!("{}: {}{load}", part.name, part.description)
}

pub(crate) fn signal_colour(signal: SignalType) -> Color32 {
    match signal {
        SignalType::Switch => theme::LIME,
        SignalType::Number => theme::GOLD,
        SignalType::Vector => theme::PINK,
    }
}

/// The mark of a type of signal. Each has a shape of its own, for colour-blind players.
pub(crate) fn signal_mark(signal: SignalType, at: Pos2, radius: f32, opacity: f32) -> Shape {
    let colour = signal_colour(signal).gamma_multiply(opacity);
    match signal {
        SignalType::Switch => {
            Shape::rect_filled(Rect::from_pos(at).expand(0.9 * radius), 0, colour)
        }
        SignalType::Number => Shape::circle_filled(at, radius, colour),
        SignalType::Vector => arrowhead(at, vec2(1.5 * radius, 0.0), colour),
    }
}
