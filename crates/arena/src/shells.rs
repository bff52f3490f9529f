//! Shells, missiles and mines.

use glam::Vec2;
use hullsong_pilot::{SPOTS_PS, Search, ShipId, Team};
use hullsong_ship::{Colour, Shell, Style, TICK_S, Veiling, ticks};
use serde::{Deserialize, Serialize};

use crate::{Vessel, targets::Targets, vessel::Culprit};

const LURED_PS: f32 = 4.0;
const CREEPS_PS_S: f32 = 3.2;
const MINE_DRAG_PER_S: f32 = 2.0;

/// A shell in flight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FlyingShell {
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) ticks_left: u32,
    pub(crate) shooter: Culprit,
    pub(crate) team: Team,
    colour: Colour,
    pub(crate) shell: Shell,
    style: Style,
}

impl FlyingShell {
    pub(crate) fn new(
        from: &Vessel,
        at: Vec2,
        direction: Vec2,
        shell: Shell,
        reach_m: f32,
        style: Style,
    ) -> Self {
        Self {
            position: at,
            velocity: from.motion().velocity + direction * shell.speed_m_s,
            ticks_left: ticks(shell.lurks_s.max(reach_m / shell.speed_m_s)).max(1),
            shooter: from.culprit(),
            style,
            team: from.team(),
            colour: from.ship.layout().design().colour(),
            shell,
        }
    }

    /// A missile turns toward the nearest foe. A mine slows to a halt, and then makes for one that
    /// comes close. Neither sees through a cloak.
    pub(crate) fn steer(&mut self, vessels: &[Vessel], prey: &Targets, ps: f32) {
        let nearest = |within_ps: f32| {
            let search = Search {
                from: self.position,
                range_m: within_ps * ps,
                enemies_of: Some(self.team),
            };
            let foe = prey.nearest(vessels, search, |foe| !foe.ship.is_veiled(Veiling::Cloak))?;
            Some((foe.motion().position - self.position, foe.motion().velocity))
        };
        if self.is_mine() {
            let (offset, velocity) = nearest(LURED_PS).unwrap_or_default();
            let led = offset + velocity * offset.length() / (2.0 * CREEPS_PS_S * ps);
            let wanted = led.normalize_or_zero() * CREEPS_PS_S * ps;
            self.velocity = self.velocity.lerp(wanted, MINE_DRAG_PER_S * TICK_S);
        } else if self.shell.homing_deg_s > 0.0
            && let Some((offset, velocity)) = nearest(SPOTS_PS)
        {
            let led = offset + velocity * offset.length() / self.velocity.length().max(1.0);
            let most_rad = self.shell.homing_deg_s.to_radians() * TICK_S;
            let gap_rad = libm::atan2f(self.velocity.perp_dot(led), self.velocity.dot(led));
            self.velocity =
                Vec2::from_angle(gap_rad.clamp(-most_rad, most_rad)).rotate(self.velocity);
        }
    }

    /// How it looks.
    pub fn style(&self) -> Style {
        self.style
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
        self.shooter.ship
    }

    /// That ship's colour.
    pub fn colour(&self) -> Colour {
        self.colour
    }
}
