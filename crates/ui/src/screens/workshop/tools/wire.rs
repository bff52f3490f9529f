//! The wire tool: pulling wires, setting inputs, and trying the controls on the running circuit.

mod circuit;
mod connect_dialog;
mod drawing;
mod port_list;
mod port_row;
mod ports;

use egui::Ui;
use glam::Vec2;
use hullsong_editor::{DraftAnalysis, Edit, PartId, PortRef, obvious_wires};
use hullsong_scene::{PartVisibility, PreviewScene};
use hullsong_ship::Controls;
use hullsong_sound::Sound;

use self::{
    circuit::Circuit,
    connect_dialog::ConnectDialog,
    port_list::{PortAction, ask_for_number, port_action},
    ports::{PartPort, Side, all_ports_of, ports_of},
};
pub(super) use self::{
    drawing::{draw_cut_wires, draw_idle_wires},
    ports::part_name,
};
use super::{CANCEL, MIRROR, Tool};
use crate::{
    input::Action,
    screens::workshop::{
        overlay::Overlay,
        panels::show_title,
        workspace::{Drag, Workspace},
    },
    stack::Context,
    text::{counted, describe_part},
    theme,
    widgets::{List, Prompt, prompts, step_index},
};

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
    list: List,
    /// An index into [`TEST_CONTROLS`].
    test_control: usize,
    circuit: Option<Circuit>,
}

impl WireTool {
    /// The part whose ports are listed.
    pub(crate) fn inspected(&self, workspace: &Workspace) -> Option<PartId> {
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

    /// Lands the pulled wire on the part at the cursor, or on the whole selection if that has it. Unless the
    /// ports are obvious, it asks which they are.
    fn land(&mut self, workspace: &mut Workspace, cx: &mut Context) {
        let Some((start, end)) = self.pulled.take().zip(workspace.part_at_cursor()) else { return };
        let draft = workspace.draft();
        let ends = workspace.selection.group_of(end);
        let wires = match start {
            WireStart::Part(part) if ports_of(draft, part, Side::Output).is_empty() => workspace
                .selection
                .group_of(part)
                .into_iter()
                .flat_map(|to| obvious_wires(draft, end, to))
                .collect(),
            WireStart::Part(part) => {
                ends.iter().flat_map(|&to| obvious_wires(draft, part, to)).collect()
            }
            WireStart::Port(_) => Vec::new(),
        };
        let count_before = draft.wires().len();
        if wires.is_empty() {
            match ConnectDialog::new(draft, start, end, self.circuit.as_ref()) {
                Ok(dialog) => cx.push(dialog),
                Err(reason) => return cx.refuse(reason),
            }
            cx.play(Sound::MenuChoose);
        } else if workspace.edit(&workspace.connection(&wires), cx) {
            let count = workspace.draft().wires().len().saturating_sub(count_before);
            cx.messages.info(describe_wires(&wires, count));
        }
        self.pinned = Some(end);
    }

    fn act_on_port(
        &mut self,
        action: Action,
        port: PartPort,
        workspace: &mut Workspace,
        cx: &mut Context,
    ) {
        match port_action(action, port, workspace) {
            Some(PortAction::Edit(edit)) => _ = workspace.edit(&edit, cx),
            Some(PortAction::AskForNumber(number)) => ask_for_number(port, number, workspace, cx),
            Some(PortAction::PullWire) => {
                self.pull(WireStart::Port(port), cx);
                workspace.has_panel_focus = false;
            }
            None => {}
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
                let parts = workspace.targets();
                let attached = draft
                    .wires()
                    .filter(|ends| ends.iter().any(|end| parts.binary_search(&end.part).is_ok()));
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

    fn let_go(&mut self) {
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

    fn show_panel(
        &mut self,
        workspace: &mut Workspace,
        ui: &mut Ui,
        cx: &mut Context,
    ) -> Option<String> {
        let part = self.inspected(workspace);
        let ports = self.listed_ports(workspace);
        workspace.has_panel_focus &= !ports.is_empty();
        show_title(
            &part.map_or("PORTS", |part| part_name(workspace.draft(), part)).to_uppercase(),
            ui,
            cx,
        );
        let shown =
            port_list::show(&mut self.list, &ports, self.circuit.as_ref(), workspace, ui, cx);
        if let Some((action, port)) = shown.click {
            self.act_on_port(action, port, workspace, cx);
        }
        shown
            .described
            .map(PartPort::description)
            .or_else(|| Some(describe_part(workspace.draft().part(part?)?.prototype())))
    }

    fn enter_panel(&mut self, workspace: &Workspace) -> bool {
        self.list.select(0);
        !self.listed_ports(workspace).is_empty()
    }

    fn act_in_panel(
        &mut self,
        action: Action,
        workspace: &mut Workspace,
        cx: &mut Context,
    ) -> bool {
        let ports = self.listed_ports(workspace);
        let Some(&port) = ports.get(self.list.selected()) else { return false };
        match action {
            Action::Use | Action::Erase | Action::MenuLeft | Action::MenuRight => {
                self.act_on_port(action, port, workspace, cx)
            }
            _ if self.list.navigate(action, ports.len()) => cx.play(Sound::MenuMove),
            _ => return false,
        }
        true
    }

    fn prompts(&self, workspace: &Workspace) -> Vec<Prompt> {
        use Action::{Erase, NamePart, Panel, Select, Use};
        match self.pulled {
            _ if workspace.has_panel_focus => {
                vec![prompts::SELECT, prompts::CHANGE, SET, ("Clear", &[Erase]), self.test_prompt()]
            }
            Some(_) => vec![("Plug in", &[Use]), CANCEL],
            None => vec![
                ("Pull a wire", &[Use]),
                ("Cut", &[Erase]),
                ("Ports", &[Panel]),
                ("Name", &[NamePart]),
                self.test_prompt(),
                MIRROR,
                ("Select", &[Select]),
            ],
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
        overlay.mirror_line();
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

/// What one drag has wired, such as "Made 3 wires: aim, lead, found → fire."
/// Says which ports some `wires` join. With their mirror images, there are `count` new ones.
fn describe_wires(wires: &[[PortRef; 2]], count: usize) -> String {
    let mut pairs = Vec::new();
    for [from, to] in wires {
        let pair = if from.port == to.port {
            from.port.into()
        } else {
            format!("{} → {}", from.port, to.port)
        };
        pairs.extend((!pairs.contains(&pair)).then_some(pair));
    }
    format!(
        "Made {}: {}. Drag again to choose other ports.",
        counted(count, "wire"),
        pairs.join(", ")
    )
}
