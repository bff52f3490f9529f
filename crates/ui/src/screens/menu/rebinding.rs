//! Waiting for the key or button that an action is to be bound to.

use hullsong_sound::Sound;
use winit::keyboard::KeyCode;

use crate::{
    input::{Action, Binding, CTRL_KEYS, Control, Displaced, Input, Press, RebindError, Scope},
    stack::Context,
};

/// Every button of a pad can be bound, so none can cancel a rebinding. Waiting this long does.
const TIMEOUT_S: f32 = 5.0;

/// A rebinding that waits for its press.
#[derive(Clone, Copy)]
pub(super) struct Rebinding {
    action: Action,
    left_s: f32,
}

impl Rebinding {
    pub(super) fn new(action: Action) -> Self {
        Self { action, left_s: TIMEOUT_S }
    }

    /// The rebinding `seconds` later, unless it has timed out by then.
    pub(super) fn after(self, seconds: f32) -> Option<Self> {
        (self.left_s > seconds).then_some(Self { left_s: self.left_s - seconds, ..self })
    }

    pub(super) fn instruction(self) -> String {
        format!("Press a key or a button, or wait {} s to keep it", self.left_s.ceil())
    }

    /// Whether a press only begins a shortcut, as Ctrl does in the workshop.
    pub(super) fn is_modifier(self, control: Control) -> bool {
        self.action.applies_in(Scope::Workshop) && CTRL_KEYS.map(Control::Key).contains(&control)
    }

    /// Binds the action to a press, and returns what the player should know of the outcome.
    pub(super) fn finish(self, control: Control, cx: &mut Context) -> Option<String> {
        let takes_shortcuts = self.action.scopes() == [Scope::Workshop];
        let shortcut = cx.input.shortcut(Press::Control(control)).filter(|_| takes_shortcuts);
        let binding = shortcut.map_or(control.into(), Binding::Ctrl);
        // Escape cancels, unless it is a default key of the action.
        if binding == Binding::Key(KeyCode::Escape)
            && !self.action.default_bindings().contains(&binding)
        {
            cx.play(Sound::Refuse);
            return None;
        }
        let outcome = cx.options.controls.rebind(self.action, binding);
        cx.play(if outcome.is_ok() { Sound::MenuChoose } else { Sound::Refuse });
        describe(outcome, &cx.input.name_of(binding), cx.input)
    }
}

/// `name` is that of the key or button that was pressed.
fn describe(
    outcome: Result<Vec<Displaced>, RebindError>,
    name: &str,
    input: &Input,
) -> Option<String> {
    let describe_loss = |Displaced { action, replacement }| {
        let now = replacement
            .map_or("has lost it".into(), |binding| format!("now has {}", input.name_of(binding)));
        format!("“{}” had {name}, and {now}.", action.label())
    };
    match outcome {
        Ok(displaced) => {
            displaced.into_iter().map(describe_loss).reduce(|all, next| format!("{all} {next}"))
        }
        Err(RebindError::MouseOutsideFlight) => {
            Some("Only what is done in flight can have a mouse button.".into())
        }
        Err(RebindError::Essential(other)) => {
            Some(format!("“{}” needs {name}. Give that another one first.", other.label()))
        }
    }
}
