//! Teaches the game one hint at a time, and keeps each feature out of sight until it is of use.

mod card;
mod practice;

use std::collections::BTreeSet;

use hullsong_arena::Vessel;
use hullsong_game::{Event, RunEvent, RunView, View};
use hullsong_ship::{How, What};
use serde::{Deserialize, Serialize};

pub(crate) use self::{card::RefitStep, practice::Practice};
use crate::{Options, input::Action, stack::Route};

/// The part that the first refit is taught with.
pub(crate) const FIRST_PART: &str = "laser";
/// Thrust for this long shows that the player has found the controls.
const FLOWN_S: f32 = 1.5;
/// While an alerted enemy is this near, the hint is to fight it and not to mine.
const THREAT_RANGE_PS: f32 = 11.0;
/// There is enough to read on arrival in a system, so the later hints wait this long.
const ARRIVAL_DELAY_S: f32 = 8.0;
/// A new hint glows for this long.
const GLOW_S: f32 = 1.5;

/// Something that a hint teaches, in the order of teaching. The settings file holds these names.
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

    /// Whether the lesson is one of the steps that lead out of the first system.
    pub(crate) fn is_first_step(self) -> bool {
        self <= Self::Jump
    }

    /// Whether what the lesson teaches is of use yet.
    fn is_useful(self, run: RunView) -> bool {
        let systems = run.stats().systems();
        match self {
            Self::Travel => systems > 4 || run.system().is_between_stars(),
            _ if run.system().is_between_stars() => false,
            Self::Fly => true,
            Self::Mine => run.system().hulks_near().next().is_some(),
            Self::Fight => run
                .map()
                .population(run.system().square())
                .is_some_and(|population| population.enemies > 0),
            Self::Refit => {
                let part = run.content().catalogue().get(FIRST_PART);
                run.stats().kills() > 0
                    && part.is_ok_and(|part| {
                        run.player().pixels() >= part.price + run.player().repair_fee()
                    })
            }
            Self::Sing => run.repertoire().can_sing(),
            Self::Shop => run.system().shop().is_some(),
            Self::Jump => {
                run.map().next_bridge().is_some_and(|bridge| !run.system().is_shut(bridge))
            }
            Self::Repair => {
                (1..=run.player().pixels().count()).contains(&run.player().repair_fee().count())
            }
            Self::Map => systems > 1,
            Self::Research => systems > 2 && !run.research().report().researchable.is_empty(),
            Self::System => systems > 3 || run.system().is_far_from_portals(),
        }
    }

    /// Whether this is a good moment to follow the lesson's hint.
    fn is_timely(self, run: RunView, view: View) -> bool {
        use Lesson::*;
        let is_near = |enemy: &Vessel| {
            let range_m = |own: &Vessel| own.motion().position.distance(enemy.motion().position);
            view.player().is_some_and(|own| range_m(own) < THREAT_RANGE_PS * view.arena().ps())
        };
        let is_surging = view
            .player()
            .is_some_and(|player| player.ship().has_song_effect(What::Weapons, How::Surge));
        match self {
            Fly | Fight | Sing => true,
            // The first hit on a hulk alerts every enemy, however far off.
            Mine => !run.player().is_alerted() || !run.system().enemies_near().any(is_near),
            // Guns that surge cannot be held, and would hit whatever the player turns to.
            Shop | Jump if is_surging => false,
            Refit | Shop | Jump | Repair | Map | Research | System | Travel => {
                !run.player().is_alerted()
                    && (self.is_first_step() || run.system().since_arrival_s() > ARRIVAL_DELAY_S)
            }
        }
    }

    /// Whether the run's statistics show that the player has done what the lesson teaches.
    fn is_done(self, run: RunView) -> bool {
        use Lesson::*;
        match self {
            Mine => run.stats().hulks_mined() > 0,
            Fight => run.stats().kills() > 0,
            Refit => run.stats().refits() > 0,
            Shop => run.system().has_docked(),
            Jump => run.stats().systems() > 1,
            // Thrust, an event or an opened screen shows these.
            Fly | Sing | Repair | Map | Research | System | Travel => false,
        }
    }

    /// The lesson that an `event` shows the player to have learnt.
    pub(crate) fn shown_by(event: &Event, view: View) -> Option<Self> {
        match event {
            &Event::Arena(hullsong_arena::Event::SongSung { ship, .. })
                if Some(ship) == view.player_id() =>
            {
                Some(Self::Sing)
            }
            Event::Run(RunEvent::Repaired(..)) => Some(Self::Repair),
            _ => None,
        }
    }

    /// The lesson whose hint asks for the screen of this `route`.
    pub(crate) fn learnt_by_opening(route: &Route) -> Option<Self> {
        match route {
            Route::GalaxyMap => Some(Self::Map),
            Route::SystemMap => Some(Self::System),
            Route::Research => Some(Self::Research),
            Route::Travel => Some(Self::Travel),
            _ => None,
        }
    }

    /// The lesson that brings in the prompt for an `action`.
    fn introducing(action: Action) -> Option<Self> {
        Some(match action {
            Action::Refit => Self::Refit,
            Action::Songbook => Self::Sing,
            Action::Map | Action::Cargo => Self::Map,
            Action::Research => Self::Research,
            Action::SystemMap | Action::FastTime => Self::System,
            Action::Travel => Self::Travel,
            _ => return None,
        })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tutor {
    /// The lessons that are neither learnt nor of use yet. Their prompts are hidden.
    hidden: BTreeSet<Lesson>,
    hint: Option<Lesson>,
    /// How long the hint has been shown.
    shown_s: f32,
    /// How long the player has thrust for.
    flown_s: f32,
}

impl Tutor {
    /// Adds what the player has learnt to the `options`, and picks the hint. Returns whether the
    /// player has just followed the last one.
    pub(crate) fn update(
        &mut self,
        seconds: f32,
        view: View,
        is_moving: bool,
        options: &mut Options,
    ) -> bool {
        let Some(run) = view.run() else { return false };
        self.flown_s += seconds * f32::from(is_moving);
        options.learnt.extend((self.flown_s >= FLOWN_S).then_some(Lesson::Fly));
        options.learnt.extend(Lesson::ALL.into_iter().filter(|lesson| lesson.is_done(run)));

        let unlearnt = Lesson::ALL
            .into_iter()
            .filter(|lesson| options.hints && !options.learnt.contains(lesson));
        let (useful, hidden) = unlearnt.partition(|lesson| lesson.is_useful(run));
        self.hidden = hidden;
        let hint = useful.into_iter().find(|lesson| lesson.is_timely(run, view));
        let hint =
            hint.filter(|_| run.player().lost_s().is_none() && run.planets().landing().is_none());
        self.shown_s = if hint == self.hint { self.shown_s + seconds } else { 0.0 };
        std::mem::replace(&mut self.hint, hint).is_some_and(|last| options.learnt.contains(&last))
    }

    pub(crate) fn hint(&self) -> Option<Lesson> {
        self.hint
    }

    /// How strongly the hint glows: 1 as it appears, and soon 0.
    pub(crate) fn glow(&self) -> f32 {
        (1.0 - self.shown_s / GLOW_S).max(0.0)
    }

    /// Whether the player should be told of an action yet. Its key works all along.
    pub(crate) fn offers(&self, action: Action) -> bool {
        Lesson::introducing(action).is_none_or(|lesson| !self.hidden.contains(&lesson))
    }
}
