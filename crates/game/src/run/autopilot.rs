//! The player's autopilot: which trips it takes on, and when one is over.

use hullsong_arena::{Arena, Event as Fight, Weapon};
use hullsong_pilot::{Berth, Envelope, Motion};
use hullsong_ship::ticks;
use serde::{Deserialize, Serialize};

use super::{Destination, News, Refusal, RunView, Turn};

/// It speeds time up until the trip would take this long.
const FELT_S: f32 = 7.0;
const LEAST_PACE: u32 = 3;
/// It has arrived within this of its berth, and below this speed against it.
const ARRIVED_PS: f32 = 1.0;
const ARRIVED_PS_S: f32 = 0.8;
/// Beside a globe, a ship that must turn need only be this near: it trails behind a moon's curve.
const ROUGHLY_ARRIVED_PS: f32 = 4.0;
/// It gives up after this long, and this many of the ship's lags, without getting a length nearer.
const PATIENCE_S: f32 = 240.0;
const PATIENCE_LAGS: f32 = 40.0;
/// An awkward ship's first seconds are tried on a copy of the game.
const REHEARSED_S: f32 = 30.0;

/// Where the autopilot keeps a ship that flight assist could not hold.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Hold {
    At(Destination),
    /// Wherever it is, or as near to that as is safe.
    InPlace,
}

/// The nearest that the ship has been to its berth on this trip.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Headway {
    range_m: f32,
    ticks_since: u32,
}

impl RunView<'_> {
    /// Whether the autopilot has ended its trip, and holds the ship still until the player moves.
    pub fn is_held_by_the_autopilot(self) -> bool {
        self.run.here.cruise.hold.is_some() && !self.hovers_unaided()
    }

    /// Where a trip would end, or why the ship as it is now cannot make it.
    pub(super) fn check_trip(self, destination: Destination) -> Result<Berth, Refusal> {
        let envelope = self.arena.envelope(self.run.player).ok_or(Refusal::NoShip)?;
        let berth = self.berth(destination).ok_or(Refusal::Nowhere)?;
        if !envelope.can_travel() {
            Err(Refusal::TooLittleThrust)
        } else if self.is_too_deep(berth.at, &envelope) {
            Err(Refusal::TooMuchGravity)
        } else {
            Ok(berth)
        }
    }

    /// Whether flight assist alone would keep the ship where it is.
    pub(super) fn hovers_unaided(self) -> bool {
        let Some(own) = self.arena.vessel(self.run.player) else { return true };
        let pull = self.arena.environment().space.pull_on(own.ship(), own.motion().position);
        self.arena.envelope(own.id()).is_some_and(|envelope| envelope.hovers_unaided(pull.length()))
    }

    /// Whether the autopilot, as it is set now, gets the ship safely through its first seconds.
    /// That depends on how the ship lies, spins and falls, so it is flown on a copy with no enemies.
    pub(super) fn survives_a_rehearsal(self) -> bool {
        let (player, content) = (self.run.player, self.content);
        let copy = Arena::restore(self.arena.record(), None, content.rules(), content.catalogue());
        let Ok(mut arena) = copy else { return false };
        for other in self.arena.vessels().iter().filter(|other| other.id() != player) {
            if !other.is_moored() || other.pilot().target().is_some() {
                arena.leave(other.id());
            }
        }
        let mut run = self.run.clone();
        for _ in 0..ticks(REHEARSED_S) {
            Turn { run: &mut run, arena: &mut arena, content, events: &mut Vec::new() }
                .work_the_autopilot();
            let environment = run.step_the_sky(&arena, content);
            let has_crashed = arena.step(&environment).iter().any(|event| {
                matches!(*event, Fight::Hit { ship, weapon: Weapon::Ram, .. } if ship == player)
            });
            let Some(at) = arena.vessel(player).map(|own| own.motion().position) else {
                return false;
            };
            let is_burning = environment.space.globes.iter().any(|globe| {
                globe.burns
                    && globe.position.distance(at) < globe.radius_m.midpoint(globe.danger_m())
            });
            if has_crashed || is_burning {
                return false;
            }
        }
        arena.vessel(player).is_some_and(|own| own.landed_on().is_none())
    }
}

