//! The tools' buttons: a bar over the ship for the pointer, and a menu of the same for keys and the pad.

use egui::{Align, Ui, vec2};
use hullsong_editor::Shape;
use hullsong_sound::Sound;

use super::{
    commands::WorkshopCommand,
    diagnostics::Diagnostic,
    tool_commands::{SHAPES, ToolCommand},
    tools::{ToolKind, Tools},
    workspace::Workspace,
};
use crate::{
    input::{Action, Press},
    stack::{Context, Screen},
    text::counted,
    theme,
    widgets::{Chip, Dialog, List, ListView, Prompt, UiExt, prompts},
};

const MENU_PROMPTS: [Prompt; 3] = [prompts::CURSOR, prompts::CHOOSE, prompts::BACK];
const MENU_COLUMNS: usize = 5;
/// The gap between two groups of buttons in the bar.
const GROUP_GAP: f32 = 7.0;

struct Button {
    label: String,
    command: WorkshopCommand,
    is_on: bool,
    /// The key that does the same.
    shortcut: Option<Action>,
}

impl Button {
    fn new(label: impl Into<String>, command: ToolCommand) -> Self {
        let shortcut = Action::ALL
            .iter()
            .copied()
            .find(|&action| ToolCommand::of_action(action).as_ref() == Some(&command));
        Self {
            label: label.into(),
            command: WorkshopCommand::Tool(command),
            is_on: false,
            shortcut,
        }
    }

    /// A button that does what the key of an `action` does.
    fn of_action(action: Action) -> Self {
        Self {
            label: action.label().into(),
            command: WorkshopCommand::Act(action),
            is_on: false,
            shortcut: Some(action),
        }
    }

    fn on_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }
}

fn shape_buttons(tools: &Tools, workspace: &Workspace) -> Vec<Button> {
    let is_selecting = tools.active_kind() == ToolKind::Build && tools.build.is_selecting();
    let buttons = SHAPES.map(|shape| {
        let label = match shape {
            None => "Free",
            Some(Shape::Rectangle) => "Rectangle",
            Some(Shape::Triangle) => "Triangle",
            Some(Shape::Line) => "Line",
            Some(Shape::Fill) => "Fill",
        };
        Button::new(label, ToolCommand::SetShape(shape))
            .on_if(shape == workspace.shape && !is_selecting)
    });
    if tools.active_kind() == ToolKind::Wire { Vec::new() } else { buttons.into() }
}

fn mode_buttons(tools: &Tools, workspace: &Workspace) -> Vec<Button> {
    let is_building = tools.active_kind() == ToolKind::Build;
    let mut buttons = vec![
        Button::new("Mirror", ToolCommand::NextMirror).on_if(workspace.mirror().is_some()),
        Button::new("Select", ToolCommand::Select).on_if(is_building && tools.build.is_selecting()),
    ];
    buttons.extend(is_building.then(|| Button::new("Smooth", ToolCommand::Smooth)));
    buttons
}

fn overlay_buttons(workspace: &Workspace) -> Vec<Button> {
    let button = |diagnostic: Diagnostic| {
        Button::new(diagnostic.title(), ToolCommand::Toggle(diagnostic))
            .on_if(workspace.diagnostics.is_on(diagnostic))
    };
    Diagnostic::ALL.map(button).into()
}

fn selection_buttons(tools: &Tools, workspace: &Workspace) -> Vec<Button> {
    if workspace.selection.is_empty() {
        return Vec::new();
    }
    let mut buttons = vec![Button::new("Select alike", ToolCommand::SelectAlike)];
    match tools.active_kind() {
        ToolKind::Build => {
            buttons.extend(
                tools.build.part().map(|part| {
                    Button::new(format!("Swap for {}", part.name), ToolCommand::Replace)
                }),
            );
            if tools.build.stock.grade().is_some() {
                buttons.push(Button::new("Grade up", ToolCommand::Regrade(1)));
                buttons.push(Button::new("Grade down", ToolCommand::Regrade(-1)));
            }
        }
        ToolKind::Paint => buttons.push(Button::new("Paint these", ToolCommand::PaintSelection)),
        ToolKind::Wire => {}
    }
    buttons.push(Button::new("Save assembly", ToolCommand::AskAssemblyName));
    buttons.push(Button::new("Deselect", ToolCommand::Deselect));
    buttons
}

