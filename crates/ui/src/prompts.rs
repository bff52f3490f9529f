//! Key caps with what they do, for the device in hand.

use egui::{Align, Align2, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, vec2};
use hullsong_ship::{Link, Machines, Ship, Veiling};

use crate::{
    bindings::{Action, Binding},
    devices::Device,
    input::Input,
    pen::Pen,
    theme::{self, Face},
};

const CAP: Face = Face { size: 12.0, weight: 620.0, spacing: 0.0, colour: theme::BRIGHT };
const CAP_SIDE: f32 = 21.0;
const BETWEEN_CAPS: f32 = 3.0;
const BEFORE_LABEL: f32 = 4.0;
const BETWEEN_PROMPTS: f32 = 16.0;
const LINE_HEIGHT: f32 = 27.0;

/// What some actions are called together.
pub(crate) type Prompt = (&'static str, &'static [Action]);

pub(crate) const MOVE: Prompt =
    ("Move", &[Action::Forward, Action::Left, Action::Backward, Action::Right]);
pub(crate) const AIM: Prompt = ("Aim", &[Action::TurnLeft, Action::TurnRight]);
pub(crate) const LASERS: Prompt = ("Lasers", &[Action::Trigger1]);
pub(crate) const CANNON: Prompt = ("Cannon", &[Action::Trigger2]);

const SPARE_BUTTON: [Prompt; 4] = [
    ("Button 1", &[Action::Button1]),
    ("Button 2", &[Action::Button2]),
    ("Button 3", &[Action::Button3]),
    ("Button 4", &[Action::Button4]),
];
type Test = fn(&Machines) -> bool;
/// What each of those works by default, and the parts that do it.
const UNWIRED: [(&str, Test); 4] = [
    ("Release", |it| it.decoupler.is_some()),
    ("Cloak", |it| it.veil.is_some_and(|it| it.does == Veiling::Cloak)),
    ("Phase", |it| it.veil.is_some_and(|it| it.does == Veiling::Phase)),
    ("Choir", |it| it.choir),
];
pub(crate) const WORKSHOP: Prompt = ("Workshop", &[Action::TestFlight]);
pub(crate) const PAUSE: Prompt = ("Pause", &[Action::Pause]);
pub(crate) const SELECT: Prompt = ("Select", &[Action::MenuUp, Action::MenuDown]);
pub(crate) const CHANGE: Prompt = ("Change", &[Action::MenuLess, Action::MenuMore]);
pub(crate) const CURSOR: Prompt =
    ("Cursor", &[Action::MenuLess, Action::MenuUp, Action::MenuDown, Action::MenuMore]);
pub(crate) const CHOOSE: Prompt = ("Choose", &[Action::Choose]);
pub(crate) const BACK: Prompt = ("Back", &[Action::Back]);

/// How to fly a ship, less any trigger that does nothing on it.
pub(crate) fn basics_of(ship: &Ship) -> Vec<Prompt> {
    let has_cannon =
        ship.living().any(|(_, it)| it.machines().gun.is_some_and(|it| it.trigger == 2));
    let cannon = (has_cannon || is_wired(ship, "trigger2")).then_some(CANNON);
    [MOVE, AIM, LASERS].into_iter().chain(cannon).chain([PAUSE]).collect()
}

/// The spare buttons that do something on this ship.
pub(crate) fn spare_buttons_of(ship: &Ship) -> Vec<Prompt> {
    let is_rewired = |part| ship.layout().links().iter().any(|link| link.to.part == part);
    let prompt = |button: usize| {
        let (label, is_meant) = UNWIRED[button];
        if ship.living().any(|(index, part)| is_meant(part.machines()) && !is_rewired(index)) {
            Some((label, SPARE_BUTTON[button].1))
        } else {
            is_wired(ship, &format!("button{}", button + 1)).then_some(SPARE_BUTTON[button])
        }
    };
    (0..SPARE_BUTTON.len()).filter_map(prompt).collect()
}

fn is_wired(ship: &Ship, output: &str) -> bool {
    ship.layout()
        .links()
        .iter()
        .any(|Link { from, to }| from.port.name == output && ship.has(to.part))
}

#[derive(Clone, Copy)]
pub(crate) struct Prompter<'a> {
    pub(crate) input: &'a Input,
    pub(crate) device: Device,
}

impl<'a> Prompter<'a> {
    pub(crate) fn new(input: &'a Input) -> Self {
        Self { input, device: input.device() }
    }

    pub(crate) fn binding_of(self, action: Action) -> Option<Binding> {
        self.input.keymap().shown(action, self.device)
    }

    /// Those of some `prompts` that the device has a control for.
    pub(crate) fn usable(self, prompts: &[Prompt]) -> Vec<Prompt> {
        prompts.iter().copied().filter(|it| self.binding_of(it.1[0]).is_some()).collect()
    }

