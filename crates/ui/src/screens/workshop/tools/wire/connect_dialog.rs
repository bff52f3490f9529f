//! Asks which output and which input a wire between two parts joins.

use std::cmp::Reverse;

use egui::{Color32, Rect, Ui, epaint::CubicBezierShape, vec2};
use hullsong_editor::{Draft, PartId};
use hullsong_sound::Sound;

use super::{
    WireStart,
    circuit::Circuit,
    port_row::signal_colour,
    ports::{PartPort, Side, part_name, ports_of},
};
use crate::{
    input::{Action, Press},
    screens::workshop::commands::WorkshopCommand,
    stack::{Context, Screen},
    text::{quoted, sentence},
    theme,
    widgets::{Dialog, List, ListView, Prompt, UiExt, prompts},
};

const PROMPTS: [Prompt; 4] = [
    prompts::SELECT,
    ("Side", &[Action::MenuLeft, Action::MenuRight]),
    ("Connect", &[Action::Choose]),
    ("Cancel", &[Action::Back]),
];
/// The room between the two columns, which the wire crosses.
const GAP: f32 = 90.0;
/// The room under the columns for the line about the selected ports.
const SUMMARY_HEIGHT: f32 = 46.0;

/// One part's outputs or the other's inputs. It is never empty.
struct Column {
    ports: Vec<PartPort>,
    list: List,
}

impl Column {
    fn new(draft: &Draft, part: PartId, side: Side) -> Result<Self, String> {
        let ports = ports_of(draft, part, side);
        if ports.is_empty() {
            let noun = if side == Side::Input { "input" } else { "output" };
            return Err(format!("{} has no {noun}.", part_name(draft, part)));
        }
        Ok(Self { ports, list: List::default() })
    }

    fn selected(&self) -> PartPort {
        self.ports[self.list.selected()]
    }
}

pub(super) struct ConnectDialog {
    /// Copies of the workshop's, which stands still under a dialog.
    draft: Draft,
    circuit: Option<Circuit>,
    outputs: Column,
    inputs: Column,
    /// The column that up and down move in.
    focus: Side,
    /// Whether the mouse's button went down on a port. The click that opened the dialog did not.
    is_port_pressed: bool,
}

impl ConnectDialog {
    /// A dialog for a wire that lands on the part `end`, with the likeliest ports selected. A wire
    /// that can only run the other way is turned round.
    pub(super) fn new(
        draft: &Draft,
        start: WireStart,
        end: PartId,
        circuit: Option<&Circuit>,
    ) -> Result<Self, String> {
        let has = |part, side| !ports_of(draft, part, side).is_empty();
        let can_feed = |from, to| has(from, Side::Output) && has(to, Side::Input);
        let (start, given, is_reversed) = match start {
            WireStart::Part(part) => (part, None, !can_feed(part, end) && can_feed(end, part)),
            WireStart::Port(port) => (port.part, Some(port), port.side == Side::Input),
        };
        let [from, to] = if is_reversed { [end, start] } else { [start, end] };
        let mut dialog = Self {
            outputs: Column::new(draft, from, Side::Output)?,
            inputs: Column::new(draft, to, Side::Input)?,
            focus: if given.is_some() && !is_reversed { Side::Input } else { Side::Output },
            draft: draft.clone(),
            circuit: circuit.cloned(),
            is_port_pressed: false,
        };
        dialog.select_likeliest_pair(given);
        Ok(dialog)
    }

    /// Selects the likeliest pair of ports among those that include the `given` one.
    fn select_likeliest_pair(&mut self, given: Option<PartPort>) {
        let input_count = self.inputs.ports.len();
        let pairs = (0..self.outputs.ports.len())
            .flat_map(|from| (0..input_count).map(move |to| [from, to]));
        let likelihood = |&[from, to]: &[usize; 2]| {
            let output = self.outputs.ports[from];
            let input = self.inputs.ports[to];
            let includes_given = given.is_some_and(|given| [output, input].contains(&given));
            let is_same_type = output.port.signal == input.port.signal;
            let is_unwired = self.draft.source_of(input.id()).is_none();
            // A wire that only repeats a default is seldom what is wanted.
            let adds_something = Some(output.part) != self.draft.core() || is_spare_button(output);
            let is_same_name = output.port.name == input.port.name;
            (
                includes_given,
                is_same_type,
                is_unwired,
                adds_something,
                is_same_name,
                Reverse([to, from]),
            )
        };
        let [from, to] = pairs.max_by_key(likelihood).unwrap_or_default();
        self.outputs.list.select(from);
        self.inputs.list.select(to);
    }

    fn type_mismatch(&self) -> Option<String> {
        let reason = self.inputs.selected().port.type_mismatch(self.outputs.selected().port)?;
        Some(sentence(&reason))
    }

