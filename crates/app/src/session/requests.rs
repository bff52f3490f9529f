//! Carries out what the interface asks for.

use std::path::Path;

use hullsong_game::{Command, Game, Playback, RunSetup, SeekableReplay, Tournament};
use hullsong_runtime::{
    BreedingRunner, GameDriver, MatchRunner, ProfileFile, Storage, random_seed, short_seed_text,
    stamp_new_run,
};
use hullsong_sound::Cue;
use hullsong_ui::{ModChange, Options, Request};

use super::{Session, title_fight};

impl<'a> Session<'a> {
    /// Handles every waiting request, and returns the sounds among them.
    pub(super) fn handle_requests(&mut self) -> anyhow::Result<Vec<Cue>> {
        let mut cues = Vec::new();
        for request in self.interface.take_requests() {
            self.handle_request(request, &mut cues)?;
        }
        Ok(cues)
    }

    fn handle_request(&mut self, request: Request, cues: &mut Vec<Cue>) -> anyhow::Result<()> {
        let content = self.content.clone();
        match request {
            Request::Skirmish(ship, tier) => {
                let game = Game::skirmish_in(&ship, content, tier, (self.next_seed)())?;
                self.start_fight(game);
            }
            Request::Trial(ship, tier, opponents) => {
                let game = Game::test_flight(&ship, content, tier, opponents, (self.next_seed)());
                let replaced = self.start_fight(game);
                if replaced.game().view().run().is_some() {
                    self.parked_run = Some(replaced);
                }
            }
            Request::BackToRun => {
                if let Some(run) = self.parked_run.take() {
                    self.switch_game(run);
                }
            }
            Request::Mods(change) => self.attempt(|session| session.change_mods(change)),
            Request::Title => self.go_to_title()?,
            Request::NewRun(setup) => {
                let is_first = self.profile.profile().runs().is_empty();
                self.begin_run(setup);
                if is_first {
                    self.interface.show_opening(self.active.world());
                }
            }
            Request::Profile(change) => {
                self.change_profile(change);
                self.profile.write();
            }
            Request::Resume(path) => self.resume(&path),
            Request::Discard(path) => self.discard(&path),
            Request::SaveAs(name) => self.save_as(&name),

            Request::Order(order) => self.active.commands.push(Command::Order(order)),
            Request::Note(note) => self.active.commands.push(Command::Note(note)),
            Request::Sing(song) => self.active.commands.push(Command::Sing(song)),
            Request::Reprise => {
                let last = self.view().player().and_then(|player| player.voice().last_song());
                self.active.commands.extend(last.map(Command::Sing));
            }
            Request::Restart => self.active.commands.push(Command::Restart),
            Request::Zoom(steps) => self.active.scene_builder.zoom_by(steps),
            Request::NextPart => {
                self.active.scene_builder.choose_next_part(self.active.driver.game().view())
            }
            Request::NextTarget => {
                self.active.scene_builder.choose_next_target(self.active.driver.game().view())
            }

            Request::Match(setup, round) => {
                _ = self.start_fight(Game::arena_match(content, &setup, round))
            }
            Request::LeaveMatch => _ = self.switch_game(title_fight(&content, (self.next_seed)())?),
            Request::MatchCommand(command) => self.active.match_commands.push(command),
            Request::SaveScenario(name, setup) => {
                self.attempt(|session| session.save_scenario(&name, &setup))
            }
            Request::WatchReplay => self.attempt(Self::watch_replay),
            Request::EndReplay => self.end_replay(),
            Request::SaveReplay => self.attempt(Self::save_replay),
            Request::ListReplays => self.list_replays(),
            Request::WatchSavedReplay(path) => {
                self.attempt(|session| session.watch_saved_replay(&path))
            }
            Request::Breed(setup) => {
                let seed = (self.next_seed)().derive("breeding");
                self.breeding_runner =
                    setup.map(|setup| BreedingRunner::start(setup, seed, content));
            }
            Request::Tournament(entries, rounds) => {
                let tournament = Tournament::new(entries, rounds, (self.next_seed)());
                self.match_runner = Some(MatchRunner::start(tournament.clone(), content));
                self.interface.show_standings(tournament);
            }
            Request::CancelTournament => self.match_runner = None,
            Request::WatchMatch(index) => self.watch_match(index),
            Request::WatchScenario(name) => {
                let game = Game::scenario(content, &self.content.read_stock_scenario(name)?);
                self.switch_game(Box::new(SeekableReplay::new(Playback::of_scenario(game))));
            }
            Request::Seek(tick) => self.active.seek(tick)?,
            Request::MoveCamera { pan, zoom } => self.active.scene_builder.steer_camera(pan, zoom),
            Request::FollowFight => self.active.scene_builder.follow_fight(),

            Request::Import(source) => self.import_request = Some(source),
            Request::Play(sound) => cues.push(sound.into()),
            Request::Quit => self.has_quit = true,
        }
        Ok(())
    }

