//! Draws whichever screen is up.

use egui::{Align, CursorIcon, Ui, vec2};
use hullsong_game::{Phase, View};
use hullsong_scene::Director;
use hullsong_sound::Sound;

use super::{Interface, Request, Stage};
use crate::{
    bindings::{Action, Binding, Device},
    hud,
    menu::{self, Page, Pointed},
    prompts::{self, Prompter},
    theme,
};

/// The wreck gets this long on the screen, and hands get this long to let go, before the menu.
const MOURNING_S: f32 = 2.2;

impl Interface {
    /// Draws the HUD or the menu over the whole of `ui`.
    pub fn show(&mut self, ui: &Ui, view: View, director: &Director) {
        self.show_screen(ui, view, director);
        if self.options.meters {
            self.meters.draw(ui.painter(), ui.max_rect(), view);
        }
    }

    fn show_screen(&mut self, ui: &Ui, view: View, director: &Director) {
        let prompter = Prompter { names: &self.names, device: self.input.device() };
        if self.stage == Stage::Workshop {
            return self.refit.as_mut().unwrap_or(&mut self.workshop).show(ui, prompter);
        }
        if self.stage == Stage::Tournament {
            return self.tourney.draw(ui, prompter).into_iter().for_each(|it| self.use_tourney(it));
        }
        if !self.voyage.is_open() {
            self.show_menu_or_hud(ui, view, director);
        }
        let prompter = Prompter { names: &self.names, device: self.input.device() };
        self.voyage.show(ui, view, prompter, !self.menus.is_empty());
    }

    fn show_menu_or_hud(&mut self, ui: &Ui, view: View, director: &Director) {
        let is_lost =
            view.skirmish().is_some_and(|it| it.phase == Phase::Defeat && it.phase_s > MOURNING_S);
        let is_restarting = self.requests.iter().any(|it| matches!(it, Request::Restart));
        if is_lost && !is_restarting && self.stage.is_flown() && self.menus.is_empty() {
            self.open(Page::Defeat);
        }
        let prompter = Prompter { names: &self.names, device: self.input.device() };
        let Some(menu) = self.menus.last_mut() else {
            return self.show_hud(ui, view, director);
        };
        match menu::draw(ui, menu, (&self.options, &self.choices, &self.singing), view, prompter) {
            Some(Pointed::Selected) => self.requests.push(Request::Play(Sound::MenuMove)),
            Some(Pointed::Chose) => self.use_menu(Action::Choose),
            Some(Pointed::Lowered) => self.use_menu(Action::MenuLess),
            None => {}
        }
    }

    fn show_hud(&mut self, ui: &Ui, view: View, director: &Director) {
        use prompts::{PAUSE, WORKSHOP};
        let is_flying = self.stage.is_flown();
        let pointer = self.input.aiming_pointer().filter(|_| is_flying);
        let prompter = Prompter { names: &self.names, device: self.input.device() };
        if view.player_id().is_some() {
            hud::draw(ui.painter(), ui.max_rect(), view, director, pointer);
        }
        if self.stage == Stage::Watch {
            // A click on a prompt is a press of its key.
            let clicked = self.viewer.draw(ui, view, director, prompter);
            if let Some(Binding::Press(key)) =
                clicked.and_then(|it| it.binding_on(Device::Keyboard))
            {
                self.react_to(key);
            }
            return;
        }
        if is_flying {
            ui.ctx().set_cursor_icon(pointer.map_or(CursorIcon::None, |_| CursorIcon::Crosshair));
        }
        if view.run().is_some_and(|run| run.landing().is_some()) {
            let at =
                ui.max_rect().center_bottom() + vec2(hud::PROMPTS_OFFSET, -theme::MARGIN - 10.0);
            return drop(prompter.row(ui.painter(), at, Align::Center, hud::lander::PROMPTS));
        }
        let ship = view.player().filter(|_| is_flying).map(|player| player.ship());
        let under_way = view.run().filter(|_| is_flying).and_then(hud::basics_under_way);
        let shown = &under_way.unwrap_or_else(|| ship.map_or(vec![PAUSE], prompts::basics_of));
        let at = ui.max_rect().center_bottom() + vec2(hud::PROMPTS_OFFSET, -theme::MARGIN - 10.0);
        if let Some(player) = view.player().filter(|_| is_flying) {
            hud::draw_song(ui.painter(), ui.max_rect(), player, &self.singing, prompter);
        }
        prompter.row(ui.painter(), at, Align::Center, shown);

        let mut more = ship.map_or(Vec::new(), prompts::spare_buttons_of);
        let run = view.run().filter(|_| is_flying);
        more.extend(run.into_iter().flat_map(|run| hud::prompts_of_a_run(view, run)));
        more.extend((self.stage == Stage::Trial).then_some(WORKSHOP));
        more.retain(|(_, actions)| actions[0].binding_on(prompter.device).is_some());
        if !more.is_empty() {
            prompter.row(ui.painter(), at - vec2(0.0, 32.0), Align::Center, &more);
        }
    }
}
