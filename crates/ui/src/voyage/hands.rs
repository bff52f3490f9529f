//! From keys, buttons and the pointer to actions on the screens of a run.

use egui::{Pos2, Rect};
use glam::Vec2;
use hullsong_game::{Difficulty, Order, View};
use winit::{event::MouseButton, keyboard::KeyCode};

use super::{Question, Screen, Spot, Voyage, in_points};
use crate::{
    Control, Request,
    bindings::Action,
    input::CLICK_SLOP,
    keymap::{Keymap, Press},
    lists::cycled,
    typing::Typing,
};

/// Where a button has two meanings, the earlier one counts.
const ON_A_BOARD: &[Action] = {
    use Action::*;
    &[MenuUp, MenuDown, MenuLess, MenuMore, Choose, Erase, Back, Interact]
};
const ON_A_GRID: &[Action] = {
    use Action::*;
    &[
        MenuUp,
        MenuDown,
        MenuLess,
        MenuMore,
        Choose,
        Erase,
        PreviousSystem,
        NextSystem,
        Back,
        Songbook,
        Research,
    ]
};
const ON_THE_MAP: &[Action] = {
    use Action::*;
    &[Choose, Back, Panel, PreviousSystem, NextSystem, ZoomToFit, Find, Travel, Map]
};
const ON_THE_ORRERY: &[Action] = {
    use Action::*;
    &[MenuUp, MenuDown, Choose, Back, MapCloser, MapFarther, Panel, Interact, Scan]
};
const ON_THE_DIAL: &[Action] = {
    use Action::*;
    &[MenuUp, MenuDown, MenuLess, MenuMore, Erase, Back, Choose]
};
const IN_TYPING: &[Action] = {
    use Action::*;
    &[MenuUp, MenuDown, MenuLess, MenuMore, Use, Erase, Panel, Cancel, Pause]
};

enum Touch {
    Press(Press),
    /// What this does in flight.
    Summon(Action),
    /// The pause menu's row moves the run's difficulty by this many steps.
    StepDifficulty(i32),
    /// The pause menu asks for a named copy of the run.
    SaveCopy,
    Type(char),
    Move(Pos2),
    Release,
    Wheel(f32),
}

pub(super) struct Hands {
    /// Since the last frame.
    touches: Vec<Touch>,
    pointer: Pos2,
    /// How far the pointer has dragged the map.
    dragged: Option<f32>,
    /// As the last picture left them. The last is on top.
    spots: Vec<(Rect, Spot)>,
    screen: Rect,
}

impl Default for Hands {
    fn default() -> Self {
        let screen = Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0));
        Self {
            touches: Vec::new(),
            pointer: screen.center(),
            dragged: None,
            spots: Vec::new(),
            screen,
        }
    }
}

impl Hands {
    pub(super) fn see(&mut self, screen: Rect, spots: Vec<(Rect, Spot)>) {
        (self.screen, self.spots) = (screen, spots);
    }

    pub(super) fn let_go(&mut self) {
        self.touches.clear();
        self.dragged = None;
    }

    fn spot(&self) -> Option<Spot> {
        self.spots.iter().rev().find(|(rect, _)| rect.contains(self.pointer)).map(|it| it.1)
    }
}

impl Voyage {
    pub(crate) fn press(&mut self, press: Press) {
        self.hands.touches.push(Touch::Press(press));
    }

    pub(crate) fn summon(&mut self, action: Action) {
        self.hands.touches.push(Touch::Summon(action));
    }

    pub(crate) fn step_difficulty(&mut self, steps: i32) {
        self.hands.touches.push(Touch::StepDifficulty(steps));
    }

    pub(crate) fn ask_to_save_a_copy(&mut self) {
        self.hands.touches.push(Touch::SaveCopy);
    }

    pub(crate) fn release(&mut self, control: Control) {
        self.hands.touches.extend(matches!(control, Control::Mouse(_)).then_some(Touch::Release));
    }

    pub(crate) fn type_in(&mut self, character: char) {
        self.hands.touches.push(Touch::Type(character));
    }

    /// `at` is a share of the window.
    pub(crate) fn point(&mut self, at: Vec2) {
        self.hands.touches.push(Touch::Move(in_points(at, self.hands.screen)));
    }

    pub(crate) fn turn_wheel(&mut self, notches: f32) {
        self.hands.touches.push(Touch::Wheel(notches));
    }

