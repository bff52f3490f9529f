//! Watches a game, tick by tick, and composes each picture.

use std::cell::RefCell;

use glam::{Vec2, Vec3};
use hullsong_arena::{Event as Fight, Vessel};
use hullsong_game::{Event, News, View};
use hullsong_pilot::ShipId;
use hullsong_render::{Lens, Scene};
use hullsong_ship::TICK_S;
use hullsong_sound::{Cue, Engines, Sound};

use crate::{
    Comfort, Payout, Pose,
    camera::Camera,
    effects::Effects,
    exhaust, ground, hearing, heavens, hulls, landmarks, reactions,
    shots::{self, Beams},
    sites, songs,
    starfield::Starfield,
    targeting::Targeting,
    wonders,
    yard::Yard,
};

/// The beat of stillness when the player kills or is killed.
const STILLNESS_S: f32 = 0.1;
/// A flare is no brighter than this for a player who wants no flashes.
const GENTLE_HAZE: f32 = 0.2;
/// More glows or bursts than this are a crowd.
const CROWD: f32 = 700.0;
/// Arriving Pixels climb the notes of the Voidsongs.
const PIXEL_NOTES: [f32; 8] = [0.0, 3.0, 7.0, 10.0, 12.0, 15.0, 19.0, 22.0];

/// What to play and feel since it was last asked for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Feedback {
    /// Sounds to start.
    pub cues: Vec<Cue>,
    /// The engines' roar.
    pub engines: Engines,
    /// How grave things are, from 0 to 1, for the music.
    pub danger: f32,
    /// A jolt for the pad, from 0 to 1.
    pub rumble: f32,
    /// How long the game should hold still.
    pub stillness_s: f32,
}

/// All that is seen and heard but is no part of the game.
#[derive(Clone, Debug, Default)]
pub struct Director {
    camera: Camera,
    targeting: Targeting,
    effects: Effects,
    starfield: Starfield,
    beams: Beams,
    /// Only a cache: no picture depends on it.
    yard: RefCell<Yard>,
    payouts: Vec<Payout>,
    feedback: Feedback,
    /// The red at the screen's edge.
    alarm: f32,
    time_s: f32,
    /// How far the picture is behind the last tick.
    lag_s: f32,
    aspect: f32,
}

impl Director {
    /// Takes in one tick's `events`. `view` is the game just after it.
    pub fn observe(&mut self, events: &[Event], view: View) {
        for event in events {
            match event {
                Event::Restarted => {
                    *self = Self { feedback: self.take_feedback(), ..Self::default() }
                }
                Event::Run(News::OriginMoved(to)) => {
                    self.camera.move_origin(*to);
                    self.effects = Effects::default();
                }
                _ => {}
            }
            reactions::show(event, view, &mut self.effects);
            self.feedback.cues.extend(hearing::cue(event, view, self.camera.lens()));
            if let Event::Arena(event) = event {
                self.follow_fight(event, view);
            }
        }
        for vessel in view.in_sight() {
            exhaust::emit(vessel, &mut self.effects);
        }
    }

    fn follow_fight(&mut self, event: &Fight, view: View) {
        let knock = hearing::knock(event, view, self.camera.lens());
        self.camera.knock(knock);
        self.feedback.rumble = self.feedback.rumble.max(knock);
        let is_player = |ship| Some(ship) == view.player_id();
        match *event {
            Fight::BeamFired { ship, part, length_m, last_resort, style, .. } => {
                self.beams.fire(ship, part, length_m, if last_resort { 0.4 } else { 1.0 }, style);
            }
            Fight::Reflected { from, to } => self.beams.glint(from, to, Vec3::new(2.0, 0.5, 0.9)),
            Fight::Intercepted { from, at } => self.beams.glint(from, at, shots::SHIELD * 2.0),
            Fight::Hit { ship, part, .. } if is_player(ship) => {
                let on_core =
                    view.player().is_some_and(|it| it.ship().layout().core() == Some(part));
                self.alarm = self.alarm.max(if on_core { 1.0 } else { knock });
                self.feedback.cues.extend(on_core.then_some(Cue::from(Sound::Alarm)));
            }
            Fight::Hit { ship, by, .. } if is_player(by) => self.targeting.note_hit(view, ship),
            Fight::BountySent { to, pixels, at } if is_player(to) => {
                self.payouts.push(Payout::new(to, pixels, at));
                self.feedback.stillness_s = STILLNESS_S;
            }
            Fight::Killed { ship, .. } if is_player(ship) => {
                self.feedback.stillness_s = 2.5 * STILLNESS_S
            }
            _ => {}
        }
    }

    /// Lets `seconds` of the game's time pass, before the ticks that fall in them are observed.
    pub fn age(&mut self, seconds: f32) {
        // Starting over each hour keeps flickers smooth in 32 bits.
        self.time_s = (self.time_s + seconds) % 3600.0;
        self.alarm = (self.alarm - 2.0 * seconds).max(0.0);
        self.effects.age(seconds);
        self.beams.age(seconds);
        for payout in &mut self.payouts {
            if payout.age(seconds) {
                let mut cue = Cue::from(Sound::Pixel);
                let step = (1.0 - payout.progress()) * 2.4 * PIXEL_NOTES.len() as f32;
                cue.semitones = PIXEL_NOTES[(PIXEL_NOTES.len() - 1).saturating_sub(step as usize)];
                self.feedback.cues.push(cue);
            }
        }
        self.payouts.retain(|payout| payout.progress() < 1.0);
    }

