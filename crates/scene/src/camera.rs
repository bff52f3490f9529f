//! The camera: smooth, leading toward the aim, and zoomed to hold the player and the fight.

use glam::Vec2;
use hullsong_render::Lens;

/// The closest and the farthest view, from bottom to top, in player ships.
const HEIGHT_PS: [f32; 2] = [7.5, 23.0];
/// The same for a spectator, in metres.
const HELD_HEIGHT_M: [f32; 2] = [12.0, 4000.0];
/// The closest, while there is nobody to fight and somewhere to go.
const TRAVELLING_PS: f32 = 11.0;
/// How far toward the aim the view leads, in player ships.
const LEAD_PS: f32 = 0.5;
/// What is to be held in view is kept this far inside it, clear of the HUD.
const FILLS: Vec2 = Vec2::new(0.8, 0.65);
/// The player never gets farther from the middle than this share of the view.
const OFF_CENTRE: f32 = 0.26;
/// The largest shake, as a share of the view's height.
const SHAKE: f32 = 0.012;

/// What the camera should show.
pub(crate) struct Shot {
    pub(crate) subject: Vec2,
    /// A unit vector, or zero.
    pub(crate) aim: Vec2,
    /// The centre and radius of everything else to hold in view.
    pub(crate) others: Vec<(Vec2, f32)>,
    pub(crate) ps: f32,
    /// With no player to keep near the middle, the view may grow to hold any fleet.
    pub(crate) is_free: bool,
    pub(crate) is_travelling: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Camera {
    /// Nothing until the first shot, which the camera jumps to.
    lens: Option<Lens>,
    subject: Vec2,
    /// The wanted offset and height, smoothed once; smoothing twice makes the view ease in too.
    eased: (Vec2, f32),
    /// From 0 to 1. The shake is its square, so that small knocks are barely felt.
    trauma: f32,
    /// A spectator has it in hand, and it follows nothing.
    pub(crate) is_held: bool,
}

impl Camera {
    /// `aspect` is the view's width over its height.
    pub(crate) fn follow(&mut self, shot: &Shot, aspect: f32, seconds: f32, pace: f32) {
        let (offset, height_m) = framing(shot, aspect);
        self.trauma = (self.trauma - 1.6 * seconds).max(0.0);
        let Some(lens) = &mut self.lens else {
            (self.lens, self.subject) =
                (Some(Lens::new(shot.subject + offset, height_m)), shot.subject);
            self.eased = (offset, height_m);
            return;
        };
        if self.is_held {
            (self.subject, self.eased) =
                (shot.subject, (lens.centre - shot.subject, lens.height_m));
            return;
        }
        let ease = |per_s: f32| 1.0 - (-per_s * seconds).exp();
        // It backs away quickly, to show a threat, and closes in slowly.
        let zoom = ease(if height_m > lens.height_m { 3.5 } else { 1.3 });
        self.eased.0 = self.eased.0.lerp(offset, ease(4.0));
        self.eased.1 += (height_m - self.eased.1) * zoom;
        lens.height_m += (self.eased.1 - lens.height_m) * ease(5.0);

        // It is carried along with most of the subject's motion, so that speed can be felt
        // without the ship sliding off the screen.
        let carried = lens.centre
            + (shot.subject - self.subject)
                * if shot.is_free { 0.0 } else { 1.0 - 0.3 / (pace * pace) };
        let centre = carried.lerp(shot.subject + self.eased.0, ease(4.5));
        lens.velocity = if seconds > 0.0 { (centre - lens.centre) / seconds } else { Vec2::ZERO };
        (lens.centre, self.subject) = (centre, shot.subject);
    }

    pub(crate) fn steer(&mut self, pan: Vec2, zoom: f32) {
        let Lens { centre, height_m, .. } = self.lens();
        let [closest_m, farthest_m] = HELD_HEIGHT_M;
        self.lens = Some(Lens::new(
            centre + pan * height_m,
            (height_m * zoom).clamp(closest_m, farthest_m.max(height_m)),
        ));
        self.is_held = true;
    }

    pub(crate) fn move_origin(&mut self, to: Vec2) {
        self.subject -= to;
        self.lens.iter_mut().for_each(|lens| lens.centre -= to);
    }

    pub(crate) fn knock(&mut self, trauma: f32) {
        self.trauma = (self.trauma + trauma * (1.0 - 0.6 * self.trauma)).min(1.0);
    }

    pub(crate) fn lens(&self) -> Lens {
        self.lens.unwrap_or(Lens::new(Vec2::ZERO, 100.0))
    }

    pub(crate) fn shaken(&self, time_s: f32) -> Lens {
        let wobble = |hz: f32| (time_s * hz).sin() * 0.6 + (time_s * hz * 1.71).sin() * 0.4;
        let mut lens = self.lens();
        lens.centre +=
            Vec2::new(wobble(47.0), wobble(59.0)) * self.trauma.powi(2) * SHAKE * lens.height_m;
        lens
    }
}

/// The view's offset from the subject, and its height.
fn framing(shot: &Shot, aspect: f32) -> (Vec2, f32) {
    let (lead, own) = (shot.aim * LEAD_PS * shot.ps, Vec2::splat(0.8 * shot.ps));
    let (mut low, mut high) = (-own, own);
    for &(centre, radius_m) in &shot.others {
        low = low.min(centre - shot.subject - radius_m);
        high = high.max(centre - shot.subject + radius_m);
    }
    let shape = Vec2::new(aspect, 1.0);
    let [closest_m, farthest_m] = HEIGHT_PS.map(|height| height * shot.ps);
    let closest_m = if shot.is_travelling { TRAVELLING_PS * shot.ps } else { closest_m };
    let height_m = ((high - low) / shape / FILLS).max_element().max(closest_m);
    if shot.is_free {
        return (low.midpoint(high), height_m);
    }
    // The lead gets whatever room is left once everything is in view.
    let height_m = height_m.min(farthest_m);
    let room = ((shape * height_m * FILLS - (high - low)) / 2.0).max(Vec2::ZERO);
    let middle = low.midpoint(high);
    let offset = (middle * 0.6 + lead).clamp(middle - room, middle + room);
    let limit = shape * height_m * OFF_CENTRE;
    (offset.clamp(-limit, limit), height_m)
}
