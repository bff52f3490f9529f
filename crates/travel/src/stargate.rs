//! Dialling a stargate.

use hullsong_galaxy::{Address, DialResponse, Galaxy, Square};
use hullsong_ship::{TICK_S, ticks};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::TravelKnowledge;

/// A gate shows its response for this long, and then opens if it is going to.
const RESPONSE_SHOWN_S: f32 = 1.5;
const TICKS_PER_LAMP: usize = 14;
/// In one system of this many, a passing ship dials the gate while the player can listen.
const SYSTEMS_PER_OVERHEARD_DIAL: u32 = 6;
const OVERHEARD_AFTER_S: f32 = 20.0;

/// A stargate that is dialling an address.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Dialling {
    address: Address,
    response: DialResponse,
    /// The square that the address names, if it names one.
    target: Option<Square>,
    ticks: u32,
    is_by_player: bool,
}

/// What a stargate does for the player in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GateEvent {
    /// The lamp at this index lit.
    LampLit(usize),
    /// The gate gave its response.
    Responded(DialResponse),
    /// The gate opened to this system.
    Opened(Square),
}

impl Dialling {
    /// The player dials an `address` in the system `here`. A locked gate opens to a player who
    /// `has_visited` its system.
    pub fn by_player(
        address: Address,
        here: Square,
        galaxy: &Galaxy,
        has_visited: impl Fn(Square) -> bool,
    ) -> Self {
        let (response, target) = galaxy.dial(Some(here), address);
        let is_unlocked = response == DialResponse::Locked && target.is_some_and(has_visited);
        let response = if is_unlocked { DialResponse::Open } else { response };
        Self { address, response, target, ticks: 0, is_by_player: true }
    }

    /// Whether a passing ship may dial when the player has been in a system for `visit_ticks`.
    pub fn is_overhearing_due(visit_ticks: u32) -> bool {
        visit_ticks == ticks(OVERHEARD_AFTER_S)
    }

    /// Perhaps lets a passing ship dial the gate of the system `here`, which teaches the player the
    /// address. Returns the dialling and the system that it reaches.
    pub fn overheard(
        here: Square,
        galaxy: &Galaxy,
        knowledge: &mut TravelKnowledge,
    ) -> Option<(Self, Square)> {
        let mut rng = galaxy.rng("overheard", here);
        if !rng.random_ratio(1, SYSTEMS_PER_OVERHEARD_DIAL) || here == galaxy.home() {
            return None;
        }
        let target = knowledge.overhear_address(here, galaxy, &mut rng)?;
        let dialling = Self {
            address: galaxy.gate_key().address(target),
            response: DialResponse::Open,
            target: Some(target),
            ticks: 0,
            is_by_player: false,
        };
        Some((dialling, target))
    }

    /// The address that was dialled.
    pub fn address(&self) -> Address {
        self.address
    }

    /// How many of the gate's lamps are lit. They light only for the address of another square.
    pub fn lamps(&self) -> usize {
        if self.target.is_some() && self.response != DialResponse::Own {
            (self.ticks as usize / TICKS_PER_LAMP).min(Address::DIGITS)
        } else {
            0
        }
    }

    /// The gate's response once it has come, and the seconds since it did.
    pub fn response(&self) -> Option<(DialResponse, f32)> {
        // Each response has its own delay, which a player can learn to tell them by.
        let delay_s = match self.response {
            DialResponse::TooLarge => 0.0,
            DialResponse::Own => 0.7,
            DialResponse::Malformed => 1.6,
            DialResponse::NoGate => 3.2,
            DialResponse::Open => 3.8,
            DialResponse::Locked => 4.6,
        };
        Some((self.response, self.ticks.checked_sub(ticks(delay_s))? as f32 * TICK_S))
    }

    /// Advances by one tick. Returns the dialling unless it is over, and what the player notices.
    pub fn step(self) -> (Option<Self>, Vec<GateEvent>) {
        let next = Self { ticks: self.ticks.saturating_add(1), ..self };
        let is_over = self.response().is_some_and(|(_, shown_s)| shown_s >= RESPONSE_SHOWN_S);
        let mut events = Vec::new();
        if self.is_by_player {
            if let Some((response, 0.0)) = self.response() {
                events.push(GateEvent::Responded(response));
            }
            if is_over && self.response == DialResponse::Open {
                events.extend(self.target.map(GateEvent::Opened));
            }
            if next.lamps() > self.lamps() {
                events.push(GateEvent::LampLit(self.lamps()));
            }
        }
        ((!is_over).then_some(next), events)
    }
}
