//! The panel at the left.

use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, pos2, vec2};
use glam::Vec2;
use hullsong_editor::{PartId, Socket};
use hullsong_ship::{Port, Reading, Unwired};

use super::{Sheet, wires};
use crate::{
    bindings::Action,
    pen::Pen,
    sketch::Sketch,
    theme,
    words::counted,
    workshop::{Hotspot, Tab, Workshop, panel::Entry, wiring::outputs_of},
};

const TITLE_HEIGHT: f32 = 38.0;
const ICON: f32 = 21.0;
/// From the left of a row to its words.
const INDENT: f32 = 44.0;
const HOW_TO_WIRE: &str = "Point at a bright part to see its ports. Drag from one part to another \
                           to wire them.\n\nAn input with no wire keeps its default: guns follow \
                           the triggers, and thrusters follow the flight computer.";

fn height_of(entry: &Entry) -> f32 {
    match entry {
        Entry::Heading(_) => 26.0,
        Entry::Input(_) | Entry::Output(_) => 40.0,
        _ => 31.0,
    }
}

/// How many of some entries fit in a height.
fn fitting<'a>(entries: impl Iterator<Item = &'a Entry>, mut height: f32) -> usize {
    let fits = |entry: &&Entry| {
        height -= height_of(entry);
        height >= 0.0
    };
    entries.take_while(fits).count()
}

impl Workshop {
    pub(super) fn draw_list(&mut self, sheet: &mut Sheet, panel: Rect) {
        sheet.panel(panel);
        let (head, rows) =
            panel.shrink2(vec2(1.0, 6.0)).split_top_bottom_at_y(panel.top() + TITLE_HEIGHT);
        self.draw_title(sheet, head.shrink2(vec2(14.0, 0.0)));
        let (entries, highlighted) = (self.entries(), self.highlighted());
        if entries.is_empty() {
            let mut at = rows.min + vec2(14.0, 6.0);
            for paragraph in HOW_TO_WIRE.split("\n\n") {
                let room = (rows.width() - 28.0, 9);
                at.y = sheet
                    .painter
                    .write_within(at, Align2::LEFT_TOP, paragraph, theme::BODY, room)
                    .bottom()
                    + 14.0;
            }
            return;
        }

        let top_that_ends_at =
            |end: usize| end - fitting(entries[..end].iter().rev(), rows.height());
        let followed = highlighted.filter(|_| std::mem::take(&mut self.panel.follows));
        if let Some(index) = entries.iter().position(|&it| Some(it) == followed) {
            // With a row to spare either way, so that its heading shows.
            let lowest = top_that_ends_at(entries.len().min(index + 2));
            self.panel.top = self.panel.top.min(index.saturating_sub(1)).max(lowest);
        }
        self.panel.top = self.panel.top.min(top_that_ends_at(entries.len()));

        let (top, mut y) = (self.panel.top, rows.top());
        let shown = fitting(entries[top..].iter(), rows.height());
        // A heading waits for its first row.
        let orphans = matches!(entries[top..top + shown].last(), Some(Entry::Heading(_)));
        for &entry in &entries[top..top + shown - usize::from(orphans)] {
            let rect = Rect::from_x_y_ranges(
                rows.left() + 4.0..=rows.right() - 14.0,
                y..=y + height_of(&entry),
            );
            let is_pointed =
                !matches!(entry, Entry::Heading(_)) && sheet.offer(rect, Hotspot::Entry(entry));
            let is_highlighted = Some(entry) == highlighted;
            if is_highlighted || is_pointed {
                sheet.painter.highlight(rect, if is_highlighted { 1.0 } else { 0.45 });
            }
            if is_highlighted && self.panel.has_focus {
                sheet.painter.rect_stroke(rect, 0, (1.0, theme::ACCENT), StrokeKind::Inside);
            }
            self.draw_entry(sheet.painter, rect, entry);
            y = rect.bottom();
        }
        let track = Rect::from_x_y_ranges(
            rows.right() - 9.0..=rows.right() - 5.0,
            rows.shrink(6.0).y_range(),
        );
        sheet.scroll_bar(track, top, shown, entries.len());
    }

    fn draw_title(&self, sheet: &mut Sheet, rect: Rect) {
        let title = match (self.tab, self.inspected()) {
            (Tab::Build, _) => "PARTS".into(),
            (Tab::Wire, Some(part)) => self.name_of(part).to_uppercase(),
            (Tab::Wire, None) => "PORTS".into(),
            (Tab::Paint, _) => "PAINTS".into(),
        };
        let face = theme::CAPTION.in_colour(theme::BRIGHT);
        sheet.painter.write_within(
            rect.left_center(),
            Align2::LEFT_CENTER,
            &title,
            face,
            (rect.width() - 44.0, 1),
        );
        sheet.prompter.caps(sheet.painter, rect.right_center() - vec2(32.0, 0.0), &[Action::Panel]);
        if self.tab == Tab::Build && self.building.best_grade() > 1 {
            let place = rect.with_min_x(rect.left() + 62.0).with_max_x(rect.right() - 44.0);
            let colour = if sheet.offer(place, Hotspot::Act(Action::NextGrade)) {
                theme::BRIGHT
            } else {
                theme::DIM
            };
            let x =
                sheet.prompter.caps(sheet.painter, place.left_center(), &[Action::NextGrade]) + 3.0;
            let words = format!("Grade {}", self.building.grade);
            sheet.painter.write(
                pos2(x, place.center().y),
                Align2::LEFT_CENTER,
                &words,
                theme::LABEL.in_colour(colour),
            );
        }
    }

