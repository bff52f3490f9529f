//! Follows a game tick by tick, and builds the scene of each frame.

use std::cell::RefCell;

use glam::{FloatExt, Vec2, Vec3};
use hullsong_arena::{Event as ArenaEvent, Vessel};
use hullsong_game::{Event, RunEvent, RunView, View};
use hullsong_pilot::{Focus, ShipId};
use hullsong_render::{Camera, Glow, Portrait, Scene};
use hullsong_ship::TICK_S;
use hullsong_sound::Sound;

use crate::{
    ActiveWarden, ComfortOptions, Feedback, HudCover, PixelPickup, Pose,
    beams::Beams,
    camera_rig::CameraRig,
    deaths::{self, Deaths},
    effects::Effects,
    encounter_props, event_effects, exhaust, feedback,
    fight::Fight,
    framing::{Framing, Wreck},
    geometry::Circle,
    hull_cache::HullCache,
    hulls,
    incoming_fire::{IncomingFire, IncomingShot},
    mission_markers, planet_surface, portals, portraits,
    shields::Shields,
    shot_styles, songs, sound_cues, star_system,
    starfield::Starfield,
    targeting::Targeting,
    telegraphs, transit, travel_sites,
};

/// In a larger crowd than this, idle flames would cost more than they tell.
const MAX_VESSELS_WITH_IDLE_FLAMES: usize = 150;
/// The hit-stop when the player makes a kill.
const KILL_HIT_STOP_S: f32 = 0.1;
const DEATH_HIT_STOP_S: f32 = 2.5 * KILL_HIT_STOP_S;
/// The nebula is dimmed to this, so that it is darker than any ship.
const NEBULA_BRIGHTNESS: f32 = 0.5;
/// In a fight, the nebula and its haze are dimmed further by this factor.
const SKY_IN_A_FIGHT: f32 = 0.55;
/// In a fight, portals and the other ways out of a system are dimmed by this factor.
const EXITS_IN_A_FIGHT: f32 = 0.16;
/// In a fight, an encounter's props are dimmed by this factor. They may be what the fight is about.
const PROPS_IN_A_FIGHT: f32 = 0.55;
/// The opacity of the shade over the stars and the planets in a fight with a Warden.
const WARDEN_SHADE: f32 = 0.8;
/// A hit on any part but the core reddens the screen's edges by this share of its jolt.
const VIGNETTE_PER_JOLT: f32 = 0.5;
/// The brightest haze, such as a stellar flare's, for a player who has turned flashes off.
const MAX_HAZE_WITHOUT_FLASHES: f32 = 0.2;
/// With more glows or particle bursts than this in a scene, each is drawn dimmer.
const FULL_BRIGHTNESS_COUNT: f32 = 700.0;
/// The animation clock wraps at this, which keeps flicker smooth in 32 bits.
const CLOCK_PERIOD_S: f32 = 3600.0;

/// Holds all that is seen and heard but is no part of the game, and builds each frame's [`Scene`].
///
/// In each frame, call [`advance`](Self::advance), then [`observe`](Self::observe) for each tick,
/// then [`update_camera`](Self::update_camera) and [`build`](Self::build).
#[derive(Clone, Debug, Default)]
pub struct SceneBuilder {
    rig: CameraRig,
    targeting: Targeting,
    effects: Effects,
    starfield: Starfield,
    beams: Beams,
    shields: Shields,
    deaths: Deaths,
    fight: Fight,
    incoming_fire: IncomingFire,
    /// No scene's content depends on this cache, so [`Self::build`] may update it through `&self`.
    hull_cache: RefCell<HullCache>,
    pickups: Vec<PixelPickup>,
    feedback: Feedback,
    damage_vignette: f32,
    time_s: f32,
    /// How far the frame is behind the last tick, since frames fall between ticks.
    lag_s: f32,
    /// The view's width over its height.
    aspect: f32,
    hud_cover: HudCover,
}

