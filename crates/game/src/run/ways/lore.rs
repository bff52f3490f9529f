//! What the player has learnt of wormholes and of stargates, and how more is come by.

use std::collections::{BTreeMap, BTreeSet};

use hullsong_content::Boon;
use hullsong_economy::{Pixels, Resource, Supplies};
use hullsong_galaxy::{Address, Square, TIERS};
use rand::{Rng, RngExt, SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{Artifact, Site, sites::NEAR_PS};
use crate::run::{News, Refusal, RunView, Turn, chart::Memory, roster::Resident};

/// What finding a one-way wormhole pays, times the tier.
const ONE_WAY: u64 = 250;
const EVERY_DIGIT: u16 = (1 << Address::DIGITS) - 1;
/// One hulk in so many holds a data bank.
const HULKS_TO_A_BANK: u32 = 4;
const ADDRESSES_IN_A_LIST: usize = 4;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Clues {
    /// A bit for each place whose digit is known.
    places: u16,
    has_sum: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Lore {
    /// From one star to another.
    pub(super) wormholes: BTreeSet<[Square; 2]>,
    addresses: BTreeMap<Square, Clues>,
    /// What each shop has sold.
    bought: BTreeSet<(Square, Information)>,
    pub(super) artifacts: Vec<Artifact>,
    pub(super) beacon: Option<Square>,
    pub(super) key: Option<Square>,
    /// Where the two ends of the private bridge are, the older first.
    pub(super) twins: Vec<Square>,
    /// What is in the wandering region, once it has been entered.
    pub(in crate::run) pocket: Option<Memory>,
}

impl Lore {
    pub(super) fn learn_address(&mut self, at: Square) {
        self.addresses.entry(at).or_default().places = EVERY_DIGIT;
    }

    pub(super) fn knows(&self, at: Square) -> bool {
        self.addresses.get(&at).is_some_and(|it| it.places == EVERY_DIGIT)
    }
}

/// An address, as far as it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookEntry {
    /// The system that it reaches.
    pub at: Square,
    /// Its digits.
    pub digits: [Option<u8>; Address::DIGITS],
    /// The sum of them all, if that is a clue.
    pub sum: Option<u32>,
}

impl BookEntry {
    /// The address, if every digit is known.
    pub fn address(&self) -> Option<Address> {
        self.digits
            .iter()
            .all(Option::is_some)
            .then(|| Address::of_digits(self.digits.map(Option::unwrap_or_default)))
    }
}

/// What a shop can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Information {
    /// The wormholes of its system, and of those that they lead to.
    Wormholes,
    /// The address of a gate a tier or two ahead.
    Address,
    /// Several such.
    AddressList,
}

impl<'a> RunView<'a> {
    /// The book of addresses.
    pub fn book(self) -> impl Iterator<Item = BookEntry> + use<'a> {
        self.run.lore.addresses.iter().map(move |(&at, clues)| {
            let all = self.galaxy().gate_key().address(at).digits();
            let sum = (clues.has_sum && clues.places != EVERY_DIGIT)
                .then(|| all.iter().map(|&it| u32::from(it)).sum());
            BookEntry {
                at,
                digits: std::array::from_fn(|place| {
                    (clues.places >> place & 1 == 1).then_some(all[place])
                }),
                sum,
            }
        })
    }

    /// Whether the whole address of a system is in it.
    pub fn knows_the_address(self, square: Square) -> bool {
        self.run.lore.knows(square)
    }

    /// The two ends of each wormhole that has been found.
    pub fn known_wormholes(self) -> impl Iterator<Item = [Square; 2]> + use<'a> {
        self.run.lore.wormholes.iter().copied()
    }

    /// For a catcher: each wormhole of this system, with where it leads if that is known.
    pub fn wormholes_here(self) -> impl Iterator<Item = Option<Square>> + use<'a> {
        self.run
            .here
            .wormholes
            .iter()
            .map(move |&to| self.has_site(self.at(), Site::Mouth(to)).then_some(to))
    }

    /// The way that the one at an index tugs.
    pub fn bearing_of_wormhole(self, index: usize) -> Option<glam::DVec2> {
        self.run.here.wormholes.get(index).map(|to| (to.middle() - self.at().middle()).normalize())
    }

    /// What a shop of this tier asks for some information.
    pub fn price_of_information(self, information: Information) -> Pixels {
        Pixels::new([25, 60, 170][information as usize] * u64::from(self.tier()))
    }

    pub(in crate::run) fn check_information(
        self,
        information: Information,
    ) -> Result<Pixels, Refusal> {
        self.counter()?;
        if self.has_bought(information) {
            return Err(Refusal::Owned);
        }
        self.afford(self.price_of_information(information))
    }

    pub(in crate::run) fn has_bought(self, information: Information) -> bool {
        self.run.lore.bought.contains(&(self.at(), information))
    }

    /// The electricity that a scan for wormholes takes.
    pub(in crate::run) fn check_scan(self) -> Result<Supplies, Refusal> {
        let (ship, cost) = (self.ship()?, self.for_its_mass(Resource::Electricity, 0.4));
        if ship.living().all(|(_, it)| it.machines().radar.is_none())
            && !self.knows(|it| matches!(it, Boon::Sounding))
        {
            return Err(Refusal::Rule(
                "a scan takes a radar, or the technology of wormhole sounding",
            ));
        }
        ship.stores()
            .can_pay(cost)
            .then_some(cost)
            .ok_or(Refusal::Lacks(Resource::Electricity, cost[Resource::Electricity]))
    }

    /// A system near the road, one or two tiers on, that `is_wanted`. None is in the last tier.
    pub(super) fn a_system_ahead(
        self,
        is_wanted: impl Fn(Square) -> bool,
        rng: &mut impl Rng,
    ) -> Option<Square> {
        let (galaxy, tier) =
            (self.galaxy(), (self.tier() + rng.random_range(1..=2)).min(TIERS - 1));
        let near = galaxy.road().iter().filter(|&&it| galaxy.tier(it) == tier).choose(rng)?;
        galaxy
            .by_distance(near.middle())
            .skip(rng.random_range(0..3))
            .take(200)
            .find(|&it| it != self.at() && is_wanted(it))
    }

    pub(super) fn a_gate_ahead(self, rng: &mut impl Rng) -> Option<Square> {
        self.a_system_ahead(|at| self.galaxy().stargate(at).is_some_and(|it| !it.is_locked), rng)
    }
}

