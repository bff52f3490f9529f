//! What a player can ask of a run. A preview and its action share one check.

use std::sync::Arc;

use hullsong_economy::{Amount, Pixels, Resource};
use hullsong_editor::Objection;
use hullsong_galaxy::{Bridge, Square};
use hullsong_research::{Spread, SpreadError};
use hullsong_ship::Design;
use serde::{Deserialize, Serialize};

use super::{
    Artifact, Deal, Departure, Destination, Difficulty, Information, News, RunView, Turn, Watch,
    travel::Opening,
};

/// The longest note, in characters.
const NOTE_LENGTH: usize = 240;

/// Something that the player does in a run, besides flying.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Starts to open the portal that the ship is in, toward this system.
    Jump(Square),
    /// Calls at the shop that the ship is beside.
    Dock,
    /// Buys the upgrade or the blueprint of this kind there.
    Buy(String),
    /// Buys some of a resource there.
    Load(Resource, Amount),
    /// Rebuilds the ship to this design, and repairs what is kept.
    Refit(Arc<Design>),
    /// Repairs the ship, as far as the Pixels reach.
    Repair,
    /// Keeps a design to build toward, or forgets it.
    KeepGhost(Option<Arc<Design>>),
    /// Takes this one of the blueprints that a Warden left.
    TakeSpoil(String),
    /// Sets a unit of time-freezing matter here, where it stays.
    SetMatter,
    /// Frees the unit at this index, which was set by hand.
    FreeMatter(usize),
    /// Returns to the unit at this index, and uses it up.
    TriggerMatter(usize),
    /// Plots a course to a system.
    SetCourse(Square),
    /// Writes a note on a system. An empty one rubs it out.
    Note(Square, String),
    /// Marks a system as explored, or as not.
    MarkExplored(Square, bool),
    /// Spreads the research points like this.
    Research(Spread),
    /// Changes the difficulty.
    SetDifficulty(Difficulty),
    /// Lets the autopilot fly to something, or turns it off. So does any move of the stick.
    Autopilot(Option<Destination>),
    /// Lets time run faster, or stops that.
    Hurry(bool),
    /// Leaves by a way that is no bridge.
    Depart(Departure),
    /// Ends the trip that is under way.
    DropOut,
    /// Looks for this system's wormholes.
    Scan,
    /// Buys some information at the shop.
    Ask(Information),
    /// Leaves an artifact in this system.
    Plant(Artifact),
    /// In the encounter of this id, takes the choice at this index.
    Choose(String, usize),
    /// Trades with a people, or sells to a shop.
    Deal(Deal),
    /// Uses the item of this number.
    Use(u32),
    /// Throws it out.
    Jettison(u32),
    /// Picks it as the one that time-freezing matter sends back.
    Treasure(u32),
    /// Sends the lander to the world below.
    Land,
    /// Brings it back.
    LiftOff,
    /// Reports that world as fit for a colony.
    Report,
    /// Gives the standing order for finds between the stars.
    Watch(Watch),
    /// Writes a note on the logbook's entry at this index.
    Annotate(usize, String),
}