impl SceneBuilder {
    /// Starts the effects and the sounds of one tick's `events`. `view` is the game after that
    /// tick.
    pub fn observe(&mut self, events: &[Event], view: View) {
        for event in events {
            if let Event::Restarted = event {
                let zoom_steps = self.rig.zoom_steps;
                *self = Self { feedback: self.take_feedback(), ..Self::default() };
                self.rig.zoom_steps = zoom_steps;
            } else if let Event::Run(RunEvent::OriginMoved(new_origin)) = event {
                self.rig.move_origin(*new_origin);
                self.effects = Effects::default();
                self.deaths = Deaths::default();
                self.incoming_fire = IncomingFire::default();
            }
            event_effects::spawn(event, view, &mut self.effects);
            self.feedback.cues.extend(sound_cues::cue(event, view, self.camera()));
            if let Event::Arena(event) = event {
                self.beams.observe(event, view, &mut self.effects);
                self.incoming_fire.observe(event, view);
                self.shields.observe(event, view);
                self.deaths.observe(event, view, &mut self.effects);
                self.observe_arena_event(event, view);
            }
        }
        for vessel in view.in_sight() {
            exhaust::emit_particles(vessel, &mut self.effects);
            telegraphs::emit_steam(vessel, view.ticks(), &mut self.effects);
        }
        shot_styles::emit_smoke_trails(view, &mut self.effects);
    }

    /// Shakes the camera and the pad, and reacts to the hits and kills that involve the player.
    fn observe_arena_event(&mut self, event: &ArenaEvent, view: View) {
        let jolt = feedback::jolt(event, view, self.camera());
        self.rig.add_trauma(jolt);
        self.feedback.rumble = self.feedback.rumble.max(jolt);
        let is_player = |ship| Some(ship) == view.player_id();
        match *event {
            ArenaEvent::Hit { ship, part, .. } if is_player(ship) => {
                let core = view.player().and_then(|player| player.ship().layout().core());
                if core == Some(part) {
                    self.damage_vignette = 1.0;
                    self.feedback.cues.push(Sound::Alarm.into());
                } else {
                    self.damage_vignette = self.damage_vignette.max(VIGNETTE_PER_JOLT * jolt);
                }
            }
            ArenaEvent::Hit { ship, by, .. } if is_player(by) => {
                self.targeting.on_player_hit(view, ship);
            }
            ArenaEvent::BeamFired { ship, .. } | ArenaEvent::ShellFired { ship, .. }
                if is_player(ship) =>
            {
                self.targeting.on_player_fired(view);
            }
            ArenaEvent::BountySent { to, pixels, at } if is_player(to) => {
                self.pickups.push(PixelPickup::new(to, pixels, at));
                self.feedback.hit_stop_s = KILL_HIT_STOP_S;
            }
            ArenaEvent::Killed { ship, .. } if is_player(ship) => {
                self.feedback.hit_stop_s = DEATH_HIT_STOP_S;
            }
            ArenaEvent::Killed { ship, ref design, at, velocity, radius_m, .. } => {
                let is_warden = deaths::is_warden(design, view);
                if is_warden || self.target() == Some(ship) {
                    let wreck = Wreck { circle: Circle { centre: at, radius_m }, is_warden };
                    self.rig.hold_on(wreck, velocity, self.deaths.left_s());
                }
            }
            _ => {}
        }
    }

    /// Ages the effects by `seconds` of game time. Call it before observing the ticks in that time.
    pub fn advance(&mut self, seconds: f32) {
        self.time_s = (self.time_s + seconds) % CLOCK_PERIOD_S;
        self.damage_vignette = (self.damage_vignette - 2.0 * seconds).max(0.0);
        self.effects.advance(seconds);
        self.beams.advance(seconds);
        self.shields.advance(seconds);
        self.incoming_fire.advance(seconds);
        let camera = self.camera();
        self.feedback.cues.extend(self.deaths.advance(seconds, camera, &mut self.effects));
        for pickup in &mut self.pickups {
            self.feedback.cues.extend(pickup.advance(seconds));
        }
        self.pickups.retain(|pickup| pickup.progress() < 1.0);
    }

    /// Tells the camera what the HUD covers, so that it keeps ships out from under that.
    pub fn set_hud_cover(&mut self, cover: HudCover) {
        self.hud_cover = cover;
    }

    /// Moves the camera on by `seconds`. The frame falls `tick_fraction` of the way from the
    /// previous tick to the last one, and `aspect` is the view's width over its height.
    pub fn update_camera(&mut self, seconds: f32, tick_fraction: f32, aspect: f32, view: View) {
        self.lag_s = (1.0 - tick_fraction) * TICK_S;
        self.aspect = aspect;
        self.targeting.update(view);
        self.fight.update(seconds, view);
        if let Some(run) = view.run() {
            self.starfield.update(run);
        }
        let framing = Framing::new(view, self.targeting.target, self.rig.held_wreck(), self.lag_s);
        self.rig.follow(&framing, &self.hud_cover, aspect, seconds, view.time_scale() as f32);
        self.feedback.engines = feedback::engine_levels(view, self.camera());
        self.feedback.danger = feedback::danger(view);
        self.feedback.warden_music = ActiveWarden::find(view).map(ActiveWarden::music);
    }

