//! The Pixels of a kill, which fly as golden squares to the ship that earned them.

use glam::{Vec2, Vec3};
use hullsong_arena::BOUNTY_TICKS;
use hullsong_economy::Pixels;
use hullsong_game::View;
use hullsong_pilot::ShipId;
use hullsong_render::{Glow, Scene};
use hullsong_ship::TICK_S;
use hullsong_sound::{Cue, Sound};

use crate::Pose;

const GOLD: Vec3 = Vec3::new(2.6, 1.7, 0.25);
/// The last square arrives just as the game pays the bounty.
const FLIGHT_S: f32 = BOUNTY_TICKS as f32 * TICK_S;
/// The time from the first square's arrival to the last one's.
const ARRIVAL_SPREAD_S: f32 = 0.65;
/// The angle from one square's direction to the next. It spreads any number of squares evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// The chimes of arriving squares climb the notes of the Voidsongs.
const CHIME_SEMITONES: [f32; 8] = [0.0, 3.0, 7.0, 10.0, 12.0, 15.0, 19.0, 22.0];

/// The bounty of one kill, on its way to the player.
#[derive(Clone, Copy, Debug)]
pub struct PixelPickup {
    recipient: ShipId,
    pixels: Pixels,
    origin: Vec2,
    age_s: f32,
}

impl PixelPickup {
    pub(crate) fn new(recipient: ShipId, pixels: Pixels, origin: Vec2) -> Self {
        Self { recipient, pixels, origin, age_s: 0.0 }
    }

    /// The ship that the Pixels fly to.
    pub fn recipient(&self) -> ShipId {
        self.recipient
    }

    /// The size of the bounty.
    pub fn pixels(&self) -> Pixels {
        self.pixels
    }

    /// The place of the kill.
    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    /// The share of the flight that has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.age_s / FLIGHT_S).min(1.0)
    }

    /// The flight time of each square. A larger bounty has more squares.
    fn flight_times_s(&self) -> impl Iterator<Item = f32> + use<> {
        let count = (self.pixels.count() / 4).clamp(8, 40);
        (0..count).map(move |square| FLIGHT_S - ARRIVAL_SPREAD_S * square as f32 / count as f32)
    }

    /// Ages the pickup by `seconds`, and returns a chime if a square arrives in that time.
    pub(crate) fn advance(&mut self, seconds: f32) -> Option<Cue> {
        let elapsed = self.age_s..self.age_s + seconds;
        self.age_s = elapsed.end;
        self.flight_times_s().any(|flight_s| elapsed.contains(&flight_s)).then(|| self.chime())
    }

    fn chime(&self) -> Cue {
        let notes_below_top = (1.0 - self.progress()) * 2.4 * CHIME_SEMITONES.len() as f32;
        let note = (CHIME_SEMITONES.len() - 1).saturating_sub(notes_below_top as usize);
        Cue { semitones: CHIME_SEMITONES[note], ..Sound::Pixel.into() }
    }

    /// Each square bursts outward, hovers, and is then drawn to the recipient faster and faster.
    pub(crate) fn draw(&self, view: View, lag_s: f32, scene: &mut Scene) {
        let recipient = view.arena().vessel(self.recipient);
        let destination = recipient.map(|vessel| Pose::of(vessel, lag_s).position());
        let side_m = 0.006 * scene.camera.height_m;
        for (square, flight_s) in self.flight_times_s().enumerate() {
            if self.age_s >= flight_s {
                continue;
            }
            let distance_m = 4.0 + (square * 7 % 9) as f32;
            let offset = Vec2::from_angle(square as f32 * GOLDEN_ANGLE) * distance_m;
            let hover = self.origin + offset * (1.0 - (-4.0 * self.age_s).exp());
            let centre = hover.lerp(destination.unwrap_or(hover), (self.age_s / flight_s).powi(4));
            let twinkle = 1.0 + 0.3 * (self.age_s * 19.0 + square as f32).sin();
            scene.glows_in_front.push(Glow::square(centre, side_m, GOLD * twinkle));
        }
    }
}
