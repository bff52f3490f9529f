//! The HUD's text along the top of the screen: the place, the purse, the goal and the conditions.

use hullsong_game::{
    SkirmishPhase::{Defeat, Fight, Lull},
    SkirmishProgress,
};

use super::{GAP, Line, hostiles, lander, show_lines};
use crate::prelude::*;

/// The hunters' clock shows once no more than this many systems are left on it.
const HUNTERS_WARNING_SYSTEMS: usize = 3;
/// A perk's name shows for this long after it acts.
const PERK_NAME_S: f32 = 2.0;
const MAX_PERK_NAMES: usize = 5;
const GOAL: TextStyle = theme::BODY.in_colour(theme::BRIGHT);
/// How long a wave of a skirmish is announced.
const BANNER_S: f32 = 2.5;

/// Where the player is, and with how many enemies. A small screen and a fight leave out the rest.
pub(super) fn location(view: View, is_compact: bool, is_fighting: bool) -> Vec<Line> {
    let is_brief = is_compact || is_fighting;
    let heading =
        if is_compact { TextStyle { size: 17.0, ..theme::HEADING } } else { theme::HEADING };
    if let Some(run) = view.run()
        && let Some(landing) = run.planets().landing()
    {
        return vec![(body_name(landing.body, run), heading)];
    }
    let mut enemies = hostiles(view).filter(|ship| ship.is_piloted()).count();
    let mut hulks = hostiles(view).count() - enemies;
    // A run also knows of the ships that are too far off to be in the arena.
    if let Some(run) = view.run().filter(|run| !run.system().is_between_stars())
        && let Some(population) = run.map().population(run.system().square())
    {
        enemies = enemies.max(population.enemies);
        hulks = population.hulks;
    }
    let mut ships = counted(enemies, "hostile");
    let reserves = view.run().map_or(0, |run| run.system().reserve_count());
    if reserves > 0 && !is_compact {
        ships += &format!(" ({reserves} yet to come)");
    }
    if !is_brief {
        ships += &format!(", {}", counted(hulks, "hulk"));
    }
    let with_tier = |tier| join_facts([format!("TIER {tier}"), ships.clone()]);
    let (title, detail) = match (view.run(), view.skirmish()) {
        (Some(run), _) => (run.location_name(), with_tier(run.system().tier())),
        (None, Some(skirmish)) if skirmish.is_test_flight => ("Test flight".into(), ships),
        (None, Some(skirmish)) => (format!("Wave {}", skirmish.wave), with_tier(skirmish.tier)),
        (None, None) => ("Scenario".into(), ships),
    };
    let stars = view.run().filter(|_| !is_brief).map(stars).unwrap_or_default();
    let hunters = view.run().filter(|_| !is_brief).map(hunters).unwrap_or_default();
    vec![
        (title, heading),
        (detail, theme::LABEL),
        (stars, theme::LABEL),
        (hunters, theme::LABEL.in_colour(theme::ORANGE)),
    ]
}

/// The hunters' clock, once it has nearly run down.
fn hunters(run: RunView) -> String {
    let tier = run.system().tier();
    let is_near =
        run.map().systems_before_hunters(tier).is_some_and(|left| left <= HUNTERS_WARNING_SYSTEMS);
    if is_near { hunters_clock(tier, run) } else { String::new() }
}

/// The kind and number of a system's stars, and its special condition if it has one.
fn stars(run: RunView) -> String {
    let system = run.system().live().system();
    let count = system.stars().count();
    let facts = [
        system.stars().next().map(|(_, star)| run.content().system_effects().star_title(star)),
        (count > 1).then(|| counted(count, "star")),
        run.system().live().effects(run.content()).nth(1).map(|effect| effect.title.clone()),
    ];
    join_facts(facts.into_iter().flatten())
}

