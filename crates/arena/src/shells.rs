//! Shells and mines.

use glam::Vec2;
use hullsong_pilot::{ShipId, Team};
use hullsong_ship::{Colour, Shell, TICK_S, ticks};
use serde::{Deserialize, Serialize};

use crate::Vessel;

const LURED_PS: f32 = 3.0;
const CREEPS_PS_S: f32 = 2.0;
const MINE_DRAG_PER_S: f32 = 1.2;

/// A shell in flight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FlyingShell {
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) ticks_left: u32,
    pub(crate) shooter: ShipId,
    pub(crate) team: Team,
    colour: Colour,
    pub(crate) shell: Shell,
}

impl FlyingShell {
    pub(crate) fn new(
        from: &Vessel,
        at: Vec2,
        direction: Vec2,
        shell: Shell,
        reach_m: f32,
    ) -> Self {
        Self {
            position: at,
            velocity: from.motion().velocity + direction * shell.speed_m_s,
            ticks_left: ticks(shell.lurks_s.max(reach_m / shell.speed_m_s)).max(1),
            shooter: from.master(),
            team: from.team(),
            colour: from.ship.layout().design().colour(),
            shell,
        }
    }

    /// A mine slows to a halt, and then makes for the nearest foe that comes close.
    pub(crate) fn lurk(&mut self, vessels: &[Vessel], ps: f32) {
        let foes = vessels.iter().filter(|it| it.is_running() && it.team().opposes(self.team));
        let offsets = foes.map(|foe| foe.motion().position - self.position);
        let nearest = offsets.min_by_key(|offset| offset.length_squared().to_bits());
        let lure = nearest.filter(|offset| offset.length() < LURED_PS * ps).unwrap_or_default();
        let wanted = lure.normalize_or_zero() * CREEPS_PS_S * ps;
        self.velocity = self.velocity.lerp(wanted, MINE_DRAG_PER_S * TICK_S);
    }

    /// Whether it is a mine.
    pub fn is_mine(&self) -> bool {
        self.shell.lurks_s > 0.0
    }

    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// How it moves.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// The ship that fired it, or whose drone did.
    pub fn shooter(&self) -> ShipId {
        self.shooter
    }

    /// That ship's colour.
    pub fn colour(&self) -> Colour {
        self.colour
    }
}
