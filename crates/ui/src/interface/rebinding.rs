//! Listens for the key or button that an action is to have.

use hullsong_sound::Sound;
use winit::keyboard::KeyCode;

use super::{Interface, Request};
use crate::{
    Control,
    bindings::{Action, Binding, Place},
    input::CTRL,
    keymap::{Displaced, Objection},
    menu::Item,
};

/// Every button of a pad can be bound, so none can mean “never mind”, and waiting does.
pub(super) const PATIENCE_S: f32 = 5.0;

impl Interface {
    /// The action that the next press is for.
    pub(super) fn awaited(&self) -> Option<Action> {
        let menu = self.menus.last().filter(|it| it.listening_s.is_some())?;
        if let Item::Binding(action) = menu.item() { Some(action) } else { None }
    }

    pub(super) fn lose_patience(&mut self, seconds: f32) {
        if let Some(menu) = self.menus.last_mut() {
            menu.listening_s = menu.listening_s.map(|it| it - seconds).filter(|&it| it > 0.0);
        }
    }

    pub(super) fn rebind(&mut self, action: Action, control: Control) {
        let takes_shortcuts = action.places() == [Place::InWorkshop];
        let binding = match control {
            // In the workshop, Ctrl only ever begins a shortcut.
            Control::Key(key) if CTRL.contains(&key) && action.is_heard(Place::InWorkshop) => {
                return;
            }
            Control::Key(key) if takes_shortcuts && self.input.holds_ctrl() => {
                self.input.shortcut(key)
            }
            Control::Key(KeyCode::Escape) => {
                Some(control.into()).filter(|it| action.stock_bindings().contains(it))
            }
            _ => Some(control.into()),
        };
        let outcome = binding.map(|it| (it, self.options.controls.rebind(action, it)));
        self.input.set_up(&self.options);
        self.input.release(control);
        let is_refused = outcome.as_ref().is_none_or(|it| it.1.is_err());
        self.requests.push(Request::Play(if is_refused {
            Sound::Refuse
        } else {
            Sound::MenuChoose
        }));
        let remark = outcome.and_then(|(binding, outcome)| self.remark_on(binding, outcome));
        if let Some(menu) = self.menus.last_mut() {
            (menu.listening_s, menu.remark) = (None, remark);
        }
    }

    fn remark_on(
        &self,
        binding: Binding,
        outcome: Result<Vec<Displaced>, Objection>,
    ) -> Option<String> {
        let name = self.input.name_of(binding);
        let tell = |it: Displaced| match it.onto {
            Some(onto) => format!(
                "“{}” had {name}, and now has {}.",
                it.action.label(),
                self.input.name_of(onto)
            ),
            None => format!("“{}” had {name}, and has lost it.", it.action.label()),
        };
        match outcome {
            Ok(displaced) => {
                displaced.into_iter().map(tell).reduce(|all, it| format!("{all} {it}"))
            }
            Err(Objection::NotByMouse) => {
                Some("Only what is done in flight can have a mouse button.".into())
            }
            Err(Objection::Needed(other)) => {
                Some(format!("“{}” needs {name}. Give that another one first.", other.label()))
            }
        }
    }
}
