//! What the Interact key does at any moment of a run. The key and its prompt both ask here, so
//! that they cannot disagree.

use hullsong_game::Site;

use crate::prelude::*;

/// What the Interact key does for something that is near or calling, with its prompt. With nothing,
/// the key opens the radio.
pub(crate) fn interaction(run: RunView) -> Option<(&'static str, ScreenAction)> {
    let encounters = run.encounters();
    // An encounter beside the ship takes priority over the newest one on the radio.
    let encounter = encounters
        .active()
        .filter(|encounter| !encounter.stage.choices.is_empty() || encounter.stage.trades)
        .filter(|&encounter| encounters.is_in_reach(encounter))
        .max_by_key(|encounter| encounter.venue().is_some());
    let talk = encounter.map(|encounter| Route::Conversation(encounter.state.id.clone()).into());
    let perk = run.perks().source().map(|_| ("Choose a perk", Route::PerkOffer));
    let blueprint = run.spoils().first().map(|_| ("Choose a blueprint", Route::Spoils));
    let waiting_choice = blueprint.or(perk);
    Some(if run.planets().landing().is_some() {
        ("Lift off", Order::LiftOff.into())
    } else if run.travel().transit().is_some() {
        ("Drop out", Order::DropOut.into())
    } else if let Some(kind) = run.system().portal_in_reach() {
        ("Jump", Route::Portal(kind).into())
    } else if run.player().is_helpless() {
        ("Way out", Route::WayOut.into())
    } else if encounter.is_some_and(|encounter| encounter.venue().is_some()) {
        ("Act", talk?)
    } else if run.system().is_between_stars() {
        talk.map_or(("Travel", Route::Travel.into()), |talk| ("Radio", talk))
    } else if run.travel().site_in_reach() == Some(Site::Stargate) {
        ("Dial", Route::Stargate.into())
    } else if let Some(site) = run.travel().site_in_reach() {
        ("Enter", Route::SiteEntrance(site).into())
    } else if run.system().is_at_shop() {
        ("Dock", ScreenAction::call(dock))
    } else if let Some((prompt, route)) = waiting_choice {
        (prompt, route.into())
    } else {
        ("Radio", talk?)
    })
}

fn dock(cx: &mut Context) {
    cx.request(Request::Order(Order::Dock));
    cx.open(Route::Shop);
}
