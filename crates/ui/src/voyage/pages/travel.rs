//! The boards of the ways to travel: all that the player has, those to one system, and that of a site.

use glam::DVec2;
use hullsong_economy::Resource;
use hullsong_galaxy::{BridgeKind, Square};
use hullsong_game::{Artifact, Departure, Destination, Order, RunView, Site, Way};

use super::{Board, Deed, Row, danger, section};
use crate::{
    theme,
    voyage::name_of_site,
    words::{counted, in_a_row, light_years},
};

/// What it is called, its risk, and how it is played.
fn words(departure: Departure) -> [&'static str; 3] {
    use Departure::*;
    match departure {
        Wormhole(_) => {
            ["Wormhole", "It may have no way back", "You come out on the rim of the far system."]
        }
        Catch(_) => [
            "Catch a wormhole",
            "It may have no way back",
            "The wormhole stays hidden, and you come out by the portals.",
        ],
        Dial(_) => ["Stargate", "Pursuers overhear you", "Fly to the gate, and dial."],
        Plus => [
            "Plus",
            "You come out on the rim",
            "To the next star along a curve that passes them all. Minus undoes it.",
        ],
        Minus => ["Minus", "You come out on the rim", "To the star before. Plus undoes it."],
        PlusAndMinus => [
            "Plus and Minus at once",
            "Either way",
            "Two stars along the curve, in a direction of its own choosing.",
        ],
        Teleport(_) => ["Teleporter", "", "It is instant."],
        Panic => ["Panic jump", "To any star, 50 to 150 ly off", "It works even in a fight."],
        Ftl => [
            "FTL flight",
            "Rocks in the way",
            "You fly where your nose points, and burn fuel for each light-year.",
        ],
        Capsule => {
            ["FTL capsule", "Rocks, and threefold harm", "As FTL flight, and three times as fast."]
        }
        Chronocapsule(_) => [
            "Chronocapsule",
            "It cannot be left early",
            "It flies itself, and nothing can hurt it.",
        ],
        Catapult => [
            "FTL catapult",
            "You give only a direction",
            "You have 6 s to aim. Stars then bend your path until one catches you.",
        ],
        Jumpgate => [
            "Pay, and enter",
            "Enemies, and eddies",
            "With no jump drive you leave by another jumpgate, or when it puts you out.",
        ],
        Hyperspace => [
            "Hyperspace",
            "Enemies, and eddies",
            "You fly on your own thrusters, and your path curls the faster you go.",
        ],
        AboveSpace => [
            "AboveSpace",
            "You land off your mark",
            "The higher you climb, the faster you go, the more electricity it takes and the less you know where you are.",
        ],
        Use(artifact) => [
            artifact.title(),
            if artifact == Artifact::RandomDrive { "It may leave you adrift" } else { "" },
            artifact.description(),
        ],
        Wanderer => [
            "Enter the region",
            "It moves on, with you in it",
            "It calls at one star of each tier in turn. You can leave at any.",
        ],
        _ => [
            "Sublight",
            "",
            "A light-year takes about a minute. Adrift, the nearest star is never more than one away.",
        ],
    }
}

/// With a system to go `to`, that of the whole trip.
fn cost(departure: Departure, to: Option<Square>, run: RunView) -> String {
    let (fare, range_ly) =
        (run.fare(departure), to.map(|it| it.middle().distance(run.position_ly()) as f32));
    let (paid, fuel) = (
        Resource::ALL.into_iter().find(|&it| fare.supplies[it].thousandths() > 0),
        run.ftl_fuel_a_ly().units(),
    );
    match (departure, paid, range_ly) {
        (Departure::Ftl | Departure::Capsule, _, Some(ly)) => {
            format!("{:.1} fuel", fare.supplies[Resource::Fuel].units() + fuel * ly)
        }
        (Departure::Ftl | Departure::Capsule, ..) => format!("{fuel:.2} fuel a ly"),
        (Departure::AboveSpace, Some(it), _) => {
            format!("{:.1}+ {}", fare.supplies[it].units(), it.name())
        }
        (Departure::Sublight(to), ..)
            if run.is_between_stars() && to == run.galaxy().nearest(run.position_ly()) =>
        {
            "1 minute".into()
        }
        (Departure::Sublight(_), _, Some(ly)) => counted(ly.round() as usize, "minute"),
        (_, Some(it), _) => format!("{:.1} {}", fare.supplies[it].units(), it.name()),
        _ if fare.pixels.count() > 0 => format!("{} Pixels", fare.pixels),
        _ => "free".into(),
    }
}

