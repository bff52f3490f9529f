//! The workshop's screen. The rules of editing are in `hullsong-editor`; this turns hands into
//! edits, and shows what comes of them.
//!
//! Every device ends in the same [`Action`]s at a cursor that stands on one cell. The mouse moves
//! that cursor too, and reaches the rest through the [`Hotspot`]s that the last picture left.

mod bench;
mod building;
mod canvas;
mod chores;
mod dialog;
mod draw;
mod filing;
mod hands;
mod importing;
mod painting;
mod panel;
mod refit;
mod wiring;

use std::{rc::Rc, sync::Arc};

use egui::{Pos2, Rect};
use hullsong_content::Content;
use hullsong_editor::{Edit, Library, Refusal};
use hullsong_ship::Layout;
use hullsong_sound::Sound;

use self::{
    bench::Bench,
    building::{Building, Preview},
    canvas::Canvas,
    dialog::Dialog,
    hands::Hands,
    panel::{Entry, Panel},
    wiring::Wiring,
};
use crate::{
    bindings::Action,
    input::Input,
    words::{sentence, variant},
};

/// How long a notice stays, and how much longer for each of its characters.
const NOTICE_S: [f32; 2] = [3.0, 0.05];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Build,
    Wire,
    Paint,
}

/// Where the player goes from the workshop.
pub(crate) enum Exit {
    Title,
    /// Against the content's trial at this index.
    Trial(Arc<Layout>, usize),
    Skirmish(Arc<Layout>),
    /// Back to the run, with these orders.
    Run(Vec<hullsong_game::Order>),
}

/// What a click on some part of the picture does.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Hotspot {
    Act(Action),
    Entry(Entry),
    /// Scrolls the panel or the dialog by this many rows.
    Scroll(isize),
    /// One of the dialog's items.
    Item(usize),
    /// Nothing, but it keeps the click from the ship behind.
    Blank,
}

struct Notice {
    text: String,
    is_bad: bool,
    left_s: f32,
}

pub(crate) struct Workshop {
    content: Arc<Content>,
    bench: Bench,
    /// Set while it works on the ship of a run.
    refit: Option<refit::Refit>,
    /// Whether it walks the player through a first refit.
    pub(crate) teaches: bool,
    tab: Tab,
    canvas: Canvas,
    panel: Panel,
    hands: Hands,
    building: Building,
    wiring: Wiring,
    /// The colour on the brush.
    paint: hullsong_ship::Colour,
    /// The index of the trial that a test flight meets.
    trial: usize,
    dialog: Option<Dialog>,
    /// Nothing once anything has happened, until the next frame works it out again.
    preview: Option<Preview>,
    notice: Option<Notice>,
    /// The last is on top.
    hotspots: Vec<(Rect, Hotspot)>,
    time_s: f32,
    has_been_entered: bool,
    sounds: Vec<Sound>,
    pub(crate) import_request: Option<crate::ImportSource>,
    exit: Option<Exit>,
}

impl Workshop {
    pub(crate) fn new(content: Arc<Content>, library: Rc<dyn Library>) -> Self {
        Self {
            bench: Bench::new(content.clone(), library),
            refit: None,
            teaches: false,
            tab: Tab::Build,
            canvas: Canvas::default(),
            panel: Panel::default(),
            hands: Hands::default(),
            building: Building::new(content.catalogue(), None),
            wiring: Wiring::default(),
            paint: painting::PAINTS[1].1,
            trial: 0,
            dialog: None,
            preview: None,
            notice: None,
            hotspots: Vec::new(),
            time_s: 0.0,
            has_been_entered: false,
            sounds: Vec::new(),
            import_request: None,
            exit: None,
            content,
        }
    }

    /// Lets `seconds` pass, and brings all that is shown up to date.
    pub(crate) fn advance(&mut self, seconds: f32, input: &Input) {
        self.time_s = (self.time_s + seconds) % 3600.0;
        self.repeat_held(seconds, input);
        self.canvas.glide(seconds);
        self.bench.advance(seconds);
        if self.tab == Tab::Wire {
            self.bench.run_rig(&self.wiring.controls(), seconds, self.time_s);
        }
        if self.preview.is_none() {
            self.preview = Some(self.preview());
        }
        self.notice.take_if(|notice| {
            notice.left_s -= seconds;
            notice.left_s < 0.0
        });
    }

    /// What is on top, for a report.
    pub(crate) fn screen_name(&self) -> String {
        let top = match self.dialog {
            Some(Dialog::Choice(_)) => "Choice".into(),
            Some(Dialog::Typing(_)) => "Typing".into(),
            Some(Dialog::Shelf(_)) => "Library".into(),
            Some(Dialog::Patch(_)) => "Patch".into(),
            None => variant(&self.tab),
        };
        format!("{} {top}", if self.refit.is_some() { "Refit" } else { "Workshop" })
    }

    pub(crate) fn keep_draft(&mut self) {
        self.bench.keep_draft();
    }

    pub(crate) fn take_sounds(&mut self) -> Vec<Sound> {
        let mut sounds = std::mem::take(&mut self.sounds);
        // A quick drag lays a whole row in one frame.
        sounds.dedup();
        sounds
    }

    pub(crate) fn take_exit(&mut self) -> Option<Exit> {
        self.exit.take()
    }

    /// Makes an edit, or says why not. Returns whether the draft is now as the edit would have it.
    fn edit(&mut self, edit: &Edit) -> bool {
        self.preview = None;
        match self.bench.edit(edit) {
            Ok(()) => {
                if self.hands.note_step() {
                    self.bench.editor.join_last_steps();
                }
                self.notice.take_if(|notice| notice.is_bad);
                self.sounds.push(match edit {
                    Edit::Erase(_) | Edit::Disconnect(_) => Sound::Erase,
                    Edit::Place { .. } | Edit::Move { .. } | Edit::Regrade(_) => Sound::Place,
                    Edit::Connect { .. } => Sound::Connect,
                    _ => Sound::MenuMove,
                });
            }
            Err(Refusal::NoChange) => {}
            Err(refusal) => {
                self.complain(sentence(&refusal.to_string()));
                return false;
            }
        }
        true
    }

    fn tell(&mut self, text: impl Into<String>) {
        let text = text.into();
        let left_s = NOTICE_S[0] + NOTICE_S[1] * text.len().min(400) as f32;
        self.notice = Some(Notice { text, is_bad: false, left_s });
    }

    pub(crate) fn complain(&mut self, text: impl Into<String>) {
        self.tell(text);
        self.notice.iter_mut().for_each(|notice| notice.is_bad = true);
        self.sounds.push(Sound::Refuse);
    }

    fn hotspot_at(&self, point: Pos2) -> Option<Hotspot> {
        self.hotspots.iter().rev().find(|(rect, _)| rect.contains(point)).map(|&(_, it)| it)
    }
}
