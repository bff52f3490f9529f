//! Shells, missiles and mines.

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_pilot::{NearestQuery, SIGHT_RANGE_PS, ShipId, Team};
use hullsong_ship::{Colour, FiredShot, Shell, ShotStyle, TICK_S, VeilKind, ticks};
use serde::{Deserialize, Serialize};

use crate::{DamageCause, Vessel, nearest_weak_point, targets::Targets, vessel::DamageSource};

/// A mine moves toward a foe that comes within this range.
const MINE_RANGE_PS: f32 = 4.0;
const MINE_SPEED_PS_S: f32 = 3.2;
const MINE_DRAG_PER_S: f32 = 2.0;

/// A shell in flight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FlyingShell {
    #[serde(deserialize_with = "checked::position")]
    pub(crate) position: Vec2,
    #[serde(deserialize_with = "checked::quantity")]
    pub(crate) velocity: Vec2,
    pub(crate) ticks_left: u32,
    pub(crate) shooter: DamageSource,
    pub(crate) team: Team,
    pub(crate) colour: Colour,
    pub(crate) shell: Shell,
    pub(crate) style: ShotStyle,
    /// The part that fired it.
    #[serde(default)]
    pub(crate) gun: Option<u16>,
    /// How many perks lie between the shell and a gun.
    #[serde(default)]
    pub(crate) generation: u8,
}

impl FlyingShell {
    pub(crate) fn new(
        from: &Vessel,
        at: Vec2,
        direction: Vec2,
        shell: Shell,
        reach_m: f32,
        fired: &FiredShot,
    ) -> Self {
        let lasts_s = shell.mine_lifetime_s.max(reach_m / shell.speed_m_s);
        let gun = fired.part.try_into().ok();
        Self { gun, ..Self::unfired(from, at, direction, shell, fired.gun.style, lasts_s) }
    }

    /// A shell that comes from no gun.
    pub(crate) fn unfired(
        from: &Vessel,
        at: Vec2,
        direction: Vec2,
        shell: Shell,
        style: ShotStyle,
        lasts_s: f32,
    ) -> Self {
        Self {
            position: at,
            velocity: from.motion().velocity + direction * shell.speed_m_s,
            ticks_left: ticks(lasts_s).max(1),
            shooter: from.damage_source(),
            style,
            gun: None,
            generation: 0,
            team: from.team(),
            colour: from.ship.layout().design().livery().accent(),
            shell,
        }
    }

    /// The shell as a missile that turns this fast, and flies this much longer.
    pub(crate) fn homing(self, homing_deg_s: f32, lasts_s: f32) -> Self {
        Self { shell: Shell { homing_deg_s, ..self.shell }, ticks_left: ticks(lasts_s), ..self }
    }

    /// The shell on its way back, as that of the ship that has turned it.
    pub(crate) fn turned_by(self, ship: &Vessel) -> Self {
        let turned = Self::unfired(ship, self.position, Vec2::ZERO, self.shell, self.style, 0.0);
        Self { velocity: -self.velocity, ..turned }
    }

    /// The part of the shooter that fired it. A drone's gun is no part of its mother.
    pub(crate) fn gun_of_shooter(&self) -> Option<usize> {
        self.gun.map(usize::from).filter(|_| !self.shooter.by_drone)
    }

    /// Steers the shell for one tick. A missile turns toward the nearest foe. A mine slows to a
    /// halt, and then makes for a foe that comes close. Neither sees through a cloak.
    pub(crate) fn steer(&mut self, vessels: &[Vessel], targets: &Targets, ps: f32) {
        let nearest = |within_ps: f32| {
            let search = NearestQuery {
                from: self.position,
                range_m: within_ps * ps,
                enemies_of: Some(self.team),
            };
            let foe =
                targets.nearest(vessels, search, |foe| !foe.ship.is_veiled(VeilKind::Cloak))?;
            let point = nearest_weak_point(foe, self.position).unwrap_or(foe.motion().position);
            Some((point - self.position, foe.motion().velocity))
        };
        if self.is_mine() {
            let (offset, velocity) = nearest(MINE_RANGE_PS).unwrap_or_default();
            let led = offset + velocity * offset.length() / (2.0 * MINE_SPEED_PS_S * ps);
            let wanted = led.normalize_or_zero() * MINE_SPEED_PS_S * ps;
            self.velocity = self.velocity.lerp(wanted, MINE_DRAG_PER_S * TICK_S);
        } else if self.is_missile()
            && let Some((offset, velocity)) = nearest(SIGHT_RANGE_PS)
        {
            let led = offset + velocity * offset.length() / self.velocity.length().max(1.0);
            let max_rad = self.shell.homing_deg_s.to_radians() * TICK_S;
            let gap_rad = libm::atan2f(self.velocity.perp_dot(led), self.velocity.dot(led));
            self.velocity =
                Vec2::from_angle(gap_rad.clamp(-max_rad, max_rad)).rotate(self.velocity);
        }
    }

    /// How the shell looks.
    pub fn style(&self) -> ShotStyle {
        self.style
    }

    pub(crate) fn damage_cause(&self) -> DamageCause {
        if self.generation > 0 {
            DamageCause::Perk
        } else {
            DamageCause::Gun(self.gun.map(usize::from))
        }
    }

    pub(crate) fn is_missile(&self) -> bool {
        self.shell.homing_deg_s > 0.0
    }

    /// Whether the shell is a mine.
    pub fn is_mine(&self) -> bool {
        self.shell.mine_lifetime_s > 0.0
    }

    /// The shell's position.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The shell's velocity.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// The ship that fired the shell, or whose drone did.
    pub fn shooter(&self) -> ShipId {
        self.shooter.ship
    }

    /// The colour of the design that fired the shell.
    pub fn colour(&self) -> Colour {
        self.colour
    }
}
