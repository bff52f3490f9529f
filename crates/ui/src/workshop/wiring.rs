//! The wire view: pulling wires, setting inputs, and trying the controls on the rig.

use glam::{IVec2, Vec2};
use hullsong_editor::{Draft, Edit, PartId, Socket};
use hullsong_ship::{Controls, Port, Setting, Unwired};
use hullsong_sound::Sound;

use super::{
    Workshop,
    dialog::{Dialog, Patch, Purpose, Question},
};
use crate::{bindings::Action, lists::cycled};

type Holding = fn(&mut Controls);

/// What the rig's pilot can be made to hold, each with its prompt.
pub(super) const TRIES: [(&str, Holding); 9] = [
    ("Try a control", |_| {}),
    ("Holding: lasers", |it| it.triggers[0] = true),
    ("Holding: cannon", |it| it.triggers[1] = true),
    ("Holding: button 1", |it| it.buttons[0] = true),
    ("Holding: button 2", |it| it.buttons[1] = true),
    ("Holding: button 3", |it| it.buttons[2] = true),
    ("Holding: button 4", |it| it.buttons[3] = true),
    ("Holding: forward", |it| it.movement = Vec2::Y),
    ("Holding: turn left", |it| it.turn = 1.0),
];

/// The end of a wire that is being pulled. Its port is known if it was taken from the panel.
#[derive(Clone, Copy)]
pub(super) enum Loose {
    Part(PartId),
    Output(Socket),
    Input(Socket),
}

impl Loose {
    pub(super) fn part(self) -> PartId {
        match self {
            Self::Part(part)
            | Self::Output(Socket { part, .. })
            | Self::Input(Socket { part, .. }) => part,
        }
    }
}

#[derive(Default)]
pub(super) struct Wiring {
    /// Stays in the panel while the pointer travels there.
    pub(super) pinned: Option<PartId>,
    /// Whether the last press was on the part that was pinned already.
    is_second_click: bool,
    pub(super) loose: Option<Loose>,
    /// An index into [`TRIES`].
    pub(super) trying: usize,
}

impl Wiring {
    pub(super) fn put_down(&mut self) {
        (self.pinned, self.loose) = (None, None);
    }

    pub(super) fn controls(&self) -> Controls {
        let mut controls = Controls::default();
        TRIES[self.trying].1(&mut controls);
        controls
    }
}

pub(super) fn inputs_of(draft: &Draft, part: PartId) -> Vec<&'static Port> {
    draft.part(part).into_iter().flat_map(|it| it.prototype().machines.inputs()).collect()
}

pub(super) fn outputs_of(draft: &Draft, part: PartId) -> Vec<&'static Port> {
    draft.part(part).into_iter().flat_map(|it| it.prototype().machines.outputs()).collect()
}

pub(super) fn has_ports(draft: &Draft, part: PartId) -> bool {
    !inputs_of(draft, part).is_empty() || !outputs_of(draft, part).is_empty()
}

impl Workshop {
    /// The part whose ports the panel lists.
    pub(super) fn inspected(&self) -> Option<PartId> {
        let draft = self.bench.draft();
        self.wiring
            .pinned
            .filter(|&it| draft.part(it).is_some())
            .or(draft.part_at(self.canvas.cursor))
    }

    pub(super) fn act_in_wire(&mut self, action: Action) -> bool {
        let draft = self.bench.draft();
        let here = draft.part_at(self.canvas.cursor);
        match (action, self.wiring.loose) {
            (Action::Use, Some(_)) => {
                self.hands.drag = None;
                self.land_wire();
            }
            (Action::Use, None) => {
                self.wiring.is_second_click = self.wiring.pinned == here;
                self.wiring.loose = here.filter(|&it| has_ports(draft, it)).map(Loose::Part);
                self.wiring.pinned = here;
                self.sounds.extend(self.wiring.loose.map(|_| Sound::MenuMove));
            }
            (Action::Cancel | Action::Erase, Some(_)) => self.wiring.loose = None,
            (Action::Erase, None) => {
                let touching =
                    draft.wires().filter(|ends| ends.iter().any(|it| Some(it.part) == here));
                self.edit(&Edit::Disconnect(touching.map(|[_, to]| to).collect()));
            }
            (Action::Rotate, _) => {
                self.wiring.trying = (self.wiring.trying + 1) % TRIES.len();
                self.sounds.push(Sound::MenuMove);
            }
            _ => return false,
        }
        true
    }

