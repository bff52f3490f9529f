//! The pace of time in a system.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Destination, News, Refusal, RunView, Turn, Way,
    autopilot::{Headway, Hold},
};

/// Time runs at its own pace while an enemy is this near.
const NEAR_PS: f32 = 16.0;
/// The whole field lies within this of a portal.
const FAR_OUT_PS: f32 = 75.0;
/// Asked for by hand, it runs this much faster.
const BY_HAND: u32 = 8;
const FASTEST: u32 = 240;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Cruise {
    /// With the pace of time that suits the trip.
    pub(super) bound_for: Option<(Destination, u32)>,
    pub(super) is_hurried: bool,
    /// Set from the end of a trip until the player moves.
    #[serde(default)]
    pub(super) hold: Option<Hold>,
    #[serde(default)]
    pub(super) headway: Option<Headway>,
}

/// The autopilot, and the pace of time.
impl RunView<'_> {
    /// Where the autopilot is bound, while it is on.
    pub fn destination(self) -> Option<Destination> {
        self.run.here.cruise.bound_for.map(|it| it.0)
    }

    /// Whether the ship is far from every portal, or there is none.
    pub fn is_far_out(self) -> bool {
        self.portals().all(|it| !self.is_within(it.1, FAR_OUT_PS * self.arena.ps()))
    }

    /// Whether time may run faster now.
    pub(super) fn may_hurry(self) -> Result<(), Refusal> {
        let own = self.arena.vessel(self.run.player).ok_or(Refusal::NoShip)?;
        if self.passage().is_some_and(|it| it.way() != Way::Wanderer) {
            return Err(Refusal::UnderWay);
        }
        let is_near = |at: Vec2| at.distance(own.motion().position) < NEAR_PS * self.arena.ps();
        if self.is_alerted() || self.enemies_near().any(|it| is_near(it.motion().position)) {
            return Err(Refusal::EnemyNear);
        }
        // The autopilot steers clear by itself.
        let (ahead, space) = (own.motion().after(3.0).position, &self.arena.environment().space);
        let is_falling =
            own.landed_on().is_none() && space.crossing(own.motion().position, ahead).is_some();
        let forecast = self.sky().forecast(self.content).unwrap_or_default();
        let is_warned =
            self.destination().is_none() && (is_falling || forecast.flare_in_s.is_some());
        if is_warned || forecast.flare_left_s.is_some() { Err(Refusal::Peril) } else { Ok(()) }
    }

    /// How many ticks should pass in the time of one.
    pub fn pace(self) -> u32 {
        let Cruise { bound_for, is_hurried, .. } = self.run.here.cruise;
        let wanted = bound_for.map(|it| it.1.min(FASTEST)).max(is_hurried.then_some(BY_HAND));
        wanted
            .filter(|_| self.may_hurry().is_ok())
            .or(self.passage().map(|it| it.pace()))
            .unwrap_or(1)
            .max(1)
    }

    /// Whether the player has asked for faster time.
    pub fn is_hurried(self) -> bool {
        self.run.here.cruise.is_hurried
    }
}

impl Turn<'_> {
    /// Lets time drop back, and keeps the autopilot on its berth.
    pub(super) fn cruise(&mut self) {
        if self.view().is_hurried()
            && let Err(refusal) = self.view().may_hurry()
        {
            self.run.here.cruise.is_hurried = false;
            self.tell(News::TimeSlowed(refusal));
        }
        self.work_the_autopilot();
    }
}
