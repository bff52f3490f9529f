//! The wire tool: pulling wires, setting inputs, and trying the controls on the running circuit.

mod circuit;
mod connect_dialog;
mod drawing;
mod ports;

use glam::Vec2;
use hullsong_editor::{DraftAnalysis, Edit, PartId};
use hullsong_scene::{PartVisibility, PreviewScene};
use hullsong_ship::{Controls, Setting};
use hullsong_sound::Sound;

pub(super) use self::drawing::draw_idle_wires;
use self::{
    circuit::Circuit,
    connect_dialog::ConnectDialog,
    ports::{PartPort, Side, all_ports_of, part_name, ports_of},
};
use super::{CANCEL, Tool};
use crate::{
    input::Action,
    screens::workshop::{
        commands::{WorkshopCommand, text_dialog},
        overlay::Overlay,
        panels::{ToolList, describe_part},
        workspace::{Drag, Workspace},
    },
    stack::Context,
    text::sentence,
    theme,
    widgets::{Prompt, TextKind, prompts, step_index},
};

const HELP: &[&str] = &[
    "Point at a bright part to see its ports. Drag from one part to another to wire them.",
    "An input with no wire keeps its default: guns follow the triggers, and thrusters follow the \
     flight computer.",
];

const SET: Prompt = ("Set or wire", &[Action::Use]);

type HoldControl = fn(&mut Controls);

/// The controls that the circuit can be tried with, each with its prompt.
const TEST_CONTROLS: [(&str, HoldControl); 9] = [
    ("Try a control", |_| {}),
    ("Holding: lasers", |controls| controls.triggers[0] = true),
    ("Holding: cannon", |controls| controls.triggers[1] = true),
    ("Holding: button 1", |controls| controls.buttons[0] = true),
    ("Holding: button 2", |controls| controls.buttons[1] = true),
    ("Holding: button 3", |controls| controls.buttons[2] = true),
    ("Holding: button 4", |controls| controls.buttons[3] = true),
    ("Holding: forward", |controls| controls.movement = Vec2::Y),
    ("Holding: turn left", |controls| controls.turn = 1.0),
];

/// The fixed end of a wire that is being pulled.
#[derive(Clone, Copy)]
enum WireStart {
    /// A part on the canvas. The port is chosen once the wire lands.
    Part(PartId),
    /// A port in the list.
    Port(PartPort),
}

#[derive(Default)]
pub(crate) struct WireTool {
    /// The part that was last clicked. It stays in the list while the pointer travels there.
    pinned: Option<PartId>,
    /// Whether the last press was on the part that was already pinned.
    is_second_click: bool,
    pulled: Option<WireStart>,
    selected_row: usize,
    /// An index into [`TEST_CONTROLS`].
    test_control: usize,
    circuit: Option<Circuit>,
}

impl WireTool {
    /// The part whose ports are listed.
    fn inspected(&self, workspace: &Workspace) -> Option<PartId> {
        let pinned = self.pinned.filter(|&part| workspace.draft().part(part).is_some());
        pinned.or(workspace.part_at_cursor())
    }

    fn listed_ports(&self, workspace: &Workspace) -> Vec<PartPort> {
        self.inspected(workspace).map_or(Vec::new(), |part| all_ports_of(workspace.draft(), part))
    }

    fn pull(&mut self, start: WireStart, cx: &mut Context) {
        self.pulled = Some(start);
        cx.play(Sound::MenuMove);
    }

    /// Lands the pulled wire on the part at the cursor, and asks which ports it joins.
    fn land(&mut self, workspace: &Workspace, cx: &mut Context) {
        let Some((start, end)) = self.pulled.take().zip(workspace.part_at_cursor()) else { return };
        match ConnectDialog::new(workspace.draft(), start, end, self.circuit.as_ref()) {
            Ok(dialog) => {
                self.pinned = Some(end);
                cx.push(dialog);
                cx.play(Sound::MenuChoose);
            }
            Err(reason) => cx.refuse(reason),
        }
    }

    fn test_prompt(&self) -> Prompt {
        (TEST_CONTROLS[self.test_control].0, &[Action::Rotate])
    }
}

impl Tool for WireTool {
    fn act(&mut self, action: Action, workspace: &mut Workspace, cx: &mut Context) -> bool {
        let draft = workspace.draft();
        let here = workspace.part_at_cursor();
        match (action, self.pulled) {
            (Action::Use, Some(_)) => {
                workspace.drag = None;
                self.land(workspace, cx);
            }
            (Action::Use, None) => {
                self.is_second_click = std::mem::replace(&mut self.pinned, here) == here;
                if let Some(part) = here.filter(|&part| !all_ports_of(draft, part).is_empty()) {
                    self.pull(WireStart::Part(part), cx);
                }
            }
            (Action::Cancel | Action::Erase, Some(_)) => self.pulled = None,
            (Action::Erase, None) => {
                let attached =
                    draft.wires().filter(|ends| ends.iter().any(|end| Some(end.part) == here));
                workspace.edit(&Edit::Disconnect(attached.map(|[_, to]| to).collect()), cx);
            }
            (Action::Rotate, _) => {
                self.test_control = step_index(self.test_control, 1, TEST_CONTROLS.len());
                cx.play(Sound::MenuMove);
            }
            _ => return false,
        }
        true
    }

