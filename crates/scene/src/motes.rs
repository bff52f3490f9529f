//! A kill's Pixels, on their way to whoever earned them.

use glam::{Vec2, Vec3};
use hullsong_arena::BOUNTY_TICKS;
use hullsong_economy::Pixels;
use hullsong_game::View;
use hullsong_pilot::ShipId;
use hullsong_render::{Glow, Scene};
use hullsong_ship::TICK_S;

use crate::Pose;

const GOLD: Vec3 = Vec3::new(2.6, 1.7, 0.25);
/// The last mote arrives as the pay does, and the first this much sooner.
const STRUNG_OUT_S: f32 = 0.65;
const FLIGHT_S: f32 = BOUNTY_TICKS as f32 * TICK_S;
/// The angle between one mote's way out and the next one's, which spreads any number evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// One kill's pay in flight.
#[derive(Clone, Copy, Debug)]
pub struct Payout {
    to: ShipId,
    pixels: Pixels,
    from: Vec2,
    age_s: f32,
}

impl Payout {
    pub(crate) fn new(to: ShipId, pixels: Pixels, from: Vec2) -> Self {
        Self { to, pixels, from, age_s: 0.0 }
    }

    /// Who gets it.
    pub fn to(&self) -> ShipId {
        self.to
    }

    /// How much.
    pub fn pixels(&self) -> Pixels {
        self.pixels
    }

    /// Where it set out.
    pub fn origin(&self) -> Vec2 {
        self.from
    }

    /// How far along it is, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.age_s / FLIGHT_S).min(1.0)
    }

    /// How long each mote takes.
    fn flights_s(&self) -> impl Iterator<Item = f32> + use<> {
        let motes = (self.pixels.count() / 4).clamp(8, 40);
        (0..motes).map(move |mote| FLIGHT_S - STRUNG_OUT_S * mote as f32 / motes as f32)
    }

    /// Grows older, and says whether a mote has just arrived.
    pub(crate) fn age(&mut self, seconds: f32) -> bool {
        let during = self.age_s..self.age_s + seconds;
        self.age_s = during.end;
        self.flights_s().any(|flight_s| during.contains(&flight_s))
    }

    /// Each mote bursts outward, hangs, and is then drawn in faster and faster.
    pub(crate) fn draw(&self, view: View, lag_s: f32, scene: &mut Scene) {
        let home = view.arena().vessel(self.to).map(|ship| Pose::of(ship, lag_s).position());
        let side_m = 0.006 * scene.lens.height_m;
        for (mote, flight_s) in self.flights_s().enumerate().filter(|it| self.age_s < it.1) {
            let out = Vec2::from_angle(mote as f32 * GOLDEN_ANGLE) * (4.0 + (mote * 7 % 9) as f32);
            let hanging = self.from + out * (1.0 - (-4.0 * self.age_s).exp());
            let at = hanging.lerp(home.unwrap_or(hanging), (self.age_s / flight_s).powi(4));
            let twinkle = 1.0 + 0.3 * (self.age_s * 19.0 + mote as f32).sin();
            scene.over.push(Glow::square(at, side_m, GOLD * twinkle));
        }
    }
}
