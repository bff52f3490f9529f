//! The prompts at the foot of the HUD: how to fly this ship, and what can be done on the spot.

use hullsong_game::SkirmishPhase;
use hullsong_ship::{Link, Machines, Ship, VeilKind};

use crate::{
    Stage,
    input::Action::*,
    interaction::interaction,
    prelude::*,
    widgets::prompts::{AIM, CANNON, LASERS, MOVE, PAUSE},
};

/// The prompts for flying are shown until the player has left this many systems.
const SYSTEMS_TO_LEARN_FLYING: u32 = 2;

const LANDER: &[Prompt] = &[
    ("Drive", MOVE.1),
    ("Stun", &[Trigger1]),
    ("Call the ship's guns", &[Trigger2]),
    ("Lift off", &[Interact]),
];

/// The prompt of each spare button, for when a wire gives it its use.
const WIRED_BUTTONS: [Prompt; 4] = [
    ("Button 1", &[Button1]),
    ("Button 2", &[Button2]),
    ("Button 3", &[Button3]),
    ("Button 4", &[Button4]),
];

/// Shows the prompts that the player has a use for now, and returns the room that they took.
pub(super) fn show(ui: &mut Ui, cx: &Context) -> [Rect; 2] {
    let view = cx.view;
    let ship = view.player().map(|player| player.ship());
    let mut situational = Vec::new();
    let mut flying = ship.map_or(vec![PAUSE], |ship| flying_prompts(ship, cx));
    if view.run().is_some_and(|run| run.planets().landing().is_some()) {
        flying = LANDER.into();
    } else {
        let spares = ship.into_iter().flat_map(spare_button_prompts);
        situational.extend(spares.filter(|prompt| !is_known(prompt, cx)));
        situational.extend((cx.stage == Stage::Trial).then_some(("Workshop", &[TestFlight][..])));
        if let Some(run) = view.run() {
            situational.extend(run_prompts(run, cx));
            // A run's hints teach the usual controls, so those go once learnt, or if there is no room.
            if ui.is_compact() || run.stats().systems() > SYSTEMS_TO_LEARN_FLYING {
                flying.clear();
            }
            flying = transit_prompts(run).unwrap_or(flying);
        } else if ui.is_compact() {
            // A small screen has room for them only between waves, while there is no message.
            let is_lull = view.skirmish().is_some_and(|game| game.phase == SkirmishPhase::Lull);
            if !is_lull || !cx.messages.is_empty() {
                flying.clear();
                situational.extend((!is_known(&MOVE, cx)).then_some(PAUSE));
            }
        }
    }
    [situational, flying].map(|prompts| cx.prompter().show_passive(ui, Align::Center, &prompts))
}

/// Whether the player has used a prompt's key enough to need no reminder.
pub(super) fn is_known((_, actions): &Prompt, cx: &Context) -> bool {
    cx.options.known_keys.contains(&actions[0])
}

/// What the player has yet to learn of flying a ship. The cannon is left out if its trigger does nothing.
fn flying_prompts(ship: &Ship, cx: &Context) -> Vec<Prompt> {
    let has_cannon =
        ship.live_parts().any(|(_, part)| part.machines().gun.is_some_and(|gun| gun.trigger == 2));
    let cannon = (has_cannon || is_wired(ship, "trigger2")).then_some(CANNON);
    // Aiming and pausing are learnt along with moving.
    let is_new =
        |prompt: &Prompt| !is_known(if [AIM, PAUSE].contains(prompt) { &MOVE } else { prompt }, cx);
    [MOVE, AIM, LASERS].into_iter().chain(cannon).chain([PAUSE]).filter(is_new).collect()
}

/// What the flying keys do in a transit that changes them.
fn transit_prompts(run: RunView) -> Option<Vec<Prompt>> {
    use hullsong_game::Way::*;
    let transit = run.travel().transit()?;
    match transit.way() {
        _ if !transit.is_steered() => Some(vec![PAUSE]),
        AboveSpace => Some(vec![MOVE, ("Climb", &[Trigger1]), ("Come down", &[Trigger2]), PAUSE]),
        Catapult => Some(vec![AIM, PAUSE]),
        Wormhole | Stargate | PlusMinus | Teleporter | Ftl | Hyperspace | BlackHole | Artifact
        | Wanderer | Sublight | Ferry => None,
    }
}

