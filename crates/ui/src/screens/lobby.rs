//! Where people join a match and pick their ships, all at once, each with their own controller.

use std::sync::Arc;

use hullsong_game::{Crew, MAX_TEAMS, MatchGoal, PlayerId};
use hullsong_scene::design_portrait;
use hullsong_ship::Layout;

use crate::{
    arena_setup::{MAX_SEATS, Seat, next_ship, painted, team_style},
    input::{Controller, Device, PadId},
    prelude::*,
};

/// Steam Input and the like report each press twice, from two pads. A pad that has not joined is
/// ignored for this long after a press on another.
const DUPLICATE_S: f32 = 0.05;
/// The match starts this long after everyone is ready, so that a friend can still join.
const START_DELAY_S: f32 = 1.0;
const CARD_HEIGHT: f32 = 330.0;

pub(crate) struct Lobby {
    /// The ships of the budget class.
    ships: Vec<Arc<Layout>>,
    /// Each seat's ship as it was picked and as it is painted, with that paint.
    pictures: [Option<Picture>; MAX_SEATS],
    since_pad_press_s: f32,
    /// For how long everyone has been ready.
    ready_s: f32,
}

struct Picture {
    picked: Arc<Layout>,
    colour: Color32,
    painted: Arc<Layout>,
}

impl Lobby {
    pub(crate) fn new(cx: &mut Context) -> Self {
        let arena = &mut cx.setup.arena;
        arena.seats.iter_mut().flatten().for_each(|seat| seat.is_ready = false);
        Self {
            ships: arena.class.ships(cx.content, &**cx.library),
            pictures: Default::default(),
            since_pad_press_s: f32::INFINITY,
            ready_s: 0.0,
        }
    }

    fn answer(&mut self, controller: Controller, action: Action, cx: &mut Context) {
        let arena = &mut cx.setup.arena;
        let is_versus = arena.goal == MatchGoal::Versus;
        let team = arena.emptiest_team();
        let Some(PlayerId(index)) = arena.seat_of(controller) else {
            let free = arena.seats.iter_mut().find(|seat| seat.is_none());
            return match (action, free, self.ships.first()) {
                (Action::Choose, Some(free), Some(ship)) => {
                    *free = Some(Seat { controller, ship: ship.clone(), team, is_ready: false });
                    self.ready_s = 0.0;
                    cx.play(Sound::Connect);
                }
                (Action::Choose, ..) => cx.refuse("Four people have joined already."),
                (Action::Back, ..) => ScreenAction::Close.perform(cx),
                _ => {}
            };
        };
        let place = &mut arena.seats[usize::from(index)];
        let Some(seat) = place else { return };
        let steps = if matches!(action, Action::MenuLeft | Action::MenuUp) { -1 } else { 1 };
        match (action, seat.is_ready) {
            (Action::Choose, false) | (Action::Back, true) => seat.is_ready ^= true,
            (Action::Back, false) => *place = None,
            (Action::MenuLeft | Action::MenuRight, false) => {
                seat.ship = next_ship(&self.ships, &seat.ship, steps)
            }
            (Action::MenuUp | Action::MenuDown, false) if is_versus => {
                seat.team = step_index(seat.team.into(), steps, MAX_TEAMS.into()) as u8;
            }
            _ => return,
        }
        cx.play(if action == Action::Choose { Sound::MenuChoose } else { Sound::MenuMove });
    }

