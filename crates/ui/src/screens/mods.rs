//! The page that lists the player's mods, and turns them on and off.

use hullsong_content::ModStatus;

use crate::{ModChange, prelude::*};

pub(crate) struct ModsPage;

impl PageSource for ModsPage {
    fn page(&self, cx: &Context) -> Option<Page> {
        let mods = cx.content.mods();
        let subtitle = if mods.is_empty() {
            format!("You have no mods. They go in {}.", cx.mods_folder)
        } else {
            "Choose a mod to turn it on or off. A design or a run that needs one waits until it is back.".into()
        };
        let reload = Row::new("Read the mods again", Request::Mods(ModChange::Reload))
            .about(format!("Takes in what you have added to {} or changed there.", cx.mods_folder));
        let example = Row::new("Add the example mod", Request::Mods(ModChange::InstallExample))
            .about("A large gun, an enemy that carries it, a style and some changed prices, to try or to copy.");
        let page = Page::new("Mods", subtitle).rows(mods.iter().map(row_of));
        let example = mods.iter().all(|status| status.path != "example").then_some(example);
        Some(
            page.rows([reload].into_iter().chain(example))
                .rows([Row::new("Back", ScreenAction::Close)]),
        )
    }
}

fn row_of(status: &ModStatus) -> Row {
    let (state, colour) = match (status.is_enabled, &status.error) {
        (false, _) => ("Off", theme::DIM),
        (true, None) => ("On", theme::LIME),
        (true, Some(_)) => ("Skipped", theme::DANGER),
    };
    let toggle = ModChange::SetEnabled(status.path.clone(), !status.is_enabled);
    let version = status.version.as_ref().map(|version| format!("Version {version}"));
    let about = status
        .error
        .as_ref()
        .map_or(status.description.clone(), |error| quoted(&error.to_string()));
    Row::new(&status.name, Request::Mods(toggle))
        .detail(version.unwrap_or_else(|| status.path.clone()))
        .value(state, colour)
        .about(about)
}
