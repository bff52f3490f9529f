//! The player's autopilot, and fast-forward, which share the job of making a system quick to cross.

mod pathfinding;

use hullsong_economy::checked;
use hullsong_pilot::{AutopilotTarget, FlightEnvelope, Helm, Motion};
use hullsong_ship::ticks;
use serde::{Deserialize, Serialize};

pub use self::pathfinding::Destination;
use self::pathfinding::Pathfinder;
use super::{Refusal, RunEvent, TravelView, refusal::require};

/// The autopilot speeds time up until a trip would take this many real seconds.
const TRIP_REAL_S: f32 = 7.0;
const MIN_TRIP_TIME_SCALE: u32 = 3;
const MAX_TRIP_TIME_SCALE: u32 = 240;
const FAST_FORWARD_TIME_SCALE: u32 = 8;
/// Time runs at its normal speed while an enemy is within this.
const ENEMY_NEAR_PS: f32 = 16.0;
/// Fast-forward stops if the ship would hit a star or a planet within this time.
const COLLISION_WARNING_S: f32 = 3.0;
/// The ship has arrived within this distance of its target, if it is also slow enough.
const ARRIVED_PS: f32 = 1.0;
const ARRIVED_PS_S: f32 = 0.8;
/// A ship that must turn to thrust trails behind a moon's curve, so it need only get this near.
const ROUGHLY_ARRIVED_PS: f32 = 4.0;
/// The autopilot gives up when the ship has got no nearer for this long, plus a number of its lags.
const GIVE_UP_S: f32 = 240.0;
const GIVE_UP_LAGS: f32 = 40.0;

/// A flight that the autopilot is making.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Trip {
    destination: Destination,
    time_scale: u32,
}

/// Where the autopilot keeps a ship that flight assist could not hold still.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Hold {
    At(Destination),
    /// Wherever the ship is, or as near to there as is safe.
    InPlace,
}

/// The nearest that the ship has been to its target on this trip.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct ClosestApproach {
    #[serde(deserialize_with = "checked::quantity")]
    distance_m: f32,
    ticks_since: u32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Autopilot {
    trip: Option<Trip>,
    closest_approach: Option<ClosestApproach>,
    /// Set from the end of a trip until the player steers.
    hold: Option<Hold>,
    is_fast_forward: bool,
    /// Whether the player has steered since the ship arrived in the system or ended a trip.
    has_player_steered: bool,
}

/// What the caller must do after a tick of the autopilot.
pub(super) struct Steering {
    /// Where the ship's pilot should make for.
    pub(super) target: Option<AutopilotTarget>,
    /// How the trip ended, if it did in this tick.
    pub(super) ending: Option<RunEvent>,
}

impl Autopilot {
    pub(super) fn view(self, travel: TravelView) -> AutopilotView {
        AutopilotView { autopilot: self, travel }
    }

    pub(super) fn engage(&mut self, destination: Destination) {
        self.disengage();
        self.trip = Some(Trip { destination, time_scale: MIN_TRIP_TIME_SCALE });
    }

    pub(super) fn disengage(&mut self) {
        *self = Self { trip: None, closest_approach: None, hold: None, ..*self };
    }

    pub(super) fn hold_in_place(&mut self) {
        self.hold = Some(Hold::InPlace);
    }

    pub(super) fn set_fast_forward(&mut self, is_on: bool) {
        self.is_fast_forward = is_on;
    }

    /// Keeps flight assist on until the player first steers, so that a ship does not fall into the
    /// star that it arrives beside.
    pub(super) fn assist_until_steered(&mut self, helm: Helm) -> Helm {
        self.has_player_steered |= helm.is_moving();
        Helm { flight_assist: helm.flight_assist || !self.has_player_steered, ..helm }
    }

    /// Follows the trip or holds the ship, for one tick.
    pub(super) fn step(&mut self, travel: TravelView) -> Steering {
        let pathfinder = Pathfinder::new(travel);
        let idle = Steering { target: None, ending: None };
        if self.trip.is_none() && !self.view(travel).is_holding() {
            return idle;
        }
        let Some((own, envelope)) = travel.system.player.motion().zip(pathfinder.envelope()) else {
            self.disengage();
            return idle;
        };
        let (target, ending) =
            match self.trip.map(|trip| self.follow(trip, &own, &envelope, pathfinder)) {
                Some(Ok(target)) => (Some(target), None),
                Some(Err((hold, ending))) => {
                    // A ship that needs no holding now may yet lose a thruster.
                    let hold =
                        if pathfinder.can_hover_with_assist() { Hold::InPlace } else { hold };
                    *self = Self { hold: Some(hold), ..Self::default() };
                    (None, Some(ending))
                }
                None => (None, None),
            };
        let target = target.or_else(|| self.view(travel).holding_target(&own));
        Steering { target: target.map(|target| pathfinder.detour(&own, target, &envelope)), ending }
    }

