//! The build tool: placing, erasing, selecting, moving and copying parts.

mod card;
mod hotbar;
mod palette;
mod preview;
mod stock;

use std::sync::Arc;

use egui::Ui;
use hullsong_editor::{DraftAnalysis, Edit, EditError, Pattern, Replaces, Shape};
use hullsong_scene::{PartVisibility, PreviewScene};
use hullsong_ship::{Facing, Prototype};
use hullsong_sound::Sound;

pub(crate) use self::stock::Stock;
use self::{
    hotbar::Hotbar,
    palette::{Entry, Palette},
    preview::Preview,
};
use super::{CANCEL, MIRROR, PICK, SHAPE, Tool};
use crate::{
    ImportSource, Request,
    input::Action,
    screens::workshop::{
        overlay::Overlay,
        selection::Selection,
        workspace::{Drag, Workspace},
    },
    stack::{Context, PaletteMemory},
    text::sentence,
    widgets::Prompt,
};

/// What [`Action::Use`] does next.
enum Mode {
    /// Place the part in hand.
    Place,
    /// Draw a box round parts, or pick up the selection.
    Select,
    /// Put down parts of the draft in their new place.
    Moving(Pattern),
    /// Place a copy, or a saved assembly.
    Pasting(Pattern),
}

pub(crate) struct BuildTool {
    pub(crate) stock: Stock,
    pub(crate) palette: Palette,
    hotbar: Hotbar,
    /// The part in the palette that the pointer is on.
    pointed_at: Option<Arc<Prototype>>,
    /// The part to place. Only a run with no blueprints has none.
    part: Option<Arc<Prototype>>,
    facing: Facing,
    /// Whether a long wedge is placed as its mirror image.
    is_flipped: bool,
    mode: Mode,
    clipboard: Option<Pattern>,
    /// Cleared whenever the tool changes, and rebuilt by the next update.
    preview: Option<Preview>,
}

impl BuildTool {
    /// A tool that offers a `stock`, with the parts to hand that were in use before.
    pub(crate) fn new(stock: Stock, memory: &PaletteMemory) -> Self {
        let hotbar = Hotbar::new(&memory.hotbar, &stock);
        let remembered = memory.in_hand.iter().find_map(|kind| stock.part_for(kind));
        let part =
            remembered.or_else(|| stock.part_for("hull")).or_else(|| stock.parts().next()).cloned();
        let mut palette = Palette::default();
        part.iter().for_each(|part| palette.turn_to(part, &stock));
        Self {
            stock,
            palette,
            hotbar,
            pointed_at: None,
            part,
            facing: Facing::Up,
            is_flipped: false,
            mode: Mode::Place,
            clipboard: None,
            preview: None,
        }
    }

    pub(crate) fn memory(&self) -> PaletteMemory {
        PaletteMemory {
            in_hand: self.part.as_ref().map(|part| self.stock.name_for(part)),
            hotbar: self.hotbar.kinds(),
        }
    }

    /// The part that was last taken from the palette.
    pub(crate) fn part(&self) -> Option<&Arc<Prototype>> {
        self.part.as_ref()
    }

    /// The new part that [`Action::Use`] would place.
    pub(crate) fn part_in_hand(&self) -> Option<&Prototype> {
        self.part.as_deref().filter(|_| matches!(self.mode, Mode::Place))
    }

    pub(crate) fn is_selecting(&self) -> bool {
        matches!(self.mode, Mode::Select | Mode::Moving(_))
    }

    pub(crate) fn set_selecting(&mut self, is_selecting: bool) {
        self.mode = if is_selecting { Mode::Select } else { Mode::Place };
        self.preview = None;
    }

    /// Offers the next grade, and swaps the part in hand for that grade of itself.
    pub(crate) fn cycle_grade(&mut self) {
        self.stock.cycle_grade();
        self.part = self
            .part
            .take()
            .map(|part| self.stock.best_of(part.base_kind()).cloned().unwrap_or(part));
        self.preview = None;
    }

