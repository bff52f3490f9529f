//! The pilots' balance figures. Figures that define a pilot are constants in that pilot's module.

use glam::{FloatExt, Vec2};
use hullsong_ship::number::{not_negative, positive};
use serde::Deserialize;

/// How fast pilots fly, in player ships a second, and how well they shoot: the `[pilots]` table of
/// `balance.toml`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PilotRules {
    /// The speed at which a pilot closes a gap.
    #[serde(deserialize_with = "positive")]
    pub(crate) approach_ps_s: f32,
    #[serde(deserialize_with = "positive")]
    pub(crate) patrol_ps_s: f32,
    /// A target slower than this counts as resting.
    #[serde(deserialize_with = "positive")]
    pub(crate) resting_ps_s: f32,
    /// How far a pilot's aim wanders from the core, as a fraction of the target's radius.
    #[serde(deserialize_with = "not_negative")]
    pub(crate) aim_wander: f32,
    /// How far a sensor's or an autopilot's fix on an enemy wanders, in the same measure.
    #[serde(deserialize_with = "not_negative")]
    sensor_wander: f32,
    /// The share of either wander that is left against a target at rest.
    #[serde(deserialize_with = "not_negative")]
    resting_wander_share: f32,
    /// A target at this speed or more draws the whole wander.
    #[serde(deserialize_with = "positive")]
    evading_m_s: f32,
    #[serde(deserialize_with = "positive")]
    pub(crate) fly_circling_ps_s: f32,
    #[serde(deserialize_with = "positive")]
    pub(crate) fly_dart_ps_s: f32,
    #[serde(deserialize_with = "positive")]
    pub(crate) hawk_circling_ps_s: f32,
    #[serde(deserialize_with = "positive")]
    pub(crate) vulture_following_ps_s: f32,
    /// The Vulture turns no faster than this on its circle, so it can be flanked.
    #[serde(deserialize_with = "positive")]
    pub(crate) vulture_turn_deg_s: f32,
    /// Aim assist takes a foe that is within this angle of the player's aim.
    #[serde(deserialize_with = "not_negative")]
    pub(crate) aim_assist_deg: f32,
    /// Aim assist trails a moving foe by this long, as a hand would.
    #[serde(deserialize_with = "not_negative")]
    pub(crate) aim_assist_lag_s: f32,
}

impl PilotRules {
    /// The error in a machine's fix on an enemy after `time_s`, in radii of that enemy.
    pub fn sensor_wander(&self, time_s: f64) -> Vec2 {
        wander_at((time_s % f64::from(WANDER_PERIOD_S)) as f32) * self.sensor_wander
    }

    /// The share of its wander that a pilot's or a sensor's aim has against a target at this speed.
    /// A slow ship is easy to hit in one spot, which is what makes engines worth their load.
    pub fn wander_share(&self, target_m_s: f32) -> f32 {
        self.resting_wander_share.lerp(1.0, (target_m_s / self.evading_m_s).min(1.0))
    }
}

pub(crate) const WANDER_PERIOD_S: f32 = 100.0;

/// A point on a slow Lissajous curve. Fire that follows it rakes a hull instead of drilling it.
pub(crate) fn wander_at(time_s: f32) -> Vec2 {
    Vec2::new(libm::sinf(1.3 * time_s), libm::sinf(0.83 * time_s))
}
