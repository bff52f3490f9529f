//! The dial of a stargate, with the book of addresses beside it.

use std::f32::consts::TAU;

use egui::{Align2, Painter, Rect, Stroke, vec2};
use hullsong_galaxy::Address;
use hullsong_game::{BookEntry, Departure, Order, RunView};

use super::{Deed, Spot};
use crate::{
    bindings::Action,
    lists::{scrolled, stepped},
    pen::{Pen, room_in_a_frame},
    prompts::{self, Prompt},
    theme,
    words::{in_a_row, light_years},
};

/// The items are the eight digits, the button in their middle, and then the rows of the book.
const BUTTON: usize = 8;
const BOOK: usize = 9;

const ROW_HEIGHT: f32 = 54.0;

pub(super) struct Dial {
    digits: [Option<u8>; Address::DIGITS],
    /// The places that were typed, in order, for rubbing out.
    typed: Vec<usize>,
    pub(super) selected: usize,
    /// The first row in sight.
    top: usize,
}

/// The course's gate first, then those that are in pieces or unvisited, and then the rest by tier.
fn book(run: RunView) -> Vec<BookEntry> {
    let mut book: Vec<_> = run.book().collect();
    book.sort_by_key(|it| {
        (
            run.course().get(1) != Some(&it.at),
            it.at == run.at(),
            run.has_visited(it.at),
            std::cmp::Reverse(run.galaxy().tier(it.at)),
        )
    });
    book
}

/// In three groups, with a dot for what is unknown.
fn written(digits: [Option<u8>; Address::DIGITS]) -> String {
    let group = |digits: &[Option<u8>]| {
        digits.iter().map(|it| it.map_or('•', |digit| char::from(b'0' + digit))).collect::<String>()
    };
    digits.chunks(4).map(group).collect::<Vec<_>>().join(" ")
}

impl Dial {
    pub(super) const PROMPTS: &[Prompt] = &[
        ("Select", &[Action::MenuLess, Action::MenuUp, Action::MenuDown, Action::MenuMore]),
        prompts::CHOOSE,
        ("Rub out", &[Action::Erase]),
        prompts::BACK,
    ];

    pub(super) fn new(run: RunView) -> Self {
        let selected = if run.book().count() > 1 { BOOK } else { 0 };
        Self { digits: Default::default(), typed: Vec::new(), selected, top: 0 }
    }

    /// A digit goes in the first place that is empty.
    fn enter(&mut self, digit: u8) -> Deed {
        let Some(place) = self.digits.iter().position(Option::is_none) else {
            return Deed::Refuse("All twelve digits are set.");
        };
        self.digits[place] = Some(digit);
        self.typed.push(place);
        if self.digits.iter().all(Option::is_some) {
            self.selected = BUTTON;
        }
        Deed::Nothing
    }

    pub(super) fn type_in(&mut self, character: char) -> Option<Deed> {
        Some(match character.to_digit(10)? {
            digit @ ..8 => self.enter(digit as u8),
            _ => Deed::Refuse("An address is octal: its digits run from 0 to 7."),
        })
    }

    pub(super) fn act(&mut self, action: Action, run: RunView) -> Option<Deed> {
        let (book, item) = (book(run), self.selected);
        let count = BOOK + book.len();
        match (action, item) {
            (Action::MenuMore, ..BUTTON) => self.selected = stepped(item, 1, BUTTON),
            (Action::MenuLess, ..BUTTON) => self.selected = stepped(item, -1, BUTTON),
            (Action::MenuMore, BUTTON) | (Action::MenuUp, ..BUTTON) => {
                self.selected = BOOK.min(count - 1)
            }
            (Action::MenuDown, ..BUTTON) => self.selected = BUTTON,
            (Action::MenuLess, _) | (Action::MenuUp, BUTTON) => self.selected = 0,
            (Action::MenuUp, _) => self.selected = item - 1,
            (Action::MenuDown, _) => self.selected = (item + 1).min(count - 1),
            (Action::Choose, ..BUTTON) => return Some(self.enter(item as u8)),
            (Action::Choose, BUTTON) if self.digits.contains(&None) => {
                return Some(Deed::Refuse("An address has twelve digits."));
            }
            (Action::Choose, BUTTON) => {
                let address = Address::of_digits(self.digits.map(Option::unwrap_or_default));
                return Some(Deed::OrderAndClose(Order::Depart(Departure::Dial(address))));
            }
            (Action::Choose, _) => {
                (self.digits, self.typed) = (book.get(item - BOOK)?.digits, Vec::new());
                self.selected = if self.digits.contains(&None) { 0 } else { BUTTON };
            }
            (Action::Erase, _) => {
                self.digits[self.typed.pop().or(self.digits.iter().rposition(Option::is_some))?] =
                    None
            }
            (Action::Back, _) => return Some(Deed::Close),
            _ => return None,
        }
        Some(Deed::Nothing)
    }