/// Shows the bar of shapes, modes and overlays.
pub(super) fn show_bar(tools: &Tools, workspace: &Workspace, ui: &mut Ui, cx: &mut Context) {
    show_groups(
        &[
            shape_buttons(tools, workspace),
            mode_buttons(tools, workspace),
            overlay_buttons(workspace),
        ],
        ui,
        cx,
    );
}

/// Shows what can be done with the selection, if there is one.
pub(super) fn show_selection_bar(
    tools: &Tools,
    workspace: &Workspace,
    ui: &mut Ui,
    cx: &mut Context,
) {
    let buttons = selection_buttons(tools, workspace);
    if !buttons.is_empty() {
        show_groups(&[buttons], ui, cx);
        let count = counted(workspace.selection.parts().len(), "part");
        ui.backed(|ui| ui.text_line(&format!("{count} selected"), theme::LABEL));
    }
}

fn show_groups(groups: &[Vec<Button>], ui: &mut Ui, cx: &mut Context) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for (index, group) in groups.iter().filter(|group| !group.is_empty()).enumerate() {
            ui.add_space(if index == 0 { 0.0 } else { GROUP_GAP });
            for button in group {
                if Chip::new(&button.label, button.is_on).show(ui).clicked() {
                    button.command.clone().submit(cx);
                }
            }
        }
    });
}

/// Every button of the bars, and the tools that only have keys.
pub(super) struct ToolMenu {
    buttons: Vec<Button>,
    list: List,
}

impl ToolMenu {
    pub(super) fn new(tools: &Tools, workspace: &Workspace) -> Self {
        let groups = [
            selection_buttons(tools, workspace),
            shape_buttons(tools, workspace),
            mode_buttons(tools, workspace),
        ];
        let mut buttons = Vec::from_iter(groups.into_iter().flatten());
        buttons.push(Button::new("Select all", ToolCommand::SelectAll));
        buttons.push(Button::new("Next problem", ToolCommand::ShowProblem(None)));
        buttons.extend(overlay_buttons(workspace));
        buttons.push(Button::new("Search", ToolCommand::Search));
        buttons.push(Button::new("Name the part", ToolCommand::AskPartName));
        if tools.active_kind() == ToolKind::Build {
            buttons.extend(
                tools
                    .build
                    .stock
                    .grade()
                    .map(|_| Button::new("Next grade", ToolCommand::NextGrade)),
            );
            buttons
                .extend((!workspace.selection.is_empty()).then(|| Button::of_action(Action::Cut)));
            buttons.push(Button::of_action(Action::Paste));
        }
        Self { buttons, list: List::with_columns(MENU_COLUMNS) }
    }
}

impl Screen for ToolMenu {
    fn name(&self) -> String {
        "Tools".into()
    }

    fn repeats_sideways(&self) -> bool {
        true
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        use Action::{Back, Choose, MenuDown, MenuLeft, MenuRight, MenuUp, Tools};
        match cx.action(press, &[Choose, Back, Tools, MenuUp, MenuDown, MenuLeft, MenuRight]) {
            Some(Choose) => {
                cx.close();
                self.buttons[self.list.selected()].command.clone().submit(cx);
            }
            Some(Back | Tools) => cx.close(),
            Some(step) if self.list.navigate(step, self.buttons.len()) => cx.play(Sound::MenuMove),
            _ => {}
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        Dialog::new("TOOLS").width(700.0).prompts(&MENU_PROMPTS).show(ui, cx, |ui, cx| {
            let prompter = cx.prompter();
            ListView::new(&mut self.list, self.buttons.len())
                .columns(MENU_COLUMNS)
                .row_height(68.0)
                .show(ui, cx, |ui, tile| {
                    let Button { label, is_on, shortcut, .. } = &self.buttons[tile.index];
                    let colour = if *is_on { theme::LIME } else { theme::BRIGHT };
                    ui.cell(ui.available_width(), Align::Min, label, theme::ROW.in_colour(colour));
                    ui.horizontal(|ui| {
                        shortcut
                            .filter(|&action| prompter.binding_of(action).is_some())
                            .inspect(|&action| prompter.caps(ui, &[action]));
                        if *is_on {
                            ui.text_line("on", theme::LABEL.in_colour(colour));
                        }
                    });
                });
        });
    }
}