    fn draw_entry(&self, painter: &Painter, rect: Rect, entry: Entry) {
        let icon = Rect::from_center_size(rect.left_center() + vec2(22.0, 0.0), vec2(ICON, ICON));
        let label = |text: &str, room: f32| {
            let at = rect.left_center() + vec2(INDENT, 0.0);
            painter.write_within(at, Align2::LEFT_CENTER, text, theme::ROW, (room - INDENT, 1));
        };
        let frame = |rect: Rect| {
            painter.rect_stroke(rect, 0, Stroke::new(1.0, theme::DIM), StrokeKind::Inside)
        };
        match entry {
            Entry::Heading(text) => {
                painter.write(
                    rect.left_bottom() + vec2(11.0, -3.0),
                    Align2::LEFT_BOTTOM,
                    text,
                    theme::CAPTION,
                );
            }
            Entry::Selector => {
                super::marks::dashed_box(painter, icon.shrink(1.0), theme::BRIGHT);
                label("Select and move", rect.width());
            }
            Entry::Clipboard => {
                for shift in [-2.5, 2.5] {
                    frame(icon.shrink(3.5).translate(vec2(shift, shift)));
                }
                let parts = self.building.clipboard.as_ref().map_or(0, |it| it.parts().len());
                label(&format!("Copy of {}", counted(parts, "part")), rect.width());
            }
            Entry::Part(index) => {
                let part = &self.building.palette[index];
                let colour = theme::paint(self.bench.draft().colour());
                Sketch::icon(part, icon.center(), ICON, Vec2::Y).draw(painter, colour);
                let (at, face) =
                    (rect.right_center() - vec2(4.0, 0.0), theme::FIGURE.in_colour(theme::GOLD));
                let price = painter.write_within(
                    at,
                    Align2::RIGHT_CENTER,
                    &part.price.to_string(),
                    face,
                    (80.0, 1),
                );
                label(&part.name, price.left() - rect.left() - 6.0);
            }
            Entry::Paint(name, colour) => {
                painter.rect_filled(icon, 3, theme::paint(colour));
                label(name, rect.width());
            }
            Entry::OtherPaint => {
                frame(icon);
                painter.rect_filled(icon.shrink(4.0), 0, theme::paint(self.paint));
                label("Another colour…", rect.width());
            }
            Entry::Input(input) => {
                let reading = self.reading_at(input, |ship, part, port| ship.input(part, port));
                draw_port(
                    painter,
                    rect,
                    self.input_port(input),
                    reading,
                    self.source_in_words(input),
                );
            }
            Entry::Output(output) => {
                let reading = self.reading_at(output, |ship, part, port| ship.output(part, port));
                draw_port(
                    painter,
                    rect,
                    self.output_port(output),
                    reading,
                    self.uses_in_words(output),
                );
            }
        }
    }

    pub(super) fn name_of(&self, part: PartId) -> &str {
        self.bench.draft().part(part).map_or("", |part| &part.prototype().name)
    }

    pub(super) fn output_port(&self, output: Socket) -> Option<&'static Port> {
        outputs_of(self.bench.draft(), output.part)
            .into_iter()
            .find(|port| port.name == output.port)
    }

    /// Where an input gets its value, and the colour that sets the builder's own work apart.
    pub(super) fn source_in_words(&self, input: Socket) -> (String, Color32) {
        if let Some(from) = self.bench.draft().source_of(input) {
            return (format!("from {}: {}", self.name_of(from.part), from.port), theme::LIME);
        }
        let words = match (self.setting_of(input), self.input_port(input).map(|port| port.unwired))
        {
            (Some(setting), _) => return (format!("set to {setting}"), theme::ACCENT),
            (_, Some(Unwired::Pilot(output))) => format!("default: {output}"),
            (_, Some(Unwired::FlightComputer)) => "default: flight computer".into(),
            (_, Some(Unwired::On)) => "default: on".into(),
            _ => "no wire".into(),
        };
        (words, theme::DIM)
    }

    pub(super) fn uses_in_words(&self, output: Socket) -> (String, Color32) {
        let fed: Vec<_> = self.bench.draft().wires().filter(|&[from, _]| from == output).collect();
        match fed[..] {
            [] => ("no wire".into(), theme::DIM),
            [[_, to]] => (format!("to {}: {}", self.name_of(to.part), to.port), theme::LIME),
            _ => (format!("to {}", counted(fed.len(), "input")), theme::LIME),
        }
    }
}

/// A port's type, name and value, and under them what it is joined to.
pub(super) fn draw_port(
    painter: &Painter,
    rect: Rect,
    port: Option<&Port>,
    reading: Option<Reading>,
    (joined, colour): (String, Color32),
) {
    let Some(port) = port else { return };
    let line = pos2(rect.left() + 30.0, rect.top() + 12.0);
    wires::pip(painter, line - vec2(13.0, 0.0), 4.5, port.signal, 1.0);
    let name = painter.write(line, Align2::LEFT_CENTER, port.name, theme::ROW);
    let (at, room) = (pos2(rect.right() - 4.0, line.y), (rect.right() - name.right() - 10.0, 1));
    let face = theme::FIGURE.in_colour(wires::colour_of(port.signal));
    painter.write_within(
        at,
        Align2::RIGHT_CENTER,
        &reading.map_or(String::new(), wires::in_words),
        face,
        room,
    );
    let (at, room) = (line + vec2(0.0, 16.0), (rect.right() - line.x, 1));
    painter.write_within(at, Align2::LEFT_CENTER, &joined, theme::LABEL.in_colour(colour), room);
}
