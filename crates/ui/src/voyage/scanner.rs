//! What the scanner says of the things in a system. Its figures are the real ones.

use hullsong_galaxy::{Member, Nature};
use hullsong_game::{Destination, RunView, Site};

/// A line of the scanner: a name and a figure.
pub(super) type Fact = (&'static str, String);

/// All that can be flown to: the places of the field, then the members from the inside out.
pub(super) fn destinations(run: RunView) -> Vec<Destination> {
    let is_next = |kind| run.next_bridge().is_some_and(|it| it.kind == kind);
    let mut portals: Vec<_> = run.portals().map(|it| it.0).collect();
    portals.sort_by_key(|&it| !is_next(it));
    let members = run
        .sky()
        .system()
        .members()
        .iter()
        .enumerate()
        .filter(|it| !matches!(it.1.nature, Nature::Pair(_)));
    let hulks = run.hulks_near().map(|it| Destination::Ship(it.id()));
    let places =
        portals.into_iter().map(Destination::Portal).chain(run.dock().map(|_| Destination::Shop));
    let sites = run.sites().map(|it| Destination::Site(it.0));
    let mut all: Vec<_> = places
        .chain(sites)
        .chain(members.map(|it| Destination::Member(it.0)))
        .chain([Destination::Rim])
        .chain(hulks)
        .collect();
    all.sort_by_key(|&it| Some(it) != run.next_site().map(Destination::Site));
    all
}

pub(crate) fn name_of(destination: Destination, run: RunView) -> String {
    match destination {
        Destination::Member(index) => {
            format!("{} {}", run.name(), run.sky().system().designation(index)).trim_end().into()
        }
        Destination::Portal(kind) => format!("{} portal", kind.title()),
        Destination::Shop => "Trading post".into(),
        Destination::Site(site) => name_of_site(site, run),
        Destination::Rim => "The rim".into(),
        _ => "Hulk".into(),
    }
}

pub(crate) fn name_of_site(site: Site, run: RunView) -> String {
    match site {
        Site::Mouth(to) => format!("Wormhole to {}", run.galaxy().name(to)),
        Site::Stargate => "Stargate".into(),
        Site::Jumpgate => "Jumpgate".into(),
        Site::Catapult => "FTL catapult".into(),
        Site::Twin => "Twin stone".into(),
        _ => "Wandering region".into(),
    }
}

fn member(destination: Destination, run: RunView<'_>) -> Option<(usize, &Member)> {
    let Destination::Member(index) = destination else { return None };
    Some((index, run.sky().system().members().get(index)?))
}

/// What sort of thing it is.
pub(super) fn sort_of(destination: Destination, run: RunView) -> String {
    match (member(destination, run).map(|it| (it.0, it.1.nature)), destination) {
        (Some((_, Nature::Star(star))), _) => run.content().skies().title_of(&star),
        (Some((index, Nature::Planet(it))), _) if run.sky().system().is_moon(index) => {
            format!("{} moon", it.kind.title())
        }
        (Some((_, Nature::Planet(it))), _) => {
            format!("{}{}", it.kind.title(), if it.rings { ", ringed" } else { "" })
        }
        (Some(_), _) => "Rubble".into(),
        (_, Destination::Portal(kind)) if run.next_bridge().is_some_and(|it| it.kind == kind) => {
            "On your course".into()
        }
        (_, Destination::Portal(_)) => "Off your course".into(),
        (_, Destination::Site(site)) if run.next_site() == Some(site) => "On your course".into(),
        (_, Destination::Site(_)) => "A way out".into(),
        (_, Destination::Rim) => "Clear of the stars".into(),
        (_, Destination::Shop) => "Shop".into(),
        _ => "Pays Pixels".into(),
    }
}

/// Its figures.
pub(super) fn facts(destination: Destination, run: RunView) -> Vec<Fact> {
    if let Destination::Portal(kind) = destination {
        let bridges: Vec<_> = run.bridges().iter().filter(|it| it.kind == kind).collect();
        let toll = bridges.first().map(|&&it| ("Electricity", run.toll(it).units().to_string()));
        return [("Bridges", bridges.len().to_string())].into_iter().chain(toll).collect();
    }
    let Some((index, member)) = member(destination, run) else { return Vec::new() };
    let mut facts = match member.nature {
        Nature::Star(it) => vec![
            ("Mass", figure(it.mass_sun, "× Sun")),
            (
                "Radius",
                if it.radius_sun < 0.001 {
                    figure(it.radius_sun * 695_700.0, "km")
                } else {
                    figure(it.radius_sun, "× Sun")
                },
            ),
            ("Luminosity", figure(it.luminosity_sun, "× Sun")),
            ("Temperature", figure(it.temperature_k, "K")),
        ],
        Nature::Planet(it) => vec![
            ("Mass", figure(it.mass_earth, "× Earth")),
            ("Radius", figure(it.radius_earth, "× Earth")),
            ("Gravity", figure(it.mass_earth / it.radius_earth.powi(2), "g")),
            ("Temperature", figure(it.temperature_k, "K")),
        ],
        _ => Vec::new(),
    };
    let (orbit, is_moon) = (member.orbit, run.sky().system().is_moon(index));
    if member.parent.is_some() {
        facts.push((
            "Orbit",
            if is_moon || orbit.au < 0.001 {
                figure(orbit.au * 149_597_871.0, "km")
            } else {
                figure(orbit.au, "AU")
            },
        ));
        facts.push((
            "Period",
            if orbit.period_years < 1.0 {
                figure(orbit.period_years * 365.25, "days")
            } else {
                figure(orbit.period_years, "years")
            },
        ));
    }
    facts
}

/// To three digits.
fn figure(number: f64, unit: &str) -> String {
    let places = 2 - number.abs().log10().floor().clamp(-30.0, 30.0) as i32;
    match places {
        _ if number == 0.0 => format!("0 {unit}"),
        -6..-3 => figure(number / 1e6, &format!("million {unit}")),
        ..-6 | 8.. => format!("{number:.2e} {unit}"),
        ..0 => format!("{} {unit}", (number * 10f64.powi(places)).round() * 10f64.powi(-places)),
        _ => format!("{number:.0$} {unit}", places as usize),
    }
}