    pub(super) fn draw(
        &mut self,
        painter: &Painter,
        screen: Rect,
        run: RunView,
    ) -> Vec<(Rect, Spot)> {
        painter.rect_filled(screen, 0, theme::NIGHT.gamma_multiply(0.6));
        let inner = painter.frame(
            screen,
            &format!("{} STARGATE", run.name().to_uppercase()),
            vec2(960.0, 470.0).min(room_in_a_frame(screen)),
        );
        let (dial, page) = inner.split_left_right_at_x(inner.left() + 480.0);
        let (centre, mut spots) = (dial.center() - vec2(0.0, 14.0), vec![(screen, Spot::Blank)]);
        let round = |index: usize, of: usize, radius: f32| {
            centre + egui::Vec2::angled(TAU * (index as f32 / of as f32 - 0.25)) * radius
        };
        for radius in [165.0, 215.0] {
            painter.circle_stroke(centre, radius, Stroke::new(1.5, theme::RIM));
        }
        let next = self.digits.iter().position(Option::is_none);
        for (place, digit) in self.digits.into_iter().enumerate() {
            let (at, colour) = (
                round(place, Address::DIGITS, 190.0),
                if next == Some(place) { theme::ACCENT } else { theme::RIM },
            );
            painter.circle(
                at,
                20.0,
                theme::ORANGE.gamma_multiply(digit.map_or(0.0, |_| 0.25)),
                Stroke::new(1.5, colour),
            );
            painter.write(
                at,
                Align2::CENTER_CENTER,
                &digit.map_or(String::new(), |it| it.to_string()),
                theme::HEADING.in_colour(theme::GOLD),
            );
        }
        for item in 0..=BUTTON {
            let (at, size, label) = if item == BUTTON {
                (centre, vec2(96.0, 52.0), "DIAL".into())
            } else {
                (round(item, BUTTON, 112.0), vec2(50.0, 50.0), item.to_string())
            };
            painter.tile(Rect::from_center_size(at, size), item == self.selected);
            painter.write(at, Align2::CENTER_CENTER, &label, theme::HEADING);
            spots.push((Rect::from_center_size(at, size), Spot::Item(item, Action::Choose)));
        }
        let sum: u32 = self.digits.iter().flatten().map(|&it| u32::from(it)).sum();
        painter.write(
            dial.center_bottom(),
            Align2::CENTER_BOTTOM,
            &in_a_row([written(self.digits), format!("sum {sum}")]),
            theme::BODY,
        );
        spots.extend(self.draw_book(painter, page.with_min_x(page.left() + 20.0), run));
        spots
    }

    fn draw_book(&mut self, painter: &Painter, page: Rect, run: RunView) -> Vec<(Rect, Spot)> {
        let book = book(run);
        painter.write(
            page.min,
            Align2::LEFT_TOP,
            &format!("THE BOOK  ·  {}", book.len()),
            theme::CAPTION,
        );
        let note = format!(
            "Type the digits, or pick from the book. Visit gates, ask at shops and mine hulks for \
             more. On the rim is stamped {}.",
            run.galaxy().gate_key().modulus()
        );
        painter.write_within(
            page.left_bottom(),
            Align2::LEFT_BOTTOM,
            &note,
            theme::LABEL,
            (page.width(), 3),
        );
        let most_rows = (((page.height() - 70.0) / ROW_HEIGHT) as usize).max(1);
        if let Some(row) = self.selected.checked_sub(BOOK) {
            self.top = scrolled(self.top, row, most_rows);
        }
        let rows = book.iter().enumerate().skip(self.top).take(most_rows).map(|(row, entry)| {
            let rect = Rect::from_min_size(
                page.min + vec2(0.0, 24.0 + ROW_HEIGHT * (row - self.top) as f32),
                vec2(page.width(), ROW_HEIGHT),
            );
            if BOOK + row == self.selected {
                painter.highlight(rect, 1.0);
            }
            let (text, tier) = (rect.shrink2(vec2(12.0, 7.0)), run.galaxy().tier(entry.at));
            let place = if entry.at == run.at() {
                "this gate".into()
            } else {
                light_years(entry.at.distance_ly(run.at()))
            };
            let standing = if run.course().get(1) == Some(&entry.at) {
                "on course"
            } else if run.has_visited(entry.at) {
                "visited"
            } else {
                ""
            };
            painter.write(
                text.min,
                Align2::LEFT_TOP,
                &run.galaxy().name(entry.at),
                theme::ITEM.in_colour(theme::BRIGHT),
            );
            let face = theme::LABEL.in_colour(if tier > run.record().tier() {
                theme::ORANGE
            } else {
                theme::DIM
            });
            painter.write(
                text.left_bottom(),
                Align2::LEFT_BOTTOM,
                &in_a_row([format!("Tier {tier}"), place, standing.into()]),
                face,
            );
            painter.write(
                text.right_top(),
                Align2::RIGHT_TOP,
                &written(entry.digits),
                theme::ITEM.in_colour(theme::GOLD),
            );
            painter.write(
                text.right_bottom(),
                Align2::RIGHT_BOTTOM,
                &entry.sum.map_or(String::new(), |it| format!("the digits add up to {it}")),
                theme::LABEL,
            );
            (rect, Spot::Item(BOOK + row, Action::Choose))
        });
        rows.collect()
    }
}