fn compass(way: DVec2) -> &'static str {
    const POINTS: [&str; 8] =
        ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];
    POINTS[((way.to_angle() / std::f64::consts::FRAC_PI_4).round() as i32).rem_euclid(8) as usize]
}

fn row(departure: Departure, to: Option<Square>, run: RunView) -> Row {
    let ([name, risk, about], tier) = (words(departure), to.map(|it| run.galaxy().tier(it)));
    let has_a_way_back = departure.way() == Way::Wormhole
        && to.is_some_and(|it| run.has_site(it, Site::Mouth(run.at())));
    let is_ahead = tier > Some(run.record().tier());
    let place = match (to.zip(tier), departure) {
        (Some((to, tier)), _) => format!("To {}, tier {tier}", run.galaxy().name(to)),
        (None, Departure::Catch(index)) => run
            .bearing_of_wormhole(index)
            .map_or(String::new(), |it| format!("It tugs {}", compass(it))),
        _ => String::new(),
    };
    Row {
        detail: in_a_row([
            place,
            if has_a_way_back { "" } else { risk }.into(),
            if is_ahead { "NEW TIER" } else { "" }.into(),
        ]),
        figure: (cost(departure, to, run), if is_ahead { theme::DANGER } else { theme::GOLD }),
        about: format!(
            "{about}{}",
            if is_ahead { " Its enemies are stronger than any that you have met." } else { "" }
        ),
        ..Row::new(name, Deed::OrderAndClose(Order::Depart(departure)))
    }
}

fn advice(name: &str, detail: impl Into<String>, about: &str) -> Row {
    Row { detail: detail.into(), about: about.into(), ..Row::new(name, Deed::Nothing) }
}

fn timetable(run: RunView) -> String {
    let (it, name) = (run.timetable(), |at| {
        format!("{}, tier {}", run.galaxy().name(at), run.galaxy().tier(at))
    });
    match it.is_parked {
        true => format!("At {} for {:.0} s, then {}", name(it.stop), it.left_s, name(it.next)),
        false => format!("Due at {} in {:.0} s", name(it.next), it.left_s),
    }
}

pub(super) fn all(run: RunView) -> Board {
    use Departure::*;
    let (galaxy, at) = (run.galaxy(), run.at());
    let nearest =
        galaxy.by_distance(run.position_ly()).find(|&it| it != at || run.is_between_stars());
    let catches = run.wormholes_here().enumerate().map(|(index, to)| (Catch(index), to));
    let drives = [Panic, Ftl, Capsule, Hyperspace, AboveSpace].map(|it| (it, None));
    let curve =
        [(Plus, Some(galaxy.plus(at))), (Minus, Some(galaxy.minus(at))), (PlusAndMinus, None)];
    let artifacts = run.artifacts().map(|it| (Use(it), run.destination_of(it)));
    let departures = drives
        .into_iter()
        .chain(curve)
        .chain(artifacts)
        .chain(catches)
        .filter(|it| run.is_equipped_for(it.0));
    let mut ready: Vec<_> = departures.map(|it| row(it.0, it.1, run)).collect();
    let sublight = nearest.map(|to| row(Sublight(to), Some(to), run));
    ready.splice(if run.is_between_stars() { 0..0 } else { ready.len()..ready.len() }, sublight);
    let plants =
        run.artifacts().filter(|it| matches!(it, Artifact::Beacon | Artifact::Twins)).map(|it| {
            Row {
                about: it.description().into(),
                ..Row::new(
                    if it == Artifact::Beacon {
                        "Leave the recall beacon here"
                    } else {
                        "Leave a twin stone here"
                    },
                    Deed::Order(Order::Plant(it)),
                )
            }
        });
    let sites = run.sites().map(|(site, _)| Row {
        detail: "The autopilot flies you there".into(),
        ..Row::new(
            name_of_site(site, run),
            Deed::OrderAndClose(Order::Autopilot(Some(Destination::Site(site)))),
        )
    });
    let is_wanting = |it: &Row| it.label != "PlusMinus" || !run.is_equipped_for(Plus);
    let hints = [
        advice(
            "Wormholes",
            "Hidden on the rim, toward each near star",
            "Fly near one, scan from the system map, or buy a chart at a shop.",
        ),
        advice(
            "Stargates",
            format!("{} in your book", counted(run.book().count(), "gate")),
            "Most systems have one, far out. The system map flies you there.",
        ),
        advice(
            "Jumpgates, catapults",
            "In one system in five, and one in six",
            "The system map lists them.",
        ),
        advice("Wandering region", timetable(run), "A pocket of space, with things in it."),
        advice(
            "Black holes",
            "A close, fast pass throws you to a near star",
            "Fly a third of the way round one at full speed, inside the dotted ring.",
        ),
        advice(
            "Drives",
            "Sold as blueprints; place one in a refit",
            "The teleporter and the chronocapsule go to a star that you pick on the map.",
        ),
        advice("PlusMinus", "A technology of propulsion", "It is free, and works away from stars."),
        advice(
            "Artifacts",
            format!("You have {} of {}", run.artifacts().count(), Artifact::ALL.len()),
            "Every second Warden has one, and so do the wandering region and any star that should not exist.",
        ),
    ];
    Board {
        title: "TRAVEL".into(),
        line: "For the ways to one star, pick it on the map.".into(),
        rows: section("IN THIS SYSTEM", sites)
            .chain(section("FROM HERE", ready.into_iter().chain(plants)))
            .chain(section("TO LOOK FOR", hints.into_iter().filter(is_wanting)))
            .collect(),
        ..Board::default()
    }
}

