//! The prices of trade with a people. Nobody pays as much for an item as anyone asks for it, and no
//! resource is bought back, so no round of trades makes Pixels.

use hullsong_economy::{Amount, Pixels, Resource};
use hullsong_encounter::{Item, ItemSort, People};
use hullsong_galaxy::Square;
use hullsong_travel::Information;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::EncounterView;
use crate::run::{Refusal, SystemView, refusal::require};

// A people's prices, as factors on an item's worth or a shop's price, for goods that it scorns.
const PAID_FOR_ITEM: f32 = 0.4;
const ASKED_FOR_ITEM: f32 = 1.35;
const ASKED_FOR_RESOURCE: f32 = 0.8;
const ASKED_FOR_DATA: f32 = 0.6;
/// Each factor grows by this much for goods that the people prizes.
const INTEREST_MARKUP: f32 = 0.7;
const PAID_BY_SHOP: f32 = 0.45;
const DISCOUNT_PER_STANDING: f32 = 0.03;
const FERRY_JUMPS: usize = 3;

/// Something to buy, sell or ask for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deal {
    /// Sells the item with this serial number, to a people or to a shop.
    Sell(u32),
    /// Gives the item with this serial number to a people.
    Give(u32),
    /// Buys the people's ware at this index.
    Buy(usize),
    /// Fills the ship's store of a resource.
    Fill(Resource),
    /// Buys information about travel.
    Ask(Information),
    /// Buys a map of the systems nearby.
    Map,
    /// Pays to be carried along the course.
    Ferry,
    /// Pays to enter hyperspace by the people's jumpgate.
    Jumpgate,
    /// Scans the people's technologies, which is free.
    Scan,
}

impl Deal {
    /// The id by which a people remembers a deal that it makes only once, in the system `here`.
    pub(in crate::run) fn memory(self, here: Square) -> Option<String> {
        match self {
            Self::Buy(ware) => Some(format!("sold {ware}")),
            Self::Map => Some(format!("map of {here}")),
            Self::Sell(_)
            | Self::Give(_)
            | Self::Fill(_)
            | Self::Ask(_)
            | Self::Ferry
            | Self::Jumpgate
            | Self::Scan => None,
        }
    }
}

/// A read-only view of what a people or a shop will buy and sell.
#[derive(Clone, Copy)]
pub struct TradeView<'a> {
    encounters: EncounterView<'a>,
    system: SystemView<'a>,
}

impl<'a> TradeView<'a> {
    pub(in crate::run) fn new(encounters: EncounterView<'a>) -> Self {
        Self { encounters, system: encounters.system() }
    }

    /// The people whose ships are here, with its index and whether it will trade.
    pub fn partner(self) -> Option<(usize, &'a People, bool)> {
        let (index, active) =
            self.encounters.active().find_map(|active| Some((active.state.people?, active)))?;
        let has_ships = active.state.actors.iter().any(|actor| actor.ship.is_some());
        has_ships.then_some((index, self.encounters.peoples.all().get(index)?, active.stage.trades))
    }

    /// The items that the people has left to sell, each with its index.
    pub fn wares(self) -> Vec<(usize, &'a Item)> {
        let Some((_, people, _)) = self.partner() else { return Vec::new() };
        let catalogue = self.system.content().encounter_catalogue();
        let mut rng = self.system.map.galaxy.rng("wares", people.capital);
        let any_sort = ItemSort::COMMON.choose(&mut rng).copied();
        let sorts = [people.scorned, ItemSort::Equipment].into_iter().chain(any_sort);
        let pick = |(ware, sort)| Some((ware, catalogue.pick_item(sort, |_| true, &mut rng)?));
        sorts
            .enumerate()
            .filter_map(pick)
            .filter(|&(ware, _)| !self.was_made(Deal::Buy(ware)))
            .collect()
    }