    /// Moves the camera on by `seconds`, to `fraction` of the way from the tick before to the last.
    /// `aspect` is the picture's width over its height.
    pub fn aim_camera(&mut self, seconds: f32, fraction: f32, aspect: f32, view: View) {
        (self.lag_s, self.aspect) = ((1.0 - fraction) * TICK_S, aspect);
        self.targeting.review(view);
        view.run().into_iter().for_each(|run| self.starfield.follow(run));
        // In faster time it keeps up with the ship.
        self.camera.follow(
            &self.targeting.shot(view, self.lag_s),
            aspect,
            seconds,
            view.pace() as f32,
        );
        self.feedback.engines = hearing::engines(view, self.camera.lens());
        self.feedback.danger = hearing::danger(view);
    }

    /// The picture as it stands.
    pub fn scene(&self, view: View, comfort: Comfort) -> Scene {
        if let Some((run, landing)) = view.run().and_then(|run| Some((run, run.landing()?))) {
            return ground::scene(landing, run, (self.time_s, self.lag_s), comfort.flashes);
        }
        let lens = if comfort.shake { self.camera.shaken(self.time_s) } else { self.camera.lens() };
        let mut scene = Scene::new(lens, view.scenery());
        let flashes = f32::from(comfort.flashes);
        (scene.time_s, scene.alarm) = (self.time_s, self.alarm * flashes);
        view.sky()
            .into_iter()
            .for_each(|sky| heavens::draw(sky, view, self.aspect, self.lag_s, &mut scene));
        view.run().into_iter().for_each(|run| wonders::draw(run, self.lag_s, &mut scene));
        scene.haze =
            if comfort.flashes { scene.haze } else { scene.haze.min(Vec3::splat(GENTLE_HAZE)) };
        if let Some(run) = view.run() {
            landmarks::draw(run, &mut scene);
            sites::draw(run, self.lag_s, &mut scene);
            self.starfield.draw(
                run,
                view.player().map_or(lens.centre, |it| self.pose(it).position()),
                &mut scene,
            );
        }
        // Wide enough for any screen; the GPU clips the rest.
        let seen = Vec2::new(2.0, 0.6) * lens.height_m;
        for vessel in view.in_sight() {
            let pose = self.pose(vessel);
            if ((pose.position() - lens.centre).abs() - 2.0 * vessel.ship().mass().radius_m)
                .cmplt(seen)
                .all()
            {
                let struck =
                    self.effects.flashes_of(vessel.id()).map(|(part, it)| (part, it * flashes));
                hulls::draw(vessel, pose, struck, &mut self.yard.borrow_mut(), &mut scene);
                exhaust::draw_flames(vessel.ship(), pose, &mut scene);
                shots::draw_shields(vessel, pose, &mut scene);
                songs::draw_spells(vessel.ship(), pose, &mut scene);
            }
        }
        self.yard.borrow_mut().clear_out();
        shots::draw_shells(view, self.lag_s, &mut scene);
        songs::draw_rings(view, &mut scene);
        self.beams.draw(view, self.lag_s, &mut scene);
        self.effects.draw(comfort, &mut scene);
        stop_down(&mut scene);
        for payout in &self.payouts {
            payout.draw(view, self.lag_s, &mut scene);
        }
        scene
    }

    /// Hands over the sounds and jolts that have gathered.
    pub fn take_feedback(&mut self) -> Feedback {
        std::mem::take(&mut self.feedback)
    }

    /// Frees the camera, moves it by `pan` heights of the view, and multiplies its height by `zoom`.
    pub fn steer_camera(&mut self, pan: Vec2, zoom: f32) {
        self.camera.steer(pan, zoom);
    }

    /// Lets the camera follow the fight again.
    pub fn release_camera(&mut self) {
        self.camera.is_held = false;
    }

    /// Whether it has been steered since then.
    pub fn is_camera_free(&self) -> bool {
        self.camera.is_held
    }

    /// The game has jumped to another tick: forgets all but a camera that has been steered.
    pub fn cut(&mut self) {
        let camera = if self.camera.is_held { self.camera } else { Camera::default() };
        *self = Self { camera, ..Self::default() };
    }

    /// The camera, without its shake.
    pub fn lens(&self) -> Lens {
        self.camera.lens()
    }

    /// Where a vessel is in the picture.
    pub fn pose(&self, vessel: &Vessel) -> Pose {
        Pose::of(vessel, self.lag_s)
    }

    /// The enemy in the brackets.
    pub fn target(&self) -> Option<ShipId> {
        self.targeting.target
    }

    /// Moves the brackets on to the next enemy, and keeps them there.
    pub fn choose_next_target(&mut self, view: View) {
        self.targeting.choose_next(view);
    }

    /// The Pixels in flight.
    pub fn payouts(&self) -> &[Payout] {
        &self.payouts
    }
}

/// Light adds up, so a crowd of shots and sparks is drawn fainter, as an eye would close against it.
fn stop_down(scene: &mut Scene) {
    let share = |count: usize| (CROWD / count as f32).min(1.0).powf(0.9);
    let (of_glows, of_bursts) = (share(scene.over.len()), share(scene.bursts.len()));
    scene.over.iter_mut().for_each(|it| *it = it.dimmed(of_glows));
    scene.bursts.iter_mut().for_each(|it| *it = it.dimmed(of_bursts));
}
