//! The table of bindings, as the player has changed it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    bindings::{Action, Binding, Place},
    devices::{Control, Device},
};

type Changes = BTreeMap<Action, Vec<Binding>>;

/// It holds only what differs from stock, so that a later version can add actions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Changes")]
pub(crate) struct Keymap(Changes);

/// What a list is to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    Control(Control),
    /// An action that needs no looking up, as from a flick of the stick.
    Action(Action),
}

impl Press {
    /// The first of some `actions` that it does.
    pub(crate) fn meaning(self, keymap: &Keymap, actions: &[Action]) -> Option<Action> {
        match self {
            Self::Control(control) => keymap.meaning(control, actions),
            Self::Action(action) => actions.contains(&action).then_some(action),
        }
    }
}

/// What a rebinding did to an action that had the same control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Displaced {
    pub(crate) action: Action,
    /// What it has instead.
    pub(crate) onto: Option<Binding>,
}

/// Why a rebinding was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objection {
    /// Everywhere but in flight, the mouse points and clicks.
    NotByMouse,
    /// This action would be left with nothing.
    Needed(Action),
}

impl Keymap {
    /// The keys and buttons of an action.
    fn pressed(&self, action: Action) -> impl Iterator<Item = Binding> + use<'_> {
        let all = self.0.get(&action).map_or(action.stock_bindings(), Vec::as_slice);
        all.iter().copied().filter(|it| !it.is_fixed())
    }

    pub(crate) fn bindings(&self, action: Action) -> impl Iterator<Item = Binding> + use<'_> {
        self.pressed(action)
            .chain(action.stock_bindings().iter().copied().filter(|it| it.is_fixed()))
    }

    pub(crate) fn has(&self, action: Action, binding: impl Into<Binding>) -> bool {
        let binding = binding.into();
        self.bindings(action).any(|it| it == binding)
    }

    /// The first of some `actions` that a binding does.
    pub(crate) fn meaning(
        &self,
        binding: impl Into<Binding>,
        actions: &[Action],
    ) -> Option<Action> {
        let binding = binding.into();
        actions.iter().copied().find(|&it| self.has(it, binding))
    }

    /// What a binding does in a `place`.
    pub(crate) fn meaning_in(&self, place: Place, binding: Binding) -> Option<Action> {
        Action::ALL.iter().copied().find(|&it| it.is_heard(place) && self.has(it, binding))
    }

    /// The binding that a prompt shows for a `device`. With the mouse in hand, keys come second.
    pub(crate) fn shown(&self, action: Action, device: Device) -> Option<Binding> {
        let on = |device| self.bindings(action).find(|it| it.device() == device);
        on(device).or_else(|| on(Device::Keyboard).filter(|_| device == Device::KeyboardAndMouse))
    }

    /// Puts `binding` in place of the action's first one on the same device. Another action that had
    /// it in the same place gets that one in exchange, if it is free to.
    pub(crate) fn rebind(
        &mut self,
        action: Action,
        binding: Binding,
    ) -> Result<Vec<Displaced>, Objection> {
        let is_for_flight = action.is_heard(Place::InRun) && !action.is_heard(Place::InWorkshop);
        if matches!(binding, Binding::Mouse(_)) && !is_for_flight {
            return Err(Objection::NotByMouse);
        }
        let old = self.pressed(action).find(|it| it.device() == binding.device());
        let (mut after, mut displaced) = (self.clone(), Vec::new());
        after.replace(action, old, Some(binding));
        for rival in self.rivals(action, binding) {
            let onto = old.filter(|&it| after.rivals(rival, it).next().is_none());
            after.replace(rival, Some(binding), onto);
            displaced.push(Displaced { action: rival, onto });
        }
        after.lacking().map_or(Ok(()), |it| Err(Objection::Needed(it)))?;
        *self = after;
        Ok(displaced)
    }

    /// The other actions that `binding` does where `action` is heard. Two that share it in stock are
    /// told apart by what is on the screen.
    fn rivals(&self, action: Action, binding: Binding) -> impl Iterator<Item = Action> + use<'_> {
        Action::ALL.iter().copied().filter(move |&other| {
            other != action
                && self.has(other, binding)
                && other.places().iter().any(|&it| action.is_heard(it))
                && ![action, other].iter().all(|it| it.stock_bindings().contains(&binding))
        })
    }

    fn replace(&mut self, action: Action, old: Option<Binding>, new: Option<Binding>) {
        let mut list: Vec<_> =
            self.pressed(action).filter(|&it| Some(it) != new || new == old).collect();
        let place = list.iter().position(|&it| Some(it) == old);
        list.splice(place.map_or(0..0, |it| it..it + 1), new);
        self.0.remove(&action);
        if !self.pressed(action).eq(list.iter().copied()) {
            self.0.insert(action, list);
        }
    }

    /// A vital action that the keyboard or the pad cannot do.
    fn lacking(&self) -> Option<Action> {
        let works_on = |action, device| {
            self.pressed(action).any(|it| {
                it.device() == device
                    && !matches!(it, Binding::Ctrl(_))
                    && self.rivals(action, it).next().is_none()
            })
        };
        let vital = Action::ALL.iter().copied().filter(|it| it.is_vital());
        vital.into_iter().find(|&it| !works_on(it, Device::Keyboard) || !works_on(it, Device::Pad))
    }
}

