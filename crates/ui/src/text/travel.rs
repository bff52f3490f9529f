//! What each way to travel is called, what it risks and what it costs.

use hullsong_economy::{Amount, Resource, Supplies};
use hullsong_galaxy::Square;
use hullsong_game::{Artifact::RandomDrive, Departure, Fare, RunView, TravelError};

use super::counted;

/// How a departure is described in the list of ways to travel.
pub(crate) struct DepartureText {
    pub(crate) name: &'static str,
    /// Empty if the trip is safe.
    pub(crate) risk: &'static str,
    /// How the trip is played.
    pub(crate) help: &'static str,
}

pub(crate) fn departure_text(departure: Departure, run: RunView) -> DepartureText {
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
        Dial(_) => {
            let is_overheard = run.travel().can_be_pursued(departure.way());
            let risk = if is_overheard { "Pursuers overhear you" } else { "" };
            ("Stargate", risk, "Fly to the gate, and dial.")
        }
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
            "Currents push you off course, and enemies patrol it",
            "With no jump drive you leave by another jumpgate, or when it puts you out.",
        ),
        Hyperspace => (
            "Hyperspace",
            "Currents push you off course, and enemies patrol it",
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
    use Departure::*;
    let navigator = run.navigator();
    let fare = navigator.fare(departure);
    let range_ly = |to: Square| to.middle().distance(navigator.position_ly());
    match departure {
        Ftl | Capsule => {
            let rate = navigator.ftl_fuel_per_ly();
            let Some(to) = to else {
                return format!("{} + {:.2} a ly", fare_text(fare), rate.units());
            };
            let fuel = Amount::from_thousandths((rate.thousandths() as f64 * range_ly(to)) as u64);
            let burnt = Supplies::of(Resource::Fuel, fuel);
            let supplies = Supplies::from_fn(|resource| fare.supplies[resource] + burnt[resource]);
            fare_text(Fare { supplies, ..fare })
        }
        Sublight(to) if navigator.is_rescue(to) => counted(1, "minute"),
        Sublight(to) => counted(range_ly(to).round() as usize, "minute"),
        // Climbing costs more than the fare, which a plus after its amount shows.
        AboveSpace => fare_text(fare).replacen(' ', "+ ", 1),
        Wormhole(_) | CatchWormhole(_) | Dial(_) | Plus | Minus | PlusAndMinus | Teleport(_)
        | PanicTeleport | Chronocapsule(_) | Catapult | Jumpgate | Hyperspace | Artifact(_)
        | Wanderer => fare_text(fare),
    }
}

/// Every part of a fare: “2.0 fuel, 40 Pixels”, or “free”.
fn fare_text(Fare { supplies, pixels }: Fare) -> String {
    let paid = Resource::ALL.into_iter().filter(|&resource| supplies[resource] > Amount::ZERO);
    let mut parts =
        Vec::from_iter(paid.map(|paid| format!("{:.1} {}", supplies[paid].units(), paid.name())));
    parts.extend((pixels.count() > 0).then(|| format!("{pixels} Pixels")));
    if parts.is_empty() { "free".into() } else { parts.join(", ") }
}

/// A departure's name and its cost, on one line.
pub(crate) fn departure_summary(departure: Departure, to: Square, run: RunView) -> String {
    let cost = match run.navigator().check_reach(departure) {
        Ok(_) => departure_cost(departure, Some(to), run),
        Err(TravelError::BeyondTeleporter) => "wrong distance".into(),
        Err(error) => error.to_string(),
    };
    format!("{}: {cost}", departure_text(departure, run).name)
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

#[cfg(test)]
mod tests {
    use hullsong_economy::Pixels;
    use hullsong_game::{Difficulty, Game};

    use super::*;

    #[test]
    fn a_cost_names_all_of_the_fare_and_a_summary_says_what_is_out_of_reach() {
        let supplies = Supplies::from_fn(|_| Amount::from_thousandths(1500));
        let text = fare_text(Fare { supplies, pixels: Pixels::new(40) });
        assert!(
            ["1.5 fuel", "1.5 electricity", "40 Pixels"].iter().all(|part| text.contains(part))
        );

        let content = hullsong_content::Content::stock().unwrap();
        let game = Game::run(content.into(), "1", Difficulty::Normal);
        let run = game.view().run().unwrap();
        let start = fare_text(run.navigator().fare(Departure::Ftl));
        assert!(departure_cost(Departure::Ftl, None, run).starts_with(&format!("{start} + 0.")));
        let here = run.system().square();
        let summary = departure_summary(Departure::Teleport(here), here, run);
        assert_eq!(summary, "Teleporter: the ship is there already");
    }
}
