//! What can be done with the selected system, and the search for a system by name.

use hullsong_galaxy::{CENTRE, Square};

use super::GalaxyMap;
use crate::prelude::*;

pub(super) fn system_menu(system: Square, run: RunView) -> Page {
    let is_explored = run.map().is_explored(system);
    let mark = if is_explored { "Mark it as not explored" } else { "Mark it as explored" };
    let show_galaxy = close_then(|cx| cx.update_screen(|map: &mut GalaxyMap, _| map.show_galaxy()));
    let set_course = ScreenAction::OrderAndClose(Order::SetCourse(CENTRE));
    let note = run.map().notes().find(|&(at, _)| at == system).map_or("", |(_, note)| note);
    let write = ScreenAction::edit_note("It shows on the map.", note, move |note| {
        Order::SetMapNote(system, note)
    });
    let rows = [
        Row::new("Write a note on it", close_then(|cx| write.perform(cx))),
        Row::new(mark, ScreenAction::OrderAndClose(Order::MarkExplored(system, !is_explored))),
        Row::new("Find a system by name", close_then(open_search)),
        Row::new("List my notes", Route::Notes),
        Row::new("Show where I am", Route::ShowOnMap(run.system().square())),
        Row::new("Show the whole galaxy", show_galaxy),
        Row::new("The ways there, with cost and risk", Route::WaysTo(system)),
        Row::new("Set course for the centre", set_course),
    ];
    Page::new(run.galaxy().name(system), system_summary(system, run)).rows(rows)
}

fn close_then(next: impl FnOnce(&mut Context) + 'static) -> ScreenAction {
    ScreenAction::call(|cx| {
        cx.close();
        next(cx);
    })
}

pub(super) fn open_search(cx: &mut Context) {
    let help = "Any part of its name, among the systems that you have seen.";
    cx.push(TextDialog::new("FIND A SYSTEM", help, TextKind::Name, "", |query, cx| {
        let query = query.to_owned();
        cx.push(PageScreen::of_run("SearchResults", move |run| search_results(&query, run)));
        Ok(())
    }));
}

/// The known systems whose names contain this text.
fn search_results(query: &str, run: RunView) -> Page {
    let lowercase = query.to_lowercase();
    let known = run.map().seen().chain(run.map().course().iter().copied());
    let mut found: Vec<_> = known.map(|at| (run.galaxy().name(at), at)).collect();
    found.retain(|(name, _)| name.to_lowercase().contains(&lowercase));
    found.sort();
    found.dedup();
    let count = counted(found.len(), "system");
    let subtitle = format!("“{query}” is in the name of {count} that you have seen.");
    let rows = found
        .into_iter()
        .map(|(name, at)| Row::new(name, Route::ShowOnMap(at)).detail(system_summary(at, run)));
    Page::new("Found", subtitle).rows(rows)
}
