//! What each way to travel is called, and what it costs.

use hullsong_economy::Resource;
use hullsong_galaxy::Square;
use hullsong_game::{Artifact, Departure, RunView};

use crate::words::counted;

/// What it is called, its risk, and how it is played.
pub(super) fn words(departure: Departure) -> [&'static str; 3] {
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
            "The higher you climb, the faster you go, the more electricity it takes and the less \
             you know where you are.",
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
            "A light-year takes about a minute. Adrift, the nearest star is never more than one \
             away.",
        ],
    }
}

/// With a system to go `to`, that of the whole trip.
pub(super) fn cost(departure: Departure, to: Option<Square>, run: RunView) -> String {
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

/// Its name and its cost, on one line.
pub(in crate::voyage) fn summary(departure: Departure, to: Square, run: RunView) -> String {
    let cost = if run.reaches(departure).is_ok() {
        cost(departure, Some(to), run)
    } else {
        "wrong distance".into()
    };
    format!("{}: {cost}", words(departure)[0])
}
