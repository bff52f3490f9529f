//! Draws whichever screen is up.

use egui::{Align, CursorIcon, Painter, Rect, Ui, vec2};
use hullsong_game::View;
use hullsong_scene::Director;
use hullsong_sound::Sound;

use super::{Interface, Request, Stage};
use crate::{
    bindings::Action,
    hud,
    menu::{self, Backing, Pointed},
    pen::Pen,
    prompts::{self, Prompt, Prompter},
    theme,
};

impl Interface {
    /// Draws the HUD or the menu over the whole of `ui`.
    pub fn show(&mut self, ui: &Ui, view: View, director: &Director) {
        self.show_screen(ui, view, director);
        if self.options.performance && !self.is_in_trouble() {
            self.meters.draw(ui.painter(), ui.max_rect(), view);
        }
    }

    fn show_screen(&mut self, ui: &Ui, view: View, director: &Director) {
        let prompter = Prompter::new(&self.input);
        if self.is_building() {
            return self.refit.as_mut().unwrap_or(&mut self.workshop).show(ui, prompter);
        }
        if self.stage == Stage::Tournament && self.menus.is_empty() {
            return self.tourney.draw(ui, prompter).into_iter().for_each(|it| self.use_tourney(it));
        }
        if !self.voyage.is_open() {
            self.show_menu_or_hud(ui, view, director);
        }
        self.voyage.show(ui, view, Prompter::new(&self.input), !self.menus.is_empty());
    }

    fn show_menu_or_hud(&mut self, ui: &Ui, view: View, director: &Director) {
        let Some(menu) = self.menus.last_mut() else {
            return self.show_hud(ui, view, director);
        };
        let backing = Backing {
            options: &self.options,
            choices: &self.choices,
            singing: &self.singing,
            view,
        };
        match menu::draw(ui, menu, backing, Prompter::new(&self.input)) {
            Some(Pointed::Selected) => self.requests.push(Request::Play(Sound::MenuMove)),
            Some(Pointed::Chose) => self.use_menu(Action::Choose),
            Some(Pointed::Lowered) => self.use_menu(Action::MenuLess),
            None => {}
        }
    }

    fn show_hud(&mut self, ui: &Ui, view: View, director: &Director) {
        let (painter, screen, prompter) = (ui.painter(), ui.max_rect(), Prompter::new(&self.input));
        let pointer = self.input.aiming_pointer().filter(|_| self.stage.is_flown());
        if view.player_id().is_some() {
            let prompts = self.draw_prompts(&painter.unseen(), screen, view);
            hud::draw(
                painter,
                screen,
                view,
                director,
                hud::Aids { pointer, tutor: &self.tutor, prompter, prompts },
            );
        }
        if self.stage == Stage::Watch {
            let clicked = self.viewer.draw(ui, view, director, prompter);
            return clicked.into_iter().for_each(|it| self.use_viewer(it));
        }
        ui.ctx().set_cursor_icon(pointer.map_or(CursorIcon::None, |_| CursorIcon::Crosshair));
        self.draw_prompts(painter, screen, view);
        if let Some(player) =
            view.player().filter(|_| view.run().is_none_or(|it| it.landing().is_none()))
        {
            hud::draw_song(painter, screen, player, &self.singing, prompter);
        }
    }

    /// Returns the room that they took.
    fn draw_prompts(&self, painter: &Painter, screen: Rect, view: View) -> Rect {
        let (prompter, mut all) = (Prompter::new(&self.input), Rect::NOTHING);
        let mut at = screen.center_bottom() + vec2(hud::PROMPTS_OFFSET, -theme::MARGIN - 10.0);
        for prompts in self.prompts_in_flight(view) {
            let room = (at, hud::width_for_prompts(screen));
            let places =
                prompter.row_within(painter, room, Align::Center, &prompter.usable(&prompts));
            at.y = places.first().map_or(at.y, |it| it.center().y - 29.0);
            all = places.into_iter().fold(all, Rect::union);
        }
        all
    }

    /// The lower row, and the upper.
    fn prompts_in_flight(&self, view: View) -> [Vec<Prompt>; 2] {
        if view.run().is_some_and(|run| run.landing().is_some()) {
            return [hud::lander::PROMPTS.into(), Vec::new()];
        }
        let ship = view.player().map(|player| player.ship());
        let under_way = view.run().and_then(hud::basics_under_way);
        let basics =
            under_way.unwrap_or_else(|| ship.map_or(vec![prompts::PAUSE], prompts::basics_of));
        let mut more = ship.map_or(Vec::new(), prompts::spare_buttons_of);
        more.extend(
            view.run().into_iter().flat_map(|run| hud::prompts_of_a_run(view, run, &self.tutor)),
        );
        more.extend((self.stage == Stage::Trial).then_some(prompts::WORKSHOP));
        [basics, more]
    }
}
