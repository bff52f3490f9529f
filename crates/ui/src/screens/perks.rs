//! The choice of a perk, and the perks that the player holds.

use hullsong_arena::perk_strength;
use hullsong_content::{Perk, PerkFamily};
use hullsong_game::PerkSource;

use crate::prelude::*;

/// The perks on offer, as cards.
pub(crate) fn offer(run: RunView) -> Option<Page> {
    let title = match run.perks().source()? {
        PerkSource::Warden => "The Warden's perks",
        PerkSource::Elite => "The elite's perks",
        PerkSource::Lead => "The lead's perks",
    };
    let price = run.perks().redraw_price().ok()?;
    let subtitle = format!(
        "Take one. It works at once, for the rest of the run. You can swap these cards for {price} Pixels."
    );
    let rows = run.perks().offer().map(|perk| {
        let take = ScreenAction::OrderAndClose(Order::TakePerk(perk.id.clone()));
        let partner =
            run.perks().partner_of(perk).map(|held| format!("Combines with your {}", held.name));
        let lines = vec![
            (rule(perk, 1, run), theme::BRIGHT),
            fit(perk, run),
            (partner.unwrap_or_default(), theme::LIME),
        ];
        let card = Card {
            tag: perk.family.title().into(),
            colour: colour(perk.family),
            lines,
            ..Card::default()
        };
        perk_row(perk, &perk.name, take, run).card(card).on_erase("Other cards", Order::RedrawPerks)
    });
    Some(Page::new(title, subtitle).purse(run.player().pixels()).rows(rows))
}

/// The perks that are held, each with the price of its next rank.
pub(crate) fn held(run: RunView) -> Page {
    let rows = run.perks().held().map(|(perk, rank)| {
        let label =
            if rank == 1 { perk.name.clone() } else { format!("{}, rank {rank}", perk.name) };
        let row = |action| perk_row(perk, &label, action, run).detail(rule(perk, rank, run));
        let Ok(price) = run.perks().rank_price(&perk.id) else { return row(ScreenAction::Nothing) };
        let gain = 100.0 * (perk_strength(rank + 1) / perk_strength(rank) - 1.0);
        let gains = [
            perk.hits_harder_with_rank().then(|| format!("deals {gain:.0}% more damage")),
            perk.acts_more_often_with_rank().then(|| format!("can act {gain:.0}% more often")),
        ];
        let gains = Vec::from_iter(gains.into_iter().flatten()).join(" and ");
        let about = format!("Rank {} costs {price} Pixels. It {gains}.", rank + 1);
        // A refused row is dimmed, and the rule must stay easy to read.
        let raise = Order::RaisePerk(perk.id.clone());
        row(if price <= run.player().pixels() { raise.into() } else { ScreenAction::Nothing })
            .price(price)
            .about(about)
    });
    let subtitle = "Each Warden offers perks, and so do some leads and duels. \
                    Their damage grows with your ship's value.";
    Page::new("Perks", subtitle)
        .purse(run.player().pixels())
        .rows(run.perks().source().map(|_| Row::new("Choose a new perk", Route::PerkOffer)))
        .rows(rows)
}

fn perk_row(perk: &Perk, label: &str, action: ScreenAction, run: RunView) -> Row {
    let mut row = Row::new(label, action);
    row.icon =
        perk.icon.as_ref().and_then(|kind| run.content().catalogue().get(kind).ok()).cloned();
    row
}

fn rule(perk: &Perk, rank: u8, run: RunView) -> String {
    let rule = match run.player().ship() {
        Ok(ship) => perk.description_for(ship.layout().value(), rank),
        Err(_) => perk.description(),
    };
    if rank == 1 || !perk.acts_more_often_with_rank() {
        return rule;
    }
    format!(
        "{rule} At this rank it can act {:.0}% more often.",
        100.0 * (perk_strength(rank) - 1.0)
    )
}

/// How much of the player's ship a `perk` would work through.
fn fit(perk: &Perk, run: RunView) -> (String, Color32) {
    let count = run.player().ship().map_or(0, |ship| perk.wanted_parts(ship.layout()).count());
    match (perk.wants.is_empty(), count) {
        (true, _) => ("Works on any ship".into(), theme::LIME),
        (false, 0) => ("Does nothing for your ship as it is built now".into(), theme::ORANGE),
        (false, count) => (format!("Works with {count} of your parts"), theme::LIME),
    }
}

fn colour(family: PerkFamily) -> Color32 {
    match family {
        PerkFamily::Beams => theme::ACCENT,
        PerkFamily::Shells => theme::GOLD,
        PerkFamily::Songs => theme::VIOLET,
        PerkFamily::Hull => theme::LIME,
        PerkFamily::Risk => theme::DANGER,
    }
}
