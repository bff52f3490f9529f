//! The radiation that a system's first star sends out over time.

use std::f32::consts::TAU;

use glam::Vec2;
use hullsong_arena::{RayBeam, Rays};
use hullsong_content::{Content, StarWeather};
use hullsong_ship::{TICK_S, ticks};

use super::LiveSystem;

/// Radiation other than a flare reaches this far beyond the star, which covers the field.
const RADIATION_REACH_PS: f32 = 70.0;

const SCHEDULED_FLARE_WARNING_S: f32 = 6.0;
const SCHEDULED_FLARE_S: f32 = 4.0;
const SCHEDULED_FLARE_HEAT: f32 = 1.015;

/// A star's weather at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forecast {
    /// The star's index among the system's bodies.
    pub star: usize,
    /// The radiation that the star is sending out.
    pub rays: Option<Rays>,
    /// Whether the star is of a kind that flares.
    pub flares: bool,
    /// During the warning before a flare, the seconds until it starts.
    pub flare_in_s: Option<f32>,
    /// During a flare, the seconds until it ends.
    pub flare_left_s: Option<f32>,
    /// How active the star looks, from 0 to 1.
    pub activity: f32,
}

impl LiveSystem {
    /// The weather now, if the system has any.
    pub fn forecast(&self, content: &Content) -> Option<Forecast> {
        self.forecast_at(self.weather_ticks as f32 * TICK_S, content)
    }

    /// The weather one tick ago, if the system has any.
    pub fn previous_forecast(&self, content: &Content) -> Option<Forecast> {
        self.forecast_at((self.weather_ticks as f32 - 1.0) * TICK_S, content)
    }

    pub(crate) fn pause_weather(&mut self, is_paused: bool) -> bool {
        std::mem::replace(&mut self.is_weather_paused, is_paused)
    }

    /// Makes the first star flare once, in this many `seconds`. It has no other weather until then.
    pub(crate) fn schedule_flare(&mut self, seconds: f32) {
        self.flare_at_tick = Some(self.weather_ticks.saturating_add(ticks(seconds)));
    }

    /// The first star's weather at `time_s`, which a scheduled flare replaces until it is over.
    fn weather_at(&self, time_s: f32, usual: Option<StarWeather>) -> Option<StarWeather> {
        let at_s = self.flare_at_tick.map(|tick| tick as f32 * TICK_S);
        let Some(at_s) = at_s.filter(|at_s| time_s < at_s + SCHEDULED_FLARE_S) else {
            return usual;
        };
        Some(StarWeather::Flares {
            quiet_s: 2.0 * (at_s - SCHEDULED_FLARE_WARNING_S),
            warning_s: SCHEDULED_FLARE_WARNING_S,
            lasts_s: SCHEDULED_FLARE_S,
            heat: SCHEDULED_FLARE_HEAT,
        })
    }

    fn forecast_at(&self, time_s: f32, content: &Content) -> Option<Forecast> {
        let (index, star) = self.system.stars().next()?;
        let weather =
            self.weather_at(time_s, content.system_effects().of_star(star.class).weather)?;
        let globe = self.body(index)?;
        let mut forecast = Forecast { star: index, ..Forecast::default() };
        let mut rays = Rays {
            from: globe.position,
            reach_m: globe.radius_m + RADIATION_REACH_PS * self.unit_m,
            ..Rays::default()
        };
        match weather {
            StarWeather::Flares { quiet_s, warning_s, lasts_s, heat } => {
                // The first flare comes after half the quiet time, so that a short visit sees one.
                let in_cycle_s = (time_s + quiet_s / 2.0) % (quiet_s + warning_s + lasts_s);
                let flaring_s = in_cycle_s - quiet_s - warning_s;
                forecast.flares = true;
                forecast.flare_in_s = (-warning_s..0.0).contains(&flaring_s).then_some(-flaring_s);
                forecast.flare_left_s = (flaring_s >= 0.0).then_some(lasts_s - flaring_s);
                forecast.activity = (1.0 + flaring_s / warning_s).clamp(0.0, 1.0);
                forecast.rays =
                    forecast.flare_left_s.map(|_| Rays { reach_m: f32::MAX, heat, ..rays });
                return Some(forecast);
            }
            StarWeather::Beams { turn_s, width_deg, heat, charge_per_s } => {
                let direction = Vec2::from_angle(TAU * (time_s / turn_s + 0.25));
                rays.beam = Some(RayBeam {
                    direction,
                    half_width_sine: libm::sinf(width_deg.to_radians() / 2.0),
                });
                rays.heat = heat;
                rays.charge_per_s = charge_per_s;
            }
            StarWeather::Pulses { period_s, heat: [least, most] } => {
                forecast.activity = 0.5 - 0.5 * libm::cosf(TAU * time_s / period_s);
                rays.heat = least + (most - least) * forecast.activity;
            }
            StarWeather::Charges { charge_per_s } => rays.charge_per_s = charge_per_s,
        }
        Some(Forecast { rays: Some(rays), ..forecast })
    }
}
