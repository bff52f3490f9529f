//! Stars and planets as they are to a ship: they pull it, hide things from it, and are in its way.

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_ship::Ship;
use serde::{Deserialize, Serialize};

use crate::Motion;

/// A body's gravity starts to fade out at this many of its radii.
const GRAVITY_FADE_RADII: f32 = 4.5;
/// A body's gravity ends at this many of its radii.
pub const GRAVITY_RANGE_RADII: f32 = 6.0;
/// A star burns ships out to this many of its radii.
pub const BURN_RANGE_RADII: f32 = 1.3;
/// A planet's shadow is this many of its radii long.
pub const SHADOW_LENGTH_RADII: f32 = 12.0;
/// Gravity takes no more than this share of a piloted ship's best thrust, so that none is trapped.
const MAX_GRAVITY_SHARE: f32 = 0.6;
/// Nor does it take more than this share of the weakest thrust of a ship that can push every way, so that
/// one that faces an enemy does not slide into a star.
const MAX_SIDE_GRAVITY_SHARE: f32 = 0.75;

/// A star, a planet or a moon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CelestialBody {
    /// The body's index in its star system.
    pub id: usize,
    /// The body's centre.
    #[serde(deserialize_with = "checked::position")]
    pub position: Vec2,
    /// The body's velocity, in m/s.
    #[serde(deserialize_with = "checked::quantity")]
    pub velocity: Vec2,
    /// The angle through which the body has rotated, in radians.
    #[serde(deserialize_with = "checked::quantity")]
    pub angle: f32,
    /// The body's spin, in rad/s anticlockwise.
    #[serde(deserialize_with = "checked::quantity")]
    pub spin: f32,
    /// The radius of the body's surface.
    #[serde(deserialize_with = "checked::radius")]
    pub radius_m: f32,
    /// The gravity at the body's surface. Negative gravity repels.
    #[serde(deserialize_with = "checked::quantity")]
    pub gravity_m_s2: f32,
    /// The pull anticlockwise round the body, as a share of its gravity.
    #[serde(deserialize_with = "checked::quantity")]
    pub swirl: f32,
    /// The factor on the body's gravity for shells.
    #[serde(deserialize_with = "checked::quantity")]
    pub shell_gravity_factor: f32,
    /// Whether the body burns ships and has no ground, as a star does.
    pub burns: bool,
}

impl CelestialBody {
    /// The acceleration that the body's gravity gives at a point.
    fn gravity(&self, at: Vec2) -> Vec2 {
        let (inward, range_m) = (self.position - at).normalize_and_length();
        let radii = (range_m / self.radius_m).max(1.0);
        (inward - inward.perp() * self.swirl) * self.gravity_m_s2 * self.influence(at)
            / (radii * radii)
    }

    /// The strength of the body's gravity, swirl included, at this distance from its centre.
    pub(crate) fn pull_m_s2(&self, range_m: f32) -> f32 {
        self.gravity(self.position + Vec2::X * range_m).length()
    }

    /// How much of the body's gravity applies at a point: 1 nearby, fading to 0 at the end of its
    /// range.
    fn influence(&self, at: Vec2) -> f32 {
        ((GRAVITY_RANGE_RADII - self.position.distance(at) / self.radius_m)
            / (GRAVITY_RANGE_RADII - GRAVITY_FADE_RADII))
            .clamp(0.0, 1.0)
    }

    /// The distance from the body's centre within which a ship hits it or burns.
    pub fn danger_radius_m(&self) -> f32 {
        self.radius_m * if self.burns { BURN_RANGE_RADII } else { 1.0 }
    }

    /// The fraction of the line between two points at which it meets the body's surface.
    fn raycast(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let start = from - self.position;
        let line = to - from;
        let along = start.dot(line);
        let outside = start.length_squared() - self.radius_m * self.radius_m;
        let root = (along * along - line.length_squared() * outside).sqrt();
        Some(if outside <= 0.0 { 0.0 } else { (-along - root) / line.length_squared() })
            .filter(|fraction| (0.0..=1.0).contains(fraction))
    }
}