    /// The item that the people sells at index `ware`, unless it has been sold.
    pub(in crate::run) fn ware(self, ware: usize) -> Option<&'a Item> {
        self.wares().into_iter().find(|&(index, _)| index == ware).map(|(_, item)| item)
    }

    fn was_made(self, deal: Deal) -> bool {
        let relation =
            self.partner().and_then(|(index, ..)| self.encounters.peoples.relation(index));
        let memory = deal.memory(self.system.square());
        relation.zip(memory).is_some_and(|(relation, memory)| relation.remembers(&memory))
    }

    /// The system that the people's ferry would carry the ship to.
    pub fn ferry_destination(self) -> Option<Square> {
        self.system.map.along_course(FERRY_JUMPS)
    }

    /// What the item with this `serial` number would fetch here.
    pub fn offer_for(self, serial: u32) -> Result<Pixels, Refusal> {
        let (held, item) = self.encounters.cargo.item(serial)?;
        let factor = match self.partner() {
            _ if self.system.is_at_shop() => PAID_BY_SHOP,
            Some((_, people, true)) => {
                PAID_FOR_ITEM + INTEREST_MARKUP * people.interest_in(item.sort)
            }
            Some((.., false)) | None => return Err(Refusal::NobodyBuying),
        };
        Ok(Pixels::new((held.worth.count() as f32 * factor) as u64))
    }

    /// The steps of standing that a gift of the item with this `serial` number would gain.
    pub(in crate::run) fn standing_for_gift(self, serial: u32) -> Result<i32, Refusal> {
        let (_, people, _) = self.partner().ok_or(Refusal::NobodyAnswers)?;
        let (held, item) = self.encounters.cargo.item(serial)?;
        let worth_to_them = held.worth.count() as f32 * (0.3 + people.interest_in(item.sort));
        Ok(((worth_to_them / self.system.bounties(1.0).count().max(1) as f32) as i32).min(2))
    }

    /// What a `deal` would cost, whether or not it can be made.
    pub fn price_of(self, deal: Deal) -> Pixels {
        let Some((index, people, _)) = self.partner() else { return Pixels::default() };
        let marked_up = |factor: f32, sort| factor + INTEREST_MARKUP * people.interest_in(sort);
        let for_data = marked_up(ASKED_FOR_DATA, ItemSort::Data);
        let (base, factor) = match deal {
            Deal::Buy(ware) => match self.ware(ware) {
                Some(item) => {
                    (self.system.bounties(item.worth), marked_up(ASKED_FOR_ITEM, item.sort))
                }
                None => return Pixels::default(),
            },
            Deal::Fill(resource) => (
                resource.price(self.room_for(resource)),
                marked_up(ASKED_FOR_RESOURCE, ItemSort::Material),
            ),
            Deal::Ask(information) => (information.price(self.system.tier()), for_data),
            Deal::Map => (self.system.bounties(0.5), for_data),
            Deal::Ferry => (self.system.bounties(2.0), 1.0),
            Deal::Jumpgate => (self.system.bounties(0.6), 1.0),
            Deal::Sell(_) | Deal::Give(_) | Deal::Scan => return Pixels::default(),
        };
        let standing =
            self.encounters.peoples.relation(index).map_or(0, |relation| relation.standing);
        let discount = 1.0 - DISCOUNT_PER_STANDING * standing as f32;
        Pixels::new((base.count() as f32 * factor * discount).ceil() as u64)
    }

    pub(in crate::run) fn room_for(self, resource: Resource) -> Amount {
        self.system.player.ship().map_or(Amount::ZERO, |ship| ship.stores().room(resource))
    }

    pub(in crate::run) fn check_deal(self, deal: Deal) -> Result<Pixels, Refusal> {
        let player = self.system.player;
        player.ship()?;
        let partner = || self.partner().ok_or(Refusal::NobodyAnswers);
        let trader = || {
            let (_, people, will_trade) = partner()?;
            require(will_trade, Refusal::WillNotTrade).map(|()| people)
        };
        match deal {
            Deal::Sell(serial) => self.offer_for(serial).map(drop),
            Deal::Scan => partner().map(drop),
            Deal::Give(serial) => trader().and(self.encounters.cargo.item(serial)).map(drop),
            Deal::Buy(ware) => {
                trader().and(require(self.ware(ware).is_some(), Refusal::NotOnOffer))
            }
            Deal::Fill(resource) => {
                trader().and(require(self.room_for(resource) > Amount::ZERO, Refusal::NoRoom))
            }
            Deal::Ask(information) => trader()
                .and(require(!self.encounters.travel.has_bought(information), Refusal::Owned)),
            Deal::Map => trader().and(require(!self.was_made(deal), Refusal::Owned)),
            Deal::Ferry => {
                trader()?;
                require(!player.is_alerted(), Refusal::Alerted)?;
                require(self.ferry_destination().is_some(), Refusal::NoFerryRoute)
            }
            Deal::Jumpgate => {
                let has_station =
                    trader()?.has_station(self.system.square(), self.system.map.galaxy);
                require(!player.is_alerted(), Refusal::Alerted)?;
                require(has_station, Refusal::NoJumpgate)
            }
        }?;
        player.afford(self.price_of(deal))
    }
}