impl TryFrom<Changes> for Keymap {
    type Error = String;

    fn try_from(mut changes: Changes) -> Result<Self, String> {
        for binding in changes.values_mut().flatten() {
            if let Binding::Ctrl(letter) = binding {
                letter.make_ascii_lowercase();
            }
        }
        // What the player has written comes before what is stock, in this version or a later one.
        let mut keymap = Self(changes.clone());
        for (&action, bindings) in &changes {
            for &binding in bindings.iter().filter(|it| !it.is_fixed()) {
                let rivals = keymap.rivals(action, binding).filter(|it| !changes.contains_key(it));
                for rival in Vec::from_iter(rivals) {
                    keymap.replace(rival, Some(binding), None);
                }
            }
        }
        let lack = |it: Action| format!("“{}” needs a key and a pad button of its own", it.label());
        keymap.lacking().map(lack).map_or(Ok(keymap), Err)
    }
}

#[cfg(test)]
mod tests {
    use winit::{event::MouseButton, keyboard::KeyCode::*};

    use super::{Binding::*, *};
    use crate::PadButton;

    #[test]
    fn a_key_in_use_is_exchanged_only_where_both_actions_are_heard() {
        let mut keymap = Keymap::default();
        let displaced = keymap.rebind(Action::Trigger1, Key(KeyE)).unwrap();
        assert_eq!(displaced, [Displaced { action: Action::Interact, onto: Some(Key(Space)) }]);
        assert!(
            keymap.has(Action::NextEntry, Key(KeyE)) && !keymap.has(Action::Trigger1, Key(Space))
        );
        assert!(keymap.has(Action::Trigger1, Pad(PadButton::RightTrigger)));
        keymap.rebind(Action::Trigger1, Key(Space)).unwrap();
        assert_eq!(keymap, Keymap::default());
    }

    #[test]
    fn a_key_that_a_file_gives_to_one_action_is_taken_from_another() {
        let keymap = Keymap::try_from(Changes::from([(Action::Forward, vec![Key(KeyS)])])).unwrap();
        assert!(keymap.has(Action::Forward, Key(KeyS)) && !keymap.has(Action::Backward, Key(KeyS)));
        assert!(keymap.has(Action::Backward, Key(ArrowDown)));
    }

    #[test]
    fn no_rebinding_takes_the_way_back_to_the_menu() {
        let mut keymap = Keymap::default();
        let start = Pad(PadButton::Start);
        assert_eq!(keymap.rebind(Action::Cargo, start), Err(Objection::Needed(Action::Pause)));
        assert_eq!(
            keymap.rebind(Action::Back, Mouse(MouseButton::Left)),
            Err(Objection::NotByMouse)
        );
        assert_eq!(keymap, Keymap::default());
    }

    #[test]
    fn no_two_actions_of_one_place_ever_come_to_share_a_control() {
        let controls: Vec<_> = Action::ALL.iter().flat_map(|it| it.stock_bindings()).collect();
        let (mut keymap, mut made) = (Keymap::default(), 0);
        for step in 0..1500 {
            let (action, &binding) = (
                Action::ALL[step * 37 % (Action::ALL.len() - 2)],
                controls[step * 101 % controls.len()],
            );
            made += usize::from(!binding.is_fixed() && keymap.rebind(action, binding).is_ok());
            for &action in Action::ALL {
                assert!(
                    keymap.pressed(action).all(|it| keymap.rivals(action, it).next().is_none())
                );
            }
        }
        assert!(made > 750, "{made}");
    }
}
