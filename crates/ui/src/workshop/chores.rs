//! What the workshop's menus and dialogs ask for, and the questions that it raises.

use std::sync::Arc;

use hullsong_content::Wave;
use hullsong_editor::{Draft, Edit};
use hullsong_ship::{Colour, Flier, Layout};
use hullsong_sound::Sound;

use super::{
    Exit, Workshop,
    bench::Origin,
    dialog::{Choice, Dialog, Purpose, Question, Reply},
    refit::Task,
};

/// What is to be done once a save has succeeded.
pub(super) type Then = Option<Box<Chore>>;

/// Something that a menu or a dialog asks for.
#[derive(Clone)]
pub(super) enum Chore {
    Nothing,
    Menu,
    ShowAll,
    Edit(Edit),
    LoadBrush(Colour),
    TestFlight,
    ChooseOpponent,
    FlyAgainst(usize),
    Skirmish,
    Title,
    AskName,
    AskAbout,
    AskPilot,
    /// Asks for a name first, if the design has none of the player's.
    Save(Then),
    AskNameAndSave(Then),
    SaveAs(String, Then),
    /// Saves over another design of the same name.
    Replace(Then),
    Export,
    AskToImport,
    Import(crate::ImportSource),
    New,
    Browse,
    /// Asks first, if that would lose work.
    Open(Arc<Layout>, Origin),
    OpenAnyway(Arc<Layout>, Origin),
    AskToRemove(Arc<Layout>),
    Remove(Arc<Layout>),
    NextGrade,
    Refit(Task),
}

