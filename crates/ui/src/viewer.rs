//! A spectator's controls: pause, speed, seeking and the camera.

mod draw;

use egui::Rect;
use glam::Vec2;
use hullsong_ship::TICKS_PER_SECOND;
use winit::event::MouseButton;

use crate::{Control, Request, Stage, Stick, bindings::Action, input::Input, keymap::Keymap};

const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const REAL_TIME: usize = 3;
/// One press seeks this far, or by this share of a long reel.
const SEEK_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
const SEEKS_IN_A_LONG_REEL: u64 = 60;
/// In heights of the view, and in doublings of it.
const PAN_PER_S: f32 = 0.8;
const ZOOM_PER_S: f32 = 1.6;
const ZOOM_PER_NOTCH: f32 = 0.25;
const TRANSPORT: [Action; 7] = {
    use Action::*;
    [Hold, Rewind, Skip, Faster, Slower, Follow, ZoomToFit]
};

/// How far a reel has got, in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timeline {
    /// Where it is, or is being wound to.
    pub position: u64,
    /// Where it ends.
    pub length: u64,
    /// It has yet to get to that position.
    pub is_winding: bool,
}

impl Timeline {
    /// That of a `reel`.
    pub fn of(reel: &hullsong_game::Reel) -> Self {
        Self { position: reel.position(), length: reel.length(), is_winding: reel.is_winding() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Drag {
    Camera,
    Timeline,
}

#[derive(Clone, Debug)]
pub(crate) struct Viewer {
    /// What it was opened from, unless that was the command line.
    pub(crate) opened_from: Option<Stage>,
    /// Nothing for what is being played for the first time.
    pub(crate) timeline: Option<Timeline>,
    pub(crate) is_held: bool,
    /// Whether the player has used any of its controls.
    pub(crate) is_in_hand: bool,
    title: String,
    speed: usize,
    drag: Option<Drag>,
    /// As a share of the window.
    pointer: Vec2,
    /// As the last picture left them.
    screen: Rect,
    track: Rect,
}

impl Viewer {
    pub(crate) fn new(title: String, opened_from: Option<Stage>) -> Self {
        let (timeline, is_held, drag, pointer) = Default::default();
        let (screen, track, is_in_hand) = (Rect::NOTHING, Rect::NOTHING, opened_from.is_some());
        Self {
            opened_from,
            timeline,
            is_held,
            is_in_hand,
            title,
            speed: REAL_TIME,
            drag,
            pointer,
            screen,
            track,
        }
    }

    pub(crate) fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    fn is_at_the_end(&self) -> bool {
        self.timeline.is_some_and(|it| it.position >= it.length && !it.is_winding)
    }

    pub(crate) fn press(&mut self, control: Control, keymap: &Keymap) -> Option<Request> {
        if control == MouseButton::Left.into() {
            let is_on_track = self.track.expand(10.0).contains(self.pointer_in_points());
            self.drag = Some(if is_on_track { Drag::Timeline } else { Drag::Camera });
            return self.scrub();
        }
        self.act(keymap.meaning(control, &TRANSPORT)?)
    }

    pub(crate) fn act(&mut self, action: Action) -> Option<Request> {
        self.is_in_hand = true;
        // While it stands still, it goes tick by tick.
        let stride = |it: Timeline| {
            if self.is_held { 1 } else { SEEK_TICKS.max(it.length / SEEKS_IN_A_LONG_REEL) }
        };
        match (action, self.timeline) {
            (Action::Hold, _) if self.is_at_the_end() && !self.is_held => return self.seek(0),
            (Action::Hold, _) => self.is_held ^= true,
            (Action::Faster, _) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (Action::Slower, _) => self.speed = self.speed.saturating_sub(1),
            (Action::Follow, _) => return Some(Request::Follow),
            (Action::Rewind, Some(it)) => return self.seek(it.position.saturating_sub(stride(it))),
            (Action::Skip, Some(it)) => return self.seek(it.position + stride(it)),
            (Action::ZoomToFit, _) => return self.seek(0),
            _ => {}
        }
        None
    }

    pub(crate) fn release(&mut self, control: Control) {
        self.drag.take_if(|_| control == MouseButton::Left.into());
    }

    /// `at` is a share of the window.
    pub(crate) fn point(&mut self, at: Vec2) -> Option<Request> {
        let moved = at - std::mem::replace(&mut self.pointer, at);
        match self.drag? {
            Drag::Camera => self.steer(moved * Vec2::new(-self.screen.aspect_ratio(), 1.0), 0.0),
            Drag::Timeline => self.scrub(),
        }
    }

    pub(crate) fn turn_wheel(&mut self, notches: f32) -> Option<Request> {
        self.steer(Vec2::ZERO, -notches * ZOOM_PER_NOTCH)
    }

    /// Moves the camera by whatever is held.
    pub(crate) fn advance(&mut self, seconds: f32, input: &Input) -> Option<Request> {
        let held = |action| f32::from(input.is_held_apart_from(action, &TRANSPORT));
        let keys = Vec2::new(
            held(Action::Right) - held(Action::Left),
            held(Action::Forward) - held(Action::Backward),
        );
        let zoom = held(Action::MapFarther) - held(Action::MapCloser) - input.stick(Stick::Right).y;
        self.steer(
            (keys + input.stick(Stick::Left)) * PAN_PER_S * seconds,
            zoom * ZOOM_PER_S * seconds,
        )
    }

    fn steer(&mut self, pan: Vec2, doublings: f32) -> Option<Request> {
        let moves = (pan != Vec2::ZERO || doublings != 0.0) && pan.is_finite();
        self.is_in_hand |= moves;
        moves.then(|| Request::Look(pan, doublings.exp2()))
    }

    fn pointer_in_points(&self) -> egui::Pos2 {
        self.screen.lerp_inside(egui::vec2(self.pointer.x, self.pointer.y))
    }

    fn scrub(&mut self) -> Option<Request> {
        let timeline = self.timeline.filter(|_| self.drag == Some(Drag::Timeline))?;
        let share = (self.pointer_in_points().x - self.track.left()) / self.track.width();
        self.seek((f64::from(share) * timeline.length as f64) as u64)
    }

    /// The timeline moves at once, so that two presses in one frame add up.
    fn seek(&mut self, tick: u64) -> Option<Request> {
        let timeline = self.timeline.as_mut()?;
        (timeline.position, self.is_in_hand) = (tick.min(timeline.length), true);
        Some(Request::Seek(timeline.position))
    }
}