/// A moving patch of empty space, such as the one round a portal, that ships keep pace with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RestFrame {
    /// The centre of the patch.
    #[serde(deserialize_with = "checked::quantity")]
    pub centre: Vec2,
    /// The velocity that counts as standing still inside the patch.
    #[serde(deserialize_with = "checked::quantity")]
    pub velocity: Vec2,
    /// The radius of the patch.
    #[serde(deserialize_with = "checked::quantity")]
    pub radius_m: f32,
}

/// The space round the ships: celestial bodies, and how far one can see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Space {
    /// The stars, planets and moons that are near enough to matter.
    pub bodies: Vec<CelestialBody>,
    /// The factor on how far pilots and sensors see.
    #[serde(deserialize_with = "checked::magnitude")]
    pub sight_factor: f32,
    /// The patches of empty space that ships keep pace with.
    pub rest_frames: Vec<RestFrame>,
}

impl Default for Space {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Space {
    pub(crate) const EMPTY: Self =
        Self { bodies: Vec::new(), sight_factor: 1.0, rest_frames: Vec::new() };

    /// The gravity on `ship` at a point. It is capped for a piloted ship, which can always climb
    /// out.
    pub fn gravity_on_ship(&self, ship: &Ship, at: Vec2) -> Vec2 {
        let gravity: Vec2 = self.bodies.iter().map(|body| body.gravity(at)).sum();
        if ship.layout().is_piloted() {
            let handling = ship.handling();
            let limit_m_s2 = MAX_GRAVITY_SHARE * handling.best_m_s2();
            let side_limit_m_s2 = MAX_SIDE_GRAVITY_SHARE * handling.worst_m_s2();
            gravity.clamp_length_max(if handling.must_turn() {
                limit_m_s2
            } else {
                limit_m_s2.min(side_limit_m_s2)
            })
        } else {
            gravity
        }
    }

    /// The gravity on a shell at a point.
    pub fn gravity_on_shell(&self, at: Vec2) -> Vec2 {
        self.bodies.iter().map(|body| body.gravity(at) * body.shell_gravity_factor).sum()
    }

    /// The speed of something `at` a point, measured from what counts as standing still there.
    pub fn speed_m_s(&self, at: Vec2, velocity: Vec2) -> f32 {
        velocity.distance(self.rest_velocity(at))
    }

    /// The velocity that counts as standing still at a point: that of the nearest rest frame that
    /// contains it, or else of the nearest body whose gravity reaches it.
    pub fn rest_velocity(&self, at: Vec2) -> Vec2 {
        let frames =
            self.rest_frames.iter().filter(|frame| frame.centre.distance(at) < frame.radius_m);
        if let Some(frame) = frames.min_by_key(|frame| frame.centre.distance(at).to_bits()) {
            return frame.velocity;
        }
        let nearest = self.bodies.iter().filter(|body| body.gravity_m_s2 != 0.0).min_by(|a, b| {
            (a.position.distance(at) - a.radius_m)
                .total_cmp(&(b.position.distance(at) - b.radius_m))
        });
        nearest.map_or(Vec2::ZERO, |body| body.velocity * body.influence(at))
    }

    /// The positions of `ship` after each step of `seconds`, if its engines were cut.
    pub fn coasting_path(
        &self,
        ship: &Ship,
        motion: &Motion,
        seconds: f32,
    ) -> impl Iterator<Item = Vec2> {
        let mut at = motion.position;
        let mut velocity = motion.velocity;
        std::iter::repeat_with(move || {
            let half_way = at + velocity * seconds / 2.0;
            velocity += self.gravity_on_ship(ship, half_way) * seconds;
            at = half_way + velocity * seconds / 2.0;
            at
        })
    }

    /// Whether a planet stands between a point and a `light`.
    pub fn is_in_shadow(&self, at: Vec2, light: Vec2) -> bool {
        self.bodies.iter().any(|body| {
            !body.burns
                && body.position.distance(at) < SHADOW_LENGTH_RADII * body.radius_m
                && body.raycast(at, light).is_some()
        })
    }

    /// The fraction of the line between two points at which it first meets a body.
    pub fn raycast(&self, from: Vec2, to: Vec2) -> Option<f32> {
        self.bodies.iter().filter_map(|body| body.raycast(from, to)).reduce(f32::min)
    }
}
