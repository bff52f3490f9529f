//! The screen on which several people fly a match: each one's songs, the pause, a pad that is unplugged,
//! and the reports.

use egui::CursorIcon;
use hullsong_game::{
    ArenaMatch, Command, Contender, Crew, Event, FightReport, MatchPhase, PlayerId,
};
use hullsong_ship::Note;

use crate::{
    Stage,
    fight_summary::{FightKind, FightSummary},
    hud,
    input::{Control, Controller, Device, PadId, Scope},
    prelude::*,
    singing::NOTE_ACTIONS,
    widgets::crosshair,
};

pub(crate) struct MatchScreen {
    /// The report of each contender.
    reports: Vec<FightReport>,
    /// A player whose pad is unplugged. The match waits for them.
    unplugged: Option<PlayerId>,
    /// Whether the round's end has been counted.
    is_scored: bool,
}

impl MatchScreen {
    /// Asks for the next round of the match that is set up, and returns its screen.
    pub(crate) fn start(cx: &mut Context) -> Self {
        cx.messages.dismiss();
        cx.setup.arena.rounds += 1;
        cx.setup.arena.last_seats = cx.setup.arena.seats.clone();
        let setup = cx.setup.arena.to_match(cx.content);
        let reports = vec![FightReport::default(); setup.entrants.len()];
        cx.request(Request::Match(setup, cx.setup.arena.rounds));
        Self { reports, unplugged: None, is_scored: false }
    }

    fn answer(&mut self, controller: Controller, control: Control, cx: &mut Context) {
        let player = cx.setup.arena.seat_of(controller);
        let input = cx.controllers.get(controller).unwrap_or(cx.input);
        let action = input.flight_action(control, Scope::Skirmish);
        if action == Some(Action::Pause) {
            return cx.open(Route::Pause(None));
        }
        if let Some(PlayerId(index)) = self.unplugged {
            // The pad may come back under its old id, and then has that seat already.
            let is_free = player.is_none() || player == self.unplugged;
            if is_free
                && input.means(Press::Control(control), Action::Choose)
                && let Some(seat) = &mut cx.setup.arena.seats[usize::from(index)]
            {
                seat.controller = controller;
                self.unplugged = None;
                cx.play(Sound::Connect);
            }
            return;
        }
        let Some((player, action)) = player.zip(action) else { return };
        let note = NOTE_ACTIONS
            .iter()
            .position(|&note| note == action)
            .map(|index| Command::Note(Note::ALL[index]));
        let own =
            cx.view.arena_match().and_then(|game| cx.view.arena().vessel(game.ship_of(player)?));
        let last_song =
            own.and_then(|own| own.voice().last_song()).filter(|_| action == Action::Reprise);
        if let Some(command) = note.or(last_song.map(Command::Sing)) {
            cx.request(Request::MatchCommand(command.by(player)));
        }
    }

    fn summary(&self, game: &ArenaMatch, cx: &Context) -> FightSummary {
        let names = game.contenders().iter().map(name_of);
        let corner =
            if game.waves_cleared().is_none() { hud::match_score(game, cx) } else { String::new() };
        FightSummary {
            kind: FightKind::Match,
            title: hud::match_result(game),
            corner,
            reports: names.zip(self.reports.clone()).collect(),
        }
    }
}

impl Screen for MatchScreen {
    fn name(&self) -> String {
        "Match".into()
    }

    fn stage(&self) -> Option<Stage> {
        Some(Stage::Match)
    }

    fn pauses_game(&self) -> bool {
        self.unplugged.is_some()
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        if let Press::Control(control @ (Control::Key(_) | Control::Mouse(_))) = press {
            self.answer(Controller::Keyboard, control, cx);
        }
    }

    fn hears_each_pad(&self) -> bool {
        true
    }

    fn press_on_pad(&mut self, pad: PadId, press: Press, cx: &mut Context) {
        if let Press::Control(control) = press {
            self.answer(Controller::Pad(pad), control, cx);
        }
    }

    fn update(&mut self, _: f32, cx: &mut Context) {
        // Until its request is handled, the game is still that of the last round.
        let Some(game) = cx.view.arena_match().filter(|_| !cx.has_requests()) else { return };
        if let MatchPhase::Decided(winner) = game.phase() {
            self.unplugged = None;
            if !std::mem::replace(&mut self.is_scored, true)
                && let Some(wins) =
                    winner.and_then(|team| cx.setup.arena.wins.get_mut(team.0 as usize))
            {
                *wins += 1;
            }
            if game.is_over() {
                cx.open(Route::FightReport(Box::new(self.summary(game, cx))));
            }
        } else if self.unplugged.is_none() {
            let is_gone = |controller| {
                controller != Controller::Keyboard && cx.controllers.get(controller).is_none()
            };
            self.unplugged = cx
                .setup
                .arena
                .people()
                .find(|(_, seat)| is_gone(seat.controller))
                .map(|(id, _)| id);
            if self.unplugged.is_some() {
                cx.play(Sound::Refuse);
            }
        }
    }

    fn observe(&mut self, event: &Event, cx: &mut Context) {
        let contenders = cx.view.arena_match().map_or(&[][..], ArenaMatch::contenders);
        for (report, contender) in self.reports.iter_mut().zip(contenders) {
            if let Event::WaveBegan = event {
                for other in contenders {
                    report.set_name(other.ship, name_of(other));
                }
            }
            report.observe(event, contender.ship, cx.view);
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let keyboard = cx
            .controllers
            .get(Controller::Keyboard)
            .filter(|_| cx.setup.arena.seat_of(Controller::Keyboard).is_some());
        let pointer = keyboard.and_then(|input| input.aiming_pointer());
        ui.set_cursor_icon(pointer.map_or(CursorIcon::None, |_| CursorIcon::Crosshair));
        if let Some(pointer) = pointer {
            let at = ui.max_rect().lerp_inside(vec2(pointer.x, pointer.y));
            ui.painter().extend(crosshair(at, 6.0, 14.0, Stroke::new(1.5, theme::BRIGHT)));
        }
        hud::show_match(ui, cx);
        let Some(PlayerId(index)) = self.unplugged else { return };
        let title = format!("THE PAD OF PLAYER {} IS UNPLUGGED", index + 1);
        let text = "The match waits. Plug it in again, or pick up any pad that nobody is using, and press:";
        Dialog::new(&title).subtitle(text).width(440.0).prompts(&[prompts::PAUSE]).show(
            ui,
            cx,
            |ui, cx| {
                let prompter = Prompter { device: Device::Pad, ..cx.prompter() };
                prompter.show_passive(ui, Align::Min, &[("Fly on", &[Action::Choose])]);
            },
        );
    }
}

fn name_of(Contender { crew, design, .. }: &Contender) -> String {
    match crew {
        Crew::Person(PlayerId(index)) => format!("Player {}: {}", index + 1, design.name()),
        Crew::Pilot(pilot) => format!("{} pilot: {}", pilot.title(), design.name()),
    }
}