/// The player's Pixels, lives and cost of repairs. A test flight has none.
pub(super) fn purse(view: View) -> Vec<Line> {
    let is_test_flight = view.skirmish().is_some_and(|skirmish| skirmish.is_test_flight);
    let Some(stats) = view.player_stats().filter(|_| !is_test_flight) else { return Vec::new() };
    let pixels = view.run().map_or(stats.pixels(), |run| run.player().pixels());
    let mut lines = vec![
        (format!("▪ {pixels}"), theme::HEADING.in_colour(theme::GOLD)),
        ("PIXELS".into(), theme::LABEL),
    ];
    if let Some(run) = view.run() {
        let lives = run.lives().matter().map_or("∞".into(), |matter| matter.units().to_string());
        lines.push((format!("LIVES  {lives}"), theme::LABEL.in_colour(theme::VIOLET)));
        let fee = run.player().repair_fee();
        if fee.count() > 0 && run.check_repair().is_ok() {
            lines.push((format!("REPAIRS COST  {fee}"), theme::LABEL.in_colour(theme::ORANGE)));
        }
    }
    lines
}

/// The names of the player's perks that have just acted.
pub(super) fn acting_perks(view: View) -> Vec<Line> {
    let Some((run, own)) = view.run().zip(view.player_id()) else { return Vec::new() };
    let has_acted = |id: &str| {
        let mut rules = view.arena().perks_of(own).iter().filter(|rule| rule.perk() == id);
        rules.any(|rule| rule.since_acting_s().is_some_and(|since_s| since_s < PERK_NAME_S))
    };
    let perks = run.perks().held().filter(|(perk, _)| has_acted(&perk.id)).take(MAX_PERK_NAMES);
    perks.map(|(perk, _)| (perk.name.clone(), theme::FIGURE.in_colour(theme::LIME))).collect()
}

/// Whether the player is in a fight that the goal has nothing to say about.
pub(super) fn goal_can_wait(cx: &Context) -> bool {
    let Some(run) = cx.view.run().filter(|_| cx.scene_builder.fight_s().is_some()) else {
        return false;
    };
    let is_leaving = run.system().is_between_stars() || run.travel().portal_opening().is_some();
    let has_own_goal = run.missions().active().is_some() || run.leads().unclaimed_here().is_some();
    !is_leaving && !has_own_goal && run.planets().landing().is_none()
}

/// Shows what the player should do now, and returns its rect.
pub(super) fn show_goal(ui: &mut Ui, view: View, with_advice: bool) -> Rect {
    if let Some(skirmish) = view.skirmish() {
        return show_skirmish_advice(ui, skirmish);
    }
    let Some(run) = view.run().filter(|run| run.player().lost_s().is_none()) else {
        return Rect::NOTHING;
    };
    if let Some(landing) = run.planets().landing() {
        return show_lines(ui, [(lander::advice(&landing.lander).into(), GOAL)]);
    }
    let Goal { task, advice } = Goal::of(run);
    let advice = with_advice.then_some((advice, theme::ROW.in_colour(theme::DIM)));
    let text = show_lines(ui, [(task, GOAL)].into_iter().chain(advice));
    let progress = (run.travel().portal_opening().map(|(_, share)| share))
        .or(run.travel().transit().and_then(|transit| transit.progress()).map(|(share, _)| share))
        .or(run.missions().ally_health())
        .or(run.travel().slingshot().map(|lap| lap.fraction()).filter(|&share| share > 0.1));
    let Some(progress) = progress else { return text };
    let (_, bar) = ui.allocate_space(vec2(260.0, 5.0));
    ui.painter().gauge(bar, progress, theme::ACCENT);
    ui.add_space(GAP);
    text.union(bar)
}

