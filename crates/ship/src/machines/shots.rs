//! What guns fire, and what blows up.

use std::num::NonZeroU8;

use serde::Deserialize;

use crate::number;

/// What a gun fires.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shot {
    /// A pulse of light that arrives at once.
    Beam(Beam),
    /// A projectile, which takes time to arrive.
    Shell(Shell),
}

/// How a gun's shots look and sound. It changes nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each is named for the stock gun that has it")]
pub enum ShotStyle {
    #[default]
    Plain,
    Heavy,
    Turret,
    Lance,
    Neutron,
    Flak,
    Driver,
    Missile,
    Mine,
    Plasma,
    Antimatter,
    Stasis,
    Bubble,
    Lunging,
    Railgun,
    Siege,
    BeamLance,
    FlakBattery,
    TwinTurret,
    BeamTurret,
    Sting,
    GreatSting,
    MissilePod,
}

/// Shots that leave a gun together, evenly spread, for the cost and the heat of one.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fan {
    /// The number of shots.
    pub shots: NonZeroU8,
    /// The angle from the first shot to the last.
    #[serde(deserialize_with = "number::up_to::<360, _>")]
    pub arc_deg: f32,
}

impl Fan {
    /// A shot by itself.
    pub const SINGLE: Self = Self { shots: NonZeroU8::MIN, arc_deg: 0.0 };

    /// The angle of each shot from the barrel.
    pub(crate) fn angles_rad(self) -> impl Iterator<Item = f32> {
        let gaps = f32::from(self.shots.get() - 1);
        let step_rad = self.arc_deg.to_radians() / gaps.max(1.0);
        (0..self.shots.get()).map(move |shot| (f32::from(shot) - gaps / 2.0) * step_rad)
    }
}

/// A charge that a gun spends as it fires, and slowly regains.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Burst {
    /// The shots that a full charge holds.
    pub shots: NonZeroU8,
    /// The time that the gun takes to charge from empty to full.
    #[serde(deserialize_with = "number::positive")]
    pub recharge_s: f32,
}

/// One pulse of a laser.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beam {
    /// The damage to the part that the beam hits.
    #[serde(deserialize_with = "number::not_negative")]
    pub damage: f32,
    /// The heat put into the part that the beam hits.
    #[serde(deserialize_with = "number::not_negative")]
    pub heat_mj: f32,
    /// The impulse that drags the two ships together, in kilonewton seconds.
    #[serde(default, deserialize_with = "number::up_to::<10_000, _>")]
    pub pull_kns: f32,
    /// Whether the beam passes all plating, and hits the first gun, engine, store or core.
    #[serde(default)]
    pub passes_armour: bool,
}

/// A cannon's shell.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shell {
    /// The shell's speed on leaving the gun.
    #[serde(deserialize_with = "number::from_one_to::<2000, _>")]
    pub speed_m_s: f32,
    /// The shell's mass, which sets both the recoil and the push on the target.
    #[serde(deserialize_with = "number::up_to::<10_000, _>")]
    pub mass_kg: f32,
    /// The damage to the part that the shell hits.
    #[serde(deserialize_with = "number::not_negative")]
    pub damage: f32,
    /// The explosion inside the ship that the shell hits.
    pub blast: Explosive,
    /// If above zero, the shell is a mine, which comes to rest and waits this long for a foe.
    #[serde(rename = "lurks_s", default, deserialize_with = "number::up_to::<120, _>")]
    pub mine_lifetime_s: f32,
    /// If above zero, the shell is a missile, which turns this fast toward the nearest foe.
    #[serde(default, deserialize_with = "number::up_to::<3600, _>")]
    pub homing_deg_s: f32,
    /// The heat put into a part at the centre of the blast.
    #[serde(default, deserialize_with = "number::not_negative")]
    pub heat_mj: f32,
    /// Whether the shell is a stasis slug, which cannot be shot down and goes on through the parts
    /// that it destroys until its damage is spent.
    #[serde(default)]
    pub stasis: bool,
    /// Whether the blast destroys every part that it reaches, however tough. Its damage then
    /// matters only to a shield.
    #[serde(default)]
    pub bubble: bool,
}

/// An explosion.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Explosive {
    /// The distance at which the damage has fallen to zero.
    #[serde(deserialize_with = "number::from_one_to::<100, _>")]
    pub radius_m: f32,
    /// The damage to a part at the centre of the explosion.
    #[serde(deserialize_with = "number::not_negative")]
    pub damage: f32,
}

impl Explosive {
    /// An explosion of this size.
    pub fn new(radius_m: f32, damage: f32) -> Self {
        Self { radius_m, damage }
    }
}
