//! The workshop, where ships are built, wired and painted, for free or as a refit in a run.
//!
//! The rules of editing are in `hullsong-editor`. Here a [`Document`] holds the design, a
//! [`Canvas`](canvas::Canvas) holds the view and the cursor, and the active [`Tool`](tools::Tool)
//! turns actions at that cursor into edits. Everything else is a [`WorkshopCommand`](commands).

mod canvas;
mod commands;
mod diagnostics;
mod document;
mod files;
mod finishing;
mod heat_forecast;
mod input;
mod lanes;
mod library_dialog;
mod opponents;
mod overlay;
mod panels;
mod problems;
mod refit;
mod selection;
mod tool_commands;
mod toolbar;
mod tools;
mod workspace;

use std::{rc::Rc, sync::Arc};

use egui::{Align2, Rect, Ui};
use hullsong_content::Content;
use hullsong_editor::DesignLibrary;
use hullsong_game::OpenRefit;
use hullsong_render::Scene;
use hullsong_scene::PreviewScene;

use self::{
    document::{Document, Origin},
    input::Gestures,
    opponents::Lineup,
    overlay::Overlay,
    refit::{Refit, layout_of},
    tools::{BuildTool, Stock, ToolKind, Tools},
    workspace::Workspace,
};
use crate::{
    Stage,
    input::{Action, Control, Press},
    stack::{Context, PaletteMemory, Screen},
    theme,
    widgets::UiExt,
};

pub(crate) struct Workshop {
    workspace: Workspace,
    tools: Tools,
    gestures: Gestures,
    /// Set while the design is the ship of a run.
    refit: Option<Refit>,
    /// Who the design is tried against.
    lineup: Lineup,
    has_been_entered: bool,
    /// Whether the stats panel was too short for the advice when it was last shown.
    is_advice_cut_off: bool,
    /// The height of the tallest hint so far, which the ship keeps clear of.
    hint_height: f32,
    /// The top of the message under the ship as it was last shown, which labels keep above.
    message_top: f32,
    /// Animates the backdrop.
    time_s: f32,
}

impl Workshop {
    /// The free workshop, which offers every part and autosaves its draft.
    pub(crate) fn new(content: Arc<Content>, library: Rc<dyn DesignLibrary>) -> Self {
        Self::with(Document::new(content, library, true), None, &PaletteMemory::default())
    }

    /// A workshop for the player's ship in the current run, with any `saved` work restored.
    pub(crate) fn refit(saved: Option<&OpenRefit>, cx: &mut Context) -> Option<Self> {
        let run = cx.view.run()?;

        let content = Arc::new(cx.content.with_tweaks(&run.tweaks()));
        let refit = Refit::new(saved, content.catalogue(), cx)?;
        let ship = refit.original_ship().clone();
        let restored = saved.and_then(|saved| layout_of(&saved.draft, content.catalogue()));

        let document = Document::new(content.clone(), cx.library.clone(), false);
        let is_free = refit.pricing.is_free();
        let mut workshop = Self::with(document, Some(refit), &cx.setup.palette);
        workshop.lineup = Lineup::first_of(run.system().tier(), &content);
        workshop.tools.build.stock.hides_logic = !cx.options.known_keys.contains(&Action::WireView);
        let greeting = if let Some(draft) = restored {
            workshop.open(&draft, Origin::Recovered, cx);
            "This is the refit that you left."
        } else {
            workshop.open(&ship, Origin::External, cx);
            if is_free {
                "Removed parts pay back in full this once. The menu has “Finish it for me”."
            } else {
                "Moving a part is free, and removing one pays back 90%."
            }
        };
        cx.messages.info(format!("{greeting} Nothing counts until you apply it."));
        Some(workshop)
    }

