//! The build tool: placing, erasing, selecting, moving and copying parts.

mod palette;
mod preview;

use glam::IVec2;
use hullsong_editor::{DraftAnalysis, Edit, PartId, Pattern, RefitPricing};
use hullsong_scene::{PartVisibility, PreviewScene};
use hullsong_ship::{Catalogue, Facing, Prototype};
use hullsong_sound::Sound;

use self::{palette::Palette, preview::Preview};
use super::{CANCEL, MIRROR, PICK, TAKE, Tool};
use crate::{
    ImportSource, Request,
    input::Action,
    screens::workshop::{
        overlay::Overlay,
        panels::{Icon, Row, ToolList},
        workspace::{Drag, Workspace},
    },
    stack::Context,
    text::counted,
    widgets::Prompt,
};

/// What [`Action::Use`] does next.
enum Mode {
    /// Place the palette's selected part.
    Place,
    /// Start a selection box.
    Select,
    /// Finish the box that runs from this cell to the cursor.
    Boxing(IVec2),
    /// Pick up these parts, which lie within these corners.
    Selected(Vec<PartId>, [IVec2; 2]),
    /// Put down parts of the draft in their new place.
    Moving(Pattern),
    /// Place a copy.
    Pasting(Pattern),
}

pub(crate) struct BuildTool {
    palette: Palette,
    facing: Facing,
    /// Whether a long wedge is placed as its mirror image.
    is_flipped: bool,
    mode: Mode,
    clipboard: Option<Pattern>,
    /// Cleared whenever the tool changes, and rebuilt by the next update.
    preview: Option<Preview>,
}

impl BuildTool {
    /// A tool that offers the parts that a refit's `pricing` allows, or with none, every part.
    pub(crate) fn new(catalogue: &Catalogue, pricing: Option<&RefitPricing>) -> Self {
        Self {
            palette: Palette::new(catalogue, pricing),
            facing: Facing::Up,
            is_flipped: false,
            mode: Mode::Place,
            clipboard: None,
            preview: None,
        }
    }

    /// The new part that [`Action::Use`] would place.
    pub(crate) fn part_in_hand(&self) -> Option<&Prototype> {
        self.palette.selected().filter(|_| matches!(self.mode, Mode::Place)).map(|part| &**part)
    }

    pub(crate) fn resume_placing(&mut self) {
        self.mode = Mode::Place;
    }

    pub(crate) fn cycle_grade(&mut self) {
        self.palette.cycle_grade();
        self.preview = None;
    }

    /// The parts that follow the cursor.
    fn pattern(&self) -> Option<Pattern> {
        match &self.mode {
            Mode::Place => Some(
                Pattern::of_part(self.palette.selected()?.clone(), self.facing)
                    .with_long_wedges_flipped(self.is_flipped),
            ),
            Mode::Moving(pattern) | Mode::Pasting(pattern) => Some(pattern.clone()),
            Mode::Select | Mode::Boxing(_) | Mode::Selected(..) => None,
        }
    }

    /// The edit that puts the pattern down at the cursor.
    fn placement(&self, replaces: bool, workspace: &Workspace) -> Option<Edit> {
        let pattern = self.pattern()?;
        let at = workspace.canvas.cursor;
        Some(if self.is_carrying() {
            Edit::Move { pattern, at }
        } else {
            Edit::Place { pattern, at, mirror: workspace.mirror(), replaces }
        })
    }

    fn put_down(&self, replaces: bool, workspace: &mut Workspace, cx: &mut Context) -> bool {
        self.placement(replaces, workspace).is_some_and(|edit| workspace.edit(&edit, cx))
    }

    /// Picks up the selection by its cell nearest to the cursor, and goes into `mode` with it.
    fn pick_up(&mut self, mode: fn(Pattern) -> Mode, workspace: &Workspace) {
        if let Mode::Selected(parts, [low, high]) = &self.mode {
            let grip = workspace.canvas.cursor.clamp(*low, *high);
            self.mode = mode(Pattern::from_draft(workspace.draft(), parts, grip));
        }
    }

    /// Finishes a selection box or a move at the cursor.
    fn finish(&mut self, workspace: &mut Workspace, cx: &mut Context) {
        if let Mode::Boxing(start) = self.mode {
            let cursor = workspace.canvas.cursor;
            let corners = [start.min(cursor), start.max(cursor)];
            let parts = workspace.draft().parts_within(corners);
            self.mode =
                if parts.is_empty() { Mode::Select } else { Mode::Selected(parts, corners) };
        } else if self.is_carrying() && self.put_down(true, workspace, cx) {
            self.mode = Mode::Select;
        }
    }