    fn connect(&self, cx: &mut Context) {
        if let Some(reason) = self.type_mismatch() {
            return cx.refuse(reason);
        }
        cx.close();
        let [from, to] = [&self.outputs, &self.inputs].map(|column| column.selected().id());
        WorkshopCommand::Connect(from, to).submit(cx);
    }

    /// Shows one column, and returns where its selected row is, if that is in sight.
    fn show_column(&mut self, side: Side, ui: &mut Ui, cx: &mut Context) -> Option<Rect> {
        let signal = self.outputs.selected().port.signal;
        let (heading, column) = match side {
            Side::Output => ("FROM", &mut self.outputs),
            Side::Input => ("TO", &mut self.inputs),
        };
        let name = part_name(&self.draft, column.selected().part).to_uppercase();
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.text_line(&format!("{heading} {name}"), theme::CAPTION);
        ui.add_space(8.0);
        let mut selected = None;
        let prompter = cx.prompter();
        let response = ListView::new(&mut column.list, column.ports.len())
            .row_height(42.0)
            .hover_selects(side == Side::Input)
            .highlight(if side == self.focus { 1.0 } else { 0.5 })
            .show_raw(ui, |ui, row| {
                let port = column.ports[row.index];
                if row.is_selected && ui.clip_rect().contains(row.rect.center()) {
                    selected = Some(row.rect);
                }
                if side == Side::Input && port.port.signal != signal {
                    ui.set_opacity(0.45);
                }
                port.row(&self.draft, self.circuit.as_ref(), prompter).show(prompter, ui);
            });

        // A press selects an output. A click on an input, or a drag to one, connects.
        if let Some(row) = response.hovered {
            if ui.input(|input| input.pointer.primary_pressed()) {
                self.is_port_pressed = true;
                self.focus = side;
                if side == Side::Output {
                    self.select_likeliest_pair(Some(self.outputs.ports[row]));
                }
            }
            let is_released = ui.input(|input| input.pointer.primary_released());
            if side == Side::Input && self.is_port_pressed && is_released {
                self.inputs.list.select(row);
                self.connect(cx);
            }
        }
        selected
    }

    fn show_contents(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.spacing_mut().item_spacing.x = GAP;
        let [from, to] = ui.columns_const(|[left, right]| {
            [(Side::Output, left), (Side::Input, right)].map(|(side, ui)| {
                ui.set_max_height(ui.available_height() - SUMMARY_HEIGHT);
                self.show_column(side, ui, cx)
            })
        });
        let mismatch = self.type_mismatch();
        let output = self.outputs.selected().port;
        let input = self.inputs.selected().port;
        if let Some((from, to)) = from.zip(to) {
            let [start, end] = [from.right_center(), to.left_center()];
            let bend = vec2(GAP / 2.0, 0.0);
            let colour =
                if mismatch.is_some() { theme::DANGER } else { signal_colour(output.signal) };
            ui.painter().add(CubicBezierShape {
                points: [start, start + bend, end - bend, end],
                closed: false,
                fill: Color32::TRANSPARENT,
                stroke: (2.2, colour).into(),
            });
        }
        // The height is fixed, so that the rows stay under the pointer as the text changes.
        let room = ui.allocate_space(vec2(ui.available_width(), SUMMARY_HEIGHT)).1;
        let style =
            theme::ROW.in_colour(if mismatch.is_some() { theme::DANGER } else { theme::DIM });
        let [from, to] = [output, input].map(|port| format!("{}: {}", port.name, port.about));
        let text = mismatch.unwrap_or_else(|| quoted(&format!("{from}  →  {to}")));
        ui.in_rect(room.with_min_y(room.top() + 10.0), |ui| ui.text(&text, style));
    }
}

fn is_spare_button(output: PartPort) -> bool {
    output.port.name.starts_with("button")
}

impl Screen for ConnectDialog {
    fn name(&self) -> String {
        "Connect".into()
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        use Action::{Back, Choose, MenuDown, MenuLeft, MenuRight, MenuUp};
        match cx.action(press, &[Choose, Back, MenuLeft, MenuRight, MenuUp, MenuDown]) {
            Some(Choose) => return self.connect(cx),
            Some(Back) => return cx.close(),
            Some(MenuLeft) => self.focus = Side::Output,
            Some(MenuRight) => self.focus = Side::Input,
            Some(step) => {
                let column =
                    if self.focus == Side::Input { &mut self.inputs } else { &mut self.outputs };
                column.list.navigate(step, column.ports.len());
                if self.focus == Side::Output && self.type_mismatch().is_some() {
                    self.select_likeliest_pair(Some(self.outputs.selected()));
                }
            }
            None => return,
        }
        cx.play(Sound::MenuMove);
    }

    fn update(&mut self, seconds: f32, _: &mut Context) {
        if let Some(circuit) = &mut self.circuit {
            circuit.update(seconds);
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let dialog = Dialog::new("CONNECT").width(600.0).prompts(&PROMPTS);
        dialog.show(ui, cx, |ui, cx| self.show_contents(ui, cx));
    }
}
