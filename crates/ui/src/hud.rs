//! The heads-up display: everything that is drawn over a fight.
//!
//! The panels stand in three columns, on a layer of their own. The marks on ships and places are
//! drawn under them afterwards, and keep clear of the room that they took. In a fight, whatever can
//! wait is left out.

mod arena_match;
mod danger_zones;
mod edge_marks;
mod encounters;
mod headlines;
mod lander;
mod marks;
mod part_marks;
mod pieces;
mod places;
mod prompts;
mod radar;
mod song;
mod status;
mod target;
mod vital_parts;
mod warden_bar;

use egui::{Id, LayerId, Layout, UiBuilder};
use hullsong_arena::Vessel;
use hullsong_scene::{ActiveWarden, HudCover};

pub(crate) use self::arena_match::{match_result, match_score, show_match};
use self::{marks::Marks, pieces::Pieces};
use crate::prelude::*;

/// A line of the HUD's text.
type Line = (String, TextStyle);

const GAP: f32 = 8.0;
const MAX_CENTRE_WIDTH: f32 = 660.0;
/// The room for a line of warning, and for one above the status panel.
const WARNING_HEIGHT: f32 = 30.0;
/// A screen must be this high to hold two cards of encounters.
const HEIGHT_FOR_TWO_CARDS: f32 = 660.0;

/// Shows the HUD of the player who is flying.
pub(crate) fn show(ui: &mut Ui, cx: &mut Context) {
    show_hud(ui, cx, true);
}

/// Shows the HUD of a recorded player, with no hints or prompts. Returns the part of the screen
/// between the panels at its foot.
pub(crate) fn show_replay(ui: &mut Ui, cx: &mut Context) -> Rect {
    if cx.view.player_id().is_some() { show_hud(ui, cx, false) } else { ui.max_rect() }
}

/// Shows the `contents` of one more piece of a replay's HUD, which fades as the others do.
pub(crate) fn show_fading(
    ui: &mut Ui,
    cx: &mut Context,
    contents: impl FnOnce(&mut Ui, &mut Context) -> Rect,
) {
    Pieces::new(ui.ctx().content_rect(), cx).show("replay", ui, |ui| [contents(ui, cx)]);
}

fn show_hud(ui: &mut Ui, cx: &mut Context, is_live: bool) -> Rect {
    let screen = ui.max_rect();
    let inside = screen.shrink(ui.screen_margin());
    let layer = LayerId::new(egui::Order::Middle, Id::unique("hud"));
    let mut panels = ui.new_child(UiBuilder::new().layer_id(layer).max_rect(inside));
    let view = cx.view;
    let landing = view.run().and_then(|run| run.planets().landing());

    let status = status::rect(&panels);
    let radar = radar::rect(&panels);
    let target_panel = target::rect(&panels);
    let mut pieces = Pieces::new(screen, cx);
    if let Some(landing) = landing {
        lander::show(&mut panels, status, radar, &landing.lander);
    } else if let Some(player) = view.player() {
        pieces.show("status", &mut panels, |ui| status::show(ui, status, radar, player, cx));
        pieces.show("radar", &mut panels, |ui| {
            radar::draw(ui.painter(), radar, player, cx);
            [radar]
        });
        let target = cx.scene_builder.target().and_then(|id| view.arena().vessel(id));
        let target = target.filter(|target| target::is_near(target, player, view));
        pieces.show("target", &mut panels, |ui| {
            let (panel, target) = target_panel.zip(target)?;
            target::show(ui, panel, target, target::aimed_part(target, screen, cx), cx);
            Some(panel)
        });
    }
    let right = target_panel.unwrap_or(radar).left() - GAP;
    let between = Rect::from_x_y_ranges(status.right() + GAP..=right, inside.y_range());
    if is_live {
        let mut top = between.bottom();
        pieces.show("prompts", &mut panels, |ui| {
            let foot =
                ui.anchored("prompts", between, Align2::CENTER_BOTTOM, |ui| prompts::show(ui, cx));
            top -= foot.response.rect.height();
            foot.inner
        });
        // Messages stand above the status panel. A small screen has room only above the prompts.
        let (room, align) = if panels.is_compact() {
            (between.with_max_y(top), Align::Center)
        } else {
            (status.with_min_y(inside.top()).with_max_y(status.top() - WARNING_HEIGHT), Align::Min)
        };
        show_message(&mut panels, room, align, &mut pieces, cx);
    }
    let text_bottom = show_columns(&mut panels, &mut pieces, cx, is_live);
    // The target panel counts even while it is empty, so that the camera does not jump as it opens.
    *cx.hud_cover = cover(screen, text_bottom, [status, radar].into_iter().chain(target_panel));
    if let Some(player) = view.player().filter(|_| landing.is_none()) {
        Marks::new(ui, cx, player, pieces).draw(cx, is_live);
    }
    between
}

