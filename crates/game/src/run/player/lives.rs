//! The player's lives. Each is a unit of time-freezing matter, which can be set as a checkpoint.

use std::sync::Arc;

use hullsong_economy::{Amount, Pixels, Resource, checked};
use hullsong_editor::SalvageStock;
use hullsong_galaxy::Square;
use hullsong_ship::{Catalogue, Design, Layout, Ship, ShipRecord};
use serde::{Deserialize, Serialize};

use super::{Difficulty, PlayerView};
use crate::run::{Handicap, Refusal, refusal::require};

const UNIT: Amount = Amount::from_thousandths(1000);
const STARTING_UNITS: u64 = 3;
/// A cap that keeps whatever a mod gives within what a save can hold.
const MAX_UNITS: u64 = 1_000_000;
const MAX_CHECKPOINTS: u64 = 6;

/// A ship is fit to fight with this fraction of its core's health, and of the mean of all its parts'.
const FIT_HEALTH: f32 = 0.6;
/// A ship is fit to fight with this fraction of its fuel, and of whatever one of its guns fires.
const FIT_STORES: f32 = 0.15;
const FIT_THRUST_M_S2: f32 = 4.0;

/// A unit of time-freezing matter that has been set: a copy of the ship, and a system to return to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    ship: ShipRecord,
    system: Square,
    value: Pixels,
    /// The refunds that the player has had since, which a return charges back.
    refunds: Pixels,
    is_manual: bool,
    /// The serial number of the last item that had come aboard.
    #[serde(deserialize_with = "checked::counter")]
    last_item: u32,
    /// The salvage as it was, which says which of the ship's parts were never paid for.
    #[serde(default)]
    salvage: SalvageStock,
}

impl Checkpoint {
    /// The system that the checkpoint was set in.
    pub fn system(&self) -> Square {
        self.system
    }

    /// The value of the ship that the checkpoint holds.
    pub fn value(&self) -> Pixels {
        self.value
    }

    /// The layout of the ship that the checkpoint holds.
    pub fn layout(&self, catalogue: &Catalogue) -> Option<Arc<Layout>> {
        Some(Ship::restore(self.ship.clone(), catalogue).ok()?.layout().clone())
    }

    /// Whether the player set the checkpoint. The automatic one moves along with the ship.
    pub fn is_manual(&self) -> bool {
        self.is_manual
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::run) struct Lives {
    /// All the player's time-freezing matter, including what is set in checkpoints.
    matter: Amount,
    checkpoints: Vec<Checkpoint>,
    /// The system of the checkpoint that was last used.
    last_return: Option<Square>,
}

impl Default for Lives {
    fn default() -> Self {
        Self { matter: UNIT.share(STARTING_UNITS, 1), checkpoints: Vec::new(), last_return: None }
    }
}

impl Lives {
    pub(in crate::run) fn view<'a>(
        &'a self,
        player: PlayerView<'a>,
        home: Square,
    ) -> LivesView<'a> {
        LivesView { lives: self, player, home }
    }

    pub(in crate::run) fn add_matter(&mut self, amount: Amount) {
        self.matter = (self.matter + amount).min(UNIT.share(MAX_UNITS, 1));
    }

    pub(in crate::run) fn count_refund(&mut self, refund: Pixels) {
        for checkpoint in &mut self.checkpoints {
            checkpoint.refunds += refund;
        }
    }

    /// The serial number of the last item that any checkpoint holds.
    pub(in crate::run) fn last_checkpointed_item(&self) -> u32 {
        self.checkpoints.iter().map(|checkpoint| checkpoint.last_item).max().unwrap_or(0)
    }

    /// Whether there is a whole unit that the player has not set by hand.
    fn has_spare_unit(&self, difficulty: Difficulty) -> bool {
        let units = match difficulty {
            Difficulty::Easy => MAX_CHECKPOINTS,
            Difficulty::Normal | Difficulty::Hard => self.matter.thousandths() / UNIT.thousandths(),
        };
        let manual = self.checkpoints.iter().filter(|checkpoint| checkpoint.is_manual).count();
        (manual as u64) < units.min(MAX_CHECKPOINTS)
    }

    /// Sets a spare unit as a checkpoint in `system`, in place of the automatic checkpoint. A manual
    /// checkpoint leaves the automatic one where it was, if there is matter for both.
    pub(in crate::run) fn set_checkpoint(
        &mut self,
        player: PlayerView,
        system: Square,
        last_item: u32,
        is_manual: bool,
    ) {
        let Ok(ship) = player.ship() else { return };
        let automatic = self.checkpoints.extract_if(.., |checkpoint| !checkpoint.is_manual).last();
        if self.has_spare_unit(player.difficulty()) {
            self.checkpoints.push(Checkpoint {
                ship: ship.record(),
                system,
                value: ship.layout().value(),
                refunds: Pixels::default(),
                is_manual,
                last_item,
                salvage: player.player.salvage().clone(),
            });
        }
        if is_manual && self.has_spare_unit(player.difficulty()) {
            self.checkpoints.extend(automatic);
        }
    }

    /// Removes the checkpoint at `index`, which must exist, and keeps its matter.
    pub(in crate::run) fn free(&mut self, index: usize) {
        self.checkpoints.remove(index);
    }

    /// Removes the checkpoint at `index`, which must exist, and uses up its matter.
    pub(in crate::run) fn use_up(&mut self, index: usize, difficulty: Difficulty) {
        self.last_return = Some(self.checkpoints.remove(index).system);
        if difficulty != Difficulty::Easy {
            self.matter = self.matter - UNIT;
        }
    }
}

