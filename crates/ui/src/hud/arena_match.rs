//! The HUD of a match: the ring, a tag on each ship, a panel for each person, and the state of the round.

use hullsong_arena::Vessel;
use hullsong_economy::{Amount, Resource};
use hullsong_game::{ArenaMatch, Contender, Crew, MatchPhase, PlayerId};

use super::{
    GAP, headlines::flare_countdown, marks::to_points, pieces::Pieces, show_lines,
    status::core_health,
};
use crate::{arena_setup::team_style, prelude::*};

const PANEL_SIZE: egui::Vec2 = vec2(296.0, 76.0);
/// The word that starts a fight stays for this long.
const BANNER_S: f32 = 1.2;
const TAG: TextStyle = TextStyle { size: 15.0, weight: 800.0, spacing: 0.0, colour: theme::NIGHT };
const FLYING_PROMPTS: [Prompt; 5] = [
    prompts::MOVE,
    prompts::AIM,
    prompts::LASERS,
    prompts::CANNON,
    ("Notes", &[Action::Note1, Action::Note2, Action::Note3, Action::Note4]),
];

pub(crate) fn show_match(ui: &mut Ui, cx: &mut Context) {
    let Some(game) = cx.view.arena_match() else { return };
    let screen = ui.max_rect();
    let inside = screen.shrink(ui.screen_margin());
    let points_per_m = screen.height() / cx.scene_builder.camera().height_m;
    let centre = to_points(game.ring_centre(), screen, cx.scene_builder);
    for (width, opacity) in [(14.0, 0.05), (2.0, 0.4)] {
        let stroke = (width, theme::ACCENT.gamma_multiply(opacity));
        ui.painter().circle_stroke(centre, game.ring_radius_m() * points_per_m, stroke);
    }
    let mut pieces = Pieces::new(screen, cx);
    let people = Vec::from_iter(game.contenders().iter().filter_map(|one| match one.crew {
        Crew::Person(player) => Some((player, one)),
        Crew::Pilot(_) => None,
    }));
    let width = PANEL_SIZE.x.min(inside.width() / people.len().max(1) as f32 - GAP);
    for (place, &(player, contender)) in people.iter().enumerate() {
        let x = inside.left() + inside.width() * (place as f32 + 0.5) / people.len() as f32;
        let panel =
            Align2::CENTER_BOTTOM.anchor_size(pos2(x, inside.bottom()), vec2(width, PANEL_SIZE.y));
        pieces.show(&format!("panel {place}"), ui, |ui| {
            show_panel(ui, panel, player, contender, cx);
            [panel]
        });
        if game.phase() == MatchPhase::Countdown && !ui.is_compact() {
            pieces.taken.extend(show_controls(ui, panel, player, cx));
        }
    }
    ui.in_rect(inside, |ui| {
        ui.vertical_centered(|ui| {
            pieces
                .show("round", ui, |ui| [show_lines(ui, [(status_line(game, cx), theme::FIGURE)])]);
            if let Some(warning) = flare_warning(cx) {
                pieces.show("flare", ui, |ui| {
                    [show_lines(ui, [(warning, theme::FIGURE.in_colour(theme::ORANGE))])]
                });
            }
            if let Some(banner) = banner(game) {
                ui.add_space(if ui.is_compact() { 4.0 } else { 40.0 });
                pieces.taken.push(ui.text(&banner, theme::BANNER).rect);
            }
        });
    });
    let at_the_foot = pieces.taken.iter().filter(|taken| taken.top() > inside.center().y);
    let room =
        inside.with_max_y(at_the_foot.map(Rect::top).fold(inside.bottom(), f32::min)).shrink(12.0);
    for vessel in cx.view.in_sight().filter(|vessel| vessel.has_core()) {
        let contender = game.contenders().iter().find(|one| one.ship == vessel.id());
        draw_tag(ui.painter(), screen, (room, &pieces.taken), vessel, contender, cx);
    }
}

fn colour_of(contender: &Contender, cx: &Context) -> Color32 {
    cx.setup.arena.colour_of(contender.crew, contender.team.0 as u8)
}

