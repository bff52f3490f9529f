//! The list of saved runs, to resume or to remove.

use hullsong_game::{SaveContents, SavedRun};

use crate::prelude::*;

pub(crate) struct SavedRuns;

impl PageSource for SavedRuns {
    fn page(&self, cx: &Context) -> Option<Page> {
        let subtitle = if cx.saves.is_empty() {
            "There are none yet. A run saves itself as you play."
        } else {
            "The newest is first. A run saves itself, twice a minute."
        };
        Some(Page::new("Saved runs", subtitle).rows(cx.saves.iter().map(save_row)))
    }
}

fn save_row(save: &SavedRun) -> Row {
    // An autosave is named after its seed, which many runs can share.
    let name = match save.summary().filter(|_| save.is_autosave) {
        Some(run) => format!("{}: {}", save.name, run.location),
        None => save.name.clone(),
    };
    let warning = format!("“{name}” will go to the bin folder.");
    let remove = ScreenAction::Request(Request::Discard(save.path.clone()));
    let row = Row::new(name, Request::Resume(save.path.clone()))
        .on_erase("Remove", remove.after_asking("REMOVE A SAVE", warning, "Remove it"));
    let header = match &save.contents {
        SaveContents::Run(header) => header,
        SaveContents::Unread => return row.detail("Reading…"),
        SaveContents::Unreadable(reason) => {
            return row.value("will not open", theme::DANGER).about(quoted(reason));
        }
    };
    let (status, colour) = match header.stats.outcome() {
        _ if header.stats.has_ended() => ("over", theme::DIM),
        Some(_) => ("WON", theme::GOLD),
        None => (if save.is_autosave { "" } else { "copy" }, theme::DIM),
    };
    let note =
        if save.is_autosave { "" } else { "This copy stays as it is, and you go on in a new run." };
    let detail = join_facts([
        if save.is_autosave { String::new() } else { header.location.clone() },
        format!("Tier {}", header.tier),
        format!("{:.0} min", header.stats.minutes()),
        format!("Score {}", grouped(header.stats.score())),
        header.difficulty.title().into(),
    ]);
    row.detail(detail).value(status, colour).about(format!("Seed {}. {note}", header.seed))
}