    /// After a tap of a key or a button, the wire stays in hand. A click only pins the part, and a
    /// second one wires it to itself.
    pub(super) fn finish_wire_drag(&mut self, from: IVec2, by_mouse: bool) {
        let draft = self.bench.draft();
        let loops =
            self.wiring.loose.is_some_and(|it| Patch::between(draft, it, it.part()).is_ok());
        if draft.part_at(from) != draft.part_at(self.canvas.cursor)
            || (by_mouse && loops && self.wiring.is_second_click)
        {
            self.land_wire();
        } else if by_mouse {
            self.wiring.loose = None;
        }
    }

    fn land_wire(&mut self) {
        let draft = self.bench.draft();
        let Some((loose, part)) = self.wiring.loose.take().zip(draft.part_at(self.canvas.cursor))
        else {
            return;
        };
        match Patch::between(draft, loose, part) {
            Ok(patch) => {
                (self.dialog, self.wiring.pinned) = (Some(Dialog::Patch(patch)), Some(part));
                self.sounds.push(Sound::MenuChoose);
            }
            Err(reason) => self.complain(reason),
        }
    }

    pub(super) fn input_port(&self, input: Socket) -> Option<&'static Port> {
        inputs_of(self.bench.draft(), input.part).into_iter().find(|port| port.name == input.port)
    }

    /// What an input reads with no wire, if it can be set.
    pub(super) fn setting_of(&self, input: Socket) -> Option<Setting> {
        let own = self.bench.draft().part(input.part)?.setting(input.port).cloned();
        own.or(match self.input_port(input)?.unwired {
            Unwired::Number(number) => Some(Setting::Number(number)),
            Unwired::Choice(names, preset) => {
                Some(Setting::Name(names[usize::from(preset)].into()))
            }
            _ => None,
        })
    }

    /// Unplugs it, changes its setting, or else pulls a wire from it.
    pub(super) fn use_input(&mut self, input: Socket) {
        match self.setting_of(input) {
            _ if self.bench.draft().source_of(input).is_some() => self.clear_input(input),
            Some(Setting::Name(_)) => self.step_input(input, 1),
            Some(number) => {
                let typing = Question::new(Purpose::Number(input), &number.to_string());
                self.dialog = Some(Dialog::Typing(typing));
            }
            None => self.pull(Loose::Input(input)),
        }
    }

    pub(super) fn pull(&mut self, loose: Loose) {
        (self.wiring.loose, self.panel.has_focus) = (Some(loose), false);
        self.sounds.push(Sound::MenuMove);
    }

    pub(super) fn clear_input(&mut self, input: Socket) {
        let is_wired = self.bench.draft().source_of(input).is_some();
        self.edit(&if is_wired { Edit::Disconnect(vec![input]) } else { Edit::Set(input, None) });
    }

    /// To the next name, or to the next round number.
    pub(super) fn step_input(&mut self, input: Socket, steps: i32) {
        let setting = match (self.setting_of(input), self.input_port(input).map(|it| it.unwired)) {
            (Some(Setting::Name(name)), Some(Unwired::Choice(names, _))) => {
                let index = names.iter().position(|&it| it == name).unwrap_or(0);
                Setting::Name(cycled(names, index, steps).into())
            }
            (Some(Setting::Number(number)), _) => {
                let tenths = (f64::from(number) * 10.0).round();
                let step = match (tenths + f64::from(steps)).abs() {
                    ..=20.0 => 1.0,
                    ..=200.0 => 10.0,
                    _ => 50.0,
                };
                Setting::Number((((tenths / step).round() + f64::from(steps)) * step / 10.0) as f32)
            }
            _ => return,
        };
        self.edit(&Edit::Set(input, Some(setting)));
    }
}