    /// Returns the target while the ship is on its way, and otherwise how to hold it and why it stopped.
    fn follow(
        &mut self,
        trip: Trip,
        own: &Motion,
        envelope: &FlightEnvelope,
        pathfinder: Pathfinder,
    ) -> Result<AutopilotTarget, (Hold, RunEvent)> {
        let give_up = |refusal| (Hold::InPlace, RunEvent::Refused(refusal));
        let target = pathfinder.check_trip(trip.destination).map_err(give_up)?;
        let distance_m = own.position.distance(target.at);
        let ps = pathfinder.ps();
        let is_rough = envelope.must_turn() && matches!(trip.destination, Destination::Body(_));
        let arrived_ps = if is_rough { ROUGHLY_ARRIVED_PS } else { ARRIVED_PS };
        // A ship that is slow to respond must also be too slow to drift off meanwhile.
        let arrived_ps_s = ARRIVED_PS_S.min(2.0 * arrived_ps / envelope.lag_s());
        if distance_m < arrived_ps * ps
            && own.velocity.distance(target.velocity) < arrived_ps_s * ps
        {
            return Err((Hold::At(trip.destination), RunEvent::AutopilotArrived));
        }
        let closest = match self.closest_approach {
            Some(closest) if distance_m > closest.distance_m - ps => {
                ClosestApproach { ticks_since: closest.ticks_since.saturating_add(1), ..closest }
            }
            Some(_) | None => ClosestApproach { distance_m, ticks_since: 0 },
        };
        if closest.ticks_since > ticks(GIVE_UP_S + GIVE_UP_LAGS * envelope.lag_s()) {
            return Err(give_up(Refusal::NoProgress));
        }
        // Damage on the way can make the rest of the trip far longer.
        let time_scale =
            trip.time_scale.max((envelope.trip_s(distance_m) / TRIP_REAL_S).ceil() as u32);
        self.trip = Some(Trip { time_scale, ..trip });
        self.closest_approach = Some(closest);
        Ok(target)
    }
}

/// A read-only view of the autopilot and fast-forward.
#[derive(Clone, Copy)]
pub struct AutopilotView<'a> {
    autopilot: Autopilot,
    travel: TravelView<'a>,
}

impl AutopilotView<'_> {
    /// Where the autopilot is flying to, while it is on.
    pub fn destination(self) -> Option<Destination> {
        self.autopilot.trip.map(|trip| trip.destination)
    }

    /// Where the autopilot would stop at a `destination`.
    pub fn target_of(self, destination: Destination) -> Option<AutopilotTarget> {
        Pathfinder::new(self.travel).target_of(destination)
    }

    /// Whether the autopilot has ended its trip, and holds the ship still until the player steers.
    pub fn is_holding(self) -> bool {
        self.autopilot.hold.is_some() && !self.can_hover_with_assist()
    }

    /// Whether the player has turned fast-forward on.
    pub fn is_fast_forward(self) -> bool {
        self.autopilot.is_fast_forward
    }

    /// How many ticks should pass in the real time of one.
    pub fn time_scale(self) -> u32 {
        let of_trip = self.autopilot.trip.map(|trip| trip.time_scale.min(MAX_TRIP_TIME_SCALE));
        let wanted = of_trip.max(self.is_fast_forward().then_some(FAST_FORWARD_TIME_SCALE));
        let allowed = wanted.filter(|_| self.check_fast_forward().is_ok());
        allowed.or(self.travel.transit().map(|transit| transit.time_scale())).unwrap_or(1).max(1)
    }

    /// Whether flight assist alone would keep the ship where it is.
    pub(super) fn can_hover_with_assist(self) -> bool {
        Pathfinder::new(self.travel).can_hover_with_assist()
    }

    pub(super) fn check_trip(self, destination: Destination) -> Result<AutopilotTarget, Refusal> {
        Pathfinder::new(self.travel).check_trip(destination)
    }

    /// Checks that it is safe for time to run faster.
    pub(super) fn check_fast_forward(self) -> Result<(), Refusal> {
        let system = self.travel.system;
        let own = system.player.vessel().ok_or(Refusal::NoShip)?;
        let transit = self.travel.transit();
        require(transit.is_none_or(|trip| trip.way().allows_fast_forward()), Refusal::UnderWay)?;
        let position = own.motion().position;
        let near_m = ENEMY_NEAR_PS * system.arena().ps();
        let is_enemy_near = system.player.is_alerted()
            || system
                .enemies_near()
                .any(|enemy| enemy.motion().position.distance(position) < near_m);
        require(!is_enemy_near, Refusal::EnemyNear)?;
        let ahead = own.motion().after(COLLISION_WARNING_S).position;
        let is_falling = own.landed_on().is_none()
            && system.arena().environment().space.raycast(position, ahead).is_some();
        let forecast = system.live().forecast(system.content()).unwrap_or_default();
        // The autopilot steers clear of a fall, and heads for shelter, by itself.
        let needs_player =
            self.destination().is_none() && (is_falling || forecast.flare_in_s.is_some());
        require(!needs_player && forecast.flare_left_s.is_none(), Refusal::InDanger)
    }

    fn holding_target(self, own: &Motion) -> Option<AutopilotTarget> {
        let at_destination = match self.autopilot.hold.filter(|_| self.is_holding())? {
            Hold::At(destination) => self.check_trip(destination).ok(),
            Hold::InPlace => None,
        };
        let velocity = self.travel.system.arena().environment().space.rest_velocity(own.position);
        at_destination.or(Some(AutopilotTarget { at: own.position, velocity }))
    }
}
