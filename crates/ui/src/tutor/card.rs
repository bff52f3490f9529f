//! What each hint says, and how it looks.

use egui::{Align, Align2, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use super::Lesson;
use crate::{
    bindings::Action::*,
    devices::Device,
    pen::Pen,
    prompts::{AIM, CANNON, CURSOR, LASERS, MOVE, Prompt, Prompter},
    theme::{self, Face},
};

const TITLE: Face = Face { size: 17.0, ..theme::HEADING };
const PADDING: egui::Vec2 = vec2(14.0, 8.0);

/// How far the first refit has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RefitStep {
    Take,
    Place,
    Apply,
}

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
                "It is the cyan one, and goes the way that it faces. Or move the mouse, to aim \
                 with that.",
                &[
                    ("Ahead, back", &[Forward, Backward]),
                    ("Turn", AIM.1),
                    ("Sidestep", &[Left, Right]),
                ],
            ),
            Self::Fly => (
                "Fly your ship",
                "It is the cyan one. It brakes by itself when you let go.",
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
                 twice as hard, so aim at a hulk or at nothing.",
                &[("Three times", &[Note1])],
            ),
            Self::Shop => (
                "Dock at the trading post",
                "Follow the gold marker, and stop in its ring. It sells better parts, and the \
                 fuel that your thrusters and your generator burn.",
                &[("Dock, once there", &[Interact])],
            ),
            Self::Jump => (
                "Take the portal's bridge",
                "Follow the marker to the portal, and stop inside it. Bridges lead from star to \
                 star, all the way to the centre of the galaxy.",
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
                &[("System map", &[Scan])],
            ),
            Self::Travel => (
                "See the other ways to travel",
                "Bridges are one way of twelve. The rest are shortcuts, each with its own price \
                 and risk.",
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
                "It is under Weapons, in the list of parts.",
                &[("The list", &[Panel]), ("Find it", &[MenuUp, MenuDown]), ("Take", &[Use])],
            ),
            Self::Place => (
                "Put it on the ship",
                "Pick an empty cell at the front that touches another part.",
                &[CURSOR, ("Place", &[Use]), ("Undo", &[Undo])],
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
    /// Draws it in a `width` from the middle of its `top` down, with a `glow` from 0 to 1.
    pub(crate) fn draw(
        self,
        painter: &Painter,
        (top, width): (Pos2, f32),
        glow: f32,
        prompter: Prompter,
    ) -> Rect {
        let (backing, width) = (painter.add(Shape::Noop), width - 2.0 * PADDING.x);
        let line = |at, text, face, rows| {
            painter.write_within(at, Align2::CENTER_TOP, text, face, (width, rows))
        };
        let title = line(top + vec2(0.0, PADDING.y), self.title, TITLE.in_colour(theme::GOLD), 1);
        let text = line(title.center_bottom() + vec2(0.0, 2.0), self.text, theme::ROW, 3);
        let mut prompts = prompter.usable(self.prompts);
        if prompts.is_empty() {
            prompts.push(("It is in the menu", &[Pause]));
        }
        let caps = prompter.bare_row(
            painter,
            text.center_bottom() + vec2(0.0, 16.0),
            Align::Center,
            &prompts,
        );
        let room = caps.into_iter().fold(title.union(text), Rect::union).expand2(PADDING);
        let rim = Stroke::new(1.0 + 2.0 * glow, theme::GOLD.gamma_multiply(0.45 + 0.55 * glow));
        painter.set(
            backing,
            egui::epaint::RectShape::new(room, 6, theme::PANEL, rim, StrokeKind::Inside),
        );
        room
    }
}
