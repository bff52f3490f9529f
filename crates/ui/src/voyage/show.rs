//! Draws the stack of screens, and the prompts under it.

use egui::{Align, Ui, vec2};
use hullsong_game::View;

use super::{Dial, Laboratory, Map, Orrery, Screen, Songbook, Spot, Voyage};
use crate::{
    bindings::Action,
    prompts::{Prompt, Prompter},
    theme,
    typing::Typing,
};

impl Voyage {
    /// Draws the screens that are open, and any notice.
    pub(crate) fn show(&mut self, ui: &Ui, view: View, prompter: Prompter, has_menu: bool) {
        let (painter, screen) = (ui.painter(), ui.max_rect());
        let (mut spots, mut prompts, count) =
            (Vec::new(), Vec::<Prompt>::new(), self.screens.len());
        for (index, layer) in self.screens.iter_mut().enumerate() {
            match (layer, view.run()) {
                (Screen::Map(map), Some(run)) => {
                    (spots, prompts) = (map.draw(ui, run, prompter), Map::PROMPTS.into())
                }
                (Screen::Orrery(orrery), Some(run)) => {
                    (spots, prompts) = (
                        orrery.draw(painter, screen, self.time_s, run, view),
                        Orrery::PROMPTS.into(),
                    )
                }
                (Screen::Dial(dial), Some(run)) => {
                    (spots, prompts) = (dial.draw(painter, screen, run), Dial::PROMPTS.into())
                }
                (
                    Screen::Map(_) | Screen::Orrery(_) | Screen::Dial(_) | Screen::Research(_),
                    None,
                ) => {}
                (Screen::Songbook(book), _) => {
                    (spots, prompts) = (book.draw(painter, screen, view), Songbook::PROMPTS.into())
                }
                (Screen::Research(laboratory), Some(run)) => {
                    (spots, prompts) =
                        (laboratory.draw(painter, screen, run), Laboratory::PROMPTS.into())
                }
                _ if index + 1 < count => {}
                (Screen::Board(sheet), _) => {
                    let board = sheet.page.board(view, &self.saves);
                    painter.rect_filled(screen, 0, theme::NIGHT.gamma_multiply(0.6));
                    (spots, prompts) =
                        (sheet.draw(painter, screen, &board, view), sheet.prompts(&board));
                }
                (Screen::Typing(question, typing), _) => {
                    painter.rect_filled(screen, 0, theme::NIGHT.gamma_multiply(0.6));
                    let keys = typing.draw(painter, screen, question.words(), self.time_s);
                    spots = keys
                        .into_iter()
                        .map(|(rect, cell)| (rect, Spot::Item(cell, Action::Use)))
                        .collect();
                    prompts = Typing::prompts(prompter.device).into();
                }
            }
        }
        let prompts = prompter.usable(&prompts);
        let mut foot = None;
        if self.is_open() {
            let at = screen.center_bottom() - vec2(0.0, 22.0);
            let places = prompter.row(painter, at, Align::Center, &prompts);
            foot = places.first().map(|it| it.top() - 12.0);
            let buttons = places.into_iter().zip(prompts).filter(|(_, it)| it.1.len() == 1);
            spots.extend(
                buttons.map(|(place, it)| (place.expand2(vec2(7.0, 4.0)), Spot::Act(it.1[0]))),
            );
        }
        self.hands.see(screen, spots);
        self.notices.draw(painter, screen, foot, has_menu);
    }
}