/// Shows the current message at the foot of this `room`. Its time stands still while a ship is behind it.
fn show_message(ui: &mut Ui, room: Rect, align: Align, pieces: &mut Pieces, cx: &mut Context) {
    let mut rect = Rect::NOTHING;
    pieces.show("message", ui, |ui| {
        let message = |ui: &mut Ui| cx.messages.show_aligned(ui, align);
        rect = ui.anchored("message", room, Align2::LEFT_BOTTOM, message).inner;
        [rect]
    });
    if rect.is_positive() && !pieces.ships.is_clear(rect) {
        cx.messages.hold();
    }
}

/// What the camera must keep ships out of: the `panels`, and the text at the top down to `text_bottom`.
fn cover(screen: Rect, text_bottom: f32, panels: impl Iterator<Item = Rect>) -> HudCover {
    let share = |at: Pos2| {
        let share = (at - screen.center()) / screen.size();
        glam::Vec2::new(share.x, -share.y)
    };
    HudCover {
        top: (text_bottom - screen.top()) / screen.height(),
        panels: panels.map(|panel| [panel.left_bottom(), panel.right_top()].map(share)).collect(),
    }
}

/// Shows everything that hangs from the top of the screen. Returns where the lasting text in the middle ends.
fn show_columns(ui: &mut Ui, pieces: &mut Pieces, cx: &Context, is_live: bool) -> f32 {
    let view = cx.view;
    let inside = ui.max_rect();
    let is_compact = ui.is_compact();
    let fight_s = cx.scene_builder.fight_s();
    let is_landing = view.run().is_some_and(|run| run.planets().landing().is_some());
    let encounters = view.run().filter(|_| !is_landing).map_or(Vec::new(), encounters::current);
    let (left_width, right_width) = match (is_compact, encounters.is_empty()) {
        (true, _) => (164.0, 104.0),
        (false, true) => (250.0, 250.0),
        (false, false) => (encounters::WIDTH, 250.0),
    };
    let left = inside.with_max_x(inside.left() + left_width);
    let right = inside.with_min_x(inside.right() - right_width);
    let centre = if is_compact {
        Rect::from_x_y_ranges(left.right() + GAP..=right.left() - GAP, inside.y_range())
    } else {
        let width = (inside.width() - 2.0 * (left_width + 3.0 * GAP)).min(MAX_CENTRE_WIDTH);
        Align2::CENTER_TOP.align_size_within_rect(egui::vec2(width, inside.height()), inside)
    };
    let mut column = |rect: Rect, align| {
        let rect = rect.with_max_x(rect.right().max(rect.left()));
        ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(align)))
    };

    let mut left = column(left, Align::Min);
    pieces.show("location", &mut left, |ui| {
        [show_lines(ui, headlines::location(view, is_compact, fight_s.is_some()))]
    });
    if let Some(player) = view.player().filter(|_| is_live && !is_landing) {
        pieces.show("song", &mut left, |ui| song::show(ui, player, cx));
    }

    let mut right = column(right, Align::Max);
    let mut centre = column(centre, Align::Center);
    if !is_landing {
        pieces.show("purse", &mut right, |ui| [show_lines(ui, headlines::purse(view))]);
        let perks = if is_compact { Vec::new() } else { headlines::acting_perks(view) };
        right.add_space(
            (radar::rect(ui).bottom() + GAP - right.cursor().top()).max(0.0)
                * f32::from(!is_compact),
        );
        pieces.show("perks", &mut right, |ui| [show_lines(ui, perks)]);
    }
    // A small screen has room for one card, which takes the place of the goal or of its advice.
    let has_room = !is_compact || encounters.is_empty();
    let run = view.run().filter(|run| run.travel().portal_opening().is_none() && has_room);
    let warden = ActiveWarden::find(view).filter(|_| !is_landing);
    let hint = run.and(cx.tutor.hint()).filter(|_| warden.is_none());
    // In the first system, the next of the first steps is the goal.
    let is_at_home = run.is_some_and(|run| run.stats().systems() == 1);
    let is_replaced = hint.is_some_and(|lesson| is_compact || lesson.is_first_step() && is_at_home);
    if let Some(warden) = warden {
        pieces.show("warden", &mut centre, |ui| [warden_bar::show(ui, warden)]);
        centre.add_space(GAP);
    } else if !is_replaced && !headlines::goal_can_wait(cx) {
        pieces.show("goal", &mut centre, |ui| [headlines::show_goal(ui, view, has_room)]);
    }
    if let Some(card) = hint.map(|lesson| lesson.card(cx.input.device())) {
        pieces.show("hint", &mut centre, |ui| [card.show(ui, cx.tutor.glow(), cx.prompter())]);
        centre.add_space(GAP);
    }
    // A Warden's bar grows and shrinks with each attack, and the camera must not follow that.
    // It does make room for the longer text of the entrance, which would otherwise fade unread.
    let text_bottom = match warden.map(|warden| warden.pilot.stage()) {
        Some(hullsong_pilot::Stage::Entrance) | None => centre.cursor().top() - GAP,
        Some(_) => inside.top() + warden_bar::USUAL_HEIGHT,
    };
    let column = if is_compact { &mut centre } else { &mut left };
    let count = if inside.height() < HEIGHT_FOR_TWO_CARDS { 1 } else { 2 };
    for encounter in encounters.into_iter().take(count) {
        pieces.show(&encounter.state.id, column, |ui| {
            view.run().map(|run| encounters::show(ui, encounter, run, fight_s.is_some()))
        });
    }
    let player = view.player().filter(|_| is_compact && !is_landing);
    let warning = player.and_then(|player| status::warning(player.ship()));
    // Warnings must be read at once, so they step aside from a ship.
    let warnings = headlines::conditions(view).into_iter().chain(warning);
    let usual_place = centre.cursor().with_max_y(centre.cursor().top() + WARNING_HEIGHT);
    let column = if pieces.ships.is_clear(usual_place) { &mut centre } else { &mut left };
    pieces.show("warnings", column, |ui| [show_lines(ui, warnings)]);
    pieces.show("banner", &mut centre, |ui| [headlines::show_banner(ui, cx)]);
    text_bottom
}

/// Shows lines of text on a dark patch, so that they read against a star. Returns their rect.
fn show_lines(ui: &mut Ui, lines: impl IntoIterator<Item = Line>) -> Rect {
    let mut lines = lines.into_iter().filter(|(text, _)| !text.is_empty()).peekable();
    if lines.peek().is_none() {
        return Rect::NOTHING;
    }
    let rect = ui.painter().clone().backed(|| {
        lines.fold(Rect::NOTHING, |all, (text, style)| {
            let line = ui.text(&text, style).rect;
            ui.add_space(3.0);
            all.union(line)
        })
    });
    ui.add_space(GAP);
    rect
}

/// The enemies and hulks in sight, or every ship if there is no player.
fn hostiles(view: View<'_>) -> impl Iterator<Item = &Vessel> {
    let team = view.player_stats().map(|stats| stats.team());
    view.in_sight()
        .filter(move |ship| ship.has_core() && team.is_none_or(|own| own.opposes(ship.team())))
}
