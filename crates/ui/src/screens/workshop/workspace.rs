//! What every tool works on: the document, the canvas, the mirror and the drag in progress.

use egui::Pos2;
use glam::IVec2;
use hullsong_editor::{Draft, Edit, EditError, Mirror, PartId, PlacedPart};
use hullsong_sound::Sound;

use super::{canvas::Canvas, document::Document};
use crate::{input::Action, stack::Context, text::sentence};

/// [`Action::Use`] or [`Action::Erase`], from its press on the canvas until its release.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub(super) action: Action,
    pub(super) start: IVec2,
    pub(super) started_on_part: bool,
    pub(super) is_by_mouse: bool,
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
    pub(super) drag: Option<Drag>,
    pub(super) cursor_input: CursorInput,
    /// Whether a dialog lies over the workshop.
    pub(super) is_covered: bool,
    symmetry: Symmetry,
}

impl Workspace {
    pub(super) fn new(document: Document) -> Self {
        Self {
            document,
            canvas: Canvas::default(),
            drag: None,
            cursor_input: CursorInput::Steps,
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

    /// The part at the cursor, and the one across the mirror unless that is the core.
    pub(super) fn mirrored_parts_at_cursor(&self) -> Vec<PartId> {
        let image = self.mirror().map(|mirror| mirror.image_of(self.canvas.cursor));
        let twin = image.and_then(|cell| self.draft().part_at(cell));
        let twin = twin.filter(|&part| Some(part) != self.draft().core());
        self.part_at_cursor().into_iter().chain(twin).collect()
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

    pub(super) fn start_drag(&mut self, action: Action, is_by_mouse: bool) {
        self.drag = Some(Drag {
            action,
            start: self.canvas.cursor,
            started_on_part: self.part_at_cursor().is_some(),
            is_by_mouse,
            has_edited: false,
        });
    }

    /// Makes an edit with its sound, or tells the player why not. Returns whether the draft is now
    /// as the edit would have it.
    pub(super) fn edit(&mut self, edit: &Edit, cx: &mut Context) -> bool {
        match self.document.apply(edit, self.drag.is_some_and(|drag| drag.has_edited)) {
            Ok(()) => {
                if let Some(drag) = &mut self.drag {
                    drag.has_edited = true;
                }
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
        Edit::Place { .. } | Edit::Move { .. } | Edit::Regrade(_) | Edit::Rebuild(_) => {
            Sound::Place
        }
        Edit::Connect { .. } => Sound::Connect,
        Edit::Paint(..)
        | Edit::PaintAll(_)
        | Edit::Set(..)
        | Edit::Rename(_)
        | Edit::SetDescription(_)
        | Edit::SetPilot(_) => Sound::MenuMove,
    }
}