/// Draws the health of a ship's core over it, and for a person's ship, their number and a halo. A tag
/// stays inside the `room`, and goes under its ship if the place over it is `taken`.
fn draw_tag(
    painter: &Painter,
    screen: Rect,
    (room, taken): (Rect, &[Rect]),
    vessel: &Vessel,
    contender: Option<&Contender>,
    cx: &Context,
) {
    let scene = cx.scene_builder;
    let at = to_points(scene.pose(vessel).position(), screen, scene);
    let radius = vessel.ship().mass().radius_m * screen.height() / scene.camera().height_m + 5.0;
    let colour = contender.map_or(theme::DANGER, |contender| colour_of(contender, cx));
    let inside = |point: Pos2| point.max(room.min + vec2(0.0, 22.0)).min(room.max);
    let is_free = |bar: &Pos2| {
        let tag = Rect::from_center_size(*bar - vec2(0.0, 11.0), vec2(34.0, 30.0));
        taken.iter().all(|rect| !rect.intersects(tag))
    };
    let places =
        [-radius - 6.0, radius + 30.0, radius + 60.0].map(|down| inside(at + vec2(0.0, down)));
    let bar = places.into_iter().find(is_free).unwrap_or(places[0]);
    painter.gauge(Rect::from_center_size(bar, vec2(34.0, 3.0)), core_health(vessel.ship()), colour);
    if let Some(Crew::Person(PlayerId(index))) = contender.map(|contender| contender.crew) {
        painter.circle_stroke(at, radius, (1.5, colour.gamma_multiply(0.55)));
        let nose = to_screen(vessel.motion().nose());
        painter.add(arrowhead(at + nose * (radius + 4.0), nose * 5.0, colour));
        let badge = bar - vec2(0.0, 14.0);
        painter.circle_filled(badge, 10.5, colour);
        painter.draw_text(badge, Align2::CENTER_CENTER, &(index + 1).to_string(), TAG);
    }
}

/// Shows a person's ship, its core, its stores and the wait for its next song.
fn show_panel(
    ui: &mut Ui,
    panel: Rect,
    PlayerId(index): PlayerId,
    contender: &Contender,
    cx: &Context,
) {
    let colour = colour_of(contender, cx);
    ui.painter().glass_panel(panel, colour);
    let vessel = cx.view.arena().vessel(contender.ship);
    let mut text = panel.shrink2(vec2(10.0, 8.0));
    if panel.width() >= PANEL_SIZE.x {
        let (picture, rest) = text.split_left_right_at_x(text.left() + 56.0);
        text = rest.with_min_x(rest.left() + 6.0);
        if let Some(vessel) = vessel {
            paint_portrait(ui.painter(), picture, 8.0, cx.scene_builder.portrait(vessel));
        }
    }
    let painter = ui.painter();
    let name = format!("PLAYER {}", index + 1);
    painter.draw_text(text.left_top(), Align2::LEFT_TOP, &name, theme::FIGURE.in_colour(colour));
    let Some(vessel) = vessel else {
        let comes_back = cx.view.arena_match().is_some_and(|game| {
            game.waves_cleared().is_some() && !matches!(game.phase(), MatchPhase::Decided(_))
        });
        let fate = if comes_back { "Back next wave" } else { "Destroyed" };
        painter.draw_text(
            text.left_bottom(),
            Align2::LEFT_BOTTOM,
            fate,
            theme::ROW.in_colour(theme::DANGER),
        );
        return;
    };
    let is_wide = text.width() > 190.0;
    if is_wide {
        painter.draw_text(
            text.right_top(),
            Align2::RIGHT_TOP,
            &song_state(vessel),
            theme::LABEL.in_colour(theme::GOLD),
        );
    }
    let ship = vessel.ship();
    let capacity = ship.layout().capacity();
    let stores = Resource::ALL
        .into_iter()
        .filter(|&resource| capacity[resource] > Amount::ZERO)
        .map(|resource| {
            let (name, colour) = match resource {
                Resource::Fuel => ("FUEL", theme::ORANGE),
                Resource::Ammo => ("AMMO", theme::GOLD),
                Resource::Electricity => ("ELEC", theme::VIOLET),
            };
            (name, ship.stores().held()[resource].units() / capacity[resource].units(), colour)
        });
    let gauges = [("CORE", core_health(ship), theme::ACCENT)].into_iter().chain(stores);
    let cell = vec2(text.width() / 2.0, 20.0);
    for (place, (name, level, colour)) in gauges.enumerate() {
        let corner =
            text.left_top() + vec2(0.0, 20.0) + cell * vec2((place % 2) as f32, (place / 2) as f32);
        let rect = Rect::from_min_size(corner, cell - vec2(6.0, 0.0));
        let ink = if level <= 0.15 { theme::DANGER } else { theme::DIM };
        let style = TextStyle {
            size: if is_wide { 11.5 } else { 9.0 },
            spacing: 0.0,
            ..theme::CAPTION.in_colour(ink)
        };
        painter.draw_text(rect.left_center(), Align2::LEFT_CENTER, name, style);
        let bar = rect
            .with_min_x(rect.left() + if is_wide { 42.0 } else { 32.0 })
            .shrink2(vec2(0.0, 7.0));
        painter.gauge(bar, level, colour);
    }
}

