//! What the workshop's menus, dialogs, buttons and shortcuts ask for, and how each is done.

use std::sync::Arc;

use hullsong_editor::{Edit, PortRef};
use hullsong_ship::{Colour, DesignPilot, Layout};
use hullsong_shipgen::Role;

use super::{
    Workshop,
    document::Origin,
    finishing,
    opponents::{Lineup, OpponentDialog},
    refit::RefitCommand,
    tool_commands::ToolCommand,
    toolbar::ToolMenu,
};
use crate::{
    ImportSource, Request, Stage,
    input::Action,
    stack::{Context, Route},
    widgets::{ChoiceDialog, TextDialog, TextKind},
};

/// A design that waits to be opened until the current one is saved.
pub(super) type ThenOpen = Option<(Arc<Layout>, Origin)>;

#[derive(Clone)]
pub(super) enum WorkshopCommand {
    KeepBuilding,
    OpenMenu,
    Edit(Edit),
    /// Does what the key of this action does.
    Act(Action),
    OpenTools,
    Tool(ToolCommand),
    /// Wires an output to an input, and to the same one on the rest of any selection.
    Connect(PortRef, PortRef),
    /// Gives a colour to whatever the paint tool's picker is set to change.
    SetColour(Colour),
    RemoveAssembly(Arc<Layout>),
    Finish,
    AskRole,
    AskStyle(Role),
    /// Opens a new ship of this role, in the style at this index.
    Generate(Role, usize),
    FitShip,
    ShowAdvice,
    AskName,
    AskDescription,
    AskPilot,
    /// Asks for a name first, if the player has not given the design one.
    Save(ThenOpen),
    AskNameAndSave(ThenOpen),
    SaveAs(String, ThenOpen),
    /// Saves over another design of the same name.
    Overwrite(ThenOpen),
    Export,
    AskImportSource,
    Import(ImportSource),
    NewShip,
    OpenLibrary,
    /// Asks first, if that would lose work.
    Open(Arc<Layout>, Origin),
    DiscardAndOpen(Arc<Layout>, Origin),
    Remove(Arc<Layout>),
    TestFlight,
    AskOpponent,
    TestFlightAgainst(Lineup),
    Skirmish,
    QuitToTitle,
    Refit(RefitCommand),
}

const MENU: [(&str, WorkshopCommand); 16] = [
    ("Keep building", WorkshopCommand::KeepBuilding),
    ("Save", WorkshopCommand::Save(None)),
    ("Save under another name", WorkshopCommand::AskNameAndSave(None)),
    ("Open the library", WorkshopCommand::OpenLibrary),
    ("New ship", WorkshopCommand::NewShip),
    ("Generate a ship…", WorkshopCommand::AskRole),
    ("Rename", WorkshopCommand::AskName),
    ("Describe", WorkshopCommand::AskDescription),
    ("Import a ship…", WorkshopCommand::AskImportSource),
    ("Export a picture", WorkshopCommand::Export),
    ("Finish it for me", WorkshopCommand::Finish),
    ("Show the whole ship", WorkshopCommand::FitShip),
    ("Test flight against…", WorkshopCommand::AskOpponent),
    ("Fly it in Skirmish", WorkshopCommand::Skirmish),
    ("Pilot for tournaments…", WorkshopCommand::AskPilot),
    ("Title menu", WorkshopCommand::QuitToTitle),
];

impl WorkshopCommand {
    /// The command that a key or a button is a shortcut for.
    pub(super) fn of_action(action: Action) -> Option<Self> {
        Some(match action {
            Action::Pause => Self::OpenMenu,
            Action::Save => Self::Save(None),
            Action::Open => Self::OpenLibrary,
            Action::Rename => Self::AskName,
            Action::Tools => Self::OpenTools,
            Action::ZoomToFit => Self::FitShip,
            Action::TestFlight => Self::TestFlight,
            Action::Opponent => Self::AskOpponent,
            Action::Apply => Self::Refit(RefitCommand::Apply),
            _ => Self::Tool(ToolCommand::of_action(action)?),
        })
    }

    /// Has the workshop run this command. It is how a dialog over the workshop gives its answer.
    pub(super) fn submit(self, cx: &mut Context) {
        cx.update_screen(move |workshop: &mut Workshop, cx| workshop.run(self, cx));
    }
}