    /// Why the match cannot start yet, if it cannot.
    fn obstacle(cx: &Context) -> Option<&'static str> {
        let arena = &cx.setup.arena;
        let teams = arena.people().map(|(_, seat)| seat.team);
        let mut teams = teams.chain(arena.pilots.iter().map(|piloted| piloted.team));
        let first = teams.next();
        if arena.people().next().is_none() {
            Some("Nobody has joined yet.")
        } else if arena.goal == MatchGoal::Versus && teams.all(|team| Some(team) == first) {
            Some(
                "A match needs two teams. Let a friend join, change teams, or go back and add a pilot.",
            )
        } else if arena.people().any(|(_, seat)| !seat.is_ready) {
            Some("The match starts when everyone is ready.")
        } else {
            None
        }
    }

    fn picture(&mut self, index: usize, seat: &Seat, colour: Color32, cx: &Context) -> Arc<Layout> {
        let slot = &mut self.pictures[index];
        slot.take_if(|old| !Arc::ptr_eq(&old.picked, &seat.ship) || old.colour != colour);
        let new = || Picture {
            picked: seat.ship.clone(),
            colour,
            painted: painted(&seat.ship, colour, cx.content),
        };
        slot.get_or_insert_with(new).painted.clone()
    }

    fn show_seat(&mut self, ui: &mut Ui, index: usize, cx: &Context) {
        let arena = &cx.setup.arena;
        let is_compact = ui.is_compact();
        ui.set_min_height(if is_compact { 0.0 } else { CARD_HEIGHT });
        let Some(seat) = &arena.seats[index] else {
            ui.text(&format!("PLAYER {}", index + 1), theme::CAPTION);
            ui.add_space(if is_compact { 4.0 } else { 110.0 });
            let has_keyboard = arena.seat_of(Controller::Keyboard).is_some();
            for device in
                [Device::Pad].into_iter().chain((!has_keyboard).then_some(Device::Keyboard))
            {
                Prompter { device, ..cx.prompter() }.show_passive(
                    ui,
                    Align::Center,
                    &[("Join", &[Action::Choose])],
                );
                ui.add_space(6.0);
            }
            return;
        };
        let colour = arena.colour_of(Crew::Person(PlayerId(index as u8)), seat.team);
        let (device, device_name) = match seat.controller {
            Controller::Keyboard => (Device::Keyboard, "KEYBOARD"),
            Controller::Pad(_) => (Device::Pad, "PAD"),
        };
        ui.text(&format!("PLAYER {}, {device_name}", index + 1), theme::CAPTION.in_colour(colour));
        let (_, rect) =
            ui.allocate_space(vec2(ui.available_width(), if is_compact { 44.0 } else { 160.0 }));
        paint_portrait(
            ui.painter(),
            rect,
            14.0,
            design_portrait(&self.picture(index, seat, colour, cx)),
        );
        ui.text(seat.ship.design().name(), if is_compact { theme::FIGURE } else { theme::HEADING });
        let is_versus = arena.goal == MatchGoal::Versus;
        let team =
            if is_versus { format!("{} team", team_style(seat.team).0) } else { String::new() };
        ui.text(
            &join_facts([format!("{} Pixels", seat.ship.value()), team]),
            theme::LABEL.in_colour(colour),
        );
        ui.add_space(8.0);
        let mut prompts: Vec<Prompt> = vec![("Not ready", &[Action::Back])];
        if seat.is_ready {
            ui.text("READY", theme::HEADING.in_colour(theme::LIME));
        } else {
            prompts = vec![("Ship", prompts::CHANGE.1)];
            prompts.extend(is_versus.then_some(("Team", prompts::SELECT.1)));
            prompts.extend([("Ready", &[Action::Choose][..]), ("Leave", &[Action::Back])]);
        }
        let input = cx.controllers.get(seat.controller).unwrap_or(cx.input);
        Prompter { input, device }.show_passive(ui, Align::Min, &prompts);
    }
}

const ACTIONS: [Action; 6] = {
    use Action::*;
    [MenuUp, MenuDown, MenuLeft, MenuRight, Choose, Back]
};

impl Screen for Lobby {
    fn name(&self) -> String {
        "Lobby".into()
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        if let Some(action) = cx.action(press, &ACTIONS) {
            self.answer(Controller::Keyboard, action, cx);
        }
    }

    fn hears_each_pad(&self) -> bool {
        true
    }

    fn press_on_pad(&mut self, pad: PadId, press: Press, cx: &mut Context) {
        let controller = Controller::Pad(pad);
        let is_duplicate =
            self.since_pad_press_s < DUPLICATE_S && cx.setup.arena.seat_of(controller).is_none();
        if let Some(action) = cx.action(press, &ACTIONS).filter(|_| !is_duplicate) {
            if matches!(action, Action::Choose | Action::Back) {
                self.since_pad_press_s = 0.0;
            }
            self.answer(controller, action, cx);
        }
    }

    fn update(&mut self, seconds: f32, cx: &mut Context) {
        self.since_pad_press_s += seconds;
        for place in &mut cx.setup.arena.seats {
            place.take_if(|seat| {
                seat.controller != Controller::Keyboard
                    && cx.controllers.get(seat.controller).is_none()
            });
        }
        self.ready_s = if Self::obstacle(cx).is_none() { self.ready_s + seconds } else { 0.0 };
        if self.ready_s >= START_DELAY_S {
            let arena = &mut cx.setup.arena;
            arena.seats.iter_mut().flatten().for_each(|seat| seat.is_ready = false);
            arena.wins = Default::default();
            cx.open(Route::Match);
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let arena = &cx.setup.arena;
        let goal = match arena.goal {
            MatchGoal::Versus => "Against each other".into(),
            MatchGoal::Waves(tier) => format!("Together against waves, from tier {tier}"),
        };
        let pilots = if arena.pilots.is_empty() {
            String::new()
        } else {
            format!("With {}", counted(arena.pilots.len(), "pilot"))
        };
        let subtitle = join_facts([goal, arena.class.title(), pilots]);
        let dialog = Dialog::new("PICK YOUR SHIPS")
            .subtitle(&subtitle)
            .width(1080.0)
            .prompts(&[prompts::BACK]);
        dialog.show(ui, cx, |ui, cx| {
            ui.scroll("seats", cx.input, |ui| {
                ui.columns(MAX_SEATS, |columns| {
                    for (index, column) in columns.iter_mut().enumerate() {
                        let frame = egui::Frame::new()
                            .fill(theme::ACCENT.gamma_multiply(0.05))
                            .corner_radius(4);
                        frame.inner_margin(if column.is_compact() { 2.0 } else { 10.0 }).show(
                            column,
                            |ui| {
                                ui.take_available_width();
                                self.show_seat(ui, index, cx);
                            },
                        );
                    }
                });
                ui.add_space(10.0);
                ui.text(
                    Self::obstacle(cx).unwrap_or("Starting…"),
                    theme::BODY.in_colour(theme::GOLD),
                );
            });
        });
    }
}
