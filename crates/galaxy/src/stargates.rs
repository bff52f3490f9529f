//! Stargates, and their addresses: an address is the RSA signature of a square.

use std::{fmt, ops::Range, str::FromStr};

use num_modular::ModularPow;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{Galaxy, Square, StarClass, square::LEVELS};

/// A modulus fits in an address's 36 bits, and is above every valid plaintext.
const MODULI: Range<u64> = 37_007_443_251..1 << 36;
/// The bit above the two coordinates, which is set in every valid plaintext.
const MARKER_BIT: u64 = 1 << (2 * LEVELS);
/// Hardly any system that is younger than this has a gate.
const YOUNG_GYR: f64 = 0.2;
const GATE_CHANCE_IF_YOUNG: f64 = 0.03;
/// The chance of a gate in an older system. One with a white dwarf always has a gate.
const GATE_CHANCE: f64 = 0.6;

/// A stargate's address, which is twelve octal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address(u64);

/// Why a text is not an [`Address`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the error messages describe the variants")]
pub enum AddressError {
    #[error("an address is octal, so its digits run from 0 to 7 and it has no {0}")]
    NotOctal(char),
    #[error("an address has only digits, spaces and dashes, and no {0:?}")]
    NotADigit(char),
    #[error("an address has 12 digits, and this has {0}")]
    Length(usize),
}

impl Address {
    /// The number of digits in an address.
    pub const DIGITS: usize = 12;

    /// The address with these digits. Only the lowest three bits of each digit count.
    pub fn from_digits(digits: [u8; Self::DIGITS]) -> Self {
        Self(digits.iter().fold(0, |sum, &digit| sum << 3 | u64::from(digit & 7)))
    }

    /// The digits, in the order in which they are dialled.
    pub fn digits(self) -> [u8; Self::DIGITS] {
        std::array::from_fn(|place| (self.0 >> (3 * (Self::DIGITS - 1 - place)) & 7) as u8)
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let is_separator =
            |symbol: &char| symbol.is_whitespace() || matches!(symbol, '-' | '‐'..='―' | '−');
        let symbols = text.chars().filter(|symbol| !is_separator(symbol));
        let digit = |symbol: char| match symbol.to_digit(10) {
            Some(digit @ ..8) => Ok(digit as u8),
            Some(_) => Err(AddressError::NotOctal(symbol)),
            None => Err(AddressError::NotADigit(symbol)),
        };
        let digits = symbols.map(digit).collect::<Result<Vec<_>, _>>()?;
        digits
            .as_slice()
            .try_into()
            .map(Self::from_digits)
            .map_err(|_| AddressError::Length(digits.len()))
    }
}

impl TryFrom<String> for Address {
    type Error = AddressError;

    fn try_from(text: String) -> Result<Self, AddressError> {
        text.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:012o}", self.0)
    }
}

/// The result of dialling an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DialResponse {
    /// The address is that of the gate that dialled it.
    Own,
    /// The address is not below the modulus.
    TooLarge,
    /// The address is the signature of no square.
    Malformed,
    /// The addressed square has no star, or no gate.
    NoGate,
    /// The far gate is locked.
    Locked,
    /// The gate opens.
    Open,
}

/// The RSA keys of one galaxy's gates. The public exponent is 3.
#[derive(Clone, Copy, Debug)]
pub struct GateKey {
    modulus: u64,
    secret: u64,
}

impl GateKey {
    /// The keys for two primes, which must both be 2 mod 3.
    pub fn new(p: u32, q: u32) -> Self {
        let [p, q] = [p, q].map(|prime| u64::from(prime.max(2)));
        Self { modulus: p * q, secret: (p - 1) * (q - 1) / 3 * 2 + 1 }
    }

    pub(crate) fn draw(rng: &mut impl Rng) -> Self {
        let mut prime = |bits: u32| loop {
            let number = rng.random_range(1 << (bits - 1)..1 << bits);
            if number % 3 == 2 && primal_check::miller_rabin(u64::from(number)) {
                return number;
            }
        };
        loop {
            let key = Self::new(prime(19), prime(18));
            if MODULI.contains(&key.modulus) {
                return key;
            }
        }
    }

    /// The product of the primes, which every gate knows.
    pub fn modulus(self) -> u64 {
        self.modulus
    }

    /// The address of a square.
    pub fn address(self, square: Square) -> Address {
        let plaintext =
            MARKER_BIT | u64::from(square.coords().x) << LEVELS | u64::from(square.coords().y);
        Address(plaintext.powm(self.secret, &self.modulus))
    }

    /// The square that `address` is the signature of, or why there is none.
    pub fn square(self, address: Address) -> Result<Square, DialResponse> {
        if address.0 >= self.modulus {
            return Err(DialResponse::TooLarge);
        }
        let plaintext = address.0.powm(3, &self.modulus);
        if plaintext / MARKER_BIT != 1 {
            return Err(DialResponse::Malformed);
        }
        Ok(Square([plaintext >> LEVELS, plaintext].map(|bits| (bits % (1 << LEVELS)) as u32)))
    }
}

/// The stargate of a system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stargate {
    /// The address that dials the gate.
    pub address: Address,
    /// Whether the gate refuses those who have not visited it.
    pub is_locked: bool,
    /// Whether the system is too young to have a gate, which makes the gate a discovery.
    pub is_anomaly: bool,
}

impl Galaxy {
    /// The keys of the galaxy's stargates.
    pub fn gate_key(&self) -> GateKey {
        self.gate_key
    }

    /// The stargate at `square`, if there is one. Home always has one.
    pub fn stargate(&self, square: Square) -> Option<Stargate> {
        if !self.has_system(square) {
            return None;
        }
        let system = self.system(square);
        let mut rng = self.rng("stargate", square);
        let is_guaranteed = square == self.home()
            || system.stars().any(|(_, star)| star.class == StarClass::WhiteDwarf);
        let is_young = system.age_gyr() < YOUNG_GYR && !is_guaranteed;
        let chance = if is_young { GATE_CHANCE_IF_YOUNG } else { GATE_CHANCE };
        let has_gate = rng.random_bool(chance) || is_guaranteed;
        has_gate.then(|| Stargate {
            address: self.gate_key.address(square),
            is_locked: rng.random_ratio(1, 3),
            is_anomaly: is_young,
        })
    }

    /// Dials `address` from the gate at `from`. Also returns the square that the address names, if any.
    pub fn dial(&self, from: Option<Square>, address: Address) -> (DialResponse, Option<Square>) {
        let to = match self.gate_key.square(address) {
            Ok(to) => to,
            Err(response) => return (response, None),
        };
        let response = match self.stargate(to) {
            None => DialResponse::NoGate,
            Some(_) if from == Some(to) => DialResponse::Own,
            Some(gate) if gate.is_locked => DialResponse::Locked,
            Some(_) => DialResponse::Open,
        };
        (response, Some(to))
    }
}
