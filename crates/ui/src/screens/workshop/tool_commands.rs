//! What the toolbar and the menu of tools ask for: shapes, overlays, and work on the selection.

use hullsong_editor::{Edit, EditError, PartId, Replaces, Shape, smoothing_wedges};
use hullsong_sound::Sound;

use super::{
    commands::{WorkshopCommand, choice, text_dialog},
    diagnostics::Diagnostic,
    selection::Selection,
    tools::{ToolKind, Tools},
    workspace::{CursorInput, Workspace},
};
use crate::{
    input::{Action, Device},
    stack::Context,
    text::counted,
    widgets::{TextKind, cycle},
};

/// The shapes that a drag can have, in the order of the toolbar.
pub(super) const SHAPES: [Option<Shape>; 5] =
    [None, Some(Shape::Rectangle), Some(Shape::Triangle), Some(Shape::Line), Some(Shape::Fill)];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ToolCommand {
    /// Starts to select parts, or goes back to building.
    Select,
    SelectAll,
    /// Adds every part of the kinds that are selected.
    SelectAlike,
    Deselect,
    SetShape(Option<Shape>),
    NextShape,
    NextMirror,
    Toggle(Diagnostic),
    NextOverlay,
    /// Goes to the next part of the advice at this index, or of any.
    ShowProblem(Option<usize>),
    Smooth,
    /// Swaps the selection for the part that was last taken.
    Replace,
    /// Moves the selection so many grades up.
    Regrade(i8),
    NextGrade,
    PaintSelection,
    AskAssemblyName,
    SaveAssembly(String),
    AskPartName,
    Search,
    SearchFor(String),
}

impl ToolCommand {
    /// The command that a key or a button is a shortcut for.
    pub(super) fn of_action(action: Action) -> Option<Self> {
        Some(match action {
            Action::Select => Self::Select,
            Action::SelectAll => Self::SelectAll,
            Action::NextShape => Self::NextShape,
            Action::Mirror => Self::NextMirror,
            Action::NextOverlay => Self::NextOverlay,
            Action::NextProblem => Self::ShowProblem(None),
            Action::Smooth => Self::Smooth,
            Action::NextGrade => Self::NextGrade,
            Action::NamePart => Self::AskPartName,
            Action::Search => Self::Search,
            _ => return None,
        })
    }

    pub(super) fn run(self, tools: &mut Tools, workspace: &mut Workspace, cx: &mut Context) {
        let draft = workspace.document.draft();
        let selected = workspace.selected_with_twins();
        match self {
            Self::Select => toggle_selecting(tools, workspace),
            Self::SelectAll => {
                workspace.selection = Selection::of(draft.parts().map(|(id, _)| id));
                tools.build.set_selecting(tools.active_kind() == ToolKind::Build);
            }
            Self::SelectAlike => workspace.selection = workspace.selection.with_alike(draft),
            Self::Deselect => workspace.selection = Selection::default(),
            Self::SetShape(shape) => set_shape(shape, tools, workspace, cx),
            Self::NextShape => set_shape(cycle(&SHAPES, workspace.shape, 1), tools, workspace, cx),
            Self::NextMirror => cx.messages.info(workspace.cycle_mirror()),
            Self::Toggle(diagnostic) if workspace.diagnostics.toggle(diagnostic) => {
                cx.messages.info(diagnostic.legend())
            }
            Self::Toggle(_) => cx.messages.dismiss(),
            Self::NextOverlay => match workspace.diagnostics.cycle() {
                Some(diagnostic) => cx.messages.info(diagnostic.legend()),
                None => cx.messages.dismiss(),
            },
            Self::ShowProblem(only) => show_problem(only, tools, workspace, cx),
            Self::Smooth => {
                let parts = if selected.is_empty() {
                    draft.parts().map(|(id, _)| id).collect()
                } else {
                    selected
                };
                let rules = workspace.document.catalogue().rules();
                let pattern =
                    smoothing_wedges(draft, &parts, &tools.build.stock.all_grades(), rules);
                let edit = Edit::Place {
                    pattern,
                    at: glam::IVec2::ZERO,
                    mirror: None,
                    replaces: Replaces::Nothing,
                };
                return edit_or_explain(
                    &edit,
                    "No step in the plating has room for a wedge.",
                    workspace,
                    cx,
                );
            }
            Self::Replace => {
                let Some(part) = tools.build.part() else { return };
                let edit = Edit::Replace(selected, part.clone());
                return edit_or_explain(
                    &edit,
                    "Nothing in the selection can be swapped for that part.",
                    workspace,
                    cx,
                );
            }
            Self::Regrade(steps) => {
                let edit = tools.build.stock.regrade(&selected, steps, draft);
                return edit_or_explain(
                    &edit,
                    "No selected part comes in such a grade.",
                    workspace,
                    cx,
                );
            }
            Self::NextGrade => tools.build.cycle_grade(),
            Self::PaintSelection => {
                _ = workspace.edit(&tools.paint.edit_for(Action::Use, selected, draft), cx)
            }
            Self::AskAssemblyName => {
                let about = "The selected parts and their wires go on the palette’s Saved tab. One of the same name goes to the bin folder.";
                cx.push(text_dialog(
                    "SAVE AN ASSEMBLY",
                    about,
                    TextKind::Name,
                    "",
                    |name| match name {
                        "" => Err("An assembly needs a name.".into()),
                        name => Ok(WorkshopCommand::Tool(Self::SaveAssembly(name.into()))),
                    },
                ));
            }
            Self::SaveAssembly(name) => save_assembly(&name, tools, workspace, cx),
            Self::AskPartName => match tools.wire.inspected(workspace) {
                Some(part) => ask_part_name(part, workspace, cx),
                None => return cx.refuse("Put the cursor on a part first."),
            },
            Self::Search if cx.input.device() == Device::Pad => {
                let search = |query: &str| Ok(WorkshopCommand::Tool(Self::SearchFor(query.into())));
                cx.push(text_dialog(
                    "SEARCH",
                    "Any part of a name will do.",
                    TextKind::Name,
                    "",
                    search,
                ));
            }
            Self::Search => {
                tools.activate(ToolKind::Build, workspace);
                tools.build.palette.start_typing();
            }
            Self::SearchFor(query) => {
                tools.activate(ToolKind::Build, workspace);
                tools.build.palette.search_for(&query);
                workspace.has_panel_focus = true;
            }
        }
        cx.play(Sound::MenuMove);
    }
}

