//! Everything that happens while the window is open, frame by frame. A session touches no device, so
//! tests can play it.

mod active_game;
mod arena;
mod profile;
mod recovery;
mod requests;
mod saving;
#[cfg(test)]
mod tests;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use hullsong_content::{Content, Seed};
use hullsong_game::{FixedTimestep, Game, View};
use hullsong_render::Scene;
use hullsong_runtime::{
    BreedingRunner, DataDir, GameDriver, LiveGame, MatchRunner, ProfileFile, StartScreen, Storage,
};
use hullsong_scene::Feedback;
use hullsong_ship::TICK_S;
use hullsong_ui::{
    Import, ImportSource, InputEvent, Interface, Options, PerformanceOverlay, Stage,
};

use self::active_game::{ActiveGame, FAST_FORWARD_BUDGET};

/// The title's fight is moved this share of the screen's height to the right, clear of the menu.
const TITLE_SHIFT: f32 = 0.27;
/// The volume of a fight that is paused, behind the title menu or in an unfocused window.
const BACKGROUND_GAIN: f32 = 0.3;
/// How many errors in the settings file the player is shown.
const MAX_SETTINGS_ERRORS: usize = 2;

pub(crate) struct Session<'a> {
    content: Arc<Content>,
    storage: Storage<Options>,
    /// Gives the seed of each new game.
    next_seed: fn() -> Seed,
    active: ActiveGame<'a>,
    /// The run, while a test flight from its refit has taken its place.
    parked_run: Option<Box<dyn GameDriver + 'a>>,
    /// The fight whose replay is being watched.
    parked_fight: Option<Box<dyn GameDriver + 'a>>,
    profile: ProfileFile,
    interface: Interface,
    breeding_runner: Option<BreedingRunner>,
    /// Plays the matches of a tournament in the background.
    match_runner: Option<MatchRunner>,
    /// Where the player has asked to import a ship from, until the window takes the request.
    import_request: Option<ImportSource>,
    /// The time since an open refit was last compared with the saved one.
    since_refit_check: Duration,
    has_warned_of_full_recording: bool,
    /// What the player was told of the last panic.
    panic_message: Option<String>,
    has_quit: bool,
}

impl<'a> Session<'a> {
    pub(crate) fn new(
        content: Arc<Content>,
        start: StartScreen<'a>,
        data_dir: DataDir,
        next_seed: fn() -> Seed,
    ) -> anyhow::Result<Self> {
        let (storage, settings_errors) = Storage::open(data_dir, Options::to_file);
        let (profile, profile_notice) = ProfileFile::open(storage.data_dir().clone());
        let mut session = Self {
            interface: Interface::new(
                content.clone(),
                storage.library(),
                storage.settings().clone(),
            ),
            active: ActiveGame::new(title_fight(&content, next_seed())?),
            content,
            storage,
            next_seed,
            parked_run: None,
            parked_fight: None,
            profile,
            breeding_runner: None,
            match_runner: None,
            import_request: None,
            since_refit_check: Duration::ZERO,
            has_warned_of_full_recording: false,
            panic_message: None,
            has_quit: false,
        };
        session.interface.set_mods_folder(&session.storage.data_dir().mods().folder());
        session.interface.set_profile(session.profile.profile().clone());
        match start {
            StartScreen::Title => session.show_title(),
            StartScreen::Workshop(design) => {
                session.interface.show_workshop(design, session.active.world())
            }
            StartScreen::Fly(driver) => session.fly(Box::new(driver)),
            StartScreen::Watch(driver) => {
                session.switch_game(Box::new(driver));
                session.interface.show_viewer();
            }
        }
        if !settings_errors.is_empty() {
            session.interface.show_error("Settings", &describe_bad_settings(&settings_errors));
        }
        if let Some(notice) = profile_notice {
            session.interface.show_error("Your profile", &notice);
        }
        Ok(session)
    }

    pub(crate) fn feed(&mut self, event: InputEvent) {
        self.interface.feed(event, self.active.world());
    }

    pub(crate) fn import(&mut self, import: Import) {
        self.interface.import(import, self.active.world());
    }

    /// Lets `elapsed` pass, for a picture whose width is `aspect` times its height, and returns the
    /// sound and rumble of that time.
    pub(crate) fn advance(&mut self, elapsed: Duration, aspect: f32) -> anyhow::Result<Feedback> {
        let real_time = FixedTimestep::bounded(elapsed);
        self.interface.advance(real_time.as_secs_f32(), self.active.world());
        let interface_cues = self.handle_requests()?;
        self.update_files(elapsed);
        for (index, result) in self.match_runner.iter().flat_map(MatchRunner::finished) {
            self.interface.record_result(index, result);
        }
        self.collect_champions();
        let mut feedback = match self.interface.stage() {
            Stage::Workshop | Stage::Tournament => Feedback::default(),
            Stage::Title
            | Stage::Flight
            | Stage::Run
            | Stage::Trial
            | Stage::Match
            | Stage::Watch => self.advance_game(real_time, aspect)?,
        };
        feedback.cues.extend(interface_cues);
        Ok(feedback)
    }