    /// Draws prompts side by side, with `at` halfway up them, and returns the room that each took.
    /// Those that are too wide for the screen are broken into lines that rise from there.
    pub(crate) fn row(
        self,
        painter: &Painter,
        at: Pos2,
        align: Align,
        prompts: &[Prompt],
    ) -> Vec<Rect> {
        self.row_within(painter, (at, painter.ctx().content_rect().width() - 24.0), align, prompts)
    }

    /// The same, in a `width`.
    pub(crate) fn row_within(
        self,
        painter: &Painter,
        (at, width): (Pos2, f32),
        align: Align,
        prompts: &[Prompt],
    ) -> Vec<Rect> {
        let fits = |line: &[Prompt]| self.width_of(painter, line) <= width;
        let in_a_line = (1..=prompts.len()).map(|lines| prompts.len().div_ceil(lines));
        let count = in_a_line.into_iter().find(|&it| prompts.chunks(it).all(fits)).unwrap_or(1);
        let lines = prompts.chunks(count).zip((0..prompts.len().div_ceil(count)).rev());
        let draw = |(line, rise): (&[Prompt], usize)| {
            let backing = painter.add(Shape::Noop);
            let places =
                self.bare_row(painter, at - vec2(0.0, LINE_HEIGHT * rise as f32), align, line);
            // A planet may lie behind.
            let room =
                places.iter().copied().fold(Rect::NOTHING, Rect::union).expand2(vec2(9.0, 3.0));
            painter.set(backing, Shape::rect_filled(room, 6, theme::NIGHT.gamma_multiply(0.6)));
            places
        };
        lines.flat_map(draw).collect()
    }

    /// Draws them in one line, with nothing behind.
    pub(crate) fn bare_row(
        self,
        painter: &Painter,
        at: Pos2,
        align: Align,
        prompts: &[Prompt],
    ) -> Vec<Rect> {
        self.row_from(
            painter,
            at - vec2(self.width_of(painter, prompts) * align.to_factor(), 0.0),
            prompts,
        )
    }

    fn width_of(self, painter: &Painter, prompts: &[Prompt]) -> f32 {
        let mut unseen = painter.clone();
        unseen.set_invisible();
        self.row_from(&unseen, Pos2::ZERO, prompts).last().map_or(0.0, Rect::right)
    }

    /// Draws a row, and returns the action of the cap that is clicked. A label counts as its last cap.
    pub(crate) fn buttons(
        self,
        ui: &Ui,
        at: Pos2,
        align: Align,
        prompts: &[Prompt],
    ) -> Option<Action> {
        let places = self.row(ui.painter(), at, align, prompts);
        places.into_iter().zip(prompts).find_map(|(place, (label, actions))| {
            let response =
                ui.interact(place.expand(4.0), ui.scope_id().with(("prompt", label)), Sense::CLICK);
            let x = response.interact_pointer_pos().filter(|_| response.clicked())?.x;
            actions
                .get(((x - place.left()) / (CAP_SIDE + BETWEEN_CAPS)) as usize)
                .or(actions.last())
                .copied()
        })
    }

    fn row_from(self, painter: &Painter, mut at: Pos2, prompts: &[Prompt]) -> Vec<Rect> {
        let draw = |&(label, actions): &Prompt| {
            let start = at;
            at.x = self.caps(painter, at, actions) + BEFORE_LABEL;
            let width =
                painter.write(at, Align2::LEFT_CENTER, label, theme::LABEL).right() - start.x;
            at.x = start.x + width + BETWEEN_PROMPTS;
            Align2::LEFT_CENTER.anchor_size(start, vec2(width, CAP_SIDE))
        };
        prompts.iter().map(draw).collect()
    }

    /// Draws the caps of `actions` from `at` rightward, and returns where they end.
    pub(crate) fn caps(self, painter: &Painter, at: Pos2, actions: &[Action]) -> f32 {
        self.caps_of(painter, at, actions.iter().filter_map(|&it| self.binding_of(it)))
    }

    pub(crate) fn caps_of(
        self,
        painter: &Painter,
        mut at: Pos2,
        bindings: impl Iterator<Item = Binding>,
    ) -> f32 {
        let mut names: Vec<_> = bindings.map(|binding| self.input.name_of(binding)).collect();
        names.dedup();
        for name in names {
            let width = (painter.set_line(&name, CAP).size().x + 11.0).max(CAP_SIDE);
            let cap: Rect = Align2::LEFT_CENTER.anchor_size(at, vec2(width, CAP_SIDE));
            let rounding = if self.device == Device::Pad { CAP_SIDE / 2.0 } else { 4.0 };
            let rim = Stroke::new(1.0, theme::RIM);
            painter.rect(cap, rounding, theme::PANEL, rim, StrokeKind::Inside);
            painter.write(cap.center(), Align2::CENTER_CENTER, &name, CAP);
            at.x = cap.right() + BETWEEN_CAPS;
        }
        at.x
    }
}
