//! The workshop, where ships are built, wired and painted, for free or as a refit in a run.
//!
//! The rules of editing are in `hullsong-editor`. Here a [`Document`] holds the design, a
//! [`Canvas`](canvas::Canvas) holds the view and the cursor, and the active [`Tool`](tools::Tool)
//! turns actions at that cursor into edits. Everything else is a [`WorkshopCommand`](commands).

mod canvas;
mod commands;
mod document;
mod files;
mod finishing;
mod input;
mod lanes;
mod library_dialog;
mod overlay;
mod panels;
mod refit;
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
    overlay::Overlay,
    panels::Sidebar,
    refit::{Refit, layout_of},
    tools::{BuildTool, Tools},
    workspace::Workspace,
};
use crate::{
    Stage,
    input::{Control, Press},
    stack::{Context, Screen},
    theme,
    widgets::UiExt,
};

pub(crate) struct Workshop {
    workspace: Workspace,
    tools: Tools,
    sidebar: Sidebar,
    gestures: Gestures,
    /// Set while the design is the ship of a run.
    refit: Option<Refit>,
    /// The index of the content's test flight that the design is tried in.
    opponent: usize,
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
        Self::with(Document::new(content, library, true), None)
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
        let mut workshop = Self::with(document, Some(refit));
        let trials = content.skirmish().test_flights();
        workshop.opponent =
            trials.iter().position(|trial| trial.tier == run.system().tier()).unwrap_or(0);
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

    fn with(document: Document, refit: Option<Refit>) -> Self {
        let pricing = refit.as_ref().map(|refit| &refit.pricing);
        Self {
            tools: Tools::new(BuildTool::new(document.catalogue(), pricing)),
            workspace: Workspace::new(document),
            sidebar: Sidebar::default(),
            gestures: Gestures::default(),
            has_been_entered: refit.is_some(),
            refit,
            opponent: 0,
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

    /// Shows the next step of a first refit at the top of `room`, and returns whether the message is
    /// there too. On a compact screen a message takes the hint's place, as both would hide the ship.
    fn show_hint(&mut self, room: Rect, ui: &mut Ui, cx: &Context) -> bool {
        let in_hand = self.tools.build.part_in_hand().filter(|_| !self.sidebar.has_focus);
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

    fn press(&mut self, press: Press, cx: &mut Context) {
        self.handle_press(press, cx);
    }

    fn release(&mut self, control: Control, cx: &mut Context) {
        let drag = self.workspace.drag;
        if drag.is_some_and(|drag| !drag.is_by_mouse && cx.input.is_bound(drag.action, control)) {
            self.finish_drag(cx);
        }
    }

    fn cancel_gestures(&mut self) {
        self.workspace.drag = None;
        self.gestures = Gestures::default();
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
        let room = ui.available_rect_before_wrap();
        let viewport = room.with_min_y(room.top() + self.hint_height);
        self.workspace.canvas.set_layout(screen, viewport);

        let painter = ui.painter().with_clip_rect(room);
        let text_area = viewport.with_max_y(self.message_top.min(viewport.bottom()));
        let overlay = Overlay { painter: &painter, workspace: &self.workspace, text_area };
        self.tools.active().draw_overlay(overlay);
        overlay.cursor(if self.sidebar.has_focus { theme::DIM } else { theme::BRIGHT });

        if ui.is_enabled() {
            let is_message_shown = self.show_hint(room, ui, cx);
            // A compact screen has no room for a description while the player looks at the ship.
            let is_on_ship = self.workspace.visible_cursor().is_some() && !self.sidebar.has_focus;
            let description = description.filter(|_| !(ui.is_compact() && is_on_ship));
            self.message_top = if is_message_shown {
                room.bottom()
            } else {
                show_message(description, room, ui, cx)
            };
            self.handle_pointer(room, ui, cx);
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
