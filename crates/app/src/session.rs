//! One sitting at the game, frame by frame. It touches no device, so tests can play it.

mod faults;
mod keeping;
mod storage;
#[cfg(test)]
mod tests;
mod watching;

use std::{
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use glam::Vec2;
use hullsong_cli::{Flight, Folder, Opening, Show, Verdicts};
use hullsong_content::{Content, Seed};
use hullsong_game::{Command, Event, Game, Pacer, View};
use hullsong_pilot::Helm;
use hullsong_render::Scene;
use hullsong_scene::{Director, Feedback};
use hullsong_ship::TICK_S;
use hullsong_sound::Cue;
use hullsong_ui::{Interface, Meters, Options, Request, Signal, Stage};

use self::storage::Storage;

/// The title's fight is moved this share of the screen's height to the right, clear of the menu.
const TITLE_SHIFT: f32 = 0.27;
/// It is also this much quieter than a real one.
const TITLE_GAIN: f32 = 0.3;

pub(crate) struct Session<'a> {
    content: Arc<Content>,
    storage: Storage,
    /// Gives the seed of each new game.
    seeds: fn() -> Seed,
    show: Box<dyn Show + 'a>,
    /// The run, while a test flight from its refit is on.
    parked: Option<Box<dyn Show + 'a>>,
    interface: Interface,
    director: Director,
    pacer: Pacer,
    /// What is left of the beat after a kill.
    stillness: Duration,
    /// Waiting for the next tick.
    commands: Vec<Command>,
    /// A helm is sent only when it changes, which keeps recordings small.
    last_helm: Option<Helm>,
    verdicts: Option<Verdicts>,
    /// How long it is since an open refit was last compared with the saved one.
    refit_unchecked: Duration,
    has_told_of_full_recording: bool,
    /// What the player was told of the last panic.
    fault: Option<String>,
    has_quit: bool,
}

impl<'a> Session<'a> {
    pub(crate) fn new(
        content: Arc<Content>,
        opening: Opening<'a>,
        folder: Folder,
        seeds: fn() -> Seed,
    ) -> anyhow::Result<Self> {
        let design =
            if let Opening::Workshop(design) = &opening { Some(design.clone()) } else { None };
        let (stage, mut show): (_, Box<dyn Show>) = match opening {
            Opening::Fly(show) if show.game().view().run().is_some() => {
                (Stage::Run, Box::new(show))
            }
            Opening::Fly(show) => (Stage::Flight, Box::new(show)),
            Opening::Watch(show) => (Stage::Watch, Box::new(show)),
            _ => (Stage::Title, Box::new(Flight::new(title_fight(&content, seeds())?))),
        };
        let (mut storage, settings_errors) = Storage::open(folder);
        let mut interface = Interface::new(stage, content.clone(), storage.library());
        interface.set_options(storage.options().clone());
        if stage == Stage::Title {
            interface.show_title(storage.list_saves());
        } else if stage == Stage::Run {
            let refit = show.flight().and_then(|flight| flight.refit.clone());
            interface.show_run(show.game().view(), refit.as_ref());
        }
        design.into_iter().for_each(|design| interface.open_workshop(design));
        if !settings_errors.is_empty() {
            interface.show_trouble("Settings", &storage::describe_bad_settings(&settings_errors));
        }
        Ok(Self {
            refit_unchecked: Duration::ZERO,
            has_told_of_full_recording: false,
            fault: None,
            interface,
            content,
            storage,
            seeds,
            show,
            parked: None,
            director: Director::default(),
            pacer: Pacer::default(),
            stillness: Duration::ZERO,
            commands: Vec::new(),
            last_helm: None,
            verdicts: None,
            has_quit: false,
        })
    }

    pub(crate) fn feed(&mut self, signal: Signal) {
        self.interface.feed(signal);
    }

    pub(crate) fn open_file(&mut self, path: &Path) {
        self.interface.open_file(path);
    }

