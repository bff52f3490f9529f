//! What the session tells the interface: which game to show, and what has come of a request.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use hullsong_content::{Content, Starter};
use hullsong_editor::DesignLibrary;
use hullsong_game::{Champion, MatchResult, OpenRefit, Profile, SavedRun, Tournament};
use hullsong_ship::Layout;
use hullsong_sound::Sound;

use super::{Interface, World};
use crate::{
    Import, Options, Request, Stage, Timeline,
    page::PageScreen,
    screens::{
        error,
        flight::Flight,
        free_refit,
        menu::Menu,
        replays::{ReplaysPage, replay_name},
        tournament::TournamentScreen,
        viewer::Viewer,
        workshop::Workshop,
    },
    stack::{GameSetup, Route},
    text::{Story, quoted},
    tutor::Tutor,
    widgets::Messages,
};

impl Interface {
    /// Replaces the player's options.
    pub fn set_options(&mut self, options: Options) {
        self.shared.input.configure(&options);
        self.shared.options = options;
    }

    /// Starts to use other `content`, with the `library` that reads it. The workshop's draft is handed to
    /// the old library, and comes back from the new one.
    pub fn set_content(&mut self, content: Arc<Content>, library: Rc<dyn DesignLibrary>) {
        self.stack.replace_bottom(Workshop::new(content.clone(), library.clone()));
        self.shared.setup.ship = content.skirmish().player.clone();
        self.shared.setup.tier = self.shared.setup.tier.min(content.skirmish().last_tier());
        // The chosen ships are built of the old content's parts.
        self.shared.setup.starter = GameSetup::new(&content).starter;
        self.shared.setup.arena = Default::default();
        self.shared.champions.clear();
        self.shared.content = content;
        self.shared.library = library;
    }

    /// Names the `folder` that the Mods page tells the player to put mods in.
    pub fn set_mods_folder(&mut self, folder: &Path) {
        self.shared.mods_folder = folder.display().to_string();
    }

    /// Replaces the profile. In a run, it announces each ship that is newly unlocked.
    pub fn set_profile(&mut self, profile: Arc<Profile>) {
        let old = std::mem::replace(&mut self.shared.profile, profile.clone());
        let content = self.shared.content.clone();
        let is_new = |starter: &&Starter| profile.is_unlocked(starter) && !old.is_unlocked(starter);
        for starter in content.starters().iter().filter(is_new) {
            if self.stage() == Stage::Run {
                let name = content.starter_ship(starter).design().name();
                self.shared.messages.venue = self.venue();
                self.shared
                    .messages
                    .queue(format!("You have unlocked the {name}. Your next run can start in it."));
                self.shared.requests.push(Request::Play(Sound::Discovery));
            }
        }
    }

    /// Sets today's `date`, which is the seed of the day.
    pub fn set_today(&mut self, date: String) {
        self.shared.today = date;
    }

    /// Tells a new player who they are, over the run that has just begun.
    pub fn show_opening(&mut self, world: World) {
        self.dispatch(world, |_, cx| cx.open(Route::Story(Story::Opening)));
    }

    /// Adds the champion of one more generation to those that breeding shows.
    pub fn add_champion(&mut self, champion: Champion) {
        self.shared.champions.push(champion);
        self.shared.requests.push(Request::Play(Sound::Connect));
    }

    /// Goes to the title menu, which has these `saves` to offer.
    pub fn show_title(&mut self, saves: Vec<SavedRun>) {
        self.set_saves(saves);
        self.shared.tutor = Tutor::default();
        // The tournament lies right over the title menu, which so keeps its selection.
        if self.stage() == Stage::Tournament {
            self.stack.close_stage();
        } else {
            self.stack.reset_to(Menu::title());
        }
    }

    /// Starts flying the current game. If it is a run that was saved with a `refit` open, that
    /// refit opens again.
    pub fn show_flight(&mut self, refit: Option<&OpenRefit>, world: World) {
        let run = world.view.run();
        self.shared.messages = Messages::default();
        self.shared.tutor = Tutor::default();
        self.shared.input.release_all();
        self.stack.reset_to(match run {
            Some(run) => Flight::new(Stage::Run).having_reached(run.stats().tier()),
            None => Flight::new(Stage::Flight),
        });
        // The tutor must see the run before the pause menu asks it what to offer.
        self.dispatch(world, |stack, cx| stack.top_mut().update(0.0, cx));
        self.dispatch(world, |_, cx| {
            if let Some(workshop) = refit.and_then(|refit| Workshop::refit(Some(refit), cx)) {
                return cx.push(workshop);
            }
            let has_free_refit = run.is_some_and(|run| run.player().has_free_refit());
            let own = cx.view.player().filter(|_| has_free_refit);
            if run.is_some_and(|run| run.player().is_alerted()) {
                cx.open(Route::Pause(Some("You left off in the middle of a fight.")));
            }
            if let Some(own) = own {
                cx.push(free_refit::notice(own.ship()));
            }
        });
    }

