//! Opening, saving, importing and exporting designs, without ever losing unsaved work.

use std::sync::Arc;

use glam::IVec2;
use hullsong_content::{Content, Source};
use hullsong_editor::SaveError;
use hullsong_ship::{Design, Facing, Layout, Placement};
use hullsong_sound::Sound;

use super::{
    Workshop,
    commands::{ThenOpen, WorkshopCommand, choice},
    document::Origin,
    library_dialog::{Card, LibraryDialog},
    selection::Selection,
    tools::ToolKind,
    workspace::CursorInput,
};
use crate::{Import, ImportSource, stack::Context};

impl Workshop {
    /// Opens a `design`, or else goes on with what was there. The first time, that is the draft
    /// that was left unsaved; if a design displaces the draft, it goes into the library.
    pub(crate) fn enter(&mut self, design: Option<Arc<Layout>>, cx: &mut Context) {
        if std::mem::replace(&mut self.has_been_entered, true) {
            if let Some(design) = design {
                self.request_open(design, Origin::External, cx);
            }
            return;
        }
        match (design, cx.library.recover_draft()) {
            (None, Ok(Some(draft))) => {
                self.open(&draft, Origin::Recovered, cx);
                if draft.defects().is_empty() {
                    cx.messages.info("This is the draft that you left unsaved.");
                }
            }
            (Some(design), Ok(Some(draft))) => match cx.library.save_numbered_draft(draft.design())
            {
                Ok(name) => {
                    self.open(&design, Origin::External, cx);
                    cx.messages.info(format!("Your unsaved draft is in the library, as “{name}”."));
                }
                Err(error) => {
                    self.open(&draft, Origin::Recovered, cx);
                    cx.refuse(format!("This unsaved draft had nowhere to go: {error}"));
                }
            },
            (design, draft) => {
                let design = design.unwrap_or_else(|| cx.content.skirmish().player.clone());
                self.open(&design, Origin::External, cx);
                if let Err(error) = draft {
                    cx.refuse(format!("Your unsaved draft would not open: {error}"));
                }
            }
        }
        if let Some(error) = cx.content.skipped_mods().first().filter(|_| cx.messages.is_empty()) {
            cx.refuse(format!("Skipped a mod: {error}"));
        }
    }

    /// Opens a ship that came from the Open dialog, the clipboard or a drop on the window.
    pub(crate) fn import(&mut self, import: Import, cx: &mut Context) {
        let layout = match import {
            Import::File(path) => cx.library.import(&path),
            Import::Text(text) => Source::new("Pasted text", text.as_bytes())
                .and_then(|source| self.workspace.document.content.read_draft(&source))
                .map_err(|error| error.to_string()),
            Import::Nothing(ImportSource::FileDialog) => {
                let advice = "No file was chosen. You can also copy one and paste it here.";
                return cx.messages.info(advice);
            }
            Import::Nothing(ImportSource::Clipboard) => {
                return cx.messages.info("Copy some parts, a ship file or its text first.");
            }
        };
        match layout {
            Ok(layout) => self.request_open(layout, Origin::External, cx),
            Err(error) => cx.refuse(error),
        }
    }

    /// The ships that Skirmish can be flown in: the starter, the player's own, and the examples.
    pub(crate) fn hangar(&self) -> Vec<Arc<Layout>> {
        let document = &self.workspace.document;
        let starter = document.content.skirmish().player.clone();
        let own = document.library.designs().into_iter().flatten().filter(|ship| ship.can_fly());
        [starter].into_iter().chain(own).chain(stock_ships(&document.content, true)).collect()
    }

    pub(super) fn open_library(&self, cx: &mut Context) {
        let own = cx.library.designs().into_iter().map(|design| match design {
            Ok(layout) => Card::Design(layout, Origin::Library),
            Err(error) => Card::Unreadable(error),
        });
        let content = &self.workspace.document.content;
        let stock = stock_ships(content, true).chain(stock_ships(content, false));
        let stock = stock.map(|layout| Card::Design(layout, Origin::External));
        cx.push(LibraryDialog::new(own.chain(stock).collect()));
    }

    pub(super) fn new_ship(&mut self, cx: &mut Context) {
        let core = Placement::new("core", [0, 0], Facing::Up);
        let design = Design::new("Untitled", vec![core], Vec::new());
        match Layout::from_draft(design, cx.content.catalogue()) {
            Ok(layout) => self.request_open(Arc::new(layout), Origin::External, cx),
            Err(error) => cx.refuse(error.to_string()),
        }
    }

