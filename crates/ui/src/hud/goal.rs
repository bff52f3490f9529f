//! What a run adds to the HUD: the goal, and what can be done on the spot.

use egui::{Align2, Painter, Pos2, Rect, vec2};
use hullsong_economy::Pixels;
use hullsong_galaxy::{CENTRE, TIERS};
use hullsong_game::{Order, RunView, Site, View};

use crate::{
    bindings::Action,
    pen::Pen,
    prompts::Prompt,
    theme,
    tutor::Tutor,
    voyage::{at_hand, danger, name_of_site},
    words::counted,
};

pub(super) fn draw(painter: &Painter, (top, width): (Pos2, f32), run: RunView) -> Rect {
    if run.lost_s().is_some() {
        return Rect::NOTHING;
    }
    let (goal, advice) = goal(run);
    let mut room = painter.backed(|| {
        let line =
            |at, text, face| painter.write_within(at, Align2::CENTER_TOP, text, face, (width, 2));
        let goal = line(top + vec2(0.0, 2.0), &goal, theme::BODY.in_colour(theme::BRIGHT));
        goal.union(line(
            goal.center_bottom() + vec2(0.0, 3.0),
            &advice,
            theme::ROW.in_colour(theme::DIM),
        ))
    });
    let progress =
        run.opening().map(|it| it.1).or(run.passage().and_then(|it| Some(it.progress()?.0)));
    if let Some(progress) = progress.or(run.slingshot().map(|it| it.2).filter(|&it| it > 0.1)) {
        painter.gauge(
            Rect::from_center_size(room.center_bottom() + vec2(0.0, 12.0), vec2(260.0, 5.0)),
            progress,
            theme::ACCENT,
        );
        room.max.y += 14.0;
    }
    room
}

/// What to do now, and a word on how.
fn goal(run: RunView) -> (String, String) {
    let galaxy = run.galaxy();
    if run.is_between_stars() {
        return super::passage::goal(run);
    }
    if let Some(site) = run.next_site() {
        return (
            format!("Your course goes on by a shortcut: {}.", name_of_site(site, run)),
            match run.site_at_hand() {
                Some(Site::Stargate) if site == Site::Stargate => {
                    "Dial the first address in the book."
                }
                Some(it) if it == site => "You are there.",
                _ => "The system map flies you there.",
            }
            .into(),
        );
    }
    if let Some((bridge, _)) = run.opening() {
        return (
            format!("The portal to {} is opening. Stay inside it.", galaxy.name(bridge.to)),
            danger(bridge.to, run),
        );
    }
    if let Some(tier) =
        run.warden_tiers().next().filter(|_| run.next_bridge().is_none_or(|it| run.is_shut(it)))
    {
        let goal = match tier {
            TIERS => "Destroy the last Warden, and the run is won.".into(),
            _ => format!("Destroy the Warden. It keeps the bridge to tier {} shut.", tier + 1),
        };
        return (goal, run.content().run().warden(tier).advice.clone());
    }
    let (Some(bridge), Some(&end)) = (run.next_bridge(), run.course().last()) else {
        return (
            "The galaxy is open. Pick any star on the map, and set a course.".into(),
            String::new(),
        );
    };
    let end = if end == CENTRE { "the centre of the galaxy".into() } else { galaxy.name(end) };
    let goal = format!(
        "Fly to the {} portal. It is {} to {end}.",
        bridge.kind.title(),
        counted(run.course().len() - 1, "jump")
    );
    let hint = match () {
        _ if run.slingshot().is_some() && run.stay_s() < 25.0 => {
            "A third of a lap at full speed, inside the dotted ring, throws you to another star."
        }
        _ if run.is_far_out() => "That is far off. The system map has an autopilot.",
        _ if !run.spoils().is_empty() => {
            "The Warden has left blueprints. Take one, away from any portal."
        }
        _ => {
            return (
                goal,
                format!("Next: {}  ·  {}", galaxy.name(bridge.to), danger(bridge.to, run)),
            );
        }
    };
    (goal, hint.into())
}

/// What the keys of a run do here and now.
pub(crate) fn prompts(view: View, run: RunView, tutor: &Tutor) -> Vec<Prompt> {
    let interact = match run.portal_at_hand() {
        Some(_) => Some("Jump"),
        None if run.passage().is_some() => run.check(&Order::DropOut).is_ok().then_some("Drop out"),
        None if at_hand(run).is_some_and(|it| it.venue().is_some()) => Some("Act"),
        None if run.is_between_stars() && at_hand(run).is_none() => Some("Travel"),
        None if run.site_at_hand() == Some(Site::Stargate) => Some("Dial"),
        None if run.site_at_hand().is_some() => Some("Enter"),
        None if run.is_at_the_shop() => Some("Dock"),
        None if !run.spoils().is_empty() => Some("Take the Warden's blueprint"),
        None if at_hand(run).is_some() => Some("Radio"),
        None if run.is_alerted() || !tutor.offers(Action::Cargo) => None,
        None => Some(if run.orbited().is_some() { "Survey, cargo" } else { "Cargo, log" }),
    };
    let is_calm = view.player().is_some() && run.may_refit().is_ok();
    let is_hurt = is_calm && run.repair_fee() > Pixels::default();
    let can_study = is_calm
        && run.research_report().idle() > 0
        && !run.research_report().researchable.is_empty();
    let is_idle = interact.is_none_or(|it| it.contains(','));
    let may_hurry =
        (is_idle || run.passage().is_some()) && !is_hurt && run.check(&Order::Hurry(true)).is_ok();
    let all: [(_, &[_]); 9] = [
        (interact, &[Action::Interact]),
        (is_hurt.then_some("Repair"), &[Action::Repair]),
        (is_calm.then_some("Refit"), &[Action::Refit]),
        (Some("Map"), &[Action::Map]),
        ((is_calm && !run.is_between_stars()).then_some("System"), &[Action::Scan]),
        ((is_calm && is_idle).then_some("Travel"), &[Action::Travel]),
        (
            run.destination()
                .map(|_| "Stop")
                .or(run.is_hurried().then_some("Slow down"))
                .or(may_hurry.then_some("Faster")),
            &[Action::Hurry],
        ),
        (can_study.then_some("Research"), &[Action::Research]),
        (
            (is_calm && !can_study && !is_hurt && run.repertoire().has_a_song()).then_some("Songs"),
            &[Action::Songbook],
        ),
    ];
    let is_offered = |it: Action| tutor.offers(it) || (it == Action::Hurry && run.pace() > 1);
    all.into_iter()
        .filter_map(|(label, actions)| Some((label?, actions)))
        .filter(|it| is_offered(it.1[0]))
        .collect()
}