    pub(crate) fn show_hotbar(&mut self, workspace: &Workspace, ui: &mut Ui, cx: &mut Context) {
        if let Some(part) =
            self.hotbar.show(&self.stock, self.part_in_hand(), workspace.sample_colour(), ui, cx)
        {
            self.take_part(part, cx);
        }
    }

    fn take(&mut self, entry: Entry, cx: &mut Context) {
        self.mode = match entry {
            Entry::Part(part) => {
                self.part = Some(part);
                Mode::Place
            }
            Entry::Assembly(assembly) if assembly.layout.defects().is_empty() => {
                Mode::Pasting(Pattern::of_assembly(&assembly.layout))
            }
            Entry::Assembly(_) => {
                return cx.refuse("It has parts of a mod that is missing or has changed.");
            }
        };
        self.preview = None;
        cx.play(Sound::MenuMove);
    }

    /// Takes a `part` from anywhere but the palette, which then turns to it.
    fn take_part(&mut self, part: Arc<Prototype>, cx: &mut Context) {
        self.palette.turn_to(&part, &self.stock);
        self.take(Entry::Part(part), cx);
    }

    /// The parts that follow the cursor.
    fn pattern(&self) -> Option<Pattern> {
        match &self.mode {
            Mode::Place => Some(
                Pattern::of_part(self.part.clone()?, self.facing)
                    .with_long_wedges_flipped(self.is_flipped)
                    .held_by_any_middle_cell(),
            ),
            Mode::Moving(pattern) | Mode::Pasting(pattern) => Some(pattern.clone()),
            Mode::Select => None,
        }
    }

    /// The edit that puts the pattern down at the cursor.
    fn placement(&self, replaces: Replaces, workspace: &Workspace) -> Option<Edit> {
        let (pattern, at, mirror) = (self.pattern()?, workspace.canvas.cursor, workspace.mirror());
        Some(if self.is_carrying() {
            Edit::Move { pattern, at, mirror }
        } else {
            Edit::Place { pattern, at, mirror, replaces }
        })
    }

    /// The edit that a `drag` with a shape would make if it ended at the cursor. One that begins in space
    /// fills only space, and one that begins on a part replaces plating too.
    fn stroke_edit(&self, drag: Drag, workspace: &Workspace) -> Option<Result<Edit, EditError>> {
        let stroke = workspace.stroke_of(drag)?;
        if drag.action == Action::Erase {
            let mut parts = stroke.parts(workspace.draft());
            parts.retain(|&part| Some(part) != workspace.draft().core());
            return Some(Ok(Edit::Erase(workspace.with_twins(&parts))));
        }
        let pattern = self.pattern()?;
        let replaces = match (drag.started_on_part, stroke.shape) {
            (false, _) => Replaces::Nothing,
            (true, Shape::Fill) if workspace.part_at_cursor() != workspace.draft().core() => {
                Replaces::Anything
            }
            (true, Shape::Fill | Shape::Line | Shape::Rectangle | Shape::Triangle) => {
                Replaces::Plating
            }
        };
        Some(stroke.spots(pattern.corners(), workspace.draft()).map(|spots| Edit::Place {
            pattern: pattern.repeated(&spots),
            at: glam::IVec2::ZERO,
            mirror: workspace.mirror(),
            replaces,
        }))
    }

    fn build(&mut self, edit: Option<Edit>, workspace: &mut Workspace, cx: &mut Context) {
        let is_done = edit.as_ref().is_some_and(|edit| workspace.edit(edit, cx));
        match (&self.mode, edit) {
            (Mode::Moving(_), _) if is_done => self.mode = Mode::Select,
            (Mode::Place, Some(Edit::Place { .. })) if is_done => {
                workspace.selection = Selection::default();
                self.part.iter().for_each(|part| self.hotbar.note_use(self.stock.name_for(part)));
            }
            _ => {}
        }
    }

    /// Picks up the selection by its cell nearest to the cursor, and goes into `mode` with it.
    fn pick_up(&mut self, mode: fn(Pattern) -> Mode, workspace: &Workspace) {
        if let Some([low, high]) = workspace.selection.bounds(workspace.draft()) {
            let grip = workspace.canvas.cursor.clamp(low, high);
            self.mode =
                mode(Pattern::from_draft(workspace.draft(), workspace.selection.parts(), grip));
        }
    }

