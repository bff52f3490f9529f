//! The fixed prices. Every total is rounded in the seller's favour, so splitting a deal gains nothing.

use crate::{Amount, Pixels, Resource};

impl Pixels {
    /// What selling a salvaged part of this price pays: 10%, rounded down.
    pub fn salvage_pay(self) -> Self {
        Self::new(self.count() / 10)
    }

    /// What it costs to repair or rebuild parts of this value: a tenth.
    pub fn repair_fee(self) -> Self {
        Self::new(self.count().div_ceil(10))
    }

    /// What removing parts of this value pays back: all but [`Self::repair_fee`].
    pub fn refund(self) -> Self {
        self - self.repair_fee()
    }
}

impl Resource {
    /// The price of the resource, as a number of units and the Pixels that they cost.
    pub const fn rate(self) -> (u64, Pixels) {
        match self {
            Self::Fuel => (2, Pixels::new(1)),
            Self::Ammo => (2, Pixels::new(5)),
            Self::Electricity => (1, Pixels::new(10)),
        }
    }

    /// What a shop asks for an `amount`.
    pub fn price(self, amount: Amount) -> Pixels {
        let (units, pixels) = self.rate();
        Pixels::new(amount.thousandths().saturating_mul(pixels.count()).div_ceil(1000 * units))
    }

    /// The most of the resource that a `budget` buys.
    pub fn most_for(self, budget: Pixels) -> Amount {
        let (units, pixels) = self.rate();
        Amount::from_thousandths(budget.count().saturating_mul(1000 * units) / pixels.count())
    }
}