    /// Opens a design, asking first if that would lose work. In a refit it becomes the ghost.
    pub(super) fn request_open(&mut self, layout: Arc<Layout>, origin: Origin, cx: &mut Context) {
        let document = &mut self.workspace.document;
        document.analyse();
        if let Some(refit) = &mut self.refit {
            let Some((built, report)) = refit.build_toward(layout, document.catalogue()) else {
                return cx.refuse("That design has no core that you can build.");
            };
            if self.discard_and_open(&built, Origin::External, cx) {
                cx.messages.info(report);
            }
        } else if let Some(unsaved) = document.unsaved() {
            let text = format!("“{}” has changes that are not saved.", unsaved.name());
            let rows = [
                ("Save it first", WorkshopCommand::Save(Some((layout.clone(), origin)))),
                ("Throw the changes away", WorkshopCommand::DiscardAndOpen(layout, origin)),
                ("Cancel", WorkshopCommand::KeepBuilding),
            ];
            cx.push(choice("UNSAVED WORK", &text, rows));
        } else {
            self.open(&layout, origin, cx);
        }
    }

    /// Puts any unsaved work in the bin folder and opens a design. Returns whether that worked.
    pub(super) fn discard_and_open(
        &mut self,
        layout: &Layout,
        origin: Origin,
        cx: &mut Context,
    ) -> bool {
        let discarded = self.workspace.document.discard();
        match &discarded {
            Ok(()) => self.open(layout, origin, cx),
            Err(error) => cx.refuse(format!("Your unsaved work had nowhere to go: {error}")),
        }
        discarded.is_ok()
    }

    /// Opens a design, and closes the library if it was chosen there.
    pub(super) fn open(&mut self, layout: &Layout, origin: Origin, cx: &mut Context) {
        cx.close_all();
        self.tools.activate(ToolKind::Build, &mut self.workspace);
        self.tools.build.set_selecting(false);
        cx.play(Sound::MenuMove);
        let workspace = &mut self.workspace;
        workspace.document.open(layout, origin);
        workspace.fit_ship();
        workspace.canvas.skip_easing();
        // The cursor starts just off the nose, where a first part can go: beside any gun that is there.
        let [low, high] = workspace.draft().bounds().unwrap_or_default();
        workspace.canvas.cursor = IVec2::new(low.x.midpoint(high.x), high.y);
        let nose = workspace.placed_at_cursor().and_then(|part| part.prototype().machines.gun);
        let needs_lane = nose.is_some_and(|gun| !gun.fires_over_hull());
        workspace.canvas.cursor += if needs_lane { IVec2::X } else { IVec2::Y };
        workspace.cursor_input = CursorInput::Steps;
        workspace.selection = Selection::default();

        cx.messages.dismiss();
        if !layout.defects().is_empty() {
            let needs = match layout.design().mods() {
                [] => String::new(),
                mods => format!(" It needs: {}.", mods.join(", ")),
            };
            cx.messages.info(format!(
                "A mod that this design needs is missing or has changed.{needs} The parts at fault \
                 are marked in red, and stay until you erase them."
            ));
        } else if !layout.design().about().is_empty() {
            cx.messages.info(layout.design().about());
        }
    }

    /// Saves to the library. Unless told to `overwrite`, it asks before it replaces another design.
    pub(super) fn save(&mut self, overwrite: bool, then: ThenOpen, cx: &mut Context) {
        match self.workspace.document.save(overwrite) {
            Ok(()) => {
                if let Some((layout, origin)) = then {
                    self.open(&layout, origin, cx);
                }
                cx.messages.info("Saved to the library.");
                cx.play(Sound::Connect);
            }
            Err(SaveError::Failed(error)) => cx.refuse(format!("Not saved. {error}")),
            Err(SaveError::NameTaken) => {
                let name = self.workspace.draft().name();
                let text = format!("The library has another design called “{name}”.");
                let rows = [
                    ("Choose another name", WorkshopCommand::AskNameAndSave(then.clone())),
                    ("Replace it", WorkshopCommand::Overwrite(then)),
                    ("Cancel", WorkshopCommand::KeepBuilding),
                ];
                cx.push(choice("THAT NAME IS TAKEN", &text, rows));
            }
        }
    }

    pub(super) fn export(&self, cx: &mut Context) {
        let Some(analysis) = self.workspace.document.analysis() else { return };
        match cx.library.export(analysis.layout()) {
            Ok(path) => {
                let text = format!("The picture {path} carries the design. Send it as a file.");
                cx.messages.info(text);
            }
            Err(error) => cx.refuse(format!("Not exported. {error}")),
        }
    }
}

/// The stock ships that are `examples`, or those that are not.
fn stock_ships(content: &Content, examples: bool) -> impl Iterator<Item = Arc<Layout>> {
    let names = content.stock_ship_names().filter(move |name| content.is_example(name) == examples);
    names.filter_map(|name| content.stock_ship(name).cloned())
}