    /// Turns or flips the pattern in hand, picking up the selection if there is one.
    fn transform(&mut self, by: fn(&Pattern) -> Pattern, workspace: &Workspace, cx: &mut Context) {
        self.pick_up(Mode::Moving, workspace);
        if let Mode::Moving(pattern) | Mode::Pasting(pattern) = &mut self.mode {
            *pattern = by(pattern);
        } else {
            self.facing = self.facing.clockwise();
            // A long wedge has eight positions, so each full turn mirrors it.
            self.is_flipped ^= self.facing == Facing::Up;
        }
        cx.play(Sound::MenuMove);
    }

    /// Takes the kind, grade and facing of the part at the cursor.
    fn pick(&mut self, workspace: &Workspace, cx: &mut Context) {
        if let Some(part) = workspace.placed_at_cursor()
            && self.palette.select_kind(part.prototype())
        {
            self.facing = part.facing();
            self.is_flipped = part.is_flipped();
            self.mode = Mode::Place;
            cx.play(Sound::MenuMove);
        }
    }

    /// The list's rows start with the selector, and then the clipboard if it has anything.
    fn first_part_row(&self) -> usize {
        1 + usize::from(self.clipboard.is_some())
    }
}

impl Tool for BuildTool {
    fn act(&mut self, action: Action, workspace: &mut Workspace, cx: &mut Context) -> bool {
        use Mode::{Boxing, Moving, Pasting, Place, Select, Selected};
        self.preview = None;
        match (action, &self.mode) {
            (Action::Use, Place | Pasting(_)) => _ = self.put_down(true, workspace, cx),
            (Action::Use, Boxing(_) | Moving(_)) => {
                workspace.drag = None;
                self.finish(workspace, cx);
            }
            (Action::Use, &Selected(_, [low, high]))
                if workspace.visible_cursor().is_none_or(|cell| cell.clamp(low, high) == cell) =>
            {
                self.pick_up(Moving, workspace);
            }
            (Action::Use, Select | Selected(..)) => self.mode = Boxing(workspace.canvas.cursor),
            (Action::Erase, Place | Select) => {
                workspace.edit(&Edit::Erase(workspace.mirrored_parts_at_cursor()), cx);
            }
            (Action::Erase | Action::Cancel, Boxing(_) | Selected(..) | Moving(_) | Pasting(_)) => {
                if let (Action::Erase, Selected(parts, _)) = (action, &self.mode) {
                    workspace.edit(&Edit::Erase(parts.clone()), cx);
                }
                self.mode = Select;
                workspace.drag = None;
            }
            (Action::Select, Select) => self.mode = Place,
            (Action::Select, _) | (Action::Undo, Moving(_)) => self.mode = Select,
            (Action::Copy | Action::Cut, Selected(parts, _)) => {
                let erase = Edit::Erase(parts.clone());
                self.pick_up(Pasting, workspace);
                self.clipboard = self.pattern();
                if action == Action::Cut {
                    workspace.edit(&erase, cx);
                }
            }
            (Action::Paste, _) => match self.clipboard.clone() {
                Some(pattern) => self.mode = Pasting(pattern),
                None => cx.request(Request::Import(ImportSource::Clipboard)),
            },
            (Action::Rotate, _) => self.transform(Pattern::turned, workspace, cx),
            (Action::Pick, Moving(_) | Pasting(_)) => {
                self.transform(Pattern::flipped, workspace, cx)
            }
            (Action::Pick, _) => self.pick(workspace, cx),
            // The history may remove selected parts. The workshop does the step itself.
            (Action::Undo | Action::Redo, _) => {
                self.deselect();
                return false;
            }
            _ => return false,
        }
        true
    }

    /// A drag that starts in space only fills space. One that starts on a part replaces parts, but
    /// not with a large part, which would keep replacing itself. Both pass over the core.
    fn continue_drag(&mut self, drag: Drag, workspace: &mut Workspace, cx: &mut Context) {
        let core = workspace.draft().core();
        if core.is_some() && workspace.part_at_cursor() == core {
            return;
        }
        match (drag.action, &self.mode) {
            (Action::Use, Mode::Place) => {
                let is_small = self.part_in_hand().is_some_and(|part| part.size == [1, 1]);
                self.put_down(drag.started_on_part && is_small, workspace, cx);
            }
            (Action::Erase, Mode::Place | Mode::Select) => _ = self.act(drag.action, workspace, cx),
            _ => {}
        }
    }