/// A return to a checkpoint that the player can pay for.
pub(in crate::run) struct ReturnPlan {
    pub(in crate::run) ship: Ship,
    pub(in crate::run) system: Square,
    pub(in crate::run) last_item: u32,
    pub(in crate::run) salvage: SalvageStock,
    pub(in crate::run) charge: Pixels,
    pub(in crate::run) parts_left_off: usize,
    pub(in crate::run) handicap: Option<Handicap>,
}

/// A read-only view of the player's time-freezing matter and checkpoints.
#[derive(Clone, Copy)]
pub struct LivesView<'a> {
    lives: &'a Lives,
    player: PlayerView<'a>,
    home: Square,
}

impl<'a> LivesView<'a> {
    /// All the player's time-freezing matter, set or not, or `None` if it never runs out.
    pub fn matter(self) -> Option<Amount> {
        (self.player.difficulty() != Difficulty::Easy).then_some(self.lives.matter)
    }

    /// The units of matter that are set.
    pub fn checkpoints(self) -> &'a [Checkpoint] {
        &self.lives.checkpoints
    }

    pub(in crate::run) fn check_set(self) -> Result<(), Refusal> {
        self.player.ship()?;
        require(self.lives.has_spare_unit(self.player.difficulty()), Refusal::NoMatter)
    }

    pub(in crate::run) fn check_free(self, index: usize) -> Result<(), Refusal> {
        self.player.ship()?;
        require(self.checkpoints().get(index).is_some_and(Checkpoint::is_manual), Refusal::NoMatter)
    }

    pub(in crate::run) fn can_return(self) -> bool {
        (0..self.checkpoints().len()).any(|index| self.plan_return(index).is_ok())
    }

    /// Plans a return to the checkpoint at `index`. Refunds and sales of its salvage are charged back, so
    /// that selling parts and returning makes no Pixels, but never more than the parts that come back
    /// are worth. Parts that cannot be paid for are left off, from the outside in.
    pub(in crate::run) fn plan_return(self, index: usize) -> Result<ReturnPlan, Refusal> {
        let checkpoint = self.checkpoints().get(index).ok_or(Refusal::NoMatter)?;
        let catalogue = self.player.content.catalogue();
        let stored = Ship::restore(checkpoint.ship.clone(), catalogue)?;
        let layout = stored.layout().clone();
        let current = Layout::new(Design::clone(self.player.player.design()), catalogue)?;
        let mut salvage = self.player.player.salvage().clone();
        let mut bought = checkpoint.salvage.bought_parts(&layout);
        let still_owned = salvage.bought_parts(&current);
        let regained = bought.iter().filter_map(|(kind, count)| {
            let missing = count.saturating_sub(still_owned.get(kind).copied().unwrap_or(0));
            Some(catalogue.get(kind).ok()?.price * missing.into())
        });
        let regained: Pixels = regained.sum();
        // Separate refunds can round to one Pixel more than a refund on the total.
        let owed = checkpoint.refunds.min(regained.refund() + regained.min(Pixels::new(1)))
            + salvage.sold_since(&checkpoint.salvage, catalogue);

        let shortfall = owed - self.player.pixels();
        let mut kept = layout.parts_from_core();
        let mut left_off = Pixels::default();
        while left_off.refund() < shortfall
            && kept.len() > 1
            && let Some(part) = kept.pop()
        {
            let prototype = layout.parts()[part].prototype();
            if let Some(count @ 1..) = bought.get_mut(prototype.kind.as_str()) {
                *count -= 1;
                left_off += prototype.price;
            }
        }
        require(left_off.refund() >= shortfall, Refusal::Short(shortfall - left_off.refund()))?;
        let is_whole = shortfall == Pixels::default();
        let ship = if is_whole { stored } else { stored.reduced_to(&kept, catalogue)? };
        salvage.return_to(&checkpoint.salvage, ship.layout());
        Ok(ReturnPlan {
            salvage,
            system: checkpoint.system,
            last_item: checkpoint.last_item,
            charge: owed - left_off.refund(),
            parts_left_off: if is_whole { 0 } else { layout.parts().len() - kept.len() },
            handicap: unfitness(&ship).or(self.was_beaten_in(checkpoint.system)),
            ship,
        })
    }

    fn was_beaten_in(self, system: Square) -> Option<Handicap> {
        // Anyone can win the first fight, so a new player is not sent away from home.
        let was_beaten = self.player.lost_s().is_some()
            && self.lives.last_return == Some(system)
            && system != self.home;
        was_beaten.then_some(Handicap::Outmatched)
    }
}

/// Why a `ship` is in no state to fight, if it is not.
fn unfitness(ship: &Ship) -> Option<Handicap> {
    let parts = ship.layout().parts().len();
    let health = (0..parts).map(|part| ship.health_fraction(part)).sum::<f32>() / parts as f32;
    let core_health = ship.layout().core().map_or(0.0, |core| ship.health_fraction(core));
    let guns = ship.live_parts().filter_map(|(_, part)| part.machines().gun);
    let mut guns = guns.filter(|gun| !gun.last_resort).peekable();
    if health.min(core_health) < FIT_HEALTH
        || ship.propulsion().main.length() < FIT_THRUST_M_S2
        || guns.peek().is_none()
    {
        return Some(Handicap::Damaged);
    }
    let is_stocked = |resource| ship.stores().level(resource) >= FIT_STORES;
    let can_fire = guns.any(|gun| {
        Resource::ALL.into_iter().filter(|&need| gun.cost[need] > Amount::ZERO).all(is_stocked)
    });
    (!can_fire || !is_stocked(Resource::Fuel)).then_some(Handicap::LowOnStores)
}
