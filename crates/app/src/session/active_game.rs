//! The current game, with its clock, its camera and the commands for its next tick.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use glam::Vec2;
use hullsong_game::{Command, Event, FixedTimestep, PlayerCommand, PlayerId};
use hullsong_pilot::Helm;
use hullsong_runtime::GameDriver;
use hullsong_scene::{Feedback, SceneBuilder};
use hullsong_ui::{Interface, PerformanceOverlay, Timeline, World};

/// Seeking and fast-forwarding get this much of a frame, so that the window still responds.
pub(super) const FAST_FORWARD_BUDGET: Duration = Duration::from_millis(60);

pub(super) struct ActiveGame<'a> {
    pub(super) driver: Box<dyn GameDriver + 'a>,
    pub(super) scene_builder: SceneBuilder,
    pub(super) timestep: FixedTimestep,
    /// The commands for the next tick.
    pub(super) commands: Vec<Command>,
    /// The helm that was last sent. One is sent only when it changes, which keeps recordings small.
    pub(super) last_helm: Option<Helm>,
    /// The commands of a match's players for the next tick, and the helm that each last sent.
    pub(super) match_commands: Vec<PlayerCommand>,
    match_helms: BTreeMap<u8, Helm>,
    /// What is left of the short freeze after a kill.
    hit_stop: Duration,
}

impl<'a> ActiveGame<'a> {
    pub(super) fn new(driver: Box<dyn GameDriver + 'a>) -> Self {
        Self {
            driver,
            scene_builder: SceneBuilder::default(),
            timestep: FixedTimestep::default(),
            commands: Vec::new(),
            last_helm: None,
            match_commands: Vec::new(),
            match_helms: BTreeMap::new(),
            hit_stop: Duration::ZERO,
        }
    }

    /// Starts afresh with another `driver`, and returns the old one. The clock runs on.
    pub(super) fn replace(&mut self, driver: Box<dyn GameDriver + 'a>) -> Box<dyn GameDriver + 'a> {
        let old = std::mem::replace(self, Self::new(driver));
        self.timestep = old.timestep;
        old.driver
    }

    pub(super) fn world(&self) -> World<'_> {
        World { view: self.driver.game().view(), scene_builder: &self.scene_builder }
    }

    pub(super) fn has_order(&self) -> bool {
        self.commands.iter().any(|command| matches!(command, Command::Order(_)))
    }

    /// Takes the freeze after a kill out of `elapsed`, and returns the time that is left.
    pub(super) fn spend_hit_stop(&mut self, elapsed: Duration) -> Duration {
        let spent = self.hit_stop.min(elapsed);
        self.hit_stop -= spent;
        elapsed - spent
    }

    /// Queues what the player asks of the ship, in a picture of this `aspect` ratio.
    pub(super) fn steer(&mut self, interface: &mut Interface, aspect: f32) {
        let Some(player) = self.driver.game().view().player() else { return };
        let camera = self.scene_builder.camera();
        let ship = self.scene_builder.pose(player).position();
        let shape = Vec2::new(aspect, 1.0);
        let helm = interface.take_helm(|point| camera.to_world(point * shape, shape) - ship);
        let helm = Helm { focus: self.scene_builder.focus(self.driver.game().view()), ..helm };
        if self.last_helm.replace(helm) != Some(helm) {
            self.commands.push(Command::Helm(helm));
        }
    }

    /// Queues what each player of a match asks of their ship, in a picture of this `aspect` ratio.
    pub(super) fn steer_match(&mut self, interface: &mut Interface, aspect: f32) {
        let view = self.driver.game().view();
        let Some(game) = view.arena_match() else { return };
        let shape = Vec2::new(aspect, 1.0);
        let helms = interface.take_match_helms(|player, point| {
            let ship = game.ship_of(player).and_then(|ship| view.arena().vessel(ship));
            let position = ship.map_or(Vec2::ZERO, |ship| self.scene_builder.pose(ship).position());
            self.scene_builder.camera().to_world(point * shape, shape) - position
        });
        for (player, helm) in helms {
            if self.match_helms.insert(player.0, helm) != Some(helm) {
                self.match_commands.push(Command::Helm(helm).by(player));
            }
        }
    }

    /// Runs one tick, and times its passes for the performance `overlay` if that is on.
    pub(super) fn tick(
        &mut self,
        overlay: Option<&mut PerformanceOverlay>,
    ) -> anyhow::Result<Vec<Event>> {
        let own = self.commands.drain(..).map(|command| command.by(PlayerId::FIRST));
        let commands = Vec::from_iter(own.chain(self.match_commands.drain(..)));
        let events = match overlay {
            Some(overlay) => {
                let mut pass_start = Instant::now();
                self.driver.step_profiled(&commands, &mut |pass| {
                    overlay.record_pass(
                        pass,
                        std::mem::replace(&mut pass_start, Instant::now()).elapsed(),
                    );
                })?
            }
            None => self.driver.step(&commands)?,
        };
        self.scene_builder.observe(&events, self.driver.game().view());
        Ok(events)
    }

    /// Moves the camera for `elapsed`, and returns the frame's sound and rumble.
    pub(super) fn finish_frame(&mut self, elapsed: Duration, aspect: f32) -> Feedback {
        let tick_fraction = if self.driver.is_over() { 1.0 } else { self.timestep.fraction() };
        self.scene_builder.update_camera(
            elapsed.as_secs_f32(),
            tick_fraction,
            aspect,
            self.driver.game().view(),
        );
        let feedback = self.scene_builder.take_feedback();
        self.hit_stop = self.hit_stop.max(Duration::from_secs_f32(feedback.hit_stop_s));
        feedback
    }

    /// Starts to move a replay to a `tick`.
    pub(super) fn seek(&mut self, tick: u64) -> anyhow::Result<()> {
        if let Some(replay) = self.driver.seekable_replay() {
            replay.seek(tick)?;
            self.scene_builder.reset_after_seek();
        }
        Ok(())
    }

    /// Moves a replay on toward the tick that was sought, and returns whether it has farther to go.
    pub(super) fn continue_seeking(&mut self) -> bool {
        let Some(replay) = self.driver.seekable_replay().filter(|replay| replay.is_seeking())
        else {
            return false;
        };
        let start = Instant::now();
        let mut last_events = Vec::new();
        while replay.is_seeking() && start.elapsed() < FAST_FORWARD_BUDGET {
            last_events = replay.step(&mut |_| {});
        }
        self.scene_builder.reset_after_seek();
        self.scene_builder.observe(&last_events, replay.playback().game().view());
        replay.is_seeking()
    }

    pub(super) fn timeline(&mut self) -> Option<Timeline> {
        let replay = self.driver.seekable_replay()?;
        Some(Timeline {
            position: replay.position(),
            length: replay.length(),
            is_seeking: replay.is_seeking(),
        })
    }
}
