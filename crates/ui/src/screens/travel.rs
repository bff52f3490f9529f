//! The ways to travel: all that the player has, those to one system, and that of one site.

use glam::DVec2;
use hullsong_galaxy::Square;
use hullsong_game::{Artifact, Departure, Destination, Site, Way};

use super::portal::{lead_row, way_back_row};
use crate::prelude::*;

/// Every way to leave from here, and advice on finding more.
pub(crate) fn all_ways(run: RunView) -> Option<Page> {
    let sites = run.travel().sites().map(|(site, _)| {
        let order = Order::Autopilot(Some(Destination::Site(site)));
        Row::new(site_name(site, run), ScreenAction::OrderAndClose(order))
            .detail("The autopilot flies you there")
    });
    let navigator = run.navigator();
    let row = |departure| departure_row(departure, navigator.destination(departure), run);
    let mut departures = navigator.departures_from_here();
    departures.sort_by_key(|&departure| run.check(&Order::Depart(departure)).is_err());
    let leads = run.leads();
    let lead = (leads.offered().map(|lead| lead_row(lead, &[], run)))
        .or(leads.reached_here().map(|lead| way_back_row(lead, run)));
    let plantable = [(Artifact::Beacon, "the recall beacon"), (Artifact::Twins, "a twin stone")];
    let plants = run.travel().knowledge().artifacts().iter().filter_map(|&artifact| {
        let (_, name) = plantable.iter().find(|&&(kind, _)| kind == artifact)?;
        let row = Row::new(format!("Leave {name} here"), Order::PlantArtifact(artifact));
        Some(row.about(artifact.description()))
    });
    let page = Page::new("Travel", "To travel to a particular star, pick it on the map.")
        .section("THIS TIER'S LEAD", lead)
        .section("IN THIS SYSTEM", sites)
        .section("FROM HERE", departures.into_iter().map(row).chain(plants))
        .section("TO LOOK FOR", advice_rows(run));
    Some(page)
}

fn advice_rows(run: RunView) -> impl Iterator<Item = Row> {
    let found = run.travel().knowledge().artifacts().len();
    let row = |name, detail: &str, about| {
        Some(Row::new(name, ScreenAction::Nothing).detail(detail).about(about))
    };
    let rows = [
        row(
            "Wormholes",
            "Hidden on the rim, toward each near star",
            "Fly near one, scan from the system map, or buy a chart at a shop.",
        ),
        row(
            "Stargates",
            &format!("{} in your book", counted(run.travel().address_book().count(), "gate")),
            "Most systems have one, far out. The system map flies you there.",
        ),
        row(
            "Jumpgates, catapults",
            "20% of systems have a jumpgate, and 17% a catapult",
            "The system map lists them.",
        ),
        row("Wandering region", &wanderer_timetable(run), "A pocket of space, with things in it."),
        row(
            "Black holes",
            "A close, fast pass throws you to a near star",
            "Fly a third of the way round one at full speed, inside the dotted ring.",
        ),
        row(
            "Drives",
            "Sold as blueprints; place one in a refit",
            "The teleporter and the chronocapsule go to a star that you pick on the map.",
        ),
        row("PlusMinus", "A technology of propulsion", "It is free, and works away from stars.")
            .filter(|_| !run.navigator().is_equipped_for(Departure::Plus)),
        row(
            "Artifacts",
            &format!("You have {found} of {}", Artifact::ALL.len()),
            "Every second Warden has one, and so do the wandering region and any star that should \
             not exist.",
        ),
    ];
    rows.into_iter().flatten()
}

/// The ways to one system, with their costs and risks.
pub(crate) fn ways_to(to: Square, run: RunView) -> Page {
    let course = Row::new("Set course", ScreenAction::OrderAndClose(Order::SetCourse(to)))
        .detail("By bridges, and by the wormholes and gates that you know")
        .about("The top of the screen then says where to fly.");
    let departures = run.navigator().departures_to(to).into_iter().map(|departure| {
        let mut row = departure_row(departure, Some(to), run);
        row.action =
            ScreenAction::OrdersAndFly(vec![Order::SetCourse(to), Order::Depart(departure)]);
        row
    });
    let range = light_years(to.middle().distance(run.navigator().position_ly()));
    let title = format!("Ways to {}", run.galaxy().name(to));

    Page::new(title, join_facts([range, system_summary(to, run)])).rows([course]).rows(departures)
}

/// Asks whether to leave by the site that the ship is in.
pub(crate) fn site_entrance(site: Site, run: RunView) -> Option<Page> {
    let (departure, subtitle) = match site {
        Site::Wormhole(to) => (Departure::Wormhole(to), system_summary(to, run)),
        Site::Jumpgate => {
            let sign = "“The way in has a price. The way out is your own affair.”";
            (Departure::Jumpgate, sign.into())
        }
        Site::Catapult => (Departure::Catapult, "Nobody is left to aim it for you.".into()),
        Site::Twin => (Departure::Artifact(Artifact::Twins), "Your own bridge.".into()),
        Site::Wanderer => (Departure::Wanderer, wanderer_timetable(run)),
        // A stargate has a screen of its own, for dialling.
        Site::Stargate => return None,
    };
    let to = run.navigator().destination(departure);
    let rows = [departure_row(departure, to, run), Row::new("Stay", ScreenAction::Close)];
    Some(Page::new(site_name(site, run), subtitle).rows(rows))
}

fn departure_row(departure: Departure, to: Option<Square>, run: RunView) -> Row {
    let text = departure_text(departure, run);
    let galaxy = run.galaxy();
    let mut facts = Vec::new();
    if let Some(to) = to {
        facts.push(format!("To {}, tier {}", galaxy.name(to), galaxy.tier(to)));
    } else if let Departure::CatchWormhole(index) = departure
        && let Some(bearing) = run.navigator().wormhole_bearing(index)
    {
        facts.push(format!("It tugs {}", compass_point(bearing)));
    }
    let has_way_back = departure.way() == Way::Wormhole
        && to.is_some_and(|to| run.navigator().has_site(to, Site::Wormhole(run.system().square())));
    facts.extend((!has_way_back).then(|| text.risk.into()));
    let row = Row::new(text.name, ScreenAction::order_and_fly(Order::Depart(departure)));
    let cost = departure_cost(departure, to, run);
    if to.is_some_and(|to| galaxy.tier(to) > run.stats().tier()) {
        facts.push("NEW TIER".into());
        let about = format!("{} Its enemies are stronger than any that you have met.", text.help);
        row.detail(join_facts(facts)).value(cost, theme::DANGER).about(about)
    } else {
        row.detail(join_facts(facts)).value(cost, theme::GOLD).about(text.help)
    }
}

fn compass_point(direction: DVec2) -> &'static str {
    const POINTS: [&str; 8] =
        ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];
    let eighths = (direction.to_angle() / std::f64::consts::FRAC_PI_4).round() as i32;
    POINTS[eighths.rem_euclid(8) as usize]
}