    /// A click that does not move leaves a box or a move open, for a second click to finish.
    fn finish_drag(&mut self, drag: Drag, workspace: &mut Workspace, cx: &mut Context) {
        if drag.action == Action::Use && drag.start != workspace.canvas.cursor {
            self.preview = None;
            self.finish(workspace, cx);
        }
    }

    fn is_carrying(&self) -> bool {
        matches!(self.mode, Mode::Moving(_))
    }

    fn deselect(&mut self) {
        self.preview = None;
        if matches!(self.mode, Mode::Boxing(_) | Mode::Selected(..) | Mode::Moving(_)) {
            self.mode = Mode::Select;
        }
    }

    fn update(&mut self, _: f32, workspace: &Workspace) {
        if !self.preview.as_ref().is_some_and(|preview| preview.is_current(workspace)) {
            self.preview = Some(Preview::new(self, workspace));
        }
    }

    fn list(&self, workspace: &Workspace) -> ToolList {
        let mut rows = vec![Row {
            description: Some("Draw a box round some parts, to move, copy or erase them.".into()),
            ..Row::new(Icon::Selection, "Select and move")
        }];
        if let Some(copy) = &self.clipboard {
            let label = format!("Copy of {}", counted(copy.parts().len(), "part"));
            rows.push(Row::new(Icon::Copy, label));
        }
        rows.extend(self.palette.rows(workspace.draft()));
        let in_hand = match self.mode {
            Mode::Select | Mode::Boxing(_) | Mode::Selected(..) | Mode::Moving(_) => 0,
            Mode::Pasting(_) => 1,
            Mode::Place => self.first_part_row() + self.palette.index,
        };
        ToolList {
            in_hand: Some(in_hand),
            button: self.palette.grade().map(|grade| (format!("Grade {grade}"), Action::NextGrade)),
            prompts: vec![("Group", &[Action::MenuLeft, Action::MenuRight]), TAKE],
            ..ToolList::new("PARTS", rows)
        }
    }

    fn select_row(&mut self, row: usize) {
        self.preview = None;
        self.mode = if let Some(index) = row.checked_sub(self.first_part_row()) {
            self.palette.index = index;
            Mode::Place
        } else {
            self.clipboard.clone().filter(|_| row == 1).map_or(Mode::Select, Mode::Pasting)
        };
    }

    fn prompts(&self) -> Vec<Prompt> {
        use Action::*;
        const ERASE: Prompt = ("Erase", &[Erase]);
        const PASTE: Prompt = ("Paste", &[Paste]);
        const ROTATE: Prompt = ("Rotate", &[Rotate]);
        const PART: Prompt = ("Part", &[PreviousEntry, NextEntry]);
        match self.mode {
            Mode::Place => {
                vec![("Place", &[Use]), ERASE, ROTATE, PART, PICK, MIRROR, ("Select", &[Select])]
            }
            Mode::Select => {
                vec![("Start a box", &[Use]), ERASE, PICK, PASTE, ("Build", &[Select])]
            }
            Mode::Boxing(_) => vec![("Finish the box", &[Use]), CANCEL],
            Mode::Selected(..) => {
                vec![("Move", &[Use]), ERASE, ROTATE, ("Copy", &[Copy]), ("Cut", &[Cut]), CANCEL]
            }
            Mode::Moving(_) | Mode::Pasting(_) => {
                vec![("Put down", &[Use]), ROTATE, ("Flip", &[Pick]), CANCEL]
            }
        }
    }

    fn planned(&self) -> Option<&DraftAnalysis> {
        self.preview.as_ref()?.analysis.as_ref()
    }

    /// Shows what the previewed edit would change see-through.
    fn draw_ship(&self, scene: PreviewScene, analysis: &DraftAnalysis) -> PreviewScene {
        use PartVisibility::{Hidden, Solid};
        let touches = |of, index| self.preview.as_ref().is_some_and(|plan| plan.touches(of, index));
        let ship = analysis.stats().ship();
        let scene =
            scene.with_parts(ship, |index| if touches(analysis, index) { Hidden } else { Solid });
        let Some(after) = self.planned() else { return scene };
        scene.with_ghost(after.stats().ship(), 0.7, |index| touches(after, index))
    }

    fn draw_overlay(&self, overlay: Overlay) {
        overlay.mirror_line();
        overlay.advice();
        if let Some(preview) = &self.preview {
            preview.draw(self, overlay);
        }
    }
}