    /// Turns or flips the pattern in hand, picking up the selection if there is one.
    fn transform(&mut self, by: fn(&Pattern) -> Pattern, workspace: &Workspace, cx: &mut Context) {
        if let Mode::Select = self.mode {
            self.pick_up(Mode::Moving, workspace);
        }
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
        let Some(placed) = workspace.placed_at_cursor() else { return };
        if let Some(part) = self.stock.take_like(placed.prototype()) {
            self.facing = placed.facing();
            self.is_flipped = placed.is_flipped();
            self.take_part(part, cx);
        }
    }
}

impl Tool for BuildTool {
    fn act(&mut self, action: Action, workspace: &mut Workspace, cx: &mut Context) -> bool {
        use Mode::{Moving, Pasting, Place, Select};
        self.preview = None;
        let has_selection = !workspace.selection.is_empty();
        if let Some(part) = &self.pointed_at {
            self.hotbar.pin(self.stock.name_for(part), action);
        }
        match (action, &self.mode) {
            (Action::Use, Place | Pasting(_) | Moving(_)) => {
                workspace.drag.take_if(|_| self.is_carrying());
                self.build(self.placement(Replaces::Anything, workspace), workspace, cx);
            }
            (Action::Use, Select) => self.pick_up(Moving, workspace),
            (Action::Erase, Select) if has_selection => {
                workspace.edit(&Edit::Erase(workspace.selected_with_twins()), cx);
                workspace.drag = None;
            }
            (Action::Erase, Place | Select) => {
                _ = workspace.edit(&Edit::Erase(workspace.targets()), cx)
            }
            (Action::Erase | Action::Cancel, Moving(_) | Pasting(_))
            | (Action::Undo, Moving(_)) => {
                self.mode = if self.is_carrying() { Select } else { Place };
                workspace.drag = None;
            }
            (Action::Copy | Action::Cut, Place | Select) if has_selection => {
                self.pick_up(Pasting, workspace);
                self.clipboard = self.pattern();
                let copied = std::mem::take(&mut workspace.selection);
                if action == Action::Cut {
                    workspace.edit(&Edit::Erase(workspace.with_twins(copied.parts())), cx);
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
            // The history may remove the parts that are carried. The workshop does the step itself.
            (Action::Redo, _) => {
                self.let_go();
                return false;
            }
            _ => match self.hotbar.part_for(action, self.part.as_deref(), &self.stock) {
                Some(part) => self.take_part(part, cx),
                None => return false,
            },
        }
        true
    }

    fn shape(&self, action: Action, wanted: Option<Shape>, workspace: &Workspace) -> Option<Shape> {
        let is_on_selection =
            workspace.part_at_cursor().is_some_and(|part| workspace.selection.contains(part));
        match (&self.mode, action) {
            (Mode::Place, Action::Use)
                if self.part.as_ref().is_some_and(|part| part.machines.core) =>
            {
                None
            }
            (Mode::Place, _) | (Mode::Pasting(_), Action::Use) => wanted,
            (Mode::Select, Action::Use) if !is_on_selection => Some(Shape::Rectangle),
            (Mode::Select | Mode::Moving(_) | Mode::Pasting(_), _) => None,
        }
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
                let replaces = if drag.started_on_part && is_small {
                    Replaces::Anything
                } else {
                    Replaces::Nothing
                };
                self.build(self.placement(replaces, workspace), workspace, cx);
            }
            (Action::Erase, Mode::Place | Mode::Select) => _ = self.act(drag.action, workspace, cx),
            _ => {}
        }
    }

