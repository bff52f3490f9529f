//! Trade by radio. Nobody pays as much for an item as anyone asks for it, and no resource is bought
//! back.

use hullsong_economy::{Amount, Pixels, Resource};
use hullsong_encounter::{Item, People, Sort};
use hullsong_galaxy::Square;
use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use crate::run::{Information, News, Refusal, RunView, Turn};

/// The share of its worth that is paid for an item, and asked for one: at no care, and what full
/// care adds.
const PAID: [f32; 2] = [0.4, 0.7];
const ASKED: [f32; 2] = [1.35, 0.7];
const PAID_BY_A_SHOP: f32 = 0.45;
/// Each step of standing takes this share off a price.
const FAVOUR: f32 = 0.03;
const WARES: usize = 3;
const FERRIES_JUMPS: usize = 3;

/// Something to buy, sell or ask for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Deal {
    /// Sells the item of this number, to a people or to a shop.
    Sell(u32),
    /// Gives it to a people.
    Give(u32),
    /// Buys their ware at this index.
    Buy(usize),
    /// Fills a store.
    Fill(Resource),
    /// Buys what they know.
    Ask(Information),
    /// Buys their map of what lies round.
    Map,
    /// Pays to be carried along the course.
    Ferry,
    /// Pays for their jumpgate into hyperspace.
    Jumpgate,
    /// Scans what they have learnt, which is free.
    Scan,
}

impl<'a> RunView<'a> {
    /// The people whose ships are here, with their index and whether they will trade.
    pub fn company(self) -> Option<(usize, &'a People, bool)> {
        let (index, it) = self.happenstances().find_map(|it| Some((it.story.people?, it)))?;
        let is_there = it.story.things.iter().any(|it| it.ship.is_some());
        is_there.then_some((index, self.peoples().get(index)?, it.stage.trades))
    }

    /// What they have left to sell, each with its index.
    pub fn wares(self) -> Vec<(usize, &'a Item)> {
        let Some((index, people, _)) = self.company() else { return Vec::new() };
        let mut rng = self.galaxy().stream("wares", people.capital);
        let sorts = [people.cares[1], Sort::Equipment]
            .into_iter()
            .chain(Sort::COMMON.choose(&mut rng).copied());
        let wares = sorts.take(WARES).enumerate().filter_map(|(ware, sort)| {
            Some((ware, self.content.compendium().draw_item(sort, |_| true, &mut rng)?))
        });
        wares.filter(|it| !self.remembers(index, &format!("sold {}", it.0))).collect()
    }

    fn remembers(self, people: usize, what: &str) -> bool {
        self.relation(people).is_some_and(|it| it.memories.contains(what))
    }

    /// Where they would carry the ship.
    pub fn ferry_to(self) -> Option<Square> {
        self.along_the_course(FERRIES_JUMPS)
    }

    /// What the item of this number would fetch here.
    pub fn offer_for(self, number: u32) -> Result<Pixels, Refusal> {
        let (held, item) = self.held(number)?;
        let share = match self.company() {
            _ if self.is_at_the_shop() => PAID_BY_A_SHOP,
            Some((_, people, true)) => PAID[0] + PAID[1] * people.care(item.sort),
            _ => return Err(Refusal::Rule("nobody here is buying")),
        };
        Ok(Pixels::new((held.worth.count() as f32 * share) as u64))
    }

    /// What a deal would cost, whether or not it can be made.
    pub fn price_of(self, deal: Deal) -> Pixels {
        let Some((index, people, _)) = self.company() else { return Pixels::default() };
        let cared = |sort, [least, more]: [f32; 2]| least + more * people.care(sort);
        let (price, share) = match deal {
            Deal::Buy(ware) => {
                let item = self.wares().into_iter().find(|it| it.0 == ware);
                item.map_or(Default::default(), |(_, it)| {
                    (self.bounties(it.worth), cared(it.sort, ASKED))
                })
            }
            Deal::Fill(resource) => {
                (resource.price(self.room_for(resource)), cared(Sort::Material, [0.8, 0.7]))
            }
            Deal::Ask(information) => {
                (self.price_of_information(information), cared(Sort::Data, [0.6, 0.7]))
            }
            Deal::Map => (self.bounties(0.5), cared(Sort::Data, [0.6, 0.7])),
            Deal::Ferry => (self.bounties(2.0), 1.0),
            Deal::Jumpgate => (self.bounties(0.6), 1.0),
            Deal::Sell(_) | Deal::Give(_) | Deal::Scan => Default::default(),
        };
        let favour = 1.0 - FAVOUR * self.relation(index).map_or(0, |it| it.standing) as f32;
        Pixels::new((price.count() as f32 * share * favour).ceil() as u64)
    }

