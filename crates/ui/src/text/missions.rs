//! The goals of missions, the ways of leads, and the prizes of both.

use hullsong_game::{JAMMER_HOLD_S, Mission, Prize, RunView, Way};

use super::counted;

/// A `prize` as the object of a sentence: “120 Pixels”, “a perk”.
pub(crate) fn prize_text(prize: Prize) -> String {
    match prize {
        Prize::Pixels(pixels) => format!("{pixels} Pixels"),
        Prize::Lives(matter) if matter.units() == 1.0 => "an extra life".into(),
        Prize::Lives(matter) => format!("{} of a life", matter.units()),
        Prize::Perk(_) => "a perk".into(),
        Prize::Blueprint => "a blueprint".into(),
        Prize::Technology => "a technology".into(),
        Prize::Gun => "an advanced gun".into(),
        Prize::Upgrade => "a part upgrade".into(),
    }
}

/// What a `mission` asks, for a player who is choosing where to jump.
pub(crate) fn mission_brief(mission: Mission) -> String {
    let limit_s = mission.time_limit_s().unwrap_or_default();
    match mission {
        Mission::Ambush => "Destroy enemies that attack from all sides.".into(),
        Mission::Blockade => {
            format!("Stay beside a jammer for {JAMMER_HOLD_S}\u{a0}s. Until then no portal opens.")
        }
        Mission::Escort => "Keep a freighter alive while it crosses the system.".into(),
        Mission::Siege => "Destroy the enemies before they destroy an outpost.".into(),
        Mission::Derelicts => {
            format!("Destroy 3 hulks in {limit_s}\u{a0}s. Then the enemies arrive.")
        }
        Mission::Maze => "Reach a cache inside two guarded rings of rock.".into(),
        Mission::Duel => "Beat an elite one on one, and the other enemies flee.".into(),
        Mission::FlareRace => {
            format!("Collect 3 pods in {limit_s}\u{a0}s, before the star flares.")
        }
    }
}

/// What the active `mission` still asks, with its figures.
pub(crate) fn mission_task(mission: Mission, run: RunView) -> String {
    let missions = run.missions();
    let ships = run.map().population(run.system().square()).unwrap_or_default();
    let left_s = missions.left_s().unwrap_or_default().ceil();
    let health = 100.0 * missions.ally_health().unwrap_or(1.0);
    let enemies = counted(ships.enemies, "enemy");
    let task = match mission {
        Mission::Ambush => format!("destroy {enemies}."),
        Mission::Blockade => {
            format!("stay inside the jammer's ring for {}\u{a0}s.", missions.jammer_left_s().ceil())
        }
        Mission::Escort => format!("protect the freighter. Its hull: {health:.0}%."),
        Mission::Siege => format!("destroy {enemies}. The outpost's hull: {health:.0}%."),
        Mission::Derelicts => {
            format!("destroy {} in {left_s}\u{a0}s.", counted(ships.hulks, "hulk"))
        }
        Mission::Maze => "fly to the cache in the middle.".into(),
        Mission::Duel => "destroy the elite.".into(),
        Mission::FlareRace => {
            format!("collect {} in {left_s}\u{a0}s.", counted(missions.markers().count(), "pod"))
        }
    };
    format!("{}: {task}", mission.title())
}

/// What a `mission`'s markers are called.
pub(crate) fn marker_name(mission: Mission) -> &'static str {
    match mission {
        Mission::Blockade => "Jammer",
        Mission::Maze => "Cache",
        Mission::FlareRace => "Pod",
        Mission::Escort => "Freighter's exit",
        Mission::Ambush | Mission::Siege | Mission::Derelicts | Mission::Duel => "Goal",
    }
}

/// Who takes the ship on a lead by this `way`, and what the player must do.
pub(crate) fn lead_brief(way: Way) -> &'static str {
    match way {
        Way::Wormhole => "A surveyor shows you a hidden wormhole.",
        Way::Stargate => "A smuggler dials a stargate for you.",
        Way::PlusMinus => "A hermit sends you one star along, by PlusMinus.",
        Way::Teleporter => "A trader lends you one use of a teleporter.",
        Way::BlackHole => "A pilot slings you round a small black hole.",
        Way::Artifact => "A collector lends you an artifact that knows the way.",
        Way::Wanderer => "The wandering region, a moving pocket of space, carries you.",
        Way::Sublight | Way::Ferry => "A tug tows you there at sublight speed.",
        Way::Ftl => "You borrow an FTL drive. Steer to the star, and dodge the rocks.",
        Way::Catapult => "A catapult throws you. You have 6\u{a0}s to aim at the star.",
        Way::Hyperspace => "You get a pass to hyperspace. Fly to the star against the currents.",
        Way::AboveSpace => "You borrow a stretch engine. Climb to go faster, and fly to the star.",
    }
}
