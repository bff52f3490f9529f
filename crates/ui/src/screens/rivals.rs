//! The ships that can come back as rivals: those of past runs, and any of the library's.

use std::sync::Arc;

use hullsong_game::ProfileChange;
use hullsong_ship::{Design, Layout};

use crate::{prelude::*, stack::MAX_OLD_RIVALS};

pub(crate) struct RivalsPage {
    /// The name, the story and the layout of each old ship. One that needs a missing mod has no layout.
    old: Vec<(String, String, Option<Arc<Layout>>)>,
    own: Vec<Arc<Layout>>,
}

impl RivalsPage {
    pub(crate) fn new(cx: &Context) -> Self {
        let old = cx.profile.old_ships().take(MAX_OLD_RIVALS).map(|(run, design)| {
            let layout = Layout::new(Design::clone(&design), cx.content.catalogue());
            (design.name().into(), fate(run, cx.content), layout.ok().map(Arc::new))
        });
        let own = cx.library.designs().into_iter().flatten().filter(|ship| ship.can_fly());
        Self { old: old.collect(), own: own.collect() }
    }
}

impl PageSource for RivalsPage {
    fn page(&self, cx: &Context) -> Option<Page> {
        let subtitle = "The ship that you win or lose a run in comes back to fight you. Up to three rivals \
                        wait on the road of a run, each in a tier that matches its worth, and leave you their best guns.";
        let switch = Row::new("Rivals in the next run", ScreenAction::Nothing)
            .setting(if cx.setup.has_rivals { "On" } else { "Off" }, |_, cx| {
                cx.setup.has_rivals ^= true
            })
            .about("Finish a run to make your first rival. The seed of the day is played without them.");
        let old = self.old.iter().map(|(name, story, layout)| {
            let row = Row::new(name, ScreenAction::Nothing).about(story).ship(layout.clone());
            match layout {
                Some(layout) => row.detail(format!("Worth {} Pixels", layout.value())),
                None => {
                    row.detail("It needs a mod that is missing").value("left out", theme::ORANGE)
                }
            }
        });
        let own = self.own.iter().map(|ship| {
            let name = ship.design().name();
            let is_rival = cx.profile.is_rival(name);
            let (state, colour) =
                if is_rival { ("Rival", theme::LIME) } else { ("Off", theme::DIM) };
            Row::new(name, Request::Profile(ProfileChange::SetRival(name.into(), !is_rival)))
                .detail(format!("Worth {} Pixels", ship.value()))
                .value(state, colour)
                .about("Choose it to let it join the rivals, or to take it out.")
                .ship(Some(ship.clone()))
        });
        let page = Page::new("Rivals", subtitle).rows([switch]);
        Some(page.section("FROM YOUR LATEST RUNS", old).section("FROM YOUR LIBRARY", own))
    }
}