    /// Lets `elapsed` pass, for a picture whose width is `aspect` times its height.
    pub(crate) fn advance(&mut self, elapsed: Duration, aspect: f32) -> anyhow::Result<Feedback> {
        self.interface.advance(Pacer::bounded(elapsed).as_secs_f32(), self.show.game().view());
        let clicks = self.obey_interface()?;
        self.update_files(elapsed);
        let stage = self.interface.stage();
        self.collect_verdicts();
        if matches!(stage, Stage::Workshop | Stage::Tournament) {
            let mut feedback = Feedback::default();
            feedback.cues = clicks;
            return Ok(feedback);
        }
        if stage == Stage::Title && self.show.is_over() {
            self.put_on(title_fight(&self.content, (self.seeds)())?);
        }
        let stands_still = self.wind() || self.interface.is_paused();
        let real = Pacer::bounded(elapsed);
        let elapsed = if stands_still { Duration::ZERO } else { real };
        let moving = elapsed.saturating_sub(self.stillness);
        self.stillness = self.stillness.saturating_sub(elapsed);

        self.director.age(moving.as_secs_f32() * self.interface.pace().min(1.0));
        self.run_ticks(moving, aspect)?;
        self.tell_the_time();
        let view = self.show.game().view();
        let room =
            if stage == Stage::Title { (aspect - 2.0 * TITLE_SHIFT).max(0.5) } else { aspect };
        let fraction = if self.show.is_over() { 1.0 } else { self.pacer.fraction() };
        let camera_s = if stage == Stage::Watch { real } else { elapsed }.as_secs_f32();
        self.director.aim_camera(camera_s, fraction, room, view);

        let mut feedback = self.director.take_feedback();
        self.stillness = self.stillness.max(Duration::from_secs_f32(feedback.stillness_s));
        let is_in_background = stage == Stage::Title || self.interface.has_lost_focus();
        if is_in_background || stands_still || self.show.is_over() {
            feedback.engines = Default::default();
            feedback.cues.iter_mut().for_each(|cue| cue.gain *= TITLE_GAIN);
        }
        feedback.rumble *= f32::from(self.interface.rumbles());
        feedback.cues.extend(clicks);
        Ok(feedback)
    }

    /// Returns the menus' sounds.
    fn obey_interface(&mut self) -> anyhow::Result<Vec<Cue>> {
        let mut cues = Vec::new();
        for request in self.interface.take_requests() {
            match request {
                Request::Skirmish(ship, tier) => {
                    self.put_on(Game::skirmish_in(
                        &ship,
                        self.content.clone(),
                        tier,
                        (self.seeds)(),
                    )?);
                }
                Request::Trial(ship, trial) => {
                    let flight = Flight::new(Game::trial(
                        &ship,
                        self.content.clone(),
                        trial,
                        (self.seeds)(),
                    ));
                    let before = self.replace_show(Box::new(flight));
                    if before.game().view().run().is_some() {
                        self.parked = Some(before);
                    }
                }
                Request::BackToRun => {
                    self.parked.take().into_iter().for_each(|run| _ = self.replace_show(run))
                }
                Request::Title => self.go_to_title()?,
                Request::NewRun(seed, difficulty, research) => {
                    self.begin_run(seed, difficulty, research)
                }
                Request::Resume(path) => self.resume(&path),
                Request::Discard(path) => self.discard(&path),
                Request::SaveAs(name) => self.save_as(&name),
                Request::Order(order) => self.commands.push(Command::Order(order)),
                Request::Note(note) => self.commands.push(Command::Note(note)),
                Request::Sing(song) => self.commands.push(Command::Sing(song)),
                Request::Reprise => {
                    let last = self.view().player().and_then(|it| it.voice().last_song());
                    self.commands.extend(last.map(Command::Sing));
                }
                Request::Restart => self.commands.push(Command::Restart),
                Request::NextTarget => self.director.choose_next_target(self.show.game().view()),
                Request::Play(sound) => cues.push(sound.into()),
                Request::Quit => self.has_quit = true,
                request => self.obey_a_spectator(request)?,
            }
        }
        Ok(cues)
    }