    /// After a tap of a key or a pad's button, the wire stays in hand. A click only pins the part,
    /// and a second click wires it to itself.
    fn finish_drag(&mut self, drag: Drag, workspace: &mut Workspace, cx: &mut Context) {
        let Some(WireStart::Part(part)) = self.pulled else { return };
        let has = |side| !ports_of(workspace.draft(), part, side).is_empty();
        let loops =
            drag.is_by_mouse && self.is_second_click && has(Side::Input) && has(Side::Output);
        if loops || workspace.part_at_cursor() != Some(part) {
            self.land(workspace, cx);
        } else if drag.is_by_mouse {
            self.pulled = None;
        }
    }

    fn on_cursor_step(&mut self) {
        self.pinned = None;
    }

    fn is_carrying(&self) -> bool {
        self.pulled.is_some()
    }

    fn deselect(&mut self) {
        self.pinned = None;
        self.pulled = None;
    }

    fn update(&mut self, seconds: f32, workspace: &Workspace) {
        let Some(analysis) = workspace.document.analysis() else { return self.circuit = None };
        let stale = self.circuit.take_if(|circuit| !circuit.is_of(analysis));
        let circuit = self.circuit.get_or_insert_with(|| {
            let rules = workspace.document.content.rules().ships();
            Circuit::new(analysis.clone(), rules, stale.map_or(0.0, |stale| stale.time_s()))
        });
        circuit.controls = Controls::default();
        TEST_CONTROLS[self.test_control].1(&mut circuit.controls);
        circuit.update(seconds);
    }

    fn list(&self, workspace: &Workspace) -> ToolList {
        let draft = workspace.draft();
        let ports = self.listed_ports(workspace).into_iter();
        let rows = ports.map(|port| port.row(draft, self.circuit.as_ref())).collect();
        let part = self.inspected(workspace);
        let title = part.map_or("PORTS", |part| part_name(draft, part)).to_uppercase();
        let description = part.and_then(|id| Some(describe_part(draft.part(id)?.prototype())));
        let prompts = vec![prompts::CHANGE, SET, ("Clear", &[Action::Erase]), self.test_prompt()];
        ToolList { text_if_empty: HELP, description, prompts, ..ToolList::new(title, rows) }
    }

    fn select_row(&mut self, row: usize) {
        self.selected_row = row;
    }

    fn act_on_row(&mut self, action: Action, workspace: &mut Workspace, cx: &mut Context) -> bool {
        let Some(&port) = self.listed_ports(workspace).get(self.selected_row) else { return false };
        let draft = workspace.draft();
        let wired = port.wired_inputs(draft);
        let step = |steps| Some(Edit::Set(port.id(), Some(port.stepped_setting(draft, steps)?)));
        let edit = match (action, port.side) {
            (Action::MenuLeft, _) => step(-1),
            (Action::MenuRight, _) => step(1),
            (Action::Erase, Side::Output) => Some(Edit::Disconnect(wired)),
            (Action::Use | Action::Erase, Side::Input) if !wired.is_empty() => {
                Some(Edit::Disconnect(wired))
            }
            (Action::Erase, Side::Input) => Some(Edit::Set(port.id(), None)),
            (Action::Use, _) => match port.setting(draft) {
                Some(Setting::Name(_)) => step(1),
                Some(number @ Setting::Number(_)) => {
                    ask_for_number(port, &number.to_string(), cx);
                    None
                }
                None => {
                    self.pull(WireStart::Port(port), cx);
                    None
                }
            },
            _ => return false,
        };
        if let Some(edit) = edit {
            workspace.edit(&edit, cx);
        }
        true
    }

    fn prompts(&self) -> Vec<Prompt> {
        use Action::{Erase, Panel, Use};
        const PORTS: Prompt = ("Ports", &[Panel]);
        match self.pulled {
            Some(_) => vec![("Plug in", &[Use]), CANCEL],
            None => {
                vec![("Pull a wire", &[Use]), ("Cut wires", &[Erase]), PORTS, self.test_prompt()]
            }
        }
    }

    /// Shows the running ship, with the parts that have no ports dimmed.
    fn draw_ship(&self, scene: PreviewScene, analysis: &DraftAnalysis) -> PreviewScene {
        let circuit = self.circuit.as_ref().filter(|circuit| circuit.is_of(analysis));
        let ship = circuit.map_or(analysis.stats().ship(), Circuit::ship);
        scene.with_parts(ship, |index| {
            let machines = ship.layout().parts()[index].machines();
            let has_ports = machines.inputs().chain(machines.outputs()).next().is_some();
            if has_ports { PartVisibility::Solid } else { PartVisibility::Dimmed }
        })
    }

    fn draw_overlay(&self, overlay: Overlay) {
        let inspected = self.inspected(overlay.workspace);
        overlay.advice();
        overlay.tint(inspected, theme::BRIGHT.gamma_multiply(0.6));
        if let Some(circuit) = &self.circuit {
            drawing::draw_circuit(overlay, circuit, inspected);
        }
        if let Some(start) = self.pulled {
            drawing::draw_pulled_wire(overlay, start);
        }
    }
}

fn ask_for_number(input: PartPort, initial: &str, cx: &mut Context) {
    let about = format!("{}: {}", input.port.name, input.port.about);
    cx.push(text_dialog("SET AN INPUT", &about, TextKind::Number, initial, move |text| {
        let number = text.parse().map_err(|_| "Type a number with no comma, like 70 or -2.5.")?;
        let setting = Setting::Number(number);
        input.port.parse_setting(&setting).map_err(|reason| sentence(&reason))?;
        Ok(WorkshopCommand::Edit(Edit::Set(input.id(), Some(setting))))
    }));
}
