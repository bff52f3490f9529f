//! Shops: their stock, their trade, and their patience.

use hullsong_arena::Weapon;
use hullsong_content::Content;
use hullsong_economy::{Amount, Pixels, Resource, Shelf, Supplier, Supplies, Ware};
use hullsong_editor::Blueprints;
use hullsong_galaxy::{Galaxy, Square};
use hullsong_pilot::{Pilot, ShipId, Tactics, Team};
use hullsong_ship::{How, What, ticks};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{News, Refusal, RunView, Turn, here::Tag};
use crate::ENEMY_TEAM;

const UPGRADES: usize = 2;
const BLUEPRINTS: usize = 3;
/// The ship docks within this of the station's edge.
pub(super) const DOCK_PS: f32 = 3.0;
/// Hits closer together than the first of these are one offence, and after the second all is forgiven.
const OFFENCE_S: [f32; 2] = [2.5, 20.0];
/// The first of those, for guns that surge.
const SURGE_OFFENCE_S: f32 = 12.0;
const WARNINGS: u32 = 2;

/// One shop.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shop {
    upgrades: Shelf,
    blueprints: Shelf,
    rng: ChaCha8Rng,
    is_closed: bool,
    /// The tick of the run at which it was last shot, and how many warnings it has given.
    offence: Option<(u64, u32)>,
}

/// The suppliers of upgrades and of blueprints. An upgrade is offered only for a part that is owned.
fn suppliers<'a>(
    tier: u32,
    owned: &'a Blueprints,
    content: &'a Content,
) -> [Supplier<'a, impl Fn(&str) -> bool + Copy>; 2] {
    let (plan, catalogue) = (content.run(), content.catalogue());
    // What a mod that is gone once put on a shelf makes way too.
    let owns = |kind: &str| owned.has(kind) || catalogue.get(kind).is_err();
    let is_usable =
        |ware: &&Ware| catalogue.get(&ware.kind).is_ok_and(|it| owned.has(it.plain_kind()));
    [plan.upgrades.iter().filter(is_usable).collect(), plan.blueprints.iter().collect()]
        .map(|wares| Supplier { wares, tier, owns })
}

impl Shop {
    /// The shop of a system, if it has one, as a player who has these blueprints first finds it.
    pub(super) fn at(
        square: Square,
        galaxy: &Galaxy,
        owned: &Blueprints,
        content: &Content,
    ) -> Option<Self> {
        galaxy.has_shop(square).then(|| {
            let ([upgrades, blueprints], mut rng) =
                (suppliers(galaxy.tier(square), owned, content), galaxy.stream("stock", square));
            let upgrades = Shelf::stocked(UPGRADES, &upgrades, &mut rng);
            let blueprints = Shelf::stocked(BLUEPRINTS, &blueprints, &mut rng);
            Self { upgrades, blueprints, rng, is_closed: false, offence: None }
        })
    }

    /// The better grades that it shows.
    pub fn upgrades(&self) -> &[Ware] {
        self.upgrades.wares()
    }

    /// The new kinds of part that it shows.
    pub fn blueprints(&self) -> &[Ware] {
        self.blueprints.wares()
    }

    pub(super) fn is_open(&self) -> bool {
        !self.is_closed
    }

    /// Whose side its station is on, and who works its turrets.
    pub(super) fn crew(&self) -> (Team, Pilot) {
        if self.is_closed {
            (ENEMY_TEAM, Pilot::warden(Tactics::default()))
        } else {
            (Team::NEUTRAL, Pilot::default())
        }
    }
}

impl<'a> RunView<'a> {
    pub(super) fn counter(self) -> Result<&'a Shop, Refusal> {
        self.ship()?;
        self.shop().filter(|_| self.is_at_the_shop()).ok_or(Refusal::NotAtAShop)
    }

    pub(super) fn price_of_ware(self, kind: &str) -> Result<Pixels, Refusal> {
        let shop = self.counter()?;
        let ware = shop.upgrades().iter().chain(shop.blueprints()).find(|it| it.kind == kind);
        match ware.filter(|_| self.content.catalogue().get(kind).is_ok()) {
            Some(_) if self.run.blueprints.has(kind) => Err(Refusal::Owned),
            Some(ware) => self.afford(ware.price),
            None => Err(Refusal::NotOnOffer),
        }
    }

    pub(super) fn price_of_resource(
        self,
        resource: Resource,
        amount: Amount,
    ) -> Result<Pixels, Refusal> {
        self.counter()?;
        if amount == Amount::ZERO || amount > self.ship()?.stores().room(resource) {
            return Err(Refusal::NoRoom);
        }
        self.afford(resource.price(amount))
    }
}

impl Turn<'_> {
    /// Adds a kind to the blueprints.
    pub(super) fn learn(&mut self, kind: &str) {
        if let Ok(part) = self.content.catalogue().get(kind) {
            self.run.blueprints.learn(part, self.content.catalogue());
            self.run.record.note_discovery();
        }
        self.refill_the_shelves();
        self.tell(News::Acquired(kind.into()));
    }

    pub(super) fn refill_the_shelves(&mut self) {
        let run = &mut *self.run;
        let [upgrades, blueprints] = suppliers(run.here.tier, &run.blueprints, self.content);
        if let Some(shop) = run.chart.visited.get_mut(&run.here.at).and_then(|it| it.shop.as_mut())
        {
            shop.upgrades.refill(&upgrades, &mut shop.rng);
            shop.blueprints.refill(&blueprints, &mut shop.rng);
        }
    }

    pub(super) fn load(&mut self, resource: Resource, amount: Amount) {
        self.arena.supply(self.run.player, Supplies::of(resource, amount));
        self.tell(News::Loaded(resource, amount));
    }

    /// The player has hit `ship`.
    pub(super) fn offend_the_shop(&mut self, ship: ShipId, weapon: Weapon) {
        let (now, [same, forgiven]) =
            (self.run.record.ticks, OFFENCE_S.map(|it| u64::from(ticks(it))));
        if weapon == Weapon::Ram || self.run.here.present.get(&ship) != Some(&Tag::Station) {
            return;
        }
        // Guns that surge cannot be held, so one song is one offence.
        let is_surging = self
            .arena
            .vessel(self.run.player)
            .is_some_and(|it| it.ship().is_under(What::Weapons, How::Surge));
        let same = if is_surging { ticks(SURGE_OFFENCE_S).into() } else { same };
        let Some(shop) = self.run.memory().shop.as_mut().filter(|shop| shop.is_open()) else {
            return;
        };
        let warnings =
            match shop.offence.map(|(then, warnings)| (now.saturating_sub(then), warnings)) {
                Some((since, _)) if since < same => return,
                Some((since, warnings)) if since < forgiven => warnings,
                _ => 0,
            };
        (shop.offence, shop.is_closed) =
            (Some((now, warnings.saturating_add(1))), warnings >= WARNINGS);
        if shop.is_open() {
            return self.tell(News::ShopWarned(WARNINGS - 1 - warnings));
        }
        let (team, pilot) = shop.crew();
        self.arena.enlist(ship, team, pilot);
        self.tell(News::ShopClosed);
    }
}
