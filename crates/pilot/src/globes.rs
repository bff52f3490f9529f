//! Stars and planets as they are to a ship: they pull it, hide things from it, and are in its way.

use glam::Vec2;
use hullsong_ship::Ship;
use serde::{Deserialize, Serialize};

use crate::{Contact, Motion, Sensors};

/// A globe pulls no farther than this many of its radii, and fades out from the first.
const FADES: f32 = 4.5;
/// A globe's pull ends at this many of its radii.
pub const PULL_REACH: f32 = 6.0;
/// A star burns out to this many.
pub const BURN_REACH: f32 = 1.3;
/// A planet's shadow is this many long.
pub const SHADE_REACH: f32 = 12.0;
/// Gravity takes no more than this share of a ship's best thrust, so that none is trapped.
const BEARABLE: f32 = 0.6;
/// What a pilot leaves between its ship and danger.
const BERTH_PS: f32 = 0.8;

/// A star, a planet or a moon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Globe {
    /// Tells it from the others of its system.
    pub id: usize,
    /// Its centre.
    pub position: Vec2,
    /// In m/s.
    pub velocity: Vec2,
    /// How far it has turned.
    pub angle: f32,
    /// In rad/s, anticlockwise.
    pub spin: f32,
    /// Of its surface.
    pub radius_m: f32,
    /// The pull at its surface. A negative one pushes.
    pub gravity_m_s2: f32,
    /// The pull anticlockwise round it, as a share of that.
    pub swirl: f32,
    /// A factor on its pull on shells.
    pub shell_pull: f32,
    /// It burns, and has no ground.
    pub burns: bool,
}

impl Globe {
    /// Its pull `at` a point.
    fn pull(&self, at: Vec2) -> Vec2 {
        let (inward, range_m) = (self.position - at).normalize_and_length();
        let radii = (range_m / self.radius_m).max(1.0);
        (inward - inward.perp() * self.swirl) * self.gravity_m_s2 * self.sway(at) / (radii * radii)
    }

    /// How hard it pulls, pushes or whirls at this distance from its centre.
    pub(crate) fn pull_m_s2(&self, range_m: f32) -> f32 {
        self.pull(self.position + Vec2::X * range_m).length()
    }

    /// From 1 within its reach to 0 beyond.
    fn sway(&self, at: Vec2) -> f32 {
        ((PULL_REACH - self.position.distance(at) / self.radius_m) / (PULL_REACH - FADES))
            .clamp(0.0, 1.0)
    }

    /// Nearer to its centre than this, a ship strikes it or burns.
    pub fn danger_m(&self) -> f32 {
        self.radius_m * if self.burns { BURN_REACH } else { 1.0 }
    }

    /// The fraction of a straight way at which that meets its surface.
    fn crossing(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let (start, line) = (from - self.position, to - from);
        let (along, outside) =
            (start.dot(line), start.length_squared() - self.radius_m * self.radius_m);
        let root = (along * along - line.length_squared() * outside).sqrt();
        Some(if outside <= 0.0 { 0.0 } else { (-along - root) / line.length_squared() })
            .filter(|it| (0.0..=1.0).contains(it))
    }
}

/// The space round the ships.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Space {
    /// Those that are near enough to matter.
    pub globes: Vec<Globe>,
    /// A factor on how far pilots and sensors see.
    pub sight: f32,
    /// The place, the velocity and the radius of each patch of empty space that ships keep pace with.
    pub moorings: Vec<(Vec2, Vec2, f32)>,
}

impl Default for Space {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Space {
    pub(crate) const EMPTY: Self = Self { globes: Vec::new(), sight: 1.0, moorings: Vec::new() };

    /// The pull `at` a point on a `ship`. One that has a pilot can always climb out of it.
    pub fn pull_on(&self, ship: &Ship, at: Vec2) -> Vec2 {
        let pull: Vec2 = self.globes.iter().map(|it| it.pull(at)).sum();
        if ship.layout().is_piloted() {
            pull.clamp_length_max(BEARABLE * ship.handling().best_m_s2())
        } else {
            pull
        }
    }

    /// And on a shell.
    pub fn pull_on_a_shell(&self, at: Vec2) -> Vec2 {
        self.globes.iter().map(|it| it.pull(at) * it.shell_pull).sum()
    }

    /// What counts as standing still `at` a point: keeping pace with the nearest globe, if one is near.
    pub fn rest(&self, at: Vec2) -> Vec2 {
        let moorings = self.moorings.iter().filter(|it| it.0.distance(at) < it.2);
        if let Some(mooring) = moorings.min_by_key(|it| it.0.distance(at).to_bits()) {
            return mooring.1;
        }
        let nearest = self.globes.iter().filter(|it| it.gravity_m_s2 != 0.0).min_by(|a, b| {
            (a.position.distance(at) - a.radius_m)
                .total_cmp(&(b.position.distance(at) - b.radius_m))
        });
        nearest.map_or(Vec2::ZERO, |it| it.velocity * it.sway(at))
    }

    /// Where a `ship` would be after each step of so many `seconds`, if its engines were cut.
    pub fn coast(&self, ship: &Ship, motion: &Motion, seconds: f32) -> impl Iterator<Item = Vec2> {
        let (mut at, mut velocity) = (motion.position, motion.velocity);
        std::iter::repeat_with(move || {
            let half_way = at + velocity * seconds / 2.0;
            velocity += self.pull_on(ship, half_way) * seconds;
            at = half_way + velocity * seconds / 2.0;
            at
        })
    }

    /// Whether a planet stands between a point and a `light`.
    pub fn shades(&self, at: Vec2, light: Vec2) -> bool {
        self.globes.iter().any(|it| {
            !it.burns
                && it.position.distance(at) < SHADE_REACH * it.radius_m
                && it.crossing(at, light).is_some()
        })
    }

    /// The fraction of a straight way at which it first meets a globe.
    pub fn crossing(&self, from: Vec2, to: Vec2) -> Option<f32> {
        self.globes.iter().filter_map(|it| it.crossing(from, to)).reduce(f32::min)
    }
}

impl Sensors<'_> {
    pub(crate) fn is_in_the_open(&self, other: &Contact) -> bool {
        self.space.crossing(self.motion.position, other.position).is_none()
    }

    pub(crate) fn gravity(&self) -> Vec2 {
        self.space.pull_on(self.ship, self.motion.position)
    }

    /// The `wanted` velocity, less whatever of it the ship could not stop short of a globe. That much
    /// is turned aside, so that it slides round.
    pub(crate) fn skirt(&self, wanted: Vec2) -> Vec2 {
        self.space.globes.iter().fold(wanted, |wanted, globe| {
            let (inward, range_m) = (globe.position - self.motion.position).normalize_and_length();
            let keep_off_m = globe.danger_m() + self.own.radius_m + BERTH_PS * self.ps;
            let own = wanted - globe.velocity;
            let is_clear = range_m > keep_off_m
                && inward.perp_dot(own).abs() * range_m > keep_off_m * own.length();
            let excess_m_s = own.dot(inward) - 0.75 * self.closing_m_s(range_m - keep_off_m);
            if is_clear || excess_m_s <= 0.0 {
                return wanted;
            }
            let aside = inward.perp() * inward.perp_dot(own).signum();
            let turned = own + (aside * f32::from(own.dot(inward) > 0.0) - inward) * excess_m_s;
            globe.velocity + turned.clamp_length_max(own.length().max(excess_m_s))
        })
    }
}