/// Why an order cannot be carried out.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Refusal {
    #[error("the ship is lost")]
    NoShip,
    #[error("not while an enemy is alerted")]
    Alerted,
    #[error("no bridge leads there from here")]
    NoBridge,
    #[error("there is no system there")]
    NoSystem,
    #[error("the Warden keeps that bridge shut")]
    Shut,
    #[error("the ship must stay inside the portal")]
    NotAtThePortal,
    #[error("it takes {:.1} electricity, and the core can charge it only once no enemy is left", .0.units())]
    NoElectricity(Amount),
    #[error("the ship is not at an open shop")]
    NotAtAShop,
    #[error("that is not on offer")]
    NotOnOffer,
    #[error("you have that already")]
    Owned,
    #[error("there is no room for that")]
    NoRoom,
    #[error("you are {0} Pixels short")]
    Short(Pixels),
    #[error("nothing needs repair")]
    Whole,
    #[error("there is no such unit of time-freezing matter")]
    NoMatter,
    #[error("an enemy is near")]
    EnemyNear,
    #[error("the ship is in danger")]
    Peril,
    #[error("there is nothing there to fly to")]
    Nowhere,
    #[error("the autopilot needs more thrust: repair the ship, or add thrusters that balance")]
    TooLittleThrust,
    #[error("the autopilot cannot hold this ship there: gravity is too strong for it")]
    TooMuchGravity,
    #[error("the autopilot would crash: this ship turns or brakes too slowly to get clear of here")]
    WouldCrash,
    #[error("the autopilot gives up: it cannot get this ship any nearer")]
    NoHeadway,
    #[error("not while the ship is under way")]
    UnderWay,
    #[error("it takes {:.1} {}", .1.units(), .0.name())]
    Lacks(Resource, Amount),
    #[error("it will be ready in {0} s")]
    Resting(u32),
    #[error("{0}")]
    Rule(&'static str),
    #[error("{0}")]
    Unsound(String),
    #[error(transparent)]
    Unbuildable(#[from] Objection),
    #[error(transparent)]
    Spread(#[from] SpreadError),
}

impl RunView<'_> {
    /// The Pixels that an order would take now, or why it cannot be carried out.
    pub fn check(self, order: &Order) -> Result<Pixels, Refusal> {
        let free_if =
            |is_fine: bool, refusal| if is_fine { Ok(Pixels::default()) } else { Err(refusal) };
        match order {
            Order::LiftOff => {
                free_if(self.landing().is_some(), Refusal::Rule("the lander is aboard"))
            }
            Order::Jump(_)
            | Order::Depart(_)
            | Order::Autopilot(Some(_))
            | Order::Hurry(true)
            | Order::Deal(_)
                if self.landing().is_some() =>
            {
                Err(Refusal::Rule("not while the lander is down"))
            }
            Order::Choose(id, index) => self.check_choice(id, *index),
            &Order::Deal(deal) => self.check_deal(deal),
            &Order::Use(number) => self.check_use(number).map(|()| Pixels::default()),
            &(Order::Jettison(number) | Order::Treasure(number)) => {
                self.held(number).map(|_| Pixels::default())
            }
            Order::Land => self.check_landing(),
            Order::Report => self.pay_for_a_report().map(|_| Pixels::default()),
            Order::Watch(_) | Order::Annotate(..) => Ok(Pixels::default()),
            Order::Jump(to) => self.opening_rate(self.bridge_to(*to)?).map(|_| Pixels::default()),
            Order::Dock => self.counter().map(|_| Pixels::default()),
            Order::Buy(kind) => self.price_of_ware(kind),
            Order::Load(resource, amount) => self.price_of_resource(*resource, *amount),
            Order::Refit(design) => {
                self.plan_refit(design).map(|(_, it)| it.parts + it.repairs - it.refund)
            }
            Order::Repair => self.plan_repair().map(|(_, fee)| fee),
            Order::TakeSpoil(kind) => free_if(self.spoils().contains(kind), Refusal::NotOnOffer),
            Order::SetMatter if self.is_between_stars() => {
                Err(Refusal::Rule("a unit can be set only in a system"))
            }
            Order::SetMatter => {
                self.ship().and(free_if(self.run.has_spare_matter(), Refusal::NoMatter))
            }
            Order::FreeMatter(index) => self.ship().and(free_if(
                self.anchors().get(*index).is_some_and(|it| it.is_by_hand()),
                Refusal::NoMatter,
            )),
            Order::TriggerMatter(index) => self.plan_rewind(*index).map(|it| it.charge),
            Order::SetCourse(at) | Order::Note(at, _) | Order::MarkExplored(at, _) => {
                free_if(self.galaxy().has_system(*at), Refusal::NoSystem)
            }
            Order::Research(spread) => self.check_spread(spread).map(|()| Pixels::default()),
            &Order::Autopilot(Some(destination)) => {
                self.check_trip(destination).map(|_| Pixels::default())
            }
            &Order::Depart(departure) => self.check_departure(departure),
            Order::DropOut => self.may_drop_out().map(|()| Pixels::default()),
            Order::Scan => self.check_scan().map(|_| Pixels::default()),
            &Order::Ask(information) => self.check_information(information),
            &Order::Plant(artifact) => self.may_plant(artifact).map(|()| Pixels::default()),
            Order::Hurry(true) => self.may_hurry().map(|()| Pixels::default()),
            Order::KeepGhost(_)
            | Order::SetDifficulty(_)
            | Order::Autopilot(None)
            | Order::Hurry(false) => Ok(Pixels::default()),
        }
    }

    fn bridge_to(self, to: Square) -> Result<Bridge, Refusal> {
        self.bridges().iter().copied().find(|it| it.to == to).ok_or(Refusal::NoBridge)
    }

    pub(super) fn afford(self, price: Pixels) -> Result<Pixels, Refusal> {
        if price <= self.run.purse {
            Ok(price)
        } else {
            Err(Refusal::Short(price - self.run.purse))
        }
    }
}

impl Turn<'_> {
    pub(super) fn carry_out(&mut self, order: &Order) -> Result<(), Refusal> {
        let price = self.view().check(order)?;
        match order {
            Order::Jump(to) => {
                self.run.here.opening =
                    Some(Opening { bridge: self.view().bridge_to(*to)?, progress: 0 });
                self.tell(News::PortalOpening);
            }
            Order::Dock => {
                if !std::mem::replace(&mut self.run.here.has_docked, true) {
                    self.run.record.note_errand();
                }
                self.refill_the_shelves();
            }
            Order::Buy(kind) => {
                self.run.purse = self.run.purse - price;
                self.learn(kind);
            }
            &Order::Load(resource, amount) => {
                self.run.purse = self.run.purse - price;
                self.load(resource, amount);
            }
            Order::Refit(design) => self
                .view()
                .plan_refit(design)
                .and_then(|(layout, bill)| self.refit(layout, bill))?,
            Order::Repair => {
                self.view().plan_repair().and_then(|(parts, fee)| self.repair(&parts, fee))?
            }
            Order::Research(spread) => self.spread_points(spread)?,
            &Order::Depart(departure) => self.depart(departure),
            Order::DropOut => self.drop_out(),
            Order::Choose(id, index) => self.choose(id, *index),
            &Order::Deal(deal) => self.deal(deal, price)?,
            &Order::Use(number) => self.use_item(number),
            &Order::Jettison(number) => self.unload(|it| it.number == number),
            &Order::Treasure(number) => self.run.meetings.cargo.keepsake = Some(number),
            Order::Land => self.land(price),
            Order::LiftOff => self.lift_off(),
            Order::Report => self.report_the_world()?,
            &Order::Watch(watch) => self.set_the_watch(watch),
            Order::Annotate(entry, text) => {
                self.annotate(*entry, text.trim().chars().take(NOTE_LENGTH).collect())
            }
            Order::Scan => self.view().check_scan().map(|cost| self.scan(cost))?,
            &Order::Ask(information) => {
                self.run.purse = self.run.purse - price;
                self.buy_information(information);
            }
            &Order::Plant(artifact) => self.plant(artifact),
            &Order::Autopilot(Some(destination)) => self.set_out(destination)?,
            Order::Autopilot(None) => self.switch_off_the_autopilot(),
            &Order::Hurry(is_hurried) => self.run.here.cruise.is_hurried = is_hurried,
            Order::KeepGhost(design) => self.run.ghost.clone_from(design),
            Order::TakeSpoil(kind) => {
                self.run.wardens.spoils.remove(0);
                self.learn(kind);
            }
            Order::SetMatter => {
                self.set_matter(true);
                self.tell(News::MatterSet);
            }
            &Order::FreeMatter(index) => {
                self.run.matter.anchors.remove(index);
                self.set_matter_by_itself();
            }
            &Order::TriggerMatter(index) => {
                self.view().plan_rewind(index).map(|it| self.rewind(index, it))?
            }
            &Order::SetCourse(to) => {
                (self.run.chart.course, self.run.chart.is_the_players) =
                    (self.view().route_to(to), true);
            }
            Order::Note(at, text) if text.trim().is_empty() => _ = self.run.chart.notes.remove(at),
            Order::Note(at, text) => {
                self.run.chart.notes.insert(*at, text.trim().chars().take(NOTE_LENGTH).collect());
            }
            &Order::MarkExplored(at, is_explored) => {
                _ = self.run.chart.explored.insert(at, is_explored)
            }
            &Order::SetDifficulty(difficulty) => {
                self.run.difficulty = difficulty;
                self.arena.set_fragility(
                    self.run.player,
                    self.content.run().fragility[difficulty as usize],
                );
                if self.run.matter.anchors.is_empty() {
                    self.set_matter_by_itself();
                }
            }
        }
        Ok(())
    }
}
