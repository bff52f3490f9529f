//! What the keys of a run do in flight.

use hullsong_game::{Happenstance, Order, RunView, Site};

use super::{Deed, Dial, Exit, Laboratory, Map, Orrery, Page, Screen, Voyage};
use crate::{Request, bindings::Action};

impl Voyage {
    pub(super) fn act_in_flight(&mut self, action: Action, run: RunView) -> Option<Deed> {
        match (action, run.portal_at_hand()) {
            (Action::Map, _) => {
                self.notices.move_on();
                self.screens.push(Screen::Map(Box::new(Map::new(run))));
                Some(Deed::Nothing)
            }
            (Action::Research, _) => {
                self.screens.push(Screen::Research(Laboratory::new(run)));
                Some(Deed::Nothing)
            }
            (Action::Interact, _) if run.landing().is_some() => Some(Deed::Order(Order::LiftOff)),
            (Action::Cargo, _) => Some(Deed::Open(Page::Cargo)),
            (Action::Logbook, _) => Some(Deed::Open(Page::Logbook)),
            (Action::Travel, _) => Some(Deed::Open(Page::Travel)),
            (Action::Interact, _) if run.passage().is_some() => Some(Deed::Order(Order::DropOut)),
            (Action::Interact, None)
                if at_hand(run)
                    .is_some_and(|it| it.venue().is_some() || run.is_between_stars()) =>
            {
                talk(run)
            }
            (Action::Interact | Action::Scan, _) if run.is_between_stars() => {
                Some(Deed::Open(Page::Travel))
            }
            (Action::Interact, None) if run.site_at_hand() == Some(Site::Stargate) => {
                self.screens.push(Screen::Dial(Dial::new(run)));
                Some(Deed::Nothing)
            }
            (Action::Interact, None) if run.site_at_hand().is_some() => {
                run.site_at_hand().map(|it| Deed::Open(Page::Site(it)))
            }
            (Action::Scan, _) => {
                self.screens.push(Screen::Orrery(Orrery::new()));
                Some(Deed::Nothing)
            }
            (Action::Hurry, _) if run.destination().is_some() => {
                Some(Deed::Order(Order::Autopilot(None)))
            }
            (Action::Hurry, _) => Some(Deed::Order(Order::Hurry(!run.is_hurried()))),
            (Action::Refit, _) => Some(Deed::Exit(Exit::Refit)),
            (Action::Repair, _) => Some(Deed::Order(Order::Repair)),
            (Action::Interact, Some(kind)) => Some(Deed::Open(Page::Portal(kind))),
            (Action::Interact, None) if run.is_at_the_shop() => {
                self.requests.push(Request::Order(Order::Dock));
                Some(Deed::Open(Page::Shop([None; 3])))
            }
            (Action::Interact, None) if !run.spoils().is_empty() => Some(Deed::Open(Page::Spoils)),
            (Action::Interact, None) => talk(run).or(Some(Deed::Open(Page::Desk))),
            _ => None,
        }
    }
}

/// The encounter that the player can act in from here: one that the ship is beside, or else the
/// newest on the radio.
pub(crate) fn at_hand(run: RunView<'_>) -> Option<Happenstance<'_>> {
    run.happenstances()
        .filter(|&it| super::pages::radio::is_open(&it) && run.is_in_reach(it))
        .max_by_key(|it| it.venue().is_some())
}

fn talk(run: RunView) -> Option<Deed> {
    at_hand(run).map(|it| Deed::Open(Page::Talk(it.story.id.clone())))
}