/// The notes that a `vessel` has played of its next song, or else when it can sing.
fn song_state(vessel: &Vessel) -> String {
    let voice = vessel.voice();
    let motifs = voice
        .phrase()
        .iter()
        .enumerate()
        .map(|(place, &note)| hullsong_ship::Motif::at(place, note).name());
    match voice.cooldown_s().ceil() {
        _ if !voice.phrase().is_empty() => Vec::from_iter(motifs).join("-") + "-…",
        0.0 => "Song ready".into(),
        seconds => format!("Song in {seconds} s"),
    }
}

/// Shows a `player` their own controls, above their `panel`.
fn show_controls(ui: &mut Ui, panel: Rect, player: PlayerId, cx: &Context) -> Option<Rect> {
    let (_, seat) = cx.setup.arena.people().find(|&(id, _)| id == player)?;
    let input = cx.controllers.get(seat.controller)?;
    let room = Rect::from_x_y_ranges(panel.x_range(), panel.top() - 120.0..=panel.top() - 4.0);
    let shown = ui.anchored(("controls", player.0), room, Align2::CENTER_BOTTOM, |ui| {
        Prompter { input, device: input.device() }.show_passive(ui, Align::Center, &FLYING_PROMPTS)
    });
    Some(shown.inner)
}

/// The rounds that each team has won.
pub(crate) fn match_score(game: &ArenaMatch, cx: &Context) -> String {
    let wins = (0_u8..).zip(cx.setup.arena.wins);
    let playing =
        wins.filter(|&(team, _)| game.contenders().iter().any(|one| one.team.0 == i32::from(team)));
    join_facts(playing.map(|(team, wins)| format!("{} {wins}", team_style(team).0)))
}

/// How a match that is decided has ended, in capitals.
pub(crate) fn match_result(game: &ArenaMatch) -> String {
    let text = match (game.waves_cleared(), game.phase()) {
        (Some(waves), _) => format!("{} beaten", counted(waves, "wave")),
        (None, MatchPhase::Decided(Some(team))) => format!("{} wins", team_style(team.0 as u8).0),
        (None, _) => "A draw".into(),
    };
    text.to_uppercase()
}

fn status_line(game: &ArenaMatch, cx: &Context) -> String {
    let left_s = game.left_s().ceil() as u32;
    let state = game
        .waves_cleared()
        .map_or_else(|| match_score(game, cx), |cleared| format!("Wave {}", cleared + 1));
    match game.phase() {
        MatchPhase::Lull => format!("Every ship is rebuilt. {state} comes in {left_s}"),
        MatchPhase::Fight => join_facts([state, format!("{}:{:02}", left_s / 60, left_s % 60)]),
        MatchPhase::Countdown | MatchPhase::Decided(_) => state,
    }
}

fn flare_warning(cx: &Context) -> Option<String> {
    Some(join_facts([flare_countdown(cx.view)?, "Get into a planet's shadow".into()]))
}

fn banner(game: &ArenaMatch) -> Option<String> {
    let is_fresh = game.phase_s() < BANNER_S;
    match (game.phase(), game.waves_cleared()) {
        (MatchPhase::Countdown, _) => Some(game.left_s().ceil().max(1.0).to_string()),
        (MatchPhase::Fight, None) => is_fresh.then(|| "FIGHT".into()),
        (MatchPhase::Fight, Some(cleared)) => is_fresh.then(|| format!("WAVE {}", cleared + 1)),
        (MatchPhase::Lull, _) => is_fresh.then(|| "WAVE CLEARED".into()),
        (MatchPhase::Decided(_), _) => Some(match_result(game)),
    }
}
