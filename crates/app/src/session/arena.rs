//! Carries out what the arena's screens ask for: replays, their files, and breeding.

use std::path::Path;

use anyhow::{Context, ensure};
use hullsong_game::{Game, MatchSetup, Playback, Recording, SeekableReplay};
use hullsong_runtime::{
    GameDriver, LiveGame, save_file, save_replay, save_scenario, saved_replays,
};

use super::Session;

impl<'a> Session<'a> {
    /// Puts on a fight whose replay can be watched afterwards, and returns the driver that it replaces.
    pub(super) fn start_fight(&mut self, game: Game) -> Box<dyn GameDriver + 'a> {
        let mut fight = LiveGame::new(game);
        fight.keep_replay();
        self.switch_game(Box::new(fight))
    }

    fn replay(&mut self) -> anyhow::Result<Recording> {
        self.active
            .driver
            .live_game()
            .and_then(|game| game.replay())
            .context("this fight was not recorded")
    }

    pub(super) fn watch_replay(&mut self) -> anyhow::Result<()> {
        let playback = Playback::open(self.content.clone(), &self.replay()?.to_bytes()?)?;
        self.parked_fight = Some(self.switch_game(Box::new(SeekableReplay::new(playback))));
        Ok(())
    }

    pub(super) fn end_replay(&mut self) {
        if let Some(fight) = self.parked_fight.take() {
            self.switch_game(fight);
        }
    }

    pub(super) fn save_replay(&mut self) -> anyhow::Result<()> {
        let name = format!("Fight {}", hullsong_runtime::today());
        let path = save_replay(&name, &self.replay()?, self.storage.data_dir())?;
        self.interface
            .inform(&format!("The replay is saved under Arena > Replays, in {}.", path.display()));
        Ok(())
    }

    pub(super) fn list_replays(&mut self) {
        let (paths, errors) = saved_replays(self.storage.data_dir());
        self.interface.show_replays(paths, self.active.world());
        errors.into_iter().for_each(|error| self.report(&error.into()));
    }

    pub(super) fn watch_saved_replay(&mut self, path: &Path) -> anyhow::Result<()> {
        let playback = Playback::open(self.content.clone(), &save_file::read_bytes(path)?)
            .with_context(|| path.display().to_string())?;
        let may_differ = playback.may_differ();
        ensure!(!(may_differ && playback.is_over()), "this version cannot play {}", path.display());
        self.switch_game(Box::new(SeekableReplay::new(playback)));
        self.interface.show_saved_replay(path, self.active.world());
        if may_differ {
            self.interface
                .inform("This fight was recorded with another version or other mods, so it may play out differently.");
        }
        Ok(())
    }

    pub(super) fn save_scenario(&mut self, name: &str, setup: &MatchSetup) -> anyhow::Result<()> {
        let path = save_scenario(name, setup, self.storage.data_dir())?;
        self.interface.inform(&format!("The scenario is in {}.", path.display()));
        Ok(())
    }

    /// Hands the interface each generation that breeding has finished.
    pub(super) fn collect_champions(&mut self) {
        for generation in
            Vec::from_iter(self.breeding_runner.iter().flat_map(|runner| runner.finished()))
        {
            match generation {
                Ok(champion) => self.interface.add_champion(champion),
                Err(error) => {
                    self.report(&anyhow::Error::from(error).context("nothing can be bred"))
                }
            }
        }
    }
}
