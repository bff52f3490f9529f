//! What a system's first star sends out, as time passes.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_arena::Rays;
use hullsong_content::{Content, Weather};
use hullsong_ship::TICK_S;

use super::Sky;

/// Rays that are no flare reach this far beyond the star, which takes in the field.
const REACH_PS: f32 = 70.0;

/// The weather now.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Forecast {
    /// The id of the star.
    pub star: usize,
    /// What it is sending out.
    pub rays: Option<Rays>,
    /// Whether it is a star that flares.
    pub flares: bool,
    /// While it gives warning of a flare, how long until that.
    pub flare_in_s: Option<f32>,
    /// While it flares, how much longer.
    pub flare_left_s: Option<f32>,
    /// How stirred up it is, from 0 to 1.
    pub unrest: f32,
}

impl Sky {
    /// Its weather, if it has any.
    pub fn forecast(&self, content: &Content) -> Option<Forecast> {
        self.forecast_in(0.0, content)
    }

    pub(crate) fn forecast_in(&self, seconds: f32, content: &Content) -> Option<Forecast> {
        let (index, star) = self.system.stars().next()?;
        let (weather, globe, now_s) = (
            content.skies().of_star(star.class).weather?,
            self.member(index)?,
            (self.ticks as f32 + (seconds / TICK_S).round()) * TICK_S,
        );
        let (mut forecast, mut rays) =
            (Forecast { star: index, ..Forecast::default() }, Rays::default());
        (rays.from, rays.reach_m) = (globe.position, globe.radius_m + REACH_PS * self.unit_m);
        match weather {
            Weather::Flares { quiet_s, warning_s, lasts_s, heat } => {
                // The first comes after half the quiet, so that a short visit sees one.
                let since_s =
                    (now_s + quiet_s / 2.0) % (quiet_s + warning_s + lasts_s) - quiet_s - warning_s;
                forecast.flare_in_s = (-warning_s..0.0).contains(&since_s).then_some(-since_s);
                forecast.flare_left_s = (since_s >= 0.0).then_some(lasts_s - since_s);
                forecast.unrest = (1.0 + since_s / warning_s).clamp(0.0, 1.0);
                (rays.reach_m, rays.heat, forecast.flares) = (f32::MAX, heat, true);
                return Some(Forecast { rays: forecast.flare_left_s.map(|_| rays), ..forecast });
            }
            Weather::Beams { turn_s, width_deg, heat, charge_per_s } => {
                let along = Vec2::from_angle(TAU * (now_s / turn_s + 0.25));
                (rays.beam, rays.heat, rays.charge_per_s) =
                    (Some((along, libm::sinf(width_deg.to_radians() / 2.0))), heat, charge_per_s);
            }
            Weather::Pulses { period_s, heat: [least, most] } => {
                forecast.unrest = 0.5 - 0.5 * libm::cosf(TAU * now_s / period_s);
                rays.heat = least + (most - least) * forecast.unrest;
            }
            Weather::Charges { charge_per_s } => rays.charge_per_s = charge_per_s,
            _ => {}
        }
        Some(Forecast { rays: Some(rays), ..forecast })
    }
}
