//! The wandering region: a pocket of space that calls at one star of each tier in turn.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2};
use hullsong_content::ShipFamily;
use hullsong_galaxy::{Galaxy, Square, TIERS};
use hullsong_ship::{TICK_S, ticks};
use hullsong_starsystem::Resident;
use rand::RngExt;

const PARKED_S: f32 = 200.0;
const MOVING_S: f32 = 25.0;
const HULKS: usize = 4;
const HULK_RING_PS: f32 = 8.0;

/// Where the wandering region is on its round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timetable {
    /// The system that the region is parked in, or has just left.
    pub stop: Square,
    /// The system that it calls at next.
    pub next: Square,
    /// Whether the region is parked at `stop`.
    pub is_parked: bool,
    /// The seconds until the region leaves if it is parked, and until it arrives if not.
    pub left_s: f32,
    /// The region's position in the galaxy.
    pub position_ly: DVec2,
}

impl Timetable {
    /// The timetable at a `tick` of the run. In each tier but the last, the region calls at the
    /// second system of the route to the centre.
    pub(crate) fn at(tick: u64, galaxy: &Galaxy) -> Self {
        let period = u64::from(ticks(PARKED_S + MOVING_S));
        let since_arrival_s = (tick % period) as f32 * TICK_S;
        let [stop, next] = [tick / period, tick / period + 1].map(|call| {
            let tier = 1 + (call % u64::from(TIERS - 1)) as u32;
            let route = galaxy.route_to_centre().iter().copied();
            route.filter(|&system| galaxy.tier(system) == tier).nth(1).unwrap_or(galaxy.home())
        });
        let fraction_moved = (since_arrival_s - PARKED_S) / MOVING_S;
        let is_parked = fraction_moved < 0.0;
        Self {
            stop,
            next,
            is_parked,
            left_s: PARKED_S - since_arrival_s + if is_parked { 0.0 } else { MOVING_S },
            position_ly: stop.middle().lerp(next.middle(), fraction_moved.max(0.0).into()),
        }
    }

    /// Where the region's hulk at `index` lies in its arena, and the hulk's angle.
    pub fn hulk_placement(index: usize, ps: f32) -> (Vec2, f32) {
        let angle = 0.6 + TAU * index as f32 / HULKS as f32;
        (Vec2::from_angle(angle) * HULK_RING_PS * ps, angle)
    }
}

/// The hulks in the wandering region. They are of the tier after that in which it is first entered.
pub fn wanderer_hulks(entered_in_tier: u32, galaxy: &Galaxy) -> Vec<Resident> {
    let mut rng = galaxy.rng("pocket", galaxy.home());
    let tier = (entered_in_tier + 1).min(TIERS);
    let hulk = |_| Resident::new(ShipFamily::Hulk, tier, rng.random());
    (0..HULKS).map(hulk).collect()
}
