//! The dial of a stargate, with the book of known addresses beside it.

use std::{cmp::Reverse, f32::consts::TAU};

use hullsong_galaxy::Address;
use hullsong_game::{AddressEntry, Departure};
use winit::keyboard::KeyCode;

use crate::{
    input::{Action::*, Control},
    prelude::*,
};

const PROMPTS: &[Prompt] =
    &[("Select", prompts::CURSOR.1), prompts::CHOOSE, ("Rub out", &[Erase]), prompts::BACK];
/// Addresses are octal.
const RADIX: u8 = 8;
/// The dial's sizes are given for this diameter, and shrink with it.
const FULL_DIAMETER: f32 = 430.0;

/// An address, in which a digit that is not known is `None`.
type Digits = [Option<u8>; Address::DIGITS];

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Digit(u8),
    DialButton,
    Book,
}

pub(crate) struct Stargate {
    digits: Digits,
    /// The places that the player has filled, in order, so that Erase takes back the last.
    entered: Vec<usize>,
    focus: Focus,
    book: List,
}

impl Stargate {
    pub(crate) fn new(run: RunView) -> Self {
        let focus =
            if run.travel().address_book().count() > 1 { Focus::Book } else { Focus::Digit(0) };
        Self { digits: Digits::default(), entered: Vec::new(), focus, book: List::default() }
    }

    /// Puts a digit in the first empty place.
    fn enter(&mut self, digit: u8) -> ScreenAction {
        if digit >= RADIX {
            return ScreenAction::Refuse("An address is octal: its digits run from 0 to 7.");
        }
        let Some(place) = self.digits.iter().position(Option::is_none) else {
            return ScreenAction::Refuse("All twelve digits are set.");
        };
        self.digits[place] = Some(digit);
        self.entered.push(place);
        if !self.digits.contains(&None) {
            self.focus = Focus::DialButton;
        }
        ScreenAction::Nothing
    }

    fn choose(&mut self, run: RunView) -> ScreenAction {
        match self.focus {
            Focus::Digit(digit) => self.enter(digit),
            Focus::DialButton if self.digits.contains(&None) => {
                ScreenAction::Refuse("An address has twelve digits.")
            }
            Focus::DialButton => {
                let address = Address::from_digits(self.digits.map(Option::unwrap_or_default));
                ScreenAction::order_and_fly(Order::Depart(Departure::Dial(address)))
            }
            Focus::Book => {
                if let Some(entry) = sorted_book(run).get(self.book.selected()) {
                    self.digits = entry.digits;
                    self.entered.clear();
                    let is_whole = !self.digits.contains(&None);
                    self.focus = if is_whole { Focus::DialButton } else { Focus::Digit(0) };
                }
                ScreenAction::Nothing
            }
        }
    }

    fn show_dial(&mut self, ui: &mut Ui, rect: Rect, cx: &mut Context) {
        let sum: u32 = self.digits.iter().flatten().copied().map(u32::from).sum();
        let readout = join_facts([format_address(self.digits), format!("sum {sum}")]);
        let painter = ui.painter();
        painter.draw_text(rect.center_bottom(), Align2::CENTER_BOTTOM, &readout, theme::BODY);

        let rect = rect.with_max_y(rect.bottom() - 24.0);
        let scale = (rect.size().min_elem() / FULL_DIAMETER).clamp(0.1, 1.0);
        let style = if scale > 0.8 { theme::HEADING } else { theme::FIGURE };
        let on_ring = |turns: f32, radius: f32| {
            rect.center() + egui::Vec2::angled(TAU * (turns - 0.25)) * radius * scale
        };
        for radius in [165.0, 215.0] {
            painter.circle_stroke(rect.center(), radius * scale, (1.5, theme::RIM));
        }
        let next = self.digits.iter().position(Option::is_none);
        for (place, digit) in self.digits.into_iter().enumerate() {
            let at = on_ring(place as f32 / Address::DIGITS as f32, 190.0);
            let rim = if next == Some(place) { theme::ACCENT } else { theme::RIM };
            painter.circle_stroke(at, 20.0 * scale, (1.5, rim));
            if let Some(digit) = digit {
                painter.circle_filled(at, 20.0 * scale, theme::ORANGE.gamma_multiply(0.25));
                let gold = style.in_colour(theme::GOLD);
                painter.draw_text(at, Align2::CENTER_CENTER, &digit.to_string(), gold);
            }
        }
        let mut button = |focus, label: &str, centre, width: f32| {
            let rect = Rect::from_center_size(centre, vec2(width, 50.0) * scale);
            painter.tile(rect, focus == self.focus);
            painter.draw_text(centre, Align2::CENTER_CENTER, label, style);
            if pointer_selects(&ui.interact(rect, ui.make_persistent_id(label), Sense::CLICK), cx) {
                self.focus = focus;
            }
        };
        for digit in 0..RADIX {
            let centre = on_ring(f32::from(digit) / f32::from(RADIX), 112.0);
            button(Focus::Digit(digit), &digit.to_string(), centre, 50.0);
        }
        button(Focus::DialButton, "DIAL", rect.center(), 96.0);
    }