impl Turn<'_> {
    /// Returns whether it is news.
    pub(in crate::run) fn find_wormhole(&mut self, from: Square, to: Square) -> bool {
        let is_new = self.run.lore.wormholes.insert([from, to]);
        self.run.chart.seen.insert(to);
        if is_new && !self.run.galaxy().wormholes(to).contains(&from) {
            let pay = Pixels::new(ONE_WAY * u64::from(self.run.here.tier));
            self.run.earn(pay);
            self.run.record.note_discovery();
            self.tell(News::OneWay(pay));
        }
        is_new
    }

    fn find_wormholes(&mut self, ends: Vec<[Square; 2]>) -> usize {
        ends.into_iter().filter(|&[from, to]| self.find_wormhole(from, to)).count()
    }

    pub(in crate::run) fn scan(&mut self, cost: Supplies) {
        self.arena.charge(self.run.player, cost);
        let found = self.find_wormholes(
            self.run.here.wormholes.iter().map(|&to| [self.run.here.at, to]).collect(),
        );
        self.tell(News::WormholesFound(found));
    }

    pub(in crate::run) fn come_upon_wormholes(&mut self) {
        let (view, at) = (self.view(), self.run.here.at);
        let near =
            self.run.here.sites().filter(|it| view.is_within(it.1.at, NEAR_PS * self.arena.ps()));
        let ends = near
            .filter_map(|it| if let Site::Mouth(to) = it.0 { Some([at, to]) } else { None })
            .collect();
        if let found @ 1.. = self.find_wormholes(ends) {
            self.tell(News::WormholesFound(found));
        }
    }

    /// A visit teaches a gate's address.
    pub(in crate::run) fn note_the_gate(&mut self) {
        if self.run.here.sites().any(|it| it.0 == Site::Stargate) {
            self.run.lore.learn_address(self.run.here.at);
        }
    }

    pub(in crate::run) fn buy_information(&mut self, information: Information) {
        let (galaxy, at) = (self.run.galaxy().clone(), self.run.here.at);
        self.run.lore.bought.insert((at, information));
        if information == Information::Wormholes {
            let near = [at].into_iter().chain(galaxy.wormholes(at));
            let found = self.find_wormholes(
                near.flat_map(|from| galaxy.wormholes(from).into_iter().map(move |to| [from, to]))
                    .collect(),
            );
            return self.tell(News::WormholesFound(found));
        }
        let (mut rng, count) = (
            galaxy.stream("addresses", at),
            if information == Information::Address { 1 } else { ADDRESSES_IN_A_LIST },
        );
        for _ in 0..count {
            let is_new = |to| {
                !self.run.lore.knows(to) && galaxy.stargate(to).is_some_and(|it| !it.is_locked)
            };
            if let Some(to) = self.view().a_system_ahead(is_new, &mut rng) {
                self.run.lore.learn_address(to);
                self.run.chart.seen.insert(to);
                self.tell(News::Clue(to));
            }
        }
    }

    /// A hulk's data bank has more of the address that is being pieced together, or the start of one.
    pub(in crate::run) fn search_the_hulk(&mut self, hulk: Resident) {
        let mut rng = ChaCha8Rng::seed_from_u64(!hulk.mark);
        if hulk.is_enemy() || !rng.random_ratio(1, HULKS_TO_A_BANK) {
            return;
        }
        let begun =
            self.run.lore.addresses.iter().find(|it| it.1.places != EVERY_DIGIT).map(|it| *it.0);
        let Some(to) = begun
            .or_else(|| self.view().a_gate_ahead(&mut rng))
            .filter(|&it| !self.run.lore.knows(it))
        else {
            return;
        };
        let clues = self.run.lore.addresses.entry(to).or_default();
        let (known, missing) = (clues.places, Address::DIGITS - clues.places.count_ones() as usize);
        // The second brings the sum, and leaves one digit to be worked out from it.
        clues.has_sum = known != 0;
        let unknown = (0..Address::DIGITS).filter(|place| known >> place & 1 == 0);
        unknown
            .sample(&mut rng, (missing - 1).clamp(1, 6))
            .into_iter()
            .for_each(|place| clues.places |= 1 << place);
        self.run.chart.seen.insert(to);
        self.tell(News::Clue(to));
    }
}
