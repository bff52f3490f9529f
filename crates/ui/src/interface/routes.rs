//! Builds the screen for each [`Route`].

use crate::{
    Stage,
    fight_summary::{FightKind, FightSummary},
    prelude::*,
    screens::{
        arena_match::MatchScreen, breeding::BreedingPage, cargo, codex,
        fight_report::FightReportScreen, flight::Flight, galaxy_map::GalaxyMap, history, lives,
        lobby::Lobby, logbook, match_setup::MatchSetupPage, menu::Menu,
        message_log::MessageLogPage, mods::ModsPage, perks, portal, radio,
        research::ResearchScreen, rivals::RivalsPage, run_summary::RunSummary, saved_runs, shop,
        songbook::Songbook, stargate::Stargate, starters::StartersPage, story::StoryScreen, survey,
        system_map::SystemMap, tournament::TournamentScreen, travel, viewer::Viewer,
        workshop::Workshop,
    },
    stack::Stack,
    tutor::Lesson,
};

pub(super) fn open(route: Route, stack: &mut Stack, cx: &mut Context) {
    cx.options.learnt.extend(Lesson::learnt_by_opening(&route));
    let name = &variant_name(&route);
    match route {
        Route::Pause(reason) => cx.push(Menu::pause(reason)),
        Route::Defeat => cx.push(Menu::defeat()),
        // The library is read only now, since it may hold thousands of designs.
        Route::Skirmish => {
            let hangar = stack.find().map(Workshop::hangar).unwrap_or_default();
            let menu = Menu::skirmish(hangar, cx);
            cx.push(menu);
        }
        Route::Flight(stage) => {
            cx.messages.dismiss();
            // A test flight may lead back to a run, whose log it keeps.
            if stage != Stage::Trial {
                cx.messages.log = MessageLog::default();
            }
            cx.push(Flight::new(stage));
        }
        Route::Workshop => {
            let flight = stack.find::<Flight>().filter(|_| cx.stage == Stage::Trial);
            let report = flight.and_then(Flight::report);
            stack.close_down_to::<Workshop>();
            cx.update_screen(|workshop: &mut Workshop, cx| workshop.enter(None, cx));
            if let Some(report) = report {
                let summary = FightSummary::of_flight(FightKind::TestFlight, "TEST FLIGHT", report);
                cx.push(FightReportScreen::new(summary));
            }
        }
        Route::FlightReport => match stack.find().and_then(Flight::report) {
            Some(report) => {
                let summary = FightSummary::of_flight(FightKind::Skirmish, "SKIRMISH", report);
                cx.push(FightReportScreen::new(summary));
            }
            None => cx.refuse("No damage has been done yet."),
        },
        Route::FightReport(summary) => cx.push(FightReportScreen::new(*summary)),
        Route::Starters => {
            let page = StartersPage::new(cx);
            cx.push(PageScreen::new(name, page));
        }
        Route::Rivals => {
            let page = RivalsPage::new(cx);
            cx.push(PageScreen::new(name, page));
        }
        Route::History => cx.push(PageScreen::new(name, history::HistoryPage)),
        Route::PastRun(index) => {
            if let Some(run) = cx.profile.runs().get(index) {
                cx.push(RunSummary::of_past_run(run.clone(), cx.content));
            }
        }
        Route::Codex => cx.push(PageScreen::new(name, codex::Contents)),
        Route::Story(story) => cx.push(StoryScreen::new(story)),
        Route::MatchSetup => {
            let page = MatchSetupPage::new(cx);
            cx.push(PageScreen::new(name, page));
        }
        Route::Lobby => {
            let lobby = Lobby::new(cx);
            cx.push(lobby);
        }
        Route::Match => {
            if stack.stage() == Stage::Match {
                stack.close_stage();
            }
            let screen = MatchScreen::start(cx);
            cx.push(screen);
        }
        Route::LeaveMatch => {
            if stack.stage() == Stage::Match {
                stack.close_stage();
            }
            cx.request(Request::LeaveMatch);
        }
        Route::Breeding => {
            let page = BreedingPage::new(cx);
            cx.push(PageScreen::new(name, page));
        }
        Route::Refit => {
            if let Some(refit) = Workshop::refit(None, cx) {
                cx.close_all();
                cx.push(refit);
            }
        }
        Route::Tournament => cx.push(TournamentScreen::new(cx.content, &**cx.library)),
        Route::Viewer(title) => cx.push(Viewer::new(title, Some(cx.stage))),
        Route::Songbook => cx.push(Songbook::new(cx.view)),
        Route::Research => open_in_run(ResearchScreen::new, cx),
        Route::GalaxyMap => {
            cx.messages.dismiss();
            open_in_run(GalaxyMap::new, cx);
        }
        Route::ShowOnMap(system) => {
            stack.close_down_to::<GalaxyMap>();
            if stack.find::<GalaxyMap>().is_none() {
                cx.close_all();
                cx.open(Route::GalaxyMap);
            }
            cx.update_screen(move |map: &mut GalaxyMap, cx| map.show_system(system, cx.view));
        }
        Route::SystemMap => cx.push(SystemMap::new()),
        Route::Stargate => open_in_run(Stargate::new, cx),
        Route::Saves => cx.push(PageScreen::new(name, saved_runs::SavedRuns)),
        Route::Mods => cx.push(PageScreen::new(name, ModsPage)),
        Route::MessageLog => cx.push(PageScreen::new(name, MessageLogPage)),
        Route::Portal(kind) => {
            open_in_run(|run| PageScreen::new(name, portal::Portal::new(kind, run)), cx)
        }
        Route::AllBridges(kind) => open_in_run(
            |run| PageScreen::new(name, portal::Portal::new(kind, run).showing_all()),
            cx,
        ),
        Route::PerkOffer => cx.push(PageScreen::of_run(name, perks::offer)),
        Route::Perks => cx.push(PageScreen::of_run(name, perks::held)),
        Route::Shop => cx.push(PageScreen::of_run(name, shop::wares)),
        Route::ShopServices => cx.push(PageScreen::new(name, shop::Services::default())),
        Route::Spoils => cx.push(PageScreen::of_run(name, shop::spoils)),
        Route::Lives => cx.push(PageScreen::of_run(name, lives::page)),
        Route::WayOut => cx.push(PageScreen::of_run(name, lives::way_out)),
        Route::RunSummary => {
            cx.messages.clear();
            open_in_run(RunSummary::of_current_run, cx);
        }
        Route::Travel => cx.push(PageScreen::of_run(name, travel::all_ways)),
        Route::WaysTo(to) => cx.push(PageScreen::of_run(name, move |run| travel::ways_to(to, run))),
        Route::SiteEntrance(site) => {
            cx.push(PageScreen::of_run(name, move |run| travel::site_entrance(site, run)))
        }
        Route::Radio => cx.push(PageScreen::of_run(name, radio::calls)),
        Route::Conversation(id) => {
            cx.push(PageScreen::of_run(name, move |run| radio::conversation(&id, run)))
        }
        Route::Trade => cx.push(PageScreen::of_run(name, radio::trade)),
        Route::Survey => cx.push(PageScreen::of_run(name, survey::page)),
        Route::Cargo => cx.push(PageScreen::of_run(name, cargo::hold)),
        Route::CargoItem(serial) => {
            cx.push(PageScreen::of_run(name, move |run| cargo::item(serial, run)))
        }
        Route::Logbook => cx.push(PageScreen::of_run(name, logbook::contents)),
        Route::LogEntries(topic) => {
            cx.push(PageScreen::of_run(name, move |run| logbook::entries(topic, run)))
        }
        Route::Notes => cx.push(PageScreen::of_run(name, logbook::notes)),
        Route::ExploredSystems => cx.push(PageScreen::of_run(name, logbook::explored_systems)),
    }
}

/// Opens a screen that is built from the run, if the current game is a run.
fn open_in_run<S: Screen>(build: impl FnOnce(RunView) -> S, cx: &mut Context) {
    if let Some(run) = cx.view.run() {
        cx.push(build(run));
    }
}