    /// Builds the scene of the current frame.
    pub fn build(&self, view: View, comfort: ComfortOptions) -> Scene {
        if let Some(run) = view.run()
            && let Some(landing) = run.planets().landing()
        {
            return planet_surface::scene(landing, run, self.time_s, self.lag_s, comfort);
        }
        let camera =
            if comfort.shake { self.rig.shaken_camera(self.time_s) } else { self.camera() };
        let mut scene = Scene::new(camera, view.scenery());
        scene.time_s = self.time_s;
        scene.damage_vignette = if comfort.flashes { self.damage_vignette } else { 0.0 };
        if let Some(system) = view.live_system() {
            star_system::draw(system, view, self.aspect, self.lag_s, &mut scene);
        }
        if ActiveWarden::find(view).is_some() {
            let opacity = WARDEN_SHADE * self.fight.intensity;
            scene.glows_behind.push(Glow::dark_patch(
                camera.centre,
                3.0 * camera.height_m,
                opacity,
            ));
        }
        if let Some(run) = view.run() {
            let first_glow = scene.glows_behind.len();
            encounter_props::draw(run, self.lag_s, &mut scene);
            dim(&mut scene.glows_behind[first_glow..], self.fight_dimming(PROPS_IN_A_FIGHT));
        }
        scene.nebula_brightness *= NEBULA_BRIGHTNESS * self.fight_dimming(SKY_IN_A_FIGHT);
        scene.haze *= self.fight_dimming(SKY_IN_A_FIGHT);
        if !comfort.flashes {
            scene.haze = scene.haze.min(Vec3::splat(MAX_HAZE_WITHOUT_FLASHES));
        }
        if let Some(run) = view.run() {
            self.draw_travel(run, view, &mut scene);
        }
        self.draw_vessels(view, comfort, &mut scene);
        shot_styles::draw_shells(view, self.lag_s, &mut scene);
        songs::draw_rings(view, &mut scene);
        self.beams.draw(view, self.lag_s, &mut scene);
        self.effects.draw(comfort, &mut scene);
        dim_if_crowded(&mut scene);
        for pickup in &self.pickups {
            pickup.draw(view, self.lag_s, &mut scene);
        }
        scene
    }

    /// A factor that eases from 1 in peace to `in_a_fight`.
    fn fight_dimming(&self, in_a_fight: f32) -> f32 {
        1.0.lerp(in_a_fight, self.fight.intensity)
    }

    /// Draws the ways out of the system, or the trip between systems.
    fn draw_travel(&self, run: RunView, view: View, scene: &mut Scene) {
        let first_glow = scene.glows_behind.len();
        portals::draw(run, scene);
        travel_sites::draw(run.travel(), self.lag_s, scene);
        // A player who flees through a portal must see it open.
        if run.travel().portal_opening().is_none() {
            dim(&mut scene.glows_behind[first_glow..], self.fight_dimming(EXITS_IN_A_FIGHT));
        }
        mission_markers::draw(run, scene);
        let ship = view.player().map_or(scene.camera.centre, |player| self.pose(player).position());
        self.starfield.draw(run, ship, scene);
        if let Some(transit) = run.travel().transit() {
            transit::draw(transit, run, ship, scene);
        }
    }

    fn draw_vessels(&self, view: View, comfort: ComfortOptions, scene: &mut Scene) {
        let mut hull_cache = self.hull_cache.borrow_mut();
        let has_idle_flames = view.arena().vessels().len() <= MAX_VESSELS_WITH_IDLE_FLAMES;
        // This is wide enough for any screen, and the GPU clips the rest.
        let half_view = Vec2::new(2.0, 0.6) * scene.camera.height_m;
        for vessel in view.in_sight() {
            let pose = self.pose(vessel);
            let margin_m = 2.0 * vessel.ship().mass().radius_m;
            if !((pose.position() - scene.camera.centre).abs() - margin_m).cmplt(half_view).all() {
                continue;
            }
            let flashes = self.effects.part_flashes(vessel.id()).filter(|_| comfort.flashes);
            hulls::draw(vessel, pose, flashes, &mut hull_cache, scene);
            exhaust::draw_flames(vessel.ship(), pose, scene);
            if vessel.is_active() && has_idle_flames {
                exhaust::draw_idle_flames(vessel.ship(), pose, scene);
            }
            self.shields.draw(vessel, pose, scene);
            telegraphs::draw(vessel, pose, scene);
            songs::draw_effects(vessel.ship(), pose, scene);
        }
        hull_cache.evict_unused();
    }