    fn show_book(&mut self, ui: &mut Ui, run: RunView, cx: &mut Context) {
        let book = sorted_book(run);
        let help = format!(
            "Type the digits, or pick from the book. Visit gates, ask at shops and mine hulks for \
             more. On the rim is stamped {}.",
            run.galaxy().gate_key().modulus()
        );
        ui.text(&format!("THE BOOK  ·  {}", book.len()), theme::CAPTION);
        ui.add_space(6.0);
        let response = ListView::new(&mut self.book, book.len())
            .row_height(54.0)
            .highlight(f32::from(self.focus == Focus::Book))
            .footer(&help, theme::DIM)
            .show(ui, cx, |ui, row| _ = ui.vertical(|ui| show_entry(ui, &book[row.index], run)));
        if response.hovered.is_some() && pointer_acted(ui) {
            self.focus = Focus::Book;
        }
    }
}

impl Screen for Stargate {
    fn name(&self) -> String {
        "Stargate".into()
    }

    fn repeats_sideways(&self) -> bool {
        true
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        let Some(run) = cx.view.run() else { return };
        if let Some(digit) = press.digit() {
            return self.enter(digit).perform(cx);
        }
        // A space may be typed between the groups of an address, so it does not choose here.
        if press == Press::Control(Control::Key(KeyCode::Space)) {
            return;
        }
        let actions = [MenuUp, MenuDown, MenuLeft, MenuRight, Erase, Back, Choose];
        let Some(action) = cx.action(press, &actions) else { return };
        let entries = run.travel().address_book().count();
        match (action, self.focus) {
            (Choose, _) => return self.choose(run).perform(cx),
            (Back, _) => cx.close(),
            (Erase, _) => {
                let last = self.entered.pop().or(self.digits.iter().rposition(Option::is_some));
                let Some(place) = last else { return };
                self.digits[place] = None;
            }
            (MenuRight, Focus::Digit(digit)) => self.focus = Focus::Digit((digit + 1) % RADIX),
            (MenuLeft, Focus::Digit(digit)) => {
                self.focus = Focus::Digit((digit + RADIX - 1) % RADIX)
            }
            (MenuLeft, _) | (MenuUp, Focus::DialButton) => self.focus = Focus::Digit(0),
            (MenuUp, Focus::Digit(_)) | (_, Focus::DialButton) if entries > 0 => {
                self.focus = Focus::Book
            }
            (MenuUp, Focus::Book) if self.book.selected() == 0 => self.focus = Focus::DialButton,
            (_, Focus::Book) => _ = self.book.navigate(action, entries),
            (_, Focus::Digit(_) | Focus::DialButton) => self.focus = Focus::DialButton,
        }
        cx.play(Sound::MenuMove);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(run) = cx.view.run() else { return };
        let title = format!("{} STARGATE", run.location_name().to_uppercase());
        Dialog::new(&title).width(960.0).prompts(PROMPTS).show(ui, cx, |ui, cx| {
            let (_, rect) = ui.allocate_space(ui.available_size().min(vec2(960.0, 470.0)));
            let (dial, book) =
                rect.split_left_right_at_x(rect.left() + rect.height().min(rect.width() / 2.0));
            self.show_dial(ui, dial, cx);
            ui.in_rect(book.with_min_x(book.left() + 16.0), |ui| self.show_book(ui, run, cx));
        });
    }
}

fn show_entry(ui: &mut Ui, entry: &AddressEntry, run: RunView) {
    let here = run.system().square();
    let gate = entry.system;
    let tier = run.galaxy().tier(gate);
    let range = if gate == here { "this gate".into() } else { light_years(gate.distance_ly(here)) };
    let status = if run.map().course().get(1) == Some(&gate) {
        "on course"
    } else if run.map().has_visited(gate) {
        "visited"
    } else {
        ""
    };
    let sum = entry.sum.map_or(String::new(), |sum| format!("the digits add up to {sum}"));
    let colour = if tier > run.stats().tier() { theme::ORANGE } else { theme::DIM };
    ui.add_space(6.0);
    ui.name_and_value(
        (&run.galaxy().name(gate), theme::ITEM.in_colour(theme::BRIGHT)),
        (&format_address(entry.digits), theme::ITEM.in_colour(theme::GOLD)),
    );
    let facts = join_facts([format!("Tier {tier}"), range, status.into(), sum]);
    ui.text(&facts, theme::LABEL.in_colour(colour));
}

/// The book with the course's gate first and this gate last. Between them unvisited gates come
/// before visited ones, and higher tiers before lower.
fn sorted_book(run: RunView) -> Vec<AddressEntry> {
    let here = run.system().square();
    let map = run.map();
    let mut book: Vec<_> = run.travel().address_book().collect();
    book.sort_by_key(|&AddressEntry { system: at, .. }| {
        let is_on_course = map.course().get(1) == Some(&at);
        (!is_on_course, at == here, map.has_visited(at), Reverse(run.galaxy().tier(at)))
    });
    book
}

/// An address in groups of four, with a dot for each digit that is not known.
fn format_address(digits: Digits) -> String {
    let characters = digits.map(|digit| digit.map_or('•', |digit| char::from(b'0' + digit)));
    characters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join(" ")
}
