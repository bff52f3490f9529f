//! What each hint says, and how it looks.

use super::Lesson;
use crate::{
    input::{Action::*, Device},
    prelude::*,
    widgets::prompts::{AIM, CANNON, CURSOR, LASERS, MOVE},
};

const TITLE: TextStyle = TextStyle { size: 17.0, colour: theme::GOLD, ..theme::HEADING };

/// How far the first refit has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RefitStep {
    Take,
    Place,
    /// The new part blocks a lane, or has none.
    ClearLane,
    Apply,
}

/// The words and the prompts of one hint.
#[derive(Clone, Copy)]
pub(crate) struct Card {
    pub(crate) title: &'static str,
    text: &'static str,
    prompts: &'static [Prompt],
}

impl Lesson {
    pub(crate) fn card(self, device: Device) -> Card {
        let (title, text, prompts): (_, _, &[Prompt]) = match self {
            Self::Fly if device == Device::Keyboard => (
                "Fly your ship",
                "Your ship is the white one. Aim with the mouse, or turn with the keys.",
                &[
                    ("Ahead, back", &[Forward, Backward]),
                    ("Turn", AIM.1),
                    ("Sidestep", &[Left, Right]),
                ],
            ),
            Self::Fly => (
                "Fly your ship",
                "Your ship is the white one. It brakes when you let go.",
                &[MOVE, AIM],
            ),
            Self::Mine => (
                "Break a hulk",
                "Hulks are the grey wrecks. Fly close, and shoot through to the bright core. Each \
                 pays Pixels.",
                &[AIM, LASERS, CANNON],
            ),
            Self::Fight => (
                "Destroy the enemy",
                "Follow its red marker, and hold your lasers on its core, the bright disc, until \
                 the bar is empty. Aim the cannon at the small diamond.",
                &[LASERS, CANNON],
            ),
            Self::Refit => (
                "Add a laser to your ship",
                "Pixels buy parts. You can refit anywhere, while no enemy is after you.",
                &[("Refit", &[Refit])],
            ),
            Self::Sing => (
                "Sing your first Voidsong",
                "Three notes are a spell. This one makes your guns fire by themselves for 5 s, \
                 with double damage. Try it on a hulk.",
                &[("Three times", &[Note1])],
            ),
            Self::Shop => (
                "Dock at the trading post",
                "Follow the gold marker, and stop in its ring. It sells better parts, and the \
                 fuel that your thrusters and your generator burn.",
                &[("Dock, once there", &[Interact])],
            ),
            Self::Jump => (
                "Jump to the next system",
                "Follow the marker to the portal, and stop inside it. Each card there shows a \
                 system's goal, its prize and its enemies.",
                &[("Jump, once there", &[Interact])],
            ),
            Self::Repair => (
                "Repair your ship",
                "Parts stay hurt or lost until you pay to mend them. Do it before the next fight.",
                &[("Repair", &[Repair])],
            ),
            Self::Map => (
                "Look at the map",
                "It shows your course. A Warden guards the way out of each tier, so earn Pixels \
                 in the systems near by first.",
                &[("Map", &[Map])],
            ),
            Self::Research => (
                "Choose what to research",
                "Each system that you clear is a turn of research. What you learn lasts the whole \
                 run.",
                &[("Research", &[Research])],
            ),
            Self::System => (
                "Open the system map",
                "Its autopilot flies you to any planet, portal or stargate here, with time sped \
                 up.",
                &[("System map", &[SystemMap])],
            ),
            Self::Travel => (
                "See the other ways to travel",
                "Each tier has a lead: a free side trip to a prize, by one of twelve ways to \
                 travel. Portals offer it too.",
                &[("Travel", &[Travel])],
            ),
        };
        Card { title, text, prompts }
    }
}

impl RefitStep {
    pub(crate) fn card(self) -> Card {
        let (title, text, prompts): (_, _, &[Prompt]) = match self {
            Self::Take => (
                "Take a laser",
                "It is under Beams in the palette, and on the hotbar.",
                &[("Next part", &[NextEntry]), ("The palette", &[Panel])],
            ),
            Self::Place => (
                "Give it a clear lane",
                "A gun cannot fire through its own ship. Pick an empty cell that touches the \
                 ship, where the fan in front of the laser is green.",
                &[CURSOR, ("Place", &[Use]), ("Undo", &[Undo])],
            ),
            Self::ClearLane => (
                "A lane is blocked",
                "The red cross marks the part that is in front of a gun or behind a thruster. \
                 Undo, and try another cell.",
                &[("Undo", &[Undo])],
            ),
            Self::Apply => (
                "Apply the refit",
                "The figures at the right show what you gain. Nothing is paid until now.",
                &[("Apply and fly", &[Apply])],
            ),
        };
        Card { title, text, prompts }
    }
}

impl Card {
    /// Shows the card in the available width, with a `glow` from 0 to 1, and returns its rect.
    pub(crate) fn show(self, ui: &mut Ui, glow: f32, prompter: Prompter) -> Rect {
        let mut prompts = prompter.usable(self.prompts);
        if prompts.is_empty() {
            prompts.push(("It is in the menu", &[Pause]));
        }
        let rect = ui.card(Align::Center, |ui| {
            ui.text(self.title, TITLE);
            ui.text(self.text, theme::ROW);
            prompter.show_passive(ui, Align::Center, &prompts);
        });
        let rim = (1.0 + 2.0 * glow, theme::GOLD.gamma_multiply(0.45 + 0.55 * glow));
        ui.painter().rect_stroke(rect, 5, rim, StrokeKind::Inside);
        rect
    }
}