    fn run_ticks(&mut self, elapsed: Duration, aspect: f32) -> anyhow::Result<()> {
        let pace = self.view().pace();
        let ticks = self.pacer.ticks_at(elapsed, self.interface.pace()) * u64::from(pace);
        if ticks > 0 && self.interface.stage().is_flown() {
            self.steer(aspect);
        }
        // An order that is given while the game stands still takes one tick.
        let has_order = self.commands.iter().any(|it| matches!(it, Command::Order(_)));
        let (start, is_hurried) = (Instant::now(), self.interface.pace() > 1.0);
        for tick in 0..ticks.max(has_order.into()) {
            // Faster time drops back at once, and its sparks and smoke age with it.
            if (pace > 1 || is_hurried) && tick > 0 {
                self.director.age(TICK_S);
            }
            let is_late = is_hurried && start.elapsed() > watching::SHARE_OF_A_FRAME;
            if self.show.is_over() || self.view().pace() < pace || is_late {
                break;
            }
            let events = self.tick()?;
            self.director.observe(&events, self.show.game().view());
            self.interface.observe(&events, self.show.game().view());
            self.keep_if_due(&events);
        }
        Ok(())
    }

    fn tick(&mut self) -> anyhow::Result<Vec<Event>> {
        let commands = std::mem::take(&mut self.commands);
        let Some(meters) = self.interface.meters() else { return self.show.step(&commands) };
        let mut last = Instant::now();
        self.show.step_with_laps(&commands, &mut |pass| {
            meters.note_pass(pass, std::mem::replace(&mut last, Instant::now()).elapsed())
        })
    }

    fn steer(&mut self, aspect: f32) {
        let Some(player) = self.show.game().view().player() else { return };
        let (lens, ship) = (self.director.lens(), self.director.pose(player).position());
        let shape = Vec2::new(aspect, 1.0);
        let helm = self.interface.take_helm(|point| lens.to_world(point * shape, shape) - ship);
        if self.last_helm.replace(helm) != Some(helm) {
            self.commands.push(Command::Helm(helm));
        }
    }

    fn put_on(&mut self, game: Game) {
        self.replace_show(Box::new(Flight::new(game)));
    }

    fn replace_show(&mut self, show: Box<dyn Show + 'a>) -> Box<dyn Show + 'a> {
        (self.director, self.commands, self.last_helm, self.stillness) = Default::default();
        let mut before = std::mem::replace(&mut self.show, show);
        // The process may end without another chance to write its recording.
        if let Err(error) = before.keep() {
            self.report(&error);
        }
        before
    }

    pub(crate) fn scene(&self) -> Scene {
        if let Some(scene) = self.interface.scene() {
            return scene;
        }
        let mut scene = self.director.scene(self.view(), self.interface.options().comfort());
        if self.interface.stage() == Stage::Title {
            scene.lens.centre.x -= TITLE_SHIFT * scene.lens.height_m;
            scene.alarm = 0.0;
        }
        scene
    }

    pub(crate) fn show_interface(&mut self, ui: &egui::Ui) {
        self.interface.show(ui, self.show.game().view(), &self.director);
    }

    pub(crate) fn view(&self) -> View<'_> {
        self.show.game().view()
    }

    pub(crate) fn options(&self) -> &Options {
        self.interface.options()
    }

    /// For what only a window asks and tells it.
    pub(crate) fn interface(&mut self) -> &mut Interface {
        &mut self.interface
    }

    pub(crate) fn wants_microphone(&self) -> bool {
        self.interface.wants_microphone(self.view())
    }

    pub(crate) fn meters(&mut self) -> Option<&mut Meters> {
        self.interface.meters()
    }

    /// Whether the window should close.
    pub(crate) fn is_finished(&self) -> bool {
        let has_ended = self.interface.stage() == Stage::Watch && self.show.is_over();
        self.has_quit || (has_ended && !self.interface.holds_a_reel())
    }
}

fn title_fight(content: &Arc<Content>, seed: Seed) -> anyhow::Result<Game> {
    let mut scenario = content.stage("title")?;
    scenario.seed = seed;
    Ok(Game::scenario(content.clone(), &scenario))
}
