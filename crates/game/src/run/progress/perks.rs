//! The perks that the player holds, and the choices of perk that have been earned.

use std::{collections::BTreeSet, sync::Arc};

use hullsong_arena::{HeldRule, MAX_PERK_RANK, Repertoire};
use hullsong_content::{Challenge, Content, Perk};
use hullsong_economy::{Pixels, checked};
use hullsong_ship::{Layout, Tweak};
use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Deserializer, Serialize};

use crate::run::{Refusal, refusal::require};

/// The last card of an offer is wild. The others suit the ship.
const CARDS_PER_OFFER: usize = 3;
/// How much likelier a card is if it combines with a perk that is held.
const COMBINING_WEIGHT: u32 = 2;
/// The price of raising a perk to its second rank, and to its third.
const RANK_PRICES: [u64; MAX_PERK_RANK as usize - 1] = [2_500, 9_000];
/// The price of drawing an offer again, times the tier. It doubles each time.
const REDRAW_PRICE: u64 = 100;

/// What earned a choice of perk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PerkSource {
    /// The death of a Warden.
    Warden,
    /// A tier's first duel with an elite.
    Elite,
    /// A lead.
    Lead,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Held {
    id: String,
    #[serde(deserialize_with = "checked_rank")]
    rank: u8,
}

fn checked_rank<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    checked::within(deserializer, "a rank", 1.0..=MAX_PERK_RANK.into())
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Perks {
    held: Vec<Held>,
    /// The choices that are still to be made, oldest first.
    earned: Vec<PerkSource>,
    /// The cards of the oldest choice.
    offer: Vec<String>,
    redraws: u8,
    /// The tiers in which an elite has given its perk.
    elite_tiers: BTreeSet<u32>,
}

impl Perks {
    pub(in crate::run) fn view<'a>(&'a self, tier: u32, content: &'a Content) -> PerksView<'a> {
        PerksView { perks: self, tier, content }
    }

    /// The id of every perk that is held or on offer.
    pub(in crate::run) fn ids(&self) -> impl Iterator<Item = &str> {
        self.held.iter().map(|held| &held.id).chain(&self.offer).map(String::as_str)
    }

    /// Counts a feat in a system of this `tier`, and returns whether it earns a choice.
    pub(in crate::run) fn earn(&mut self, source: PerkSource, tier: u32) -> bool {
        let is_earned = source != PerkSource::Elite || self.elite_tiers.insert(tier);
        self.earned.extend(is_earned.then_some(source));
        is_earned
    }

    /// Takes a perk, which settles the oldest choice.
    pub(in crate::run) fn take(&mut self, id: &str) {
        self.held.push(Held { id: id.into(), rank: 1 });
        self.earned.drain(..self.earned.len().min(1));
        self.offer.clear();
        self.redraws = 0;
    }

    pub(in crate::run) fn raise(&mut self, id: &str) {
        for held in self.held.iter_mut().filter(|held| held.id == id) {
            held.rank = (held.rank + 1).min(MAX_PERK_RANK);
        }
    }

    /// Draws the cards of the oldest choice, unless it has them.
    pub(in crate::run) fn deal(&mut self, dealer: Dealer, rng: &mut impl Rng) {
        if self.offer.is_empty() && !self.earned.is_empty() {
            self.offer = self.draw(dealer, rng);
        }
        if self.offer.is_empty() {
            self.earned.clear();
        }
    }

    /// Replaces the cards on offer with others, if any others are left.
    pub(in crate::run) fn redraw(&mut self, dealer: Dealer, rng: &mut impl Rng) {
        self.redraws = self.redraws.saturating_add(1);
        self.offer = Some(self.draw(dealer, rng))
            .filter(|cards| !cards.is_empty())
            .unwrap_or(self.offer.clone());
    }

