//! What every tool works on: the document, the canvas, the mirror, the selection and the drag in progress.

use egui::Pos2;
use glam::IVec2;
use hullsong_editor::{Draft, Edit, EditError, Mirror, PartId, PlacedPart, PortRef, Shape, Stroke};
use hullsong_ship::Colour;
use hullsong_sound::Sound;

use super::{
    canvas::Canvas, diagnostics::Diagnostics, document::Document, problems::ProblemTour,
    selection::Selection,
};
use crate::{input::Action, stack::Context, text::sentence};

/// [`Action::Use`] or [`Action::Erase`], from its press on the canvas until its release.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Drag {
    pub(super) action: Action,
    pub(super) start: IVec2,
    pub(super) started_on_part: bool,
    pub(super) is_by_mouse: bool,
    /// What the drag draws once it ends. With none, it works on each cell as it gets there.
    pub(super) shape: Option<Shape>,
    /// False after a tap of a key has begun a shape, which the next tap then ends.
    pub(super) is_held: bool,
    /// All the edits of a drag are one step to undo.
    has_edited: bool,
}

/// What the player moves the cursor with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CursorInput {
    /// Keys, the d-pad or a stick.
    Steps,
    /// The pointer, which is at this point of the canvas.
    Pointer(Pos2),
    /// The pointer, which has gone to a panel and left the cursor behind.
    PointerOnPanel,
}

#[derive(Clone, Copy)]
enum Symmetry {
    Off,
    ThroughCore,
    BesideCore,
}

pub(super) struct Workspace {
    pub(super) document: Document,
    pub(super) canvas: Canvas,
    pub(super) selection: Selection,
    pub(super) diagnostics: Diagnostics,
    pub(super) problems: ProblemTour,
    pub(super) drag: Option<Drag>,
    /// The shape that the player has chosen for drags.
    pub(super) shape: Option<Shape>,
    pub(super) cursor_input: CursorInput,
    /// Whether the arrows and the d-pad move in the tool's panel, and not on the canvas.
    pub(super) has_panel_focus: bool,
    /// Whether a dialog lies over the workshop.
    pub(super) is_covered: bool,
    symmetry: Symmetry,
}

impl Workspace {
    pub(super) fn new(document: Document) -> Self {
        Self {
            document,
            canvas: Canvas::default(),
            selection: Selection::default(),
            diagnostics: Diagnostics::default(),
            problems: ProblemTour::default(),
            drag: None,
            shape: None,
            cursor_input: CursorInput::Steps,
            has_panel_focus: false,
            is_covered: false,
            symmetry: Symmetry::Off,
        }
    }

    pub(super) fn draft(&self) -> &Draft {
        self.document.draft()
    }

    /// The cursor's cell, unless the player is looking at a panel or a dialog.
    pub(super) fn visible_cursor(&self) -> Option<IVec2> {
        let is_hidden = self.is_covered || self.cursor_input == CursorInput::PointerOnPanel;
        (!is_hidden).then_some(self.canvas.cursor)
    }

    pub(super) fn part_at_cursor(&self) -> Option<PartId> {
        self.draft().part_at(self.canvas.cursor)
    }

    pub(super) fn placed_at_cursor(&self) -> Option<&PlacedPart> {
        self.draft().part(self.part_at_cursor()?)
    }

    /// Some `parts`, with their twins while the mirror is on.
    pub(super) fn with_twins(&self, parts: &[PartId]) -> Vec<PartId> {
        self.mirror().map_or(parts.into(), |mirror| mirror.with_twins(parts, self.draft()))
    }

    /// The selected parts, with their twins.
    pub(super) fn selected_with_twins(&self) -> Vec<PartId> {
        self.with_twins(self.selection.parts())
    }

    /// What an action at the cursor works on: the part there, or the whole selection if that has it, and
    /// their twins.
    pub(super) fn targets(&self) -> Vec<PartId> {
        self.part_at_cursor()
            .map_or(Vec::new(), |part| self.with_twins(&self.selection.group_of(part)))
    }

    /// An `input`, the same one on each part that is selected with its own, and their twins'.
    pub(super) fn inputs_like(&self, input: PortRef) -> Vec<PortRef> {
        self.same_inputs_on(self.with_twins(&self.selection.group_of(input.part)), input)
    }

