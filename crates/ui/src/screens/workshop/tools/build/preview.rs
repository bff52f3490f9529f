//! What placing or erasing at the cursor would do, and how that is drawn.

use egui::{Color32, Stroke};
use glam::IVec2;
use hullsong_editor::{DraftAnalysis, Edit, EditError, EditPlan, Mirror, PartId, Replaces, Shape};

use super::{BuildTool, Mode};
use crate::{
    input::Action,
    screens::workshop::{
        lanes::LaneOverlay,
        overlay::{Overlay, dashed_box, tint_box},
        selection::Selection,
        tools::{Tool, wire},
        workspace::{Drag, Workspace},
    },
    text::{counted, sentence},
    theme,
    widgets::crosshair,
};

/// Everything outside the tool that a preview depends on.
#[derive(PartialEq)]
struct Inputs {
    version: u64,
    cursor: Option<IVec2>,
    mirror: Option<Mirror>,
    drag: Option<Drag>,
    shape: Option<Shape>,
    selection: Selection,
}

impl Inputs {
    fn of(workspace: &Workspace) -> Self {
        Self {
            version: workspace.document.version(),
            cursor: workspace
                .visible_cursor()
                .filter(|_| !workspace.document.is_frame_spent())
                .filter(|_| !workspace.has_panel_focus || workspace.part_at_cursor().is_none()),
            mirror: workspace.mirror(),
            drag: workspace.drag,
            shape: workspace.shape,
            selection: workspace.selection.clone(),
        }
    }
}

/// A preview plans an edit and analyses the result, which is too slow to repeat each frame.
pub(super) struct Preview {
    inputs: Inputs,
    plan: Option<Result<EditPlan, EditError>>,
    /// The ship after the plan.
    pub(super) analysis: Option<DraftAnalysis>,
    /// The parts that the plan adds, removes or changes, sorted.
    touched: Vec<PartId>,
    /// The parts that erasing would cut off from the core.
    cut_loose: Vec<PartId>,
}

impl Preview {
    pub(super) fn new(tool: &BuildTool, workspace: &Workspace) -> Self {
        let inputs = Inputs::of(workspace);
        let document = &workspace.document;
        let erased = match &tool.mode {
            _ if inputs.drag.is_some_and(|drag| drag.shape.is_some()) => Vec::new(),
            Mode::Select if !workspace.selection.is_empty() => workspace.selected_with_twins(),
            Mode::Place | Mode::Select if inputs.cursor.is_some() => workspace.targets(),
            Mode::Place | Mode::Select | Mode::Moving(_) | Mode::Pasting(_) => Vec::new(),
        };
        let cut_loose = (document.analysis().filter(|_| {
            !erased.is_empty() && !erased.iter().any(|&part| Some(part) == workspace.draft().core())
        }))
        .map_or(Vec::new(), |analysis| analysis.cut_loose_by(&erased));
        let edit = inputs.cursor.and_then(|_| pending_edit(tool, workspace));
        let plan = edit.map(|edit| document.plan(&edit?));
        let valid = plan.as_ref().and_then(|plan| plan.as_ref().ok());
        Self {
            inputs,
            analysis: valid.and_then(|plan| DraftAnalysis::of(plan.after(), document.catalogue())),
            touched: valid.map_or(Vec::new(), EditPlan::touched),
            cut_loose,
            plan,
        }
    }

    pub(super) fn is_current(&self, workspace: &Workspace) -> bool {
        self.inputs == Inputs::of(workspace)
    }

    /// Whether the plan touches the part at an index of an `analysis`.
    pub(super) fn touches(&self, analysis: &DraftAnalysis, index: usize) -> bool {
        analysis.id_of(index).is_some_and(|id| self.touched.binary_search(&id).is_ok())
    }

    /// Whether the plan puts down a part that nothing joins to the core.
    fn places_loose_part(&self) -> bool {
        let Some(after) = &self.analysis else { return false };
        after.fault().iter().flat_map(|fault| fault.parts()).any(|&part| self.touches(after, part))
    }

    fn valid_plan(&self) -> Option<&EditPlan> {
        self.plan.as_ref()?.as_ref().ok()
    }

    pub(super) fn draw(&self, tool: &BuildTool, overlay: Overlay) {
        let Overlay { painter, workspace, .. } = overlay;
        let canvas = &workspace.canvas;
        let cursor = canvas.cursor;
        if self.inputs.cursor.is_some() {
            overlay.grid();
        }
        overlay.tint(self.cut_loose.iter().copied(), theme::ORANGE);
        let planned =
            Overlay { draft: self.valid_plan().map_or(overlay.draft, EditPlan::after), ..overlay };
        match (&self.plan, workspace.drag.and_then(|drag| workspace.stroke_of(drag))) {
            (Some(Ok(plan)), _) => {
                let colour = if self.places_loose_part() { theme::ORANGE } else { theme::LIME };
                planned.tint(self.touched.iter().copied(), colour);
                if workspace.drag.is_some_and(|drag| drag.action == Action::Erase) {
                    overlay.tint(self.touched.iter().copied(), theme::DANGER);
                }
                wire::draw_cut_wires(overlay, plan.cut_wires());
            }
            (Some(Err(error)), _) if *error != EditError::NoChange => {
                for part in tool.pattern().iter().flat_map(|pattern| pattern.parts()) {
                    let corners = part.corners().map(|corner| corner + cursor);
                    tint_box(painter, canvas.rect_of(corners), theme::DANGER);
                }
            }
            (None, Some(stroke)) => {
                overlay.tint(stroke.parts(workspace.draft()), theme::BRIGHT);
                dashed_box(painter, canvas.rect_of([stroke.from, stroke.to]));
            }
            (Some(Err(_)) | None, _) => {}
        }
        // The planned centre of mass is marked faintly, under the current one.
        let current = workspace.document.analysis().map(|analysis| &**analysis);
        for (analysis, opacity) in [(self.analysis.as_ref(), 0.45), (current, 1.0)] {
            let Some(analysis) = analysis else { continue };
            let at = canvas.to_screen(analysis.stats().centre_of_mass());
            for (width, colour) in [(3.4, theme::NIGHT), (1.3, theme::GOLD)] {
                let stroke = Stroke::new(width, colour.gamma_multiply(opacity));
                painter.circle_stroke(at, 6.5, stroke);
                painter.extend(crosshair(at, 0.0, 10.0, stroke));
            }
        }
        wire::draw_idle_wires(planned);
        let lanes = self.lanes(overlay);
        lanes.inspect(|lanes| lanes.draw());
        if self.inputs.cursor.is_some() {
            self.draw_label(tool, lanes.map(LaneOverlay::notes).unwrap_or_default(), overlay);
        }
    }