    /// Starts watching the current game, with no title menu to go back to.
    pub fn show_viewer(&mut self) {
        self.stack.reset_to(Viewer::new("Watching".into(), None));
    }

    /// Goes to the workshop, with this `design` or else with whatever was last there.
    pub fn show_workshop(&mut self, design: Option<Arc<Layout>>, world: World) {
        self.dispatch(world, |stack, cx| {
            stack.close_down_to::<Workshop>();
            cx.update_screen(|workshop: &mut Workshop, cx| workshop.enter(design, cx));
        });
    }

    /// Holds everything up until the player has read a `text`.
    pub fn show_error(&mut self, title: &str, text: &str) {
        self.stack.push(Box::new(error::dialog(title, text)));
    }

    /// Opens a ship in the workshop, unless that would break off a run or a replay.
    pub fn import(&mut self, import: Import, world: World) {
        match (self.stage(), &import) {
            (Stage::Run, Import::File(_)) => {
                return self
                    .inform("Open the refit first, and a dropped design becomes its ghost.");
            }
            (
                Stage::Workshop | Stage::Title | Stage::Flight | Stage::Trial | Stage::Tournament,
                Import::File(_),
            ) => {
                self.show_workshop(None, world);
            }
            (Stage::Workshop, _) => {}
            // The player has left the workshop since asking for the import, or is watching or in a match.
            (Stage::Watch | Stage::Match, _)
            | (
                Stage::Title | Stage::Flight | Stage::Run | Stage::Trial | Stage::Tournament,
                Import::Text(_) | Import::Nothing(_),
            ) => return,
        }
        self.dispatch(world, |_, cx| {
            cx.update_screen(|workshop: &mut Workshop, cx| workshop.import(import, cx));
        });
    }

    /// Replaces the list of saved runs, which is newest first.
    pub fn set_saves(&mut self, saves: Vec<SavedRun>) {
        let newest_error = saves.first().and_then(SavedRun::error);
        if newest_error.is_some()
            && newest_error != self.shared.saves.first().and_then(SavedRun::error)
        {
            self.inform("Your last save will not open. Saved runs says why, and lists any backup.");
        }
        self.shared.saves = saves;
    }

    /// Hands the workshop's latest changes to the library, without the usual delay.
    pub fn keep_draft(&mut self) {
        for workshop in self.stack.all_mut::<Workshop>() {
            workshop.keep_draft();
        }
    }

    /// Tells the player of something that has been done.
    pub fn inform(&mut self, text: &str) {
        self.shared.messages.venue = self.venue();
        self.shared.messages.info(text);
    }

    /// Tells the player of something that has failed.
    pub fn warn(&mut self, text: &str) {
        self.shared.messages.venue = self.venue();
        self.shared.messages.warn(quoted(text));
        self.shared.requests.push(Request::Play(Sound::Refuse));
    }

    /// Lists the saved replays that are at these `paths`.
    pub fn show_replays(&mut self, paths: Vec<PathBuf>, world: World) {
        self.dispatch(world, |_, cx| cx.push(PageScreen::new("Replays", ReplaysPage(paths))));
    }

    /// Starts watching the current game, which is the saved replay at `path`.
    pub fn show_saved_replay(&mut self, path: &Path, world: World) {
        self.dispatch(world, |_, cx| cx.open(Route::Viewer(replay_name(path))));
    }

    /// Shows the standings of a tournament that has begun.
    pub fn show_standings(&mut self, tournament: Tournament) {
        if let Some(screen) = self.stack.find_mut::<TournamentScreen>() {
            screen.show_standings(tournament);
        }
    }

    /// Records the `result` of the tournament's match at `index`.
    pub fn record_result(&mut self, index: usize, result: MatchResult) {
        if let Some(screen) = self.stack.find_mut::<TournamentScreen>() {
            screen.record_result(index, result);
        }
    }

    /// Tells the viewer how far the replay has got. A game that is played live has no timeline.
    pub fn set_timeline(&mut self, timeline: Option<Timeline>) {
        if let Some(viewer) = self.stack.find_mut::<Viewer>() {
            viewer.set_timeline(timeline);
        }
    }
}