impl Workshop {
    pub(super) fn run(&mut self, command: WorkshopCommand, cx: &mut Context) {
        use WorkshopCommand as Command;
        self.workspace.document.analyse();
        let document = &self.workspace.document;
        let draft = document.draft();
        match command {
            Command::KeepBuilding => {}
            Command::OpenMenu => self.open_menu(cx),
            Command::Edit(edit) => _ = self.workspace.edit(&edit, cx),
            Command::Act(action) => cx.send(action),
            Command::OpenTools => cx.push(ToolMenu::new(&self.tools, &self.workspace)),
            Command::Tool(command) => command.run(&mut self.tools, &mut self.workspace, cx),
            Command::Connect(from, to) => {
                let workspace = &mut self.workspace;
                let inputs = workspace.same_inputs_on(workspace.selection.group_of(to.part), to);
                let wires = Vec::from_iter(inputs.into_iter().map(|to| [from, to]));
                workspace.edit(&workspace.connection(&wires), cx);
            }
            Command::SetColour(colour) => {
                if let Some(edit) = self.tools.paint.set_colour(colour, draft) {
                    self.workspace.edit(&edit, cx);
                }
            }
            Command::RemoveAssembly(layout) => {
                cx.library
                    .remove_assembly(layout.design())
                    .unwrap_or_else(|error| cx.refuse(error));
                self.tools.build.palette.show_assemblies(document);
            }
            Command::AskRole => cx.push(finishing::role_dialog()),
            Command::AskStyle(role) => cx.push(finishing::style_dialog(role, &document.content)),
            Command::Generate(role, style) => match finishing::generate(role, style, document) {
                Ok(layout) => self.request_open(Arc::new(layout), Origin::External, cx),
                Err(reason) => cx.refuse(reason),
            },
            Command::Finish => {
                self.tools.active_mut().let_go();
                let pricing = self.refit.as_ref().map(|refit| &refit.pricing);
                finishing::finish(&mut self.workspace, pricing, cx);
            }
            Command::FitShip => self.workspace.fit_ship(),
            Command::ShowAdvice => {
                let Some(analysis) = document.analysis() else { return };
                let text = Vec::from_iter(
                    analysis.advice().iter().map(|advice| advice.summary(analysis.layout())),
                );
                cx.push(choice(
                    "ADVICE",
                    &text.join("\n"),
                    [("Keep building", Command::KeepBuilding)],
                ));
            }
            Command::AskName => {
                let rename = |name: &str| Ok(Command::Edit(Edit::Rename(ship_name(name)?)));
                let about = "What is the ship called?";
                cx.push(text_dialog("RENAME", about, TextKind::Name, draft.name(), rename));
            }
            Command::AskDescription => {
                let describe = |text: &str| Ok(Command::Edit(Edit::SetDescription(text.into())));
                let about = "Whoever opens the design reads this.";
                cx.push(text_dialog("DESCRIBE", about, TextKind::Prose, draft.about(), describe));
            }
            Command::AskPilot => {
                let about = "With its own wires, nobody is at the helm.";
                let pilots = DesignPilot::ALL.iter();
                let current = pilots.clone().position(|&pilot| pilot == draft.pilot());
                let rows =
                    pilots.map(|&pilot| (pilot.title(), Command::Edit(Edit::SetPilot(pilot))));
                let dialog = choice("WHO FLIES IT IN A TOURNAMENT", about, rows);
                cx.push(dialog.selecting(current.unwrap_or(0)));
            }
            Command::Save(_) | Command::AskNameAndSave(_) | Command::Export
                if document.analysis().is_none() =>
            {
                cx.refuse("There is nothing here yet: place a part first.");
            }
            Command::Save(then) if document.is_named() => self.save(false, then, cx),
            Command::Save(then) | Command::AskNameAndSave(then) => {
                let save = move |name: &str| Ok(Command::SaveAs(ship_name(name)?, then.clone()));
                let about = "It goes into the library under this name.";
                cx.push(text_dialog("SAVE", about, TextKind::Name, draft.name(), save));
            }
            Command::SaveAs(name, then) => {
                self.workspace.edit(&Edit::Rename(name), cx);
                self.save(false, then, cx);
            }
            Command::Overwrite(then) => self.save(true, then, cx),
            Command::Export => self.export(cx),
            Command::AskImportSource => {
                let rows = [
                    ("Open a file…", Command::Import(ImportSource::FileDialog)),
                    ("Paste from the clipboard", Command::Import(ImportSource::Clipboard)),
                    ("Cancel", Command::KeepBuilding),
                ];
                let about = "A ship file, or a picture that carries one.";
                cx.push(choice("IMPORT A SHIP", about, rows));
            }
            Command::Import(source) => cx.request(Request::Import(source)),
            Command::NewShip => self.new_ship(cx),
            Command::OpenLibrary => self.open_library(cx),
            Command::Open(layout, origin) => self.request_open(layout, origin, cx),
            Command::DiscardAndOpen(layout, origin) => {
                _ = self.discard_and_open(&layout, origin, cx)
            }
            Command::Remove(layout) => {
                if let Err(error) = self.workspace.document.remove_from_library(layout.design()) {
                    cx.refuse(error);
                }
                self.open_library(cx);
            }
            Command::TestFlight => self.fly(
                Stage::Trial,
                |ship| Request::Trial(ship, self.lineup.tier, self.lineup.opponents.clone()),
                cx,
            ),
            Command::AskOpponent => {
                cx.push(OpponentDialog::new(document.flyable().ok(), self.lineup.tier, cx))
            }
            Command::TestFlightAgainst(lineup) => {
                self.lineup = lineup;
                self.run(Command::TestFlight, cx);
            }
            Command::Skirmish => {
                let tier = cx.setup.tier;
                self.fly(Stage::Flight, |ship| Request::Skirmish(ship, tier), cx);
            }
            Command::QuitToTitle => cx.request(Request::Title),
            Command::Refit(command) => self.run_in_refit(command, cx),
        }
    }

