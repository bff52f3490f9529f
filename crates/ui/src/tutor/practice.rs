//! Counts the use of each key in flight, so that its prompt can go once it is known.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::{
    Options,
    input::{Action, Input, steering},
};

/// An action is known after this many presses, or seconds of holding it.
const USES_TO_KNOW: f32 = 4.0;

#[derive(Debug, Default)]
pub(crate) struct Practice(BTreeMap<Action, f32>);

impl Practice {
    pub(crate) fn press(&mut self, action: Action, options: &mut Options) {
        self.add(action, 1.0, options);
    }

    /// Counts the time for which the player moves and fires. Any movement counts as `Forward`.
    pub(crate) fn update(&mut self, seconds: f32, input: &Input, options: &mut Options) {
        let moving = (steering::movement(input) != Vec2::ZERO).then_some(Action::Forward);
        let triggers = [Action::Trigger1, Action::Trigger2].into_iter();
        for action in triggers.filter(|&trigger| input.is_held(trigger)).chain(moving) {
            self.add(action, seconds, options);
        }
    }

    fn add(&mut self, action: Action, uses: f32, options: &mut Options) {
        let total = self.0.entry(action).or_default();
        *total += uses;
        if *total >= USES_TO_KNOW {
            options.known_keys.insert(action);
            self.0.remove(&action);
        }
    }
}