    pub(super) fn answer_hands(&mut self, view: View, keymap: &Keymap) {
        for touch in std::mem::take(&mut self.hands.touches) {
            match (touch, self.screens.last_mut()) {
                (Touch::Press(Press::Control(Control::Mouse(button))), Some(_)) => {
                    self.click(button, view)
                }
                (Touch::Press(press), screen) => {
                    let among = |actions: &[Action]| press.meaning(keymap, actions);
                    let action = match (screen, press) {
                        (None, _) => None,
                        (Some(Screen::Board(_)), _) => among(ON_A_BOARD),
                        (Some(Screen::Map(_)), _) => among(ON_THE_MAP),
                        // A space may be typed in an address.
                        (Some(Screen::Dial(_)), Press::Control(Control::Key(KeyCode::Space))) => {
                            None
                        }
                        (Some(Screen::Dial(_)), _) => among(ON_THE_DIAL),
                        (Some(Screen::Orrery(_)), _) => among(ON_THE_ORRERY),
                        (Some(Screen::Songbook(_) | Screen::Research(_)), _) => among(ON_A_GRID),
                        (Some(Screen::Typing(..)), Press::Control(Control::Key(key))) => {
                            Typing::action_of(key)
                        }
                        (Some(Screen::Typing(..)), _) => among(IN_TYPING),
                    };
                    action.into_iter().for_each(|action| self.act(action, view));
                }
                (Touch::Type(character), Some(Screen::Typing(_, typing))) => {
                    typing.type_in(character)
                }
                (Touch::Type(character), Some(Screen::Dial(dial))) => {
                    dial.type_in(character).into_iter().for_each(|deed| self.carry_out(deed, view));
                }
                (Touch::Summon(action), _) => self.act(action, view),
                (Touch::StepDifficulty(steps), _) => self.requests.extend(view.run().map(|run| {
                    let difficulty = cycled(Difficulty::ALL, run.difficulty() as usize, steps);
                    Request::Order(Order::SetDifficulty(difficulty))
                })),
                (Touch::SaveCopy, _) => match view.run() {
                    Some(run) if run.difficulty().allows_copies() => {
                        self.ask(Question::SaveName, "")
                    }
                    _ => self.complain("On Hard there are no copies. The run saves itself.".into()),
                },
                (Touch::Wheel(notches), Some(Screen::Research(_))) if notches.abs() >= 0.5 => {
                    self.act(
                        if notches > 0.0 { Action::NextSystem } else { Action::PreviousSystem },
                        view,
                    );
                }
                (Touch::Wheel(notches), Some(Screen::Orrery(_))) if notches.abs() >= 0.5 => {
                    self.act(
                        if notches > 0.0 { Action::MapCloser } else { Action::MapFarther },
                        view,
                    );
                }
                (Touch::Move(to), _) => self.follow_pointer(to),
                (Touch::Release, Some(Screen::Map(map))) => {
                    let is_click = self.hands.dragged.take().is_some_and(|it| it < CLICK_SLOP);
                    view.run()
                        .filter(|_| is_click)
                        .into_iter()
                        .for_each(|run| map.pick_near(self.hands.pointer, run));
                }
                (Touch::Wheel(notches), Some(Screen::Map(map))) => {
                    map.turn_wheel(notches, self.hands.pointer)
                }
                (Touch::Wheel(notches), Some(Screen::Board(_))) if notches.abs() >= 0.5 => {
                    self.act(if notches > 0.0 { Action::MenuUp } else { Action::MenuDown }, view);
                }
                _ => {}
            }
        }
    }

    fn follow_pointer(&mut self, to: Pos2) {
        let moved = to - std::mem::replace(&mut self.hands.pointer, to);
        match (self.screens.last_mut(), self.hands.spot()) {
            _ if moved == egui::Vec2::ZERO => {}
            (Some(Screen::Map(map)), _) => {
                if let Some(dragged) = &mut self.hands.dragged {
                    *dragged += moved.length();
                    map.drag(moved);
                }
            }
            (Some(screen), Some(Spot::Item(item, _))) => screen.point_at(item),
            _ => {}
        }
    }

    fn click(&mut self, button: MouseButton, view: View) {
        match (self.hands.spot(), self.screens.last_mut()) {
            (Some(Spot::Item(item, action)), Some(screen)) => {
                screen.point_at(item);
                self.act(if button == MouseButton::Right { Action::Erase } else { action }, view);
            }
            (Some(Spot::Act(action)), _) => self.act(action, view),
            (Some(Spot::Rung(rung)), Some(Screen::Map(map))) => map.zoom_to_rung(rung),
            (None, Some(Screen::Map(_))) => self.hands.dragged = Some(0.0),
            _ => {}
        }
    }
}

impl Screen {
    fn point_at(&mut self, item: usize) {
        match self {
            Self::Board(sheet) => sheet.selected = item,
            Self::Typing(_, typing) => typing.point_at(item),
            Self::Songbook(book) => book.point_at(item),
            Self::Research(laboratory) => laboratory.selected = item,
            Self::Dial(dial) => dial.selected = item,
            Self::Orrery(orrery) => orrery.selected = item,
            Self::Map(_) => {}
        }
    }
}