    fn with(document: Document, refit: Option<Refit>, memory: &PaletteMemory) -> Self {
        let pricing = refit.as_ref().map(|refit| &refit.pricing);
        Self {
            tools: Tools::new(BuildTool::new(Stock::new(document.catalogue(), pricing), memory)),
            lineup: Lineup::first_of(1, &document.content),
            workspace: Workspace::new(document),
            gestures: Gestures::default(),
            has_been_entered: refit.is_some(),
            refit,
            is_advice_cut_off: false,
            hint_height: 0.0,
            message_top: f32::INFINITY,
            time_s: 0.0,
        }
    }

    /// The refit as it stands, if closing it now would lose work.
    pub(crate) fn unapplied_refit(&self) -> Option<OpenRefit> {
        self.refit.as_ref()?.unapplied(self.workspace.draft())
    }

    /// Writes the latest changes to the draft file, without the usual delay.
    pub(crate) fn keep_draft(&mut self) {
        self.workspace.document.autosave_now();
    }

    /// Shows the toolbars at the top of `room` and the hotbar at its bottom, and returns what is left for
    /// the ship. A compact screen leaves them to the menu of tools.
    fn show_bars(&mut self, room: Rect, ui: &mut Ui, cx: &mut Context) -> Rect {
        const GAP: f32 = 4.0;
        const HOTBAR_HEIGHT: f32 = 48.0;
        let Self { tools, workspace, gestures, .. } = self;
        gestures.bars.clear();
        if ui.is_compact() {
            return room;
        }
        let bar = ui.anchored("toolbar", room, Align2::CENTER_TOP, |ui| {
            toolbar::show_bar(tools, workspace, ui, cx)
        });
        let rest = room
            .with_min_y(bar.response.rect.bottom() + GAP)
            .with_max_y(room.bottom() - HOTBAR_HEIGHT);
        let under_hint = rest.with_min_y(rest.top() + self.hint_height);
        let second = ui.anchored("selection", under_hint, Align2::CENTER_TOP, |ui| {
            toolbar::show_selection_bar(tools, workspace, ui, cx)
        });
        gestures.bars.extend([bar.response.rect, second.response.rect]);
        if tools.active_kind() == ToolKind::Build {
            let hotbar = ui.anchored("hotbar", room, Align2::CENTER_BOTTOM, |ui| {
                tools.build.show_hotbar(workspace, ui, cx)
            });
            gestures.bars.push(hotbar.response.rect);
        }
        rest
    }

    /// Shows the next step of a first refit at the top of `room`, and returns whether the message is
    /// there too. On a compact screen a message takes the hint's place, as both would hide the ship.
    fn show_hint(&mut self, room: Rect, ui: &mut Ui, cx: &Context) -> bool {
        let in_hand = self.tools.build.part_in_hand().filter(|_| !self.workspace.has_panel_focus);
        let draft = &self.workspace.document;
        let Some(step) = self.refit.as_ref().and_then(|refit| refit.hint(draft, in_hand)) else {
            return false;
        };
        let shows_message = ui.is_compact() && !cx.messages.is_empty();
        let shown = ui.anchored("hint", room, Align2::CENTER_TOP, |ui| {
            if shows_message {
                cx.messages.show(ui);
            } else {
                step.card().show(ui, 0.0, cx.prompter());
            }
        });
        self.hint_height = self.hint_height.max(shown.response.rect.height());
        shows_message
    }
}

impl Screen for Workshop {
    fn name(&self) -> String {
        let name = if self.refit.is_some() { "Refit" } else { "Workshop" };
        format!("{name} {:?}", self.tools.active_kind())
    }

    fn stage(&self) -> Option<Stage> {
        Some(Stage::Workshop)
    }

    fn stays_visible(&self) -> bool {
        true
    }

    fn repeats_sideways(&self) -> bool {
        true
    }

    fn wants_text(&self) -> bool {
        self.tools.build.palette.is_typing()
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        self.handle_press(press, cx);
    }