    /// The input of the same name and sort as an `input`, on each of some `parts` that has one.
    pub(super) fn same_inputs_on(&self, parts: Vec<PartId>, input: PortRef) -> Vec<PortRef> {
        let port_of = |part| {
            self.draft()
                .part(part)?
                .prototype()
                .machines
                .inputs()
                .find(|port| port.name == input.port)
        };
        let sort_of =
            |part| port_of(part).map(|port| (port.signal, port.default_number().is_some()));
        parts
            .into_iter()
            .filter(|&part| sort_of(part) == sort_of(input.part))
            .map(|part| PortRef { part, ..input })
            .collect()
    }

    /// The edit that makes some `wires`, and their mirror images.
    pub(super) fn connection(&self, wires: &[[PortRef; 2]]) -> Edit {
        let images = wires.iter().filter_map(|&wire| self.mirror()?.twin_wire(wire, self.draft()));
        // The images go first, so that a wire which the player made wins the input.
        Edit::Connect(images.chain(wires.iter().copied()).collect())
    }

    /// The paint of the parts in the palette: the ship's, unless that would be lost on the dark panel.
    pub(super) fn sample_colour(&self) -> Colour {
        let is_light = |colour: &Colour| colour.rgb().into_iter().any(|channel| channel >= 130);
        Some(self.draft().colour()).filter(is_light).unwrap_or_default()
    }

    pub(super) fn mirror(&self) -> Option<Mirror> {
        let core = self.draft().core().and_then(|core| self.draft().part(core));
        let [low, high] = core.map(PlacedPart::corners).unwrap_or_default();
        match self.symmetry {
            Symmetry::Off => None,
            Symmetry::ThroughCore => Some(Mirror::between(low.x, high.x)),
            Symmetry::BesideCore => Some(Mirror::between(low.x, high.x.saturating_add(1))),
        }
    }

    /// Moves the mirror to its next position, and returns a sentence that describes it.
    pub(super) fn cycle_mirror(&mut self) -> &'static str {
        let description;
        (self.symmetry, description) = match self.symmetry {
            Symmetry::Off => (Symmetry::ThroughCore, "The mirror runs through the core."),
            Symmetry::ThroughCore => (
                Symmetry::BesideCore,
                "The mirror runs half a cell to starboard of the core’s middle.",
            ),
            Symmetry::BesideCore => (Symmetry::Off, "The mirror is off."),
        };
        description
    }

    pub(super) fn fit_ship(&mut self) {
        self.canvas.fit(self.draft().bounds().unwrap_or_default());
    }

    pub(super) fn drag_from_cursor(
        &self,
        action: Action,
        is_by_mouse: bool,
        shape: Option<Shape>,
    ) -> Drag {
        Drag {
            action,
            start: self.canvas.cursor,
            started_on_part: self.part_at_cursor().is_some(),
            is_by_mouse,
            shape,
            is_held: true,
            has_edited: false,
        }
    }

    /// The shape that a `drag` would draw if it ended at the cursor.
    pub(super) fn stroke_of(&self, drag: Drag) -> Option<Stroke> {
        Some(Stroke { shape: drag.shape?, from: drag.start, to: self.canvas.cursor })
    }

    /// Makes an edit with its sound, or tells the player why not. Returns whether the draft is now
    /// as the edit would have it.
    pub(super) fn edit(&mut self, edit: &Edit, cx: &mut Context) -> bool {
        match self.document.apply(edit, self.drag.is_some_and(|drag| drag.has_edited)) {
            Ok(()) => {
                if let Some(drag) = &mut self.drag {
                    drag.has_edited = true;
                }
                self.selection.forget_lost(self.document.draft());
                cx.messages.dismiss_warning();
                cx.play(sound_of(edit));
                true
            }
            Err(EditError::NoChange) => true,
            Err(error) => {
                cx.refuse(sentence(&error.to_string()));
                false
            }
        }
    }
}

fn sound_of(edit: &Edit) -> Sound {
    match edit {
        Edit::Erase(_) | Edit::Disconnect(_) => Sound::Erase,
        Edit::Place { .. }
        | Edit::Move { .. }
        | Edit::Replace(..)
        | Edit::Regrade(_)
        | Edit::Rebuild(_) => Sound::Place,
        Edit::Connect(_) => Sound::Connect,
        Edit::Paint(..)
        | Edit::PaintAll(_)
        | Edit::SetLivery(_)
        | Edit::SetDecal(..)
        | Edit::Set(..)
        | Edit::NamePart(..)
        | Edit::Rename(_)
        | Edit::SetDescription(_)
        | Edit::SetPilot(_) => Sound::MenuMove,
    }
}
