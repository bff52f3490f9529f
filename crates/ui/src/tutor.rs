//! Teaches the game one hint at a time, and keeps each system out of sight until it is of use.

mod card;

use std::collections::BTreeSet;

use hullsong_arena::Vessel;
use hullsong_game::{Event, News, RunView, View};
use hullsong_ship::{How, What};
use serde::{Deserialize, Serialize};

pub(crate) use self::card::RefitStep;
use crate::{Options, bindings::Action};

/// The part that the first refit is taught with.
pub(crate) const FIRST_PART: &str = "laser";
/// Thrust for this long shows that the player has found the controls.
const FLOWN_S: f32 = 1.5;
/// An enemy this near, in player ships, is more pressing than a hulk.
const PRESSING_PS: f32 = 11.0;
/// On arrival there is enough to read, and the later hints wait this long.
const SETTLING_S: f32 = 8.0;
/// A new hint glows for this long.
const FRESH_S: f32 = 1.5;

/// In the order in which they are taught. The settings file holds these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Lesson {
    Fly,
    Mine,
    Fight,
    Refit,
    Sing,
    Shop,
    Jump,
    Repair,
    Map,
    Research,
    System,
    Travel,
}

impl Lesson {
    pub(crate) const ALL: [Self; 12] = {
        use Lesson::*;
        [Fly, Mine, Fight, Refit, Sing, Shop, Jump, Repair, Map, Research, System, Travel]
    };

    /// Whether it is one of the steps that lead out of the first system.
    pub(crate) fn is_a_first_step(self) -> bool {
        self <= Self::Jump
    }

    /// Whether what it teaches is of use now.
    fn is_due(self, run: RunView) -> bool {
        let (systems, company) =
            (run.record().systems(), run.outlook(run.at()).unwrap_or_default());
        match self {
            Self::Travel => systems > 4 || run.is_between_stars(),
            _ if run.is_between_stars() => false,
            Self::Fly => true,
            Self::Mine => run.hulks_near().next().is_some(),
            Self::Fight => company.enemies > 0,
            Self::Refit => {
                let price = run.content().catalogue().get(FIRST_PART).map(|it| it.price);
                run.record().kills() > 0
                    && price.is_ok_and(|it| run.pixels() >= it + run.repair_fee())
            }
            Self::Sing => run.repertoire().has_a_song(),
            Self::Shop => run.shop().is_some(),
            Self::Jump => run.next_bridge().is_some_and(|it| !run.is_shut(it)),
            Self::Repair => (1..=run.pixels().count()).contains(&run.repair_fee().count()),
            Self::Map => systems > 1,
            Self::Research => systems > 2 && !run.research_report().researchable.is_empty(),
            Self::System => systems > 3 || run.is_far_out(),
        }
    }

    /// Whether this is a moment to follow it.
    fn is_timely(self, run: RunView, view: View) -> bool {
        let is_pressing = |enemy: &Vessel| {
            let range_m = |own: &Vessel| own.motion().position.distance(enemy.motion().position);
            view.player().is_some_and(|own| range_m(own) < PRESSING_PS * view.arena().ps())
        };
        let is_surging =
            view.player().is_some_and(|it| it.ship().is_under(What::Weapons, How::Surge));
        match self {
            Self::Fly | Self::Fight | Self::Sing => true,
            // The first hit on a hulk alerts every enemy, however far off.
            Self::Mine => !run.is_alerted() || !run.enemies_near().any(is_pressing),
            // Guns that surge cannot be held, and would hit whatever the player turns to.
            Self::Shop | Self::Jump if is_surging => false,
            _ => !run.is_alerted() && (self.is_a_first_step() || run.stay_s() > SETTLING_S),
        }
    }

    fn is_on_record(self, run: RunView) -> bool {
        match self {
            Self::Mine => run.record().hulks_mined() > 0,
            Self::Fight => run.record().kills() > 0,
            Self::Refit => run.record().refits() > 0,
            Self::Shop => run.has_docked(),
            Self::Jump => run.record().systems() > 1,
            _ => false,
        }
    }

    /// The one that an `event` shows the player to have learnt.
    pub(crate) fn shown_by(event: &Event, view: View) -> Option<Self> {
        match event {
            &Event::Arena(hullsong_arena::Event::Sang { ship, .. })
                if Some(ship) == view.player_id() =>
            {
                Some(Self::Sing)
            }
            Event::Run(News::Repaired(..)) => Some(Self::Repair),
            _ => None,
        }
    }

    /// The one that brings in the prompt and the menu item for an `action`.
    fn introducing(action: Action) -> Option<Self> {
        Some(match action {
            Action::Refit => Self::Refit,
            Action::Songbook => Self::Sing,
            Action::Map | Action::Cargo => Self::Map,
            Action::Research => Self::Research,
            Action::Scan | Action::Hurry => Self::System,
            Action::Travel => Self::Travel,
            _ => return None,
        })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tutor {
    /// Those that are not yet learnt, and of no use yet.
    hidden: BTreeSet<Lesson>,
    hint: Option<Lesson>,
    shown_s: f32,
    flown_s: f32,
}

impl Tutor {
    /// Adds what has been learnt to the `options`, and picks the hint. `open` is the lesson of the
    /// screen that is open. Returns whether the hint that stood has been followed.
    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        (run, view): (RunView, View),
        (is_moving, open): (bool, Option<Lesson>),
        options: &mut Options,
    ) -> bool {
        self.flown_s += seconds * f32::from(is_moving);
        let has_flown = (self.flown_s >= FLOWN_S).then_some(Lesson::Fly);
        let on_record = Lesson::ALL.into_iter().filter(|it| it.is_on_record(run));
        options.learnt.extend(on_record.chain(has_flown).chain(open));

        let unlearnt =
            Lesson::ALL.into_iter().filter(|it| options.hints && !options.learnt.contains(it));
        let due: BTreeSet<_>;
        (due, self.hidden) = unlearnt.partition(|it| it.is_due(run));
        let hint = due.into_iter().find(|it| it.is_timely(run, view));
        let hint = hint.filter(|_| run.lost_s().is_none() && run.landing().is_none());
        self.shown_s = if hint == self.hint { self.shown_s + seconds } else { 0.0 };
        std::mem::replace(&mut self.hint, hint).is_some_and(|it| options.learnt.contains(&it))
    }

    pub(crate) fn hint(&self) -> Option<Lesson> {
        self.hint
    }

    /// From 1 as a hint appears, down to 0.
    pub(crate) fn freshness(&self) -> f32 {
        (1.0 - self.shown_s / FRESH_S).max(0.0)
    }

    /// Whether the player should be told of an action yet. Its key works all along.
    pub(crate) fn offers(&self, action: Action) -> bool {
        Lesson::introducing(action).is_none_or(|it| !self.hidden.contains(&it))
    }
}