    fn room_for(self, resource: Resource) -> Amount {
        self.ship().map_or(Amount::ZERO, |it| it.stores().room(resource))
    }

    pub(in crate::run) fn check_deal(self, deal: Deal) -> Result<Pixels, Refusal> {
        let company = self.ship().and(self.company().ok_or(Refusal::Rule("nobody answers")));
        Err(match (deal, company) {
            (Deal::Sell(number), _) => return self.offer_for(number).map(|_| Pixels::default()),
            (_, Err(refusal)) => refusal,
            (Deal::Scan, _) => return Ok(Pixels::default()),
            (_, Ok((.., false))) => Refusal::Rule("they will not trade"),
            (Deal::Give(number), _) => return self.held(number).map(|_| Pixels::default()),
            (Deal::Buy(ware), _) if self.wares().iter().all(|it| it.0 != ware) => {
                Refusal::NotOnOffer
            }
            (Deal::Fill(resource), _) if self.room_for(resource) == Amount::ZERO => Refusal::NoRoom,
            (Deal::Ask(information), _) if self.has_bought(information) => Refusal::Owned,
            (Deal::Map, Ok((index, ..)))
                if self.remembers(index, &format!("map of {}", self.at())) =>
            {
                Refusal::Owned
            }
            (Deal::Ferry | Deal::Jumpgate, _) if self.is_alerted() => Refusal::Alerted,
            (Deal::Ferry, _) if self.ferry_to().is_none() => {
                Refusal::Rule("the course leads nowhere that they will go")
            }
            (Deal::Jumpgate, Ok((_, people, _)))
                if !people.has_station(self.at(), self.galaxy()) =>
            {
                Refusal::Rule("only their stations have one")
            }
            _ => return self.afford(self.price_of(deal)),
        })
    }
}

impl Turn<'_> {
    pub(in crate::run) fn deal(&mut self, deal: Deal, price: Pixels) -> Result<(), Refusal> {
        if let Deal::Sell(number) = deal {
            self.earn(self.view().offer_for(number)?);
            self.unload(|it| it.number == number);
            return Ok(());
        }
        let (index, people) =
            self.view().company().map(|it| (it.0, it.1.clone())).ok_or(Refusal::NotOnOffer)?;
        self.run.purse = self.run.purse - price;
        match deal {
            Deal::Give(number) => {
                let (held, item) = self.view().held(number)?;
                let pleasure = held.worth.count() as f32 * (0.3 + people.care(item.sort))
                    / self.view().bounties(1.0).count().max(1) as f32;
                self.unload(|it| it.number == number);
                self.change_standing(index, (pleasure as i32).min(2));
                self.tell(News::Told(format!(
                    "The {} {}.",
                    people.name,
                    if pleasure < 1.0 { "take it, and think little of it" } else { "are pleased" }
                )));
            }
            Deal::Buy(ware) => {
                let id = self
                    .view()
                    .wares()
                    .into_iter()
                    .find(|it| it.0 == ware)
                    .map(|it| it.1.id.clone())
                    .ok_or(Refusal::NotOnOffer)?;
                let mut rng = self.run.chance(ware as u64, people.capital);
                self.content
                    .compendium()
                    .item(&id)
                    .into_iter()
                    .for_each(|it| self.stow(it, self.view().bounties(it.worth), rng.random()));
                self.keep_in_mind(index, format!("sold {ware}"));
            }
            Deal::Fill(resource) => self.load(resource, self.view().room_for(resource)),
            Deal::Ask(information) => self.buy_information(information),
            Deal::Map => {
                self.scout(2);
                self.keep_in_mind(index, format!("map of {}", self.run.here.at));
            }
            Deal::Ferry => self.view().ferry_to().into_iter().for_each(|it| self.be_ferried(it)),
            Deal::Jumpgate => self.enter_hyperspace(),
            Deal::Scan => {
                let learnt: Vec<_> =
                    self.view().learning_of(index).into_iter().map(|it| it.id.clone()).collect();
                learnt.iter().for_each(|it| self.run.research.reveal(it));
                self.run
                    .meetings
                    .relations
                    .get_mut(&index)
                    .into_iter()
                    .for_each(|it| it.is_scanned = true);
                self.tell(News::Told(format!(
                    "The {} have {} technologies. Research now shows them all.",
                    people.name,
                    learnt.len()
                )));
            }
            Deal::Sell(_) => {}
        }
        // Their first sale to the player warms them, and no later one does.
        if price > Pixels::default() && self.keep_in_mind(index, "traded".into()) {
            self.change_standing(index, 1);
        }
        Ok(())
    }

    /// Says whether it is new to them.
    fn keep_in_mind(&mut self, people: usize, what: String) -> bool {
        self.run.meetings.relations.get_mut(&people).is_some_and(|it| it.memories.insert(what))
    }
}