/// The spare buttons that do something on this ship.
fn spare_button_prompts(ship: &Ship) -> impl Iterator<Item = Prompt> {
    (1..).zip(WIRED_BUTTONS).filter_map(|(button, (label, actions))| {
        let is_rewired = |part| ship.layout().links().iter().any(|link| link.to.part == part);
        let mut unwired = ship.live_parts().filter(|&(index, _)| !is_rewired(index));
        let default = unwired.find_map(|(_, part)| default_use(button, part.machines()));
        let wired = is_wired(ship, &format!("button{button}")).then_some(label);
        Some((default.or(wired)?, actions))
    })
}

/// What the spare button of this number does to a part with these `machines`, unless it is rewired.
fn default_use(button: u8, machines: &Machines) -> Option<&'static str> {
    let release = machines.decoupler.map(|_| (1, "Release"));
    let veil = machines.veil.map(|veil| match veil.kind {
        VeilKind::Cloak => (2, "Cloak"),
        VeilKind::Phase => (3, "Phase"),
    });
    let mut uses = [release, veil, machines.choir.then_some((4, "Choir"))].into_iter().flatten();
    uses.find_map(|(number, label)| (number == button).then_some(label))
}

/// Whether a wire leads from the output with this name to a part that the ship still has.
fn is_wired(ship: &Ship, output: &str) -> bool {
    let mut links = ship.layout().links().iter();
    links.any(|Link { from, to }| from.port.name == output && ship.has_part(to.part))
}

/// What the keys of a run do here and now, as far as the tutor has introduced them. The keys that
/// only open a screen or speed up time are left out in a fight, and once they are known.
fn run_prompts(run: RunView, cx: &Context) -> Vec<Prompt> {
    let (view, tutor) = (cx.view, &*cx.tutor);
    let allowed_interaction = interaction(run).filter(|(_, action)| action.refusal(view).is_none());
    let can_interact = allowed_interaction.is_some();
    let is_under_way = run.travel().transit().is_some();
    let can_browse = !is_under_way && !run.player().is_alerted() && tutor.offers(Cargo);
    let browse = if run.planets().orbited().is_some() { "Survey, cargo" } else { "Cargo, log" };
    let interact = allowed_interaction.map(|(prompt, _)| prompt).or(can_browse.then_some(browse));
    let can_refit = run.check_refit().is_ok();
    let is_at_peace = run.check_repair().is_ok();
    let needs_repair = is_at_peace && run.player().repair_fee().count() > 0;
    let report = run.research().report();
    let can_research = is_at_peace && report.idle() > 0 && !report.researchable.is_empty();
    let can_speed_up = (!can_interact || is_under_way)
        && !needs_repair
        && run.check(&Order::FastForward(true)).is_ok();
    let time = if run.autopilot().destination().is_some() {
        Some("Stop")
    } else if run.autopilot().is_fast_forward() {
        Some("Slow down")
    } else {
        can_speed_up.then_some("Faster")
    };
    let has_time_to_sing = is_at_peace && !can_research && !needs_repair;
    let all: [(_, &[_]); 9] = [
        (interact, &[Interact]),
        (needs_repair.then_some("Repair"), &[Repair]),
        (can_refit.then_some("Refit"), &[Refit]),
        (Some("Map"), &[Map]),
        ((can_refit && !run.system().is_between_stars()).then_some("System"), &[SystemMap]),
        ((can_refit && !can_interact).then_some("Travel"), &[Travel]),
        (time, &[FastTime]),
        (can_research.then_some("Research"), &[Research]),
        ((has_time_to_sing && run.repertoire().can_sing()).then_some("Songs"), &[Songbook]),
    ];
    let is_fast = view.time_scale() > 1;
    let is_offered = move |action| tutor.offers(action) || (action == FastTime && is_fast);
    let is_timely = |&(_, actions): &Prompt| match actions[0] {
        Interact => can_interact,
        FastTime => time != Some("Faster"),
        action => matches!(action, Repair | Research),
    };
    let is_reminder =
        |prompt: &Prompt| cx.scene_builder.fight_s().is_none() && !is_known(prompt, cx);
    all.into_iter()
        .filter_map(|(label, actions)| Some((label?, actions)))
        .filter(|prompt| is_offered(prompt.1[0]) && (is_timely(prompt) || is_reminder(prompt)))
        .collect()
}
