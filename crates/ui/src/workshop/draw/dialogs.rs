//! The dialogs, over a darkened workshop.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, epaint::CubicBezierShape, vec2};
use hullsong_ship::Ship;

use super::{Sheet, list::draw_port, wires};
use crate::{
    pen::{Pen, room_in_a_frame},
    sketch::Sketch,
    theme::{self, Face},
    words::{quoted, sentence},
    workshop::{
        Hotspot, Workshop,
        bench::Origin,
        dialog::{Card, Choice, Dialog, Patch, Purpose, Question, Shelf},
    },
};

impl Workshop {
    pub(super) fn draw_dialog(&self, sheet: &mut Sheet) {
        let Some(dialog) = &self.dialog else { return };
        sheet.painter.rect_filled(sheet.screen, 0, theme::NIGHT.gamma_multiply(0.66));
        sheet.offer(sheet.screen, Hotspot::Blank);
        match dialog {
            Dialog::Choice(choice) => draw_choice(sheet, choice),
            Dialog::Typing(typing) => self.draw_typing(sheet, typing),
            Dialog::Shelf(shelf) => draw_shelf(sheet, shelf),
            Dialog::Patch(patch) => self.draw_patch(sheet, patch),
        }
    }

    fn draw_typing(&self, sheet: &mut Sheet, question: &Question) {
        let (title, line): (_, String) = match question.purpose {
            Purpose::Name => ("RENAME", "What is the ship called?".into()),
            Purpose::SaveAs(_) => ("SAVE", "It goes into the library under this name.".into()),
            Purpose::About => ("DESCRIBE", "Whoever opens the design reads this.".into()),
            Purpose::Colour => ("COLOUR", "Red, green and blue, as six hexadecimal digits.".into()),
            Purpose::Number(input) => {
                let about = self.input_port(input).map_or("", |port| port.about);
                ("SET AN INPUT", format!("{}: {about}", input.port))
            }
        };
        for (rect, cell) in
            question.typing.draw(sheet.painter, sheet.screen, [title, &line], self.time_s)
        {
            sheet.offer(rect, Hotspot::Item(cell));
        }
    }

    fn draw_patch(&self, sheet: &mut Sheet, patch: &Patch) {
        let rows = patch.columns.iter().map(|it| it.ports.len()).max().unwrap_or(0);
        let size = vec2(236.0, ((room_in_a_frame(sheet.screen).y - 76.0) / rows as f32).min(40.0));
        let inner = sheet.painter.frame(
            sheet.screen,
            "CONNECT",
            vec2(2.0 * size.x + 110.0, 26.0 + size.y * rows as f32 + 50.0),
        );
        let (mut item, mut ends) = (0, [Pos2::ZERO; 2]);
        for (side, column) in patch.columns.iter().enumerate() {
            let corner = inner.min + vec2(side as f32 * (inner.width() - size.x), 0.0);
            let heading =
                format!("{} {}", ["FROM", "TO"][side], self.name_of(column.part).to_uppercase());
            sheet.painter.write_within(
                corner,
                Align2::LEFT_TOP,
                &heading,
                theme::CAPTION,
                (size.x, 1),
            );
            for (row, &port) in column.ports.iter().enumerate() {
                let rect =
                    Rect::from_min_size(corner + vec2(0.0, 26.0 + size.y * row as f32), size);
                let is_pointed = sheet.offer(rect, Hotspot::Item(item));
                item += 1;
                if row == column.selected {
                    sheet.painter.tile(rect, side == patch.side);
                    ends[side] = [rect.right_center(), rect.left_center()][side];
                } else if is_pointed {
                    sheet.painter.highlight(rect, 0.45);
                }
                let (socket, mut painter) = (column.socket(row), sheet.painter.clone());
                let (reading, joined) = match side {
                    0 => (self.reading_at(socket, Ship::output), self.uses_in_words(socket)),
                    _ => (self.reading_at(socket, Ship::input), self.source_in_words(socket)),
                };
                if side == 1 && port.signal != patch.columns[0].port().signal {
                    painter.set_opacity(0.45);
                }
                draw_port(&painter, rect.shrink2(vec2(4.0, 0.0)), Some(port), reading, joined);
            }
        }
        let [output, input] = patch.columns.each_ref().map(|column| column.port());
        let (line, colour) = match patch.objection() {
            Some(objection) => (sentence(&objection), theme::DANGER),
            None => (
                quoted(&format!(
                    "{}: {}  →  {}: {}",
                    output.name, output.about, input.name, input.about
                )),
                theme::DIM,
            ),
        };
        let stroke = Stroke::new(
            2.2,
            if patch.objection().is_some() { colour } else { wires::colour_of(output.signal) },
        );
        let points = [ends[0], ends[0] + vec2(55.0, 0.0), ends[1] - vec2(55.0, 0.0), ends[1]];
        sheet.painter.add(CubicBezierShape::from_points_stroke(
            points,
            false,
            Color32::TRANSPARENT,
            stroke,
        ));
        let face = theme::ROW.in_colour(colour);
        sheet.painter.write_within(
            inner.left_bottom() - vec2(0.0, 36.0),
            Align2::LEFT_TOP,
            &line,
            face,
            (inner.width(), 2),
        );
    }
}

