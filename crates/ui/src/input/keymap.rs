//! The bindings of every action, with the player's changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, Binding, Device, Scope};

type Overrides = BTreeMap<Action, Vec<Binding>>;

/// The player's bindings. Only those that differ from the defaults are stored, so that a later
/// version can add actions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Overrides")]
pub(crate) struct Keymap(Overrides);

/// An action that lost a binding to another action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Displaced {
    pub(crate) action: Action,
    /// The binding that the action got in exchange.
    pub(crate) replacement: Option<Binding>,
}

/// Why a rebinding was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RebindError {
    /// Outside flight, the mouse's buttons are for clicking.
    MouseOutsideFlight,
    /// This essential action would be left with no key or no pad button.
    Essential(Action),
}

impl Keymap {
    /// The bindings of an action that the player can change.
    fn rebindable(&self, action: Action) -> impl Iterator<Item = Binding> + use<'_> {
        let all = self.0.get(&action).map_or(action.default_bindings(), Vec::as_slice);
        all.iter().copied().filter(|binding| !binding.is_fixed())
    }

    pub(crate) fn bindings(&self, action: Action) -> impl Iterator<Item = Binding> + use<'_> {
        let fixed = action.default_bindings().iter().copied().filter(|binding| binding.is_fixed());
        self.rebindable(action).chain(fixed)
    }

    pub(crate) fn is_bound(&self, action: Action, binding: impl Into<Binding>) -> bool {
        let binding = binding.into();
        self.bindings(action).any(|bound| bound == binding)
    }

    /// The binding that a prompt shows for a `device`. A mouse user sees a key if there is no button.
    pub(crate) fn shown(&self, action: Action, device: Device) -> Option<Binding> {
        let on = |device| self.bindings(action).find(|binding| binding.device() == device);
        on(device).or_else(|| on(Device::Keyboard).filter(|_| device == Device::KeyboardAndMouse))
    }

    /// Replaces the action's first binding on the same device with `binding`. A conflicting action
    /// gets the old binding in exchange, unless that would conflict too.
    pub(crate) fn rebind(
        &mut self,
        action: Action,
        binding: Binding,
    ) -> Result<Vec<Displaced>, RebindError> {
        let is_for_flight = action.applies_in(Scope::Run) && !action.applies_in(Scope::Workshop);
        if matches!(binding, Binding::Mouse(_)) && !is_for_flight {
            return Err(RebindError::MouseOutsideFlight);
        }
        let old = self.rebindable(action).find(|old| old.device() == binding.device());
        let mut changed = self.clone();
        let mut displaced = Vec::new();
        changed.replace(action, old, Some(binding));
        for other in self.conflicts(action, binding) {
            let replacement = old.filter(|&old| changed.conflicts(other, old).next().is_none());
            changed.replace(other, Some(binding), replacement);
            displaced.push(Displaced { action: other, replacement });
        }
        if let Some(essential) = changed.unbound_essential() {
            return Err(RebindError::Essential(essential));
        }
        *self = changed;
        Ok(displaced)
    }

    /// The other actions that `binding` triggers in a scope of `action`. Two actions that share a
    /// binding by default do not conflict, because their screen tells them apart.
    fn conflicts(
        &self,
        action: Action,
        binding: Binding,
    ) -> impl Iterator<Item = Action> + use<'_> {
        let is_default = move |action: Action| action.default_bindings().contains(&binding);
        Action::ALL.iter().copied().filter(move |&other| {
            other != action
                && self.is_bound(other, binding)
                && other.scopes().iter().any(|&scope| action.applies_in(scope))
                && !(is_default(action) && is_default(other))
        })
    }

    fn replace(&mut self, action: Action, old: Option<Binding>, new: Option<Binding>) {
        let mut bindings: Vec<_> =
            self.rebindable(action).filter(|&binding| Some(binding) != new || new == old).collect();
        let position = bindings.iter().position(|&binding| Some(binding) == old);
        bindings.splice(position.map_or(0..0, |index| index..index + 1), new);
        self.0.remove(&action);
        if !self.rebindable(action).eq(bindings.iter().copied()) {
            self.0.insert(action, bindings);
        }
    }

    /// An essential action that lacks a key or a pad button of its own.
    fn unbound_essential(&self) -> Option<Action> {
        let works_on = |action, device| {
            self.rebindable(action).any(|binding| {
                binding.device() == device
                    && !matches!(binding, Binding::Ctrl(_))
                    && self.conflicts(action, binding).next().is_none()
            })
        };
        let mut essential = Action::ALL.iter().copied().filter(|action| action.is_essential());
        essential
            .find(|&action| !works_on(action, Device::Keyboard) || !works_on(action, Device::Pad))
    }
}