/// The ways that the player has to reach a system, besides its route.
pub(in crate::voyage) fn departures_to(to: Square, run: RunView) -> Vec<Departure> {
    use Departure::*;
    let (galaxy, at) = (run.galaxy(), run.at());
    let caught = run.wormholes_here().position(|it| it == Some(to)).map(Catch);
    let curve = [Plus, Minus].into_iter().filter(|&it| {
        run.is_equipped_for(it) && to == if it == Plus { galaxy.plus(at) } else { galaxy.minus(at) }
    });
    let artifacts = run
        .artifacts()
        .filter(|&it| it != Artifact::Twins && run.destination_of(it) == Some(to))
        .map(Use);
    let all = caught.into_iter().chain(curve).chain(artifacts).chain([
        Teleport(to),
        Chronocapsule(to),
        Capsule,
        Ftl,
        Hyperspace,
        AboveSpace,
        Sublight(to),
    ]);
    all.filter(|&it| {
        to != at
            && run.is_equipped_for(it)
            && (it.way() == Way::Teleporter || run.reaches(it).is_ok())
    })
    .collect()
}

/// A name and a cost for each of them.
pub(in crate::voyage) fn summary(departure: Departure, to: Square, run: RunView) -> String {
    let cost = if run.reaches(departure).is_ok() {
        cost(departure, Some(to), run)
    } else {
        "wrong distance".into()
    };
    format!("{}: {cost}", words(departure)[0])
}

/// How each step of a route is made.
pub(in crate::voyage) fn legs(route: &[Square], run: RunView) -> Vec<Result<BridgeKind, Site>> {
    let bridge = |ends: &[Square]| {
        run.galaxy().bridges(ends[0]).into_iter().find(|it| it.to == ends[1]).map(|it| it.kind)
    };
    let leg = |ends: &[Square]| {
        run.shortcut(ends[0], ends[1])
            .map_or(Ok(BridgeKind::between(ends[0], ends[1])), |site| bridge(ends).ok_or(site))
    };
    route.windows(2).map(leg).collect()
}

pub(super) fn to(square: Square, run: RunView) -> Board {
    let rows = departures_to(square, run).into_iter().map(|it| {
        let deeds = [Order::SetCourse(square), Order::Depart(it)];
        Row { deed: Deed::SetOut(Box::new(deeds)), ..row(it, Some(square), run) }
    });
    let route = Row {
        detail: "By bridges, and by the wormholes and gates that you know".into(),
        about: "The top of the screen then says where to fly.".into(),
        ..Row::new("Set course", Deed::OrderAndClose(Order::SetCourse(square)))
    };
    Board {
        title: format!("WAYS TO {}", run.galaxy().name(square).to_uppercase()),
        line: in_a_row([
            light_years(square.middle().distance(run.position_ly())),
            danger(square, run),
        ]),
        rows: [route].into_iter().chain(rows).collect(),
        ..Board::default()
    }
}

pub(super) fn site(site: Site, run: RunView) -> Board {
    let (departure, to, line) = match site {
        Site::Mouth(to) => (Departure::Wormhole(to), Some(to), danger(to, run)),
        Site::Jumpgate => (
            Departure::Jumpgate,
            None,
            "“The way in has a price. The way out is your own affair.”".into(),
        ),
        Site::Catapult => (Departure::Catapult, None, "Nobody is left to aim it for you.".into()),
        Site::Twin => (
            Departure::Use(Artifact::Twins),
            run.destination_of(Artifact::Twins),
            "Your own bridge.".into(),
        ),
        _ => (Departure::Wanderer, None, timetable(run)),
    };
    Board {
        title: name_of_site(site, run).to_uppercase(),
        line,
        rows: vec![row(departure, to, run), Row::new("Stay", Deed::Close)],
        ..Board::default()
    }
}
