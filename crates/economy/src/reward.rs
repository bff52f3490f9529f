//! What destroying a ship pays.

use serde::{Deserialize, Serialize};

use crate::{Pixels, Supplies};

/// The pay for one kill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reward {
    pixels: Pixels,
    supplies: Supplies,
}

impl Reward {
    /// A tenth of the `value` of the whole design and of what it `held` as its core died,
    /// rounded down.
    pub fn for_kill(value: Pixels, held: Supplies) -> Self {
        Self {
            pixels: Pixels::new(value.count() / 10),
            supplies: Supplies::from_fn(|resource| held[resource].share(1, 10)),
        }
    }

    /// The Pixels paid.
    pub fn pixels(&self) -> Pixels {
        self.pixels
    }

    /// The resources paid.
    pub fn supplies(&self) -> Supplies {
        self.supplies
    }
}
