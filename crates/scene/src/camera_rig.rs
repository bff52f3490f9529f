//! Moves the camera smoothly toward a [`Framing`], and shakes it.

use glam::Vec2;
use hullsong_render::Camera;

use crate::{
    HudCover,
    framing::{Framing, Wreck},
    geometry::Circle,
};

/// The limits of the view's height while a spectator steers the camera.
const MIN_MANUAL_HEIGHT_M: f32 = 12.0;
const MAX_MANUAL_HEIGHT_M: f32 = 4000.0;
/// Each step of the player's zoom multiplies the view's height by this.
const ZOOM_STEP: f32 = 1.2;
const ZOOM_STEPS: std::ops::RangeInclusive<i32> = -3..=5;
/// The camera stays on a ship that the player has killed for this long.
const KILL_HOLD_S: f32 = 1.8;
/// The largest shake, as a share of the view's height.
const MAX_SHAKE: f32 = 0.012;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CameraRig {
    /// `None` until the first framing, which the camera jumps to.
    camera: Option<Camera>,
    /// Where the followed subject was at the last update.
    subject: Vec2,
    /// The wanted offset from the subject, smoothed once. The camera then follows this value, and
    /// the second smoothing makes it ease in as well as out.
    eased_offset: Vec2,
    /// The wanted height of the view, smoothed once like `eased_offset`.
    eased_height_m: f32,
    /// How shaken the camera is, from 0 to 1. The shake is the square of this, so that small jolts
    /// are barely felt.
    trauma: f32,
    /// How many steps the player has zoomed out.
    pub(crate) zoom_steps: i32,
    kill: Option<Kill>,
    /// Whether a spectator is steering the camera, so that it follows nothing.
    pub(crate) is_manual: bool,
}

/// The wreck of the player's last target.
#[derive(Clone, Copy, Debug)]
struct Kill {
    wreck: Wreck,
    velocity: Vec2,
    age_s: f32,
    hold_s: f32,
}

impl CameraRig {
    /// Keeps a `wreck` in view for a moment, before the camera turns to the next target. Nothing cuts
    /// a Warden's death short.
    pub(crate) fn hold_on(&mut self, wreck: Wreck, velocity: Vec2, dying_s: f32) {
        if self.kill.is_some_and(|kill| kill.wreck.is_warden) {
            return;
        }
        self.kill =
            Some(Kill { wreck, velocity, age_s: 0.0, hold_s: KILL_HOLD_S.max(dying_s + 1.0) });
    }

    pub(crate) fn held_wreck(&self) -> Option<Wreck> {
        self.kill.map(|Kill { wreck, velocity, age_s, .. }| {
            let centre = wreck.circle.centre + velocity * age_s;
            Wreck { circle: Circle { centre, ..wreck.circle }, ..wreck }
        })
    }

    /// Zooms out by some `steps`, or in if they are negative.
    pub(crate) fn zoom_by(&mut self, steps: i32) {
        let zoomed = (self.zoom_steps + steps).clamp(*ZOOM_STEPS.start(), *ZOOM_STEPS.end());
        self.eased_height_m *= ZOOM_STEP.powi(zoomed - self.zoom_steps);
        self.zoom_steps = zoomed;
    }

    /// Moves the camera on by `seconds`. `aspect` is the view's width over its height, and
    /// `time_scale` is how many times faster than real time the game runs.
    pub(crate) fn follow(
        &mut self,
        framing: &Framing,
        hud: &HudCover,
        aspect: f32,
        seconds: f32,
        time_scale: f32,
    ) {
        let (offset, height_m) = framing.offset_and_height(
            aspect,
            ZOOM_STEP.powi(self.zoom_steps),
            self.camera.map(|_| self.eased_offset),
            hud,
        );
        let subject_moved = framing.subject - self.subject;
        self.subject = framing.subject;
        self.trauma = (self.trauma - 1.6 * seconds).max(0.0);
        self.kill.take_if(|kill| {
            kill.age_s += seconds;
            kill.age_s > kill.hold_s
        });
        let Some(camera) = &mut self.camera else {
            self.camera = Some(Camera::new(framing.subject + offset, height_m));
            self.eased_offset = offset;
            self.eased_height_m = height_m;
            return;
        };
        if self.is_manual {
            self.eased_offset = camera.centre - framing.subject;
            self.eased_height_m = camera.height_m;
            return;
        }
        let ease = |rate_per_s: f32| 1.0 - (-rate_per_s * seconds).exp();
        // The camera zooms out quickly, to show a threat, and zooms in slowly.
        let zoom_ease = ease(if height_m > camera.height_m { 4.5 } else { 2.4 });
        self.eased_offset = self.eased_offset.lerp(offset, ease(4.0));
        self.eased_height_m += (height_m - self.eased_height_m) * zoom_ease;
        camera.height_m += (self.eased_height_m - camera.height_m) * ease(5.0);

        // The camera takes on most of the player's motion at once, so that speed can be felt
        // without the ship sliding off the screen. In faster time it takes on nearly all of it.
        let carried_share =
            if framing.has_player { 1.0 - 0.15 / (time_scale * time_scale) } else { 0.0 };
        let carried = camera.centre + subject_moved * carried_share;
        let centre = carried.lerp(framing.subject + self.eased_offset, ease(4.5));
        camera.velocity =
            if seconds > 0.0 { (centre - camera.centre) / seconds } else { Vec2::ZERO };
        camera.centre = centre;
    }

    /// Takes manual control, pans by `pan` heights of the view, and multiplies the height by
    /// `zoom`.
    pub(crate) fn steer(&mut self, pan: Vec2, zoom: f32) {
        let Camera { centre, height_m, .. } = self.camera();
        let zoomed_m =
            (height_m * zoom).clamp(MIN_MANUAL_HEIGHT_M, MAX_MANUAL_HEIGHT_M.max(height_m));
        self.camera = Some(Camera::new(centre + pan * height_m, zoomed_m));
        self.is_manual = true;
    }

    /// Keeps the view in place when the arena's origin moves to `new_origin`.
    pub(crate) fn move_origin(&mut self, new_origin: Vec2) {
        self.subject -= new_origin;
        self.kill = None;
        if let Some(camera) = &mut self.camera {
            camera.centre -= new_origin;
        }
    }

    pub(crate) fn add_trauma(&mut self, trauma: f32) {
        self.trauma = (self.trauma + trauma * (1.0 - 0.6 * self.trauma)).min(1.0);
    }

    pub(crate) fn camera(&self) -> Camera {
        self.camera.unwrap_or(Camera::new(Vec2::ZERO, 100.0))
    }

    pub(crate) fn shaken_camera(&self, time_s: f32) -> Camera {
        let wobble = |rate: f32| (time_s * rate).sin() * 0.6 + (time_s * rate * 1.71).sin() * 0.4;
        let mut camera = self.camera();
        camera.centre += Vec2::new(wobble(47.0), wobble(59.0))
            * self.trauma.powi(2)
            * MAX_SHAKE
            * camera.height_m;
        camera
    }
}