fn draw_choice(sheet: &mut Sheet, choice: &Choice) {
    const WIDTH: f32 = 400.0;
    const ROW_HEIGHT: f32 = 34.0;
    let room = room_in_a_frame(sheet.screen);
    let lines = sheet.painter.set_within(&choice.text, theme::BODY, WIDTH, 4);
    let above = if choice.text.is_empty() { 0.0 } else { lines.size().y + 14.0 };
    let columns =
        choice.rows.len().div_ceil((((room.y - above) / ROW_HEIGHT) as usize).clamp(1, 15));
    let (rows, row) =
        (choice.rows.len().div_ceil(columns), vec2(WIDTH.min(room.x / columns as f32), ROW_HEIGHT));
    let inner = sheet.painter.frame(
        sheet.screen,
        choice.title,
        vec2(columns as f32, rows as f32) * row + vec2(0.0, above),
    );
    sheet.painter.galley(inner.min, lines, theme::DIM);
    for (index, (label, _)) in choice.rows.iter().enumerate() {
        let place = vec2((index / rows) as f32, (index % rows) as f32) * row;
        let rect = Rect::from_min_size(inner.min + vec2(0.0, above) + place, row);
        sheet.offer(rect, Hotspot::Item(index));
        if index == choice.selected {
            sheet.painter.highlight(rect, 1.0);
        }
        let colour = if index == choice.selected { theme::BRIGHT } else { theme::DIM };
        let (at, face) =
            (rect.left_center() + vec2(14.0, 0.0), Face { size: 16.5, colour, ..theme::ITEM });
        sheet.painter.write_to_fit(at, Align2::LEFT_CENTER, label, face, (row.x - 20.0, 1));
    }
}

fn draw_shelf(sheet: &mut Sheet, shelf: &Shelf) {
    const CARD: egui::Vec2 = vec2(170.0, 152.0);
    let (grid, margin) = (vec2(Shelf::COLUMNS as f32, Shelf::ROWS as f32), vec2(12.0, 44.0));
    let size = CARD.min((room_in_a_frame(sheet.screen) - margin) / grid);
    let cards = size * grid;
    let inner = sheet.painter.frame(sheet.screen, "LIBRARY", cards + margin);
    let first = shelf.top * Shelf::COLUMNS;
    for (place, card) in shelf.cards[first..].iter().take(Shelf::COLUMNS * Shelf::ROWS).enumerate()
    {
        let offset = vec2((place % Shelf::COLUMNS) as f32, (place / Shelf::COLUMNS) as f32) * size;
        let rect = Rect::from_min_size(inner.min + offset, size).shrink(3.0);
        sheet.offer(rect, Hotspot::Item(first + place));
        sheet.painter.tile(rect, first + place == shelf.selected);
        draw_card(sheet.painter, rect.shrink(8.0), card);
    }
    let track = Rect::from_min_size(inner.right_top() + vec2(-4.0, 3.0), vec2(4.0, cards.y - 6.0));
    sheet.scroll_bar(track, shelf.top, Shelf::ROWS, shelf.last_top() + Shelf::ROWS);
    let (line, face) = match &shelf.cards[shelf.selected] {
        Card::Design(layout, _) if layout.design().about().is_empty() => {
            ("Drop a ship file or a ship's picture on the window to open it.", theme::BODY)
        }
        Card::Design(layout, _) => (layout.design().about(), theme::BODY),
        Card::Broken(reason) => (&**reason, theme::BODY.in_colour(theme::DANGER)),
    };
    sheet.painter.write_within(
        inner.min + vec2(3.0, cards.y + 8.0),
        Align2::LEFT_TOP,
        line,
        face,
        (cards.x, 2),
    );
}

fn draw_card(painter: &Painter, rect: Rect, card: &Card) {
    let Card::Design(layout, origin) = card else {
        painter.write(
            rect.center(),
            Align2::CENTER_CENTER,
            "Will not open",
            theme::FIGURE.in_colour(theme::DANGER),
        );
        return;
    };
    let (picture, words) = rect.split_top_bottom_at_y(rect.bottom() - 34.0);
    for (index, sketch) in Sketch::of_layout(layout, picture.shrink(2.0), 12.0).enumerate() {
        sketch.draw(painter, theme::paint(layout.colour_of(index)));
    }
    let (at, name) = (words.min + vec2(0.0, 19.0), layout.design().name());
    painter.write_to_fit(at, Align2::LEFT_BOTTOM, name, theme::FIGURE, (words.width(), 2));
    let (whose, colour) = match origin {
        _ if !layout.defects().is_empty() => ("needs mending", theme::DANGER),
        Origin::Library => ("yours", theme::ACCENT),
        Origin::Elsewhere | Origin::Recovered => ("stock", theme::DIM),
    };
    painter.write(words.left_bottom(), Align2::LEFT_BOTTOM, whose, theme::LABEL.in_colour(colour));
    let (value, face) = (layout.value().to_string(), theme::LABEL.in_colour(theme::GOLD));
    painter.write_within(words.right_bottom(), Align2::RIGHT_BOTTOM, &value, face, (100.0, 1));
}
