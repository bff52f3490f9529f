//! The boards of the ways to travel: all that the player has, those to one system, and that of a site.

use glam::DVec2;
use hullsong_galaxy::Square;
use hullsong_game::{Artifact, Departure, Destination, Order, RunView, Site, Way};

use super::{
    Board, Deed, Row, danger,
    departures::{cost, words},
    section,
};
use crate::{
    theme,
    voyage::name_of_site,
    words::{counted, in_a_row, light_years},
};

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
            "Every second Warden has one, and so do the wandering region and any star that should \
             not exist.",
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

pub(super) fn to(square: Square, run: RunView) -> Board {
    let rows = run.departures_to(square).into_iter().map(|it| {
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