    /// The lanes of the ship as it would be, unless the cursor is on a gun, a thruster or a booster
    /// that plating would replace: the player is then more likely looking than building.
    fn lanes<'a>(&'a self, overlay: Overlay<'a>) -> Option<LaneOverlay<'a>> {
        let workspace = overlay.workspace;
        let index_at_cursor = |analysis: &DraftAnalysis| {
            let layout = analysis.layout();
            layout.grid().part_at(self.inputs.cursor?.saturating_sub(layout.origin()))
        };
        let is_plating = |analysis: &DraftAnalysis| {
            index_at_cursor(analysis)
                .is_none_or(|part| analysis.layout().parts()[part].prototype().is_plating())
        };
        let current = workspace.document.analysis().map(|analysis| &**analysis);
        let planned = self
            .analysis
            .as_ref()
            .filter(|&planned| !is_plating(planned) || current.is_none_or(is_plating));
        let analysis = planned.or(current)?;
        Some(LaneOverlay { overlay, analysis, focus: index_at_cursor(analysis) })
    }

    fn draw_label(&self, tool: &BuildTool, notes: Vec<(String, Color32)>, overlay: Overlay) {
        let mut lines = Vec::from_iter(self.summary(tool, overlay.workspace));
        lines.extend(notes);
        if let Some(wires @ 1..) = self.valid_plan().map(|plan| plan.cut_wires().count()) {
            lines.push((format!("Cuts {}", counted(wires, "wire")), theme::DANGER));
        }
        if !self.cut_loose.is_empty() {
            let parts = counted(self.cut_loose.len(), "part");
            lines.push((format!("Erasing cuts {parts} loose"), theme::ORANGE));
        }
        overlay.cursor_label(&lines, self.valid_plan().map_or(overlay.draft, EditPlan::after));
    }

    /// A few words on what [`Action::Use`] would do, or on what is there.
    fn summary(&self, tool: &BuildTool, workspace: &Workspace) -> Option<(String, Color32)> {
        let existing =
            workspace.part_at_cursor().map(|part| wire::part_name(workspace.draft(), part));
        let stroke = workspace.drag.and_then(|drag| workspace.stroke_of(drag));
        let plan = match (&self.plan, &tool.mode) {
            (Some(Ok(_)), _) if self.places_loose_part() && stroke.is_none() => {
                return Some(("Not joined to the ship".into(), theme::ORANGE));
            }
            (Some(Ok(plan)), _) => plan,
            // The cursor crosses the core all the time with no intent to build there.
            (Some(Err(EditError::CoreInTheWay)), Mode::Place)
            | (None | Some(Err(EditError::NoChange)), _) => {
                return Some((existing?.into(), theme::BRIGHT));
            }
            (Some(Err(error)), _) => return Some((sentence(&error.to_string()), theme::DANGER)),
        };
        let size = stroke.map_or(String::new(), |stroke| {
            let size = (stroke.to - stroke.from).abs() + 1;
            format!("{} × {}: ", size.x, size.y)
        });
        let count = self.touched.iter().filter(|&&id| plan.after().part(id).is_some()).count();
        if count == 0 {
            return Some((
                format!("{size}Erase {}", counted(self.touched.len(), "part")),
                theme::DANGER,
            ));
        }
        let Some(new) = tool.part_in_hand() else {
            return Some((format!("{size}{}", counted(count, "part")), theme::LIME));
        };
        let times = if count == 1 { String::new() } else { format!(" × {count}") };
        let replaced = existing
            .filter(|_| stroke.is_none())
            .map_or(String::new(), |name| format!(" for {name}"));
        Some((format!("{size}{}{times}{replaced}", new.name), theme::LIME))
    }
}

/// The edit that the drag in progress would make if it ended now, or else that a press would.
fn pending_edit(tool: &BuildTool, workspace: &Workspace) -> Option<Result<Edit, EditError>> {
    let shape = tool.shape(Action::Use, workspace.shape, workspace);
    let drag =
        workspace.drag.unwrap_or_else(|| workspace.drag_from_cursor(Action::Use, false, shape));
    match drag.shape {
        Some(_) => tool.stroke_edit(drag, workspace),
        // A drag that places parts has already filled the cell at the cursor.
        None if workspace.drag.is_some() && !tool.is_carrying() => None,
        None => tool.placement(Replaces::Anything, workspace).map(Ok),
    }
}
