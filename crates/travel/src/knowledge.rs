//! The wormholes, stargate addresses and artifacts that the player has found, and how more are found.

use std::collections::{BTreeMap, BTreeSet};

use hullsong_economy::{Pixels, checked};
use hullsong_galaxy::{Address, Galaxy, Square, TIERS};
use hullsong_starsystem::{Resident, Site};
use rand::{Rng, RngExt, SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Artifact, Timetable};

const ALL_DIGITS: u16 = (1 << Address::DIGITS) - 1;
/// One hulk in this many holds a data bank, with part of an address.
const HULKS_PER_DATA_BANK: u32 = 4;
const MAX_DIGITS_PER_DATA_BANK: usize = 6;
const ADDRESSES_PER_LIST: usize = 4;

/// How much of one address the player knows.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct AddressClues {
    /// One bit for each digit that is known.
    #[serde(deserialize_with = "checked_digits")]
    known_digits: u16,
    knows_sum: bool,
}

fn checked_digits<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
    checked::within(deserializer, "a set of digits", 0.0..=ALL_DIGITS.into())
}

impl AddressClues {
    fn knows_digit(self, index: usize) -> bool {
        self.known_digits >> index & 1 == 1
    }

    fn is_complete(self) -> bool {
        self.known_digits == ALL_DIGITS
    }
}

/// A stargate's address, as far as the player knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AddressEntry {
    /// The system that the address reaches.
    pub system: Square,
    /// The digits that are known.
    pub digits: [Option<u8>; Address::DIGITS],
    /// The sum of all the digits, if the player has it as a clue to a missing one.
    pub sum: Option<u32>,
}

impl AddressEntry {
    /// The address, if every digit is known.
    pub fn address(&self) -> Option<Address> {
        let is_complete = self.digits.iter().all(Option::is_some);
        is_complete.then(|| Address::from_digits(self.digits.map(Option::unwrap_or_default)))
    }
}

/// Information about travel that a shop or a people sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Information {
    /// The wormholes of the seller's system, and of the systems that they lead to.
    Wormholes,
    /// The address of a stargate one or two tiers ahead.
    Address,
    /// The addresses of several stargates one or two tiers ahead.
    AddressList,
}

impl Information {
    /// What a shop in `tier` asks for the information.
    pub fn price(self, tier: u32) -> Pixels {
        let per_tier = match self {
            Self::Wormholes => 25,
            Self::Address => 60,
            Self::AddressList => 170,
        };
        Pixels::new(per_tier * u64::from(tier))
    }

    /// How many addresses the information holds.
    pub fn address_count(self) -> usize {
        match self {
            Self::Wormholes => 0,
            Self::Address => 1,
            Self::AddressList => ADDRESSES_PER_LIST,
        }
    }
}

/// The shortcuts that the player knows of, and the artifacts that the player owns.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TravelKnowledge {
    /// The systems that each known wormhole leads from and to.
    wormholes: BTreeSet<[Square; 2]>,
    addresses: BTreeMap<Square, AddressClues>,
    /// What has been bought in each system, which is not sold there twice.
    bought: BTreeSet<(Square, Information)>,
    artifacts: Vec<Artifact>,
    beacon: Option<Square>,
    key_destination: Option<Square>,
    /// The systems that hold a twin stone, with the older one first.
    twins: Vec<Square>,
}

impl TravelKnowledge {
    /// The systems that each known wormhole leads from and to.
    pub fn wormholes(&self) -> impl Iterator<Item = [Square; 2]> {
        self.wormholes.iter().copied()
    }

    /// Every address of which the player knows some part.
    pub fn address_book(&self, galaxy: &Galaxy) -> impl Iterator<Item = AddressEntry> {
        self.addresses.iter().map(|(&system, clues)| {
            let digits = galaxy.gate_key().address(system).digits();
            AddressEntry {
                system,
                digits: std::array::from_fn(|index| {
                    clues.knows_digit(index).then_some(digits[index])
                }),
                sum: (clues.knows_sum && !clues.is_complete())
                    .then(|| digits.into_iter().map(u32::from).sum()),
            }
        })
    }

    /// Whether the player knows the whole address of a system.
    pub fn knows_address(&self, system: Square) -> bool {
        self.addresses.get(&system).is_some_and(|clues| clues.is_complete())
    }

    /// The artifacts that the player owns, in the order that they were found.
    pub fn artifacts(&self) -> &[Artifact] {
        &self.artifacts
    }

    /// Whether some `information` has been bought in a system.
    pub fn has_bought(&self, system: Square, information: Information) -> bool {
        self.bought.contains(&(system, information))
    }

    /// The system that the star key leads to, once the key is found.
    pub fn key_destination(&self) -> Option<Square> {
        self.key_destination
    }

    pub(crate) fn beacon(&self) -> Option<Square> {
        self.beacon
    }

    /// The system with the other twin stone, if there is one in `system`.
    pub(crate) fn other_twin(&self, system: Square) -> Option<Square> {
        let other = self.twins.iter().copied().find(|&twin| twin != system);
        other.filter(|_| self.twins.contains(&system))
    }

    /// Whether the player knows a `system` to have a `site` at this `tick` of the run.
    pub fn has_site(&self, system: Square, site: Site, galaxy: &Galaxy, tick: u64) -> bool {
        match site {
            Site::Wormhole(to) => self.wormholes.contains(&[system, to]),
            Site::Stargate => galaxy.stargate(system).is_some(),
            Site::Jumpgate => galaxy.has_jumpgate(system),
            Site::Catapult => galaxy.has_catapult(system),
            Site::Twin => self.twins.contains(&system),
            Site::Wanderer => {
                let timetable = Timetable::at(tick, galaxy);
                timetable.is_parked && timetable.stop == system
            }
        }
    }

