//! The summary of a run that is won or over.

use hullsong_game::Outcome;
use hullsong_ship::{Design, Layout};

use crate::{page::Picture, prelude::*};

pub(crate) fn page(run: RunView) -> Page {
    let stats = run.stats();
    let difficulty = run.player().difficulty();
    let is_over = stats.has_ended();
    let subtitle = match stats.outcome() {
        Some(Outcome::Won) if is_over => "You won, and flew on until your lives ran out.",
        Some(Outcome::Won) => "The last Warden is dead. The whole galaxy stays open to you.",
        Some(Outcome::Died) | None => "Your ship is destroyed, and you have no life left.",
    };
    let ship = Layout::from_draft(Design::clone(stats.best_ship()), run.content().catalogue()).ok();
    let describe = |ship: &Layout| format!("{} parts, worth {}", ship.parts().len(), ship.value());
    let facts = vec![
        ("Score", grouped(stats.score())),
        ("Tier reached", stats.tier().to_string()),
        ("Systems", stats.systems().to_string()),
        ("Enemies destroyed", stats.kills().to_string()),
        ("Hulks mined", stats.hulks_mined().to_string()),
        ("Pixels earned", stats.pixels_earned().to_string()),
        ("The ship at its best", ship.as_ref().map(describe).unwrap_or_default()),
        ("Minutes", format!("{:.0}", stats.minutes())),
        ("Seed", join_facts([run.seed().into(), difficulty.title().into()])),
    ];
    let (title, next) = if is_over {
        let again = Request::NewRun(String::new(), difficulty, run.research().state().rules());
        ("The run is over", Row::new("New run", again))
    } else {
        ("The Well is silent", Row::new("Play on", ScreenAction::Close))
    };
    let picture = ship.map(|ship| Picture::Ship(ship.into()));
    let page = Page { facts, picture, is_final: is_over, ..Page::new(title, subtitle) };
    page.rows([next, Row::new("Title menu", Request::Title)])
}
