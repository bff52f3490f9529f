//! What each way to travel is called, what it risks and what it costs.

use hullsong_economy::Resource;
use hullsong_galaxy::Square;
use hullsong_game::{Artifact::RandomDrive, Departure, RunView};

use super::counted;

/// How a departure is described in the list of ways to travel.
pub(crate) struct DepartureText {
    pub(crate) name: &'static str,
    /// Empty if the trip is safe.
    pub(crate) risk: &'static str,
    /// How the trip is played.
    pub(crate) help: &'static str,
}

pub(crate) fn departure_text(departure: Departure) -> DepartureText {
    use Departure::*;
    let (name, risk, help) = match departure {
        Wormhole(_) => {
            ("Wormhole", "It may have no way back", "You come out on the rim of the far system.")
        }
        CatchWormhole(_) => (
            "Catch a wormhole",
            "It may have no way back",
            "The wormhole stays hidden, and you come out by the portals.",
        ),
        Dial(_) => ("Stargate", "Pursuers overhear you", "Fly to the gate, and dial."),
        Plus => (
            "Plus",
            "You come out on the rim",
            "To the next star along a curve that passes them all. Minus undoes it.",
        ),
        Minus => ("Minus", "You come out on the rim", "To the star before. Plus undoes it."),
        PlusAndMinus => (
            "Plus and Minus at once",
            "Either way",
            "Two stars along the curve, in a direction of its own choosing.",
        ),
        Teleport(_) => ("Teleporter", "", "It is instant."),
        PanicTeleport => {
            ("Panic jump", "To any star, 50 to 150 ly off", "It works even in a fight.")
        }
        Ftl => (
            "FTL flight",
            "Rocks in the way",
            "You fly where your nose points, and burn fuel for each light-year.",
        ),
        Capsule => {
            ("FTL capsule", "Rocks, and threefold harm", "As FTL flight, and three times as fast.")
        }
        Chronocapsule(_) => (
            "Chronocapsule",
            "It cannot be left early",
            "It flies itself, and nothing can hurt it.",
        ),
        Catapult => (
            "FTL catapult",
            "You give only a direction",
            "You have 6 s to aim. Stars then bend your path until one catches you.",
        ),
        Jumpgate => (
            "Pay, and enter",
            "Enemies, and eddies",
            "With no jump drive you leave by another jumpgate, or when it puts you out.",
        ),
        Hyperspace => (
            "Hyperspace",
            "Enemies, and eddies",
            "You fly on your own thrusters, and your path curls the faster you go.",
        ),
        AboveSpace => (
            "AboveSpace",
            "You land off your mark",
            "The higher you climb, the faster you go, the more electricity it takes and the less \
             you know where you are.",
        ),
        Artifact(artifact) => (
            artifact.title(),
            if artifact == RandomDrive { "It may leave you adrift" } else { "" },
            artifact.description(),
        ),
        Wanderer => (
            "Enter the region",
            "It moves on, with you in it",
            "It calls at one star of each tier in turn. You can leave at any.",
        ),
        Sublight(_) => (
            "Sublight",
            "",
            "A light-year takes about a minute. Adrift, the nearest star is never more than one \
             away.",
        ),
    };
    DepartureText { name, risk, help }
}

/// What a departure costs: for the whole trip if it has a system to go `to`, and else its rate.
pub(crate) fn departure_cost(departure: Departure, to: Option<Square>, run: RunView) -> String {
    let fare = run.navigator().fare(departure);
    let range_ly = to.map(|to| to.middle().distance(run.navigator().position_ly()) as f32);
    if matches!(departure, Departure::Ftl | Departure::Capsule) {
        let rate = run.navigator().ftl_fuel_per_ly().units();
        return match range_ly {
            Some(ly) => format!("{:.1} fuel", fare.supplies[Resource::Fuel].units() + rate * ly),
            None => format!("{rate:.2} fuel a ly"),
        };
    }
    if let Departure::Sublight(to) = departure {
        let is_rescue = run.system().is_between_stars()
            && to == run.galaxy().nearest_system(run.navigator().position_ly());
        if let Some(minutes) = if is_rescue { Some(1.0) } else { range_ly } {
            return counted(minutes.round() as usize, "minute");
        }
    }
    let or_more = if departure == Departure::AboveSpace { "+" } else { "" };
    match Resource::ALL.into_iter().find(|&resource| fare.supplies[resource].thousandths() > 0) {
        Some(paid) => format!("{:.1}{or_more} {}", fare.supplies[paid].units(), paid.name()),
        None if fare.pixels.count() > 0 => format!("{} Pixels", fare.pixels),
        None => "free".into(),
    }
}

/// A departure's name and its cost, on one line.
pub(crate) fn departure_summary(departure: Departure, to: Square, run: RunView) -> String {
    let cost = match run.navigator().check_reach(departure) {
        Ok(_) => departure_cost(departure, Some(to), run),
        Err(_) => "wrong distance".into(),
    };
    format!("{}: {cost}", departure_text(departure).name)
}

/// Where the wandering region is, and where it goes next.
pub(crate) fn wanderer_timetable(run: RunView) -> String {
    let timetable = run.navigator().timetable();
    let name = |at| format!("{}, tier {}", run.galaxy().name(at), run.galaxy().tier(at));
    let next = name(timetable.next);
    if timetable.is_parked {
        format!("At {} for {:.0} s, then {next}", name(timetable.stop), timetable.left_s)
    } else {
        format!("Due at {next} in {:.0} s", timetable.left_s)
    }
}