/// The build tool does the selecting for every tool, and then hands back.
fn toggle_selecting(tools: &mut Tools, workspace: &mut Workspace) {
    let from = tools.active_kind();
    if from == ToolKind::Build && tools.build.is_selecting() {
        tools.build.set_selecting(false);
        tools.hand_back(workspace);
    } else {
        tools.activate(ToolKind::Build, workspace);
        tools.build.set_selecting(true);
        tools.waiting = Some(from).filter(|&from| from != ToolKind::Build);
    }
}

fn set_shape(shape: Option<Shape>, tools: &mut Tools, workspace: &mut Workspace, cx: &mut Context) {
    workspace.shape = shape;
    if tools.build.is_selecting() {
        tools.build.set_selecting(false);
        tools.hand_back(workspace);
    }
    cx.messages.info(match shape {
        None => "Freehand: a drag works on each cell that it crosses.",
        Some(Shape::Rectangle) => "Rectangle: drag from one corner to the opposite one.",
        Some(Shape::Triangle) => "Triangle: drag from its square corner.",
        Some(Shape::Line) => "Line: drag from one end to the other.",
        Some(Shape::Fill) => "Fill: works on an enclosed space, or on a patch of like parts.",
    });
}

fn edit_or_explain(edit: &Edit, if_no_change: &str, workspace: &mut Workspace, cx: &mut Context) {
    let cut_wires = match workspace.document.plan(edit) {
        Err(EditError::NoChange) => return cx.messages.info(if_no_change),
        plan => plan.map_or(0, |plan| plan.cut_wires().count()),
    };
    if cut_wires == 0 {
        workspace.edit(edit, cx);
        return;
    }
    let text = format!("The new parts have no ports for {}.", counted(cut_wires, "wire"));
    let rows = [
        ("Keep the parts", WorkshopCommand::KeepBuilding),
        ("Replace them, and cut the wires", WorkshopCommand::Edit(edit.clone())),
    ];
    cx.push(choice("WIRES WOULD BE CUT", &text, rows));
}

fn show_problem(
    only: Option<usize>,
    tools: &mut Tools,
    workspace: &mut Workspace,
    cx: &mut Context,
) {
    let Workspace { document, problems, .. } = workspace;
    let Some(problem) = document.analysis().and_then(|analysis| problems.next(analysis, only))
    else {
        return cx.messages.info("There is no problem to show.");
    };
    if let Some(part) = problem.part.and_then(|id| document.draft().part(id)) {
        let [low, high] = part.corners();
        workspace.canvas.jump_to((low + high) / 2);
        workspace.cursor_input = CursorInput::Steps;
        workspace.has_panel_focus = false;
        workspace.selection = Selection::of(problem.part);
        tools.build.set_selecting(true);
    }
    cx.messages.info(problem.text);
}

fn save_assembly(name: &str, tools: &mut Tools, workspace: &Workspace, cx: &mut Context) {
    let draft = workspace.draft();
    if workspace.selection.parts().iter().all(|&part| Some(part) == draft.core()) {
        return cx.refuse("An assembly needs some parts besides the core.");
    }
    match cx.library.save_assembly(&draft.assembly(workspace.selection.parts(), name)) {
        Ok(()) => {
            tools.build.palette.show_assemblies(&workspace.document);
            cx.messages.info(format!("“{name}” is on the palette’s Saved tab."));
        }
        Err(error) => cx.refuse(format!("Not saved. {error}")),
    }
}

fn ask_part_name(id: PartId, workspace: &Workspace, cx: &mut Context) {
    let Some(part) = workspace.draft().part(id) else { return };
    let about =
        format!("Wires and the ship’s file will call this {} by its name.", part.prototype().name);
    cx.push(text_dialog(
        "NAME A PART",
        &about,
        TextKind::Name,
        part.own_name().unwrap_or(""),
        move |name| {
            Ok(WorkshopCommand::Edit(Edit::NamePart(
                id,
                Some(name.to_owned()).filter(|name| !name.is_empty()),
            )))
        },
    ));
}
