//! The names of systems and of the places in them, and what the scanner says of each.

use hullsong_encounter::People;
use hullsong_galaxy::{BodyKind, BridgeKind, Square, SystemBody};
use hullsong_game::{Destination, RunView, Site};

use super::{counted, join_facts};

const SUN_RADIUS_KM: f64 = 695_700.0;
const AU_KM: f64 = 149_597_871.0;

/// A line of a table: a name and its value.
pub(crate) type Fact = (&'static str, String);

/// What the player knows of a system: its tier, its mission, its enemies, its shop and its owners.
pub(crate) fn system_summary(square: Square, run: RunView) -> String {
    let mut facts = vec![format!("Tier {}", run.galaxy().tier(square))];
    // Only a bridge is sure to bring the ship to where a mission starts.
    let has_bridge = run.system().bridges().iter().any(|bridge| bridge.to == square);
    let mission = run.missions().waiting_in(square).filter(|_| has_bridge);
    facts.extend(mission.map(|mission| mission.title().into()));
    facts.extend(enemies_in(square, run));
    facts.extend((run.map().has_shop(square) == Some(true)).then(|| "shop".into()));
    let owner = People::owner_of(run.peoples().all(), square);
    if let Some((_, people)) = run.peoples().known().find(|&(index, _)| Some(index) == owner) {
        facts.push(format!("{} space", people.name));
    }
    join_facts(facts)
}

/// The count of each sort of enemy in a system, if it has been scouted.
pub(crate) fn enemies_in(square: Square, run: RunView) -> Vec<String> {
    let Some(ships) = run.map().population(square) else { return Vec::new() };
    let others = ships.enemies - ships.wardens - ships.hunters;
    let counts = [(ships.wardens, "Warden"), (ships.hunters, "hunter"), (others, "enemy")];
    let present = counts.into_iter().filter(|&(count, _)| count > 0);
    let none = (ships.enemies == 0).then(|| "no enemies".into());
    present.map(|(count, noun)| counted(count, noun)).chain(none).collect()
}

/// How soon hunters come in a `tier`. It is empty in the last, where none do.
pub(crate) fn hunters_clock(tier: u32, run: RunView) -> String {
    match run.map().systems_before_hunters(tier) {
        None => String::new(),
        Some(0) => "Hunters are in this tier".into(),
        Some(left) => format!("Hunters after {}", counted(left, "more system")),
    }
}

pub(crate) fn portal_name(kind: BridgeKind) -> String {
    format!("{} portal", kind.title())
}

/// The name of the star, planet or belt at this index of the current system.
pub(crate) fn body_name(index: usize, run: RunView) -> String {
    let designation = run.system().live().system().designation(index);
    format!("{} {designation}", run.location_name()).trim_end().into()
}

pub(crate) fn site_name(site: Site, run: RunView) -> String {
    match site {
        Site::Wormhole(to) => format!("Wormhole to {}", run.galaxy().name(to)),
        Site::Stargate => "Stargate".into(),
        Site::Jumpgate => "Jumpgate".into(),
        Site::Catapult => "FTL catapult".into(),
        Site::Twin => "Twin stone".into(),
        Site::Wanderer => "Wandering region".into(),
    }
}

pub(crate) fn destination_name(destination: Destination, run: RunView) -> String {
    match destination {
        Destination::Body(index) => body_name(index, run),
        Destination::Portal(kind) => portal_name(kind),
        Destination::Shop => "Trading post".into(),
        Destination::Site(site) => site_name(site, run),
        Destination::Rim => "The rim".into(),
        Destination::Ship(_) => "Hulk".into(),
    }
}

/// What kind of thing an autopilot destination is, in two or three words.
pub(crate) fn destination_kind(destination: Destination, run: RunView) -> String {
    let next_portal = run.map().next_bridge().map(|bridge| bridge.kind);
    let kind = match destination {
        Destination::Body(index) => return body_kind(index, run),
        Destination::Portal(kind) if next_portal == Some(kind) => "On your course",
        Destination::Portal(_) => "Off your course",
        Destination::Site(site) if run.travel().next_site() == Some(site) => "On your course",
        Destination::Site(_) => "A way out",
        Destination::Rim => "Clear of the stars",
        Destination::Shop => "Shop",
        Destination::Ship(_) => "Pays Pixels",
    };
    kind.into()
}

fn body_kind(index: usize, run: RunView) -> String {
    let system = run.system().live().system();
    match system.bodies().get(index).map(|body| body.kind) {
        Some(BodyKind::Star(star)) => run.content().system_effects().star_title(&star),
        Some(BodyKind::Planet(moon)) if system.is_moon(index) => {
            format!("{} moon", moon.kind.title())
        }
        Some(BodyKind::Planet(planet)) if planet.rings => {
            format!("{}, ringed", planet.kind.title())
        }
        Some(BodyKind::Planet(planet)) => planet.kind.title().into(),
        Some(BodyKind::Belt | BodyKind::Pair(_)) | None => "Rubble".into(),
    }
}

/// The scanner's readings of a destination. Those of stars and planets are in real units.
pub(crate) fn scanner_facts(destination: Destination, run: RunView) -> Vec<Fact> {
    let system = run.system().live().system();
    if let Destination::Portal(kind) = destination {
        let mut bridges = run.system().bridges().iter().filter(|bridge| bridge.kind == kind);
        let mut facts = vec![("Bridges", bridges.clone().count().to_string())];
        let fare = bridges.next().map(|&bridge| run.travel().portal_fare(bridge));
        facts.extend(fare.map(|fare| ("Electricity", fare.units().to_string())));
        facts
    } else if let Destination::Body(index) = destination
        && let Some(body) = system.bodies().get(index)
    {
        body_facts(body, system.is_moon(index))
    } else {
        Vec::new()
    }
}

fn body_facts(body: &SystemBody, is_moon: bool) -> Vec<Fact> {
    let mut facts = match body.kind {
        BodyKind::Star(star) => {
            let radius = match star.radius_sun {
                ..0.001 => quantity(star.radius_sun * SUN_RADIUS_KM, "km"),
                suns => quantity(suns, "× Sun"),
            };
            vec![
                ("Mass", quantity(star.mass_sun, "× Sun")),
                ("Radius", radius),
                ("Luminosity", quantity(star.luminosity_sun, "× Sun")),
                ("Temperature", quantity(star.temperature_k, "K")),
            ]
        }
        BodyKind::Planet(planet) => vec![
            ("Mass", quantity(planet.mass_earth, "× Earth")),
            ("Radius", quantity(planet.radius_earth, "× Earth")),
            ("Gravity", quantity(planet.mass_earth / planet.radius_earth.powi(2), "g")),
            ("Temperature", quantity(planet.temperature_k, "K")),
        ],
        BodyKind::Belt | BodyKind::Pair(_) => Vec::new(),
    };
    if body.parent.is_some() {
        let radius = match body.orbit.au {
            au if is_moon || au < 0.001 => quantity(au * AU_KM, "km"),
            au => quantity(au, "AU"),
        };
        let period = match body.orbit.period_years {
            years @ ..1.0 => quantity(years * 365.25, "days"),
            years => quantity(years, "years"),
        };
        facts.extend([("Orbit", radius), ("Period", period)]);
    }
    facts
}

/// A number to three significant digits, with its unit.
fn quantity(number: f64, unit: &str) -> String {
    let places = 2 - number.abs().log10().floor().clamp(-30.0, 30.0) as i32;
    match places {
        _ if number == 0.0 => format!("0 {unit}"),
        -6..-3 => quantity(number / 1e6, &format!("million {unit}")),
        ..-6 | 8.. => format!("{number:.2e} {unit}"),
        ..0 => format!("{} {unit}", (number * 10f64.powi(places)).round() * 10f64.powi(-places)),
        _ => format!("{number:.0$} {unit}", places as usize),
    }
}

/// Advice on each danger of the current system, such as a flaring star.
pub(crate) fn system_warnings(run: RunView) -> impl Iterator<Item = String> {
    let effects =
        run.system().live().effects(run.content()).filter(|effect| !effect.advice.is_empty());
    effects.map(|effect| format!("{}. {}", effect.title, effect.advice))
}
