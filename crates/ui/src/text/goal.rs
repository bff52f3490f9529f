//! The goal that the HUD shows during a run.

use hullsong_galaxy::{CENTRE, TIERS};
use hullsong_game::{RunView, Site, Way::*};

use super::{
    counted, join_facts, lead_brief, light_years, mission_task, portal_name, prize_text, site_name,
    system_summary,
};

/// The advice on a black hole's slingshot is shown for this long after arrival.
const SLINGSHOT_ADVICE_S: f32 = 25.0;

/// What the player should do now, and a word on how.
pub(crate) struct Goal {
    pub(crate) task: String,
    pub(crate) advice: String,
}

impl Goal {
    pub(crate) fn of(run: RunView) -> Self {
        if run.system().is_between_stars() {
            Self::between_stars(run)
        } else {
            Self::in_system(run)
        }
    }

    fn new(task: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { task: task.into(), advice: advice.into() }
    }

    fn in_system(run: RunView) -> Self {
        let map = run.map();
        let system = run.system();
        let travel = run.travel();
        let galaxy = run.galaxy();
        if let Some(site) = travel.next_site() {
            let task = format!("Your course goes on by a shortcut: {}.", site_name(site, run));
            let advice = match travel.site_in_reach().filter(|&here| here == site) {
                Some(Site::Stargate) => "Dial the first address in the book.",
                Some(_) => "You are there.",
                None => "The system map flies you there.",
            };
            return Self::new(task, advice);
        }
        if let Some((bridge, _)) = travel.portal_opening() {
            let name = galaxy.name(bridge.to);
            let task = format!("The portal to {name} is opening. Stay inside it.");
            return Self::new(task, system_summary(bridge.to, run));
        }
        if let Some(mission) = run.missions().active() {
            let prize = prize_text(run.missions().prize(mission, system.square()));
            return Self::new(mission_task(mission, run), format!("Prize: {prize}."));
        }
        if let Some(lead) = run.leads().unclaimed_here() {
            let prize = prize_text(run.leads().prize(lead));
            let advice = "Any portal offers the way back.";
            return Self::new(format!("Lead: destroy every enemy here to win {prize}."), advice);
        }
        if let Some(lead) = run.leads().reached_here() {
            let task =
                format!("Fly to any portal. It offers the way back to {}.", galaxy.name(lead.from));
            return Self::new(task, choice_advice(run).unwrap_or_default());
        }
        if let Some(tier) = system.warden_tiers().next()
            && map.next_bridge().is_none_or(|bridge| system.is_shut(bridge))
        {
            let task = match tier {
                TIERS => "Destroy the last Warden, and the run is won.".into(),
                _ => format!("Destroy the Warden. It keeps the bridge to tier {} shut.", tier + 1),
            };
            return Self::new(task, &run.content().warden(tier).advice);
        }
        let (Some(bridge), Some(&end)) = (map.next_bridge(), map.course().last()) else {
            let task = "The galaxy is open. Pick any star on the map, and set a course.";
            return Self::new(task, "");
        };
        let end = if end == CENTRE { "the centre of the galaxy".into() } else { galaxy.name(end) };
        let jumps = counted(map.course().len() - 1, "jump");
        let advice = if travel.slingshot().is_some()
            && system.since_arrival_s() < SLINGSHOT_ADVICE_S
        {
            "A third of a lap at full speed, inside the dotted ring, throws you to another star."
        } else if system.is_far_from_portals() {
            "That is far off. The system map has an autopilot."
        } else if let Some(advice) = choice_advice(run) {
            advice
        } else {
            &format!("Next: {}  ·  {}", galaxy.name(bridge.to), system_summary(bridge.to, run))
        };
        let portal = portal_name(bridge.kind);
        Self::new(format!("Fly to the {portal}. It is {jumps} to {end}."), advice)
    }

    fn between_stars(run: RunView) -> Self {
        let timetable = run.navigator().timetable();
        let Some(transit) = run.travel().transit() else {
            let advice = "Sublight reaches the nearest one within a minute.";
            return Self::new("The ship is adrift between the stars.", advice);
        };
        if let Some(lead) = run.leads().under_way() {
            let name = run.galaxy().name(lead.to);
            let task = match (run.travel().catapult_aim(), run.leads().left_s()) {
                (Some((left_s, _)), _) => {
                    format!("Point your ship at {name}. Launch in {} s.", left_s.ceil())
                }
                (None, Some(left_s)) if transit.is_steered() => {
                    let range = light_years(lead.to.middle().distance(transit.position_ly()));
                    format!("Fly to {name}: {range} to go, {} s left.", left_s.ceil())
                }
                (None, _) => format!("On the way to {name}."),
            };
            return Self::new(task, lead_brief(lead.way));
        }
        if let Some((_, left_s)) = transit.progress() {
            return Self::new(format!("{:.0} s to go", left_s.ceil()), "The ship flies itself.");
        }
        if let Some((height, error_ly)) = transit.height() {
            return Self::new(
                "Climb to go faster, move to cross the map, and come all the way down to land.",
                join_facts([
                    format!("Height {height:.1}"),
                    format!("{} a second", light_years(transit.velocity().length())),
                    format!("you may be {} off", light_years(error_ly)),
                ]),
            );
        }
        if let Some((left_s, _)) = run.travel().catapult_aim() {
            let task =
                format!("Point your ship where you want to go. Launch in {:.0} s.", left_s.ceil());
            return Self::new(task, "The dots show how the first stars will bend your path.");
        }
        let task = match transit.way() {
            Catapult => {
                return Self::new("The stars bend your path until one catches you.", "");
            }
            Wanderer if !timetable.is_parked => {
                let next = run.galaxy().name(timetable.next);
                return Self::new(format!("The region is bound for {next}."), "");
            }
            Wanderer => {
                format!("The region moves on in {:.0} s.", timetable.left_s)
            }
            Hyperspace => format!(
                "The faster you fly, the more you curve. Hyperspace ends in {:.0} s.",
                transit.hyperspace_left_s().unwrap_or_default()
            ),
            Ftl | Sublight => {
                "The ship flies where it points. Dodge the rocks, and drop out near a star.".into()
            }
            // These ways have a `progress` or a `height`, so the function has already returned.
            AboveSpace | Wormhole | Stargate | PlusMinus | Teleporter | BlackHole | Artifact
            | Ferry => "The ship flies itself.".into(),
        };
        Self::new(task, drop_out_advice(run))
    }
}

/// A reminder of a blueprint or a perk that waits to be chosen.
fn choice_advice(run: RunView) -> Option<&'static str> {
    if run.spoils().is_empty() {
        run.perks().source().map(|_| "You have a perk to choose.")
    } else {
        Some("You have a blueprint to choose.")
    }
}

/// Where the ship would arrive if it dropped out of its transit now.
fn drop_out_advice(run: RunView) -> String {
    match run.navigator().drop_out_system() {
        Some(square) => {
            // The summary of a system that has been scouted counts its Warden already.
            let is_guarded = run.map().guarded_gates().any(|gate| gate == square)
                && run.map().population(square).is_none();
            join_facts([
                format!("You would come out at {}", run.galaxy().name(square)),
                system_summary(square, run),
                if is_guarded { "a Warden" } else { "" }.into(),
            ])
        }
        None if run.navigator().needs_jumpgate() => "Make for a jumpgate.".into(),
        None => "No star is within 4 ly.".into(),
    }
}
