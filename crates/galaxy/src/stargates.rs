//! Stargates, and their addresses: an address is the RSA signature of a square.

use std::{fmt, ops::Range, str::FromStr};

use num_modular::ModularPow;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{Galaxy, Square, StarClass, square::LEVELS};

const MODULI: Range<u64> = 37_007_443_251..1 << 36;
/// The bit above the two coordinates.
const MARK: u64 = 1 << (2 * LEVELS);
/// Hardly any star that is younger than this has a gate.
const YOUNG_GYR: f64 = 0.2;
/// The chance of a gate at such a star, and at another that is no white dwarf.
const CHANCES: [f64; 2] = [0.03, 0.6];

/// Twelve octal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address(u64);

/// Why some text is no address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum AddressError {
    #[error("an address is octal, so its digits run from 0 to 7 and it has no {0}")]
    NotOctal(char),
    #[error("an address has only digits, spaces and dashes, and no {0:?}")]
    NotADigit(char),
    #[error("an address has 12 digits, and this has {0}")]
    Length(usize),
}

impl Address {
    /// How many digits one has.
    pub const DIGITS: usize = 12;

    /// The address with these digits, of which only the last three bits count.
    pub fn of_digits(digits: [u8; Self::DIGITS]) -> Self {
        Self(digits.iter().fold(0, |sum, &digit| sum << 3 | u64::from(digit & 7)))
    }

    /// From the first to the last.
    pub fn digits(self) -> [u8; Self::DIGITS] {
        std::array::from_fn(|place| (self.0 >> (3 * (Self::DIGITS - 1 - place)) & 7) as u8)
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let signs =
            text.chars().filter(|it| !it.is_whitespace() && !matches!(it, '-' | '‐'..='―' | '−'));
        let digit = |sign: char| match sign.to_digit(10) {
            Some(digit @ ..8) => Ok(digit as u8),
            Some(_) => Err(AddressError::NotOctal(sign)),
            None => Err(AddressError::NotADigit(sign)),
        };
        let digits = signs.map(digit).collect::<Result<Vec<_>, _>>()?;
        digits
            .as_slice()
            .try_into()
            .map(Self::of_digits)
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

/// What a gate says to an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    /// It is this gate's.
    Own,
    /// It is not below the modulus.
    TooLarge,
    /// It is the signature of no square.
    Malformed,
    /// That square has no star, or no gate.
    NoGate,
    /// The far gate is locked.
    Locked,
    /// It opens.
    Open,
}

/// The keys of one galaxy's gates. The public exponent is 3.
#[derive(Clone, Copy, Debug)]
pub struct GateKey {
    modulus: u64,
    secret: u64,
}

impl GateKey {
    /// The keys of two primes that are both 2 mod 3.
    pub fn new(p: u32, q: u32) -> Self {
        let [p, q] = [p, q].map(|it| u64::from(it.max(2)));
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
        let plain = MARK | u64::from(square.at().x) << LEVELS | u64::from(square.at().y);
        Address(plain.powm(self.secret, &self.modulus))
    }

    /// The square of an address, or why it has none.
    pub fn square(self, address: Address) -> Result<Square, Answer> {
        let plain = address.0.powm(3, &self.modulus);
        match plain / MARK {
            _ if address.0 >= self.modulus => Err(Answer::TooLarge),
            1 => Ok(Square([plain >> LEVELS, plain].map(|it| (it % (1 << LEVELS)) as u32))),
            _ => Err(Answer::Malformed),
        }
    }
}

/// The stargate of a system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gate {
    /// What reaches it.
    pub address: Address,
    /// It answers nobody who has not been there.
    pub is_locked: bool,
    /// Its star is too young to have one.
    pub is_a_find: bool,
}

impl Galaxy {
    /// The keys of its gates.
    pub fn gate_key(&self) -> GateKey {
        self.gate_key
    }

    /// The stargate in a square, if there is one. Home has one.
    pub fn stargate(&self, square: Square) -> Option<Gate> {
        let (system, mut rng) = (
            self.has_system(square).then(|| self.system(square))?,
            self.stream("stargate", square),
        );
        let is_sure =
            square == self.home() || system.stars().any(|it| it.1.class == StarClass::WhiteDwarf);
        let is_young = system.age_gyr() < YOUNG_GYR && !is_sure;
        let is_there = rng.random_bool(CHANCES[usize::from(!is_young)]) || is_sure;
        is_there.then(|| Gate {
            address: self.gate_key.address(square),
            is_locked: rng.random_ratio(1, 3),
            is_a_find: is_young,
        })
    }

    /// What the gate at `from` answers, and the square that the address names, if it names one.
    pub fn dial(&self, from: Option<Square>, address: Address) -> (Answer, Option<Square>) {
        let to = match self.gate_key.square(address) {
            Ok(to) => to,
            Err(answer) => return (answer, None),
        };
        let answer = match self.stargate(to) {
            None => Answer::NoGate,
            Some(_) if from == Some(to) => Answer::Own,
            Some(gate) if gate.is_locked => Answer::Locked,
            Some(_) => Answer::Open,
        };
        (answer, Some(to))
    }
}
