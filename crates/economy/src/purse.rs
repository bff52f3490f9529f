//! A player's Pixels.

use serde::{Deserialize, Serialize};

use crate::Pixels;

/// The Pixels that a player holds. Nothing is bought on credit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Purse(Pixels);

/// The Pixels that a [`Purse`] lacks for a payment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortfall(pub Pixels);

impl Purse {
    /// A purse that holds `balance`.
    pub fn new(balance: Pixels) -> Self {
        Self(balance)
    }

    /// The Pixels in the purse.
    pub fn balance(self) -> Pixels {
        self.0
    }

    /// Adds `pixels` to the purse.
    pub fn deposit(&mut self, pixels: Pixels) {
        self.0 += pixels;
    }

    /// Returns `price` if the purse could pay it.
    pub fn afford(self, price: Pixels) -> Result<Pixels, Shortfall> {
        if price <= self.0 { Ok(price) } else { Err(Shortfall(price - self.0)) }
    }

    /// Takes all of `price` from the purse, or nothing.
    pub fn spend(&mut self, price: Pixels) -> Result<(), Shortfall> {
        self.0 = self.0 - self.afford(price)?;
        Ok(())
    }

    /// Takes as much of a `fine` as the purse holds.
    pub fn forfeit(&mut self, fine: Pixels) {
        self.0 = self.0 - fine;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_payment_that_fails_takes_nothing_and_a_fine_takes_what_there_is() {
        let mut purse = Purse::new(Pixels::new(10));
        assert_eq!(purse.spend(Pixels::new(11)), Err(Shortfall(Pixels::new(1))));
        assert_eq!(purse.spend(Pixels::new(4)), Ok(()));
        assert_eq!(purse.balance(), Pixels::new(6));
        purse.forfeit(Pixels::new(100));
        assert_eq!(purse.balance(), Pixels::new(0));
    }
}
