//! What placing or erasing at the cursor would do, and how that is drawn.

use egui::{Color32, Stroke};
use glam::IVec2;
use hullsong_editor::{DraftAnalysis, EditError, EditPlan, Mirror, PartId};

use super::{BuildTool, Mode};
use crate::{
    screens::workshop::{
        lanes::LaneOverlay,
        overlay::{Overlay, dashed_box, tint_box},
        tools::{Tool, wire},
        workspace::Workspace,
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
    is_dragging: bool,
}

impl Inputs {
    fn of(workspace: &Workspace) -> Self {
        Self {
            version: workspace.document.version(),
            cursor: workspace.visible_cursor(),
            mirror: workspace.mirror(),
            is_dragging: workspace.drag.is_some(),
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
            Mode::Selected(parts, _) => parts.clone(),
            Mode::Place | Mode::Select if inputs.cursor.is_some() => {
                workspace.mirrored_parts_at_cursor()
            }
            Mode::Place | Mode::Select | Mode::Boxing(_) | Mode::Moving(_) | Mode::Pasting(_) => {
                Vec::new()
            }
        };
        let cut_loose = (document.analysis().filter(|_| !erased.is_empty()))
            .map_or(Vec::new(), |analysis| analysis.cut_loose_by(&erased));
        // A drag that places parts has already filled the cell at the cursor.
        let is_pending = inputs.cursor.is_some() && (!inputs.is_dragging || tool.is_carrying());
        let edit = tool.placement(true, workspace).filter(|_| is_pending);
        let plan = edit.map(|edit| document.plan(&edit));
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

    pub(super) fn draw(&self, tool: &BuildTool, overlay: Overlay) {
        let Overlay { painter, workspace, .. } = overlay;
        let canvas = &workspace.canvas;
        let cursor = canvas.cursor;
        if self.inputs.cursor.is_some() {
            overlay.grid();
        }
        overlay.tint(self.cut_loose.iter().copied(), theme::ORANGE);
        match (&self.plan, &tool.mode) {
            (Some(Ok(plan)), _) => {
                let colour = if self.places_loose_part() { theme::ORANGE } else { theme::LIME };
                for part in self.touched.iter().filter_map(|&id| plan.after().part(id)) {
                    tint_box(painter, canvas.rect_of(part.corners()), colour);
                }
            }
            (Some(Err(error)), _) if *error != EditError::NoChange => {
                for part in tool.pattern().iter().flat_map(|pattern| pattern.parts()) {
                    let corners = part.corners().map(|corner| corner + cursor);
                    tint_box(painter, canvas.rect_of(corners), theme::DANGER);
                }
            }
            (_, &Mode::Boxing(start)) => {
                overlay.tint(workspace.draft().parts_within([start, cursor]), theme::BRIGHT);
                dashed_box(painter, canvas.rect_of([start, cursor]));
            }
            (_, Mode::Selected(parts, corners)) => {
                overlay.tint(parts.iter().copied(), theme::BRIGHT);
                dashed_box(painter, canvas.rect_of(*corners).expand(2.0));
            }
            _ => {}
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
        wire::draw_idle_wires(overlay);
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
        if !self.cut_loose.is_empty() {
            let parts = counted(self.cut_loose.len(), "part");
            lines.push((format!("Erasing cuts {parts} loose"), theme::ORANGE));
        }
        let plan = self.plan.as_ref().and_then(|plan| plan.as_ref().ok());
        overlay.cursor_label(&lines, plan.map_or(overlay.workspace.draft(), EditPlan::after));
    }

    /// A few words on what [`Action::Use`](crate::input::Action::Use) would do, or on what is there.
    fn summary(&self, tool: &BuildTool, workspace: &Workspace) -> Option<(String, Color32)> {
        let existing = workspace.placed_at_cursor().map(|part| part.prototype().name.clone());
        let plan = match (&self.plan, &tool.mode) {
            (Some(Ok(_)), _) if self.places_loose_part() => {
                return Some(("Not joined to the ship".into(), theme::ORANGE));
            }
            (Some(Ok(plan)), _) => plan,
            (_, Mode::Selected(parts, _)) => {
                return Some((counted(parts.len(), "part"), theme::BRIGHT));
            }
            // The cursor crosses the core all the time with no intent to build there.
            (Some(Err(EditError::CoreInTheWay)), Mode::Place)
            | (None | Some(Err(EditError::NoChange)), _) => {
                return Some((existing?, theme::BRIGHT));
            }
            (Some(Err(error)), _) => return Some((sentence(&error.to_string()), theme::DANGER)),
        };
        let count = self.touched.iter().filter(|&&id| plan.after().part(id).is_some()).count();
        let Some(new) = tool.part_in_hand() else {
            return Some((counted(count, "part"), theme::LIME));
        };
        let times = if count == 1 { String::new() } else { format!(" × {count}") };
        let replaced = existing.map_or(String::new(), |name| format!(" for {name}"));
        Some((format!("{}{times}{replaced}", new.name), theme::LIME))
    }
}
