//! Time-freezing matter: the player's lives.

use std::sync::Arc;

use hullsong_economy::{Amount, Pixels};
use hullsong_editor::Terms;
use hullsong_galaxy::Square;
use hullsong_ship::{Design, Layout, Ship, ShipRecord};
use serde::{Deserialize, Serialize};

use super::{Difficulty, News, Refusal, Run, RunView, Turn, haven::Handicap};

const UNIT: Amount = Amount::from_thousandths(1000);
const FIRST_UNITS: u64 = 3;
/// However much a mod gives, a save must be able to say it.
const MOST_UNITS: u64 = 1_000_000;
/// However much there is, no more units than this can be set at once.
const MOST_ANCHORS: u64 = 6;

/// A unit that has been set: a ship, and a place to return to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Anchor {
    ship: ShipRecord,
    at: Square,
    value: Pixels,
    /// What removed parts have paid back since.
    refunds: Pixels,
    is_by_hand: bool,
    /// How many items had ever come aboard.
    pub(super) items: u32,
}

impl Anchor {
    /// The system that it returns to.
    pub fn at(&self) -> Square {
        self.at
    }

    /// The value of the ship that it holds.
    pub fn value(&self) -> Pixels {
        self.value
    }

    /// Whether the player set it, so that it stays where it is.
    pub fn is_by_hand(&self) -> bool {
        self.is_by_hand
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Matter {
    /// Set or not.
    pub(super) held: Amount,
    pub(super) anchors: Vec<Anchor>,
    /// Where the unit that was last triggered had been set.
    #[serde(default)]
    pub(super) last_return: Option<Square>,
}

impl Default for Matter {
    fn default() -> Self {
        Self { held: UNIT.share(FIRST_UNITS, 1), anchors: Vec::new(), last_return: None }
    }
}

impl Matter {
    pub(super) fn gain(&mut self, amount: Amount) {
        self.held = (self.held + amount).min(UNIT.share(MOST_UNITS, 1));
    }

    pub(super) fn note_refund(&mut self, refund: Pixels) {
        self.anchors.iter_mut().for_each(|anchor| anchor.refunds += refund);
    }
}

impl Run {
    /// Whether there is a whole unit that the player has not set by hand.
    pub(super) fn has_spare_matter(&self) -> bool {
        let units = match self.difficulty {
            Difficulty::Easy => MOST_ANCHORS,
            _ => (self.matter.held.thousandths() / UNIT.thousandths()).min(MOST_ANCHORS),
        };
        (self.matter.anchors.iter().filter(|it| it.is_by_hand).count() as u64) < units
    }
}

/// What triggering a unit comes to.
pub(super) struct Rewind {
    ship: Ship,
    pub(super) charge: Pixels,
    left_off: usize,
}

impl RunView<'_> {
    /// The system that the unit at this index would bring the ship to now: its own, or a safe one
    /// nearby if the ship would stand no chance there.
    pub fn place_of_return(self, anchor: usize) -> Option<Square> {
        let ship = self.plan_rewind(anchor).ok()?.ship;
        let set_at = self.anchors()[anchor].at;
        Some(self.retreat_from(set_at, self.handicap(&ship, set_at)))
    }

    fn retreat_from(self, set_at: Square, handicap: Option<Handicap>) -> Square {
        handicap.and_then(|_| self.haven_near(set_at)).unwrap_or(set_at)
    }

    /// Refunds since the unit was set are charged back, but never more than the parts that come back
    /// are worth. What cannot be paid for is left off, from the outside in.
    pub(super) fn plan_rewind(self, anchor: usize) -> Result<Rewind, Refusal> {
        let (anchor, catalogue) =
            (self.anchors().get(anchor).ok_or(Refusal::NoMatter)?, self.content.catalogue());
        let unsound = |fault: hullsong_ship::Fault| Refusal::Unsound(fault.to_string());
        let frozen = Ship::restore(anchor.ship.clone(), catalogue).map_err(unsound)?;
        let present = Ship::new(Arc::new(
            Layout::new(Design::clone(&self.run.design), catalogue).map_err(unsound)?,
        ));
        let returning = Terms::new(&present, Pixels::default(), self.run.blueprints.clone())
            .bill(frozen.layout())
            .parts;
        // One more than the refund on them, for rounding.
        let owed = anchor.refunds.min(returning.refund() + returning.min(Pixels::new(1)));
        if owed <= self.run.purse {
            return Ok(Rewind { ship: frozen, charge: owed, left_off: 0 });
        }
        let (layout, short) = (frozen.layout(), owed - self.run.purse);
        let (mut kept, mut value) = (layout.outward(), Pixels::default());
        while value.refund() < short
            && kept.len() > 1
            && let Some(part) = kept.pop()
        {
            value += layout.parts()[part].prototype().price;
        }
        if value.refund() < short {
            return Err(Refusal::Short(short - value.refund()));
        }
        let ship = frozen.cut_down_to(&kept, catalogue).map_err(unsound)?;
        Ok(Rewind {
            ship,
            charge: owed - value.refund(),
            left_off: layout.parts().len() - kept.len(),
        })
    }
}

impl Turn<'_> {
    /// Sets a spare unit anew, here and now.
    pub(super) fn set_matter_by_itself(&mut self) {
        self.set_matter(false);
    }

    pub(super) fn set_matter(&mut self, is_by_hand: bool) {
        if self.view().is_between_stars() {
            return;
        }
        let Ok((ship, value)) = self.view().ship().map(|it| (it.record(), it.layout().value()))
        else {
            return;
        };
        let anchor = Anchor {
            ship,
            at: self.run.here.at,
            value,
            refunds: Pixels::default(),
            is_by_hand,
            items: self.run.meetings.cargo.numbered,
        };
        let has_one = self.run.has_spare_matter();
        let old = self.run.matter.anchors.extract_if(.., |it| !it.is_by_hand).last();
        self.run.matter.anchors.extend(has_one.then_some(anchor));
        // A unit set by hand leaves the automatic one where it was, if there is matter for both.
        if is_by_hand && self.run.has_spare_matter() {
            self.run.matter.anchors.extend(old);
        }
    }

    pub(super) fn rewind(&mut self, anchor: usize, Rewind { ship, charge, left_off }: Rewind) {
        let paid = self.arena.pay_all_bounties();
        self.heed(&paid);
        let anchor = self.run.matter.anchors.remove(anchor);
        if self.run.difficulty != Difficulty::Easy {
            self.run.matter.held = self.run.matter.held - UNIT;
        }
        self.run.purse = self.run.purse - charge;
        self.run.meetings.cargo.rewind(anchor.items);
        let handicap = self.view().handicap(&ship, anchor.at);
        self.run.matter.last_return = Some(anchor.at);
        self.arrive(self.view().retreat_from(anchor.at, handicap), ship, Vec::new());
        self.tell(News::Rewound(charge, left_off));
        self.keep_the_return_safe(anchor.at, handicap);
    }

    pub(super) fn lose_the_ship(&mut self) {
        (self.run.lost_ticks, self.run.meetings.landing) = (Some(0), None);
        self.run.record.deaths = self.run.record.deaths.saturating_add(1);
        let can_return =
            (0..self.run.matter.anchors.len()).any(|it| self.view().plan_rewind(it).is_ok());
        self.run.record.has_ended = !can_return;
    }
}