impl Workshop {
    /// Lets the dialog reply. It stays open if an edit that it asks for is refused.
    pub(super) fn in_dialog(&mut self, deed: impl FnOnce(&mut Dialog, &Draft) -> Reply) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let stays = match deed(&mut dialog, self.bench.draft()) {
            Reply::Ignored => true,
            Reply::Moved => {
                self.sounds.push(Sound::MenuMove);
                true
            }
            Reply::Refused(reason) => {
                self.complain(reason);
                true
            }
            Reply::Do(Chore::Edit(edit)) => !self.edit(&edit),
            Reply::Do(chore) => {
                self.sounds.push(Sound::MenuChoose);
                self.perform(chore);
                false
            }
        };
        if stays {
            self.dialog = Some(dialog);
        } else if self.dialog.is_none() {
            self.hotspots.retain(|(_, it)| !matches!(it, super::Hotspot::Item(_)));
        }
    }

    pub(super) fn perform(&mut self, chore: Chore) {
        self.preview = None;
        self.bench.refresh();
        let name = self.bench.draft().name().to_owned();
        match chore {
            Chore::Nothing => {}
            Chore::Menu => match &self.refit {
                Some(refit) => self.ask("REFIT", "", self.refit_menu(refit)),
                None => self.ask("MENU", "", menu()),
            },
            Chore::Refit(task) => self.do_task(task),
            Chore::NextGrade => {
                self.building.show_grade(self.building.grade % self.building.best_grade() + 1)
            }
            Chore::Open(layout, _) if self.refit.is_some() => self.load_ghost(layout),
            Chore::ShowAll => self.canvas.fit(self.bench.draft().bounds().unwrap_or_default()),
            Chore::Edit(edit) => _ = self.edit(&edit),
            Chore::LoadBrush(colour) => (self.paint, self.panel.entry) = (colour, None),
            Chore::TestFlight => self.fly(Exit::Trial),
            Chore::ChooseOpponent => self.choose_opponent(),
            Chore::FlyAgainst(trial) => {
                self.trial = trial;
                self.perform(Chore::TestFlight);
            }
            Chore::Skirmish => self.fly(|ship, _| Exit::Skirmish(ship)),
            Chore::Title => self.leave(Exit::Title),
            Chore::AskName => self.ask_for(Purpose::Name, &name),
            Chore::AskPilot => {
                let rows =
                    Flier::ALL.iter().map(|&it| (it.title(), Chore::Edit(Edit::Appoint(it))));
                self.ask(
                    "WHO FLIES IT IN A TOURNAMENT",
                    "With its own wires, nobody is at the helm.",
                    rows,
                );
                if let Some(Dialog::Choice(choice)) = &mut self.dialog {
                    choice.selected = self.bench.draft().pilot() as usize;
                }
            }
            Chore::AskAbout => {
                let about = self.bench.draft().about().to_owned();
                self.ask_for(Purpose::About, &about);
            }
            Chore::Save(_) | Chore::AskNameAndSave(_) | Chore::Export
                if self.bench.survey().is_none() =>
            {
                self.complain("There is nothing here yet: place a part first.");
            }
            Chore::Save(then) if self.bench.is_named() => self.save(false, then),
            Chore::Save(then) | Chore::AskNameAndSave(then) => {
                self.ask_for(Purpose::SaveAs(then), &name)
            }
            Chore::SaveAs(name, then) => {
                self.edit(&Edit::Rename(name));
                self.save(false, then);
            }
            Chore::Replace(then) => self.save(true, then),
            Chore::Export => self.export(),
            Chore::AskToImport => self.ask_where_to_import_from(),
            Chore::Import(source) => self.import_request = Some(source),
            Chore::New => self.start_afresh(),
            Chore::Browse => self.browse(),
            Chore::Open(layout, origin) if self.bench.unsaved().is_some() => {
                let open = Chore::OpenAnyway(layout, origin);
                let save = Chore::Save(Some(Box::new(open.clone())));
                let rows = [
                    ("Save it first", save),
                    ("Throw the changes away", open),
                    ("Cancel", Chore::Nothing),
                ];
                self.ask(
                    "UNSAVED WORK",
                    &format!("“{name}” has changes that are not saved."),
                    rows,
                );
            }
            Chore::Open(layout, origin) | Chore::OpenAnyway(layout, origin) => {
                self.open_instead(&layout, origin)
            }
            Chore::AskToRemove(layout) => {
                let text = format!("“{}” will go to the bin folder.", layout.design().name());
                self.ask(
                    "REMOVE A DESIGN",
                    &text,
                    [("Keep it", Chore::Browse), ("Remove it", Chore::Remove(layout))],
                );
            }
            Chore::Remove(layout) => {
                self.bench.remove(layout.design()).unwrap_or_else(|trouble| self.complain(trouble));
                self.browse();
            }
        }
    }

    pub(super) fn ask<Label: Into<String>>(
        &mut self,
        title: &'static str,
        text: &str,
        rows: impl IntoIterator<Item = (Label, Chore)>,
    ) {
        let rows = rows.into_iter().map(|(label, chore)| (label.into(), chore)).collect();
        self.dialog = Some(Dialog::Choice(Choice { title, text: text.into(), rows, selected: 0 }));
    }

    fn ask_for(&mut self, purpose: Purpose, text: &str) {
        self.dialog = Some(Dialog::Typing(Question::new(purpose, text)));
    }

    fn choose_opponent(&mut self) {
        let trials = self.content.skirmish().trials().iter().map(opponent);
        let rows: Vec<_> = trials.zip((0..).map(Chore::FlyAgainst)).collect();
        self.ask("TEST FLIGHT AGAINST", "", rows);
        self.dialog.iter_mut().for_each(|dialog| dialog.point_at(self.trial));
    }

    fn fly(&mut self, exit: fn(Arc<Layout>, usize) -> Exit) {
        match self.flyable() {
            Ok(layout) => self.leave(exit(layout, self.trial)),
            Err(trouble) => self.complain(trouble),
        }
    }

    pub(super) fn flyable(&self) -> Result<Arc<Layout>, String> {
        let trouble = match self.bench.survey().map(|it| (it.layout(), it.fault())) {
            Some((layout, None)) if layout.is_piloted() => return Ok(layout.clone()),
            Some((layout, Some(fault))) => fault.in_brief(layout.design()),
            _ => "It has no core with controls: place one.".into(),
        };
        Err(format!("It cannot fly yet. {trouble}"))
    }

    fn leave(&mut self, exit: Exit) {
        self.bench.keep_draft();
        self.exit = Some(exit);
    }
}

fn menu() -> [(&'static str, Chore); 15] {
    [
        ("Keep building", Chore::Nothing),
        ("Save", Chore::Save(None)),
        ("Save under another name", Chore::AskNameAndSave(None)),
        ("Open the library", Chore::Browse),
        ("New ship", Chore::New),
        ("Rename", Chore::AskName),
        ("Describe", Chore::AskAbout),
        ("Import a ship…", Chore::AskToImport),
        ("Export a picture", Chore::Export),
        ("Next grade of parts", Chore::NextGrade),
        ("Show the whole ship", Chore::ShowAll),
        ("Test flight against…", Chore::ChooseOpponent),
        ("Fly it in Skirmish", Chore::Skirmish),
        ("Pilot for tournaments…", Chore::AskPilot),
        ("Title menu", Chore::Title),
    ]
}

/// What a trial is called.
pub(super) fn opponent(trial: &Wave) -> String {
    match trial.enemies.first() {
        Some((pilot, ship)) => {
            let kind = pilot.title().unwrap_or(pilot.name());
            format!("{}, a tier {} {kind}", ship.design().name(), trial.tier)
        }
        None => format!("Tier {} hulks", trial.tier),
    }
}