    fn open_menu(&self, cx: &mut Context) {
        let (title, mut rows) = match &self.refit {
            Some(refit) => ("REFIT", refit.menu(self.workspace.draft())),
            None => ("MENU", MENU.into()),
        };
        // A binding of the player's own may have taken the button that opens the tools.
        if cx.prompter().binding_of(Action::Tools).is_none() {
            rows.insert(1, ("Tools…", WorkshopCommand::OpenTools));
        }
        // A pad cannot scroll the stats panel.
        if self.is_advice_cut_off {
            rows.insert(rows.len() - 1, ("Read the advice", WorkshopCommand::ShowAdvice));
        }
        cx.push(choice(title, "", rows));
    }

    fn fly(&self, stage: Stage, request: impl FnOnce(Arc<Layout>) -> Request, cx: &mut Context) {
        match self.workspace.document.flyable() {
            Ok(ship) => {
                cx.request(request(ship));
                cx.open(Route::Flight(stage));
            }
            Err(reason) => cx.refuse(reason),
        }
    }

    fn run_in_refit(&mut self, command: RefitCommand, cx: &mut Context) {
        let Some(refit) = &mut self.refit else { return };
        cx.setup.palette = self.tools.build.memory();
        let document = &mut self.workspace.document;
        match command {
            RefitCommand::Apply => match refit.order_for(document) {
                Ok(order) => refit.return_to_run(order, cx),
                Err(reason) => cx.refuse(reason),
            },
            RefitCommand::Leave => {
                // A failed write must not stop the player from returning to the run.
                document.discard().ok();
                refit.return_to_run(None, cx);
            }
            RefitCommand::StartOver => {
                let ship = refit.original_ship().clone();
                self.discard_and_open(&ship, Origin::External, cx);
            }
            RefitCommand::Upgrade => {
                let edit = refit.pricing.upgrade(document.draft(), document.catalogue());
                if document.plan(&edit).is_ok() {
                    self.workspace.edit(&edit, cx);
                } else {
                    cx.messages.info(
                        "No part has a better grade that you own and can afford. Shops sell \
                         upgrades.",
                    );
                }
            }
            RefitCommand::BuildGhost => {
                if let Some(ghost) = refit.ghost().cloned() {
                    self.request_open(ghost, Origin::External, cx);
                }
            }
            RefitCommand::ForgetGhost => refit.set_ghost(None),
        }
    }
}

/// A dialog that runs the command of the chosen row.
pub(super) fn choice(
    title: &str,
    text: &str,
    rows: impl IntoIterator<Item = (impl Into<String>, WorkshopCommand)>,
) -> ChoiceDialog<WorkshopCommand> {
    ChoiceDialog::new(title, text, rows, WorkshopCommand::submit)
}

/// A dialog that runs the command that `parse` makes of the answer, or says what is wrong with it.
pub(super) fn text_dialog(
    title: &str,
    about: &str,
    kind: TextKind,
    initial: &str,
    parse: impl Fn(&str) -> Result<WorkshopCommand, String> + 'static,
) -> TextDialog {
    TextDialog::new(title, about, kind, initial, move |text, cx| {
        parse(text).map(|command| command.submit(cx))
    })
}

fn ship_name(text: &str) -> Result<String, String> {
    if text.is_empty() { Err("A ship needs a name.".into()) } else { Ok(text.into()) }
}
