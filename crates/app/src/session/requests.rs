//! Carries out what the interface asks for.

use std::path::Path;

use hullsong_game::{Command, Difficulty, Game, Playback, SeekableReplay, Tournament};
use hullsong_research::RuleSet;
use hullsong_runtime::{GameDriver, LiveGame, MatchRunner, Storage, short_seed_text};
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
                self.switch_game(Box::new(LiveGame::new(game)));
            }
            Request::Trial(ship, tier, opponents) => {
                let game = Game::test_flight(&ship, content, tier, opponents, (self.next_seed)());
                let replaced = self.switch_game(Box::new(LiveGame::new(game)));
                if replaced.game().view().run().is_some() {
                    self.parked_run = Some(replaced);
                }
            }
            Request::BackToRun => {
                if let Some(run) = self.parked_run.take() {
                    self.switch_game(run);
                }
            }
            Request::Mods(change) => {
                if let Err(error) = self.change_mods(change) {
                    self.report(&error);
                }
            }
            Request::Title => self.go_to_title()?,
            Request::NewRun(seed, difficulty, research) => {
                self.begin_run(seed, difficulty, research)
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

    /// Goes to the title menu, unless the current game cannot be saved.
    pub(super) fn go_to_title(&mut self) -> anyhow::Result<()> {
        if let Err(error) = self.save_game() {
            self.report(&error);
            return Ok(());
        }
        self.stop_saving();
        self.switch_game(title_fight(&self.content, (self.next_seed)())?);
        self.interface.show_title(self.storage.list_saves());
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
        self.storage = Storage::open(data_dir, Options::to_file).0;
        self.interface.set_content(self.content.clone(), self.storage.library());
        self.interface.set_saves(self.storage.list_saves());
        self.switch_game(fight);
        Ok(())
    }

    pub(super) fn begin_run(&mut self, seed: String, difficulty: Difficulty, research: RuleSet) {
        let seed = if seed.is_empty() { short_seed_text((self.next_seed)()) } else { seed };
        let game = Game::run(self.content.clone(), &seed, difficulty).with_research_rules(research);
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
