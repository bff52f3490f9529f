//! A close pass of a black hole throws the ship to another star.

use glam::Vec2;
use hullsong_galaxy::{CENTRE, StarClass};
use hullsong_pilot::Motion;
use hullsong_ship::TICK_S;

use super::{Entrance, Exit, Way, passage::Flight};
use crate::run::{RunView, Turn};

/// The pass must be within this many of its radii, between these speeds, and through this angle.
const PASS_RADII: f32 = 2.5;
const PASS_PS_S: std::ops::Range<f32> = 2.6..6.0;
const PASS_RAD: f32 = 1.9;
/// It throws the ship to the star that is nearest to a point this far ahead.
const THROWS_LY: f64 = 30.0;

impl RunView<'_> {
    /// If the system has a black hole that throws ships: its centre, the radius within which to pass
    /// it, and how much of a pass has been made, from 0 to 1.
    pub fn slingshot(self) -> Option<(Vec2, f32, f32)> {
        let hole = self
            .sky()
            .system()
            .stars()
            .find(|it| it.1.class == StarClass::BlackHole && self.at() != CENTRE)?;
        self.sky().member(hole.0).map(|it| {
            (it.position, PASS_RADII * it.radius_m, self.run.here.swept_rad.abs() / PASS_RAD)
        })
    }
}

impl Turn<'_> {
    pub(in crate::run) fn swing_round_the_hole(&mut self) {
        let own = self.arena.vessel(self.run.player).map(|it| *it.motion());
        let Some(((centre, radius_m, _), Motion { position, velocity, .. })) =
            self.view().slingshot().zip(own)
        else {
            return;
        };
        let (outward, range_m) = (position - centre).normalize_and_length();
        let is_right = range_m < radius_m
            && PASS_PS_S.contains(&(velocity.length() / self.arena.ps()))
            && self.view().destination().is_none();
        let swept_rad = &mut self.run.here.swept_rad;
        *swept_rad = if is_right {
            *swept_rad + outward.perp_dot(velocity) / range_m * TICK_S
        } else {
            *swept_rad * 0.97
        };
        if swept_rad.abs() < PASS_RAD {
            return;
        }
        let (at, ahead) = (self.run.here.at, velocity.normalize_or_zero().as_dvec2() * THROWS_LY);
        let to = self.run.galaxy().by_distance(at.middle() + ahead).find(|&it| it != at);
        if let Some(to) = to {
            self.set_forth(
                Way::BlackHole,
                Flight::waiting(3.0, at, Exit::System(to, Entrance::Field)),
            );
        }
    }
}
