//! What the HUD says between the stars, and where it points.

use egui::Color32;
use glam::DVec2;
use hullsong_game::{RunView, Site, Way};

use crate::{
    bindings::Action,
    prompts::{AIM, MOVE, PAUSE, Prompt},
    theme,
    voyage::danger,
    words::{in_a_row, light_years},
};

/// What to do now, and a word on how.
pub(super) fn goal(run: RunView) -> (String, String) {
    let Some(passage) = run.passage() else {
        return (
            "The ship is adrift between the stars.".into(),
            "Sublight reaches the nearest one within a minute.".into(),
        );
    };
    let landfall = match run.landfall() {
        Some(it) => in_a_row([
            format!("You would come out at {}", run.galaxy().name(it)),
            danger(it, run),
            if run.guarded_gates().any(|gate| gate == it) && run.outlook(it).is_none() {
                "a Warden"
            } else {
                ""
            }
            .into(),
        ]),
        None if run.needs_a_jumpgate() => "Make for a jumpgate.".into(),
        None => "No star is within 4 ly.".into(),
    };
    match (passage.way(), passage.progress(), passage.height(), run.aim_of_the_catapult()) {
        (_, Some((_, left_s)), ..) => {
            (format!("{:.0} s to go", left_s.ceil()), "The ship flies itself.".into())
        }
        (_, _, Some((height, doubt_ly)), _) => (
            "Climb to go faster, move to cross the map, and come all the way down to land.".into(),
            in_a_row([
                format!("Height {height:.1}"),
                format!("{} a second", light_years(passage.velocity().length())),
                format!("you may be {} off", light_years(doubt_ly)),
            ]),
        ),
        (.., Some((left_s, _))) => (
            format!("Aim with your nose. It lets go in {:.0}.", left_s.ceil()),
            "The dots show how the first stars will bend your path.".into(),
        ),
        (Way::Catapult, ..) => {
            ("The stars bend your path until one catches you.".into(), String::new())
        }
        (Way::Hyperspace, ..) => (
            format!(
                "Your path curls the faster you fly. It puts you out in {:.0} s.",
                run.hyperspace_left_s().unwrap_or_default()
            ),
            landfall,
        ),
        (Way::Wanderer, ..) if run.timetable().is_parked => {
            (format!("The region moves on in {:.0} s.", run.timetable().left_s), landfall)
        }
        (Way::Wanderer, ..) => (
            format!("The region is bound for {}.", run.galaxy().name(run.timetable().next)),
            String::new(),
        ),
        _ => ("Steer with your nose, dodge the rocks, and drop out by a star.".into(), landfall),
    }
}

/// The places to name or to point to: where the ship is bound, and the nearest way out.
pub(super) fn bearings(run: RunView) -> Vec<(DVec2, String, Color32)> {
    if !run.is_between_stars()
        || run.passage().is_some_and(|it| it.progress().is_some() && it.way() != Way::Sublight)
    {
        return Vec::new();
    }
    let (galaxy, by_a_gate) = (run.galaxy(), run.needs_a_jumpgate());
    let nearest = galaxy
        .by_distance(run.position_ly())
        .find(|&it| !by_a_gate || run.has_site(it, Site::Jumpgate));
    let (end, is_high) = (
        run.course().last().copied(),
        run.passage().and_then(|it| it.height()).is_some_and(|it| it.0 > 3.0),
    );
    let nearest = nearest.filter(|&it| Some(it) != end && !is_high).map(|it| match by_a_gate {
        true => {
            (it.middle(), format!("{} jumpgate", galaxy.name(it)), theme::of_site(Site::Jumpgate))
        }
        false => (it.middle(), galaxy.name(it), theme::BRIGHT),
    });
    end.map(|it| (it.middle(), galaxy.name(it), theme::GOLD)).into_iter().chain(nearest).collect()
}

/// What the flying keys do, on a trip that changes that.
pub(crate) fn basics(run: RunView) -> Option<Vec<Prompt>> {
    let passage = run.passage()?;
    Some(match passage.way() {
        _ if !passage.is_steered() => vec![PAUSE],
        Way::AboveSpace => {
            vec![MOVE, ("Climb", &[Action::Trigger1]), ("Come down", &[Action::Trigger2]), PAUSE]
        }
        Way::Catapult => vec![AIM, PAUSE],
        _ => return None,
    })
}