    fn release(&mut self, control: Control, cx: &mut Context) {
        let drag = self.workspace.drag;
        if drag.is_some_and(|drag| {
            drag.is_held && !drag.is_by_mouse && cx.input.is_bound(drag.action, control)
        }) {
            self.release_drag(cx);
        }
    }

    fn cancel_gestures(&mut self) {
        self.workspace.drag = None;
        self.gestures = Gestures::default();
        self.tools.build.palette.stop_typing();
        // A covered screen gets no updates, so the autosave's timer stops.
        self.keep_draft();
    }

    fn update(&mut self, seconds: f32, cx: &mut Context) {
        self.time_s = (self.time_s + seconds) % 3600.0;
        self.handle_right_stick(seconds, cx);
        self.workspace.canvas.update(seconds);
        self.workspace.document.update(seconds);
        self.tools.active_mut().update(seconds, &self.workspace);
    }

    fn scene(&self) -> Option<Scene> {
        let mut scene = PreviewScene::new(self.workspace.canvas.camera(), self.time_s);
        if let Some(ghost) = self.refit.as_ref().and_then(Refit::ghost) {
            let is_unbuilt = |part: usize| {
                let cell = ghost.origin() + ghost.parts()[part].centre().as_ivec2();
                self.workspace.draft().part_at(cell).is_none()
            };
            scene = scene.with_ghost(&hullsong_ship::Ship::new(ghost.clone()), 0.25, is_unbuilt);
        }
        if let Some(analysis) = self.workspace.document.analysis() {
            scene = self.tools.active().draw_ship(scene, analysis);
        }
        Some(scene.into_scene())
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        self.workspace.is_covered = !ui.is_enabled();
        self.workspace.document.analyse();
        self.tools.active_mut().update(0.0, &self.workspace);

        let screen = ui.max_rect();
        let description = panels::show(self, ui, cx);
        let canvas = ui.available_rect_before_wrap();
        // The marks go under the bars, so they are drawn for the room that the last pass left.
        let marks = ui.painter().with_clip_rect(canvas);
        let viewport = self.workspace.canvas.viewport();
        let text_area = viewport.with_max_y(self.message_top.min(viewport.bottom()));
        let workspace = &self.workspace;
        let overlay = Overlay { painter: &marks, workspace, draft: workspace.draft(), text_area };
        workspace.diagnostics.draw(overlay);
        overlay.selection();
        self.tools.active().draw_overlay(overlay);
        overlay.cursor(if workspace.has_panel_focus { theme::DIM } else { theme::BRIGHT });

        let room = self.show_bars(canvas, ui, cx);
        self.workspace.canvas.set_layout(screen, room.with_min_y(room.top() + self.hint_height));
        if self.workspace.canvas.viewport() != viewport {
            ui.ctx().request_discard("the room for the ship changed");
        }
        if ui.is_enabled() {
            let is_message_shown = self.show_hint(room, ui, cx);
            // A compact screen has no room for a description while the player looks at the ship.
            let is_on_ship =
                self.workspace.visible_cursor().is_some() && !self.workspace.has_panel_focus;
            let description = description.filter(|_| !(ui.is_compact() && is_on_ship));
            self.message_top = if is_message_shown {
                room.bottom()
            } else {
                show_message(description, room, ui, cx)
            };
            self.handle_pointer(canvas, ui, cx);
        }
    }
}

/// Shows the current message, or else a `description`, at the bottom of `room`. Returns its top.
fn show_message(description: Option<String>, room: Rect, ui: &mut Ui, cx: &Context) -> f32 {
    let shown = ui.anchored("message", room.shrink(2.0), Align2::CENTER_BOTTOM, |ui| {
        cx.messages.show(ui);
        if let Some(description) = description.filter(|_| cx.messages.is_empty()) {
            ui.backed(|ui| ui.text(&description, theme::ROW.in_colour(theme::DIM)));
        }
    });
    shown.response.rect.top()
}
