//! Between the bench and the library: opening, saving, importing and exporting.

use std::{path::Path, sync::Arc};

use hullsong_editor::SaveError;
use hullsong_ship::{Design, Facing, Layout, Placement};
use hullsong_sound::Sound;

use super::{
    Tab, Workshop,
    bench::Origin,
    chores::{Chore, Then},
    dialog::{Card, Dialog, Shelf},
};

impl Workshop {
    /// The first time, it takes up the draft that was left. If a `design` is wanted instead, that
    /// draft goes into the library.
    pub(crate) fn enter(&mut self, design: Option<Arc<Layout>>) {
        self.let_go();
        if std::mem::replace(&mut self.has_been_entered, true) {
            return design
                .into_iter()
                .for_each(|it| self.perform(Chore::Open(it, Origin::Elsewhere)));
        }
        let draft = self.bench.library.recover_draft();
        let (layout, origin) = match (&design, &draft) {
            (None, Ok(Some(draft))) => (draft, Origin::Recovered),
            (design, _) => {
                (design.as_ref().unwrap_or(&self.content.skirmish().player), Origin::Elsewhere)
            }
        };
        self.open(&layout.clone(), origin);
        match draft {
            Ok(Some(draft)) if design.is_some() => self.shelve(&draft),
            Ok(Some(draft)) if !draft.defects().is_empty() => {}
            Ok(Some(_)) => self.tell("This is the draft that you left unsaved."),
            Ok(None) => {}
            Err(trouble) => self.complain(format!("Your unsaved draft would not open: {trouble}")),
        }
        if let Some(error) = self.content.skipped_mods().first().filter(|_| self.notice.is_none()) {
            self.complain(format!("Skipped a mod: {error}"));
        }
    }

    /// Keeps a draft under a name that is free. If that fails, it is put back on the bench.
    fn shelve(&mut self, draft: &Layout) {
        match self.bench.library.shelve_draft(draft.design()) {
            Ok(name) => self.tell(format!("Your unsaved draft is in the library, as “{name}”.")),
            Err(trouble) => {
                self.open(draft, Origin::Recovered);
                self.complain(format!("This unsaved draft had nowhere to go: {trouble}"));
            }
        }
    }

    pub(crate) fn import(&mut self, path: &Path) {
        match self.bench.library.import(path) {
            Ok(layout) => self.perform(Chore::Open(layout, Origin::Elsewhere)),
            Err(trouble) => self.complain(trouble),
        }
    }

    /// The ships that Skirmish can be flown in: the starter, the player's own, and the examples.
    pub(crate) fn hangar(&self) -> Vec<Arc<Layout>> {
        let own = self.bench.library.designs().into_iter().flatten().filter(|it| it.can_fly());
        let starter = self.content.skirmish().player.clone();
        [starter].into_iter().chain(own).chain(self.stock_ships(true)).collect()
    }

    fn stock_ships(&self, examples: bool) -> impl Iterator<Item = Arc<Layout>> {
        let names = self.content.stock_ship_names();
        let wanted = names.filter(move |name| name.starts_with("example-") == examples);
        wanted.filter_map(|name| self.content.stock_ship(name).cloned())
    }

    /// Opens a design in place of the draft, whose unsaved work goes to the bin first.
    pub(super) fn open_instead(&mut self, layout: &Layout, origin: Origin) {
        match self.bench.discard() {
            Ok(()) => self.open(layout, origin),
            Err(trouble) => {
                self.complain(format!("Your unsaved work had nowhere to go: {trouble}"))
            }
        }
    }

    pub(super) fn open(&mut self, layout: &Layout, origin: Origin) {
        self.bench.open(layout, origin);
        self.bench.refresh();
        self.turn_to(Tab::Build);
        self.building.hand = super::building::Hand::Part;
        self.perform(Chore::ShowAll);
        self.canvas.arrive();
        // Just off the nose, where a first part can go.
        let [low, high] = self.bench.draft().bounds().unwrap_or_default();
        self.canvas.cursor = glam::IVec2::new(low.x.midpoint(high.x), high.y + 1);
        (self.dialog, self.notice, self.hands.points) = (None, None, false);
        if !layout.design().about().is_empty() {
            self.tell(layout.design().about());
        }
        if !layout.defects().is_empty() {
            self.tell("A mod that this design needs is missing or has changed. The parts at fault are marked in red, and stay until you erase them.");
        }
    }

    pub(super) fn start_afresh(&mut self) {
        let design =
            Design::new("Untitled", vec![Placement::new("core", [0, 0], Facing::Up)], Vec::new());
        match Layout::of_draft(design, self.content.catalogue()) {
            Ok(layout) => self.perform(Chore::Open(Arc::new(layout), Origin::Elsewhere)),
            Err(fault) => self.complain(fault.to_string()),
        }
    }

    pub(super) fn browse(&mut self) {
        let card = |origin| move |layout| Card::Design(layout, origin);
        let own = self.bench.library.designs().into_iter();
        let own = own.map(|it| it.map_or_else(Card::Broken, card(Origin::Library)));
        let stock =
            self.stock_ships(true).chain(self.stock_ships(false)).map(card(Origin::Elsewhere));
        self.dialog = Some(Dialog::Shelf(Shelf::new(own.chain(stock).collect())));
    }

    pub(super) fn save(&mut self, has_agreed: bool, then: Then) {
        match self.bench.save(has_agreed) {
            Ok(place) => {
                then.into_iter().for_each(|chore| self.perform(*chore));
                self.tell(format!("Saved as {place}"));
                self.sounds.push(Sound::Connect);
            }
            Err(SaveError::Failed(trouble)) => self.complain(format!("Not saved. {trouble}")),
            Err(_) => {
                let text = format!(
                    "The library has another design called “{}”.",
                    self.bench.draft().name()
                );
                let rows = [
                    ("Choose another name", Chore::AskNameAndSave(then.clone())),
                    ("Replace it", Chore::Replace(then)),
                    ("Cancel", Chore::Nothing),
                ];
                self.ask("THAT NAME IS TAKEN", &text, rows);
            }
        }
    }

    pub(super) fn export(&mut self) {
        let Some(layout) = self.bench.survey().map(|it| it.layout().clone()) else { return };
        match self.bench.library.export(&layout) {
            Ok(place) => {
                self.tell(format!("The picture {place} carries the design. Send it as a file."))
            }
            Err(trouble) => self.complain(format!("Not exported. {trouble}")),
        }
    }
}