    /// Takes the sounds and the rumble that have gathered since the last call.
    pub fn take_feedback(&mut self) -> Feedback {
        std::mem::take(&mut self.feedback)
    }

    /// Frees the camera from the fight, pans it by `pan` heights of the view, and multiplies its
    /// height by `zoom`.
    pub fn steer_camera(&mut self, pan: Vec2, zoom: f32) {
        self.rig.steer(pan, zoom);
    }

    /// Makes the camera follow the fight again after [`Self::steer_camera`].
    pub fn follow_fight(&mut self) {
        self.rig.is_manual = false;
    }

    /// Whether the camera has been freed by [`Self::steer_camera`].
    pub fn is_camera_free(&self) -> bool {
        self.rig.is_manual
    }

    /// Drops every effect after a replay has jumped to another tick. A free camera stays in place.
    pub fn reset_after_seek(&mut self) {
        let rig = if self.rig.is_manual { self.rig } else { CameraRig::default() };
        *self = Self { rig, ..Self::default() };
    }

    /// The camera, without its shake.
    pub fn camera(&self) -> Camera {
        self.rig.camera()
    }

    /// Where `vessel` is drawn in the current frame.
    pub fn pose(&self, vessel: &Vessel) -> Pose {
        Pose::of(vessel, self.lag_s)
    }

    /// A portrait of a `vessel` as it is now, nose up. Its frame is that of the vessel's layout.
    pub fn portrait(&self, vessel: &Vessel) -> Portrait {
        let model = self.hull_cache.borrow_mut().model(vessel.id(), vessel.ship());
        portraits::ship_portrait(vessel.ship(), &model)
    }

    /// How long the player has been in a fight, or `None` in peace.
    pub fn fight_s(&self) -> Option<f32> {
        self.fight.age_s
    }

    /// The last shot of each ship that has just fired at the player.
    pub fn incoming_fire(&self) -> impl Iterator<Item = IncomingShot> {
        self.incoming_fire.shots()
    }

    /// The enemy that the HUD brackets.
    pub fn target(&self) -> Option<ShipId> {
        self.targeting.target
    }

    /// Makes the next enemy the target, and keeps it so until it is lost.
    pub fn choose_next_target(&mut self, view: View) {
        self.targeting.lock_next(view);
    }

    /// Aims at the target's signature parts, then at its guns, its engines, its defences and what explodes, and then at its core again.
    pub fn choose_next_part(&mut self, view: View) {
        self.targeting.focus_next_part(view);
    }

    /// The index of the part of the target that the player has picked to aim at.
    pub fn focused_part(&self) -> Option<usize> {
        self.targeting.focus.map(|focus| focus.part)
    }

    /// The picked part, as the helm takes it.
    pub fn focus(&self, view: View) -> Option<Focus> {
        self.targeting.focus?.for_helm(view.arena().vessel(self.target()?)?)
    }

    /// Zooms the player's view out by some `steps`, or in if they are negative.
    pub fn zoom_by(&mut self, steps: i32) {
        self.rig.zoom_by(steps);
    }

    /// The Pixels that are flying to the player.
    pub fn pickups(&self) -> &[PixelPickup] {
        &self.pickups
    }
}

/// Dims a crowd of shots and sparks, whose light would otherwise add up to a white screen.
fn dim_if_crowded(scene: &mut Scene) {
    let factor_for = |count: usize| (FULL_BRIGHTNESS_COUNT / count as f32).min(1.0).powf(0.9);
    let glow_factor = factor_for(scene.glows_in_front.len());
    dim(&mut scene.glows_in_front, glow_factor);
    let burst_factor = factor_for(scene.particles.len());
    for burst in &mut scene.particles {
        *burst = burst.dimmed(burst_factor);
    }
}

fn dim(glows: &mut [Glow], factor: f32) {
    for glow in glows {
        *glow = glow.dimmed(factor);
    }
}