    fn advance_game(&mut self, real_time: Duration, aspect: f32) -> anyhow::Result<Feedback> {
        let stage = self.interface.stage();
        if stage == Stage::Title && self.active.driver.is_over() {
            self.switch_game(title_fight(&self.content, (self.next_seed)())?);
        }
        let is_paused = self.active.continue_seeking() || self.interface.is_paused();
        let unpaused_time = if is_paused { Duration::ZERO } else { real_time };
        let game_time = self.active.spend_hit_stop(unpaused_time);
        self.active
            .scene_builder
            .advance(game_time.as_secs_f32() * self.interface.game_speed().min(1.0));
        self.run_ticks(game_time, aspect)?;
        self.interface.set_timeline(self.active.timeline());

        // A spectator can move the camera while the replay is paused.
        let camera_time = if stage == Stage::Watch { real_time } else { unpaused_time };
        let free_aspect =
            if stage == Stage::Title { (aspect - 2.0 * TITLE_SHIFT).max(0.5) } else { aspect };
        self.active.scene_builder.set_hud_cover(self.interface.hud_cover().clone());
        let mut feedback = self.active.finish_frame(camera_time, free_aspect);
        let is_in_background = stage == Stage::Title || self.interface.has_lost_focus();
        if is_in_background || is_paused || self.active.driver.is_over() {
            feedback.engines = Default::default();
            for cue in &mut feedback.cues {
                cue.gain *= BACKGROUND_GAIN;
            }
        }
        feedback.rumble *= f32::from(self.interface.rumbles());
        Ok(feedback)
    }

    fn run_ticks(&mut self, game_time: Duration, aspect: f32) -> anyhow::Result<()> {
        let speed = self.interface.game_speed();
        let fast_time = self.view().time_scale();
        let ticks = self.active.timestep.ticks_at(game_time, speed) * u64::from(fast_time);
        if ticks > 0 && self.interface.stage().is_flown() {
            self.active.steer(&mut self.interface, aspect);
        } else if ticks > 0 && self.interface.stage() == Stage::Match {
            self.active.steer_match(&mut self.interface, aspect);
        }
        let start = Instant::now();
        // An order that is given while the game stands still takes one tick.
        for tick in 0..ticks.max(self.active.has_order().into()) {
            // Sparks and smoke keep up with a game that runs faster than real time.
            if (fast_time > 1 || speed > 1.0) && tick > 0 {
                self.active.scene_builder.advance(TICK_S);
            }
            let is_over_budget = speed > 1.0 && start.elapsed() > FAST_FORWARD_BUDGET;
            let has_slowed = self.view().time_scale() < fast_time;
            if self.active.driver.is_over() || has_slowed || is_over_budget {
                break;
            }
            let events = self.active.tick(self.interface.performance_overlay())?;
            self.interface.observe(&events, self.active.world());
            self.record_progress(&events);
            self.autosave_if_due(&events);
        }
        Ok(())
    }

    /// Puts another game on, and returns the driver of the one that it replaces.
    fn switch_game(&mut self, driver: Box<dyn GameDriver + 'a>) -> Box<dyn GameDriver + 'a> {
        let mut replaced = self.active.replace(driver);
        // The process may end without another chance to write the replaced game's recording.
        if let Err(error) = replaced.write_files() {
            self.report(&error);
        }
        replaced
    }

    /// The picture behind the interface.
    pub(crate) fn scene(&self) -> Scene {
        if let Some(scene) = self.interface.scene() {
            return scene;
        }
        let mut scene = self.active.scene_builder.build(self.view(), self.options().comfort());
        if self.interface.stage() == Stage::Title {
            scene.camera.centre.x -= TITLE_SHIFT * scene.camera.height_m;
            scene.damage_vignette = 0.0;
        }
        scene
    }

    pub(crate) fn show_interface(&mut self, ui: &mut egui::Ui) {
        self.interface.show(ui, self.active.world());
    }

    pub(crate) fn view(&self) -> View<'_> {
        self.active.world().view
    }

    pub(crate) fn options(&self) -> &Options {
        self.interface.options()
    }

    pub(crate) fn interface(&self) -> &Interface {
        &self.interface
    }

    pub(crate) fn wants_microphone(&self) -> bool {
        self.interface.wants_microphone(self.view())
    }

    pub(crate) fn take_import_request(&mut self) -> Option<ImportSource> {
        self.import_request.take()
    }

    pub(crate) fn performance_overlay(&mut self) -> Option<&mut PerformanceOverlay> {
        self.interface.performance_overlay()
    }

    /// Whether the window should close.
    pub(crate) fn is_finished(&self) -> bool {
        self.has_quit || (self.active.driver.is_over() && self.interface.closes_with_the_game())
    }
}

/// The fight behind the title menu.
fn title_fight(content: &Arc<Content>, seed: Seed) -> anyhow::Result<Box<LiveGame>> {
    let mut scenario = content.read_stock_scenario("title")?;
    scenario.seed = seed;
    Ok(Box::new(LiveGame::new(Game::scenario(content.clone(), &scenario))))
}

/// What to tell the player of the `errors` that [`Storage::open`] returned.
fn describe_bad_settings(errors: &[String]) -> String {
    let mut lines =
        vec!["Whatever could not be read has its usual value. Any other setting is kept.".into()];
    lines.extend(errors.iter().take(MAX_SETTINGS_ERRORS).cloned());
    if let more @ 1.. = errors.len().saturating_sub(MAX_SETTINGS_ERRORS) {
        lines.push(format!("The other {more} are now comments in that file too."));
    }
    lines.join("\n")
}
