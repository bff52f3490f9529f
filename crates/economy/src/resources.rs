//! Fuel, ammo and electricity, counted in whole thousandths.

use std::{
    iter::Sum,
    ops::{Add, Index, IndexMut, Sub},
};

use serde::{Deserialize, Serialize};

/// One of the three things a ship runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Resource {
    /// Burnt by thrusters and generators.
    Fuel,
    /// Used by cannons.
    Ammo,
    /// Used by lasers.
    Electricity,
}

impl Resource {
    /// Every resource, in the order that screens list them.
    pub const ALL: [Self; 3] = [Self::Fuel, Self::Ammo, Self::Electricity];

    /// The resource's name, with a capital.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Fuel => "Fuel",
            Self::Ammo => "Ammo",
            Self::Electricity => "Electricity",
        }
    }

    /// The resource's name in files and messages.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fuel => "fuel",
            Self::Ammo => "ammo",
            Self::Electricity => "electricity",
        }
    }
}

/// A quantity of one resource. Files give it in units; it is held in whole thousandths, so that
/// nothing is made or lost by rounding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Amount(u64);

impl Amount {
    /// An amount of nothing.
    pub const ZERO: Self = Self(0);

    /// An amount given in thousandths of a unit.
    pub const fn from_thousandths(thousandths: u64) -> Self {
        Self(thousandths)
    }

    /// The amount in thousandths of a unit.
    pub const fn thousandths(self) -> u64 {
        self.0
    }

    /// The amount in units, for showing and estimating.
    pub fn units(self) -> f32 {
        f64::from(self) as f32
    }

    /// The fraction `part / whole` of the amount, rounded down. A share of nothing is nothing.
    pub fn share(self, part: u64, whole: u64) -> Self {
        let scaled = u128::from(self.0) * u128::from(part);
        Self(scaled.checked_div(whole.into()).unwrap_or(0) as u64)
    }
}

impl TryFrom<f64> for Amount {
    type Error = &'static str;

    fn try_from(units: f64) -> Result<Self, Self::Error> {
        if (0.0..=1e12).contains(&units) {
            Ok(Self((units * 1000.0).round() as u64))
        } else {
            Err("must be from 0 to 10^12")
        }
    }
}

impl From<Amount> for f64 {
    fn from(amount: Amount) -> Self {
        amount.0 as f64 / 1000.0
    }
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Subtraction stops at zero.
impl Sub for Amount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// An [`Amount`] of each [`Resource`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Supplies {
    fuel: Amount,
    ammo: Amount,
    electricity: Amount,
}

impl Supplies {
    /// Supplies with the `amount` that a function gives for each resource.
    pub fn from_fn(amount: impl FnMut(Resource) -> Amount) -> Self {
        let [fuel, ammo, electricity] = Resource::ALL.map(amount);
        Self { fuel, ammo, electricity }
    }

    /// Some of one resource and none of the others.
    pub fn of(resource: Resource, amount: Amount) -> Self {
        Self::from_fn(|each| if each == resource { amount } else { Amount::ZERO })
    }
}

impl Index<Resource> for Supplies {
    type Output = Amount;

    fn index(&self, resource: Resource) -> &Amount {
        match resource {
            Resource::Fuel => &self.fuel,
            Resource::Ammo => &self.ammo,
            Resource::Electricity => &self.electricity,
        }
    }
}

impl IndexMut<Resource> for Supplies {
    fn index_mut(&mut self, resource: Resource) -> &mut Amount {
        match resource {
            Resource::Fuel => &mut self.fuel,
            Resource::Ammo => &mut self.ammo,
            Resource::Electricity => &mut self.electricity,
        }
    }
}

impl Sum for Supplies {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self::from_fn(|resource| a[resource] + b[resource]))
    }
}