    /// The site by which the player could go straight from one system to another.
    pub fn shortcut(&self, from: Square, to: Square) -> Option<Site> {
        if from == to {
            None
        } else if self.other_twin(from) == Some(to) {
            Some(Site::Twin)
        } else if self.wormholes.contains(&[from, to]) {
            Some(Site::Wormhole(to))
        } else {
            (self.knows_address(from) && self.knows_address(to)).then_some(Site::Stargate)
        }
    }

    /// Every system at which a known shortcut begins or ends.
    pub(crate) fn shortcut_ends(&self) -> BTreeSet<Square> {
        let gates = self.addresses.keys().copied().filter(|&system| self.knows_address(system));
        self.wormholes().flatten().chain(gates).chain(self.twins.iter().copied()).collect()
    }

    /// Adds a wormhole, and returns whether it is new.
    pub fn learn_wormhole(&mut self, from: Square, to: Square) -> bool {
        self.wormholes.insert([from, to])
    }

    /// Adds the whole address of a system.
    pub fn learn_address(&mut self, system: Square) {
        self.addresses.entry(system).or_default().known_digits = ALL_DIGITS;
    }

    /// Notes that some `information` was bought in the system `here`, and learns the addresses in
    /// it. Returns the systems that they reach.
    pub fn buy(&mut self, information: Information, here: Square, galaxy: &Galaxy) -> Vec<Square> {
        self.bought.insert((here, information));
        let mut rng = galaxy.rng("addresses", here);
        let mut learnt = Vec::new();
        for _ in 0..information.address_count() {
            let is_new = |system| !self.knows_address(system) && has_open_gate(system, galaxy);
            if let Some(system) = system_ahead(here, galaxy, is_new, &mut rng) {
                self.learn_address(system);
                learnt.push(system);
            }
        }
        learnt
    }

    /// Learns the address of a random stargate ahead of `here`, unless it is known already.
    pub(crate) fn overhear_address(
        &mut self,
        here: Square,
        galaxy: &Galaxy,
        rng: &mut impl Rng,
    ) -> Option<Square> {
        let system = gate_ahead(here, galaxy, rng).filter(|&system| !self.knows_address(system))?;
        self.learn_address(system);
        Some(system)
    }

    /// Searches a destroyed `hulk` for a data bank, which holds more of the address that is being
    /// pieced together, or the start of a new one. Returns the system that the address reaches.
    pub fn search_hulk(&mut self, hulk: Resident, here: Square, galaxy: &Galaxy) -> Option<Square> {
        let mut rng = ChaCha8Rng::seed_from_u64(!hulk.seed);
        if !rng.random_ratio(1, HULKS_PER_DATA_BANK) {
            return None;
        }
        let incomplete = self.addresses.keys().copied().find(|&system| !self.knows_address(system));
        let system = incomplete.or_else(|| gate_ahead(here, galaxy, &mut rng))?;
        let clues = self.addresses.entry(system).or_default();
        if clues.is_complete() {
            return None;
        }
        // The second data bank gives the sum, and leaves one digit to be worked out from it.
        clues.knows_sum = clues.known_digits != 0;
        let before = *clues;
        let missing = (0..Address::DIGITS).filter(|&index| !before.knows_digit(index));
        let count = (missing.clone().count() - 1).clamp(1, MAX_DIGITS_PER_DATA_BANK);
        for index in missing.sample(&mut rng, count) {
            clues.known_digits |= 1 << index;
        }
        Some(system)
    }

    /// Gives the player an artifact that is found in the system `here`, while any is left.
    pub fn find_artifact(&mut self, here: Square, galaxy: &Galaxy) -> Option<Artifact> {
        let mut rng = galaxy.rng("artifact", here);
        let unowned = Artifact::ALL.iter().filter(|artifact| !self.artifacts.contains(artifact));
        let artifact = *unowned.choose(&mut rng)?;
        if artifact == Artifact::Key {
            let shop = system_ahead(here, galaxy, |system| galaxy.has_shop(system), &mut rng);
            self.key_destination = shop.or(Some(galaxy.home()));
        }
        self.artifacts.push(artifact);
        Some(artifact)
    }

    /// Leaves an `artifact` in a `system`. A third twin stone replaces the oldest.
    pub fn plant(&mut self, artifact: Artifact, system: Square) {
        match artifact {
            Artifact::Beacon => self.beacon = Some(system),
            Artifact::Twins => self.twins = self.twins.pop().into_iter().chain([system]).collect(),
            Artifact::Key | Artifact::RandomDrive => {}
        }
    }
}

fn has_open_gate(system: Square, galaxy: &Galaxy) -> bool {
    galaxy.stargate(system).is_some_and(|gate| !gate.is_locked)
}

fn gate_ahead(here: Square, galaxy: &Galaxy, rng: &mut impl Rng) -> Option<Square> {
    system_ahead(here, galaxy, |system| has_open_gate(system, galaxy), rng)
}

/// A random system that passes the `filter`, near the route to the centre and one or two tiers
/// beyond `here`. It is never in the last tier.
fn system_ahead(
    here: Square,
    galaxy: &Galaxy,
    filter: impl Fn(Square) -> bool,
    rng: &mut impl Rng,
) -> Option<Square> {
    let tier = (galaxy.tier(here) + rng.random_range(1..=2)).min(TIERS - 1);
    let on_route = galaxy.route_to_centre().iter().filter(|&&system| galaxy.tier(system) == tier);
    let near = galaxy.systems_by_distance(on_route.choose(rng)?.middle());
    near.skip(rng.random_range(0..3)).take(200).find(|&system| system != here && filter(system))
}
