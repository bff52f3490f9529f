//! The foot of the screen: a line about what has happened or is pointed at, and the prompts.

use egui::{Align, Align2, Rect, vec2};

use super::Sheet;
use crate::{
    bindings::Action,
    devices::Device,
    pen::Pen,
    prompts::{self, CURSOR, Prompt},
    theme::{self, Face},
    typing::Typing,
    words::quoted,
    workshop::{
        Hotspot, Tab, Workshop, building::Hand, dialog::Dialog, panel::Entry, wiring::TRIES,
    },
};

const LINE: Face = Face { size: 14.0, ..theme::BODY };

impl Workshop {
    pub(super) fn draw_hints(&self, sheet: &mut Sheet, middle: Rect) {
        let (text, colour) = match &self.notice {
            Some(notice) if notice.is_bad => (notice.text.clone(), theme::DANGER),
            Some(notice) => (notice.text.clone(), theme::BRIGHT),
            None => (self.description().unwrap_or_default(), theme::DIM),
        };
        if !text.is_empty() {
            // A dialog may leave it only a strip.
            let room = if self.dialog.is_some() {
                sheet.screen.with_max_y(sheet.screen.bottom() - 31.0)
            } else {
                middle
            };
            let lines = sheet.painter.set_within(&text, LINE, room.width() - 48.0, 4);
            let rect = Align2::CENTER_BOTTOM
                .anchor_size(room.center_bottom() - vec2(0.0, 4.0), lines.size());
            sheet.painter.rect_filled(
                rect.expand2(vec2(10.0, 4.0)),
                6,
                theme::NIGHT.gamma_multiply(0.85),
            );
            sheet.painter.galley(rect.min, lines, colour);
        }

        let device = sheet.prompter.device;
        let prompts =
            self.dialog.as_ref().map_or_else(|| self.prompts(), |it| prompts_of(it, device));
        let prompts = sheet.prompter.usable(&prompts);
        let at = sheet.screen.center_bottom() - vec2(0.0, 17.0);
        let places = sheet.prompter.row(sheet.painter, at, Align::Center, &prompts);
        for (place, (_, actions)) in places.into_iter().zip(prompts) {
            // These need the pointer to be on something else.
            let is_button = actions.len() == 1
                && !matches!(actions[0], Action::Use | Action::Erase | Action::Choose);
            let hotspot = if is_button { Hotspot::Act(actions[0]) } else { Hotspot::Blank };
            if sheet.offer(place.expand2(vec2(7.0, 4.0)), hotspot) && is_button {
                sheet.painter.hline(place.x_range(), place.bottom() + 3.0, (1.0, theme::ACCENT));
            }
        }
    }

    fn description(&self) -> Option<String> {
        let pointed =
            if let Some(Hotspot::Entry(entry)) = self.hovered() { Some(entry) } else { None };
        let of_part =
            |part: &hullsong_ship::Prototype| format!("{}: {}", part.name, part.description);
        let of_port = |port: &hullsong_ship::Port| {
            quoted(&format!("{}, a {}: {}", port.name, port.signal.name(), port.about))
        };
        match pointed.or(self.highlighted()) {
            _ if self.dialog.is_some() => None,
            Some(Entry::Part(index)) => Some(of_part(&self.building.palette[index])),
            Some(Entry::Selector) => {
                Some("Draw a box round some parts, to move, copy or erase them.".into())
            }
            Some(Entry::Input(input)) => self.input_port(input).map(of_port),
            Some(Entry::Output(output)) => self.output_port(output).map(of_port),
            Some(_) => None,
            None => Some(of_part(self.bench.draft().part(self.inspected()?)?.prototype())),
        }
    }

    fn prompts(&self) -> Vec<Prompt> {
        use Action::*;

        const CANCEL: Prompt = ("Cancel", &[Cancel]);
        const MIRROR: Prompt = ("Mirror", &[Mirror]);
        const ROTATE: Prompt = ("Rotate", &[Rotate]);
        const PICK: Prompt = ("Pick", &[Pick]);
        const ERASE: Prompt = ("Erase", &[Erase]);
        const LEAVE: Prompt = ("Keep building", &[Cancel]);
        let trying: Prompt = (TRIES[self.wiring.trying].0, &[Rotate]);
        let own: &[Prompt] = match (self.tab, &self.building.hand) {
            (Tab::Wire, _) if self.panel.has_focus => {
                return vec![
                    prompts::SELECT,
                    prompts::CHANGE,
                    ("Set or wire", &[Use]),
                    ("Clear", &[Erase]),
                    trying,
                    LEAVE,
                ];
            }
            (Tab::Build, _) if self.panel.has_focus => {
                return vec![
                    prompts::SELECT,
                    ("Group", &[MenuLess, MenuMore]),
                    ("Take", &[Use]),
                    LEAVE,
                ];
            }
            (Tab::Paint, _) if self.panel.has_focus => {
                return vec![prompts::SELECT, ("Take", &[Use]), LEAVE];
            }
            (Tab::Build, Hand::Part) => &[
                ("Place", &[Use]),
                ERASE,
                ROTATE,
                ("Part", &[PreviousEntry, NextEntry]),
                PICK,
                MIRROR,
                ("Select", &[Select]),
            ],
            (Tab::Build, Hand::Selector) => {
                &[("Start a box", &[Use]), ERASE, PICK, ("Paste", &[Paste]), ("Build", &[Select])]
            }
            (Tab::Build, Hand::Boxing(_)) => &[("Finish the box", &[Use]), CANCEL],
            (Tab::Build, Hand::Selection(..)) => {
                &[("Move", &[Use]), ERASE, ROTATE, ("Copy", &[Copy]), ("Cut", &[Cut]), CANCEL]
            }
            (Tab::Build, Hand::Carried(_) | Hand::Copy(_)) => {
                &[("Put down", &[Use]), ROTATE, ("Flip", &[Pick]), CANCEL]
            }
            (Tab::Wire, _) if self.wiring.loose.is_some() => &[("Plug in", &[Use]), CANCEL],
            (Tab::Wire, _) => {
                &[("Pull a wire", &[Use]), ("Cut wires", &[Erase]), ("Ports", &[Panel]), trying]
            }
            (Tab::Paint, _) => {
                &[("Paint", &[Use]), ("Strip", &[Erase]), ("Paint all", &[Rotate]), PICK, MIRROR]
            }
        };
        let menu = (!own.contains(&CANCEL)).then_some(("Menu", &[Pause][..]));
        let arrows = (!self.hands.points).then_some(CURSOR);
        arrows
            .into_iter()
            .chain(own.iter().copied())
            .chain([("Undo", &[Undo][..])])
            .chain(menu)
            .collect()
    }
}

fn prompts_of(dialog: &Dialog, device: Device) -> Vec<Prompt> {
    use Action::*;
    let own: &[Prompt] = match dialog {
        Dialog::Choice(_) => &[prompts::SELECT, ("Choose", &[Use])],
        Dialog::Typing(_) => return Typing::prompts(device).into(),
        Dialog::Shelf(_) => &[("Open", &[Use]), ("Remove", &[Erase])],
        Dialog::Patch(_) => {
            &[prompts::SELECT, ("Side", &[MenuLess, MenuMore]), ("Connect", &[Use])]
        }
    };
    own.iter().copied().chain([("Cancel", &[Cancel][..])]).collect()
}