fn show_skirmish_advice(ui: &mut Ui, skirmish: SkirmishProgress) -> Rect {
    let seconds = skirmish.wave_in_s.ceil().max(1.0);
    let lines = match skirmish.phase {
        Lull if skirmish.is_test_flight => {
            vec!["Your ship is rebuilt for another round".into()]
        }
        Lull if skirmish.wave == 1 => vec![
            "A ship dies with its core, the bright disc. Guard yours.".into(),
            format!("The first wave comes in {seconds}"),
        ],
        Lull => {
            vec![format!("Your ship is rebuilt for the next wave, in {seconds}")]
        }
        Fight | Defeat => Vec::new(),
    };
    show_lines(ui, lines.into_iter().map(|line: String| (line, GOAL)))
}

/// The opacity of something that is `age_s` old, and is shown for `lifetime_s` in all.
fn fade(age_s: f32, lifetime_s: f32) -> f32 {
    (4.0 * age_s).min(2.0 * (lifetime_s - age_s)).clamp(0.0, 1.0)
}

/// Shows the large words that announce a wave or an event of a run, and returns their rect.
pub(super) fn show_banner(ui: &mut Ui, cx: &Context) -> Rect {
    if !ui.is_compact() {
        ui.add_space((ui.max_rect().top() + 130.0 - ui.cursor().top()).max(0.0));
    }
    let Some(skirmish) = cx.view.skirmish() else { return cx.messages.show_banner(ui) };
    let text = match skirmish.phase {
        _ if skirmish.is_test_flight || skirmish.phase_s >= BANNER_S => return Rect::NOTHING,
        Lull if skirmish.wave > 1 => "WAVE CLEARED".into(),
        Fight => format!("WAVE {}", skirmish.wave),
        Lull | Defeat => return Rect::NOTHING,
    };
    ui.multiply_opacity(fade(skirmish.phase_s, BANNER_S));
    ui.text(&text, theme::BANNER).rect
}

/// The words for a flare that is coming or has come.
pub(super) fn flare_countdown(view: View) -> Option<String> {
    let forecast = view.forecast()?;
    let countdown = forecast.flare_in_s.map(|seconds| format!("FLARE IN {}", seconds.ceil()));
    countdown.or(forecast.flare_left_s.map(|_| "FLARE".into()))
}

/// The line that tells of a star's fire, a flare, the autopilot and the pace of time.
pub(super) fn conditions(view: View) -> Option<Line> {
    let line = |text, colour| Some((text, theme::FIGURE.in_colour(colour)));
    let player = view.player()?;
    let at = player.motion().position;
    let environment = view.arena().environment();
    let mut stars = environment.space.bodies.iter().filter(|body| body.burns);
    if stars.any(|star| star.position.distance(at) < star.danger_radius_m()) {
        return line("TOO CLOSE: the ship is burning".into(), theme::DANGER);
    }
    let run = view.run().filter(|run| run.planets().landing().is_none())?;
    if run.player().is_helpless() {
        return line("CRIPPLED: your ship can no longer fight".into(), theme::DANGER);
    }
    let pace = (view.time_scale() > 1).then(|| format!("TIME × {}", view.time_scale()));
    if let Some(flare) = flare_countdown(view) {
        let (advice, colour) = if run.system().is_sheltered() {
            ("You are in shelter", theme::LIME)
        } else {
            ("Get into a planet's shadow", theme::ORANGE)
        };
        return line(join_facts([flare, advice.into()].into_iter().chain(pace)), colour);
    }
    let mut machines = player.ship().live_parts().map(|(_, part)| part.machines());
    let has_collector = machines.any(|machines| machines.trickle.is_some() && !machines.core);
    let destination = run.autopilot().destination();
    let ground = player.landed_on().filter(|_| !run.system().is_between_stars());
    let facts = [
        destination.map(|to| format!("AUTOPILOT to {}", destination_name(to, run))),
        pace,
        destination.filter(|_| view.time_scale() == 1).map(|_| "An enemy is near".into()),
        ground.map(|body| format!("LANDED on {}", body_name(body, run))),
        (has_collector && environment.is_sunlit(at)).then(|| "GATHERING STARLIGHT".into()),
    ];
    line(join_facts(facts.into_iter().flatten()), theme::ACCENT)
}
