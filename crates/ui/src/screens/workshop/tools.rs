//! The workshop's tools. To add one, implement [`Tool`] and give it a [`ToolKind`]; the compiler
//! lists the rest.

mod build;
mod paint;
mod wire;

use egui::Ui;
use hullsong_editor::{DraftAnalysis, Shape};
use hullsong_scene::{PartVisibility, PreviewScene};

pub(super) use self::{
    build::{BuildTool, Stock},
    paint::PaintTool,
    wire::WireTool,
};
use super::{
    overlay::Overlay,
    workspace::{Drag, Workspace},
};
use crate::{input::Action, stack::Context, widgets::Prompt};

const CANCEL: Prompt = ("Cancel", &[Action::Cancel]);
const MIRROR: Prompt = ("Mirror", &[Action::Mirror]);
const SHAPE: Prompt = ("Shape", &[Action::NextShape]);
const PICK: Prompt = ("Pick", &[Action::Pick]);
const TAKE: Prompt = ("Take", &[Action::Use]);

/// One way to edit the ship. Every device reaches it as the same [`Action`]s at the canvas's
/// cursor, or in its panel.
pub(super) trait Tool {
    /// Does an action at the cursor, and returns whether it means anything to this tool.
    fn act(&mut self, action: Action, workspace: &mut Workspace, cx: &mut Context) -> bool;

    /// The shape that a drag with this action would draw from the cursor. `wanted` is the player's choice.
    fn shape(
        &self,
        _action: Action,
        _wanted: Option<Shape>,
        _workspace: &Workspace,
    ) -> Option<Shape> {
        None
    }

    /// Called for each cell that a drag with no shape enters.
    fn continue_drag(&mut self, _drag: Drag, _workspace: &mut Workspace, _cx: &mut Context) {}

    /// Called when a drag ends.
    fn finish_drag(&mut self, _drag: Drag, _workspace: &mut Workspace, _cx: &mut Context) {}

    /// Called when keys or a pad move the cursor.
    fn on_cursor_step(&mut self) {}

    /// Whether the tool holds something that it has yet to put down. A drag then survives other
    /// actions, so that the thing can be turned on the way.
    fn is_carrying(&self) -> bool {
        false
    }

    /// Puts down whatever it carries, because another tool or another design takes over.
    fn let_go(&mut self) {}

    /// Brings whatever the tool derives from the workspace up to date.
    fn update(&mut self, _seconds: f32, _workspace: &Workspace) {}

    /// Shows the tool's panel, and returns a line on what is chosen there, if the panel has no room for it.
    fn show_panel(
        &mut self,
        workspace: &mut Workspace,
        ui: &mut Ui,
        cx: &mut Context,
    ) -> Option<String>;

    /// Called when the panel is about to get the focus. Returns whether it has anything to move through.
    fn enter_panel(&mut self, _workspace: &Workspace) -> bool {
        true
    }

    /// Does an action while the panel has the focus, and returns whether it means anything there.
    fn act_in_panel(&mut self, action: Action, workspace: &mut Workspace, cx: &mut Context)
    -> bool;

    /// The tool's prompts, for the canvas or for its panel, whichever has the focus.
    fn prompts(&self, workspace: &Workspace) -> Vec<Prompt>;

    /// The ship as it would be after the edit that the tool is previewing.
    fn planned(&self) -> Option<&DraftAnalysis> {
        None
    }

    /// Adds the ship to the backdrop.
    fn draw_ship(&self, scene: PreviewScene, analysis: &DraftAnalysis) -> PreviewScene {
        let ship = analysis.stats().ship();
        scene.with_parts(ship, |_| PartVisibility::Solid)
    }

    /// Draws the tool's marks over the ship.
    fn draw_overlay(&self, overlay: Overlay);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ToolKind {
    Build,
    Wire,
    Paint,
}

impl ToolKind {
    /// The tools in the order of their tabs.
    pub(super) const ALL: [Self; 3] = [Self::Build, Self::Wire, Self::Paint];

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Build => "BUILD",
            Self::Wire => "WIRE",
            Self::Paint => "PAINT",
        }
    }

    /// The action that switches to this tool.
    pub(super) fn action(self) -> Action {
        match self {
            Self::Build => Action::BuildView,
            Self::Wire => Action::WireView,
            Self::Paint => Action::PaintView,
        }
    }
}

/// One of each tool. Each keeps its state while another is active.
pub(super) struct Tools {
    pub(super) build: BuildTool,
    pub(super) paint: PaintTool,
    pub(super) wire: WireTool,
    active: ToolKind,
    /// The tool to go back to, once the build tool has made a selection for it.
    pub(super) waiting: Option<ToolKind>,
}

impl Tools {
    pub(super) fn new(build: BuildTool) -> Self {
        Self {
            build,
            paint: PaintTool::default(),
            wire: WireTool::default(),
            active: ToolKind::Build,
            waiting: None,
        }
    }

    pub(super) fn active_kind(&self) -> ToolKind {
        self.active
    }

    pub(super) fn activate(&mut self, kind: ToolKind, workspace: &mut Workspace) {
        self.active_mut().let_go();
        workspace.has_panel_focus = false;
        workspace.drag = None;
        self.active = kind;
        self.waiting = None;
    }

    /// Goes back to any tool that is waiting for a selection.
    pub(super) fn hand_back(&mut self, workspace: &mut Workspace) {
        if let Some(kind) = self.waiting {
            self.build.set_selecting(false);
            self.activate(kind, workspace);
        }
    }

    pub(super) fn active(&self) -> &dyn Tool {
        match self.active {
            ToolKind::Build => &self.build,
            ToolKind::Wire => &self.wire,
            ToolKind::Paint => &self.paint,
        }
    }

    pub(super) fn active_mut(&mut self) -> &mut dyn Tool {
        match self.active {
            ToolKind::Build => &mut self.build,
            ToolKind::Wire => &mut self.wire,
            ToolKind::Paint => &mut self.paint,
        }
    }
}
