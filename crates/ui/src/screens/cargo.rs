//! The cargo hold, and what can be done with one item in it.

use hullsong_game::Deal;

use crate::prelude::*;

pub(crate) fn hold(run: RunView) -> Page {
    let rows = run.cargo().items().map(|(held, item)| {
        let is_keepsake = run.cargo().keepsake() == Some(held.serial);
        let (_, description) = item_text(item, run);
        Row::new(cargo_name(held, item, run), Route::CargoItem(held.serial))
            .detail(join_facts([
                item.sort.title().into(),
                format!("{:.0} kg", item.mass_kg * held.count as f32),
                if is_keepsake { "your keepsake" } else { "" }.into(),
            ]))
            .value(held.worth.to_string(), theme::DIM)
            .about(description)
    });
    let (load_kg, room_kg) = run.cargo().load_kg();
    let [load, room] = [load_kg, room_kg].map(|kg| grouped(kg as u64));
    let mut subtitle = format!("{load} kg aboard, and room for {room} kg.");
    if load_kg > room_kg {
        subtitle += " The rest is lashed on outside, and counts three times.";
    }
    let spares = run.salvage().spares().map(|(part, count)| {
        Row::new(format!("Sell: {}", part.name), Order::SellSalvage(part.kind.clone()))
            .detail(format!("{count} in the hold"))
            .earnings(run.salvage().sale_pay(&part.kind).ok())
            .about(format!("{} Keep it, and it is free to place in a refit.", part.description))
    });
    Page::new("Cargo", subtitle).purse(run.player().pixels()).rows(rows).section("SALVAGE", spares)
}

/// The item in the hold that has this serial number.
pub(crate) fn item(serial: u32, run: RunView) -> Option<Page> {
    let (held, item) = run.cargo().items().find(|(held, _)| held.serial == serial)?;
    let (_, description) = item_text(item, run);
    let row = |label, order| Row::new(label, ScreenAction::OrderAndClose(order));
    // The uses of a mystery item are hidden.
    let uses_left =
        item.uses.filter(|_| run.cargo().is_identified(item)).map_or(String::new(), |uses| {
            format!("{} left", counted(uses.get().saturating_sub(held.uses).into(), "use"))
        });
    let use_it = row("Use it", Order::UseItem(serial)).value(uses_left, theme::DIM);
    let rows = [
        Row::new("Keep it", ScreenAction::Close),
        row("Sell it", Order::Deal(Deal::Sell(serial)))
            .earnings(run.trade().offer_for(serial).ok()),
        row("Make it your keepsake", Order::SetKeepsake(serial)).about(
            "Returning to a checkpoint loses the items that you found after it, except this one.",
        ),
        row("Throw it out", Order::Jettison(serial)),
    ];
    let subtitle = format!(
        "Worth about {} Pixels, to someone who cares for {}.",
        held.worth,
        item.sort.title()
    );
    let page =
        Page { speech: description.into(), ..Page::new(cargo_name(held, item, run), subtitle) };
    Some(page.rows((!item.effects.is_empty()).then_some(use_it)).rows(rows))
}