impl Turn<'_> {
    pub(super) fn set_out(&mut self, destination: Destination) -> Result<(), Refusal> {
        let before = self.run.here.cruise;
        let cruise = &mut self.run.here.cruise;
        (cruise.bound_for, cruise.hold, cruise.headway) =
            (Some((destination, LEAST_PACE)), None, None);
        if !self.view().hovers_unaided() && !self.view().survives_a_rehearsal() {
            self.run.here.cruise = before;
            return Err(Refusal::WouldCrash);
        }
        self.work_the_autopilot();
        Ok(())
    }

    pub(super) fn switch_off_the_autopilot(&mut self) {
        let cruise = &mut self.run.here.cruise;
        (cruise.bound_for, cruise.hold, cruise.headway) = (None, None, None);
        self.arena.set_berth(self.run.player, None);
    }

    /// Tells the pilot where to make for in the next tick.
    pub(super) fn work_the_autopilot(&mut self) {
        if self.view().destination().is_none() && !self.view().is_held_by_the_autopilot() {
            return self.arena.set_berth(self.run.player, None);
        }
        let own = self.arena.vessel(self.run.player).map(|own| *own.motion());
        let Some((own, envelope)) = own.zip(self.arena.envelope(self.run.player)) else {
            return self.switch_off_the_autopilot();
        };
        let berth = self.follow_the_trip(&own, &envelope).or_else(|| self.berth_to_hold(&own));
        let berth = berth.map(|berth| self.view().detour(&own, berth, &envelope));
        self.arena.set_berth(self.run.player, berth);
    }

    /// The berth, while the ship is still on its way there.
    fn follow_the_trip(&mut self, own: &Motion, envelope: &Envelope) -> Option<Berth> {
        let (destination, pace) = self.run.here.cruise.bound_for?;
        let berth = match self.view().check_trip(destination) {
            Ok(berth) => berth,
            Err(refusal) => return self.end_the_trip(Hold::InPlace, News::Refused(refusal)),
        };
        let (range_m, ps) = (own.position.distance(berth.at), self.arena.ps());
        let is_rough = envelope.must_turn() && matches!(destination, Destination::Member(_));
        let arrived_ps = if is_rough { ROUGHLY_ARRIVED_PS } else { ARRIVED_PS };
        // A ship that is slow to answer must also be too slow to drift out of its berth meanwhile.
        let arrived_ps_s = ARRIVED_PS_S.min(2.0 * arrived_ps / envelope.lag_s());
        if range_m < arrived_ps * ps && own.velocity.distance(berth.velocity) < arrived_ps_s * ps {
            return self.end_the_trip(Hold::At(destination), News::Berthed);
        }
        let headway = match self.run.here.cruise.headway {
            Some(best) if range_m > best.range_m - ps => {
                Headway { ticks_since: best.ticks_since.saturating_add(1), ..best }
            }
            Some(_) | None => Headway { range_m, ticks_since: 0 },
        };
        let patience_s = PATIENCE_S + PATIENCE_LAGS * envelope.lag_s();
        if headway.ticks_since > ticks(patience_s) {
            return self.end_the_trip(Hold::InPlace, News::Refused(Refusal::NoHeadway));
        }
        // Damage on the way can make the rest of the trip far longer.
        let pace = pace.max((envelope.trip_s(range_m) / FELT_S).ceil() as u32);
        let cruise = &mut self.run.here.cruise;
        (cruise.bound_for, cruise.headway) = (Some((destination, pace)), Some(headway));
        Some(berth)
    }

    fn end_the_trip(&mut self, hold: Hold, news: News) -> Option<Berth> {
        self.switch_off_the_autopilot();
        // Even a ship that needs no holding now may yet lose a thruster.
        self.run.here.cruise.hold =
            Some(if self.view().hovers_unaided() { Hold::InPlace } else { hold });
        self.run.here.cruise.is_hurried = false;
        self.run.here.has_moved = false;
        self.give_the_helm();
        self.tell(news);
        None
    }

    fn berth_to_hold(&self, own: &Motion) -> Option<Berth> {
        let berth =
            match self.run.here.cruise.hold.filter(|_| self.view().is_held_by_the_autopilot())? {
                Hold::At(destination) => self.view().check_trip(destination).ok(),
                Hold::InPlace => None,
            };
        let velocity = self.arena.environment().space.rest(own.position);
        berth.or(Some(Berth { at: own.position, velocity }))
    }
}
