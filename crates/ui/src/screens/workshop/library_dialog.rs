//! The library: the player's designs and the stock ships, as a grid of thumbnails.

use std::sync::Arc;

use egui::{Align, Ui, vec2};
use hullsong_ship::Layout;
use hullsong_sound::Sound;

use super::{
    commands::{WorkshopCommand, choice},
    document::Origin,
};
use crate::{
    input::{Action, Press},
    stack::{Context, Screen},
    theme,
    widgets::{Dialog, List, ListView, Prompt, UiExt, paint_portrait},
};

const MIN_CARD_WIDTH: f32 = 165.0;
const PROMPTS: [Prompt; 3] =
    [("Open", &[Action::Choose]), ("Remove", &[Action::Erase]), ("Cancel", &[Action::Back])];

pub(super) enum Card {
    Design(Arc<Layout>, Origin),
    /// A file that would not open, and why.
    Unreadable(String),
}

pub(super) struct LibraryDialog {
    /// Never empty, since the stock ships are among them.
    cards: Vec<Card>,
    list: List,
}

impl LibraryDialog {
    pub(super) fn new(cards: Vec<Card>) -> Self {
        Self { cards, list: List::default() }
    }
}

impl Screen for LibraryDialog {
    fn name(&self) -> String {
        "Library".into()
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        use Action::{Back, Choose, Erase, MenuDown, MenuLeft, MenuRight, MenuUp};
        let actions = [Choose, Back, Erase, MenuUp, MenuDown, MenuLeft, MenuRight];
        let Some(action) = cx.action(press, &actions) else { return };
        match (action, &self.cards[self.list.selected()]) {
            (Back, _) => cx.close(),
            (Choose | Erase, Card::Unreadable(reason)) => cx.refuse(reason),
            (Choose, Card::Design(layout, origin)) => {
                cx.play(Sound::MenuChoose);
                WorkshopCommand::Open(layout.clone(), *origin).submit(cx);
            }
            (Erase, Card::Design(layout, Origin::Library)) => {
                let text = format!("“{}” will go to the bin folder.", layout.design().name());
                let rows = [
                    ("Keep it", WorkshopCommand::OpenLibrary),
                    ("Remove it", WorkshopCommand::Remove(layout.clone())),
                ];
                cx.close();
                cx.push(choice("REMOVE A DESIGN", &text, rows));
            }
            (Erase, _) => cx.refuse("A stock ship cannot be removed."),
            _ if self.list.navigate(action, self.cards.len()) => cx.play(Sound::MenuMove),
            _ => {}
        }
    }

    fn repeats_sideways(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let (about, colour) = match &self.cards[self.list.selected()] {
            Card::Design(layout, _) if layout.design().about().is_empty() => {
                ("Drop a ship file or a ship's picture on the window to open it.", theme::DIM)
            }
            Card::Design(layout, _) => (layout.design().about(), theme::DIM),
            Card::Unreadable(reason) => (reason.as_str(), theme::DANGER),
        };
        Dialog::new("LIBRARY").width(1040.0).prompts(&PROMPTS).show(ui, cx, |ui, cx| {
            let picture_height = if ui.is_compact() { 50.0 } else { 98.0 };
            ListView::new(&mut self.list, self.cards.len())
                .columns(((ui.available_width() / MIN_CARD_WIDTH) as usize).max(1))
                .row_height(picture_height + 58.0)
                .footer(about, colour)
                .show(ui, cx, |ui, row| show_card(&self.cards[row.index], picture_height, ui));
        });
    }
}

fn show_card(card: &Card, picture_height: f32, ui: &mut Ui) {
    let picture = ui.allocate_space(vec2(ui.available_width(), picture_height)).1;
    let Card::Design(layout, origin) = card else {
        ui.text("Will not open", theme::FIGURE.in_colour(theme::DANGER));
        return;
    };
    paint_portrait(ui.painter(), picture, 12.0, hullsong_scene::design_portrait(layout));
    ui.cell(ui.available_width(), Align::Min, layout.design().name(), theme::FIGURE);
    let (owner, colour) = match origin {
        _ if !layout.defects().is_empty() => ("needs mending", theme::DANGER),
        Origin::Library => ("yours", theme::ACCENT),
        Origin::External | Origin::Recovered => ("stock", theme::DIM),
    };
    let price = (&*layout.value().to_string(), theme::LABEL.in_colour(theme::GOLD));
    ui.name_and_value((owner, theme::LABEL.in_colour(colour)), price);
}
