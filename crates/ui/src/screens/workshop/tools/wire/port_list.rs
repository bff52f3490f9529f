//! The wire tool's panel, which lists the ports of one part.

use egui::{Frame, Margin, StrokeKind, Ui};
use hullsong_editor::Edit;
use hullsong_ship::Setting;

use super::{
    circuit::Circuit,
    ports::{PartPort, Side},
};
use crate::{
    input::Action,
    screens::workshop::{
        commands::{WorkshopCommand, text_dialog},
        workspace::{CursorInput, Workspace},
    },
    stack::Context,
    text::sentence,
    theme,
    widgets::{List, ListView, TextKind, UiExt},
};

const HELP: [&str; 3] = [
    "Drag from one bright part to another to wire them. Ports that clearly belong together are joined at once, and a second drag lets you choose.",
    "Drag onto a selection to wire every part of it.",
    "An input with no wire keeps its default: guns follow the triggers, and thrusters follow the flight computer.",
];

/// What an action on a port comes to.
pub(super) enum PortAction {
    Edit(Edit),
    AskForNumber(f32),
    PullWire,
}

/// What an `action` does to a `port`, and to the same input of its twin and of any selection that has it.
pub(super) fn port_action(
    action: Action,
    port: PartPort,
    workspace: &Workspace,
) -> Option<PortAction> {
    let draft = workspace.draft();
    let wired = port.wired_inputs(draft);
    let set = |setting| PortAction::Edit(Edit::Set(workspace.inputs_like(port.id()), setting));
    let step = |steps| Some(set(Some(port.stepped_setting(draft, steps)?)));
    let cut = || {
        PortAction::Edit(Edit::Disconnect(
            wired.iter().flat_map(|&input| workspace.inputs_like(input)).collect(),
        ))
    };
    match (action, port.side, port.setting(draft)) {
        (Action::MenuLeft, ..) => step(-1),
        (Action::MenuRight, ..) => step(1),
        (Action::Erase, Side::Output, _) => Some(cut()),
        (Action::Use | Action::Erase, Side::Input, _) if !wired.is_empty() => Some(cut()),
        (Action::Erase, Side::Input, _) => Some(set(None)),
        (Action::Use, _, Some(Setting::Name(_))) => step(1),
        (Action::Use, _, Some(Setting::Number(number))) => Some(PortAction::AskForNumber(number)),
        (Action::Use, _, None) => Some(PortAction::PullWire),
        _ => None,
    }
}

pub(super) fn ask_for_number(
    input: PartPort,
    initial: f32,
    workspace: &Workspace,
    cx: &mut Context,
) {
    let about = format!("{}: {}", input.port.name, input.port.about);
    let inputs = workspace.inputs_like(input.id());
    cx.push(text_dialog(
        "SET AN INPUT",
        &about,
        TextKind::Number,
        &initial.to_string(),
        move |text| {
            let setting = Setting::Number(parse_number(text)?);
            input.port.parse_setting(&setting).map_err(|reason| sentence(&reason))?;
            Ok(WorkshopCommand::Edit(Edit::Set(inputs.clone(), Some(setting))))
        },
    ));
}

/// Reads a number with a decimal point or a decimal comma.
fn parse_number(text: &str) -> Result<f32, String> {
    let text = text.replace('−', "-");
    if let Some((whole, fraction)) = text.split_once(',')
        && fraction.len() == 3
        && (1..1000).contains(&whole.parse::<i32>().map_or(0, i32::unsigned_abs))
    {
        return Err(format!(
            "That could be two numbers. Type {whole}{fraction} or {whole}.{fraction}."
        ));
    }
    text.replace(',', ".").parse().map_err(|_| "Type a number, like 70 or -2.5.".into())
}

/// What the pointer did in the list in one frame.
#[derive(Default)]
pub(super) struct PortListResponse {
    pub(super) click: Option<(Action, PartPort)>,
    /// The port that is pointed at, or has the focus.
    pub(super) described: Option<PartPort>,
}

pub(super) fn show(
    list: &mut List,
    ports: &[PartPort],
    circuit: Option<&Circuit>,
    workspace: &Workspace,
    ui: &mut Ui,
    cx: &Context,
) -> PortListResponse {
    if ports.is_empty() {
        ui.scroll("help", cx.input, |ui| {
            for paragraph in HELP {
                Frame::NONE
                    .inner_margin(Margin::symmetric(8, 6))
                    .show(ui, |ui| ui.text(paragraph, theme::BODY));
            }
        });
        return PortListResponse::default();
    }
    let has_focus = workspace.has_panel_focus;
    let heading = |index: usize| {
        let is_first = index == 0 || ports[index - 1].side != ports[index].side;
        is_first.then_some(if ports[index].side == Side::Input { "INPUTS" } else { "OUTPUTS" })
    };
    let response = ListView::new(list, ports.len())
        .row_height(42.0)
        .headings(&heading)
        .hover_selects(false)
        .scroll_selects(has_focus)
        .highlight(f32::from(has_focus))
        .show_raw(ui, |ui, row| {
            if row.is_selected && has_focus {
                ui.painter().rect_stroke(row.rect, 0, (1.0, theme::ACCENT), StrokeKind::Inside);
            }
            ports[row.index].row(workspace.draft(), circuit, cx.prompter()).show(cx.prompter(), ui);
        });
    let click = response
        .clicked
        .map(|row| (Action::Use, row))
        .or(response.secondary_clicked.map(|row| (Action::Erase, row)));
    click.inspect(|&(_, row)| list.select(row));
    let hovered = response.hovered.filter(|_| workspace.cursor_input != CursorInput::Steps);
    PortListResponse {
        click: click.map(|(action, row)| (action, ports[row])),
        described: hovered.or(has_focus.then(|| list.selected())).map(|row| ports[row]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_is_a_decimal_point_unless_it_could_part_thousands() {
        assert_eq!(
            ["2,5", "-0,125", "1234,567", "−3.5"].map(parse_number),
            [2.5, -0.125, 1234.567, -3.5].map(Ok)
        );
        assert!(parse_number("1,000").unwrap_err().contains("1000 or 1.000"));
        assert!(parse_number("1,2,3").is_err());
    }
}