    fn draw(
        &self,
        Dealer { ship, songs, challenge, content }: Dealer,
        rng: &mut impl Rng,
    ) -> Vec<String> {
        let view = self.view(0, content);
        let is_open = |perk: &&Arc<Perk>| {
            perk.is_offered
                && self.ids().all(|id| id != perk.id)
                && perk.needs.iter().all(|motif| songs.rank(motif.0) > 0)
        };
        let mut deck = Vec::from_iter(content.perks().iter().filter(is_open));
        let mut cards: Vec<&Arc<Perk>> = Vec::new();
        let count = challenge.perk_cards().unwrap_or(CARDS_PER_OFFER).clamp(1, CARDS_PER_OFFER);
        for place in 1..=count {
            let weight = |perk: &&Arc<Perk>| {
                let is_new_family = cards.iter().all(|card| card.family != perk.family);
                match (place == count, is_new_family && perk.suits(ship)) {
                    (true, _) => u32::from(is_new_family),
                    (false, false) => 0,
                    (false, true) if view.partner_of(perk).is_some() => COMBINING_WEIGHT,
                    (false, true) => 1,
                }
            };
            let Some(&card) = deck.choose_weighted(rng, weight).ok().or(deck.first()) else {
                break;
            };
            deck.retain(|perk| perk.id != card.id);
            cards.push(card);
        }
        cards.into_iter().map(|card| card.id.clone()).collect()
    }
}

/// What an offer leans toward.
#[derive(Clone, Copy)]
pub(in crate::run) struct Dealer<'a> {
    pub(in crate::run) ship: &'a Layout,
    pub(in crate::run) songs: &'a Repertoire,
    pub(in crate::run) challenge: Challenge<'a>,
    pub(in crate::run) content: &'a Content,
}

/// A read-only view of the player's perks.
#[derive(Clone, Copy)]
pub struct PerksView<'a> {
    perks: &'a Perks,
    tier: u32,
    content: &'a Content,
}

impl<'a> PerksView<'a> {
    /// Each perk that is held and its rank, oldest first.
    pub fn held(self) -> impl Iterator<Item = (&'a Perk, u8)> + use<'a> {
        self.perks
            .held
            .iter()
            .filter_map(|held| Some((&**self.content.perks().get(&held.id)?, held.rank)))
    }

    /// The perks of which the player may take one now.
    pub fn offer(self) -> impl Iterator<Item = &'a Perk> + use<'a> {
        self.perks.offer.iter().filter_map(|id| Some(&**self.content.perks().get(id)?))
    }

    /// What earned the perks on offer, if there are any.
    pub fn source(self) -> Option<PerkSource> {
        self.perks.earned.first().copied()
    }

    /// A held perk that sets off this `perk`, or that it sets off.
    pub fn partner_of(self, perk: &Perk) -> Option<&'a Perk> {
        self.held().map(|(held, _)| held).find(|held| held.combines_with(perk))
    }

    /// Whether a duel in a system of this `tier` would give a perk.
    pub fn does_elite_pay(self, tier: u32) -> bool {
        !self.perks.elite_tiers.contains(&tier)
    }

    /// The price of other cards in place of those on offer.
    pub fn redraw_price(self) -> Result<Pixels, Refusal> {
        require(self.source().is_some(), Refusal::NotOnOffer)?;
        Ok(Pixels::new((REDRAW_PRICE * u64::from(self.tier)) << self.perks.redraws.min(20)))
    }

    /// The price of the next rank of the held perk with this `id`.
    pub fn rank_price(self, id: &str) -> Result<Pixels, Refusal> {
        let (perk, rank) =
            self.held().find(|(perk, _)| perk.id == id).ok_or(Refusal::NotOnOffer)?;
        let price = RANK_PRICES
            .get(usize::from(rank) - 1)
            .filter(|_| perk.hits_harder_with_rank() || perk.acts_more_often_with_rank());
        price.map(|&price| Pixels::new(price)).ok_or(Refusal::TopRank)
    }

    pub(in crate::run) fn rules(self) -> Vec<HeldRule> {
        self.held().flat_map(|(perk, rank)| perk.held_rules(rank)).collect()
    }

    pub(in crate::run) fn tweaks(self) -> impl Iterator<Item = Tweak> + use<'a> {
        self.held().flat_map(|(perk, _)| perk.parts.iter().cloned())
    }
}