    /// Does something that may fail, and tells the player if it does.
    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> anyhow::Result<()>) {
        if let Err(error) = action(self) {
            self.report(&error);
        }
    }

    /// Goes to the title menu, unless the current game cannot be saved.
    pub(super) fn go_to_title(&mut self) -> anyhow::Result<()> {
        if let Err(error) = self.save_game() {
            self.report(&error);
            return Ok(());
        }
        self.stop_saving();
        self.switch_game(title_fight(&self.content, (self.next_seed)())?);
        self.show_title();
        Ok(())
    }

    /// Makes a `change` to the mods, and goes on with the content that they then give.
    fn change_mods(&mut self, change: ModChange) -> anyhow::Result<()> {
        let mods = self.storage.data_dir().mods();
        match change {
            ModChange::Reload => {}
            ModChange::SetEnabled(path, is_enabled) => mods.set_enabled(&path, is_enabled)?,
            ModChange::InstallExample => {
                self.interface
                    .inform(&format!("The example is in {}.", mods.install_example()?.display()));
            }
        }
        let data_dir = self.storage.data_dir().reloaded()?;
        let fight = title_fight(data_dir.content(), (self.next_seed)())?;
        // The new workshop finds the draft in its file.
        self.interface.keep_draft();
        self.storage.wait_for_writes();
        self.storage.check_writes()?;
        self.content = data_dir.content().clone();
        self.profile.write();
        self.profile.wait_for_writes();
        self.profile = ProfileFile::open(data_dir.clone()).0;
        self.storage = Storage::open(data_dir, Options::to_file).0;
        self.interface.set_content(self.content.clone(), self.storage.library());
        self.interface.set_saves(self.storage.list_saves());
        self.switch_game(fight);
        Ok(())
    }

    pub(super) fn begin_run(&mut self, mut setup: RunSetup) {
        if setup.seed.is_empty() {
            setup.seed = short_seed_text((self.next_seed)());
        }
        stamp_new_run(&mut setup, random_seed());
        let game = Game::run_from(self.content.clone(), &setup);
        self.fly(Box::new(self.storage.data_dir().saves().start(game)));
        self.autosave();
    }

    pub(super) fn resume(&mut self, path: &Path) {
        match self.storage.data_dir().saves().resume(path) {
            Ok(run) => self.fly(Box::new(run)),
            Err(error) => self.interface.warn(&format!("{error:#}")),
        }
    }

    /// Puts a game on for the player to fly, with any refit that was open when it was saved.
    pub(super) fn fly(&mut self, mut driver: Box<dyn GameDriver + 'a>) {
        let refit = driver.live_game().and_then(|game| game.open_refit.clone());
        if let Some(game) =
            driver.live_game().filter(|game| game.game().view().skirmish().is_some())
        {
            game.keep_replay();
        }
        if let Some(replaced) = self.switch_game(driver).live_game() {
            replaced.stop_saving();
        }
        self.storage.close_save_list();
        self.interface.show_flight(refit.as_ref(), self.active.world());
    }

    fn watch_match(&mut self, index: usize) {
        let Some(tournament) = self.interface.tournament() else { return };
        let Some(game) = tournament.game(&self.content, index) else { return };
        let ticks = tournament.matches()[index].result.map_or(u64::MAX, |result| result.ticks);
        self.switch_game(Box::new(SeekableReplay::new(
            Playback::of_scenario(game).with_length(ticks),
        )));
    }
}