impl TryFrom<Overrides> for Keymap {
    type Error = String;

    fn try_from(mut overrides: Overrides) -> Result<Self, String> {
        for binding in overrides.values_mut().flatten() {
            if let Binding::Ctrl(letter) = binding {
                letter.make_ascii_lowercase();
            }
        }
        // A binding in the file wins over a default one, also over one that a later version adds.
        let mut keymap = Self(overrides.clone());
        for (&action, bindings) in &overrides {
            for &binding in bindings.iter().filter(|binding| !binding.is_fixed()) {
                let conflicts = Vec::from_iter(keymap.conflicts(action, binding));
                for other in conflicts.into_iter().filter(|other| !overrides.contains_key(other)) {
                    keymap.replace(other, Some(binding), None);
                }
            }
        }
        match keymap.unbound_essential() {
            Some(action) => {
                Err(format!("“{}” needs a key and a pad button of its own", action.label()))
            }
            None => Ok(keymap),
        }
    }
}

#[cfg(test)]
mod tests {
    use winit::{event::MouseButton, keyboard::KeyCode::*};

    use super::{Binding::*, *};
    use crate::PadButton;

    #[test]
    fn a_key_in_use_is_exchanged_only_where_both_actions_apply() {
        let mut keymap = Keymap::default();
        let displaced = keymap.rebind(Action::Trigger1, Key(KeyE)).unwrap();
        assert_eq!(
            displaced,
            [Displaced { action: Action::Interact, replacement: Some(Key(Space)) }]
        );
        assert!(
            keymap.is_bound(Action::NextEntry, Key(KeyE))
                && !keymap.is_bound(Action::Trigger1, Key(Space))
        );
        assert!(keymap.is_bound(Action::Trigger1, Pad(PadButton::RightTrigger)));
        keymap.rebind(Action::Trigger1, Key(Space)).unwrap();
        assert_eq!(keymap, Keymap::default());
    }

    #[test]
    fn a_key_that_a_file_gives_to_one_action_is_taken_from_another() {
        let keymap =
            Keymap::try_from(Overrides::from([(Action::Forward, vec![Key(KeyS)])])).unwrap();
        assert!(
            keymap.is_bound(Action::Forward, Key(KeyS))
                && !keymap.is_bound(Action::Backward, Key(KeyS))
        );
        assert!(keymap.is_bound(Action::Backward, Key(ArrowDown)));
    }

    #[test]
    fn no_rebinding_takes_the_way_back_to_the_menu() {
        let mut keymap = Keymap::default();
        let start = Pad(PadButton::Start);
        assert_eq!(keymap.rebind(Action::Cargo, start), Err(RebindError::Essential(Action::Pause)));
        assert_eq!(
            keymap.rebind(Action::Back, Mouse(MouseButton::Left)),
            Err(RebindError::MouseOutsideFlight)
        );
        assert_eq!(keymap, Keymap::default());
    }

    #[test]
    fn no_two_actions_of_one_scope_ever_come_to_share_a_control() {
        let controls: Vec<_> =
            Action::ALL.iter().flat_map(|action| action.default_bindings()).collect();
        let mut keymap = Keymap::default();
        let mut made = 0;
        for step in 0..1500 {
            let action = Action::ALL[step * 37 % (Action::ALL.len() - 2)];
            let binding = *controls[step * 101 % controls.len()];
            made += usize::from(!binding.is_fixed() && keymap.rebind(action, binding).is_ok());
            for &action in Action::ALL {
                assert!(
                    keymap
                        .rebindable(action)
                        .all(|binding| keymap.conflicts(action, binding).next().is_none())
                );
            }
        }
        assert!(made > 750, "{made}");
    }
}