    /// A click that does not move leaves the selection in hand, for a second click to put down.
    fn finish_drag(&mut self, drag: Drag, workspace: &mut Workspace, cx: &mut Context) {
        self.preview = None;
        match (&self.mode, workspace.stroke_of(drag)) {
            (Mode::Select, Some(stroke)) => {
                let kept =
                    workspace.selection.parts().iter().copied().filter(|_| cx.input.holds_shift());
                workspace.selection = Selection::of(kept.chain(stroke.parts(workspace.draft())));
                cx.play(Sound::MenuMove);
            }
            (_, Some(_)) => match self.stroke_edit(drag, workspace).transpose() {
                Ok(edit) => self.build(edit, workspace, cx),
                Err(error) => cx.refuse(sentence(&error.to_string())),
            },
            (Mode::Moving(_), None)
                if drag.action == Action::Use && drag.start != workspace.canvas.cursor =>
            {
                self.build(self.placement(Replaces::Anything, workspace), workspace, cx);
            }
            (_, None) => {}
        }
    }

    fn is_carrying(&self) -> bool {
        matches!(self.mode, Mode::Moving(_))
    }

    fn let_go(&mut self) {
        self.preview = None;
        self.palette.stop_typing();
        if self.is_carrying() {
            self.mode = Mode::Select;
        }
    }

    fn update(&mut self, _: f32, workspace: &Workspace) {
        if !self.preview.as_ref().is_some_and(|preview| preview.is_current(workspace)) {
            self.preview = Some(Preview::new(self, workspace));
        }
    }

    fn show_panel(
        &mut self,
        workspace: &mut Workspace,
        ui: &mut Ui,
        cx: &mut Context,
    ) -> Option<String> {
        let is_in_hand = matches!(self.mode, Mode::Place | Mode::Pasting(_));
        let shown = self.palette.show(&self.stock, is_in_hand, workspace, ui, cx);
        self.pointed_at = match &shown.pointed_at {
            Some(Entry::Part(part)) => Some(part.clone()),
            Some(Entry::Assembly(_)) | None => None,
        };
        if let Some(entry) = shown.taken {
            self.take(entry, cx);
        }
        let assembly =
            self.palette.selected(&self.stock).filter(|entry| matches!(entry, Entry::Assembly(_)));
        let entry = shown.pointed_at.or(assembly).or(self.part.clone().map(Entry::Part))?;
        card::show(&entry, &self.stock, workspace, ui, cx)
    }

    fn act_in_panel(
        &mut self,
        action: Action,
        workspace: &mut Workspace,
        cx: &mut Context,
    ) -> bool {
        if action == Action::Erase {
            self.palette.ask_to_remove_selected(&self.stock, cx);
        } else if action == Action::Use || self.palette.navigate(action, &self.stock) {
            if let Some(entry) = self.palette.selected(&self.stock) {
                self.take(entry, cx);
            }
            workspace.has_panel_focus = action != Action::Use;
        } else if let Some(Entry::Part(part)) = self.palette.selected(&self.stock) {
            return self.hotbar.pin(self.stock.name_for(&part), action);
        } else {
            return false;
        }
        true
    }

    fn prompts(&self, workspace: &Workspace) -> Vec<Prompt> {
        use Action::*;
        const ERASE: Prompt = ("Erase", &[Erase]);
        const ROTATE: Prompt = ("Rotate", &[Rotate]);
        const PART: Prompt = ("Part", &[PreviousEntry, NextEntry]);
        match self.mode {
            _ if workspace.has_panel_focus => self.palette.prompts(),
            Mode::Place => vec![
                ("Place", &[Use]),
                ERASE,
                ROTATE,
                PART,
                PICK,
                SHAPE,
                MIRROR,
                ("Select", &[Select]),
            ],
            Mode::Select if workspace.selection.is_empty() => {
                vec![
                    ("Start a box", &[Use]),
                    ("All", &[SelectAll]),
                    ERASE,
                    PICK,
                    ("Paste", &[Paste]),
                    ("Build", &[Select]),
                ]
            }
            Mode::Select => vec![
                ("Move", &[Use]),
                ERASE,
                ROTATE,
                ("Copy", &[Copy]),
                ("Cut", &[Cut]),
                ("Deselect", &[Cancel]),
            ],
            Mode::Moving(_) | Mode::Pasting(_) => {
                vec![("Put down", &[Use]), ROTATE, ("Flip", &[Pick]), MIRROR, CANCEL]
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
