//! The survey of a planet from orbit.

use hullsong_encounter::{FeatureKind, WeatherKind};
use hullsong_game::Destination;

use crate::prelude::*;

pub(crate) fn page(run: RunView) -> Option<Page> {
    use FeatureKind::*;
    let planet = run.planets().orbited()?;
    let sensors = run.planets().sensor_level();
    let title = format!("Survey of {}", body_name(planet, run));
    let kind = destination_kind(Destination::Body(planet), run);
    let Some(surface) = run.planets().surface(planet) else {
        return Some(Page::new(title, format!("{kind}. It has no ground to land on.")));
    };
    let count = |kind: FeatureKind| {
        if kind.sensor_level() <= sensors { surface.count(kind).to_string() } else { "?".into() }
    };
    let mut facts = vec![
        ("Deposits", count(Deposit)),
        ("Life forms, beasts", [Critter, Beast].map(count).join(", ")),
        ("Vaults, mines", [Vault, Mine].map(count).join(", ")),
        ("Buried, sunken", [Cache, Sunken].map(count).join(", ")),
    ];
    facts.extend(
        WeatherKind::ALL.map(|kind| (kind.title(), severity(surface.weather[kind]).into())),
    );
    let colony = match run.planets().colonists(planet) {
        Some(people) => format!("Settled by the {}", people.name),
        None => format!("{:.0}% fit", 100.0 * surface.habitability),
    };
    facts.push(("For a colony", colony));
    let land = Row::new("Send the lander", ScreenAction::order_and_fly(Order::Land))
        .price(run.planets().lander_price())
        .about(
            "A radar finds what is buried, and with the technology of deep survey, what is \
             sunken.",
        );
    let report = Row::new("Report it as fit for a colony", Order::ReportWorld)
        .earnings(run.planets().report_pay().ok());
    let surface = Some((surface, sensors));
    Some(Page { facts, surface, ..Page::new(title, kind) }.rows([land, report]))
}

fn severity(weather_level: u8) -> &'static str {
    match weather_level {
        0 => "None",
        1 => "Mild",
        2 => "Bad",
        3.. => "Savage",
    }
}
