//! The workshop's tools. To add one, implement [`Tool`] and give it a [`ToolKind`]; the compiler
//! lists the rest.

mod build;
mod paint;
mod wire;

use hullsong_editor::DraftAnalysis;
use hullsong_scene::{PartVisibility, PreviewScene};

pub(super) use self::{build::BuildTool, paint::PaintTool, wire::WireTool};
use super::{
    overlay::Overlay,
    panels::ToolList,
    workspace::{Drag, Workspace},
};
use crate::{input::Action, stack::Context, widgets::Prompt};

const CANCEL: Prompt = ("Cancel", &[Action::Cancel]);
const MIRROR: Prompt = ("Mirror", &[Action::Mirror]);
const PICK: Prompt = ("Pick", &[Action::Pick]);
const TAKE: Prompt = ("Take", &[Action::Use]);

/// One way to edit the ship. Every device reaches it as the same [`Action`]s at the canvas's
/// cursor, or on a row of its list.
pub(super) trait Tool {
    /// Does an action at the cursor, and returns whether it means anything to this tool.
    fn act(&mut self, action: Action, workspace: &mut Workspace, cx: &mut Context) -> bool;

    /// Called for each cell that a drag enters.
    fn continue_drag(&mut self, _drag: Drag, _workspace: &mut Workspace, _cx: &mut Context) {}

    /// Called when the button of a drag is released.
    fn finish_drag(&mut self, _drag: Drag, _workspace: &mut Workspace, _cx: &mut Context) {}

    /// Called when keys or a pad move the cursor.
    fn on_cursor_step(&mut self) {}

    /// Whether the tool holds something that it has yet to put down. A drag then survives other
    /// actions, so that the thing can be turned on the way.
    fn is_carrying(&self) -> bool {
        false
    }

    /// Lets go of every part of the draft, because another tool or another design takes over.
    fn deselect(&mut self) {}

    /// Brings whatever the tool derives from the workspace up to date.
    fn update(&mut self, _seconds: f32, _workspace: &Workspace) {}

    /// What the sidebar shows for this tool.
    fn list(&self, workspace: &Workspace) -> ToolList;

    /// Called when a row of the list is stepped to or clicked.
    fn select_row(&mut self, _row: usize) {}

    /// Does an action on the selected row, and returns whether it means anything there.
    fn act_on_row(&mut self, _action: Action, _: &mut Workspace, _: &mut Context) -> bool {
        false
    }

    /// The tool's prompts while the canvas has the focus.
    fn prompts(&self) -> Vec<Prompt>;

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
    wire: WireTool,
    active: ToolKind,
}

impl Tools {
    pub(super) fn new(build: BuildTool) -> Self {
        let paint = PaintTool::with_brush(paint::ORANGE);
        Self { build, paint, wire: WireTool::default(), active: ToolKind::Build }
    }

    pub(super) fn active_kind(&self) -> ToolKind {
        self.active
    }

    pub(super) fn activate(&mut self, kind: ToolKind) {
        self.active_mut().deselect();
        self.active = kind;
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
